// A package is a game as its players get it: one ZIP archive with its sources, its kits and its plugins, in which
// documents are MessagePack under the names that they had. It plays as a release build: nothing is reloaded, and
// config.yml cannot turn on what is for developers.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

typedef struct dio_package_file {
    const char *path;     // in the archive; a folder's ends in `/`
    const char *location; // the file on disk to copy, or null if it is `bytes`
    const char *bytes;
    size_t size;
} dio_package_file;

typedef struct dio_package {
    DIO_ARRAY(dio_package_file) files; // sorted by path
    uint32_t document_count;           // how many were converted
    dio_paths plugins;                 // where they are on disk
    dio_arena arena;
} dio_package;

// Checks the game, and fills an empty package with what goes in its archive. A warning is a failure too, unless
// it is about a string that may be no path. `output` is the file that the archive will replace, which is left out of
// it; or null. Mods are not packed.
bool dio_package_gather(const dio_game_desc *desc, const char *output, dio_package *package,
                        dio_diagnostics *diagnostics);
void dio_package_free(dio_package *package);

// A folder that holds a file of this name is no part of a game's package.
#define DIO_PLAYER_MARK ".diorama-player"

bool dio_is_package(const char *location);
bool dio_game_is_packed(const dio_game *game);

DIO_END_API
