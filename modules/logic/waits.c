// `wait`, and the steps that a game or a kit declares, which may wait too.
#include "steps.h"

#include <math.h>

bool read_ticks(step_call *call, const dio_node *node, double *ticks) {
    float seconds = 0;
    if (!read_as(call, "std.duration", "time", node, &seconds))
        return false;
    if (seconds < 0 && call->checking)
        dio_report(call->diagnostics, DIO_OUT_OF_RANGE, node->place, "a time cannot be negative");
    // Rounded, so that 0.7 s is 42 ticks and a loop does not drift.
    *ticks = seconds > 0 ? round((double)seconds * DIO_TICKS_PER_SECOND * 1e4) / 1e4 : 0;
    return true;
}

// A wait that ends within the tick is paid from the thread's credit. One of no time at all lasts until the next tick.
static void wait_for_time(step_call *call, const dio_node *time) {
    double ticks;
    if (!read_ticks(call, time, &ticks) || call->checking)
        return;
    call->wait.timed = ticks == 0 || ticks > call->credit + TICK_TOLERANCE;
    call->wait.ticks = fmax(0, ticks - call->credit);
    call->credit = fmax(0, call->credit - ticks);
}

void wait_step(step_call *call) {
    const dio_node *given = &call->argument;
    if (given->kind != DIO_NODE_MAP) {
        wait_for_time(call, given);
        return;
    }
    const dio_entry *event = dio_node_find_key(given, "event"), *time = dio_node_find_key(given, "time");
    if (dio_node_check_keys(given, (const char *const[]){"event", "time", NULL}, "'wait'", call->diagnostics) &&
        !event && !time)
        dio_report(call->diagnostics, DIO_MISSING_KEY, given->place, "'wait' needs 'event' or 'time'");
    const char *type = event ? read_name(call, &event->value, "the type of an event") : NULL;
    if (time)
        wait_for_time(call, &time->value);
    if (!call->checking && (!time || call->wait.timed))
        dio_string_set(&call->wait.event, type);
}

static const native_step *find_native(const logic *self, const dio_step *declared) {
    for (uint32_t i = self->natives.count; i--;)
        if (self->natives.items[i].declared == declared)
            return &self->natives.items[i];
    return NULL;
}

static dio_diagnostic *report_no_code(const dio_step *declared, dio_code code, dio_place place,
                                      dio_diagnostics *diagnostics) {
    return dio_report(diagnostics, code, place, "the step '%s' has no 'source', and no plugin gives it code",
                      declared->value.declared.name);
}

static bool run_declared(step_call *call, const void *arguments, float dt) {
    const dio_step *declared = call->declared;
    const native_step *native = find_native(call->self, declared);
    if (native)
        return native->function(native->context, call->target, arguments, &call->wait.memory, dt);
    const dio_script_service *scripts = declared->source ? require_scripts(call, DIO_NOWHERE) : NULL;
    bool done = true;
    if (!declared->source)
        report_no_code(declared, DIO_NO_CODE, DIO_NOWHERE, call->diagnostics);
    else if (scripts && !scripts->run_step(scripts->state, declared->source, call->target, declared->value.type,
                                           arguments, &call->wait.memory, dt, &done))
        call->diagnostics->failures++; // the script has logged why
    return done;
}

void declared_step(step_call *call) {
    const dio_field *field = &call->declared->value;
    dio_node given = call->argument.kind == DIO_NODE_NULL ? dio_make_map(NULL, 0) : call->argument;
    bool good = call->resumed || dio_read_value(call->self->game, call->entity, field,
                                                dio_any_set(&call->wait.arguments, field->type, NULL), &given,
                                                call->checking, call->diagnostics);
    if (!good || call->checking)
        return;
    call->wait.timed =
        !run_declared(call, dio_any_value(call->wait.arguments), (float)(call->credit / DIO_TICKS_PER_SECOND));
    // One that is done at once takes no time.
    if (call->wait.timed || call->resumed)
        call->credit = 0;
}

bool implement_step(void *state, const char *name, dio_step_function *function, void *context) {
    logic *self = state;
    const dio_step *declared = dio_schema_step(self->schema, name);
    bool wanted = declared && !declared->source && !find_native(self, declared);
    if (wanted)
        DIO_PUSH(&self->natives, (native_step){declared, function, context});
    return wanted;
}

void check_declared_steps(logic *self, dio_diagnostics *diagnostics) {
    const dio_step *declared;
    for (uint32_t i = 0; (declared = dio_schema_step_at(self->schema, i)); i++) {
        step_call call = {.self = self, .diagnostics = diagnostics};
        const dio_script_service *scripts = declared->source ? require_scripts(&call, declared->source->place) : NULL;
        if (scripts)
            scripts->check_function(scripts->state, declared->source, diagnostics);
        else if (!declared->source && !find_native(self, declared) && !dio_step_is_built_in(declared))
            report_no_code(declared, DIO_NO_CODE_YET, declared->value.declared.place, diagnostics);
    }
}
