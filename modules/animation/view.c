#include <diorama/view.h>

#include "animator.h"

#include <diorama/input.h>
#include <diorama/models.h>
#include <diorama/module.h>
#include <diorama/query.h>
#include <diorama/vectors.h>

// Room for rounding, when a whole number of pixels is to fit.
#define NEARLY 1e-3F

static const dio_component *camera_component(const dio_game *game) {
    return dio_schema_component(dio_game_schema(game), "std.camera");
}

static uint32_t depth_of(const dio_world *world, dio_entity entity) {
    uint32_t depth = 0;
    while ((entity = dio_parent(world, entity)))
        depth++;
    return depth;
}

static bool comes_first_in_tree(const dio_world *world, dio_entity one, dio_entity other) {
    uint32_t own_depth = depth_of(world, one), other_depth = depth_of(world, other);
    for (uint32_t depth = own_depth; depth > other_depth; depth--)
        one = dio_parent(world, one);
    for (uint32_t depth = other_depth; depth > own_depth; depth--)
        other = dio_parent(world, other);
    if (one == other)
        return own_depth < other_depth;
    while (dio_parent(world, one) != dio_parent(world, other)) {
        one = dio_parent(world, one);
        other = dio_parent(world, other);
    }
    while (one && one != other)
        one = dio_next_sibling(world, one);
    return one;
}

// Of equals, the first in the tree wins, since the order in storage changes with what else an entity has.
static dio_entity choose_camera(const dio_game *game, bool only_flat) {
    dio_world *world = dio_game_world(game);
    const animator *module = dio_find_service(game, "animation");
    dio_query *cameras =
        module ? module->cameras : dio_query_create(world, &(dio_term){.component = camera_component(game)}, 1);
    dio_entity chosen = 0;
    int64_t highest = 0;
    for (dio_batch batch = dio_query_begin(cameras); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            const dio_camera *camera = (const dio_camera *)batch.columns[0] + i;
            int64_t rank = (int64_t)camera->priority * 2 + (camera->projection != DIO_FLAT);
            if (only_flat && camera->projection != DIO_FLAT)
                continue;
            if (!chosen || rank > highest ||
                (rank == highest && comes_first_in_tree(world, batch.entities[i], chosen))) {
                chosen = batch.entities[i];
                highest = rank;
            }
        }
    if (!module)
        dio_query_destroy(cameras);
    return chosen;
}

dio_entity dio_current_camera(const dio_game *game) {
    return choose_camera(game, false);
}

dio_entity dio_flat_camera(const dio_game *game) {
    return choose_camera(game, true);
}

// Layers order a flat picture, so nothing is too near or too far, and only two rows of the inverse are needed.
static dio_matrix project_from(const dio_matrix *placement, dio_vec2 half_size) {
    dio_vec3 x = dio_matrix_column(placement, 0), y = dio_matrix_column(placement, 1),
             z = dio_matrix_column(placement, 2);
    // Depth does not show, so a scale such as [2, 2, 0] is as good as any.
    z = dio_vec3_dot(z, z) == 0 ? dio_vec3_cross(x, y) : z;
    float volume = dio_vec3_dot(x, dio_vec3_cross(y, z));
    dio_vec3 rows[2] = {{1, 0, 0}, {0, 1, 0}};
    if (isnormal(volume)) {
        rows[0] = dio_vec3_cross(y, z);
        rows[1] = dio_vec3_cross(z, x);
    }
    dio_matrix to_clip = {.columns[3][3] = 1};
    for (int row = 0; row < 2; row++) {
        float length = (isnormal(volume) ? volume : 1) * (row ? half_size.y : half_size.x);
        to_clip.columns[0][row] = rows[row].x / length;
        to_clip.columns[1][row] = rows[row].y / length;
        to_clip.columns[2][row] = rows[row].z / length;
        to_clip.columns[3][row] = -dio_vec3_dot(rows[row], dio_matrix_column(placement, 3)) / length;
    }
    return to_clip;
}

static int32_t within_window(float pixels, float window) {
    return (int32_t)fmaxf(fminf(roundf(pixels), window), 1);
}

