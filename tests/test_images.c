// Decoding images.
#include "fixture.h"

#include <diorama/images.h>

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 5, HEIGHT = 3 };

typedef struct png_kind {
    int type, depth;
    bool has_clear_color, is_interlaced;
} png_kind;

// The samples of a pixel by its number. With 16 bits, the last differs from the first in its low byte alone.
static uint16_t sample_of(png_kind kind, int pixel, int channel) {
    bool is_near_miss = kind.depth == 16 && pixel == WIDTH * HEIGHT - 1;
    return (uint16_t)(((is_near_miss ? 0x1202 : 0x1201 + pixel * 0x0D13) + channel * 0x2345) % (1 << kind.depth));
}

static png_color palette_color(int index) {
    return (png_color){(uint8_t)index, (uint8_t)(255 - index), (uint8_t)(index * 7)};
}

static void append(png_structp png, png_bytep bytes, size_t size) {
    dio_text_append(png_get_io_ptr(png), bytes, size);
}

static dio_text write_png(png_kind kind) {
    dio_text file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, kind.depth, kind.type, kind.is_interlaced, 0, 0);
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = palette_color(i);
    if (kind.type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << kind.depth);
    uint16_t first = sample_of(kind, 0, 0);
    if (kind.has_clear_color)
        png_set_tRNS(png, info, (uint8_t[]){255, 99}, 2,
                     &(png_color_16){0, first, sample_of(kind, 0, 1), sample_of(kind, 0, 2), first});
    uint8_t bytes[HEIGHT][WIDTH * 8], *rows[HEIGHT];
    for (int y = 0, channels = png_get_channels(png, info); y < HEIGHT; y++) {
        uint8_t *at = rows[y] = bytes[y];
        for (int i = 0; i < WIDTH * channels; i++) {
            uint16_t sample = sample_of(kind, y * WIDTH + i / channels, i % channels);
            if (kind.depth == 16)
                *at++ = (uint8_t)(sample >> 8);
            *at++ = (uint8_t)sample;
        }
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

static int level_of(png_kind kind, int pixel, int channel) {
    int sample = sample_of(kind, pixel, channel);
    return kind.depth == 16 ? sample >> 8 : sample * 255 / ((1 << kind.depth) - 1);
}

static int expected_level(png_kind kind, int pixel, int channel) {
    bool is_colored = kind.type & PNG_COLOR_MASK_COLOR, is_first = sample_of(kind, pixel, 0) == sample_of(kind, 0, 0);
    if (kind.type == PNG_COLOR_TYPE_PALETTE) {
        png_color color = palette_color(sample_of(kind, pixel, 0));
        return (int[]){color.red, color.green, color.blue, kind.has_clear_color && is_first ? 99 : 255}[channel];
    }
    if (channel < 3)
        return level_of(kind, pixel, is_colored ? channel : 0);
    if (kind.type & PNG_COLOR_MASK_ALPHA)
        return level_of(kind, pixel, is_colored ? 3 : 1);
    return kind.has_clear_color && is_first ? 0 : 255;
}

static void assert_read_back(png_kind kind) {
    dio_text file = write_png(kind);
    dio_pixels pixels;
    assert_true(dio_decode_image("a.png", file.bytes, file.length, &pixels));
    assert_true(pixels.width == WIDTH && pixels.height == HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        if (pixels.bytes[i] != expected_level(kind, i / 4, i % 4))
            fail_msg("type %d, depth %d, tRNS %d: byte %d is %d", kind.type, kind.depth, kind.has_clear_color, i,
                     pixels.bytes[i]);
    free(pixels.bytes);
    dio_text_free(&file);
}

static void every_kind_of_png_is_read(void **state) {
    (void)state;
    static const struct {
        int type, least_depth, most_depth;
    } types[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                 {PNG_COLOR_TYPE_RGB, 8, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 8},
                 {PNG_COLOR_TYPE_GA, 8, 16},
                 {PNG_COLOR_TYPE_RGBA, 8, 16}};
    for (size_t i = 0; i < DIO_COUNT(types); i++)
        for (int depth = types[i].least_depth; depth <= types[i].most_depth; depth *= 2)
            for (int form = 0; form < (types[i].type & PNG_COLOR_MASK_ALPHA ? 2 : 4); form++)
                assert_read_back((png_kind){types[i].type, depth, form & 2, form & 1});
}

static void a_damaged_png_gives_a_fault_and_no_pixels(void **state) {
    (void)state;
    dio_text file = write_png((png_kind){PNG_COLOR_TYPE_RGB, 8, false, false});
    dio_pixels pixels;
    for (size_t size = 8; size < file.length - strlen("....IEND...."); size++) {
        assert_false(dio_decode_image("a.png", file.bytes, size, &pixels) || pixels.bytes);
        assert_contains(pixels.fault, "ends too soon");
    }
    file.bytes[file.length - 24] ^= 1;
    assert_false(dio_decode_image("a.png", file.bytes, file.length, &pixels) || pixels.bytes);
    assert_contains(pixels.fault, "damaged");
    dio_text_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_is_read),
        cmocka_unit_test(a_damaged_png_gives_a_fault_and_no_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
