#include "corners.h"

#include <string.h>

// Places that are meant to be equal must round alike, and a half is the likeliest to be meant.
#define ROUNDING_BIAS 0.53F

static float larger(float one, float other) {
    return one > other ? one : other;
}

static float snap_offset(float place, float half_size) {
    float pixels = (place + 1) * half_size;
    return (floorf(pixels + ROUNDING_BIAS) - pixels) / half_size;
}

// Half a level sharper than usual, so that an image at its own size is never blurred by rounding.
static float level_of(dio_vec4 region, dio_vec2 right, dio_vec2 up, dio_vec2 size) {
    float across = right.x * right.x * size.x * size.x + right.y * right.y * size.y * size.y;
    float upward = up.x * up.x * size.x * size.x + up.y * up.y * size.y * size.y;
    if (region.z * region.z <= 2 * across && region.w * region.w <= 2 * upward)
        return 0;
    return fminf(larger(log2f(larger(region.z * region.z / across, region.w * region.w / upward)) - 1, 0) / 2, 16);
}

// Staying half a texel inside the region keeps its neighbours on a sheet from bleeding in.
static dio_vec4 limits_of(dio_vec4 region, float level, dio_vec2 texel) {
    float margin = level > 0 ? exp2f(ceilf(level) - 1) : 0.5F;
    dio_vec2 middle = {region.x + region.z / 2, region.y + region.w / 2};
    dio_vec2 reach = {larger(region.z / 2 - margin, 0), larger(region.w / 2 - margin, 0)};
    return (dio_vec4){(middle.x - reach.x) * texel.x, (middle.y - reach.y) * texel.y, (middle.x + reach.x) * texel.x,
                      (middle.y + reach.y) * texel.y};
}

static void place_triangle(const quad *shape, const view *seen, dio_vec2 positions[4]) {
    positions[0] = project_point(seen, shape->center);
    positions[1] = project_point(seen, shape->right);
    positions[2] = positions[3] = project_point(seen, shape->up);
}

// From the top left, by rows.
static void place_quad(dio_vec2 center, dio_vec2 right, dio_vec2 up, dio_vec2 positions[4]) {
    positions[0] = (dio_vec2){center.x - right.x + up.x, center.y - right.y + up.y};
    positions[1] = (dio_vec2){center.x + right.x + up.x, center.y + right.y + up.y};
    positions[2] = (dio_vec2){center.x - right.x - up.x, center.y - right.y - up.y};
    positions[3] = (dio_vec2){center.x + right.x - up.x, center.y + right.y - up.y};
}

bool write_corners(const quad_list *quads, uint32_t first, uint32_t end, const view *seen, dio_vec2 size,
                   corner *into) {
    const quad_entry *order = quads->order.items, lead = order[first];
    const view own = *seen; // which the writes below cannot alias
    dio_vec2 texel = {1 / lead.image->size.x, 1 / lead.image->size.y};
    corner shared = {.slot = lead.image->slot};
    bool reduced = false;
    for (uint32_t i = first; i < end; i++, into += 4) {
        const quad *shape = &quads->shapes.items[order[i].index];
        dio_vec2 center = project_point(&own, shape->center), positions[4];
        dio_vec2 right = project_offset(&own, shape->right), up = project_offset(&own, shape->up);
        if (own.snaps) {
            center.x += snap_offset(center.x - right.x - up.x, size.x / 2);
            center.y += snap_offset(center.y - right.y - up.y, size.y / 2);
        }
        if (order[i].style.triangle)
            place_triangle(shape, &own, positions);
        else
            place_quad(center, right, up, positions);
        dio_vec4 region = shape->region;
        float level = lead.style.nearest || order[i].style.triangle ? 0 : level_of(region, right, up, size);
        dio_vec4 part = {region.x * texel.x, region.y * texel.y, region.z * texel.x, region.w * texel.y};
        dio_vec4 places =
            lead.style.effect ? (dio_vec4){0, 0, 1, 1} : (dio_vec4){part.x, part.y, part.x + part.z, part.y + part.w};
        shared.limits = lead.style.effect ? part : limits_of(region, level, texel);
        shared.level = (uint16_t)(level * 256);
        memcpy(shared.color, shape->color, sizeof shared.color);
        reduced |= level > 0;
        for (int j = 0; j < 4; j++) {
            into[j] = shared;
            into[j].position = positions[j];
            into[j].place = (dio_vec2){j & 1 ? places.z : places.x, j & 2 ? places.w : places.y};
        }
    }
    return reduced;
}
