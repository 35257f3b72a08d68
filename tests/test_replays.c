// Recording play, and playing it again.
#include "fixture.h"

#include <diorama/input.h>
#include <diorama/replay.h>
#include <diorama/saves.h>
#include <diorama/systems.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void put_game(fixture *test) {
    put(test, "game.yml",
        "game: {name: Tape, scenes: [source: main.yml, source: other.yml], start: other, input: {"
        "walk: {type: axis, default: [[key.a, key.d]]}, dive: {type: button, default: key.d, context: water}}}");
    put(test, "other.yml", "scene: {}");
    put(test, "main.yml", "scene: {a: {health: {max: 5}, tally: {}, behavior: {source: a.lua, on: {tick: walk}}}}");
    put(test, "a.lua",
        "function walk(event, entity)\n"
        "  entity.tally.n = entity.tally.n + math.floor(input.value('walk') * math.random(1, 1000))\n"
        "end");
}

static void start_in_main(fixture *test) {
    dio_game_destroy(test->game);
    assert_non_null(test->game = dio_game_load(&test->desc, &test->diagnostics));
    test->world = dio_game_world(test->game);
    assert_true(dio_game_start(test->game, "main", &test->diagnostics));
}

static void start_recording(fixture *test) {
    test->desc.seed = 7;
    test->desc.record = path_of(test, "tests/play.replay");
    start_in_main(test);
}

static void press(fixture *test, const char *control, float value, int ticks) {
    assert_true(dio_input(test->game, control, value, &test->diagnostics));
    step(test, ticks);
}

// Returns the hash of the world at the end.
static uint64_t end_recording(fixture *test) {
    assert_true(dio_end_recording(test->game, &test->diagnostics));
    test->desc.replay = test->desc.record;
    test->desc.record = NULL;
    test->desc.seed = 0;
    return dio_hash(test->game);
}

// A hand on the keyboard changes nothing.
static bool replay(fixture *test) {
    start(test);
    while (dio_is_replaying(test->game))
        press(test, "key.a", 1, 1);
    return dio_check_replay(test->game, &test->diagnostics);
}

static void assert_replays_to(fixture *test, uint64_t hash) {
    assert_true(replay(test));
    assert_int_equal(dio_hash(test->game), hash);
}

static void input_bindings_and_loads_come_again(void **state) {
    fixture *test = *state;
    put_game(test);
    test->desc.user_folder = path_of(test, "user");
    put(test, "user/Tape/input.yml", "walk: [[key.q, key.e]]");
    start_recording(test);
    press(test, "key.e", 1, 3);
    assert_true(dio_save(test->game, path_of(test, "one.save"), NULL, &test->diagnostics));
    assert_true(dio_bind_action(test->game, "walk", yaml(test, "[[key.a, key.d]]"), &test->diagnostics));
    press(test, "key.d", 1, 3);
    assert_true(dio_load(test->game, path_of(test, "one.save"), &test->diagnostics));
    assert_true(dio_push_context(test->game, "water", &test->diagnostics));
    step(test, 2);
    assert_true(dio_pop_context(test->game, "water"));
    press(test, "key.d", 0, 1);
    assert_true(dio_drive_action(test->game, "walk", (dio_vec2){0.5F, 0}, &test->diagnostics));
    step(test, 2);
    uint64_t hash = end_recording(test);
    assert_int_equal(remove(path_of(test, "one.save")), 0);
    put(test, "user/Tape/input.yml", "walk: [[key.x, key.y]]");
    assert_replays_to(test, hash);
    assert_int_equal(dio_game_tick(test->game), 8);
    assert_string_equal(contents(test, "user/Tape/input.yml"), "walk: [[key.x, key.y]]");
    start(test);
    assert_false(dio_reload(test->game, &test->diagnostics));
    assert_fault(test, DIO_REFUSED, "while a recording plays");
}

static void slots_and_the_profile_are_answered_and_left_alone(void **state) {
    fixture *test = *state;
    put_game(test);
    put(test, "a.lua",
        "function walk(event, entity)\n"
        "  profile.set('ticks', profile.get('ticks', 0) + 1)\n"
        "  entity.tally.n = entity.tally.n + profile.get('ticks') + 100 * #saves.list()\n"
        "  if profile.get('ticks') == 2 then saves.save('early') end\n"
        "  if profile.get('ticks') == 5 then saves.load('early'); saves.save('late') end\n"
        "end");
    test->desc.user_folder = path_of(test, "user");
    start_in_main(test);
    step(test, 3);
    start_recording(test);
    step(test, 4);
    uint64_t hash = end_recording(test);
    assert_int_equal(dio_game_tick(test->game), 4);
    assert_int_equal(rename(path_of(test, "user"), path_of(test, "away")), 0);
    assert_replays_to(test, hash);
    assert_property(test, "main/a", "tally.n", "416");
    start(test);
    assert_int_not_equal(access(path_of(test, "user"), F_OK), 0);
}

