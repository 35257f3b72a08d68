#include "picture.h"

#include <diorama/saves.h>

#include <stdlib.h>
#include <string.h>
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

static void an_edited_exemplar_reaches_the_game_and_old_saves(void **state) {
    fixture *test = *state;
    put(test, "game.yml", game_file);
    put(test, "main.yml", "scene: {a: {SceneryColliders: [size: [1, 1, 1]], sfx::Particles: smoke, sfx::WaterFx: }}");
    start(test);
    step(test, 3);
    uint64_t saved = dio_hash(test->game);
    assert_true(dio_save(test->game, path_of(test, "one.save"), NULL, &test->diagnostics));
    assert_true(dio_load(test->game, path_of(test, "one.save"), &test->diagnostics));
    assert_int_equal(dio_hash(test->game), saved);
    put(test, "main.yml", "scene: {a: {SceneryColliders: [size: [2, 1, 1]], sfx::Particles: fire}}");
    for (int round = 0; round < 2; round++) {
        assert_true(round ? dio_load(test->game, path_of(test, "one.save"), &test->diagnostics)
                          : dio_reload(test->game, &test->diagnostics));
        assert_property(test, "main/a", "static-body.parts[0].shape.box.w", "4");
        assert_property(test, "main/a", "particles.blend", "add");
        assert_false(has(test, "main/a", "model"));
    }
}

static int brightness(picture shown, int x, int y) {
    return (int)(shown.pixels[y * shown.width + x] >> 16 & 0xff);
}

// Seen from above, 20 pixels to the unit, on a white floor in the dark. A ball falls on it.
static void assert_campfire_shows(fixture *test, const char *exemplar, const char *height) {
    put(test, "game.yml", game_file);
    put(test, "config.yml", "graphics: {resolution: [160, 80]}");
    put(test, "main.yml",
        dio_arena_format(
            &test->arena,
            "scene:\n"
            "  eye: {position: [0, 9, 0], rotation: {x: -90deg}, camera: {projection: orthographic, height: 4}}\n"
            "  floor: {type: Floor, position: [0, 0, 0], StdFloorSurface: , FloorGeometry: {size: [8, 4]}}\n"
            "  fire: {extends: '%s', LightSource: {offset: [0, 1, 0], radius: 3}}\n",
            exemplar));
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--ticks", "1", "--screenshot", "camp.png"), 0);
    assert_null(strstr(test->errors.bytes ? test->errors.bytes : "", "warning"));
    picture shown = read_picture(test, path_of(test, "camp.png"));
    assert_true(brightness(shown, 100, 40) > brightness(shown, 155, 40) + 40);
    int coloured = 0;
    for (int i = 0; i < shown.width * shown.height; i++)
        coloured += brightness(shown, i, 0) > (int)(shown.pixels[i] & 0xff) + 20;
    assert_in_range(coloured, 10, 400);
    start(test);
    put(test, "ball.yml", "{position: [0, 1, 0], dynamic-body: {shape: {sphere: 0.1}}}");
    const char *ball = try_spawn(test, "ball", NULL);
    step(test, 40);
    assert_property(test, ball, "dynamic-body.contacts[0].entity", "main/fire");
    assert_property(test, "main/fire", "static-body.parts[0].shape.cylinder.h", height);
}

// Seen at 10 pixels to the unit: a red backdrop, and two green bands across it, one behind the parts and one before.
static void walk_behinds_are_cut_from_the_backdrop(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {kits: [adventure], scenes: [{source: main.yml}]}");
    put(test, "config.yml", "graphics: {resolution: [100, 100]}");
    put(test, "mask.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>"
        "<rect x='60' width='20' height='100' fill='#0000ff'/><rect x='80' width='20' height='100' "
        "fill='#ffffff'/></svg>");
    put(test, "main.yml",
        "import: Room\n"
        "+sprite: {color: '#ff0000', size: [10, 10]}\n"
        "scene:\n"
        "  post: {import: WalkBehind, position: [-3, 0], walk-behind: {shape: {box: [2, 8]}}}\n"
        "  tree: {import: WalkBehind, walk-behind: {mask: mask.svg, color: '#0000ff'}}\n"
        "  far: {import: GraphicItem, position: [0, 1], +sprite: {color: '#00ff00', size: [10, 1]}}\n"
        "  near: {import: GraphicItem, position: [0, -2], +sprite: {color: '#00ff00', size: [10, 1]}}\n");
    assert_int_equal(run_diorama(test, NULL, "run", "--headless", "--ticks", "1", "--screenshot", "room.png"), 0);
    picture shown = read_picture(test, path_of(test, "room.png"));
    for (int x = 5; x < 100; x += 10) {
        assert_int_equal(brightness(shown, x, 35), (x > 10 && x < 30) || (x > 60 && x < 80) ? 255 : 0);
        assert_int_equal(brightness(shown, x, 65), 0);
    }
}

