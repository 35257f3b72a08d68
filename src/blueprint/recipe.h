// A recipe is an entity with all its layers merged. Recipes are immutable, and those made of the same layers are one.
#pragma once

#include "../schema/reader.h"
#include "library.h"
#include "parameters.h"

// What gives a layer's names and parameters their meaning, and how it was reached.
typedef struct context {
    dio_trail trail;
    const struct context *outer;
    const blueprint *entered; // or null, if only the home or the scope differs from the outer one's
    const char *home;
    scope *scope;
    uint32_t depth;
} context;

// The innermost that has entered a blueprint, or null.
static inline const context *entering_context(const context *where) {
    while (where && !where->entered)
        where = where->outer;
    return where;
}

// One key that acts on a component, as it was written. Replaying a recipe's edits gives its values, which is how a
// value is explained, a spawn gets its arguments, and a layer is attached to a live entity.
typedef struct edit {
    const struct edit *next;
    const dio_component *component;
    const dio_node *node;
    const char *inner_key; // if set, the edit patches the component with {inner_key: node}; "" is the next free number
    const context *where;
    dio_place key;
    uint8_t kind;   // an edit_kind
    bool repeating; // its file was reached before
    bool stays;     // from a state's `persist` or `exit`: it is never taken back
    bool on_exit;   // it is made when the state is left
} edit;

typedef enum recipe_use { AS_ENTITY, AS_ATTACHMENT, AS_STATE } recipe_use;

// A group or a template node among an entity's children. Only the outline needs it.
typedef struct recipe_group {
    const struct recipe_group *outer, *next;
    const dio_node *keys;
    dio_place place;
    uint32_t name;
    uint32_t position;           // how many of the entity's children come before it
    uint32_t size, entity_count; // of what lies directly in it; the first counts groups too
    bool is_template;
} recipe_group;

typedef struct recipe_child {
    const recipe *made;
    uint32_t name;
    uint32_t ordinal; // from 1: `torch#2` has 2
    uint32_t offset;  // of its node from its parent's, in a factory
    bool numbered;    // its name does not tell it from others: it repeats, or is that of a list of instances
    const dio_node *was;
    dio_place place;           // where it is named
    const dio_node *written;   // the keys, arguments or path that it first came from
    const recipe_group *group; // that it lies in, or null
} recipe_child;

typedef struct recipe_state {
    const recipe *layer;
    uint32_t name;
} recipe_state;

struct recipe {
    row_image image; // first, so that a tree_node's image leads back here
    const edit *edits;
    const recipe_child *children;
    uint32_t child_count;
    uint32_t size;   // of its tree, in entities
    uint32_t height; // of its tree, in levels below it
    bool is_layer;   // a state or an attachment: its edits are for a live entity, and its image is only a trial
    bool has_references;
    bool incomplete; // one of its layers could not be read
    bool has_gaps;   // it or a descendant is incomplete
    const struct recipe_extras *extras;
};

typedef DIO_ARRAY(const recipe *) recipe_list;

// What few recipes have. They share one that is empty.
typedef struct recipe_extras {
    const char *kind;
    const recipe_state *states;
    uint32_t state_count;
    const recipe_state *default_state;
    const dio_component *const *deferred; // those whose values depend on a spawn's arguments
    uint32_t deferred_count;
    const recipe_group *groups;
    uint64_t brought; // how many entities the default states in its tree add to its `size`
} recipe_extras;

// What is needed to read values, whether a factory is being compiled or has long been in use.
typedef struct editor {
    library *library;
    const scene_context *scene;
    dio_diagnostics *diagnostics;
    expander expander;
    dio_arena scratch;
    bool compiling;   // the values go into a factory, which outlives the entities that they name
    bool in_fragment; // a file read without its user, and not blamed for what that must supply
    bool forgiving;   // the user may put layers under those of the entity being read
    bool structural;  // more than values depend on a spawn's arguments
    const context *where;
    const char *layer_name; // starts the names of the threads and triggers that have none, or is null
    void (*trace)(void *context, const read_step *step, const dio_type *type, edit_kind kind, dio_place place);
    void *trace_context;
} editor;

// edits.c
editor make_editor(library *self, const scene_context *scene, dio_diagnostics *diagnostics);
// A reader whose names are looked for from the editor's context.
reader make_reader(editor *edits, bool authored);
// `value` has room for the component, and holds one if `*present`. `forgiving` lets a `-` find nothing.
void apply_edit(editor *edits, const edit *change, void *value, bool *present, bool forgiving);
// Replays the recipe's edits of one component into `value`, and returns whether that leaves it present.
bool replay_edits(editor *edits, const recipe *made, const dio_component *component, void *value);
// The text of a symbol that stands for `child(name)` or `entity(id)`.
const char *reference_argument(const char *reference, const char *function, dio_arena *arena);
whereabouts whereabouts_of(const editor *edits, const context *where, const dio_node *name);
// Finds a blueprint as the editor would. In a fragment, a name that a user's folder might supply is not reported.
blueprint *find_named(editor *edits, const context *where, const dio_node *name);

// bound_templates.c
// The template node with the values that its parameters have in the scope.
blueprint *bind_template(editor *edits, const blueprint *node, const scope *within);
// The same for values from a save. If the file that gave them gives just one set today, that wins. Null after an
// error.
const blueprint *bind_again(library *self, const blueprint *node, const dio_node *values, const char *giver,
                            dio_diagnostics *diagnostics);

// conflicts.c
// Warns where edits from two mods set the same value.
void report_conflicts(editor *edits, const edit *first);
// Warns in `check` if the two places are in different mods. `what` and `name` together say what both set.
void report_overruled(editor *edits, const char *what, const char *name, dio_place winner, dio_place lost);
// Warns where a mod's file hides another mod's without importing it.
void report_hidden_files(library *self, dio_diagnostics *diagnostics);

// checking.c
// Both add to what `check` has yet to read: a blueprint that a value names, and a template node with no instances.
void note_reachable(library *self, const blueprint *named, const scene_context *scene);
void note_template(editor *edits, const dio_node *keys, const dio_node *name, const recipe_group *within);

// Reports a component that an entity of this kind, which may be null, cannot have.
bool check_kind(const dio_component *component, const char *kind, dio_place place, dio_diagnostics *diagnostics);
const recipe_state *find_state(const library *self, const recipe *made, const char *name);
dio_diagnostic *report_unknown_state(const library *self, const recipe *made, const char *name, dio_place place,
                                     dio_diagnostics *diagnostics);
