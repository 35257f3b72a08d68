// The editor's methods with those of the protocol, and what is done round each call.
#include "editor.h"

#include "store.h"

#include <string.h>

// Each is defined in the file of its name.
extern const editor_method component_methods[], declaration_methods[], extraction_methods[], file_methods[],
    history_methods[], inspection_methods[], move_methods[], node_methods[], play_methods[], preview_methods[],
    remote_methods[], scene_methods[], status_methods[], task_methods[], telemetry_methods[], tree_methods[],
    value_methods[], viewport_methods[];

static const editor_method *const tables[] = {
    component_methods, declaration_methods, extraction_methods, file_methods,    history_methods, inspection_methods,
    move_methods,      node_methods,        play_methods,       preview_methods, remote_methods,  scene_methods,
    status_methods,    task_methods,        telemetry_methods,  tree_methods,    value_methods,   viewport_methods};

// Steps the index past the editor's own, if it is none of those.
static const editor_method *own_method_at(size_t *index) {
    for (size_t i = 0; i < DIO_COUNT(tables); i++)
        for (const editor_method *at = tables[i]; at->plain.name; at++, --*index)
            if (!*index)
                return at;
    return NULL;
}

static const method *any_method_at(size_t index) {
    const editor_method *own = own_method_at(&index);
    return own ? &own->plain : method_at(index);
}

static const editor_method *as_own(const method *called) {
    for (size_t i = 0; i < DIO_COUNT(tables); i++)
        for (const editor_method *at = tables[i]; at->plain.name; at++)
            if (&at->plain == called)
                return at;
    return NULL;
}

static const dio_node **parameter_named(const method *called, request *asked, const char *name) {
    for (int i = 0; i < MOST_PARAMETERS && called->parameters[i].name; i++)
        if (strcmp(called->parameters[i].name, name) == 0 && asked->parameters[i])
            return &asked->parameters[i];
    return NULL;
}

static bool leaves_world_alone(const method *called) {
    static const char *const names[] = {"get",  "has",     "find",  "count", "widget", "explain", "dump",
                                        "hash", "timings", "input", "send",  "save",   "extract"};
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        if (strcmp(called->name, names[i]) == 0)
            return true;
    return false;
}

// One of the protocol's own. Any `file` that it is given must lie inside the game.
static dio_node call_plain(const method *called, request *asked) {
    editor *self = editor_of(asked);
    const dio_node **file = parameter_named(called, asked, "file");
    const char *location = file ? confine(self, (*file)->text, asked->arena, asked->diagnostics) : "";
    if (!location)
        return dio_make_null();
    dio_node confined = dio_make_string(asked->arena, location);
    if (file)
        *file = dio_arena_copy(asked->arena, &confined, sizeof confined);
    if (self->peer_process)
        return forward_call(called, asked);
    if (leaves_world_alone(called))
        return called->call(asked);
    take_back_preview(self);
    uint64_t tick = dio_game_tick(asked->game);
    double start = clock_now();
    dio_node result = called->call(asked);
    bool has_stepped = strcmp(called->name, "step") == 0 && dio_game_tick(asked->game) > tick;
    if (has_stepped)
        note_tick(self, (clock_now() - start) / (double)(dio_game_tick(asked->game) - tick));
    self->mode = has_stepped ? PAUSED : self->mode;
    self->revision += !has_failed(asked);
    return result;
}

static dio_node call_own(const editor_method *called, request *asked) {
    editor *self = editor_of(asked);
    if (!self->web && !(called->traits & LIVE))
        return refuse_call(asked, "only the editor itself has '%s'", called->plain.name);
    const dio_node **live = parameter_named(&called->plain, asked, "live");
    bool is_about_files = dio_starts_with(called->plain.name, "tree") && !(live && read_flag(asked, *live));
    if (self->peer_process && called->traits & LIVE && !is_about_files)
        return forward_call(&called->plain, asked);
    return called->traits & WRITES ? call_as_step(called, asked) : called->plain.call(asked);
}

static dio_node invoke(const method *called, request *asked) {
    editor *self = editor_of(asked);
    const editor_method *own = as_own(called);
    if (self->store->depth && !(own && own->traits & WRITES))
        return refuse_call(asked, "'%s' writes no file, so it cannot be part of a step", called->name);
    // An edit starts from the files as they are, though their last writer has only just finished.
    if (own && own->traits & WRITES && self->watcher)
        follow_files(self, true);
    asked->game = self->loop.game;
    if (!asked->game && !(own && own->traits & WORLDLESS))
        return refuse_call(asked, "%s",
                           is_blank_game(self) ? "there is no game yet: add a scene"
                                               : "the game cannot be loaded until its errors are mended");
    dio_node result = own ? call_own(own, asked) : call_plain(called, asked);
    asked->game = self->loop.game;
    if (!self->store->depth)
        tidy_files(self->store);
    return result;
}

responder editor_responder(editor *self) {
    return (responder){.method_at = any_method_at, .invoke = invoke, .context = self};
}

void notify(editor *self, uint64_t client, const char *name, dio_node parameters) {
    dio_arena arena = {0};
    record message = new_record(&arena);
    put_text(&message, "jsonrpc", "2.0");
    put_text(&message, "method", name);
    put_node(&message, "params", parameters);
    dio_text text = {0};
    dio_write_json(&message.node, false, &text);
    force_utf8(&text);
    if (self->server)
        self->web->send(self->server, client, &text, false);
    else if (!self->web && !send_line(&self->peer, &text))
        close_channel(&self->peer);
    dio_text_free(&text);
    dio_arena_free(&arena);
}
