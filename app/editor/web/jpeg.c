// The viewport's pictures, in the form that a browser decodes soonest.
#include "server.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

enum { QUALITY = 92 };

void encode_jpeg(const uint8_t *pixels, int32_t width, int32_t height, dio_text *out) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &bytes, &size);
    encoder.image_width = (JDIMENSION)width;
    encoder.image_height = (JDIMENSION)height;
    encoder.input_components = 3;
    encoder.in_color_space = JCS_RGB;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, QUALITY, TRUE);
    // Colour at half the resolution would smear pixel art and text.
    encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&encoder, TRUE);
    while (encoder.next_scanline < encoder.image_height) {
        JSAMPROW row = (JSAMPROW)pixels + (size_t)encoder.next_scanline * (size_t)width * 3;
        jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    dio_text_append(out, bytes, size);
    free(bytes);
}
