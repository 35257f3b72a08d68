// A convex hull of triangles that is grown one point at a time.
#include "solids.h"

#include <string.h>

// Of the size of the set: what is flatter than this is flat.
static const double ROUNDING = 1e-11;

static struct facet make_facet(const polytope *hull, int a, int b, int c) {
    vec normal = unit(cross(minus(hull->points[b], hull->points[a]), minus(hull->points[c], hull->points[a])));
    return (struct facet){{(uint8_t)a, (uint8_t)b, (uint8_t)c}, normal, dot(normal, hull->points[a]), .lack = -1};
}

// The point that is furthest from the first, this way or the opposite.
static vec farthest_either_way(const polytope *hull, vec direction) {
    vec one = hull->support(hull->context, direction), other = hull->support(hull->context, opposite(direction));
    return dot(minus(one, hull->points[0]), direction) >= dot(minus(hull->points[0], other), direction) ? one : other;
}

bool begin_polytope(polytope *hull, support_function *support, const void *context, vec *normal) {
    vec *points = hull->points;
    hull->support = support;
    hull->context = context;
    hull->point_count = hull->facet_count = 4;
    // Any direction would do, but one along no axis seldom finds a tie.
    vec direction = unit((vec){0.3, 0.9, 0.2}), side = any_perpendicular(direction);
    points[0] = points[1] = support(context, direction);
    const vec tries[] = {direction, side, cross(direction, side)};
    for (size_t i = 0; i < DIO_COUNT(tries); i++) {
        vec next = farthest_either_way(hull, tries[i]);
        points[1] = length_of(minus(next, points[0])) > length_of(minus(points[1], points[0])) ? next : points[1];
    }
    vec along = unit(minus(points[1], points[0]));
    hull->tolerance = ROUNDING * length_of(minus(points[1], points[0]));
    *normal = is_zero(along) ? (vec){0, 1, 0} : any_perpendicular(along);
    vec one = farthest_either_way(hull, *normal), other = farthest_either_way(hull, cross(along, *normal));
    vec one_area = cross(along, minus(one, points[0])), other_area = cross(along, minus(other, points[0]));
    points[2] = length_of(one_area) > length_of(other_area) ? one : other;
    if (!(greater(length_of(one_area), length_of(other_area)) > hull->tolerance))
        return false;
    *normal = make_facet(hull, 0, 1, 2).normal;
    points[3] = farthest_either_way(hull, *normal);
    double height = dot(minus(points[3], points[0]), *normal);
    int second = height < 0 ? 1 : 2, third = 3 - second;
    hull->facets[0] = make_facet(hull, 0, second, third);
    hull->facets[1] = make_facet(hull, second, 0, 3);
    hull->facets[2] = make_facet(hull, third, second, 3);
    hull->facets[3] = make_facet(hull, 0, third, 3);
    return fabs(height) > hull->tolerance;
}

double lack_of(const polytope *hull, struct facet *facet) {
    if (facet->lack < 0) {
        facet->farthest = hull->support(hull->context, facet->normal);
        facet->lack = greater(dot(facet->farthest, facet->normal) - facet->height, 0);
    }
    return facet->lack;
}

typedef struct horizon {
    uint8_t edges[3 * MOST_FACETS][2];
    int count;
} horizon;

// An edge between two facets that both go is no part of it.
static void add_edge(horizon *rim, uint8_t from, uint8_t to) {
    for (int i = 0; i < rim->count; i++)
        if (rim->edges[i][0] == to && rim->edges[i][1] == from) {
            memmove(rim->edges[i], rim->edges[--rim->count], sizeof rim->edges[i]);
            return;
        }
    rim->edges[rim->count][0] = from;
    rim->edges[rim->count++][1] = to;
}

static bool faces_point(const polytope *hull, const struct facet *facet, vec point) {
    return dot(facet->normal, point) - facet->height > hull->tolerance;
}

bool grow_polytope(polytope *hull, vec point) {
    horizon rim;
    int kept = 0, added = hull->point_count;
    rim.count = 0;
    for (int i = 0; i < hull->facet_count; i++) {
        const struct facet *facet = &hull->facets[i];
        bool goes = faces_point(hull, facet, point);
        kept += !goes;
        for (int j = 0; goes && j < 3; j++)
            add_edge(&rim, facet->corners[j], facet->corners[(j + 1) % 3]);
    }
    if (!rim.count || added == MOST_HULL_POINTS || kept + rim.count > MOST_FACETS)
        return false;
    hull->points[hull->point_count++] = point;
    kept = 0;
    for (int i = 0; i < hull->facet_count; i++)
        if (!faces_point(hull, &hull->facets[i], point))
            hull->facets[kept++] = hull->facets[i];
    for (int i = 0; i < rim.count; i++) {
        hull->facets[kept] = make_facet(hull, rim.edges[i][0], rim.edges[i][1], added);
        kept += !is_zero(hull->facets[kept].normal);
    }
    hull->facet_count = kept;
    return kept >= 4;
}
