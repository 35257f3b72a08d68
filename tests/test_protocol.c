// JSON-RPC through `diorama rpc`.
#include "fixture.h"

#include <string.h>

typedef struct exchange {
    const char *method, *parameters; // the parameters as a YAML map, in the method's order
    const char *result;              // as YAML; for a call that fails, words of its message
} exchange;

static void put_game(fixture *test) {
    put(test, "game.yml",
        "game: {start: main, scenes: [main, cave], input: {jump: {type: button, default: key.space}}}");
    put(test, "main.yml",
        "scene:\n a: {health: 3, children: {arm: }}\n b: {triggers: {hit: hurt, action: up}, "
        "states: {hurt: {}, up: {}}}");
    put(test, "cave.yml", "scene: {bat: }");
    put(test, "orc.yml", "health: $(hp: 5)");
    put(test, "poison.yml", "+health: {max: $(max: 2)}");
}

static void add_request(fixture *test, const char *method, const char *parameters, bool by_name, dio_text *input) {
    const dio_node *named = yaml(test, parameters);
    dio_node listed = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < named->count; i++)
        dio_list_node_add(&test->arena, &listed, named->entries[i].value);
    dio_text_format(input, "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\", \"params\": ", method);
    dio_write_json(by_name ? named : &listed, false, input);
    dio_text_add(input, "}\n");
}

// Returns the answers as a list, and frees the input.
static dio_node converse(fixture *test, dio_text *input) {
    assert_int_equal(run_diorama(test, input->bytes, "rpc"), 0);
    dio_text_free(input);
    dio_node answers = dio_make_list(NULL, 0);
    for (const char *line = test->output.bytes, *end; (end = strchr(line, '\n')); line = end + 1) {
        const dio_node *answer = dio_parse_text(&test->arena, line, (size_t)(end - line), DIO_JSON, &test->diagnostics);
        assert_non_null(answer);
        dio_list_node_add(&test->arena, &answers, *answer);
    }
    return answers;
}

static void every_method_works_by_position_and_by_name(void **state) {
    fixture *test = *state;
    static const exchange calls[] = {
        {"dump", "{}", "{tick: 0, entities: [{id: game}, {id: main}, {id: main/a}, {id: main/a/arm}, {id: main/b}]}"},
        {"step", "{}", "1"},
        {"step", "{ticks: 4}", "5"},
        {"get", "{id: main/a, property: health}", "{hp: 3, max: 10}"},
        {"explain", "{id: main/a, property: health.hp}", "[{file: main.yml, line: 2, value: 3}]"},
        {"set", "{id: main/b, property: chase, value: {target: main/a/arm}}", "null"},
        {"get", "{id: main/b, property: chase.target}", "main/a/arm"},
        {"has", "{id: main/b, component: chase}", "true"},
        {"has", "{id: main/c}", "false"},
        {"spawn", "{blueprint: orc, parameters: {hp: 9}, owner: main/b}", "orc@1"},
        {"get", "{id: orc@1, property: owner}", "main/b"},
        {"attach", "{id: orc@1, blueprint: poison, parameters: {max: 4}}", "null"},
        {"get", "{id: orc@1, property: health}", "{hp: 9, max: 4}"},
        {"detach", "{id: orc@1, blueprint: poison}", "null"},
        {"get", "{id: orc@1, property: health.max}", "10"},
        {"clone", "{id: orc@1}", "orc@2"},
        {"remove", "{id: orc@1, component: health}", "null"},
        {"find", "{component: health}", "[main/a, orc@2]"},
        {"destroy", "{id: main/a}", "null"},
        {"count", "{component: health}", "1"},
        {"get", "{id: main/b, property: chase.target}", "null"},
        {"send", "{type: hit, data: {by: 1}, to: main/b}", "null"},
        {"step", "{}", "6"},
        {"get", "{id: main/b, property: state}", "hurt"},
        {"input", "{control: key.space, value: 1}", "null"},
        {"step", "{}", "7"},
        {"get", "{id: main/b, property: state}", "up"},
        {"scene", "{name: cave}", "null"},
        {"get", "{id: game, property: children}", "[cave]"},
    };
    put_game(test);
    for (int by_name = 0; by_name < 2; by_name++) {
        dio_text input = {0};
        for (size_t i = 0; i < DIO_COUNT(calls); i++)
            add_request(test, calls[i].method, calls[i].parameters, by_name, &input);
        dio_node answers = converse(test, &input);
        assert_int_equal(answers.count, DIO_COUNT(calls));
        for (size_t i = 0; i < DIO_COUNT(calls); i++)
            assert_node(test, &answers.items[i],
                        dio_arena_format(&test->arena, "{jsonrpc: '2.0', id: 1, result: %s}", calls[i].result));
    }
}

static const char *result_text(const dio_node *answer) {
    const dio_node *result = dio_node_find(answer, "result");
    assert_non_null(result);
    return result->text;
}

