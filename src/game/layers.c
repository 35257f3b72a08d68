// Attachments, states and clones as running code sees them, and what happens to an entity when it is made.
#include "../delta/clone.h"
#include "game.h"

#include <diorama/layers.h>
#include <diorama/properties.h>
#include <diorama/spawn.h>

#include <stdlib.h>

bool can_listen(const dio_game *game, const recipe *made, dio_entity entity) {
    for (size_t i = 0; i < DIO_COUNT(game->listening_components); i++)
        if (made ? row_image_find(&made->image, game->listening_components[i])
                 : dio_get(game->world, entity, game->listening_components[i]))
            return true;
    return false;
}

static bool needs_finish(void *data, const recipe *made) {
    return made->extras->default_state || can_listen(data, made, 0);
}

// The default state is where an entity begins, so it is no change and sends no `state-changed`.
static void finish(void *data, dio_entity entity, const recipe *made) {
    dio_game *game = data;
    queue_start(game, entity);
    if (made->extras->default_state) {
        dio_diagnostics diagnostics = {0};
        change_state(&game->layers, entity, made->extras->default_state, &diagnostics);
        dio_log_diagnostics(game, &diagnostics);
    }
}

void watch_births(dio_game *game) {
    static const char *const listeners[] = {"std.behaviors", "std.triggers", "std.spawner", "std.threads"};
    for (size_t i = 0; i < DIO_COUNT(listeners); i++)
        game->listening_components[i] = dio_schema_component(game->schema, listeners[i]);
    game->layers.library = &game->library;
    game->library.hooks.needs_finish = needs_finish;
    game->library.hooks.finish = finish;
}

bool dio_attach(dio_game *game, dio_entity entity, const char *name, const dio_file *holder, const dio_node *arguments,
                dio_diagnostics *diagnostics) {
    const blueprint *found =
        require_alive(game, entity, diagnostics) ? find_live_blueprint(game, name, holder, diagnostics) : NULL;
    factory *from = found ? shared_factory(&game->library, found, AS_ATTACHMENT, diagnostics) : NULL;
    if (!from)
        return false;
    if (arguments && arguments->kind != DIO_NODE_MAP && arguments->kind != DIO_NODE_NULL) {
        dio_report_expected(diagnostics, arguments, "a map of parameters");
        return false;
    }
    bool has_arguments = arguments && arguments->kind == DIO_NODE_MAP && arguments->count;
    if (has_arguments || !from->plain) {
        dio_arena scratch = {0};
        dio_node given = has_arguments ? settled_arguments(from, arguments, &scratch, diagnostics) : dio_make_null();
        from = closed_factory(from, has_arguments ? &given : NULL, AS_ATTACHMENT, diagnostics);
        dio_arena_free(&scratch);
    }
    return from && attach_layer(&game->layers, entity, from, diagnostics);
}

bool dio_detach(dio_game *game, dio_entity entity, const char *name, const dio_file *holder,
                dio_diagnostics *diagnostics) {
    return dio_detach_from_thread(game, entity, name, holder, NULL, diagnostics);
}

bool dio_detach_from_thread(dio_game *game, dio_entity entity, const char *name, const dio_file *holder,
                            const char *thread, dio_diagnostics *diagnostics) {
    const blueprint *found =
        require_alive(game, entity, diagnostics) ? find_live_blueprint(game, name, holder, diagnostics) : NULL;
    int32_t index = found ? find_own_attachment(&game->layers, entity, found, thread) : -1;
    if (index >= 0)
        detach_layer(&game->layers, entity, (uint32_t)index);
    else if (found)
        dio_report(diagnostics, DIO_NO_TARGET, DIO_NOWHERE, "'%s' is not attached to '%s'", name,
                   dio_entity_node_name(game, entity));
    return index >= 0;
}

