// The command line: arguments, exit statuses, and faults as `check` prints them.
#include "fixture.h"

#include <string.h>

static const dio_node *printed_json(fixture *test) {
    const dio_node *node =
        dio_parse_text(&test->arena, test->output.bytes, test->output.length, DIO_JSON, &test->diagnostics);
    assert_non_null(node);
    return node;
}

static void wrong_usage_has_status_2_and_prints_no_result(void **state) {
    fixture *test = *state;
    static const char *const cases[][4] = {
        {"a command is needed"},
        {"did you mean 'check'?", "chekc"},
        {"no option '--fast'", "check", "--fast"},
        {"takes no value", "check", "--strict=1"},
        {"'text' or 'json'", "check", "--format", "xml"},
        {"one argument too many", "check", ".", "."},
        {"--ticks needs N", "dump", "--ticks"},
        {"a whole number, not '-1'", "dump", "--ticks=-1"},
        {"needs IN OUT", "convert", "a.yml"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        assert_int_equal(run_diorama(test, NULL, cases[i][1], cases[i][2], cases[i][3]), 2);
        assert_contains(test->errors.bytes, cases[i][0]);
        assert_contains(test->errors.bytes, "usage: diorama");
        assert_string_equal(test->output.bytes, "");
    }
}

static void help_and_the_version_are_results(void **state) {
    fixture *test = *state;
    assert_int_equal(run_diorama(test, NULL, "--version"), 0);
    assert_string_equal(test->output.bytes, "diorama " DIO_VERSION "\n");
    assert_int_equal(run_diorama(test, NULL, "check", "--help"), 0);
    assert_contains(test->output.bytes, "--strict");
}

static void a_fault_has_its_place_caret_hint_and_chain(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene:\n  a:\n    import: orc\n");
    put(test, "orc.yml", "import: beast\n");
    put(test, "beast.yml", "{note: né, helth: 1}\n");
    assert_int_equal(run_diorama(test, NULL, "check"), 1);
    assert_contains(test->errors.bytes, "beast.yml:1:12: error: unknown component");
    assert_contains(test->errors.bytes, "\n    {note: né, helth: 1}\n"
                                        "               ^~~~~\n"
                                        "  hint: did you mean 'health'?\n"
                                        "  orc.yml:1:9: note: imported here\n"
                                        "  main.yml:3:13: note: imported here\n");
    assert_string_equal(test->output.bytes, "1 error\n");
}

static void all_faults_come_once_in_one_run_from_the_top(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n a: {chase: child(x)}\n b: {health: {hp: lots}}\n c: {import: bad}\n d: {import: bad}\n b: {}\n");
    put(test, "bad.yml", "health: {max: 0}");
    put(test, "blueprints/unused.json", "{\"note\": ");
    assert_int_equal(run_diorama(test, NULL, "check", "--format", "json"), 1);
    assert_string_equal(test->errors.bytes, "");
    assert_node(test, printed_json(test),
                "[{file: main.yml, line: 2, code: unknown-entity}, {line: 3, column: 19, code: wrong-type},"
                " {line: 6, code: duplicate, severity: error, hint: null, related: [{file: main.yml, line: 3}]},"
                " {file: bad.yml, code: out-of-range, chain: [{file: main.yml, line: 4}],"
                "  message: 'health.max: 0 is outside the range 1 to 1000'},"
                " {file: blueprints/unused.json, code: bad-syntax}]");
}

static void only_strict_fails_on_a_warning(void **state) {
    fixture *test = *state;
    assert_int_equal(run_diorama(test, NULL, "check", "--strict", "--format=json"), 0);
    assert_string_equal(test->output.bytes, "[]\n");
    put(test, "main.yml", "scene: {a: {sprite: absent.png}}");
    assert_int_equal(run_diorama(test, NULL, "check", test->folder), 0);
    assert_true(dio_starts_with(test->errors.bytes, "main.yml:1:21: warning:"));
    assert_int_equal(run_diorama(test, NULL, "check", "--strict"), 1);
    assert_string_equal(test->output.bytes, "1 warning\n");
}

static void an_excerpt_is_short_and_cannot_command_the_terminal(void **state) {
    fixture *test = *state;
    put(test, "blueprints/long.json", dio_arena_format(&test->arena, "{%5000s\"\\u001b[2J\": 1}", ""));
    assert_int_equal(run_diorama(test, NULL, "check"), 1);
    assert_contains(test->errors.bytes, "long.json:1:5002: error:");
    assert_null(strchr(test->errors.bytes, '\x1B'));
    assert_in_range(test->errors.length, 100, 500);
}

static void dump_prints_the_world_after_its_ticks(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {motion: {velocity: [6]}, sprite: absent.png, children: {b: {chase: parent}}}}");
    assert_int_equal(run_diorama(test, NULL, "dump", "--ticks", "30"), 0);
    assert_node(test, printed_json(test),
                "{tick: 30, entities: [{id: game, owner: null, parent: null, state: null}, {id: main, owner: game},"
                " {id: main/a, components: {transform: {position: [3, 0, 0]}}},"
                " {id: main/a/b, parent: main/a, components: {chase: {target: main/a}}}]}");
    assert_contains(test->errors.bytes, "warning");
}

static void errors_are_printed_whatever_the_log_level(void **state) {
    fixture *test = *state;
    put(test, "config.yml", "telemetry: {logging: No}");
    put(test, "main.yml", "scene: {a: {helth: 1}}");
    static const char *const commands[] = {"dump", "rpc"};
    for (size_t i = 0; i < DIO_COUNT(commands); i++) {
        assert_int_equal(run_diorama(test, NULL, commands[i]), 1);
        assert_contains(test->errors.bytes, "main.yml:1:13: error");
        assert_string_equal(test->output.bytes, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(wrong_usage_has_status_2_and_prints_no_result),
        GAME_TEST(help_and_the_version_are_results),
        GAME_TEST(a_fault_has_its_place_caret_hint_and_chain),
        GAME_TEST(all_faults_come_once_in_one_run_from_the_top),
        GAME_TEST(only_strict_fails_on_a_warning),
        GAME_TEST(an_excerpt_is_short_and_cannot_command_the_terminal),
        GAME_TEST(dump_prints_the_world_after_its_ticks),
        GAME_TEST(errors_are_printed_whatever_the_log_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
