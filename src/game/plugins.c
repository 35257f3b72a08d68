// Loading the plugins that game.yml names. Two rules keep mods from running native code: only the game's own game.yml
// can name a plugin, and a plugin is never looked for in the sources.
#include "../base/platform.h"
#include "game.h"
#include "packages.h"

#include <diorama/plugin.h>

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct loaded_plugin {
    char *name, *location; // the second is null for one from the package
    int descriptor;        // of that one's copy in memory, or -1
    void *handle;
    const dio_plugin *plugin; // null unless it has joined
    void *state;
    struct loaded_plugin *earlier;
} loaded_plugin;

// Mods that config.yml lists lie over the game as others do, so the game's own file is the last of its name.
static bool is_the_games_own(dio_game *game, const dio_game_desc *desc, const dio_file *file) {
    shelf *files = &game->library.files;
    for (uint32_t source = files->game_count; file && source > desc->mod_count; source--)
        if (shelf_probe(files, source - 1, game->library.game_path) == DIO_PATH_FILE)
            return file->source == source - 1;
    return false;
}

// The path of the library, or null. It always holds a slash, so the system's loader searches no further.
static const char *find_library(dio_game *game, const dio_game_desc *desc, const dio_node *name,
                                dio_diagnostics *diagnostics) {
    dio_arena *arena = game_arena(game);
    const char *home = dio_source_folder(game->home);
    char *archive = home ? NULL : realpath(desc->path, NULL);
    if (!home)
        home = archive ? dio_path_folder(arena, archive) : ".";
    free(archive);
    const char *folders[] = {dio_arena_format(arena, "%s/plugins", home), desc->plugins_folder};
    for (size_t i = 0; i < DIO_COUNT(folders) && folders[i]; i++) {
        const char *path = dio_arena_format(arena, "%s/%s.so", folders[i], name->text);
        if (access(path, F_OK) == 0)
            return path;
    }
    dio_diagnostic *fault = dio_report(diagnostics, game->library.checking ? DIO_NO_CODE_YET : DIO_NO_CODE, name->place,
                                       "cannot find the plugin '%s'", name->text);
    dio_hint(diagnostics, fault, "build it as plugins/%s.so %s", name->text,
             dio_source_folder(game->home) ? "in the game's folder" : "beside the game's archive");
    return NULL;
}

// The system's loader wants a file. Its name must stay taken while it is loaded, as the loader knows it by that name.
static const char *unpack_library(dio_game *game, const char *path, const dio_node *name, int *descriptor,
                                  dio_diagnostics *diagnostics) {
    dio_text bytes = {0};
    bool read = dio_source_read(game->home, path, &bytes, name->place, diagnostics);
    const char *copy = read ? make_memory_file(bytes.bytes, bytes.length, game_arena(game), descriptor) : NULL;
    if (read && !copy)
        dio_report(diagnostics, DIO_UNREADABLE, name->place, "cannot unpack the plugin '%s': %s", name->text,
                   strerror(errno));
    dio_text_free(&bytes);
    return copy;
}

