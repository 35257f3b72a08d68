// The state of a game's systems.
//
// A timeline is cut into waves: neighbouring systems that do not conflict. A wave goes through four stages, of which
// only the third leaves the game's thread: its families are gathered, its messages are delivered, its tasks run, and
// what they deferred is done. Neither the waves nor the tasks depend on the number of threads, so no result does.
#pragma once

#include "../base/sorting.h"
#include "game.h"

#include <diorama/systems.h>

typedef enum command_kind {
    COMMAND_SEND,
    COMMAND_SPAWN,
    COMMAND_SET,
    COMMAND_REMOVE,
    COMMAND_DESTROY,
    COMMAND_CALL
} command_kind;

typedef struct command {
    command_kind kind;
    dio_entity visited; // when it was deferred
    dio_entity entity;  // that it acts on; for a spawn, what it has made
    struct dio_task *task;
    union {
        const dio_message *message;
        const dio_component *component;
        dio_deferred_function *function;
        const char *blueprint;
    };
    union {
        const char *source_node; // of a message
        dio_entity owner;        // of a spawn
    };
    void *data;
} command;

// Work for one thread, with all that it may write: a system's messages, a whole system, or a chunk of one.
typedef struct dio_task {
    struct live_system *owner;
    uint32_t first_slice, first_row, count; // of the main family
    double seconds;
    DIO_ARRAY(command) commands;
    dio_arena arena;
    dio_diagnostics faults;
    dio_table components; // by the address of their layouts
    keyed_list order;
    uint64_t stream, draws; // of random numbers: each entity has a stream, and in each message another
    uint64_t draw_salt;
} dio_task;

// A message that one system has yet to get.
typedef struct letter {
    dio_event event;
    uint32_t message; // an index into the system's
} letter;

typedef DIO_ARRAY(letter) letter_list;

typedef struct live_family {
    dio_query *query;
    dio_query *timeless; // those that lack only `time-aware` to be in it; null unless it needs that
    DIO_ARRAY(dio_slice) slices;
} live_family;

typedef struct live_system {
    const dio_system *declared;
    dio_game *game;
    dio_system_code code; // its name is null until it is given
    void *state;
    live_family *families;
    dio_members *members;
    dio_arena columns;
    void **services;
    letter_list inbox, opened;
    bool overflowed, warned, faulted; // so that each is logged once
    float step, dt;                   // of this turn: unscaled, and as it is for `game`
    uint64_t seed, spawn_count;       // as this turn began
    uint32_t first_task, task_count;  // in this wave; the first is for its messages
    dio_timing timing;
} live_system;

typedef struct subscriber {
    live_system *system;
    uint32_t message;
    const struct subscriber *next;
} subscriber;

typedef struct schedule {
    live_system *all; // in the schema's order
    uint32_t count;
    DIO_ARRAY(live_system *) timelines[DIO_RENDER + 1];
    dio_table subscribers; // by message, or by the kind of a built-in event
    dio_query *time_scales;
    DIO_ARRAY(dio_task *) tasks; // kept for the next wave
    uint32_t task_count;
    keyed_list order;
    uint32_t threads;
    uint32_t frames; // since the last tick
    bool own_frames, running;
    dio_arena arena;
} schedule;

// system_families.c
dio_query *query_timeless(const dio_game *game, dio_family family);
// Every entity has a `time-aware`, but it is stored only once it is given, or a family needs it. This moves rows.
void supply_time_aware(const live_system *system);
void gather_families(live_system *system, float dt);
// `rows` entities of a slice from `first`, whose columns are written to `columns`.
dio_slice cut_slice(const dio_family *family, const dio_slice *whole, uint32_t first, uint32_t rows, void **columns);
dio_run begin_run(dio_task *task);

// system_messages.c
void subscribe(live_system *system);
void deliver_letters(dio_task *task);
void free_letters(letter_list *letters);

// system_commands.c
// Does what the system's tasks have deferred, and empties them.
void commit_system(live_system *system, bool others_have_run);

// system_waves.c
void plan_waves(schedule *plan, const dio_component *time_aware);
