// `system`, `service` and `timelines` declarations, and their faults.
#include "fixture.h"

#include <diorama/systems.h>

#include <string.h>

static const dio_schema *declare(fixture *test, const char *text) {
    put(test, "ecs/z.yml", text);
    dio_game_destroy(test->game);
    dio_diagnostics_free(&test->diagnostics);
    test->desc.declarations_only = true;
    test->game = dio_game_load(&test->desc, &test->diagnostics);
    return test->game ? dio_game_schema(test->game) : NULL;
}

static const char *running_order(fixture *test, const dio_schema *schema, dio_timeline timeline) {
    const char *names = "";
    const dio_system *system;
    assert_non_null(schema);
    for (uint32_t i = 0; (system = dio_schema_system_at(schema, i)); i++)
        if (system->timeline == timeline)
            names = dio_arena_format(&test->arena, "%s%s", names, system->declared.name);
    return names;
}

static void every_part_of_a_system_is_read(void **state) {
    const dio_schema *schema =
        declare(*state, "system:\n  name: Hunt\n  method: render\n  access: [api, world]\n"
                        "  families:\n  - prey: [health: write, note]\n"
                        "  - main: {Chase: optional read, without: [bag], tally: [write, optional]}\n"
                        "  messages: [hit: send receive prey, collided: receive]\n"
                        "  systemMessages: [hit: receive]\n  services: [Map: read, Noise]\n"
                        "---\nmessage: {name: hit}\n---\nsystemMessage: {name: hit}\n"
                        "---\nservice: {name: Map}\n---\ntype: {name: Noise, include: noise.h}\n");
    assert_non_null(schema);
    const dio_system *hunt = dio_schema_system(schema, "hunt");
    assert_true(hunt->timeline == DIO_RENDER && hunt->strategy == DIO_INDIVIDUAL && hunt->runs_alone);
    assert_ptr_equal(hunt->main, &hunt->families[1]);
    const dio_term *prey = hunt->families[0].terms, *hunters = hunt->main->terms;
    assert_true(prey[0].access == DIO_WRITE && prey[1].access == DIO_READ && !prey[1].optional);
    assert_true(hunters[0].optional && hunters[0].access == DIO_READ && hunters[1].access == DIO_WITHOUT);
    assert_true(hunters[2].optional && hunters[2].access == DIO_WRITE);
    assert_int_equal(hunt->message_count, 3);
    assert_true(hunt->messages[0].sends && hunt->messages[0].receives && hunt->messages[0].family == hunt->families);
    assert_true(!hunt->messages[1].message && hunt->messages[1].family == hunt->main);
    assert_true(hunt->messages[2].message->to_systems && !hunt->messages[2].family);
    assert_true(!hunt->services[0].writes && hunt->services[1].writes);
    assert_string_equal(hunt->services[1].service->include, "noise.h");
}

static void faults_are_reported_where_they_stand(void **state) {
    static const struct {
        const char *keys;
        dio_code code;
        const char *words;
    } cases[] = {
        {"families: [main: [helth: write]]", DIO_UNKNOWN_COMPONENT, "did you mean 'health'"},
        {"families: [main: [position: write]]", DIO_UNKNOWN_COMPONENT, "a field of 'transform'"},
        {"families: [main: [health: wirte]]", DIO_WRONG_TYPE, "did you mean 'write'"},
        {"families: [main: [health: write without]]", DIO_WRONG_TYPE, "'without'"},
        {"families: [main: [health: {a: b}]]", DIO_WRONG_TYPE, "'read' or 'write'"},
        {"families: [main: [health: read, Health: write]]", DIO_DUPLICATE, "Health"},
        {"families: [main: [health], Main: [note]]", DIO_DUPLICATE, "family"},
        {"families: [health: write]", DIO_WRONG_TYPE, "a family"},
        {"families: [[health]]", DIO_WRONG_TYPE, "a family"},
        {"strategy: paralel", DIO_WRONG_TYPE, "did you mean 'parallel'"},
        {"timeline: late", DIO_WRONG_TYPE, "'fixed'"},
        {"method: render, timeline: fixed", DIO_REFUSED, "render timeline already"},
        {"access: [everything]", DIO_WRONG_TYPE, "'world'"},
        {"source: [a.lua]", DIO_WRONG_TYPE, "a script"},
        {"messages: [hti: receive]", DIO_UNKNOWN_NAME, "hti"},
        {"messages: [stop: receive]", DIO_UNKNOWN_NAME, "under 'systemMessages'"},
        {"messages: [hit]", DIO_WRONG_TYPE, "'send'"},
        {"messages: [hit: send, hit: receive]", DIO_DUPLICATE, "hit"},
        {"messages: [collided: send]", DIO_REFUSED, "only receive"},
        {"families: [main: [health]], messages: [hit: receive mian]", DIO_UNKNOWN_NAME, "did you mean 'main'"},
        {"services: [Mapp]", DIO_UNKNOWN_NAME, "did you mean 'Map'"},
        {"services: [int]", DIO_UNKNOWN_NAME, "unknown service"},
        {"services: [Map: borrow]", DIO_WRONG_TYPE, "'read' or 'write'"},
    };
    fixture *test = *state;
    put(test, "ecs/a.yml", "message: {name: hit}\n---\nsystemMessage: {name: stop}\n---\nservice: {name: Map}\n");
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        assert_null(declare(test, dio_arena_format(&test->arena, "\nsystem: {name: S, %s}\n", cases[i].keys)));
        assert_fault(test, cases[i].code, cases[i].words);
        assert_fault(test, cases[i].code, "ecs/z.yml:2:");
    }
}

