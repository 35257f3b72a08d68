// The files that the browser asks for.
#include "editor.h"

#include <stdlib.h>
#include <string.h>

// The build makes it from editor/: a path and then its text, for each file, and then a null.
extern const char *const page_files[];

// Whoever works on the page can have it read from a folder, and need not build after each change.
static bool read_from_folder(const char *folder, const char *path, dio_text *out) {
    const char *reason;
    dio_arena arena = {0};
    dio_diagnostics ignored = {0};
    dio_source *source = dio_source_open(folder, "", &reason);
    const char *inside = dio_path_join(&arena, "", path);
    bool found = source && inside && dio_source_read(source, inside, out, DIO_NOWHERE, &ignored);
    dio_source_close(source);
    dio_diagnostics_free(&ignored);
    dio_arena_free(&arena);
    return found;
}

bool read_page_file(void *context, const char *path, dio_text *out) {
    (void)context;
    const char *folder = getenv("DIORAMA_EDITOR_FILES");
    if (folder && *folder)
        return read_from_folder(folder, path, out);
    for (const char *const *file = page_files; *file; file += 2)
        if (strcmp(file[0], path) == 0) {
            dio_text_add(out, file[1]);
            return true;
        }
    return false;
}

bool read_game_image(void *context, const char *path, dio_text *out) {
    const editor *self = context;
    dio_diagnostics ignored = {0};
    bool found = self->loop.game && dio_read_asset(self->loop.game, path, out, &ignored);
    dio_diagnostics_free(&ignored);
    return found;
}