static void reload_and_step(fixture *test, bool works) {
    assert_int_equal(dio_reload(test->game, &test->diagnostics), works);
    dio_diagnostics_free(&test->diagnostics);
    step(test, 2);
}

static void edits_come_again_whatever_is_on_disk(void **state) {
    fixture *test = *state;
    put_game(test);
    put(test, "ecs/old.yml", "component: {name: old, type: int}");
    put(test, "main.yml", "scene: {a: {old: 1, health: {max: 5}}}");
    start_recording(test);
    step(test, 2);
    put(test, "main.yml", "scene: {a: {import: orc}}");
    reload_and_step(test, false);
    put(test, "blueprints/orc.yml", "{mana: 4, health: {max: 6}}");
    put(test, "ecs/new/mana.yml", "component: {name: mana, type: int}");
    assert_int_equal(remove(path_of(test, "ecs/old.yml")), 0);
    reload_and_step(test, true);
    put(test, "blueprints/orc.yml", "{mana: 9}");
    assert_true(dio_reload(test->game, &test->diagnostics));
    uint64_t hash = end_recording(test);
    assert_replays_to(test, hash);
    assert_int_equal(dio_game_tick(test->game), 6);
    assert_int_equal(
        run_program(test, NULL, (const char *const[]){"rm", "-r", "blueprints", "ecs/new", "main.yml", NULL}), 0);
    assert_replays_to(test, hash);
    assert_property(test, "main/a", "mana", "9");
}

static void frames_of_any_length_replay(void **state) {
    fixture *test = *state;
    put_game(test);
    put(test, "ecs/age.yml",
        "system: {name: Age, timeline: variable, source: /age.lua, families: [main: [tally: write]]}");
    put(test, "age.lua", "function update(entity, dt) entity.tally.time = entity.tally.time + dt end");
    start_recording(test);
    dio_set_own_frames(test->game, true);
    step(test, 6);
    dio_game_run_timeline(test->game, DIO_VARIABLE, 0.77F);
    assert_replays_to(test, end_recording(test));
    assert_property(test, "main/a", "tally.time", "0.1");
}

static void a_divergence_names_its_tick_and_the_changed_file(void **state) {
    fixture *test = *state;
    put_game(test);
    start_recording(test);
    step(test, 4);
    press(test, "key.d", 1, 4);
    end_recording(test);
    assert_int_equal(run_diorama(test, NULL, "test"), 0);
    assert_string_equal(test->output.bytes, "ok    tests/play.replay\n1 passed, 0 failed\n");
    put(test, "a.lua",
        "function walk(event, entity) math.random(1, 1000); entity.tally.n = input.value('walk') > 0 and -1 or 0 end");
    assert_false(replay(test));
    assert_fault(test, DIO_DIVERGED, "at tick 5");
    assert_fault(test, DIO_DIVERGED, "changed since it was recorded: a.lua");
    assert_int_equal(dio_game_tick(test->game), 5);
    assert_int_equal(run_diorama(test, NULL, "test"), 1);
    assert_contains(test->output.bytes, "at tick 5");
    const char *file = "tests/play.replay";
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--replay", file), 1);
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--replay", file, "--record", file), 0);
    assert_true(replay(test));
    assert_property(test, "main/a", "tally.n", "-1");
}

static bool loads_from(fixture *test, const dio_text *bytes, size_t size) {
    dio_game_desc desc = test->desc;
    desc.replay_bytes = bytes->bytes;
    desc.replay_size = size;
    dio_diagnostics_free(&test->diagnostics);
    dio_game_destroy(test->game);
    return (test->game = dio_game_load(&desc, &test->diagnostics));
}

