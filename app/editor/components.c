// Adding and removing components, and taking back what is written for one.
#include "sites.h"

#include <diorama/properties.h>

#include <stdlib.h>

// A short form has no way to leave out a field in its middle, so it becomes a map.
static void drop_from_short_form(const request *asked, site here, component_mention from, foothold at,
                                 const char *field) {
    const dio_type *type = without_optional(at.field.type);
    const dio_node *old = node_at(here.file, at.route);
    dio_node fields = fields_as_map(type, old, asked->arena);
    const dio_entry *dropped = dio_node_find_key(&fields, field);
    record rest = new_record(asked->arena);
    for (uint32_t i = 0; i < fields.count; i++)
        if (&fields.entries[i] != dropped)
            put_node(&rest, fields.entries[i].key.text, fields.entries[i].value);
    if (dropped && !rest.node.count && at.is_patch)
        remove_at(asked, here.file, at.route, here.firm, from.route.count);
    else if (dropped)
        set_at(asked, here.file, at.route,
               is_written_as_pairs(type, old) ? map_as_pairs(&rest.node, asked->arena) : rest.node);
}

static void revert_in(const request *asked, site here, component_mention from, const dio_path *path) {
    dio_path outer = *path;
    outer.count--;
    foothold at = descend_mention(asked, here.file, from, &outer);
    const dio_node *holder = node_at(here.file, at.route);
    const dio_type *type = without_optional(at.field.type);
    const char *field = field_after(type, &path->steps[outer.count]).declared.name;
    if (at.step != outer.count || !holder || !field)
        return;
    if (holder->kind != DIO_NODE_MAP) {
        if (type->kind == DIO_STRUCT || type->kind == DIO_VECTOR)
            drop_from_short_form(asked, here, from, at, field);
        return;
    }
    dio_route removal = dio_route_key(asked->arena, at.route, dio_arena_format(asked->arena, "-%s", field));
    remove_at(asked, here.file, removal, here.firm, from.route.count);
    // It may be both given and patched.
    while (!has_failed(asked) && (at = descend_mention(asked, here.file, from, path)).step == path->count)
        remove_at(asked, here.file, at.route, here.firm, from.route.count);
}

// Later keys go first, so that the routes of those before them hold.
static void revert_path(const request *asked, site here, const dio_path *path) {
    const char *field = path->count ? field_after(path->component->value.type, path->steps).declared.name : NULL;
    mention_list all = list_mentions(asked, here, path->component);
    for (uint32_t i = all.count; i-- && !has_failed(asked);) {
        component_mention at = all.items[i];
        if (path->count && at.field && (!field || strcmp(at.field, field) != 0))
            continue;
        if (path->count == (at.field != NULL) || !path->count)
            remove_at(asked, here.file, at.route, here.firm, at.route.count);
        else if (!at.is_bare && at.sign != '-')
            revert_in(asked, here, at, path);
    }
    free(all.items);
}

// Reads the node and the property or the component, which are the first two parameters.
static site begin_change(const request *asked, dio_path *path, bool is_component) {
    const dio_schema *schema = dio_game_schema(asked->game);
    const char *name = asked->parameters[1]->text;
    *path = (dio_path){.component = dio_schema_component(schema, name)};
    if (is_component && !path->component)
        dio_report_unknown_component(asked->diagnostics, schema, name, DIO_NOWHERE);
    else if (!is_component && dio_path_parse(schema, name, DIO_NOWHERE, asked->arena, path, asked->diagnostics))
        dio_path_check(path, DIO_NOWHERE, asked->diagnostics);
    return has_failed(asked) ? (site){0} : find_site(asked, need_outline(asked, asked->parameters[0]));
}

static dio_node revert_value(const request *asked) {
    dio_path path;
    site here = begin_change(asked, &path, false);
    if (here.file)
        revert_path(asked, here, &path);
    label_step(asked, "Revert %s", asked->parameters[1]->text);
    return dio_make_null();
}

