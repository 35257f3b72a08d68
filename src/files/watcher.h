// Tells when the files that a game has looked at have changed, and their writers have finished. What the game has never
// looked for does not count, which is why swap files, backups, screenshots and saves need no list of exceptions.
#pragma once

#include <diorama/watching.h>

// Call it before looking at a file or a folder, whether or not there is one, so that no change is missed. This and the
// next accept a null watcher.
void watch_location(dio_watcher *watcher, const char *location);
// Any document or folder that comes to be in this folder counts too.
void watch_listing(dio_watcher *watcher, const char *location);
// Whether anything has changed since the last burst was taken, finished or not.
bool has_changes(dio_watcher *watcher);
