// Shapes as convex parts. Chipmunk would take the hull of a concave polygon, so those are cut up here.
#include "flats.h"

#include <stdlib.h>
#include <string.h>

static void add_part(convex_list *parts, dio_arena *arena, const cpVect *points, int count, double radius) {
    DIO_PUSH(parts, (convex){dio_arena_copy(arena, points, (size_t)count * sizeof *points), count, radius});
}

// Positive if the way from `a` by `b` to `c` turns left.
static double bend(cpVect a, cpVect b, cpVect c) {
    return cpvcross(cpvsub(b, a), cpvsub(c, b));
}

static bool is_straight(cpVect a, cpVect b, cpVect c) {
    return fabs(bend(a, b, c)) <= 1e-7 * cpvdist(a, b) * cpvdist(b, c);
}

static int remove_point(cpVect *points, int count, int index) {
    memmove(points + index, points + index + 1, (size_t)(count - index - 1) * sizeof *points);
    return count - 1;
}

// Takes out the points that repeat, or lie on a line with their neighbours.
static int keep_corners(cpVect *points, int count) {
    for (int i = 0, kept = 0; count >= 3 && kept < count; i %= count) {
        if (is_straight(points[(i + count - 1) % count], points[i], points[(i + 1) % count])) {
            count = remove_point(points, count, i);
            i += count - 1;
            kept = 0;
        } else {
            i++;
            kept++;
        }
    }
    return count;
}

static bool crosses_itself(const cpVect *points, int count) {
    for (int i = 0; i < count; i++)
        for (int j = i + 2; j < count; j++) {
            cpVect a = points[i], b = points[i + 1], c = points[j], d = points[(j + 1) % count];
            if (bend(a, b, c) * bend(a, b, d) < 0 && bend(c, d, a) * bend(c, d, b) < 0)
                return true;
        }
    return false;
}

static bool is_ear(const cpVect *points, int count, cpVect a, cpVect b, cpVect c) {
    if (bend(a, b, c) <= 0)
        return false;
    for (const cpVect *point = points; point < points + count; point++)
        if (bend(a, b, *point) >= 0 && bend(b, c, *point) >= 0 && bend(c, a, *point) >= 0 && !cpveql(*point, a) &&
            !cpveql(*point, b) && !cpveql(*point, c))
            return false;
    return true;
}

// Clips a fan of ears round one corner for as long as the fan is convex. Returns how many points are left.
static int clip_fan(cpVect *points, int count, int corner, dio_arena *arena, convex_list *parts) {
    cpVect fan[MOST_CORNERS] = {points[corner], points[(corner + 1) % count]};
    int size = 2;
    for (; size < MOST_CORNERS && count >= 3; size++) {
        int tip = (corner + 1) % count;
        cpVect next = points[(corner + 2) % count];
        if (!is_ear(points, count, fan[0], points[tip], next) || bend(fan[size - 2], fan[size - 1], next) < 0 ||
            bend(next, fan[0], fan[1]) < 0)
            break;
        fan[size] = next;
        count = remove_point(points, count, tip);
        corner -= tip < corner;
    }
    size = keep_corners(fan, size);
    if (size >= 3)
        add_part(parts, arena, fan, size, 0);
    return count;
}

static const char *split_points(cpVect *points, int count, dio_arena *arena, convex_list *parts) {
    count = keep_corners(points, count);
    if (count < 3)
        return "has zero area";
    if (crosses_itself(points, count))
        return "crosses itself";
    if (cpAreaForPoly(count, points, 0) < 0)
        for (int i = 0, j = count - 1; i < j; i++, j--) {
            cpVect first = points[i];
            points[i] = points[j];
            points[j] = first;
        }
    for (int corner = 0, failures = 0; count >= 3; corner = (corner + 1) % count) {
        int left = clip_fan(points, count, corner, arena, parts);
        failures = left == count ? failures + 1 : 0;
        if (failures > count)
            return "crosses itself";
        count = left == count ? count : keep_corners(points, left);
    }
    return NULL;
}

const char *split_outline(const dio_vec2 *points, uint32_t count, dio_arena *arena, convex_list *parts) {
    if (count > MOST_OUTLINE_POINTS)
        return "has more points than the limit of 4096";
    for (uint32_t i = 0; i < count; i++)
        if (!isfinite(points[i].x) || !isfinite(points[i].y))
            return "has a point that is not a number";
    cpVect *copy = dio_allocate((count + 1) * sizeof *copy);
    for (uint32_t i = 0; i < count; i++)
        copy[i] = cpv(points[i].x, points[i].y);
    const char *fault = split_points(copy, (int)count, arena, parts);
    free(copy);
    return fault;
}

