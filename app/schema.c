// `diorama schema`.
#include "commands.h"

#include <diorama/json_schema.h>

static int write_schemas(const invocation *call) {
    const char *folder = option_value(call, "out"), *kind;
    if (!folder || !*folder)
        return usage_error(call->command, "'schema' needs --out DIR");
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_game_desc desc = describe_game(call, &arena);
    // A game whose blueprints are broken is the one that needs its schemas most.
    desc.declarations_only = true;
    dio_game *game = dio_game_load(&desc, &diagnostics);
    dio_text written = {0}, json = {0};
    for (uint32_t i = 0; game && !diagnostics.failures && (kind = dio_json_schema_kind(i)); i++) {
        dio_node schema = dio_json_schema(dio_game_schema(game), kind, &arena);
        const char *location = dio_arena_format(&arena, "%s/%s.schema.json", folder, kind);
        dio_write_json(&schema, true, &json);
        dio_text_put(&json, '\n');
        if (dio_write_file(location, json.bytes, json.length, &diagnostics))
            dio_text_format(&written, "%s\n", location);
        dio_text_free(&json);
    }
    dio_game_destroy(game);
    dio_arena_free(&arena);
    return print_faults(&diagnostics) | print_result(&written);
}

const command schema_command = {
    .name = "schema",
    .operands = "[GAME] --out DIR",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Write JSON Schemas, with which a text editor checks and completes the game's files.",
    .options = {{"out", "DIR", "the folder to write them to"}, MOD_OPTION},
    .run = write_schemas,
};
