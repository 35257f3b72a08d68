// Slots, the profile, migration, and `check --save`.
#include "fixture.h"

#include <diorama/slots.h>
#include <diorama/store.h>

#include <stdlib.h>
#include <string.h>

static void start_with_user_folder(fixture *test) {
    put(test, "game.yml", "game: {name: '../Cave', version: '1', scenes: [{source: main.yml}]}");
    test->desc.user_folder = path_of(test, "user");
    start(test);
}

static void assert_slots(fixture *test, const char *expected) {
    dio_node slots;
    assert_true(dio_list_slots(test->game, &test->arena, &slots, &test->diagnostics));
    assert_node(test, &slots, expected);
}

static void use_slots(fixture *test) {
    assert_slots(test, "[]");
    assert_true(dio_save_slot(test->game, "Été 1", NULL, &test->diagnostics));
    assert_true(try_set(test, "main/a", "health.hp", "3"));
    step(test, 2);
    assert_true(
        dio_save_slot(test->game, "Été 1", &(dio_save_desc){.about = yaml(test, "{level: cave}")}, &test->diagnostics));
    assert_slots(test, "[{slot: Été 1, tick: 2, about: {level: cave}}]");
    assert_true(dio_load_slot(test->game, "Été 1.previous", &test->diagnostics));
    assert_property(test, "main/a", "health.hp", "10");
    assert_true(dio_load_slot(test->game, "Été 1", &test->diagnostics));
    assert_property(test, "main/a", "health.hp", "3");
    assert_true(dio_delete_slot(test->game, "Été 1", &test->diagnostics));
    assert_false(dio_delete_slot(test->game, "Été 1", &test->diagnostics));
    assert_int_equal(test->diagnostics.failures, 0);
    assert_false(dio_load_slot(test->game, "Été 1.previous", &test->diagnostics));
    assert_fault(test, DIO_MISSING_FILE, "is empty");
    static const char *const names[] = {"", "..", "../a", "/a", "a/b", "a\\b", "a.previous", "a\n", "\xFF"};
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        dio_diagnostics_free(&test->diagnostics);
        assert_false(dio_save_slot(test->game, names[i], NULL, &test->diagnostics));
        assert_false(dio_delete_slot(test->game, names[i], &test->diagnostics));
        assert_fault(test, DIO_BAD_NAME, "error: '");
    }
    assert_slots(test, "[]");
}

static void slots_work_alike_in_memory_and_on_disk(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {health: {}}}");
    start(test);
    use_slots(test);
    start_with_user_folder(test);
    use_slots(test);
    put(test, "user/_._Cave/bad.save", "junk");
    assert_slots(test, "[{slot: bad, error: \"cannot load 'bad': it is not a save, or its start is damaged\"}]");
    assert_true(dio_save_slot(test->game, "good", NULL, &test->diagnostics));
    start(test);
    assert_true(dio_load_slot(test->game, "good", &test->diagnostics));
}

static void a_menu_needs_no_script(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n"
        "  a: {health: {}}\n"
        "  b: {health: {}}\n"
        "  menu:\n"
        "    triggers:\n"
        "      keep: [save: {slot: one, about: {at: '= game.tick()'}}, {on: 'entity(main/a)', set: {health.hp: 1}}]\n"
        "      keep-b: [save: {slot: b, entity: 'entity(main/b)'}]\n"
        "      back: [load: = event.slot]\n"
        "      slot-saved: [set: {vars.saved: = event.slot}]\n"
        "      slot-loaded: [set: {vars.loaded: = event.slot}]\n"
        "      slot-failed: [set: {vars.failed: = event.reason}]");
    assert_clean(test);
    start(test);
    assert_true(try_send(test, "keep", "{}", NULL));
    step(test, 3);
    assert_property(test, "main/menu", "vars", "{saved: one}");
    assert_slots(test, "[{slot: one, tick: 1, about: {at: 0}}]");
    assert_true(try_send(test, "back", "{slot: one}", NULL));
    step(test, 1);
    assert_int_equal(dio_game_tick(test->game), 1);
    assert_property(test, "main/a", "health.hp", "10");
    step(test, 1);
    assert_property(test, "main/menu", "vars", "{loaded: one}");

    assert_true(try_send(test, "keep-b", "{}", NULL));
    step(test, 1);
    assert_slots(test, "[{slot: b, entity: main/b}, {slot: one}]");
    assert_true(try_set(test, "main/a", "health.hp", "5") && try_set(test, "main/b", "health.hp", "5"));
    assert_true(try_send(test, "back", "{slot: b}", NULL) && try_send(test, "back", "{slot: two}", NULL));
    step(test, 2);
    assert_property(test, "main/a", "health.hp", "5");
    assert_property(test, "main/b", "health.hp", "10");
    assert_property(test, "main/menu", "vars", "{loaded: b, failed: the slot 'two' is empty}");

    put(test, "main.yml", "scene: {a: {threads: [save: ../up]}}");
    assert_false(check(test));
    assert_fault(test, DIO_BAD_NAME, "main.yml:1:");
}

