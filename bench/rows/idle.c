// A tick in which nothing happens, which should cost the same however large the world is.
#include "../row.h"
#include "../stage.h"

enum { TICKS = 1000, WAITER_IN = 10, SMALL_IN = 1000 };

// One entity in WAITER_IN has a thread, which waits for longer than the row runs.
static void idle_among(trial *self, uint32_t size) {
    stage game = open_stage();
    put_file(&game, "waiter.yml", "{import: node, threads: [{wait: 1000}, {destroy: self}]}");
    start_game(&game);
    uint32_t waiters = size / WAITER_IN;
    require(&game, dio_spawn_many(factory_named(&game, "waiter"), 0, waiters, NULL, &game.diagnostics) &&
                       dio_spawn_many(factory_named(&game, "node"), 0, size - waiters, NULL, &game.diagnostics));
    const dio_component *life = component_named(&game, "health");
    while (next_round(self)) {
        start_clock(self);
        for (int i = 0; i < TICKS; i++)
            dio_game_step(game.game);
        stop_clock(self);
        self->cost /= TICKS;
        self->checksum = dio_count(game.world, life) == size ? (double)dio_game_tick(game.game) : 0;
    }
    close_stage(&game);
}

static void idle(trial *self) {
    idle_among(self, self->size);
}

static void idle_small(trial *self) {
    idle_among(self, self->size / SMALL_IN);
}

static double ticks_run(const trial *played) {
    return (double)played->round * TICKS;
}

const row idle_row = {
    .name = "idle",
    .size = 1000000,
    .whole_unit = "ns/tick",
    .expected = ticks_run,
    .contestants = {{"diorama", idle}, {"small", idle_small}},
    .goals = {{WITHIN, 2, "small"}},
};
