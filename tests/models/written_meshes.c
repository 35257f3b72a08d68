// Meshes and materials that are written as values.
#include "rig.h"

#include "../../modules/model/declared.h"

#include <string.h>

static void written_meshes_are_unrolled_and_completed(void **state) {
    fixture *test = *state;
    start_with(test,
               "  triangle: {model: {mesh: {" SQUARE ", indices: [0, 1, 2]}}}\n"
               "  strip: {model: {mesh: {primitive: triangle-strip, " SQUARE "}}}\n"
               "  fan: {model: {mesh: {primitive: triangle-fan, " SQUARE ", indices: [0, 1, 3, 2]}}}\n"
               "  line: {model: {mesh: {primitive: line, " SQUARE "}}}\n"
               "  path: {model: {mesh: {primitive: line-strip, " SQUARE "}}}\n"
               "  point: {model: {mesh: {primitive: point, vertices: [{position: [1, 2, 3], color: {gs: [0.5]}}]}}}\n");
    assert_indices(model_of(test, "triangle"), DIO_TRIANGLES, "012");
    assert_indices(model_of(test, "strip"), DIO_TRIANGLES, "012213");
    assert_indices(model_of(test, "fan"), DIO_TRIANGLES, "013032");
    assert_indices(model_of(test, "line"), DIO_LINES, "0123");
    assert_indices(model_of(test, "path"), DIO_LINES, "011223");
    assert_indices(model_of(test, "point"), DIO_POINTS, "0");
    const dio_mesh *strip = model_of(test, "strip")->pieces->mesh, *point = model_of(test, "point")->pieces->mesh;
    assert_near(strip->normals[3], 0, 0, 1);
    assert_true(strip->tangents[3].x == 1 && strip->tangents[3].w == 1);
    assert_null(strip->colors);
    assert_null(point->normals);
    assert_float_equal(point->colors->r, 0.214, 1e-3);
    assert_near(model_of(test, "point")->bounds.least, 1, 2, 3);
}

// Only code can do this, since reading refuses it.
static void a_flat_mesh_whose_index_leads_nowhere_gives_a_stand_in(void **state) {
    fixture *test = *state;
    start_with(test, "  a: {model: {mesh: {" SQUARE ", indices: [0, 1, 2, 0, 2, 3], flat: yes}}}\n");
    written_part *part = dio_list_edit(dio_edit(test->world, entity(test, "main/a"), component(test, "model")));
    ((uint32_t *)dio_list_edit(&part->mesh.indices))[5] = 4;
    assert_true(is_stand_in(model_of(test, "a")));
    assert_contains(test->log.bytes, "leads to no vertex");
}

static void meshes_come_from_resources_and_mesh_files(void **state) {
    fixture *test = *state;
    put(test, "game.yml", "game: {scenes: [{source: main.yml, resources: res.yml}]}");
    put(test, "res.yml", "tile: {mesh: {primitive: triangle-strip, " SQUARE "}}\nmoss: {color: '#00ff00'}");
    put(test, "a.mesh.yaml", "mesh: {primitive: triangle-strip, " SQUARE "}");
    put(test, "b.mesh.yaml", "box: [1, 1, 1]");
    put(test, "b.mesh", "\x81\xA6sphere\x02");
    start_with(test,
               "  ref: {model: {mesh: {ref: tile}, material: {ref: moss}}, materials: {moss: {roughness: 0.25}}}\n"
               "  a: {model: a.mesh}\n  b: {model: [{mesh: {source: b.mesh}}]}\n");
    assert_indices(model_of(test, "a"), DIO_TRIANGLES, "012213");
    assert_int_equal(model_of(test, "a")->pieces->mesh->id, model_of(test, "ref")->pieces->mesh->id);
    const dio_material *moss = model_of(test, "ref")->pieces->material;
    assert_true(moss->color.r == 0 && moss->roughness == 0.25F);
    assert_near(model_of(test, "b")->bounds.most, 2, 2, 2);
    assert_clean(test);
}

