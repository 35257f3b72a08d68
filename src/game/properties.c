// Reading, writing and explaining properties.
#include "../schema/registry.h"
#include "../world/hierarchy.h"
#include "game.h"

#include <diorama/layers.h>
#include <diorama/properties.h>
#include <diorama/scratch.h>

#include <stdlib.h>

// The properties that are not in a component.
typedef enum own_property {
    OWN_NONE,
    OWN_ID,
    OWN_OWNER,
    OWN_PARENT,
    OWN_CHILDREN,
    OWN_STATE,
    OWN_WORLD_POSITION
} own_property;

static const struct {
    const char *name, *type;
} own_properties[] = {[OWN_ID] = {"id", "std.string"},         [OWN_OWNER] = {"owner", "std.entity"},
                      [OWN_PARENT] = {"parent", "std.entity"}, [OWN_CHILDREN] = {"children", "std.list<entity>"},
                      [OWN_STATE] = {"state", "std.any"},      [OWN_WORLD_POSITION] = {"world-position", "std.vec3"}};

void note_hidden_components(const dio_game *game, dio_diagnostics *diagnostics) {
    for (own_property own = OWN_ID; own <= OWN_WORLD_POSITION; own++) {
        const char *name = own_properties[own].name;
        const dio_component *hidden = dio_schema_component(game->schema, name);
        if (hidden)
            dio_report(diagnostics, DIO_HIDDEN_NAME, hidden->value.declared.place,
                       "every entity has the property '%s', so this component is reached as '%s-component'", name,
                       name);
    }
}

// An own property is given a component's description, so that paths lead into it in the same way.
typedef struct address {
    const char *text;
    own_property own;
    dio_component stand_in;
    dio_path path;
    dio_arena arena;
    dio_scratch space;
} address;

static bool parse_address(const dio_game *game, const char *property, dio_place place, address *at,
                          dio_diagnostics *diagnostics) {
    size_t length = strcspn(property, ".[");
    at->arena = dio_scratch_arena(&at->space);
    at->text = property;
    at->own = OWN_NONE;
    const char *head = dio_arena_string(&at->arena, property, length);
    dio_suggestion suggestion = {.wanted = head};
    for (own_property own = OWN_ID; own <= OWN_WORLD_POSITION; own++)
        at->own = dio_same_key(head, own_properties[own].name) ? own : at->own;
    if (at->own) {
        const dio_type *type = dio_schema_type(game->schema, own_properties[at->own].type);
        const char *name = own_properties[at->own].name;
        at->stand_in = (dio_component){.size = type->size,
                                       .name = name,
                                       .value = {.declared.name = name, .type = type, .defaults = type->defaults}};
        at->path = (dio_path){.component = &at->stand_in};
        return dio_path_extend(&at->path, property + length, place, &at->arena, diagnostics);
    }
    uint32_t listed = diagnostics->list.count;
    if (dio_path_parse(game->schema, property, place, &at->arena, &at->path, diagnostics))
        return true;
    for (own_property own = OWN_ID; !at->path.component && own <= OWN_WORLD_POSITION; own++)
        dio_suggest(&suggestion, own_properties[own].name);
    if (diagnostics->list.count > listed)
        dio_hint_suggestion(diagnostics, diagnostics->list.items[listed], suggestion);
    return false;
}

static void read_own(dio_game *game, dio_entity entity, const address *at, void *value, dio_arena *scratch) {
    dio_world *world = game->world;
    const char *state = at->own == OWN_STATE ? dio_state(game, entity) : NULL;
    switch (at->own) {
    case OWN_ID: dio_string_set(value, dio_entity_id(game, entity, scratch)); break;
    case OWN_OWNER: *(dio_entity *)value = dio_owner(world, entity); break;
    case OWN_PARENT: *(dio_entity *)value = dio_parent(world, entity); break;
    case OWN_WORLD_POSITION: *(dio_vec3 *)value = dio_world_position(world, entity); break;
    case OWN_CHILDREN:
        for (dio_entity child = dio_first_child(world, entity); child; child = dio_next_sibling(world, child))
            *(dio_entity *)dio_list_add(value, at->stand_in.value.type) = child;
        break;
    default:
        if (state)
            dio_string_set(dio_any_set(value, dio_schema_type(game->schema, "std.string"), NULL), state);
    }
}

