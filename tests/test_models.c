// Model files, with no display. Written meshes and clips are in models/.
#include "models/rig.h"

#include <diorama/saves.h>

#include <string.h>

static void gltf_with_no_normals_is_lit_flat(void **state) {
    fixture *test = *state;
    const char *const words[] = {"/bin/cp", DIORAMA_SOURCE "/examples/village/models/gloom.glb", ".", NULL};
    assert_int_equal(run_program(test, NULL, words), 0);
    start_with(test, "  a: {model: gloom.glb}\n");
    const dio_mesh *mesh = model_of(test, "a")->pieces->mesh;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3)
        assert_true(dio_vec3_dot(mesh->normals[at[0]], mesh->normals[at[1]]) > 0.999F);
}

static void gltf_gives_scenes_nodes_and_materials(void **state) {
    fixture *test = *state;
    put_rig(test);
    start_with(
        test,
        "  all: {model: art/rig.gltf}\n  shed: {model: 'art/rig.gltf#Shed'}\n  hand: {model: 'art/rig.gltf#Hand'}\n"
        "  bare: {model: art/rig.gltf, hidden-nodes: [Hand], materials: {Fur: {color: [0, 1, 0, 1]}}}\n");
    assert_int_equal(model_of(test, "all")->piece_count, 2);
    assert_near(model_of(test, "all")->bounds.most, 2, 5, 0);
    assert_near(model_of(test, "shed")->bounds.least, 10, 0, 0);
    assert_near(model_of(test, "hand")->bounds.most, 2, 4, 0);
    const dio_piece *flag = piece_named(model_of(test, "all"), "Flag"),
                    *skin = piece_named(model_of(test, "all"), "Skin");
    assert_ptr_equal(flag->mesh, model_of(test, "shed")->pieces->mesh);
    assert_true(flag->mesh->uvs[2].y == 0.25F && !flag->joints && skin->joint_count == 2);
    const dio_material *cloth = flag->material, *fur = skin->material;
    assert_true(cloth->double_sided && cloth->unlit && cloth->alpha == DIO_ALPHA_MASK && cloth->alpha_cutoff == 0.25F);
    const dio_texture *color = &cloth->textures[DIO_TEXTURE_COLOR], *bumps = &cloth->textures[DIO_TEXTURE_NORMAL];
    assert_string_equal(color->path, "art/my cloth.png");
    assert_true(color->nearest && color->wrap_u == DIO_WRAP_CLAMP && color->wrap_v == DIO_WRAP_REPEAT && !color->bytes);
    assert_int_equal(cloth->textures[DIO_TEXTURE_METALLIC_ROUGHNESS].id, color->id);
    assert_true(bumps->size == 6 && memcmp(bumps->bytes, "bumps!", 6) == 0);
    assert_true(fur->color.g == 0.25F && fur->metallic == 0.75F && fur->roughness == 0.125F && fur->emissive.x == 3);
    const dio_model *bare = model_of(test, "bare");
    assert_int_equal(bare->piece_count, 1);
    assert_true(bare->pieces->material->color.g == 1 && bare->pieces->material->id == fur->id);
    assert_clean(test);
}

#define OBJ "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\no Door\nusemtl Paint\nf 1 2 3 4\n"

