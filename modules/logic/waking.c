// Which threads run when: those that are due in the tick, those that an event wakes, and a state's exit steps.
#include "steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Exit steps that change other entities' states run theirs in turn. Past this, they wait for the threads' phase.
enum { DEEPEST_NESTING = 32 };

typedef struct turn {
    uint64_t rank;
    uint32_t index;
    dio_entity entity;
    const char *name;
} turn;

static int compare_turns(const void *one, const void *other) {
    const turn *first = one, *second = other;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

static const char *name_at(dio_map all, uint32_t index, dio_arena *arena) {
    return dio_arena_string(arena, dio_map_key(all, index), strlen(dio_map_key(all, index)));
}

// The thread has what is left of this tick once its wait is over.
static double credit_of(const logic *self, const thread *due, float rate) {
    const thread_wait *wait = &due->wait;
    if (due->status != THREAD_WAITING || wait->arguments.block)
        return rate;
    double spare = ((double)clock_of(self) - (double)wait->since) * wait->rate - wait->ticks;
    return wait->ticks > 0 && spare > TICK_TOLERANCE ? fmin(spare, rate) : 0;
}

static void take_turn(logic *self, const turn *next) {
    const thread *due = dio_map_find(threads_of(self, next->entity), next->name);
    float rate = dio_time_scale(self->game, next->entity);
    if (due && due_tick(self, due, rate) <= (int64_t)dio_game_tick(self->game))
        run_thread(self, next->entity, next->name, credit_of(self, due, rate));
    else if (due)
        agenda_add(&self->agenda, next->entity, due_tick(self, due, rate));
}

// Who is due is settled before any of them runs, so a thread that a step starts begins in the next tick.
void run_due_threads(logic *self) {
    int64_t tick = (int64_t)dio_game_tick(self->game);
    dio_arena_clear(&self->turn_names);
    self->turns.count = 0;
    for (dio_entity entity; (entity = agenda_take(&self->agenda, tick));) {
        dio_map all = threads_of(self, entity);
        float rate = dio_time_scale(self->game, entity);
        for (uint32_t i = 0; i < dio_map_count(all); i++) {
            int64_t due = due_tick(self, dio_map_value(all, i), rate);
            if (due <= tick)
                DIO_PUSH(&self->turns,
                         (turn){dio_entity_rank(self->game, entity), i, entity, name_at(all, i, &self->turn_names)});
            else
                agenda_add(&self->agenda, entity, due);
        }
    }
    if (self->turns.count)
        qsort(self->turns.items, self->turns.count, sizeof *self->turns.items, compare_turns);
    self->threads_ran_until = (uint64_t)tick + 1;
    for (uint32_t i = 0; i < self->turns.count; i++) {
        take_turn(self, &self->turns.items[i]);
        dio_game_settle(self->game);
    }
    if (self->agenda.heap.count)
        agenda_tidy(&self->agenda, self->world, dio_count(self->world, self->threads));
}

static void wake(logic *self, dio_entity entity, const char *name, const dio_event *event) {
    const thread *found = dio_map_find(threads_of(self, entity), name);
    // One that has not begun does so now, rather than miss the event.
    if (found && !found->fingerprint && awaits(self, found, event->kind)) {
        run_thread(self, entity, name, 0);
        found = dio_map_find(threads_of(self, entity), name);
    }
    if (found && found->fingerprint && awaits(self, found, event->kind)) {
        remember_event(self, edit_thread(self, entity, name), event);
        run_thread(self, entity, name, 0);
    }
}

void wake_threads(logic *self, dio_entity entity, const dio_event *event) {
    dio_map all = threads_of(self, entity);
    dio_paths names = {0};
    dio_arena arena = {0};
    for (uint32_t i = 0; i < dio_map_count(all); i++)
        if (awaits(self, dio_map_value(all, i), event->kind))
            DIO_PUSH(&names, name_at(all, i, &arena));
    for (uint32_t i = 0; i < names.count; i++)
        wake(self, entity, names.items[i], event);
    free(names.items);
    dio_arena_free(&arena);
}

static bool is_exit_steps(const char *name, const thread *candidate) {
    return candidate && is_passing(name) && candidate->status == THREAD_RUNNING && !candidate->fingerprint;
}

void run_exit_steps(void *state, dio_entity entity) {
    logic *self = state;
    dio_map all = threads_of(self, entity);
    dio_paths names = {0};
    dio_arena arena = {0};
    for (uint32_t i = 0; self->depth < DEEPEST_NESTING && i < dio_map_count(all); i++)
        if (is_exit_steps(dio_map_key(all, i), dio_map_value(all, i)))
            DIO_PUSH(&names, name_at(all, i, &arena));
    for (uint32_t i = 0; i < names.count; i++)
        if (is_exit_steps(names.items[i], dio_map_find(threads_of(self, entity), names.items[i])))
            run_thread(self, entity, names.items[i], 0);
    free(names.items);
    dio_arena_free(&arena);
}
