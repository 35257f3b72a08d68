// What the components do in the tick, and what is then heard from a loopback device.
#include "fixture.h"

#include <diorama/audio.h>
#include <diorama/query.h>
#include <diorama/saves.h>
#include <diorama/scenes.h>

#include <math.h>
#include <sndfile.h>
#include <stdlib.h>

enum { RATE = 24000, TICK_FRAMES = DIO_LOOPBACK_RATE / DIO_TICKS_PER_SECOND };
enum { WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16, OGG = SF_FORMAT_OGG | SF_FORMAT_VORBIS };

static dio_speakers *speakers;

// A tone of 600 Hz, and of 1200 Hz in its second half.
static void put_tone(fixture *test, const char *path, int format, double seconds) {
    SF_INFO info = {.samplerate = RATE, .channels = 2, .format = format};
    SNDFILE *file = sf_open(path_of(test, path), SFM_WRITE, &info);
    assert_non_null(file);
    sf_count_t count = llround(seconds * RATE);
    float *samples = dio_arena_allocate(&test->arena, (size_t)count * 2 * sizeof *samples);
    for (sf_count_t i = 0; i < count; i++)
        samples[2 * i] = samples[2 * i + 1] =
            (float)sin(2 * M_PI * (i < count / 2 ? 600 : 1200) * (double)i / RATE) / 4;
    assert_int_equal(sf_writef_float(file, samples, count), count);
    sf_close(file);
}

static void start_listening(fixture *test, const char *scene) {
    put_tone(test, "tone.wav", WAV, 1);
    put(test, "main.yml", scene);
    start(test);
    speakers = dio_speakers_library.open(test->game, DIO_LOOPBACK);
    assert_non_null(speakers);
}

static int tear_down(void **state) {
    if (speakers)
        dio_speakers_library.close(speakers);
    speakers = NULL;
    return fixture_tear_down(state);
}

#define SOUND_TEST(function) cmocka_unit_test_setup_teardown(function, fixture_set_up, tear_down)

// Loudness is 1 for a tone at full volume.
typedef struct heard {
    double left, right, hertz;
} heard;

static heard hear(fixture *test, int ticks) {
    heard sum = {0};
    float samples[TICK_FRAMES][2], last = 0;
    for (int tick = 0; tick < ticks; tick++) {
        dio_speakers_library.follow(speakers);
        dio_speakers_library.render(speakers, samples[0], TICK_FRAMES);
        for (int i = 0; i < TICK_FRAMES; last = samples[i++][0]) {
            sum.left += samples[i][0] * samples[i][0];
            sum.right += samples[i][1] * samples[i][1];
            sum.hertz += last <= 0 && samples[i][0] > 0;
        }
        step(test, 1);
    }
    double scale = 32.0 / (ticks * TICK_FRAMES);
    return (heard){sqrt(sum.left * scale), sqrt(sum.right * scale), sum.hertz * DIO_TICKS_PER_SECOND / ticks};
}

// After a tick in which the device eases the change in.
static heard hear_with(fixture *test, const char *id, const char *property, const char *value) {
    assert_true(try_set(test, id, property, value));
    hear(test, 1);
    return hear(test, 6);
}

#define assert_near(actual, expected, tolerance) assert_float_equal((float)(actual), (float)(expected), tolerance)
#define assert_loudness(sound, expected) assert_near((sound).left, expected, 0.03F)
#define assert_hertz(sound, expected) assert_near((sound).hertz, expected, 25)

static uint32_t count_sounds(fixture *test) {
    return dio_count(test->world, component(test, "audio-playback"));
}

static void a_clip_is_heard_whole_and_then_finishes(void **state) {
    fixture *test = *state;
    start_listening(test, "scene: {a: {audio-playback: tone.wav, tally: , triggers: [{on: sound-finished, "
                          "if: event.clip == 'tone.wav', do: {increase: {tally.n: 1}}}]}}");
    assert_hertz(hear(test, 30), 600);
    assert_property(test, "main/a", "audio-playback", "{time: 0.5, playing: true}");
    heard rest = hear(test, 30);
    assert_hertz(rest, 1200);
    assert_near(rest.left, 1, 0.01F);
    assert_near(rest.right, 1, 0.01F);
    assert_property(test, "main/a", "audio-playback", "{time: 0, playing: false}");
    assert_loudness(hear(test, 10), 0);
    assert_property(test, "main/a", "tally.n", "1");
    assert_loudness(hear_with(test, "main/a", "audio-playback.playing", "true"), 1);
}

