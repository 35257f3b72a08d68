// The picture is cut into cells, and each has a list of the lights that may reach it, so that a pixel pays only for
// those. It is all one buffer of texels, each four numbers:
//
//   a cell   where its list starts, where the lamps end, where the patches end
//   an entry where the record is
//   a lamp   its place and 1 / radius²; colour and shadow; direction and kind; the cone, and the shadow's texel and
//   softness a patch  three rows from the world to its own space; its effect; its corners, rounding and softness; and
//   each edge
#include "lighting.h"
#include "programs.h"

#include <stdlib.h>

// OpenGL 3.3 promises a buffer of 65,536 texels.
enum { CELLS = CELLS_A_SIDE * CELLS_A_SIDE, MOST_LAMPS = 1024, MOST_A_CELL = 48, MOST_RECORD_TEXELS = 16384 };

// A record, and the cells that it reaches.
typedef struct listing {
    uint32_t record;
    int32_t left, bottom, right, top;
    bool is_lamp;
} listing;

frustum frustum_of(const dio_matrix *to_clip) {
    frustum made;
    dio_vec4 w = row_of(to_clip, 3);
    for (int i = 0; i < 6; i++) {
        dio_vec4 row = row_of(to_clip, i / 2);
        float side = i % 2 ? -1 : 1;
        made.planes[i] = (dio_vec4){w.x + row.x * side, w.y + row.y * side, w.z + row.z * side, w.w + row.w * side};
    }
    return made;
}

// What is not a number is outside.
bool may_be_in_frustum(const frustum *self, const dio_bounds *bounds) {
    for (const dio_vec4 *plane = self->planes; plane < self->planes + DIO_COUNT(self->planes); plane++)
        if (!(plane->x * (plane->x > 0 ? bounds->most.x : bounds->least.x) +
                  plane->y * (plane->y > 0 ? bounds->most.y : bounds->least.y) +
                  plane->z * (plane->z > 0 ? bounds->most.z : bounds->least.z) + plane->w >=
              0))
            return false;
    return true;
}

static dio_bounds bounds_of_lamp(const lamp *light, bool flat) {
    dio_vec3 reach = {light->radius, light->radius, flat ? 0 : light->radius};
    return (dio_bounds){dio_vec3_subtract(light->position, reach), dio_vec3_add(light->position, reach)};
}

static int compare_lamps(const void *one, const void *other) {
    const lamp *first = one, *second = other;
    return first->distance != second->distance ? (first->distance > second->distance ? 1 : -1)
           : first->rank > second->rank        ? 1
                                               : -1;
}

// Directional lights come first, and of those the ones that cast shadows.
void choose_lamps(light_lists *self, const lighting *lights, const dio_matrix *to_clip, dio_vec3 eye, bool flat) {
    frustum seen = frustum_of(to_clip);
    self->chosen.count = self->shadows.count = 0;
    for (uint32_t i = 0; i < lights->lamps.count; i++) {
        lamp light = lights->lamps.items[i];
        bool endless = light.kind == DIO_DIRECTIONAL_LIGHT;
        if (flat) {
            light.position.z = eye.z = 0;
            light.direction = light.flat_direction;
            light.kind =
                light.kind == DIO_SPOT_LIGHT && dio_vec3_length(light.direction) == 0 ? DIO_POINT_LIGHT : light.kind;
        }
        light.distance =
            endless ? (light.casts ? -2.0F : -1.0F) : dio_vec3_length(dio_vec3_subtract(light.position, eye));
        dio_bounds bounds = bounds_of_lamp(&light, flat);
        if (endless || may_be_in_frustum(&seen, &bounds))
            DIO_PUSH(&self->chosen, light);
    }
    if (self->chosen.count > 1)
        qsort(self->chosen.items, self->chosen.count, sizeof(lamp), compare_lamps);
    self->chosen.count = self->chosen.count < MOST_LAMPS ? self->chosen.count : MOST_LAMPS;
}

