// Image files in a test's folder.
#pragma once

#include "fixture.h"

// Colours are 0xRRGGBB.
enum { BLACK = 0, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff, MAGENTA = 0xff00ff };

typedef struct picture {
    int width, height;
    const uint32_t *pixels; // from the top left, in the test's arena
} picture;

picture read_picture(fixture *test, const char *location);
// Writes a PNG of squares `side` pixels wide. `colors` are 0xAARRGGBB, from the top left.
void put_squares(fixture *test, const char *path, int columns, int rows, int side, const uint32_t *colors);
bool same_picture(picture one, picture other);

// Each channel matches within 2.
#define assert_pixel(shown, x, y, expected) assert_pixel_at(shown, x, y, expected, __FILE__, __LINE__)
void assert_pixel_at(picture shown, int x, int y, uint32_t expected, const char *file, int line);
