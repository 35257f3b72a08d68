// Tells when the files that a game has looked at have changed, and their writers have finished. What the game has never
// looked for does not count, which is why swap files, backups, screenshots and saves need no list of exceptions.
#pragma once

#include <diorama/files.h>

typedef struct dio_watcher watcher;

DIO_NEVER_NULL watcher *create_watcher(void);
// The next three accept a null watcher.
void destroy_watcher(watcher *self);
// Call it before looking at a file or a folder, whether or not there is one, so that no change is missed.
void watch_location(watcher *self, const char *location);
// Any document or folder that comes to be in this folder counts too.
void watch_listing(watcher *self, const char *location);

// Whether anything has changed since the last burst was taken, finished or not.
bool has_changes(watcher *self);
// Returns true once for each burst of changes, when it is over. Appends what the user should be told, if anything.
bool take_burst(watcher *self, dio_text *warning);
