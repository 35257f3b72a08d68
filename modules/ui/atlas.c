#include "atlas.h"

#include FT_GLYPH_H
#include FT_STROKER_H
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SIDE = 512, LAST_SIDE = 4096, SUBPIXELS = 64 };

// Sets `fresh` if the caller has to draw it.
static stamp *find_stamp(atlas *self, const int32_t *key, size_t count, bool *fresh) {
    if (!self->pixels)
        atlas_restart(self, false);
    dio_slot *slot = &dio_dictionary_insert(&self->known, key, count * sizeof *key)->value;
    if ((*fresh = !slot->pointer))
        slot->pointer = dio_arena_allocate(&self->arena, sizeof(stamp));
    return slot->pointer;
}

// Returns its top left pixel, or null if there is no room.
static uint8_t *reserve(atlas *self, int32_t width, int32_t height, dio_box *region) {
    if (self->x + width > self->side) {
        self->y += self->shelf_height;
        self->x = self->shelf_height = 0;
    }
    if (width > self->side || self->y + height > self->side) {
        self->full = true;
        return NULL;
    }
    uint8_t *corner = self->pixels + (size_t)self->y * (size_t)self->side + self->x;
    *region = (dio_box){(float)self->x, (float)self->y, (float)width, (float)height};
    self->x += width;
    self->shelf_height = height > self->shelf_height ? height : self->shelf_height;
    self->changed_from =
        self->changed_to > self->changed_from && self->changed_from < self->y ? self->changed_from : self->y;
    self->changed_to =
        self->y + self->shelf_height > self->changed_to ? self->y + self->shelf_height : self->changed_to;
    return corner;
}

static void widen(FT_Glyph *glyph, FT_Fixed outline) {
    FT_Stroker stroker;
    if (FT_Stroker_New((*glyph)->library, &stroker))
        return;
    FT_Stroker_Set(stroker, outline, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    FT_Glyph_StrokeBorder(glyph, stroker, false, true);
    FT_Stroker_Done(stroker);
}

// With a clear pixel all round, so that its edges stay smooth when it is turned.
static void copy_glyph(atlas *self, const FT_BitmapGlyphRec *drawn, stamp *made) {
    const FT_Bitmap *bitmap = &drawn->bitmap;
    uint8_t *corner = bitmap->width && bitmap->pixel_mode == FT_PIXEL_MODE_GRAY
                          ? reserve(self, (int32_t)bitmap->width + 2, (int32_t)bitmap->rows + 2, &made->region)
                          : NULL;
    made->corner = (dio_vec2){(float)(drawn->left - 1), (float)(-drawn->top - 1)};
    for (ptrdiff_t row = 0; corner && row < bitmap->rows; row++)
        memcpy(corner + (row + 1) * self->side + 1, bitmap->buffer + row * bitmap->pitch, bitmap->width);
}

stamp atlas_glyph(atlas *self, const font *from, uint32_t glyph, float size, float outline, int32_t phase) {
    int32_t height = (int32_t)(roundf(size * 4) * SUBPIXELS / 4),
            widening = (int32_t)(roundf(outline * 4) * SUBPIXELS / 4);
    const int32_t key[] = {(int32_t)from->number, (int32_t)glyph, height, widening, phase};
    bool fresh;
    stamp *found = find_stamp(self, key, DIO_COUNT(key), &fresh);
    FT_Glyph shape;
    if (!fresh || FT_Set_Char_Size(from->face, 0, height, 0, 0) ||
        FT_Load_Glyph(from->face, glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) ||
        FT_Get_Glyph(from->face->glyph, &shape))
        return *found;
    if (widening)
        widen(&shape, widening);
    if (!FT_Glyph_To_Bitmap(&shape, FT_RENDER_MODE_NORMAL, &(FT_Vector){phase * SUBPIXELS / GLYPH_PHASES, 0}, true))
        copy_glyph(self, (FT_BitmapGlyph)shape, found);
    FT_Done_Glyph(shape);
    return *found;
}

static float unit_range(float value) {
    return fminf(fmaxf(value, 0), 1);
}

// `depth` is how far inside the edge the pixel's middle is.
static float coverage_at(float depth, int32_t border, int32_t blur) {
    if (!blur)
        return unit_range(depth + 0.5F) - (border ? unit_range(depth - (float)border + 0.5F) : 0);
    float across = unit_range(0.5F + depth / (float)(2 * blur));
    return across * across * (3 - 2 * across);
}

stamp atlas_rounded(atlas *self, int32_t radius, int32_t border, int32_t blur) {
    const int32_t key[] = {radius, border, blur};
    bool fresh;
    stamp *found = find_stamp(self, key, DIO_COUNT(key), &fresh);
    int32_t inner = radius > border + blur ? radius : border + blur, reach = inner + blur, side = 2 * reach + 1;
    uint8_t *corner = fresh ? reserve(self, side, side, &found->region) : NULL;
    for (ptrdiff_t y = 0; corner && y < side; y++)
        for (ptrdiff_t x = 0; x < side; x++) {
            // From the middle of the corner's circle, outwards.
            float across = fabsf((float)(x - reach)) - 0.5F - (float)(inner - radius);
            float down = fabsf((float)(y - reach)) - 0.5F - (float)(inner - radius);
            float out = hypotf(fmaxf(across, 0), fmaxf(down, 0)) + fminf(fmaxf(across, down), 0);
            corner[y * self->side + x] = (uint8_t)lroundf(coverage_at((float)radius - out, border, blur) * UINT8_MAX);
        }
    return *found;
}

bool atlas_restart(atlas *self, bool larger) {
    if (larger && self->side == LAST_SIDE)
        return false;
    int32_t side = self->side ? self->side << larger : FIRST_SIDE;
    atlas_free(self);
    *self = (atlas){.pixels = dio_allocate((size_t)side * (size_t)side), .side = side, .changed_to = side};
    return true;
}

void atlas_free(atlas *self) {
    free(self->pixels);
    dio_dictionary_free(&self->known);
    dio_arena_free(&self->arena);
    *self = (atlas){0};
}
