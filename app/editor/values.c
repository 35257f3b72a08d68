// Writing a property into a file: here, or in the layer that it comes from.
#include "sites.h"

#include <diorama/properties.h>

#include <stdlib.h>

typedef struct writing {
    const request *asked;
    dio_outline_node node;
    const char *address, *property;
    dio_entity entity; // null if the node has none now
    dio_path path;
    const dio_node *value;
    dio_node before; // what the property was
    void *trial;     // the component as it is to be
} writing;

// Tries the value on a copy of the component, so that a wrong one never reaches a file.
static bool begin_writing(writing *work, const request *asked, dio_outline_node node, const char *property,
                          const dio_node *value) {
    *work = (writing){.asked = asked, .node = node, .property = property, .value = value};
    if (!node.from || !dio_path_parse(dio_game_schema(asked->game), property, DIO_NOWHERE, asked->arena, &work->path,
                                      asked->diagnostics))
        return false;
    work->address = address_of(editor_of(asked), node, asked->arena);
    work->entity = node.group ? 0 : dio_find_entity(asked->game, work->address, NULL);
    const dio_component *component = work->path.component;
    const void *live = dio_get(dio_game_world(asked->game), work->entity, component);
    work->trial = dio_arena_allocate(asked->arena, component->size);
    dio_value_copy(component->value.type, work->trial, live ? live : component->value.defaults);
    dio_field field;
    void *inner = dio_path_follow(&work->path, work->trial, true, &field, DIO_NOWHERE, asked->diagnostics);
    if (inner)
        work->before = dio_write_value(asked->game, field.type, inner, asked->arena);
    return inner && dio_read_value(asked->game, work->entity, &field, inner, value, true, asked->diagnostics);
}

static void end_writing(writing *work) {
    if (work->trial)
        dio_value_release(work->path.component->value.type, work->trial);
}

// All that the first steps of the path lead to, once it has the new value.
static dio_node whole_value(const writing *work, uint32_t steps) {
    dio_path start = work->path;
    start.count = steps;
    dio_field field;
    const void *inner = steps < work->path.count
                            ? dio_path_follow(&start, work->trial, false, &field, DIO_NOWHERE, work->asked->diagnostics)
                            : NULL;
    return inner ? dio_write_value(work->asked->game, field.type, inner, work->asked->arena) : *work->value;
}

static bool has_named_parts(const dio_type *type) {
    type = without_optional(type);
    return type->kind == DIO_STRUCT || type->kind == DIO_VECTOR || type->kind == DIO_MAP;
}

// Adds to the map the key for the step, and under it what leads to the value.
static void add_nested(const writing *work, const dio_type *type, uint32_t step, bool is_patch, record *into) {
    dio_field next = field_after(type, &work->path.steps[step]);
    bool goes_on = step + 1 < work->path.count && has_named_parts(next.type);
    record inner = new_record(into->arena);
    dio_node whole = whole_value(work, step + 1);
    if (goes_on)
        add_nested(work, next.type, step + 1, is_patch, &inner);
    bool needs_sign = (goes_on && is_patch) || operator_of(next.declared.name);
    put_node(into, dio_arena_format(into->arena, "%s%s", needs_sign ? "+" : "", next.declared.name),
             goes_on ? inner.node : spell_value(work->asked, work->address, &next, &whole, NULL));
}

