// What the drawers share.
#include "gathering.h"

#include <diorama/sprites.h>

// In depth, tiles and sprites that repeat reach no further than this from the camera.
#define STANDING_REACH 100.0F

const dio_matrix *moving_placement_of(gathering *self, dio_entity entity, dio_matrix *room) {
    const dio_matrix *now = dio_world_matrix(self->world, entity);
    dio_vec2 shift = self->inherited.shift;
    if (!self->between_ticks && shift.x == 0 && shift.y == 0)
        return now;
    *room = self->between_ticks ? place_in_between(&self->kit->history, entity, now) : *now;
    room->columns[3][0] += shift.x;
    room->columns[3][1] += shift.y;
    return room;
}

const dio_matrix *placement_of(gathering *self, dio_entity entity, dio_matrix *room) {
    const dio_matrix *placement = moving_placement_of(self, entity, room);
    const dio_billboard *billboard = optional_value(self, entity, self->billboard);
    if (!billboard || !is_standing(self))
        return placement;
    *room = dio_facing(&self->view, placement, billboard->upright);
    return room;
}

dio_matrix aimed_placement_of(gathering *self, dio_entity entity) {
    dio_matrix room, placement = *moving_placement_of(self, entity, &room);
    const dio_look_at *aim = optional_value(self, entity, self->look_at);
    if (!aim)
        return placement;
    dio_vec3 target = dio_matrix_column(moving_placement_of(self, aim->target, &room), 3);
    return dio_aimed(&placement, dio_vec3_add(target, aim->point));
}

// How many times as wide and high the view would have to be to hold all that throws a shadow into it.
static float shadow_widening(const gathering *self) {
    return self->inherited.throws
               ? 1 + self->kit->lights.shadow_reach / fminf(self->view.half_size.x, self->view.half_size.y)
               : 1;
}

const view *view_of_plane(const gathering *self, const dio_matrix *placement, view *room) {
    if (is_standing(self)) {
        dio_matrix over = *placement;
        for (int row = 0; row < 3; row++)
            over.columns[3][row] = self->view.eye.columns[3][row];
        dio_camera camera = {.height = 2 * fminf(self->view.camera.far, STANDING_REACH)};
        over = dio_make_view(&camera, &over, (dio_vec2){1, 1}).eye;
        camera.projection = DIO_ORTHOGRAPHIC;
        *room = (view){.to_clip = dio_make_view(&camera, &over, (dio_vec2){1, 1}).to_clip};
        return room;
    }
    if (!self->inherited.throws)
        return &self->inherited.into->seen;
    *room = self->inherited.into->seen;
    for (int i = 0; i < 8; i++)
        room->to_clip.columns[i / 2][i % 2] /= shadow_widening(self);
    return room;
}

float pixel_at(const gathering *self, const dio_matrix *placement) {
    bool spreads = is_standing(self) && self->view.camera.projection == DIO_PERSPECTIVE;
    float depth =
        spreads ? fmaxf(dio_project(&self->view, dio_matrix_column(placement, 3)).z, self->view.camera.near) : 1;
    return self->inherited.into->pixel * depth;
}

// Snapping may have moved the middle from the camera's.
quad quad_over(const destination *into, dio_vec2 right, dio_vec2 up, const image *shown) {
    dio_vec2 center = into->center, off = project_point(&into->seen, (dio_vec3){center.x, center.y, 0});
    return (quad){.center = {center.x - off.x * into->right.x - off.y * into->up.x,
                             center.y - off.x * into->right.y - off.y * into->up.y, 0},
                  .right = {right.x, right.y, 0},
                  .up = {up.x, up.y, 0},
                  .region = region_within(shown, (dio_vec4){0}),
                  .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
}

static recent_file *recent_entry(recent_file *recent, dio_string path) {
    return &recent[(uint64_t)(uintptr_t)path.block * 0x9E3779B97F4A7C15U >> (64 - RECENT_BITS)];
}

image *image_of(gathering *self, dio_string path) {
    recent_file *recent = recent_entry(self->recent_images, path);
    if (!recent->image || recent->path != path.block)
        *recent = (recent_file){.path = path.block, .image = find_image(&self->kit->images, path)};
    return recent->image;
}

const recent_file *sheet_of(gathering *self, dio_string path) {
    recent_file *recent = recent_entry(self->recent_sheets, path);
    if (!recent->image || recent->path != path.block) {
        image_cache *images = &self->kit->images;
        const dio_sheet *sheet = dio_find_sheet(self->game, dio_string_text(path));
        *recent = (recent_file){path.block, sheet ? find_image_at(images, sheet->image) : images->stand_in, sheet};
    }
    return recent;
}

dio_vec4 region_within(const image *shown, dio_vec4 region) {
    return dio_region_within(shown->size, region);
}

// Running code is not held to a channel's range.
static uint8_t byte_of(float channel) {
    return (uint8_t)((channel > 0 ? channel < 1 ? channel : 1 : 0) * 255 + 0.5F);
}

void tint_bytes(const gathering *self, dio_color color, uint8_t bytes[4]) {
    dio_color tint = self->inherited.tint;
    bytes[0] = byte_of(color.r * tint.r);
    bytes[1] = byte_of(color.g * tint.g);
    bytes[2] = byte_of(color.b * tint.b);
    bytes[3] = byte_of(color.a * tint.a);
}

bool add_if_seen(gathering *self, int32_t layer, image *shown, dio_color color, const quad *shape) {
    const destination *into = self->inherited.into;
    float coverage = into->flat ? 0 : coverage_of(&into->seen, shape);
    // What stands is culled and counted with the meshes, and what is out of view may throw a shadow into it.
    bool is_kept = coverage > 0 || into->flat || (self->inherited.throws && self->kit->lights.shadow_reach > 0);
    if (!(is_kept && color.a * self->inherited.tint.a * 255 >= 0.5F))
        return false;
    shown = self->forced_image ? self->forced_image : shown;
    quad *added = add_quad(into->quads, layer, shown, coverage);
    *added = *shape;
    tint_bytes(self, color, added->color);
    // The stand-in has to be noticed, whatever part and tint of the real image were asked for.
    if (shown == self->kit->images.stand_in) {
        added->region = region_within(shown, (dio_vec4){0});
        added->color[0] = added->color[1] = added->color[2] = UINT8_MAX;
    }
    return coverage > 0;
}

void snap_view(view *seen, dio_vec2 size) {
    float *origin = seen->to_clip.columns[3];
    if (seen->snaps) {
        origin[0] = roundf((origin[0] + 1) * size.x / 2) * 2 / size.x - 1;
        origin[1] = roundf((origin[1] + 1) * size.y / 2) * 2 / size.y - 1;
    }
}
