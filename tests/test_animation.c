// Clips, following, particles and the view, all of which play with no display.
#include "fixture.h"

#include <diorama/components.h>
#include <diorama/input.h>
#include <diorama/saves.h>
#include <diorama/view.h>

#include <math.h>

static void put_sheet(fixture *test, const char *tags) {
    dio_text text = {0};
    dio_text_add(&text, "{\"frames\": [");
    for (int i = 0; i < 4; i++)
        dio_text_format(&text, "{\"frame\": {\"x\": %d, \"y\": 0, \"w\": 8, \"h\": 8}, \"duration\": %d},", i * 8,
                        i ? 50 : 100);
    dio_text_format(&text, "],\n\"meta\": {\"image\": \"C:\\\\art\\\\hero.png\", \"frameTags\": [\n%s]}}", tags);
    put(test, "art/hero.json", text.bytes);
    put(test, "art/hero.png", "");
    dio_text_free(&text);
}

// The frame after each stretch of ticks, as digits.
static const char *frames_of(fixture *test, const char *id, int ticks, int count) {
    char *digits = dio_arena_allocate(&test->arena, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        step(test, ticks);
        digits[i] =
            (char)('0' +
                   ((const dio_sprite *)dio_get(test->world, entity(test, id), component(test, "sprite")))->frame);
    }
    return digits;
}

static void clips_loop_finish_and_lead_on(void **state) {
    fixture *test = *state;
    put(test, "a.lua",
        "function done(event, e) e.note.text = e.note.text .. event.clip end\n"
        "function go(event, e) animation.play(e, event.clip, event.again) end");
    put(test, "main.yml",
        "scene: {a: {note: , behavior: {source: a.lua, on: {animation-finished: done, go: go}}, animation: {clips: {"
        "idle: [[4, 5]], hit: {from: 3, to: 1, next: idle}, die: {frames: [7, 8], fps: 5, once: yes}}}}}");
    start(test);
    assert_string_equal(frames_of(test, "main/a", 6, 3), "545");
    assert_true(try_set(test, "main/a", "animation.clip", "hit"));
    assert_string_equal(frames_of(test, "main/a", 3, 8), "32211445");
    assert_true(try_send(test, "go", "{clip: die}", NULL));
    assert_string_equal(frames_of(test, "main/a", 6, 8), "78888888");
    assert_true(try_send(test, "go", "{clip: die}", NULL));
    assert_string_equal(frames_of(test, "main/a", 1, 2), "88");
    assert_property(test, "main/a", "note.text", "hitdie");
    assert_true(try_send(test, "go", "{clip: die, again: true}", NULL) && try_send(test, "go", "{clip: idel}", NULL));
    assert_true(try_set(test, "game", "time-aware.time-scale", "0.5"));
    assert_string_equal(frames_of(test, "main/a", 12, 2), "78");
    assert_contains(test->log.bytes, "did you mean 'idle'");
}

static void tags_have_their_timing_direction_and_repeats(void **state) {
    fixture *test = *state;
    put_sheet(test,
              "{\"name\": \"all\", \"from\": 0, \"to\": 3, \"direction\": \"forward\"},"
              "{\"name\": \"sway\", \"from\": 1, \"to\": 3, \"direction\": \"pingpong\"},"
              "{\"name\": \"back\", \"from\": 1, \"to\": 3, \"direction\": \"pingpong_reverse\", \"repeat\": \"2\"}");
    put(test, "main.yml", "scene: {a: {sprite: {sheet: art/hero.json}, animation: }}");
    assert_clean(test);
    start(test);
    assert_string_equal(frames_of(test, "main/a", 3, 7), "0123001");
    assert_true(try_set(test, "main/a", "animation.clip", "sway"));
    assert_string_equal(frames_of(test, "main/a", 3, 6), "232123");
    assert_true(try_set(test, "main/a", "animation.clip", "back"));
    assert_string_equal(frames_of(test, "main/a", 3, 7), "2123333");
    put_sheet(test, "{\"name\": \"new\", \"from\": 1, \"to\": 2}");
    put(test, "main.yml",
        "scene: {a: {sprite: {sheet: art/hero.json}, animation: {clip: new, clips: {new: {once: yes}}}}}");
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_string_equal(frames_of(test, "main/a", 2, 4), "1222");
}

