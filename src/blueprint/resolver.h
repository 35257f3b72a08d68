// Merging layers into recipes. Each file here reads one part of a blueprint into the entity's draft.
#pragma once

#include "../base/arena.h"
#include "recipe.h"

typedef enum blueprint_key {
    KEY_COMPONENT, // any key that is none of the others
    KEY_IMPORT,
    KEY_COMPONENTS,
    KEY_CHILDREN,
    KEY_STATES,
    KEY_DEFAULT_STATE,
    KEY_THREADS,
    KEY_TRIGGERS,
    KEY_TYPE,
    KEY_SOURCE,
    KEY_INSTANCES,
    KEY_DEFAULTS,
    KEY_WAS,
    KEY_DISPLAY_NAME,
    KEY_COMMENT,
    // Each of these is a key only in some layers, and may be a component in the others.
    KEY_SCENE,
    KEY_ALIAS,
    KEY_ADD,
    KEY_REMOVE,
    KEY_PERSIST,
    KEY_EXIT,
} blueprint_key;

// What a key means, worked out once for each spelling.
typedef struct key_meaning {
    const char *written, *name; // the name is without its operator
    uint32_t written_length;
    edit_kind kind;
    blueprint_key key;
    const dio_component *component; // what it names among components, or null
    const char *inner_key;          // for a shorthand, or for `behavior`
    bool merges;                    // a section: even its plain key patches
    bool shorthand;
} key_meaning;

typedef enum layer_kind {
    LAYER_NODE,     // a child's own keys, or a state's
    LAYER_FILE,     // the root of a blueprint
    LAYER_DEFAULTS, // a group's: only components
    LAYER_INSTANCE, // its `components` and `children`, among its arguments
} layer_kind;

typedef enum node_type { NODE_ENTITY, NODE_GROUP, NODE_TEMPLATE } node_type;

typedef struct layer {
    const dio_node *keys;
    const key_meaning **meanings; // for each entry; null for one that is to be passed over
    const context *where;
    const blueprint *of; // of a LAYER_FILE
    layer_kind kind;
    node_type type;
    bool repeating; // only its components apply, and again
    bool has_imports;
    bool has_unknowns; // a parameter with no value yet stands for a key, or for the type
    bool has_sections; // some key may be other than a component
    const dio_entry *source, *instances, *defaults, *was;
    const char *blueprint_kind;
} layer;

// What a child or a state was given as: a blueprint to start from, keys of its own, or both.
typedef struct ingredient {
    struct ingredient *next;
    const dio_node *source;
    const context *source_context;
    const char *how; // for the chain in a diagnostic
    dio_place how_place;
    bool is_instance; // the source's scope is its own
    const layer *own;
} ingredient;

typedef struct ingredient_list {
    ingredient *first, *last;
} ingredient_list;

// A group, or a template node: something that `+name` can reach, and that makes no entity itself.
typedef struct group {
    struct group *outer, *next;
    recipe_group *kept;
    uint32_t name;
    bool is_template, removed;
    ingredient_list defaults;
} group;

typedef struct member {
    uint32_t name;
    bool removed;
    bool is_supplied; // a fragment patches it, and expects its user to have it
    dio_place place;
    group *group;
    ingredient_list ingredients;
    const dio_node *was, *written;
    bool listed;
    uint32_t copies; // how many instances its node has
} member;

typedef struct part {
    row_part stored;
    bool present, deferred;
    bool uncertain; // it lacks a parameter's value, which may be what a `-` is for
    const edit *last;
} part;

// One entity while its layers are merged.
typedef struct draft {
    DIO_ARRAY(const layer *) layers;
    DIO_ARRAY(part) parts;
    DIO_ARRAY(member) members;
    DIO_ARRAY(member) states;
    DIO_ARRAY(ingredient) instances; // whose arguments are checked last, since the children may be what uses them
    const edit *edits, **edits_end;
    group *groups;
    dio_table members_by_name; // name and ordinal -> index, for the first `indexed` members
    uint32_t indexed, inherited;
    const char *kind;
    const dio_node *default_state;
    const context *default_state_context;
    bool is_layer, is_state;
    bool incomplete; // a layer could not be read, so what seems to be missing may not be
} draft;

typedef struct resolver {
    editor editor;
    dio_arena *arena;         // the factory's
    dio_dictionary recipes;   // by their ingredients
    dio_dictionary scopes;    // by their arguments
    dio_dictionary templates; // a template node's file and name -> its key
    recipe_list made;
    const dio_file *own_file; // of the factory's blueprint
    recipe_list borrowers;
    DIO_ARRAY(draft *) drafts; // one for each depth, whose arrays are used again
    uint32_t depth;
    uint64_t copies;   // how many times the entity being resolved will be made
    bool stands_alone; // its root is a fragment that is never laid over other layers
    bool made_layers;
    bool gave_up; // a limit was passed
} resolver;

