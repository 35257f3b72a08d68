// The game's log, and the notice in its window.
#include "game.h"

#include <diorama/watching.h>

#include <stdio.h>

static void write_log(const dio_game *game, dio_log_level level, const char *prefix, const char *text) {
    if (level < game->config.logging && !game->lasting->desc.full_log)
        return;
    if (game->lasting->tap.log)
        game->lasting->tap.log(game->lasting->tap.context, level, text);
    if (game->lasting->desc.log)
        game->lasting->desc.log(game->lasting->desc.log_context, level, text);
    else
        fprintf(stderr, "%s%s\n", prefix, text);
}

void dio_log(const dio_game *game, dio_log_level level, const char *format, ...) {
    static const char *const prefixes[] = {"trace: ", "debug: ", "", "warning: ", "error: ", ""};
    if (level < game->config.logging && !game->lasting->desc.full_log)
        return;
    dio_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&text, format, arguments);
    va_end(arguments);
    write_log(game, level, prefixes[level], dio_text_string(&text));
    dio_text_free(&text);
}

void dio_log_diagnostics(const dio_game *game, dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        dio_severity severity = diagnostics->list.items[i]->severity;
        dio_text text = {0};
        dio_diagnostic_print(diagnostics->list.items[i], &text);
        dio_text_truncate(&text, text.length - 1);
        write_log(game,
                  severity == DIO_ERROR     ? DIO_LOG_ERROR
                  : severity == DIO_WARNING ? DIO_LOG_WARN
                                            : DIO_LOG_DEBUG,
                  "", text.bytes);
        dio_text_free(&text);
    }
    if (diagnostics->list.items)
        dio_diagnostics_free(diagnostics);
}

void dio_set_tap(dio_game *game, dio_tap tap) {
    game->lasting->tap = tap;
}

void dio_set_notice(dio_game *game, const char *text) {
    dio_text copy = {0};
    dio_text_add(&copy, text);
    dio_text_free(&game->lasting->notice);
    game->lasting->notice = copy;
}

const char *dio_notice(const dio_game *game) {
    return dio_text_string(&game->lasting->notice);
}