static int32_t cell_at(float on_screen) {
    return (int32_t)fminf(fmaxf((on_screen + 1) / 2 * CELLS_A_SIDE, 0), CELLS_A_SIDE - 1);
}

// The record is to follow. What has no bounds, or reaches behind the eye, may show anywhere.
static void add_listing(light_lists *self, const dio_matrix *to_clip, const dio_bounds *bounds, bool is_lamp) {
    dio_vec2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    dio_vec4 last_row = row_of(to_clip, 3);
    bool anywhere = !bounds;
    for (int i = 0; i < 8 && !anywhere; i++) {
        dio_vec3 corner = {(i & 1 ? bounds->most : bounds->least).x, (i & 2 ? bounds->most : bounds->least).y,
                           (i & 4 ? bounds->most : bounds->least).z};
        dio_vec3 at = dio_matrix_point(to_clip, corner);
        float w = last_row.x * corner.x + last_row.y * corner.y + last_row.z * corner.z + last_row.w;
        anywhere = !(w > 1e-4F);
        least = (dio_vec2){fminf(least.x, at.x / w), fminf(least.y, at.y / w)};
        most = (dio_vec2){fmaxf(most.x, at.x / w), fmaxf(most.y, at.y / w)};
    }
    if (anywhere) {
        least = (dio_vec2){-1, -1};
        most = (dio_vec2){1, 1};
    }
    DIO_PUSH(&self->listings, (listing){self->texels.count, cell_at(least.x), cell_at(least.y), cell_at(most.x),
                                        cell_at(most.y), is_lamp});
}

static void add_texels(light_lists *self, const dio_vec4 *texels, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        DIO_PUSH(&self->texels, texels[i]);
}

// The matrices of shadows lie just after the cells. A directional light's kind also says where its shadows end.
static void add_lamp(light_lists *self, const lamp *light, const dio_matrix *to_clip, bool flat) {
    bool endless = light->kind == DIO_DIRECTIONAL_LIGHT, has_cone = light->kind == DIO_SPOT_LIGHT;
    dio_bounds bounds = bounds_of_lamp(light, flat);
    float half = light->angle * DIO_RADIANS_A_TURN / 2, outer = cosf(half);
    float fade = fmaxf(cosf(half * (1 - light->softness)) - outer, 1e-5F);
    uint32_t shadow = light->shadow && !flat ? CELLS + (light->shadow - 1) * 4 : light->shadow;
    add_listing(self, to_clip, endless ? NULL : &bounds, true);
    add_texels(
        self,
        (dio_vec4[]){with_w(light->position, endless ? 0 : 1 / (light->radius * light->radius)),
                     with_w(light->color, (float)shadow),
                     with_w(light->direction, (float)light->kind + light->shadow_end),
                     {has_cone ? 1 / fade : 0, has_cone ? -outer / fade : 1, light->texel, light->caster.softness}},
        4);
}

static dio_bounds bounds_of_patch(const light_patch *patch, const dio_matrix *placement, float depth) {
    float margin = patch->rounding + patch->softness;
    dio_bounds own = {{INFINITY, INFINITY, -depth}, {-INFINITY, -INFINITY, depth}};
    for (const dio_vec2 *at = patch->corners; at < patch->corners + patch->corner_count; at++) {
        own.least = (dio_vec3){fminf(own.least.x, at->x - margin), fminf(own.least.y, at->y - margin), -depth};
        own.most = (dio_vec3){fmaxf(own.most.x, at->x + margin), fmaxf(own.most.y, at->y + margin), depth};
    }
    return dio_transform_bounds(placement, own);
}