// A copy of the whole of what the address starts with, to be released; null, with an error, if the entity lacks it.
static void *copy_whole(dio_game *game, dio_entity entity, address *at, bool may_add, dio_diagnostics *diagnostics) {
    const dio_component *component = at->path.component;
    void *copy = dio_arena_allocate(&at->arena, component->size);
    const void *live = at->own ? NULL : dio_get(game->world, entity, component);
    if (at->own) {
        read_own(game, entity, at, copy, &at->arena);
    } else if (!live && component == game->name_component) {
        dio_string_set(copy, dio_entity_node_name(game, entity));
    } else if (live || component->implicit || may_add) {
        dio_value_copy(component->value.type, copy, live ? live : component->value.defaults);
        if (!live)
            resolve_relatives(game->world, entity, component->value.type, copy);
    } else {
        dio_report(diagnostics, DIO_UNKNOWN_COMPONENT, DIO_NOWHERE, "'%s' has no component '%s'",
                   dio_entity_id(game, entity, &at->arena), component->name);
        return NULL;
    }
    return copy;
}

bool dio_get_property(dio_game *game, dio_entity entity, const char *property, dio_arena *arena, dio_node *value,
                      dio_diagnostics *diagnostics) {
    address at;
    bool parsed =
        parse_address(game, property, DIO_NOWHERE, &at, diagnostics) && require_alive(game, entity, diagnostics);
    void *whole = parsed ? copy_whole(game, entity, &at, false, diagnostics) : NULL;
    dio_field field;
    const void *found = whole ? dio_path_follow(&at.path, whole, false, &field, DIO_NOWHERE, diagnostics) : NULL;
    if (found)
        *value = dio_write_value(game, field.type, found, arena);
    if (whole)
        dio_value_release(at.path.component->value.type, whole);
    dio_arena_free(&at.arena);
    return found;
}

static bool refuse(dio_diagnostics *diagnostics, dio_place place, const char *reason) {
    dio_report(diagnostics, DIO_REFUSED, place, "%s", reason);
    return false;
}

static bool relink(dio_game *game, dio_entity entity, own_property link, dio_entity target, dio_place place,
                   dio_diagnostics *diagnostics) {
    if (scene_at(game, entity) && target != game->library.root)
        return refuse(diagnostics, place, "a scene's parent and owner are always 'game'");
    // Any other owner could go with a scene, and take the entity along for good.
    if (link == OWN_OWNER && target != game->library.root && dio_get(game->world, entity, game->library.global))
        return refuse(diagnostics, place,
                      "a global entity's owner is always 'game'; set its parent instead, or remove 'global' first");
    switch (link == OWN_OWNER ? dio_set_owner(game->world, entity, target)
                              : dio_set_parent(game->world, entity, target)) {
    case DIO_LINKED: return true;
    case DIO_LINK_DEAD: return refuse(diagnostics, place, "a parent or an owner must be an entity that is there now");
    case DIO_LINK_CYCLE: return refuse(diagnostics, place, "that would make a cycle: an entity cannot be below itself");
    default:
        return refuse(diagnostics, place,
                      "that would take an entity out from under its owner, which must be its parent or above it; "
                      "change the owner instead");
    }
}

static bool write_own(dio_game *game, dio_entity entity, own_property own, const void *value, const dio_node *node,
                      dio_diagnostics *diagnostics) {
    if (own == OWN_OWNER || own == OWN_PARENT)
        return relink(game, entity, own, *(const dio_entity *)value, node->place, diagnostics);
    if (own == OWN_WORLD_POSITION)
        return dio_set_world_position(game->world, entity, *(const dio_vec3 *)value) ||
               refuse(diagnostics, node->place,
                      "a parent has a scale of zero on some axis, so no position leads there");
    if (node->kind == DIO_NODE_SCALAR || node->kind == DIO_NODE_NULL)
        return dio_set_state(game, entity, node->kind == DIO_NODE_NULL ? NULL : node->text, diagnostics);
    dio_report_expected(diagnostics, node, "the name of a state, or null");
    return false;
}

static bool may_have(const dio_game *game, dio_entity entity, const dio_component *component, dio_place place,
                     dio_diagnostics *diagnostics) {
    if (!component->kind_count || dio_get(game->world, entity, component))
        return true;
    origin made = origin_of(&game->library, entity);
    return check_kind(component, recipe_at(made.from, made.node)->extras->kind, place, diagnostics);
}

