// A large scene: reading it from JSON, saving it, and editing a blueprint that it uses.
#include "../peers/peers.h"
#include "../row.h"
#include "../stage.h"

#include <diorama/saves.h>

enum { INSTANCE_IN = 100 };

// With `has_instances`, one entity in INSTANCE_IN has its health from a blueprint.
static void write_scene(stage *game, uint32_t size, bool has_instances) {
    dio_text text = {0};
    dio_text_add(&text, "{\"scene\":{");
    for (uint32_t i = 0; i < size; i++) {
        dio_transform at = loaded_transform(i);
        health life = loaded_health(i);
        dio_text_format(&text, "%s\"e%u\":{\"transform\":{\"position\":[%g,%g,%g],", i ? ",\n" : "", i, at.position.x,
                        at.position.y, at.position.z);
        dio_text_format(&text, "\"rotation\":[%g,%g,%g],\"scale\":[%g,%g,%g]},", at.rotation.x, at.rotation.y,
                        at.rotation.z, at.scale.x, at.scale.y, at.scale.z);
        if (has_instances && i % INSTANCE_IN == 0)
            dio_text_format(&text, "\"import\":\"guard\",\"+health\":{\"points\":%d},", life.points);
        else
            dio_text_format(&text, "\"health\":{\"points\":%d,\"most\":%d},", life.points, life.most);
        dio_text_format(&text, "\"tint\":{\"red\":%g,\"green\":%g,\"blue\":%g,\"alpha\":%g}}", unit_tint.red,
                        unit_tint.green, unit_tint.blue, unit_tint.alpha);
    }
    dio_text_add(&text, "}}");
    put_file(game, "main.json", text.bytes);
    dio_text_free(&text);
}

static void time_loading(trial *self, stage *game) {
    start_clock(self);
    start_game(game);
    stop_clock(self);
    self->checksum = world_sum(game);
    end_game(game);
}

static void load(trial *self) {
    stage game = open_stage();
    write_scene(&game, self->size, false);
    while (next_round(self))
        time_loading(self, &game);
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

static void play_with_all(stage *game) {
    dio_term terms[] = {{component_named(game, "transform"), DIO_WRITE, false},
                        {component_named(game, "health"), DIO_WRITE, false}};
    dio_query *query = dio_query_create(game->world, terms, DIO_COUNT(terms));
    for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            play_with((dio_transform *)batch.columns[0] + i, (health *)batch.columns[1] + i);
    dio_query_destroy(query);
}

// Play goes on between the save and the load, which therefore has every entity to put back.
static void save(trial *self) {
    stage game = open_stage();
    write_scene(&game, self->size, false);
    start_game(&game);
    while (next_round(self)) {
        dio_text bytes = {0};
        play_with_all(&game);
        start_clock(self);
        require(&game, dio_save_bytes(game.game, NULL, &bytes, &game.diagnostics));
        stop_clock(self);
        play_with_all(&game);
        start_clock(self);
        require(&game, dio_load_bytes(game.game, bytes.bytes, bytes.length, "the save", &game.diagnostics));
        stop_clock(self);
        self->checksum = world_sum(&game);
        dio_text_free(&bytes);
    }
    close_stage(&game);
}

static double saved_sum(const trial *played) {
    return loaded_sum(played) + (double)played->size * played->round * PLAYED_SUM;
}

const row save_row = {
    .name = "save",
    .size = 100000,
    .expected = saved_sum,
    .contestants = {{"diorama", save}, FLECS(save)},
    .goals = {{FASTER, 10, "flecs"}},
};

static void write_guard(stage *game, uint32_t round) {
    put_file(game, "guard.yml",
             dio_arena_format(&game->arena, "health: {most: %u}", (uint32_t)loaded_health(0).most + round));
}

static stage open_guarded(uint32_t size) {
    stage game = open_stage();
    write_scene(&game, size, true);
    write_guard(&game, 0);
    return game;
}

static void reload(trial *self) {
    stage game = open_guarded(self->size);
    start_game(&game);
    while (next_round(self)) {
        write_guard(&game, self->round);
        start_clock(self);
        require(&game, dio_reload(game.game, &game.diagnostics));
        stop_clock(self);
        self->checksum = world_sum(&game);
    }
    close_stage(&game);
}

static void load_guarded(trial *self) {
    stage game = open_guarded(self->size);
    while (next_round(self)) {
        write_guard(&game, self->round);
        time_loading(self, &game);
    }
    close_stage(&game);
}

static double reloaded_sum(const trial *played) {
    uint32_t instances = (played->size + INSTANCE_IN - 1) / INSTANCE_IN;
    return loaded_sum(played) + (double)instances * played->round;
}

const row reload_row = {
    .name = "reload",
    .size = 100000,
    .expected = reloaded_sum,
    .contestants = {{"diorama", reload}, {"loading", load_guarded}},
    .goals = {{FASTER, 20, "loading"}},
};
