// The side of a game that `run` plays, when the editor connects to it.
#include "editor.h"

#include <diorama/saves.h>

#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct editor_host {
    editor state; // answers as the editor would, of a game that it does not own
    struct sockaddr_un address;
    int listener;
    uint64_t reload_count;
} editor_host;

static bool start_listening(editor_host *self) {
    if (!find_socket(&self->state, (uint32_t)getpid(), &self->state.arena, &self->address))
        return false;
    unlink(self->address.sun_path);
    self->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    return bind(self->listener, (const struct sockaddr *)&self->address, sizeof self->address) == 0 &&
           listen(self->listener, 1) == 0;
}

// The newest editor takes the place of any other.
static void admit_editor(editor_host *self) {
    int descriptor = accept(self->listener, NULL, NULL);
    if (descriptor < 0)
        return;
    close_on_exec(descriptor);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    close_channel(&self->state.peer);
    self->state.peer.descriptor = descriptor;
    self->state.mode = PLAYING;
    tell_whole_log(&self->state, ALL_CLIENTS);
}

static void answer_editor(editor *state) {
    responder answering = editor_responder(state);
    bool goes_on = fill_channel(&state->peer);
    dio_text line = {0}, answer = {0};
    while (goes_on && take_line(&state->peer, &line)) {
        dio_text_truncate(&answer, 0);
        answer_message(&answering, dio_text_string(&line), line.length, &answer);
        force_utf8(&answer);
        tell_status_if_changed(state);
        goes_on = !answer.length || send_line(&state->peer, &answer);
    }
    dio_text_free(&line);
    dio_text_free(&answer);
    if (!goes_on)
        close_channel(&state->peer);
}

static bool serve_editor(void *host) {
    editor_host *self = host;
    editor *state = &self->state;
    admit_editor(self);
    if (state->peer.descriptor < 0)
        return true;
    state->revision += self->reload_count != dio_reload_count(state->loop.game);
    self->reload_count = dio_reload_count(state->loop.game);
    answer_editor(state);
    tell_status_if_changed(state);
    tell_telemetry(state);
    return state->mode != PAUSED;
}

static void hear_of_tick(void *host, double seconds) {
    note_tick(&((editor_host *)host)->state, seconds);
}

static void hear_of_draw(void *host, double seconds) {
    note_draw(&((editor_host *)host)->state, seconds);
}

void open_host(game_loop *loop, const dio_game_desc *desc) {
    static const loop_visitor visitor = {serve_editor, hear_of_tick, hear_of_draw};
    // What the editor did would be no part of a recording.
    if (!dio_game_config(loop->game)->dev_mode || desc->record || desc->replay)
        return;
    dio_arena arena = {0};
    bool wanted = access(dio_arena_format(&arena, "%s/.", desc->path), F_OK) == 0 &&
                  access(dio_arena_format(&arena, "%s/" WEB_LIBRARY, program_folder(&arena)), F_OK) == 0;
    dio_arena_free(&arena);
    if (!wanted)
        return;
    editor_host *self = loop->visitor_state = dio_allocate(sizeof *self);
    loop->visitor = &visitor;
    self->listener = -1;
    open_editor(&self->state, desc, loop->game);
    if (start_listening(self))
        return;
    dio_log(loop->game, DIO_LOG_WARN,
            "the editor cannot connect to this game, since there is no private folder for a socket");
    close_host(loop);
}

void close_host(game_loop *loop) {
    editor_host *self = loop->visitor_state;
    if (!self)
        return;
    if (self->listener >= 0) {
        close(self->listener);
        unlink(self->address.sun_path);
    }
    dio_set_tap(loop->game, (dio_tap){0});
    self->state.loop.game = NULL;
    close_editor(&self->state);
    dio_arena_free(&self->state.arena);
    free(self);
    loop->visitor = loop->visitor_state = NULL;
}
