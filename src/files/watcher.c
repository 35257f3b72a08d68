#include "watcher.h"

#include "notices.h"
#include "storage.h"

#include <diorama/watching.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// In milliseconds. A file that is empty or gone is most often half-way through being saved, so it gets longer.
enum { QUIET = 100, QUIET_IF_EMPTY = 1000, PATIENCE = 3000 };

// The flags of a location.
enum { WANTED = 1, LISTED = 2, WATCHED = 4, WHOLE = 8 };
// The flags of a change.
enum { BEING_WRITTEN = 1, NEW_FOLDER = 2 };

typedef struct watched_folder {
    const char *location;
    int number; // -1 while it is not there
} watched_folder;

struct dio_watcher {
    int channel;
    dio_dictionary locations, changes; // location -> its flags
    DIO_ARRAY(watched_folder) folders;
    int64_t last_change, next_look;
    int fault; // an errno that has not been told yet
    bool has_told_fault, has_told_delay, folders_moved;
};

static int64_t milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

watcher *create_watcher(void) {
    watcher *self = dio_allocate(sizeof *self);
    self->channel = open_notices();
    self->fault = self->channel < 0 ? errno : 0;
    return self;
}

void destroy_watcher(watcher *self) {
    if (!self)
        return;
    if (self->channel >= 0)
        close(self->channel);
    dio_dictionary_free(&self->locations);
    dio_dictionary_free(&self->changes);
    free(self->folders.items);
    free(self);
}

static uint64_t flags_of(const dio_dictionary *all, const char *location) {
    const dio_word *word = dio_dictionary_find(all, location, strlen(location));
    return word ? word->value.number : 0;
}

// Returns the dictionary's copy of the location, or null if it had the flag already.
static const char *add_flag(watcher *self, const char *location, uint64_t flag) {
    dio_word *word = dio_dictionary_insert(&self->locations, location, strlen(location));
    bool had = word->value.number & flag;
    word->value.number |= flag;
    return had ? NULL : word->text;
}

static int number_folder(watcher *self, const char *location) {
    int number = self->channel < 0 ? -1 : watch_folder(self->channel, *location ? location : "/");
    self->fault = number < 0 && self->channel >= 0 && errno == ENOSPC ? ENOSPC : self->fault;
    return number;
}

static void add_folder(watcher *self, const char *location) {
    if (!(location = add_flag(self, location, WATCHED)))
        return;
    int number = number_folder(self, location);
    DIO_PUSH(&self->folders, (watched_folder){location, number});
    if (number < 0)
        watch_location(self, location);
}

void watch_location(watcher *self, const char *location) {
    if (!self || *location != '/' || !add_flag(self, location, WANTED))
        return;
    dio_text folder = {0};
    dio_text_append(&folder, location, (size_t)(strrchr(location, '/') - location));
    add_folder(self, dio_text_string(&folder));
    dio_text_free(&folder);
}

void watch_listing(watcher *self, const char *location) {
    if (self && add_flag(self, location, LISTED))
        add_folder(self, location);
}

typedef struct folder_walk {
    watcher *self;
    const char *folder;
} folder_walk;

// Links are not followed, since they may lead in a circle.
static void watch_if_folder(void *context, const char *name) {
    const folder_walk *walk = context;
    dio_text location = {0};
    dio_text_format(&location, "%s/%s", walk->folder, name);
    struct stat status;
    if (*name != '.' && lstat(location.bytes, &status) == 0 && S_ISDIR(status.st_mode))
        dio_watch_folder(walk->self, location.bytes);
    dio_text_free(&location);
}

void dio_watch_folder(dio_watcher *self, const char *location) {
    add_flag(self, location, WHOLE);
    add_folder(self, location);
    disk_list(location, watch_if_folder, &(folder_walk){self, location});
}

// MessagePack is left out, since that may be a save.
static bool would_be_listed(const notice *taken) {
    return *taken->name != '.' && (taken->is_folder || dio_ends_with(taken->name, ".ecs") ||
                                   (dio_path_is_document(taken->name) && !dio_ends_with(taken->name, ".msgpack")));
}