// Sets the viewport, and returns half of the size that it shows.
static dio_vec2 fit_to_window(dio_view *view) {
    const dio_camera *camera = &view->camera;
    float scale = view->window.y / camera->height; // pixels of the window to a unit
    scale = camera->width > 0 ? fminf(scale, view->window.x / camera->width) : scale;
    if (camera->pixel_perfect && scale / camera->pixels_per_unit + NEARLY >= 1)
        scale = floorf(scale / camera->pixels_per_unit + NEARLY) * camera->pixels_per_unit;
    int32_t width = within_window(camera->width > 0 ? camera->width * scale : view->window.x, view->window.x);
    int32_t height = within_window(camera->height * scale, view->window.y);
    view->viewport =
        (dio_viewport){((int32_t)view->window.x - width) / 2, ((int32_t)view->window.y - height) / 2, width, height};
    return (dio_vec2){(float)width / scale / 2, (float)height / scale / 2};
}

// Bounds that are narrower than the view are shown in its middle. Those of no width bind nothing.
static float keep_within(float center, float reach, float low, float high) {
    if (!(high > low))
        return center;
    return high - low <= 2 * reach ? (low + high) / 2 : fminf(fmaxf(center, low + reach), high - reach);
}

// With no scale, shear or mirroring.
static dio_matrix rigid_part(const dio_matrix *placement) {
    dio_vec3 x = dio_matrix_column(placement, 0), y = dio_matrix_column(placement, 1);
    dio_vec3 back =
        dio_vec3_unit(dio_matrix_column(placement, 2), dio_vec3_unit(dio_vec3_cross(x, y), (dio_vec3){0, 0, 1}));
    dio_vec3 right = dio_vec3_unit(dio_vec3_cross(y, back), (dio_vec3){1, 0, 0});
    return dio_matrix_of_columns(right, dio_vec3_cross(back, right), back, dio_matrix_column(placement, 3));
}

static void set_row(dio_view *view, int row, int axis, float factor, float constant) {
    dio_vec3 along = dio_vec3_scale(dio_matrix_column(&view->eye, axis), factor);
    view->to_clip.columns[0][row] = along.x;
    view->to_clip.columns[1][row] = along.y;
    view->to_clip.columns[2][row] = along.z;
    view->to_clip.columns[3][row] = constant - dio_vec3_dot(along, dio_matrix_column(&view->eye, 3));
}

// Running code is not held to the fields' ranges.
static void project_in_depth(dio_view *view) {
    dio_camera *camera = &view->camera;
    float near = camera->near = fmaxf(camera->near, 1e-4F), far = camera->far = fmaxf(camera->far, near * 1.01F);
    if (camera->projection == DIO_PERSPECTIVE) {
        float slope = tanf(fminf(fmaxf(camera->field_of_view, 1e-4F), 0.49F) * DIO_RADIANS_A_TURN / 2);
        view->half_size = (dio_vec2){slope * view->half_size.x / view->half_size.y, slope};
        set_row(view, 2, 2, (far + near) / (near - far), 2 * far * near / (near - far));
        set_row(view, 3, 2, -1, 0);
    } else {
        set_row(view, 2, 2, 2 / (near - far), (far + near) / (near - far));
        set_row(view, 3, 2, 0, 1);
    }
    set_row(view, 0, 0, 1 / view->half_size.x, 0);
    set_row(view, 1, 1, 1 / view->half_size.y, 0);
    view->center = (dio_vec2){view->eye.columns[3][0], view->eye.columns[3][1]};
}

