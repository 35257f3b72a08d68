// A mod that was packed with its folder has every path one level too deep, and so would change nothing.
#include "../files/source.h"
#include "../files/spelling.h"
#include "game.h"

#include <stdlib.h>

static bool is_standard_name(const char *name) {
    static const char *const names[] = {"ecs",       "gen_src",   "blueprints", "archetypes",
                                        "exemplars", "languages", "tests",      "game.yml"};
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static bool is_among(const dio_paths *names, const char *name) {
    for (uint32_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

// The path of the folder that holds all that the source has, if that looks like a source's root. `beneath` has the
// names at the roots of the sources that this one is laid over.
static const char *find_wrapper(const dio_source *source, const dio_paths *beneath, dio_arena *arena) {
    enum { MOST_LEVELS = 8 };
    const char *folder = "";
    dio_paths inside = {0};
    bool is_root = false;
    for (int level = 0; level < MOST_LEVELS && !is_root; level++) {
        inside.count = 0;
        list_unwitnessed(source, folder, arena, &inside);
        for (uint32_t i = 0; i < inside.count; i++) {
            const char *name = dio_path_name(inside.items[i]);
            is_root |= is_standard_name(name) || (level && is_among(beneath, name));
        }
        if (is_root || inside.count != 1)
            break;
        folder = inside.items[0];
    }
    free(inside.items);
    return is_root && *folder ? folder : NULL;
}

// The game's kits are not known yet, but each keeps its scripts in a folder of its own name.
static bool is_kit(const dio_game *game, const char *name, dio_arena *arena) {
    const char *kits = game->lasting->desc.kits_folder;
    return kits && disk_probe(dio_arena_format(arena, "%s/%s", kits, name)) == DIO_PATH_FOLDER;
}

static void unwrap_or_warn(dio_game *game, dio_source *source, bool is_mod, const dio_paths *beneath,
                           dio_diagnostics *diagnostics) {
    dio_arena *arena = game_arena(game);
    const char *wrapper = find_wrapper(source, beneath, arena);
    if (!wrapper)
        return;
    const char *top = dio_arena_string(arena, wrapper, strcspn(wrapper, "/"));
    bool may_be_meant = is_among(beneath, top) || is_kit(game, top, arena);
    if (is_mod && source->packed && !may_be_meant) {
        for (const char *rest = wrapper; rest; rest = strchr(rest + 1, '/'))
            dio_source_unwrap(source, "");
    } else if (is_mod || !may_be_meant) {
        dio_hint(diagnostics,
                 dio_report(diagnostics, DIO_LIKELY_SLIP, DIO_NOWHERE,
                            "all of '%s' is in the folder '%s', so it changes only paths that start with that",
                            dio_source_display(source, "", arena), wrapper),
                 "move the files up out of the folder; if it is meant, put any file beside it");
    }
}

void unwrap_mods(dio_game *game, uint32_t mod_count, dio_diagnostics *diagnostics) {
    const shelf *files = &game->library.files;
    dio_paths beneath = {0};
    for (uint32_t i = files->sources.count; i-- > 1;) {
        dio_source *above = files->sources.items[i - 1].source;
        list_unwitnessed(files->sources.items[i].source, "", game_arena(game), &beneath);
        if (i <= mod_count || above->owns_archive)
            unwrap_or_warn(game, above, i <= mod_count, &beneath, diagnostics);
    }
    free(beneath.items);
}
