// All that the property grid shows of one node.
#include "sites.h"

#include <diorama/properties.h>

static uint32_t number_in(const dio_node *map, const char *key) {
    double number = 0;
    dio_node_number(dio_node_find(map, key), &number);
    return (uint32_t)number;
}

static void locate_in(const open_file *file, const dio_node *layer, dio_arena *arena, dio_route *route) {
    dio_draft_locate(file->draft, number_in(layer, "line"), number_in(layer, "column"), true, arena, route);
}

open_file *locate_layer(const request *asked, const dio_node *layer, dio_route *route) {
    const dio_node *name = dio_node_find(layer, "file");
    open_file *file = name->kind == DIO_NODE_SCALAR ? find_file(asked, name->text) : NULL;
    if (!file || !need_draft(asked, file))
        return NULL;
    locate_in(file, layer, asked->arena, route);
    return file;
}

// A state's keys lie among the node's, but are a layer above them.
static bool is_here(site here, const dio_node *layer, dio_arena *arena) {
    dio_route route;
    if (!here.file || strcmp(dio_node_find(layer, "file")->text, here.file->name) != 0)
        return false;
    locate_in(here.file, layer, arena, &route);
    // Keys that a YAML alias brings stand where its anchor does.
    const dio_node *keys = node_at(here.file, here.route);
    if (!route_starts_with(route, here.route) && keys && keys->kind == DIO_NODE_MAP)
        dio_draft_locate(here.file->draft, dio_place_line(keys->place), dio_place_column(keys->place), false, arena,
                         &here.route);
    return route.count > here.route.count && route_starts_with(route, here.route) &&
           !is_blueprint_key(route.items[here.route.count].text, "states");
}

dio_node layers_of(const request *asked, dio_entity entity, const char *property, site here) {
    dio_node found = dio_make_list(NULL, 0), layers = found;
    if (entity)
        dio_explain(asked->game, entity, property, asked->arena, &found, asked->diagnostics);
    for (uint32_t i = 0; i < found.count; i++) {
        record layer = {asked->arena, found.items[i]};
        put_flag(&layer, "here", is_here(here, &found.items[i], asked->arena));
        dio_list_node_add(asked->arena, &layers, layer.node);
    }
    return layers;
}

static void add_layers(const request *asked, dio_entity entity, site here, const char *property, const dio_type *type,
                       record *layers) {
    put_node(layers, property, layers_of(asked, entity, property, here));
    for (uint32_t i = 0; type->kind == DIO_STRUCT && i < type->field_count; i++)
        add_layers(asked, entity, here,
                   dio_arena_format(asked->arena, "%s.%s", property, type->fields[i].declared.name),
                   type->fields[i].type, layers);
}

static void add_components(const request *asked, dio_entity entity, site here, record *result) {
    const dio_schema *schema = dio_game_schema(asked->game);
    const dio_component *transform = dio_schema_component(schema, "std.transform"), *component;
    dio_node components = dio_make_list(NULL, 0);
    record layers = new_record(asked->arena);
    for (uint32_t i = 0; entity && (component = dio_schema_component_at(schema, i)); i++) {
        const void *value = dio_get(dio_game_world(asked->game), entity, component);
        if (!value && component != transform)
            continue;
        record described = new_record(asked->arena);
        put_text(&described, "name", component->name);
        put_node(&described, "value",
                 dio_write_value(asked->game, component->value.type, value ? value : component->value.defaults,
                                 asked->arena));
        dio_list_node_add(asked->arena, &components, described.node);
        add_layers(asked, entity, here, component->name, component->value.type, &layers);
    }
    put_node(result, "components", components);
    put_node(result, "layers", layers.node);
}

// The nodes below it are the tree's to show, and may be very many.
static dio_node keys_without_children(const dio_node *keys, dio_arena *arena) {
    record shown = new_record(arena);
    if (keys && keys->kind == DIO_NODE_SCALAR)
        put_text(&shown, "import", keys->text);
    for (uint32_t i = 0; keys && keys->kind == DIO_NODE_MAP && i < keys->count; i++) {
        const char *key = keys->entries[i].key.text;
        if (!is_blueprint_key(key, "children") && !is_blueprint_key(key, "scene") &&
            !is_blueprint_key(key, "instances"))
            put_node(&shown, key, dio_node_copy(arena, &keys->entries[i].value));
    }
    return keys ? shown.node : dio_make_null();
}

static dio_node describe_place(dio_place place, dio_arena *arena) {
    record described = new_record(arena);
    put_text(&described, "file", place.file ? place.file->name : NULL);
    put_number(&described, "line", dio_place_line(place));
    put_number(&described, "column", dio_place_column(place));
    return place.file ? described.node : dio_make_null();
}

static dio_node parameters_of(const request *asked, dio_outline_node node, dio_outline_facts facts) {
    const editor *self = editor_of(asked);
    if (facts.blueprint && (facts.kind == DIO_OUTLINE_INSTANCE || facts.kind == DIO_OUTLINE_TEMPLATE))
        return dio_blueprint_parameters(asked->game, facts.blueprint->text, facts.blueprint->place.file, asked->arena);
    if (is_same_node(node, dio_outline_of(asked->game, self->subject)))
        return dio_blueprint_parameters(asked->game, self->blueprint.bytes, NULL, asked->arena);
    return dio_make_list(NULL, 0);
}

static dio_node inspect_node(const request *asked) {
    const editor *self = editor_of(asked);
    const char *address = asked->parameters[0]->text;
    dio_outline_node node = find_outline(self, address);
    dio_entity entity = node.group ? 0 : dio_find_entity(asked->game, address, node.from ? NULL : asked->diagnostics);
    if (has_failed(asked))
        return dio_make_null();
    // A file that cannot be parsed, or is not the editor's to write, leaves the values to be seen.
    dio_diagnostics ignored = {0};
    request quiet = *asked;
    quiet.diagnostics = &ignored;
    site here = find_site(&quiet, node);
    dio_diagnostics_free(&ignored);
    record result = node.from ? describe_row(self, node, asked->arena) : describe_live_row(self, entity, asked->arena);
    node = node.from ? node : dio_outline_of(asked->game, entity);
    dio_outline_facts facts = dio_outline_describe(node);
    dio_node states = dio_make_list(NULL, 0), state = dio_make_null();
    for (uint32_t i = 0; dio_outline_state(node, i); i++)
        dio_list_node_add(asked->arena, &states, dio_make_string(asked->arena, dio_outline_state(node, i)));
    if (entity)
        dio_get_property(asked->game, entity, "state", asked->arena, &state, asked->diagnostics);
    put_flag(&result, "entity", entity);
    put_flag(&result, "authored", here.file && here.file->location);
    put_text(&result, "type", facts.type);
    put_node(&result, "place", describe_place(facts.place, asked->arena));
    put_node(&result, "keys", keys_without_children(node_at(here.file, here.route), asked->arena));
    put_node(&result, "states", states);
    put_node(&result, "state", state);
    put_node(&result, "parameters", parameters_of(asked, node, facts));
    add_components(asked, entity, here, &result);
    return result.node;
}

const editor_method inspection_methods[] = {
    {{"inspect", inspect_node, 1, {{"node", TEXT}}}, LIVE},
    {{0}, 0},
};
