// The viewport: pictures from the engine's renderer through the editor's camera, and what lies where in them.
#include "editor.h"

#include <diorama/input.h>
#include <diorama/picking.h>
#include <diorama/properties.h>
#include <diorama/vectors.h>

#include <stdlib.h>
#include <string.h>

enum { LARGEST_PICTURE = 8192, USUAL_THUMBNAIL = 96 };

typedef struct viewpoint {
    dio_shot shot; // its camera is null for the game's own
    dio_camera camera;
    dio_view view;
    const dio_node *hidden; // a list of ids, or null
} viewpoint;

typedef struct veiled {
    dio_entity entity; // null after the last
    bool had_component;
} veiled;

static float read_real(const request *asked, const dio_node *given, const char *what, double least, double most) {
    double number = least;
    if (!given || !dio_node_number(given, &number) || !(number >= least && number <= most))
        refuse_call(asked, "%s must be a number from %g to %g", what, least, most);
    return has_failed(asked) ? (float)least : (float)number;
}

static dio_vec3 read_point(const request *asked, const dio_node *given) {
    float axes[3] = {0};
    if (!given || given->kind != DIO_NODE_LIST || given->count != DIO_COUNT(axes))
        refuse_call(asked, "a camera's 'eye' and 'target' are each [x, y, z]");
    for (size_t i = 0; given && !has_failed(asked) && i < DIO_COUNT(axes); i++)
        axes[i] = read_real(asked, &given->items[i], "a coordinate", -1e12, 1e12);
    return (dio_vec3){axes[0], axes[1], axes[2]};
}

// It keeps the game's background and its scale of images, but has no bars and no bounds.
static void place_camera(const dio_game *game, viewpoint *from, dio_vec3 eye, dio_vec3 target, float height,
                         float field_of_view) {
    dio_camera own = dio_current_view(game).camera;
    float distance = dio_vec3_length(dio_vec3_subtract(eye, target));
    bool is_flat = own.projection == DIO_FLAT && eye.x == target.x && eye.y == target.y;
    from->camera = (dio_camera){.height = height > 0 ? height : own.height,
                                .background = own.background,
                                .pixels_per_unit = own.pixels_per_unit,
                                .filter = own.pixel_perfect && !own.filter ? DIO_FILTER_NEAREST : own.filter,
                                .projection = field_of_view > 0 ? DIO_PERSPECTIVE
                                              : is_flat         ? DIO_FLAT
                                                                : DIO_ORTHOGRAPHIC,
                                .field_of_view = field_of_view > 0 ? field_of_view : own.field_of_view,
                                .near = fmaxf(distance / 200, 1e-3F),
                                .far = fmaxf(distance * 20, own.far)};
    dio_matrix placement = dio_matrix_of_columns((dio_vec3){1, 0, 0}, (dio_vec3){0, 1, 0}, (dio_vec3){0, 0, 1}, eye);
    from->shot.camera = &from->camera;
    from->shot.placement = dio_aimed(&placement, target);
    from->view = dio_make_view(&from->camera, &from->shot.placement,
                               (dio_vec2){(float)from->shot.width, (float)from->shot.height});
}

static bool read_view(const request *asked, const dio_node *given, viewpoint *from) {
    static const char *const keys[] = {"width", "height", "camera", "hidden", "widgets", NULL}, *const camera_keys[] = {
                                                                                                    "eye", "target",
                                                                                                    "height", "fov",
                                                                                                    NULL};
    const dio_node *camera = dio_node_find(given, "camera"), *field_of_view = dio_node_find(camera, "fov");
    dio_node_check_keys(given, keys, "a view", asked->diagnostics);
    dio_vec2 size = {floorf(read_real(asked, dio_node_find(given, "width"), "a view's width", 1, LARGEST_PICTURE)),
                     floorf(read_real(asked, dio_node_find(given, "height"), "a view's height", 1, LARGEST_PICTURE))};
    const dio_node *widgets = dio_node_find(given, "widgets");
    *from = (viewpoint){.shot = {.width = (int32_t)size.x,
                                 .height = (int32_t)size.y,
                                 .without_widgets = widgets && !read_flag(asked, widgets)},
                        .hidden = dio_node_find(given, "hidden")};
    if (from->hidden && from->hidden->kind != DIO_NODE_LIST)
        refuse_call(asked, "a view's 'hidden' is a list of ids");
    if (!camera || camera->kind == DIO_NODE_NULL) {
        dio_entity own = dio_current_camera(asked->game);
        dio_matrix placement = dio_aimed_placement(asked->game, own);
        from->view = dio_view_through(asked->game, own, &placement, size);
        return !has_failed(asked);
    }
    dio_vec3 eye = read_point(asked, dio_node_find(camera, "eye")),
             target = read_point(asked, dio_node_find(camera, "target"));
    if (has_failed(asked) || !dio_node_check_keys(camera, camera_keys, "a camera", asked->diagnostics))
        return false;
    place_camera(asked->game, from, eye, target,
                 field_of_view ? 0 : read_real(asked, dio_node_find(camera, "height"), "a camera's height", 1e-4, 1e12),
                 field_of_view ? read_real(asked, field_of_view, "a camera's fov", 1e-4, 0.49) : 0);
    return !has_failed(asked);
}

