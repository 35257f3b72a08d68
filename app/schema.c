// `diorama schema`.
#include "commands.h"

#include <diorama/json_schema.h>

void write_json_schemas(const dio_schema *declared, const char *folder, dio_arena *arena, dio_text *printed,
                        dio_diagnostics *diagnostics) {
    const char *kind;
    for (uint32_t i = 0; !diagnostics->failures && (kind = dio_json_schema_kind(i)); i++) {
        dio_node schema = dio_json_schema(declared, kind, arena);
        const char *location = dio_arena_format(arena, "%s/%s.schema.json", folder, kind);
        dio_text json = {0};
        dio_write_json(&schema, true, &json);
        dio_text_put(&json, '\n');
        if (dio_write_file(location, json.bytes, json.length, diagnostics))
            dio_text_format(printed, "%s\n", location);
        dio_text_free(&json);
    }
}

static int write_schemas(const invocation *call) {
    return write_from_declarations(call, write_json_schemas);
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
