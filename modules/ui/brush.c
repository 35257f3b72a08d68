#include "brush.h"

// Capitals are about twice this high, so they come to lie in the middle of their line whatever the font.
#define BASELINE_DROP 0.36F
#define SLIGHT_SHADOW 0.06F

static void add_piece(const brush *with, dio_gui_piece piece) {
    piece.space = with->base.space;
    piece.entity = with->base.entity;
    piece.layer = with->base.layer;
    piece.color.a *= with->opacity;
    if (piece.color.a > 0 && piece.box.width > 0 && piece.box.height > 0)
        DIO_PUSH(&with->self->pieces, piece);
}

static dio_box in_pixels(const brush *with, dio_box box) {
    float left = roundf(box.x * with->scale), top = roundf(box.y * with->scale);
    return (dio_box){left, top, roundf((box.x + box.width) * with->scale) - left,
                     roundf((box.y + box.height) * with->scale) - top};
}

static int32_t whole_pixels(const brush *with, float length, dio_box within) {
    float most = bounded(floorf(fminf(within.width, within.height) / 2), 0, LARGEST_STAMP);
    return (int32_t)bounded(length > 0 ? fmaxf(roundf(length * with->scale), 1) : 0, 0, most);
}

static void add_stretched(const brush *with, dio_box box, stamp shape, dio_color color) {
    float edge = (shape.region.width - 1) / 2;
    if (shape.region.width > 0)
        add_piece(with, (dio_gui_piece){.box = box,
                                        .color = color,
                                        .from_atlas = true,
                                        .region = shape.region,
                                        .slice = {edge, edge, edge, edge},
                                        .slice_scale = 1});
}

void brush_rounded(const brush *with, dio_box box, float radius, float border, dio_color color) {
    box = in_pixels(with, box);
    int32_t thickness = whole_pixels(with, border, box);
    add_stretched(with, box, atlas_rounded(&with->self->stamps, whole_pixels(with, radius, box), thickness, 0), color);
}

void brush_shadow(const brush *with, dio_box box, float radius, float blur, dio_color color) {
    box = in_pixels(with, box);
    int32_t spread = whole_pixels(with, blur, box);
    stamp shape = atlas_rounded(&with->self->stamps, whole_pixels(with, radius, box), 0, spread);
    float out = (float)spread;
    add_stretched(with, (dio_box){box.x - out, box.y - out, box.width + 2 * out, box.height + 2 * out}, shape, color);
}

void brush_image(const brush *with, dio_box box, dio_gui_piece look) {
    look.box = in_pixels(with, box);
    look.slice_scale *= with->scale;
    add_piece(with, look);
}

// One pass over all the glyphs, so that no outline covers a neighbour.
typedef struct inking {
    dio_vec2 offset;
    float outline;
    dio_color color;
} inking;

float brush_lean(const gui_text *text, const text_line *line, float usual) {
    float start = (float)line->right_to_left;
    switch (text->align) {
    case TEXT_START: return start;
    case TEXT_CENTER: return 0.5F;
    case TEXT_END: return 1 - start;
    case TEXT_LEFT: return 0;
    case TEXT_RIGHT: return 1;
    default: return usual == 0 ? start : usual;
    }
}

// In the world the scale changes all the time, so there the glyphs come in a few sizes and are not snapped.
static void ink_glyph(const brush *with, const placed_glyph *glyph, dio_vec2 at, float size, inking ink) {
    bool in_world = with->base.space == DIO_IN_WORLD;
    float wanted = size * with->scale;
    float drawn = bounded(in_world ? exp2f(ceilf(log2f(wanted) * 4) / 4) : wanted, 1, LARGEST_STAMP);
    float stretch = (in_world ? size : wanted) / drawn, phase = 0;
    if (!in_world) {
        float across = roundf(at.x * with->scale * GLYPH_PHASES) / GLYPH_PHASES;
        at = (dio_vec2){floorf(across), roundf(at.y * with->scale)};
        phase = bounded((across - at.x) * GLYPH_PHASES, 0, GLYPH_PHASES - 1);
    }
    stamp shape = atlas_glyph(&with->self->stamps, glyph->from, glyph->index, drawn,
                              bounded(ink.outline / size, 0, 0.5F) * drawn, (int32_t)phase);
    add_piece(with, (dio_gui_piece){.box = {at.x + shape.corner.x * stretch, at.y + shape.corner.y * stretch,
                                            shape.region.width * stretch, shape.region.height * stretch},
                                    .color = ink.color,
                                    .from_atlas = true,
                                    .region = shape.region});
}

static void ink_lines(const brush *with, const gui_text *text, const shaped_text *shaped, text_setting setting,
                      inking ink) {
    float size = ui_text_size(text, with->base.space == DIO_IN_WORLD), height = length_of(text->line_height) * size;
    float top = setting.box.y + (setting.box.height - (float)shaped->line_count * height) / 2 - ink.offset.y;
    for (uint32_t i = 0; i < shaped->line_count; i++) {
        const text_line *line = &shaped->lines[i];
        float spare = setting.box.width - line->width * size;
        dio_vec2 start = {setting.box.x + spare * brush_lean(text, line, setting.lean) + ink.offset.x,
                          top + ((float)i + 0.5F) * height + BASELINE_DROP * size};
        for (const placed_glyph *at = shaped->glyphs + line->first; at < shaped->glyphs + line->first + line->count;
             at++)
            ink_glyph(with, at, (dio_vec2){start.x + at->x * size, start.y + at->y * size}, size, ink);
    }
}

void brush_text(const brush *with, const gui_text *text, const shaped_text *shaped, text_setting setting) {
    float size = ui_text_size(text, with->base.space == DIO_IN_WORLD);
    dio_color color = text->color.given ? text->color.value : setting.color;
    inking shadow = {text->shadow.value, text->outline, text->shadow_color},
           outline = {{0, 0}, text->outline, text->outline_color};
    if (!text->shadow.given)
        shadow.offset = (dio_vec2){0, setting.shadowed ? -SLIGHT_SHADOW * size : 0};
    shadow.color.a *= color.a;
    outline.color.a *= color.a;
    if (shadow.offset.x != 0 || shadow.offset.y != 0)
        ink_lines(with, text, shaped, setting, shadow);
    if (text->outline > 0)
        ink_lines(with, text, shaped, setting, outline);
    ink_lines(with, text, shaped, setting, (inking){.color = color});
}
