// Files that stand in for the game's own. It is checked, played and reloaded with them.
#include "targets.h"

#include <diorama/saves.h>

#include <string.h>

enum { MOST_FILES = 4 };

// A line of `===` ends one file and starts the next, for as long as there are names.
static uint32_t split_files(const char *bytes, size_t size, const char *const names[MOST_FILES],
                            dio_unsaved_file files[MOST_FILES]) {
    static const char line[] = "\n===\n";
    const char *end = bytes + size;
    for (uint32_t count = 0;;) {
        const char *at = bytes;
        while (at + strlen(line) <= end && memcmp(at, line, strlen(line)) != 0)
            at++;
        bool is_last = at + strlen(line) > end || count + 1 == MOST_FILES || !names[count + 1];
        files[count] = (dio_unsaved_file){names[count], bytes, (size_t)((is_last ? end : at + 1) - bytes)};
        count++;
        if (is_last)
            return count;
        bytes = at + strlen(line);
    }
}

static void play_with_files(const dio_unsaved_file *files, uint32_t count, bool checks) {
    dio_game_desc desc = fuzzed_game();
    desc.unsaved = files;
    desc.unsaved_count = count;
    dio_diagnostics diagnostics = {0};
    dio_game *game = start_fuzzed(&desc);
    if (!game)
        return;
    if (checks)
        drop_faults(&diagnostics, dio_game_check(&desc, &diagnostics));
    play_on(game);
    drop_faults(&diagnostics, dio_reload(game, &diagnostics));
    insist(!dio_world_verify(dio_game_world(game)), "a reload leaves the world whole");
    dio_game_destroy(game);
}

void fuzz_blueprints(const char *bytes, size_t size) {
    static const char *const names[MOST_FILES] = {FUZZED_GAME "/main.yml", FUZZED_GAME "/rat.yml",
                                                  FUZZED_GAME "/hat.yml", FUZZED_GAME "/ecs/more.yml"};
    dio_unsaved_file files[MOST_FILES];
    play_with_files(files, split_files(bytes, size, names, files), true);
}

// A template, the instances of it, and one that it may use itself.
void fuzz_placeholders(const char *bytes, size_t size) {
    static const char *const names[MOST_FILES] = {FUZZED_GAME "/outer.yml", FUZZED_GAME "/main.yml",
                                                  FUZZED_GAME "/inner.yml"};
    dio_unsaved_file files[MOST_FILES];
    play_with_files(files, split_files(bytes, size, names, files), false);
}

// A map and a tileset, in XML or in JSON.
void fuzz_tilemaps(const char *bytes, size_t size) {
    static const char *const names[2][MOST_FILES] = {{FUZZED_GAME "/level.tmx", FUZZED_GAME "/land.tsx"},
                                                     {FUZZED_GAME "/level.tmj", FUZZED_GAME "/land.tsj"}};
    bool is_json = size && bytes[0] == '{';
    const char *scene = is_json ? "scene: {map: level.tmj}" : "scene: {map: level.tmx}";
    dio_unsaved_file files[1 + MOST_FILES] = {{FUZZED_GAME "/main.yml", scene, strlen(scene)}};
    play_with_files(files, 1 + split_files(bytes, size, names[is_json], files + 1), false);
}
