#include "protocol.h"

#include <string.h>

enum error_code {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    NO_METHOD = -32601,
    INVALID_PARAMETERS = -32602,
    CALL_FAILED = -32000
};

static const method *find_method(const responder *self, const dio_node *name, dio_diagnostics *diagnostics) {
    dio_suggestion suggestion = {.wanted = name->text};
    for (size_t i = 0; self->method_at(i); i++) {
        if (strcmp(self->method_at(i)->name, name->text) == 0)
            return self->method_at(i);
        dio_suggest(&suggestion, self->method_at(i)->name);
    }
    dio_hint_suggestion(diagnostics,
                        dio_report(diagnostics, DIO_UNKNOWN_NAME, DIO_NOWHERE, "there is no method '%s'", name->text),
                        suggestion);
    return NULL;
}

static void take_parameter(const method *called, uint32_t index, const dio_node *value, request *asked) {
    static const struct {
        dio_node_kind kind;
        const char *name;
    } wanted[] = {
        [TEXT] = {DIO_NODE_SCALAR, "text"}, [MAP] = {DIO_NODE_MAP, "a map"}, [LIST] = {DIO_NODE_LIST, "a list"}};
    const char *name = called->parameters[index].name;
    parameter_type type = called->parameters[index].type;
    char buffer[DIO_MAX_NAME];
    if (value && value->kind == DIO_NODE_NULL && (type != ANY_VALUE || (int)index >= called->required))
        value = NULL;
    if (!value && (int)index < called->required)
        dio_report(asked->diagnostics, DIO_MISSING_KEY, DIO_NOWHERE, "'%s' needs the parameter '%s'", called->name,
                   name);
    else if (value && type != ANY_VALUE && value->kind != wanted[type].kind)
        dio_report(asked->diagnostics, DIO_WRONG_TYPE, DIO_NOWHERE, "'%s' is %s, not %s", name, wanted[type].name,
                   dio_node_describe(value, buffer));
    asked->parameters[index] = value;
}

static bool take_parameters(const method *called, const dio_node *given, request *asked) {
    const char *names[MOST_PARAMETERS + 1] = {0};
    uint32_t count = 0;
    for (; count < MOST_PARAMETERS && called->parameters[count].name; count++)
        names[count] = called->parameters[count].name;
    bool listed = given && given->kind == DIO_NODE_LIST;
    if (listed && given->count > count)
        dio_report(asked->diagnostics, DIO_WRONG_TYPE, DIO_NOWHERE, "'%s' takes at most %u parameters, not %u",
                   called->name, count, given->count);
    else if (given && given->kind == DIO_NODE_SCALAR)
        dio_report_expected(asked->diagnostics, given, "a list or a map of parameters");
    else if (given && given->kind == DIO_NODE_MAP)
        dio_node_check_keys(given, names, "the parameters", asked->diagnostics);
    for (uint32_t i = 0; i < count; i++) {
        const dio_entry *named = dio_node_find_key(given, names[i]);
        take_parameter(called, i, named ? &named->value : listed && i < given->count ? &given->items[i] : NULL, asked);
    }
    return !asked->diagnostics->failures;
}

static bool is_id(const dio_node *node) {
    double number;
    return node->kind == DIO_NODE_NULL ||
           (node->kind == DIO_NODE_SCALAR && (node->style == DIO_QUOTED || dio_node_number(node, &number)));
}

int dispatch_request(const responder *self, request *asked, const dio_node *message, dio_node *result) {
    const dio_node *name = dio_node_find(message, "method"), *version = dio_node_find(message, "jsonrpc"),
                   *id = dio_node_find(message, "id");
    if (!name || name->kind != DIO_NODE_SCALAR || name->style != DIO_QUOTED || (id && !is_id(id)) ||
        (version && (version->kind != DIO_NODE_SCALAR || strcmp(version->text, "2.0") != 0))) {
        dio_report(asked->diagnostics, DIO_WRONG_TYPE, DIO_NOWHERE,
                   "a request is {\"jsonrpc\": \"2.0\", \"id\": ID, \"method\": NAME, \"params\": [...]}");
        return INVALID_REQUEST;
    }
    const method *called = find_method(self, name, asked->diagnostics);
    if (!called)
        return NO_METHOD;
    if (!take_parameters(called, dio_node_find(message, "params"), asked))
        return INVALID_PARAMETERS;
    *result = self->invoke ? self->invoke(called, asked) : called->call(asked);
    if (asked->game)
        dio_game_settle(asked->game);
    return asked->diagnostics->failures ? CALL_FAILED : 0;
}

