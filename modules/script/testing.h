// What the runner of a game's tests shares with the functions that those tests call.
#pragma once

#include "binding.h"

typedef struct script_test {
    const char *name, *scene;
    bool has_seed;
    uint64_t seed;
    int function; // in the registry
} script_test;

typedef struct script_logged {
    dio_log_level level;
    const char *text;
    bool expected;
} script_logged;

// One file of tests in one game.
typedef struct script_trial {
    const dio_source *source;
    const dio_file *file;
    DIO_ARRAY(script_test) tests;
    DIO_ARRAY(script_logged) log;
    size_t log_bytes;
    const script_call *call; // of the test that is running
    dio_arena arena;         // outlives the game
} script_trial;

// Reads a file of the trial's source. Returns null, with an error, if it cannot.
const dio_file *script_read_test_file(script_trial *trial, const char *path, dio_diagnostics *diagnostics);
// Adds what only tests have to the globals on top of the stack.
int script_add_test_globals(lua_State *lua);
int script_expect(lua_State *lua);
