// `threads`, `triggers` and a state's `exit`. Each is written in several forms, and comes down to edits of one
// ordinary component, a map by name; what has no name gets the next free number.
#include "resolver.h"

static const dio_node *wrap(resolver *work, const char *key, const dio_node *value, dio_place place) {
    dio_node *map = dio_arena_allocate(work->arena, sizeof *map);
    dio_map_node_add(work->arena, map, key, *value);
    map->place = ((dio_entry *)map->entries)->key.place = place;
    return map;
}

static edit section_edit(const resolver *work, const char *component, const context *where, const char *key,
                         dio_place place, const dio_node *node) {
    edit_kind kind;
    if (key)
        split_operator(key, &kind);
    return (edit){.component = dio_schema_component(work->editor.library->schema, component),
                  .node = node,
                  .inner_key = key,
                  .where = where,
                  .key = place,
                  .kind = key && kind != EDIT_REMOVE ? EDIT_PATCH : EDIT_REMOVE};
}

static const dio_node *as_list(resolver *work, const dio_node *steps) {
    if (steps->kind != DIO_NODE_MAP)
        return steps;
    dio_node list = dio_make_list(steps, 1);
    list.place = steps->place;
    list.has_placeholder = steps->has_placeholder;
    return dio_arena_copy(work->arena, &list, sizeof list);
}

// Steps are written in place, or in a file. The edit's key is the thread's name with its operator; without one, the
// file's stem or a number names it.
static bool thread_edit(resolver *work, const layer *from, const char *key, dio_place place, const dio_node *steps,
                        edit *made) {
    const context *where = from->where;
    steps = settle(work, steps, where);
    if (steps->kind == DIO_NODE_SCALAR) {
        const blueprint *file = find_named(&work->editor, where, steps);
        if (!file || !(where = enter_blueprint(work, file, where, steps->place, "run as a thread here", false)))
            return false;
        key = *key ? key : file->name;
        steps = file->keys;
    }
    bool removes = *key == '-' && steps->kind == DIO_NODE_NULL;
    const char *inner = *key == '+' ? "+steps" : "steps";
    *made = section_edit(work, "std.threads", where, key, place,
                         removes || *key == '-' ? steps : wrap(work, inner, as_list(work, steps), place));
    return true;
}

static void add_thread(resolver *work, draft *entity, const layer *from, const char *key, dio_place place,
                       const dio_node *steps) {
    edit made;
    if (thread_edit(work, from, key, place, steps, &made))
        add_edit(work, entity, made);
}

static bool is_list_of(const dio_node *node, dio_node_kind one, dio_node_kind other) {
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        if (node->items[i].kind != one && node->items[i].kind != other)
            return false;
    return node->kind == DIO_NODE_LIST;
}

void read_threads(resolver *work, draft *entity, const layer *from, const dio_entry *entry, edit_kind kind) {
    const dio_node *node = settle(work, &entry->value, from->where);
    if (kind == EDIT_REMOVE) {
        add_edit(work, entity, section_edit(work, "std.threads", from->where, NULL, entry->key.place, node));
    } else if (node->kind == DIO_NODE_MAP) {
        for (const dio_entry *named = node->entries; named < node->entries + node->count; named++)
            add_thread(work, entity, from, settle(work, &named->key, from->where)->text, named->key.place,
                       &named->value);
    } else if (is_list_of(node, DIO_NODE_SCALAR, DIO_NODE_LIST)) {
        for (uint32_t i = 0; i < node->count; i++)
            add_thread(work, entity, from, "", node->items[i].place, &node->items[i]);
    } else if (node->kind == DIO_NODE_LIST || node->kind == DIO_NODE_SCALAR) {
        add_thread(work, entity, from, "", entry->key.place, node);
    }
}

void read_exit(resolver *work, draft *entity, const layer *from, const dio_entry *entry) {
    edit made;
    if (!thread_edit(work, from, "", entry->key.place, &entry->value, &made))
        return;
    made.inner_key = "";
    made.stays = made.on_exit = true;
    add_edit(work, entity, made);
}

static bool is_section_key(const dio_entry *entry, const char *name) {
    return dio_same_key(entry->key.text, name);
}

// A trigger as its type reads it: `do` may be one step, and in the map form the key is the event.
static const dio_node *make_trigger(resolver *work, const dio_node *event, const dio_node *written) {
    dio_node *trigger = dio_arena_allocate(work->arena, sizeof *trigger);
    if (event)
        dio_map_node_add(work->arena, trigger, "on", *event);
    if (written->kind != DIO_NODE_MAP)
        dio_map_node_add(work->arena, trigger, written->kind == DIO_NODE_LIST ? "do" : "state", *written);
    for (uint32_t i = 0; written->kind == DIO_NODE_MAP && i < written->count; i++) {
        const dio_entry *entry = &written->entries[i];
        dio_map_node_add(work->arena, trigger, "",
                         is_section_key(entry, "do") ? *as_list(work, &entry->value) : entry->value);
        ((dio_entry *)trigger->entries)[trigger->count - 1].key = entry->key;
    }
    trigger->place = written->place;
    return trigger;
}

void read_triggers(resolver *work, draft *entity, const layer *from, const dio_entry *entry, edit_kind kind) {
    const dio_node *node = settle(work, &entry->value, from->where);
    if (kind == EDIT_REMOVE)
        add_edit(work, entity, section_edit(work, "std.triggers", from->where, NULL, entry->key.place, node));
    else if (node->kind == DIO_NODE_SCALAR)
        dio_report_expected(work->editor.diagnostics, node, "a map of events to states, or a list of triggers");
    for (uint32_t i = 0; kind != EDIT_REMOVE && node->kind == DIO_NODE_MAP && i < node->count; i++) {
        const dio_node *key = settle(work, &node->entries[i].key, from->where),
                       *value = settle(work, &node->entries[i].value, from->where);
        edit_kind own_kind;
        split_operator(key->text, &own_kind);
        value = own_kind == EDIT_REMOVE ? value : make_trigger(work, own_kind == EDIT_PATCH ? NULL : key, value);
        add_edit(work, entity, section_edit(work, "std.triggers", from->where, key->text, key->place, value));
    }
    for (uint32_t i = 0; kind != EDIT_REMOVE && node->kind == DIO_NODE_LIST && i < node->count; i++) {
        const dio_node *item = settle(work, &node->items[i], from->where);
        if (item->kind == DIO_NODE_MAP)
            add_edit(work, entity,
                     section_edit(work, "std.triggers", from->where, "", item->place, make_trigger(work, NULL, item)));
        else
            dio_report_expected(work->editor.diagnostics, item, "a trigger, as in {on: EVENT, state: NAME}");
    }
}