static void a_games_own_tests_can_save_and_load(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {health: {}}}");
    put(test, "tests/saving.lua",
        "test('saving', function()\n"
        "  local a = game.find('main/a')\n"
        "  saves.save('one', {coins = 3})\n"
        "  assert(#saves.list() == 0)\n"
        "  step()\n"
        "  local slot = saves.list()[1]\n"
        "  assert(slot.slot == 'one' and slot.about.coins == 3 and slot.saved_at == 0)\n"
        "  a.health.hp = 1\n"
        "  profile.set('best', {time = 1.5, by = '007', levels = {1, 2}})\n"
        "  saves.load('one')\n"
        "  step()\n"
        "  assert(game.find('main/a').health.hp == 10)\n"
        "  assert(profile.get('best').by == '007' and profile.all().best.levels[2] == 2)\n"
        "  profile.set('best', nil)\n"
        "  assert(profile.get('best', 4) == 4 and profile.version() == nil)\n"
        "  assert(saves.delete('one') and not saves.delete('one'))\n"
        "  assert(not pcall(saves.save, '../one'))\n"
        "  assert(not pcall(function() while true do saves.load('one') end end))\n"
        "end)");
    run_diorama(test, NULL, "test");
    assert_string_equal(dio_text_string(&test->output), "ok    tests/saving.lua: saving\n1 passed, 0 failed\n");
}

static void assert_profile(fixture *test, const char *key, const char *expected) {
    dio_node value = dio_profile_get(test->game, key, &test->arena);
    assert_node(test, &value, expected);
}

static void set_in_profile(fixture *test, const char *key, const char *value) {
    assert_true(dio_profile_set(test->game, key, yaml(test, value), &test->diagnostics));
}