// keys.c
blueprint_key key_of(const char *written);
// Every key and alias in turn; null past the last.
const char *key_spelling(size_t index);
// Whether a key of game.yml is a setting, rather than part of the root entity's blueprint.
bool is_game_setting(const dio_schema *schema, const char *written);
const key_meaning *meaning_of(library *self, const dio_node *key);
// Reads which keys a map has. `of` is the blueprint that it is the root of, or null.
const layer *open_layer(resolver *work, const dio_node *keys, const context *where, layer_kind kind,
                        const blueprint *of);
// Fills in the placeholders of a node that decides more than a value.
const dio_node *settle_fully(resolver *work, const dio_node *node, const context *where);

// The same for a scalar. Those inside a list or a map wait until they are used.
static inline const dio_node *settle(resolver *work, const dio_node *node, const context *where) {
    return node->has_placeholder && node->kind == DIO_NODE_SCALAR ? settle_fully(work, node, where) : node;
}

void report_unknown_key(resolver *work, const dio_node *key, const char *name, bool in_blueprint);
DIO_PRINTF(5)
dio_diagnostic *fault_in(resolver *work, const context *where, dio_code code, dio_place place, const char *format, ...);
// Reports a `+` or a `-` that has nothing to act on, unless the draft may lack it through no fault of the key.
dio_diagnostic *report_no_target(resolver *work, const draft *entity, const dio_node *key, const char *what,
                                 const char *name);

// Returns an empty one for the caller to fill in.
static inline ingredient *add_ingredient(resolver *work, ingredient_list *list) {
    ingredient *added = arena_take(&work->editor.scratch, sizeof *added);
    *added = (ingredient){0};
    *(list->last ? &list->last->next : &list->first) = added;
    return list->last = added;
}

// layers.c
// For a child or a state that is removed or replaced at `place`, and so is never resolved. `check` still looks for its
// faults, and warns if one mod drops what another had a hand in.
void report_dropped(resolver *work, const member *dropped, const char *what, dio_place place);
// The context inside a blueprint, or null with an error if that makes a cycle or goes too deep.
const context *enter_blueprint(resolver *work, const blueprint *entered, const context *from, dio_place place,
                               const char *how, bool becomes_home);
// The context in which an instance's source is read.
const context *enter_instance(resolver *work, const dio_node *arguments, bool listed, const context *from);
// A template node's own keys, in which a parameter that their file is not given may be one of the instance's.
const layer *share_arguments(resolver *work, const layer *own, scope *of_instance);
// Lists the layers that the ingredients come to, in the order in which they apply.
void stack_layers(resolver *work, draft *entity, const ingredient *first);
void stack_blueprint(resolver *work, draft *entity, const blueprint *root, const context *where);

// parts.c
void add_edit(resolver *work, draft *entity, edit change);
// The value of `components`, in any of its forms.
void read_components(resolver *work, draft *entity, const layer *from, const dio_node *node, bool stays);
bool is_loose_component(const draft *entity, const layer *from, const key_meaning *meaning);
// The components that stand among a layer's own keys.
void read_loose_components(resolver *work, draft *entity, const layer *from);
void read_removals(resolver *work, draft *entity, const layer *from, const dio_node *names);
void finish_parts(resolver *work, draft *entity, recipe *made, recipe_extras *extras);

// sections.c
void read_threads(resolver *work, draft *entity, const layer *from, const dio_entry *entry, edit_kind kind);
void read_triggers(resolver *work, draft *entity, const layer *from, const dio_entry *entry, edit_kind kind);
void read_exit(resolver *work, draft *entity, const layer *from, const dio_entry *entry);

// children.c
void read_children(resolver *work, draft *entity, const layer *from, const dio_entry *entry, edit_kind kind);

// descendants.c
// Gives up, blaming `cause`, if the tree would start with more entities than the limit.
void check_size(resolver *work, const member *cause, const recipe *made, const recipe_extras *extras);
void finish_children(resolver *work, draft *entity, recipe *made, recipe_extras *extras);

// states.c
void read_states(resolver *work, draft *entity, const layer *from, const dio_entry *entry, edit_kind kind);
// `name` is null to have none.
void set_default_state(resolver *work, draft *entity, const dio_node *name, const context *where);
void finish_states(resolver *work, draft *entity, const recipe *made, recipe_extras *extras);

// resolver.c
// Both return null only after giving up.
const recipe *resolve_member(resolver *work, const member *child, recipe_use use);
const recipe *resolve_blueprint(resolver *work, const blueprint *root, const context *where, recipe_use use);
void resolver_free(resolver *work);