static void side_files_come_only_from_the_sources(void **state) {
    fixture *test = *state;
    put(test, "data/game.yml", "game: {scenes: [main.yml]}");
    put(test, "data/main.yml", "scene: {a: {model: 'art/a.obj#Door'}, b: {model: b.obj}, c: {model: c.gltf}}");
    put(test, "data/art/a.obj", "mtllib a.mtl\n" OBJ);
    put(test, "data/art/a.mtl", "newmtl Paint\nKd 0 0 1\nd 0.5\n");
    put(test, "outside.mtl", "newmtl Paint\nKd 0 0 1\n");
    put(test, "data/b.obj", dio_arena_format(&test->arena, "mtllib %s\n" OBJ, path_of(test, "outside.mtl")));
    put_bytes(test, "rig.bin", &rig_bytes, sizeof rig_bytes);
    put(test, "data/c.gltf", rig_with(test, "rig.bin", "../rig.bin"));
    assert_int_equal(run_program(test, NULL, (const char *const[]){"/usr/bin/zip", "-qr", "game.zip", "data", NULL}),
                     0);
    for (int packed = 0; packed < 2; packed++) {
        test->desc.path = packed ? path_of(test, "game.zip") : test->folder;
        start(test);
        assert_fault(test, DIO_MISSING_ASSET, "'b.obj' cannot find its materials");
        const dio_piece *door = model_of(test, "a")->pieces;
        assert_int_equal(door->mesh->index_count, 6);
        assert_true(door->material->color.r == 0 && door->material->color.a == 0.5F &&
                    door->material->alpha == DIO_ALPHA_BLEND);
        assert_true(model_of(test, "b")->pieces->material->color.r > 0);
        assert_true(is_stand_in(model_of(test, "c")));
    }
}

static void check_finds_names_that_the_file_lacks(void **state) {
    fixture *test = *state;
    put_rig(test);
    put(test, "bad.mesh", "primitive: point\nvertices: [[[0, 0, 0]]]\nindices: [1]");
    put(test, "main.yml",
        "scene:\n"
        "  a: {model: 'art/rig.gltf#Shedd'}\n"
        "  b:\n    model: art/rig.gltf\n"
        "    model-animation: {clip: Wav}\n"
        "    materials: {Furr: {}}\n"
        "    hidden-nodes: [Flagg]\n"
        "    children: {c: {bone-attachment: Hnd}}\n"
        "  d: {model: {mesh: {box: 1, sphere: 1}}}\n"
        "  e: {model: {mesh: {" SQUARE "}}}\n"
        "  f: {model: bad.mesh}\n"
        "  g: {model: gone.glb, model-animation: Any}\n");
    assert_false(check(test));
    static const struct {
        dio_code code;
        const char *place, *words;
    } faults[] = {{DIO_MISSING_ASSET, "main.yml:2:", "did you mean 'Shed'"},
                  {DIO_UNKNOWN_NAME, "main.yml:5:", "did you mean 'Wave'"},
                  {DIO_LIKELY_SLIP, "main.yml:6:", "did you mean 'Fur'"},
                  {DIO_LIKELY_SLIP, "main.yml:7:", "did you mean 'Flag'"},
                  {DIO_UNKNOWN_NAME, "main.yml:8:", "did you mean 'Hand'"},
                  {DIO_OUT_OF_RANGE, "main.yml:9:", "only one out of"},
                  {DIO_OUT_OF_RANGE, "main.yml:10:", "three vertices"},
                  {DIO_MISSING_ASSET, "main.yml:11:", "on line 1, mesh: there is no vertex 1"},
                  {DIO_MISSING_ASSET, "main.yml:12:", "cannot find 'gone.glb'"}};
    for (size_t i = 0; i < DIO_COUNT(faults); i++) {
        assert_fault(test, faults[i].code, faults[i].place);
        assert_fault(test, faults[i].code, faults[i].words);
    }
    assert_int_equal(test->diagnostics.list.count, DIO_COUNT(faults));
}

// Returns what is logged for a model of these bytes. Whatever comes of them must be safe to pose.
static const char *try_file(fixture *test, const char *extension, const void *bytes, size_t size) {
    const char *name = dio_arena_format(&test->arena, "art/%u.%s", (unsigned)dio_game_tick(test->game), extension);
    put_bytes(test, name, bytes, size);
    assert_true(dio_reload(test->game, &test->diagnostics));
    dio_text_truncate(&test->log, 0);
    assert_true(try_set(test, "main/a", "model", name));
    step(test, 1);
    const dio_model *model = model_of(test, "a");
    for (const dio_piece *piece = model->pieces; piece < model->pieces + model->piece_count; piece++)
        for (uint32_t i = 0; i < piece->mesh->index_count; i++)
            dio_piece_vertex(piece, piece->mesh->indices[i]);
    assert_int_equal(is_stand_in(model), strstr(dio_text_string(&test->log), "a stand-in is used") != NULL);
    return dio_text_string(&test->log);
}

