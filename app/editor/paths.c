// Keeping what the editor reads and writes inside the game.
#include "editor.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// What follows the folder and its slash, or null.
static const char *within(const char *folder, const char *location) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(location, folder, length) != 0)
        return NULL;
    return location[length] == '/' ? location + length + 1 : location[length] ? NULL : "";
}

// Hidden folders are no part of a game, and such as .git hold programs that other tools run.
static bool has_hidden_part(const char *path) {
    return *path == '.' || strstr(path, "/.");
}

// The location with every link followed, as far as it exists; null if a link leads nowhere.
static const char *follow_links(const char *location, dio_arena *arena) {
    const char *existing = location;
    struct stat status;
    while (*existing && lstat(existing, &status) != 0)
        existing = dio_path_folder(arena, existing);
    char *real = realpath(*existing ? existing : "/", NULL);
    const char *whole = real ? dio_arena_format(arena, "%s%s", real, location + strlen(existing)) : NULL;
    free(real);
    return whole;
}

bool is_in_game_folder(const editor *self, const char *location) {
    const char *inside = within(self->folder, location);
    return inside && !has_hidden_part(inside);
}

const char *confine(const editor *self, const char *name, dio_arena *arena, dio_diagnostics *diagnostics) {
    while (dio_starts_with(name, "./"))
        name += 2;
    const char *path = *name == '/' ? within(self->folder, name) : name;
    const char *real = path && !has_hidden_part(path)
                           ? follow_links(dio_arena_format(arena, "%s/%s", self->folder, path), arena)
                           : NULL;
    const char *inside = real ? within(self->folder, real) : NULL;
    if (inside && *inside && !has_hidden_part(inside))
        return real;
    dio_hint(diagnostics,
             dio_report(diagnostics, DIO_BAD_PATH, DIO_NOWHERE, "'%s' is not a file inside the game", name),
             "the editor keeps to the game's folder: no '..', no name that starts with a dot, no link that leads out");
    return NULL;
}
