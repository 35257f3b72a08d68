#include "images.h"

#include <SDL_image.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SIDE = 16384 };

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
    enum { SIDE = 100, SQUARE = SIDE / 4 };
    uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            memcpy(pixels[y][x], (x / SQUARE + y / SQUARE) % 2 ? second : first, 4);
    return upload(pixels, SIDE, SIDE, FOR_SPRITES);
}

// A few bytes of header can claim an image that would take all of the machine's memory to decode.
static void *allocate_within_reason(size_t size) {
    return size <= (size_t)LARGEST_SIDE * (LARGEST_SIDE + 1) * 4 ? malloc(size) : NULL;
}

static SDL_Surface *decode(const char *path, const dio_text *bytes) {
    SDL_malloc_func usual_malloc;
    SDL_calloc_func usual_calloc;
    SDL_realloc_func usual_realloc;
    SDL_free_func usual_free;
    SDL_GetMemoryFunctions(&usual_malloc, &usual_calloc, &usual_realloc, &usual_free);
    SDL_SetMemoryFunctions(allocate_within_reason, usual_calloc, usual_realloc, usual_free);
    // TGA has no signature, and is known by its extension alone.
    const char *extension = strrchr(path, '.');
    SDL_Surface *decoded =
        IMG_LoadTyped_RW(SDL_RWFromConstMem(bytes->bytes, (int)bytes->length), true, extension ? extension + 1 : NULL);
    SDL_SetMemoryFunctions(usual_malloc, usual_calloc, usual_realloc, usual_free);
    return decoded;
}

static void premultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4)
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
}

// A path that ends as `#ff00ff` does names a colour that is to be clear. Returns where that ending starts, or null.
static const char *clear_color_in(const char *path) {
    const char *mark = strrchr(path, '#');
    return mark && strspn(mark + 1, "0123456789abcdefABCDEF") == 6 && !mark[7] ? mark : NULL;
}

static void clear_color(uint8_t *pixels, size_t count, unsigned long color) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4)
        if ((unsigned long)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == color)
            pixel[3] = 0;
}

// SDL_image hands the four inks over as if they were colours and alpha.
static bool is_cmyk(const dio_text *bytes, const SDL_Surface *decoded) {
    return dio_starts_with(bytes->bytes, "\xff\xd8") && decoded->format->BytesPerPixel == 4;
}

// On failure, SDL_GetError says why.
static image *load(const char *path, const char *clear, const dio_text *bytes, image_use use) {
    if (!bytes->length) {
        SDL_SetError("the file is empty");
        return NULL;
    }
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    SDL_Surface *decoded = decode(path, bytes), *converted = NULL;
    if (decoded && (decoded->w > largest || decoded->h > largest || decoded->w < 1 || decoded->h < 1))
        SDL_SetError("it is %d by %d pixels, and the graphics driver takes 1 to %d", decoded->w, decoded->h, largest);
    else if (decoded && is_cmyk(bytes, decoded))
        SDL_SetError("it is a CMYK JPEG; save it as RGB");
    else if (decoded)
        converted = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
    SDL_FreeSurface(decoded);
    if (!converted)
        return NULL;
    if (clear)
        clear_color(converted->pixels, (size_t)converted->w * (size_t)converted->h, strtoul(clear + 1, NULL, 16));
    if (use == FOR_SPRITES)
        premultiply(converted->pixels, (size_t)converted->w * (size_t)converted->h);
    image *loaded = upload(converted->pixels, converted->w, converted->h, use);
    SDL_FreeSurface(converted);
    return loaded;
}

static image *read_image(const image_cache *self, const dio_texture *source, image_use use) {
    const char *path = source->path;
    dio_text bytes = {0};
    if (source->bytes)
        dio_text_append(&bytes, source->bytes, source->size);
    dio_diagnostics diagnostics = {0};
    const char *clear = clear_color_in(path);
    char *file = dio_duplicate(path);
    file[clear ? (size_t)(clear - path) : strlen(path)] = '\0';
    bool found = source->bytes || dio_read_asset(self->game, file, &bytes, &diagnostics);
    image *loaded = found ? load(file, clear, &bytes, use) : NULL;
    free(file);
    const char *unread = diagnostics.list.count ? diagnostics.list.items[0]->remark.message : "no source has it";
    if (!loaded)
        dio_log(self->game, DIO_LOG_WARN, "drawing a stand-in for '%s': %s", path, found ? SDL_GetError() : unread);
    dio_diagnostics_free(&diagnostics);
    dio_text_free(&bytes);
    return loaded ? loaded : self->stand_in;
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
