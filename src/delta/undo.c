#include "undo.h"

#include <stdlib.h>

static dio_path path_of(const undo *entry, uint32_t count) {
    dio_path path = {.component = entry->component, .count = count};
    if (count)
        memcpy(path.steps, entry->steps, count * sizeof *entry->steps);
    return path;
}

// What the first `count` steps lead to, or null if they lead nowhere now.
static void *follow(const undo *entry, uint32_t count, void *component, bool writing, dio_field *found) {
    dio_path path = path_of(entry, count);
    dio_diagnostics ignored = {0};
    void *value = dio_path_follow(&path, component, false, found, DIO_NOWHERE, &ignored);
    if (value && writing)
        value = dio_path_follow(&path, component, true, found, DIO_NOWHERE, &ignored);
    dio_diagnostics_free(&ignored);
    return value;
}

// The list or the map itself, where an optional or an any holds it.
static void *follow_to_collection(const undo *entry, uint32_t count, void *component, const dio_type **type) {
    dio_field found;
    char *value = follow(entry, count, component, true, &found);
    for (*type = value ? found.type : NULL; *type && ((*type)->kind == DIO_OPTIONAL || (*type)->kind == DIO_ANY);) {
        bool optional = (*type)->kind == DIO_OPTIONAL;
        const dio_type *inner = optional ? (*(bool *)value ? (*type)->element : NULL) : dio_any_type(*(dio_any *)value);
        value = optional ? value + (*type)->fields[0].offset : dio_any_edit((dio_any *)value);
        *type = inner;
    }
    if (*type && (*type)->kind == DIO_EVENT) {
        value += (*type)->fields[1].offset;
        *type = (*type)->fields[1].type;
    }
    return *type && ((*type)->kind == DIO_LIST || (*type)->kind == DIO_MAP) ? value : NULL;
}

static void swap_component(working_part *part, undo *entry) {
    const dio_type *type = entry->component->value.type;
    dio_any live = {0};
    if (part->present)
        dio_any_set(&live, type, part->stored.value);
    dio_value_release(type, part->stored.value);
    if ((part->present = entry->other.block))
        dio_value_copy(type, part->stored.value, dio_any_value(entry->other));
    block_release(entry->other.block);
    entry->other = live;
}

static void swap_value(working_part *part, undo *entry) {
    const char *key = entry->steps[entry->step_count - 1].name;
    const dio_type *outer;
    dio_field found;
    void *value = follow(entry, entry->step_count, part->stored.value, true, &found);
    dio_map *map = follow_to_collection(entry, entry->step_count - 1, part->stored.value, &outer);
    dio_any live = {0};
    if (value)
        dio_any_set(&live, found.type, value);
    if (value && dio_any_type(entry->other) == found.type)
        dio_value_assign(found.type, value, dio_any_value(entry->other));
    else if (map && outer->kind == DIO_MAP && key && !entry->other.block)
        dio_map_remove(map, key);
    else if (map && outer->kind == DIO_MAP && key && dio_any_type(entry->other) == outer->element)
        dio_value_assign(outer->element, dio_map_edit(map, outer, key), dio_any_value(entry->other));
    block_release(entry->other.block);
    entry->other = live;
}

static bool is_item(dio_list list, uint32_t index, const undo *entry) {
    const dio_type *type = dio_any_type(entry->other);
    return index < dio_list_count(list) &&
           dio_value_equal(type, list.block->data + (size_t)index * type->size, dio_any_value(entry->other));
}

// While an appended item is out, its index counts from the end, since the list beneath it may grow or shrink.
static void swap_item(working_part *part, undo *entry, bool entering) {
    const dio_type *type;
    dio_list *list = follow_to_collection(entry, entry->step_count, part->stored.value, &type);
    if (!list || type->kind != DIO_LIST || type->element != dio_any_type(entry->other))
        return;
    entry->active = !entry->active;
    if (entry->active) {
        if (entering)
            entry->index = entry->index < dio_list_count(*list) ? dio_list_count(*list) - entry->index : 0;
        dio_value_assign(type->element, dio_list_insert(list, type, entry->index), dio_any_value(entry->other));
        return;
    }
    // It is where it was put, unless play has moved it.
    for (uint32_t index = dio_list_count(*list); !is_item(*list, entry->index, entry) && index;)
        entry->index = --index;
    if (is_item(*list, entry->index, entry)) {
        dio_list_remove(list, entry->index);
        entry->index = entering ? entry->index : dio_list_count(*list) - entry->index;
    } else {
        block_release(entry->other.block);
        entry->other.block = NULL;
    }
}

