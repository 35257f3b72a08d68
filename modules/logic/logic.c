// How the module joins a game.
#include "steps.h"

#include <diorama/modules.h>
#include <diorama/saves.h>

#include <stdlib.h>

static void check(void *state, const dio_subject *subject, const dio_node *steps, dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    step_list list = {0};
    list.count = dio_node_several(steps, &list.nodes);
    check_steps(
        &(step_call){.self = state, .checking = true, .subject = subject, .arena = &arena, .diagnostics = diagnostics},
        list);
    dio_arena_free(&arena);
}

static void *create(dio_game *game, const dio_module *module) {
    const dio_schema *schema = dio_game_schema(game);
    const unsigned every_change = DIO_ADDED | DIO_REMOVED | DIO_CHANGED;
    logic *self = dio_allocate(sizeof *self);
    *self = (logic){.game = game,
                    .world = dio_game_world(game),
                    .schema = schema,
                    .module = module,
                    .service = {self, start_thread, stop_thread, implement_step, check},
                    .threads = dio_schema_component(schema, "std.threads"),
                    .triggers = dio_schema_component(schema, "std.triggers"),
                    .spawner = dio_schema_component(schema, "std.spawner"),
                    .thread_type = dio_schema_type(schema, "std.thread"),
                    .wait_type = dio_schema_type(schema, "std.thread-wait"),
                    .event_type = dio_schema_type(schema, "std.thread-event"),
                    .tween_type = dio_schema_type(schema, "std.tween-progress")};
    self->steps_type = dio_type_field(self->thread_type, "steps")->type;
    self->place_type = dio_type_field(self->thread_type, "place")->type;
    const dio_component *watched[] = {self->threads, self->triggers, self->spawner};
    for (size_t i = 0; i < DIO_COUNT(watched); i++)
        self->changes[i] = dio_observer_create(self->world, watched[i], every_change);
    self->time_changes[0] =
        dio_observer_create(self->world, dio_schema_component(schema, "std.time-aware"), every_change);
    self->time_changes[1] = dio_observer_create_for_parents(self->world);
    find_step_holders(self);
    dio_provide_service(game, "logic", &self->service);
    return self;
}

static void destroy(void *state) {
    logic *self = state;
    for (size_t i = 0; i < DIO_COUNT(self->changes); i++)
        dio_observer_destroy(self->changes[i]);
    for (size_t i = 0; i < DIO_COUNT(self->time_changes); i++)
        dio_observer_destroy(self->time_changes[i]);
    agenda_free(&self->agenda);
    dio_value_release(self->steps_type, &self->fingerprinted);
    dio_table_free(&self->listening);
    dio_dictionary_free(&self->kind_sets);
    free(self->wanted.items);
    free(self->turns.items);
    dio_arena_free(&self->turn_names);
    free(self->natives.items);
    free(self->step_holders.items);
    free(self);
}

static void validate(void *state, const dio_subject *subject, dio_diagnostics *diagnostics) {
    logic *self = state;
    dio_arena arena = {0};
    step_call call = {.self = self, .checking = true, .subject = subject, .arena = &arena, .diagnostics = diagnostics};
    const dio_map *all = dio_subject_value(subject, self->threads);
    for (uint32_t i = 0; all && i < dio_map_count(*all); i++)
        check_steps(&call, steps_in(((const thread *)dio_map_value(*all, i))->steps));
    check_triggers(&call);
    check_spawner(&call);
    check_held_steps(&call);
    dio_arena_free(&arena);
}

static void prepare(void *state, bool checking, dio_diagnostics *diagnostics) {
    (void)checking;
    check_declared_steps(state, diagnostics);
}

static void update(void *state, dio_phase phase) {
    logic *self = state;
    if (phase == DIO_PHASE_INPUT)
        self->threads_ran_until = 0;
    if (phase == DIO_PHASE_THREADS)
        run_due_threads(self);
}

static void settle(void *state) {
    logic *self = state;
    // A load may have turned the ticks back.
    if (dio_is_restoring(self->game))
        self->threads_ran_until = 0;
    review_changes(self);
}

// What the entity listens for is kept exact by the reviews.
static bool receive(void *state, dio_entity entity, const dio_event *event) {
    logic *self = state;
    const dio_map *live = dio_get(self->world, entity, self->triggers);
    dio_map triggers = {0};
    if (live)
        dio_value_copy(self->triggers->value.type, &triggers, live);
    fire_spawner(self, entity, event);
    wake_threads(self, entity, event);
    fire_triggers(self, entity, triggers, event);
    dio_value_release(self->triggers->value.type, &triggers);
    return true;
}

static void resume(void *state, dio_entity entity, int64_t ticks_away) {
    logic *self = state;
    for (uint32_t i = 0; i < dio_map_count(threads_of(self, entity)); i++) {
        thread *resumed = edit_thread(self, entity, dio_map_key(threads_of(self, entity), i));
        // Unsigned, since a save or a script may have put any number there.
        if (resumed->wait.timed)
            resumed->wait.since = (int64_t)((uint64_t)resumed->wait.since + (uint64_t)ticks_away);
    }
}

const dio_module dio_logic_module = {.name = "logic",
                                     .create = create,
                                     .destroy = destroy,
                                     .validate = validate,
                                     .prepare = prepare,
                                     .update = update,
                                     .settle = settle,
                                     .receive = receive,
                                     .leave_state = run_exit_steps,
                                     .resume = resume,
                                     .report_misfits = report_restarts};
