#include "forms.h"

#include <stdlib.h>

enum { MOST_ADVANCES = 32 };
static const double CLOSE_ENOUGH = 1e-7;

unsigned dimensions_of_shape(const dio_shape *shape) {
    switch (shape->form) {
    case DIO_NO_SHAPE:
    case DIO_CAPSULE: return 0;
    case DIO_BOX: return shape->box_depth.present ? IN_3D : IN_2D;
    case DIO_CIRCLE:
    case DIO_TRIANGLE:
    case DIO_POLYGON: return IN_2D;
    default: return IN_3D;
    }
}

static void add_form(splitting *work, form local, const affine *placement) {
    form placed = form_to_place(&local, work->arena);
    place_form(&local, placement, &placed);
    DIO_PUSH(&work->forms, placed);
}

static void add_flats(splitting *work, convex_list *flats, const affine *placement) {
    for (uint32_t i = 0; i < flats->count; i++)
        add_form(work, (form){.flat = flats->items[i]}, placement);
    free(flats->items);
}

const char *split_shape(splitting *work, const dio_shape *shape, const affine *placement) {
    if (!isnormal(volume_scale(placement)))
        return "has a part whose scale is zero, or whose place is not a number";
    convex_list flats = {0};
    solid_list solids = {0};
    const char *fault =
        work->deep ? split_solid(shape, &work->meshes, work->arena, &solids) : split_flat(shape, work->arena, &flats);
    add_flats(work, &flats, placement);
    for (uint32_t i = 0; i < solids.count; i++)
        add_form(work, (form){.deep = true, .solid = solids.items[i]}, placement);
    free(solids.items);
    return fault;
}

const char *split_supplied(splitting *work, const dio_polygon *outline) {
    convex_list flats = {0};
    const char *fault = split_outline(outline->points, outline->count, work->arena, &flats);
    for (uint32_t i = 0; i < flats.count; i++)
        DIO_PUSH(&work->forms, (form){.flat = flats.items[i]});
    free(flats.items);
    return fault;
}

form form_to_place(const form *local, dio_arena *arena) {
    if (local->deep)
        return (form){.deep = true,
                      .solid.points = dio_arena_allocate(arena, (size_t)room_for_solid(&local->solid) * sizeof(vec))};
    return (form){.flat.points = dio_arena_allocate(arena, (size_t)room_to_place(&local->flat) * sizeof(cpVect))};
}

void place_form(const form *local, const affine *placement, form *placed) {
    if (local->deep)
        place_solid(&local->solid, placement, &placed->solid);
    else
        place_convex(&local->flat, placement, &placed->flat);
}

form point_form(bool deep, vec point, dio_arena *arena) {
    cpVect in_plane = flat(point);
    if (deep)
        return (form){.deep = true, .solid = {.points = dio_arena_copy(arena, &point, sizeof point), .count = 1}};
    return (form){.flat = {dio_arena_copy(arena, &in_plane, sizeof in_plane), 1, 0}};
}

static bool is_within_limit(vec point) {
    return fabs(point.x) <= FARTHEST && fabs(point.y) <= FARTHEST && fabs(point.z) <= FARTHEST;
}

const char *placement_fault(extent bounds) {
    return is_within_limit(bounds.least) && is_within_limit(bounds.most)
               ? NULL
               : "is not within the limit of 10,000,000 units from the origin";
}

extent bounds_of_form(const form *shape) {
    return shape->deep ? bounds_of_solid(&shape->solid) : bounds_of_convex(&shape->flat);
}

double thickness_of_form(const form *shape) {
    return shape->deep ? shape->solid.thickness : thickness_of(&shape->flat);
}

double reach_of_form(const form *shape, vec direction) {
    if (shape->deep)
        return dot(farthest_of_core(&shape->solid, direction), direction) + shape->solid.radius;
    double reach = -INFINITY;
    for (int i = 0; i < shape->flat.count; i++)
        reach = greater(reach, cpvdot(shape->flat.points[i], flat(direction)));
    return reach + shape->flat.radius;
}

bulk bulk_of_form(const form *shape) {
    return shape->deep ? bulk_of_solid(&shape->solid) : bulk_of_convex(&shape->flat);
}

separation measure(const form *mover, vec shift, const form *obstacle) {
    return mover->deep ? measure_solids(&mover->solid, shift, &obstacle->solid)
                       : measure_flats(&mover->flat, flat(shift), &obstacle->flat);
}

separation measure_point(vec point, const form *obstacle) {
    cpVect in_plane = flat(point);
    return obstacle->deep ? measure_solids(&(solid){.points = &point, .count = 1}, NO_VEC, &obstacle->solid)
                          : measure_flats(&(convex){&in_plane, 1, 0}, cpvzero, &obstacle->flat);
}

// The gap is a convex function of the travel, so Newton's method never steps past the impact.
bool sweep(const form *mover, vec shift, vec travel, const form *obstacle, double clearance, double slack,
           impact *found) {
    separation at = measure(mover, shift, obstacle);
    double first_gap = at.gap, goal = lesser(clearance, first_gap - slack), fraction = 0;
    // A point that lay right on a triangle would not know which side it came from.
    double short_by = mover->deep ? CLOSE_ENOUGH / 2 : 0;
    for (int i = 0; i < MOST_ADVANCES; i++) {
        double closing = -dot(at.normal, travel);
        if (closing <= CLOSE_ENOUGH / 100)
            return false;
        if (at.gap - goal < CLOSE_ENOUGH)
            break;
        fraction += (at.gap - goal - short_by) / closing;
        if (fraction > 1)
            return false;
        at = measure(mover, moved(shift, travel, fraction), obstacle);
    }
    *found = (impact){fraction, first_gap, at};
    return true;
}

int find_places(const form *one, const form *other, vec near, separation places[MOST_PLACES]) {
    return one->deep ? find_solid_places(&one->solid, &other->solid, places)
                     : find_flat_places(&one->flat, &other->flat, flat(near), places);
}