static void add_change(watcher *self, const char *location, const notice *taken) {
    uint64_t *flags = &dio_dictionary_insert(&self->changes, location, strlen(location))->value.number;
    if (taken->kind != NOTICE_TOUCHED)
        *flags = taken->is_folder ? NEW_FOLDER : taken->kind == NOTICE_WRITING ? BEING_WRITTEN : 0;
    self->last_change = milliseconds_now();
    self->next_look = self->last_change + QUIET;
    self->folders_moved |=
        taken->is_folder || taken->kind == NOTICE_LOST || flags_of(&self->locations, location) & WATCHED;
    // What is being copied into a new folder is part of the burst.
    if (taken->is_folder)
        add_folder(self, location);
}

static void take_notice(void *context, const notice *taken) {
    watcher *self = context;
    if (taken->kind == NOTICE_LOST)
        add_change(self, "/", taken);
    if (taken->kind == NOTICE_LOST || (taken->is_folder && taken->kind == NOTICE_TOUCHED))
        return;
    dio_text location = {0};
    for (uint32_t i = 0, count = self->folders.count; i < count; i++) {
        const char *folder = self->folders.items[i].location;
        if (self->folders.items[i].number != taken->folder)
            continue;
        dio_text_truncate(&location, 0);
        dio_text_format(&location, "%s/%s", folder, taken->name);
        bool is_open = flags_of(&self->locations, folder) & LISTED || flags_of(&self->changes, folder) & NEW_FOLDER;
        bool in_whole = flags_of(&self->locations, folder) & WHOLE && *taken->name != '.';
        if (in_whole && taken->is_folder)
            watch_if_folder(&(folder_walk){self, folder}, taken->name);
        if (in_whole || flags_of(&self->locations, location.bytes) & WANTED || (is_open && would_be_listed(taken)) ||
            dio_dictionary_find(&self->changes, location.bytes, location.length))
            add_change(self, location.bytes, taken);
    }
    dio_text_free(&location);
}

bool has_changes(watcher *self) {
    if (self->channel >= 0)
        take_notices(self->channel, take_notice, self);
    // A watch stays with its folder, which another may have replaced.
    for (uint32_t i = 0; self->folders_moved && i < self->folders.count; i++)
        self->folders.items[i].number = number_folder(self, self->folders.items[i].location);
    self->folders_moved = false;
    return self->changes.words.count;
}

// Not every change is followed by a close: making a link is not. So the system is asked too.
static bool is_unfinished(const dio_word *change, int64_t quiet_for) {
    struct stat status;
    bool exists = stat(change->text, &status) == 0;
    if (!exists || (S_ISREG(status.st_mode) && !status.st_size))
        if (quiet_for < QUIET_IF_EMPTY)
            return true;
    return exists && S_ISREG(status.st_mode) && change->value.number & BEING_WRITTEN && !has_no_writer(change->text);
}

static void forget_changes(watcher *self) {
    dio_dictionary_free(&self->changes);
    self->changes = (dio_dictionary){0};
    self->has_told_delay = false;
}

bool take_burst(watcher *self, dio_text *warning) {
    if (self->fault && !self->has_told_fault)
        dio_text_format(warning, "edits may go unnoticed, since files cannot be watched: %s",
                        self->fault == ENOSPC ? "the system's limit on watches is reached" : strerror(self->fault));
    self->has_told_fault |= self->fault != 0;
    if (!has_changes(self) || milliseconds_now() < self->next_look)
        return false;
    int64_t now = milliseconds_now();
    self->next_look = now + QUIET;
    for (uint32_t i = 0; i < self->changes.words.count; i++) {
        if (!is_unfinished(&self->changes.words.items[i], now - self->last_change))
            continue;
        if (now - self->last_change >= PATIENCE && !self->has_told_delay && !warning->length) {
            dio_text_format(warning, "not reloading until '%s' is closed", self->changes.words.items[i].text);
            self->has_told_delay = true;
        }
        return false;
    }
    forget_changes(self);
    return true;
}

dio_watcher *dio_watcher_create(void) {
    return create_watcher();
}

void dio_watcher_destroy(dio_watcher *self) {
    destroy_watcher(self);
}

bool dio_take_changes(dio_watcher *self, bool unfinished, dio_text *warning) {
    if (!unfinished)
        return take_burst(self, warning);
    bool changed = has_changes(self);
    forget_changes(self);
    return changed;
}