static void faults_in_sheets_and_clips_have_their_places(void **state) {
    fixture *test = *state;
    put_sheet(test, "{\"name\": \"run\", \"from\": 0, \"to\": 4}");
    put(test, "main.yml",
        "scene:\n  a:\n    sprite: {sheet: art/hero.json}\n    animation: {clip: rnu, clips: {b: [[9]]}}");
    assert_false(check(test));
    assert_fault(test, DIO_WRONG_TYPE, "art/hero.json:3:");
    put_sheet(test, "{\"name\": \"run\", \"from\": 0, \"to\": 3}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_NAME, "main.yml:4:");
    assert_fault(test, DIO_OUT_OF_RANGE, "the sheet's last is 3");
    put(test, "art/hero.json", "[]");
    assert_false(check(test));
    assert_fault(test, DIO_MISSING_KEY, "needs 'frames'");
    put(test, "game.yml", "game:\n  scenes: [{source: main.yml, attributes: {render-layer: top}}]");
    assert_false(check(test));
    assert_fault(test, DIO_WRONG_TYPE, "game.yml:2:");
}

static void staging_that_would_show_nothing_is_reported(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene:\n  a: {sprite: , shadow-caster: }\n  b: {camera: {near: 5, far: 1}}\n  c: {light-map: }\n"
        "  d: {shadow-map: }\n  e: {camera: {field-of-view: 60}}\n"
        "  f: {character: , dynamic-body: {shape: {sphere: 1}}}\n"
        "  lamp: {sprite: , light-source: , shadow-caster: , light-map: {shape: {circle: 1}}}\n");
    assert_false(check(test));
    assert_fault(test, DIO_LIKELY_SLIP, "needs dynamic-shadow");
    assert_fault(test, DIO_OUT_OF_RANGE, "main.yml:3:");
    assert_fault(test, DIO_LIKELY_SLIP, "main.yml:4:");
    assert_fault(test, DIO_LIKELY_SLIP, "main.yml:5:");
    assert_fault(test, DIO_OUT_OF_RANGE, "write 60deg");
    assert_fault(test, DIO_DUPLICATE, "main.yml:7:");
    assert_int_equal(test->diagnostics.list.count, 6);
}

static void a_camera_follows_with_slack_smoothing_and_bounds(void **state) {
    fixture *test = *state;
    put(test, "config.yml", "graphics: {resolution: [200, 100]}");
    put(test, "main.yml",
        "scene: {hero: {position: [5, 0]}, eye: {camera: {bounds: [-20, -20, 40, 20]},"
        "follow: {target: entity(main/hero), offset: [0, 1], dead-zone: [4, 0], smoothing: 0.5}}}");
    start(test);
    step(test, 1);
    assert_true(try_set(test, "main/hero", "position.x", "6.5"));
    step(test, 5);
    assert_property(test, "main/eye", "position", "[5, 1, 0]");
    assert_true(try_set(test, "main/hero", "position.x", "17") &&
                try_set(test, "game", "time-aware.time-scale", "0.5"));
    step(test, 60);
    assert_property(test, "main/eye", "position.x", "11.321");
    assert_true(try_set(test, "main/hero", "position.x", "500"));
    step(test, 60);
    assert_property(test, "main/eye", "position.x", "30");
}