// The change is made to a copy, so that a fault leaves the entity as it was.
static bool write_property(dio_game *game, dio_entity entity, address *at, const dio_node *node, bool bounded,
                           dio_diagnostics *diagnostics) {
    const dio_component *component = at->path.component;
    if (at->own == OWN_ID || at->own == OWN_CHILDREN)
        return refuse(diagnostics, node->place,
                      at->own == OWN_ID ? "an id never changes"
                                        : "'children' cannot be set; set each child's 'parent'");
    // A shorthand adds its component, as it does in a file.
    bool adds = !at->path.count || dio_schema_shorthand(game->schema, at->text);
    void *whole = copy_whole(game, entity, at, adds, diagnostics);
    dio_field field;
    void *found = whole ? dio_path_follow(&at->path, whole, true, &field, node->place, diagnostics) : NULL;
    if (found)
        field.declared.name = at->text;
    bool good = found && read_live(game, entity, at->path.count || at->own ? NULL : component, &field, found, node,
                                   bounded, diagnostics);
    // The path may have made an optional value, from its defaults. Untyped data has none, and may be vast.
    if (good && at->path.count && component->value.type != game->schema->basic.map)
        resolve_relatives(game->world, entity, component->value.type, whole);
    if (good && at->own)
        good = write_own(game, entity, at->own, whole, node, diagnostics);
    else if (good && (good = may_have(game, entity, component, node->place, diagnostics)))
        dio_set(game->world, entity, component, whole);
    if (whole)
        dio_value_release(component->value.type, whole);
    return good;
}

bool dio_set_property(dio_game *game, dio_entity entity, const char *property, const dio_node *value, bool bounded,
                      dio_diagnostics *diagnostics) {
    address at;
    bool good = parse_address(game, property, value->place, &at, diagnostics) &&
                require_alive(game, entity, diagnostics) &&
                write_property(game, entity, &at, value, bounded, diagnostics);
    dio_arena_free(&at.arena);
    return good;
}

// The defaults lead to a declared field, which has its range too, but not into a list or a map.
static dio_field describe_field(const address *at, const dio_type *type) {
    dio_field field;
    dio_diagnostics ignored = {0};
    void *defaults = (void *)at->path.component->value.defaults;
    if (!dio_path_follow(&at->path, defaults, false, &field, DIO_NOWHERE, &ignored) || field.type != type)
        field = (dio_field){.type = type, .defaults = type->defaults};
    dio_diagnostics_free(&ignored);
    field.declared.name = at->text;
    return field;
}

bool dio_check_property(const dio_game *game, const char *property, dio_place place, dio_field *field,
                        dio_diagnostics *diagnostics) {
    address at;
    const dio_type *type =
        parse_address(game, property, place, &at, diagnostics) ? dio_path_check(&at.path, place, diagnostics) : NULL;
    if (type)
        *field = describe_field(&at, type);
    dio_arena_free(&at.arena);
    return type;
}

static dio_node describe_layer(const explained_layer *found, dio_arena *arena) {
    dio_node layer = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &layer, "file",
                     found->place.file ? dio_make_string(arena, found->place.file->name) : dio_make_null());
    dio_map_node_add(arena, &layer, "line", dio_make_integer(arena, dio_place_line(found->place)));
    dio_map_node_add(arena, &layer, "column", dio_make_integer(arena, dio_place_column(found->place)));
    dio_map_node_add(arena, &layer, "value", found->value);
    return layer;
}

bool dio_explain(dio_game *game, dio_entity entity, const char *property, dio_arena *arena, dio_node *layers,
                 dio_diagnostics *diagnostics) {
    address at;
    bool good = parse_address(game, property, DIO_NOWHERE, &at, diagnostics) &&
                require_alive(game, entity, diagnostics) && dio_path_check(&at.path, DIO_NOWHERE, diagnostics);
    explained_layers found = {0};
    if (good && !at.own) {
        uint32_t count;
        const applied_recipe *attached = attached_recipes(&game->layers, entity, &at.arena, &count);
        explain_property(&game->library, entity, attached, count, &at.path, arena, &found);
    }
    *layers = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < found.count; i++)
        dio_list_node_add(arena, layers, describe_layer(&found.items[i], arena));
    free(found.items);
    dio_arena_free(&at.arena);
    return good;
}
