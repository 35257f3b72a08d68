// How far apart two convex shapes are. Chipmunk only tells of shapes that overlap.
#include "flats.h"

static const double ROUNDING = 1e-9;

typedef struct parting {
    double gap;
    cpVect normal, point;
} parting;

typedef struct core {
    const convex *shape;
    cpVect shift;
    double side; // 1 for the obstacle, whose faces point the way that normals do, and -1 for the mover
} core;

static cpVect corner(core of, int index) {
    return cpvadd(of.shape->points[index == of.shape->count ? 0 : index], of.shift);
}

static void try_face(cpVect on_face, cpVect outward, core other, parting *widest) {
    double gap = INFINITY;
    for (int i = 0; i < other.shape->count; i++)
        gap = cpfmin(gap, cpvdot(cpvsub(corner(other, i), on_face), outward));
    if (gap > widest->gap)
        *widest = (parting){.gap = gap, .normal = cpvmult(outward, -other.side)};
}

// A segment also has a face at each end.
static void try_faces(core owner, core other, parting *widest) {
    for (int i = 0; owner.shape->count > 1 && i < owner.shape->count; i++) {
        cpVect end = corner(owner, i + 1), along = cpvnormalize(cpvsub(end, corner(owner, i)));
        try_face(end, cpvrperp(along), other, widest);
        if (owner.shape->count == 2)
            try_face(end, along, other, widest);
    }
}

// Here the gap is squared, and the normal has the gap's length.
static void try_corners(core owner, core other, parting *nearest) {
    for (int i = 0; i < owner.shape->count; i++)
        for (int j = 0; j < other.shape->count; j++) {
            cpVect point = corner(other, j), on_edge = corner(owner, i);
            if (owner.shape->count > 1)
                on_edge = cpClosetPointOnSegment(point, on_edge, corner(owner, i + 1));
            cpVect way = cpvmult(cpvsub(point, on_edge), owner.side);
            if (cpvlengthsq(way) < nearest->gap)
                *nearest = (parting){cpvlengthsq(way), way, owner.side > 0 ? on_edge : point};
        }
}

separation measure_flats(const convex *mover, cpVect shift, const convex *obstacle) {
    core moving = {mover, shift, -1}, still = {obstacle, cpvzero, 1};
    parting found = {.gap = -INFINITY, .normal = {0, 1}}, nearest = {.gap = INFINITY};
    try_faces(still, moving, &found);
    try_faces(moving, still, &found);
    bool overlapping = found.gap <= 0 && isfinite(found.gap);
    // Shapes that overlap meet where they would touch once they were pushed apart.
    if (overlapping)
        moving.shift = cpvsub(shift, cpvmult(found.normal, found.gap));
    try_corners(still, moving, &nearest);
    try_corners(moving, still, &nearest);
    double distance = sqrt(nearest.gap);
    if (!overlapping && distance > found.gap + ROUNDING)
        found = (parting){.gap = distance, .normal = distance > 0 ? cpvnormalize(nearest.normal) : found.normal};
    found.gap -= mover->radius + obstacle->radius;
    found.point = cpvadd(nearest.point, cpvmult(found.normal, obstacle->radius));
    return (separation){found.gap, raised(found.normal), raised(found.point)};
}
