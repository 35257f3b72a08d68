// A program with its own loop that uses libdiorama alone: no window, no Lua and no physics.
//
//     build/embed examples/embed
#include <diorama/properties.h>
#include <diorama/query.h>
#include <diorama/spawn.h>
#include <diorama/transform.h>

#include <stdio.h>

// As ecs/falling.yml declares it. `diorama gen` can write such structs.
typedef struct falling {
    float speed;
} falling;

static void fall(dio_query *stones, float dt) {
    for (dio_batch batch = dio_query_begin(stones); dio_query_next(&batch);) {
        dio_transform *transforms = batch.columns[0];
        falling *falls = batch.columns[1];
        for (uint32_t i = 0; i < batch.count; i++) {
            falls[i].speed += 9.81F * dt;
            transforms[i].position.y -= falls[i].speed * dt;
        }
    }
}

static void drop_stones(dio_game *game, dio_diagnostics *diagnostics) {
    dio_world *world = dio_game_world(game);
    const dio_schema *schema = dio_game_schema(game);
    dio_arena arena = {0};
    dio_entity tower = dio_find_entity(game, "game/tower", diagnostics);
    dio_factory *stone = dio_find_factory(game, "stone", NULL, diagnostics);
    dio_node parameters = dio_make_map(NULL, 0);
    dio_map_node_add(&arena, &parameters, "thrown", dio_make_number(&arena, 5));
    dio_entity made[] = {dio_spawn(stone, tower), dio_spawn_with(stone, tower, &parameters, diagnostics)};

    dio_term terms[] = {{.component = dio_schema_component(schema, "transform"), .access = DIO_WRITE},
                        {.component = dio_schema_component(schema, "falling"), .access = DIO_WRITE}};
    dio_query *stones = dio_query_create(world, terms, DIO_COUNT(terms));
    while (dio_game_tick(game) < DIO_TICKS_PER_SECOND) {
        fall(stones, 1.0F / DIO_TICKS_PER_SECOND);
        dio_game_step(game);
    }
    for (size_t i = 0; i < DIO_COUNT(made) && !diagnostics->failures; i++)
        printf("%s is %.1f high\n", dio_entity_id(game, made[i], &arena), dio_world_position(world, made[i]).y);
    dio_arena_free(&arena);
}

int main(int count, char **words) {
    dio_diagnostics diagnostics = {0};
    dio_game *game = dio_game_load(&(dio_game_desc){.path = count > 1 ? words[1] : "."}, &diagnostics);
    if (game && dio_game_start(game, NULL, &diagnostics))
        drop_stones(game, &diagnostics);
    dio_game_destroy(game);

    dio_text faults = {0};
    dio_diagnostics_print(&diagnostics, DIO_WARNING, &faults);
    fputs(dio_text_string(&faults), stderr);
    int status = diagnostics.failures > 0;
    dio_text_free(&faults);
    dio_diagnostics_free(&diagnostics);
    return status;
}
