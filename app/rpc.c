// `diorama rpc`: the protocol on standard input and output, one message a line.
#include "commands.h"
#include "protocol.h"

#include <stdio.h>
#include <string.h>

// Of a line that is over the limit, only enough is kept for the parser to refuse it.
static bool read_line(dio_text *line) {
    dio_text_truncate(line, 0);
    int byte;
    while ((byte = getchar_unlocked()) != EOF && byte != '\n')
        if (line->length <= DIO_MAX_FILE_BYTES)
            dio_text_put(line, (char)byte);
    return byte != EOF || line->length;
}

static int serve(dio_game *game) {
    dio_text line = {0};
    int status = STATUS_DONE;
    while (status == STATUS_DONE && read_line(&line)) {
        dio_text answer = {0};
        if (strspn(dio_text_string(&line), " \t\r") != line.length)
            answer_message(&(responder){.game = game, .method_at = method_at}, line.bytes, line.length, &answer);
        dio_text_add(&answer, answer.length ? "\n" : "");
        status = print_result(&answer);
    }
    dio_text_free(&line);
    return status;
}

static int rpc(const invocation *call) {
    dio_arena arena = {0};
    dio_game_desc desc = describe_game(call, &arena);
    dio_game *game = start_game(call, &desc);
    int status = game ? serve(game) : STATUS_FAULTY;
    dio_game_destroy(game);
    dio_arena_free(&arena);
    return status;
}

const command rpc_command = {
    .name = "rpc",
    .operands = "[GAME]",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Serve JSON-RPC on standard input and output, with no window.",
    .options = {SCENE_OPTION, THREADS_OPTION, MOD_OPTION},
    .run = rpc,
};
