#include "fixture.h"

#include <diorama/events.h>
#include <diorama/modules.h>
#include <diorama/spawn.h>

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char declarations[] = "component: {name: health, members: [hp: {type: int, defaultValue: 10}, max: {type: "
                                   "int, defaultValue: 10, range: [1, 1000]}]}\n"
                                   "---\ncomponent: {name: note, members: [text: string]}\n"
                                   "---\ncomponent: {name: chase, members: [target: entity]}\n"
                                   "---\ncomponent: {name: bag, members: [items: list<string>]}\n"
                                   "---\ncomponent: {name: tally, members: [n: int, time: float]}\n";

static void keep_log(void *context, dio_log_level level, const char *text) {
    (void)level;
    dio_text_format(context, "%s\n", text);
}

int fixture_set_up(void **state) {
    fixture *test = *state = dio_allocate(sizeof *test);
    const char *temporary = getenv("TMPDIR");
    test->folder = mkdtemp(dio_arena_format(&test->arena, "%s/diorama-test-XXXXXX", temporary ? temporary : "/tmp"));
    if (!test->folder)
        return -1;
    test->desc = (dio_game_desc){
        .path = test->folder, .kits_folder = DIORAMA_SOURCE "/kits", .log = keep_log, .log_context = &test->log};
    test->desc.modules = dio_engine_modules(&test->desc.module_count);
    put(test, "game.yml", "game: {name: Test, scenes: [source: main.yml]}\n");
    put(test, "main.yml", "scene: {}\n");
    put(test, "ecs/test.yml", declarations);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int fixture_tear_down(void **state) {
    fixture *test = *state;
    dio_game_destroy(test->game);
    int status = nftw(test->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    dio_diagnostics_free(&test->diagnostics);
    dio_text_free(&test->log);
    dio_text_free(&test->output);
    dio_text_free(&test->errors);
    dio_arena_free(&test->arena);
    free(test);
    return status;
}

static const char *printed_faults(fixture *test) {
    dio_text text = {0};
    dio_diagnostics_print(&test->diagnostics, DIO_NOTE, &text);
    const char *kept = dio_arena_string(&test->arena, text.bytes, text.length);
    dio_text_free(&text);
    return kept;
}

static dio_diagnostics *fresh_diagnostics(fixture *test) {
    dio_diagnostics_free(&test->diagnostics);
    return &test->diagnostics;
}

const char *path_of(fixture *test, const char *path) {
    return dio_arena_format(&test->arena, "%s/%s", test->folder, path);
}

// Not through dio_write_file, whose waiting for the disk would be most of a test's time.
void put_bytes(fixture *test, const char *path, const void *bytes, size_t size) {
    char *location = dio_arena_format(&test->arena, "%s/%s", test->folder, path);
    for (char *slash = location + strlen(test->folder); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(location, 0777);
    }
    FILE *file = fopen(location, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void put(fixture *test, const char *path, const char *text) {
    put_bytes(test, path, text, strlen(text));
}

const char *contents(fixture *test, const char *path) {
    dio_text text = {0};
    if (!dio_read_file(path_of(test, path), &text, fresh_diagnostics(test)))
        fail_msg("%s", printed_faults(test));
    const char *kept = dio_arena_string(&test->arena, text.bytes, text.length);
    dio_text_free(&text);
    return kept;
}

void start(fixture *test) {
    dio_game_destroy(test->game);
    test->game = dio_game_load(&test->desc, fresh_diagnostics(test));
    if (!test->game || !dio_game_start(test->game, NULL, &test->diagnostics))
        fail_msg("the game does not start:\n%s", printed_faults(test));
    test->world = dio_game_world(test->game);
}

void step(fixture *test, int ticks) {
    while (ticks-- > 0)
        dio_game_step(test->game);
}

bool check(fixture *test) {
    return dio_game_check(&test->desc, fresh_diagnostics(test));
}

static void read_back(FILE *file, dio_text *into) {
    char buffer[4096];
    dio_text_truncate(into, 0);
    dio_text_add(into, "");
    rewind(file);
    for (size_t count; (count = fread(buffer, 1, sizeof buffer, file));)
        dio_text_append(into, buffer, count);
    fclose(file);
}

int run_program(fixture *test, const char *input, const char *const *words) {
    FILE *streams[] = {tmpfile(), tmpfile(), tmpfile()};
    assert_true(streams[0] && streams[1] && streams[2]);
    fputs(input ? input : "", streams[0]);
    rewind(streams[0]);
    pid_t child = fork();
    if (!child) {
        for (int i = 0; i < 3; i++)
            dup2(fileno(streams[i]), i);
        // What the program stores for its user stays in the test's folder.
        if (chdir(test->folder) == 0 && setenv("XDG_CONFIG_HOME", path_of(test, ".config"), 1) == 0)
            execvp(words[0], (char *const *)words);
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    fclose(streams[0]);
    read_back(streams[1], &test->output);
    read_back(streams[2], &test->errors);
    if (!WIFEXITED(status) || strstr(test->errors.bytes, "Sanitizer") || strstr(test->errors.bytes, "runtime error:"))
        fail_msg("%s crashed:\n%s", words[0], test->errors.bytes);
    return WEXITSTATUS(status);
}

const dio_node *yaml(fixture *test, const char *text) {
    dio_diagnostics diagnostics = {0};
    const dio_node *node = text ? dio_parse_text(&test->arena, text, strlen(text), DIO_YAML, &diagnostics) : NULL;
    if (diagnostics.failures)
        fail_msg("the test's own YAML is wrong: %s", text);
    return node;
}

dio_entity entity(fixture *test, const char *id) {
    dio_entity found = dio_find_entity(test->game, id, NULL);
    if (!found)
        fail_msg("there is no entity '%s'", id);
    return found;
}

bool exists(fixture *test, const char *id) {
    return dio_find_entity(test->game, id, NULL);
}

const dio_component *component(fixture *test, const char *name) {
    const dio_component *found = dio_schema_component(dio_game_schema(test->game), name);
    if (!found)
        fail_msg("there is no component '%s'", name);
    return found;
}

bool has(fixture *test, const char *id, const char *component_name) {
    return dio_get(test->world, entity(test, id), component(test, component_name));
}

bool try_set(fixture *test, const char *id, const char *property, const char *value) {
    bool good =
        dio_set_property(test->game, entity(test, id), property, yaml(test, value), true, fresh_diagnostics(test));
    dio_game_settle(test->game);
    return good;
}

bool try_send(fixture *test, const char *type, const char *data, const char *to) {
    dio_event_desc desc = {.type = type, .data = yaml(test, data), .to = to ? entity(test, to) : 0, .bounded = true};
    return dio_send(test->game, &desc, fresh_diagnostics(test));
}

const char *try_spawn(fixture *test, const char *blueprint, const char *arguments) {
    dio_factory *from = dio_find_factory(test->game, blueprint, NULL, fresh_diagnostics(test));
    dio_entity root = dio_spawn_with(from, 0, yaml(test, arguments), &test->diagnostics);
    dio_game_settle(test->game);
    return dio_entity_id(test->game, root, &test->arena);
}

uint32_t random_below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

static bool matches(const dio_node *expected, const dio_node *actual) {
    double wanted, got;
    if (!actual || expected->kind != actual->kind)
        return false;
    if (expected->kind == DIO_NODE_SCALAR && expected->style == DIO_PLAIN && dio_node_number(expected, &wanted))
        return actual->style == DIO_PLAIN && dio_node_number(actual, &got) && fabs(wanted - got) <= 1e-3;
    if (expected->kind == DIO_NODE_SCALAR)
        return strcmp(expected->text, actual->text) == 0 &&
               (expected->style == DIO_PLAIN || actual->style != DIO_PLAIN);
    for (uint32_t i = 0; expected->kind == DIO_NODE_MAP && i < expected->count; i++)
        if (!matches(&expected->entries[i].value, dio_node_find(actual, expected->entries[i].key.text)))
            return false;
    for (uint32_t i = 0; expected->kind == DIO_NODE_LIST && i < expected->count && i < actual->count; i++)
        if (!matches(&expected->items[i], &actual->items[i]))
            return false;
    return expected->kind == DIO_NODE_NULL || expected->count == actual->count ||
           (expected->kind == DIO_NODE_MAP && expected->count);
}

void assert_node_at(fixture *test, const dio_node *node, const char *expected, const char *file, int line) {
    if (matches(yaml(test, expected), node))
        return;
    dio_text actual = {0};
    if (node)
        dio_write_json(node, false, &actual);
    print_error("expected %s\n but got %s\n%s", expected, dio_text_string(&actual), dio_text_string(&test->log));
    dio_text_free(&actual);
    _fail(file, line);
}

void assert_property_at(fixture *test, const char *id, const char *property, const char *expected, const char *file,
                        int line) {
    dio_node value;
    dio_entity found = dio_find_entity(test->game, id, fresh_diagnostics(test));
    if (found && dio_get_property(test->game, found, property, &test->arena, &value, &test->diagnostics)) {
        assert_node_at(test, &value, expected, file, line);
        return;
    }
    print_error("%s", printed_faults(test));
    _fail(file, line);
}

void assert_fault_at(fixture *test, dio_code code, const char *words, const char *file, int line) {
    bool found = false;
    for (uint32_t i = 0; i < test->diagnostics.list.count && !found; i++) {
        dio_text text = {0};
        dio_diagnostic_print(test->diagnostics.list.items[i], &text);
        found = test->diagnostics.list.items[i]->code == code && strstr(text.bytes, words);
        dio_text_free(&text);
    }
    if (found)
        return;
    print_error("no %s fault mentions '%s' among:\n%s", dio_code_name(code), words, printed_faults(test));
    _fail(file, line);
}

void assert_contains_at(const char *text, const char *words, const char *file, int line) {
    if (text && strstr(text, words))
        return;
    print_error("'%s' is not in:\n%s\n", words, text ? text : "");
    _fail(file, line);
}

void assert_clean_at(fixture *test, const char *file, int line) {
    if (check(test) && !test->diagnostics.warnings)
        return;
    print_error("%s", printed_faults(test));
    _fail(file, line);
}
