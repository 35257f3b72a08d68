// Restoring a snapshot starts with a plan, which changes nothing: it finds each saved id its node in today's
// blueprints, and works out which entities are to exist, and where.
#pragma once

#include "snapshot.h"

// A snapshot, or the leftovers that one carries.
typedef struct volume {
    packed root;
    change_style style;
    bool is_leftovers;
    bool is_part;
    packed listeners;      // null in a save from before they were listed
    dio_dictionary groups; // the id of some numbered siblings' first -> saved_group
    dio_dictionary makers; // as packed -> factory
} volume;

// What a volume says of one entity. Each member is null if it says nothing of that.
typedef struct saved_entity {
    packed start, id, parent, owner, at, in, handle, state, default_state, layers, components;
    volume *from;
    uint32_t target; // 0 until its id is resolved
    uint32_t next;   // more about the same entity, from leftovers; an index plus one
} saved_entity;

typedef struct saved_loss {
    packed id;
    volume *from;
    bool is_resolved;
} saved_loss;

typedef struct planned_tree {
    made_tree made;     // its factory is null until it is resolved, and its entities until the plan is carried out
    uint32_t first;     // its root's target
    slice id;           // as it was saved, or empty for a new one
    const char *own_id; // today's, if it is not derived from its name and number
    packed entry;
    volume *from;
    scene *listed;
    uint32_t host;   // the target whose layer brings it, or 0
    bool is_renamed; // what a layer brings: it needs a new id
} planned_tree;

typedef struct planned_layer {
    applied_layer layer; // with no log or children yet
    const recipe_state *state;
    packed entry;             // or null
    packed saved_children;    // which a state takes over from the one that it has replaced as the default
    const char *saved_prefix; // of its unnamed threads, if that is not today's
    const saved_entity *record;
    uint32_t *children; // the targets that are their roots
    uint32_t child_count;
} planned_layer;

typedef enum presence { UNDECIDED, DECIDING, ABSENT, PRESENT } presence;

// A node of a planned tree. Target 0 stands above the roots.
typedef struct target {
    uint32_t tree, record; // the record is an index plus one
    uint32_t parent, owner;
    uint32_t memory; // the index, plus one, of the scene that remembers it
    uint32_t layer_count;
    planned_layer *layers;
    uint8_t presence;
    bool is_destroyed;
    bool is_moved;  // it goes after the children that stand where they were authored
    bool is_orphan; // its parent is gone
    bool is_new;
    bool is_listed; // among the listeners that have no record
} target;

// Factories are compiled with their arguments, so the ids of the entities among those are needed before the plan that
// finds them exists. Each is taken to be as it was saved, and if that proves wrong, the plan is made again.
typedef struct id_guesses {
    dio_dictionary by_volume[3]; // a saved id -> today's, or null for the same
    dio_arena arena;
} id_guesses;

typedef struct plan {
    dio_game *game;
    const restore_desc *desc;
    dio_diagnostics *diagnostics;
    volume volumes[3]; // the whole, the part, and the leftovers; where two speak of an entity, the part wins
    DIO_ARRAY(saved_entity) records;
    DIO_ARRAY(saved_loss) losses;
    DIO_ARRAY(planned_tree) trees; // the game's own first, and then one for each scene
    DIO_ARRAY(target) targets;
    dio_entity *entities;              // for each target
    const saved_entity *first_of_part; // which owns the rest of it
    scene *current;
    uint64_t spawn_count;
    uint32_t present_count, maker_depth;
    dio_dictionary trees_by_id; // -> an index plus one
    dio_table numbers;          // those that trees have taken
    bool has_layer_ids;         // some tree's id has a slash in it
    bool is_over_limit;
    id_guesses *guesses;
    dio_dictionary former_names;
    dio_table indexed; // the factories that are in `former_names`
    dio_dictionary former_blueprints;
    struct {
        slice id;
        uint32_t tree, node;
    } last;         // what was resolved last, since ids mostly come in the order of the nodes
    packer kept[3]; // the leftovers' entities, destroyed and spawned
    uint32_t kept_counts[3];
    dio_arena arena;
} plan;

