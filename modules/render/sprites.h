// `sprite` components as quads.
#pragma once

#include "quads.h"
#include "view.h"

// Adds those that are in view, parents first and siblings in order. Returns how many.
uint32_t add_sprites(dio_world *world, const view *seen, image_cache *images, quad_list *quads);
