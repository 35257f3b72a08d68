// A factory is a blueprint compiled once: its recipes flattened into a tree of row images, with a list of what must be
// fixed up after they are copied. An entity's origin names a factory's node, and its id is derived from that.
#pragma once

#include "../base/prefetch.h"
#include "recipe.h"

#include <diorama/paths.h>

typedef DIO_ARRAY(uint32_t) node_list;
typedef DIO_ARRAY(dio_entity) entity_list;

// Which of the texts that name entities are used as entities, in arguments of one shape.
typedef struct known_uses {
    uint64_t shape;
    uint64_t entities; // a bit for each such text
} known_uses;

struct dio_factory {
    library *library;
    factory *plain; // the one that a spawn with no arguments uses; null until that is known
    tree_node *nodes;
    uint32_t count;
    uint32_t first_node; // among those of all factories
    bool only_copies;    // no node needs more than its bytes

    const recipe_child **labels; // for each node, its name
    node_list referring, deferred, globals, special;
    dio_table targets;     // node and symbol -> the node that it names, among those of all factories
    dio_table child_index; // parent, name and ordinal -> node, for parents with many children
    dio_entity *authored;  // of a scene: each node's entity, which may be dormant or dead, or null
    factory *successor;    // of a scene: the factory for other parameters, which has taken over its entities

    const recipe *root; // only until it is expanded
    const blueprint *source;
    const scene_context *scene;
    scope *arguments; // the scope of its root
    bool structural;  // more than values depend on the arguments, so each set of them needs a factory of its own
    bool in_fragment;
    const dio_node *parameters; // of a scene: those that were laid over its attributes, or null
    const factory *host;        // of a state's children: the factory that has the state
    bool is_public;             // the API has handed it out, so its address must outlast a reload
    char *address;              // once a reload has replaced it: its blueprint's, and all that is left of it
    recipe_list recipes;        // all that were made for it, parents first
    bool has_layers;            // among those
    recipe_list borrowers;      // those with edits from other files than its blueprint's
    known_uses recent_uses[8];
    dio_arena arena;
};

static inline const recipe *recipe_at(const factory *from, uint32_t node) {
    return (const recipe *)from->nodes[node].image;
}

// A large scene has a recipe for each node, and they are too many for the cache. So a loop over them fetches one
// that it will come to later, and the values of one that it will come to sooner.
enum { RECIPES_AHEAD = 8 };

static inline void prefetch_recipe_pair(const recipe *sooner, const recipe *later) {
    prefetch(later);
    prefetch(&later->extras);
    prefetch(sooner->image.parts);
    prefetch(sooner->image.bytes);
    prefetch(sooner->image.bytes + CACHE_LINE);
}

// For going through the nodes in order.
static inline void prefetch_recipes(const factory *from, uint32_t node) {
    if (node + 2 * RECIPES_AHEAD < from->count)
        prefetch_recipe_pair(recipe_at(from, node + RECIPES_AHEAD), recipe_at(from, node + 2 * RECIPES_AHEAD));
}

// The state that has this layer, and the node that has the state.
static inline const recipe_state *state_with_layer(const factory *host, const recipe *made, uint32_t *node) {
    for (*node = 0; *node < host->count; ++*node) {
        const recipe_extras *extras = recipe_at(host, *node)->extras;
        for (uint32_t i = 0; i < extras->state_count; i++)
            if (extras->states[i].layer == made)
                return &extras->states[i];
    }
    return NULL;
}

static inline bool is_authored_global(const factory *from, uint32_t node) {
    return from->globals.count && row_image_find(from->nodes[node].image, from->library->global);
}

typedef struct factory_request {
    const blueprint *source; // null for the empty blueprint
    const char *name;        // of the root; the default is the blueprint's
    const scene_context *scene;
    scope_mode mode;
    const dio_node *arguments; // which must outlive the factory, unless they have no places
    bool ignores_unused;       // as a scene's attributes do
    bool stands_alone;         // a fragment that is never laid over other layers
    bool is_scene;
    recipe_use use;
} factory_request;

