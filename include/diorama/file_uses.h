// Which file each path in a game's documents leads to, as the compiler finds it.
#pragma once

#include <diorama/game.h>
#include <diorama/outline.h>

DIO_BEGIN_API

typedef enum dio_file_use_kind {
    DIO_USES_NO_FILE, // it is read as a string
    DIO_USES_ASSET,
    DIO_USES_BLUEPRINT,
} dio_file_use_kind;

// One reading of a scalar, or of a part of one. A scalar may be read often, and lead elsewhere each time.
typedef struct dio_file_use {
    dio_file_use_kind kind;
    const char *file;    // that holds it, as diagnostics name it
    uint32_t offset;     // in that file's text, somewhere in the scalar
    const char *field;   // if it is the value in `field=value`; otherwise ""
    const char *text;    // with its parameters filled in
    const char *target;  // a path from the root, as in `/foes/all.exem.yml#Imp`; "" if none is found
    uint32_t definition; // of a template node in the same file, the offset of its keys; otherwise 0
} dio_file_use;

typedef DIO_ARRAY(dio_file_use) dio_file_uses;

// Reads the game as `check` does, and appends the uses in one file. A game with errors gives those that were reached.
// `also` is a blueprint to read even if the game does not, or null.
void dio_list_file_uses(const dio_game_desc *game, const char *file, const char *also, dio_arena *arena,
                        dio_file_uses *uses);
// Appends the uses of files, wherever they are written, that go into an entity and its descendants.
void dio_outline_file_uses(dio_outline_node node, dio_arena *arena, dio_file_uses *uses);

DIO_END_API
