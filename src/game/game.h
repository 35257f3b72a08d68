// A game's state, shared by the files of this folder.
#pragma once

#include "../delta/layers.h"

#include <diorama/events.h>

// An entity of a remembered scene, as it was left.
typedef struct remembered {
    dio_entity entity, parent, owner;
    row_image image;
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
    event_list waiting, delivering;
    dio_event tick;
    event_kind *broadcasting; // whose listeners must not be reordered now
    uint32_t start, set;
    uint32_t starts_waiting; // they do not count against the limit
    int64_t deliveries_left;
} post_office;

struct dio_game {
    library library;
    layer_store layers;
    dio_schema *schema;
    dio_world *world;
    dio_source *home; // the game's folder or archive
    dio_config config;
    const char *name, *user_folder;
    const dio_node *game_config; // as config.yml names it, or null
    const blueprint *root_source;
    factory *root_factory;
    void *settings; // a std.game-settings
    DIO_ARRAY(scene) scenes;
    scene *start, *current;

    DIO_ARRAY(joined_module) modules;
    dio_dictionary services, text_assets;
    void (*log)(void *context, dio_log_level level, const char *text);
    void *log_context;
    bool full_log;

    const dio_component *time_aware, *name_component;
    const dio_component *listening_components[3];
    post_office post;
    struct input_state *input;
    struct schedule *systems;
    struct loaded_plugin *plugins; // the last
    dio_observer *new_globals;
    uint64_t tick, random_state;
    bool quitting, settling;
    bool declarations_incomplete; // a file of them, or a kit, could not be read
};

static inline dio_arena *game_arena(dio_game *game) {
    return &game->library.files.arena;
}

// config.c
// Reads config.yml and opens the sources. Returns false if there is no game to read.
bool open_sources(dio_game *game, const dio_game_desc *desc, dio_diagnostics *diagnostics);

// settings.c
// Reads game.yml and the files that it builds on. Returns false if it cannot be read.
bool read_settings(dio_game *game, dio_diagnostics *diagnostics);
// A field of the settings, or of one of their scenes.
const void *setting(const dio_type *type, const void *value, const char *name);
const dio_type *settings_type(const dio_game *game);

// declarations.c
void read_declarations(dio_game *game, const char *kits_folder, dio_diagnostics *diagnostics);

// scene_list.c
void compile_scenes(dio_game *game, dio_diagnostics *diagnostics);
scene *find_scene(const dio_game *game, const char *name, dio_place place, dio_diagnostics *diagnostics);
// The scene's factory for these parameters, which may be null.
factory *scene_factory(dio_game *game, scene *listed, const dio_node *parameters, dio_diagnostics *diagnostics);

// scenes.c
bool load_first_scenes(dio_game *game, const char *name, dio_diagnostics *diagnostics);
scene *scene_at(const dio_game *game, dio_entity entity);
void forget_scene(scene *listed);
void adopt_globals(dio_game *game);

// game.c
// The game as `check` has read it, which is not for playing; null if it has errors.
dio_game *load_checked_game(const dio_game_desc *desc, dio_diagnostics *diagnostics);
// The blueprint that running code names.
const blueprint *find_live_blueprint(dio_game *game, const char *name, const dio_file *holder,
                                     dio_diagnostics *diagnostics);

// entities.c
bool require_alive(const dio_game *game, dio_entity entity, dio_diagnostics *diagnostics);
// As dio_read_value. `whole` is the component if the value is all of one.
bool read_live(dio_game *game, dio_entity self, const dio_component *whole, const dio_field *field, void *value,
               const dio_node *node, bool bounded, dio_diagnostics *diagnostics);

// events.c
void open_post(dio_game *game);
void close_post(dio_game *game);
void queue_start(dio_game *game, dio_entity entity);
// Queues the event for its receivers, and takes over its data. `message` is what declares it, or null.
void post_event(dio_game *game, const dio_message *message, const dio_event *event, dio_diagnostics *diagnostics);
// Delivers the waiting events, and then `tick`.
void deliver_events(dio_game *game);

// listeners.c
// Gives the event to all who listen for its kind.
void broadcast(dio_game *game, const dio_event *event);
// A scene's entities keep their handles when it unloads, but start afresh as listeners.
void drop_absent_listeners(dio_game *game);

// tick.c
#define GOLDEN_STEP 0x9E3779B97F4A7C15U
uint64_t mix_bits(uint64_t bits);

// systems.c
void open_systems(dio_game *game, const dio_game_desc *desc);
// Hands the systems their services, and reports what has no code: an error if the game is starting.
bool ready_systems(dio_game *game, bool starting, dio_diagnostics *diagnostics);
void close_systems(dio_game *game);

// system_waves.c
void run_systems(dio_game *game, dio_timeline timeline, float dt);
// Runs the variable and render timelines as after a tick, unless the program does that itself.
void run_frames(dio_game *game);

// system_messages.c
// Gives a share of the event to each system that receives it.
void post_to_systems(dio_game *game, const dio_message *message, const dio_event *event);

// plugins.c
void join_plugins(dio_game *game, const dio_game_desc *desc, dio_diagnostics *diagnostics);
void leave_plugins(dio_game *game);

// actions.c
void read_actions(dio_game *game, dio_diagnostics *diagnostics);
void free_actions(dio_game *game);
// Turns what has come in since the last tick into events.
void take_input(dio_game *game);

// layers.c
// Has each new entity enter its default state and get `start`.
void watch_births(dio_game *game);

// modules.c
void join_modules(dio_game *game, const dio_game_desc *desc);
void prepare_modules(dio_game *game, dio_diagnostics *diagnostics);
void resume_in_modules(dio_game *game, dio_entity entity, int64_t ticks_away);
void leave_modules(dio_game *game);