// Where a value is written as a parameter, it is the default that changes.
static dio_node keep_parameters(const writing *work, const dio_node *old, const dio_node *before, dio_node value) {
    dio_arena *arena = work->asked->arena;
    if (!old || !old->has_placeholder ||
        (old->kind == DIO_NODE_SCALAR && dio_starts_with(old->text + strcspn(old->text, "$"), "$$(")))
        return value;
    if (before && dio_same_json(before, &value))
        return *old;
    if (old->kind == DIO_NODE_LIST && value.kind == DIO_NODE_LIST) {
        dio_node *items = dio_arena_copy(arena, value.items, value.count * sizeof *items);
        for (uint32_t i = 0; i < value.count && i < old->count; i++)
            items[i] = keep_parameters(
                work, &old->items[i],
                before && before->kind == DIO_NODE_LIST && i < before->count ? &before->items[i] : NULL, items[i]);
        return dio_make_list(items, value.count);
    }
    if (!sole_parameter(old, arena) || !strchr(old->text, ':'))
        return refuse_call(work->asked, "'%s' is made from a parameter there, so it is changed where that is given",
                           work->property);
    dio_text text = {0};
    dio_text_format(&text, "$(%s: ", sole_parameter(old, arena));
    dio_write_json(&value, false, &text);
    dio_text_put(&text, ')');
    value = dio_make_string(arena, text.bytes);
    dio_text_free(&text);
    return value;
}

static void remove_key(const writing *work, open_file *file, dio_route holder, const char *sign, const char *name) {
    dio_route route =
        dio_route_key(work->asked->arena, holder, dio_arena_format(work->asked->arena, "%s%s", sign, name));
    if (node_at(file, route))
        change_file(work->asked, file, (dio_amendment){.kind = DIO_AMEND_REMOVE, .route = route});
}

// The value is whole, so a key that patched or took away comes to replace.
static void write_whole(const writing *work, open_file *file, foothold at) {
    const request *asked = work->asked;
    const dio_node *old = node_at(file, at.route);
    dio_node value = whole_value(work, at.step);
    value = spell_value(asked, work->address, &at.field, &value, old);
    set_at(asked, file, at.route,
           keep_parameters(work, old, at.step == work->path.count ? &work->before : NULL, value));
    const char *name = without_operator(last_step(at.route)->text);
    dio_route holder = route_start(at.route, at.route.count - 1);
    if (is_index_step(last_step(at.route)) || operator_of(name))
        return;
    remove_key(work, file, holder, "-", name);
    if (!at.is_patch)
        return;
    remove_key(work, file, holder, "", name);
    change_file(
        asked, file,
        (dio_amendment){.kind = DIO_AMEND_RENAME, .route = at.route, .value = dio_make_string(asked->arena, name)});
}

static void write_value_at(const writing *work, open_file *file, foothold at) {
    const request *asked = work->asked;
    const dio_node *old = node_at(file, at.route);
    const dio_type *type = without_optional(at.field.type);
    bool is_short_vector = type->kind == DIO_VECTOR && old && old->kind == DIO_NODE_LIST && !at.is_patch;
    bool is_outline = old && old->kind == DIO_NODE_LIST && old->count > type->field_count;
    if (at.step == work->path.count || !has_named_parts(type) || is_short_vector || is_outline ||
        (old && sole_parameter(old, asked->arena))) {
        write_whole(work, file, at);
        return;
    }
    record added = new_record(asked->arena), map = new_record(asked->arena);
    add_nested(work, type, at.step, at.is_patch, &added);
    const dio_entry *entry = added.node.entries;
    if (old && (old->kind == DIO_NODE_MAP || old->kind == DIO_NODE_NULL)) {
        set_at(asked, file, dio_route_key(asked->arena, at.route, entry->key.text), entry->value);
        remove_key(work, file, at.route, "-", without_operator(entry->key.text));
        return;
    }
    // A short form becomes a map if it cannot hold one more field.
    dio_node fields = old ? fields_as_map(type, old, asked->arena) : dio_make_map(NULL, 0);
    const dio_entry *replaced = dio_node_find_key(&fields, without_operator(entry->key.text));
    dio_field next = field_after(type, &work->path.steps[at.step]);
    dio_node whole = whole_value(work, at.step + 1);
    for (const dio_entry *kept = fields.entries; fields.count && kept < fields.entries + fields.count; kept++)
        put_node(&map, kept->key.text,
                 kept == replaced ? spell_value(asked, work->address, &next, &whole, &kept->value) : kept->value);
    if (!replaced)
        put_node(&map, entry->key.text, entry->value);
    bool stays_scalar = replaced && old && old->kind == DIO_NODE_SCALAR &&
                        map.node.entries->value.kind == DIO_NODE_SCALAR && !strchr(map.node.entries->value.text, '=');
    set_at(asked, file, at.route,
           is_written_as_pairs(type, old) ? map_as_pairs(&map.node, asked->arena)
           : stays_scalar                 ? map.node.entries->value
                                          : map.node);
}

