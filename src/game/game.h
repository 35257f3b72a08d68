// A game's state, shared by the files of this folder.
#pragma once

#include "../delta/layers.h"
#include "../files/witnesses.h"

#include <diorama/events.h>
#include <diorama/watching.h>

// An entity of a remembered scene, as it was left.
typedef struct remembered {
    dio_entity entity, parent, owner;
    row_image image;
    bool is_unstarted; // it was added to the game while the scene was away
} remembered;

typedef struct scene {
    const char *name;
    const blueprint *source; // null if it could not be read
    const scene_context *context;
    const dio_node *attributes;
    dio_place place;
    bool always, remember;
    factory *plain;   // compiled with its attributes alone
    factory *current; // what it was last loaded from
    DIO_ARRAY(remembered) memory;
    dio_arena memory_arena;
    uint64_t left_at; // the tick
} scene;

typedef struct joined_module {
    const dio_module *module;
    void *state;
} joined_module;

typedef struct listener {
    uint64_t rank;
    dio_entity entity;
    uint32_t module;
    uint32_t ticket; // it counts only while `listening` has the same
} listener;

typedef struct event_kind {
    const char *type;
    const dio_message *message;
    DIO_ARRAY(listener) listeners;
    uint32_t tidy_count; // how many there were when they were last sorted and pruned
    bool untidy;
    uint32_t last_ticket;
    dio_table listening; // module and entity -> ticket
} event_kind;

typedef DIO_ARRAY(dio_event) event_list;

typedef struct post_office {
    DIO_ARRAY(event_kind *) kinds;
    dio_dictionary kinds_by_name;
    dio_arena types;
    event_list waiting, delivering;
    uint32_t next_due; // in `delivering`
    dio_table newborn; // made since this tick's deliveries began: they get nothing until their `start`
    dio_event tick;
    event_kind *broadcasting; // whose listeners must not be reordered now
    uint32_t start, set;
    uint32_t starts_waiting; // they do not count against the limit
    int64_t deliveries_left;
    bool met_limit; // in this tick, or in this frame between ticks
} post_office;

typedef struct hashed_id {
    dio_entity entity;
    uint64_t hash;
} hashed_id;

typedef DIO_ARRAY(hashed_id) hashed_ids;

// What no reload replaces.
typedef struct lasting {
    dio_game_desc desc;
    DIO_ARRAY(factory *) retired; // those that the API handed out before a reload
    uint64_t reload_count, schema_change_count;
    bool chose_fullscreen; // in play, which then counts for more than config.yml
    witnesses witnesses;
    struct tape *tape;     // null unless the game is recorded or replayed
    hashed_ids hashed_ids; // by slot, for dio_quick_hash; emptied when ids may change
    dio_text notice;
    dio_tap tap;
    bool is_loaded;
    size_t last_save_size;
    bool quitting;
    // Slots and the profile, with what they do after each tick and at the end. All are null until they are first used.
    struct keeper *keeper;
    void (*after_tick)(dio_game *game), (*close_keeper)(dio_game *game);
    dio_arena arena;
} lasting;

struct dio_subject {
    const factory *from;
    const recipe *made, *host;
};

struct dio_game {
    lasting *lasting;
    library library;
    layer_store layers;
    dio_schema *schema;
    dio_world *world;
    dio_source *home; // the game's folder or archive
    dio_config config;
    const char *name;
    const dio_node *game_config; // as config.yml names it, or null
    const blueprint *root_source;
    factory *root_factory;
    void *settings;           // a std.game-settings
    const dio_limits *limits; // among them
    DIO_ARRAY(scene) scenes;
    scene *start, *current;

    DIO_ARRAY(joined_module) modules;
    dio_dictionary services, text_assets;
    uint32_t loaded_module_count; // the others were added by the program

    const dio_component *time_aware, *name_component, *fast_forward;
    const dio_component *listening_components[4];
    post_office post;
    struct input_state *input;
    struct schedule *systems;
    struct loaded_plugin *plugins; // the last
    dio_observer *new_globals;
    uint64_t tick, random_state;
    dio_text leftovers; // what saves held that does not fit today, packed
    uint64_t declarations_hash;
    bool ticking, settling, restoring;
    bool was_warned;              // when its files were read
    bool declarations_incomplete; // a file of them, or a kit, could not be read
};

