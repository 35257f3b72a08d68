// A frame of turning instances of twenty models, lit by a sun with shadows and drawn off screen to the last pixel.
#include "../row.h"
#include "../stage.h"

#include <diorama/display.h>

#include <math.h>

enum { MODELS = 20, MOST_CALLS_A_PASS = 100 };

// Each has a trunk and a crown, and no two have a mesh in common.
static void put_models(stage *game) {
    for (int i = 0; i < MODELS; i++)
        put_file(game, dio_arena_format(&game->arena, "tree-%d.yml", i),
                 dio_arena_format(
                     &game->arena,
                     "{motion: {spin: {y: 0.1}}, dynamic-shadow: , model: [{mesh: {box: [0.2, 0.%d, 0.2]}},"
                     "{mesh: {cone: [0.4, 1.%d], segments: 6}, position: [0, 1, 0], material: {color: '#40a040'}}]}",
                     50 + i, 10 + i));
}

// In a square that the camera takes in whole.
static void plant(stage *game, uint32_t count) {
    uint32_t side = (uint32_t)ceil(sqrt(count));
    for (uint32_t i = 0; i < count; i++) {
        dio_entity made = dio_spawn(factory_named(game, dio_arena_format(&game->arena, "tree-%u", i % MODELS)), 0);
        require(game, made);
        uint32_t column = i % side, line = i / side;
        ((dio_transform *)dio_edit(game->world, made, component_named(game, "transform")))->position =
            (dio_vec3){(float)column * 100 / (float)side - 50, 0, (float)line * 100 / (float)side - 50};
    }
}

static void play(trial *self, bool counts_calls) {
    stage game = open_stage();
    put_models(&game);
    put_file(&game, "config.yml", "graphics: {resolution: [1280, 720], fsaa: No}");
    put_file(&game, "game.yml", "game: {scenes: [source: wood.yml]}");
    put_file(&game, "wood.yml",
             "scene: {eye: {position: [0, 90, 100], look-at: , camera: {projection: perspective}},"
             "sun: {light-source: {type: directional, direction: [-1, -2, -1]}, shadow-caster: {distance: 200}}}");
    start_game(&game);
    plant(&game, self->size);
    dio_display *display = dio_display_library.open(game.game, DIO_OFFSCREEN, &game.diagnostics);
    require(&game, display);
    for (dio_frame frame = {0}; next_round(self);) {
        start_clock(self);
        if (!counts_calls || !frame.meshes) {
            dio_game_step(game.game);
            frame = dio_display_library.draw_between(display, 0.5F);
            dio_display_library.present(display);
        }
        stop_clock(self);
        self->cost = counts_calls ? frame.mesh_calls : self->cost / 1e6;
        self->checksum = frame.mesh_calls <= MOST_CALLS_A_PASS ? frame.meshes : 0;
    }
    dio_display_library.close(display);
    close_stage(&game);
}

static void time_frames(trial *self) {
    play(self, false);
}

static void count_calls(trial *self) {
    play(self, true);
}

static double meshes_in_view(const trial *played) {
    return 2.0 * played->size;
}

const row models_row = {
    .name = "models",
    .size = 10000,
    .whole_unit = "ms/frame",
    .expected = meshes_in_view,
    .contestants = {{"diorama", time_frames}},
};

const row model_calls_row = {
    .name = "model-calls",
    .size = 10000,
    .whole_unit = "calls/pass",
    .expected = meshes_in_view,
    .contestants = {{"diorama", count_calls}},
    .goals = {{AT_MOST, MOST_CALLS_A_PASS, NULL}},
};