static void ogg_loops_from_its_loop_start_with_no_gap(void **state) {
    fixture *test = *state;
    put_tone(test, "theme.ogg", OGG, 0.5);
    start_listening(test, "scene: {a: {audio-playback: {clip: theme.ogg, loop: true, loop-start: 0.3}}}");
    assert_hertz(hear(test, 15), 600);
    for (int i = 0; i < 10; i++) {
        heard round = hear(test, 6);
        assert_hertz(round, 1200);
        assert_near(round.left, 1, 0.08F);
    }
    assert_property(test, "main/a", "audio-playback.time", "0.45");
}

static void volumes_of_sound_bus_and_master_multiply(void **state) {
    fixture *test = *state;
    start_listening(test, "scene: {a: {audio-playback: {clip: tone.wav, volume: 0.8, loop: true}}}");
    assert_loudness(hear_with(test, "game", "audio-buses", "{music: 0}"), 0.8);
    assert_loudness(hear_with(test, "game", "audio-buses", "{effects: 0.5}"), 0.4);
    assert_loudness(hear_with(test, "game", "audio-buses", "{effects: 0.5, master: 0.5}"), 0.2);
    assert_loudness(hear_with(test, "game", "audio-buses", "{effects: {muted: true}}"), 0);
    assert_loudness(hear_with(test, "game", "audio-buses", "{effects: 2}"), 1.6);
    assert_true(try_set(test, "game", "audio-buses", "{master: {fade: {to: 0.5, time: 0.1}}}"));
    hear(test, 7);
    assert_loudness(hear(test, 6), 0.4);
}

static void fades_move_the_volume_and_can_stop(void **state) {
    fixture *test = *state;
    start_listening(test, "scene: {a: {audio-playback: {clip: tone.wav, loop: true, volume: 0, fade: [1, 1]}}}");
    hear(test, 30);
    assert_loudness(hear(test, 1), 0.5);
    hear(test, 29);
    assert_property(test, "main/a", "audio-playback", "{volume: 1, fade: {time: 0}}");
    assert_true(try_set(test, "main/a", "audio-playback.fade", "{time: 0.5, stop: true}"));
    hear(test, 15);
    assert_loudness(hear(test, 1), 0.5);
    hear(test, 15);
    assert_property(test, "main/a", "audio-playback.playing", "false");
}

static void pitch_time_scale_pause_and_seeking_are_heard(void **state) {
    fixture *test = *state;
    start_listening(test, "scene: {a: {audio-playback: {clip: tone.wav, pitch: 2}}}");
    assert_hertz(hear(test, 6), 1200);
    assert_hertz(hear_with(test, "main", "time-aware.time-scale", "0.25"), 300);
    assert_loudness(hear_with(test, "game", "time-aware.time-scale", "0"), 0);
    assert_property(test, "main/a", "audio-playback.time", "0.2583");
    assert_hertz(hear_with(test, "main/a", "time-aware", "{time-scale: 0.5, independent: true}"), 600);
    assert_hertz(hear_with(test, "main/a", "audio-playback.time", "0.6"), 1200);
    assert_loudness(hear_with(test, "main/a", "audio-playback.playing", "false"), 0);
    assert_hertz(hear_with(test, "main/a", "audio-playback.playing", "true"), 1200);
}

static void emitters_are_heard_from_the_listener_or_else_the_camera(void **state) {
    fixture *test = *state;
    start_listening(test, "scene: {eye: {camera: , position: [100, 0, 50]}, ear: {position: [122, 0]}, "
                          "fire: {audio-emitter: , position: [100, 0]}, "
                          "a: {audio-playback: {clip: tone.wav, loop: true, emitter: entity(main/fire)}}}");
    heard middle = hear(test, 6);
    assert_true(middle.left > 0.5);
    assert_near(middle.left, middle.right, 0.01F);
    assert_loudness(hear_with(test, "main/fire", "position", "[100, 11]"), middle.left / 4);
    assert_loudness(hear_with(test, "main/fire", "position", "[100, 20]"), 0);
    heard side = hear_with(test, "main/fire", "position", "[111, 0]");
    assert_true(side.right > 0.15 && side.right > 4 * side.left);
    assert_loudness(hear_with(test, "main/ear", "audio-listener", "{}"), side.right);
    assert_loudness(hear_with(test, "main/ear", "scale", "[-1, 1, 1]"), side.right);
}

