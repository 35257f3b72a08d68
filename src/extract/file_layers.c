// A state's layers, however many files they came from, as one patch; and the sections that components are written in.
#include "extraction.h"

// One value on both sides of a layer. Either side is null where it is absent.
typedef struct sides {
    const dio_type *type;
    const char *before, *after, *defaults;
    const struct sides *outer;
    const char *name;
    uint32_t depth;
} sides;

typedef struct patching {
    extraction *work;
    const undo_log *log;
    const dio_component *component;
} patching;

typedef enum naming { NOT_NAMED, PATCHED, REPLACED } naming;

// A layer also sets what happens to have that value already, which only its log shows.
static naming how_named(const patching *job, const sides *value) {
    naming how = NOT_NAMED;
    for (uint32_t i = 0; i < job->log->entries.count; i++) {
        const undo *entry = &job->log->entries.items[i];
        bool matches = entry->component == job->component && entry->step_count >= value->depth;
        for (const sides *at = value; matches && at->depth; at = at->outer)
            matches = entry->steps[at->depth - 1].name && strcmp(entry->steps[at->depth - 1].name, at->name) == 0;
        if (matches && entry->kind == UNDO_VALUE && entry->step_count == value->depth)
            return REPLACED;
        how = matches ? PATCHED : how;
    }
    return how;
}

static sides contents(sides value) {
    if (value.type->kind == DIO_OPTIONAL && *value.before && *value.after) {
        value.before += value.type->fields->offset;
        value.after += value.type->fields->offset;
        value.defaults = value.type->fields->defaults;
        value.type = value.type->element;
    } else if (value.type->kind == DIO_ANY) {
        dio_any before = *(const dio_any *)value.before, after = *(const dio_any *)value.after;
        if (!dio_any_type(before) || dio_any_type(before) != dio_any_type(after))
            return value;
        value.type = dio_any_type(before);
        value.before = dio_any_value(before);
        value.after = dio_any_value(after);
        value.defaults = value.type->defaults;
    }
    return value;
}

// Returns false if that cannot be said, since `-` takes out the first of equal items.
static bool add_list_patch(extraction *work, dio_node *map, const sides *value) {
    const dio_type *element = value->type->element;
    dio_list before = *(const dio_list *)value->before, after = *(const dio_list *)value->after;
    const char *old = dio_list_items(before), *now = dio_list_items(after);
    dio_node removed = dio_make_list(NULL, 0), added = dio_make_list(NULL, 0);
    size_t kept = 0, size = element->size;
    for (size_t i = 0; i < dio_list_count(before); i++) {
        if (kept < dio_list_count(after) && dio_value_equal(element, old + i * size, now + kept * size)) {
            kept++;
            continue;
        }
        for (size_t j = 0; j < kept; j++)
            if (dio_value_equal(element, old + i * size, now + j * size))
                return false;
        dio_list_node_add(&work->arena, &removed, file_value(work, element, old + i * size, element->defaults));
    }
    for (; kept < dio_list_count(after); kept++)
        dio_list_node_add(&work->arena, &added, file_value(work, element, now + kept * size, element->defaults));
    if (removed.count)
        add_file_entry(work, map, "-", value->name, removed);
    if (added.count || !removed.count)
        add_file_entry(work, map, "+", value->name, added);
    return true;
}

static bool add_patch(const patching *job, dio_node *map, const sides *value);

static bool patch_key(const patching *job, dio_node *map, const sides *outer, const char *key) {
    const dio_type *element = outer->type->element;
    return is_passing_thread(job->work, element, key) ||
           add_patch(job, map,
                     &(sides){element, dio_map_find(*(const dio_map *)outer->before, key),
                              dio_map_find(*(const dio_map *)outer->after, key), element->defaults, outer, key,
                              outer->depth + 1});
}

static bool patch_parts(const patching *job, dio_node *map, const sides *value) {
    bool good = true;
    for (uint32_t i = 0; good && i < file_field_count(job->work, value->type); i++) {
        const dio_field *field = &value->type->fields[i];
        good = !field->can_clone ||
               add_patch(job, map,
                         &(sides){field->type, value->before + field->offset, value->after + field->offset,
                                  value->defaults + field->offset, value, field->declared.name, value->depth + 1});
    }
    if (value->type->kind != DIO_MAP)
        return good;
    dio_map before = *(const dio_map *)value->before, after = *(const dio_map *)value->after;
    for (uint32_t i = 0; good && i < dio_map_count(before); i++)
        good = dio_map_find(after, dio_map_key(before, i)) || patch_key(job, map, value, dio_map_key(before, i));
    for (uint32_t i = 0; good && i < dio_map_count(after); i++)
        good = patch_key(job, map, value, dio_map_key(after, i));
    return good;
}

