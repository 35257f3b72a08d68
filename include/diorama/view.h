// What the camera sees. It needs no display, so that play can depend on it.
#pragma once

#include <diorama/game.h>
#include <diorama/transform.h>

DIO_BEGIN_API

// In pixels from the window's bottom left.
typedef struct dio_viewport {
    int32_t x, y, width, height;
} dio_viewport;

typedef struct dio_view {
    dio_camera camera;
    dio_vec2 window;       // its size in pixels
    dio_viewport viewport; // the part of the window that is not black bars
    dio_matrix to_clip;    // from the world to where the viewport runs from -1 to 1
    dio_vec2 centre;       // in the world, once the camera's bounds have had their say
    dio_vec2 right, up;    // from there to the middle of the viewport's edges
} dio_view;

// The camera of the highest priority, or null.
dio_entity dio_current_camera(const dio_game *game);
// The view through a camera at this place, in a window of this size. A null camera has the defaults.
dio_view dio_view_through(const dio_game *game, dio_entity camera, const dio_matrix *placement, dio_vec2 window);
// Through the current camera as it is now, in a window of dio_window_size.
dio_view dio_current_view(const dio_game *game);

// The screen runs from -1 to 1 across the window, with up positive, as the mouse does. The world is its plane z = 0.
dio_vec2 dio_screen_to_world(const dio_view *view, dio_vec2 point);
dio_vec2 dio_world_to_screen(const dio_view *view, dio_vec2 point);

// Whether neither the entity nor any above it has `visible` false.
bool dio_is_visible(const dio_game *game, dio_entity entity);

DIO_END_API
