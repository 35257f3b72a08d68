// Saves as files: under crashes, full disks and damage, and as earlier versions of the engine wrote them.
#include "fixture.h"

#include <diorama/layers.h>
#include <diorama/saves.h>
#include <diorama/scenes.h>

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// A game that uses every part of the format.
static void start_busy_game(fixture *test) {
    put(test, "game.yml",
        "game: {version: '1', start: cave, input: {jump: {type: button, context: play}}, scenes: [\n"
        "{source: main.yml}, {source: cave.yml, remember: yes}]}");
    put(test, "ecs/mood.yml",
        "type: {name: Kind, values: [glad, sad]}\n---\n"
        "component: {name: mood, members: [kind: Kind, why: optional<vec2>, then: event]}\n---\n"
        "message: {name: hit, members: [by: entity, force: float]}");
    put(test, "rat.yml", "{health: {hp: $(hp: 2)}, children: {tail: {chase: parent}}}");
    put(test, "hat.yml", "{+health: {max: $(max: 30)}, +bag: {+items: [hat]}, children: {brim: {}}}");
    put(test, "cave.yml", "scene: {bat: {health: {}, threads: [wait: 9]}, hero: {global: {}, bag: {}}}");
    put(test, "main.yml",
        "scene:\n"
        "  a: {health: {}, bag: {items: [key]}, mood: {}, triggers: {hit: [wait: 0.05, increase: {vars.n: 1}]},\n"
        "      states: {wild: {remove: health, +bag: {-items: [key]}, children: {mark: {}}}}}\n"
        "  b: {position: [0, 0], threads: [{repeat: 3, do: [label: x, tween: {property: position.x, by: 1, time: "
        "1}]}]}\n"
        "  c: {threads: [wait: {event: never}]}\n"
        "  doomed: {}\n"
        "  coin: {type: template, source: rat, instances: [{hp: 1}, {hp: 2}]}");
    start(test);
    step(test, 2);
    assert_true(try_set(test, "cave/bat", "health.hp", "4"));
    assert_true(dio_change_scene(test->game, "main", NULL, &test->diagnostics));
    const char *rat = try_spawn(test, "rat", "{hp: 5}");
    assert_true(try_set(test, rat, "parent", "main/b") && try_set(test, "main/c", "chase", rat));
    assert_true(try_set(test, "main/a", "mood", "{kind: sad, why: [1, 2], then: {type: go, n: [1, {x: 2.5}]}}"));
    assert_true(try_set(test, "main/coin#2", "static-body", "{shape: {circle: 1}}"));
    assert_true(
        dio_attach(test->game, entity(test, "main/a"), "hat", NULL, yaml(test, "{max: 9}"), &test->diagnostics));
    assert_true(dio_set_state(test->game, entity(test, "main/a"), "wild", &test->diagnostics));
    dio_destroy(test->world, entity(test, "main/doomed"));
    assert_true(try_send(test, "hit", "{by: main/b, force: 2}", "main/a"));
    step(test, 2);
    assert_true(try_send(test, "hit", "{force: 1}", NULL));
}

static size_t count_parts(fixture *test) {
    glob_t found = {0};
    size_t count = glob(path_of(test, "*.part"), 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void a_kill_at_any_moment_leaves_a_whole_save(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {health: {}}}");
    start(test);
    const char *location = path_of(test, "s.save");
    assert_true(dio_save(test->game, location, NULL, &test->diagnostics));
    uint64_t seed = 1;
    size_t interrupted = 0;
    for (int round = 0; round < 200; round++) {
        int ready[2];
        assert_int_equal(pipe(ready), 0);
        pid_t child = fork();
        assert_true(child >= 0);
        if (!child) {
            alarm(10);
            dio_game_step(test->game);
            for (close(ready[1]); dio_save(test->game, location, NULL, &test->diagnostics);)
                dio_game_step(test->game);
            _exit(1);
        }
        char unused;
        int status;
        close(ready[1]);
        assert_int_equal(read(ready[0], &unused, 1), 0);
        close(ready[0]);
        nanosleep(&(struct timespec){.tv_nsec = random_below(&seed, 4000000)}, NULL);
        kill(child, SIGKILL);
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status));
        interrupted += count_parts(test) > 0;
        assert_true(dio_load(test->game, location, &test->diagnostics));
    }
    assert_true(interrupted > 0);
    assert_true(dio_save(test->game, location, NULL, &test->diagnostics));
    assert_int_equal(count_parts(test), 0);
}

