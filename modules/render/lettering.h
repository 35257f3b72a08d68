// Text and widgets, from the pieces that the service "gui" paints.
#pragma once

#include "quads.h"
#include "view.h"

// Ready to use when zeroed.
typedef struct lettering {
    image atlas;
    quad_list on_screen; // to be drawn over the world, through `screen`
    view screen;
} lettering;

// Adds the text that is in the world to `in_world`, and fills `on_screen` with the rest. `size` is in pixels.
void add_lettering(lettering *self, dio_game *game, const view *seen, dio_vec2 size, image_cache *images,
                   quad_list *in_world);
void lettering_close(lettering *self);
