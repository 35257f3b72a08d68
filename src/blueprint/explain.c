// Where a value came from. Nothing is stored for this: the recipe's edits are replayed, and watched.
#include "../schema/writer.h"
#include "factory.h"

const char *id_in_arena(void *data, dio_entity entity, dio_arena *arena) {
    const library *self = data;
    if (!is_alive(self->world, entity))
        return NULL;
    // Scripts ask for a scene's in every tick, and it is only its name.
    origin made = origin_of(self, entity);
    if (!made.number && !made.node)
        return dio_arena_format(arena, "%s", name_text(self, made.from->labels[0]->name));
    dio_text id = {0};
    add_id(self, entity, &id);
    const char *kept = dio_arena_string(arena, id.bytes, id.length);
    dio_text_free(&id);
    return kept;
}

dio_node show_value(library *self, const dio_type *type, const void *value, dio_arena *arena) {
    return write_value(&(writer){arena, id_in_arena, self}, type, value);
}

typedef struct watcher {
    dio_path path;
    bool named; // the edit wrote the property or something in it
    uint32_t depth;
    dio_place place; // of the key that comes nearest to the property
    const dio_diagnostics *faults;
    uint64_t failures; // when the last value was met
    bool is_inside;    // that value is the property, or in it
    bool faulty;       // one such could not be read
} watcher;

// Gives each step of the path the spelling that the reader reports.
static dio_path canonical_path(const dio_path *written) {
    dio_path path = *written;
    const dio_type *type = path.component->value.type;
    for (uint32_t i = 0; type && i < path.count; i++) {
        dio_path_step *step = &path.steps[i];
        while (type->kind == DIO_OPTIONAL)
            type = type->element;
        const dio_field *field = step->name                        ? dio_type_field(type, step->name)
                                 : step->index < type->field_count ? &type->fields[step->index]
                                                                   : NULL;
        if (field)
            step->name = field->declared.name;
        type = field ? field->type : type->element;
    }
    return path;
}

// How many steps lie between the component and this one, or UINT32_MAX if they turn off the path.
static uint32_t depth_on_path(const dio_path *path, const read_step *step) {
    if (!step->outer)
        return 0;
    uint32_t depth = depth_on_path(path, step->outer);
    if (depth >= path->count)
        return depth == UINT32_MAX ? depth : depth + 1;
    const dio_path_step *wanted = &path->steps[depth];
    bool same = wanted->name && step->name ? strcmp(wanted->name, step->name) == 0
                                           : !wanted->name && !step->name && wanted->index == step->index;
    return same ? depth + 1 : UINT32_MAX;
}

static void note_faults(watcher *seen, bool enters) {
    seen->faulty |= seen->is_inside && seen->faults->failures != seen->failures;
    seen->failures = seen->faults->failures;
    seen->is_inside = enters;
}

static void watch(void *data, const read_step *step, const dio_type *type, edit_kind kind, dio_place place) {
    (void)type, (void)kind;
    watcher *seen = data;
    uint32_t depth = depth_on_path(&seen->path, step);
    note_faults(seen, depth >= seen->path.count && depth != UINT32_MAX);
    if (depth > seen->path.count)
        return;
    seen->named |= depth == seen->path.count;
    if (depth >= seen->depth && place.file) {
        seen->depth = depth;
        seen->place = place;
    }
}

// One component's value as the edits are replayed.
typedef struct replay {
    library *library;
    watcher seen;
    dio_diagnostics ignored;
    dio_arena arena;
    void *value;
    bool present;
} replay;

static void begin_replay(replay *run, library *self, const dio_path *path) {
    *run = (replay){.library = self, .seen = {.path = canonical_path(path), .faults = &run->ignored}};
    run->value = dio_arena_allocate(&run->arena, path->component->size);
}

static void end_replay(replay *run) {
    dio_value_release(run->seen.path.component->value.type, run->value);
    dio_diagnostics_free(&run->ignored);
    dio_arena_free(&run->arena);
}

static void replay_edit(replay *run, const factory *from, const edit *change) {
    editor edits = make_editor(run->library, from->scene, &run->ignored);
    edits.trace = watch;
    edits.trace_context = &run->seen;
    run->seen.named = change->kind == EDIT_KEEP && !run->present && !run->seen.path.count;
    run->seen.depth = 0;
    run->seen.place = change->key;
    apply_edit(&edits, change, run->value, &run->present, true);
    note_faults(&run->seen, false);
    dio_arena_free(&edits.scratch);
}

// Symbols are resolved in a copy, since a later `-` looks for its items as they were written.
static dio_node current_value(replay *run, dio_entity entity, dio_arena *arena) {
    if (!run->present)
        return dio_make_null();
    const dio_type *type = run->seen.path.component->value.type;
    void *copy = dio_arena_allocate(&run->arena, type->size);
    dio_value_copy(type, copy, run->value);
    resolve_live(run->library, entity, type, copy, DIO_NOWHERE, NULL);
    dio_field found;
    const void *value = dio_path_follow(&run->seen.path, copy, false, &found, DIO_NOWHERE, &run->ignored);
    dio_node shown = value ? show_value(run->library, found.type, value, arena) : dio_make_null();
    dio_value_release(type, copy);
    return shown;
}

// A layer that does not name the property is listed only if it takes away what an earlier one gave, as replacing the
// whole component does: the last layer listed is then always the one that decides.
static void explain_recipe(replay *run, dio_entity entity, applied_recipe applied, dio_arena *arena,
                           explained_layers *layers) {
    for (const edit *change = applied.made->edits; change; change = change->next) {
        if (change->component != run->seen.path.component || change->on_exit)
            continue;
        replay_edit(run, applied.from, change);
        dio_node value = current_value(run, entity, arena);
        if (run->seen.named || (layers->count && !dio_same_json(&layers->items[layers->count - 1].value, &value)))
            DIO_PUSH(layers, (explained_layer){run->seen.place, value});
    }
}

void explain_property(library *self, dio_entity entity, const applied_recipe *attached, uint32_t attached_count,
                      const dio_path *path, dio_arena *arena, explained_layers *layers) {
    origin made = origin_of(self, entity);
    const instance *record = find_instance(self, made.number);
    scope open = *made.from->arguments;
    if (record && record->arguments.block) {
        made.from->arguments->arguments = dio_document_root(record->arguments);
        made.from->arguments->mode = SCOPE_GIVEN;
    }
    replay run;
    begin_replay(&run, self, path);
    explain_recipe(&run, entity, (applied_recipe){made.from, recipe_at(made.from, made.node)}, arena, layers);
    for (uint32_t i = 0; i < attached_count; i++)
        explain_recipe(&run, entity, attached[i], arena, layers);
    end_replay(&run);
    *made.from->arguments = open;
}

dio_place place_of_property(const factory *from, const recipe *made, const dio_path *path, const dio_trail **trail,
                            bool *misread) {
    replay run;
    begin_replay(&run, from->library, path);
    dio_place place = DIO_NOWHERE;
    uint32_t depth = 0;
    for (const edit *change = made->edits; change; change = change->next) {
        if (change->component != path->component)
            continue;
        replay_edit(&run, from, change);
        if (run.seen.depth >= depth) {
            depth = run.seen.depth;
            place = run.seen.place;
            *trail = &change->where->trail;
        }
    }
    *misread = run.seen.faulty;
    end_replay(&run);
    return place;
}
