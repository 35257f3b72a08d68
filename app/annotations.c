// `diorama annotations`.
#include "commands.h"

#include <diorama/lua.h>

#include <string.h>

// The names are ones that no script of a game is likely to have, since a file that is there is replaced.
void write_lua_definitions(const dio_schema *schema, const char *folder, dio_arena *arena, dio_text *printed,
                           dio_diagnostics *diagnostics) {
    dio_text declared = {0};
    dio_lua_annotate(schema, &declared);
    const char *const files[][2] = {{"diorama-api", dio_lua_api_annotations()}, {"diorama-game", declared.bytes}};
    for (size_t i = 0; i < DIO_COUNT(files); i++) {
        const char *location = dio_arena_format(arena, "%s/%s.d.lua", folder, files[i][0]);
        if (dio_write_file(location, files[i][1], strlen(files[i][1]), diagnostics))
            dio_text_format(printed, "%s\n", location);
    }
    dio_text_free(&declared);
}

static int annotate(const invocation *call) {
    return write_from_declarations(call, write_lua_definitions);
}

const command annotations_command = {
    .name = "annotations",
    .operands = "[GAME] --out DIR",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Write definitions, with which the Lua Language Server checks and completes the game's scripts.",
    .options = {{"out", "DIR", "the folder to write them to"}, MOD_OPTION},
    .run = annotate,
};
