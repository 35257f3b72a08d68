// From characters to lines of glyphs. Lengths are multiples of the text's size, so the result suits any window.
#pragma once

#include "fonts.h"

typedef struct placed_glyph {
    font *from;
    uint32_t index;
    float x, y; // from the start of its line's baseline, with y down
} placed_glyph;

typedef struct text_line {
    uint32_t first, count; // of the glyphs, which run from left to right
    float width;
    bool right_to_left; // its paragraph is
} text_line;

typedef struct shaped_text {
    const placed_glyph *glyphs;
    const text_line *lines;
    uint32_t line_count;
    float width;
} shaped_text;

typedef struct shaping_request {
    const char *text; // UTF-8
    const char *language;
    font_choice fonts;
    float width; // at which lines wrap
} shaping_request;

// Ready to use when zeroed.
typedef struct shape_cache {
    dio_dictionary known;
    dio_arena arena;
    dio_text key; // of the last request
    size_t size;  // about how many bytes it holds
} shape_cache;

// The result lasts until the cache is cleared.
DIO_NEVER_NULL const shaped_text *shape_text(shape_cache *cache, font_cache *fonts, const shaping_request *request);
void shapes_clear(shape_cache *cache);
