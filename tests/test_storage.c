// The storage's short ways and its sizes: many rows at once, plain sparse components, and arrays that grow large.
#include "fixture.h"

#include <diorama/lookup.h>
#include <diorama/query.h>
#include <diorama/spawn.h>
#include <diorama/transform.h>

#include <stdlib.h>
#include <string.h>

static void spawn_and_check(fixture *test, uint32_t count) {
    dio_entity *made = dio_allocate(count * sizeof *made);
    dio_factory *factory = dio_find_factory(test->game, "odd", NULL, &test->diagnostics);
    const dio_component *three = component(test, "three");
    assert_true(dio_spawn_many(factory, 0, count, made, &test->diagnostics));
    assert_null(dio_world_verify(test->world));
    long first = count ? strtol(dio_entity_id(test->game, made[0], &test->arena) + strlen("odd@"), NULL, 10) : 0;
    for (uint32_t i = 0; i < count; i++) {
        assert_memory_equal(dio_get(test->world, made[i], three), "\1\2\3", 3);
        assert_true(dio_world_matrix(test->world, made[i])->columns[3][1] == 5);
        assert_int_equal(dio_next_sibling(test->world, made[i]), i + 1 < count ? made[i + 1] : 0);
        assert_string_equal(dio_entity_id(test->game, made[i], &test->arena),
                            dio_arena_format(&test->arena, "odd@%ld", first + i));
    }
    // The next spawn runs out of free slots part of the way through.
    for (uint32_t i = 0; i < count; i += 3)
        dio_destroy(test->world, made[i]);
    free(made);
}

static void many_rows_are_whole_at_every_count(void **state) {
    fixture *test = *state;
    put(test, "ecs/odd.yml",
        "component: {name: three, members: [a: uint8, b: uint8, c: uint8]}\n---\ncomponent: {name: mark}");
    put(test, "odd.yml", "{three: [1, 2, 3], mark: , note: {text: shared}, position: [4, 5]}");
    start(test);
    for (uint32_t count = 0; count <= 50; count++)
        spawn_and_check(test, count);
}

// They grow by turns, so that pages are shared, emptied and given back, and the last blocks are too large to share one.
static void many_tables_keep_their_values_as_they_come_to_share_pages(void **state) {
    enum { TAGS = 5, COUNT = 48000, WORDS = 64 };
    fixture *test = *state;
    dio_text declarations = {0};
    dio_text_add(&declarations, "component:\n  name: wide\n  members:\n");
    for (int i = 0; i < WORDS; i++)
        dio_text_format(&declarations, "    - w%d: uint64\n", i);
    for (int i = 0; i < TAGS; i++)
        dio_text_format(&declarations, "---\ncomponent: {name: tag%d}\n", i);
    put(test, "ecs/wide.yml", declarations.bytes);
    dio_text_free(&declarations);
    start(test);
    const dio_component *wide = component(test, "wide"), *tags[TAGS];
    for (int i = 0; i < TAGS; i++)
        tags[i] = component(test, dio_arena_format(&test->arena, "tag%d", i));
    for (uint32_t i = 0; i < COUNT; i++) {
        dio_entity made = dio_create(test->world, 0);
        for (int tag = 0; tag < TAGS; tag++)
            if (i >> tag & 1)
                dio_add(test->world, made, tags[tag]);
        uint64_t *words = dio_add(test->world, made, wide);
        words[0] = words[WORDS - 1] = made;
    }
    assert_null(dio_world_verify(test->world));
    uint32_t whole = 0;
    dio_query *query = dio_query_create(test->world, &(dio_term){.component = wide}, 1);
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);) {
        const uint64_t *words = batch.columns[0];
        for (uint32_t row = 0; row < batch.count; row++, words += WORDS)
            whole += words[0] == batch.entities[row] && words[WORDS - 1] == batch.entities[row];
    }
    assert_int_equal(whole, COUNT);
}

// Whole blocks of slots share an origin. They are freed and taken again, in order and out of it, in bulk and singly.
static void ids_stay_right_as_blocks_of_slots_change_hands(void **state) {
    enum { MOST = 4000 };
    fixture *test = *state;
    put(test, "dot.yml", "position: [4, 5]");
    start(test);
    dio_factory *dot = dio_find_factory(test->game, "dot", NULL, &test->diagnostics);
    dio_entity *made = dio_arena_allocate(&test->arena, (MOST + 100) * sizeof *made);
    uint64_t seed = 1;
    for (uint32_t count = 0; count < MOST;) {
        uint32_t more = random_below(&seed, 100), first = random_below(&seed, count + more + 1);
        assert_true(dio_spawn_many(dot, 0, more, made + count, &test->diagnostics));
        count += more;
        for (uint32_t left = random_below(&seed, 4) ? count - first : 1; left-- && first < count;)
            dio_destroy(test->world, made[first + left]);
        made[count++] = dio_spawn(dot, 0);
        assert_null(dio_world_verify(test->world));
        for (uint32_t i = 0; i < count; i++)
            if (dio_alive(test->world, made[i]))
                assert_string_equal(dio_entity_id(test->game, made[i], &test->arena),
                                    dio_arena_format(&test->arena, "dot@%u", i + 1));
    }
}

