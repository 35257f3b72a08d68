// Lines of the protocol.
#include "../../app/protocol.h"
#include "targets.h"

#include <diorama/replay.h>

#include <string.h>

enum { MOST_TICKS = 30 };

static bool is_word(const dio_node *node, const char *word) {
    return node && node->kind == DIO_NODE_SCALAR && strcmp(node->text, word) == 0;
}

static bool holds_large_number(const dio_node *node) {
    double number = 0;
    bool holds = node && dio_node_number(node, &number) && number > MOST_TICKS;
    for (uint32_t i = 0; node && node->kind == DIO_NODE_LIST && i < node->count; i++)
        holds |= holds_large_number(&node->items[i]);
    for (uint32_t i = 0; node && node->kind == DIO_NODE_MAP && i < node->count; i++)
        holds |= holds_large_number(&node->entries[i].value);
    return holds;
}

// Some requests would rightly run for hours, or touch whatever file they name.
static bool is_harmless(const dio_node *message) {
    bool harmless = true;
    for (uint32_t i = 0; message && message->kind == DIO_NODE_LIST && i < message->count; i++)
        harmless &= is_harmless(&message->items[i]);
    const dio_node *name = dio_node_find(message, "method");
    return harmless && !is_word(name, "save") && !is_word(name, "load") && !is_word(name, "extract") &&
           !(is_word(name, "step") && holds_large_number(dio_node_find(message, "params")));
}

static void ask(dio_game *game, const char *line, size_t length) {
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_text answer = {0};
    uint64_t before = dio_quick_hash(game);
    if (is_harmless(dio_parse_text(&arena, line, length, DIO_JSON, &diagnostics)))
        answer_message(&(responder){.game = game, .method_at = method_at}, line, length, &answer);
    dio_diagnostics_free(&diagnostics);
    if (answer.length) {
        const dio_node *reply = dio_parse_text(&arena, answer.bytes, answer.length, DIO_JSON, &diagnostics);
        insist(reply && !memchr(answer.bytes, '\n', answer.length - 1), "an answer is a line of JSON");
        insist(!dio_node_find(reply, "error") || dio_quick_hash(game) == before, "a call that fails changes nothing");
    }
    dio_diagnostics_free(&diagnostics);
    dio_text_free(&answer);
    dio_arena_free(&arena);
}

void fuzz_protocol(const char *bytes, size_t size) {
    dio_game_desc desc = fuzzed_game();
    dio_game *game = start_fuzzed(&desc);
    for (const char *end = bytes + size, *stop; bytes < end; bytes = stop + (stop < end)) {
        stop = memchr(bytes, '\n', (size_t)(end - bytes));
        stop = stop ? stop : end;
        ask(game, bytes, (size_t)(stop - bytes));
    }
    play_on(game);
    dio_game_destroy(game);
}
