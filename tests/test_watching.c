// Noticing edits, as editors and other programs make them.
#include "fixture.h"

#include <diorama/watching.h>

#include <stdio.h>
#include <time.h>

static void start_watching(fixture *test) {
    test->desc.watch = true;
    put(test, "main.yml", "scene: {a: {health: {max: 5}}, b: {health: {}}}");
    start(test);
}

// Each look is a hundredth of a second after the last.
static dio_watch_result watch_for(fixture *test, int looks) {
    dio_watch_result result = DIO_NOT_EDITED;
    dio_diagnostics_free(&test->diagnostics);
    while (looks-- && (result = dio_reload_if_edited(test->game, &test->diagnostics)) == DIO_NOT_EDITED)
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    return result;
}

#define assert_reloads(test) assert_int_equal(watch_for(test, 1000), DIO_RELOADED)
#define assert_stays(test) assert_int_equal(watch_for(test, 15), DIO_NOT_EDITED)

static void shell(fixture *test, const char *script) {
    assert_int_equal(run_program(test, NULL, (const char *const[]){"sh", "-ec", script, NULL}), 0);
}

static void a_burst_of_saves_is_one_reload(void **state) {
    fixture *test = *state;
    start_watching(test);
    assert_true(try_set(test, "main/a", "health.hp", "3"));
    shell(test, "sed -i s/5/6/ main.yml; mv main.yml main.yml~; sed s/6/7/ main.yml~ > main.yml; rm main.yml~;"
                "echo 'graphics: {debug: yes}' > config.yml");
    assert_reloads(test);
    assert_stays(test);
    assert_property(test, "main/a", "health", "{hp: 3, max: 7}");
    assert_true(dio_game_config(test->game)->debug);
    shell(test, "sed s/7/8/ main.yml > other; ln -sf other main.yml");
    assert_reloads(test);
    shell(test, "sed -i s/8/9/ other");
    assert_reloads(test);
    assert_property(test, "main/a", "health.max", "9");
}

static void what_the_game_does_not_read_is_no_edit(void **state) {
    fixture *test = *state;
    test->desc.record = path_of(test, "tests/play.replay");
    test->desc.watch = true;
    put(test, "main.yml", "scene: {a: {sprite: {image: missing.png}}}");
    start(test);
    step(test, 2);
    assert_true(dio_save(test->game, path_of(test, "quick.msgpack"), NULL, &test->diagnostics));
    shell(test, "mkdir shots ecs/.git; for name in shot.png shots/1.png .main.yml.swp main.yml~ 4913 ecs/a.yml~ "
                "'ecs/.#a.yml' 'ecs/#a.yml#' ecs/a.yml.tmp ecs/.git/a.yml; do echo x > \"$name\"; done");
    assert_stays(test);
}

static void a_half_written_file_is_waited_for(void **state) {
    fixture *test = *state;
    start_watching(test);
    assert_true(try_set(test, "main/b", "health.hp", "3"));
    FILE *file = fopen(path_of(test, "main.yml"), "w");
    assert_non_null(file);
    fputs("scene:\n  a: {health: {max: 6}}\n", file);
    fflush(file);
    assert_stays(test);
    fputs("  b: {health: {}}\n", file);
    fclose(file);
    assert_reloads(test);
    shell(test, "cp main.yml kept; : > main.yml");
    assert_stays(test);
    shell(test, "cat kept >> main.yml");
    assert_reloads(test);
    assert_property(test, "main/a", "health.max", "6");
    assert_property(test, "main/b", "health.hp", "3");
}

static void new_and_replaced_folders_count(void **state) {
    fixture *test = *state;
    start_watching(test);
    put(test, "main.yml", "scene: {a: {import: beasts/orc}}");
    assert_int_equal(watch_for(test, 1000), DIO_RELOAD_FAILED);
    assert_property(test, "main/a", "health.max", "5");
    put(test, "blueprints/beasts/orc.yml", "health: {max: 6}");
    assert_reloads(test);
    shell(test, "cp -r blueprints new; sed -i s/6/7/ new/beasts/orc.yml; mv blueprints old; mv new blueprints");
    assert_reloads(test);
    shell(test, "sed -i s/7/8/ blueprints/beasts/orc.yml");
    assert_reloads(test);
    assert_property(test, "main/a", "health.max", "8");
    put(test, "ecs/more/mana.yml", "component: {name: mana, type: int}");
    assert_reloads(test);
    assert_non_null(dio_schema_component(dio_game_schema(test->game), "mana"));
}

static void a_replaced_archive_counts(void **state) {
    fixture *test = *state;
    const char *mods[] = {path_of(test, "mod.zip")};
    const char *pack = "cd mod; python3 -m zipfile -c ../new.zip main.yml; mv ../new.zip ../mod.zip";
    put(test, "mod/main.yml", "scene: {a: {health: {max: 6}}}");
    shell(test, pack);
    test->desc.mods = mods;
    test->desc.mod_count = 1;
    start_watching(test);
    put(test, "mod/main.yml", "scene: {a: {health: {max: 7}}}");
    shell(test, pack);
    assert_reloads(test);
    assert_property(test, "main/a", "health.max", "7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_burst_of_saves_is_one_reload),    GAME_TEST(what_the_game_does_not_read_is_no_edit),
        GAME_TEST(a_half_written_file_is_waited_for), GAME_TEST(new_and_replaced_folders_count),
        GAME_TEST(a_replaced_archive_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
