// The steps that do one thing and go on.
#include "steps.h"

#include <diorama/layers.h>
#include <diorama/scenes.h>

#include <string.h>

void send_step(step_call *call) {
    const dio_node *type = &call->argument;
    dio_node data = dio_make_map(NULL, 0);
    if (call->argument.kind == DIO_NODE_MAP) {
        type = require_key(call, &call->argument, "type", "send");
        dio_entry *entries = dio_arena_allocate(call->arena, call->argument.count * sizeof *entries);
        for (uint32_t i = 0; i < call->argument.count; i++)
            if (&call->argument.entries[i].value != type)
                entries[data.count++] = call->argument.entries[i];
        data.entries = entries;
    }
    data.place = call->argument.place;
    dio_event_desc event = {.type = read_name(call, type, "the type of an event"),
                            .data = &data,
                            .to = call->has_target ? call->target : 0,
                            .source = call->entity,
                            .bounded = call->checking};
    if (event.type)
        (call->checking ? dio_check_event : dio_send)(call->self->game, &event, call->diagnostics);
}

void state_step(step_call *call) {
    bool leaves = call->argument.kind == DIO_NODE_NULL;
    const char *name = leaves ? NULL : read_name(call, &call->argument, "the name of a state, or null");
    if (name && call->subject && !call->has_target)
        dio_subject_check_state(call->subject, name, call->argument.place, call->diagnostics);
    if ((name || leaves) && !call->checking)
        dio_set_state(call->self->game, call->target, name, call->diagnostics);
}

// What is named alone, or as {KEY: NAME, parameters: {...}}.
typedef struct invocation {
    const dio_node *name, *parameters;
} invocation;

static bool read_invocation(step_call *call, const char *step_name, const char *key, invocation *read) {
    *read = (invocation){.name = &call->argument};
    if (call->argument.kind == DIO_NODE_MAP) {
        const dio_entry *parameters = dio_node_find_key(&call->argument, "parameters");
        if (!dio_node_check_keys(&call->argument, (const char *const[]){key, "parameters", NULL},
                                 dio_arena_format(call->arena, "'%s'", step_name), call->diagnostics))
            return false;
        *read =
            (invocation){require_key(call, &call->argument, key, step_name), parameters ? &parameters->value : NULL};
    }
    if (read->parameters && read->parameters->kind != DIO_NODE_MAP && read->parameters->kind != DIO_NODE_NULL) {
        dio_report_expected(call->diagnostics, read->parameters, "a map of parameters");
        return false;
    }
    return read_name(call, read->name, "a name");
}

static const dio_node *locate(step_call *call, const dio_node *name, dio_kind kind) {
    dio_node found = call->subject ? dio_subject_locate_name(call->subject, name, kind, call->arena)
                                   : dio_locate_name(call->self->game, call->entity, name, kind, call->arena);
    return dio_arena_copy(call->arena, &found, sizeof found);
}

// Returns whether the step is to go ahead. Reading the name as a value has `check` read that blueprint too.
static bool read_blueprint(step_call *call, const char *step_name, invocation *read) {
    if (!read_invocation(call, step_name, "blueprint", read))
        return false;
    read->name = locate(call, read->name, DIO_BLUEPRINT);
    dio_string found = {0};
    if (call->checking)
        read_as(call, "std.blueprint", step_name, read->name, &found);
    dio_string_set(&found, NULL);
    return !call->checking;
}

void attach_step(step_call *call) {
    invocation read;
    if (read_blueprint(call, "attach", &read))
        dio_attach(call->self->game, call->target, read.name->text, read.name->place.file, read.parameters,
                   call->diagnostics);
}

void detach_step(step_call *call) {
    invocation read;
    if (read_name(call, &call->argument, "the name of a blueprint") && read_blueprint(call, "detach", &read))
        dio_detach_from_thread(call->self->game, call->target, read.name->text, read.name->place.file,
                               call->target == call->entity ? call->thread_name : NULL, call->diagnostics);
}

void spawn_step(step_call *call) {
    invocation read;
    if (read_blueprint(call, "spawn", &read))
        spawn_at(call->self, call->target, read.name->text, read.name->place.file, read.parameters, call->diagnostics);
}

void destroy_step(step_call *call) {
    dio_entity doomed = read_entity(call, call->target, "destroy", &call->argument);
    if (!call->checking && dio_alive(call->self->world, doomed))
        dio_destroy_entity(call->self->game, doomed, call->diagnostics);
}

void scene_step(step_call *call) {
    invocation read;
    if (read_invocation(call, "scene", "name", &read) &&
        dio_check_scene(call->self->game, read.name->text, read.name->place, call->diagnostics) && !call->checking)
        dio_change_scene(call->self->game, read.name->text, read.parameters, call->diagnostics);
}

void call_step(step_call *call) {
    const dio_script_service *scripts = read_name(call, &call->argument, "a function, as in door.lua#creak")
                                            ? require_scripts(call, call->argument.place)
                                            : NULL;
    if (!scripts)
        return;
    const dio_node *function = locate(call, &call->argument, DIO_ASSET);
    if (call->checking)
        scripts->check_function(scripts->state, function, call->diagnostics);
    // As with a behaviour, an error in the function is logged and play goes on.
    else
        scripts->call(scripts->state, function, call->target, call->event);
}

void start_step(step_call *call) {
    const char *name = read_name(call, &call->argument, "the name of a thread");
    if (name && !call->checking)
        start_thread(call->self, call->target, name, NULL, NULL, call->diagnostics);
}

void stop_step(step_call *call) {
    const char *name = read_name(call, &call->argument, "the name of a thread");
    if (name && !call->checking)
        stop_thread(call->self, call->target, name, call->diagnostics);
}

void quit_step(step_call *call) {
    bool wanted = false;
    if (read_as(call, "std.bool", "quit", &call->argument, &wanted) && wanted && !call->checking)
        dio_game_quit(call->self->game);
}

bool read_rounds(step_call *call, const dio_node *count, int32_t *rounds) {
    dio_node value = evaluate(call, count);
    double number;
    if (value.kind == DIO_NODE_SCALAR && dio_same_key(value.text, "forever")) {
        *rounds = ROUNDS_FOREVER;
        return true;
    }
    if (dio_node_number(&value, &number) && number >= 0 && number <= INT32_MAX && number == (int32_t)number) {
        *rounds = (int32_t)number;
        return true;
    }
    dio_report_expected(call->diagnostics, &value, "a whole number of rounds, or 'forever'");
    return false;
}
