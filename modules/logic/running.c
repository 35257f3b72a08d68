// Running one thread until it waits. A step may do anything, so the thread's place is stored before each, and the
// thread is looked up again after it.
#include "steps.h"

#include <diorama/scratch.h>

#include <math.h>

typedef struct runner {
    logic *self;
    dio_entity entity;
    const char *name;
    dio_list steps; // held, so that no other thread's can have the same address
    step_call call;
} runner;

// Null once the thread has been stopped, restarted or replaced, or its entity has gone.
static thread *live(const runner *run) {
    const thread *found = dio_map_find(threads_of(run->self, run->entity), run->name);
    bool same =
        found && found->steps.block == run->steps.block && found->fingerprint && found->status == THREAD_RUNNING;
    return same ? edit_thread(run->self, run->entity, run->name) : NULL;
}

// Takes the wait over from the call.
static void suspend(runner *run) {
    thread *waiting = live(run);
    if (!waiting)
        return;
    thread_wait *wait = &run->call.wait;
    wait->target = wait->arguments.block ? run->call.target : 0;
    wait->since = wait->timed ? clock_of(run->self) : 0;
    wait->rate = wait->timed ? dio_time_scale(run->self->game, run->entity) : 0;
    waiting->status = THREAD_WAITING;
    dio_value_assign(run->self->wait_type, &waiting->wait, wait);
}

// `detail` is the branch, or the rounds that are left after this one.
static void go_on(runner *run, bool enters, int32_t detail) {
    thread *at = live(run);
    if (at && enters)
        enter_branch(run->self, at, detail);
    else if (at)
        ++*edit_place(at);
}

// Goes on with a step that has waited, unless its declaration has changed since. Returns whether it did.
static bool resume_step(runner *run, const step *parsed, thread *at) {
    step_call *call = &run->call;
    const dio_type *expected = parsed->declared ? parsed->declared->value.type : run->self->tween_type;
    call->resumed = dio_any_type(at->wait.arguments) == expected;
    if (call->resumed) {
        call->wait = at->wait;
        call->wait.timed = false;
        at->wait = (thread_wait){0};
        call->declared = parsed->declared;
        call->target = call->wait.target;
    }
    clear_wait(run->self, at);
    return call->resumed;
}

static void take_waiting_step(runner *run, const step *parsed, thread *at) {
    step_call *call = &run->call;
    if (resume_step(run, parsed, at) ? dio_alive(run->self->world, call->target) : prepare_call(call, parsed))
        parsed->form->perform(call);
    if (!call->diagnostics->failures && (call->wait.timed || dio_string_length(call->wait.event)))
        suspend(run);
    else
        go_on(run, false, 0);
    dio_value_assign(run->self->wait_type, &call->wait, run->self->wait_type->defaults);
}

static void take_step(runner *run, const step *parsed, thread *at) {
    step_call *call = &run->call;
    int32_t rounds = 0;
    switch (parsed->form->kind) {
    case STEP_WAIT: take_waiting_step(run, parsed, at); break;
    case STEP_IF: go_on(run, true, !holds(call, parsed->argument)); break;
    case STEP_WHILE: go_on(run, holds(call, parsed->argument), 0); break;
    case STEP_REPEAT:
        read_rounds(call, parsed->argument, &rounds);
        go_on(run, rounds, rounds - (rounds > 0));
        break;
    case STEP_LABEL:
        dio_string_set(&at->label, read_name(call, parsed->argument, "a name for the label"));
        ++*edit_place(at);
        break;
    default:
        ++*edit_place(at);
        if (prepare_call(call, parsed))
            parsed->form->perform(call);
    }
}

static void end_branch(runner *run, const step *holder, thread *at) {
    int32_t rounds = holder->form->kind == STEP_REPEAT ? edit_place(at)[-1] : 0;
    leave_branch(at);
    if (rounds == ROUNDS_UNKNOWN && read_rounds(&run->call, holder->argument, &rounds))
        rounds -= rounds > 0;
    if (holder->form->kind != STEP_WHILE)
        go_on(run, rounds, rounds - (rounds > 0));
}

