#include "fixture.h"

#include <stdlib.h>
#include <unistd.h>

static const char game_file[] = "game: {kits: [rpg], scenes: [{source: main.yml}]}";

static void values_read_back_as_written(void **state) {
    fixture *test = *state;
    put(test, "game.yml", game_file);
    put(test, "exemplars/inn.exem.yml",
        "Stool:\n"
        "  type: Fixt\n"
        "  aspects:\n"
        "    SceneryModels: [{asset: 'inn.glb#Stool', y_rotation: 90, y_rotation_variance: 360}]\n"
        "    SceneryColliders: [{shape: rbox, type: door, size: [1, 2, 3], facing: 3}]\n"
        "    SceneryMarks: {sit: [[0, 0.5, 0]], enter: {front: [[1, 0, 0]]}}\n"
        "Cook:\n"
        "  type: Actr\n"
        "  aspects: {Skin: 'people/cook:Apron', Features: {ChefHat: true}, Colors: {Apron: '#ff0000'}}\n");
    put(test, "main.yml", "scene: {stool: {extends: 'inn.exem#Stool'}, cook: {extends: 'inn.exem#Cook'}}");
    assert_clean(test);
    start(test);
    assert_property(test, "main/stool", "SceneryModels", "[{asset: 'inn.glb#Stool', y_rotation: 90, scale: 1}]");
    assert_property(test, "main/stool", "SceneryColliders", "[{shape: rbox, type: door, size: [1, 2, 3], facing: 3}]");
    assert_property(test, "main/stool", "SceneryMarks", "{sit: [[0, 0.5, 0]], enter: {front: [[1, 0, 0]]}}");
    assert_property(test, "main/cook", "Skin", "people/cook:Apron");
    assert_property(test, "main/cook", "Features", "{ChefHat: true}");
    assert_property(test, "main/cook", "Colors.Apron", "[1, 0, 0, 1]");
}

static void namespaced_names_reach_the_same_components(void **state) {
    static const char *const names[][2] = {{"floor::StdSurface", "StdFloorSurface"},
                                           {"floor::NoiseSurface", "NoiseFloorSurface"},
                                           {"floor::Geometry", "FloorGeometry"},
                                           {"floor::Nav", "FloorNav"},
                                           {"scenery::Models", "SceneryModels"},
                                           {"scenery::PortalAperture", "Portal"},
                                           {"scenery::PortalTarget", "PortalTarget"},
                                           {"scenery::LightSource", "std.light-source"},
                                           {"scenery::WallSize", "WallSize"},
                                           {"actor::Model", "Skin"},
                                           {"actor::Features", "Features"}};
    fixture *test = *state;
    put(test, "game.yml", game_file);
    start(test);
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        assert_ptr_equal(component(test, names[i][0]), component(test, names[i][1]));
}

static void only_ground_aspects_need_a_kind(void **state) {
    fixture *test = *state;
    put(test, "game.yml", game_file);
    put(test, "main.yml", "scene: {a: {Portal: , Features: , WallSize: }, b: {type: Floor, FloorNav: true}}");
    assert_clean(test);
    put(test, "main.yml", "scene: {a: {type: Actr, FloorNav: true}}");
    assert_false(check(test));
    assert_fault(test, DIO_WRONG_KIND, "Floor");
}

// Panoply's own files are not part of this repository.
static void every_real_exemplar_spawns(void **state) {
    fixture *test = *state;
    const char *panoply = DIORAMA_SOURCE "/../shared/outside/panoply";
    if (access(panoply, R_OK) != 0)
        skip();
    test->desc.mods = &panoply;
    test->desc.mod_count = 1;
    put(test, "game.yml", game_file);
    assert_true(check(test));
    start(test);
    dio_paths paths = {0};
    uint32_t spawned = 0;
    dio_source_list(dio_game_source(test->game, 0), "exemplars", false, &test->arena, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        const dio_file *file = dio_read_text_asset(test->game, paths.items[i], DIO_NOWHERE, &test->diagnostics);
        const dio_node *catalogue = dio_parse(&test->arena, file, DIO_JSON, &test->diagnostics);
        for (const dio_entry *entry = catalogue->entries; entry < catalogue->entries + catalogue->count; entry++)
            spawned +=
                try_spawn(test, dio_arena_format(&test->arena, "%s#%s", file->path, entry->key.text), NULL) != NULL;
    }
    free(paths.items);
    assert_int_equal(spawned, 631);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(values_read_back_as_written),
        GAME_TEST(namespaced_names_reach_the_same_components),
        GAME_TEST(only_ground_aspects_need_a_kind),
        GAME_TEST(every_real_exemplar_spawns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
