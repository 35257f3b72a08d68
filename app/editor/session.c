// The editor's game: loading it, and keeping it as the files have it.
#include "editor.h"

#include "store.h"

#include <diorama/properties.h>
#include <diorama/scenes.h>
#include <diorama/view.h>

#include <stdlib.h>
#include <string.h>

// Sources may lie outside the game's folder. Returns whether any does.
static bool watch_sources(editor *self) {
    const dio_source *source;
    bool any = false;
    for (uint32_t i = 0; (source = dio_game_source(self->loop.game, i)); i++)
        if (dio_source_folder(source) && !is_in_game_folder(self, dio_source_folder(source))) {
            dio_watcher_add_folder(self->watcher, dio_source_folder(source));
            any = true;
        }
    return any;
}

void open_editor(editor *self, const dio_game_desc *desc, dio_game *game) {
    char *real = realpath(desc->path, NULL);
    self->desc = *desc;
    self->desc.path = self->folder = dio_arena_format(&self->arena, "%s", real ? real : desc->path);
    free(real);
    self->peer.descriptor = self->task_output.descriptor = -1;
    self->store = create_store();
    self->telemetry = create_telemetry();
    self->loop.game = game;
    if (game) {
        self->mode = PLAYING;
        dio_set_tap(game, telemetry_tap(self));
        return;
    }
    self->watcher = dio_watcher_create();
    dio_watcher_add_folder(self->watcher, self->folder);
    // Those sources were read before they could be watched, and may have changed in between.
    if (restart_game(self) && watch_sources(self))
        restart_game(self);
}

void close_editor(editor *self) {
    end_task(self);
    disconnect_peer(self);
    take_back_preview(self);
    close_devices(self);
    dio_game_destroy(self->loop.game);
    dio_watcher_destroy(self->watcher);
    destroy_store(self->store);
    destroy_telemetry(self->telemetry);
    dio_diagnostics_free(&self->faults);
    dio_text_free(&self->scene);
    dio_text_free(&self->blueprint);
    dio_text_free(&self->told_status);
}

dio_entity spawn_sample(dio_game *game, const char *blueprint, dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    dio_factory *from = dio_find_factory(game, blueprint, NULL, diagnostics);
    dio_node parameters = dio_blueprint_parameters(game, blueprint, NULL, &arena);
    record arguments = new_record(&arena);
    for (uint32_t i = 0; i < parameters.count; i++)
        if (!dio_node_find(&parameters.items[i], "default"))
            put_number(&arguments, dio_node_find(&parameters.items[i], "name")->text, 1);
    dio_entity made =
        dio_spawn_with(from, dio_game_root(game), arguments.node.count ? &arguments.node : NULL, diagnostics);
    dio_game_settle(game);
    dio_arena_free(&arena);
    return made;
}

// The scenes' own lights go out with them.
static void add_studio_lights(dio_game *game, dio_diagnostics *diagnostics) {
    static const char *const lights[] = {"type=ambient intensity=0.6",
                                         "type=directional intensity=0.6 direction='x=-1 y=-2 z=-1.5'"};
    dio_arena arena = {0};
    for (size_t i = 0; i < DIO_COUNT(lights); i++) {
        dio_node light = dio_make_string(&arena, lights[i]);
        dio_set_property(game, dio_create(dio_game_world(game), dio_game_root(game)), "std.light-source", &light, true,
                         diagnostics);
    }
    dio_arena_free(&arena);
}

void hide_scenes(dio_game *game) {
    const dio_world *world = dio_game_world(game);
    dio_node hidden = dio_make_bool(false);
    dio_diagnostics ignored = {0};
    for (dio_entity child = dio_first_child(world, dio_game_root(game)); child; child = dio_next_sibling(world, child))
        dio_set_property(game, child, "std.visible", &hidden, false, &ignored);
    if (dio_current_view(game).camera.projection != DIO_FLAT)
        add_studio_lights(game, &ignored);
    dio_diagnostics_free(&ignored);
}

bool replace_game(editor *self, dio_diagnostics *diagnostics) {
    dio_game *game = dio_game_load(&self->desc, diagnostics);
    if (game)
        dio_set_tap(game, telemetry_tap(self));
    bool good = game && dio_game_start(game, self->scene.length ? self->scene.bytes : NULL, diagnostics);
    dio_entity subject = 0;
    if (good && self->blueprint.length) {
        hide_scenes(game);
        good = (subject = spawn_sample(game, self->blueprint.bytes, diagnostics));
    }
    if (!good) {
        dio_game_destroy(game);
        return false;
    }
    take_back_preview(self);
    close_devices(self);
    dio_game_destroy(self->loop.game);
    dio_diagnostics_free(&self->faults);
    self->loop.game = game;
    self->subject = subject;
    self->mode = self->peer_process ? self->mode : EDITING;
    self->wants_restart = false;
    self->revision++;
    watch_sources(self);
    return true;
}

// Tries without what is open, since that may be what has gone.
static bool replace_with_default(editor *self) {
    dio_text scene = self->scene, blueprint = self->blueprint;
    dio_diagnostics ignored = {0};
    self->scene = self->blueprint = (dio_text){0};
    bool good = replace_game(self, &ignored);
    dio_diagnostics_free(&ignored);
    if (good) {
        dio_text_free(&scene);
        dio_text_free(&blueprint);
    } else {
        self->scene = scene;
        self->blueprint = blueprint;
    }
    return good;
}

static bool may_have_gone(const dio_diagnostics *faults) {
    for (uint32_t i = 0; i < faults->list.count; i++)
        if (faults->list.items[i]->severity == DIO_ERROR && faults->list.items[i]->remark.file)
            return false;
    return true;
}

bool restart_game(editor *self) {
    dio_diagnostics faults = {0};
    bool good = replace_game(self, &faults) ||
                (self->scene.length + self->blueprint.length && may_have_gone(&faults) && replace_with_default(self));
    dio_diagnostics_free(good ? &faults : &self->faults);
    self->faults = faults;
    self->revision++;
    return good;
}

// Brings the world up to date with the files, keeping what it can.
static bool refresh_game(editor *self) {
    bool is_at_rest = self->mode == EDITING || self->peer_process;
    // A reload keeps the scenes that are loaded, where the files may now start with others.
    if (!self->loop.game || self->wants_restart ||
        (is_at_rest && dio_current_scene(self->loop.game) == dio_game_root(self->loop.game)))
        return restart_game(self);
    take_back_preview(self);
    dio_diagnostics_free(&self->faults);
    self->revision++;
    bool good = dio_reload(self->loop.game, &self->faults);
    bool has_lost_view = good ? self->subject ? !dio_alive(dio_game_world(self->loop.game), self->subject)
                                              : self->scene.length && !find_outline(self, self->scene.bytes).from
                              : may_have_gone(&self->faults);
    if (is_at_rest && has_lost_view)
        return restart_game(self);
    if (good)
        watch_sources(self);
    return good;
}

// The reload reads all that has changed until now, whoever changed it.
bool take_in_files(editor *self) {
    dio_watcher_take_changes(self->watcher, true, NULL);
    return refresh_game(self);
}

void follow_files(editor *self, bool at_once) {
    dio_text warning = {0};
    if (dio_watcher_take_changes(self->watcher, at_once, &warning))
        refresh_game(self);
    if (warning.length && self->loop.game)
        dio_log(self->loop.game, DIO_LOG_WARN, "%s", warning.bytes);
    dio_text_free(&warning);
}