dio_view dio_make_view(const dio_camera *camera, const dio_matrix *placement, dio_vec2 window) {
    dio_view view = {.camera = *camera, .window = window, .eye = rigid_part(placement)};
    view.half_size = fit_to_window(&view);
    if (camera->projection != DIO_FLAT) {
        project_in_depth(&view);
        return view;
    }
    view.to_clip = project_from(placement, view.half_size);
    view.half_size.x *= dio_vec3_length(dio_matrix_column(placement, 0));
    view.half_size.y *= dio_vec3_length(dio_matrix_column(placement, 1));
    float(*m)[4] = view.to_clip.columns;
    float area = m[0][0] * m[1][1] - m[1][0] * m[0][1];
    // A camera that sees the plane edge on has no place in it.
    if (!isnormal(area)) {
        view.center = (dio_vec2){placement->columns[3][0], placement->columns[3][1]};
        return view;
    }
    view.right = (dio_vec2){m[1][1] / area, -m[0][1] / area};
    view.up = (dio_vec2){-m[1][0] / area, m[0][0] / area};
    bool is_level = m[2][0] == 0 && m[2][1] == 0;
    dio_vec2 center = {is_level ? placement->columns[3][0] : -view.right.x * m[3][0] - view.up.x * m[3][1],
                       is_level ? placement->columns[3][1] : -view.right.y * m[3][0] - view.up.y * m[3][1]};
    dio_vec4 bounds = view.camera.bounds;
    view.center = (dio_vec2){keep_within(center.x, fabsf(view.right.x) + fabsf(view.up.x), bounds.x, bounds.z),
                             keep_within(center.y, fabsf(view.right.y) + fabsf(view.up.y), bounds.y, bounds.w)};
    for (int row = 0; row < 2; row++)
        m[3][row] = -m[0][row] * view.center.x - m[1][row] * view.center.y;
    view.eye.columns[3][0] += view.center.x - center.x;
    view.eye.columns[3][1] += view.center.y - center.y;
    return view;
}