static void in_3d_the_ears_turn_with_the_camera_or_the_listener(void **state) {
    fixture *test = *state;
    start_listening(test, "scene: {eye: {camera: {projection: perspective}}, ear: {position: [0, 0, -11]}, fire: {"
                          "position: [0, 0, -2], audio-emitter: , audio-playback: {clip: tone.wav, loop: true}}}");
    heard ahead = hear(test, 6);
    assert_near(ahead.left, ahead.right, 0.01F);
    assert_loudness(hear_with(test, "main/fire", "position", "[0, 6.6, -8.8]"), ahead.left / 4);
    assert_loudness(hear_with(test, "main/fire", "position", "[0, 0, 20]"), 0);
    heard side = hear_with(test, "main/fire", "position", "[3, 0, 0]");
    assert_true(side.right > 0.5 && side.right > 4 * side.left);
    heard turned = hear_with(test, "main/eye", "rotation.y", "0.5");
    assert_loudness(turned, side.right);
    assert_near(turned.right, side.left, 0.03F);
    heard facing = hear_with(test, "main/eye", "look-at", "{target: entity(main/fire)}");
    assert_near(facing.left, facing.right, 0.01F);
    assert_true(try_set(test, "main/ear", "audio-listener", "{}"));
    assert_true(try_set(test, "main/fire", "position", "[0, 0, -8]"));
    assert_loudness(hear_with(test, "main/ear", "rotation.y", "0.25"), side.right);
}

static void a_step_plays_a_sound_that_outlives_its_entity_and_scene(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [main, cave]}");
    put(test, "cave.yml", "scene:");
    start_listening(test, "scene: {a: {position: [-8, 0], audio-emitter: , threads: [sound: tone.wav, scene: cave]}}");
    heard played = hear(test, 30);
    assert_false(exists(test, "main/a"));
    assert_true(played.left > 0.2 && played.left > 2 * played.right);
    hear(test, 32);
    assert_int_equal(count_sounds(test), 0);
}

static void a_thread_waits_for_its_sound_and_a_click_is_not_lost(void **state) {
    fixture *test = *state;
    put_tone(test, "click.wav", WAV, 0.005);
    start_listening(test, "scene: {a: {tally: , independent: , threads: [sound: click.wav, wait: 0.1, "
                          "sound: {clip: tone.wav, wait: true}, set: {tally.n: 1}]}}");
    assert_true(try_set(test, "game", "time-aware.time-scale", "0"));
    assert_near(hear(test, 3).left, sqrt(0.1), 0.04F);
    step(test, 60);
    assert_property(test, "main/a", "tally.n", "0");
    step(test, 6);
    assert_property(test, "main/a", "tally.n", "1");
}

static void music_crosses_scenes_and_fades_into_the_next(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {start: main, scenes: [main, cave]}");
    put_tone(test, "next.wav", WAV, 4);
    put(test, "cave.yml",
        "threads: [music: tone.wav, wait: 0.5, music: {clip: next.wav, fade: 0.5}, wait: 1, music: ]");
    start_listening(test, "threads: [music: tone.wav, wait: 0.5, scene: cave]");
    hear(test, 33);
    assert_hertz(hear(test, 20), 1200);
    hear(test, 20);
    assert_int_equal(count_sounds(test), 2);
    hear(test, 20);
    assert_int_equal(count_sounds(test), 1);
    heard next = hear(test, 20);
    assert_hertz(next, 600);
    assert_loudness(next, 1);
    hear(test, 12);
    assert_int_equal(count_sounds(test), 0);
}

