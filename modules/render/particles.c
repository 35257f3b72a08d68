// `particles` components as quads.
#include "gathering.h"

static dio_color color_at(dio_list colors, float progress) {
    uint32_t count = dio_list_count(colors);
    if (!count)
        return (dio_color){1, 1, 1, 1};
    float place = progress * (float)(count - 1), share = place - floorf(place);
    const dio_color *from = (const dio_color *)dio_list_items(colors) + (uint32_t)place, *to = from + (share > 0);
    return (dio_color){from->r + (to->r - from->r) * share, from->g + (to->g - from->g) * share,
                       from->b + (to->b - from->b) * share, from->a + (to->a - from->a) * share};
}

void draw_particles(gathering *self, dio_entity entity, const void *component) {
    const dio_particles *emitter = component;
    image *shown = image_of(self, emitter->image);
    dio_vec4 region = region_within(shown, emitter->region);
    dio_matrix room = {{{1}, {0, 1}, {0, 0, 1}, {self->inherited.shift.x, self->inherited.shift.y, 0, 1}}};
    const dio_matrix *space = emitter->local ? moving_placement_of(self, entity, &room) : &room;
    dio_matrix facing = is_standing(self) ? dio_facing(&self->view, space, false) : *space;
    float lag = self->kit->history.lag * dio_time_scale(self->game, entity) / DIO_TICKS_PER_SECOND;
    self->inherited.into->quads->style.blend = (uint8_t)emitter->blend;
    const dio_particle *live = dio_list_items(emitter->live);
    for (uint32_t i = 0, count = dio_list_count(emitter->live); i < count; i++) {
        const dio_particle *at = &live[i];
        float back = fminf(lag, at->age), progress = fminf(fmaxf((at->age - back) / at->lifetime, 0), 1);
        float wide = emitter->size * (1 + (emitter->end_scale - 1) * progress) / 2, high = wide * region.w / region.z;
        float angle = (at->angle - at->spin * back) * DIO_RADIANS_A_TURN, cosine = cosf(angle), sine = sinf(angle);
        quad shape = {.center = dio_matrix_point(space, dio_vec3_along(at->position, at->velocity, -back)),
                      .right = dio_matrix_direction(&facing, (dio_vec3){cosine * wide, sine * wide, 0}),
                      .up = dio_matrix_direction(&facing, (dio_vec3){-sine * high, cosine * high, 0}),
                      .region = region};
        self->sprites += add_if_seen(self, emitter->layer, shown, color_at(emitter->colors, progress), &shape);
    }
}