static void damaged_files_give_a_stand_in(void **state) {
    fixture *test = *state;
    put_rig(test);
    start_with(test, "  a: {model-animation: {}}");
    static const char *const edits[][3] = {
        {"'skins':", "'skins'", "on line 6"},
        {"'children': [3]", "'children': [3, 1]", "another parent"},
        {"'count': 3", "'count': 300000000", "cannot read"},
        {"'byteOffset': 120", "'byteOffset': 60", "cannot read"},
        {"'byteOffset': 260", "'byteOffset': 60", "out of order"},
        {"'joints': [0, 1]", "'joints': [0, 9]", "out of bounds"},
        {"'scale': [2, 2, 2]", "'scale': [2e90, 2, 2]", "not finite"},
        {"'scene': 0", "'extensionsRequired': ['EXT_meshopt_compression']", "needs the extension"},
    };
    for (size_t i = 0; i < DIO_COUNT(edits); i++) {
        const char *json = rig_with(test, edits[i][0], edits[i][1]);
        assert_contains(try_file(test, "gltf", json, strlen(json)), edits[i][2]);
    }
    // Assimp 5.2 reads far out of bounds for the first of these, and for the second never returns.
    const char *ply = "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nelement face 1\n"
                      "property list uchar int vertex_indices\nend_header\n0\n4 0 0 0 900000000\n";
    assert_contains(try_file(test, "ply", ply, strlen(ply)), "cannot read the model");
    assert_contains(try_file(test, "ply", ply, (size_t)(strstr(ply, "element face") - ply)), "cannot read the model");
    dio_text glb = rig_as_glb(test);
    assert_string_equal(try_file(test, "glb", glb.bytes, glb.length), "");
    for (size_t size = 0; size < glb.length; size = size * 7 + 6)
        assert_contains(try_file(test, "glb", glb.bytes, size), "cannot read the model");
    uint64_t seed = 1;
    for (int i = 0; i < 8; i++) {
        glb.bytes[glb.length - 1 - random_below(&seed, sizeof rig_bytes)] = (char)0xFF;
        try_file(test, "glb", glb.bytes, glb.length);
    }
    dio_text_free(&glb);
}

static void a_reload_reads_only_the_files_that_changed(void **state) {
    fixture *test = *state;
    put_rig(test);
    put(test, "door.obj", OBJ);
    start_with(test,
               "  a: {model: art/rig.gltf, model-animation: Reach}\n  b: {model: door.obj}\n  c: {model: late.obj}\n");
    step(test, 30);
    const dio_mesh *door = model_of(test, "b")->pieces->mesh;
    uint64_t skin = piece_named(model_of(test, "a"), "Skin")->mesh->id;
    assert_true(is_stand_in(model_of(test, "c")));
    put(test, "late.obj", OBJ);
    for (int height = 3; height < 5; height++) { // with a warning to give again, and then with none
        rig_buffer taller = rig_bytes;
        taller.positions[7] = (float)height;
        put_bytes(test, "art/rig.bin", &taller, sizeof taller);
        assert_true(dio_reload(test->game, &test->diagnostics));
        assert_near(top_corner(test, "a"), 3, (float)height, 0);
        assert_true(piece_named(model_of(test, "a"), "Skin")->mesh->id != skin);
        assert_ptr_equal(model_of(test, "b")->pieces->mesh, door);
        assert_int_equal(model_of(test, "c")->pieces->mesh->id, door->id);
    }
    put(test, "ecs/more.yml", "component: {name: more}");
    assert_true(dio_reload(test->game, &test->diagnostics));
    assert_ptr_equal(model_of(test, "b")->pieces->mesh, door);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(gltf_with_no_normals_is_lit_flat),      GAME_TEST(gltf_gives_scenes_nodes_and_materials),
        GAME_TEST(side_files_come_only_from_the_sources), GAME_TEST(check_finds_names_that_the_file_lacks),
        GAME_TEST(damaged_files_give_a_stand_in),         GAME_TEST(a_reload_reads_only_the_files_that_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + run_written_mesh_tests() + run_clip_tests();
}
