// The folder that `pack --standalone` makes: this program, the libraries that it may come to need, and their licences.
#include "pack.h"

#include <diorama/audio.h>
#include <diorama/display.h>
#include <diorama/platform.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The build gives each of these as strings, with a comma after each.
static const char *const loaded_later[] = {LOADED_NAMES NULL}, *const compiled_in[] = {CREDITED_FILES NULL};

typedef struct player {
    packing *work;
    const char *folder, *own_folder;
    dio_paths borrowed; // the system's files that went in
} player;

static bool copy_in(const player *self, const char *from, const char *folder, const char *name, unsigned mode) {
    packing *work = self->work;
    dio_text bytes = {0};
    bool copied =
        !must_stop_packing() && dio_read_file(from, &bytes, &work->diagnostics) &&
        write_with_mode(work, dio_arena_format(&work->arena, "%s/%s%s", self->folder, folder, name), &bytes, mode);
    dio_text_free(&bytes);
    return copied;
}

static bool is_for_players(const char *name) {
    static const char *const tools[] = {ZIP_LIBRARY, "diorama-server.so"};
    bool wanted = dio_starts_with(name, "diorama-") && dio_ends_with(name, ".so");
    for (size_t i = 0; i < DIO_COUNT(tools); i++)
        wanted &= strcmp(name, tools[i]) != 0;
    return wanted;
}

// Appends where each is.
static bool copy_own_libraries(const player *self, dio_paths *libraries) {
    dio_arena *arena = &self->work->arena;
    const char *reason;
    dio_source *own = dio_source_open(self->own_folder, "", &reason);
    dio_paths names = {0};
    // These two are asked for by name, so that a build without them is no player.
    DIO_PUSH(&names, DIO_DISPLAY_LIBRARY);
    DIO_PUSH(&names, DIO_SPEAKERS_LIBRARY);
    if (own)
        dio_source_list(own, "", false, arena, &names);
    dio_source_close(own);
    bool good = true;
    for (uint32_t i = 0; good && i < names.count; i++) {
        const char *location = dio_arena_format(arena, "%s/%s", self->own_folder, names.items[i]);
        if (!is_for_players(names.items[i]))
            continue;
        DIO_PUSH(libraries, location);
        good = copy_in(self, location, "lib/", names.items[i], 0644);
    }
    free(names.items);
    return good;
}

static bool write_text(const player *self, const char *name, dio_text *text, unsigned mode) {
    bool written =
        write_with_mode(self->work, dio_arena_format(&self->work->arena, "%s/%s", self->folder, name), text, mode);
    dio_text_free(text);
    return written;
}

static bool copy_libraries(player *self) {
    dio_paths libraries = {0}, needed = {0};
    for (const char *const *name = loaded_later; *name; name++)
        DIO_PUSH(&libraries, *name);
    for (uint32_t i = 0; i < self->work->package.plugins.count; i++)
        DIO_PUSH(&libraries, self->work->package.plugins.items[i]);
    bool good = copy_own_libraries(self, &libraries) && find_needed_libraries(self->work, &libraries, &needed);
    const char *system_folder = "";
    for (uint32_t i = 0; good && i < needed.count; i++) {
        const char *name = dio_path_name(needed.items[i]);
        if (dio_starts_with(name, "libc.so"))
            system_folder = dio_path_folder(&self->work->arena, needed.items[i]);
        if (is_part_of_libc(name))
            continue;
        DIO_PUSH(&self->borrowed, needed.items[i]);
        good = copy_in(self, needed.items[i], is_shared_with_system(name) ? "lib/spare/" : "lib/", name, 0644);
    }
    free(libraries.items);
    free(needed.items);
    dio_text launcher = {0};
    write_launcher(system_folder, &launcher);
    return write_text(self, "play", &launcher, 0755) && good;
}

// The one font that is not compiled in.
static bool copy_font(player *self) {
    if (access(CJK_FONT, R_OK) != 0)
        return true;
    DIO_PUSH(&self->borrowed, CJK_FONT);
    return copy_in(self, CJK_FONT, "lib/fonts/", dio_path_name(CJK_FONT), 0644);
}

static bool copy_licences(player *self) {
    for (const char *const *file = compiled_in; *file; file++)
        DIO_PUSH(&self->borrowed, *file);
    dio_paths licences = {0}, titles = {0};
    DIO_PUSH(&licences, dio_arena_format(&self->work->arena, "%s/LICENSE", self->own_folder));
    DIO_PUSH(&titles, "diorama");
    uint32_t missing = find_licences(self->work, &self->borrowed, &licences, &titles);
    if (missing)
        fprintf(stderr, "diorama: warning: add those to licenses/ before you hand the folder out\n");
    bool good = true;
    for (uint32_t i = 0; good && i < licences.count; i++)
        good = copy_in(self, licences.items[i], "licenses/",
                       dio_arena_format(&self->work->arena, "%s.txt", titles.items[i]), 0644);
    free(licences.items);
    free(titles.items);
    return good;
}

bool make_player(packing *work, const char *folder) {
    player self = {work, folder, program_folder(&work->arena), {0}};
    const char *program = dio_program_path(&work->arena);
    if (!program)
        return fail_to_write(work, "this program cannot find its own file");
    dio_text mark = {0};
    dio_text_add(&mark, DIO_VERSION "\n");
    bool made = write_text(&self, DIO_PLAYER_MARK, &mark, 0644) && copy_in(&self, program, "lib/", "player", 0755) &&
                copy_libraries(&self) && copy_font(&self) && copy_licences(&self);
    free(self.borrowed.items);
    return made;
}
