// A frame: the camera gives a view, each kind of thing that is drawn adds quads, and those go to the target in order.
#include "renderer.h"

#include "painter.h"
#include "sprites.h"
#include "target.h"

#include <stdlib.h>

struct renderer {
    dio_game *game;
    render_target target;
    image_cache images;
    quad_list quads;
    quad_painter painter;
};

renderer *renderer_create(dio_game *game, dio_diagnostics *diagnostics) {
    renderer *self = dio_allocate(sizeof *self);
    const dio_config *config = dio_game_config(game);
    self->game = game;
    images_open(&self->images, game);
    target_open(&self->target, config->samples);
    if (self->target.samples < config->samples)
        dio_log(game, DIO_LOG_WARN, "fsaa is %dx, but the graphics driver goes no higher than %dx", config->samples,
                self->target.samples);
    if (!target_resize(&self->target, config->width, config->height))
        dio_report(diagnostics, DIO_NO_GRAPHICS, DIO_NOWHERE, "the graphics driver cannot draw %d by %d pixels",
                   config->width, config->height);
    else if (painter_open(&self->painter, diagnostics))
        return self;
    renderer_destroy(self);
    return NULL;
}

void renderer_destroy(renderer *self) {
    if (!self)
        return;
    painter_close(&self->painter);
    quads_free(&self->quads);
    images_close(&self->images);
    target_close(&self->target);
    free(self);
}

dio_frame renderer_draw(renderer *self, int32_t width, int32_t height) {
    dio_frame frame = {.width = width, .height = height};
    if (!target_resize(&self->target, width, height))
        return frame;
    dio_world *world = dio_game_world(self->game);
    view seen = find_view(world, (float)width / (float)height);
    quads_clear(&self->quads);
    frame.sprites = add_sprites(world, &seen, &self->images, &self->quads);
    quads_sort(&self->quads);
    target_begin(&self->target, seen.background);
    frame.draw_calls = paint_quads(&self->painter, &self->quads, &seen);
    target_end(&self->target);
    return frame;
}

void renderer_show(const renderer *self) {
    target_show(&self->target);
}

bool renderer_write_png(const renderer *self, const char *location, dio_diagnostics *diagnostics) {
    uint8_t *pixels = target_read(&self->target);
    bool written = write_png(location, pixels, self->target.width, self->target.height, diagnostics);
    free(pixels);
    return written;
}
