// A frame: the camera gives a view, each kind of thing that is drawn adds quads, and those go to the target in order.
#include "renderer.h"

#include "gathering.h"
#include "target.h"

#include <diorama/module.h>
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
    self->kit.solids = (solid_painter){.game = game, .quads = &self->kit.painter};
    target_open(&self->target, config->samples, false);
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
    free_pictures(&self->kit.depths);
    free_pictures(&self->kit.flat_light);
    free_pictures(&self->kit.flat_shadows);
    close_solid_painter(&self->kit.solids);
    free_light_lists(&self->kit.lists);
    free(self->kit.lights.lamps.items);
    free(self->kit.lights.patches.items);
    glDeleteTextures(1, &self->kit.shadows.texture);
    glDeleteFramebuffers(1, &self->kit.shadows.framebuffer);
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

static dio_view view_through(gathering *frame, dio_entity camera, dio_vec2 window) {
    dio_matrix placement = aimed_placement_of(frame, camera);
    return dio_view_through(frame->game, camera, &placement, window);
}

// What is flat over a view with depth has the same viewport, so that the picture of that view can be one of its quads.
static dio_view view_of_overlay(gathering *frame) {
    dio_entity entity = dio_flat_camera(frame->game);
    const dio_component *component = dio_schema_component(dio_game_schema(frame->game), "std.camera");
    dio_camera camera =
        *(const dio_camera *)(entity ? dio_get(frame->world, entity, component) : component->value.defaults);
    dio_viewport viewport = frame->view.viewport;
    dio_matrix room;
    camera.width = 0;
    camera.pixel_perfect = false;
    dio_view seen = dio_make_view(&camera, placement_of(frame, entity, &room),
                                  (dio_vec2){(float)viewport.width, (float)viewport.height});
    seen.viewport = viewport;
    seen.window = frame->view.window;
    return seen;
}

// Returns where the quads of the window's own picture go.
static destination aim_camera(renderer *self, gathering *frame, const dio_shot *shot) {
    dio_vec2 window = {(float)shot->width, (float)shot->height};
    frame->view = shot->camera ? dio_make_view(shot->camera, &shot->placement, window)
                               : view_through(frame, dio_current_camera(self->game), window);
    frame->flat_view = frame->view.camera.projection == DIO_FLAT ? frame->view : view_of_overlay(frame);
    const dio_view *seen = &frame->flat_view;
    float half_height = hypotf(seen->up.x, seen->up.y);
    self->kit.history.longest = half_height;
    destination into = {.quads = &self->quads,
                        .seen = {seen->to_clip, frame->view.camera.background, seen->camera.pixel_perfect},
                        .center = seen->center,
                        .right = seen->right,
                        .up = seen->up,
                        .pixel = 2 * half_height / (float)seen->viewport.height};
    snap_view(&into.seen, (dio_vec2){(float)seen->viewport.width, (float)seen->viewport.height});
    return into;
}

static void paint_window(renderer *self, gathering *frame, const destination *into, bool with_widgets) {
    quads_sort(&self->quads);
    prepare_flat_light(frame, &self->quads, &into->seen, frame->view.viewport, 0);
    // The picture of what has depth is smooth already.
    bool only_depth = self->quads.order.count == 1 && into->depth_picture &&
                      self->quads.order.items[0].image == &into->depth_picture->image;
    target_begin(&self->target, frame->view.viewport, into->seen.background, !only_depth);
    frame->draw_calls += paint_quads(&self->kit.painter, &self->quads, &into->seen);
    if (with_widgets)
        paint_widgets(frame);
    target_end(&self->target);
}

static void sweep(render_kit *kit) {
    sweep_pictures(&kit->canvases);
    sweep_pictures(&kit->groups);
    sweep_pictures(&kit->depths);
    sweep_pictures(&kit->flat_light);
    sweep_pictures(&kit->flat_shadows);
    sweep_meshes(&kit->solids.meshes);
    dio_arena_clear(&kit->scratch);
}

dio_frame renderer_draw(renderer *self, const dio_shot *shot, float lag) {
    if (shot->width < 1 || shot->height < 1 || !target_resize(&self->target, shot->width, shot->height))
        return (dio_frame){0};
    forget_stale_files(self);
    render_kit *kit = &self->kit;
    kit->history.tick = dio_game_tick(self->game);
    kit->history.lag = fminf(fmaxf(lag, 0), 1);
    gathering frame = {self->game,
                       dio_game_world(self->game),
                       kit,
                       dio_find_service(self->game, "models"),
                       .samples = self->target.samples,
                       .between_ticks = lag >= 0};
    find_components(&frame);
    destination into = aim_camera(self, &frame, shot);
    quads_clear(&self->quads);
    gather_lights(&frame);
    open_depth(&frame, &into, 0, (dio_vec2){(float)frame.view.viewport.width, (float)frame.view.viewport.height});
    prepare_lettering(&frame, &into);
    gather_world(&frame, &into);
    paint_window(self, &frame, &into, !shot->without_widgets);
    sweep(kit);
    return (dio_frame){.width = shot->width,
                       .height = shot->height,
                       .sprites = frame.sprites,
                       .draw_calls = frame.draw_calls,
                       .meshes = frame.meshes,
                       .mesh_calls = frame.mesh_calls};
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
