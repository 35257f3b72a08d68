#include <diorama/view.h>

#include <diorama/input.h>
#include <diorama/query.h>

#include <math.h>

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
dio_entity dio_current_camera(const dio_game *game) {
    dio_world *world = dio_game_world(game);
    dio_query *cameras = dio_query_create(world, &(dio_term){.component = camera_component(game)}, 1);
    dio_entity chosen = 0;
    int32_t highest = 0;
    for (dio_batch batch = dio_query_begin(cameras); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++) {
            int32_t priority = ((const dio_camera *)batch.columns[0])[i].priority;
            if (!chosen || priority > highest ||
                (priority == highest && comes_first_in_tree(world, batch.entities[i], chosen))) {
                chosen = batch.entities[i];
                highest = priority;
            }
        }
    dio_query_destroy(cameras);
    return chosen;
}

static dio_vec3 axis_of(const dio_matrix *placement, int column) {
    return (dio_vec3){placement->columns[column][0], placement->columns[column][1], placement->columns[column][2]};
}

static dio_vec3 cross(dio_vec3 a, dio_vec3 b) {
    return (dio_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static float dot(dio_vec3 a, dio_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// Layers order a flat picture, so nothing is too near or too far, and only two rows of the inverse are needed.
static dio_matrix project_from(const dio_matrix *placement, dio_vec2 half_size) {
    dio_vec3 x = axis_of(placement, 0), y = axis_of(placement, 1), z = axis_of(placement, 2);
    // Depth does not show, so a scale such as [2, 2, 0] is as good as any.
    z = dot(z, z) == 0 ? cross(x, y) : z;
    float volume = dot(x, cross(y, z));
    dio_vec3 rows[2] = {{1, 0, 0}, {0, 1, 0}};
    if (isnormal(volume)) {
        rows[0] = cross(y, z);
        rows[1] = cross(z, x);
    }
    dio_matrix to_clip = {.columns[3][3] = 1};
    for (int row = 0; row < 2; row++) {
        float length = (isnormal(volume) ? volume : 1) * (row ? half_size.y : half_size.x);
        to_clip.columns[0][row] = rows[row].x / length;
        to_clip.columns[1][row] = rows[row].y / length;
        to_clip.columns[2][row] = rows[row].z / length;
        to_clip.columns[3][row] = -dot(rows[row], axis_of(placement, 3)) / length;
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
static float keep_within(float centre, float reach, float low, float high) {
    if (!(high > low))
        return centre;
    return high - low <= 2 * reach ? (low + high) / 2 : fminf(fmaxf(centre, low + reach), high - reach);
}

dio_view dio_view_through(const dio_game *game, dio_entity camera, const dio_matrix *placement, dio_vec2 window) {
    const dio_component *component = camera_component(game);
    const dio_camera *given = dio_get(dio_game_world(game), camera, component);
    dio_view view = {.camera = *(given ? given : (const dio_camera *)component->value.defaults), .window = window};
    view.to_clip = project_from(placement, fit_to_window(&view));
    float(*m)[4] = view.to_clip.columns;
    float area = m[0][0] * m[1][1] - m[1][0] * m[0][1];
    // A camera that sees the plane edge on has no place in it.
    if (!isnormal(area)) {
        view.centre = (dio_vec2){placement->columns[3][0], placement->columns[3][1]};
        return view;
    }
    view.right = (dio_vec2){m[1][1] / area, -m[0][1] / area};
    view.up = (dio_vec2){-m[1][0] / area, m[0][0] / area};
    bool is_level = m[2][0] == 0 && m[2][1] == 0;
    dio_vec2 centre = {is_level ? placement->columns[3][0] : -view.right.x * m[3][0] - view.up.x * m[3][1],
                       is_level ? placement->columns[3][1] : -view.right.y * m[3][0] - view.up.y * m[3][1]};
    dio_vec4 bounds = view.camera.bounds;
    view.centre = (dio_vec2){keep_within(centre.x, fabsf(view.right.x) + fabsf(view.up.x), bounds.x, bounds.z),
                             keep_within(centre.y, fabsf(view.right.y) + fabsf(view.up.y), bounds.y, bounds.w)};
    for (int row = 0; row < 2; row++)
        m[3][row] = -m[0][row] * view.centre.x - m[1][row] * view.centre.y;
    return view;
}

dio_view dio_current_view(const dio_game *game) {
    dio_entity camera = dio_current_camera(game);
    dio_matrix placement = dio_current_matrix(dio_game_world(game), camera);
    return dio_view_through(game, camera, &placement, dio_window_size(game));
}

dio_vec2 dio_screen_to_world(const dio_view *view, dio_vec2 point) {
    dio_viewport port = view->viewport;
    float x = ((point.x + 1) * view->window.x - 2 * (float)port.x) / (float)port.width - 1;
    float y = ((point.y + 1) * view->window.y - 2 * (float)port.y) / (float)port.height - 1;
    return (dio_vec2){view->centre.x + x * view->right.x + y * view->up.x,
                      view->centre.y + x * view->right.y + y * view->up.y};
}

dio_vec2 dio_world_to_screen(const dio_view *view, dio_vec2 point) {
    const float(*m)[4] = view->to_clip.columns;
    dio_viewport port = view->viewport;
    float x = m[0][0] * point.x + m[1][0] * point.y + m[3][0], y = m[0][1] * point.x + m[1][1] * point.y + m[3][1];
    return (dio_vec2){((x + 1) * (float)port.width + 2 * (float)port.x) / view->window.x - 1,
                      ((y + 1) * (float)port.height + 2 * (float)port.y) / view->window.y - 1};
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
