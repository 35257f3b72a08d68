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

// package_strings.c
// What a string is known to name, from where it stands in a script. The first two are no more than guesses.
typedef enum string_role { ANY_TEXT, PERHAPS_BLUEPRINT, BLUEPRINT_NAME, FILE_NAME, MODULE_NAME } string_role;

typedef struct script_string {
    dio_place place; // within the quotes
    string_role role;
} script_string;

typedef DIO_ARRAY(script_string) script_strings;

// Appends those in quotes.
void list_script_strings(const dio_file *file, script_strings *strings);