static const char *add_round(double radius, double height, dio_arena *arena, convex_list *parts) {
    double reach = height / 2 - radius;
    if (!(radius > 0) || !isfinite(reach))
        return "has zero area";
    cpVect ends[] = {cpv(0, -cpfmax(reach, 0)), cpv(0, reach)};
    add_part(parts, arena, ends, reach > radius * 1e-4 ? 2 : 1, radius);
    return NULL;
}

const char *split_flat(const dio_shape *shape, dio_arena *arena, convex_list *parts) {
    float x = shape->box.x / 2, y = shape->box.y / 2;
    dio_list points = shape->form == DIO_TRIANGLE ? shape->triangle : shape->polygon.vertices;
    switch (shape->form) {
    case DIO_NO_SHAPE: return NULL;
    case DIO_BOX:
        return x > 0 && y > 0 ? split_outline((dio_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4, arena, parts)
                              : "has zero area";
    case DIO_CIRCLE: return add_round(shape->circle, 0, arena, parts);
    case DIO_CAPSULE: return add_round(shape->capsule.radius, shape->capsule.height, arena, parts);
    default:
        // Its resources are missing, which has had its warning.
        if (!dio_list_count(points) && dio_string_length(shape->polygon.ref))
            return NULL;
        return split_outline(dio_list_items(points), dio_list_count(points), arena, parts);
    }
}

convex as_polygon(const convex *shape, cpVect room[MOST_CORNERS]) {
    if (shape->count > 2)
        return *shape;
    bool capsule = shape->count == 2;
    int half = MOST_CORNERS / 2;
    cpVect along = capsule ? cpvnormalize(cpvsub(shape->points[1], shape->points[0])) : cpv(0, 1);
    for (int i = 0; i < half; i++) {
        cpVect spoke = cpvmult(cpvrotate(cpvrperp(along), cpvforangle(CP_PI * i / (half - capsule))), shape->radius);
        room[i] = cpvadd(shape->points[capsule], spoke);
        room[half + i] = cpvsub(shape->points[0], spoke);
    }
    return (convex){room, MOST_CORNERS, 0};
}

int room_to_place(const convex *local) {
    return local->count > 2 ? local->count : MOST_CORNERS;
}

static bool keeps_circles(const affine *placement) {
    return dot(placement->x, placement->x) + dot(placement->y, placement->y) <= 2.00001 * fabs(volume_scale(placement));
}

void place_convex(const convex *local, const affine *placement, convex *placed) {
    cpVect room[MOST_CORNERS];
    convex source = local->count > 2 || keeps_circles(placement) ? *local : as_polygon(local, room);
    bool mirrored = volume_scale(placement) < 0;
    for (int i = 0; i < source.count; i++)
        placed->points[mirrored ? source.count - 1 - i : i] = flat(map_point(placement, raised(source.points[i])));
    placed->count = source.count;
    placed->radius = source.radius * sqrt(fabs(volume_scale(placement)));
}

extent bounds_of_convex(const convex *shape) {
    cpBB bounds = cpBBNewForCircle(shape->points[0], shape->radius);
    for (int i = 1; i < shape->count; i++)
        bounds = cpBBMerge(bounds, cpBBNewForCircle(shape->points[i], shape->radius));
    return (extent){{bounds.l, bounds.b, 0}, {bounds.r, bounds.t, 0}};
}

double thickness_of(const convex *shape) {
    double twice_area = 0, perimeter = 0;
    for (int i = 0; i < shape->count; i++) {
        cpVect next = shape->points[(i + 1) % shape->count];
        twice_area += bend(shape->points[0], shape->points[i], next);
        perimeter += cpvdist(shape->points[i], next);
    }
    return shape->count > 2 ? twice_area / 2 / perimeter : shape->radius;
}

bulk bulk_of_convex(const convex *shape) {
    cpVect room[MOST_CORNERS], origin = shape->points[0], first_moment = cpvzero;
    if (shape->count == 1)
        return (bulk){cpAreaForCircle(0, shape->radius), raised(origin), {.x.x = shape->radius * shape->radius / 2}};
    convex polygon = as_polygon(shape, room);
    double area = 0, second_moment = 0;
    for (int i = 0; i < polygon.count; i++) {
        cpVect a = cpvsub(polygon.points[i], origin), b = cpvsub(polygon.points[(i + 1) % polygon.count], origin);
        double share = cpvcross(a, b) / 2;
        area += share;
        first_moment = cpvadd(first_moment, cpvmult(cpvadd(a, b), share / 3));
        second_moment += share * (cpvdot(a, a) + cpvdot(a, b) + cpvdot(b, b)) / 6;
    }
    if (!(area > 0))
        return (bulk){.center = raised(origin)};
    cpVect offset = cpvmult(first_moment, 1 / area);
    return (bulk){area, raised(cpvadd(origin, offset)), {.x.x = second_moment / area - cpvlengthsq(offset)}};
}
