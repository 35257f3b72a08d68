// Waves, chunks and threads. `make threads` runs these under ThreadSanitizer.
#include "coded.h"

#include <diorama/query.h>
#include <diorama/replay.h>
#include <diorama/saves.h>
#include <diorama/spawn.h>

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

static void systems_share_a_wave_unless_they_conflict(void **state) {
    static const struct {
        const char *first, *second;
        bool together;
    } cases[] = {
        {"families: [a: [health: write, note]]", "families: [a: [tally: write, note, health: without]]", true},
        {"families: [a: [health: write]]", "families: [a: [tally], b: [health: optional]]", false},
        {"families: [a: [health]]", "families: [a: [health: write]]", false},
        {"families: [a: [time-aware: write]]", "families: [a: [tally]]", false},
        {"services: [Map: read]", "services: [Map: read]", true},
        {"services: [Map: read]", "services: [Map]", false},
        {"messages: [hit: send]", "messages: [hit: receive]", false},
        {"messages: [hit: send receive]", "messages: [hit: send]", true},
        {"access: structure", "access: pure", false},
        {"access: pure", "access: structure", true},
        {"access: pure", "access: world", false},
    };
    fixture *test = *state;
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        put(test, "ecs/s.yml",
            dio_arena_format(
                &test->arena,
                "[service: {name: Map}, message: {name: hit}, system: {name: A, %s}, system: {name: B, %s}]",
                cases[i].first, cases[i].second));
        load_with_code(test, NULL, 0);
        if (dio_system_timing(test->game, 1)->wave != !cases[i].together)
            fail_msg("%s beside %s", cases[i].first, cases[i].second);
    }
}

static void a_reload_plans_the_waves_anew(void **state) {
    fixture *test = *state;
    put(test, "ecs/s.yml",
        "[system: {name: A, families: [a: [health: write]]}, system: {name: B, families: [a: [health]]}]");
    START_WITH(test, {.name = "A"}, {.name = "B"});
    put(test, "ecs/s.yml", "system: {name: B, families: [a: [health]]}");
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_int_equal(dio_system_timing(test->game, 0)->wave, 0);
    put(test, "idle.lua", "function update() end");
    put(test, "ecs/s.yml",
        "[system: {name: C, source: idle.lua, families: [a: [health: write]]}, system: {name: B, families: [a: "
        "[health]]}]");
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_int_equal(dio_system_timing(test->game, 1)->wave, 1);
}

static atomic_int arrived, met;

