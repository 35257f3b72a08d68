// What a layer did to an entity, in a form that can be swapped out and in again. Swapping is its own inverse, and
// carries the live values along, so a layer can be taken from under others: those are swapped out, and back in after.
#pragma once

#include "workbench.h"

typedef enum undo_kind {
    UNDO_NEED,  // the layer needs the component to be there; `active` if it is there only for that reason
    UNDO_VALUE, // `other` is the value on the other side of the swap, or null where that is absent
    UNDO_ITEM,  // `other` is an item that the layer put in a list or took out; `active` if it is in the list now
} undo_kind;

typedef struct undo {
    undo_kind kind;
    bool active;
    uint32_t index; // of the item
    const dio_component *component;
    const dio_path_step *steps;
    uint32_t step_count;
    dio_any other;
} undo;

typedef struct undo_log {
    DIO_ARRAY(undo) entries;
    dio_arena paths;
} undo_log;

// Applies an edit on the workbench. Unless `log` is null, what it does is added there.
void apply_with_undo(workbench *bench, editor *edits, const edit *change, bool forgiving, undo_log *log);
// `entering` says which way: in, with the entries in order, or out, from the last.
void swap_undo(workbench *bench, undo *entry, bool entering);
bool log_touches(const undo_log *log, const dio_component *component);
// Whether the component is there only because the log's layer needs it.
bool brings(const undo_log *log, const dio_component *component);
// Swaps a layer out on the workbench, and leaves its log as it is. Returns the log's copy, which could swap it in
// again.
undo_log lift_layer(workbench *bench, const undo_log *log);
void copy_undo_log(const undo_log *from, undo_log *to);
void free_undo_log(undo_log *log);
