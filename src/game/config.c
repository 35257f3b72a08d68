// config.yml, and the sources that it lists.
#include "../document/lookup.h"
#include "../files/spelling.h"
#include "game.h"
#include "packages.h"

#include <math.h>
#include <stdlib.h>

typedef struct config_reader {
    dio_game *game;
    dio_diagnostics *diagnostics;
    const dio_node *sources;
} config_reader;

static const dio_node *open_section(const config_reader *input, const dio_node *root, const char *name,
                                    const char *const *keys) {
    const dio_node *section = value_under(root, name);
    if (section && section->kind != DIO_NODE_NULL)
        dio_node_check_keys(section, keys, dio_arena_format(game_arena(input->game), "'%s'", name), input->diagnostics);
    return section;
}

static void read_flag(const config_reader *input, const dio_node *section, const char *key, bool *flag) {
    const dio_node *value = value_under(section, key);
    if (value && !dio_node_bool(value, flag))
        dio_report_expected(input->diagnostics, value, "Yes or No");
}

// The index of the value among the words, `no` for a false boolean, or `otherwise` if there is no value.
static int32_t read_word(const config_reader *input, const dio_node *value, const char *const *words, int32_t no,
                         int32_t otherwise, const char *expected) {
    bool flag;
    if (value && dio_node_bool(value, &flag) && !flag)
        return no;
    for (int32_t i = 0; value && value->kind == DIO_NODE_SCALAR && words[i]; i++)
        if (dio_same_key(value->text, words[i]))
            return i;
    if (value)
        dio_report_expected(input->diagnostics, value, expected);
    return otherwise;
}

static void read_resolution(const config_reader *input, const dio_node *value, dio_config *config) {
    enum { LARGEST_SIDE = 16384 };
    double size[2] = {0};
    if (value->kind == DIO_NODE_SCALAR && (dio_same_key(value->text, "720p") || dio_same_key(value->text, "1080p"))) {
        dio_parse_number(value->text, &size[1]);
        size[0] = size[1] * 16 / 9;
    }
    for (uint32_t i = 0; value->kind == DIO_NODE_LIST && value->count == 2 && i < 2; i++)
        if (!dio_node_number(&value->items[i], &size[i]) || size[i] != floor(size[i]) || size[i] > LARGEST_SIDE)
            size[i] = 0;
    if (size[0] < 1 || size[1] < 1) {
        dio_report_expected(input->diagnostics, value, "720p, 1080p or [width, height] with each from 1 to 16384");
        return;
    }
    config->width = (int32_t)size[0];
    config->height = (int32_t)size[1];
}

static void read_config(config_reader *input, const dio_node *root) {
    static const char *const sections[] = {"graphics", "telemetry", "game", "comment", "$schema", NULL};
    static const char *const graphics_keys[] = {"resolution", "fullscreen", "vsync", "fsaa", "debug", NULL};
    static const char *const telemetry_keys[] = {"dev_mode", "logging", "profiling", NULL};
    static const char *const game_keys[] = {"sources", "game_config", NULL};
    static const char *const samples[] = {"2x", "4x", "8x", "16x", NULL}, *const levels[] = {"trace", "debug", "info",
                                                                                             "warn",  "error", NULL};
    dio_config *config = &input->game->config;
    dio_node_check_keys(root, sections, "config.yml", input->diagnostics);

    const dio_node *graphics = open_section(input, root, "graphics", graphics_keys);
    if (value_under(graphics, "resolution"))
        read_resolution(input, value_under(graphics, "resolution"), config);
    read_flag(input, graphics, "fullscreen", &config->fullscreen);
    read_flag(input, graphics, "vsync", &config->vsync);
    read_flag(input, graphics, "debug", &config->debug);
    int32_t doublings = read_word(input, value_under(graphics, "fsaa"), samples, -1, -1, "No, 2x, 4x, 8x or 16x");
    config->samples = doublings < 0 ? 0 : 2 << doublings;

    const dio_node *telemetry = open_section(input, root, "telemetry", telemetry_keys);
    read_flag(input, telemetry, "dev_mode", &config->dev_mode);
    read_flag(input, telemetry, "profiling", &config->profiling);
    config->logging = (dio_log_level)read_word(input, value_under(telemetry, "logging"), levels, DIO_LOG_NONE,
                                               DIO_LOG_INFO, "No, trace, debug, info, warn or error");

    const dio_node *game = open_section(input, root, "game", game_keys), *path = value_under(game, "game_config");
    const dio_node *sources = value_under(game, "sources");
    input->sources = sources && sources->kind != DIO_NODE_NULL ? sources : NULL;
    if (path && !dio_node_text(path))
        dio_report_expected(input->diagnostics, path, "a path");
    else if (path)
        input->game->game_config = path;
}

// Nothing names these, so nothing else would say that one is passed over.
static void warn_of_wrong_case(dio_game *game, const dio_source *source, const char *name,
                               dio_diagnostics *diagnostics) {
    const char *found = respell_path(source, name, game_arena(game));
    if (found && strcmp(found, name) != 0)
        dio_hint(diagnostics,
                 dio_report(diagnostics, DIO_LIKELY_SLIP, DIO_NOWHERE,
                            "'%s' is not taken for '%s', since letter case counts",
                            dio_source_display(source, found, game_arena(game)), name),
                 "rename it");
}

