// Reloading a game as its files are edited. It must have been loaded with `watch` in its description.
#pragma once

#include <diorama/saves.h>

DIO_BEGIN_API

typedef enum dio_watch_result { DIO_NOT_EDITED, DIO_RELOADED, DIO_RELOAD_FAILED } dio_watch_result;

// Calls dio_reload if a file that the game has read or looked for has changed, its writer has closed it, and all has
// been quiet for a moment. It never waits, and is cheap enough for every frame.
dio_watch_result dio_reload_if_edited(dio_game *game, dio_diagnostics *diagnostics);

// For a tool that shows all of a game's files, whether or not they can be loaded.
typedef struct dio_watcher dio_watcher;

DIO_NEVER_NULL dio_watcher *dio_watcher_create(void);
// Accepts null.
void dio_watcher_destroy(dio_watcher *watcher);
// Watches all that is or comes to be below the absolute location, but for names that start with a dot.
void dio_watcher_add_folder(dio_watcher *watcher, const char *location);
// Returns true once for each burst of changes: when it is over, or with `unfinished` at once. Appends what the user
// should be told, if anything.
bool dio_watcher_take_changes(dio_watcher *watcher, bool unfinished, dio_text *warning);

struct dio_event;

// For a tool that shows what a game does. Either function may be null, and neither may touch the game's state.
typedef struct dio_tap {
    void (*log)(void *context, dio_log_level level, const char *text); // gets each line that the log does
    void (*event)(void *context, const struct dio_event *event);       // gets each that is sent, but `start` and `tick`
    void *context;
} dio_tap;

void dio_set_tap(dio_game *game, dio_tap tap);

// Text for the developer, which the window shows over the picture until it is replaced by "". It is no part of the
// world, so play, saves and recordings know nothing of it.
void dio_set_notice(dio_game *game, const char *text);
DIO_NEVER_NULL const char *dio_notice(const dio_game *game);

DIO_END_API