static inline dio_arena *game_arena(dio_game *game) {
    return &game->library.files.arena;
}

// config.c
// Reads config.yml and opens the sources. Returns false if there is no game to read.
bool open_sources(dio_game *game, const dio_game_desc *desc, dio_diagnostics *diagnostics);

// wrapped_mods.c
// The first `mod_count` sources are mods. The rest may be named by their paths in the game, and so are never unwrapped.
void unwrap_mods(dio_game *game, uint32_t mod_count, dio_diagnostics *diagnostics);

// settings.c
// Reads game.yml and the files that it builds on. Returns false if it cannot be read.
bool read_settings(dio_game *game, dio_diagnostics *diagnostics);
const void *game_setting(const dio_game *game, const char *name);
// A field of a struct among the settings, such as a scene.
const void *setting(const dio_type *type, const void *value, const char *name);
const dio_type *settings_type(const dio_game *game);

// declarations.c
// Whether a file at this path is read as declarations.
bool is_declaration_file(const char *path);
// Mounts the kits, and hashes the declarations. Only with `declaring` do they go into the schema.
void read_declarations(dio_game *game, bool declaring, dio_diagnostics *diagnostics);

// name_checks.c
void note_given_names(library *self, const recipe *made);
// Reports each name of a scene, or of a component's key, that no file gives.
void check_names(dio_game *game, dio_diagnostics *diagnostics);

// edition.c
// Reads as far as the declarations, into a new schema if `declaring`. Returns false if it cannot go on from there.
bool read_foundations(dio_game *game, bool declaring, dio_diagnostics *diagnostics);
// Reads the rest. `previous` is the game as it was before this reload, or null.
void build_edition(dio_game *game, const dio_game *previous, dio_diagnostics *diagnostics);
// Leaves, at the address of each factory that was handed out, one that finds its blueprint again.
void retire_factories(dio_game *game);
// With `whole`, the schema and the world end too.
void close_edition(dio_game *game, bool whole);

// scene_list.c
void compile_scenes(dio_game *game, dio_diagnostics *diagnostics);
scene *find_scene(const dio_game *game, const char *name, dio_place place, dio_diagnostics *diagnostics);
// The scene's factory for these parameters, which may be null.
factory *scene_factory(dio_game *game, scene *listed, const dio_node *parameters, dio_diagnostics *diagnostics);

// resources.c
void check_resources(dio_game *game, const scene_context *where, dio_diagnostics *diagnostics);

// properties.c
// Tells of each component whose name is that of a property which is in none.
void note_hidden_components(const dio_game *game, dio_diagnostics *diagnostics);

// scenes.c
// `first` is the scene that the game is told to start in, or null.
bool loads_at_start(const scene *listed, const scene *first);
bool load_first_scenes(dio_game *game, const char *name, dio_diagnostics *diagnostics);
scene *scene_at(const dio_game *game, dio_entity entity);
void forget_scene(scene *listed);
// The scene's entities keep their handles wherever the factory has the same nodes.
void switch_scene_factory(dio_game *game, scene *listed, factory *from);
void make_scene_current(dio_game *game, scene *listed);
void adopt_globals(dio_game *game);

// game.c
// The game as `check` has read it, which is not for playing; null if it has errors.
dio_game *load_checked_game(const dio_game_desc *desc, dio_diagnostics *diagnostics);
// Whether there is a warning, or worse, after the first `skipped` of the list.
bool has_warnings(const dio_diagnostics *diagnostics, uint32_t skipped);
const char *game_version(const dio_game *game);
// The game's own folder in the user folder, which it must have been given.
const char *player_folder(const dio_game *game, dio_arena *arena);

// assets.c
// The blueprint that running code names.
const blueprint *find_live_blueprint(dio_game *game, const char *name, const dio_file *holder,
                                     dio_diagnostics *diagnostics);

