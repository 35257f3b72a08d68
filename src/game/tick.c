// Time: the tick and its phases, time scales, and the random generator that must advance with them.
#include "../base/mixing.h"
#include "../replay/tape.h"

void dio_game_settle(dio_game *game) {
    if (game->settling)
        return;
    game->settling = true;
    adopt_globals(game);
    for (uint32_t i = 0; i < game->modules.count; i++)
        if (game->modules.items[i].module->settle)
            game->modules.items[i].module->settle(game->modules.items[i].state);
    game->settling = false;
}

static void run_phase(dio_game *game, dio_phase phase) {
    for (uint32_t i = 0; i < game->modules.count; i++)
        if (game->modules.items[i].module->update)
            game->modules.items[i].module->update(game->modules.items[i].state, phase);
    dio_game_settle(game);
}

bool dio_is_fast_forwarding(const dio_game *game) {
    const float *left = dio_get(game->world, game->library.root, game->fast_forward);
    return left && *left > 0;
}

static void count_down(dio_game *game) {
    const float tick = 1.0F / DIO_TICKS_PER_SECOND;
    float *left = dio_edit(game->world, game->library.root, game->fast_forward);
    *left = *left > 1.5F * tick ? *left - tick : 0;
}

static void run_tick(dio_game *game) {
    game->ticking = true;
    game->post.met_limit = false;
    if (dio_is_fast_forwarding(game))
        count_down(game);
    dio_game_settle(game);
    run_phase(game, DIO_PHASE_INPUT);
    take_input(game);
    deliver_events(game);
    run_phase(game, DIO_PHASE_THREADS);
    run_systems(game, DIO_FIXED, 1.0F / DIO_TICKS_PER_SECOND);
    run_phase(game, DIO_PHASE_SYSTEMS);
    run_phase(game, DIO_PHASE_PHYSICS);
    dio_update_transforms(game->world);
    game->tick++;
    run_frames(game);
    calm_storm(game);
    game->ticking = false;
    if (game->lasting->after_tick)
        game->lasting->after_tick(game);
}

void dio_game_step(dio_game *game) {
    if (!game->library.root || game->ticking || !begin_deed(game, &(deed){.kind = ENTRY_TICK}, NULL))
        return;
    run_tick(game);
    end_deed(game, true);
}

void dio_game_advance(dio_game *game) {
    int left = 10 * 60 * DIO_TICKS_PER_SECOND;
    do
        dio_game_step(game);
    while (left-- && dio_is_fast_forwarding(game) && !dio_game_wants_quit(game));
}

uint64_t dio_game_tick(const dio_game *game) {
    return game->tick;
}

void dio_game_quit(dio_game *game) {
    game->lasting->quitting = true;
}

bool dio_game_wants_quit(const dio_game *game) {
    return game->lasting->quitting;
}

float dio_time_scale(const dio_game *game, dio_entity entity) {
    const dio_world *world = game->world;
    float scale = 1;
    for (uint32_t slot = is_alive(world, entity) ? slot_of(entity) : 0; slot; slot = world->links[slot].parent) {
        const dio_time_aware *time = table_value(world, slot, game->time_aware);
        if (time)
            scale *= time->time_scale > 0 ? time->time_scale : 0;
        if (time && time->independent)
            break;
    }
    return scale;
}

uint64_t dio_random_bits(dio_game *game) {
    return mix_bits(game->random_state += GOLDEN_STEP);
}

double dio_random(dio_game *game) {
    return fraction_of(dio_random_bits(game));
}

void dio_random_seed(dio_game *game, uint64_t seed) {
    game->random_state = seed;
}