// Adds to `arguments` what would make the written value the new one. Returns false if parameters cannot.
static bool find_arguments(const dio_node *written, const dio_node *before, const dio_node *value, record *arguments) {
    const char *name = sole_parameter(written, arguments->arena);
    bool is_same = dio_same_json(before, value);
    if (name && !is_same)
        put_node(arguments, name, *value);
    bool good = written->kind == DIO_NODE_LIST && value->kind == DIO_NODE_LIST && before->kind == DIO_NODE_LIST &&
                value->count <= before->count;
    for (uint32_t i = 0; good && i < value->count; i++)
        good = i < written->count ? find_arguments(&written->items[i], &before->items[i], &value->items[i], arguments)
                                  : dio_same_json(&before->items[i], &value->items[i]);
    return name || is_same || good;
}

// The foothold in the file of one of the property's layers. The file is null if the layer does not name it.
static open_file *enter_layer(const writing *work, const dio_node *layer, foothold *at) {
    dio_route route;
    component_mention found;
    open_file *file = locate_layer(work->asked, layer, &route);
    if (!file || !find_mention_on(work->asked, file, route, work->path.component, &found) ||
        (found.field && !work->path.count))
        return NULL;
    *at = descend_mention(work->asked, file, found, &work->path);
    return file;
}

// Where one of the instance's parameters is the whole value, the layer lies in that.
static bool write_whole_argument(const writing *work, site here, const dio_node *layer) {
    dio_route route;
    if (here.kind != DIO_OUTLINE_INSTANCE || !layer ||
        strcmp(dio_node_find(layer, "file")->text, here.file->name) != 0 || !locate_layer(work->asked, layer, &route) ||
        route.count <= here.route.count || !route_starts_with(route, here.route))
        return false;
    const char *key = route.items[here.route.count].text;
    const dio_node *old = node_at(here.file, route);
    dio_field field;
    if (!old || old->has_placeholder || old->kind != work->value->kind || is_blueprint_key(key, "components") ||
        is_blueprint_key(key, "children") ||
        !dio_path_follow(&work->path, work->trial, false, &field, DIO_NOWHERE, work->asked->diagnostics))
        return false;
    return set_at(work->asked, here.file, route, spell_value(work->asked, work->address, &field, work->value, old));
}

// Where an instance already gives the parameters that the value is made of, it is those that change.
static bool write_arguments(const writing *work, site here, const dio_node *layer) {
    const request *asked = work->asked;
    if (write_whole_argument(work, here, layer))
        return true;
    foothold at;
    const open_file *file = here.kind == DIO_OUTLINE_INSTANCE && layer ? enter_layer(work, layer, &at) : NULL;
    const dio_node *written = file && at.step == work->path.count ? node_at(file, at.route) : NULL,
                   *keys = node_at(here.file, here.route);
    if (!written || !written->has_placeholder)
        return false;
    const dio_entry *sole =
        sole_parameter(written, asked->arena) ? dio_node_find_key(keys, sole_parameter(written, asked->arena)) : NULL;
    dio_node value = spell_value(asked, work->address, &at.field, work->value, sole ? &sole->value : NULL);
    record arguments = new_record(asked->arena);
    bool gives_one = sole;
    for (uint32_t i = 0; written->kind == DIO_NODE_LIST && i < written->count; i++)
        gives_one |= sole_parameter(&written->items[i], asked->arena) &&
                     dio_node_find_key(keys, sole_parameter(&written->items[i], asked->arena));
    if (!gives_one || !find_arguments(written, &work->before, &value, &arguments))
        return false;
    for (uint32_t i = 0; i < arguments.node.count; i++) {
        const dio_entry *argument = &arguments.node.entries[i], *given = dio_node_find_key(keys, argument->key.text);
        set_at(asked, here.file, dio_route_key(asked->arena, here.route, (given ? given : argument)->key.text),
               argument->value);
    }
    return true;
}

