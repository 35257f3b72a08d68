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
    dio_matrix to_clip;    // from the world to where the viewport runs from -1 to 1, once divided by w
    // A flat view's: its middle in the world, once the camera's bounds have had their say, and from there to the middle
    // of the viewport's edges.
    dio_vec2 center, right, up;
    dio_matrix eye;     // where it is seen from, along -z; the axes are of length 1
    dio_vec2 half_size; // of what it shows; in perspective, at a distance of 1
} dio_view;

typedef struct dio_ray {
    dio_vec3 origin;
    dio_vec3 direction; // of length 1
} dio_ray;

// The camera of the highest priority, or null. Of equals, one with depth comes before a flat one.
dio_entity dio_current_camera(const dio_game *game);
// The same among flat cameras. In a 3D game it shows the scenes whose `render-layer` is not 0.
dio_entity dio_flat_camera(const dio_game *game);
// The view through a camera that need not be an entity's, at this place, in a window of this size.
dio_view dio_make_view(const dio_camera *camera, const dio_matrix *placement, dio_vec2 window);
// The same through an entity's. A null camera has the defaults, but takes in all models if there is no sprite.
dio_view dio_view_through(const dio_game *game, dio_entity camera, const dio_matrix *placement, dio_vec2 window);
// Through the current camera as it is now, in a window of dio_window_size.
dio_view dio_current_view(const dio_game *game);

// The screen runs from -1 to 1 across the window, with up positive, as the mouse does. The world is its plane z = 0.
dio_vec2 dio_screen_to_world(const dio_view *view, dio_vec2 point);
dio_vec2 dio_world_to_screen(const dio_view *view, dio_vec2 point);
// All that lies under a point of the screen. It starts at the camera; in a flat view, `far` in front of that.
dio_ray dio_screen_ray(const dio_view *view, dio_vec2 point);
// Where a point shows on the screen. Its z is how far in front of the camera it lies, and is negative behind.
dio_vec3 dio_project(const dio_view *view, dio_vec3 point);

// The placement turned so that its -z axis points at `point`, with its y axis as far up as can be.
dio_matrix dio_aimed(const dio_matrix *placement, dio_vec3 point);
// Turns the entity in the same way, by its transform. Returns false if it is dead or lies at that point.
bool dio_aim(dio_game *game, dio_entity entity, dio_vec3 point);
// Where the entity is now, turned as its `look-at` will have it.
dio_matrix dio_aimed_placement(const dio_game *game, dio_entity entity);
// The placement of a billboard, turned to face the view.
dio_matrix dio_facing(const dio_view *view, const dio_matrix *placement, bool upright);

// Whether neither the entity nor any above it has `visible` false.
bool dio_is_visible(const dio_game *game, dio_entity entity);

DIO_END_API