static void a_cut_recording_plays_and_a_damaged_one_is_refused(void **state) {
    fixture *test = *state;
    put_game(test);
    start_recording(test);
    press(test, "key.d", 1, 3);
    dio_text bytes = {0}, crashed = {0};
    assert_true(dio_read_file(test->desc.record, &crashed, &test->diagnostics));
    end_recording(test);
    for (size_t lost = 0; lost < 2; lost++) {
        assert_true(loads_from(test, &crashed, crashed.length - lost));
        assert_fault(test, DIO_CUT_OFF, lost ? "at tick 2" : "at tick 3");
        assert_true(dio_game_start(test->game, NULL, &test->diagnostics));
        while (dio_is_replaying(test->game))
            step(test, 1);
        assert_true(dio_check_replay(test->game, &test->diagnostics));
        assert_int_equal(dio_game_tick(test->game), 3 - lost);
    }
    assert_true(dio_read_file(test->desc.replay, &bytes, &test->diagnostics));
    // Damage to the last entry alone cannot always be told from a cut.
    for (size_t i = 0; i < bytes.length - strlen("..end.1234"); i++) {
        bytes.bytes[i] ^= 0x5A;
        assert_false(loads_from(test, &bytes, bytes.length));
        assert_fault(test, i == strlen("..diorama-replay") ? DIO_NEWER_FORMAT : DIO_BAD_RECORDING, "cannot play");
        bytes.bytes[i] ^= 0x5A;
    }
    assert_false(loads_from(test, &bytes, 0));
    assert_fault(test, DIO_BAD_RECORDING, "it is empty");
    dio_text_free(&bytes);
    dio_text_free(&crashed);
}

static void the_hash_sees_each_change_and_no_slot(void **state) {
    fixture *test = *state;
    put(test, "coin.yml", "{note: {}, chase: {}}");
    put(test, "main.yml", "scene: {a: {health: {}, note: {}, chase: {}, bag: {}, sprite: {}}, b: {}}");
    start(test);
    dio_destroy(test->world, entity(test, try_spawn(test, "coin", NULL)));
    const char *coin = try_spawn(test, "coin", NULL);
    const char *const changes[][2] = {{"health.hp", "3"},   {"note.text", "x"},    {"chase.target", coin},
                                      {"bag.items", "[x]"}, {"sprite.layer", "1"}, {"parent", "main/b"}};
    for (size_t i = 0; i < DIO_COUNT(changes); i++) {
        uint64_t before = dio_quick_hash(test->game);
        assert_true(try_set(test, "main/a", changes[i][0], changes[i][1]));
        assert_int_not_equal(dio_quick_hash(test->game), before);
    }
    uint64_t hash = dio_quick_hash(test->game);
    assert_true(dio_save(test->game, path_of(test, "one.save"), NULL, &test->diagnostics));
    start(test);
    assert_true(dio_load(test->game, path_of(test, "one.save"), &test->diagnostics));
    assert_int_equal(dio_quick_hash(test->game), hash);
}

static void run_loads_records_and_replays(void **state) {
    fixture *test = *state;
    put_game(test);
    start_in_main(test);
    step(test, 5);
    assert_true(dio_save(test->game, path_of(test, "one.save"), NULL, &test->diagnostics));
    put(test, "mod/other.yml", "scene: {modded: {}}");
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--ticks", "3", "--mod", "mod", "--load", "one.save",
                                 "--record", "a"),
                     0);
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--replay", "a"), 0);
    assert_contains(test->errors.bytes, "matches 'a' to its end, at tick 8");
    assert_int_equal(run_diorama(test, NULL, "convert", "a", "a.yml"), 0);
    assert_contains(contents(test, "a.yml"), "diorama-save");
    assert_int_equal(run_diorama(test, NULL, "run", "--replay", "a", "--seed", "1"), 2);
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--ticks", "1", "--load", "a"), 1);
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--ticks", "1", "--record", "other.yml"), 1);
    assert_string_equal(contents(test, "other.yml"), "scene: {}");
}

static void a_recording_of_format_1_plays_for_ever(void **state) {
    fixture *test = *state;
    test->desc.path = DIORAMA_SOURCE "/tests/fixtures/replays";
    test->desc.replay = DIORAMA_SOURCE "/tests/fixtures/replays/tests/format-1.replay";
    assert_true(replay(test));
    assert_property(test, "main/player", "walker", "{stride: 3}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(input_bindings_and_loads_come_again),
        GAME_TEST(slots_and_the_profile_are_answered_and_left_alone),
        GAME_TEST(edits_come_again_whatever_is_on_disk),
        GAME_TEST(frames_of_any_length_replay),
        GAME_TEST(a_divergence_names_its_tick_and_the_changed_file),
        GAME_TEST(a_cut_recording_plays_and_a_damaged_one_is_refused),
        GAME_TEST(the_hash_sees_each_change_and_no_slot),
        GAME_TEST(run_loads_records_and_replays),
        GAME_TEST(a_recording_of_format_1_plays_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
