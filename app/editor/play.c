// Playing in the editor, and coming back to the files' state.
#include "editor.h"

#include <string.h>

void close_devices(editor *self) {
    game_loop *loop = &self->loop;
    if (loop->speakers)
        loop->sound->close(loop->speakers);
    if (loop->display)
        loop->library->close(loop->display);
    *loop = (game_loop){.game = loop->game};
}

static dio_node start_playing(const request *asked) {
    editor *self = editor_of(asked);
    take_back_preview(self);
    if (self->web && !self->loop.sound)
        open_speakers(&self->loop, asked->arena);
    self->mode = PLAYING;
    self->next_tick = clock_now();
    return dio_make_null();
}

// A sound goes on by itself, so the speakers are closed to silence it.
static dio_node pause_playing(const request *asked) {
    editor *self = editor_of(asked);
    self->mode = self->mode == PLAYING ? PAUSED : self->mode;
    if (self->loop.speakers) {
        self->loop.sound->close(self->loop.speakers);
        self->loop.speakers = NULL;
        self->loop.sound = NULL;
    }
    return dio_make_null();
}

// While the files have errors there is no state of theirs to go back to, so the world waits as it is.
static void end_play(editor *self) {
    disconnect_peer(self);
    if (!restart_game(self) && self->mode != EDITING)
        self->mode = PAUSED, self->wants_restart = true;
}

static dio_node stop_playing(const request *asked) {
    pause_playing(asked);
    end_play(editor_of(asked));
    return dio_make_null();
}

void play_on(editor *self) {
    if (self->mode != PLAYING || self->peer_process)
        return;
    for (int ticks = wait_for_ticks(0, &self->next_tick); ticks && !dio_game_wants_quit(self->loop.game); ticks--)
        note_tick(self, run_tick(&self->loop));
    if (dio_game_wants_quit(self->loop.game))
        end_play(self);
}

static void set_text(dio_text *text, const char *to) {
    dio_text_truncate(text, 0);
    dio_text_add(text, to);
}

static dio_node open_view(const request *asked) {
    editor *self = editor_of(asked);
    const dio_node *scene = asked->parameters[0], *blueprint = asked->parameters[1];
    if (scene && blueprint)
        return refuse_call(asked, "open a scene or a blueprint, not both");
    const char *old_scene = dio_arena_format(asked->arena, "%s", dio_text_string(&self->scene)),
               *old_blueprint = dio_arena_format(asked->arena, "%s", dio_text_string(&self->blueprint));
    set_text(&self->scene, scene ? scene->text : "");
    set_text(&self->blueprint, blueprint ? blueprint->text : "");
    if (replace_game(self, asked->diagnostics)) {
        disconnect_peer(self);
    } else {
        set_text(&self->scene, old_scene);
        set_text(&self->blueprint, old_blueprint);
    }
    return dio_make_null();
}

const editor_method play_methods[] = {
    {{"play", start_playing, 0, {{0}}}, LIVE},
    {{"pause", pause_playing, 0, {{0}}}, LIVE},
    {{"stop", stop_playing, 0, {{0}}}, 0},
    {{"open", open_view, 0, {{"scene", TEXT}, {"blueprint", TEXT}}}, 0},
    {{0}, 0},
};
