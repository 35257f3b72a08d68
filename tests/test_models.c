// Meshes, materials, model files and their clips, with no display.
#include "fixture.h"

#include <diorama/models.h>
#include <diorama/picking.h>
#include <diorama/saves.h>
#include <diorama/vectors.h>

#include <string.h>

// A triangle that stands on an arm: its top corner follows the bone Hand, and the others the bone Arm.
typedef struct rig_buffer {
    float positions[9], uvs[6], weights[12];
    uint8_t joints[12];
    uint32_t indices[3];
    float inverse_binds[32], times[2], turns[8], places[6];
} rig_buffer;

static const rig_buffer rig_bytes = {
    {0, 0, 0, 1, 0, 0, 0, 2, 0},
    {0, 1, 1, 1, 0, 0.25F},
    {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
    {[8] = 1},
    {0, 1, 2},
    {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
    {0, 1},
    {0, 0, 0, 1, 0, 0, 0.70710678F, 0.70710678F},
    {0, 1, 0, 6, 1, 0}};

// With ' for ". Wave turns the arm by a quarter, and Reach moves the hand 6 to the right, each in a second; Hop does
// that at once, at its end.
static const char rig_json[] =
    "{'asset': {'version': '2.0'}, 'scene': 0,\n"
    "'scenes': [{'name': 'Main', 'nodes': [0, 2]}, {'name': 'Shed', 'nodes': [4]}],\n"
    "'nodes': [{'name': 'Arm', 'children': [1]}, {'name': 'Hand', 'translation': [0, 1, 0], 'children': [3]},\n"
    "  {'name': 'Skin', 'mesh': 0, 'skin': 0}, {'name': 'Flag', 'mesh': 1, 'scale': [2, 2, 2]},\n"
    "  {'name': 'Spare', 'mesh': 1, 'translation': [10, 0, 0]}],\n"
    "'skins': [{'joints': [0, 1], 'inverseBindMatrices': 5}],\n"
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'WEIGHTS_0': 2, 'JOINTS_0': 3}, 'indices': 4, "
    "'material': 1}]},\n"
    "  {'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0}]}],\n"
    "'materials': [{'name': 'Cloth', 'doubleSided': true, 'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'normalTexture': "
    "{'index': 1},\n"
    "    'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}, 'metallicRoughnessTexture': {'index': 0}},\n"
    "    'extensions': {'KHR_materials_unlit': {}}},\n"
    "  {'name': 'Fur', 'emissiveFactor': [1, 0, 0], 'extensions': {'KHR_materials_emissive_strength': "
    "{'emissiveStrength': 3}},\n"
    "    'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0.25, 1, 1], 'metallicFactor': 0.75, 'roughnessFactor': "
    "0.125}}],\n"
    "'textures': [{'source': 0, 'sampler': 0}, {'source': 1}], 'samplers': [{'magFilter': 9728, 'wrapS': 33071}],\n"
    "'images': [{'uri': 'my%20cloth.png'}, {'uri': 'data:image/png;base64,YnVtcHMh'}],\n"
    "'animations': [\n"
    "  {'name': 'Wave', 'samplers': [{'input': 6, 'output': 7}], 'channels': [{'sampler': 0, 'target': {'node': 0, "
    "'path': 'rotation'}}]},\n"
    "  {'name': 'Reach', 'samplers': [{'input': 6, 'output': 8}], 'channels': [{'sampler': 0, 'target': {'node': 1, "
    "'path': 'translation'}}]},\n"
    "  {'name': 'Hop', 'samplers': [{'input': 6, 'output': 8, 'interpolation': 'STEP'}],\n"
    "    'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}],\n"
    "'buffers': [{'uri': 'rig.bin', 'byteLength': 324}], 'bufferViews': [{'buffer': 0, 'byteLength': 324}],\n"
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},\n"
    "  {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},\n"
    "  {'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'count': 3, 'type': 'VEC4'},\n"
    "  {'bufferView': 0, 'byteOffset': 108, 'componentType': 5121, 'count': 3, 'type': 'VEC4'},\n"
    "  {'bufferView': 0, 'byteOffset': 120, 'componentType': 5125, 'count': 3, 'type': 'SCALAR'},\n"
    "  {'bufferView': 0, 'byteOffset': 132, 'componentType': 5126, 'count': 2, 'type': 'MAT4'},\n"
    "  {'bufferView': 0, 'byteOffset': 260, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},\n"
    "  {'bufferView': 0, 'byteOffset': 268, 'componentType': 5126, 'count': 2, 'type': 'VEC4'},\n"
    "  {'bufferView': 0, 'byteOffset': 300, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}]}";

