// Paths within a source, as text.
#include <diorama/files.h>

#include <string.h>

// Appends the parts of `path` to the `length` bytes of `joined`. Returns false if they climb above the root.
static bool add_parts(char *joined, size_t *length, const char *path) {
    while (*path) {
        size_t part = strcspn(path, "/");
        if (part == 2 && path[0] == '.' && path[1] == '.') {
            if (!*length)
                return false;
            while (*length && joined[--*length] != '/') {
            }
        } else if (part > 1 || (part == 1 && *path != '.')) {
            if (*length)
                joined[(*length)++] = '/';
            memcpy(joined + *length, path, part);
            *length += part;
        }
        path += part + (path[part] == '/');
    }
    return true;
}

const char *dio_path_join(dio_arena *arena, const char *folder, const char *path) {
    char *joined = dio_arena_allocate(arena, strlen(folder) + strlen(path) + 2);
    size_t length = 0;
    if (!add_parts(joined, &length, folder) || !add_parts(joined, &length, path))
        return NULL;
    joined[length] = '\0';
    return joined;
}

const char *dio_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *dio_path_folder(dio_arena *arena, const char *path) {
    const char *name = dio_path_name(path);
    return name == path ? "" : dio_arena_string(arena, path, (size_t)(name - path - 1));
}

const char *dio_path_stem(dio_arena *arena, const char *path) {
    const char *name = dio_path_name(path), *dot = strrchr(name, '.');
    return dio_arena_string(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

bool dio_path_is_document(const char *path) {
    return dio_ends_with(path, ".yml") || dio_ends_with(path, ".yaml") || dio_ends_with(path, ".json") ||
           dio_ends_with(path, ".msgpack");
}
