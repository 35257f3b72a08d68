// config.yml, and the folders and archives that it lists.
#include "fixture.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void shell(fixture *test, const char *command) {
    if (run_program(test, NULL, (const char *const[]){"sh", "-c", command, NULL}) != 0)
        fail_msg("'%s' failed: %s", command, test->errors.bytes);
}

static void every_setting_is_read(void **state) {
    fixture *test = *state;
    start(test);
    const dio_config *config = dio_game_config(test->game);
    assert_true(config->width == 1280 && config->height == 720 && config->vsync && !config->fullscreen);
    assert_true(!config->samples && !config->debug && config->logging == DIO_LOG_INFO);
    put(test, "config.yml",
        "graphics: {resolution: 1080p, fullscreen: Yes, vsync: OFF, fsaa: 8x, debug: true}\n"
        "telemetry: {dev_mode: yes, logging: trace, profiling: on}\ngame: {game_config: boot.yml, sources: }");
    put(test, "boot.yml", "game: {name: 007}");
    start(test);
    config = dio_game_config(test->game);
    assert_true(config->width == 1920 && config->height == 1080 && !config->vsync && config->fullscreen);
    assert_true(config->samples == 8 && config->debug && config->dev_mode && config->profiling);
    assert_int_equal(config->logging, DIO_LOG_TRACE);
    assert_string_equal(dio_game_name(test->game), "007");
    put(test, "config.yml", "Graphics: {resolution: [640, 400], fsaa: No}\ntelemetry: {devMode: No, logging: No}");
    start(test);
    config = dio_game_config(test->game);
    assert_true(config->width == 640 && config->height == 400 && !config->samples && config->logging == DIO_LOG_NONE);
}

static void every_bad_setting_is_reported(void **state) {
    fixture *test = *state;
    put(test, "config.yml",
        "graphics:\n resolution: [0, 5]\n vsinc: No\n fsaa: 3x\n debug: 1\ntelemetry:\n logging: loud\nsound: {}");
    put(test, "main.yml", "scene: {a: {helth: 1}}");
    assert_false(check(test));
    assert_fault(test, DIO_WRONG_TYPE, "config.yml:2:14: error: expected 720p, 1080p or [width, height]");
    assert_fault(test, DIO_UNKNOWN_KEY, "did you mean 'vsync'?");
    assert_fault(test, DIO_WRONG_TYPE, "config.yml:4:");
    assert_fault(test, DIO_WRONG_TYPE, "config.yml:5:");
    assert_fault(test, DIO_WRONG_TYPE, "config.yml:7:");
    assert_fault(test, DIO_UNKNOWN_KEY, "config.yml:8:");
    assert_int_equal(test->diagnostics.errors, 7);
}

static void the_log_has_a_level(void **state) {
    fixture *test = *state;
    put(test, "config.yml", "telemetry: {logging: warn}");
    start(test);
    dio_log(test->game, DIO_LOG_INFO, "quiet");
    dio_log(test->game, DIO_LOG_WARN, "loud %d", 1);
    assert_string_equal(dio_text_string(&test->log), "loud 1\n");
}