bool dio_is_attached(dio_game *game, dio_entity entity, const char *name, const dio_file *holder) {
    dio_diagnostics ignored = {0};
    const blueprint *found = dio_alive(game->world, entity) ? find_live_blueprint(game, name, holder, &ignored) : NULL;
    dio_diagnostics_free(&ignored);
    return found && find_attachment(&game->layers, entity, found) >= 0;
}

const char *dio_state(const dio_game *game, dio_entity entity) {
    const layer_stack *stack = dio_alive(game->world, entity) ? find_stack(&game->layers, entity) : NULL;
    return stack && stack->state ? name_text(&game->library, stack->state->name) : NULL;
}

// The steps run up to their first wait while the state's components are still there. They may destroy the entity.
static void run_exit_steps(dio_game *game, dio_entity entity, dio_diagnostics *diagnostics) {
    if (!add_exit_steps(&game->layers, entity, diagnostics))
        return;
    find_stack(&game->layers, entity)->leaving = true;
    for (uint32_t i = 0; i < game->modules.count; i++)
        if (game->modules.items[i].module->leave_state)
            game->modules.items[i].module->leave_state(game->modules.items[i].state, entity);
    layer_stack *stack = find_stack(&game->layers, entity);
    if (stack)
        stack->leaving = false;
}

static void announce(dio_game *game, dio_entity entity, const char *previous, const char *state) {
    dio_arena scratch = {0};
    dio_diagnostics diagnostics = {0};
    dio_node data = dio_make_map(NULL, 0);
    dio_map_node_add(&scratch, &data, "state", state ? dio_make_string(&scratch, state) : dio_make_null());
    dio_map_node_add(&scratch, &data, "previous", previous ? dio_make_string(&scratch, previous) : dio_make_null());
    dio_send(
        game,
        &(dio_event_desc){
            .type = "state-changed", .data = &data, .source = entity, .to = entity == game->library.root ? 0 : entity},
        &diagnostics);
    dio_log_diagnostics(game, &diagnostics);
    dio_arena_free(&scratch);
}

bool dio_set_state(dio_game *game, dio_entity entity, const char *name, dio_diagnostics *diagnostics) {
    if (!require_alive(game, entity, diagnostics))
        return false;
    origin made = origin_of(&game->library, entity);
    const recipe_state *state = name ? find_state(&game->library, recipe_at(made.from, made.node), name) : NULL;
    const layer_stack *stack = find_stack(&game->layers, entity);
    if (name && !state) {
        report_unknown_state(&game->library, recipe_at(made.from, made.node), name, DIO_NOWHERE, diagnostics);
        return false;
    }
    if (state == (stack ? stack->state : NULL))
        return true;
    if (stack && stack->leaving) {
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE,
                   "a state's exit steps cannot change the state before they wait");
        return false;
    }
    const char *previous = dio_state(game, entity);
    run_exit_steps(game, entity, diagnostics);
    if (!dio_alive(game->world, entity))
        return true;
    if (!change_state(&game->layers, entity, state, diagnostics))
        return false;
    announce(game, entity, previous, name);
    return true;
}

static factory *remake_scene(void *game, const factory *from, const dio_node *parameters,
                             dio_diagnostics *diagnostics) {
    scene *listed = find_scene(game, name_text(from->library, from->labels[0]->name), DIO_NOWHERE, diagnostics);
    return scene_factory(game, listed, parameters, diagnostics);
}

dio_entity dio_clone(dio_game *game, dio_entity entity, dio_diagnostics *diagnostics) {
    if (!require_ordinary(game, entity, "cloned", diagnostics))
        return 0;
    entity_list made = {0};
    dio_entity root = clone_tree(&game->layers, entity, remake_scene, game, &made, diagnostics) ? made.items[0] : 0;
    for (uint32_t i = 0; i < made.count; i++)
        if (can_listen(game, NULL, made.items[i]))
            queue_start(game, made.items[i]);
    free(made.items);
    return root;
}
