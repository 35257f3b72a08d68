// Declared systems, each timed as the whole tick that it runs in.
#include "systems.h"
#include "../row.h"
#include "../stage.h"

#include <lauxlib.h>

#include <stdlib.h>

// The text of systems/ecs/systems.yml.
extern const char bench_systems[];

void move_update(const dio_run *run, move_main_view self) {
    (void)run;
    self.place->x += self.velocity->x * TIME_STEP;
    self.place->y += self.velocity->y * TIME_STEP;
    self.place->z += self.velocity->z * TIME_STEP;
}

// A hundred steps of the logistic map, each of which needs the last.
static float churned(float point) {
    for (int i = 0; i < 100; i++)
        point = 3.9F * point * (1 - point);
    return point;
}

void churn_update(const dio_run *run, churn_main_view self) {
    (void)run;
    self.orbit->point = churned(self.orbit->point);
}

static void join(stage *game) {
    require(game, move_implement(game->game, NULL, &game->diagnostics) &&
                      churn_implement(game->game, NULL, &game->diagnostics));
}

static stage start_systems(void) {
    stage game = open_stage();
    put_file(&game, "ecs/work.yml", bench_systems);
    game.join = join;
    start_game(&game);
    return game;
}

static void spawn_movers(stage *game, uint32_t count) {
    const dio_component *speeds = component_named(game, "velocity");
    put_file(game, "mover.yml", "{place: {}, velocity: {}}");
    dio_factory *movers = factory_named(game, "mover");
    for (uint32_t i = 0; i < count; i++)
        *(velocity *)dio_edit(game->world, dio_spawn(movers, 0), speeds) = velocity_at(i);
}

static void play_movers(trial *self, stage *game, bool by_hand) {
    spawn_movers(game, self->size);
    dio_term terms[] = {{component_named(game, "place"), DIO_WRITE, false},
                        {component_named(game, "velocity"), DIO_READ, false}};
    dio_query *query = dio_query_create(game->world, terms, DIO_COUNT(terms));
    while (next_round(self)) {
        start_clock(self);
        for (dio_batch batch = dio_query_begin(query); by_hand && dio_query_next(&batch);)
            move_all(batch.columns[0], batch.columns[1], batch.count);
        if (!by_hand)
            dio_game_step(game->game);
        stop_clock(self);
        self->checksum = 0;
        for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);)
            self->checksum += places_sum(batch.columns[0], batch.count);
    }
    close_stage(game);
}

static void iterate_generated(trial *self) {
    stage game = start_systems();
    play_movers(self, &game, false);
}

static void iterate_by_hand(trial *self) {
    stage game = start_systems();
    play_movers(self, &game, true);
}

static float first_point(uint32_t index) {
    return (float)(index % 97 + 1) / 100;
}

static void churn_on(trial *self, uint32_t threads) {
    stage game = start_systems();
    dio_set_threads(game.game, threads);
    const dio_component *orbits = component_named(&game, "orbit");
    dio_entity *entities = dio_allocate(self->size * sizeof *entities);
    for (uint32_t i = 0; i < self->size; i++) {
        entities[i] = dio_create(game.world, dio_game_root(game.game));
        ((orbit_component *)dio_add(game.world, entities[i], orbits))->point = first_point(i);
    }
    while (next_round(self)) {
        start_clock(self);
        dio_game_step(game.game);
        stop_clock(self);
        self->checksum = 0;
        for (uint32_t i = 0; i < self->size; i++)
            self->checksum += ((const orbit_component *)dio_get(game.world, entities[i], orbits))->point;
    }
    free(entities);
    close_stage(&game);
}

static void churn_on_two(trial *self) {
    churn_on(self, 2);
}

static void churn_on_one(trial *self) {
    churn_on(self, 1);
}

static double points_sum(const trial *played) {
    double sum = 0;
    for (uint32_t i = 0; i < 97 && i < played->size; i++) {
        float point = first_point(i);
        for (uint32_t round = 0; round < played->round; round++)
            point = churned(point);
        uint32_t alike = (played->size - i + 96) / 97;
        sum += (double)point * alike;
    }
    return sum;
}

// Fifteen ticks are a TIME_STEP.
#define LUA_MOVE                                                                                                       \
    "local p, v, step = entity.place, entity.velocity, dt * 15\n"                                                      \
    "p.x = p.x + v.x * step; p.y = p.y + v.y * step; p.z = p.z + v.z * step\n"

static void move_in_lua(trial *self, const char *script) {
    stage game = open_stage();
    put_file(&game, "ecs/move.yml",
             "system: {name: Move, source: move.lua, families: [main: [place: write, velocity]]}");
    put_file(&game, "move.lua", script);
    start_game(&game);
    play_movers(self, &game, false);
}

static void script(trial *self) {
    move_in_lua(self, "function update(entity, dt)\n" LUA_MOVE "end");
}

// What the same costs in a function that Lua itself has to run, as one that makes a table is.
static void script_by_views(trial *self) {
    move_in_lua(self, "function update(entity, dt)\nlocal unused = {}\n" LUA_MOVE "end");
}

static void script_on_tables(trial *self) {
    static const char program[] =
        "local count, all = ..., {}\n"
        "for i = 0, count - 1 do\n"
        "  all[i + 1] = {place = {x = 0.0, y = 0.0, z = 0.0}, velocity = {x = i % 7 + 0.0, y = i % 5 + 0.0, z = 1.0}}\n"
        "end\n"
        "return function() local dt = 1 / 60; for i = 1, count do local entity = all[i]\n" LUA_MOVE "end end,\n"
        "  function() local sum = 0\n"
        "    for i = 1, count do local p = all[i].place; sum = sum + p.x + 2 * p.y + 3 * p.z end\n"
        "    return sum end";
    enum { MOVE = 1, SUM };
    lua_State *lua = luaL_newstate();
    luaL_loadstring(lua, program);
    lua_pushinteger(lua, self->size);
    lua_call(lua, 1, 2);
    while (next_round(self)) {
        start_clock(self);
        lua_pushvalue(lua, MOVE);
        lua_call(lua, 0, 0);
        stop_clock(self);
        lua_pushvalue(lua, SUM);
        lua_call(lua, 0, 1);
        self->checksum = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    lua_close(lua);
}

const row iterate_system_row = {
    .name = "iterate-system",
    .size = 1000000,
    .expected = distance_moved,
    .contestants = {{"diorama", iterate_generated}, {"by-hand", iterate_by_hand}},
    .goals = {{WITHIN, 1.1, "by-hand"}},
};

const row parallel_row = {
    .name = "parallel",
    .size = 100000,
    .expected = points_sum,
    .contestants = {{"diorama", churn_on_two}, {"one-thread", churn_on_one}},
    .goals = {{FASTER, 1.8, "one-thread"}},
};

const row script_row = {
    .name = "script",
    .size = 100000,
    .expected = distance_moved,
    .contestants = {{"diorama", script}, {"tables", script_on_tables}, {"views", script_by_views}},
    .goals = {{WITHIN, 3, "tables"}},
};
