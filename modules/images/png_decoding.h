// PNG through libpng itself: SDL2_image 2.6 misreads the clear colour of grey images and of those with 16 bits.
#pragma once

#include <diorama/images.h>

// Returns false, with the fault, if an image may not be so large.
bool set_image_size(dio_pixels *pixels, int64_t width, int64_t height);

bool is_png(const void *bytes, size_t size);
bool decode_png(const void *bytes, size_t size, dio_pixels *pixels);