static void the_data_folder_is_the_default_source(void **state) {
    fixture *test = *state;
    put(test, "data/game.yml", "game: {scenes: [main]}");
    put(test, "data/main.yml", "scene: {a: {health: 1}}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_COMPONENT, "data/main.yml:1:13:");
}

static void earlier_sources_win_in_folders_and_archives(void **state) {
    fixture *test = *state;
    put(test, "seven/a.yml", "note: seven");
    put(test, "zipped/a.yml", "note: zip");
    put(test, "zipped/deep/b.yml", "note: zip");
    put(test, "zipped/ecs/more/mana.yml", "component: {name: mana, type: int}");
    put(test, "deep/b.yml", "note: folder");
    put(test, "c.yml", "{note: folder, mana: 3}");
    put(test, "main.yml", "scene: {a: {import: a}, b: {import: deep/b}, c: {import: c}}");
    put(test, "config.yml", "game: {sources: [first.7z, absent.zip, second.pack, ./]}");
    shell(test,
          "cd seven && 7z a ../first.7z . && cd ../zipped && zip -r ../second.pack . && rm -r ../seven ../zipped");
    start(test);
    assert_fault(test, DIO_MISSING_ASSET, "config.yml:1:28: warning: cannot find the source 'absent.zip'");
    assert_property(test, "main/a", "note.text", "seven");
    assert_property(test, "main/b", "note.text", "zip");
    assert_property(test, "main/c", "mana", "3");
}

static void a_game_may_be_an_archive_that_holds_others(void **state) {
    fixture *test = *state;
    put(test, "patch/main.yml", "scene: {patched: {health: 3}}");
    put(test, "config.yml", "game: {sources: [patch.zip, .]}");
    shell(test, "mkdir cave && cd patch && zip ../cave/patch.zip main.yml && cd .. && mv ecs *.yml cave && "
                "zip -r wrapped.zip cave && cd cave && zip -r ../bare.zip . && 7z a ../bare.7z .");
    static const char *const archives[] = {"bare.zip", "bare.7z", "wrapped.zip"};
    for (size_t i = 0; i < DIO_COUNT(archives); i++) {
        test->desc.path = path_of(test, archives[i]);
        start(test);
        assert_property(test, "main/patched", "health.hp", "3");
        // A second game opens and closes the same archive while the first still reads it.
        assert_clean(test);
        assert_non_null(dio_find_asset(test->game, "game.yml", NULL));
    }
}

static void what_is_no_game_is_explained(void **state) {
    fixture *test = *state;
    shell(test, "zip cut.zip *.yml && truncate -s 100 cut.zip && truncate -s 32769 disc && printf CD001 >> disc");
    static const char *const cases[][2] = {{"cut.zip", "it is damaged"},
                                           {"disc", "an ISO image"},
                                           {"absent", "no such folder"},
                                           {"game.yml", "name the game's folder"}};
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        test->desc.path = path_of(test, cases[i][0]);
        assert_false(check(test));
        assert_fault(test, DIO_UNREADABLE, cases[i][1]);
    }
    test->desc.path = test->folder;
    put(test, "game.yml", "");
    assert_true(check(test));
    assert_fault(test, DIO_LIKELY_SLIP, "game.yml:1:1: warning: the game's file is empty");
    test->desc.path = path_of(test, "ecs");
    assert_false(check(test));
    assert_fault(test, DIO_MISSING_FILE, "cannot find game.yml");
}

static void no_path_leaves_the_sources(void **state) {
    fixture *test = *state;
    put(test, "outside.yml", "global:");
    put(test, "data/game.yml", "game: {scenes: [main]}");
    put(test, "data/inside.yml", "global:");
    assert_int_equal(symlink("../outside.yml", path_of(test, "data/out.yml")), 0);
    assert_int_equal(symlink("inside.yml", path_of(test, "data/in.yml")), 0);
    assert_int_equal(symlink("..", path_of(test, "data/up")), 0);
    const char *const ways_out[] = {"../outside", "/../outside", "a/../../outside",
                                    "out",        "up/outside",  path_of(test, "outside.yml")};
    for (size_t i = 0; i < DIO_COUNT(ways_out); i++) {
        put(test, "data/main.yml", dio_arena_format(&test->arena, "scene: {a: {import: %s}}", ways_out[i]));
        assert_false(check(test));
        assert_fault(test, i < 3 ? DIO_BAD_PATH : DIO_MISSING_FILE, "data/main.yml:1:21:");
    }
    put(test, "data/main.yml", "scene: {a: {import: in}}");
    assert_clean(test);
}

