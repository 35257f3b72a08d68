#include "watcher.h"

#include "notices.h"
#include "storage.h"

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

dio_watcher *dio_watcher_create(void) {
    dio_watcher *watcher = dio_allocate(sizeof *watcher);
    watcher->channel = open_notices();
    watcher->fault = watcher->channel < 0 ? errno : 0;
    return watcher;
}

void dio_watcher_destroy(dio_watcher *watcher) {
    if (!watcher)
        return;
    if (watcher->channel >= 0)
        close(watcher->channel);
    dio_dictionary_free(&watcher->locations);
    dio_dictionary_free(&watcher->changes);
    free(watcher->folders.items);
    free(watcher);
}

static uint64_t flags_of(const dio_dictionary *all, const char *location) {
    const dio_word *word = dio_dictionary_find(all, location, strlen(location));
    return word ? word->value.number : 0;
}

// Returns the dictionary's copy of the location, or null if it had the flag already.
static const char *add_flag(dio_watcher *watcher, const char *location, uint64_t flag) {
    dio_word *word = dio_dictionary_insert(&watcher->locations, location, strlen(location));
    bool had = word->value.number & flag;
    word->value.number |= flag;
    return had ? NULL : word->text;
}

static int number_folder(dio_watcher *watcher, const char *location) {
    int number = watcher->channel < 0 ? -1 : watch_folder(watcher->channel, *location ? location : "/");
    watcher->fault = number < 0 && watcher->channel >= 0 && errno == ENOSPC ? ENOSPC : watcher->fault;
    return number;
}

static void add_folder(dio_watcher *watcher, const char *location) {
    if (!(location = add_flag(watcher, location, WATCHED)))
        return;
    int number = number_folder(watcher, location);
    DIO_PUSH(&watcher->folders, (watched_folder){location, number});
    if (number < 0)
        watch_location(watcher, location);
}

void watch_location(dio_watcher *watcher, const char *location) {
    if (!watcher || *location != '/' || !add_flag(watcher, location, WANTED))
        return;
    dio_text folder = {0};
    dio_text_append(&folder, location, (size_t)(strrchr(location, '/') - location));
    add_folder(watcher, dio_text_string(&folder));
    dio_text_free(&folder);
}

void watch_listing(dio_watcher *watcher, const char *location) {
    if (watcher && add_flag(watcher, location, LISTED))
        add_folder(watcher, location);
}

typedef struct folder_walk {
    dio_watcher *watcher;
    const char *folder;
} folder_walk;

// Links are not followed, since they may lead in a circle.
static void watch_if_folder(void *context, const char *name) {
    const folder_walk *walk = context;
    dio_text location = {0};
    dio_text_format(&location, "%s/%s", walk->folder, name);
    struct stat status;
    if (*name != '.' && lstat(location.bytes, &status) == 0 && S_ISDIR(status.st_mode))
        dio_watcher_add_folder(walk->watcher, location.bytes);
    dio_text_free(&location);
}

void dio_watcher_add_folder(dio_watcher *watcher, const char *location) {
    add_flag(watcher, location, WHOLE);
    add_folder(watcher, location);
    disk_list(location, watch_if_folder, &(folder_walk){watcher, location});
}

// MessagePack is left out, since that may be a save.
static bool would_be_listed(const notice *taken) {
    return *taken->name != '.' && (taken->is_folder || dio_ends_with(taken->name, ".ecs") ||
                                   (dio_path_is_document(taken->name) && !dio_ends_with(taken->name, ".msgpack")));
}

static void add_change(dio_watcher *watcher, const char *location, const notice *taken) {
    uint64_t *flags = &dio_dictionary_insert(&watcher->changes, location, strlen(location))->value.number;
    if (taken->kind != NOTICE_TOUCHED)
        *flags = taken->is_folder ? NEW_FOLDER : taken->kind == NOTICE_WRITING ? BEING_WRITTEN : 0;
    watcher->last_change = milliseconds_now();
    watcher->next_look = watcher->last_change + QUIET;
    watcher->folders_moved |=
        taken->is_folder || taken->kind == NOTICE_LOST || flags_of(&watcher->locations, location) & WATCHED;
    // What is being copied into a new folder is part of the burst.
    if (taken->is_folder)
        add_folder(watcher, location);
}

static void take_notice(void *context, const notice *taken) {
    dio_watcher *watcher = context;
    if (taken->kind == NOTICE_LOST)
        add_change(watcher, "/", taken);
    if (taken->kind == NOTICE_LOST || (taken->is_folder && taken->kind == NOTICE_TOUCHED))
        return;
    dio_text location = {0};
    for (uint32_t i = 0, count = watcher->folders.count; i < count; i++) {
        const char *folder = watcher->folders.items[i].location;
        if (watcher->folders.items[i].number != taken->folder)
            continue;
        dio_text_truncate(&location, 0);
        dio_text_format(&location, "%s/%s", folder, taken->name);
        bool is_open =
            flags_of(&watcher->locations, folder) & LISTED || flags_of(&watcher->changes, folder) & NEW_FOLDER;
        bool in_whole = flags_of(&watcher->locations, folder) & WHOLE && *taken->name != '.';
        if (in_whole && taken->is_folder)
            watch_if_folder(&(folder_walk){watcher, folder}, taken->name);
        if (in_whole || flags_of(&watcher->locations, location.bytes) & WANTED || (is_open && would_be_listed(taken)) ||
            dio_dictionary_find(&watcher->changes, location.bytes, location.length))
            add_change(watcher, location.bytes, taken);
    }
    dio_text_free(&location);
}

bool has_changes(dio_watcher *watcher) {
    if (watcher->channel >= 0)
        take_notices(watcher->channel, take_notice, watcher);
    // A watch stays with its folder, which another may have replaced.
    for (uint32_t i = 0; watcher->folders_moved && i < watcher->folders.count; i++)
        watcher->folders.items[i].number = number_folder(watcher, watcher->folders.items[i].location);
    watcher->folders_moved = false;
    return watcher->changes.words.count;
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

static void forget_changes(dio_watcher *watcher) {
    dio_dictionary_free(&watcher->changes);
    watcher->changes = (dio_dictionary){0};
    watcher->has_told_delay = false;
}

static bool take_burst(dio_watcher *watcher, dio_text *warning) {
    if (watcher->fault && !watcher->has_told_fault)
        dio_text_format(warning, "edits may go unnoticed, since files cannot be watched: %s",
                        watcher->fault == ENOSPC ? "the system's limit on watches is reached"
                                                 : strerror(watcher->fault));
    watcher->has_told_fault |= watcher->fault != 0;
    if (!has_changes(watcher) || milliseconds_now() < watcher->next_look)
        return false;
    int64_t now = milliseconds_now();
    watcher->next_look = now + QUIET;
    for (uint32_t i = 0; i < watcher->changes.words.count; i++) {
        if (!is_unfinished(&watcher->changes.words.items[i], now - watcher->last_change))
            continue;
        if (now - watcher->last_change >= PATIENCE && !watcher->has_told_delay && !warning->length) {
            dio_text_format(warning, "not reloading until '%s' is closed", watcher->changes.words.items[i].text);
            watcher->has_told_delay = true;
        }
        return false;
    }
    forget_changes(watcher);
    return true;
}

bool dio_watcher_take_changes(dio_watcher *watcher, bool unfinished, dio_text *warning) {
    if (!unfinished)
        return take_burst(watcher, warning);
    bool changed = has_changes(watcher);
    forget_changes(watcher);
    return changed;
}