static dio_node matrix_node(dio_arena *arena, const dio_matrix *matrix) {
    float numbers[16];
    memcpy(numbers, matrix->columns, sizeof numbers);
    return floats_node(arena, numbers, DIO_COUNT(numbers));
}

static bool find_bounds(const dio_game *game, const dio_view *view, dio_entity entity, dio_bounds *bounds) {
    const dio_picking_service *picking = dio_find_service(game, "picking");
    return picking->bounds(picking->state, view, entity, bounds);
}

static dio_node point_node(dio_arena *arena, dio_vec3 point) {
    return floats_node(arena, (const float[]){point.x, point.y, point.z}, 3);
}

static dio_node describe_shape(const request *asked, const dio_view *view, const dio_node *node) {
    dio_world *world = dio_game_world(asked->game);
    dio_entity entity = dio_node_text(node) ? dio_find_entity(asked->game, node->text, NULL) : 0;
    if (!entity)
        return dio_make_null();
    record shape = new_record(asked->arena);
    put_text(&shape, "node", node->text);
    put_node(&shape, "matrix", matrix_node(asked->arena, dio_world_matrix(world, entity)));
    put_node(&shape, "parent_matrix", matrix_node(asked->arena, dio_world_matrix(world, dio_parent(world, entity))));
    dio_bounds bounds;
    record box = new_record(asked->arena);
    if (find_bounds(asked->game, view, entity, &bounds)) {
        put_node(&box, "min", point_node(asked->arena, bounds.least));
        put_node(&box, "max", point_node(asked->arena, bounds.most));
    }
    put_node(&shape, "bounds", box.node.count ? box.node : dio_make_null());
    return shape.node;
}

static dio_node describe_shapes(const request *asked, const dio_view *view, const dio_node *nodes) {
    dio_node shapes = dio_make_list(NULL, 0);
    for (uint32_t i = 0; nodes && i < nodes->count; i++)
        dio_list_node_add(asked->arena, &shapes, describe_shape(asked, view, &nodes->items[i]));
    return shapes;
}

static dio_node list_shapes(const request *asked) {
    dio_view view = dio_current_view(asked->game);
    return describe_shapes(asked, &view, asked->parameters[0]);
}

// Makes the view's hidden entities invisible until `unveil`.
static const veiled *veil(const request *asked, const dio_node *ids) {
    dio_world *world = dio_game_world(asked->game);
    const dio_component *visible = dio_schema_component(dio_game_schema(asked->game), "std.visible");
    uint32_t count = ids ? ids->count : 0;
    veiled *all = dio_arena_allocate(asked->arena, (count + 1) * sizeof *all), *next = all;
    for (uint32_t i = 0; i < count; i++) {
        dio_entity entity = dio_node_text(&ids->items[i]) ? dio_find_entity(asked->game, ids->items[i].text, NULL) : 0;
        const bool *shown = entity ? dio_get(world, entity, visible) : NULL;
        if (!entity || (shown && !*shown))
            continue;
        *next++ = (veiled){entity, shown};
        dio_set(world, entity, visible, &(bool){false});
    }
    *next = (veiled){0};
    return all;
}

static void unveil(const request *asked, const veiled *all) {
    const dio_component *visible = dio_schema_component(dio_game_schema(asked->game), "std.visible");
    for (const veiled *at = all; at->entity; at++)
        if (at->had_component)
            dio_set(dio_game_world(asked->game), at->entity, visible, &(bool){true});
        else
            dio_remove(dio_game_world(asked->game), at->entity, visible);
}

