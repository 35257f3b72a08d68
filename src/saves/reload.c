// The general way to reload. The files are read into the game while what it had read before is set aside, so that a
// fault can put that back. Then a snapshot is taken against the old blueprints and restored against the new.
#include "../files/watcher.h"
#include "../game/actions.h"
#include "../game/systems.h"
#include "../replay/tape.h"
#include "../world/slots.h"
#include "snapshot.h"

#include <diorama/package.h>
#include <diorama/watching.h>

#include <stdlib.h>

typedef struct reloading {
    dio_game *game;
    dio_game other;        // whichever of the old and the new is not in the game now
    dio_world other_world; // unless they share one
    bool keeps_schema;     // and with it the world, the events and the modules that do not ask to be renewed
} reloading;

// Modules and factories point at the game and its world, so each side must be there while it is used.
static void exchange(reloading *work) {
    dio_game *game = work->game, was = *game;
    *game = work->other;
    work->other = was;
    if (work->keeps_schema) {
        game->post = was.post;
        return;
    }
    dio_world world = *game->world;
    *game->world = work->other_world;
    work->other_world = world;
}

static void set_aside(reloading *work) {
    dio_game *game = work->game;
    const dio_game *old = &work->other;
    work->other = *game;
    *game = (dio_game){.lasting = old->lasting, .world = old->world, .tick = old->tick, .leftovers = old->leftovers};
    if (work->keeps_schema) {
        game->schema = old->schema;
        game->post = old->post;
        game->plugins = old->plugins;
        game->new_globals = old->new_globals;
    } else {
        work->other_world = *game->world;
        *game->world = (dio_world){0};
    }
}

// Ends the side that is in the game, and leaves the other there.
static void end_side(reloading *work) {
    close_edition(work->game, !work->keeps_schema);
    exchange(work);
}

static void end_old_side(void *data) {
    reloading *work = data;
    dio_game *game = work->game;
    carry_input(game, work->other.input);
    if (game->lasting->chose_fullscreen)
        game->config.fullscreen = work->other.config.fullscreen;
    if (!work->keeps_schema)
        inherit_slots(game->world, &work->other_world);
    exchange(work);
    retire_factories(game);
    end_side(work);
    game->lasting->reload_count++;
    game->lasting->schema_change_count += !work->keeps_schema;
}

// Today's scene with the name of the old one that had this context, or null.
static const scene *same_scene(const dio_game *game, const dio_game *old, const scene_context *used) {
    for (uint32_t i = 0; i < old->scenes.count; i++)
        for (uint32_t j = 0; old->scenes.items[i].context == used && j < game->scenes.count; j++)
            if (strcmp(game->scenes.items[j].name, old->scenes.items[i].name) == 0)
                return &game->scenes.items[j];
    return NULL;
}

// What has been spawned once is likely to be again, so its faults show now rather than then.
static void compile_used(dio_game *game, const dio_game *old, dio_diagnostics *diagnostics) {
    library *self = &game->library;
    for (uint32_t i = 0; i < old->library.factories.count; i++) {
        const factory *used = old->library.factories.items[i];
        if (!used->source || used->authored || used->host || used->arguments->mode != SCOPE_OPEN ||
            used->source->kind == BLUEPRINT_NODE || !shelf_locate(&self->files, used->source->file->path).path)
            continue;
        const scene *within = used->scene ? same_scene(game, old, used->scene) : NULL;
        if (used->scene && !within)
            continue;
        self->default_scene = within ? within->context : NULL;
        const blueprint *source = find_live_blueprint(game, used->source->address, NULL, diagnostics);
        if (source)
            shared_factory(self, source, recipe_at(used, 0)->is_layer ? AS_ATTACHMENT : AS_ENTITY, diagnostics);
    }
}

// Returns false, with no error, if the declarations have changed though the schema was to be kept.
static bool read_new_side(reloading *work, dio_diagnostics *diagnostics) {
    dio_game *game = work->game;
    const dio_game *old = &work->other;
    uint64_t failures = diagnostics->failures;
    set_aside(work);
    if (!read_foundations(game, !work->keeps_schema, diagnostics) || diagnostics->failures != failures)
        return false;
    if (work->keeps_schema && game->declarations_hash != old->declarations_hash)
        return false;
    if (!has_same_plugins(game, old))
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "the game must be started again to change its plugins");
    else if (!work->keeps_schema && old->modules.count > old->loaded_module_count)
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE,
                   "the game must be started again to change its declarations, since the program has hooks into them");
    else
        build_edition(game, old, diagnostics);
    if (diagnostics->failures == failures)
        compile_used(game, old, diagnostics);
    return diagnostics->failures == failures && ready_systems(game, true, diagnostics);
}

static bool carry_world_over(reloading *work, dio_diagnostics *diagnostics) {
    packer bytes = {0};
    restore_desc desc = {.is_reload = true, .is_own = true, .commit = end_old_side, .context = work};
    exchange(work);
    bool good = take_own_snapshot(work->game, &(snapshot_desc){.style = {.everything = true, .with_authored = true}},
                                  &bytes, &desc.whole, diagnostics);
    exchange(work);
    good = good && restore_snapshot(work->game, &desc, diagnostics);
    free(bytes.bytes);
    return good;
}

// With a watcher, it gives up if a file changed while they were being read, since that may have been half-written.
static bool reload(dio_game *game, dio_watcher *watching, dio_diagnostics *diagnostics) {
    if (!is_between_ticks(game, "reloaded", diagnostics) ||
        !begin_deed(game, &(deed){.kind = ENTRY_RELOAD}, diagnostics))
        return false;
    if (retune(game, watching))
        return end_deed(game, true);
    uint64_t failures = diagnostics->failures;
    uint32_t listed = diagnostics->list.count;
    reloading work = {.game = game, .keeps_schema = true};
    bool good = read_new_side(&work, diagnostics);
    if (!good && diagnostics->failures == failures) {
        end_side(&work);
        work.keeps_schema = false;
        good = read_new_side(&work, diagnostics);
    }
    game->was_warned = has_warnings(diagnostics, listed);
    good = good && !(watching && has_changes(watching)) && carry_world_over(&work, diagnostics);
    if (!good)
        end_side(&work);
    return end_deed(game, good);
}

bool dio_reload(dio_game *game, dio_diagnostics *diagnostics) {
    // A recording brings its edits with it.
    if (!dio_game_is_packed(game) || game->lasting->desc.replay)
        return reload(game, NULL, diagnostics);
    dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "a packed game is not reloaded");
    return false;
}

dio_watch_result dio_reload_if_edited(dio_game *game, dio_diagnostics *diagnostics) {
    dio_watcher *watching = game->lasting->witnesses.watcher;
    dio_text warning = {0};
    bool edited = watching && dio_watcher_take_changes(watching, false, &warning);
    if (warning.length)
        dio_log(game, DIO_LOG_WARN, "%s", warning.bytes);
    dio_text_free(&warning);
    uint64_t failures = diagnostics->failures;
    if (edited && reload(game, watching, diagnostics))
        return DIO_RELOADED;
    return diagnostics->failures == failures ? DIO_NOT_EDITED : DIO_RELOAD_FAILED;
}

uint64_t dio_reload_count(const dio_game *game) {
    return game->lasting->reload_count;
}

uint64_t dio_schema_change_count(const dio_game *game) {
    return game->lasting->schema_change_count;
}

bool dio_is_restoring(const dio_game *game) {
    return game->restoring;
}
