// Logic in data: threads, triggers and spawners. All that they remember is in their components; the agenda and the
// lists of listeners are only indexes, which are rebuilt from those whenever one changes.
#pragma once

#include <diorama/components.h>
#include <diorama/properties.h>
#include <diorama/query.h>
#include <diorama/script.h>

// These mirror their declarations in std.yml.
enum thread_status { THREAD_RUNNING, THREAD_WAITING, THREAD_STOPPED, THREAD_FINISHED, THREAD_FAILED };

typedef struct thread_wait {
    dio_string event;
    bool timed;
    double ticks;
    int64_t since;
    float rate;
    dio_entity target;
    dio_any arguments;
    dio_map memory;
} thread_wait;

typedef struct thread_event {
    dio_string type;
    dio_entity to, source;
    dio_string source_node;
    dio_any data, trigger_data;
} thread_event;

typedef struct thread {
    dio_list steps;
    int32_t status;
    dio_list place;
    dio_string label;
    uint32_t fingerprint;
    thread_wait wait;
    thread_event event;
} thread;

typedef struct trigger {
    dio_document on, condition, state;
    dio_list steps;
} trigger;

// Durations are floats, so times that are this close, in ticks, are the same.
#define TICK_TOLERANCE 0.001

typedef struct appointment {
    int64_t tick;
    dio_entity entity;
} appointment;

// When each entity next has a thread to run. It may name an entity too early, but never too late.
typedef struct agenda {
    DIO_ARRAY(appointment) heap;
    dio_table earliest; // entity -> tick; an appointment that differs from it is void
} agenda;

typedef DIO_ARRAY(uint32_t) kind_list;

typedef struct logic {
    dio_game *game;
    dio_world *world;
    const dio_schema *schema;
    const dio_module *module;
    dio_logic_service service;
    const dio_component *threads, *triggers, *spawner;
    const dio_type *thread_type, *steps_type, *place_type, *wait_type, *event_type, *tween_type;
    const dio_type *held_steps_type, *condition_type;
    DIO_ARRAY(uint32_t) step_holders; // the index of each component that has either in it
    dio_observer *changes[3], *time_changes[2];
    agenda agenda;
    DIO_ARRAY(struct turn) turns; // of this tick
    dio_arena turn_names;
    kind_list wanted;                      // by the entity being reviewed
    dio_table listening;                   // entity -> the index of what it listens for in `kind_sets`
    dio_dictionary kind_sets;              // each list of kinds once
    DIO_ARRAY(struct native_step) natives; // declared steps that are written in C
    dio_list fingerprinted;                // the steps last asked about, which many entities share
    uint32_t fingerprint;
    uint64_t threads_ran_until; // the tick after the last whose threads have begun to run
    uint32_t depth;             // of threads that run within others' steps
} logic;

// The time in ticks. A tick's threads run at its end, and its events are delivered at its start.
static inline int64_t clock_of(const logic *self) {
    uint64_t tick = dio_game_tick(self->game);
    return (int64_t)(tick + (self->threads_ran_until == tick + 1));
}

static inline bool is_active(const thread *candidate) {
    return candidate->status == THREAD_RUNNING || candidate->status == THREAD_WAITING;
}

// agenda.c
void agenda_add(agenda *plan, dio_entity entity, int64_t tick);
// Takes an entity that is due by this tick; null if there is none.
dio_entity agenda_take(agenda *plan, int64_t tick);
// Drops the appointments of entities that have gone, once there are many.
void agenda_tidy(agenda *plan, const dio_world *world, uint32_t expected);
void agenda_free(agenda *plan);

// review.c
// Brings the agenda and the listeners up to date with what has changed.
void review_changes(logic *self);
// Warns of each thread that will start again, since its steps have changed.
void report_restarts(void *state, dio_diagnostics *diagnostics);
// The tick in which the thread is next to run, or INT64_MAX.
int64_t due_tick(logic *self, const thread *candidate, float rate);
// Whether an event of this kind is one that the thread is waiting for, or may be once it has begun.
bool awaits(logic *self, const thread *candidate, uint32_t kind);

// threads.c
dio_map threads_of(const logic *self, dio_entity entity);
// Null if the entity has no such thread.
thread *edit_thread(logic *self, dio_entity entity, const char *name);
// Adds a thread that has not begun, and returns its name. With none given it is forgotten when it ends.
const char *add_thread(logic *self, dio_entity entity, const char *name, dio_list steps, dio_arena *arena);
void end_thread(logic *self, dio_entity entity, const char *name, enum thread_status status);
bool is_passing(const char *name);
void clear_wait(const logic *self, thread *changed);
void remember_event(const logic *self, thread *woken, const dio_event *event);
bool start_thread(void *state, dio_entity entity, const char *name, const dio_node *steps, const dio_file *holder,
                  dio_diagnostics *diagnostics);
bool stop_thread(void *state, dio_entity entity, const char *name, dio_diagnostics *diagnostics);

// running.c
// Runs the thread until it waits. `credit` is how much of its own time it has to spend, in ticks.
void run_thread(logic *self, dio_entity entity, const char *name, double credit);

// waking.c
void run_due_threads(logic *self);
void wake_threads(logic *self, dio_entity entity, const dio_event *event);
void run_exit_steps(void *state, dio_entity entity);

// triggers.c
// `all` is the triggers that the entity had when the event came; those that it has lost since do not fire.
void fire_triggers(logic *self, dio_entity entity, dio_map all, const dio_event *event);
void fire_spawner(logic *self, dio_entity entity, const dio_event *event);
// The new entity is owned by the scene that `at` is in, and its own position counts from where that is.
bool spawn_at(logic *self, dio_entity at, const char *blueprint, const dio_file *holder, const dio_node *arguments,
              dio_diagnostics *diagnostics);

// easing.c
// `curve` is a std.easing, and `time` runs from 0 to 1.
double ease(int32_t curve, double time);
