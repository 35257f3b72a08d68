// Which files players do not need, and which can be converted.
#include "../files/storage.h"
#include "package.h"

#include <strings.h>

static bool has_ending(const char *name, const char *ending) {
    size_t length = strlen(name), wanted = strlen(ending);
    return length >= wanted && strcasecmp(name + length - wanted, ending) == 0;
}

bool is_for_developers(const char *name) {
    static const char *const endings[] = {// code that is compiled, and what it is compiled to
                                          ".c", ".h", ".cpp", ".hpp", ".cmake", ".o", ".a", ".so",
                                          // what the command writes
                                          ".schema.json", ".d.lua", ".replay", ".part",
                                          // editors' own files
                                          "~", ".bak", ".orig", ".swp", ".tmp", ".tiled-project", ".tiled-session",
                                          ".code-workspace", ".xcf", ".psd", ".kra", ".ase", ".aseprite", ".blend",
                                          ".blend1"};
    static const char *const names[] = {"CMakeLists.txt", "Makefile", "compile_commands.json", "Thumbs.db",
                                        "desktop.ini"};
    bool found = *name == '#' && has_ending(name, "#");
    for (size_t i = 0; i < DIO_COUNT(endings); i++)
        found |= has_ending(name, endings[i]);
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        found |= strcmp(name, names[i]) == 0;
    return found;
}

static bool is_output_folder(const char *location, dio_dictionary *known, dio_arena *scratch) {
    dio_slot *slot = &dio_dictionary_insert(known, location, strlen(location))->value;
    enum { UNKNOWN, ORDINARY, OUTPUT };
    if (slot->number == UNKNOWN) {
        bool marked = disk_probe(dio_arena_format(scratch, "%s/CMakeCache.txt", location)) == DIO_PATH_FILE ||
                      disk_probe(dio_arena_format(scratch, "%s/" DIO_PLAYER_MARK, location)) == DIO_PATH_FILE;
        slot->number = marked ? OUTPUT : ORDINARY;
    }
    return slot->number == OUTPUT;
}

static bool is_zip(const char *location) {
    dio_text start = {0};
    dio_diagnostics ignored = {0};
    bool found = read_file_start(location, 2, &start, &ignored) && strcmp(dio_text_string(&start), "PK") == 0;
    dio_diagnostics_free(&ignored);
    dio_text_free(&start);
    return found;
}

bool is_output(const char *root, const char *path, dio_dictionary *known_folders, dio_arena *scratch) {
    for (const char *end = path; (end = strchr(end, '/')); end++)
        if (is_output_folder(dio_arena_format(scratch, "%s/%.*s", root, (int)(end - path), path), known_folders,
                             scratch))
            return true;
    const char *location = dio_arena_format(scratch, "%s/%s", root, path);
    return is_zip(location) && dio_is_package(location);
}

bool is_always_document(const char *path) {
    return is_declaration_file(path) || dio_ends_with(path, ".mesh.yaml") ||
           (dio_starts_with(path, "languages/") && dio_path_is_document(path));
}