static void a_full_disk_harms_no_save(void **state) {
    fixture *test = *state;
    start_busy_game(test);
    const char *location = path_of(test, "s.save");
    uint64_t saved = dio_hash(test->game);
    assert_true(dio_save(test->game, location, NULL, &test->diagnostics));
    assert_true(dio_save(test->game, location, NULL, &test->diagnostics));
    step(test, 1);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}), 0);
    bool written = dio_save(test->game, location, NULL, &test->diagnostics);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_false(written);
    assert_fault(test, DIO_UNWRITABLE, "s.save': File too large");
    assert_int_equal(count_parts(test), 0);
    assert_true(dio_load(test->game, path_of(test, "s.save.previous"), &test->diagnostics));
    assert_true(dio_load(test->game, location, &test->diagnostics));
    assert_true(dio_hash(test->game) == saved);
}

static bool load(fixture *test, const void *bytes, size_t size) {
    // A copy of just this size, so that reading past its end is caught.
    void *exact = memcpy(dio_allocate(size + !size), bytes, size);
    dio_diagnostics_free(&test->diagnostics);
    bool loaded = dio_load_bytes(test->game, exact, size, "s.save", &test->diagnostics);
    free(exact);
    return loaded;
}

static void every_cut_and_flipped_byte_is_refused(void **state) {
    fixture *test = *state;
    start_busy_game(test);
    dio_text save = {0};
    assert_true(dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
    step(test, 1);
    uint64_t before = dio_hash(test->game);
    size_t format = (size_t)(strstr(save.bytes + 3, "-save") - save.bytes) + strlen("-save");
    for (size_t at = 0; at < save.length; at++) {
        assert_false(load(test, save.bytes, at));
        assert_fault(test, DIO_BAD_SAVE, "cannot load 's.save'");
        save.bytes[at] = (char)(save.bytes[at] ^ 0x10);
        assert_false(load(test, save.bytes, save.length));
        assert_fault(test, at == format ? DIO_NEWER_FORMAT : DIO_BAD_SAVE, "cannot load 's.save'");
        save.bytes[at] = (char)(save.bytes[at] ^ 0x10);
    }
    assert_true(dio_hash(test->game) == before);
    dio_text_free(&save);
}

static void list_nodes(dio_node *node, dio_node **all, uint32_t *count) {
    all[(*count)++] = node;
    uint32_t inner = node->kind == DIO_NODE_MAP ? 2 * node->count : node->kind == DIO_NODE_LIST ? node->count : 0;
    for (uint32_t i = 0; i < inner; i++)
        list_nodes((dio_node *)&node->items[i], all, count);
}

// Damage that leaves it well packed gets much further than a changed byte does.
static void change_values(fixture *test, dio_text *save, uint64_t *seed) {
    static const char *const odd[] = {
        "~",    "-1",   "0",    "1",     "4294967295", "9223372036854775807", "1.5e+300",       "''", "[]", "{}",
        "game", "main", "cave", "rat@1", "rat@99",     "main/a/mark",         "[[1, 2], {a: }]"};
    dio_arena arena = {0};
    const dio_file *file = dio_file_decode(&arena, "s.save", save->bytes, save->length, true, &test->diagnostics);
    dio_node root = dio_node_copy(&arena, dio_parse(&arena, file, DIO_MESSAGEPACK, &test->diagnostics));
    dio_node **all = dio_arena_allocate(&arena, save->length * sizeof *all);
    uint32_t count = 0;
    list_nodes(&root, all, &count);
    for (uint32_t left = 1 + random_below(seed, 3); left--;) {
        // The first three are the root and the format, and the last is the checksum.
        dio_node *changed = all[3 + random_below(seed, count - 4)], *other = all[3 + random_below(seed, count - 4)];
        bool is_key = false;
        for (uint32_t i = 0; i < count; i++)
            is_key |= all[i]->kind == DIO_NODE_MAP && changed >= all[i]->items &&
                      changed < all[i]->items + 2 * (size_t)all[i]->count && (changed - all[i]->items) % 2 == 0;
        dio_node value =
            dio_node_copy(&arena, random_below(seed, 3) ? other : yaml(test, odd[random_below(seed, DIO_COUNT(odd))]));
        if (!is_key || value.kind == DIO_NODE_SCALAR)
            *changed = value;
    }
    dio_text_truncate(save, 0);
    dio_write_messagepack(&root, save);
    dio_arena_free(&arena);
}

static void renew_checksum(dio_text *save) {
    uint64_t checksum = XXH3_64bits(save->bytes, save->length - 9);
    for (size_t i = 1; i <= 8; i++, checksum >>= 8)
        save->bytes[save->length - i] = (char)checksum;
}

static void damage_with_a_good_checksum_never_crashes(void **state) {
    fixture *test = *state;
    start_busy_game(test);
    dio_text saves[2] = {0}, damaged = {0};
    assert_true(dio_save_bytes(test->game, NULL, &saves[0], &test->diagnostics));
    assert_true(
        dio_save_bytes(test->game, &(dio_save_desc){.entity = entity(test, "main/a")}, &saves[1], &test->diagnostics));
    const char *wanted = getenv("DIORAMA_ROUNDS"), *first = getenv("DIORAMA_FIRST_ROUND");
    uint64_t start = first ? strtoull(first, NULL, 10) : 0, rounds = wanted ? strtoull(wanted, NULL, 10) : 150,
             loads = 0;
    for (uint64_t round = start; round < start + rounds; round++) {
        uint64_t seed = round;
        alarm(20);
        if (first)
            print_message("round %llu\n", (unsigned long long)round);
        assert_true(load(test, saves[0].bytes, saves[0].length));
        dio_text_truncate(&damaged, 0);
        dio_text_append(&damaged, saves[round % 5 == 0].bytes, saves[round % 5 == 0].length);
        if (round % 3)
            change_values(test, &damaged, &seed);
        else
            damaged.bytes[random_below(&seed, (uint32_t)damaged.length)] = (char)random_below(&seed, 256);
        renew_checksum(&damaged);
        uint64_t before = dio_hash(test->game);
        bool loaded = load(test, damaged.bytes, damaged.length);
        loads += loaded;
        assert_true(loaded || (test->diagnostics.errors && dio_hash(test->game) == before));
        assert_null(dio_world_verify(test->world));
        // What it has left must play, and be saved and loaded again.
        step(test, 4);
        dio_text_truncate(&damaged, 0);
        assert_true(dio_save_bytes(test->game, NULL, &damaged, &test->diagnostics));
        assert_true(load(test, damaged.bytes, damaged.length));
        dio_change_scene(test->game, "cave", NULL, &test->diagnostics);
        assert_null(dio_world_verify(test->world));
        dio_text_truncate(&test->log, 0);
    }
    alarm(0);
    assert_true(loads >= rounds / 4);
    dio_text_free(&saves[0]);
    dio_text_free(&saves[1]);
    dio_text_free(&damaged);
}

static void load_file(fixture *test, const char *location) {
    dio_diagnostics_free(&test->diagnostics);
    assert_true(dio_load(test->game, location, &test->diagnostics));
    assert_null(dio_world_verify(test->world));
}

static void a_save_keeps_the_one_before_it(void **state) {
    fixture *test = *state;
    start(test);
    assert_true(dio_save(test->game, path_of(test, "one.save"), NULL, &test->diagnostics));
    step(test, 5);
    assert_true(dio_save(test->game, path_of(test, "one.save"), NULL, &test->diagnostics));
    put(test, "one.save", "broken");
    assert_false(dio_load(test->game, path_of(test, "one.save"), &test->diagnostics));
    assert_fault(test, DIO_BAD_SAVE, "one.save.previous");
    load_file(test, path_of(test, "one.save.previous"));
    assert_int_equal(dio_game_tick(test->game), 0);
}

static void a_save_of_format_1_loads_for_ever(void **state) {
    fixture *test = *state;
    test->desc.path = DIORAMA_SOURCE "/tests/fixtures/saves/game";
    start(test);
    load_file(test, DIORAMA_SOURCE "/tests/fixtures/saves/format-1.save");
    assert_int_equal(test->diagnostics.warnings, 0);
    assert_int_equal(dio_game_tick(test->game), 31);
    assert_property(test, "yard/sky", "name", "rain");
    assert_property(test, "hall/hero", "parent", "yard");
    assert_property(test, "hall/hero", "children", "[hall/hero/moss, coin@2]");
    assert_property(test, "hall/hero", "mind",
                    "{mood: angry, wit: -1, items: [key, feather], tint: [1, 0, 0, 1], home: [1, 2]}");
    assert_property(test, "coin@2", "mind.wit", "5");
    step(test, 59);
    assert_property(test, "hall/hero", "vars", "{list: [1, 2.5, x, null, {a: true}], woke: true, hit: 4, late: 9}");
    assert_true(try_set(test, "hall/hero", "state", "null"));
    assert_true(dio_detach(test->game, entity(test, "hall/hero"), "hat", NULL, &test->diagnostics));
    assert_true(dio_change_scene(test->game, "hall", NULL, &test->diagnostics));
    assert_property(test, "hall/hero", "mind", "{wit: 7, items: [key], friend: hall/coin#2}");
    assert_property(test, "coin@3", "name", "lucky");
    assert_false(exists(test, "hall/vase") || has(test, "hall/coin", "mind"));
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_kill_at_any_moment_leaves_a_whole_save), GAME_TEST(a_full_disk_harms_no_save),
        GAME_TEST(every_cut_and_flipped_byte_is_refused),    GAME_TEST(damage_with_a_good_checksum_never_crashes),
        GAME_TEST(a_save_keeps_the_one_before_it),           GAME_TEST(a_save_of_format_1_loads_for_ever),
    };
    if (count > 1)
        cmocka_set_test_filter(words[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