static void write_mention(const request *asked, site here, const dio_component *component, char sign, dio_node value) {
    dio_route route = new_mention(asked, here, component, NULL, sign).route;
    if (clear_way(asked, here.file, route))
        set_at(asked, here.file, route, value);
}

// Whether layers other than this node's own keys give the entity the component.
static bool is_given_below(const request *asked, site here, const dio_component *component) {
    dio_node layers =
        layers_of(asked, dio_find_entity(asked->game, asked->parameters[0]->text, NULL), component->name, here);
    bool is_here = true;
    while (is_here && layers.count)
        dio_node_bool(dio_node_find(&layers.items[--layers.count], "here"), &is_here);
    return !is_here && dio_node_find(&layers.items[layers.count], "value")->kind != DIO_NODE_NULL;
}

static dio_node add_component(const request *asked) {
    dio_path path;
    site here = begin_change(asked, &path, true);
    if (!here.file)
        return dio_make_null();
    const dio_field *whole = &path.component->value;
    dio_entity entity = dio_find_entity(asked->game, asked->parameters[0]->text, NULL);
    mention_list written = list_mentions(asked, here, path.component);
    bool is_removed =
        written.count && written.items[written.count - 1].sign == '-' && !written.items[written.count - 1].field;
    free(written.items);
    bool is_inherited = is_given_below(asked, here, path.component);
    if (!is_removed &&
        (written.count || (is_inherited && dio_get(dio_game_world(asked->game), entity, path.component))))
        return refuse_call(asked, "'%s' has '%s' already", asked->parameters[0]->text, path.component->name);
    revert_path(asked, here, &path);
    if (!is_removed || !is_inherited)
        write_mention(asked, here, path.component, 0,
                      whole->type->kind == DIO_STRUCT
                          ? dio_make_map(NULL, 0)
                          : dio_write_value(asked->game, whole->type, whole->defaults, asked->arena));
    label_step(asked, "Add %s", path.component->name);
    return dio_make_null();
}

// A component that another depends on would be added again at once.
static void check_dependents(const request *asked, dio_entity entity, const dio_component *component) {
    const dio_world *world = dio_game_world(asked->game);
    for (const dio_component *user = NULL; (user = dio_next_component(world, entity, user));)
        for (uint32_t i = 0; i < user->dependency_count; i++)
            if (user->dependencies[i] == component)
                refuse_call(asked, "'%s' needs '%s'; remove that first", user->name, component->name);
}

static dio_node remove_component(const request *asked) {
    dio_path path;
    site here = begin_change(asked, &path, true);
    if (!here.file)
        return dio_make_null();
    bool has_entity = here.kind != DIO_OUTLINE_GROUP && here.kind != DIO_OUTLINE_TEMPLATE;
    dio_entity entity = has_entity ? dio_find_entity(asked->game, asked->parameters[0]->text, asked->diagnostics) : 0;
    if (entity && !dio_get(dio_game_world(asked->game), entity, path.component))
        return refuse_call(asked, "'%s' has no component '%s' to remove", asked->parameters[0]->text,
                           path.component->name);
    check_dependents(asked, entity, path.component);
    bool is_inherited = is_given_below(asked, here, path.component);
    revert_path(asked, here, &path);
    if (is_inherited)
        write_mention(asked, here, path.component, '-', bare_null());
    label_step(asked, "Remove %s", path.component->name);
    return dio_make_null();
}

const editor_method component_methods[] = {
    {{"value.revert", revert_value, 2, {{"node", TEXT}, {"property", TEXT}}}, WRITES},
    {{"component.add", add_component, 2, {{"node", TEXT}, {"component", TEXT}}}, WRITES},
    {{"component.remove", remove_component, 2, {{"node", TEXT}, {"component", TEXT}}}, WRITES},
    {{0}, 0},
};
