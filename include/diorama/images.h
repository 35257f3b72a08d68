// Images as pixels, with no display. The library that decodes them is loaded when it is first needed.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

enum { DIO_MAX_IMAGE_SIDE = 16384 };

typedef struct dio_pixels {
    uint8_t *bytes; // red, green, blue and alpha, not multiplied, by rows from the top; to be released with free()
    int32_t width, height;
    char fault[200]; // why there are none
} dio_pixels;

// `name` only has to end as a file of that format would.
bool dio_decode_image(const char *name, const void *bytes, size_t size, dio_pixels *pixels);
// An asset's path that ends as `#ff00ff` does names a colour that is to be clear.
bool dio_read_image(dio_game *game, const char *path, dio_pixels *pixels);
// The same, but gives no bytes, and so may read no more than the header.
bool dio_measure_image(dio_game *game, const char *path, dio_pixels *pixels);

DIO_END_API
