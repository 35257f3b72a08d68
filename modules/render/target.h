// A picture to draw into, with anti-aliasing if that is wanted.
#pragma once

#include <diorama/view.h>

#include <epoxy/gl.h>

typedef struct surface {
    GLuint framebuffer, colors, depths;
} surface;

typedef struct render_target {
    int32_t width, height;
    int32_t samples; // for each pixel; 1 is no anti-aliasing
    bool in_depth;   // it has depths and alpha, and its colours can be blended as linear ones
    bool complete;
    bool smooth; // what is being drawn is anti-aliased
    surface finished;
    surface sampled; // what is drawn into, if there are several samples
} render_target;

// Takes fewer samples if the driver does not have that many.
void target_open(render_target *self, int32_t samples, bool in_depth);
void target_close(render_target *self);
// Returns whether the driver can draw at this size.
bool target_resize(render_target *self, int32_t width, int32_t height);
// Drawing goes between these two, and stays within the viewport. The rest is black.
void target_begin(render_target *self, dio_viewport viewport, dio_color background, bool smooth);
void target_end(const render_target *self);
void target_copy(const render_target *self, GLuint framebuffer);
// Copies the picture to the context's own framebuffer.
void target_show(const render_target *self);
// Rows of red, green and blue bytes from the top down, to be released with free().
uint8_t *target_read(const render_target *self);
