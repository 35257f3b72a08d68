// How far apart two solids are, or how deep in each other. Both come from the set of all differences between their
// points: the distance is that of the origin from it (Gilbert, Johnson and Keerthi), and the depth that of the origin
// from its surface (an expanding polytope).
#include "solids.h"

enum { MOST_ROUNDS = 48 };
static const double PRECISION = 1e-10, TOUCHING = 1e-9, DEPTH_PRECISION = 1e-7;

typedef struct solid_pair {
    const solid *mover, *obstacle;
    vec shift;
} solid_pair;

typedef struct simplex {
    vec corners[4], on_obstacle[4]; // the newest first
    double weights[4];
    int count;
    vec nearest; // to the origin
} simplex;

static vec farthest_difference(const void *context, vec direction) {
    const solid_pair *pair = context;
    return minus(plus(farthest_of_core(pair->mover, direction), pair->shift),
                 farthest_of_core(pair->obstacle, opposite(direction)));
}

// Finds the nearest point of the whole line, plane or space that the corners span.
static void project_origin(simplex *part) {
    vec a = part->corners[0], b = minus(part->corners[1], a), c = minus(part->corners[2], a);
    double *weights = part->weights;
    weights[1] = weights[2] = weights[3] = 0;
    part->nearest = a;
    if (part->count == 2) {
        weights[1] = -dot(a, b) / dot(b, b);
        part->nearest = across(moved(a, b, weights[1]), unit(b));
    } else if (part->count == 3) {
        vec normal = cross(b, c);
        double squared = dot(normal, normal);
        weights[1] = dot(cross(c, a), normal) / squared;
        weights[2] = dot(cross(a, b), normal) / squared;
        part->nearest = scaled(normal, dot(a, normal) / squared);
    } else if (part->count == 4) {
        vec d = minus(part->corners[3], a);
        double volume = -dot(cross(b, c), d);
        weights[1] = dot(cross(c, d), a) / volume;
        weights[2] = dot(cross(d, b), a) / volume;
        weights[3] = dot(cross(b, c), a) / volume;
        part->nearest = NO_VEC;
    }
    weights[0] = 1 - weights[1] - weights[2] - weights[3];
}

// Keeps the corners that the nearest point lies between. The newest is always one of them.
static void reduce(simplex *whole) {
    project_origin(whole);
    bool inside = true;
    for (int i = 0; i < whole->count; i++)
        inside &= whole->weights[i] >= 0;
    if (inside)
        return;
    simplex best = {.count = 0};
    for (int dropped = 1; dropped < whole->count; dropped++) {
        if (whole->weights[dropped] >= 0 && whole->weights[0] >= 0)
            continue;
        simplex part = *whole;
        part.count--;
        part.corners[dropped] = whole->corners[part.count];
        part.on_obstacle[dropped] = whole->on_obstacle[part.count];
        reduce(&part);
        if (!best.count || dot(part.nearest, part.nearest) < dot(best.nearest, best.nearest))
            best = part;
    }
    *whole = best;
}

// Returns false if the two cores touch or overlap.
static bool find_distance(const solid_pair *pair, vec direction, separation *found) {
    simplex now = {.nearest = is_zero(direction) ? (vec){0, 1, 0} : direction};
    double distance = INFINITY, least = -INFINITY;
    for (int round = 0; round < MOST_ROUNDS && distance > TOUCHING; round++) {
        simplex next = {.on_obstacle = {farthest_of_core(pair->obstacle, now.nearest)}, .count = now.count + 1};
        next.corners[0] =
            minus(plus(farthest_of_core(pair->mover, opposite(now.nearest)), pair->shift), next.on_obstacle[0]);
        least = greater(least, dot(next.corners[0], unit(now.nearest)));
        if (distance - least <= PRECISION)
            break;
        for (int i = 0; i < now.count; i++) {
            next.corners[i + 1] = now.corners[i];
            next.on_obstacle[i + 1] = now.on_obstacle[i];
        }
        reduce(&next);
        if (!(length_of(next.nearest) < distance))
            break;
        now = next;
        distance = length_of(now.nearest);
    }
    *found = (separation){.gap = distance, .normal = unit(now.nearest)};
    for (int i = 0; i < now.count; i++)
        found->point = moved(found->point, now.on_obstacle[i], now.weights[i]);
    return distance > TOUCHING && least > 0;
}

static separation find_depth(const solid_pair *pair) {
    polytope hull;
    vec normal;
    if (!begin_polytope(&hull, farthest_difference, pair, &normal)) {
        double height = dot(hull.points[0], normal);
        return (separation){.gap = fabs(height), .normal = height < 0 ? opposite(normal) : normal};
    }
    separation best = {.gap = -INFINITY, .normal = {0, 1, 0}};
    struct facet *lowest;
    do {
        lowest = hull.facets;
        for (int i = 1; i < hull.facet_count; i++)
            lowest = hull.facets[i].height < lowest->height ? &hull.facets[i] : lowest;
        double depth = lowest->height + lack_of(&hull, lowest);
        if (-depth > best.gap)
            best = (separation){.gap = -depth, .normal = opposite(lowest->normal)};
    } while (lowest->lack > DEPTH_PRECISION && grow_polytope(&hull, lowest->farthest));
    return best;
}

separation measure_solids(const solid *mover, vec shift, const solid *obstacle) {
    solid_pair pair = {mover, obstacle, shift};
    separation found, apart;
    if (!find_distance(&pair, minus(plus(mover->points[0], shift), obstacle->points[0]), &found)) {
        // Solids that overlap meet where they would touch once they were pushed apart.
        found = find_depth(&pair);
        pair.shift = moved(shift, found.normal, 10 * DEPTH_PRECISION - found.gap);
        find_distance(&pair, found.normal, &apart);
        found.point = apart.point;
    }
    found.gap -= mover->radius + obstacle->radius;
    found.point = moved(found.point, found.normal, obstacle->radius);
    return found;
}
