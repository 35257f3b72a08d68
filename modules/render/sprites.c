#include "sprites.h"

#include <diorama/query.h>

#include <math.h>

enum { RECENT_BITS = 6 };

// The sprites of one blueprint share their path's memory, so its address finds the image without hashing the text.
// An address is only good for one frame.
typedef struct recent_image {
    const void *path;
    image *found;
} recent_image;

typedef struct gathering {
    const view *seen;
    image_cache *images;
    quad_list *quads;
    recent_image recent[1 << RECENT_BITS];
} gathering;

static image *image_of(gathering *self, dio_string path) {
    recent_image *recent = &self->recent[(uint64_t)(uintptr_t)path.block * 0x9E3779B97F4A7C15U >> (64 - RECENT_BITS)];
    if (!recent->found || recent->path != path.block)
        *recent = (recent_image){path.block, find_image(self->images, path)};
    return recent->found;
}

// A width or a height of zero reaches to the image's edge.
static dio_vec4 region_of(const dio_sprite *sprite, const image *shown) {
    dio_vec4 region = sprite->region;
    region.z = region.z > 0 ? region.z : shown->size.x - region.x;
    region.w = region.w > 0 ? region.w : shown->size.y - region.y;
    return region;
}

// With one side given, the other keeps the region's proportions.
static dio_vec2 size_of(const dio_sprite *sprite, dio_vec4 region) {
    dio_vec2 size = sprite->size;
    if (size.x == 0 && size.y == 0)
        return (dio_vec2){region.z / PIXELS_PER_UNIT, region.w / PIXELS_PER_UNIT};
    return (dio_vec2){size.x != 0 ? size.x : size.y * region.z / region.w,
                      size.y != 0 ? size.y : size.x * region.w / region.z};
}

static dio_vec3 scaled(const float axis[4], float length) {
    return (dio_vec3){axis[0] * length, axis[1] * length, axis[2] * length};
}

static float project(const view *seen, int axis, dio_vec3 offset) {
    const float(*columns)[4] = seen->to_clip.columns;
    return columns[0][axis] * offset.x + columns[1][axis] * offset.y + columns[2][axis] * offset.z;
}

// How much of the picture's width or height the quad spans. Zero if it is outside, or is not a number.
static float span_along(const view *seen, int axis, const quad *shape) {
    float reach = fabsf(project(seen, axis, shape->right)) + fabsf(project(seen, axis, shape->up));
    float distance = fabsf(project(seen, axis, shape->centre) + seen->to_clip.columns[3][axis]);
    return distance - reach < 1 ? reach : 0;
}

// Running code is not held to a channel's range.
static uint8_t byte_of(float channel) {
    return (uint8_t)((channel > 0 ? channel < 1 ? channel : 1 : 0) * 255 + 0.5F);
}

static void add_sprite(gathering *self, const dio_sprite *sprite, const dio_matrix *placement) {
    image *shown = image_of(self, sprite->image);
    dio_vec4 region = region_of(sprite, shown);
    dio_vec2 size = size_of(sprite, region);
    dio_color color = sprite->color;
    // The stand-in has to be noticed, whatever part and tint of the real image were asked for.
    if (shown == self->images->stand_in) {
        region = (dio_vec4){0, 0, shown->size.x, shown->size.y};
        color = (dio_color){1, 1, 1, color.a};
    }
    const float(*axes)[4] = placement->columns;
    dio_vec3 across = scaled(axes[0], (0.5F - sprite->pivot.x) * size.x);
    dio_vec3 upward = scaled(axes[1], (0.5F - sprite->pivot.y) * size.y);
    quad shape = {.centre = {axes[3][0] + across.x + upward.x, axes[3][1] + across.y + upward.y,
                             axes[3][2] + across.z + upward.z},
                  .right = scaled(axes[0], size.x / 2),
                  .up = scaled(axes[1], size.y / 2),
                  .region = region,
                  .color = {byte_of(color.r), byte_of(color.g), byte_of(color.b), byte_of(color.a)}};
    float coverage = span_along(self->seen, 0, &shape) * span_along(self->seen, 1, &shape);
    if (shape.color[3] && coverage > 0)
        *add_quad(self->quads, sprite->layer, shown, coverage) = shape;
}

// A query would give the order in storage, which changes when an entity gains a component or another is destroyed.
uint32_t add_sprites(dio_world *world, const view *seen, image_cache *images, quad_list *quads) {
    const dio_component *component = dio_schema_component(dio_world_schema(world), "std.sprite");
    gathering self = {.seen = seen, .images = images, .quads = quads};
    uint32_t before = quads->shapes.count, left = dio_count(world, component);
    for (dio_entity at = dio_first_child(world, 0); at && left; at = dio_next_in_tree(world, 0, at)) {
        const dio_sprite *sprite = dio_get(world, at, component);
        if (sprite) {
            add_sprite(&self, sprite, dio_world_matrix(world, at));
            left--;
        }
    }
    return quads->shapes.count - before;
}
