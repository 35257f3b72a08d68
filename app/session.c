// Setting up a game as every command does, and printing what comes of it.
#include "commands.h"

#include <diorama/modules.h>
#include <diorama/platform.h>

#include <stdio.h>
#include <stdlib.h>

const char *program_folder(dio_arena *arena) {
    const char *path = dio_program_path(arena);
    return path ? dio_path_folder(arena, path) : ".";
}

dio_game_desc describe_game(const invocation *call, dio_arena *arena) {
    dio_game_desc desc = {.path = call->game,
                          .mods = call->mods.items,
                          .mod_count = call->mods.count,
                          .threads = call->threads < UINT32_MAX ? (uint32_t)call->threads : UINT32_MAX,
                          .kits_folder = dio_arena_format(arena, "%s/kits", program_folder(arena)),
                          .plugins_folder = dio_arena_format(arena, "%s/plugins", program_folder(arena))};
    desc.modules = dio_engine_modules(&desc.module_count);
    return desc;
}

int print_result(dio_text *text) {
    bool written = fwrite(dio_text_string(text), 1, text->length, stdout) == text->length && fflush(stdout) == 0;
    if (!written)
        perror("diorama: cannot write the result");
    dio_text_free(text);
    return written ? STATUS_DONE : STATUS_FAULTY;
}

dio_game *start_game(const invocation *call, const dio_game_desc *desc) {
    dio_diagnostics diagnostics = {0};
    dio_game *game = dio_game_load(desc, &diagnostics);
    if (game)
        dio_log_diagnostics(game, &diagnostics);
    if (game && !dio_game_start(game, option_value(call, "scene"), &diagnostics)) {
        dio_game_destroy(game);
        game = NULL;
    }
    print_faults(&diagnostics);
    return game;
}

int write_from_declarations(const invocation *call, folder_writer *write) {
    const char *folder = option_value(call, "out");
    if (!folder || !*folder)
        return usage_error(call->command, "'%s' needs --out DIR", call->command->name);
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_text printed = {0};
    dio_game_desc desc = describe_game(call, &arena);
    // A game whose blueprints or scripts are broken is the one that needs these files most.
    desc.declarations_only = true;
    dio_game *game = dio_game_load(&desc, &diagnostics);
    if (game)
        write(dio_game_schema(game), folder, &arena, &printed, &diagnostics);
    dio_game_destroy(game);
    dio_arena_free(&arena);
    return print_faults(&diagnostics) | print_result(&printed);
}
