// The service, and the grounds that it keeps for the walkers that have asked lately. A change discards none, since a
// walker may take no notice of it, and a door that has opened will shut again.
#include "ground.h"

#include <diorama/modules.h>

#include <stdlib.h>

enum { MOST_GROUNDS = 16 };

typedef struct navigator {
    dio_navigation_service service;
    survey surveyed;
    ground *grounds[MOST_GROUNDS]; // the last used first
    uint64_t survey_version, build_count;
    DIO_ARRAY(dio_waypoint) points;
} navigator;

// Where a query begins.
typedef struct footing {
    ground *on;
    spot place;
    double distance;
} footing;

static void forget(navigator *self, uint32_t index) {
    if (self->grounds[index])
        nav_free_ground(self->grounds[index]);
    free(self->grounds[index]);
    self->grounds[index] = NULL;
}

static bool is_under(const dio_world *world, dio_entity top, dio_entity entity) {
    return top == entity || dio_is_ancestor(world, top, entity);
}

static void choose_features(const navigator *self, const dio_walker *walker, ground *wanted) {
    const dio_world *world = dio_game_world(self->surveyed.game);
    for (uint32_t i = 0; i < self->surveyed.found.features.count; i++) {
        const feature *each = &self->surveyed.found.features.items[i];
        if (each->plane == wanted->plane && (each->kind == AREA || wanted->chosen.count) &&
            (!walker->within || is_under(world, walker->within, each->entity)) &&
            !(walker->ignore && each->kind == OBSTACLE && is_under(world, walker->ignore, each->entity)))
            DIO_PUSH(&wanted->chosen, i);
    }
}

static bool is_same(const navigator *self, const ground *kept, const ground *wanted) {
    if (kept->plane != wanted->plane || kept->radius != wanted->radius || kept->step != wanted->step ||
        kept->height != wanted->height || kept->chosen.count != wanted->chosen.count)
        return false;
    if (kept->survey_version == self->survey_version)
        return same_bytes(kept->chosen.items, wanted->chosen.items, kept->chosen.count * sizeof(uint32_t));
    return nav_is_built_from(kept, &self->surveyed.found, wanted->chosen.items, wanted->chosen.count);
}

// Null if the walker has no areas in this plane.
static ground *ground_for(navigator *self, const dio_walker *walker, dio_walking_plane plane) {
    ground wanted = {plane, fmax(walker->radius, LEAST_RADIUS), walker->step, .height = walker->height};
    choose_features(self, walker, &wanted);
    if (!wanted.chosen.count)
        return NULL;
    uint32_t at = 0;
    while (at + 1 < MOST_GROUNDS && self->grounds[at] && !is_same(self, self->grounds[at], &wanted))
        at++;
    if (self->grounds[at] && is_same(self, self->grounds[at], &wanted)) {
        free(self->grounds[at]->chosen.items);
        self->grounds[at]->chosen = wanted.chosen;
    } else {
        forget(self, at);
        self->grounds[at] = dio_allocate(sizeof wanted);
        *self->grounds[at] = wanted;
        nav_build_ground(self->grounds[at], &self->surveyed.found);
        self->build_count++;
    }
    ground *found = self->grounds[at];
    found->survey_version = self->survey_version;
    for (; at; at--)
        self->grounds[at] = self->grounds[at - 1];
    return self->grounds[0] = found;
}