static void the_profile_is_never_lost(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {threads: [set: {vars.x: \"= profile.set('sword', true)\"}]}}");
    start_with_user_folder(test);
    step(test, 1);
    assert_contains(contents(test, "user/_._Cave/profile.msgpack"), "sword");
    set_in_profile(test, "bow", "2");
    start(test);
    assert_profile(test, NULL, "{sword: true, bow: 2}");
    assert_string_equal(dio_profile_version(test->game), "1");

    put(test, "user/_._Cave/profile.msgpack", "scratched");
    start(test);
    assert_profile(test, "sword", "true");
    assert_profile(test, "bow", "null");
    set_in_profile(test, "axe", "3");
    const char *copy = strstr(dio_text_string(&test->log), "kept as '");
    assert_non_null(copy);
    assert_string_equal(contents(test, dio_arena_format(&test->arena, "user/_._Cave/%.31s", copy + 9)), "scratched");

    // The start of a profile of format 2.
    put(test, "user/_._Cave/profile.msgpack",
        "\x84\xAF"
        "diorama-profile\x02");
    start(test);
    set_in_profile(test, "pike", "4");
    assert_profile(test, "pike", "4");
    assert_contains(dio_text_string(&test->log), "format 2, which is newer");
    assert_string_equal(contents(test, "user/_._Cave/profile.msgpack") + 17, "\x02");
}

static dio_store_result refuse_writes(void *context, const dio_store_request *request, dio_text *answer) {
    const dio_store *inner = context;
    if (request->action != DIO_STORE_WRITE)
        return inner->serve(inner->context, request, answer);
    dio_text_add(answer, "the card is full");
    return DIO_STORE_FAILED;
}

static void a_program_can_put_its_own_store_between(void **state) {
    fixture *test = *state;
    start(test);
    set_in_profile(test, "bow", "1");
    dio_store inner = dio_use_store(test->game, (dio_store){refuse_writes, &inner});
    assert_false(dio_save_slot(test->game, "one", NULL, &test->diagnostics));
    assert_fault(test, DIO_UNWRITABLE, "the card is full");
    assert_false(dio_profile_set(test->game, "bow", yaml(test, "2"), &test->diagnostics));
    assert_profile(test, "bow", "1");
    dio_use_store(test->game, inner);
}

// Leaves old.save from version 1, and the files of version 2, in which `fuel` has gone.
static void update_game(fixture *test, const char *migration) {
    put(test, "game.yml", "game: {version: '1', scenes: [{source: main.yml}]}");
    put(test, "ecs/fuel.yml", "component: {name: fuel, members: [litres: int]}");
    put(test, "main.yml", "scene: {a: {fuel: {}, tally: {}}}");
    start(test);
    assert_true(try_set(test, "main/a", "fuel.litres", "7"));
    assert_true(dio_save(test->game, path_of(test, "old.save"), NULL, &test->diagnostics));
    put(test, "game.yml", "game: {version: '2', migrate: saves.lua#migrate, scenes: [{source: main.yml}]}");
    put(test, "ecs/fuel.yml", "component: {name: fuel, members: [gallons: int]}");
    put(test, "saves.lua", dio_arena_format(&test->arena, "function migrate(version, lost)\n%s\nend", migration));
}

static void a_migration_uses_what_did_not_fit(void **state) {
    fixture *test = *state;
    update_game(test, "assert(version == '1' and #lost == 1 and lost[1].property == 'fuel.litres')\n"
                      "game.find(lost[1].id).tally.n = lost[1].value * 2\n"
                      "return true");
    start(test);
    assert_true(dio_load(test->game, path_of(test, "old.save"), &test->diagnostics));
    assert_int_equal(test->diagnostics.warnings, 0);
    assert_property(test, "main/a", "tally.n", "14");
    assert_true(dio_save_slot(test->game, "new", NULL, &test->diagnostics));
    assert_true(dio_load_slot(test->game, "new", &test->diagnostics));
    assert_int_equal(test->diagnostics.warnings, 0);
    assert_int_equal(run_diorama(test, NULL, "check", "--strict", "--save", "old.save"), 0);
    put(test, "saves.lua", "function migrat() end");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_NAME, "game.yml:1:");
}

static void a_failed_migration_leaves_the_game_as_it_was(void **state) {
    fixture *test = *state;
    update_game(test, "game.find('main/a'):destroy() game.create()\n"
                      "error('no way')");
    start(test);
    step(test, 3);
    assert_true(try_set(test, "main/a", "tally.n", "5"));
    uint64_t before = dio_hash(test->game);
    assert_false(dio_load(test->game, path_of(test, "old.save"), &test->diagnostics));
    assert_fault(test, DIO_SCRIPT_ERROR, "saves.lua:3");
    assert_true(dio_hash(test->game) == before);
    assert_int_equal(dio_game_tick(test->game), 3);
    assert_int_equal(run_diorama(test, NULL, "check", "--save", "old.save"), 1);
}

static void check_tells_what_a_save_would_lose(void **state) {
    fixture *test = *state;
    update_game(test, "");
    assert_int_equal(run_diorama(test, NULL, "check", "--save", "old.save"), 0);
    assert_contains(dio_text_string(&test->errors), "'fuel.litres' of 'main/a' no longer fits");
    assert_int_equal(run_diorama(test, NULL, "check", "--save", "old.save", "--strict", "--format", "json"), 1);
    assert_node(test, yaml(test, dio_text_string(&test->output)), "[{code: misfit, severity: warning}]");
    assert_int_equal(run_diorama(test, NULL, "check", "--save", "main.yml"), 1);
    assert_contains(dio_text_string(&test->errors), "it is not a save");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(slots_work_alike_in_memory_and_on_disk),       GAME_TEST(a_menu_needs_no_script),
        GAME_TEST(a_games_own_tests_can_save_and_load),          GAME_TEST(the_profile_is_never_lost),
        GAME_TEST(a_program_can_put_its_own_store_between),      GAME_TEST(a_migration_uses_what_did_not_fit),
        GAME_TEST(a_failed_migration_leaves_the_game_as_it_was), GAME_TEST(check_tells_what_a_save_would_lose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
