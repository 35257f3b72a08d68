// How the module joins a game.
#include "bodies.h"
#include "check.h"
#include "placing.h"
#include "service.h"
#include "solvers.h"
#include "step.h"

#include <diorama/modules.h>

#include <stdlib.h>

static void *create(dio_game *game, const dio_module *module) {
    (void)module;
    static const char *const names[WATCHED_COUNT] = {"std.dynamic-body",   "std.kinematic-body", "std.static-body",
                                                     "std.trigger-region", "std.character",      "std.joints"};
    const dio_schema *schema = dio_game_schema(game);
    physics *self = dio_allocate(sizeof *self);
    *self = (physics){.game = game,
                      .world = dio_game_world(game),
                      .service = make_service(self),
                      .transform = dio_schema_component(schema, "std.transform"),
                      .gravity = dio_schema_component(schema, "std.gravity")};
    for (int i = 0; i < WATCHED_COUNT; i++) {
        self->watched[i] = dio_schema_component(schema, names[i]);
        self->changes[i] = dio_observer_create(self->world, self->watched[i], DIO_ADDED | DIO_REMOVED | DIO_CHANGED);
    }
    const dio_type *region = self->watched[DIO_TRIGGER_REGION]->value.type;
    self->shape_type = dio_type_field(region, "shape")->type;
    self->parts_type = dio_type_field(region, "parts")->type;
    self->event_type = dio_type_field(region, "enter-event")->type;
    self->entities_type = dio_type_field(region, "inside")->type;
    self->contacts_type = dio_type_field(self->watched[DIO_DYNAMIC_BODY]->value.type, "contacts")->type;
    open_tree(self, false);
    open_tree(self, true);
    dio_provide_service(game, "physics", &self->service);
    return self;
}

static void destroy(void *state) {
    physics *self = state;
    for (int i = 0; i < WATCHED_COUNT; i++)
        dio_observer_destroy(self->changes[i]);
    if (self->model_changes)
        dio_observer_destroy(self->model_changes);
    free_bodies(self);
    close_tree(self, false);
    close_tree(self, true);
    close_ode(self);
    dio_table_free(&self->mixed_scenes);
    dio_dictionary_free(&self->layer_names);
    dio_table_free(&self->tied_pairs);
    dio_arena_free(&self->scratch);
    free(self->movers.items);
    free(self->manifolds.items);
    free(self->ties.items);
    free(self->tied_keys.items);
    free(self->nearby.items);
    free(self->hits.items);
    free(self->probe_forms[0].items);
    free(self->probe_forms[1].items);
    free(self->entities.items);
    free(self->unfiled.items);
    free(self->wakers.items);
    free(self->flat_contacts.items);
    free(self->iterated_bodies.items);
    free(self->iterated_contacts.items);
    free(self);
}

static void update(void *state, dio_phase phase) {
    if (phase == DIO_PHASE_INPUT)
        sort_bodies(state);
    if (phase == DIO_PHASE_PHYSICS)
        step_bodies(state);
}

const dio_module dio_physics_module = {
    .name = "physics", .create = create, .destroy = destroy, .validate = check_subject, .update = update};