static void many_components_are_found_as_each_one_is(void **state) {
    fixture *test = *state;
    put(test, "ecs/rare.yml", "component: {name: rare, storage: sparse, members: [n: int]}");
    put(test, "main.yml", "scene: {a: {health: , rare: }, b: {health: , note: }, c: {}, gone: {health: , rare: }}");
    start(test);
    dio_entity asked[] = {entity(test, "main/b"), 0,         entity(test, "main/gone"), entity(test, "main/c"),
                          entity(test, "main/a"), UINT64_MAX};
    dio_destroy(test->world, asked[2]);
    dio_add(test->world, dio_create(test->world, 0), component(test, "health")); // in the slot that has come free
    const dio_component *kinds[] = {component(test, "health"), component(test, "rare"), NULL};
    for (size_t kind = 0; kind < DIO_COUNT(kinds); kind++) {
        const void *found[DIO_COUNT(asked)];
        dio_get_many(test->world, asked, DIO_COUNT(asked), kinds[kind], found);
        dio_lookup lookup = dio_lookup_of(test->world, kinds[kind]);
        for (size_t i = 0; i < DIO_COUNT(asked); i++) {
            assert_ptr_equal(found[i], dio_get(test->world, asked[i], kinds[kind]));
            assert_ptr_equal(found[i], dio_look_up(lookup, asked[i]));
        }
        assert_null(found[2]);
        assert_int_equal(found[4] != NULL, kinds[kind] != NULL);
    }
}

static void a_sparse_component_ignores_an_old_handle_and_heeds_a_new_observer(void **state) {
    fixture *test = *state;
    put(test, "ecs/rare.yml", "component: {name: rare, storage: sparse, members: [n: {type: int, defaultValue: 7}]}");
    start(test);
    dio_world *world = test->world;
    const dio_component *rare = component(test, "rare");
    dio_entity old = dio_create(world, 0);
    dio_add(world, old, rare);
    dio_destroy(world, old);
    dio_entity heir = dio_create(world, 0);
    assert_null(dio_add(world, old, rare));
    assert_int_equal((*(int32_t *)dio_add(world, heir, rare))++, 7);
    assert_int_equal(*(int32_t *)dio_add(world, heir, rare), 8);
    assert_false(dio_remove(world, old, rare) || dio_remove(world, 0, rare));
    dio_observer *observer = dio_observer_create(world, rare, DIO_REMOVED);
    assert_true(dio_remove(world, heir, rare));
    dio_change change;
    assert_true(dio_observer_next(observer, &change));
    assert_int_equal(*(const int32_t *)change.old_value, 8);
}

static void values_survive_the_move_to_large_blocks(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {first: {position: [1, 2, 3]}}");
    put(test, "dot.yml", "position: [4, 5, 6]");
    start(test);
    dio_factory *dot = dio_find_factory(test->game, "dot", NULL, &test->diagnostics);
    for (int i = 0; i < 2; i++)
        assert_true(dio_spawn_many(dot, 0, DIO_LARGE_BLOCK / 28, NULL, &test->diagnostics));
    assert_null(dio_world_verify(test->world));
    assert_property(test, "main/first", "position", "[1, 2, 3]");
    dio_query *query = dio_query_create(test->world, &(dio_term){.component = component(test, "transform")}, 1);
    double sum = 0;
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            sum += ((const dio_transform *)batch.columns[0])[i].position.z;
    assert_int_equal(sum, 3 + 6 * 2 * (DIO_LARGE_BLOCK / 28));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(many_rows_are_whole_at_every_count),
        GAME_TEST(many_tables_keep_their_values_as_they_come_to_share_pages),
        GAME_TEST(ids_stay_right_as_blocks_of_slots_change_hands),
        GAME_TEST(many_components_are_found_as_each_one_is),
        GAME_TEST(a_sparse_component_ignores_an_old_handle_and_heeds_a_new_observer),
        GAME_TEST(values_survive_the_move_to_large_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