static bool is_finite(dio_vec3 point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

// In whichever plane has the nearer ground. `on` is null if there is none within reach.
static footing find_footing(navigator *self, const dio_walker *walker, dio_vec3 point, double reach) {
    footing best = {.distance = INFINITY};
    dio_vec3 sizes = {walker->radius, walker->step, walker->height};
    if (!is_finite(point) || !is_finite(sizes) || sizes.x < 0 || sizes.y < 0 || sizes.z < 0)
        return best;
    if (nav_update_survey(&self->surveyed))
        self->survey_version++;
    for (dio_walking_plane plane = DIO_PLANE_XY; plane <= DIO_PLANE_XZ; plane++) {
        footing next = {.on = ground_for(self, walker, plane), .distance = INFINITY};
        if (next.on)
            next.distance = nav_nearest(next.on, in_plane(plane, point), height_in(plane, point), reach, &next.place);
        best = next.distance < best.distance ? next : best;
    }
    return best;
}

// `asked` gives the z in 2D, and takes the place of a spot that is only a hair from it.
static dio_waypoint waypoint_at(const ground *on, spot place, dio_vec3 asked, float z) {
    flat at = apart(place.at, in_plane(on->plane, asked)) <= NEAR_ENOUGH ? in_plane(on->plane, asked) : place.at;
    return (dio_waypoint){.position = on->plane == DIO_PLANE_XY
                                          ? (dio_vec3){(float)at.x, (float)at.y, z}
                                          : (dio_vec3){(float)at.x, (float)place.height, (float)at.y},
                          .area = place.area->entity};
}

static double distance_between(dio_vec3 one, dio_vec3 other) {
    return hypotf(hypotf(one.x - other.x, one.y - other.y), one.z - other.z);
}

static bool find_path(void *state, const dio_walker *walker, dio_vec3 from, dio_vec3 to, dio_walking_path *route) {
    navigator *self = state;
    footing start = find_footing(self, walker, from, INFINITY);
    *route = (dio_walking_path){0};
    if (!start.on || !is_finite(to))
        return false;
    nav_path path = nav_search(start.on, start.place, in_plane(start.on->plane, to), height_in(start.on->plane, to));
    self->points.count = 0;
    if (start.distance > NEAR_ENOUGH) {
        DIO_PUSH(&self->points, (dio_waypoint){.position = from});
        path.cost += start.distance * start.place.area->cost;
    }
    for (uint32_t i = 0; i < path.stops.count; i++) {
        const path_stop *stop = &path.stops.items[i];
        dio_waypoint point = waypoint_at(start.on, stop->place, i ? to : from, from.z);
        point.link = stop->link ? stop->link->entity : 0;
        DIO_PUSH(&self->points, point);
    }
    free(path.stops.items);
    double length = 0;
    for (uint32_t i = 1; i < self->points.count; i++)
        length += distance_between(self->points.items[i - 1].position, self->points.items[i].position);
    *route = (dio_walking_path){self->points.items, self->points.count, path.reached, (float)length, (float)path.cost};
    return true;
}

static dio_entity area_at(void *state, const dio_walker *walker, dio_vec3 point) {
    footing found = find_footing(state, walker, point, NEAR_ENOUGH);
    return found.on ? found.place.area->entity : 0;
}

static bool nearest(void *state, const dio_walker *walker, dio_vec3 point, dio_waypoint *place) {
    footing found = find_footing(state, walker, point, INFINITY);
    *place = found.on ? waypoint_at(found.on, found.place, point, point.z) : (dio_waypoint){0};
    return found.on;
}

static uint64_t build_count(void *state) {
    return ((const navigator *)state)->build_count;
}

static void *create(dio_game *game, const dio_module *module) {
    (void)module;
    navigator *self = dio_allocate(sizeof *self);
    self->service = (dio_navigation_service){self, find_path, area_at, nearest, build_count};
    self->surveyed = nav_open_survey(game);
    dio_provide_service(game, "navigation", &self->service);
    return self;
}

static void destroy(void *state) {
    navigator *self = state;
    for (uint32_t i = 0; i < MOST_GROUNDS; i++)
        forget(self, i);
    nav_close_survey(&self->surveyed);
    free(self->points.items);
    free(self);
}

static void validate(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    nav_check_subject(&((const navigator *)state)->surveyed, subject, diagnostics);
}

// Once a tick keeps the observers short in a game that never asks for a path.
static void update(void *state, dio_phase phase) {
    if (phase == DIO_PHASE_INPUT)
        nav_note_changes(&((navigator *)state)->surveyed);
}

const dio_module dio_navigation_module = {
    .name = "navigation", .create = create, .destroy = destroy, .validate = validate, .update = update};
