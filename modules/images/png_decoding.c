#include "png_decoding.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct unread {
    const char *bytes;
    size_t size;
} unread;

bool is_png(const void *bytes, size_t size) {
    return size >= 8 && png_sig_cmp(bytes, 0, 8) == 0;
}

static void supply_bytes(png_structp png, png_bytep into, size_t wanted) {
    unread *rest = png_get_io_ptr(png);
    if (wanted > rest->size)
        png_error(png, "it ends too soon");
    memcpy(into, rest->bytes, wanted);
    *rest = (unread){rest->bytes + wanted, rest->size - wanted};
}

static void give_up(png_structp png, const char *fault) {
    dio_pixels *pixels = png_get_error_ptr(png);
    (void)snprintf(pixels->fault, sizeof pixels->fault, "the PNG is damaged: %s", fault);
    png_longjmp(png, 1);
}

// libpng would print them. They are about colour profiles and the like, which are not used.
static void ignore_warning(png_structp png, const char *warning) {
    (void)png, (void)warning;
}

static bool read_rows(png_structp png, png_infop info, dio_pixels *pixels) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    // So that the fault names the engine's limit rather than libpng's.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    if (!set_image_size(pixels, png_get_image_width(png, info), png_get_image_height(png, info)))
        return false;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t pitch = (size_t)pixels->width * 4;
    pixels->bytes = dio_allocate(pitch * (size_t)pixels->height);
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < (size_t)pixels->height; row++)
            png_read_row(png, pixels->bytes + row * pitch, NULL);
    return true;
}

bool decode_png(const void *bytes, size_t size, dio_pixels *pixels) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, pixels, give_up, ignore_warning);
    png_infop info = png_create_info_struct(png);
    unread rest = {bytes, size};
    png_set_read_fn(png, &rest, supply_bytes);
    if (!info)
        (void)snprintf(pixels->fault, sizeof pixels->fault, "libpng cannot start");
    if (info && !read_rows(png, info, pixels)) {
        free(pixels->bytes);
        pixels->bytes = NULL;
    }
    png_destroy_read_struct(&png, &info, NULL);
    return pixels->bytes;
}
