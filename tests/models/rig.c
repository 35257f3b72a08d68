#include "rig.h"

#include <string.h>

const rig_buffer rig_bytes = {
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

char *quoted(fixture *test, const char *text) {
    char *json = dio_arena_format(&test->arena, "%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json;
}

char *rig_with(fixture *test, const char *from, const char *to) {
    const char *at = strstr(rig_json, from);
    assert_non_null(at);
    return quoted(test,
                  dio_arena_format(&test->arena, "%.*s%s%s", (int)(at - rig_json), rig_json, to, at + strlen(from)));
}

void put_rig(fixture *test) {
    put(test, "art/rig.gltf", rig_with(test, "", ""));
    put_bytes(test, "art/rig.bin", &rig_bytes, sizeof rig_bytes);
    put(test, "art/my cloth.png", "only the renderer decodes this");
}

dio_text rig_as_glb(fixture *test) {
    const char *json = rig_with(test, "'uri': 'rig.bin', ", "");
    uint32_t length = ((uint32_t)strlen(json) + 3) / 4 * 4;
    dio_text glb = {0};
    dio_text_append(&glb, (uint32_t[]){0x46546C67, 2, 28 + length + sizeof rig_bytes, length, 0x4E4F534A}, 20);
    dio_text_format(&glb, "%-*s", (int)length, json);
    dio_text_append(&glb, (uint32_t[]){sizeof rig_bytes, 0x004E4942}, 8);
    dio_text_append(&glb, &rig_bytes, sizeof rig_bytes);
    return glb;
}

void start_with(fixture *test, const char *nodes) {
    put(test, "main.yml", dio_arena_format(&test->arena, "scene:\n%s", nodes));
    start(test);
}

dio_models *service(fixture *test) {
    return dio_find_service(test->game, "models");
}

const dio_model *model_of(fixture *test, const char *name) {
    const dio_model *model =
        dio_posed_model(service(test), entity(test, dio_arena_format(&test->arena, "main/%s", name)), &test->arena);
    assert_non_null(model);
    return model;
}

const dio_piece *piece_named(const dio_model *model, const char *name) {
    for (uint32_t i = 0; i < model->piece_count; i++)
        if (strcmp(model->pieces[i].name, name) == 0)
            return &model->pieces[i];
    return NULL;
}

void assert_indices(const dio_model *model, dio_primitive primitive, const char *digits) {
    const dio_mesh *mesh = model->pieces->mesh;
    assert_int_equal(mesh->primitive, primitive);
    assert_int_equal(mesh->index_count, strlen(digits));
    for (uint32_t i = 0; i < mesh->index_count; i++)
        assert_int_equal(mesh->indices[i], digits[i] - '0');
}

bool is_stand_in(const dio_model *model) {
    return model->piece_count == 1 && model->pieces->mesh->index_count == 36 && model->pieces->material->color.g == 0;
}

dio_vec3 top_corner(fixture *test, const char *name) {
    return dio_piece_vertex(piece_named(model_of(test, name), "Skin"), 2);
}
