// Playing a package. src/tools/package.c decides what goes in one.
#include "packages.h"

#include "../files/witnesses.h"
#include "game.h"

#include <inttypes.h>

#include <xxhash.h>

static bool has_mark(const dio_source *source) {
    return source && dio_source_probe(source, PACKAGE_MARK) == DIO_PATH_FILE;
}

bool dio_is_package(const char *location) {
    const char *reason;
    dio_source *source = dio_source_open(location, "", &reason);
    bool marked = has_mark(source);
    dio_source_close(source);
    return marked;
}

bool dio_game_is_packed(const dio_game *game) {
    return has_mark(game->home);
}

const char *packed_source_folder(const char *label, dio_arena *arena) {
    return dio_arena_format(arena, ".sources/%016" PRIx64, (uint64_t)XXH3_64bits(label, strlen(label)));
}

dio_source *open_packed_folder(const dio_game *game, const char *folder, const char *label) {
    const char *reason;
    return dio_game_is_packed(game) ? open_labelled_within(game->home, folder, label, &reason) : NULL;
}

static bool check_format(const dio_game *game, dio_diagnostics *diagnostics) {
    dio_arena scratch = {0};
    dio_text text = {0};
    dio_diagnostics ignored = {0};
    dio_source_read(game->home, PACKAGE_MARK, &text, DIO_NOWHERE, &ignored);
    const dio_node *mark = dio_parse_text(&scratch, dio_text_string(&text), text.length, DIO_JSON, &ignored);
    const dio_node *format = dio_node_find(mark, "format"), *engine = dio_node_find(mark, "engine");
    double number = 0;
    if (!format || !dio_node_number(format, &number) || number < 1 || !engine || !dio_node_text(engine))
        dio_report(diagnostics, DIO_UNREADABLE, DIO_NOWHERE, "the package is damaged: cannot read " PACKAGE_MARK);
    else if (number > PACKAGE_FORMAT)
        dio_report(diagnostics, DIO_NEWER_FORMAT, DIO_NOWHERE,
                   "the package needs a newer engine: it was made by version %s, and this is " DIO_VERSION,
                   engine->text);
    bool known = engine && dio_node_text(engine) && number >= 1 && number <= PACKAGE_FORMAT;
    dio_diagnostics_free(&ignored);
    dio_text_free(&text);
    dio_arena_free(&scratch);
    return known;
}

bool apply_package(dio_game *game, dio_diagnostics *diagnostics) {
    if (!dio_game_is_packed(game))
        return true;
    dio_config *config = &game->config;
    config->debug = config->dev_mode = config->profiling = false;
    config->logging = config->logging < DIO_LOG_INFO ? DIO_LOG_INFO : config->logging;
    return check_format(game, diagnostics);
}
