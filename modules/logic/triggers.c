// What an event does to an entity with no script: its triggers, and its spawner.
#include "steps.h"

#include <diorama/layers.h>
#include <diorama/scenes.h>
#include <diorama/spawn.h>
#include <diorama/transform.h>

#include <stdlib.h>

static bool is_for(logic *self, const trigger *candidate, const dio_event *event) {
    const dio_node *events;
    for (uint32_t count = dio_node_several(dio_document_root(candidate->on), &events); count--;)
        if (dio_node_text(&events[count]) && dio_event_kind(self->game, events[count].text) == event->kind)
            return true;
    return false;
}

static bool is_kept(const logic *self, dio_entity entity, const char *name, const trigger *earlier) {
    const dio_map *all = dio_get(self->world, entity, self->triggers);
    const trigger *now = all ? dio_map_find(*all, name) : NULL;
    return now && now->on.block == earlier->on.block;
}

// Checks the trigger's `state`, or enters it.
static void follow_state(step_call *call, const trigger *fired) {
    if (!fired->state.block)
        return;
    const dio_node *state = dio_document_root(fired->state);
    call->diagnostics->blamed = state->place;
    call->has_target = false;
    call->argument = evaluate(call, state);
    if (call->argument.kind != DIO_NODE_UNKNOWN)
        state_step(call);
}

static void fire(step_call *call, const trigger *fired) {
    logic *self = call->self;
    follow_state(call, fired);
    if (!dio_list_count(fired->steps) || !dio_alive(self->world, call->entity))
        return;
    const char *name = add_thread(self, call->entity, NULL, fired->steps, call->arena);
    remember_event(self, edit_thread(self, call->entity, name), call->event);
    run_thread(self, call->entity, name, 0);
}

// Every condition is asked before any trigger acts, and only the first that names a state counts, so that two triggers
// can toggle between two states.
void fire_triggers(logic *self, dio_entity entity, dio_map all, const dio_event *event) {
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    step_call call = {
        .self = self, .entity = entity, .target = entity, .event = event, .arena = &arena, .diagnostics = &diagnostics};
    DIO_ARRAY(const trigger *) fired = {0};
    bool changes_state = false;
    for (uint32_t i = 0; i < dio_map_count(all); i++) {
        const trigger *candidate = dio_map_value(all, i);
        if (is_for(self, candidate, event) && is_kept(self, entity, dio_map_key(all, i), candidate) &&
            !(changes_state && candidate->state.block) &&
            (!candidate->condition.block || holds(&call, dio_document_root(candidate->condition)))) {
            DIO_PUSH(&fired, candidate);
            changes_state |= candidate->state.block != NULL;
        }
    }
    for (uint32_t i = 0; i < fired.count && dio_alive(self->world, entity); i++)
        fire(&call, fired.items[i]);
    dio_log_diagnostics(self->game, &diagnostics);
    free(fired.items);
    dio_arena_free(&arena);
}

static void check_trigger(step_call *call, const char *name, const trigger *checked) {
    const dio_node *events;
    uint32_t count = dio_node_several(dio_document_root(checked->on), &events);
    for (uint32_t i = 0; i < count; i++)
        read_name(call, &events[i], "the type of an event");
    const char *lacks = !count                                                     ? "'on'"
                        : !checked->state.block && !dio_list_count(checked->steps) ? "'state' or 'do'"
                                                                                   : NULL;
    if (lacks && !(dio_subject_is_partial(call->subject) && *name != '#'))
        dio_subject_report(call->subject, dio_arena_format(call->arena, "std.triggers[\"%s\"]", name),
                           call->diagnostics, DIO_MISSING_KEY, "a trigger needs %s", lacks);
    if (checked->condition.block)
        holds(call, dio_document_root(checked->condition));
    follow_state(call, checked);
    check_steps(call, steps_in(checked->steps));
}

void check_triggers(step_call *call) {
    const dio_map *all = dio_subject_value(call->subject, call->self->triggers);
    dio_place blamed = call->diagnostics->blamed;
    for (uint32_t i = 0; all && i < dio_map_count(*all); i++)
        check_trigger(call, dio_map_key(*all, i), dio_map_value(*all, i));
    call->diagnostics->blamed = blamed;
}

void check_spawner(step_call *call) {
    const dio_spawner *spawner = dio_subject_value(call->subject, call->self->spawner);
    if (spawner && !dio_subject_is_partial(call->subject) && !dio_string_length(spawner->event))
        dio_subject_report(call->subject, "std.spawner", call->diagnostics, DIO_MISSING_KEY, "a spawner needs 'event'");
}

bool spawn_at(logic *self, dio_entity at, const char *blueprint, const dio_file *holder, const dio_node *arguments,
              dio_diagnostics *diagnostics) {
    dio_matrix place = dio_current_matrix(self->world, at);
    dio_entity made = dio_spawn_with(dio_find_factory(self->game, blueprint, holder, diagnostics),
                                     dio_scene_of(self->game, at), arguments, diagnostics);
    const dio_transform *own = dio_get(self->world, made, dio_schema_component(self->schema, "std.transform"));
    dio_set_world_position(self->world, made, dio_matrix_point(&place, own ? own->position : (dio_vec3){0}));
    return made;
}

void fire_spawner(logic *self, dio_entity entity, const dio_event *event) {
    const dio_spawner *spawner = dio_get(self->world, entity, self->spawner);
    if (!spawner || !dio_string_length(spawner->event) ||
        dio_event_kind(self->game, dio_string_text(spawner->event)) != event->kind)
        return;
    dio_diagnostics diagnostics = {0};
    char *blueprint = dio_duplicate(dio_string_text(spawner->blueprint));
    dio_arena arena = {0};
    if (!spawn_at(self, entity, blueprint, NULL, NULL, &diagnostics))
        dio_log(self->game, DIO_LOG_ERROR, "the spawner of '%s' made nothing",
                dio_entity_id(self->game, entity, &arena));
    dio_log_diagnostics(self->game, &diagnostics);
    dio_arena_free(&arena);
    free(blueprint);
}
