// The function that a component's declaration names as `onChange`. It works out what follows from the component, so
// unlike the other hooks it runs after a load too, once the world is whole again.
#include "binding.h"

#include <diorama/saves.h>

#include <stdlib.h>

static dio_observer *observe(const script_host *host, const dio_component *component) {
    return dio_observer_create(host->world, component, DIO_ADDED | DIO_CHANGED | DIO_REMOVED);
}

void script_watch_changes(script_host *host, dio_diagnostics *diagnostics) {
    const dio_component *component;
    for (uint32_t i = 0; (component = dio_schema_component_at(host->schema, i)); i++) {
        if (!component->on_change)
            continue;
        host->service.check_function(host, component->on_change, diagnostics);
        DIO_PUSH(&host->watches, (script_watch){component, observe(host, component)});
    }
    if (host->watches.count && !host->new_parents)
        host->new_parents = dio_observer_create_for_parents(host->world);
}

void script_forget_changes(script_host *host) {
    for (uint32_t i = 0; i < host->watches.count; i++)
        dio_observer_destroy(host->watches.items[i].changes);
    if (host->new_parents)
        dio_observer_destroy(host->new_parents);
    free(host->watches.items);
}

static void call_hook(lua_State *lua, script_call *call) {
    const script_watch *watch = call->context;
    script_push_named_function(lua, watch->component->on_change);
    script_push_entity(lua, call->entity);
    lua_call(lua, 1, 0);
}

static void announce(script_host *host, script_watch *watch, dio_entity entity, int64_t *left) {
    const dio_node *function = watch->component->on_change;
    if (!dio_alive(host->world, entity))
        return;
    if ((*left)-- == 0)
        dio_log(host->game, DIO_LOG_ERROR, "the hooks of '%s' have reached the limit of deliveries",
                watch->component->name);
    if (*left >= 0)
        script_run(host, &(script_call){call_hook, watch, entity, function->text, .place = function->place});
}

// A load takes away what was derived even from components that it leaves alone. A new observer lists them all.
static void start_over(script_host *host, script_watch *watch, int64_t *left) {
    for (dio_change change; dio_observer_next(watch->changes, &change);)
        if (change.kind == DIO_REMOVED)
            announce(host, watch, change.entity, left);
    dio_observer_destroy(watch->changes);
    watch->changes = observe(host, watch->component);
}

void script_announce_changes(script_host *host) {
    if (dio_is_restoring(host->game)) {
        host->was_restored = true;
        return;
    }
    script_watch *first = host->watches.items, *end = first + host->watches.count;
    int64_t left =
        dio_game_limits(host->game)->deliveries + (int64_t)dio_world_entity_count(host->world) * host->watches.count;
    for (script_watch *watch = first; host->was_restored && watch < end; watch++)
        start_over(host, watch, &left);
    host->was_restored = false;
    for (int64_t before = left + 1; before != left;) {
        before = left;
        for (dio_change change; dio_observer_next(host->new_parents, &change);)
            for (script_watch *watch = first; watch < end; watch++)
                if (dio_get(host->world, change.entity, watch->component))
                    announce(host, watch, change.entity, &left);
        for (script_watch *watch = first; watch < end; watch++)
            for (dio_change change; dio_observer_next(watch->changes, &change);)
                announce(host, watch, change.entity, &left);
    }
}
