// Hints for the faults that a module reports.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

// For a name that dio_find_asset has not found: suggests the file that was meant, such as one in another letter case.
// `holder` and `fault` may be null.
void dio_hint_asset(dio_game *game, const char *name, const dio_file *holder, dio_diagnostic *fault,
                    dio_diagnostics *diagnostics);

DIO_END_API
