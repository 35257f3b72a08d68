// How far apart two convex shapes are, and where one that moves first meets another. Chipmunk has neither: it only
// tells of shapes that overlap, and only sweeps circles.
#include "geometry.h"

enum { MOST_ADVANCES = 32 };
static const double CLOSE_ENOUGH = 1e-7;

typedef struct core {
    const convex *shape;
    cpVect shift;
    double side; // 1 for the obstacle, whose faces point the way that normals do, and -1 for the mover
} core;

static cpVect corner(core of, int index) {
    return cpvadd(of.shape->points[index == of.shape->count ? 0 : index], of.shift);
}

static void try_face(cpVect on_face, cpVect outward, core other, separation *widest) {
    double gap = INFINITY;
    for (int i = 0; i < other.shape->count; i++)
        gap = cpfmin(gap, cpvdot(cpvsub(corner(other, i), on_face), outward));
    if (gap > widest->gap)
        *widest = (separation){.gap = gap, .normal = cpvmult(outward, -other.side)};
}

// A segment also has a face at each end.
static void try_faces(core owner, core other, separation *widest) {
    for (int i = 0; owner.shape->count > 1 && i < owner.shape->count; i++) {
        cpVect end = corner(owner, i + 1), along = cpvnormalize(cpvsub(end, corner(owner, i)));
        try_face(end, cpvrperp(along), other, widest);
        if (owner.shape->count == 2)
            try_face(end, along, other, widest);
    }
}

// Here the gap is squared, and the normal has the gap's length.
static void try_corners(core owner, core other, separation *nearest) {
    for (int i = 0; i < owner.shape->count; i++)
        for (int j = 0; j < other.shape->count; j++) {
            cpVect point = corner(other, j), on_edge = corner(owner, i);
            if (owner.shape->count > 1)
                on_edge = cpClosetPointOnSegment(point, on_edge, corner(owner, i + 1));
            cpVect between = cpvmult(cpvsub(point, on_edge), owner.side);
            if (cpvlengthsq(between) < nearest->gap)
                *nearest = (separation){cpvlengthsq(between), between, owner.side > 0 ? on_edge : point};
        }
}

separation measure(const convex *mover, cpVect shift, const convex *obstacle) {
    core moving = {mover, shift, -1}, still = {obstacle, cpvzero, 1};
    separation found = {.gap = -INFINITY, .normal = {0, 1}}, nearest = {.gap = INFINITY};
    try_faces(still, moving, &found);
    try_faces(moving, still, &found);
    bool overlapping = found.gap <= 0 && isfinite(found.gap);
    // Shapes that overlap meet where they would touch once they were pushed apart.
    if (overlapping)
        moving.shift = cpvsub(shift, cpvmult(found.normal, found.gap));
    try_corners(still, moving, &nearest);
    try_corners(moving, still, &nearest);
    double distance = sqrt(nearest.gap);
    if (!overlapping && distance > found.gap + CLOSE_ENOUGH / 100)
        found = (separation){.gap = distance, .normal = distance > 0 ? cpvnormalize(nearest.normal) : found.normal};
    found.gap -= mover->radius + obstacle->radius;
    found.point = cpvadd(nearest.point, cpvmult(found.normal, obstacle->radius));
    return found;
}

separation measure_point(cpVect point, const convex *obstacle) {
    return measure(&(convex){&point, 1, 0}, cpvzero, obstacle);
}

// The gap is a convex function of the travel, so Newton's method never steps past the impact.
bool sweep(const convex *mover, cpVect shift, cpVect travel, const convex *obstacle, double clearance, double slack,
           impact *found) {
    separation at = measure(mover, shift, obstacle);
    double first_gap = at.gap, goal = cpfmin(clearance, first_gap - slack), fraction = 0;
    for (int i = 0; i < MOST_ADVANCES; i++) {
        double closing = -cpvdot(at.normal, travel);
        if (closing <= CLOSE_ENOUGH / 100)
            return false;
        if (at.gap - goal < CLOSE_ENOUGH)
            break;
        fraction += (at.gap - goal) / closing;
        if (fraction > 1)
            return false;
        at = measure(mover, cpvadd(shift, cpvmult(travel, fraction)), obstacle);
    }
    *found = (impact){fraction, first_gap, at};
    return true;
}

cpBB swept_bounds(cpBB bounds, cpVect travel, double margin) {
    cpBB both = cpBBMerge(bounds, cpBBOffset(bounds, travel));
    return cpBBNew(both.l - margin, both.b - margin, both.r + margin, both.t + margin);
}
