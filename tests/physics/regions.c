// Trigger regions.
#include "flat.h"

#include <diorama/spawn.h>

static void regions_tell_who_comes_and_goes(void **state) {
    fixture *test = *state;
    play(test, FLOOR
         "  spikes: {position: [0, 0.5], trigger-region: {" CRATE
         ", enter-event: {type: ouch, to: other}, exit-event: {type: ouch, to: self}, mask: [living]}, " LISTENS "}\n"
         "  plate: {position: [5, 0.5], trigger-region: {" CRATE ", triggers: [kinematic-body]}}\n"
         "  cat: {position: [0, 2], dynamic-body: {" BALL ", layers: [living]}, " LISTENS "}\n"
         "  stone: {position: [5, 0.5], dynamic-body: {" BALL "}}\n");
    step(test, 60);
    assert_property(test, "main/cat", "note.text", "'ouch:cat collided:floor '");
    assert_property(test, "main/spikes", "trigger-region.inside", "[main/cat]");
    assert_property(test, "main/plate", "trigger-region.inside", "[]");
    dio_destroy(test->world, entity(test, "main/cat"));
    step(test, 2);
    assert_property(test, "main/spikes", "note.text", "'ouch: '");
}

static void a_region_s_events_are_checked(void **state) {
    fixture *test = *state;
    put(test, "ecs/hurt.yml", "message: {name: hurt, members: [amount: int]}");
    put(test, "main.yml", "scene:\n  a: {trigger-region: {" BALL ", enter-event: {type: hurt, to: other, amount: 2}}}");
    assert_clean(test);
    put(test, "main.yml", "scene:\n  a: {trigger-region: {" BALL ", enter-event: {type: hurt, amont: 2}}}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_FIELD, "main.yml:2:");
    put(test, "main.yml",
        "scene:\n  a: {trigger-region: {" BALL ", enter-event: {type: ouch, to: entity(main/nobody)}}}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_ENTITY, "main.yml:2:");
}

static void a_region_s_event_may_name_any_entity(void **state) {
    fixture *test = *state;
    put(test, "ecs/ouch.yml", "message: {name: ouch, members: [blamed: list<entity>]}");
    play(test, "  plate: {trigger-region: {" CRATE
               ", enter-event: {type: ouch, to: entity(main/door), blamed: [entity(main/cat)]}}}\n"
               "  cat: {dynamic-body: {" BALL "}, " LISTENS "}\n"
               "  door: {" LISTENS "}\n");
    assert_clean(test);
    step(test, 2);
    assert_property(test, "main/door", "note.text", "'ouch:cat '");
    assert_property(test, "main/cat", "note.text", "''");
}

static void a_region_s_event_is_read_as_declared_and_follows_a_clone(void **state) {
    fixture *test = *state;
    put(test, "ecs/ouch.yml", "message: {name: ouch, members: [words: list<string>]}");
    play(test, "  trap: {children: {bell: {" LISTENS "}, plate: {trigger-region: {" CRATE ", exit-event: type=left n=3,"
               " enter-event: {type: ouch, to: entity(main/trap/bell), words: [no, 1.10]}}}}}\n");
    assert_property(test, "main/trap/plate", "trigger-region.enter-event.words", "['no', '1.10']");
    assert_property(test, "main/trap/plate", "trigger-region.exit-event", "{type: left, n: 3}");
    assert_true(dio_clone(test->game, entity(test, "main/trap"), &test->diagnostics));
    assert_property(test, "trap@1/plate", "trigger-region.enter-event.to", "trap@1/bell");
}

static void the_ground_only_triggers_a_region_that_asks_for_it(void **state) {
    fixture *test = *state;
    play(test, FLOOR "  coin: {trigger-region: {" BALL "}}\n"
                     "  probe: {trigger-region: {" BALL ", triggers: [static-body]}}\n"
                     "  cat: {position: [0, 0.5], dynamic-body: {" BALL "}}\n");
    step(test, 1);
    assert_property(test, "main/coin", "trigger-region.inside", "[main/cat]");
    assert_property(test, "main/probe", "trigger-region.inside", "[main/floor]");
}

int run_region_tests(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(regions_tell_who_comes_and_goes),
                                       GAME_TEST(a_region_s_events_are_checked),
                                       GAME_TEST(a_region_s_event_may_name_any_entity),
                                       GAME_TEST(a_region_s_event_is_read_as_declared_and_follows_a_clone),
                                       GAME_TEST(the_ground_only_triggers_a_region_that_asks_for_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
