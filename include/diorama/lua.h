// Tools that come with the script module: a game's own tests, and annotations for the Lua Language Server.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

typedef struct dio_test_result {
    const char *file;
    const char *name; // null for a recording, or if the file itself has an error
    bool passed;
    const char *output; // what the game logged, and then why the test failed
} dio_test_result;

typedef struct dio_test_desc {
    const char *only; // run just the tests that have this in "FILE: NAME"; null runs all
    void (*report)(void *context, const dio_test_result *result);
    void *context;
} dio_test_desc;

// Runs each test of the Lua files under `tests/` in a game of its own, whose modules must include dio_script_module.
// Each `.replay` file there is played as a test too.
// Returns false, with errors, if the game cannot be loaded; a test that fails is only reported.
bool dio_lua_run_tests(const dio_game_desc *game, const dio_test_desc *desc, dio_diagnostics *diagnostics);

// A definition file for the API, which is the same for every game.
const char *dio_lua_api_annotations(void);
// Appends a definition file for the schema's components, types, messages and steps.
void dio_lua_annotate(const dio_schema *schema, dio_text *out);

DIO_END_API
