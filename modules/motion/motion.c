// Steady movement and spin, for things that need no physics.
#include <diorama/components.h>
#include <diorama/modules.h>
#include <diorama/query.h>

#include <math.h>
#include <stdlib.h>

typedef struct mover {
    dio_game *game;
    dio_query *moving;
    const dio_component *time_aware;
} mover;

static void *create(dio_game *game, const dio_module *module) {
    (void)module;
    const dio_schema *schema = dio_game_schema(game);
    dio_term terms[] = {{.component = dio_schema_component(schema, "std.transform"), .access = DIO_WRITE},
                        {.component = dio_schema_component(schema, "std.motion")}};
    mover *self = dio_allocate(sizeof *self);
    *self = (mover){game, dio_query_create(dio_game_world(game), terms, DIO_COUNT(terms)),
                    dio_schema_component(schema, "std.time-aware")};
    return self;
}

// An angle that only grew would lose its precision in a long game.
static float turn(float angle, float spin, float dt) {
    float turned = angle + spin * dt;
    return spin != 0 && fabsf(turned) > 1 ? turned - truncf(turned) : turned;
}

static void move(dio_transform *transform, const dio_motion *motion, float dt) {
    transform->position.x += motion->velocity.x * dt;
    transform->position.y += motion->velocity.y * dt;
    transform->position.z += motion->velocity.z * dt;
    transform->rotation.x = turn(transform->rotation.x, motion->spin.x, dt);
    transform->rotation.y = turn(transform->rotation.y, motion->spin.y, dt);
    transform->rotation.z = turn(transform->rotation.z, motion->spin.z, dt);
}

static void update(void *state, dio_phase phase) {
    const mover *self = state;
    for (dio_batch batch = dio_query_begin(self->moving); phase == DIO_PHASE_PHYSICS && dio_query_next(&batch);) {
        bool scaled = dio_count(dio_game_world(self->game), self->time_aware);
        dio_transform *transforms = batch.columns[0];
        const dio_motion *motions = batch.columns[1];
        for (uint32_t i = 0; i < batch.count; i++)
            move(&transforms[i], &motions[i],
                 (scaled ? dio_time_scale(self->game, batch.entities[i]) : 1) / DIO_TICKS_PER_SECOND);
    }
}

const dio_module dio_motion_module = {.name = "motion", .create = create, .destroy = free, .update = update};
