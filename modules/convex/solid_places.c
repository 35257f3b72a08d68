// The places at which two solids are in contact. The nearest points alone would leave a box to rock on one corner, so
// the side that each turns to the other is found, and one is clipped by the other.
#include "solids.h"

#include <string.h>

enum { RIM_POINTS = 8, MOST_SIDE_POINTS = 2 * MOST_HULL_POINTS };
// The cosines of the most that a side may slant and still bear, and of the slant that is only rounding.
static const double BEARING = 0.7, FLUSH = 0.99999;

// A polygon, a line or a point.
typedef struct side {
    vec points[MOST_SIDE_POINTS];
    int count;
    vec normal; // of a polygon, outwards; otherwise zero
} side;

static vec face_normal(const solid *shape, const uint8_t *face) {
    vec first = shape->points[face[1]], sum = NO_VEC;
    for (int i = 2; i < *face; i++)
        sum = plus(sum, cross(minus(shape->points[face[i]], first), minus(shape->points[face[i + 1]], first)));
    return unit(sum);
}

// Of the faces at the furthest corner, the one that looks most nearly that way.
static void find_face(const solid *shape, vec direction, side *found) {
    int corner = farthest_corner(shape, direction);
    vec middle = NO_VEC;
    for (int i = 0; i < shape->count; i++)
        middle = moved(middle, minus(shape->points[i], shape->points[corner]), 1.0 / shape->count);
    const uint8_t *best = NULL;
    for (const uint8_t *face = shape->faces; *face; face += *face + 1) {
        if (!memchr(face + 1, corner, *face))
            continue;
        vec normal = face_normal(shape, face);
        // A lone triangle has two sides.
        bool inwards = shape->count == 3 ? dot(normal, direction) < 0 : dot(normal, middle) > 0;
        normal = inwards ? opposite(normal) : normal;
        if (!best || dot(normal, direction) > dot(found->normal, direction))
            best = face, found->normal = normal;
    }
    for (; best && found->count < *best; found->count++)
        found->points[found->count] = shape->points[best[found->count + 1]];
}

// The end of a cylinder, as a polygon that has its furthest point, unless it is level.
static void find_cap(const solid *shape, vec direction, vec normal, side *found) {
    vec center = shape->points[farthest_corner(shape, direction)], u = shape->points[2], v = shape->points[3];
    double start = dot(normal, direction) > FLUSH ? 0 : atan2(dot(v, direction), dot(u, direction));
    found->normal = normal;
    for (; found->count < RIM_POINTS; found->count++) {
        double angle = start + TURN * found->count / RIM_POINTS;
        found->points[found->count] = moved(moved(center, u, cos(angle)), v, sin(angle));
    }
}

static void find_side(const solid *shape, vec direction, side *found) {
    vec normal = shape->axis_count == 2 ? unit(cross(shape->points[2], shape->points[3])) : NO_VEC;
    found->count = 0;
    found->normal = NO_VEC;
    if (shape->faces) {
        find_face(shape, direction, found);
    } else if (fabs(dot(normal, direction)) > BEARING) {
        find_cap(shape, direction, dot(normal, direction) < 0 ? opposite(normal) : normal, found);
    } else {
        vec out = minus(farthest_of_core(shape, direction), shape->points[farthest_corner(shape, direction)]);
        for (; found->count < shape->count; found->count++)
            found->points[found->count] = moved(plus(shape->points[found->count], out), direction, shape->radius);
    }
}

// Keeps what lies on the inner side of a plane.
static void clip_side(side *kept, vec on_plane, vec inwards) {
    vec points[MOST_SIDE_POINTS];
    int count = kept->count;
    memcpy(points, kept->points, (size_t)count * sizeof *points);
    kept->count = 0;
    for (int i = 0; i < count && kept->count < MOST_SIDE_POINTS - 1; i++) {
        vec from = points[i], to = points[(i + 1) % count];
        double here = dot(minus(from, on_plane), inwards), there = dot(minus(to, on_plane), inwards);
        if (here >= 0)
            kept->points[kept->count++] = from;
        if ((here >= 0) != (there >= 0) && (count > 2 || i == 0))
            kept->points[kept->count++] = moved(from, minus(to, from), here / (here - there));
    }
}