static void swap_need(working_part *part, undo *entry, bool entering) {
    const dio_field *whole = &entry->component->value;
    bool is_collection = whole->type->kind == DIO_LIST || whole->type->kind == DIO_MAP;
    if (entering && (entry->active = !part->present)) {
        dio_value_copy(whole->type, part->stored.value, whole->defaults);
        part->present = true;
    }
    // A list or a map that others have added to stays, as `threads` must.
    if (!entering && entry->active && part->present &&
        (!is_collection || dio_value_equal(whole->type, part->stored.value, whole->defaults))) {
        dio_value_release(whole->type, part->stored.value);
        part->present = false;
    }
}

void swap_undo(workbench *bench, undo *entry, bool entering) {
    working_part *part = bench_part(bench, entry->component);
    if (entry->kind == UNDO_NEED)
        swap_need(part, entry, entering);
    else if (entry->kind == UNDO_VALUE && !entry->step_count)
        swap_component(part, entry);
    else if (part->present && entry->kind == UNDO_VALUE)
        swap_value(part, entry);
    else if (part->present)
        swap_item(part, entry, entering);
}

bool log_touches(const undo_log *log, const dio_component *component) {
    for (uint32_t i = 0; i < log->entries.count; i++)
        if (log->entries.items[i].component == component)
            return true;
    return false;
}

bool brings(const undo_log *log, const dio_component *component) {
    for (uint32_t i = 0; i < log->entries.count; i++)
        if (log->entries.items[i].kind == UNDO_NEED && log->entries.items[i].active &&
            log->entries.items[i].component == component)
            return true;
    return false;
}

void copy_undo_log(const undo_log *from, undo_log *to) {
    for (uint32_t i = 0; i < from->entries.count; i++) {
        undo entry = from->entries.items[i];
        dio_path_step *steps = dio_arena_copy(&to->paths, entry.steps, entry.step_count * sizeof *steps);
        for (uint32_t j = 0; j < entry.step_count; j++)
            if (steps[j].name)
                steps[j].name = dio_arena_string(&to->paths, steps[j].name, strlen(steps[j].name));
        const dio_type *type = dio_any_type(entry.other);
        entry.steps = steps;
        entry.other = (dio_any){0};
        if (type)
            dio_any_set(&entry.other, type, dio_any_value(from->entries.items[i].other));
        DIO_PUSH(&to->entries, entry);
    }
}

undo_log lift_layer(workbench *bench, const undo_log *log) {
    undo_log copy = {0};
    copy_undo_log(log, &copy);
    for (uint32_t i = copy.entries.count; i--;)
        swap_undo(bench, &copy.entries.items[i], false);
    return copy;
}

void free_undo_log(undo_log *log) {
    for (uint32_t i = 0; i < log->entries.count; i++)
        block_release(log->entries.items[i].other.block);
    free(log->entries.items);
    dio_arena_free(&log->paths);
}

// Watches the reader, which tells of each value before it edits it.
typedef struct recorder {
    undo_log *log;
    working_part *part;
    void *before; // the component before the edit, or null
    bool covered; // everything deeper than the last step that was recorded is recorded with it
    uint32_t covered_depth;
    DIO_ARRAY(undo) lists; // those that are patched, each with its items as they were
} recorder;

static uint32_t depth_of(const read_step *step) {
    return step->outer ? 1 + depth_of(step->outer) : 0;
}

static undo entry_at(recorder *watch, const read_step *step, uint32_t depth) {
    dio_arena *arena = &watch->log->paths;
    dio_path_step *steps = depth ? dio_arena_allocate(arena, depth * sizeof *steps) : NULL;
    for (uint32_t i = depth; i--; step = step->outer)
        steps[i] = (dio_path_step){step->name && step->exact ? dio_arena_string(arena, step->name, strlen(step->name))
                                                             : step->name,
                                   step->index};
    return (undo){.kind = UNDO_VALUE, .component = watch->part->stored.component, .steps = steps, .step_count = depth};
}

// Whether a patch goes on into the parts of this value, each of which is then told of in turn.
static bool is_patched_by_parts(const dio_type *type, const void *value) {
    if (type->kind == DIO_ANY)
        type = dio_any_type(*(const dio_any *)value);
    else if (type->kind == DIO_OPTIONAL)
        type = *(const bool *)value ? type->element : NULL;
    return type && type->kind != DIO_CHOICE;
}

