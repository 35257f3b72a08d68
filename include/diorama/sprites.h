// Where sprites lie, which drawing and picking must agree on. It is inline, since a frame asks for each of many.
#pragma once

#include <diorama/animation.h>
#include <diorama/components.h>
#include <diorama/scenes.h>

#include <math.h>

// In pixels, of the image that a plain sprite shows, and of the stand-in for one that is missing.
enum { DIO_PLAIN_IMAGE_SIDE = 100 };

// A width or a height of zero reaches to the image's edge.
static inline dio_vec4 dio_region_within(dio_vec2 image_size, dio_vec4 region) {
    region.z = region.z > 0 ? region.z : image_size.x - region.x;
    region.w = region.w > 0 ? region.w : image_size.y - region.y;
    return region;
}

// The sheet may be null. Frames past the last start again from the first.
static inline dio_sheet_frame dio_sprite_frame(const dio_sprite *sprite, const dio_sheet *sheet, dio_vec2 image_size) {
    uint32_t frame = (uint32_t)sprite->frame;
    if (sheet)
        return sheet->frames[frame % sheet->frame_count];
    dio_vec4 region = dio_region_within(image_size, sprite->region);
    if (sprite->cell.x > 0 || sprite->cell.y > 0) {
        dio_vec2 cell = {sprite->cell.x >= 1 ? sprite->cell.x : region.z,
                         sprite->cell.y >= 1 ? sprite->cell.y : region.w};
        uint32_t columns = (uint32_t)fminf(fmaxf(region.z / cell.x, 1), UINT16_MAX);
        uint32_t rows = (uint32_t)fminf(fmaxf(region.w / cell.y, 1), UINT16_MAX);
        uint32_t column = frame % columns, row = frame / columns % rows;
        region = (dio_vec4){region.x + (float)column * cell.x, region.y + (float)row * cell.y, cell.x, cell.y};
    }
    return (dio_sheet_frame){.region = region, .size = {region.z, region.w}};
}

typedef struct dio_sprite_layout {
    dio_vec2 size;         // of the whole frame, in the entity's units; negative where it is flipped
    dio_vec2 middle, half; // of the region, which may be less: as shares of that size, from the entity
} dio_sprite_layout;

// `plain` is for an image that is built in. With one side of the size given, the other keeps the frame's proportions.
static inline dio_sprite_layout dio_lay_out_sprite(const dio_sprite *sprite, const dio_sheet_frame *frame, bool plain,
                                                   float pixels_per_unit) {
    dio_vec2 size = sprite->size, pixels = frame->size;
    float unit = plain && pixels.x == (float)DIO_PLAIN_IMAGE_SIDE ? pixels.x : pixels_per_unit;
    if (size.x != 0 || size.y != 0)
        size = (dio_vec2){size.x != 0 ? size.x : size.y * pixels.x / pixels.y,
                          size.y != 0 ? size.y : size.x * pixels.y / pixels.x};
    else
        size = (dio_vec2){pixels.x / unit, pixels.y / unit};
    dio_vec2 half = {frame->region.z / pixels.x / 2, frame->region.w / pixels.y / 2};
    return (dio_sprite_layout){{sprite->flip_x ? -size.x : size.x, sprite->flip_y ? -size.y : size.y},
                               {frame->offset.x / pixels.x + half.x - sprite->pivot.x,
                                1 - frame->offset.y / pixels.y - half.y - sprite->pivot.y},
                               half};
}

// How far `parallax` moves things in a view with this centre.
static inline dio_vec2 dio_parallax_shift(dio_vec2 center, dio_vec2 factor) {
    return (dio_vec2){center.x * (1 - factor.x), center.y * (1 - factor.y)};
}

// The `render-layer` of a scene's entity; 0 for any other.
static inline int32_t dio_scene_layer(dio_game *game, dio_entity entity) {
    const dio_entry *given = dio_node_find_key(dio_scene_attributes(game, entity), "render-layer");
    double layer = 0;
    return given && dio_node_number(&given->value, &layer) && fabs(layer) <= INT32_MAX ? (int32_t)layer : 0;
}
