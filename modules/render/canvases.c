// Images that the game draws on. The figures are the truth, and the pixels a cache of them: figures that were added at
// the end are drawn over what is there, and any other change starts afresh.
#include "gathering.h"

#include <xxhash.h>

static uint64_t hash_figures(uint64_t hash, const dio_figure *figures, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        const dio_figure *at = &figures[i];
        const float numbers[] = {at->rectangle.x, at->rectangle.y, at->circle,         at->region.x,
                                 at->region.y,    at->region.z,    at->region.w,       at->at.x,
                                 at->at.y,        at->color.r,     at->color.g,        at->color.b,
                                 at->color.a,     at->width,       (float)at->outline, (float)at->blend};
        hash = XXH3_64bits_withSeed(numbers, sizeof numbers, hash);
        hash = XXH3_64bits_withSeed(dio_list_items(at->line), dio_list_count(at->line) * sizeof(dio_vec2), hash);
        hash = XXH3_64bits_withSeed(dio_list_items(at->polygon), dio_list_count(at->polygon) * sizeof(dio_vec2), hash);
        hash = XXH3_64bits_withSeed(dio_string_text(at->image), dio_string_length(at->image), hash);
    }
    return hash;
}

static void paint_figures(gathering *self, own_picture *picture, const dio_figure *figures, uint32_t end) {
    static const dio_matrix pixels = {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};
    dio_vec2 size = picture->image.size;
    // A texture's first row, which is its top, lies at -1.
    destination canvas = {
        .quads = &picture->quads, .seen.to_clip = {{{2 / size.x}, {0, 2 / size.y}, {0}, {-1, -1, 0, 1}}}, .pixel = 1};
    heritage inherited = self->inherited;
    image *forced_image = self->forced_image;
    picture->quads.style.nearest = inherited.into->quads->style.nearest;
    self->inherited = (heritage){.into = &canvas, .tint = {1, 1, 1, 1}};
    self->forced_image = NULL;
    for (uint32_t i = picture->figure_count; i < end; i++)
        draw_figure(self, &(figure_space){.placement = &pixels, .upward = -1, .unit = 1}, &figures[i]);
    self->inherited = inherited;
    self->forced_image = forced_image;
    begin_picture(picture, !picture->figure_count);
    self->draw_calls += paint_quads(&self->kit->painter, &picture->quads, &canvas.seen);
}

image *canvas_image(gathering *self, dio_entity entity, const dio_canvas *canvas) {
    own_picture *picture = find_picture(&self->kit->canvases, entity, canvas->width, canvas->height);
    const dio_drawing *drawing = optional_value(self, entity, self->drawing);
    const dio_figure *figures = drawing ? dio_list_items(drawing->figures) : NULL;
    uint32_t count = drawing ? dio_list_count(drawing->figures) : 0;
    bool stands = count >= picture->figure_count && hash_figures(0, figures, 0, picture->figure_count) == picture->hash;
    if (!stands)
        picture->hash = picture->figure_count = 0;
    if (!stands || count > picture->figure_count) {
        paint_figures(self, picture, figures, count);
        picture->hash = hash_figures(picture->hash, figures, picture->figure_count, count);
        picture->figure_count = count;
    }
    return &picture->image;
}
