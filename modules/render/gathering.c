// What the drawers share.
#include "gathering.h"

const dio_matrix *placement_of(gathering *self, dio_entity entity, dio_matrix *room) {
    const dio_matrix *now = dio_world_matrix(self->world, entity);
    dio_vec2 shift = self->inherited.shift;
    if (!self->between_ticks && shift.x == 0 && shift.y == 0)
        return now;
    *room = self->between_ticks ? place_in_between(&self->kit->history, entity, now) : *now;
    room->columns[3][0] += shift.x;
    room->columns[3][1] += shift.y;
    return room;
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
    region.z = region.z > 0 ? region.z : shown->size.x - region.x;
    region.w = region.w > 0 ? region.w : shown->size.y - region.y;
    return region;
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
    float coverage = coverage_of(&into->seen, shape);
    if (!(coverage > 0 && color.a * self->inherited.tint.a * 255 >= 0.5F))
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
    return true;
}

void snap_view(view *seen, dio_vec2 size) {
    float *origin = seen->to_clip.columns[3];
    if (seen->snaps) {
        origin[0] = roundf((origin[0] + 1) * size.x / 2) * 2 / size.x - 1;
        origin[1] = roundf((origin[1] + 1) * size.y / 2) * 2 / size.y - 1;
    }
}
