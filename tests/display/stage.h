// A game that is drawn off screen. The picture is 200 by 100, so without a camera a unit is 10 pixels.
//
// Its images are four.png (red and green over blue and white, in squares of 16), wide.png (green, 200 by 100) and
// glass.png (half-clear red beside clear green).
#pragma once

#include "picture.h"

#include <diorama/display.h>

enum { SKY = 0x14161f };

// One serves all the tests that have the same config.yml, since starting a driver takes longer than they do.
typedef struct stage {
    fixture *test;
    dio_display *display;
    dio_frame frame;
    picture shown;
    int shows;
} stage;

int open_plain_stage(void **state);
// With fsaa, and with bodies outlined.
int open_smooth_stage(void **state);
int close_stage(void **state);

// Reads what was last drawn into `shown`.
void capture(stage *self);
void draw(stage *self);
// Draws a map of nodes in place of the last.
stage *show(void **state, const char *nodes);
dio_entity node(const stage *self, const char *name);
void set(const stage *self, const char *name, const char *property, const char *value);
void *edit(const stage *self, const char *name, const char *component_name);

// In units from the middle of the picture.
#define assert_color(self, x, y, expected)                                                                             \
    assert_pixel((self)->shown, (int)(100 + (x)*10), (int)(50 - (y)*10), expected)
// That these pixels have the colour, and that all others are background.
#define assert_only_box(self, left, top, width, height, color)                                                         \
    assert_only_box_at(self, left, top, width, height, color, __FILE__, __LINE__)
void assert_only_box_at(const stage *self, int left, int top, int width, int height, uint32_t color, const char *file,
                        int line);

// More tests for a plain stage. The last leaves another scene on it.
int run_effect_tests(stage *shared);
int run_depth_tests(stage *shared);
int run_sprite_tests(stage *shared);
// For a smooth one.
void models_are_smooth_with_fsaa(void **state);
void debug_outlines_bodies_in_depth(void **state);
