// Paths that are right on a disk that ignores letter case, or the way in which accents are stored, and wrong here.
#pragma once

#include <diorama/files.h>

// The path as the source spells it, or null if it has none like it. The extension of a document may be left out, and
// then is in the result too.
const char *respell_path(const dio_source *source, const char *path, dio_arena *arena);
// Says how `written` differs from `found`. Returns false, doing nothing, if that is null or the same.
bool hint_respelling(dio_diagnostics *diagnostics, dio_diagnostic *fault, const char *written, const char *found);

// listing.c
// The files and folders directly in a folder. No witness is told, so this is for messages only.
void list_unwitnessed(const dio_source *source, const char *folder, dio_arena *arena, dio_paths *paths);
