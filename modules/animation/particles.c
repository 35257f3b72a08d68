// Making, moving and ending particles. Each emitter has random numbers of its own, so that adding an effect to a game
// changes none of its dice.
#include "animator.h"

#include <diorama/properties.h>
#include <diorama/transform.h>

#include <math.h>

#define RADIANS_A_TURN 6.28318531F

enum { MOST_PARTICLES = 1000000 };

// FNV-1a. An id is the same in every run and after a load, which a handle is not.
static uint32_t seed_from_id(animator *self, dio_entity entity) {
    uint32_t hash = 2166136261U;
    for (const char *at = dio_entity_id(self->game, entity, &self->scratch); *at; at++)
        hash = (hash ^ (uint8_t)*at) * 16777619U;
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

static dio_vec2 along(const dio_matrix *space, float x, float y) {
    return (dio_vec2){space->columns[0][0] * x + space->columns[1][0] * y,
                      space->columns[0][1] * x + space->columns[1][1] * y};
}

static dio_particle make_particle(dio_particles *emitter, const dio_matrix *space) {
    float x = (roll(emitter) - 0.5F) * emitter->area.x, y = (roll(emitter) - 0.5F) * emitter->area.y;
    float heading = (emitter->direction + (roll(emitter) - 0.5F) * emitter->spread) * RADIANS_A_TURN;
    float speed = vary(emitter, emitter->speed);
    dio_vec2 offset = along(space, x, y);
    dio_particle made = {.position = {space->columns[3][0] + offset.x, space->columns[3][1] + offset.y},
                         .velocity = along(space, cosf(heading) * speed, sinf(heading) * speed)};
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
        moved.velocity.x = (moved.velocity.x + emitter->gravity.x * dt) * slowing;
        moved.velocity.y = (moved.velocity.y + emitter->gravity.y * dt) * slowing;
        moved.position.x += moved.velocity.x * dt;
        moved.position.y += moved.velocity.y * dt;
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
    dio_matrix space = emitter->local ? (dio_matrix){{{1}, {0, 1}}} : dio_current_matrix(self->world, entity);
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
    dio_arena_clear(&self->scratch);
}
