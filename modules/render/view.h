// What the camera sees.
#pragma once

#include <diorama/transform.h>

typedef struct view {
    dio_matrix to_clip; // from the world to where the picture runs from -1 to 1
    dio_color background;
} view;

// Through the camera of the highest priority, or one with the defaults at the origin. `aspect` is width over height.
view find_view(dio_world *world, float aspect);