// Waits for a second thread, for long enough that only its absence ends the wait.
static void meet(const dio_run *run) {
    (void)run;
    atomic_fetch_add(&arrived, 1);
    for (int i = 0; i < 20000 && atomic_load(&arrived) < 2; i++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    atomic_fetch_add(&met, atomic_load(&arrived) >= 2);
}

static void meet_in_chunks(const dio_run *run, const dio_slice *slice) {
    (void)slice;
    meet(run);
}

static void populate(fixture *test, const char *name, uint32_t count) {
    dio_factory *from = dio_find_factory(test->game, name, NULL, &test->diagnostics);
    assert_true(dio_spawn_many(from, 0, count, NULL, &test->diagnostics));
}

static void systems_and_chunks_really_run_at_once(void **state) {
    fixture *test = *state;
    test->desc.threads = 2;
    put(test, "ecs/s.yml", "[system: {name: A}, system: {name: B}]");
    START_WITH(test, {.name = "A", .update_all = meet}, {.name = "B", .update_all = meet});
    step(test, 1);
    assert_int_equal(atomic_exchange(&met, 0), 2);

    atomic_store(&arrived, 0);
    put(test, "ecs/s.yml", "system: {name: A, strategy: parallel, families: [main: [tally: write]]}");
    put(test, "unit.yml", "tally: {}");
    START_WITH(test, {.name = "A", .update = meet_in_chunks});
    populate(test, "unit", 100);
    step(test, 1);
    assert_true(atomic_load(&met) > 1 && atomic_load(&met) == atomic_load(&arrived));
}

// It draws random numbers, sends, spawns, destroys, adds and removes: all that could come to depend on the threads.
static void live(const dio_run *run, const dio_slice *slice) {
    const dio_term *terms = run->system->main->terms;
    dio_run visit = *run;
    for (uint32_t i = 0; i < slice->count; i++) {
        dio_entity self = visit.entity = slice->entities[i], target = ((const dio_entity *)slice->columns[1])[i];
        tally *own = (tally *)slice->columns[0] + i;
        own->time += (float)dio_run_random(&visit) * slice->dt;
        switch ((int)(dio_run_random(&visit) * 16)) {
        case 0: dio_defer_destroy(&visit, self); break;
        case 1: dio_defer_set(&visit, dio_defer_spawn(&visit, "unit"), terms[1].component, &self); break;
        case 2: dio_defer_set(&visit, self, terms[2].component, NULL); break;
        case 3: dio_defer_remove(&visit, self, terms[2].component); break;
        default: dio_run_send(&visit, 0, target, &(int32_t){++own->n});
        }
    }
}

// The result depends on the order of the messages.
static void be_hit(const dio_run *run, uint32_t message, const dio_slice *slice) {
    (void)message;
    health *own = slice->columns[0];
    own->hp = (own->hp * 31 + *(const int32_t *)dio_any_value(run->event->data)) % 100003;
}

// Every note starts as a share of one string.
static void scribble(const dio_run *run, const dio_slice *slice) {
    dio_run visit = *run;
    for (uint32_t i = 0; i < slice->count; i++) {
        visit.entity = slice->entities[i];
        if (dio_run_random(&visit) < 0.2)
            dio_string_set((dio_string *)slice->columns[0] + i, dio_run_random(&visit) < 0.5 ? "heads" : "tails");
    }
}

static const dio_system_code ecology[] = {
    {.name = "Scribble", .update = scribble}, {.name = "Live", .update = live}, {.name = "Suffer", .receive = be_hit}};

static void start_ecology(fixture *test, uint32_t threads) {
    put(test, "ecs/s.yml",
        "- message: {name: hit, members: [n: int]}\n"
        "- system: {name: Scribble, strategy: parallel, families: [main: [note: write]]}\n"
        "- system: {name: Live, strategy: parallel, access: structure, messages: [hit: send],\n"
        "           families: [main: [tally: write, chase, bag: optional]]}\n"
        "- system: {name: Suffer, families: [main: [health: write]], messages: [hit: receive]}\n");
    put(test, "unit.yml", "{tally: {}, health: {}, note: blank, chase: entity(main/boss)}");
    put(test, "main.yml", "scene: {boss: {health: {}}, slow: {time-aware: 0.5, children: {one: {import: unit}}}}");
    test->desc.threads = threads;
    start_with_code(test, ecology, DIO_COUNT(ecology));
    populate(test, "unit", 600);
}

static uint64_t play(fixture *test) {
    step(test, 8);
    assert_null(dio_world_verify(test->world));
    assert_string_equal(dio_text_string(&test->log), "");
    return dio_hash(test->game);
}

static void the_hash_is_the_same_for_any_number_of_threads(void **state) {
    fixture *test = *state;
    start_ecology(test, 1);
    uint64_t alone = play(test);
    assert_true(dio_count(test->world, component(test, "bag")) > 50);
    static const uint32_t counts[] = {2, 3, 8};
    for (size_t i = 0; i < DIO_COUNT(counts); i++) {
        start_ecology(test, counts[i]);
        assert_true(play(test) == alone);
    }
    test->desc.seed = 1;
    start_ecology(test, 2);
    assert_true(play(test) != alone);
}

static void the_hash_does_not_depend_on_the_order_of_storage(void **state) {
    fixture *test = *state;
    start_ecology(test, 2);
    uint64_t tidy = play(test), seed = 5;
    start_ecology(test, 2);
    for (dio_entity at = dio_first_child(test->world, entity(test, "main")); at;
         at = dio_next_sibling(test->world, at)) {
        if (random_below(&seed, 2)) {
            dio_add(test->world, at, component(test, "bag"));
            dio_remove(test->world, at, component(test, "bag"));
        }
    }
    assert_true(play(test) == tidy);
}

static void a_loaded_game_plays_on_as_the_saved_one_does(void **state) {
    fixture *test = *state;
    start_ecology(test, 2);
    step(test, 3);
    dio_text save = {0};
    assert_true(dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
    uint64_t expected = play(test);
    start_ecology(test, 3);
    assert_true(dio_load_bytes(test->game, save.bytes, save.length, "save", &test->diagnostics));
    dio_text_free(&save);
    assert_true(play(test) == expected);
}

static void *step_apart(void *game) {
    for (int i = 0; i < 8; i++)
        dio_game_step(game);
    return NULL;
}

static void two_games_can_run_on_two_threads(void **state) {
    fixture *test = *state;
    start_ecology(test, 2);
    dio_game *other = test->game;
    test->game = NULL;
    start_ecology(test, 2);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, step_apart, other), 0);
    uint64_t hash = play(test);
    pthread_join(thread, NULL);
    assert_true(dio_hash(other) == hash);
    dio_game_destroy(other);
}

static void a_large_bulk_spawn_is_the_same_on_any_number_of_threads(void **state) {
    enum { COUNT = 70001 };
    fixture *test = *state;
    put(test, "dot.yml", "{position: [4, 5], health: {hp: 3}, note: {text: shared}}");
    uint64_t hashes[2];
    for (uint32_t i = 0; i < DIO_COUNT(hashes); i++) {
        test->desc.threads = 1 + 2 * i;
        start(test);
        dio_factory *dot = dio_find_factory(test->game, "dot", NULL, &test->diagnostics);
        assert_true(dio_spawn(dot, 0) && dio_spawn_many(dot, 0, COUNT, NULL, &test->diagnostics));
        assert_null(dio_world_verify(test->world));
        assert_property(test, "dot@70002", "health.hp", "3");
        hashes[i] = dio_quick_hash(test->game);
    }
    assert_true(hashes[0] == hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(systems_share_a_wave_unless_they_conflict),
        GAME_TEST(a_reload_plans_the_waves_anew),
        GAME_TEST(systems_and_chunks_really_run_at_once),
        GAME_TEST(the_hash_is_the_same_for_any_number_of_threads),
        GAME_TEST(the_hash_does_not_depend_on_the_order_of_storage),
        GAME_TEST(a_loaded_game_plays_on_as_the_saved_one_does),
        GAME_TEST(a_large_bulk_spawn_is_the_same_on_any_number_of_threads),
        GAME_TEST(two_games_can_run_on_two_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
