// Making, moving and ending particles. Each emitter has random numbers of its own, so that adding an effect to a game
// changes none of its dice.
#include "animator.h"

#include "../hashing/fnv.h"

#include <diorama/properties.h>
#include <diorama/vectors.h>

enum { MOST_PARTICLES = 1000000 };

// An id is the same in every run and after a load, which a handle is not.
static uint32_t seed_from_id(animator *self, dio_entity entity) {
    uint32_t hash = FNV_START;
    for (const char *at = dio_entity_id(self->game, entity, &self->scratch); *at; at++)
        hash = fnv_add(hash, (uint8_t)*at);
    return hash;
}

// From 0 up to 1: a counter through an integer hash, so that neighbouring seeds have nothing in common.
static float roll(dio_particles *emitter) {
    uint32_t bits = emitter->seed += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return (float)((bits ^ bits >> 16) >> 8) * 0x1p-24F;
}

static float vary(dio_particles *emitter, float value) {
    return value * (1 - emitter->variation * roll(emitter));
}

// Evenly over the fan, or over the cap of a sphere.
static dio_vec3 choose_heading(dio_particles *emitter) {
    float share = roll(emitter);
    float angle = (emitter->direction + (emitter->cone ? 0 : share - 0.5F) * emitter->spread) * DIO_RADIANS_A_TURN;
    dio_vec3 middle = {cosf(angle), sinf(angle), 0};
    if (!emitter->cone)
        return middle;
    float ahead = 1 - share * (1 - cosf(fminf(fabsf(emitter->spread), 1) * DIO_RADIANS_A_TURN / 2));
    float aside = sqrtf(fmaxf(1 - ahead * ahead, 0)), round = roll(emitter) * DIO_RADIANS_A_TURN;
    dio_vec3 across = {-middle.y * cosf(round), middle.x * cosf(round), sinf(round)};
    return dio_vec3_along(dio_vec3_scale(middle, ahead), across, aside);
}

static dio_particle make_particle(dio_particles *emitter, const dio_matrix *space) {
    dio_vec3 start = emitter->offset;
    start.x += (roll(emitter) - 0.5F) * emitter->area.x;
    start.y += (roll(emitter) - 0.5F) * emitter->area.y;
    start.z += emitter->area.z != 0 ? (roll(emitter) - 0.5F) * emitter->area.z : 0;
    dio_vec3 heading = choose_heading(emitter);
    dio_particle made = {.position = dio_matrix_point(space, start),
                         .velocity =
                             dio_matrix_direction(space, dio_vec3_scale(heading, vary(emitter, emitter->speed)))};
    made.lifetime = vary(emitter, emitter->lifetime);
    made.spin = vary(emitter, emitter->spin);
    made.angle = emitter->spin != 0 ? roll(emitter) : 0;
    return made;
}

static void move_particles(dio_particles *emitter, float dt) {
    uint32_t count = dio_list_count(emitter->live), kept = 0;
    dio_particle *live = count ? dio_list_edit(&emitter->live) : NULL;
    float slowing = expf(-emitter->drag * dt);
    for (uint32_t i = 0; i < count; i++) {
        dio_particle moved = live[i];
        moved.velocity = dio_vec3_scale(dio_vec3_along(moved.velocity, emitter->gravity, dt), slowing);
        moved.position = dio_vec3_along(moved.position, moved.velocity, dt);
        moved.angle += moved.spin * dt;
        moved.age += dt;
        if (moved.age < moved.lifetime)
            live[kept++] = moved;
    }
    while (count > kept)
        dio_list_remove(&emitter->live, --count);
}

static void emit(animator *self, dio_entity entity, dio_particles *emitter, const dio_type *list, float dt) {
    float owed = emitter->owed + (emitter->rate > 0 ? emitter->rate * dt : 0), whole = floorf(owed);
    float room = fminf((float)emitter->limit, MOST_PARTICLES) - (float)dio_list_count(emitter->live);
    int32_t count = (int32_t)fmaxf(fminf(whole + (float)emitter->burst, room), 0);
    emitter->owed = isfinite(owed) ? owed - whole : 0;
    emitter->burst = 0;
    if (!count)
        return;
    emitter->seed = emitter->seed ? emitter->seed : seed_from_id(self, entity);
    dio_matrix space =
        emitter->local ? (dio_matrix){{{1}, {0, 1}, {0, 0, 1}}} : dio_current_matrix(self->world, entity);
    while (count--)
        *(dio_particle *)dio_list_add(&emitter->live, list) = make_particle(emitter, &space);
}

void advance_particles(animator *self) {
    for (dio_batch batch = dio_query_begin(self->emitters); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            dio_particles *emitter = (dio_particles *)batch.columns[0] + i;
            float dt = own_tick(self, batch.entities[i]);
            if (dt == 0)
                continue;
            bool had_any = dio_list_count(emitter->live);
            move_particles(emitter, dt);
            emit(self, batch.entities[i], emitter, self->particle_list, dt);
            if (had_any && !dio_list_count(emitter->live) && !(emitter->rate > 0))
                add_ranked(self, batch.entities[i], NULL);
        }
    tell_ranked(self, "particles-finished");
}
