#include "fixture.h"

#include <diorama/scenes.h>

static void start_rooms(fixture *test) {
    put(test, "game.yml",
        "game:\n  start: hall\n  scenes:\n    - {source: hall.yml}\n    - {source: yard.yml, remember: yes}\n"
        "    - {source: hud.yml, always: yes}\n    - {source: menu.yml, attributes: {title: Paused}}");
    put(test, "hall.yml", "scene: {hero: {global: , health: {}, children: {shadow: {}}}, vase: {health: {}}}");
    put(test, "yard.yml", "scene: {well: {health: {}, states: {dry: {add: {note: dry}}}}, weed: {}}");
    put(test, "hud.yml", "scene: {compass: {chase: {target: entity(yard/well)}}}");
    put(test, "menu.yml", "scene: {heading: {note: $(title)}}");
    put(test, "coin.yml", "tally: {}");
    start(test);
}

static void change(fixture *test, const char *scene) {
    assert_true(dio_change_scene(test->game, scene, NULL, &test->diagnostics));
    assert_null(dio_world_verify(test->world));
}

static void a_scene_starts_afresh_unless_it_is_remembered(void **state) {
    fixture *test = *state;
    start_rooms(test);
    assert_false(exists(test, "yard") || exists(test, "menu"));
    dio_destroy(test->world, entity(test, "hall/vase"));
    const char *lost = try_spawn(test, "coin", NULL);
    change(test, "2");
    assert_true(try_set(test, "yard/well", "state", "dry"));
    dio_destroy(test->world, entity(test, "yard/weed"));
    const char *kept = try_spawn(test, "coin", NULL);
    change(test, "hall");
    assert_true(exists(test, "hall/vase") && !exists(test, lost) && !exists(test, kept));
    change(test, "yard");
    assert_true(exists(test, kept) && !exists(test, "yard/weed"));
    assert_property(test, "yard/well", "note.text", "dry");
    assert_true(try_set(test, "yard/well", "state", "null"));
    assert_false(has(test, "yard/well", "note"));
}

static void what_is_left_in_a_remembered_scene_is_not_made_twice(void **state) {
    fixture *test = *state;
    start_rooms(test);
    assert_true(try_set(test, "hall/vase", "health.hp", "2"));
    assert_true(try_set(test, "hall/vase", "owner", "hud"));
    change(test, "yard");
    assert_true(try_set(test, "hall/vase", "owner", "yard/well"));
    change(test, "hall");
    assert_false(exists(test, "hall/vase"));
    change(test, "yard");
    assert_property(test, "hall/vase", "owner", "yard/well");
    assert_property(test, "hall/vase", "health.hp", "2");
}

static void a_reference_is_null_while_its_scene_is_away(void **state) {
    fixture *test = *state;
    start_rooms(test);
    assert_property(test, "hud/compass", "chase.target", "null");
    change(test, "yard");
    assert_property(test, "hud/compass", "chase.target", "yard/well");
    change(test, "hall");
    assert_property(test, "hud/compass", "chase.target", "null");
}

static void a_global_entity_travels_with_what_it_came_to_own(void **state) {
    fixture *test = *state;
    start_rooms(test);
    const char *coin = try_spawn(test, "coin", NULL);
    assert_true(try_set(test, coin, "owner", "hall/hero"));
    change(test, "yard");
    assert_property(test, "hall/hero", "parent", "yard");
    assert_true(exists(test, coin) && !exists(test, "hall/hero/shadow"));
    change(test, "hall");
    assert_true(exists(test, "hall/hero/shadow"));
    dio_destroy(test->world, entity(test, "hall/hero"));
    change(test, "hall");
    assert_false(exists(test, "hall/hero"));
}

