// A game as its files have it: the tree of scenes, groups, templates and entities, whether or not those are in the
// world now. All that these calls give lasts until the next reload.
#pragma once

#include <diorama/spawn.h>

DIO_BEGIN_API

// A node of the tree. With no factory it is none.
typedef struct dio_outline_node {
    const dio_factory *from;
    uint32_t node;
    const struct recipe_group *group;
} dio_outline_node;

typedef DIO_ARRAY(dio_outline_node) dio_outline_nodes;

typedef enum dio_outline_kind {
    DIO_OUTLINE_GAME,
    DIO_OUTLINE_SCENE,
    DIO_OUTLINE_BLUEPRINT, // the root of any other tree
    DIO_OUTLINE_ENTITY,
    DIO_OUTLINE_GROUP,
    DIO_OUTLINE_TEMPLATE,
    DIO_OUTLINE_INSTANCE,
} dio_outline_kind;

typedef struct dio_outline_facts {
    dio_outline_kind kind;
    const char *name;
    uint32_t ordinal; // among the siblings of its name, from 1
    uint32_t child_count;
    bool inherited;            // a blueprint or a template brings it, rather than the keys of its parent
    dio_place place;           // where it is named; for a root, where its keys are
    dio_place keys;            // where those are that it was first given
    const char *root_entry;    // the name of the tree's root, if its file is a catalogue
    const dio_node *blueprint; // the name of its source or of its first import, or null
    const char *type;          // its kind of blueprint, or null
} dio_outline_facts;

// `game`, and then each scene; none past the last.
dio_outline_node dio_outline_root(const dio_game *game, uint32_t index);
// The node that a live entity was made from.
dio_outline_node dio_outline_of(const dio_game *game, dio_entity entity);
dio_outline_node dio_outline_parent(dio_outline_node child);
// Appends them, in their order.
void dio_outline_children(dio_outline_node parent, dio_outline_nodes *children);
// Walks all of a tree from its root. Groups and templates come just after the entity that holds them.
dio_outline_node dio_outline_next(dio_outline_node previous);

// Appends what follows the root's id in an entity's: "/a/b". A group or a template ends in "/#NAME".
void dio_outline_add_path(dio_outline_node node, dio_text *out);
// The node at such a path from an entity's node, or none.
dio_outline_node dio_outline_find(dio_outline_node start, const char *path);

const char *dio_outline_name(dio_outline_node node);
// The file that its tree is made from; null for the empty blueprint.
const dio_file *dio_outline_root_file(dio_outline_node node);
dio_outline_facts dio_outline_describe(dio_outline_node node);
// One of its components as the files have it, or null.
const void *dio_outline_value(dio_outline_node node, const dio_component *component);
// The name of one of its states; null past the last.
const char *dio_outline_state(dio_outline_node node, uint32_t index);

// A list of {name, default} for the parameters of a blueprint and of all that it imports. One that must be given has
// no `default`. `holder` is the file in which the name stands, or null.
dio_node dio_blueprint_parameters(dio_game *game, const char *name, const dio_file *holder, dio_arena *arena);
// The names of the blueprints in a file of the blueprint roots or of a kit: one, or those of a catalogue's entries.
// Any other file has none.
void dio_blueprint_names(dio_game *game, const dio_source *source, const char *path, dio_arena *arena,
                         dio_paths *names);
// The first of the blueprint roots that exists, or else the first, or else "".
const char *dio_blueprint_folder(const dio_game *game);
// The first spelling of a blueprint's key, such as "import" for `extends` and "children" for `+children`; null for what
// can only be a component.
const char *dio_blueprint_key(const char *written);

DIO_END_API
