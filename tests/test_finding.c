// From a name to a blueprint: the search order, catalogues, mods, and what `check` makes of fragments.
#include "fixture.h"

#include <stdio.h>

static void the_search_goes_from_the_nearest_folder_to_the_kits(void **state) {
    fixture *test = *state;
    static const char *const places[] = {"home/part.yml",   "holder/part.yml", "common/part.yml",
                                         "second/part.yml", "part.yml",        "part.yaml",
                                         "part.json",       "part/part.yml",   "kits/box/blueprints/part.yml"};
    put(test, "game.yml",
        "game: {kits: [box], blueprints: [first, second], scenes: [{source: main, shared: common/}]}");
    put(test, "main.yml", "scene: {a: {import: home/unit}}");
    put(test, "home/unit.yml", "import: ../holder/user");
    put(test, "holder/user.yml", "import: part");
    test->desc.kits_folder = path_of(test, "kits");
    for (size_t i = 0; i < DIO_COUNT(places); i++)
        put(test, places[i], dio_arena_format(&test->arena, "{\"note\": \"%s\"}", places[i]));
    for (size_t i = 0; i < DIO_COUNT(places); i++) {
        start(test);
        assert_property(test, "main/a", "note.text", places[i]);
        assert_int_equal(remove(path_of(test, places[i])), 0);
    }
}

static void a_path_may_start_at_its_file_or_at_the_root(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {import: home/unit}}");
    put(test, "home/unit.yml", "import: /lib/user");
    put(test, "lib/user.yml", "{model: ./rock.glb, children: {near: ./part, root: /part, up: ../part, any: part}}");
    put(test, "lib/rock.glb", "");
    put(test, "home/part.yml", "note: home");
    put(test, "lib/part.yml", "note: lib");
    put(test, "part.yml", "note: root");
    start(test);
    assert_property(test, "main/a/near", "note.text", "lib");
    assert_property(test, "main/a/root", "note.text", "root");
    assert_property(test, "main/a/up", "note.text", "root");
    assert_property(test, "main/a/any", "note.text", "home");
    assert_property(test, "main/a", "model[0].mesh.source", "lib/rock.glb");
}

static void a_name_that_finds_nothing_gets_a_hint(void **state) {
    fixture *test = *state;
    put(test, "blueprints/foes/orc.yml", "");
    put(test, "goblin.yml", "");
    put(test, "main.yml",
        "scene:\n  a: {import: gobiln}\n  b: {import: Goblin}\n  c: {import: orc}\n  d: {import: ../goblin}\n"
        "  e: {import: foes\\orc}\n  f:\n    import: #Crate\n");
    assert_false(check(test));
    assert_fault(test, DIO_MISSING_FILE, "did you mean 'goblin'?\n");
    assert_fault(test, DIO_MISSING_FILE, "letter case");
    assert_fault(test, DIO_MISSING_FILE, "did you mean 'foes/orc'?");
    assert_fault(test, DIO_BAD_PATH, "leaves the game's sources");
    assert_fault(test, DIO_MISSING_FILE, "backslash");
    assert_fault(test, DIO_WRONG_TYPE, "needs quotes");
}

static void a_catalogue_has_entries_and_aliases(void **state) {
    fixture *test = *state;
    put(test, "exemplars/things.exem.yml",
        "$schema: any\ncomment: Props\nCrate: {extends: '#Old.Box', alias: [Bin], display_name: A crate, +health: {hp: "
        "2}}\n"
        "Box: {type: Fixt, alias: Old.Box, aspects: {health: {max: 5}}}\n");
    put(test, "exemplars/floors.yml", "Mud: {extends: things.exem.yml#Box, aspects: [tally]}\nIce: {aspects: {}}\n");
    put(test, "main.yml", "scene: {a: {exemplar: things.exem#Bin, aspects: {note: own}}, b: {import: floors#Mud}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/a", "health", "{hp: 2, max: 5}");
    assert_property(test, "main/a", "name", "A crate");
    assert_property(test, "main/a", "note.text", "own");
    assert_property(test, "main/b", "health.max", "5");
    assert_string_equal(try_spawn(test, "things.exem.yml#Bin", NULL), "Crate@1");
    assert_null(try_spawn(test, "things.exem.yml#Crat", NULL));
    assert_fault(test, DIO_UNKNOWN_NAME, "did you mean 'Crate'?");
    assert_null(try_spawn(test, "floors", NULL));
    assert_fault(test, DIO_WRONG_TYPE, "as in 'floors#Mud'");
}

