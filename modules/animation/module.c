#include "animator.h"

#include <diorama/modules.h>
#include <diorama/properties.h>

#include <stdlib.h>

float own_tick(const animator *self, dio_entity entity) {
    return dio_time_scale(self->game, entity) / DIO_TICKS_PER_SECOND;
}

void add_ranked(animator *self, dio_entity entity, const char *clip) {
    const char *kept = clip ? dio_arena_format(&self->scratch, "%s", clip) : NULL;
    rank_entity(self->game, &self->ranked, entity, kept);
}

void rank_all(animator *self, dio_query *query) {
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            add_ranked(self, batch.entities[i], NULL);
    sort_ranking(&self->ranked);
}

void tell_ranked(animator *self, const char *type) {
    tell_ranking(self->game, &self->ranked, type, &self->scratch);
    dio_arena_clear(&self->scratch);
}

static dio_query *query_of(dio_game *game, const char *name, dio_access access) {
    dio_term term = {.component = dio_schema_component(dio_game_schema(game), name), .access = access};
    return dio_query_create(dio_game_world(game), &term, 1);
}

static void *create(dio_game *game, const dio_module *module) {
    (void)module;
    const dio_schema *schema = dio_game_schema(game);
    animator *self = dio_allocate(sizeof *self);
    *self = (animator){.game = game,
                       .world = dio_game_world(game),
                       .sprite = dio_schema_component(schema, "std.sprite"),
                       .animation = dio_schema_component(schema, "std.animation"),
                       .follow = dio_schema_component(schema, "std.follow"),
                       .look_at = dio_schema_component(schema, "std.look-at"),
                       .camera = dio_schema_component(schema, "std.camera"),
                       .shadow_caster = dio_schema_component(schema, "std.shadow-caster"),
                       .light_source = dio_schema_component(schema, "std.light-source"),
                       .dynamic_shadow = dio_schema_component(schema, "std.dynamic-shadow"),
                       .model = dio_schema_component(schema, "std.model"),
                       .light_map = dio_schema_component(schema, "std.light-map"),
                       .shadow_map = dio_schema_component(schema, "std.shadow-map"),
                       .animated = query_of(game, "std.animation", DIO_WRITE),
                       .followers = query_of(game, "std.follow", DIO_READ),
                       .lookers = query_of(game, "std.look-at", DIO_READ),
                       .emitters = query_of(game, "std.particles", DIO_WRITE),
                       .cameras = query_of(game, "std.camera", DIO_READ),
                       .shaded = query_of(game, "std.shader", DIO_WRITE)};
    self->particle_list = dio_type_field(dio_schema_component(schema, "std.particles")->value.type, "live")->type;
    dio_provide_service(game, "animation", self);
    return self;
}

static void destroy(void *state) {
    animator *self = state;
    dio_query_destroy(self->animated);
    dio_query_destroy(self->followers);
    dio_query_destroy(self->lookers);
    dio_query_destroy(self->emitters);
    dio_query_destroy(self->shaded);
    dio_query_destroy(self->cameras);
    dio_dictionary_free(&self->sheets);
    dio_dictionary_free(&self->logged);
    dio_arena_free(&self->sheet_memory);
    dio_arena_free(&self->scratch);
    free(self->ranked.items);
    free(self);
}

static void validate(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    validate_clips(state, subject, diagnostics);
    validate_staging(state, subject, diagnostics);
}

static void advance_shaders(const animator *self) {
    for (dio_batch batch = dio_query_begin(self->shaded); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            ((dio_shader *)batch.columns[0])[i].time += own_tick(self, batch.entities[i]);
}

// After physics, so that a camera sees where its target has got to.
static void update(void *state, dio_phase phase) {
    if (phase != DIO_PHASE_PHYSICS)
        return;
    advance_clips(state);
    advance_followers(state);
    advance_lookers(state);
    advance_particles(state);
    advance_shaders(state);
}

// Being made anew, it checks a reload against the sheets as they are now.
const dio_module dio_animation_module = {
    .name = "animation", .create = create, .destroy = destroy, .validate = validate, .update = update, .renews = true};
