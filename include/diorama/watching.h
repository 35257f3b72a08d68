// Reloading a game as its files are edited. It must have been loaded with `watch` in its description.
#pragma once

#include <diorama/saves.h>

DIO_BEGIN_API

typedef enum dio_watch_result { DIO_NOT_EDITED, DIO_RELOADED, DIO_RELOAD_FAILED } dio_watch_result;

// Calls dio_reload if a file that the game has read or looked for has changed, its writer has closed it, and all has
// been quiet for a moment. It never waits, and is cheap enough for every frame.
dio_watch_result dio_reload_if_edited(dio_game *game, dio_diagnostics *diagnostics);

// Text for the developer, which the window shows over the picture until it is replaced by "". It is no part of the
// world, so play, saves and recordings know nothing of it.
void dio_set_notice(dio_game *game, const char *text);
DIO_NEVER_NULL const char *dio_notice(const dio_game *game);

DIO_END_API
