// Behaviours: the `behaviors` component names a function of a file for each event. The component is the only record
// of them, so one that a state or an attachment brings or takes away starts or stops by that alone.
#include "binding.h"

#include <diorama/components.h>

#include <string.h>

static void validate_behavior(script_host *host, const dio_subject *subject, const char *name,
                              const dio_behavior *behavior, dio_diagnostics *diagnostics) {
    dio_arena scratch = {0};
    const char *path = dio_string_text(behavior->source);
    const char *property = dio_arena_format(&scratch, "std.behaviors[\"%s\"]", name);
    const script_file *file = *path ? script_load(host, path, DIO_NOWHERE, diagnostics) : NULL;
    // A source that was not found has been reported, and is empty too.
    if (!*path && !dio_subject_is_partial(subject) && !dio_diagnostics_find(diagnostics, DIO_MISSING_FILE))
        dio_subject_report(subject, property, diagnostics, DIO_MISSING_KEY, "the behaviour '%s' needs a 'source'",
                           name);
    if (file && !dio_map_count(behavior->on) && !dio_subject_is_partial(subject))
        dio_hint(diagnostics,
                 dio_subject_report(subject, property, diagnostics, DIO_LIKELY_SLIP,
                                    "the behaviour '%s' has no 'on', so nothing in '%s' is ever called", name, path),
                 "name a function for each event, as in on: {tick: on_tick}");
    for (uint32_t i = 0; file && i < dio_map_count(behavior->on); i++) {
        const char *function = dio_string_text(*(const dio_string *)dio_map_value(behavior->on, i));
        const char *complaint = script_missing_function(host, file, function, &scratch);
        if (complaint)
            dio_subject_report(subject,
                               dio_arena_format(&scratch, "%s.on[\"%s\"]", property, dio_map_key(behavior->on, i)),
                               diagnostics, DIO_UNKNOWN_NAME, "%s", complaint);
    }
    dio_arena_free(&scratch);
}

void script_validate_behaviors(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    script_host *host = state;
    const dio_map *all = dio_subject_value(subject, host->behaviors);
    for (uint32_t i = 0; all && i < dio_map_count(*all); i++)
        validate_behavior(host, subject, dio_map_key(*all, i), dio_map_value(*all, i), diagnostics);
}

// Spares folding the name at every delivery.
static uint32_t kind_of(script_host *host, const char *type) {
    dio_slot *slot = &dio_dictionary_insert(&host->event_kinds, type, strlen(type))->value;
    if (!slot->number)
        slot->number = (uint64_t)dio_event_kind(host->game, type) + 1;
    return (uint32_t)slot->number - 1;
}

static bool handles(script_host *host, const dio_map *all, uint32_t kind) {
    for (uint32_t i = 0; all && i < dio_map_count(*all); i++) {
        const dio_behavior *behavior = dio_map_value(*all, i);
        for (uint32_t j = 0; j < dio_map_count(behavior->on); j++)
            if (kind_of(host, dio_map_key(behavior->on, j)) == kind)
                return true;
    }
    return false;
}

static void update_listening(script_host *host, dio_change change) {
    const dio_map *all = dio_get(host->world, change.entity, host->behaviors);
    for (uint32_t i = 0; all && i < dio_map_count(*all); i++) {
        const dio_behavior *behavior = dio_map_value(*all, i);
        for (uint32_t j = 0; j < dio_map_count(behavior->on); j++)
            dio_listen(host->game, host->module, change.entity, kind_of(host, dio_map_key(behavior->on, j)));
    }
    for (uint32_t i = 0; change.kind != DIO_ADDED && i < host->event_kinds.words.count; i++) {
        uint32_t kind = (uint32_t)host->event_kinds.words.items[i].value.number - 1;
        if (!handles(host, all, kind))
            dio_stop_listening(host->game, host->module, change.entity, kind);
    }
}

void script_listen(script_host *host) {
    for (dio_change change; dio_observer_next(host->changed_behaviors, &change);)
        if (dio_alive(host->world, change.entity))
            update_listening(host, change);
}

typedef struct delivery {
    const char *path, *function;
    const dio_event *event;
} delivery;

static void handle(lua_State *lua, script_call *call) {
    const delivery *job = call->context;
    dio_diagnostics faults = {0};
    const script_file *file = script_load(script_host_of(lua), job->path, DIO_NOWHERE, &faults);
    script_raise_if(lua, &faults);
    script_push_function(lua, file, job->function);
    script_call_handler(lua, job->event);
}

static bool still_has(const script_host *host, dio_entity entity, const char *name) {
    const dio_map *all = dio_get(host->world, entity, host->behaviors);
    return all && dio_map_find(*all, name);
}

// The handlers may change the component, so this works from a copy. One that they take away gets no more calls.
bool script_receive(void *state, dio_entity entity, const dio_event *event) {
    script_host *host = state;
    const dio_map *live = dio_get(host->world, entity, host->behaviors);
    if (!live)
        return false;
    dio_map all;
    dio_value_copy(host->behaviors->value.type, &all, live);
    bool listens = false;
    for (uint32_t i = 0; i < dio_map_count(all); i++) {
        const dio_behavior *behavior = dio_map_value(all, i);
        for (uint32_t j = 0; j < dio_map_count(behavior->on); j++) {
            if (kind_of(host, dio_map_key(behavior->on, j)) != event->kind ||
                (listens && !still_has(host, entity, dio_map_key(all, i))))
                continue;
            listens = true;
            delivery job = {dio_string_text(behavior->source),
                            dio_string_text(*(const dio_string *)dio_map_value(behavior->on, j)), event};
            script_run(host,
                       &(script_call){.run = handle, .context = &job, .entity = entity, .name = dio_map_key(all, i)});
        }
    }
    dio_value_release(host->behaviors->value.type, &all);
    return listens;
}
