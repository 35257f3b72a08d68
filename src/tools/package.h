// Gathering a package.
#pragma once

#include "../game/game.h"
#include "../game/packages.h"

// package_rules.c
// Whether a file of this name is only for making the game: a test, source code, or an editor's own.
bool is_for_developers(const char *name);
// Whether a file on disk, or a folder between it and `root`, is what a build or an earlier `pack` left.
bool is_output(const char *root, const char *path, dio_dictionary *known_folders, dio_arena *scratch);
// Whether the engine reads a file at this path as a document, whether or not anything names it.
bool is_always_document(const char *path);

// package_scripts.c
// Adds the last part of each string in the scripts to `names`. Reports a string, there or in a document, that misses a
// file only by its letter case or its backslashes.
void read_script_paths(dio_game *game, dio_dictionary *names, dio_diagnostics *diagnostics);
