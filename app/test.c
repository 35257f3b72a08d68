// `diorama test`.
#include "commands.h"

#include <diorama/lua.h>

#include <stdio.h>
#include <string.h>

typedef struct tally {
    unsigned passed, failed;
    bool verbose;
} tally;

static void report(void *context, const dio_test_result *result) {
    tally *count = context;
    count->passed += result->passed;
    count->failed += !result->passed;
    printf("%-6s%s%s%s\n", result->passed ? "ok" : "FAIL", result->file, result->name ? ": " : "",
           result->name ? result->name : "");
    for (const char *line = result->output; *line && (count->verbose || !result->passed);) {
        int length = (int)strcspn(line, "\n");
        printf("      %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
    fflush(stdout);
}

static int test(const invocation *call) {
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_game_desc game = describe_game(call, &arena);
    tally count = {.verbose = option_value(call, "verbose")};
    dio_test_desc desc = {.only = option_value(call, "only"), .report = report, .context = &count};
    dio_lua_run_tests(&game, &desc, &diagnostics);
    int status = print_faults(&diagnostics);
    dio_arena_free(&arena);
    if (status != STATUS_DONE)
        return status;
    dio_text out = {0};
    if (count.passed || count.failed)
        dio_text_format(&out, "%u passed, %u failed\n", count.passed, count.failed);
    else if (desc.only)
        dio_text_format(&out, "no test has '%s' in its file or its name\n", desc.only);
    else
        dio_text_add(&out, "no tests: they are Lua files and recordings in the game's folder 'tests'\n");
    status = print_result(&out);
    return count.failed || (desc.only && !count.passed) ? STATUS_FAULTY : status;
}

const command test_command = {
    .name = "test",
    .operands = "[GAME]",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Run the game's own tests and recordings, with no window.",
    .options = {{"only", "TEXT", "run the tests that have this in their file or their name"},
                {"verbose", NULL, "show the log of the tests that pass too"},
                MOD_OPTION},
    .run = test,
};
