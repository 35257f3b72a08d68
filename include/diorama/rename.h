// Renaming a component, a field, a node or a blueprint in every file of a game.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

typedef enum dio_rename_kind {
    DIO_RENAME_ANY, // whichever of the others the old name is, if it is only one
    DIO_RENAME_COMPONENT,
    DIO_RENAME_FIELD,
    DIO_RENAME_NODE,
    DIO_RENAME_BLUEPRINT,
} dio_rename_kind;

typedef struct dio_rename_desc {
    const char *from; // such as `health`, `health.hp`, `cave/door`, `enemies/goblin` or `things.exem#Crate`
    const char *to;   // the last part alone, or with the rest as in `from`
    dio_rename_kind kind;
    bool dry_run;       // do all but write the files
    bool leaves_no_was; // for a node that no save can know yet
    // If set, gets each file as it is to be. `new_name` is null unless it moves.
    void (*take)(void *context, const char *name, const char *new_name, const dio_text *bytes);
    void *context;
} dio_rename_desc;

// Changes all the files or none, and only once the game is seen to mean the same with them. Appends to `summary` a
// line for each file and one for the whole. What still has the old name, as Lua may, gets a warning.
bool dio_rename(const dio_game_desc *game, const dio_rename_desc *desc, dio_text *summary,
                dio_diagnostics *diagnostics);
// "component", "field", "node" or "blueprint"; null for any other value.
const char *dio_rename_kind_name(dio_rename_kind kind);

DIO_END_API