// One patch may both take items out of a list and append to it.
static bool is_watched(const recorder *watch, const undo *entry) {
    for (const undo *known = watch->lists.items; known && known < watch->lists.items + watch->lists.count; known++) {
        bool same = known->step_count == entry->step_count;
        for (uint32_t i = 0; same && i < entry->step_count; i++) {
            dio_path_step one = known->steps[i], other = entry->steps[i];
            same = one.name && other.name ? strcmp(one.name, other.name) == 0
                                          : one.name == other.name && one.index == other.index;
        }
        if (same)
            return true;
    }
    return false;
}

static void record(void *data, const read_step *step, const dio_type *type, edit_kind kind, dio_place place) {
    (void)type, (void)place;
    recorder *watch = data;
    uint32_t depth = depth_of(step);
    if (watch->covered && depth > watch->covered_depth)
        return;
    watch->covered = false;
    undo entry = entry_at(watch, step, depth);
    dio_field found;
    // The reader has made a map's new key by now, so what was there is asked of the copy from before the edit.
    const void *old = watch->before ? follow(&entry, depth, watch->before, false, &found) : NULL;
    const dio_type *collection;
    dio_list *list = old && kind == EDIT_PATCH ? follow_to_collection(&entry, depth, watch->before, &collection) : NULL;
    if (list && collection->kind == DIO_LIST) {
        if (!is_watched(watch, &entry)) {
            dio_any_set(&entry.other, collection, list);
            DIO_PUSH(&watch->lists, entry);
        }
    } else if (old && kind == EDIT_PATCH && is_patched_by_parts(found.type, old) && depth + 1 < DIO_MAX_PATH_STEPS) {
        return;
    } else {
        if (old)
            dio_any_set(&entry.other, found.type, old);
        DIO_PUSH(&watch->log->entries, entry);
    }
    watch->covered = true;
    watch->covered_depth = depth;
}

static void record_item(undo_log *log, undo entry, const dio_type *element, dio_list list, uint32_t index,
                        uint32_t place, bool active) {
    entry.kind = UNDO_ITEM;
    entry.active = active;
    entry.index = place;
    entry.other = (dio_any){0};
    dio_any_set(&entry.other, element, list.block->data + (size_t)index * element->size);
    DIO_PUSH(&log->entries, entry);
}

// A patch takes items out of a list and appends others, so what is left of the old list starts the new one.
static void record_items(const recorder *watch, const undo *entry) {
    const dio_type *type;
    const dio_list *now = follow_to_collection(entry, entry->step_count, watch->part->stored.value, &type);
    dio_list old = *(const dio_list *)dio_any_value(entry->other);
    if (!now || type != dio_any_type(entry->other))
        return;
    size_t size = type->element->size;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < dio_list_count(old); i++) {
        if (kept < dio_list_count(*now) &&
            dio_value_equal(type->element, old.block->data + i * size, now->block->data + kept * size))
            kept++;
        else
            record_item(watch->log, *entry, type->element, old, i, kept, false);
    }
    for (; kept < dio_list_count(*now); kept++)
        record_item(watch->log, *entry, type->element, *now, kept, kept, true);
}

static void need(workbench *bench, const dio_component *component, undo_log *log) {
    undo entry = {.kind = UNDO_NEED, .component = component};
    swap_undo(bench, &entry, true);
    if (log)
        DIO_PUSH(&log->entries, entry);
}

void apply_with_undo(workbench *bench, editor *edits, const edit *change, bool forgiving, undo_log *log) {
    const dio_component *component = change->component;
    const dio_type *type = component->value.type;
    for (uint32_t i = 0; change->kind != EDIT_REMOVE && i < component->dependency_count; i++)
        need(bench, component->dependencies[i], log);
    if (change->kind == EDIT_KEEP || change->kind == EDIT_PATCH || (change->kind == EDIT_REPLACE && change->inner_key))
        need(bench, component, log);
    working_part *part = bench_part(bench, component);
    recorder watch = {
        .log = log, .part = part, .before = part->present ? dio_arena_allocate(&bench->arena, component->size) : NULL};
    if (watch.before)
        dio_value_copy(type, watch.before, part->stored.value);
    edits->trace = log ? record : NULL;
    edits->trace_context = &watch;
    apply_edit(edits, change, part->stored.value, &part->present, forgiving);
    edits->trace = NULL;
    for (uint32_t i = 0; i < watch.lists.count; i++) {
        record_items(&watch, &watch.lists.items[i]);
        block_release(watch.lists.items[i].other.block);
    }
    free(watch.lists.items);
    if (watch.before)
        dio_value_release(type, watch.before);
}