static dio_node pick_in_view(const request *asked) {
    viewpoint from;
    dio_node ids = dio_make_list(NULL, 0);
    float x = read_real(asked, asked->parameters[1], "x", -1e6, 1e6),
          y = read_real(asked, asked->parameters[2], "y", -1e6, 1e6);
    if (!read_view(asked, asked->parameters[0], &from))
        return ids;
    const dio_picking_service *picking = dio_find_service(asked->game, "picking");
    dio_vec2 point = {x / from.view.window.x * 2 - 1, 1 - y / from.view.window.y * 2};
    const veiled *hidden = veil(asked, from.hidden);
    dio_picks hits = picking->at(picking->state, &from.view, point, &(dio_pick_filter){.disabled_too = true});
    unveil(asked, hidden);
    for (uint32_t i = 0; i < hits.count; i++)
        dio_list_node_add(
            asked->arena, &ids,
            dio_make_string(asked->arena, dio_entity_id(asked->game, hits.items[i].entity, asked->arena)));
    return ids;
}

static bool open_offscreen(const request *asked, game_loop *loop) {
    if (!loop->library)
        loop->library = load_display_library(asked->arena, asked->diagnostics);
    if (loop->library && !loop->display)
        loop->display = loop->library->open(loop->game, DIO_OFFSCREEN, asked->diagnostics);
    return loop->display;
}

// Sends the picture to the caller. The frame's size is zero after an error.
static dio_frame send_picture(const request *asked, game_loop *loop, const dio_shot *shot, bool is_raw) {
    editor *self = editor_of(asked);
    double start = clock_now();
    dio_frame frame = loop->library->draw_shot(loop->display, shot);
    if (!frame.width) {
        refuse_call(asked, "the graphics driver cannot draw %d by %d pixels", shot->width, shot->height);
        return frame;
    }
    uint8_t *pixels = loop->library->read_pixels(loop->display);
    note_draw(self, clock_now() - start);
    size_t count = (size_t)frame.width * (size_t)frame.height;
    dio_text picture = {0};
    if (is_raw)
        picture = (dio_text){memset(dio_reallocate(NULL, count * 4), UINT8_MAX, count * 4), count * 4, count * 4};
    else
        self->web->encode(pixels, frame.width, frame.height, &picture);
    for (size_t i = 0; is_raw && i < count; i++)
        memcpy(picture.bytes + 4 * i, pixels + 3 * i, 3);
    self->web->send(self->server, self->caller, &picture, true);
    dio_text_free(&picture);
    free(pixels);
    return frame;
}

// In play the viewport is the game's window, which its widgets and its mouse go by.
static void fit_window(const request *asked, const dio_shot *shot) {
    dio_vec2 size = dio_window_size(asked->game);
    if (size.x != (float)shot->width)
        dio_input(asked->game, "window.width", (float)shot->width, asked->diagnostics);
    if (size.y != (float)shot->height)
        dio_input(asked->game, "window.height", (float)shot->height, asked->diagnostics);
}

static dio_node draw_view(const request *asked) {
    editor *self = editor_of(asked);
    const char *format = asked->parameters[2] ? asked->parameters[2]->text : "jpeg";
    bool draws = strcmp(format, "none") != 0;
    if (draws && strcmp(format, "jpeg") != 0 && strcmp(format, "rgba") != 0)
        return refuse_call(asked, "a format is 'jpeg', 'rgba' or 'none', not '%s'", format);
    viewpoint from;
    if (!read_view(asked, asked->parameters[0], &from) || (draws && !open_offscreen(asked, &self->loop)))
        return dio_make_null();
    if (!from.shot.camera && self->mode == PLAYING && !self->peer_process)
        fit_window(asked, &from.shot);
    const veiled *hidden = veil(asked, from.hidden);
    dio_frame frame =
        draws ? send_picture(asked, &self->loop, &from.shot, strcmp(format, "rgba") == 0) : (dio_frame){0};
    unveil(asked, hidden);
    dio_viewport shown = from.view.viewport;
    const float box[] = {(float)shown.x, (float)(from.shot.height - shown.y - shown.height), (float)shown.width,
                         (float)shown.height};
    record result = new_record(asked->arena);
    put_number(&result, "tick", (double)dio_game_tick(asked->game));
    put_node(&result, "to_clip", matrix_node(asked->arena, &from.view.to_clip));
    put_node(&result, "viewport", floats_node(asked->arena, box, DIO_COUNT(box)));
    put_number(&result, "sprites", frame.sprites);
    put_number(&result, "meshes", frame.meshes);
    put_number(&result, "draw_calls", frame.draw_calls);
    put_node(&result, "shapes", describe_shapes(asked, &from.view, asked->parameters[1]));
    return result.node;
}

