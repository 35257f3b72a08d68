// The keys that act on a component, in all the forms that a blueprint may give them, and the values under those.
#include "sites.h"

typedef struct gathering {
    const request *asked;
    const dio_component *component;
    mention_list found;
} gathering;

// Fills in what the key says, if it is about the component.
static bool read_mention(const dio_schema *schema, const dio_component *component, const char *key,
                         component_mention *found) {
    const char *name = without_operator(key), *meant = dio_blueprint_key(key);
    const dio_shorthand *shorthand = dio_schema_shorthand(schema, name);
    found->sign = operator_of(key);
    found->field = shorthand ? shorthand->field->declared.name : NULL;
    if (dio_same_name(name, "behavior") && !dio_schema_component(schema, name)) {
        found->field = "main";
        name = "std.behaviors";
    }
    name = meant && strcmp(meant, "display-name") == 0 ? "std.name" : name;
    return (shorthand ? shorthand->component : dio_schema_component(schema, name)) == component;
}

static void consider(gathering *work, const char *key, component_mention candidate) {
    char sign = candidate.sign;
    if (!read_mention(dio_game_schema(work->asked->game), work->component, key, &candidate))
        return;
    candidate.sign = (char)(sign ? sign : candidate.sign);
    DIO_PUSH(&work->found, candidate);
}

// As in Sophia's `- sprite:`, with its fields under it at the same depth.
static bool has_fields_beside(const dio_component *component, const dio_node *item) {
    return item->kind == DIO_NODE_MAP && item->count > 1 && item->entries->value.kind == DIO_NODE_NULL &&
           dio_type_field(component->value.type, without_operator(item->entries[1].key.text));
}

static void gather_item(gathering *work, const dio_node *item, dio_route route, char sign) {
    if (item->kind == DIO_NODE_SCALAR)
        consider(work, item->text, (component_mention){.route = route, .sign = sign, .is_bare = true});
    else if (is_index_step(last_step(route)) && has_fields_beside(work->component, item))
        consider(work, item->entries->key.text, (component_mention){.route = route, .has_fields_beside = true});
    else
        for (uint32_t i = 0; item->kind == DIO_NODE_MAP && i < item->count; i++)
            consider(work, item->entries[i].key.text,
                     (component_mention){.route = dio_route_key(work->asked->arena, route, item->entries[i].key.text)});
}

// Within one map or list, shorthands apply after the rest.
static void put_shorthands_last(mention_list *list, uint32_t from) {
    for (uint32_t i = from + 1; i < list->count; i++)
        for (uint32_t j = i; j > from && list->items[j - 1].field && !list->items[j].field; j--) {
            component_mention later = list->items[j - 1];
            list->items[j - 1] = list->items[j];
            list->items[j] = later;
        }
}

static void gather_section(gathering *work, const dio_entry *section, dio_route route) {
    uint32_t first = work->found.count;
    char sign = operator_of(section->key.text) == '-' ? '-' : 0;
    for (uint32_t i = 0; section->value.kind == DIO_NODE_LIST && i < section->value.count; i++)
        gather_item(work, &section->value.items[i], dio_route_index(work->asked->arena, route, i), sign);
    gather_item(work, &section->value, route, sign);
    put_shorthands_last(&work->found, first);
}

// Whether a component can stand by this name among the node's own keys.
static bool may_stand_loose(const request *asked, site here, const char *key) {
    const char *meant = dio_blueprint_key(key);
    const dio_type *settings = dio_schema_type(dio_game_schema(asked->game), "std.game-settings");
    return here.kind != DIO_OUTLINE_INSTANCE && here.kind != DIO_OUTLINE_GROUP &&
           (!meant || strcmp(meant, "display-name") == 0) &&
           (here.kind != DIO_OUTLINE_GAME || !dio_type_field(settings, without_operator(key)));
}

mention_list list_mentions(const request *asked, site here, const dio_component *component) {
    gathering work = {asked, component, {0}};
    const dio_node *keys = node_at(here.file, here.route);
    uint32_t count = keys && keys->kind == DIO_NODE_MAP ? keys->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *key = keys->entries[i].key.text;
        if (is_blueprint_key(without_operator(key), here.kind == DIO_OUTLINE_GROUP ? "defaults" : "components"))
            gather_section(&work, &keys->entries[i], dio_route_key(asked->arena, here.route, key));
    }
    uint32_t first_loose = work.found.count;
    for (uint32_t i = 0; i < count; i++) {
        const char *key = keys->entries[i].key.text;
        if (may_stand_loose(asked, here, key))
            consider(&work, key, (component_mention){.route = dio_route_key(asked->arena, here.route, key)});
    }
    put_shorthands_last(&work.found, first_loose);
    return work.found;
}

// Whether the step names a node or a state, which may be called as a component is.
static bool names_a_node(dio_route route, uint32_t step) {
    static const char *const sections[] = {"children", "scene", "instances", "states"};
    while (step && is_index_step(&route.items[step - 1]))
        step--;
    for (size_t i = 0; step && i < DIO_COUNT(sections); i++)
        if (is_blueprint_key(route.items[step - 1].text, sections[i]))
            return true;
    return false;
}

