// Drawing a game's world with OpenGL 3.3. The context is the caller's, and must be current in every call.
#pragma once

#include <diorama/display.h>

typedef struct renderer renderer;

renderer *renderer_create(dio_game *game, dio_diagnostics *diagnostics);
void renderer_destroy(renderer *self);
// Draws into a picture of the renderer's own, so that the pixels are the same with a window and without. `lag`
// is how many ticks the picture is behind the world, or negative for a still.
dio_frame renderer_draw(renderer *self, const dio_shot *shot, float lag);
// Waits until that picture is drawn.
void renderer_finish(void);
// Copies that picture to the context's framebuffer.
void renderer_show(const renderer *self);
uint8_t *renderer_read(const renderer *self);
bool renderer_write_png(const renderer *self, const char *location, dio_diagnostics *diagnostics);