// Returns false if the name can take no operator, as `1` cannot, so that what holds it must be replaced whole.
static bool add_patch(const patching *job, dio_node *map, const sides *value) {
    extraction *work = job->work;
    naming how = how_named(job, value);
    bool has_both = value->before && value->after;
    bool differs =
        has_both ? !dio_value_equal(value->type, value->before, value->after) : value->before != value->after;
    if (!how && !differs)
        return true;
    bool takes_sign = key_needs_sign(dio_arena_format(&work->arena, "+%s", value->name));
    if (!value->after) {
        add_file_entry(work, map, "-", value->name, dio_make_null());
        return takes_sign;
    }
    bool patches = has_both && how != REPLACED && takes_sign;
    sides inner = patches ? contents(*value) : *value;
    dio_kind kind = inner.type->kind;
    dio_node parts = dio_make_map(NULL, 0);
    if (patches && kind == DIO_LIST && add_list_patch(work, map, &inner))
        return true;
    if (patches && (kind == DIO_MAP || (kind >= DIO_VECTOR && kind <= DIO_STRUCT)) && patch_parts(job, &parts, &inner))
        add_file_entry(work, map, "+", value->name, parts);
    else if (differs || how == REPLACED)
        add_file_entry(work, map, key_needs_sign(value->name) ? "+" : "", value->name,
                       file_value(work, value->type, value->after, value->defaults));
    return !key_needs_sign(value->name) || !has_both || kind < DIO_VECTOR || patches;
}

dio_node file_patch(extraction *work, workbench *before, workbench *after, const undo_log *log) {
    dio_node map = dio_make_map(NULL, 0);
    for (uint32_t i = 0; i < before->parts.count; i++)
        bench_part(after, before->parts.items[i]->stored.component);
    for (uint32_t i = 0; i < after->parts.count; i++) {
        const working_part *now = after->parts.items[i], *old = bench_part(before, now->stored.component);
        const dio_field *whole = &now->stored.component->value;
        patching job = {work, log, now->stored.component};
        sides value = {whole->type, old->present ? old->stored.value : NULL, now->present ? now->stored.value : NULL,
                       whole->defaults, .name = job.component->name};
        // A patch makes a component that is missing.
        bool has_parts =
            whole->type->kind == DIO_STRUCT || whole->type->kind == DIO_LIST || whole->type->kind == DIO_MAP;
        if (!value.before && value.after && has_parts && how_named(&job, &value) == PATCHED)
            value.before = whole->defaults;
        add_patch(&job, &map, &value);
    }
    return map;
}

static bool is_numbered(extraction *work, const dio_node *map, const char *layer_name) {
    for (uint32_t i = 0; i < map->count; i++)
        if (strcmp(map->entries[i].key.text, dio_arena_format(&work->arena, "%s#%u", layer_name, i + 1)) != 0)
            return false;
    return true;
}

static dio_node values_of(extraction *work, const dio_node *map) {
    dio_node list = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < map->count; i++)
        dio_list_node_add(&work->arena, &list, map->entries[i].value);
    return list;
}

// These two return a null node for what the section cannot say.
static dio_node threads_section(extraction *work, const dio_node *threads, const char *layer_name) {
    dio_node map = dio_make_map(NULL, 0);
    for (const dio_entry *entry = threads->entries; entry < threads->entries + threads->count; entry++) {
        const dio_node *steps = dio_node_find(&entry->value, "steps");
        if (!steps || !steps->count || key_needs_sign(entry->key.text))
            return dio_make_null();
        dio_map_node_add(&work->arena, &map, entry->key.text, *steps);
    }
    return !is_numbered(work, &map, layer_name) ? map : map.count == 1 ? map.entries->value : values_of(work, &map);
}

static dio_node triggers_section(extraction *work, const dio_node *triggers, const char *layer_name) {
    if (is_numbered(work, triggers, layer_name))
        return values_of(work, triggers);
    dio_node map = dio_make_map(NULL, 0);
    for (const dio_entry *entry = triggers->entries; entry < triggers->entries + triggers->count; entry++) {
        const dio_node *event = dio_node_find(&entry->value, "on");
        if (!event || event->kind != DIO_NODE_SCALAR || strcmp(event->text, entry->key.text) != 0)
            return dio_make_null();
        dio_node rest = dio_make_map(entry->value.entries + 1, entry->value.count - 1);
        const dio_node *state = rest.count == 1 ? dio_node_find(&rest, "state") : NULL;
        dio_map_node_add(&work->arena, &map, entry->key.text, state ? *state : rest);
    }
    return map;
}

void add_file_sections(extraction *work, dio_node *keys, const char *section, dio_node components,
                       const char *layer_name) {
    const dio_schema *schema = work->game->schema;
    dio_node rest = dio_make_map(NULL, 0), threads = dio_make_null(), triggers = dio_make_null();
    for (uint32_t i = 0; i < components.count; i++) {
        const dio_entry *entry = &components.entries[i];
        edit_kind kind;
        const dio_component *named = dio_schema_component(schema, split_operator(entry->key.text, &kind));
        // The sections always merge, so in a state they cannot stand for a replacement.
        bool merges = entry->value.count && kind == (*layer_name ? EDIT_PATCH : EDIT_REPLACE);
        dio_node moved = dio_make_null();
        if (merges && named == dio_schema_component(schema, "std.threads"))
            moved = threads = threads_section(work, &entry->value, layer_name);
        else if (merges && named == dio_schema_component(schema, "std.triggers"))
            moved = triggers = triggers_section(work, &entry->value, layer_name);
        if (moved.kind == DIO_NODE_NULL)
            dio_map_node_add(&work->arena, &rest, entry->key.text, entry->value);
    }
    if (rest.count)
        dio_map_node_add(&work->arena, keys, section, rest);
    if (threads.kind != DIO_NODE_NULL)
        dio_map_node_add(&work->arena, keys, "threads", threads);
    if (triggers.kind != DIO_NODE_NULL)
        dio_map_node_add(&work->arena, keys, "triggers", triggers);
}