enum kept_section { KEPT_ENTITIES, KEPT_DESTROYED, KEPT_SPAWNED };

static inline uint32_t node_of(const plan *work, uint32_t index) {
    const planned_tree *tree = &work->trees.items[work->targets.items[index].tree];
    return tree->made.root + index - tree->first;
}

static inline factory *factory_of(const plan *work, uint32_t index) {
    return work->trees.items[work->targets.items[index].tree].made.from;
}

// Null if it has none.
static inline saved_entity *record_of(const plan *work, uint32_t index) {
    uint32_t record = work->targets.items[index].record;
    return record ? &work->records.items[record - 1] : NULL;
}

static inline const char *slice_string(plan *work, slice text) {
    return dio_arena_string(&work->arena, text.text, text.length);
}

// plan.c
// The plan has only its game, its description and its diagnostics.
bool plan_restoring(plan *work);
void forget_plan(plan *work);
// Gives the tree its factory, and a target for each node from `root`.
void plant_tree(plan *work, uint32_t index, factory *from, uint32_t root);

// plan_makers.c
// The factory that pack_maker described, with these arguments if they are not its own. Null if it is gone, which
// has been reported.
factory *resolve_maker(plan *work, volume *from, packed maker, packed arguments, const dio_node **deferred);
// The name that the blueprint at a saved address had.
const char *saved_name(plan *work, const char *address);
// Null if the game has no scene of that name or former name.
scene *resolve_scene(const plan *work, slice name);

// plan_ids.c
// The target that a saved id stands for, or 0.
uint32_t resolve_id(plan *work, volume *from, slice id);
// The node that a path in the factory stands for. Returns false if there is none.
bool resolve_node(plan *work, volume *from, factory *within, slice path, uint32_t *node);
// The id in a form that does not depend on how its numbered siblings shift.
void add_lasting_id(volume *from, slice id, dio_text *out);
// Whether the `was` of a node or a blueprint has this name.
bool was_named(const dio_node *was, slice name);

// plan_names.c
// Gives the trees their own ids, once their places are planned.
void plan_names(plan *whole);
// For an entity that is gone, it is an id that names nothing.
const char *todays_id(plan *work, volume *from, const char *saved, dio_arena *arena);
// The same before the plan is made, as a guess.
const char *assumed_id(plan *work, const volume *from, const char *saved);
// Returns whether any was wrong.
bool correct_guesses(plan *work);
void forget_guesses(id_guesses *guesses);

// plan_groups.c
// The node of a numbered child, or 0. `id` is the saved one of the first of its name.
uint32_t match_numbered(plan *work, volume *from, slice id, factory *within, uint32_t parent, uint32_t name,
                        uint32_t ordinal);
void index_groups(plan *work, volume *from, packed groups);
// Null if the volume does not know the group, or the group has no such member.
packed saved_mark(volume *from, slice id, uint32_t ordinal);

// plan_layers.c
void plan_layers(plan *work, uint32_t index);

// plan_places.c
// Decides which targets are present, with their parents and owners.
void plan_places(plan *work);

// leftovers.c
// Each reports something that no longer fits, and keeps it for later saves. A reload keeps nothing.
void keep_entity(plan *work, const saved_entity *record, const char *reason);
void keep_loss(plan *work, const saved_loss *loss);
void keep_tree(plan *work, const planned_tree *tree);
void keep_value(plan *work, const saved_entity *record, const key_trail *keys, packed value, const char *reason);
// `state` or `layer` may be null.
void keep_layer(plan *work, const saved_entity *record, packed state, packed layer, const char *reason);
void store_leftovers(plan *work);

// rebuild_values.c
void rebuild_values(plan *whole);
void rebuild_events(plan *whole);