static void an_alias_must_be_free(void **state) {
    fixture *test = *state;
    put(test, "exemplars/a.exem.yml", "One: {alias: Old, note: one}\nTwo: {alias: Old}\n");
    put(test, "main.yml", "scene: {a: {import: a.exem#Old}}");
    assert_true(check(test));
    assert_fault(test, DIO_REPEATED_NAME, "a.exem.yml:2:14: warning");
    start(test);
    assert_property(test, "main/a", "note.text", "one");
    put(test, "exemplars/a.exem.yml", "One: {alias: [Old, Two]}\nTwo: {extends: '#Three'}\nThree: {extends: '#Two'}\n");
    assert_false(check(test));
    assert_fault(test, DIO_DUPLICATE, "a.exem.yml:1:20: error");
    assert_fault(test, DIO_CYCLE, "#Two -> exemplars/a.exem.yml#Three");
}

static void use_mods(fixture *test) {
    put(test, "config.yml", "game: {sources: [top, low, .]}");
    put(test, "top/readme.txt", "");
    put(test, "low/readme.txt", "");
}

static void mods_stack_on_a_blueprint_a_scene_and_the_game(void **state) {
    fixture *test = *state;
    use_mods(test);
    put(test, "blueprints/orc/orc.yml", "{health: {hp: 4, max: 4}, bag: {items: [club]}}");
    put(test, "low/blueprints/orc/orc.yml", "{import: orc, +health: {hp: 2}, +bag: {+items: [low]}}");
    put(test, "top/blueprints/orc/orc.yml", "{import: orc, +health: {max: 6}, +bag: {+items: [top]}}");
    put(test, "top/blueprints/orc/orc.json", "{\"note\": \"another file\"}");
    put(test, "main.yml", "scene: {orc: {import: orc}, rock: {}}");
    put(test, "low/main.yml", "{import: main, scene: {-rock: , tree: {}}}");
    put(test, "top/main.yml", "{import: main, scene: {+tree: {note: tall}}}");
    put(test, "low/game.yml", "game: {import: game, +scenes: [source: extra], children: {score: {}}}");
    put(test, "top/game.yml", "{import: game, game: {name: Modded}}");
    put(test, "low/extra.yml", "scene: {}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/orc", "health", "{hp: 2, max: 6}");
    assert_property(test, "main/orc", "bag.items", "[club, low, top]");
    assert_property(test, "main", "children", "[main/orc, main/tree]");
    assert_property(test, "main/tree", "note.text", "tall");
    assert_property(test, "game", "children", "[game/score, main, extra]");
    assert_string_equal(dio_game_name(test->game), "Modded");
}

static void a_file_that_hides_none_gets_the_next_match(void **state) {
    fixture *test = *state;
    put(test, "orc.yml", "health: {hp: 4}");
    put(test, "blueprints/orc/orc.yml", "{import: orc, note: near}");
    put(test, "main.yml", "scene: {a: {import: orc/orc}}");
    start(test);
    assert_property(test, "main/a", "health.hp", "4");
    assert_property(test, "main/a", "note.text", "near");
}

