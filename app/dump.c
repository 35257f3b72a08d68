// `diorama dump`.
#include "commands.h"

#include <diorama/properties.h>

static int dump(const invocation *call) {
    uint64_t ticks = 0;
    if (!option_number(call, "ticks", &ticks))
        return STATUS_USAGE;
    dio_arena arena = {0};
    dio_game_desc desc = describe_game(call, &arena);
    dio_game *game = start_game(call, &desc);
    int status = STATUS_FAULTY;
    if (game) {
        for (uint64_t done = 0; done < ticks && !dio_game_wants_quit(game); done++)
            dio_game_step(game);
        dio_text out = {0};
        dio_dump(game, &out);
        dio_text_put(&out, '\n');
        status = print_result(&out);
    }
    dio_game_destroy(game);
    dio_arena_free(&arena);
    return status;
}

const command dump_command = {
    .name = "dump",
    .operands = "[GAME]",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Print the world as JSON.",
    .options = {{"ticks", "N", "run this many ticks first"}, SCENE_OPTION, THREADS_OPTION, MOD_OPTION},
    .run = dump,
};