static void join_plugin(dio_game *game, const dio_node *name, dio_diagnostics *diagnostics) {
    loaded_plugin *loaded = dio_allocate(sizeof *loaded);
    *loaded = (loaded_plugin){.name = dio_duplicate(name->text), .descriptor = -1, .earlier = game->plugins};
    game->plugins = loaded;
    const char *inside = dio_arena_format(game_arena(game), PACKED_PLUGINS "/%s.so", name->text);
    bool packed = dio_game_is_packed(game) && dio_source_probe(game->home, inside) == DIO_PATH_FILE;
    const char *path = packed ? unpack_library(game, inside, name, &loaded->descriptor, diagnostics)
                              : find_library(game, &game->lasting->desc, name, diagnostics);
    if (!path)
        return;
    loaded->location = packed ? NULL : dio_duplicate(path);
    void *handle = loaded->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        dio_report(diagnostics, DIO_UNREADABLE, name->place, "cannot load the plugin '%s': %s", name->text, dlerror());
        return;
    }
    const dio_plugin *plugin = dlsym(handle, "diorama_plugin");
    if (plugin && plugin->abi_version != DIO_ABI_VERSION) {
        dio_diagnostic *fault = dio_report(diagnostics, DIO_STALE_CODE, name->place,
                                           "plugin '%s' was built for ABI version %u, and this engine has version %d",
                                           name->text, plugin->abi_version, DIO_ABI_VERSION);
        dio_hint(diagnostics, fault, "build it again with this engine's headers");
    } else if (!plugin || !plugin->join) {
        dio_report(diagnostics, DIO_UNREADABLE, name->place, "'%s' is not a plugin: it has no DIO_PLUGIN with a 'join'",
                   name->text);
    } else {
        dio_trail trail = {diagnostics->trail, name->place,
                           dio_arena_format(game_arena(game), "in the plugin '%s', named here", name->text)};
        diagnostics->trail = &trail;
        loaded->state = plugin->join(game, diagnostics);
        loaded->plugin = plugin;
        diagnostics->trail = trail.outer;
    }
}

static bool may_load(dio_game *game, const dio_game_desc *desc, const dio_node *name, dio_diagnostics *diagnostics) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    if (name->kind != DIO_NODE_SCALAR || !name->count || name->text[strspn(name->text, allowed)])
        dio_report_expected(diagnostics, name, "a plugin's name, with no folder or extension");
    else if (!is_the_games_own(game, desc, name->place.file))
        dio_hint(diagnostics,
                 dio_report(diagnostics, DIO_REFUSED, name->place,
                            "a mod cannot load the plugin '%s', since that is native code", name->text),
                 "only the game's own game.yml may name plugins; a mod's imports that file and leaves them alone");
    else if (desc->no_plugins)
        dio_report(diagnostics, DIO_REFUSED, name->place, "this program loads no plugins, and the game needs '%s'",
                   name->text);
    else
        return true;
    return false;
}

static dio_list plugin_names(const dio_game *game) {
    return *(const dio_list *)game_setting(game, "plugins");
}

static const dio_node *name_at(dio_list names, uint32_t index) {
    return dio_document_root(((const dio_document *)dio_list_items(names))[index]);
}

bool has_same_plugins(const dio_game *game, const dio_game *other) {
    dio_list names = plugin_names(game), others = plugin_names(other);
    bool same = dio_list_count(names) == dio_list_count(others);
    for (uint32_t i = 0; same && i < dio_list_count(names); i++) {
        const char *name = dio_node_text(name_at(names, i)), *other_name = dio_node_text(name_at(others, i));
        same = name && other_name && strcmp(name, other_name) == 0;
    }
    return same;
}

void join_plugins(dio_game *game, const dio_game_desc *desc, dio_diagnostics *diagnostics) {
    dio_list names = plugin_names(game);
    dio_dictionary joined = {0};
    for (uint32_t i = 0; i < dio_list_count(names); i++) {
        const dio_node *name = name_at(names, i);
        if (may_load(game, desc, name, diagnostics) &&
            !dio_dictionary_insert(&joined, name->text, name->count)->value.number++)
            join_plugin(game, name, diagnostics);
    }
    dio_dictionary_free(&joined);
}

bool find_loaded_plugin(const dio_game *game, uint32_t index, const char **name, const char **location) {
    for (const loaded_plugin *loaded = game->plugins; loaded; loaded = loaded->earlier) {
        *name = loaded->name;
        *location = loaded->location;
        if (loaded->handle && !index--)
            return true;
    }
    return false;
}

void leave_plugins(dio_game *game) {
    while (game->plugins) {
        loaded_plugin *last = game->plugins;
        game->plugins = last->earlier;
        if (last->plugin && last->plugin->leave)
            last->plugin->leave(last->state);
        if (last->handle)
            dlclose(last->handle);
        if (last->descriptor >= 0)
            close(last->descriptor);
        free(last->name);
        free(last->location);
        free(last);
    }
}
