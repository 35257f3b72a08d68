// The window and the picture in it. They are a shared library of their own, so that a program which draws nothing
// needs neither SDL nor OpenGL: load DIO_DISPLAY_LIBRARY and look up `dio_display_library`. The library takes the rest
// of the API from the program, which must export it.
//
// A process has one display at a time, on its main thread.
#pragma once

#include <diorama/view.h>

DIO_BEGIN_API

#define DIO_DISPLAY_LIBRARY "diorama-display.so"

typedef struct dio_display dio_display;

typedef enum dio_display_kind { DIO_WINDOW, DIO_OFFSCREEN } dio_display_kind;

// What went into a frame.
typedef struct dio_frame {
    int32_t width, height; // in pixels
    uint32_t sprites;      // that were in view
    uint32_t draw_calls;
    float refresh_rate;  // of the window's screen, in frames a second; 0 if that is not known
    uint32_t meshes;     // that were in view
    uint32_t mesh_calls; // the most draw calls that one pass over the meshes took: the picture's, or a shadow's
} dio_frame;

// A picture of any size, from anywhere. Zero is the default for each member but the size.
typedef struct dio_shot {
    int32_t width, height;    // in pixels
    const dio_camera *camera; // null is the game's current camera, where that is
    dio_matrix placement;     // of the camera that is given
    bool without_widgets;
} dio_shot;

typedef struct dio_display_functions {
    const char *version; // the DIO_VERSION that the library was built with
    // Follows the game's config.yml; the game must outlive it. Returns null with DIO_NO_DISPLAY if there is nowhere to
    // show a window, or with DIO_NO_GRAPHICS if there is no way to draw.
    dio_display *(*open)(dio_game *game, dio_display_kind kind, dio_diagnostics *diagnostics);
    void (*close)(dio_display *display);
    // Gives the game what the devices have done since the last call, and has the window follow the config. Returns
    // false if the window was asked to close.
    bool (*poll)(dio_display *display);
    // Draws the world as it is now.
    dio_frame (*draw)(dio_display *display);
    // Draws it as it was `lag` of a tick ago, from 0 to 1, going by where things were when this was last called.
    dio_frame (*draw_between)(dio_display *display, float lag);
    // Shows what was last drawn. With vsync, this waits for the screen; off screen, until the drawing is done.
    void (*present)(dio_display *display);
    // Writes what was last drawn as a PNG file.
    bool (*screenshot)(dio_display *display, const char *location, dio_diagnostics *diagnostics);
    // Draws the world as it is now. The frame's size is zero if the driver cannot draw at the shot's.
    dio_frame (*draw_shot)(dio_display *display, const dio_shot *shot);
    // What was last drawn, as rows of red, green and blue bytes from the top down. Release it with free().
    uint8_t *(*read_pixels)(dio_display *display);
} dio_display_functions;

extern const dio_display_functions dio_display_library;

DIO_END_API
