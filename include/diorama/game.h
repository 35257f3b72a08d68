// A game: its sources, its declarations, its world and its scenes. There is no global state, so a process may hold
// several. A game and all that comes from it is for one thread at a time.
//
// A call that takes diagnostics says there why it failed, and a call that fails changes nothing.
#pragma once

#include <diorama/files.h>
#include <diorama/world.h>

DIO_BEGIN_API

typedef struct dio_game dio_game;

enum { DIO_TICKS_PER_SECOND = 60 };

typedef enum dio_log_level {
    DIO_LOG_TRACE,
    DIO_LOG_DEBUG,
    DIO_LOG_INFO,
    DIO_LOG_WARN,
    DIO_LOG_ERROR,
    DIO_LOG_NONE
} dio_log_level;

// Zero is the default for every member.
typedef struct dio_game_desc {
    const char *path;        // a folder or an archive; the default is "."
    const char *const *mods; // sources that go before the game's own; of two mods the later wins
    uint32_t mod_count;
    const char *kits_folder;
    const char *user_folder; // in which each game has a folder for its player's settings and saves; null stores none
    const struct dio_module *const *modules;
    uint32_t module_count;
    const dio_unsaved_file *unsaved; // read in place of the sources' own files; they must outlive the game
    uint32_t unsaved_count;
    bool watch;         // notice edits to the game's files, for dio_reload_if_edited
    const char *record; // the file to record play in, from the start; see replay.h
    // The recording to play, which brings its own seed, scene and user's folder, and mods if none are given.
    const char *replay;
    const void *replay_bytes; // if set, the recording itself, which `replay` then only names
    size_t replay_size;
    uint64_t seed;
    uint32_t threads;           // as for dio_set_threads; the default is one for each processor
    const char *plugins_folder; // looked in after the game's own
    bool no_plugins;            // refuse a game that names any
    bool declarations_only;     // stop once the schema is whole; such a game cannot be started
    // Gets each line of the log; the default writes it to standard error.
    void (*log)(void *context, dio_log_level level, const char *text);
    void *log_context;
    bool full_log; // every line goes to the log, whatever config.yml says
} dio_game_desc;

// What config.yml says.
typedef struct dio_config {
    int32_t width, height;
    bool fullscreen, vsync, debug;
    int32_t samples; // for anti-aliasing, or 0
    bool dev_mode, profiling;
    dio_log_level logging;
} dio_config;

// What `limits` in game.yml says.
typedef struct dio_limits {
    float script_time;     // seconds for one call of a script
    int32_t script_memory; // MiB for all scripts
    int32_t deliveries;    // of events in one tick
    int32_t steps;         // that a thread takes without waiting
} dio_limits;

// Reads the game and compiles its scenes. Returns null if it has errors.
dio_game *dio_game_load(const dio_game_desc *desc, dio_diagnostics *diagnostics);
// Reports every fault in all that the game can reach and all in its blueprint roots, without running any of it.
// Returns whether there were no errors.
bool dio_game_check(const dio_game_desc *desc, dio_diagnostics *diagnostics);
// Makes the `game` entity and loads the first scenes: those of game.yml, or `scene` in place of its `start`.
bool dio_game_start(dio_game *game, const char *scene, dio_diagnostics *diagnostics);
void dio_game_destroy(dio_game *game);

// Runs one tick.
void dio_game_step(dio_game *game);
// Whether `fast-forward` on `game` has time left. Whoever runs the game then ticks it flat out, unseen and unheard.
bool dio_is_fast_forwarding(const dio_game *game);
// Runs one tick, and then more while the game fast-forwards, up to ten minutes' worth.
void dio_game_advance(dio_game *game);
// How many ticks have run.
uint64_t dio_game_tick(const dio_game *game);
// Lets the modules catch up with what was changed from outside a tick, such as a component that has hooks.
void dio_game_settle(dio_game *game);
// Asks whoever runs the game to stop after this tick.
void dio_game_quit(dio_game *game);
bool dio_game_wants_quit(const dio_game *game);

dio_world *dio_game_world(const dio_game *game);
const dio_schema *dio_game_schema(const dio_game *game);
const dio_config *dio_game_config(const dio_game *game);
// Changes the config, which a window follows.
void dio_set_fullscreen(dio_game *game, bool fullscreen);
const dio_limits *dio_game_limits(const dio_game *game);
const char *dio_game_name(const dio_game *game);
// The function that `migrate` in game.yml names, or null.
const dio_node *dio_game_migration(const dio_game *game);
// The entity `game`, which is null until the game is started.
dio_entity dio_game_root(const dio_game *game);

// How fast time passes for the entity: its time scale, multiplied down its parents as far as an independent one.
float dio_time_scale(const dio_game *game, dio_entity entity);

// The game's one random generator, so that play repeats for the same seed.
uint64_t dio_random_bits(dio_game *game);
// From 0 up to, but not including, 1.
double dio_random(dio_game *game);
void dio_random_seed(dio_game *game, uint64_t seed);

// Appends the bytes of an asset, whose path is from the sources' root as an `asset` field holds it. Returns false
// without a diagnostic if no source has it, since loading has warned of that.
bool dio_read_asset(dio_game *game, const char *path, dio_text *out, dio_diagnostics *diagnostics);
// Looks for a name as a path in a file is looked for, and returns the asset's path, or null. `holder` may be null.
const char *dio_find_asset(dio_game *game, const char *name, const dio_file *holder);
// For a name that dio_find_asset has not found: suggests the file that was meant, such as one in another letter case.
// `holder` and `fault` may be null.
void dio_hint_asset(dio_game *game, const char *name, const dio_file *holder, dio_diagnostic *fault,
                    dio_diagnostics *diagnostics);
// Reads a text asset, such as a script, so that places can point into it. It lasts until the next reload.
const dio_file *dio_read_text_asset(dio_game *game, const char *path, dio_place blame, dio_diagnostics *diagnostics);
// The same for the file that this one hides, which has its path in a later source or a kit. Null if there is none.
const dio_file *dio_read_hidden_asset(dio_game *game, const dio_file *file, dio_diagnostics *diagnostics);
// The game's sources in order, mods first and kits left out; null past the last.
const dio_source *dio_game_source(const dio_game *game, uint32_t index);
// The sources of its kits; null past the last.
const dio_source *dio_game_kit(const dio_game *game, uint32_t index);

DIO_PRINTF(3) void dio_log(const dio_game *game, dio_log_level level, const char *format, ...);
// Logs the diagnostics at their own levels, and empties the list.
void dio_log_diagnostics(const dio_game *game, dio_diagnostics *diagnostics);

DIO_END_API
