// A frame: the camera gives a view, each kind of thing that is drawn adds quads, and those go to the target in order.
#include "renderer.h"

#include "gathering.h"
#include "target.h"

#include <diorama/saves.h>

#include <stdlib.h>

struct renderer {
    dio_game *game;
    render_target target;
    render_kit kit;
    quad_list quads;
    uint64_t reloads; // when the kit's files were read
};

renderer *renderer_create(dio_game *game, dio_diagnostics *diagnostics) {
    renderer *self = dio_allocate(sizeof *self);
    const dio_config *config = dio_game_config(game);
    self->game = game;
    images_open(&self->kit.images, game);
    target_open(&self->target, config->samples);
    if (self->target.samples < config->samples)
        dio_log(game, DIO_LOG_WARN, "fsaa is %dx, but the graphics driver goes no higher than %dx", config->samples,
                self->target.samples);
    if (!target_resize(&self->target, config->width, config->height))
        dio_report(diagnostics, DIO_NO_GRAPHICS, DIO_NOWHERE, "the graphics driver cannot draw %d by %d pixels",
                   config->width, config->height);
    else if (painter_open(&self->kit.painter, diagnostics))
        return self;
    renderer_destroy(self);
    return NULL;
}

void renderer_destroy(renderer *self) {
    if (!self)
        return;
    painter_close(&self->kit.painter);
    quads_free(&self->quads);
    close_lettering(&self->kit.letters);
    free_shaders(&self->kit.shaders);
    free_pictures(&self->kit.canvases);
    free_pictures(&self->kit.groups);
    free(self->kit.history.by_slot.items);
    free(self->kit.visits.items);
    dio_arena_free(&self->kit.scratch);
    images_close(&self->kit.images);
    target_close(&self->target);
    free(self);
}

static void forget_stale_files(renderer *self) {
    if (self->reloads == dio_reload_count(self->game))
        return;
    self->reloads = dio_reload_count(self->game);
    forget_images(&self->kit.images);
    free_shaders(&self->kit.shaders);
    free_pictures(&self->kit.canvases);
}

// Returns where the quads of the window's own picture go.
static destination aim_camera(renderer *self, gathering *frame, const dio_shot *shot) {
    dio_vec2 window = {(float)shot->width, (float)shot->height};
    dio_entity camera = dio_current_camera(self->game);
    dio_matrix room;
    dio_view *seen = &frame->view;
    *seen = shot->camera ? dio_make_view(shot->camera, &shot->placement, window)
                         : dio_view_through(self->game, camera, placement_of(frame, camera, &room), window);
    float half_height = hypotf(seen->up.x, seen->up.y);
    self->kit.history.longest = half_height;
    destination into = {.quads = &self->quads,
                        .seen = {seen->to_clip, seen->camera.background, seen->camera.pixel_perfect},
                        .right = seen->right,
                        .up = seen->up,
                        .pixel = 2 * half_height / (float)seen->viewport.height};
    snap_view(&into.seen, (dio_vec2){(float)seen->viewport.width, (float)seen->viewport.height});
    return into;
}

dio_frame renderer_draw(renderer *self, const dio_shot *shot, float lag) {
    int32_t width = shot->width, height = shot->height;
    if (width < 1 || height < 1 || !target_resize(&self->target, width, height))
        return (dio_frame){0};
    forget_stale_files(self);
    render_kit *kit = &self->kit;
    kit->history.tick = dio_game_tick(self->game);
    kit->history.lag = fminf(fmaxf(lag, 0), 1);
    gathering frame = {self->game, dio_game_world(self->game), kit, .between_ticks = lag >= 0};
    destination into = aim_camera(self, &frame, shot);
    quads_clear(&self->quads);
    prepare_lettering(&frame, &into);
    gather_world(&frame, &into);
    quads_sort(&self->quads);
    target_begin(&self->target, frame.view.viewport, into.seen.background);
    frame.draw_calls += paint_quads(&kit->painter, &self->quads, &into.seen);
    if (!shot->without_widgets)
        paint_widgets(&frame);
    target_end(&self->target);
    sweep_pictures(&kit->canvases);
    sweep_pictures(&kit->groups);
    dio_arena_clear(&kit->scratch);
    return (dio_frame){.width = width, .height = height, .sprites = frame.sprites, .draw_calls = frame.draw_calls};
}

void renderer_finish(void) {
    glFinish();
}

void renderer_show(const renderer *self) {
    target_show(&self->target);
}

uint8_t *renderer_read(const renderer *self) {
    return target_read(&self->target);
}

bool renderer_write_png(const renderer *self, const char *location, dio_diagnostics *diagnostics) {
    uint8_t *pixels = target_read(&self->target);
    bool written = write_png(location, pixels, self->target.width, self->target.height, diagnostics);
    free(pixels);
    return written;
}
