// The commands of `diorama`, and what they share. Results go to standard output, and all else to standard error.
#pragma once

#include <diorama/module.h>

enum exit_status { STATUS_DONE, STATUS_FAULTY, STATUS_USAGE };
enum { MOST_OPTIONS = 12, MOST_OPERANDS = 3 };

typedef struct option {
    const char *name;  // without its dashes
    const char *value; // what its value is called in the usage, or null for a flag
    const char *help;
} option;

typedef struct invocation invocation;

typedef struct command {
    const char *name;
    const char *operands; // for the usage
    int least_operands, most_operands;
    bool starts_with_game; // its first operand is GAME, which is "." if it is left out
    const char *summary;
    option options[MOST_OPTIONS];
    int (*run)(const invocation *call);
} command;

struct invocation {
    const command *command;
    const char *game;
    const char *operands[MOST_OPERANDS]; // those after GAME; null where one is left out
    const char *values[MOST_OPTIONS];    // of the options, in the command's order; "" for a flag that is given
    dio_paths mods;
    uint64_t threads;
};

// The commands in the order of the usage; null past the last.
const command *command_at(uint32_t index);
// Null if the option was not given.
const char *option_value(const invocation *call, const char *name);
// Reads a whole number, and leaves `number` alone if the option was not given. Returns false after a usage error.
bool option_number(const invocation *call, const char *name, uint64_t *number);
// Prints the message and the command's usage, and returns STATUS_USAGE.
DIO_PRINTF(2) int usage_error(const command *about, const char *format, ...);

// The folder that holds the executable.
const char *program_folder(dio_arena *arena);
// The functions that a library beside the program has under this symbol, in a struct that starts with its DIO_VERSION.
// Returns null, and sets `reason`, if it cannot be loaded.
const void *load_own_library(const char *file, const char *symbol, dio_arena *arena, const char **reason);
// The game with the engine's modules and kits. Its strings are in the arena.
dio_game_desc describe_game(const invocation *call, dio_arena *arena);
// Loads and starts the game, at `--scene` if that is given. Prints its errors and logs its warnings.
dio_game *start_game(const invocation *call, const dio_game_desc *desc);
// Writes files into a folder, and may add lines to what the command prints.
typedef void folder_writer(const dio_schema *schema, const char *folder, dio_arena *arena, dio_text *printed,
                           dio_diagnostics *diagnostics);
folder_writer write_json_schemas, write_lua_definitions;
// Runs a command that fills `--out` from the game's declarations alone.
int write_from_declarations(const invocation *call, folder_writer *write);
// Prints the diagnostics to standard error, and empties the list. Returns STATUS_FAULTY if there were errors.
int print_faults(dio_diagnostics *diagnostics);
// Puts them in the order of their files and lines.
void sort_faults(dio_diagnostics *diagnostics, dio_arena *arena);
// As `check --format json` gives it.
dio_node describe_fault(const dio_diagnostic *fault, dio_arena *arena);
// Writes the text to standard output, and frees it. Returns STATUS_FAULTY if that fails.
int print_result(dio_text *text);

// The options that many commands have.
#define MOD_OPTION                                                                                                     \
    { "mod", "SOURCE", "lay a folder or an archive over the game; of several, the last wins" }
#define THREADS_OPTION                                                                                                 \
    { "threads", "N", "run systems on this many threads; the default is one for each processor" }
#define SCENE_OPTION                                                                                                   \
    { "scene", "NAME", "start in this scene" }
