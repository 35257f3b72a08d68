// Shadows in depth. What each light sees is drawn into a tile of one atlas. The sun has the band at the bottom, with a
// tile for each of three stretches of the view, so that what is near has the finest shadows. The other lights share the
// rest, nearest first.
#include "gathering.h"

enum { CASCADES = 3, TILES_A_SIDE = 8, SUN_ROWS = 3, MOST_TILES = (TILES_A_SIDE - SUN_ROWS) * TILES_A_SIDE };

// A stretch of the view's depth.
typedef struct stretch {
    float near, far;
} stretch;

typedef struct shading {
    gathering *frame;
    const solid_list *solids;
    const dio_view *seen;
    int32_t side; // of the atlas
    stretch filled;
} shading;

// As fine as the picture calls for.
static void open_atlas(shading *self) {
    depth_atlas *atlas = &self->frame->kit->shadows;
    int32_t height = self->seen->viewport.height;
    self->side = height > 360 ? 4096 : height > 200 ? 2048 : 1024;
    if (!atlas->texture) {
        glGenTextures(1, &atlas->texture);
        glGenFramebuffers(1, &atlas->framebuffer);
    }
    bind_texture(SHADOW_UNIT, atlas->texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, atlas->framebuffer);
    if (atlas->side == self->side)
        return;
    atlas->side = self->side;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, self->side, self->side, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, atlas->texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

// Returns the matrix from the world to the tile.
static dio_matrix draw_tile(shading *self, dio_viewport tile, const dio_camera *camera, const dio_matrix *placement) {
    pass wanted = {SHADOW_PASS, dio_make_view(camera, placement, (dio_vec2){1, 1}).to_clip,
                   .endless = camera->projection == DIO_ORTHOGRAPHIC, .point_size = 1};
    glViewport(tile.x, tile.y, tile.width, tile.height);
    glScissor(tile.x, tile.y, tile.width, tile.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (wanted.endless)
        glEnable(GL_DEPTH_CLAMP);
    count_calls(self->frame, paint_pass(&self->frame->kit->solids, self->solids, &wanted).calls);
    glDisable(GL_DEPTH_CLAMP);
    float side = (float)self->side, half = (float)tile.width / side / 2;
    const float scales[] = {half, half, 0.5F},
                shifts[] = {(float)tile.x / side + half, (float)tile.y / side + half, 0.5F};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 3; row++)
            wanted.to_clip.columns[column][row] =
                wanted.to_clip.columns[column][row] * scales[row] + wanted.to_clip.columns[column][3] * shifts[row];
    return wanted.to_clip;
}

static dio_viewport next_tile(const shading *self) {
    int32_t index = (int32_t)self->frame->kit->lists.shadows.count, side = self->side / TILES_A_SIDE;
    return (dio_viewport){index % TILES_A_SIDE * side, (SUN_ROWS + index / TILES_A_SIDE) * side, side, side};
}

static dio_matrix looking_along(dio_vec3 direction, dio_vec3 from) {
    dio_matrix turned = dio_aimed(&(dio_matrix){{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}}, direction);
    return dio_matrix_of_columns(dio_matrix_column(&turned, 0), dio_matrix_column(&turned, 1),
                                 dio_matrix_column(&turned, 2), from);
}

// How much wider than what it must show a tile is, so that no sample strays into the next.
static float widening(const lamp *light, dio_viewport tile) {
    return 1 / (1 - 2 * (4 + 3 * light->caster.softness) / (float)tile.width);
}

// The tile holds a sphere round the stretch, and moves by whole texels, so that edges stay still as the camera moves.
static dio_matrix draw_stretch(shading *self, const lamp *light, stretch part, dio_viewport tile, float *texel) {
    const dio_view *seen = self->seen;
    bool spreads = seen->camera.projection == DIO_PERSPECTIVE;
    float corner = hypotf(seen->half_size.x, seen->half_size.y);
    float middle = fminf((part.near + part.far) / 2 * (spreads ? 1 + corner * corner : 1), part.far);
    float radius = hypotf(part.far - middle, spreads ? corner * part.far : corner) * widening(light, tile);
    dio_vec3 center = dio_matrix_point(&seen->eye, (dio_vec3){0, 0, -middle});
    dio_matrix placement = looking_along(light->direction, center);
    *texel = 2 * radius / (float)tile.width;
    for (int axis = 0; axis < 2; axis++) {
        dio_vec3 along = dio_matrix_column(&placement, axis);
        center = dio_vec3_along(center, along, -remainderf(dio_vec3_dot(center, along), *texel));
    }
    placement = looking_along(light->direction, dio_vec3_along(center, light->direction, -1.1F * radius));
    dio_camera camera = {
        .height = 2 * radius, .projection = DIO_ORTHOGRAPHIC, .near = radius / 100, .far = 2.2F * radius};
    return draw_tile(self, tile, &camera, &placement);
}

// The depths at which there is anything to see. They change in steps, so that the tiles mostly keep their sizes.
static stretch filled_depths(const shading *self) {
    frustum seen = frustum_of(&self->seen->to_clip);
    dio_vec3 back = dio_matrix_column(&self->seen->eye, 2), eye = dio_matrix_column(&self->seen->eye, 3);
    dio_vec3 slant = {fabsf(back.x), fabsf(back.y), fabsf(back.z)};
    stretch found = {INFINITY, -INFINITY};
    for (const solid *at = self->solids->all.items; at < self->solids->all.items + self->solids->all.count; at++) {
        if (!may_be_in_frustum(&seen, &at->bounds))
            continue;
        dio_vec3 half = dio_vec3_scale(dio_vec3_subtract(at->bounds.most, at->bounds.least), 0.5F);
        float depth = dio_vec3_dot(back, dio_vec3_subtract(eye, dio_vec3_add(at->bounds.least, half)));
        found = (stretch){fminf(found.near, depth - dio_vec3_dot(slant, half)),
                          fmaxf(found.far, depth + dio_vec3_dot(slant, half))};
    }
    found = (stretch){fmaxf(found.near, self->seen->camera.near), fminf(found.far, self->seen->camera.far)};
    float step = exp2f(ceilf(log2f(fmaxf(found.far - found.near, 1e-3F)))) / 4;
    return (stretch){floorf(found.near / step) * step, (floorf(found.far / step) + 1) * step};
}

static stretch shaded_depths(const shading *self, const lamp *light) {
    return (stretch){self->filled.near, fminf(self->filled.far, self->filled.near + light->caster.distance)};
}

// Shadows that stop short of what can be seen fade out.
static void shade_sun(shading *self, const lamp *sun, scene_block *scene) {
    static const float spreading[] = {0, 0.14F, 0.42F, 1}, even[] = {0, 1.0F / 3, 2.0F / 3, 1};
    stretch whole = shaded_depths(self, sun);
    float length = whole.far - whole.near;
    float share = self->seen->camera.projection == DIO_PERSPECTIVE ? length / whole.far : 0;
    int32_t side = self->side / CASCADES;
    stretch part = {.far = whole.near};
    for (int i = 0; i < CASCADES; i++) {
        part = (stretch){part.far, whole.near + length * (spreading[i + 1] * share + even[i + 1] * (1 - share))};
        scene->cascades[i] =
            draw_stretch(self, sun, part, (dio_viewport){i * side, 0, side, side}, &scene->cascade_texels[i]);
        scene->cascade_ends[i] = part.far;
    }
    scene->cascade_ends[CASCADES - 1] -= length * (whole.far < self->filled.far ? 0.15F : 1e-3F);
    scene->cascade_ends[CASCADES] = whole.far;
}

static void shade_lamp(shading *self, lamp *light) {
    static const dio_vec3 faces[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    light_lists *lists = &self->frame->kit->lists;
    uint32_t count = light->kind == DIO_POINT_LIGHT ? DIO_COUNT(faces) : 1;
    if (!light->casts || lists->shadows.count + count > MOST_TILES)
        return;
    light->shadow = lists->shadows.count + 1;
    if (light->kind == DIO_DIRECTIONAL_LIGHT) {
        stretch part = shaded_depths(self, light);
        dio_matrix to_tile = draw_stretch(self, light, part, next_tile(self), &light->texel);
        light->shadow_end = fmaxf(part.far, 0);
        DIO_PUSH(&lists->shadows, to_tile);
        return;
    }
    float slope = (count > 1 ? 1 : tanf(light->angle * DIO_RADIANS_A_TURN / 2)) * widening(light, next_tile(self));
    dio_camera camera = {.height = 1,
                         .projection = DIO_PERSPECTIVE,
                         .field_of_view = 2 * atanf(slope) / DIO_RADIANS_A_TURN,
                         .near = fminf(light->radius / 100, 0.1F),
                         .far = light->radius};
    light->texel = 2 * slope / (float)next_tile(self).width;
    for (uint32_t i = 0; i < count; i++) {
        dio_matrix placement = looking_along(count > 1 ? faces[i] : light->direction, light->position);
        dio_matrix to_tile = draw_tile(self, next_tile(self), &camera, &placement);
        DIO_PUSH(&lists->shadows, to_tile);
    }
}

bool draw_shadows(gathering *frame, const solid_list *solids, const dio_view *seen, const lamp *sun,
                  scene_block *scene) {
    light_lists *lists = &frame->kit->lists;
    bool any = sun->casts;
    for (uint32_t i = 0; i < lists->chosen.count; i++)
        any |= lists->chosen.items[i].casts;
    if (!any || !solids->has_throwers)
        return false;
    shading self = {frame, solids, .seen = seen};
    self.filled = filled_depths(&self);
    if (!(self.filled.far > self.filled.near))
        return false;
    open_atlas(&self);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.5F, 2);
    if (sun->casts)
        shade_sun(&self, sun, scene);
    for (uint32_t i = 0; i < lists->chosen.count; i++)
        shade_lamp(&self, &lists->chosen.items[i]);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_SCISSOR_TEST);
    return sun->casts;
}
