#include "game.h"
void read_actions(dio_game *game, dio_diagnostics *diagnostics) {
    (void)game, (void)diagnostics;
}
void free_actions(dio_game *game) {
    (void)game;
}
void take_input(dio_game *game) {
    (void)game;
}
#include <diorama/input.h>
bool dio_input(dio_game *game, const char *control, float value, dio_diagnostics *diagnostics) {
    (void)game, (void)control, (void)value, (void)diagnostics;
    return true;
}