// Returns false if no model can be seen.
static bool find_bounds_of_models(const dio_game *game, dio_bounds *all) {
    dio_world *world = dio_game_world(game);
    dio_models *models = dio_find_service(game, "models");
    dio_query *query =
        dio_query_create(world, &(dio_term){.component = dio_schema_component(dio_game_schema(game), "std.model")}, 1);
    *all = (dio_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (dio_batch batch = dio_query_begin(query); models && dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            const dio_model *model = dio_model_of(models, batch.entities[i]);
            if (!model || !model->piece_count || !dio_is_visible(game, batch.entities[i]))
                continue;
            dio_matrix placement = dio_current_matrix(world, batch.entities[i]);
            dio_bounds own = dio_transform_bounds(&placement, model->bounds);
            all->least = (dio_vec3){fminf(all->least.x, own.least.x), fminf(all->least.y, own.least.y),
                                    fminf(all->least.z, own.least.z)};
            all->most = (dio_vec3){fmaxf(all->most.x, own.most.x), fmaxf(all->most.y, own.most.y),
                                   fmaxf(all->most.z, own.most.z)};
        }
    dio_query_destroy(query);
    return isfinite(dio_vec3_length(dio_vec3_subtract(all->most, all->least)));
}

// From the front, a little above and to the right.
static dio_view frame_bounds(dio_camera camera, dio_bounds all, dio_vec2 window) {
    dio_vec3 half = dio_vec3_scale(dio_vec3_subtract(all.most, all.least), 0.5F),
             middle = dio_vec3_add(all.least, half);
    float slope = tanf(camera.field_of_view * DIO_RADIANS_A_TURN / 2) * fminf(window.x / window.y, 1);
    float distance = fmaxf(dio_vec3_length(half), 0.01F) * hypotf(1, 1 / slope);
    dio_matrix placement = dio_matrix_of_columns((dio_vec3){1, 0, 0}, (dio_vec3){0, 1, 0}, (dio_vec3){0, 0, 1},
                                                 dio_vec3_along(middle, (dio_vec3){0.36F, 0.48F, 0.8F}, distance));
    placement = dio_aimed(&placement, middle);
    camera.projection = DIO_PERSPECTIVE;
    camera.near = distance / 100;
    camera.far = distance * 100;
    return dio_make_view(&camera, &placement, window);
}

dio_view dio_view_through(const dio_game *game, dio_entity camera, const dio_matrix *placement, dio_vec2 window) {
    const dio_component *component = camera_component(game);
    const dio_camera *given = dio_get(dio_game_world(game), camera, component);
    dio_bounds all;
    if (!given && !dio_count(dio_game_world(game), dio_schema_component(dio_game_schema(game), "std.sprite")) &&
        find_bounds_of_models(game, &all))
        return frame_bounds(*(const dio_camera *)component->value.defaults, all, window);
    return dio_make_view(given ? given : component->value.defaults, placement, window);
}

dio_view dio_current_view(const dio_game *game) {
    dio_entity camera = dio_current_camera(game);
    dio_matrix placement = dio_aimed_placement(game, camera);
    return dio_view_through(game, camera, &placement, dio_window_size(game));
}

static dio_vec2 within_viewport(const dio_view *view, dio_vec2 point) {
    dio_viewport port = view->viewport;
    return (dio_vec2){((point.x + 1) * view->window.x - 2 * (float)port.x) / (float)port.width - 1,
                      ((point.y + 1) * view->window.y - 2 * (float)port.y) / (float)port.height - 1};
}

dio_ray dio_screen_ray(const dio_view *view, dio_vec2 point) {
    dio_vec2 at = within_viewport(view, point);
    dio_vec3 own = {at.x * view->half_size.x, at.y * view->half_size.y, 0};
    dio_vec3 forward = dio_vec3_scale(dio_matrix_column(&view->eye, 2), -1);
    if (view->camera.projection == DIO_PERSPECTIVE)
        return (dio_ray){dio_matrix_column(&view->eye, 3),
                         dio_vec3_unit(dio_vec3_add(dio_matrix_direction(&view->eye, own), forward), forward)};
    if (view->camera.projection == DIO_ORTHOGRAPHIC)
        return (dio_ray){dio_matrix_point(&view->eye, own), forward};
    dio_vec2 place = dio_screen_to_world(view, point);
    return (dio_ray){dio_vec3_along((dio_vec3){place.x, place.y, 0}, forward, -view->camera.far), forward};
}

dio_vec2 dio_screen_to_world(const dio_view *view, dio_vec2 point) {
    if (view->camera.projection != DIO_FLAT) {
        dio_ray ray = dio_screen_ray(view, point);
        float distance = -ray.origin.z / ray.direction.z;
        dio_vec3 met = dio_vec3_along(ray.origin, ray.direction,
                                      distance >= 0 ? fminf(distance, view->camera.far) : view->camera.far);
        return (dio_vec2){met.x, met.y};
    }
    dio_vec2 at = within_viewport(view, point);
    return (dio_vec2){view->center.x + at.x * view->right.x + at.y * view->up.x,
                      view->center.y + at.x * view->right.y + at.y * view->up.y};
}

dio_vec3 dio_project(const dio_view *view, dio_vec3 point) {
    dio_viewport port = view->viewport;
    dio_vec3 at = dio_matrix_point(&view->to_clip, point);
    float depth =
        dio_vec3_dot(dio_vec3_subtract(dio_matrix_column(&view->eye, 3), point), dio_matrix_column(&view->eye, 2));
    // What is behind the camera keeps its side, so that an arrow can point to it.
    if (view->camera.projection == DIO_PERSPECTIVE)
        at = dio_vec3_scale(at, 1 / fmaxf(fabsf(depth), 1e-6F));
    return (dio_vec3){((at.x + 1) * (float)port.width + 2 * (float)port.x) / view->window.x - 1,
                      ((at.y + 1) * (float)port.height + 2 * (float)port.y) / view->window.y - 1,
                      view->camera.projection == DIO_FLAT ? depth + view->camera.far : depth};
}

dio_vec2 dio_world_to_screen(const dio_view *view, dio_vec2 point) {
    dio_vec3 shown = dio_project(view, (dio_vec3){point.x, point.y, 0});
    return (dio_vec2){shown.x, shown.y};
}

bool dio_is_visible(const dio_game *game, dio_entity entity) {
    const dio_world *world = dio_game_world(game);
    const dio_component *component = dio_schema_component(dio_game_schema(game), "std.visible");
    for (; entity; entity = dio_parent(world, entity)) {
        const bool *visible = dio_get(world, entity, component);
        if (visible && !*visible)
            return false;
    }
    return true;
}