static dio_node make_answer(const dio_node *id, int code, dio_node result, const dio_diagnostics *diagnostics,
                            dio_arena *arena) {
    dio_node answer = dio_make_map(NULL, 0), error = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &answer, "jsonrpc", dio_make_string(arena, "2.0"));
    dio_map_node_add(arena, &answer, "id", id && is_id(id) ? *id : dio_make_null());
    if (code) {
        dio_text message = {0};
        dio_diagnostics_print(diagnostics, DIO_ERROR, &message);
        dio_text_truncate(&message, message.length - 1);
        dio_map_node_add(arena, &error, "code", dio_make_integer(arena, code));
        dio_map_node_add(arena, &error, "message", dio_make_string(arena, dio_text_string(&message)));
        dio_text_free(&message);
    }
    dio_map_node_add(arena, &answer, code ? "error" : "result", code ? error : result);
    return answer;
}

static void answer_request(const responder *self, const dio_node *message, dio_arena *arena, dio_node *answers) {
    dio_diagnostics diagnostics = {0};
    request asked = {.game = self->game, .arena = arena, .diagnostics = &diagnostics, .context = self->context};
    dio_node result = dio_make_null();
    int code = dispatch_request(self, &asked, message, &result);
    const dio_node *id = dio_node_find(message, "id");
    bool answered = id || code == INVALID_REQUEST;
    if (answered)
        dio_list_node_add(arena, answers, make_answer(id, code, result, &diagnostics, arena));
    if (asked.game && (!code || !answered))
        dio_log_diagnostics(asked.game, &diagnostics);
    dio_diagnostics_free(&diagnostics);
}

// A client waits for its id. So where a message cannot be read, it is tried again with its lists and maps left empty:
// the fault is mostly in a parameter.
static const dio_node *salvage_id(const char *message, size_t length, dio_arena *arena) {
    dio_text outer = {0};
    int64_t depth = 0;
    bool quoted = false, escaped = false;
    for (const char *at = message; at < message + length; at++) {
        depth -= !quoted && (*at == ']' || *at == '}');
        if (depth < 2)
            dio_text_put(&outer, *at);
        depth += !quoted && (*at == '[' || *at == '{');
        quoted ^= *at == '"' && !escaped;
        escaped = quoted && !escaped && *at == '\\';
    }
    dio_diagnostics ignored = {0};
    const dio_node *root = dio_parse_text(arena, dio_text_string(&outer), outer.length, DIO_JSON, &ignored);
    dio_diagnostics_free(&ignored);
    dio_text_free(&outer);
    return dio_node_find(root, "id");
}

void answer_message(const responder *self, const char *message, size_t length, dio_text *answer) {
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    const dio_node *root = dio_parse_text(&arena, message, length, DIO_JSON, &diagnostics);
    dio_node answers = dio_make_list(NULL, 0);
    bool batch = root && !diagnostics.failures && root->kind == DIO_NODE_LIST && root->count;
    if (!root || diagnostics.failures)
        dio_list_node_add(
            &arena, &answers,
            make_answer(salvage_id(message, length, &arena), PARSE_ERROR, dio_make_null(), &diagnostics, &arena));
    else
        for (uint32_t i = 0; i < (batch ? root->count : 1); i++)
            answer_request(self, batch ? &root->items[i] : root, &arena, &answers);
    if (answers.count)
        dio_write_json(batch ? &answers : answers.items, false, answer);
    dio_diagnostics_free(&diagnostics);
    dio_arena_free(&arena);
}