static void a_mod_patches_single_entries_of_a_catalogue(void **state) {
    fixture *test = *state;
    use_mods(test);
    put(test, "exemplars/a.exem.yml",
        "Box: {alias: Bin, health: {hp: 1}}\nCrate: {extends: '#Bin', note: crate}\nJar: {}\n");
    put(test, "low/exemplars/a.exem.yml", "Box: {extends: '#Bin', +health: {max: 2}}\nUrn: {note: urn}\n");
    put(test, "top/exemplars/a.exem.yml",
        "Crate: {extends: a.exem.yml#Crate, tally: }\nVase: {extends: a.exem#Crate}\n");
    put(test, "main.yml", "scene: {a: {import: a.exem#Vase}, b: {import: a.exem#Urn}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/a", "health", "{hp: 1, max: 2}");
    assert_property(test, "main/a", "note.text", "crate");
    assert_true(has(test, "main/a", "tally"));
    assert_property(test, "main/b", "note.text", "urn");
    put(test, "top/exemplars/a.exem.yml", "Vase: {}\nUrn: {}\n");
    put(test, "exemplars/a.exem.yml", "Box: {}\nJar: {helth: {}}\n");
    assert_false(check(test));
    assert_fault(test, DIO_MOD_CONFLICT, "hides another mod's 'Urn'");
    assert_fault(test, DIO_UNKNOWN_COMPONENT, "helth");
}

static void check_reports_where_two_mods_set_one_value(void **state) {
    fixture *test = *state;
    use_mods(test);
    put(test, "main.yml", "scene: {a: {import: orc}, b: {import: orc}}");
    put(test, "orc.yml", "{health: {hp: 4}, children: {club: {}}, states: {calm: {}, mad: {}}}");
    static const char *const conflicts[][3] = {
        {"+health: {hp: 2}", "+health: {hp: 3}", "two mods set health.hp"},
        {"+health: {hp: 2}", "health: {max: 3}", "two mods set health.hp"},
        {"+health: {hp: 2}", "-health:", "two mods set health.hp"},
        {"children: {+club: {note: a}}", "children: {+club: {note: b}}", "two mods set note.text"},
        {"children: {+club: {note: a}}", "children: {-club: }", "two mods set the child club"},
        {"states: {+mad: {note: a}}", "states: {mad: {}}", "two mods set the state mad"},
        {"default-state: calm", "state: mad", "two mods set default-state"},
    };
    for (size_t i = 0; i < DIO_COUNT(conflicts); i++) {
        put(test, "low/orc.yml", dio_arena_format(&test->arena, "import: orc\n%s", conflicts[i][0]));
        put(test, "top/orc.yml", dio_arena_format(&test->arena, "import: orc\n\n%s", conflicts[i][1]));
        assert_true(check(test));
        assert_fault(test, DIO_MOD_CONFLICT, conflicts[i][2]);
        assert_fault(test, DIO_MOD_CONFLICT, "top/orc.yml:3:");
        assert_fault(test, DIO_MOD_CONFLICT, "low/orc.yml:2:");
        assert_int_equal(test->diagnostics.warnings, 1);
    }
    put(test, "top/orc.yml", "health: {}");
    put(test, "low/game.yml", "game: {import: game, name: Low}");
    put(test, "top/game.yml", "game: {import: game, name: Top}");
    assert_true(check(test));
    assert_fault(test, DIO_MOD_CONFLICT, "hides another mod's low/orc.yml");
    assert_fault(test, DIO_MOD_CONFLICT, "two mods set game.name");
}

static void the_last_mod_on_the_command_line_wins(void **state) {
    fixture *test = *state;
    put(test, "main.yml", "scene: {a: {note: plain}}");
    put(test, "one/main.yml", "{import: main, scene: {+a: {note: one}}}");
    put(test, "two/main.yml", "{import: main, scene: {+a: {note: two}}}");
    assert_int_equal(run_diorama(test, NULL, "explain", ".", "main/a", "note.text", "--mod", "one", "--mod", "two"), 0);
    assert_string_equal(test->output.bytes, "note.text = \"two\"\n  main.yml:1:19: \"plain\"\n"
                                            "  one/main.yml:1:35: \"one\"\n  two/main.yml:1:35: \"two\"\n");
}