static void a_failed_call_says_why_and_changes_nothing(void **state) {
    fixture *test = *state;
    static const exchange calls[] = {
        {"step", "{ticks: -1}", "a whole number"},
        {"get", "{id: main/aa, property: id}", "did you mean 'main/a'?"},
        {"set", "{id: main/a, property: health, value: {hp: 1, max: 0}}", "1 to 1000"},
        {"set", "{id: main/b, property: health, value: {hp: x}}", "a whole number"},
        {"set", "{id: main/a, property: parent, value: main/a/arm}", "cycle"},
        {"set", "{id: main/b, property: state, value: hrut}", "hurt"},
        {"has", "{id: main/a, component: helth}", "health"},
        {"remove", "{id: main/b, component: health}", "no component"},
        {"destroy", "{id: game}", "cannot be destroyed"},
        {"count", "{component: position}", "transform"},
        {"spawn", "{blueprint: orc, parameters: {hp: x}}", "health.hp"},
        {"spawn", "{blueprint: orc, parameters: {}, owner: nobody}", "nobody"},
        {"clone", "{id: nobody}", "nobody"},
        {"attach", "{id: main/a, blueprint: poison, parameters: {max: 0}}", "1 to 1000"},
        {"detach", "{id: main/a, blueprint: poison}", "poison"},
        {"send", "{type: hit, data: {}, to: nobody}", "nobody"},
        {"input", "{control: key.spcae, value: 1}", "key.space"},
        {"scene", "{name: cove}", "cave"},
    };
    put_game(test);
    dio_text input = {0};
    for (size_t i = 0; i < DIO_COUNT(calls); i++) {
        add_request(test, "hash", "{}", false, &input);
        add_request(test, calls[i].method, calls[i].parameters, false, &input);
    }
    add_request(test, "hash", "{}", false, &input);
    add_request(test, "spawn", "{blueprint: orc}", false, &input);
    add_request(test, "hash", "{}", false, &input);
    dio_node answers = converse(test, &input);
    assert_int_equal(answers.count, 2 * DIO_COUNT(calls) + 3);
    for (size_t i = 0; i < DIO_COUNT(calls); i++) {
        const dio_node *answer = &answers.items[2 * i + 1];
        assert_node(test, answer, "{error: {code: -32000}}");
        assert_contains(dio_node_find(dio_node_find(answer, "error"), "message")->text, calls[i].result);
        assert_string_equal(result_text(answer + 1), result_text(answers.items));
    }
    assert_string_equal(result_text(&answers.items[answers.count - 2]), "orc@1");
    assert_string_not_equal(result_text(&answers.items[answers.count - 1]), result_text(answers.items));
}

static void a_malformed_line_gets_its_code_and_the_next_is_served(void **state) {
    fixture *test = *state;
    dio_text input = {0};
    dio_text_add(&input, "{\"id\": 1, \"method\"\n"
                         "\xFF\n"
                         "[]\n"
                         "{\"id\": 2}\n"
                         "{\"id\": true, \"method\": \"step\"}\n"
                         "{\"jsonrpc\": \"1.0\", \"id\": 3, \"method\": \"step\"}\n"
                         "{\"id\": 4, \"method\": \"setp\"}\n"
                         "{\"id\": 5, \"method\": \"get\", \"params\": [\"game\"]}\n"
                         "{\"id\": 6, \"method\": \"step\", \"params\": [1, 2]}\n"
                         "{\"id\": 7, \"method\": \"step\", \"params\": {\"tick\": 1}}\n"
                         "{\"id\": 8, \"method\": \"step\", \"params\": 1}\n"
                         "{\"id\": 9, \"method\": \"has\", \"params\": [[]]}\n"
                         " \r\n"
                         "{\"id\": \"last\", \"method\": \"step\"}");
    dio_node answers = converse(test, &input);
    assert_node(test, &answers,
                "[{id: null, error: {code: -32700}}, {error: {code: -32700}}, {error: {code: -32600}},"
                " {id: 2, error: {code: -32600}}, {id: null, error: {code: -32600}}, {id: 3, error: {code: -32600}},"
                " {id: 4, error: {code: -32601}}, {id: 5, error: {code: -32602}}, {id: 6, error: {code: -32602}},"
                " {id: 7, error: {code: -32602}}, {id: 8, error: {code: -32602}}, {id: 9, error: {code: -32602}},"
                " {id: last, result: 1}]");
}

static void a_parameter_that_cannot_be_read_keeps_the_id(void **state) {
    fixture *test = *state;
    char opening[201] = {0}, closing[201] = {0};
    dio_text input = {0};
    dio_text_format(&input, "{\"id\": 1, \"method\": \"step\", \"params\": %s%s}\n", (char *)memset(opening, '[', 200),
                    (char *)memset(closing, ']', 200));
    dio_text_add(&input, "{\"method\": \"has\", \"params\": [\"]\\\"\\u0000\\\\\"], \"id\": 2}\n"
                         "{\"id\": 3, \"method\": \"step\", \"params\": {\"ticks\": NaN}}\n");
    dio_node answers = converse(test, &input);
    assert_node(test, &answers,
                "[{id: 1, error: {code: -32700}}, {id: 2, error: {code: -32700}}, {id: 3, error: {code: -32700}}]");
}

static void notifications_and_batches_follow_the_standard(void **state) {
    fixture *test = *state;
    dio_text input = {0};
    dio_text_add(&input, "{\"method\": \"step\"}\r\n"
                         "[{\"method\": \"step\"}, {\"method\": \"destroy\", \"params\": [\"nobody\"]}]\n"
                         "[{\"id\": 1, \"method\": \"step\"}, {\"method\": \"step\"}, 7]\n");
    dio_node answers = converse(test, &input);
    assert_node(test, &answers, "[[{id: 1, result: 3}, {id: null, error: {code: -32600}}]]");
    assert_contains(test->errors.bytes, "nobody");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_method_works_by_position_and_by_name),
        GAME_TEST(a_failed_call_says_why_and_changes_nothing),
        GAME_TEST(a_malformed_line_gets_its_code_and_the_next_is_served),
        GAME_TEST(a_parameter_that_cannot_be_read_keeps_the_id),
        GAME_TEST(notifications_and_batches_follow_the_standard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
