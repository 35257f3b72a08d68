// What the tests of physics in 3D share.
#pragma once

#include "bodies.h"

#define FLOOR "  floor: {position: [0, -0.5, 0], static-body: {shape: {box: [200, 1, 200]}}}\n"
#define BALL "shape: {sphere: 0.5}"
#define CRATE "shape: {box: [1, 1, 1]}"
#define HERO(place)                                                                                                    \
    "  hero: {position: " place ", kinematic-body: {shape: {capsule: [0.3, 1.6]}}, character: {speed: 4}}\n"

static inline void assert_at_line(fixture *test, const char *name, dio_vec3 expected, double tolerance, int line) {
    dio_vec3 at = place(test, name);
    if (!(fabsf(at.x - expected.x) <= tolerance && fabsf(at.y - expected.y) <= tolerance &&
          fabsf(at.z - expected.z) <= tolerance))
        print_error("line %d: %s is at [%g, %g, %g]\n", line, name, at.x, at.y, at.z), fail();
}
#define assert_at(test, name, x, y, z, tolerance)                                                                      \
    assert_at_line(test, name, (dio_vec3){(float)(x), (float)(y), (float)(z)}, tolerance, __LINE__)

static inline bool sleeps(fixture *test, const char *name) {
    return number(test, name, "dynamic-body.rest.time") >= 0.5;
}

static inline const char *random_shape(fixture *test, uint64_t *seed, const char *size) {
    switch (random_below(seed, 5)) {
    case 0: return dio_arena_format(&test->arena, "sphere: %s", size);
    case 1: return dio_arena_format(&test->arena, "box: [1, %s, 0.6]", size);
    case 2: return dio_arena_format(&test->arena, "cylinder: [%s, 0.8]", size);
    case 3: return dio_arena_format(&test->arena, "ramp: [%s, %s, %s]", size, size, size);
    default: return "capsule: [0.2, 1]";
    }
}

int run_deep_character_tests(void);
int run_deep_fault_tests(void);
int run_sleep_tests(void);
