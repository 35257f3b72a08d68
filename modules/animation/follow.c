// Entities, such as cameras, that move after another.
#include "animator.h"

#include <diorama/input.h>
#include <diorama/vectors.h>
#include <diorama/view.h>

#include <math.h>

// Nearer than this it has arrived, so that a camera comes to rest.
#define ARRIVED 1e-4F

static float approach(float from, float target, float slack, float share) {
    float gap = target - from;
    gap -= fminf(fmaxf(gap, -slack / 2), slack / 2);
    return from + (fabsf(gap) < ARRIVED ? gap : gap * share);
}

// A camera that went on past its bounds would be late in coming back.
static dio_vec3 keep_in_bounds(const animator *self, dio_entity entity, dio_matrix placement, dio_vec3 place) {
    const dio_camera *camera = dio_get(self->world, entity, self->camera);
    if (!camera || !(camera->bounds.z > camera->bounds.x || camera->bounds.w > camera->bounds.y))
        return place;
    placement.columns[3][0] = place.x;
    placement.columns[3][1] = place.y;
    dio_vec2 center = dio_view_through(self->game, entity, &placement, dio_window_size(self->game)).center;
    return (dio_vec3){center.x, center.y, place.z};
}

// In a flat view z is left alone. A camera goes by its own view, and anything else by the current one.
static void advance_follower(const animator *self, dio_entity entity, bool in_depth) {
    const dio_camera *camera = dio_get(self->world, entity, self->camera);
    in_depth = camera ? camera->projection != DIO_FLAT : in_depth;
    dio_follow follow = *(const dio_follow *)dio_get(self->world, entity, self->follow);
    float dt = own_tick(self, entity);
    if (!dio_alive(self->world, follow.target) || follow.target == entity || (follow.started && dt == 0))
        return;
    dio_matrix placement = dio_current_matrix(self->world, entity);
    dio_vec3 from = dio_matrix_column(&placement, 3);
    dio_vec3 target = dio_world_position(self->world, follow.target);
    dio_vec3 to = {target.x + follow.offset.x, target.y + follow.offset.y,
                   in_depth ? target.z + follow.offset.z : from.z};
    if (follow.started) {
        float share = follow.smoothing > 0 ? 1 - expf(-dt / follow.smoothing) : 1;
        to.x = approach(from.x, to.x, follow.dead_zone.x, share);
        to.y = approach(from.y, to.y, follow.dead_zone.y, share);
        to.z = approach(from.z, to.z, follow.dead_zone.z, share);
    } else {
        ((dio_follow *)dio_edit(self->world, entity, self->follow))->started = true;
    }
    to = keep_in_bounds(self, entity, placement, to);
    if (isfinite(to.x + to.y + to.z) && (to.x != from.x || to.y != from.y || to.z != from.z))
        dio_set_world_position(self->world, entity, to);
}

// One may follow another, so the order shows.
void advance_followers(animator *self) {
    rank_all(self, self->followers);
    bool in_depth = self->ranked.count && dio_current_view(self->game).camera.projection != DIO_FLAT;
    for (uint32_t i = 0; i < self->ranked.count; i++)
        advance_follower(self, self->ranked.items[i].entity, in_depth);
    self->ranked.count = 0;
}
