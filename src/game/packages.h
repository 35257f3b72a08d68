// Where things lie in a package. Each of these names starts with a dot, so none is listed among the game's files.
#pragma once

#include <diorama/package.h>

#define PACKAGE_MARK ".diorama-package" // JSON: the format, and the engine that wrote it
#define PACKED_KITS ".kits"
#define PACKED_PLUGINS ".plugins"

enum { PACKAGE_FORMAT = 1 };

// Where a source lies that was an archive, or was outside the game's folder.
const char *packed_source_folder(const char *label, dio_arena *arena);
// Opens a folder of the package as a source. Null if the game is not packed, or has no such folder.
dio_source *open_packed_folder(const dio_game *game, const char *folder, const char *label);
// Takes out of the config what a release ignores, if the game is packed. Returns false if the package is too new.
bool apply_package(dio_game *game, dio_diagnostics *diagnostics);

// config.c
// The name of the game's config file, or null if it has none.
const char *config_name(const dio_game *game);

// plugins.c
// The library on disk that the game has loaded as its plugin number `index`, from the last; false past the first.
// `location` is null for one that came from the package.
bool find_loaded_plugin(const dio_game *game, uint32_t index, const char **name, const char **location);
