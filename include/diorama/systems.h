// Giving declared systems their C code. `diorama gen` writes typed wrappers for all of this, which is the easy way.
//
// Systems that do not conflict run side by side, and so do the chunks of a parallel one. A system therefore touches
// only what it declares, and leaves all else to the dio_defer calls, which take effect when it ends. The outcome is
// the same for any number of threads.
#pragma once

#include <diorama/events.h>
#include <diorama/layouts.h>

DIO_BEGIN_API

// For generated headers: a function that the game's code defines, and a loop that takes its body inline.
#define DIO_YOURS __attribute__((visibility("hidden")))
#define DIO_FLATTEN __attribute__((flatten))

// Entities of a family that lie next to each other in storage, and for which time passes equally.
typedef struct dio_slice {
    uint32_t count;
    float dt; // in seconds, with their time scale applied
    const dio_entity *entities;
    void *const *columns; // an array for each of the family's terms; null where it is absent
} dio_slice;

typedef struct dio_members {
    const dio_slice *slices; // none is empty
    uint32_t slice_count;
    uint32_t count; // of entities
} dio_members;

// What a system's functions are given. It and all that it points to last until the function returns.
typedef struct dio_run {
    // The entity being visited, or null. Set it in a copy of the run for each: it is the source of what is sent, and
    // it puts what is deferred in an order that does not depend on storage, and so survives saving and loading.
    dio_entity entity;
    float dt;                    // the slice's, or else that of `game`
    void *state;                 // as given to dio_implement_system
    const dio_members *families; // in the order declared, as are the services
    void *const *services;
    const dio_event *event; // that is being received, or null
    const dio_system *system;
    const dio_world *world; // for links, and for components that the system declares
    dio_game *game;         // null unless the system runs alone
    struct dio_task *task;
} dio_run;

// Any function may be null. In each turn a system first gets its messages, in the order sent.
typedef struct dio_system_code {
    const char *name;
    // For an individual or a parallel system: called for the slices of the main family that are not paused.
    void (*update)(const dio_run *run, const dio_slice *slice);
    // Called once a turn, whatever the strategy.
    void (*update_all)(const dio_run *run);
    // `message` is an index into the system's messages. The slice is the one entity that gets it, and is null for a
    // system message, or if the system has no family.
    void (*receive)(const dio_run *run, uint32_t message, const dio_slice *slice);
    const dio_layout *const *layouts; // to check first, and at each reload; they must outlive the game
    uint32_t layout_count;
} dio_system_code;

// Call it before the game starts. The code is copied.
bool dio_implement_system(dio_game *game, const dio_system_code *code, void *state, dio_diagnostics *diagnostics);

// Sends one of the system's messages, with a copy of `data`, or with its defaults if that is null. Nobody gets one
// that is sent to null. A system message ignores `to`.
void dio_run_send(const dio_run *run, uint32_t message, dio_entity to, const void *data);
#define DIO_EVERYONE (~(dio_entity)0)

// From 0 up to, but not including, 1. It depends on the game's generator, the tick, the system and the entity, and
// does not advance that generator.
double dio_run_random(const dio_run *run);

// The component, or null, with an error in the log, if its layout has changed.
const dio_component *dio_run_component(const dio_run *run, const dio_layout *layout);

typedef struct dio_visit {
    dio_entity entity;
    float dt;
} dio_visit;

// The family's entities, authored ones first and then as they were spawned. They last until the system ends.
const dio_visit *dio_run_in_order(const dio_run *run, uint32_t family);

// Whether the entity was spawned since the system's turn began, which only one that runs alone can bring about.
bool dio_run_is_new(const dio_run *run, dio_entity entity);

// A null value is the defaults, or keeps a component that is there.
void dio_defer_set(const dio_run *run, dio_entity entity, const dio_component *component, const void *value);
void dio_defer_remove(const dio_run *run, dio_entity entity, const dio_component *component);
void dio_defer_destroy(const dio_run *run, dio_entity entity);
// Spawns the blueprint of this name, or an empty entity for null or "", in the scene of the entity being visited. The
// result stands for the new entity only in what this call of the system's function defers or sends, inside values too.
dio_entity dio_defer_spawn(const dio_run *run, const char *name);
// For anything else. `function` is called on the game's thread, with a copy of the bytes, even if the entity has gone.
typedef void dio_deferred_function(dio_game *game, dio_entity entity, const void *data);
void dio_defer(const dio_run *run, dio_entity entity, dio_deferred_function *function, const void *data, size_t size);

// Each tick ends with one turn of the variable timeline and one of the render timeline, so that play repeats exactly.
// A program that draws frames at its own rate turns that off here, and runs the two itself. `dt` is in seconds.
void dio_set_own_frames(dio_game *game, bool own);
void dio_game_run_timeline(dio_game *game, dio_timeline timeline, float dt);
// How many threads systems and large bulk spawns may use, this one included; 0 is one for each processor.
void dio_set_threads(dio_game *game, uint32_t count);

// Times are in seconds, summed over the threads that took part.
typedef struct dio_timing {
    const dio_system *system;
    uint32_t wave;     // systems of one timeline and one wave run side by side
    uint32_t entities; // in its families, in its last turn
    uint64_t turns;
    double last, longest, total;
} dio_timing;

// In the order of dio_schema_system_at; null past the last.
const dio_timing *dio_system_timing(const dio_game *game, uint32_t index);

// Where a walk of a family has come to. It starts zeroed.
typedef struct dio_cursor {
    uint32_t slice, next_row;
} dio_cursor;

// Steps to the next entity, which is row `next_row - 1` of the slice that is returned; null at the end.
static inline const dio_slice *dio_next_member(const dio_members *members, dio_cursor *cursor) {
    if (cursor->slice < members->slice_count && cursor->next_row == members->slices[cursor->slice].count) {
        cursor->slice++;
        cursor->next_row = 0;
    }
    if (cursor->slice >= members->slice_count)
        return NULL;
    cursor->next_row++;
    return &members->slices[cursor->slice];
}

DIO_END_API