// factory.c
// Returns a factory even if there are errors, so that checking can go on; null only if a limit was passed. Its
// references are not resolved yet, since they may name scenes that are still to be compiled.
factory *compile_factory(library *self, const factory_request *request, dio_diagnostics *diagnostics);
// Its two halves. After the first the factory has its `count`, but has taken no memory for each node.
factory *resolve_factory(library *self, const factory_request *request, dio_diagnostics *diagnostics);
void expand_factory(factory *made, const factory_request *request, dio_diagnostics *diagnostics);
// Has the modules look at all of a factory's recipes, or at one with its states.
void validate_factory(const factory *made, dio_diagnostics *diagnostics);
void validate_recipe(const factory *from, const recipe *made, dio_diagnostics *diagnostics);
// Gives the factory its nodes' numbers, and the library the duty to free it.
bool register_factory(factory *made, dio_diagnostics *diagnostics);
void free_factory(factory *doomed);
// Links and registers the factory, and keeps it under `key`; or frees it, if there have been more failures than these.
factory *keep_factory(library *self, factory *made, const void *key, size_t key_size, uint64_t failures,
                      dio_diagnostics *diagnostics);
// The shared factory of a blueprint for spawning or attaching, compiled the first time. Null after an error.
factory *shared_factory(library *self, const blueprint *source, recipe_use use, dio_diagnostics *diagnostics);
// The factory itself, or the one that has taken its place in a reload. Null if its blueprint is gone or faulty.
factory *todays_factory(factory *from, dio_diagnostics *diagnostics);
// The one for exactly these arguments.
factory *closed_factory(factory *open, const dio_node *arguments, recipe_use use, dio_diagnostics *diagnostics);
// The one for the children that a state brings.
factory *state_factory(const factory *host, const recipe *state, dio_diagnostics *diagnostics);
// The child with this name, which may end in `#2`, or 0.
uint32_t child_node(factory *within, uint32_t parent, const char *name, size_t length);
uint32_t numbered_child(factory *within, uint32_t parent, uint32_t name, uint32_t ordinal);

// references.c
void link_factory(factory *made, dio_diagnostics *diagnostics);
// Checks the symbols of a value that a spawn's arguments gave to the node.
void link_value(factory *made, uint32_t node, const dio_type *type, void *value, dio_diagnostics *diagnostics);
// Replaces the symbols in a new entity's components. `tree` has the entity of each node.
void fix_references(const factory *from, uint32_t node, const dio_entity *tree);
// What a named symbol in the node's values stands for. `tree` has the entities of the `count` nodes from `root`.
dio_entity linked_entity(const factory *from, uint32_t node, uint32_t symbol, const dio_entity *tree, uint32_t root,
                         uint32_t count);
// Replaces the symbols in a value that is meant for a live entity. With no diagnostics, what is not there is null.
void resolve_live(library *self, dio_entity entity, const dio_type *type, void *value, dio_place place,
                  dio_diagnostics *diagnostics);
// Whether a named symbol stands for an argument that is no authored entity. It is looked for each time, and may be
// null.
bool is_given(const library *self, uint32_t symbol);
// A handle or a symbol for the id in a reference that comes from no file.
dio_entity refer_to(editor *edits, const dio_node *reference, const char *id);
// The nearest live descendant with this name, or with a path such as `arm/hand`; or null.
dio_entity nearest_entity(const library *self, dio_entity root, const char *path);
// Reserves a handle if the node has never had one.
dio_entity authored_entity(factory *scene, uint32_t node);

// arguments.c
// As lasting_arguments, and text that the factory would read as an entity becomes one. `open` is the shared factory of
// a blueprint, or the plain one of a scene.
dio_node settled_arguments(factory *open, const dio_node *arguments, dio_arena *arena, dio_diagnostics *diagnostics);
// Appends bytes that are equal only for arguments that one factory can serve.
void add_arguments_key(const dio_node *arguments, dio_text *key);
// Returns the id to put in its place, or null to leave it.
typedef const char *id_mapper(void *data, const char *id);
// The node itself if none of the entities in it changes. Otherwise only what changes is copied.
const dio_node *with_mapped_ids(const dio_node *node, id_mapper *map, void *data, dio_arena *arena);

