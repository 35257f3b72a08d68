// Where a node's keys stand in its file, and where among those a component or a value does.
#pragma once

#include "store.h"

#include <diorama/paths.h>

#include <string.h>

// The keys that a node has here: its own, or for one that is inherited, the `+name` that patches it.
typedef struct site {
    open_file *file; // null after an error
    dio_route route; // to the keys, which may not be written yet
    dio_route named; // to the entry or the item that makes the node; empty if it is inherited, or a root
    uint32_t firm;   // how many steps of the route lead to something that stays when it is emptied
    dio_outline_kind kind;
} site;

static inline dio_route route_start(dio_route route, uint32_t count) {
    return dio_make_list(route.items, count);
}

static inline const dio_node *last_step(dio_route route) {
    return &route.items[route.count - 1];
}

static inline bool is_index_step(const dio_node *step) {
    return step->style == DIO_PLAIN;
}

// A null that is written as nothing, where the layout lets it be.
static inline dio_node bare_null(void) {
    return (dio_node){.text = "", .style = DIO_BLOCK};
}

// The `+` or `-` before a key, or zero.
static inline char operator_of(const char *key) {
    return (char)((*key == '+' || *key == '-') && key[1] && !strchr(".0123456789", key[1]) ? *key : 0);
}

static inline const char *without_operator(const char *key) {
    return key + (operator_of(key) != 0);
}

// sites.c
site find_site(const request *asked, dio_outline_node node);
// The entity, scene or root that the node is, or that its group or template lies in.
dio_outline_node entity_round(dio_outline_node node);
// The name in the node's id, with its number.
const char *numbered_name(dio_outline_node node, dio_arena *arena);
// What follows the `+` or the `-`. The first listed instance needs a `#1`, lest the key mean its whole template node.
const char *name_in_patch(dio_outline_node node, const char *numbered, dio_arena *arena);
// The value at the route now, or null.
const dio_node *node_at(const open_file *file, dio_route route);
bool route_starts_with(dio_route route, dio_route start);
// Whether the key is this one of a blueprint's, in any spelling, and does not remove it.
bool is_blueprint_key(const char *written, const char *key);
// Where a key is, or would go, in one of the site's sections: "components", or "children" for whichever holds those.
dio_route route_in_section(const request *asked, site holder, const char *section, const char *key);
// Turns each scalar on the way into the list or the map that it is short for, so that keys can be written there.
bool clear_way(const request *asked, open_file *file, dio_route route);
bool set_at(const request *asked, open_file *file, dio_route route, dio_node value);
// Also removes each holder that this would empty: all after `firm` steps, but from `values` on, only those with a `+`.
bool remove_at(const request *asked, open_file *file, dio_route route, uint32_t firm, uint32_t values);
// An empty value that leaves room for keys to come, each on a line of its own.
dio_node empty_keys(const open_file *file);

// mentions.c
// A key or a name that acts on a component.
typedef struct component_mention {
    dio_route route;   // to its value; or for a bare name, to that
    const char *field; // that a shorthand stands for, or null
    char sign;         // `+`, `-` or zero
    bool is_bare;
    bool has_fields_beside; // the route is to an item whose first key is the name
} component_mention;

typedef DIO_ARRAY(component_mention) mention_list;

// In the order in which they apply.
mention_list list_mentions(const request *asked, site here, const dio_component *component);
// The one that a route leads to or through. Returns false if there is none.
bool find_mention_on(const request *asked, const open_file *file, dio_route route, const dio_component *component,
                     component_mention *found);
// Where a new one would go. `field` may be null.
component_mention new_mention(const request *asked, site here, const dio_component *component, const char *field,
                              char sign);

// How far a property's path can be followed in what a mention has written.
typedef struct foothold {
    dio_route route;
    dio_field field; // that the value there is for
    uint32_t step;   // the first of the path that is still to take
    bool is_patch;
} foothold;

foothold descend_mention(const request *asked, const open_file *file, component_mention from, const dio_path *path);
// The field of a struct, or the element of a list or a map, that the step leads to. Its type is null if there is none.
dio_field field_after(const dio_type *type, const dio_path_step *step);
const dio_type *without_optional(const dio_type *type);

// spelling.c
// A value of the protocol's as a file must have it, in the form of the old one, which may be null. References start
// from the node with this address.
dio_node spell_value(const request *asked, const char *address, const dio_field *field, const dio_node *value,
                     const dio_node *old);
// A struct's or a vector's list, pairs or scalar as a map.
dio_node fields_as_map(const dio_type *type, const dio_node *written, dio_arena *arena);
// The same map as pairs; or as it is, if they cannot say it.
dio_node map_as_pairs(const dio_node *map, dio_arena *arena);
bool is_written_as_pairs(const dio_type *type, const dio_node *written);
// The name of the parameter that the node is and nothing else, or null.
const char *sole_parameter(const dio_node *node, dio_arena *arena);

// values.c
void override_value(const request *asked, dio_outline_node node, const char *property, const dio_node *value);

// inspection.c
// What `explain` gives, with `here` on each layer. An entity that is null has none.
dio_node layers_of(const request *asked, dio_entity entity, const char *property, site here);
// The route to the key of one of those, and its file; null after an error.
open_file *locate_layer(const request *asked, const dio_node *layer, dio_route *route);

// nodes.c
// The name, or if a child of the entity has that, one with a number. `taken` may be null; the result is added to it.
const char *free_name(const request *asked, dio_outline_node holder, const char *name, dio_dictionary *taken);
// The node's site, or after an error one with no file: it must be made by an entry or an item of its own.
site need_own_site(const request *asked, dio_outline_node node, const char *verb);
const dio_entry *entry_at(const open_file *file, dio_route route);
// The address that a node of this kind and name has under the parent.
const char *child_address(const request *asked, dio_outline_node parent, dio_outline_kind kind, const char *name);
bool is_new_node(const editor *self, const char *address);
void note_new_node(editor *self, const char *address);
bool check_name(const request *asked, const char *name);

// references.c
typedef struct id_change {
    const char *from, *to;
} id_change;

typedef DIO_ARRAY(id_change) id_changes;

// Rewrites what refers to entities that are about to change their ids, or to their descendants; and what those refer
// to from where they stand. `node` is any of the tree that they are in now.
void redirect_references(const request *asked, dio_outline_node node, const id_changes *changes);

// scenes.c
// Takes it off the game's list, and leaves its file.
dio_node delete_scene(const request *asked, dio_outline_node scene);
// The name of a file with this path in the source that holds game.yml.
const char *name_in_game(const request *asked, const char *path);