// entities.c
bool require_alive(const dio_game *game, dio_entity entity, dio_diagnostics *diagnostics);
// The same, and reports that `game` cannot be "cloned", or whatever else is to be `done`.
bool require_ordinary(const dio_game *game, dio_entity entity, const char *done, dio_diagnostics *diagnostics);
// As dio_read_value. `whole` is the component if the value is all of one.
bool read_live(dio_game *game, dio_entity self, const dio_component *whole, const dio_field *field, void *value,
               const dio_node *node, bool bounded, dio_diagnostics *diagnostics);

// events.c
void open_post(dio_game *game);
void close_post(dio_game *game);
void queue_start(dio_game *game, dio_entity entity);
// Queues the event for its receivers, and takes over its data. `message` is what declares it, or null.
void post_event(dio_game *game, const dio_message *message, const dio_event *event, dio_diagnostics *diagnostics);
void release_event(const dio_event *event);
// Puts back an event that was waiting, for a system or else for the entities, and takes over its data.
void restore_event(dio_game *game, const dio_system *system, const dio_message *message, const dio_event *event);
void drop_waiting_events(dio_game *game);
// Drops those for the entities that have gone with a scene. They have the same handles when it starts afresh.
void drop_events_for(dio_game *game, const factory *unloaded);
// Delivers each `start`, the other waiting events, and then `tick`.
void deliver_events(dio_game *game);
// Ends a tick. If that has met the limit of deliveries, the events that are waiting are dropped.
void calm_storm(dio_game *game);

// listeners.c
// Gives the event to all who listen for its kind.
void broadcast(dio_game *game, const dio_event *event);
// A scene's entities keep their handles when it unloads, but start afresh as listeners.
void drop_absent_listeners(dio_game *game);
// After the entities' origins have changed.
void rank_listeners(dio_game *game);

// systems.c
void open_systems(dio_game *game, const dio_game_desc *desc);
// Hands the systems their services, and reports what has no code: an error if the game is starting.
bool ready_systems(dio_game *game, bool starting, dio_diagnostics *diagnostics);
// Gives the systems the C code that they had before a reload, where nothing has given them code since.
void carry_systems(dio_game *game, const struct schedule *previous, dio_diagnostics *diagnostics);
void log_system_timings(const dio_game *game);
void close_systems(dio_game *game);

// system_waves.c
void run_systems(dio_game *game, dio_timeline timeline, float dt);
// Runs the variable and render timelines as after a tick, unless the program does that itself.
void run_frames(dio_game *game);

// system_messages.c
// Gives a share of the event to the system if it receives it, or with no system to each that does.
void post_to_system(dio_game *game, const dio_system *system, const dio_message *message, const dio_event *event);
// Returns whether any held something.
bool empty_inboxes(dio_game *game);

// plugins.c
void join_plugins(dio_game *game, const dio_game_desc *desc, dio_diagnostics *diagnostics);
bool has_same_plugins(const dio_game *game, const dio_game *other);
void leave_plugins(dio_game *game);

// actions.c
void read_actions(dio_game *game, dio_diagnostics *diagnostics);
void free_actions(dio_game *game);
// Takes over what the devices and the player had done before a reload.
void carry_input(dio_game *game, const struct input_state *previous);
// Turns what has come in since the last tick into events.
void take_input(dio_game *game);

// layers.c
// Has each new entity enter its default state and get `start`.
void watch_births(dio_game *game);
// Whether it could get `start`. Asks of the recipe, or if that is null of the live entity.
bool can_listen(const dio_game *game, const recipe *made, dio_entity entity);

// modules.c
// Unless `all_new`, the previous edition's modules stay, but for those that ask to be renewed.
void join_modules(dio_game *game, const dio_game *previous, bool all_new);
void prepare_modules(dio_game *game, dio_diagnostics *diagnostics);
void resume_in_modules(dio_game *game, dio_entity entity, int64_t ticks_away);
// Unless `all`, only those that ask to be renewed.
void leave_modules(dio_game *game, bool all);