// The last key here that can take the value; or else a new one.
static component_mention mention_to_write(const writing *work, site here) {
    const dio_path *path = &work->path;
    const char *field = path->count ? field_after(path->component->value.type, path->steps).declared.name : NULL;
    mention_list all = list_mentions(work->asked, here, path->component);
    component_mention found = {0};
    for (uint32_t i = all.count; i--;) {
        const component_mention *at = &all.items[i];
        bool is_about_it = !at->field || (field && strcmp(at->field, field) == 0);
        bool is_in_the_way = (at->sign == '-' && is_about_it) || (!path->count && (at->field || at->has_fields_beside));
        if (is_in_the_way && !found.route.count)
            remove_at(work->asked, here.file, at->route, here.route.count, at->route.count);
        else if (is_about_it && !at->is_bare && !found.route.count)
            found = *at;
    }
    free(all.items);
    if (found.route.count)
        return found;
    found = new_mention(work->asked, here, path->component, field, 0);
    bool is_part = path->count > (found.field != NULL) && has_named_parts(path->component->value.type);
    return is_part ? new_mention(work->asked, here, path->component, field, '+') : found;
}

void override_value(const request *asked, dio_outline_node node, const char *property, const dio_node *value) {
    writing work;
    site here = begin_writing(&work, asked, node, property, value) ? find_site(asked, node) : (site){0};
    dio_node layers =
        here.kind == DIO_OUTLINE_INSTANCE ? layers_of(asked, work.entity, property, here) : dio_make_list(NULL, 0);
    if (here.file && !write_arguments(&work, here, layers.count ? &layers.items[layers.count - 1] : NULL)) {
        component_mention found = mention_to_write(&work, here);
        if (clear_way(asked, here.file, found.route))
            write_value_at(&work, here.file, descend_mention(asked, here.file, found, &work.path));
    }
    end_writing(&work);
}

static dio_node override_here(const request *asked) {
    override_value(asked, need_outline(asked, asked->parameters[0]), asked->parameters[1]->text, asked->parameters[2]);
    label_step(asked, "Set %s", asked->parameters[1]->text);
    return dio_make_null();
}

static void edit_layer(const writing *work, const dio_node *index) {
    const request *asked = work->asked;
    site here = find_site(asked, work->node);
    dio_node layers = layers_of(asked, work->entity, work->property, here);
    uint32_t wanted = read_count(asked, index, layers.count - 1);
    if (has_failed(asked))
        return;
    if (wanted >= layers.count) {
        refuse_call(asked, "'%s' of '%s' has %s", work->property, work->address,
                    layers.count ? "no such layer" : "its declared default, so it has no layer to edit");
        return;
    }
    if (write_arguments(work, here, &layers.items[wanted]))
        return;
    foothold at;
    open_file *file = enter_layer(work, &layers.items[wanted], &at);
    if (file)
        write_value_at(work, file, at);
    else if (!has_failed(asked))
        refuse_call(asked, "that layer has no key of its own for '%s'; override it instead", work->property);
}

static dio_node edit_at_source(const request *asked) {
    writing work;
    if (begin_writing(&work, asked, need_outline(asked, asked->parameters[0]), asked->parameters[1]->text,
                      asked->parameters[2]))
        edit_layer(&work, asked->parameters[3]);
    end_writing(&work);
    label_step(asked, "Set %s at its source", asked->parameters[1]->text);
    return dio_make_null();
}

const editor_method value_methods[] = {
    {{"value.override", override_here, 3, {{"node", TEXT}, {"property", TEXT}, {"value", ANY_VALUE}}}, WRITES},
    {{"value.edit",
      edit_at_source,
      3,
      {{"node", TEXT}, {"property", TEXT}, {"value", ANY_VALUE}, {"layer", ANY_VALUE}}},
     WRITES},
    {{0}, 0},
};