static void an_overlay_takes_parameters_and_leaves_the_rest(void **state) {
    fixture *test = *state;
    start_rooms(test);
    assert_true(dio_load_scene(test->game, "menu", yaml(test, "title: Options"), &test->diagnostics));
    assert_property(test, "menu/heading", "note.text", "Options");
    assert_node(test, dio_scene_attributes(test->game, entity(test, "menu")), "{title: Options}");
    assert_true(dio_current_scene(test->game) == entity(test, "hall"));
    assert_false(dio_load_scene(test->game, "menu", NULL, &test->diagnostics));
    assert_false(dio_unload_scene(test->game, "hall", &test->diagnostics));
    assert_true(dio_unload_scene(test->game, "menu", &test->diagnostics));
    assert_true(dio_load_scene(test->game, "menu", NULL, &test->diagnostics));
    assert_property(test, "menu/heading", "note.text", "Paused");
    change(test, "yard");
    assert_true(exists(test, "hud") && !exists(test, "menu"));
}

static void a_change_that_fails_leaves_the_scene(void **state) {
    fixture *test = *state;
    start_rooms(test);
    uint64_t before = dio_hash(test->game);
    assert_false(dio_change_scene(test->game, "yrad", NULL, &test->diagnostics));
    assert_fault(test, DIO_UNKNOWN_NAME, "did you mean 'yard'");
    assert_false(dio_change_scene(test->game, "menu", yaml(test, "title: {a: 1}"), &test->diagnostics));
    assert_true(dio_hash(test->game) == before);
}

static void start_comes_once_and_before_any_other_event(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: a, scenes: [{source: a.yml}, {source: b.yml, remember: yes}]}");
    put(test, "ear.yml",
        "note: {}\ntriggers: [{on: [start, tick, x], do: {set: {note.text: = entity.note.text .. event.type .. "
        "';'}}}]");
    put(test, "a.yml",
        "scene: {e: {import: ear}, nest: {spawner: {event: lay, template: ear}, triggers: {go: [{scene: b}]}}}");
    put(test, "b.yml", "scene: {e: {import: ear}}");
    start(test);
    assert_true(try_send(test, "x", "{}", "a/e"));
    change(test, "a");
    assert_true(try_send(test, "lay", "{}", NULL) && try_send(test, "x", "{}", NULL));
    step(test, 2);
    assert_property(test, "a/e", "note.text", "start;x;tick;tick;");
    assert_property(test, "ear@1", "note.text", "start;tick;");

    assert_true(try_send(test, "go", "{}", NULL));
    step(test, 1);
    assert_property(test, "b/e", "note.text", "''");
    change(test, "a");
    step(test, 2);
    assert_true(try_send(test, "x", "{}", NULL));
    change(test, "b");
    step(test, 1);
    assert_property(test, "b/e", "note.text", "start;x;tick;");
}

static void a_global_entity_may_ride_on_another_but_not_belong_to_it(void **state) {
    fixture *test = *state;
    start_rooms(test);
    assert_false(try_set(test, "hall/hero", "owner", "hall/vase"));
    assert_fault(test, DIO_REFUSED, "set its parent instead");
    assert_true(try_set(test, "hall/hero", "owner", "game") && try_set(test, "hall/hero", "parent", "hall/vase"));
    change(test, "yard");
    assert_property(test, "hall/hero", "parent", "yard");
    dio_remove(test->world, entity(test, "hall/hero"), component(test, "global"));
    assert_true(try_set(test, "hall/hero", "owner", "yard/well"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_scene_starts_afresh_unless_it_is_remembered),
        GAME_TEST(what_is_left_in_a_remembered_scene_is_not_made_twice),
        GAME_TEST(a_reference_is_null_while_its_scene_is_away),
        GAME_TEST(a_global_entity_travels_with_what_it_came_to_own),
        GAME_TEST(an_overlay_takes_parameters_and_leaves_the_rest),
        GAME_TEST(a_change_that_fails_leaves_the_scene),
        GAME_TEST(start_comes_once_and_before_any_other_event),
        GAME_TEST(a_global_entity_may_ride_on_another_but_not_belong_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
