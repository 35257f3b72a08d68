// What C code can add to a game beside systems: modules, steps, and hooks on components.
#include "game.h"

#include <diorama/plugin.h>

#include <stdlib.h>

void dio_add_module(dio_game *game, const dio_module *module, void *state) {
    DIO_PUSH(&game->modules, (joined_module){.module = module, .state = state});
}

bool dio_implement_step(dio_game *game, const char *name, dio_step_function *function, void *state,
                        dio_diagnostics *diagnostics) {
    const dio_logic_service *logic = dio_find_service(game, "logic");
    const dio_step *step = dio_schema_step(game->schema, name);
    if (!step)
        dio_report(diagnostics, DIO_UNKNOWN_NAME, DIO_NOWHERE, "there is code for a step '%s', which is not declared",
                   name);
    // Without the logic module no thread runs, and a script takes the place of C code.
    else if (!logic || step->source || logic->implement_step(logic->state, name, function, state))
        return true;
    else
        dio_report(diagnostics, DIO_DUPLICATE, step->value.declared.place, "step '%s' has code already", name);
    return false;
}

typedef struct component_hooks {
    dio_world *world;
    const dio_component *component;
    dio_observer *observer;
    dio_hook *on_attach, *on_detach;
    void *state;
    dio_table missed; // the entities whose component had gone again when they were to hear that it had come
} component_hooks;

static void call_hooks(void *state) {
    component_hooks *self = state;
    for (dio_change change; dio_observer_next(self->observer, &change);) {
        const void *value =
            change.kind == DIO_ADDED ? dio_get(self->world, change.entity, self->component) : change.old_value;
        bool owed = change.kind == DIO_REMOVED && dio_table_find(&self->missed, change.entity);
        if (owed)
            dio_table_remove(&self->missed, change.entity);
        if (change.kind == DIO_ADDED && !value)
            dio_table_insert(&self->missed, change.entity);
        else if (self->on_attach && (owed || change.kind == DIO_ADDED))
            self->on_attach(self->state, change.entity, value);
        if (self->on_detach && change.kind == DIO_REMOVED)
            self->on_detach(self->state, change.entity, value);
    }
}

static void free_hooks(void *state) {
    component_hooks *self = state;
    dio_table_free(&self->missed);
    free(self);
}

void dio_hook_component(dio_game *game, const dio_component *component, dio_hook *on_attach, dio_hook *on_detach,
                        void *state) {
    static const dio_module module = {.name = "hooks", .settle = call_hooks, .destroy = free_hooks};
    if (!component || !game->world)
        return;
    component_hooks *self = dio_allocate(sizeof *self);
    *self =
        (component_hooks){game->world, component, dio_observer_create(game->world, component, DIO_ADDED | DIO_REMOVED),
                          on_attach,   on_detach, state,
                          {0}};
    dio_add_module(game, &module, self);
}