// Leaves of `laid` what lies over `base`, as seen along the normal. Returns the normal of the plane that gaps are
// measured to, or zero if the two do not lie against each other.
static vec lay_over(side *laid, const side *base, vec normal) {
    vec first = base->points[0], along = unit(minus(base->points[base->count - 1], first));
    if (base->count == 2) {
        if (laid->count != 2 || fabs(dot(along, unit(minus(laid->points[1], laid->points[0])))) < 0.999)
            return NO_VEC;
        clip_side(laid, first, along);
        clip_side(laid, base->points[1], opposite(along));
        return unit(across(normal, along));
    }
    vec middle = NO_VEC;
    for (int i = 0; i < base->count; i++)
        middle = moved(middle, minus(base->points[i], first), 1.0 / base->count);
    for (int i = 0; i < base->count; i++) {
        vec from = base->points[i], inwards = cross(normal, minus(base->points[(i + 1) % base->count], from));
        clip_side(laid, from, dot(inwards, minus(plus(first, middle), from)) < 0 ? opposite(inwards) : inwards);
    }
    return base->normal;
}

// The deepest, the one furthest from that, and the furthest on each side of the line between the two.
static int keep_widest(const separation *all, int count, separation places[MOST_PLACES]) {
    int chosen[MOST_PLACES] = {0}, kept = 0;
    double widest[MOST_PLACES] = {0};
    for (int i = 1; i < count; i++)
        chosen[0] = all[i].gap < all[chosen[0]].gap - 1e-6 ? i : chosen[0];
    vec first = all[chosen[0]].point;
    for (int i = 0; i < count; i++)
        if (length_of(minus(all[i].point, first)) > widest[1])
            chosen[1] = i, widest[1] = length_of(minus(all[i].point, first));
    vec sideways = cross(all[0].normal, unit(minus(all[chosen[1]].point, first)));
    for (int i = 0; i < count; i++) {
        double out = dot(minus(all[i].point, first), sideways);
        int which = out > 0 ? 2 : 3;
        if (fabs(out) > widest[which])
            chosen[which] = i, widest[which] = fabs(out);
    }
    for (int i = 0; i < MOST_PLACES; i++)
        if (!i || widest[i] > greater(widest[1] / 100, 1e-6))
            places[kept++] = all[chosen[i]];
    return kept;
}

int find_solid_places(const solid *one, const solid *other, separation places[MOST_PLACES]) {
    separation nearest = places[0] = measure_solids(one, NO_VEC, other), all[MOST_SIDE_POINTS + 1];
    if (!(nearest.gap < CONTACT_RANGE))
        return 0;
    if (one->count == 1 || other->count == 1)
        return 1;
    side upper, lower;
    find_side(one, opposite(nearest.normal), &upper);
    find_side(other, nearest.normal, &lower);
    bool on_other = dot(lower.normal, nearest.normal) + 1e-9 >= -dot(upper.normal, nearest.normal);
    side *base = on_other ? &lower : &upper, *laid = on_other ? &upper : &lower;
    vec outwards = on_other ? nearest.normal : opposite(nearest.normal);
    vec plane = base->count > 1 ? lay_over(laid, base, outwards) : NO_VEC;
    double slant = dot(plane, outwards), least = INFINITY;
    if (slant < BEARING)
        return 1;
    if (slant > FLUSH)
        nearest.normal = on_other ? plane : opposite(plane);
    int count = 0;
    for (int i = 0; i < laid->count; i++) {
        double gap = dot(minus(laid->points[i], base->points[0]), plane) / slant;
        least = lesser(gap, least);
        if (gap < CONTACT_RANGE)
            all[count++] =
                (separation){gap, nearest.normal, moved(laid->points[i], nearest.normal, on_other ? -gap : 0)};
    }
    // Two sides that only meet at their edges, or a cap whose polygon falls short of its rim.
    if (!count || least > nearest.gap + CONTACT_RANGE / 20)
        all[count++] = nearest;
    return keep_widest(all, count, places);
}
