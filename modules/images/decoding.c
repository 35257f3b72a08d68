#include "png_decoding.h"

#include <SDL_image.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// One of its functions, or of SDL's, with the type that the header gives it.
#define CALL(library, name) (__extension__(__typeof__(name) *) dlsym(library, #name))

static bool fail(dio_pixels *pixels, const char *fault) {
    (void)snprintf(pixels->fault, sizeof pixels->fault, "%s", fault);
    return false;
}

// A few bytes of header can claim an image that would take all of the machine's memory to decode.
static void *allocate_within_reason(size_t size) {
    return size <= (size_t)DIO_MAX_IMAGE_SIDE * (DIO_MAX_IMAGE_SIDE + 1) * 4 ? malloc(size) : NULL;
}

static SDL_Surface *decode(void *sdl, const char *name, const void *bytes, size_t size) {
    SDL_malloc_func usual_malloc;
    SDL_calloc_func usual_calloc;
    SDL_realloc_func usual_realloc;
    SDL_free_func usual_free;
    CALL(sdl, SDL_GetMemoryFunctions)(&usual_malloc, &usual_calloc, &usual_realloc, &usual_free);
    CALL(sdl, SDL_SetMemoryFunctions)(allocate_within_reason, usual_calloc, usual_realloc, usual_free);
    // TGA has no signature, and is known by its extension alone.
    const char *extension = strrchr(name, '.');
    SDL_RWops *stream = CALL(sdl, SDL_RWFromConstMem)(bytes, (int)size);
    SDL_Surface *decoded = CALL(sdl, IMG_LoadTyped_RW)(stream, true, extension ? extension + 1 : NULL);
    CALL(sdl, SDL_SetMemoryFunctions)(usual_malloc, usual_calloc, usual_realloc, usual_free);
    return decoded;
}

bool set_image_size(dio_pixels *pixels, int64_t width, int64_t height) {
    if (width < 1 || height < 1 || width > DIO_MAX_IMAGE_SIDE || height > DIO_MAX_IMAGE_SIDE) {
        (void)snprintf(pixels->fault, sizeof pixels->fault, "it is %ld by %ld pixels, and a side may be 1 to %d",
                       (long)width, (long)height, DIO_MAX_IMAGE_SIDE);
        return false;
    }
    pixels->width = (int32_t)width;
    pixels->height = (int32_t)height;
    return true;
}

static bool take_pixels(void *sdl, SDL_Surface *decoded, dio_pixels *pixels) {
    SDL_Surface *converted = CALL(sdl, SDL_ConvertSurfaceFormat)(decoded, SDL_PIXELFORMAT_RGBA32, 0);
    if (!converted)
        return fail(pixels, CALL(sdl, SDL_GetError)());
    size_t size = (size_t)pixels->width * (size_t)pixels->height * 4;
    pixels->bytes = memcpy(dio_reallocate(NULL, size), converted->pixels, size);
    CALL(sdl, SDL_FreeSurface)(converted);
    return true;
}

bool dio_decode_image(const char *name, const void *bytes, size_t size, dio_pixels *pixels) {
    *pixels = (dio_pixels){0};
    if (!size || size > INT32_MAX)
        return fail(pixels, size ? "the file is too large" : "the file is empty");
    if (is_png(bytes, size))
        return decode_png(bytes, size, pixels);
    void *sdl = dlopen(DECODER_FILE, RTLD_LAZY | RTLD_NODELETE);
    if (!sdl)
        return fail(pixels, "the library " DECODER_FILE " is not installed");
    SDL_Surface *decoded = decode(sdl, name, bytes, size);
    if (!decoded)
        fail(pixels, CALL(sdl, SDL_GetError)());
    // SDL_image hands the four inks over as if they were colours and alpha.
    else if (size > 2 && memcmp(bytes, "\xff\xd8", 2) == 0 && decoded->format->BytesPerPixel == 4)
        fail(pixels, "it is a CMYK JPEG; save it as RGB");
    else if (set_image_size(pixels, decoded->w, decoded->h))
        take_pixels(sdl, decoded, pixels);
    CALL(sdl, SDL_FreeSurface)(decoded);
    dlclose(sdl);
    return pixels->bytes;
}

// Returns where the path's ending starts, or null.
static const char *clear_color_in(const char *path) {
    const char *mark = strrchr(path, '#');
    return mark && strspn(mark + 1, "0123456789abcdefABCDEF") == 6 && !mark[7] ? mark : NULL;
}

static void clear_color(dio_pixels *pixels, unsigned long color) {
    size_t count = (size_t)pixels->width * (size_t)pixels->height;
    for (uint8_t *pixel = pixels->bytes; pixel < pixels->bytes + count * 4; pixel += 4)
        if ((unsigned long)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == color)
            pixel[3] = 0;
}

static int64_t big_endian(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

// An attribute of the tag that is a plain whole number, or else zero.
static long whole_attribute(const char *tag, const char *name) {
    const char *found = strstr(tag, name), *quote = found ? found + strlen(name) : "";
    if ((*quote != '"' && *quote != '\'') || quote > tag + strcspn(tag, ">") || strspn(quote + 1, "0123456789") > 5)
        return 0;
    char *end;
    long number = strtol(quote + 1, &end, 10);
    return *end == *quote ? number : 0;
}

// Drawing a backdrop takes many ticks' time, and most SVG files begin by saying how large they are.
static bool measure_svg(const char *text, dio_pixels *pixels) {
    const char *tag = dio_starts_with(text, "<svg") || dio_starts_with(text, "<?xml") ? strstr(text, "<svg") : NULL;
    return tag && !strstr(tag + 1, "<svg") &&
           set_image_size(pixels, whole_attribute(tag, " width="), whole_attribute(tag, " height="));
}

static bool read_image(dio_game *game, const char *path, bool only_size, dio_pixels *pixels) {
    static const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    *pixels = (dio_pixels){0};
    dio_text bytes = {0};
    dio_diagnostics faults = {0};
    const char *clear = clear_color_in(path);
    char *file = dio_duplicate(path);
    file[clear ? (size_t)(clear - path) : strlen(path)] = '\0';
    bool good;
    if (!dio_read_asset(game, file, &bytes, &faults))
        good = fail(pixels, faults.list.count ? faults.list.items[0]->remark.message : "no source has it");
    else if (only_size && bytes.length >= 24 && memcmp(bytes.bytes, png, sizeof png - 1) == 0)
        good = set_image_size(pixels, big_endian(bytes.bytes + 16), big_endian(bytes.bytes + 20));
    else
        good = (only_size && measure_svg(dio_text_string(&bytes), pixels)) ||
               dio_decode_image(file, bytes.bytes, bytes.length, pixels);
    if (pixels->bytes && clear)
        clear_color(pixels, strtoul(clear + 1, NULL, 16));
    free(file);
    dio_diagnostics_free(&faults);
    dio_text_free(&bytes);
    return good;
}

bool dio_read_image(dio_game *game, const char *path, dio_pixels *pixels) {
    return read_image(game, path, false, pixels);
}

bool dio_measure_image(dio_game *game, const char *path, dio_pixels *pixels) {
    bool good = read_image(game, path, true, pixels);
    free(pixels->bytes);
    pixels->bytes = NULL;
    return good;
}
