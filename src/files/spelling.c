#include "spelling.h"

#include <stdlib.h>
#include <string.h>

// A letter and the combining accents after it.
typedef struct letter {
    uint32_t folded; // its bytes, in lower case if it is in Latin-1
    bool has_marks;
} letter;

static bool is_combining(const uint8_t *at) {
    return at[0] == 0xCC || (at[0] == 0xCD && at[1] < 0xB0) ||
           (at[0] == 0xE3 && at[1] == 0x82 && (at[2] == 0x99 || at[2] == 0x9A));
}

static letter take_letter(const char **text) {
    const uint8_t *at = (const uint8_t *)*text;
    letter taken = {*at++, false};
    for (; (*at & 0xC0) == 0x80 || is_combining(at); at++) {
        taken.has_marks |= is_combining(at);
        taken.folded = taken.has_marks ? taken.folded : taken.folded << 8 | *at;
    }
    if ((taken.folded >= 'A' && taken.folded <= 'Z') || (taken.folded >= 0xC380 && taken.folded <= 0xC39E))
        taken.folded += 'a' - 'A';
    *text = (const char *)at;
    return taken;
}

// Only a hint depends on this, so any letter outside ASCII passes for one that has its accent apart. Returns the rest
// of `name` if it starts like `wanted`, and otherwise null.
static const char *match_loosely(const char *wanted, const char *name) {
    while (*wanted && *name) {
        letter one = take_letter(&wanted), other = take_letter(&name);
        if (one.has_marks == other.has_marks ? one.folded != other.folded : (one.has_marks ? other : one).folded < 0x80)
            return NULL;
    }
    return *wanted ? NULL : name;
}

static const char *respell_name(const dio_source *source, const char *folder, const char *wanted, bool is_last,
                                dio_arena *arena) {
    dio_paths paths = {0};
    const char *best = NULL;
    list_unwitnessed(source, folder, arena, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *name = dio_path_name(paths.items[i]), *rest = match_loosely(wanted, name);
        if (!rest || (*rest && !(is_last && rest == strrchr(name, '.') && dio_path_is_document(rest))))
            continue;
        name = dio_arena_string(arena, name, (size_t)(rest - name));
        if (!best || strcmp(name, wanted) == 0 || (strcmp(best, wanted) != 0 && strcmp(name, best) < 0))
            best = name;
    }
    free(paths.items);
    return best;
}

const char *respell_path(const dio_source *source, const char *path, dio_arena *arena) {
    const char *found = "";
    for (size_t length; found && *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        const char *name = respell_name(source, found, dio_arena_string(arena, path, length), !path[length], arena);
        found = name ? dio_path_join(arena, found, name) : NULL;
    }
    return found;
}

bool hint_respelling(dio_diagnostics *diagnostics, dio_diagnostic *fault, const char *written, const char *found) {
    if (!found || strcmp(written, found) == 0)
        return false;
    dio_hint(diagnostics, fault, "did you mean '%s'? %s", found,
             strlen(written) == strlen(found)
                 ? "Paths are exact, in letter case too"
                 : "One has an accent as a character of its own, as macOS writes names; rename the file or its folder");
    return true;
}
