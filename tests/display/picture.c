#include "picture.h"

#include <SDL_image.h>

picture read_picture(fixture *test, const char *location) {
    SDL_Surface *decoded = IMG_Load(location);
    if (!decoded)
        fail_msg("%s", SDL_GetError());
    SDL_Surface *plain = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0);
    picture read = {plain->w, plain->h,
                    dio_arena_copy(&test->arena, plain->pixels, (size_t)plain->pitch * (size_t)plain->h)};
    SDL_FreeSurface(plain);
    SDL_FreeSurface(decoded);
    return read;
}

void put_squares(fixture *test, const char *path, int columns, int rows, int side, const uint32_t *colors) {
    SDL_Surface *made = SDL_CreateRGBSurfaceWithFormat(0, columns * side, rows * side, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int i = 0; i < columns * rows; i++)
        SDL_FillRect(made, &(SDL_Rect){i % columns * side, i / columns * side, side, side}, colors[i]);
    put(test, path, "");
    assert_int_equal(IMG_SavePNG(made, path_of(test, path)), 0);
    SDL_FreeSurface(made);
}

bool same_picture(picture one, picture other) {
    return one.width == other.width && one.height == other.height &&
           memcmp(one.pixels, other.pixels, sizeof *one.pixels * (size_t)one.width * (size_t)one.height) == 0;
}

void assert_pixel_at(picture shown, int x, int y, uint32_t expected, const char *file, int line) {
    assert_true(x >= 0 && x < shown.width && y >= 0 && y < shown.height);
    uint32_t actual = shown.pixels[y * shown.width + x];
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(actual >> shift & 255) - (int)((0xff000000 | expected) >> shift & 255)) > 2) {
            print_error("pixel (%d, %d) is %08x, not ff%06x\n", x, y, actual, expected);
            _fail(file, line);
        }
}