// The volume is right only if the surface is closed, and every triangle faces out.
static void solids_have_their_sizes_and_face_outwards(void **state) {
    fixture *test = *state;
    static const struct {
        const char *mesh;
        float volume;
        dio_vec3 most;
    } solids[] = {{"box: [2, 4, 6]", 48, {1, 2, 3}},        {"ramp: [2, 4, 6]", 24, {1, 2, 3}},
                  {"sphere: 1", 4.189F, {1, 1, 1}},         {"sphere: 1, flat: yes", 4.189F, {1, 1, 1}},
                  {"cylinder: [1, 4]", 12.566F, {1, 2, 1}}, {"cone: [1, 3]", 3.142F, {1, 1.5F, 1}},
                  {"capsule: [1, 4]", 10.472F, {1, 2, 1}},  {"plane: [2, 6]", 0, {1, 0, 3}}};
    start_with(test, "  a: {}");
    for (size_t i = 0; i < DIO_COUNT(solids); i++) {
        assert_true(try_set(test, "main/a", "model", dio_arena_format(&test->arena, "{mesh: {%s}}", solids[i].mesh)));
        const dio_mesh *mesh = model_of(test, "a")->pieces->mesh;
        float volume = 0;
        for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
            dio_vec3 a = mesh->positions[at[0]], b = mesh->positions[at[1]], c = mesh->positions[at[2]];
            dio_vec3 face =
                dio_vec3_unit(dio_vec3_cross(dio_vec3_subtract(b, a), dio_vec3_subtract(c, a)), (dio_vec3){0});
            volume += dio_vec3_dot(a, dio_vec3_cross(b, c)) / 6;
            assert_true(dio_vec3_dot(face, mesh->normals[at[1]]) > 0.98F);
            assert_true(mesh->tangents[at[1]].w == 1); // so no image is mirrored
            assert_true(solids[i].volume > 0 || face.y == 1);
        }
        assert_float_equal(volume, solids[i].volume, solids[i].volume * 0.02F + 1e-6F);
        assert_near(mesh->bounds.most, solids[i].most.x, solids[i].most.y, solids[i].most.z);
        assert_near(dio_vec3_add(mesh->bounds.least, mesh->bounds.most), 0, 0, 0);
    }
}

static void equal_things_share_and_edits_show(void **state) {
    fixture *test = *state;
    put(test, "ball.yml", "model: {name: ball, mesh: {sphere: 1}, position: [0, 5, 0], scale: [2, 2, 2]}");
    start_with(
        test,
        "  a: {import: ball}\n"
        "  b: {model: {mesh: {sphere: 1}, material: {color: [1, 0, 0, 1]}}}\n"
        "  c: {model: {mesh: {sphere: 2}, material: {color: [1, 1, 1, 0.5], texture: ball.yml, uv-scale: [2, 3]}}}\n");
    const dio_piece *a = model_of(test, "a")->pieces, *b = model_of(test, "b")->pieces,
                    *c = model_of(test, "c")->pieces;
    assert_near(a->bounds.most, 2, 7, 2);
    assert_true(a->mesh == b->mesh && a->material->id == b->material->id);
    assert_true(a->mesh->id != c->mesh->id && a->material->id != c->material->id);
    assert_true(c->material->alpha == DIO_ALPHA_BLEND && c->material->uv_scale.y == 3);
    assert_string_equal(c->material->textures[DIO_TEXTURE_COLOR].path, "ball.yml");
    const dio_model *spawned = dio_model_of(service(test), entity(test, try_spawn(test, "ball", NULL)));
    assert_ptr_equal(spawned, dio_model_of(service(test), entity(test, try_spawn(test, "ball", NULL))));
    for (int i = 1; i <= 200; i++) { // enough to be swept, with those in use kept
        assert_true(try_set(test, "main/b", "model[0].mesh", dio_arena_format(&test->arena, "{box: %d}", 2 * i)));
        step(test, 1);
        assert_true(model_of(test, "b")->bounds.most.x == (float)i);
    }
    assert_ptr_equal(model_of(test, "a")->pieces, a);
    assert_true(try_set(test, "main/a", "hidden-nodes", "[ball]"));
    assert_int_equal(model_of(test, "a")->piece_count, 0);
}

int run_written_mesh_tests(void) {
    const struct CMUnitTest tests[] = {GAME_TEST(written_meshes_are_unrolled_and_completed),
                                       GAME_TEST(a_flat_mesh_whose_index_leads_nowhere_gives_a_stand_in),
                                       GAME_TEST(meshes_come_from_resources_and_mesh_files),
                                       GAME_TEST(solids_have_their_sizes_and_face_outwards),
                                       GAME_TEST(equal_things_share_and_edits_show)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
