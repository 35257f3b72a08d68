#include <diorama/shapes.h>

#include <math.h>

enum { SIDES = 16 };

static dio_polygon copied(const dio_vec2 *points, uint32_t count, dio_arena *arena) {
    return (dio_polygon){.points = dio_arena_copy(arena, points, count * sizeof *points), .count = count};
}

static dio_polygon rectangle(float width, float height, dio_arena *arena) {
    float x = width / 2, y = height / 2;
    return copied((dio_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4, arena);
}

// Two half circles, each moved this far from the middle.
static dio_polygon rounded(float radius, float apart, dio_arena *arena) {
    dio_vec2 points[SIDES + 2];
    uint32_t count = 0;
    for (int half = 0; half < 2; half++)
        for (int i = 0; i < SIDES / 2 + (apart > 0); i++) {
            double angle = acos(-1) * (half + 2.0 * i / SIDES);
            points[count++] =
                (dio_vec2){radius * (float)cos(angle), radius * (float)sin(angle) + (half ? -apart : apart)};
        }
    return copied(points, count, arena);
}

static dio_polygon listed(dio_list points) {
    return (dio_polygon){.points = dio_list_items(points), .count = dio_list_count(points)};
}

dio_polygon dio_shape_outline(const dio_shape *shape, dio_arena *arena) {
    dio_vec2 ramp = {shape->ramp.x / 2, shape->ramp.y / 2};
    switch (shape->form) {
    case DIO_BOX: return rectangle(shape->box.x, shape->box.y, arena);
    case DIO_CIRCLE: return rounded(shape->circle, 0, arena);
    case DIO_TRIANGLE: return listed(shape->triangle);
    case DIO_POLYGON: return listed(shape->polygon.vertices);
    case DIO_CAPSULE:
        return rounded(shape->capsule.radius, fmaxf(shape->capsule.height / 2 - shape->capsule.radius, 0), arena);
    case DIO_SPHERE: return rounded(shape->sphere, 0, arena);
    case DIO_CYLINDER: return rectangle(2 * shape->cylinder.radius, shape->cylinder.height, arena);
    case DIO_RAMP: return copied((dio_vec2[]){{-ramp.x, -ramp.y}, {ramp.x, -ramp.y}, ramp}, 3, arena);
    default: return (dio_polygon){0};
    }
}

dio_polygon dio_shape_footprint(const dio_shape *shape, float *height, dio_arena *arena) {
    *height = 0;
    switch (shape->form) {
    case DIO_BOX:
        *height = shape->box_depth.present ? shape->box.y : 0;
        return rectangle(shape->box.x, shape->box_depth.present ? shape->box_depth.value : shape->box.y, arena);
    case DIO_CAPSULE:
        *height = fmaxf(shape->capsule.height, 2 * shape->capsule.radius);
        return rounded(shape->capsule.radius, 0, arena);
    case DIO_SPHERE: *height = 2 * shape->sphere; return rounded(shape->sphere, 0, arena);
    case DIO_CYLINDER: *height = shape->cylinder.height; return rounded(shape->cylinder.radius, 0, arena);
    case DIO_RAMP: *height = shape->ramp.y; return rectangle(shape->ramp.x, shape->ramp.z, arena);
    default: return dio_shape_outline(shape, arena);
    }
}

bool dio_polygon_contains(const dio_polygon *polygon, dio_vec2 point) {
    bool inside = false;
    for (uint32_t i = 0, j = polygon->count - 1; i < polygon->count; j = i++) {
        dio_vec2 a = polygon->points[j], b = polygon->points[i];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}