bool find_mention_on(const request *asked, const open_file *file, dio_route route, const dio_component *component,
                     component_mention *found) {
    for (uint32_t step = 0; step < route.count; step++) {
        *found = (component_mention){.route = route_start(route, step + 1)};
        const dio_node *node = node_at(file, found->route);
        bool is_item = is_index_step(&route.items[step]);
        found->has_fields_beside = is_item && node && has_fields_beside(component, node);
        const char *key = found->has_fields_beside ? node->entries->key.text : is_item ? NULL : route.items[step].text;
        if (key && !names_a_node(route, step) && read_mention(dio_game_schema(asked->game), component, key, found))
            return found->sign != '-';
    }
    return false;
}

static bool has_map_of_components(site here) {
    const dio_node *keys = node_at(here.file, here.route);
    for (uint32_t i = 0; keys && keys->kind == DIO_NODE_MAP && i < keys->count; i++)
        if (is_blueprint_key(keys->entries[i].key.text, "components") && keys->entries[i].value.kind == DIO_NODE_MAP)
            return true;
    return false;
}

component_mention new_mention(const request *asked, site here, const dio_component *component, const char *field,
                              char sign) {
    const dio_schema *schema = dio_game_schema(asked->game);
    const dio_shorthand *shorthand = field ? dio_schema_shorthand(schema, field) : NULL;
    component_mention made = {.field = shorthand && shorthand->component == component ? field : NULL, .sign = sign};
    const char *name = made.field ? made.field : component->name;
    bool is_loose = may_stand_loose(asked, here, name) && !has_map_of_components(here);
    if (component == dio_schema_component(schema, "std.name") && may_stand_loose(asked, here, "display-name") &&
        sign != '+') {
        name = "display-name";
        is_loose = true;
    }
    const char *key = sign ? dio_arena_format(asked->arena, "%c%s", sign, name) : name;
    made.route =
        is_loose ? dio_route_key(asked->arena, here.route, key) : route_in_section(asked, here, "components", key);
    return made;
}

const dio_type *without_optional(const dio_type *type) {
    while (type->kind == DIO_OPTIONAL)
        type = type->element;
    return type;
}

dio_field field_after(const dio_type *type, const dio_path_step *step) {
    type = without_optional(type);
    if (type->kind == DIO_LIST || type->kind == DIO_MAP)
        return (dio_field){.declared.name = step->name, .type = type->element, .defaults = type->element->defaults};
    const dio_field *field = step->name                        ? dio_type_field(type, step->name)
                             : step->index < type->field_count ? &type->fields[step->index]
                                                               : NULL;
    return field ? *field : (dio_field){0};
}

// The last entry of the map that gives the field a value, or null. A field's key may carry its type after a colon.
static const dio_entry *entry_for(const request *asked, const dio_node *map, const dio_type *type, const char *name) {
    for (uint32_t i = map->count; name && i--;) {
        const char *key = map->entries[i].key.text, *bare = without_operator(key);
        const dio_field *field = dio_type_field(type, dio_arena_string(asked->arena, bare, strcspn(bare, ":")));
        if (operator_of(key) != '-' &&
            (type->kind == DIO_MAP ? strcmp(bare, name) == 0 : field && strcmp(field->declared.name, name) == 0))
            return &map->entries[i];
    }
    return NULL;
}

// Returns false where what is written goes no further.
static bool take_step(const request *asked, const open_file *file, const dio_path_step *step, foothold *at) {
    if (!at->field.type)
        return false;
    const dio_type *type = without_optional(at->field.type);
    const dio_node *node = node_at(file, at->route);
    dio_field next = field_after(type, step);
    if (!node || !next.type || type->kind == DIO_COLOR || type->kind == DIO_EVENT)
        return false;
    const dio_entry *entry = node->kind == DIO_NODE_MAP ? entry_for(asked, node, type, next.declared.name) : NULL;
    uint32_t index = type->kind == DIO_LIST ? (at->is_patch ? UINT32_MAX : step->index) : UINT32_MAX;
    if ((type->kind == DIO_STRUCT || type->kind == DIO_VECTOR) && node->count <= type->field_count)
        index = (uint32_t)(dio_type_field(type, next.declared.name) - type->fields);
    if (entry)
        *at = (foothold){dio_route_key(asked->arena, at->route, entry->key.text), next, at->step + 1,
                         operator_of(entry->key.text)};
    else if (node->kind == DIO_NODE_LIST && index < node->count)
        *at = (foothold){dio_route_index(asked->arena, at->route, index), next, at->step + 1, false};
    else
        return false;
    return true;
}

foothold descend_mention(const request *asked, const open_file *file, component_mention from, const dio_path *path) {
    foothold at = {from.route, path->component->value, 0, from.sign == '+'};
    if (from.field)
        at = (foothold){from.route, field_after(at.field.type, &(dio_path_step){.name = from.field}), 1, at.is_patch};
    while (at.step < path->count && take_step(asked, file, &path->steps[at.step], &at)) {
    }
    return at;
}