static void check_well_known_names(dio_game *game, dio_diagnostics *diagnostics) {
    static const char *const at_home[] = {"config.yml", "config.yaml", "config.json"};
    static const char *const in_sources[] = {"ecs", "languages"};
    const shelf *files = &game->library.files;
    for (size_t i = 0; i < DIO_COUNT(at_home); i++)
        warn_of_wrong_case(game, game->home, at_home[i], diagnostics);
    for (uint32_t source = 0; source < files->sources.count; source++)
        for (size_t i = 0; i < DIO_COUNT(in_sources); i++)
            warn_of_wrong_case(game, files->sources.items[source].source, in_sources[i], diagnostics);
}

const char *config_name(const dio_game *game) {
    static const char *const names[] = {"config.yml", "config.yaml", "config.json", "config.msgpack"};
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        if (dio_source_probe(game->home, names[i]) == DIO_PATH_FILE)
            return names[i];
    return NULL;
}

static const dio_node *parse_config(dio_game *game, dio_diagnostics *diagnostics) {
    const char *name = config_name(game);
    if (!name)
        return NULL;
    dio_text bytes = {0};
    dio_format format = dio_format_of(name);
    const dio_file *file = dio_source_read(game->home, name, &bytes, DIO_NOWHERE, diagnostics)
                               ? dio_file_decode(game_arena(game), name, dio_text_string(&bytes), bytes.length,
                                                 format == DIO_MESSAGEPACK, diagnostics)
                               : NULL;
    dio_text_free(&bytes);
    return file ? dio_parse(game_arena(game), file, format, diagnostics) : NULL;
}

static void add_listed_source(dio_game *game, const dio_node *path, dio_diagnostics *diagnostics) {
    if (!dio_node_text(path)) {
        dio_report_expected(diagnostics, path, "the path of a folder or an archive");
        return;
    }
    const char *reason = NULL, *label = label_within(game->home, path->text, game_arena(game));
    dio_source *source = open_packed_folder(game, packed_source_folder(label, game_arena(game)), label);
    if (!source)
        source = dio_source_open_within(game->home, path->text, &reason);
    if (source)
        shelf_add(&game->library.files, source, false);
    else if (reason)
        dio_report(diagnostics, DIO_UNREADABLE, path->place, "cannot open the source '%s': %s", path->text, reason);
    else
        hint_respelling(diagnostics,
                        dio_report(diagnostics, DIO_MISSING_ASSET, path->place,
                                   "cannot find the source '%s'; it is left out", path->text),
                        path->text, respell_path(game->home, path->text, game_arena(game)));
}

static dio_source *open_on_disk(const dio_game *game, const char *what, const char *location, const char *label,
                                dio_diagnostics *diagnostics) {
    const char *reason;
    dio_source *source = open_witnessed(location, label, game->lasting->witnesses, &reason);
    if (source)
        return source;
    dio_diagnostic *fault = dio_report(diagnostics, DIO_UNREADABLE, DIO_NOWHERE, "cannot open the %s '%s': %s", what,
                                       location, reason ? reason : "there is no such folder or archive");
    if (dio_path_is_document(location))
        dio_hint(diagnostics, fault, "name the %s's folder, not a file in it", what);
    return NULL;
}

// A mod that lies in the game's folder is shown by its path from there, as every other file is.
static void add_mod(dio_game *game, const char *location, dio_diagnostics *diagnostics) {
    const char *home = dio_source_folder(game->home);
    char *real = realpath(location, NULL);
    bool inside = real && home && dio_starts_with(real, home) && real[strlen(home)] == '/';
    dio_source *source = open_on_disk(game, "mod", location, inside ? real + strlen(home) + 1 : location, diagnostics);
    free(real);
    if (source)
        shelf_add(&game->library.files, source, false);
}

bool open_sources(dio_game *game, const dio_game_desc *desc, dio_diagnostics *diagnostics) {
    game->config = (dio_config){.width = 1280, .height = 720, .vsync = true, .logging = DIO_LOG_INFO};
    if (!(game->home = open_on_disk(game, "game", desc->path ? desc->path : ".", "", diagnostics)))
        return false;
    dio_source_unwrap(game->home, "data");
    uint64_t failures = diagnostics->failures;
    const dio_node *root = parse_config(game, diagnostics);
    if (!root && diagnostics->failures != failures)
        return false;
    config_reader input = {game, diagnostics, NULL};
    if (root && root->kind != DIO_NODE_NULL)
        read_config(&input, root);
    if (!apply_package(game, diagnostics))
        return false;
    for (uint32_t i = desc->mod_count; i--;)
        add_mod(game, desc->mods[i], diagnostics);
    uint32_t mod_count = game->library.files.sources.count;
    dio_node fallback = {.kind = DIO_NODE_SCALAR,
                         .text = dio_source_probe(game->home, "data") == DIO_PATH_FOLDER ? "data" : "."};
    const dio_node *paths;
    for (uint32_t i = 0, count = dio_node_several(input.sources ? input.sources : &fallback, &paths); i < count; i++)
        add_listed_source(game, &paths[i], diagnostics);
    unwrap_mods(game, mod_count, diagnostics);
    for (uint32_t i = 0; i < game->library.files.sources.count; i++)
        dio_source_use_unsaved(game->library.files.sources.items[i].source, desc->unsaved, desc->unsaved_count);
    check_well_known_names(game, diagnostics);
    return true;
}
