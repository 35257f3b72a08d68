// What the tests of physics in 2D and in 3D share. Names are those of nodes in the scene `main`.
#pragma once

#include "fixture.h"

#include "../../modules/physics/components.h"

#include <diorama/saves.h>
#include <diorama/transform.h>

#include <math.h>

#define LISTENS                                                                                                        \
    "note: {}, behavior: {source: hear.lua, on: {collided: hear, region-entered: hear, region-exited: hear, ouch: "    \
    "hear, joint-broke: hear}}"

static inline void play(fixture *test, const char *nodes) {
    put(test, "hear.lua",
        "function hear(event, entity)\n"
        "  local other = event.trigger_data and event.trigger_data.entity\n"
        "  entity.note.text = entity.note.text .. event.type .. ':' .. (other and other.name or '') .. ' '\n"
        "  entity.vars.speed, entity.vars.up = event.speed, event.normal and event.normal.y\n"
        "end");
    put(test, "main.yml", dio_arena_format(&test->arena, "scene:\n%s", nodes));
    start(test);
}

static inline const char *id_of(fixture *test, const char *name) {
    return dio_arena_format(&test->arena, "main/%s", name);
}

static inline dio_vec3 place(fixture *test, const char *name) {
    return dio_world_position(test->world, entity(test, id_of(test, name)));
}

static inline void set(fixture *test, const char *name, const char *property, const char *value) {
    assert_true(try_set(test, id_of(test, name), property, value));
}

static inline double number(fixture *test, const char *name, const char *property) {
    dio_node node;
    double value = NAN;
    assert_true(dio_get_property(test->game, entity(test, id_of(test, name)), property, &test->arena, &node,
                                 &test->diagnostics));
    dio_node_number(&node, &value);
    return value;
}

static inline void near_at(double value, double expected, double tolerance, int line) {
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("line %d: %g is not within %g of %g", line, value, tolerance, expected);
}
#define assert_near(value, expected, tolerance) near_at(value, expected, tolerance, __LINE__)

static inline const character *hero(fixture *test) {
    return dio_get(test->world, entity(test, "main/hero"), component(test, "character"));
}

// From now on, whether it is loaded in place, or into a new game that is then reloaded.
static inline void assert_goes_on_the_same(fixture *test, int ticks) {
    dio_text save = {0};
    assert_true(dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
    step(test, 2 * ticks);
    uint64_t expected = dio_hash(test->game);
    for (int fresh = 0; fresh < 2; fresh++) {
        if (fresh)
            start(test);
        assert_true(dio_load_bytes(test->game, save.bytes, save.length, "save", &test->diagnostics));
        step(test, ticks);
        if (fresh)
            assert_true(dio_reload(test->game, &test->diagnostics));
        step(test, ticks);
        assert_int_equal(dio_hash(test->game), expected);
    }
    dio_text_free(&save);
}
