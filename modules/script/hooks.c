// The functions that a component's declaration names as `onAttach` and `onDetach`. They run when the game next
// settles, never in the middle of the change, and always in pairs while the entity lives.
#include "binding.h"

#include <diorama/saves.h>

void script_watch_hooks(script_host *host, dio_diagnostics *diagnostics) {
    const dio_component *component;
    for (uint32_t i = 0; (component = dio_schema_component_at(host->schema, i)); i++) {
        if (component->on_attach)
            host->service.check_function(host, component->on_attach, diagnostics);
        if (component->on_detach)
            host->service.check_function(host, component->on_detach, diagnostics);
        if (component->on_attach || component->on_detach)
            DIO_PUSH(
                &host->hooks,
                (script_hook){component, dio_observer_create(host->world, component, DIO_ADDED | DIO_REMOVED), {0}});
    }
}

typedef struct announcement {
    const dio_component *component;
    const dio_node *function;
    const void *old_value; // null for an attachment
} announcement;

static void announce(lua_State *lua, script_call *call) {
    const announcement *job = call->context;
    script_push_named_function(lua, job->function);
    script_push_entity(lua, call->entity);
    if (job->old_value)
        script_push_copy(lua, job->component->value.type, job->old_value);
    else
        script_push_component(lua, call->entity, job->component, NULL);
    lua_call(lua, 2, 0);
}

// Keeps the record of what is attached, and returns the hook that is due, or null.
static const dio_node *hook_for(const script_host *host, script_hook *hook, dio_change change) {
    bool known = dio_table_find(&hook->attached, change.entity);
    if (change.kind == DIO_REMOVED) {
        dio_table_remove(&hook->attached, change.entity);
        return known && dio_alive(host->world, change.entity) ? hook->component->on_detach : NULL;
    }
    if (known || !dio_get(host->world, change.entity, hook->component))
        return NULL;
    dio_table_insert(&hook->attached, change.entity);
    return hook->component->on_attach;
}

// Hooks that undo each other would never end, so one settling has as many calls as a tick has deliveries, beyond one
// for each entity and hook.
void script_run_hooks(script_host *host) {
    int64_t left =
        dio_game_limits(host->game)->deliveries + (int64_t)dio_world_entity_count(host->world) * host->hooks.count;
    for (bool again = true; again;) {
        again = false;
        for (script_hook *hook = host->hooks.items; hook < host->hooks.items + host->hooks.count; hook++) {
            for (dio_change change; dio_observer_next(hook->changes, &change);) {
                announcement job = {hook->component, hook_for(host, hook, change), change.old_value};
                job.function = dio_is_restoring(host->game) ? NULL : job.function;
                if (job.function && left-- == 0)
                    dio_log(host->game, DIO_LOG_ERROR, "the hooks of '%s' have reached the limit of deliveries",
                            hook->component->name);
                if (job.function && left >= 0)
                    script_run(host, &(script_call){announce, &job, change.entity, job.function->text,
                                                    .place = job.function->place});
                again = true;
            }
        }
    }
}
