// The layers that lie on live entities, above their blueprints: attachments and states.
#pragma once

#include "counterparts.h"
#include "undo.h"

typedef struct applied_layer {
    applied_recipe applied;
    const blueprint *attached; // null for the state
    const char *name;          // of the blueprint or the state
    uint32_t copy;             // from 1: tells it from the entity's other layers of the same name
    undo_log log;
    entity_list children;
} applied_layer;

typedef struct layer_stack {
    dio_entity entity;
    DIO_ARRAY(applied_layer) layers; // from the bottom
    const recipe_state *state;
    bool leaving; // its state's exit steps are running
} layer_stack;

typedef struct layer_store {
    library *library;
    dio_table by_entity;
    DIO_ARRAY(layer_stack *) stacks;
    uint32_t next_sweep; // the count at which the stacks of dead entities are dropped
} layer_store;

layer_stack *find_stack(const layer_store *store, dio_entity entity);
void free_layers(layer_store *store);
// Drops what is known of an entity whose handle is kept, but which will be made afresh.
void forget_layers(layer_store *store, dio_entity entity);
const applied_recipe *attached_recipes(const layer_store *store, dio_entity entity, dio_arena *arena, uint32_t *count);

// Gives the copy of an entity its layers.
void copy_layers(layer_store *store, dio_entity original, counterparts *pairs);
// With which the names of a layer's unnamed threads and triggers start.
const char *layer_prefix(const char *name, uint32_t copy, dio_arena *arena);

// The entity's stack, which is made if it has none.
DIO_NEVER_NULL layer_stack *stack_for(layer_store *store, dio_entity entity);
void free_layer(applied_layer *layer);
// Applies, on the workbench, a layer that has been laid before: what it persists is beneath it by now.
void reapply_layer(workbench *bench, applied_layer *layer);
// Applies only what a state persists.
void apply_persisting(workbench *bench, const factory *host, const recipe_state *state);

// In all of these the entity is alive.
bool attach_layer(layer_store *store, dio_entity entity, factory *from, dio_diagnostics *diagnostics);
// The index of the blueprint's latest attachment, or -1.
int32_t find_attachment(const layer_store *store, dio_entity entity, const blueprint *attached);
// The same, but the one that brought the thread comes first. `thread` may be null.
int32_t find_own_attachment(const layer_store *store, dio_entity entity, const blueprint *attached, const char *thread);
void detach_layer(layer_store *store, dio_entity entity, uint32_t index);
// Adds the exit steps of the entity's state to its threads. Returns whether it has any.
bool add_exit_steps(layer_store *store, dio_entity entity, dio_diagnostics *diagnostics);
// `state` is one of the entity's own, or null.
bool change_state(layer_store *store, dio_entity entity, const recipe_state *state, dio_diagnostics *diagnostics);
