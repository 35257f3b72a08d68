// A program from outside the engine's build. It plays a second of a game, and prints the tick.
#include <diorama/game.h>
#ifdef WITH_MODULES
#include <diorama/modules.h>
#endif

#include <stdio.h>

// The engine has functions of these names too, which must not clash.
int read_yaml(void);
int decoder_open(void);

int read_yaml(void) {
    return 0;
}

int decoder_open(void) {
    return 0;
}

int main(int count, char **words) {
    dio_game_desc desc = {.path = count > 1 ? words[1] : ".", .kits_folder = KITS};
#ifdef WITH_MODULES
    desc.modules = dio_engine_modules(&desc.module_count);
#endif
    dio_diagnostics faults = {0};
    dio_game *game = dio_game_load(&desc, &faults);
    bool started = game && dio_game_start(game, NULL, &faults);
    while (started && dio_game_tick(game) < DIO_TICKS_PER_SECOND)
        dio_game_step(game);
    if (started)
        printf("tick %d\n", (int)dio_game_tick(game));
    dio_game_destroy(game);
    dio_diagnostics_free(&faults);
    return !started + read_yaml() + decoder_open();
}