static void a_family_has_a_limit(void **state) {
    fixture *test = *state;
    const char *components = "", *terms = "";
    for (int i = 0; i <= DIO_MAX_TERMS; i++) {
        components = dio_arena_format(&test->arena, "%scomponent: {name: c%d}\n---\n", components, i);
        terms = dio_arena_format(&test->arena, "%sc%d, ", terms, i);
    }
    assert_null(declare(
        test, dio_arena_format(&test->arena, "%ssystem: {name: S, families: {main: [%s]}}", components, terms)));
    assert_fault(test, DIO_OVER_LIMIT, "16 components");
}

static void a_parallel_system_is_told_what_would_race(void **state) {
    static const struct {
        const char *keys, *words;
    } cases[] = {
        {"[main: [health: write], others: [health]]", "while another writes it"},
        {"[main: [health: write], others: [note: write]]", "every chunk could write 'note'"},
        {"[main: [health: write]], services: [Map: write]", "writes the service 'Map'"},
        {"[main: [health: write]], access: world", "the whole game"},
        {"[main: [health: write, note: without], others: [health, note]], services: [Map], access: structure", NULL},
    };
    fixture *test = *state;
    put(test, "ecs/a.yml", "service: {name: Map}\n");
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        const dio_schema *schema = declare(
            test, dio_arena_format(&test->arena, "system: {name: S, strategy: parallel, families: %s}", cases[i].keys));
        assert_int_equal(dio_schema_system(schema, "S")->in_chunks, !cases[i].words);
        if (cases[i].words)
            assert_fault(test, DIO_NOT_PARALLEL, cases[i].words);
    }
}

static const char five[] = "[system: {name: A}, system: {name: B}, system: {name: C}, system: {name: D}, system: "
                           "{name: E, timeline: variable}]";

static void timelines_order_systems(void **state) {
    fixture *test = *state;
    put(test, "ecs/a.yml", five);
    assert_string_equal(running_order(test, declare(test, ""), DIO_FIXED), "ABCD");
    const dio_schema *schema = declare(test, "timelines: {fixedUpdate: [D, B], variable: [E, A], render: []}");
    assert_string_equal(running_order(test, schema, DIO_FIXED), "DBC");
    assert_string_equal(running_order(test, schema, DIO_VARIABLE), "EA");
    assert_null(declare(test, "timelines: {fixed: [A, B, A]}"));
    assert_fault(test, DIO_DUPLICATE, "system 'A'");
    assert_null(declare(test, "timelines: {fixed: [A], render: [A]}"));
    assert_fault(test, DIO_REFUSED, "fixed timeline already");
    assert_null(declare(test, "timelines: {fixed: [E]}"));
    assert_fault(test, DIO_REFUSED, "variable timeline already");
    assert_null(declare(test, "timelines: {fixed: [Z]}"));
    assert_fault(test, DIO_UNKNOWN_NAME, "unknown system 'Z'");
    assert_null(declare(test, "timelines: {fixed: [A]}\n---\ntimelines: {fixedUpdate: [B]}"));
    assert_fault(test, DIO_DUPLICATE, "timeline 'fixed'");
}

static void a_replacement_keeps_its_turn_and_an_addition_comes_last(void **state) {
    fixture *test = *state;
    put(test, "kits/k/ecs/k.yml", "[system: {name: K, was: Old}, system: {name: L}]");
    put(test, "game.yml", "game: {kits: [k]}");
    put(test, "ecs/a.yml", five);
    put(test, "mod/ecs/m.yml", "[system: {name: M}, system: {name: b}]");
    test->desc.kits_folder = path_of(test, "kits");
    test->desc.mods = (const char *[]){path_of(test, "mod")};
    test->desc.mod_count = 1;
    assert_string_equal(running_order(test, declare(test, "system: {name: k}"), DIO_FIXED), "kLAbCDM");
    assert_string_equal(
        running_order(test, declare(test, "[system: {name: k}, timelines: {fixed: [B, Old]}]"), DIO_FIXED), "bkLACDM");
}

static uint64_t hash_of(fixture *test, const char *members) {
    const char *text = dio_arena_format(
        &test->arena, "[component: {name: c, members: [%s]}, type: {name: tree, members: [kids: list<tree>]}]",
        members);
    return dio_type_hash(dio_schema_component(declare(test, text), "c")->value.type);
}

static void a_layout_hash_covers_what_code_relies_on(void **state) {
    static const char *const others[] = {"b: int, a: list<tree>", "a: float, b: list<tree>", "a: int, b: list<int>",
                                         "a: int", "x: int, b: list<tree>"};
    uint64_t hash = hash_of(*state, "a: int, b: list<tree>");
    assert_true(hash == hash_of(*state, "A: {type: int32, defaultValue: 3, range: [0, 5]}, b: list<tree>"));
    for (size_t i = 0; i < DIO_COUNT(others); i++)
        assert_true(hash != hash_of(*state, others[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_part_of_a_system_is_read),
        GAME_TEST(faults_are_reported_where_they_stand),
        GAME_TEST(a_family_has_a_limit),
        GAME_TEST(a_parallel_system_is_told_what_would_race),
        GAME_TEST(timelines_order_systems),
        GAME_TEST(a_replacement_keeps_its_turn_and_an_addition_comes_last),
        GAME_TEST(a_layout_hash_covers_what_code_relies_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
