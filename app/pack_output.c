// Getting what `pack` makes to its place, whole or not at all.
#include "pack.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_OPEN_FOLDERS = 16 };

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP};

bool fail_to_write(packing *self, const char *reason) {
    dio_report(&self->diagnostics, DIO_UNWRITABLE, DIO_NOWHERE, "cannot write '%s': %s", self->output, reason);
    return false;
}

static int is_own_name(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static dio_paths list_names(const char *folder, dio_arena *arena) {
    dio_paths names = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (is_own_name(entry))
            DIO_PUSH(&names, dio_arena_format(arena, "%s", entry->d_name));
    if (listing)
        closedir(listing);
    return names;
}

bool check_output(packing *self, bool standalone) {
    char *real = realpath(self->output, NULL);
    char *target = dio_arena_format(&self->arena, "%s", real ? real : self->output);
    free(real);
    for (size_t length = strlen(target); standalone && length > 1 && target[length - 1] == '/';)
        target[--length] = '\0';
    self->target = target;
    struct stat status;
    if (stat(target, &status) != 0)
        return !dio_ends_with(target, "/") || fail_to_write(self, "it names a folder; did you mean --standalone?");
    if (!standalone)
        return S_ISREG(status.st_mode) || fail_to_write(self, "it is not a file");
    if (!S_ISDIR(status.st_mode))
        return fail_to_write(self, "it is not a folder");
    dio_paths names = list_names(target, &self->arena);
    free(names.items);
    return !names.count || access(dio_arena_format(&self->arena, "%s/" DIO_PLAYER_MARK, target), F_OK) == 0 ||
           fail_to_write(self, "the folder is not empty, and 'pack' did not make it");
}

// One that is ignored, as under nohup, would be kept while it was blocked.
static void hold_signals(int how) {
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < DIO_COUNT(stopping_signals); i++) {
        struct sigaction action;
        if (sigaction(stopping_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&held, stopping_signals[i]);
    }
    sigprocmask(how, &held, NULL);
}

bool must_stop_packing(void) {
    sigset_t waiting;
    sigpending(&waiting);
    for (size_t i = 0; i < DIO_COUNT(stopping_signals); i++)
        if (sigismember(&waiting, stopping_signals[i]))
            return true;
    return false;
}

// With a mode, the folders that are made get just that one. A failure shows when the file is opened.
static void make_folders_for(const char *location, mode_t mode, dio_arena *arena) {
    for (const char *slash = location; *slash && (slash = strchr(slash + 1, '/'));) {
        const char *folder = dio_arena_string(arena, location, (size_t)(slash - location));
        if (mkdir(folder, 0777) == 0 && mode)
            chmod(folder, mode);
    }
}

bool open_workshop(packing *self) {
    hold_signals(SIG_BLOCK);
    make_folders_for(self->target, 0, &self->arena);
    int folder_length = (int)(dio_path_name(self->target) - self->target);
    self->workshop = mkdtemp(dio_arena_format(&self->arena, "%.*s.diorama-pack-XXXXXX", folder_length, self->target));
    return self->workshop || fail_to_write(self, strerror(errno));
}

static int remove_entry(const char *location, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(location);
    return 0;
}

void close_workshop(packing *self) {
    if (self->workshop)
        nftw(self->workshop, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    hold_signals(SIG_UNBLOCK);
}

bool write_with_mode(packing *self, const char *location, const dio_text *bytes, unsigned mode) {
    make_folders_for(location, 0755, &self->arena);
    return dio_write_file(location, dio_text_string(bytes), bytes->length, &self->diagnostics) &&
           (chmod(location, mode) == 0 || fail_to_write(self, strerror(errno)));
}

// What has been put beside the player, such as mods or a README, stays there.
static bool keep_additions(packing *self, const char *old) {
    dio_paths names = list_names(old, &self->arena);
    bool kept = true;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *to = dio_arena_format(&self->arena, "%s/%s", self->target, names.items[i]);
        if (access(to, F_OK) != 0)
            kept &= rename(dio_arena_format(&self->arena, "%s/%s", old, names.items[i]), to) == 0;
    }
    free(names.items);
    return kept;
}

static bool replace_folder(packing *self, const char *made) {
    const char *old = dio_arena_format(&self->arena, "%s/old", self->workshop);
    if (rename(self->target, old) != 0)
        return fail_to_write(self, strerror(errno));
    bool replaced = rename(made, self->target) == 0 || fail_to_write(self, strerror(errno));
    if (replaced ? keep_additions(self, old) : rename(old, self->target) == 0)
        return replaced;
    self->workshop = NULL;
    return fail_to_write(self, dio_arena_format(&self->arena, "some of what it held is left in '%s'", old));
}

bool put_in_place(packing *self, const char *made) {
    int descriptor = open(made, O_RDONLY | O_CLOEXEC);
    bool synced = descriptor >= 0 && fsync(descriptor) == 0;
    if (descriptor >= 0)
        close(descriptor);
    if (synced && rename(made, self->target) == 0)
        return true;
    return errno == ENOTEMPTY || errno == EEXIST ? replace_folder(self, made) : fail_to_write(self, strerror(errno));
}
