// `diorama check`.
#include "commands.h"

#include <diorama/document.h>
#include <diorama/saves.h>

#include <stdio.h>
#include <string.h>

static void add_json(const dio_diagnostics *diagnostics, dio_arena *arena, dio_text *out) {
    dio_node list = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        dio_list_node_add(arena, &list, describe_fault(diagnostics->list.items[i], arena));
    dio_write_json(&list, true, out);
    dio_text_put(out, '\n');
}

// Only loading it shows what a save would lose, so the game is started and its migration is run. No tick is.
static bool check_save(const dio_game_desc *desc, const char *location, dio_diagnostics *diagnostics) {
    dio_game *game = dio_game_load(desc, diagnostics);
    bool good = game && dio_game_start(game, NULL, diagnostics) && dio_load(game, location, diagnostics);
    dio_game_destroy(game);
    return good;
}

static int check(const invocation *call) {
    const char *format = option_value(call, "format");
    bool json = format && strcmp(format, "json") == 0;
    if (format && !json && strcmp(format, "text") != 0)
        return usage_error(call->command, "--format is 'text' or 'json', not '%s'", format);
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_game_desc desc = describe_game(call, &arena);
    const char *save = option_value(call, "save");
    bool good = dio_game_check(&desc, &diagnostics) && (!save || check_save(&desc, save, &diagnostics)) &&
                !(option_value(call, "strict") && diagnostics.warnings);
    sort_faults(&diagnostics, &arena);
    dio_text out = {0};
    if (json) {
        add_json(&diagnostics, &arena, &out);
    } else {
        dio_diagnostics_print(&diagnostics, DIO_NOTE, &out);
        fputs(dio_text_string(&out), stderr);
        dio_text_truncate(&out, 0);
        if (diagnostics.errors)
            dio_text_format(&out, "%u error%s", diagnostics.errors, diagnostics.errors == 1 ? "" : "s");
        if (diagnostics.warnings)
            dio_text_format(&out, "%s%u warning%s", out.length ? ", " : "", diagnostics.warnings,
                            diagnostics.warnings == 1 ? "" : "s");
        dio_text_add(&out, out.length ? "\n" : "no faults\n");
    }
    int status = print_result(&out);
    dio_diagnostics_free(&diagnostics);
    dio_arena_free(&arena);
    return good ? status : STATUS_FAULTY;
}

const command check_command = {
    .name = "check",
    .operands = "[GAME]",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Report every fault in the game's files, without running it.",
    .options = {{"strict", NULL, "fail on warnings too"},
                {"format", "text|json", "json prints a list on standard output"},
                {"save", "FILE", "also report what this save would lose in the game as it is now"},
                MOD_OPTION},
    .run = check,
};