static void lua_plays_stops_and_mixes(void **state) {
    fixture *test = *state;
    put_tone(test, "tone.wav", WAV, 1);
    put(test, "tests/sound.lua",
        "test('sound', function()\n"
        "  expect(sound.length('tone.wav'), 1)\n"
        "  local shot = sound.play('tone.wav', {pitch = 2, at = vec(3, 4), fade = 0.2, volume = 0.5})\n"
        "  step(6); expect(shot.audio_playback.time, 0.2, 1e-3); expect(shot.audio_playback.volume, 0.25, 1e-3)\n"
        "  expect(shot.world_position.y, 4)\n"
        "  sound.stop(shot, 0.1); step(6); expect(game.count('audio-playback'), 0); sound.stop(shot)\n"
        "  local engine = game.create(); sound.play('tone.wav', {loop = true}, engine); engine:destroy()\n"
        "  expect(game.count('audio-playback'), 0)\n"
        "  local theme = sound.music('tone.wav'); assert(sound.music('tone.wav') == theme)\n"
        "  sound.set_volume(theme, 0.5); expect(theme.audio_playback.volume, 0.5)\n"
        "  sound.set_volume('music', 0, 1); step(30); expect(sound.volume('music'), 0.5, 1e-3)\n"
        "  sound.music(nil); step(); expect(game.count('audio-playback'), 0)\n"
        "  expect_error(function() sound.play('tone.wav', {volum = 1}) end, 'volume')\n"
        "  sound.play('gone.wav'); expect_log('gone.wav')\n"
        "end)");
    int status = run_diorama(test, NULL, "test", ".");
    if (status)
        fail_msg("%s%s", dio_text_string(&test->output), dio_text_string(&test->errors));
}

static void a_missing_or_broken_clip_warns_and_is_a_short_silence(void **state) {
    fixture *test = *state;
    put(test, "bad.ogg", "OggS and nothing more");
    start_listening(test, "scene:\n  a: {audio-playback: bad.ogg}\n  b: {audio-playback: gone.wav}\n"
                          "  c: {threads: [sound: lost.wav]}");
    assert_loudness(hear(test, 16), 0);
    assert_property(test, "main/a", "audio-playback.playing", "false");
    assert_property(test, "main/b", "audio-playback.playing", "false");
    assert_true(check(test));
    assert_fault(test, DIO_MISSING_ASSET, "main.yml:2:23: warning: cannot play 'bad.ogg'");
    assert_fault(test, DIO_MISSING_ASSET, "main.yml:3:");
    assert_fault(test, DIO_MISSING_ASSET, "main.yml:4:");
}

static void a_crowd_is_cut_to_the_loudest_and_changes_no_hash(void **state) {
    fixture *test = *state;
    start_listening(test, "scene: {a: {audio-playback: tone.wav, "
                          "threads: [{repeat: 100, do: {sound: {clip: tone.wav, volume: 0.0002}}}]}}");
    assert_loudness(hear(test, 4), 1);
    assert_int_equal(dio_speakers_library.follow(speakers), 64);
    uint64_t with_device = dio_hash(test->game);
    dio_speakers_library.close(speakers);
    speakers = NULL;
    start(test);
    step(test, 4);
    assert_true(dio_hash(test->game) == with_device);
}

static void sound_goes_on_after_a_load_and_a_reload(void **state) {
    fixture *test = *state;
    start_listening(test, "threads: [music: tone.wav]");
    hear(test, 35);
    dio_text save = {0};
    assert_true(dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
    hear(test, 30);
    uint64_t later = dio_hash(test->game);
    assert_hertz(hear(test, 6), 600);
    assert_true(dio_load_bytes(test->game, save.bytes, save.length, "save", &test->diagnostics));
    dio_text_free(&save);
    assert_hertz(hear(test, 20), 1200);
    hear(test, 10);
    assert_true(dio_hash(test->game) == later);
    put_tone(test, "tone.wav", WAV, 4);
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_hertz(hear(test, 90), 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOUND_TEST(a_clip_is_heard_whole_and_then_finishes),
        SOUND_TEST(ogg_loops_from_its_loop_start_with_no_gap),
        SOUND_TEST(volumes_of_sound_bus_and_master_multiply),
        SOUND_TEST(fades_move_the_volume_and_can_stop),
        SOUND_TEST(pitch_time_scale_pause_and_seeking_are_heard),
        SOUND_TEST(emitters_are_heard_from_the_listener_or_else_the_camera),
        SOUND_TEST(in_3d_the_ears_turn_with_the_camera_or_the_listener),
        SOUND_TEST(a_step_plays_a_sound_that_outlives_its_entity_and_scene),
        SOUND_TEST(a_thread_waits_for_its_sound_and_a_click_is_not_lost),
        SOUND_TEST(music_crosses_scenes_and_fades_into_the_next),
        SOUND_TEST(lua_plays_stops_and_mixes),
        SOUND_TEST(a_missing_or_broken_clip_warns_and_is_a_short_silence),
        SOUND_TEST(a_crowd_is_cut_to_the_loudest_and_changes_no_hash),
        SOUND_TEST(sound_goes_on_after_a_load_and_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