static void copy_in(fixture *test, const char *path, const char *folder, const char *file) {
    put(test, path, "");
    assert_int_equal(run_program(test, NULL,
                                 (const char *const[]){"/bin/cp", dio_arena_format(&test->arena, "%s/%s", folder, file),
                                                       path, NULL}),
                     0);
}

static void a_campfire_shows_with_its_light_and_collider(void **state) {
    fixture *test = *state;
    copy_in(test, "models/props.glb", DIORAMA_SOURCE, "examples/village/models/props.glb");
    put(test, "exemplars/camp.exem.yml",
        "Fire: {aspects: {SceneryModels: [asset: 'models/props.glb#Campfire'],"
        " SceneryColliders: [{shape: cylinder, size: [0.5, 0.25, 0.5]}]}}");
    assert_campfire_shows(test, "camp.exem#Fire", "0.5");
}

// Panoply's own files are not part of this repository.
static const char *find_panoply(void) {
    const char *folder = getenv("PANOPLY");
    folder = folder ? folder : DIORAMA_SOURCE "/../shared/outside/panoply";
    if (access(folder, R_OK) != 0) {
        print_message("Skipped: set PANOPLY to a folder with Panoply's exemplars/ and models/.\n");
        skip();
    }
    return folder;
}

static void the_real_campfire_shows_too(void **state) {
    fixture *test = *state;
    const char *panoply = find_panoply();
    copy_in(test, "scenery/models/camping.glb", panoply, "models/camping.glb");
    copy_in(test, "exemplars/camping.exem.json", panoply, "exemplars/camping.exem.json");
    assert_campfire_shows(test, "camping.exem#Campfire", "0.54");
}

static void every_real_exemplar_spawns(void **state) {
    fixture *test = *state;
    const char *panoply = find_panoply();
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
    step(test, 1);
    assert_null(strstr(test->log.bytes, "error"));
}

static void a_step_that_two_kits_have_needs_its_kit(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {kits: [adventure, rpg], items: {key: {}}, scenes: [{source: main.yml}]}");
    put(test, "main.yml", "scene:\n  a: {threads: [give: {coins: 3}]}");
    assert_false(check(test));
    assert_fault(test, DIO_DUPLICATE, "main.yml:2:17: error: the kits 'adventure' and 'rpg' both have a step 'give'");
    assert_fault(test, DIO_DUPLICATE, "'adventure.give' or 'rpg.give'");
    put(test, "main.yml",
        "scene:\n"
        "  a: {inventory: {}, threads: [adventure.give: key]}\n"
        "  b: {inventory::Container: {}, threads: [rpg.give: {coins: 3, actor: self}]}");
    start(test);
    step(test, 2);
    assert_property(test, "main/a", "inventory.items", "[key]");
    assert_property(test, "main/b", "inventory::Container.coins", "3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(values_read_back_as_written),
        GAME_TEST(namespaced_names_reach_the_same_components),
        GAME_TEST(a_step_that_two_kits_have_needs_its_kit),
        GAME_TEST(only_ground_aspects_need_a_kind),
        GAME_TEST(an_edited_exemplar_reaches_the_game_and_old_saves),
        GAME_TEST(walk_behinds_are_cut_from_the_backdrop),
        GAME_TEST(a_campfire_shows_with_its_light_and_collider),
        GAME_TEST(the_real_campfire_shows_too),
        GAME_TEST(every_real_exemplar_spawns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
