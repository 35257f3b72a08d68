// Clips, skins and bones.
#include "rig.h"

#include <diorama/picking.h>
#include <diorama/saves.h>

#include <string.h>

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

int run_clip_tests(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(clips_move_skins_nodes_and_attachments), GAME_TEST(cubic_keys_curve_and_a_skin_needs_no_bind_pose),
        GAME_TEST(skins_are_picked_as_posed_and_mesh_shapes_at_rest), GAME_TEST(clips_fade_end_and_outlive_a_save),
        GAME_TEST(scripts_play_borrowed_clips_and_ask_about_models)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