static void a_fragment_is_not_blamed_for_what_its_user_supplies(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [{source: main, shared: cave}]}");
    put(test, "ecs/more.yml", "component: {name: hinge, attach-to: [Wall]}");
    put(test, "blueprints/loose.yml",
        "{health: {hp: $(hp)}, -note: , hinge: , chase: child(gun), children: {+horse: {-tally: }, -squire: }}");
    put(test, "blueprints/needy.yml", "{import: [attack, weather, gait], sprite: {image: skin.png}}");
    put(test, "blueprints/archer/attack.yml", "");
    put(test, "cave/weather.yml", "");
    put(test, "cave/skin.png", "");
    put(test, "units/gait.yml", "");
    put(test, "main.yml", "scene: {a: {import: units/rider}}");
    put(test, "units/rider.yml", "children: {horse: {}}");
    put(test, "blueprints/a-plume.yml", "{import: hat, children: {+horse: {note: plumed}}}");
    put(test, "blueprints/hat.yml", "children: {hat: {}}");
    put(test, "blueprints/z-lord.yml", "import: [units/rider, a-plume]");
    assert_clean(test);
}

static void a_fragment_is_blamed_for_its_own_faults(void **state) {
    fixture *test = *state;
    put(test, "blueprints/tank.yml", "children: {cannon: {}}");
    put(test, "blueprints/deep/heavy.yml", "{import: tank, children: {+canon: {}}}");
    put(test, "archetypes/loose.yml", "import: nowhere\nhealth: {max: $(max: 0)}\nchildren: {+horse: {helth: {}}}");
    assert_false(check(test));
    assert_fault(test, DIO_NO_TARGET, "did you mean 'cannon'?");
    assert_fault(test, DIO_MISSING_FILE, "loose.yml:1:");
    assert_fault(test, DIO_OUT_OF_RANGE, "loose.yml:2:");
    assert_fault(test, DIO_UNKNOWN_COMPONENT, "loose.yml:3:");
    assert_int_equal(test->diagnostics.errors, 4);
    start(test);
}

static void what_is_removed_is_still_checked(void **state) {
    fixture *test = *state;
    put(test, "knight.yml", "children: {squire: {helth: {}, note: $(motto)}}");
    put(test, "main.yml", "scene: {a: {import: knight, children: {-squire: }}}");
    assert_false(check(test));
    assert_fault(test, DIO_UNKNOWN_COMPONENT, "knight.yml:1:");
    assert_int_equal(test->diagnostics.errors, 1);
}

static void a_missing_file_is_the_only_fault_that_it_causes(void **state) {
    fixture *test = *state;
    put(test, "blueprints/mule.yml", "children: {pack: {bag: {items: $(load)}, +bag: {-items: [rock]}}}");
    put(test, "main.yml",
        "scene:\n  a: {chase: child(gun), children: {deck: {import: lost, -note: , children: {+mast: {}}}}}\n"
        "  b: {chase: entity(main/a/deck/gun)}\n");
    assert_false(check(test));
    assert_fault(test, DIO_MISSING_FILE, "lost");
    assert_int_equal(test->diagnostics.errors, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_search_goes_from_the_nearest_folder_to_the_kits),
        GAME_TEST(a_path_may_start_at_its_file_or_at_the_root),
        GAME_TEST(a_name_that_finds_nothing_gets_a_hint),
        GAME_TEST(a_catalogue_has_entries_and_aliases),
        GAME_TEST(an_alias_must_be_free),
        GAME_TEST(mods_stack_on_a_blueprint_a_scene_and_the_game),
        GAME_TEST(a_file_that_hides_none_gets_the_next_match),
        GAME_TEST(a_mod_patches_single_entries_of_a_catalogue),
        GAME_TEST(check_reports_where_two_mods_set_one_value),
        GAME_TEST(the_last_mod_on_the_command_line_wins),
        GAME_TEST(a_fragment_is_not_blamed_for_what_its_user_supplies),
        GAME_TEST(a_fragment_is_blamed_for_its_own_faults),
        GAME_TEST(what_is_removed_is_still_checked),
        GAME_TEST(a_missing_file_is_the_only_fault_that_it_causes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
