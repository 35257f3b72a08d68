// The library turns names into factories, and knows which factory made each entity.
//
//     name -> blueprint (a file's keys) -> layers -> recipe (merged) -> factory (flattened) -> entities
#pragma once

#include "../world/rows.h"
#include "shelf.h"

typedef struct library library;
typedef struct recipe recipe;
typedef struct dio_factory factory;

// What a template node's parameters were given.
typedef struct bound_values {
    const struct blueprint *node; // as it is written
    const dio_node *values;       // a map
    const char *giver;            // the path of the file that gave them; "" if play may have given any
} bound_values;

// A file, a catalogue's entry, or a template node that a spawner names.
typedef struct blueprint {
    const dio_file *file;
    const dio_node *keys;     // with any `template:` or `game:` wrapper taken off
    const dio_node *defaults; // of a template node: a list of those of the groups round it, outer first; or null
    const char *name;         // of its entities
    const char *folder;
    const char *address;         // a name that finds it from anywhere
    const bound_values *binding; // of a template node whose parameters have been filled in; or null
    const char *const *parameters;
    uint32_t parameter_count;
    enum { BLUEPRINT_FILE, BLUEPRINT_GAME, BLUEPRINT_ENTRY, BLUEPRINT_NODE } kind;
    bool imported; // it is a layer of something else
    bool overlaid; // and has been laid over other layers, which may supply what it patches
} blueprint;

// What a scene adds to the meaning of the names in it.
typedef struct scene_context {
    const char *shared;
    const dio_node *resources; // a map of ids, or null
    bool resources_missing;    // their file is, which was warned of
} scene_context;

// What cannot be derived about one spawn. Most spawns need none.
typedef struct instance {
    uint64_t number;
    dio_document arguments;
    uint32_t root;                 // the factory's node at which the spawned tree starts
    char *id;                      // of that root, if it is not NAME@NUMBER
    DIO_ARRAY(dio_entity) members; // if it has such an id: the root, and then the rest, which may outlive it
} instance;

typedef struct unchecked {
    const blueprint *named;
    const scene_context *scene;
} unchecked;

// A `child(name)` or an `entity(id)` in a step, which is looked for only when the step runs.
typedef struct late_reference {
    uint32_t symbol;
    dio_place place;
} late_reference;

// A value of a type that `is_name`. What it names may be in a file that has not been read yet.
typedef struct used_name {
    const dio_type *type;
    const char *text;
    dio_place place;
} used_name;

// How the layers above take part in making entities.
typedef struct library_hooks {
    void *context;
    // Whether entities of this recipe need `finish`.
    bool (*needs_finish)(void *context, const recipe *made);
    // Called for each of those, parents first, once their whole tree exists.
    void (*finish)(void *context, dio_entity entity, const recipe *made);
    // Called for each recipe. `host` is the recipe that it is a state of, or itself; null if that is not known.
    void (*validate)(void *context, const factory *owner, const recipe *made, const recipe *host,
                     dio_diagnostics *diagnostics);
} library_hooks;

struct library {
    shelf files;
    const dio_schema *schema;
    dio_world *world;
    library_hooks hooks;
    dio_entity root; // which owns the global entities
    dio_entity default_owner;
    const dio_component *global;
    const scene_context *default_scene;
    const char *game_path;  // of game.yml in each source
    bool scenes_incomplete; // one could not be read, so an id that names nothing may not be at fault
    bool met_limit;         // a blueprint was given up as too large or too deep
    bool checking;          // also look for what only `check` reports
    bool is_planning;       // a load or a reload is, so the entities that ids name are yet to be made

    dio_dictionary names;    // of nodes, states and references; a word's index is the name's number
    dio_dictionary meanings; // a key as written -> key_meaning
    const struct key_meaning *recent_meanings[64]; // by a glance at the key
    dio_dictionary found;                          // a name with its whereabouts -> blueprint, or an asset's path
    dio_dictionary template_names;                 // the template nodes that values name -> blueprint
    dio_dictionary missing_assets;
    DIO_ARRAY(struct blueprint_file *) blueprint_files;
    dio_dictionary user_folders; // from which a fragment may be used, while `check` reads the fragments
    DIO_ARRAY(unchecked) unchecked;
    DIO_ARRAY(late_reference) late_references;
    DIO_ARRAY(used_name) names_used;
    dio_dictionary names_given; // "COMPONENT KEY" -> that component, for each one that `gives_names`
    dio_dictionary noted;       // what has been put in `unchecked`
    uint64_t forgiven;          // how often a fragment's `+` or `-` found nothing, though it has a base of its own

    DIO_ARRAY(factory *) factories; // in the order of their nodes
    uint32_t node_count;
    dio_dictionary factories_by_key;
    dio_dictionary scenes; // the first part of an authored id -> factory

    DIO_ARRAY(instance *) instances;
    dio_table instances_by_number;
    dio_dictionary instances_by_id;
    uint32_t next_sweep;        // the count of instances at which those with no entities left are dropped
    dio_table spawned;          // origin -> entity. Only looking up an id with `@` brings it up to date.
    uint64_t spawned_through;   // the last spawn that is in it
    DIO_ARRAY(dio_entity) made; // a stack of the trees that are being made, by node
};

// The shelf is filled between the first two, since the schema comes from its files.
void library_start(library *self);
void library_attach(library *self, const dio_schema *schema, dio_world *world);
void library_free(library *self);

static inline uint32_t intern(library *self, const char *text, size_t length) {
    const dio_word *word = dio_dictionary_insert(&self->names, text, length);
    return (uint32_t)(word - self->names.words.items);
}

static inline const char *name_text(const library *self, uint32_t name) {
    return self->names.words.items[name].text;
}

// finding.c
// The blueprint that a name such as `goblin`, `things.json#Crate` or `#Crate` stands for. If there is none, that is
// reported, unless `missing` is given to be set instead.
blueprint *find_blueprint(library *self, whereabouts from, const dio_node *name, bool *missing,
                          dio_diagnostics *diagnostics);
// The same, and no fault is reported.
blueprint *find_quietly(library *self, whereabouts from, const dio_node *name, bool *missing);
// The template node of this name in the file, or null.
blueprint *find_template_node(library *self, const dio_file *file, const dio_node *name, dio_diagnostics *diagnostics);

// contents.c
// Every blueprint in a file: one, or a catalogue's entries.
uint32_t blueprints_in(library *self, document *read, blueprint **first, dio_diagnostics *diagnostics);
bool is_catalogue(const dio_file *file, const dio_node *root);
// Whether a key of a catalogue is a comment, rather than an entry.
bool is_remark(const dio_entry *entry);
// The entry with this name or alias, if the file has been read as a catalogue; or null.
blueprint *catalogue_entry(const document *read, const char *name);
void describe_blueprint(library *self, blueprint *made, const dio_file *file, const dio_node *keys, const char *name);
// A blueprint's `defaults`, which may be null, with those among a group's keys added.
const dio_node *with_defaults_of(library *self, const dio_node *outer, const dio_node *group);
void free_blueprint_files(library *self);

// Reports a name that cannot be part of an id.
bool check_node_name(const char *name, dio_place place, dio_diagnostics *diagnostics);