static void advance(runner *run, thread *at) {
    dio_diagnostics *diagnostics = run->call.diagnostics;
    step_list list;
    step holder, parsed;
    follow_place(run->self, at, &list, &holder);
    uint32_t index = (uint32_t)*edit_place(at);
    if (index < list.count) {
        diagnostics->blamed = step_at(list, index)->place;
        if (parse_step(run->self, step_at(list, index), &parsed, diagnostics))
            take_step(run, &parsed, at);
    } else if (holder.form) {
        end_branch(run, &holder, at);
    } else {
        end_thread(run->self, run->entity, run->name, THREAD_FINISHED);
    }
}

// Begins the thread, ends its wait, or finds it a place in steps that have changed.
static void prepare_thread(runner *run, thread *at) {
    logic *self = run->self;
    step_list list;
    step holder;
    uint32_t fingerprint = fingerprint_of(self, at->steps);
    if (at->fingerprint != fingerprint || !follow_place(self, at, &list, &holder)) {
        clear_wait(self, at);
        if (!find_label(self, at) && at->fingerprint)
            dio_report(run->call.diagnostics, DIO_THREAD_RESTARTED,
                       dio_list_count(at->steps) ? step_at(steps_in(at->steps), 0)->place : DIO_NOWHERE,
                       "the thread '%s' of '%s' starts again, since its steps have changed and it has passed no label",
                       run->name, dio_entity_id(self->game, run->entity, run->call.arena));
    } else if (at->status == THREAD_WAITING && !at->wait.arguments.block) {
        clear_wait(self, at);
        *edit_place(at) += (uint32_t)*edit_place(at) < list.count;
    }
    at->fingerprint = fingerprint;
    at->status = THREAD_RUNNING;
}

static void run_steps(runner *run) {
    dio_diagnostics *diagnostics = run->call.diagnostics;
    int32_t limit = dio_game_limits(run->self->game)->steps, taken = 0;
    dio_arena mark = *run->call.arena;
    for (thread *at; !diagnostics->failures && (at = live(run)); dio_arena_rewind(run->call.arena, mark)) {
        if (taken++ < limit)
            advance(run, at);
        else
            dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                       "the thread has taken %d steps without waiting, which is the limit", limit);
    }
    if (!diagnostics->failures)
        return;
    const char *id = dio_entity_id(run->self->game, run->entity, run->call.arena);
    dio_log_diagnostics(run->self->game, diagnostics);
    if (live(run)) {
        dio_log(run->self->game, DIO_LOG_ERROR, "the thread '%s' of '%s' stops here", run->name, id);
        end_thread(run->self, run->entity, run->name, THREAD_FAILED);
    }
}

void run_thread(logic *self, dio_entity entity, const char *name, double credit) {
    thread *at = edit_thread(self, entity, name);
    if (!at)
        return;
    dio_scratch space;
    dio_arena arena = dio_scratch_arena(&space);
    dio_diagnostics diagnostics = {0};
    thread_event cause;
    dio_value_copy(self->event_type, &cause, &at->event);
    dio_event event = {.type = dio_string_text(cause.type),
                       .kind =
                           dio_string_length(cause.type) ? dio_event_kind(self->game, dio_string_text(cause.type)) : 0,
                       .to = cause.to,
                       .source = cause.source,
                       .source_node = dio_string_length(cause.source_node) ? dio_string_text(cause.source_node) : NULL,
                       .data = cause.data,
                       .trigger_data = cause.trigger_data};
    runner run = {self, entity, name,
                  .call = {.self = self,
                           .entity = entity,
                           .thread_name = name,
                           .event = *event.type ? &event : NULL,
                           .arena = &arena,
                           .diagnostics = &diagnostics,
                           .credit = credit}};
    dio_value_copy(self->steps_type, &run.steps, &at->steps);
    prepare_thread(&run, at);
    self->depth++;
    run_steps(&run);
    self->depth--;
    dio_log_diagnostics(self->game, &diagnostics);
    dio_value_release(self->steps_type, &run.steps);
    dio_value_release(self->event_type, &cause);
    dio_arena_free(&arena);
}