static void a_listing_is_sorted_and_ends_at_a_link_back(void **state) {
    fixture *test = *state;
    shell(test, "mkdir -p tree/b && cd tree && touch c a .hidden b/x && mkfifo pipe && ln -s . b/again");
    const char *reason;
    dio_source *source = dio_source_open(path_of(test, "tree"), "", &reason);
    dio_paths paths = {0};
    dio_source_list(source, "", true, &test->arena, &paths);
    for (uint32_t i = 0; i < paths.count; i++)
        dio_text_format(&test->log, "%s ", paths.items[i]);
    assert_string_equal(test->log.bytes, "a b/again/x b/x c ");
    free(paths.items);
    dio_source_close(source);
}

static void writing_makes_folders_and_keeps_links(void **state) {
    fixture *test = *state;
    assert_true(dio_write_file(path_of(test, "a/b/file"), "one", 3, &test->diagnostics));
    assert_int_equal(symlink("a/b/file", path_of(test, "link")), 0);
    assert_true(dio_write_file(path_of(test, "link"), "two", 3, &test->diagnostics));
    assert_string_equal(contents(test, "a/b/file"), "two");
    assert_false(dio_write_file(path_of(test, "a/b"), "three", 5, &test->diagnostics));
    assert_fault(test, DIO_UNWRITABLE, "a/b");
}

static void a_damaged_file_in_a_zip_is_never_used(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {health: 1234}}");
    put(test, "art/late.txt", "seen 5678");
    shell(test, "zip -0r sound.zip . && zip -0r -fz wide.zip . -x sound.zip && cat game.yml sound.zip > stub.zip");
    static const char *const archives[] = {"sound.zip", "wide.zip", "stub.zip"};
    for (size_t i = 0; i < DIO_COUNT(archives); i++) {
        test->desc.path = path_of(test, "game.zip");
        shell(test, dio_arena_format(&test->arena, "sed 's/health: 1234/health: 1235/' %s > game.zip", archives[i]));
        assert_false(check(test));
        assert_fault(test, DIO_UNREADABLE, "cannot read 'main.yml': the archive is damaged");
        shell(test, dio_arena_format(&test->arena, "sed 's/seen 5678/seen 5679/' %s > game.zip", archives[i]));
        start(test);
        assert_property(test, "main/a", "health.hp", "1234");
        dio_text bytes = {0};
        assert_false(dio_read_asset(test->game, "art/late.txt", &bytes, &test->diagnostics) || bytes.length);
        dio_text_free(&bytes);
    }
    put(test, "main.yml", "scene: {a: {audio-playback: {clip: art/late.txt}}}");
    shell(test, "zip -0 sound.zip main.yml && sed 's/seen 5678/seen 5679/' sound.zip > game.zip");
    check(test);
    assert_fault(test, DIO_MISSING_ASSET, "cannot read 'art/late.txt': the archive is damaged");
}

static void a_method_that_is_not_supported_is_named(void **state) {
    fixture *test = *state;
    static const char *const cases[][2] = {{"-tzip -mm=BZip2", "BZip2, which is not supported"},
                                           {"-tzip -mm=LZMA", "LZMA, which is not supported"},
                                           {"-tzip -pword", "encrypted, which is not supported"},
                                           {"-t7z -m0=PPMd", "is not supported; pack a 7z with LZMA"}};
    test->desc.path = path_of(test, "game.pack");
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        shell(test, dio_arena_format(&test->arena, "rm -f game.pack && 7z a %s game.pack .", cases[i][0]));
        assert_false(check(test));
        assert_fault(test, DIO_UNREADABLE, cases[i][1]);
    }
}

// Packs a mod that has one file, and starts the game with it.
static void start_with_mod(fixture *test, const char *path) {
    shell(test, "rm -rf .mod .mod.zip");
    put(test, dio_arena_format(&test->arena, ".mod/%s", path), "note: modded");
    shell(test, "cd .mod && zip -r ../.mod.zip .");
    const char *mod = path_of(test, ".mod.zip");
    test->desc.mods = dio_arena_copy(&test->arena, &mod, sizeof mod);
    test->desc.mod_count = 1;
    assert_true(check(test));
    start(test);
}