static char *quoted(fixture *test, const char *text) {
    char *json = dio_arena_format(&test->arena, "%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json;
}

// The rig's JSON, with the first `from` replaced.
static char *rig_with(fixture *test, const char *from, const char *to) {
    const char *at = strstr(rig_json, from);
    assert_non_null(at);
    return quoted(test,
                  dio_arena_format(&test->arena, "%.*s%s%s", (int)(at - rig_json), rig_json, to, at + strlen(from)));
}

static void put_rig(fixture *test) {
    put(test, "art/rig.gltf", rig_with(test, "", ""));
    put_bytes(test, "art/rig.bin", &rig_bytes, sizeof rig_bytes);
    put(test, "art/my cloth.png", "only the renderer decodes this");
}

static dio_text rig_as_glb(fixture *test) {
    const char *json = rig_with(test, "'uri': 'rig.bin', ", "");
    uint32_t length = ((uint32_t)strlen(json) + 3) / 4 * 4;
    dio_text glb = {0};
    dio_text_append(&glb, (uint32_t[]){0x46546C67, 2, 28 + length + sizeof rig_bytes, length, 0x4E4F534A}, 20);
    dio_text_format(&glb, "%-*s", (int)length, json);
    dio_text_append(&glb, (uint32_t[]){sizeof rig_bytes, 0x004E4942}, 8);
    dio_text_append(&glb, &rig_bytes, sizeof rig_bytes);
    return glb;
}

static void start_with(fixture *test, const char *nodes) {
    put(test, "main.yml", dio_arena_format(&test->arena, "scene:\n%s", nodes));
    start(test);
}

static dio_models *service(fixture *test) {
    return dio_find_service(test->game, "models");
}

static const dio_model *model_of(fixture *test, const char *name) {
    const dio_model *model =
        dio_posed_model(service(test), entity(test, dio_arena_format(&test->arena, "main/%s", name)), &test->arena);
    assert_non_null(model);
    return model;
}

static const dio_piece *piece_named(const dio_model *model, const char *name) {
    for (uint32_t i = 0; i < model->piece_count; i++)
        if (strcmp(model->pieces[i].name, name) == 0)
            return &model->pieces[i];
    return NULL;
}

#define assert_near(found, x_, y_, z_)                                                                                 \
    assert_float_equal(dio_vec3_length(dio_vec3_subtract(found, (dio_vec3){x_, y_, z_})), 0, 2e-3)

static void assert_indices(const dio_model *model, dio_primitive primitive, const char *digits) {
    const dio_mesh *mesh = model->pieces->mesh;
    assert_int_equal(mesh->primitive, primitive);
    assert_int_equal(mesh->index_count, strlen(digits));
    for (uint32_t i = 0; i < mesh->index_count; i++)
        assert_int_equal(mesh->indices[i], digits[i] - '0');
}

static bool is_stand_in(const dio_model *model) {
    return model->piece_count == 1 && model->pieces->mesh->index_count == 36 && model->pieces->material->color.g == 0;
}

#define SQUARE                                                                                                         \
    "vertices: [[[0, 0, 0], [0, 0, 0], [0, 1]], [[1, 0, 0], [0, 0, 0], [1, 1]], [[0, 1, 0]], [[1, 1, 0], [0, 0, 0], "  \
    "[1, 0]]]"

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

static dio_vec3 top_corner(fixture *test, const char *name) {
    return dio_piece_vertex(piece_named(model_of(test, name), "Skin"), 2);
}

static void clips_move_skins_nodes_and_attachments(void **state) {
    fixture *test = *state;
    put_rig(test);
    start_with(
        test, "  a:\n    model: art/rig.gltf\n    model-animation:\n    position: [0, 0, 7]\n"
              "    children: {torch: {bone-attachment: {bone: Hand, position: [0, 2, 0]}, scale: [3, 3, 3]}}\n"
              "  slow: {model: art/rig.gltf, model-animation: {clip: Reach, speed: 0.5, time: 0.25}, time-aware: 0.5}\n"
              "  hop: {model: art/rig.gltf, model-animation: {clips: {Hop: {once: yes}}}}\n");
    assert_near(top_corner(test, "a"), 0, 2, 0);
    assert_property(test, "main/a/torch", "world-position", "[0, 3, 7]");
    step(test, 20);
    assert_near(top_corner(test, "a"), -1, 1.732F, 0);
    assert_near(dio_piece_vertex(piece_named(model_of(test, "a"), "Flag"), 0), -0.5F, 0.866F, 0);
    assert_near(piece_named(model_of(test, "a"), "Skin")->bounds.least, -1, 0, 0);
    assert_property(test, "main/a/torch", "transform",
                    "{position: [-1.5, 2.598, 0], rotation: [0, 0, 0.0833], scale: [3, 3, 3]}");
    assert_near(top_corner(test, "hop"), 0, 2, 0);
    step(test, 40);
    assert_property(test, "main/a", "model-animation", "{playing: Wave, time: 0, finished: false}");
    assert_near(top_corner(test, "slow"), 3, 2, 0);
    assert_near(top_corner(test, "hop"), 6, 2, 0);
    assert_near(dio_model_of(service(test), entity(test, "main/hop"))->bounds.most, 2, 5, 0);
}

static void cubic_keys_curve_and_a_skin_needs_no_bind_pose(void **state) {
    fixture *test = *state;
    put_rig(test);
    put(test, "art/unbound.gltf", rig_with(test, ", 'inverseBindMatrices': 5", ""));
    // In two seconds from the origin to x = 8, leaving upwards at 4 a second and arriving along z at 2.
    put_bytes(test, "arc.bin", (float[]){0, 2, 9, 9, 9, 0, 0, 0, 0, 4, 0, 0, 0, 2, 8, 0, 0, 9, 9, 9}, 80);
    put(test, "arc.gltf",
        quoted(test,
               "{'asset': {'version': '2.0'}, 'nodes': [{'name': 'Ball'}], 'animations': [{'name': 'Arc',"
               "  'samplers': [{'input': 0, 'output': 1, 'interpolation': 'CUBICSPLINE'}],"
               "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}],"
               "'buffers': [{'uri': 'arc.bin', 'byteLength': 80}], 'bufferViews': [{'buffer': 0, 'byteLength': 80}],"
               "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},"
               "  {'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 6, 'type': 'VEC3'}]}"));
    start_with(test, "  a: {model: arc.gltf, model-animation: , children: {b: {bone-attachment: Ball}}}\n"
                     "  unbound: {model: art/unbound.gltf}\n");
    step(test, 30);
    assert_property(test, "main/a/b", "position", "[1.25, 1.125, -0.1875]");
    assert_near(top_corner(test, "unbound"), 0, 3, 0);
    assert_clean(test);
}

// The first entity that a ray along -z meets, or null.
static dio_entity picked_at(fixture *test, float x, float y) {
    const dio_picking_service *picking = dio_find_service(test->game, "picking");
    dio_view view = dio_current_view(test->game);
    dio_picks picks = picking->along(picking->state, &view, (dio_vec3){x, y, 5}, (dio_vec3){x, y, -5}, NULL);
    return picks.count ? picks.items->entity : (dio_entity){0};
}

static void skins_are_picked_as_posed_and_mesh_shapes_at_rest(void **state) {
    fixture *test = *state;
    put_rig(test);
    start_with(test, "  eye: {position: [0, 0, 10], camera: {projection: perspective}}\n"
                     "  a: {model: art/rig.gltf, hidden-nodes: [Flag], model-animation: Reach}\n"
                     "  b: {position: [0, 10], scale: [2, 2, 2], pickable: {shape: {mesh: {cone: [1, 2]}}}}\n"
                     "  c: {position: [0, 20], model: art/rig.gltf, hidden-nodes: [Flag], model-animation: Reach,\n"
                     "      pickable: {shape: {mesh: {}}}}\n");
    assert_int_equal(picked_at(test, 0.05F, 1.5F), entity(test, "main/a"));
    assert_false(picked_at(test, 2.35F, 1.5F));
    step(test, 30);
    assert_false(picked_at(test, 0.05F, 1.5F));
    assert_int_equal(picked_at(test, 2.35F, 1.5F), entity(test, "main/a"));
    assert_int_equal(picked_at(test, 1.5F, 8.5F), entity(test, "main/b"));
    assert_false(picked_at(test, 1.5F, 11.5F));
    assert_int_equal(picked_at(test, 0.05F, 21.5F), entity(test, "main/c"));
    assert_false(picked_at(test, 2.35F, 21.5F));
}

static void clips_fade_end_and_outlive_a_save(void **state) {
    fixture *test = *state;
    put_rig(test);
    start_with(
        test,
        "  a:\n    model: art/rig.gltf\n    tally:\n    note:\n"
        "    model-animation: {clip: Reach, fade: 0.5, clips: {Reach: {speed: 2, next: Hop}, Hop: {once: yes}, Wave: "
        "{fade: 0}}}\n"
        "    triggers: [{on: animation-finished, do: [{increase: {tally.n: 1}}, {set: {note.text: = event.clip}}]}]\n"
        "    children: {torch: {bone-attachment: Hand}}\n");
    step(test, 40);
    assert_property(test, "main/a", "model-animation",
                    "{clip: Hop, time: 0.1667, fading: [{clip: Reach, time: 1, weight: 0.6667}]}");
    assert_near(top_corner(test, "a"), 4, 2, 0);
    assert_property(test, "main/a", "note.text", "Reach");
    dio_text save = {0};
    assert_true(dio_save_bytes(test->game, NULL, &save, &test->diagnostics));
    step(test, 10);
    uint64_t hash = dio_hash(test->game);
    start(test);
    assert_true(dio_load_bytes(test->game, save.bytes, save.length, "save", &test->diagnostics));
    dio_text_free(&save);
    step(test, 10);
    assert_int_equal(dio_hash(test->game), hash);
    // A fade that is cut short makes no jump.
    assert_true(dio_play_model_clip(service(test), entity(test, "main/a"), "Hop", true, &test->diagnostics));
    assert_near(top_corner(test, "a"), 2, 2, 0);
    step(test, 100);
    assert_property(test, "main/a", "model-animation", "{playing: Hop, time: 1, finished: true, fading: []}");
    assert_property(test, "main/a", "tally.n", "2");
    assert_true(try_set(test, "main/a", "model-animation.clip", "Wave"));
    step(test, 1);
    assert_property(test, "main/a", "model-animation", "{playing: Wave, finished: false, fading: []}");
}

static void scripts_play_borrowed_clips_and_ask_about_models(void **state) {
    fixture *test = *state;
    put_rig(test);
    put(test, "art/plain.gltf", rig_with(test, "'animations'", "'extras'"));
    put(test, "a.lua",
        "function go(_, e)\n"
        "  animation.play(e, 'Reach')\n"
        "  e.model_animation.time = 0.5\n"
        "  local least, most = models.bounds(e)\n"
        "  e.vars = {clips = models.clips(e), length = models.clip_length(e, 'Hop'), nodes = #models.nodes(e),\n"
        "    materials = #models.materials(e), width = most.x - least.x, hand = models.bone(e, 'Hand').x,\n"
        "    fault = select(2, pcall(animation.play, e, 'Raech'))}\n"
        "end\n");
    start_with(test,
               "  a: {model: art/plain.gltf, position: [10, 0, 0], model-animation: {source: art/rig.gltf, fade: 0},\n"
               "      behavior: {source: a.lua, on: {start: go}}}\n");
    step(test, 1);
    assert_property(test, "main/a", "vars",
                    "{clips: [Wave, Reach, Hop], length: 1, nodes: 5, materials: 2, width: 5, hand: 13}");
    dio_node fault;
    assert_true(
        dio_get_property(test->game, entity(test, "main/a"), "vars.fault", &test->arena, &fault, &test->diagnostics));
    assert_contains(fault.text, "did you mean 'Reach'");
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
        GAME_TEST(written_meshes_are_unrolled_and_completed),
        GAME_TEST(meshes_come_from_resources_and_mesh_files),
        GAME_TEST(solids_have_their_sizes_and_face_outwards),
        GAME_TEST(equal_things_share_and_edits_show),
        GAME_TEST(gltf_with_no_normals_is_lit_flat),
        GAME_TEST(gltf_gives_scenes_nodes_and_materials),
        GAME_TEST(side_files_come_only_from_the_sources),
        GAME_TEST(clips_move_skins_nodes_and_attachments),
        GAME_TEST(cubic_keys_curve_and_a_skin_needs_no_bind_pose),
        GAME_TEST(skins_are_picked_as_posed_and_mesh_shapes_at_rest),
        GAME_TEST(clips_fade_end_and_outlive_a_save),
        GAME_TEST(scripts_play_borrowed_clips_and_ask_about_models),
        GAME_TEST(check_finds_names_that_the_file_lacks),
        GAME_TEST(damaged_files_give_a_stand_in),
        GAME_TEST(a_reload_reads_only_the_files_that_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