// spawn.c
// Reserves slots for that many entities, or reports why they cannot be made under `owner`.
bool has_room(const factory *from, dio_entity owner, uint64_t count, dio_diagnostics *diagnostics);
// Makes a scene's entities under `parent`, except the global ones that have been made before. Null at the limit.
// `elsewhere`, which may be null, has the dormant handles that another scene is going to bring back.
dio_entity make_scene(factory *scene, dio_entity parent, const dio_table *elsewhere, dio_diagnostics *diagnostics);
// Writes the id for a child that a layer brings.
void name_attached(library *self, dio_entity host, const recipe_child *label, dio_text *id);
// Makes the children of a layer under its host, and appends them to `made`. Returns false at the limit.
bool make_layer_children(factory *from, dio_entity host, entity_list *made, dio_diagnostics *diagnostics);

// ids.c
typedef struct origin {
    factory *from;
    uint32_t node;
    uint64_t number; // of the spawn, or 0 for an authored entity
} origin;

// The entity is alive or dormant.
origin origin_of(const library *self, dio_entity entity);
origin origin_at(const library *self, uint64_t packed);
void add_id(const library *self, dio_entity entity, dio_text *out);
// Appends the `/a/b` that leads from the root to the node.
void add_node_path(const factory *from, uint32_t root, uint32_t node, dio_text *out);
// A literal copy in which entities go by their ids, since a factory and a save outlive handles.
dio_node lasting_arguments(const library *self, const dio_node *arguments, dio_arena *arena);
// Appends `/NAME` to the host's id, for a child that a layer brings. It differs from the name of every child that the
// host's blueprint has, and makes no id that is taken.
void add_free_name(origin host, const recipe_child *label, bool (*is_taken)(const void *data, const char *id),
                   const void *data, dio_text *id);
// Follows as much of a path such as `/a/b` as leads anywhere, and returns the rest.
const char *descend_path(origin *at, const char *path);
// A live entity, or null.
dio_entity find_by_id(library *self, const char *id);
// The scene and node that an id names, whether or not the entity is there now. `from` is null if there is none.
origin find_authored(const library *self, const char *id);
dio_diagnostic *report_unknown_id(library *self, const char *id, dio_place place, dio_diagnostics *diagnostics);

// instances.c
// `id` may be null. The arguments are copied.
instance *add_instance_record(library *self, uint64_t number, uint32_t root, const dio_node *arguments, const char *id);
const instance *find_instance(const library *self, uint64_t number);
// Whether some entity of a tree that a layer brought under this id is still there.
bool is_id_taken(const library *self, const char *id);
void free_instances(library *self);
// Forgets the records, and where spawned entities are, before all are given new origins.
void forget_spawns(library *self);

// explain.c
typedef struct explained_layer {
    dio_place place;
    dio_node value;
} explained_layer;

typedef DIO_ARRAY(explained_layer) explained_layers;

// The recipes that apply to one entity, with the factory that holds each.
typedef struct applied_recipe {
    const factory *from;
    const recipe *made;
} applied_recipe;

// Appends each layer that set the property: the entity's own, and then those of `attached`.
void explain_property(library *self, dio_entity entity, const applied_recipe *attached, uint32_t attached_count,
                      const dio_path *path, dio_arena *arena, explained_layers *layers);
// Where the recipe's last layer set the property, or nowhere. `misread` is whether some layer gave it a value that
// could not be read.
dio_place place_of_property(const factory *from, const recipe *made, const dio_path *path, const dio_trail **trail,
                            bool *misread);
// The id of a live entity, or null. `data` is the library.
const char *id_in_arena(void *data, dio_entity entity, dio_arena *arena);
// A value as results show it.
dio_node show_value(library *self, const dio_type *type, const void *value, dio_arena *arena);

// checking.c
// Reads all in the blueprint roots, and all that values name, as fragments.
void check_library(library *self, dio_diagnostics *diagnostics);
// Leaves the symbols in a step's value for `check_library`, which knows all the names that could come to be.
void note_late_references(library *self, const dio_type *type, void *value, dio_place place);
void check_fragment(library *self, unchecked fragment, bool stands_alone, dio_diagnostics *diagnostics);
// Whether a file at this path could, going by its name alone.
bool holds_blueprints(const char *path);
// Whether the path is in a folder of declarations.
bool is_among_declarations(const char *path);
