// How the editor stands, and what is wrong with its game.
#include "editor.h"

#include "store.h"

#include <diorama/properties.h>
#include <diorama/scenes.h>

#include <string.h>

static const char *file_of(dio_outline_node root) {
    const dio_file *file = dio_outline_root_file(root);
    return file ? file->name : NULL;
}

static void describe_world(const editor *self, record *status) {
    const dio_game *game = self->loop.game;
    dio_node scenes = dio_make_list(NULL, 0);
    for (uint32_t i = 1; game && dio_outline_root(game, i).from; i++) {
        record scene = new_record(status->arena);
        put_text(&scene, "name", dio_outline_name(dio_outline_root(game, i)));
        put_text(&scene, "file", file_of(dio_outline_root(game, i)));
        dio_list_node_add(status->arena, &scenes, scene.node);
    }
    const char *current = game ? dio_entity_id(game, dio_current_scene(game), status->arena) : NULL;
    put_text(status, "game_file", game ? file_of(dio_outline_root(game, 0)) : NULL);
    put_node(status, "scenes", scenes);
    put_text(status, "scene", scenes.count && !self->subject ? current : NULL);
    put_text(status, "blueprint", self->subject ? self->blueprint.bytes : NULL);
    put_text(status, "root", self->subject ? dio_entity_id(game, self->subject, status->arena) : current);
}

// The tick comes last, so that it can be left out.
static dio_node describe_status(editor *self, dio_arena *arena) {
    static const char *const modes[] = {"editing", "playing", "paused"};
    const dio_game *game = self->loop.game;
    record status = new_record(arena);
    put_text(&status, "name", game ? dio_game_name(game) : dio_path_name(self->folder));
    put_text(&status, "folder", self->folder);
    put_number(&status, "revision", (double)self->revision);
    put_flag(&status, "loaded", game);
    put_flag(&status, "broken", is_broken_game(self));
    put_text(&status, "mode", modes[self->mode]);
    put_node(&status, "connected", self->peer_process ? dio_make_integer(arena, self->peer_process) : dio_make_null());
    put_text(&status, "task", self->task_name);
    describe_world(self, &status);
    put_text(&status, "undo", undo_label(self->store));
    put_text(&status, "redo", redo_label(self->store));
    put_number(&status, "tick", game ? (double)dio_game_tick(game) : 0);
    return status.node;
}

void tell_status_if_changed(editor *self) {
    dio_arena arena = {0};
    dio_node status = describe_status(self, &arena), timeless = dio_make_map(status.entries, status.count - 1);
    dio_text text = {0};
    dio_write_json(&timeless, false, &text);
    if (self->told_status.length && strcmp(text.bytes, self->told_status.bytes) != 0)
        notify(self, ALL_CLIENTS, "status", status);
    dio_text_free(&self->told_status);
    self->told_status = text;
    dio_arena_free(&arena);
}

bool is_blank_game(const editor *self) {
    if (self->loop.game || self->faults.list.count != 1)
        return false;
    const dio_diagnostic *fault = self->faults.list.items[0];
    return fault->code == DIO_MISSING_FILE && !fault->remark.file;
}

bool is_broken_game(const editor *self) {
    return self->faults.failures && !is_blank_game(self);
}

static dio_node get_status(const request *asked) {
    return describe_status(editor_of(asked), asked->arena);
}

static const char *line_of(const dio_diagnostic *fault, dio_arena *arena) {
    const char *excerpt = fault->excerpt;
    size_t margin = excerpt && dio_starts_with(excerpt, "    ") ? 4 : 0;
    return excerpt ? dio_arena_string(arena, excerpt + margin, strcspn(excerpt + margin, "\n")) : NULL;
}

// Some faults show only when a game is started or reloaded.
static dio_node list_problems(const request *asked) {
    editor *self = editor_of(asked);
    dio_diagnostics checked = {0};
    dio_diagnostics *faults = dio_game_check(&self->desc, &checked) && self->faults.failures ? &self->faults : &checked;
    sort_faults(faults, asked->arena);
    dio_node problems = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < faults->list.count; i++) {
        record problem = {asked->arena, describe_fault(faults->list.items[i], asked->arena)};
        put_text(&problem, "text", line_of(faults->list.items[i], asked->arena));
        dio_list_node_add(asked->arena, &problems, problem.node);
    }
    dio_diagnostics_free(&checked);
    return problems;
}

const editor_method status_methods[] = {
    {{"status", get_status, 0, {{0}}}, WORLDLESS},
    {{"problems", list_problems, 0, {{0}}}, WORLDLESS},
    {{0}, 0},
};
