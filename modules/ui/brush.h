// Turns boxes and glyphs into pieces whose edges lie on the picture's pixels.
#pragma once

#include "ui.h"

typedef struct brush {
    ui *self;
    dio_gui_piece base; // the space, entity and layer that each piece gets
    float scale;        // pixels for each unit of the boxes
    float opacity;
} brush;

// How a text looks where it does not say.
typedef struct text_setting {
    dio_box box;
    float lean; // from 0 for the side on which lines start, to 1
    dio_color color;
    bool shadowed;
} text_setting;

// With a `border`, only that much of the edge.
void brush_rounded(const brush *with, dio_box box, float radius, float border, dio_color color);
void brush_shadow(const brush *with, dio_box box, float radius, float blur, dio_color color);
// `look` gives the source, the colour and the slices.
void brush_image(const brush *with, dio_box box, dio_gui_piece look);
void brush_text(const brush *with, const gui_text *text, const shaped_text *shaped, text_setting setting);
// The share of the spare room that lies to the left of a line.
float brush_lean(const gui_text *text, const text_line *line, float usual);
