#include "images.h"

#include <diorama/images.h>
#include <diorama/sprites.h>

#include <SDL_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A sprite's colours are multiplied by their alpha. A material's are not, and the texture unit makes them linear.
typedef enum image_use { FOR_SPRITES, FOR_COLORS, FOR_NUMBERS } image_use;

static image *upload(const void *pixels, int32_t width, int32_t height, image_use use) {
    image *made = dio_allocate(sizeof *made);
    made->size = (dio_vec2){(float)width, (float)height};
    glGenTextures(1, &made->texture);
    glBindTexture(GL_TEXTURE_2D, made->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, use == FOR_COLORS ? GL_SRGB8_ALPHA8 : GL_RGBA8, width, height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return made;
}

static void free_image(image *old) {
    glDeleteTextures(1, &old->texture);
    free(old);
}

// Four by four squares of two colours.
static image *make_chequers(const uint8_t first[4], const uint8_t second[4]) {
    enum { SIDE = DIO_PLAIN_IMAGE_SIDE, SQUARE = SIDE / 4 };
    uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            memcpy(pixels[y][x], (x / SQUARE + y / SQUARE) % 2 ? second : first, 4);
    return upload(pixels, SIDE, SIDE, FOR_SPRITES);
}

static void premultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4)
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
}

static image *read_image(const image_cache *self, const dio_texture *source, image_use use) {
    dio_pixels pixels;
    bool good = source->bytes ? dio_decode_image(source->path, source->bytes, source->size, &pixels)
                              : dio_read_image(self->game, source->path, &pixels);
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (good && (pixels.width > largest || pixels.height > largest)) {
        (void)snprintf(pixels.fault, sizeof pixels.fault,
                       "it is %d by %d pixels, and the graphics driver takes 1 to %d", pixels.width, pixels.height,
                       largest);
        good = false;
    }
    if (!good)
        dio_log(self->game, DIO_LOG_WARN, "drawing a stand-in for '%s': %s", source->path, pixels.fault);
    else if (use == FOR_SPRITES)
        premultiply(pixels.bytes, (size_t)pixels.width * (size_t)pixels.height);
    image *loaded = good ? upload(pixels.bytes, pixels.width, pixels.height, use) : self->stand_in;
    free(pixels.bytes);
    return loaded;
}

void images_open(image_cache *self, dio_game *game) {
    static const uint8_t white[] = {255, 255, 255, 255}, magenta[] = {255, 0, 255, 255}, black[] = {0, 0, 0, 255};
    *self =
        (image_cache){.game = game, .white = make_chequers(white, white), .stand_in = make_chequers(magenta, black)};
}

void forget_images(image_cache *self) {
    for (uint32_t i = 0; i < self->by_path.words.count; i++)
        if (self->by_path.words.items[i].value.pointer != self->stand_in)
            free_image(self->by_path.words.items[i].value.pointer);
    dio_dictionary_free(&self->by_path);
    self->by_path = (dio_dictionary){0};
}

void images_close(image_cache *self) {
    forget_images(self);
    free_image(self->white);
    free_image(self->stand_in);
    IMG_Quit();
}

image *find_image(image_cache *self, dio_string path) {
    return find_image_at(self, dio_string_text(path));
}

image *find_image_at(image_cache *self, const char *path) {
    if (!*path)
        return self->white;
    dio_word *word = dio_dictionary_insert(&self->by_path, path, strlen(path));
    if (!word->value.pointer)
        word->value.pointer = read_image(self, &(dio_texture){.path = word->text}, FOR_SPRITES);
    return word->value.pointer;
}

// No path starts with a zero byte, so these keys are apart from the sprites'.
image *find_texture(image_cache *self, const dio_texture *texture, bool is_color) {
    const uint64_t key[] = {0, texture->id, is_color};
    dio_word *word = dio_dictionary_insert(&self->by_path, key, sizeof key);
    if (!word->value.pointer)
        word->value.pointer = read_image(self, texture, is_color ? FOR_COLORS : FOR_NUMBERS);
    return word->value.pointer;
}

static size_t append_to_text(SDL_RWops *stream, const void *bytes, size_t size, size_t count) {
    dio_text_append(stream->hidden.unknown.data1, bytes, size * count);
    return count;
}

// By way of memory, so that the file is replaced in one step.
bool write_png(const char *location, uint8_t *pixels, int32_t width, int32_t height, dio_diagnostics *diagnostics) {
    dio_text encoded = {0};
    SDL_RWops stream = {.write = append_to_text, .hidden.unknown.data1 = &encoded};
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 24, width * 3, SDL_PIXELFORMAT_RGB24);
    bool good = picture && IMG_SavePNG_RW(picture, &stream, false) == 0;
    if (!good)
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot make '%s': %s", location, SDL_GetError());
    good = good && dio_write_file(location, encoded.bytes, encoded.length, diagnostics);
    SDL_FreeSurface(picture);
    dio_text_free(&encoded);
    return good;
}