// What is flat is seen from the front, and the rest from above and to one side.
static void frame_bounds(const dio_game *game, dio_bounds bounds, viewpoint *from) {
    dio_vec3 size = dio_vec3_subtract(bounds.most, bounds.least), middle = dio_vec3_along(bounds.least, size, 0.5F);
    float across = fmaxf(dio_vec3_length(size), 1e-3F);
    bool is_flat = dio_current_view(game).camera.projection == DIO_FLAT || size.z < across * 1e-3F;
    dio_vec3 eye = dio_vec3_along(middle, is_flat ? (dio_vec3){0, 0, 2} : (dio_vec3){1.2F, 1, 1.6F}, across);
    place_camera(game, from, eye, middle, is_flat ? fmaxf(fmaxf(size.x, size.y) * 1.15F, 1e-3F) : across, 0);
    from->shot.without_widgets = true;
}

static bool send_thumbnail(const request *asked, game_loop *stage, const dio_node *blueprint, int32_t size) {
    dio_diagnostics ignored = {0};
    dio_entity sample = dio_node_text(blueprint) ? spawn_sample(stage->game, blueprint->text, &ignored) : 0;
    dio_diagnostics_free(&ignored);
    dio_view view = dio_current_view(stage->game);
    dio_bounds bounds;
    viewpoint from = {.shot = {.width = size, .height = size}};
    bool shows = sample && find_bounds(stage->game, &view, sample, &bounds);
    if (shows) {
        frame_bounds(stage->game, bounds, &from);
        send_picture(asked, stage, &from.shot, false);
    }
    dio_destroy(dio_game_world(stage->game), sample);
    return shows;
}

static void ignore_line(void *context, dio_log_level level, const char *text) {
    (void)context, (void)level, (void)text;
}

// They are made in a game of their own, so that the editor's never knows. A process has one display at a time.
static dio_node draw_thumbnails(const request *asked) {
    editor *self = editor_of(asked);
    const dio_node *names = asked->parameters[0];
    int32_t size = asked->parameters[1]
                       ? (int32_t)read_real(asked, asked->parameters[1], "the size", 1, LARGEST_PICTURE)
                       : USUAL_THUMBNAIL;
    dio_node drawn = dio_make_list(NULL, 0);
    dio_game_desc desc = self->desc;
    desc.log = ignore_line;
    dio_diagnostics faults = {0};
    game_loop stage = {.game = has_failed(asked) ? NULL : dio_game_load(&desc, &faults)};
    bool is_ready = stage.game && dio_game_start(stage.game, NULL, &faults);
    if (is_ready && self->loop.display) {
        self->loop.library->close(self->loop.display);
        self->loop.display = NULL;
    }
    if (is_ready && open_offscreen(asked, &stage))
        hide_scenes(stage.game);
    for (uint32_t i = 0; i < names->count; i++)
        dio_list_node_add(asked->arena, &drawn,
                          dio_make_bool(stage.display && send_thumbnail(asked, &stage, &names->items[i], size)));
    if (stage.display)
        stage.library->close(stage.display);
    dio_game_destroy(stage.game);
    dio_diagnostics_free(&faults);
    return drawn;
}

const editor_method viewport_methods[] = {
    {{"view.pick", pick_in_view, 3, {{"view", MAP}, {"x", ANY_VALUE}, {"y", ANY_VALUE}}}, 0},
    {{"view.thumbnails", draw_thumbnails, 1, {{"blueprints", LIST}, {"size", ANY_VALUE}}}, 0},
    {{"view.draw", draw_view, 1, {{"view", MAP}, {"nodes", LIST}, {"format", TEXT}}}, 0},
    {{"view.shapes", list_shapes, 1, {{"nodes", LIST}}}, 0},
    {{0}, 0},
};