static void add_patch_record(light_lists *self, const light_patch *patch, const dio_matrix *to_clip, bool flat) {
    dio_matrix placement = patch->placement;
    for (int column = 0; flat && column < 4; column++)
        placement.columns[column][2] = column == 2 ? 1 : 0;
    dio_vec3 axes[] = {dio_matrix_column(&placement, 0), dio_matrix_column(&placement, 1),
                       dio_vec3_scale(dio_matrix_column(&placement, 2), patch->depth / 2)};
    float volume = dio_vec3_dot(axes[0], dio_vec3_cross(axes[1], axes[2]));
    dio_bounds bounds = bounds_of_patch(patch, &placement, flat ? 0 : patch->depth / 2);
    frustum seen = frustum_of(to_clip);
    if (!isnormal(volume) || !may_be_in_frustum(&seen, &bounds) ||
        self->texels.count + 5 + patch->corner_count > MOST_RECORD_TEXELS)
        return;
    add_listing(self, to_clip, &bounds, false);
    for (int i = 0; i < 3; i++) {
        dio_vec3 row = dio_vec3_scale(dio_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), 1 / volume);
        DIO_PUSH(&self->texels, with_w(row, -dio_vec3_dot(row, dio_matrix_column(&placement, 3))));
    }
    add_texels(self, (dio_vec4[]){patch->effect, {(float)patch->corner_count, patch->rounding, patch->softness, 0}}, 2);
    for (uint32_t i = 0; i < patch->corner_count; i++) {
        dio_vec2 from = patch->corners[i], to = patch->corners[(i + 1) % patch->corner_count];
        DIO_PUSH(&self->texels, (dio_vec4){from.x, from.y, to.x, to.y});
    }
}

static void list_cell(light_lists *self, int32_t column, int32_t row) {
    uint32_t first = self->texels.count, lamps_end = first;
    for (uint32_t i = 0; i < self->listings.count && self->texels.count < first + MOST_A_CELL; i++) {
        const listing *at = &self->listings.items[i];
        if (column < at->left || column > at->right || row < at->bottom || row > at->top)
            continue;
        DIO_PUSH(&self->texels, (dio_vec4){.x = (float)at->record});
        lamps_end += at->is_lamp;
    }
    self->texels.items[row * CELLS_A_SIDE + column] =
        (dio_vec4){(float)first, (float)lamps_end, (float)self->texels.count, 0};
}

static void send_lists(light_lists *self, const scene_block *scene) {
    if (!self->buffer) {
        glGenBuffers(1, &self->buffer);
        glGenBuffers(1, &self->block);
        glGenTextures(1, &self->texture);
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *scene, scene, GL_STREAM_DRAW);
    bind_texels(LIST_UNIT, self->texture, self->buffer, self->texels.items, self->texels.count);
}

uint32_t upload_lights(light_lists *self, const lighting *lights, const dio_matrix *to_clip, const scene_block *scene,
                       bool flat) {
    uint32_t features = 0;
    DIO_RESERVE(&self->texels, CELLS);
    self->texels.count = CELLS;
    self->listings.count = 0;
    for (uint32_t i = 0; i < self->shadows.count; i++)
        for (int column = 0; column < 4; column++)
            DIO_PUSH(&self->texels, with_w(dio_matrix_column(&self->shadows.items[i], column),
                                           self->shadows.items[i].columns[column][3]));
    for (uint32_t i = 0; i < self->chosen.count; i++) {
        add_lamp(self, &self->chosen.items[i], to_clip, flat);
        features |= self->chosen.items[i].shadow ? WITH_LAMPS | WITH_LAMP_SHADOWS : WITH_LAMPS;
    }
    for (uint32_t i = 0; i < lights->patches.count; i++)
        add_patch_record(self, &lights->patches.items[i], to_clip, flat);
    for (int32_t cell = 0; cell < CELLS; cell++)
        list_cell(self, cell % CELLS_A_SIDE, cell / CELLS_A_SIDE);
    send_lists(self, scene);
    return self->listings.count > self->chosen.count ? features | WITH_MAPS : features;
}

void free_light_lists(light_lists *self) {
    glDeleteBuffers(1, &self->buffer);
    glDeleteBuffers(1, &self->block);
    glDeleteTextures(1, &self->texture);
    free(self->chosen.items);
    free(self->shadows.items);
    free(self->texels.items);
    free(self->listings.items);
}
