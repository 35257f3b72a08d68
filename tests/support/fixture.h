// What the tests share: a game in a folder of its own, and assertions about it.
//
//     static void a_patch_keeps_other_fields(void **state) {
//         fixture *test = *state;
//         put(test, "main.yml", "scene: {a: {health: {max: 5}}}");
//         start(test);
//         assert_property(test, "main/a", "health", "{hp: 10, max: 5}");
//     }
//
// The folder starts with a game.yml whose one scene is main.yml, an empty main.yml, and these components:
// health {hp: 10, max: 10 (1 to 1000)}, note {text}, chase {target}, bag {items} and tally {n, time}.
#pragma once

#include <diorama/module.h>
#include <diorama/properties.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct fixture {
    const char *folder;
    dio_game_desc desc; // with the engine's modules and kits; a test may change it before it starts the game
    dio_game *game;
    dio_world *world;
    dio_diagnostics diagnostics;
    dio_text log;
    dio_text output, errors; // of the last command
    dio_arena arena;
} fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define GAME_TEST(function) cmocka_unit_test_setup_teardown(function, fixture_set_up, fixture_tear_down)

// Paths are relative to the folder.
const char *path_of(fixture *test, const char *path);
void put(fixture *test, const char *path, const char *text);
void put_bytes(fixture *test, const char *path, const void *bytes, size_t size);
const char *contents(fixture *test, const char *path);

// Loads and starts the game, in place of any that is running, and fails the test if it has errors.
void start(fixture *test);
void step(fixture *test, int ticks);
// Runs `check`, and leaves only its faults in the diagnostics. Returns whether there were no errors.
bool check(fixture *test);
// Runs a program in the folder with this standard input, which may be null, and returns its exit status. The words
// end with a null.
int run_program(fixture *test, const char *input, const char *const *words);
#define run_diorama(test, input, ...)                                                                                  \
    run_program(test, input, (const char *const[]){DIORAMA_COMMAND, __VA_ARGS__, NULL})

// In all of these, a value is written as YAML.
const dio_node *yaml(fixture *test, const char *text);
dio_entity entity(fixture *test, const char *id);
bool exists(fixture *test, const char *id);
const dio_component *component(fixture *test, const char *name);
bool has(fixture *test, const char *id, const char *component_name);
// These three return whether they worked, and leave only their own faults in the diagnostics.
bool try_set(fixture *test, const char *id, const char *property, const char *value);
bool try_send(fixture *test, const char *type, const char *data, const char *to);
// Returns the new id, or null. `arguments` may be null.
const char *try_spawn(fixture *test, const char *blueprint, const char *arguments);

// A seeded generator for property tests, from 0 up to but not including `bound`.
uint32_t random_below(uint64_t *seed, uint32_t bound);

// Numbers match within 0.001, and a map may have more keys than are expected.
#define assert_node(test, node, expected) assert_node_at(test, node, expected, __FILE__, __LINE__)
#define assert_property(test, id, property, expected)                                                                  \
    assert_property_at(test, id, property, expected, __FILE__, __LINE__)
// That the diagnostics have a fault with this code whose printed form holds `words`, such as "main.yml:4:".
#define assert_fault(test, code, words) assert_fault_at(test, code, words, __FILE__, __LINE__)
#define assert_contains(text, words) assert_contains_at(text, words, __FILE__, __LINE__)
// That `check` finds no errors and no warnings.
#define assert_clean(test) assert_clean_at(test, __FILE__, __LINE__)

void assert_node_at(fixture *test, const dio_node *node, const char *expected, const char *file, int line);
void assert_property_at(fixture *test, const char *id, const char *property, const char *expected, const char *file,
                        int line);
void assert_fault_at(fixture *test, dio_code code, const char *words, const char *file, int line);
void assert_contains_at(const char *text, const char *words, const char *file, int line);
void assert_clean_at(fixture *test, const char *file, int line);
