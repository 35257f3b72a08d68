// One grey image that holds each glyph and rounded corner at the size at which it is shown, so that all are sharp.
#pragma once

#include "fonts.h"

#include <diorama/gui.h>

// Larger things are drawn at this many pixels, and stretched.
enum { LARGEST_STAMP = 384 };

// How many places a glyph can have across one pixel.
enum { GLYPH_PHASES = 4 };

typedef struct stamp {
    dio_box region;  // of the atlas; empty if there is nothing to draw
    dio_vec2 corner; // its top left, from a glyph's origin
} stamp;

// Ready to use when zeroed.
typedef struct atlas {
    uint8_t *pixels;
    int32_t side;
    int32_t x, y, shelf_height; // where the next stamp goes
    int32_t changed_from, changed_to;
    bool full;            // a stamp did not fit
    dio_dictionary known; // what was asked for -> its stamp
    dio_arena arena;
} atlas;

// `size` and `outline` are in pixels.
stamp atlas_glyph(atlas *self, const font *from, uint32_t glyph, float size, float outline, int32_t phase);
// A square with round corners, for stretching by its middle pixel. With a `border` it is only that much of the edge,
// and with `blur` it fades over that many pixels on each side of the edge.
stamp atlas_rounded(atlas *self, int32_t radius, int32_t border, int32_t blur);
// Forgets every stamp, and doubles the side if asked. Returns false if it is as large as it can be.
bool atlas_restart(atlas *self, bool larger);
void atlas_free(atlas *self);
