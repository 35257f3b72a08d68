#include "models.h"

#include <diorama/modules.h>
#include <diorama/saves.h>

#include <stdlib.h>

void complain_of_model(dio_models *self, const char *format, ...) {
    dio_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&text, format, arguments);
    va_end(arguments);
    dio_word *complaint = dio_dictionary_insert(&self->complaints, text.bytes, text.length);
    if (!complaint->value.number++ && !self->validating)
        dio_log(self->game, DIO_LOG_WARN, "%s", complaint->text);
    dio_text_free(&text);
}

static void *create(dio_game *game, const dio_module *module) {
    (void)module;
    const dio_schema *schema = dio_game_schema(game);
    dio_models *self = dio_allocate(sizeof *self);
    *self = (dio_models){.game = game,
                         .world = dio_game_world(game),
                         .model = dio_schema_component(schema, "std.model"),
                         .materials = dio_schema_component(schema, "std.materials"),
                         .hidden = dio_schema_component(schema, "std.hidden-nodes"),
                         .animation = dio_schema_component(schema, "std.model-animation"),
                         .attachment = dio_schema_component(schema, "std.bone-attachment"),
                         .transform = dio_schema_component(schema, "std.transform")};
    self->modelled = dio_query_create(self->world, &(dio_term){.component = self->model}, 1);
    self->animated = dio_query_create(self->world, &(dio_term){.component = self->animation, .access = DIO_WRITE}, 1);
    self->attached = dio_query_create(self->world, &(dio_term){.component = self->attachment}, 1);
    self->new_attachments = dio_observer_create(self->world, self->attachment, DIO_ADDED | DIO_CHANGED);
    const dio_models *former = dio_find_service(game, "models");
    if (former)
        inherit_model_files(self, former);
    dio_provide_service(game, "models", self);
    return self;
}

static void destroy(void *state) {
    dio_models *self = state;
    for (uint32_t i = 0; i < self->assembled.count; i++)
        free_assembly(self, self->assembled.items[i]);
    free(self->assembled.items);
    release_model_files(self);
    dio_query_destroy(self->modelled);
    dio_query_destroy(self->animated);
    dio_query_destroy(self->attached);
    dio_observer_destroy(self->new_attachments);
    dio_table_free(&self->meshes);
    dio_table_free(&self->assemblies);
    dio_dictionary_free(&self->node_maps);
    dio_dictionary_free(&self->complaints);
    dio_arena_free(&self->memory);
    dio_arena_free(&self->scratch);
    free(self);
}

// An attachment's transform depends on its parent's pose alone, so their order does not show.
static void update(void *state, dio_phase phase) {
    dio_models *self = state;
    if (phase != DIO_PHASE_PHYSICS)
        return;
    advance_model_clips(self);
    for (dio_batch batch = dio_query_begin(self->attached); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            follow_bone(self, batch.entities[i]);
}

// What is attached is in its place from the start, and not only after a tick.
static void settle(void *state) {
    dio_models *self = state;
    for (dio_change change; dio_observer_next(self->new_attachments, &change);)
        if (!dio_is_restoring(self->game))
            follow_bone(self, change.entity);
    sweep_assemblies(self);
    dio_arena_clear(&self->scratch);
}

// Being made anew, it sees the files as they are now, and takes over from the old one those that have not changed.
const dio_module dio_model_module = {.name = "model",
                                     .create = create,
                                     .destroy = destroy,
                                     .validate = validate_model,
                                     .update = update,
                                     .settle = settle,
                                     .renews = true};
