// The editor behind `diorama edit`. It changes files, and reloading carries each change into its one game.
//
//     a call -> drafts of the files (store.c) -> the disk -> a reload -> a step of the history, or all is put back
#pragma once

#include "../commands.h"
#include "../loop.h"
#include "../protocol.h"
#include "web/web.h"

#include <diorama/outline.h>
#include <diorama/watching.h>

#include <sys/types.h>

typedef enum play_mode { EDITING, PLAYING, PAUSED } play_mode;

// One end of a pipe or a socket that carries lines.
typedef struct line_channel {
    int descriptor; // -1 while it is closed
    dio_text pending;
} line_channel;

typedef struct editor {
    dio_game_desc desc;
    const char *folder; // the game's, with no link in it
    game_loop loop;     // its game is null until one can be loaded
    dio_watcher *watcher;
    dio_diagnostics faults; // of the last loading or reloading
    uint64_t revision;
    play_mode mode;
    bool wants_restart; // play was stopped while the files had errors
    double next_tick;
    dio_text scene, blueprint; // that the user has opened, or empty
    dio_entity subject;        // made from that blueprint
    dio_text told_status;      // as the clients last heard it

    struct store *store;
    struct preview *preview;
    struct telemetry *telemetry;

    const web_functions *web; // null in a game that `run` plays
    web_server *server;
    uint64_t caller;

    line_channel peer;  // to the game that the editor is connected to; or in that game, to the editor
    pid_t peer_process; // of that game
    line_channel task_output;
    pid_t task_process;
    const char *task_name;
    dio_arena arena;
} editor;

typedef enum method_traits {
    WORLDLESS = 1, // it works when no game could be loaded
    WRITES = 2,    // it is a step of the history
    MENDS = 4,     // it writes to a game that has errors too
    LIVE = 8,      // it is for the game that the editor is connected to, if there is one
} method_traits;

// Each file that has methods lists them, and ends with one that has no name.
typedef struct editor_method {
    method plain;
    unsigned traits;
} editor_method;

static inline editor *editor_of(const request *asked) {
    return asked->context;
}

static inline bool has_failed(const request *asked) {
    return asked->diagnostics->failures;
}

static inline bool is_same_node(dio_outline_node one, dio_outline_node other) {
    return one.from == other.from && one.node == other.node && one.group == other.group;
}

// dispatch.c
responder editor_responder(editor *self);
// Sends a notification to all who are connected, or to one client.
void notify(editor *self, uint64_t client, const char *name, dio_node parameters);

// json.c
// A map that is being filled.
typedef struct record {
    dio_arena *arena;
    dio_node node;
} record;

record new_record(dio_arena *arena);
void put_node(record *into, const char *key, dio_node value);
// Null text is null.
void put_text(record *into, const char *key, const char *text);
void put_number(record *into, const char *key, double number);
void put_flag(record *into, const char *key, bool flag);
void force_utf8(dio_text *text);
dio_node floats_node(dio_arena *arena, const float *numbers, size_t count);
// These read a parameter, which may be null, and report one of the wrong form.
uint32_t read_count(const request *asked, const dio_node *given, uint32_t otherwise);
bool read_flag(const request *asked, const dio_node *given);
// Fails the call, and returns null.
DIO_PRINTF(2) dio_node refuse_call(const request *asked, const char *format, ...);

// session.c
// `game` is one that `run` plays, or null to have the editor load its own.
void open_editor(editor *self, const dio_game_desc *desc, dio_game *game);
void close_editor(editor *self);
// Loads the game afresh, with what is open. If that fails, the world stays as it is.
bool replace_game(editor *self, dio_diagnostics *diagnostics);
// The same, with the reasons in `faults`. It lets go of a scene or a blueprint that is gone.
bool restart_game(editor *self);
// Brings the world up to date with the files in the same way, after the editor itself has written some.
bool take_in_files(editor *self);
// Does so if someone else has changed them. Only with `at_once` does it not wait for them to finish.
void follow_files(editor *self, bool at_once);
// Spawns the blueprint under the root, with 1 for each parameter that must be given.
dio_entity spawn_sample(dio_game *game, const char *blueprint, dio_diagnostics *diagnostics);
void hide_scenes(dio_game *game);

// status.c
// Whether all that is wrong is that the folder has no game yet.
bool is_blank_game(const editor *self);
// Whether the files have errors, other than that.
bool is_broken_game(const editor *self);
void tell_status_if_changed(editor *self);

// preview.c
void take_back_preview(editor *self);

// play.c
// Runs the ticks that are due.
void play_on(editor *self);
void close_devices(editor *self);

// telemetry.c
DIO_NEVER_NULL struct telemetry *create_telemetry(void);
void destroy_telemetry(struct telemetry *self);
dio_tap telemetry_tap(editor *self);
void note_tick(editor *self, double seconds);
void note_draw(editor *self, double seconds);
// Sends the new lines of the log; and the figures, if there has been a tick and they are due.
void tell_telemetry(editor *self);
void tell_whole_log(editor *self, uint64_t client);

// tree.c
// None if no scene and no open blueprint has it.
dio_outline_node find_outline(const editor *self, const char *address);
// The same with an error.
dio_outline_node need_outline(const request *asked, const dio_node *address);
const char *address_of(const editor *self, dio_outline_node node, dio_arena *arena);
record describe_row(const editor *self, dio_outline_node node, dio_arena *arena);
record describe_live_row(const editor *self, dio_entity entity, dio_arena *arena);

// page.c
bool read_page_file(void *context, const char *path, dio_text *out);
bool read_game_image(void *context, const char *path, dio_text *out);

// paths.c
// Whether the absolute location is the game's folder or lies in it, and in no hidden folder there.
bool is_in_game_folder(const editor *self, const char *location);
// The place on disk of a name that is relative to the game's folder, or absolute. Null, with an error, unless it lies
// inside that folder wherever links lead.
const char *confine(const editor *self, const char *name, dio_arena *arena, dio_diagnostics *diagnostics);

// channel.c
// Reads what has come, without waiting. Returns false at the end of the input.
bool fill_channel(line_channel *self);
// Moves the first whole line, without its end, to `line`.
bool take_line(line_channel *self, dio_text *line);
bool send_line(line_channel *self, const dio_text *line);
void close_channel(line_channel *self);
void close_on_exec(int descriptor);

// tasks.c
void follow_task(editor *self);
void end_task(editor *self);
// Starts a program with no shell, and with both its outputs going to `output`. Returns 0, with errno, if it cannot.
pid_t start_program(const char *const *words, int output);

// remote.c
// The folder in which this user's running games have their sockets; null if it cannot be made, or is not private.
const char *socket_folder(dio_arena *arena);
struct sockaddr_un;
// Where a process that plays this game listens. Returns false if there is no private folder for that.
bool find_socket(const editor *self, uint32_t process, dio_arena *arena, struct sockaddr_un *address);
dio_node forward_call(const method *called, const request *asked);
// Passes on what the connected game has to tell.
void follow_peer(editor *self);
void disconnect_peer(editor *self);