static void scripts_convert_between_the_screen_and_the_world(void **state) {
    fixture *test = *state;
    put(test, "config.yml", "graphics: {resolution: [200, 100]}");
    put(test, "a.lua",
        "function tick(_, e)\n"
        "  local at = camera.to_world({0.5, -1})\n"
        "  e.vars = {x = at.x, y = at.y, back = camera.to_screen(at).x, wide = window.size().x}\n"
        "  window.set_fullscreen(camera.current() == e and not window.is_fullscreen())\n"
        "end");
    put(test, "main.yml", "scene: {eye: {position: [1, 2], camera: , behavior: {source: a.lua, on: {tick: tick}}}}");
    start(test);
    step(test, 1);
    assert_property(test, "main/eye", "vars", "{x: 6, y: -3, back: 0.5, wide: 200}");
    assert_true(dio_reload(test->game, &test->diagnostics) && dio_game_config(test->game)->fullscreen);
    assert_true(dio_input(test->game, "window.width", 100, &test->diagnostics) &&
                dio_input(test->game, "window.height", 200, &test->diagnostics));
    assert_true(try_set(test, "main/eye", "camera.width", "10") && try_set(test, "main/eye", "rotation.z", "0.25"));
    step(test, 1);
    assert_property(test, "main/eye", "vars", "{x: 11, y: 4.5, back: 0.5, wide: 100}");
    assert_true(dio_is_visible(test->game, entity(test, "main/eye")) && try_set(test, "main", "visible", "no"));
    assert_false(dio_is_visible(test->game, entity(test, "main/eye")));
}

static dio_list live_particles(fixture *test, const char *id) {
    return ((const dio_particles *)dio_get(test->world, entity(test, id), component(test, "particles")))->live;
}

static void particles_keep_to_their_rate_fan_and_limit(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {a: {particles: {rate: 30, lifetime: 9, speed: 2, spread: 90deg, variation: 0.5}},"
        "b: {particles: {rate: 1e30, limit: 7}}, c: {time-aware: [0], particles: {burst: 3}},"
        "d: {particles: {burst: 1, lifetime: 0.6, speed: 0, gravity: [0, -6]},"
        "triggers: [{on: particles-finished, do: [destroy: self]}]}}");
    start(test);
    step(test, 31);
    assert_int_equal(dio_list_count(live_particles(test, "main/a")), 15);
    const dio_particle *live = dio_list_items(live_particles(test, "main/a"));
    for (int i = 0; i < 15; i++) {
        assert_true(live[i].velocity.y >= fabsf(live[i].velocity.x) &&
                    live[i].velocity.x != live[(i + 1) % 15].velocity.x);
        assert_in_range(hypotf(live[i].velocity.x, live[i].velocity.y) * 100, 100, 200);
    }
    assert_int_equal(dio_list_count(live_particles(test, "main/b")), 7);
    assert_int_equal(dio_list_count(live_particles(test, "main/c")), 0);
    assert_property(test, "main/d", "particles.live[0].velocity", "[0, -3, 0]");
    step(test, 10);
    assert_false(exists(test, "main/d"));
}

static void a_loaded_game_plays_on_as_the_saved_one_did(void **state) {
    fixture *test = *state;
    put(test, "main.yml",
        "scene: {a: {motion: {velocity: [1]}, particles: {rate: 25, variation: 1, spin: 1}, shader: ,"
        "animation: {clips: {go: {from: 0, to: 9, fps: 7}}}}, eye: {follow: {target: entity(main/a), smoothing: 1}}}");
    start(test);
    step(test, 20);
    assert_true(dio_save(test->game, path_of(test, "save"), NULL, &test->diagnostics));
    step(test, 20);
    uint64_t expected = dio_hash(test->game);
    start(test);
    assert_true(dio_load(test->game, path_of(test, "save"), &test->diagnostics));
    step(test, 10);
    assert_true(dio_reload(test->game, &test->diagnostics));
    step(test, 10);
    assert_int_equal(dio_hash(test->game), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(clips_loop_finish_and_lead_on),
        GAME_TEST(tags_have_their_timing_direction_and_repeats),
        GAME_TEST(faults_in_sheets_and_clips_have_their_places),
        GAME_TEST(staging_that_would_show_nothing_is_reported),
        GAME_TEST(a_camera_follows_with_slack_smoothing_and_bounds),
        GAME_TEST(scripts_convert_between_the_screen_and_the_world),
        GAME_TEST(particles_keep_to_their_rate_fan_and_limit),
        GAME_TEST(a_loaded_game_plays_on_as_the_saved_one_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
