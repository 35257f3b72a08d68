// The places at which two convex shapes are in contact.
#include "flats.h"

typedef struct any_shape {
    union {
        cpShape base;
        cpSegmentShape segment;
        cpPolyShape polygon;
    };
    struct cpSplittingPlane sides[MOST_CORNERS];
} any_shape;

// Only what a collision reads. cpPolyShapeInitRaw would also weigh the polygon, and allocate for over six corners.
static void make_polygon(any_shape *made, const convex *shape, cpVect origin, double radius) {
    static const cpShapeClass polygons = {.type = CP_POLY_SHAPE};
    cpBB bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0, before = shape->count - 1; i < shape->count; before = i++) {
        cpVect normal = cpvnormalize(cpvrperp(cpvsub(shape->points[i], shape->points[before])));
        made->sides[i] = (struct cpSplittingPlane){cpvsub(shape->points[i], origin), normal};
        bounds = cpBBMerge(bounds, cpBBNewForCircle(made->sides[i].v0, radius));
    }
    made->polygon.shape = (cpShape){.klass = &polygons, .bb = bounds};
    made->polygon.r = radius;
    made->polygon.count = shape->count;
    made->polygon.planes = made->sides;
}

// Chipmunk only tells of shapes that overlap, so each is made larger by half the range.
static void make_shape(any_shape *made, cpBody *holder, const convex *shape, cpVect origin) {
    double radius = shape->radius + CONTACT_RANGE / 2;
    if (shape->count > 2) {
        make_polygon(made, shape, origin, radius);
        return;
    }
    cpSegmentShapeInit(&made->segment, holder, shape->points[0], shape->points[1], radius);
    cpShapeUpdate(&made->base, cpTransformTranslate(cpvneg(origin)));
}

// Returns how many places there are, for two pieces that have straight sides.
static int clip_sides(const convex *one, const convex *other, cpVect near, separation places[MOST_PLACES]) {
    any_shape shapes[2];
    cpBody holder = {.transform = cpTransformIdentity};
    make_shape(&shapes[0], &holder, one, near);
    make_shape(&shapes[1], &holder, other, near);
    cpContactPointSet found = cpShapesCollide(&shapes[0].base, &shapes[1].base);
    for (int i = 0; i < found.count; i++) {
        cpVect on_other = cpvadd(found.points[i].pointB, cpvmult(found.normal, CONTACT_RANGE / 2));
        double gap = cpvdot(cpvsub(found.points[i].pointB, found.points[i].pointA), found.normal) + CONTACT_RANGE;
        places[i] = (separation){gap, raised(cpvneg(found.normal)), raised(cpvadd(near, on_other))};
    }
    return cpvlengthsq(found.normal) > 0.5 ? found.count : 0;
}

// Chipmunk takes a round end whose centre is in line with a side to be deep in that side, and misplaces the contact
// of a circle with an enlarged polygon. So round pieces are measured here, and it only adds a capsule's second point.
int find_flat_places(const convex *one, const convex *other, cpVect near, separation places[MOST_PLACES]) {
    if (one->count > 2 && other->count > 2)
        return clip_sides(one, other, near, places);
    separation nearest = measure_flats(one, cpvzero, other);
    if (nearest.gap >= CONTACT_RANGE)
        return 0;
    if (one->count > 1 && other->count > 1 && clip_sides(one, other, near, places) == 2 &&
        dot(places[0].normal, nearest.normal) > 0.999)
        return 2;
    places[0] = nearest;
    return 1;
}
