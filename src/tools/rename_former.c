// Leaving a `was`, by which old files and old saves still find what was renamed.
#include "rename.h"

static dio_node former_name(plan *work) {
    const subject *renamed = work->renamed;
    const char *numbered = dio_arena_format(&work->arena, "%s#%u", renamed->name, renamed->ordinal);
    return dio_make_string(&work->arena, renamed->ordinal ? numbered : renamed->name);
}

static dio_node former_names(plan *work) {
    dio_node list = dio_make_list(NULL, 0);
    dio_list_node_add(&work->arena, &list, former_name(work));
    return list;
}

// A body that is one scalar, or nothing, grows into a map with the scalar under `key`.
static dio_node grown(plan *work, const char *key, const dio_node *scalar) {
    dio_node map = dio_make_map(NULL, 0);
    if (scalar->kind == DIO_NODE_SCALAR)
        dio_map_node_add(&work->arena, &map, key, *scalar);
    dio_map_node_add(&work->arena, &map, "was", former_names(work));
    return map;
}

static void extend_was(plan *work, dio_editing *editing, const dio_node *was) {
    const subject *renamed = work->renamed;
    const dio_node *names;
    // A name that is taken back is no longer a former one.
    for (uint32_t i = 0, count = dio_node_several(was, &names); i < count; i++)
        if (names[i].kind == DIO_NODE_SCALAR && (renamed->declared ? dio_same_name(names[i].text, renamed->new_name)
                                                                   : strcmp(names[i].text, renamed->new_name) == 0)) {
            dio_edit_text(editing, &names[i], 0, names[i].count, former_name(work).text);
            return;
        }
    dio_node list = dio_make_list(NULL, 0);
    if (was->kind == DIO_NODE_SCALAR)
        dio_list_node_add(&work->arena, &list, *was);
    dio_list_node_add(&work->arena, &list, former_name(work));
    if (was->kind == DIO_NODE_LIST)
        dio_edit_add_item(editing, was, former_name(work));
    else
        dio_edit_replace(editing, was, list);
}

static void leave_was(plan *work, dio_editing *editing, const dio_node *body, const dio_entry *after, const char *key) {
    const dio_entry *was = dio_node_find_key(body, "was");
    if (was)
        extend_was(work, editing, &was->value);
    else if (body->kind == DIO_NODE_MAP)
        dio_edit_add_entry(editing, body, after, "was", former_names(work));
    else
        dio_edit_replace(editing, body, grown(work, key, body));
}

void mark_blueprint(plan *work, const blueprint *marked) {
    changed_file *changed = marked->keys->kind == DIO_NODE_LIST ? NULL : open_file(work, marked->file, DIO_NOWHERE);
    if (!changed)
        return;
    const dio_entry *was = dio_node_find_key(marked->keys, "was");
    const dio_spot *spot = dio_editing_find(changed->editing, was ? was->key.place : marked->keys->place);
    if (!spot || (marked->keys->kind == DIO_NODE_NULL && !marked->keys->place.end))
        dio_edit_add_entry(changed->editing, NULL, NULL, "was", former_names(work));
    else
        leave_was(work, changed->editing, was ? spot->parent->node : spot->node, NULL, "import");
}

// What had its name from a path gets one of its own.
static void name_path(plan *work, dio_editing *editing, const dio_spot *path) {
    const subject *renamed = work->renamed;
    dio_node map = dio_make_map(NULL, 0), name = dio_make_string(&work->arena, renamed->new_name);
    if (!renamed->scene_file) {
        dio_map_node_add(&work->arena, &map, name.text, grown(work, "import", path->node));
    } else if (path->entry) {
        dio_edit_add_entry(editing, path->parent->node, path->entry, "name", name);
        return;
    } else {
        dio_map_node_add(&work->arena, &map, "source", *path->node);
        dio_map_node_add(&work->arena, &map, "name", name);
    }
    dio_edit_replace(editing, path->node, map);
}

void rename_declaration(plan *work, const use *declaring) {
    const subject *renamed = work->renamed;
    changed_file *changed = open_file(work, declaring->place.file, declaring->place);
    const dio_spot *spot = changed ? dio_editing_find(changed->editing, declaring->place) : NULL;
    // Another spelling of the same name needs none.
    if (!spot || work->leaves_no_was || (renamed->declared && dio_same_name(renamed->name, renamed->new_name)))
        return;
    const dio_entry *entry = spot->entry;
    bool is_key = entry && spot->node == &entry->key,
         is_alias = is_key && entry->value.place.start < entry->key.place.start;
    if (declaring->kind == USE_BLUEPRINT)
        name_path(work, changed->editing, spot);
    if (renamed->scene_file)
        mark_blueprint(work, renamed->scene_file);
    else if (declaring->kind == USE_COMPONENT)
        leave_was(work, changed->editing, spot->parent->node, entry, NULL);
    else if (spot->node->kind == DIO_NODE_MAP)
        leave_was(work, changed->editing, spot->node, NULL, NULL);
    else if (is_key && !is_alias)
        leave_was(work, changed->editing, &entry->value, NULL, declaring->kind == USE_FIELD ? "type" : "import");
    else if (declaring->kind != USE_BLUEPRINT)
        dio_report(work->diagnostics, DIO_REFUSED, declaring->place, "there is nowhere to leave a 'was', since %s",
                   is_alias ? "the value is a YAML alias" : "the name comes from a parameter");
}
