// The editor's side of a connection to a game that `run` plays. It goes over a Unix socket in a folder that only the
// user can enter, so such a game opens no port.
#include "editor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 30 };

const char *socket_folder(dio_arena *arena) {
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    const char *folder = dio_arena_format(arena, "%s/diorama-%lu", runtime && *runtime == '/' ? runtime : "/tmp",
                                          (unsigned long)getuid());
    struct stat status;
    mkdir(folder, S_IRWXU);
    bool is_private = lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == getuid() &&
                      !(status.st_mode & (S_IRWXG | S_IRWXO));
    return is_private ? folder : NULL;
}

// Starts the name of the socket of each process that plays this game.
static const char *socket_prefix(const editor *self, dio_arena *arena) {
    struct stat status = {0};
    stat(self->folder, &status);
    return dio_arena_format(arena, "%" PRIx64 "-%" PRIx64 "-", (uint64_t)status.st_dev, (uint64_t)status.st_ino);
}

bool find_socket(const editor *self, uint32_t process, dio_arena *arena, struct sockaddr_un *address) {
    const char *folder = socket_folder(arena);
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    return folder && snprintf(address->sun_path, sizeof address->sun_path, "%s/%s%u", folder,
                              socket_prefix(self, arena), process) < (int)sizeof address->sun_path;
}

static dio_node list_runs(const request *asked) {
    const char *folder = socket_folder(asked->arena), *prefix = socket_prefix(editor_of(asked), asked->arena);
    dio_node runs = dio_make_list(NULL, 0);
    DIR *listing = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        long process = dio_starts_with(entry->d_name, prefix) ? strtol(entry->d_name + strlen(prefix), NULL, 10) : 0;
        // A game that was killed has left its socket behind.
        if (process <= 0 || process > INT32_MAX || kill((pid_t)process, 0) != 0)
            continue;
        record run = new_record(asked->arena);
        put_number(&run, "process", (double)process);
        put_text(&run, "name", dio_game_name(asked->game));
        dio_list_node_add(asked->arena, &runs, run.node);
    }
    if (listing)
        closedir(listing);
    return runs;
}

void disconnect_peer(editor *self) {
    close_channel(&self->peer);
    if (!self->peer_process)
        return;
    self->peer_process = 0;
    self->mode = EDITING;
    self->revision++;
}

static dio_node connect_run(const request *asked) {
    editor *self = editor_of(asked);
    uint32_t process = read_count(asked, asked->parameters[0], 0);
    if (self->mode != EDITING)
        return refuse_call(asked, "stop the game that is playing first");
    struct sockaddr_un address;
    self->peer.descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (!find_socket(self, process, asked->arena, &address) ||
        connect(self->peer.descriptor, (const struct sockaddr *)&address, sizeof address) != 0) {
        close_channel(&self->peer);
        return refuse_call(asked, "no process %u plays this game with telemetry.dev_mode", process);
    }
    self->peer_process = (pid_t)process;
    self->mode = PLAYING;
    self->revision++;
    return dio_make_null();
}

// Returns the message if it is an answer.
static const dio_node *take_from_peer(editor *self, const dio_text *line, dio_arena *arena) {
    dio_diagnostics ignored = {0};
    const dio_node *message = dio_parse_text(arena, dio_text_string(line), line->length, DIO_JSON, &ignored);
    dio_diagnostics_free(&ignored);
    const dio_node *name = dio_node_find(message, "method"), *parameters = dio_node_find(message, "params");
    if (!name || !parameters || name->kind != DIO_NODE_SCALAR)
        return message;
    const dio_node *mode = dio_node_find(parameters, "mode");
    if (mode && dio_node_text(mode)) {
        self->mode = strcmp(mode->text, "paused") == 0 ? PAUSED : PLAYING;
        self->revision++;
    } else {
        notify(self, ALL_CLIENTS, name->text, *parameters);
    }
    return NULL;
}

// Returns the first answer among what has come, or null.
static const dio_node *hear_peer(editor *self, dio_arena *arena) {
    bool goes_on = fill_channel(&self->peer);
    const dio_node *answer = NULL;
    dio_text line = {0};
    while (!answer && take_line(&self->peer, &line))
        answer = take_from_peer(self, &line, arena);
    dio_text_free(&line);
    if (!goes_on)
        disconnect_peer(self);
    return answer;
}

void follow_peer(editor *self) {
    dio_arena arena = {0};
    if (self->peer_process)
        hear_peer(self, &arena);
    dio_arena_free(&arena);
}

static bool send_call(const method *called, const request *asked) {
    record message = new_record(asked->arena), parameters = new_record(asked->arena);
    for (int i = 0; i < MOST_PARAMETERS; i++)
        if (asked->parameters[i])
            put_node(&parameters, called->parameters[i].name, *asked->parameters[i]);
    put_number(&message, "id", 1);
    put_text(&message, "method", called->name);
    put_node(&message, "params", parameters.node);
    dio_text line = {0};
    dio_write_json(&message.node, false, &line);
    bool sent = send_line(&editor_of(asked)->peer, &line);
    dio_text_free(&line);
    return sent;
}

dio_node forward_call(const method *called, const request *asked) {
    editor *self = editor_of(asked);
    const dio_node *answer = NULL;
    double deadline = send_call(called, asked) ? clock_now() + PATIENCE_SECONDS : 0;
    while (!answer && self->peer_process && clock_now() < deadline && !is_interrupted()) {
        poll(&(struct pollfd){self->peer.descriptor, POLLIN, 0}, 1, 100);
        answer = hear_peer(self, asked->arena);
    }
    const dio_node *result = dio_node_find(answer, "result"),
                   *error = dio_node_find(dio_node_find(answer, "error"), "message");
    if (result)
        return *result;
    if (error && dio_node_text(error))
        return refuse_call(asked, "%s",
                           error->text + (dio_starts_with(error->text, "error: ") ? strlen("error: ") : 0));
    disconnect_peer(self);
    return refuse_call(asked, "the game does not answer, so the editor has let go of it");
}

const editor_method remote_methods[] = {
    {{"run.list", list_runs, 0, {{0}}}, 0},
    {{"run.connect", connect_run, 1, {{"process", ANY_VALUE}}}, 0},
    {{0}, 0},
};