static void a_mod_may_be_packed_with_its_folder(void **state) {
    fixture *test = *state;
    static const char *const own[] = {"blueprints/bat.yml", "cave/rat.yml", "cat.yml"};
    for (size_t i = 0; i < DIO_COUNT(own); i++)
        put(test, own[i], "note: plain");
    put(test, "main.yml", "scene: {bat: {import: bat}, rat: {import: cave/rat}, cat: {import: /cat}}");
    static const char *const cases[][2] = {{"blueprints/bat.yml", "main/bat"},
                                           {"mine/blueprints/bat.yml", "main/bat"},
                                           {"mods/mine/blueprints/bat.yml", "main/bat"},
                                           {"cave/rat.yml", "main/rat"},
                                           {"mine/cave/rat.yml", "main/rat"},
                                           {"mine/cat.yml", "main/cat"}};
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        start_with_mod(test, cases[i][0]);
        assert_property(test, cases[i][1], "note.text", "modded");
        assert_clean(test);
    }
    static const char *const left[] = {"blueprints/cat.yml", "extra/new.yml", "cave/cat.yml", "rpg/cat.yml"};
    for (size_t i = 0; i < DIO_COUNT(left); i++) {
        start_with_mod(test, left[i]);
        assert_non_null(dio_find_asset(test->game, left[i], NULL));
        assert_property(test, "main/cat", "note.text", "plain");
        assert_true(check(test));
        assert_int_equal(test->diagnostics.warnings, i >= 2);
    }
    start_with_mod(test, "mine/cat.yml");
    test->desc.mods = (const char *[]){path_of(test, ".mod")};
    assert_true(check(test));
    assert_fault(test, DIO_LIKELY_SLIP, "all of '.mod' is in the folder 'mine'");
    test->desc.mod_count = 0;
    put(test, "config.yml", "game: {sources: [.mod.zip, .]}");
    assert_true(check(test));
    assert_fault(test, DIO_LIKELY_SLIP, "all of '.mod.zip' is in the folder 'mine'");
}

static void a_file_whose_header_is_damaged_is_not_passed_over(void **state) {
    fixture *test = *state;
    put(test, "ecs/unused.yml", "component: {name: mana}");
    shell(test, "ln -s nowhere ecs/link.yml && zip -y game.zip game.yml main.yml ecs/link.yml ecs/unused.yml");
    test->desc.path = path_of(test, "game.zip");
    start(test);
    assert_non_null(component(test, "mana"));
    shell(test,
          "rm game.zip && zip game.zip ecs/unused.yml game.yml main.yml && printf Q | dd of=game.zip conv=notrunc");
    assert_false(check(test));
    assert_fault(test, DIO_UNREADABLE, "cannot read 'ecs/unused.yml': the archive is damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_setting_is_read),
        GAME_TEST(every_bad_setting_is_reported),
        GAME_TEST(the_log_has_a_level),
        GAME_TEST(the_data_folder_is_the_default_source),
        GAME_TEST(earlier_sources_win_in_folders_and_archives),
        GAME_TEST(a_game_may_be_an_archive_that_holds_others),
        GAME_TEST(what_is_no_game_is_explained),
        GAME_TEST(no_path_leaves_the_sources),
        GAME_TEST(a_listing_is_sorted_and_ends_at_a_link_back),
        GAME_TEST(writing_makes_folders_and_keeps_links),
        GAME_TEST(a_damaged_file_in_a_zip_is_never_used),
        GAME_TEST(a_method_that_is_not_supported_is_named),
        GAME_TEST(a_mod_may_be_packed_with_its_folder),
        GAME_TEST(a_file_whose_header_is_damaged_is_not_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
