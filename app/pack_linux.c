// What a standalone folder needs to know of Linux: its loader, its libraries, and where Debian keeps licences.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dl_iterate_phdr
#include "pack.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool starts_with_any(const char *name, const char *const *starts) {
    while (*starts && !dio_starts_with(name, *starts))
        starts++;
    return *starts;
}

bool is_part_of_libc(const char *name) {
    static const char *const starts[] = {"ld-linux",  "ld64.",       "libc.so",  "libm.so",      "libmvec.so",
                                         "libdl.so",  "libpthread.", "librt.so", "libresolv.so", "libutil.so",
                                         "libanl.so", "libnss_",     NULL};
    return starts_with_any(name, starts);
}

bool is_shared_with_system(const char *name) {
    static const char *const starts[] = {"libstdc++", "libgcc_s", "libz.",     "libzstd",  "liblzma",    "libexpat",
                                         "libffi",    "libX",     "libxcb",    "libxkb",   "libwayland", "libdecor",
                                         "libdrm",    "libgbm",   "libasound", "libpulse", "libdbus",    "libsystemd",
                                         "libglib",   "libpcre",  "libcap.",   "libbsd",   "libmd.",     NULL};
    return starts_with_any(name, starts);
}

typedef struct search {
    packing *work;
    const dio_paths *ours;
    dio_paths *needed;
} search;

static int note_library(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    search *self = context;
    const char *preloaded = getenv("LD_PRELOAD"), *name = dio_path_name(library->dlpi_name);
    bool wanted = name != library->dlpi_name && !(preloaded && strstr(preloaded, name));
    for (uint32_t i = 0; i < self->ours->count; i++)
        wanted &= strcmp(self->ours->items[i], library->dlpi_name) != 0;
    if (wanted)
        DIO_PUSH(self->needed, dio_arena_format(&self->work->arena, "%s", library->dlpi_name));
    return 0;
}

// The loader knows best what a library needs, so each is loaded, and then all that is in the process is listed.
bool find_needed_libraries(packing *self, const dio_paths *libraries, dio_paths *needed) {
    for (uint32_t i = 0; i < libraries->count; i++)
        if (!dlopen(libraries->items[i], RTLD_LAZY))
            return fail_to_write(self, dlerror());
    dl_iterate_phdr(note_library, &(search){self, libraries, needed});
    return true;
}

// $ORIGIN is for the loader to fill in, so the folder's name may hold any character.
void write_launcher(const char *system_folder, dio_text *out) {
    bool is_plain = *system_folder && !strpbrk(system_folder, "'\n:;$");
    dio_text_format(out,
                    "#!/bin/sh\n"
                    "# Starts the game, with each folder or archive in mods/ laid over it. Takes --help.\n"
                    "here=$(dirname -- \"$(readlink -f -- \"$0\")\")\n"
                    "given=$#\n"
                    "for mod in \"$here\"/mods/*; do\n"
                    "    case $mod in *.[zZ][iI][pP] | *.7[zZ]) ;; *) [ -d \"$mod\" ] || continue ;; esac\n"
                    "    set -- \"$@\" --mod \"$mod\"\n"
                    "done\n"
                    "# What was given goes last, so that its mods win.\n"
                    "while [ $((given -= 1)) -ge 0 ]; do\n"
                    "    set -- \"$@\" \"$1\"\n"
                    "    shift\n"
                    "done\n"
                    "# lib/spare is for a system that lacks its own, which its graphics driver must be left to use.\n"
                    "export LD_LIBRARY_PATH='$ORIGIN'\"${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\""
                    "':%s%s/usr/lib64:/usr/lib:$ORIGIN/spare'\n"
                    "exec \"$here/lib/player\" run \"$here/game.zip\" \"$@\"\n",
                    is_plain ? system_folder : "", is_plain ? ":" : "");
}

// The file's real path, less any /usr: Debian lists some files under /lib that are in /usr/lib.
static const char *tail_of(const char *file, dio_arena *arena) {
    char *real = realpath(file, NULL);
    const char *path = real ? real : file;
    const char *tail = dio_arena_format(arena, "%s", dio_starts_with(path, "/usr/") ? path + strlen("/usr") : path);
    free(real);
    return tail;
}

// Its lines are "PACKAGE[:ARCHITECTURE]: PATH". There are none on a system without dpkg.
static void ask_for_owners(packing *self, const dio_paths *files, dio_text *answer) {
    const char **words = dio_arena_allocate(&self->arena, (2 * (size_t)files->count + 3) * sizeof *words);
    words[0] = "dpkg-query";
    words[1] = "--search";
    for (size_t i = 0; i < files->count; i++) {
        words[2 * i + 2] = tail_of(files->items[i], &self->arena);
        words[2 * i + 3] = dio_arena_format(&self->arena, "/usr%s", words[2 * i + 2]);
    }
    const char *location = dio_arena_format(&self->arena, "%s/owners", self->workshop);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, location, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    if (posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ) == 0 &&
        waitpid(child, NULL, 0) == child)
        dio_read_file(location, answer, &self->diagnostics);
    posix_spawn_file_actions_destroy(&actions);
}

static const char *owner_of(const char *file, const char *owners, dio_arena *arena) {
    const char *line = strstr(owners, dio_arena_format(arena, "%s\n", tail_of(file, arena)));
    while (line && line > owners && line[-1] != '\n')
        line--;
    return line ? dio_arena_string(arena, line, strcspn(line, ":,")) : NULL;
}

static void add_licence(const char *location, const char *title, dio_paths *licences, dio_paths *titles) {
    for (uint32_t i = 0; i < titles->count; i++)
        if (strcmp(titles->items[i], title) == 0)
            return;
    DIO_PUSH(licences, location);
    DIO_PUSH(titles, title);
}

static void add_common_licences(dio_arena *arena, dio_paths *licences, dio_paths *titles) {
    static const char folder[] = "/usr/share/common-licenses";
    const char *reason;
    dio_source *common = dio_source_open(folder, "", &reason);
    dio_paths names = {0};
    if (common)
        dio_source_list(common, "", false, arena, &names);
    for (uint32_t i = 0; i < names.count; i++)
        add_licence(dio_arena_format(arena, "%s/%s", folder, names.items[i]),
                    dio_arena_format(arena, "common-licenses/%s", names.items[i]), licences, titles);
    free(names.items);
    dio_source_close(common);
}

uint32_t find_licences(packing *self, const dio_paths *files, dio_paths *licences, dio_paths *titles) {
    dio_text owners = {0};
    ask_for_owners(self, files, &owners);
    uint32_t missing = 0;
    for (uint32_t i = 0; i < files->count; i++) {
        const char *owner = owner_of(files->items[i], dio_text_string(&owners), &self->arena);
        const char *location = owner ? dio_arena_format(&self->arena, "/usr/share/doc/%s/copyright", owner) : NULL;
        if (location && access(location, R_OK) == 0) {
            add_licence(location, owner, licences, titles);
        } else {
            fprintf(stderr, "diorama: warning: cannot find the licence of '%s'\n", files->items[i]);
            missing++;
        }
    }
    add_common_licences(&self->arena, licences, titles);
    dio_text_free(&owners);
    return missing;
}
