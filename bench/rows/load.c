// Reading a large scene from JSON.
#include "../peers/peers.h"
#include "../row.h"
#include "../stage.h"

static void write_scene(stage *game, uint32_t size) {
    dio_text text = {0};
    dio_text_add(&text, "{\"scene\":{");
    for (uint32_t i = 0; i < size; i++) {
        dio_transform at = loaded_transform(i);
        health life = loaded_health(i);
        dio_text_format(&text, "%s\"e%u\":{\"transform\":{\"position\":[%g,%g,%g],", i ? ",\n" : "", i, at.position.x,
                        at.position.y, at.position.z);
        dio_text_format(&text, "\"rotation\":[%g,%g,%g],\"scale\":[%g,%g,%g]},", at.rotation.x, at.rotation.y,
                        at.rotation.z, at.scale.x, at.scale.y, at.scale.z);
        dio_text_format(&text, "\"health\":{\"points\":%d,\"most\":%d},", life.points, life.most);
        dio_text_format(&text, "\"tint\":{\"red\":%g,\"green\":%g,\"blue\":%g,\"alpha\":%g}}", unit_tint.red,
                        unit_tint.green, unit_tint.blue, unit_tint.alpha);
    }
    dio_text_add(&text, "}}");
    put_file(game, "main.json", text.bytes);
    dio_text_free(&text);
}

static void load(trial *self) {
    stage game = open_stage();
    write_scene(&game, self->size);
    while (next_round(self)) {
        start_clock(self);
        start_game(&game);
        stop_clock(self);
        self->checksum = world_sum(&game);
        end_game(&game);
    }
    close_stage(&game);
}

static double loaded_sum(const trial *played) {
    double sum = 0;
    for (uint32_t i = 0; i < played->size; i++) {
        dio_transform transform = loaded_transform(i);
        health life = loaded_health(i);
        sum += node_sum(&transform, &life, &unit_tint);
    }
    return sum;
}

const row load_row = {
    .name = "load",
    .size = 100000,
    .expected = loaded_sum,
    .contestants = {{"diorama", load}, FLECS(load)},
    .goals = {{FASTER, 3, "flecs"}},
};
