// The steps of a thread. They stay the documents that were written, and one function for each kind both checks and
// runs it, so the two cannot disagree.
#pragma once

#include "logic.h"

#include <diorama/vectors.h> // ahead of the type `step`, which one of its parameters would shadow

typedef struct step_call {
    logic *self;
    bool checking;
    const dio_subject *subject; // whose steps they are, while a blueprint is checked
    dio_entity entity;          // whose thread it is; null while checking
    const char *thread_name;    // null outside a thread
    dio_entity target;          // what the step acts on
    bool has_target;            // which `on` named
    const dio_event *event;     // or null
    dio_arena *arena;
    dio_diagnostics *diagnostics;

    const dio_step *declared;
    dio_node argument; // with its expressions evaluated, or while checking unknown; null if `resumed`
    bool resumed;
    thread_wait wait; // a step that sets `timed` or `event` waits; it is resumed if it sets `arguments` too
    double credit;    // the ticks of its own time that the thread has not spent yet
} step_call;

typedef void step_function(step_call *call);

typedef enum step_kind { STEP_ACTION, STEP_WAIT, STEP_LABEL, STEP_IF, STEP_WHILE, STEP_REPEAT } step_kind;

typedef struct step_form {
    const char *name;
    step_kind kind;
    bool takes_target;
    step_function *perform;
} step_form;

// Written as a list, as one step alone, or as a thread's documents.
typedef struct step_list {
    const dio_node *nodes;
    const dio_document *documents;
    uint32_t count;
} step_list;

typedef struct step {
    const step_form *form;
    const dio_step *declared;
    const dio_node *node, *argument, *target;
    step_list branches[2]; // `do` and `else`
} step;

typedef struct native_step {
    const dio_step *declared;
    dio_step_function *function;
    void *context;
} native_step;

// forms.c
step_list steps_in(dio_list documents);
const dio_node *step_at(step_list list, uint32_t index);
// With no diagnostics, a fault only makes it return false.
bool parse_step(const logic *self, const dio_node *node, step *parsed, dio_diagnostics *diagnostics);
void check_steps(step_call *call, step_list list);
// Fills in the call from the step. Returns false if there is nothing to act on.
bool prepare_call(step_call *call, const step *parsed);
// The event that a `wait` names, unless that takes an expression to know; otherwise null.
const char *awaited_event(const step *parsed);

// expressions.c
bool is_expression(const dio_node *node);
// The node with the value of each `= EXPRESSION` in it. One that fails, or is only checked, becomes unknown.
dio_node evaluate(step_call *call, const dio_node *node);
// The `=` before a condition may be left out.
bool holds(step_call *call, const dio_node *condition);
// Null, with an error at `place`, if the game runs without scripts.
const dio_script_service *require_scripts(step_call *call, dio_place place);
// Reads a value of a built-in type, such as "duration". Returns false if it is wrong or unknown.
bool read_as(step_call *call, const char *type_name, const char *what, const dio_node *node, void *value);
// `from` is what `self` and `child(name)` start from. Null if it is wrong, unknown or gone.
dio_entity read_entity(step_call *call, dio_entity from, const char *what, const dio_node *node);
// Null if it is not text, or unknown.
const char *read_name(step_call *call, const dio_node *node, const char *what);
// Reports a key that the map lacks.
const dio_node *require_key(step_call *call, const dio_node *map, const char *key, const char *owner);

// place.c
// Never 0, and the same for steps that differ only in layout and comments.
uint32_t fingerprint_of(logic *self, dio_list steps);
// The list that the thread's place leads into, and the step that holds that list. False if it leads nowhere.
bool follow_place(const logic *self, const thread *at, step_list *list, step *holder);
// For writing: the index in the innermost list. Before it stand the holder's index and its branch or rounds.
int32_t *edit_place(thread *at);
void enter_branch(const logic *self, thread *at, int32_t detail);
// Leaves the place at the holder.
void leave_branch(thread *at);
// Moves the thread to its last label in steps that have changed, or else to their start.
bool find_label(const logic *self, thread *at);

// The rounds of a `repeat` that are not a count of those left.
enum { ROUNDS_FOREVER = -1, ROUNDS_UNKNOWN = -2 };

// actions.c
step_function send_step, state_step, attach_step, detach_step, spawn_step, destroy_step, scene_step, call_step,
    start_step, stop_step, quit_step;
// Returns false if it is wrong or unknown.
bool read_rounds(step_call *call, const dio_node *count, int32_t *rounds);

// triggers.c
void check_triggers(step_call *call);
void check_spawner(step_call *call);

// held_steps.c
void find_step_holders(logic *self);
void check_held_steps(const step_call *call);

// writing.c
step_function set_step, increase_step, tween_step;

// saving.c
step_function save_step, load_step;

// waits.c
step_function wait_step, declared_step;
// Returns false if it is wrong or unknown.
bool read_ticks(step_call *call, const dio_node *node, double *ticks);
bool implement_step(void *state, const char *name, dio_step_function *function, void *context);
// Warns of each declared step that has no code, and checks the script of each that has.
void check_declared_steps(logic *self, dio_diagnostics *diagnostics);
