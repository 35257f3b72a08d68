// `sprite` components as quads.
#include "gathering.h"

#include <diorama/sprites.h>

// A sprite that repeats more often than this across the view is cut short.
enum { MOST_REPEATS = 256 };

typedef struct span {
    int32_t count;
    float first;
} span;

static image *choose_image(gathering *self, dio_entity entity, const dio_sprite *sprite, dio_sheet_frame *frame) {
    const dio_canvas *canvas = optional_value(self, entity, self->canvas);
    const recent_file *file = sprite->sheet.block && !canvas ? sheet_of(self, sprite->sheet) : NULL;
    if (file && file->sheet) {
        *frame = dio_sprite_frame(sprite, file->sheet, (dio_vec2){0});
        return sprite->image.block ? image_of(self, sprite->image) : file->image;
    }
    image *shown = canvas ? canvas_image(self, entity, canvas) : file ? file->image : image_of(self, sprite->image);
    *frame = dio_sprite_frame(sprite, NULL, shown->size);
    return shown;
}

static dio_vec3 scaled(const float axis[4], float length) {
    return (dio_vec3){axis[0] * length, axis[1] * length, axis[2] * length};
}

static dio_vec3 moved(dio_vec3 from, dio_vec3 across, float steps_across, dio_vec3 upward, float steps_up) {
    return (dio_vec3){from.x + across.x * steps_across + upward.x * steps_up,
                      from.y + across.y * steps_across + upward.y * steps_up,
                      from.z + across.z * steps_across + upward.z * steps_up};
}

// The copies that may be in view, as steps from the sprite itself. `other` is the step in the other direction.
static span copies_in_view(dio_vec2 center, dio_vec2 step, dio_vec2 other) {
    float area = step.x * other.y - step.y * other.x;
    float middle = (center.y * other.x - center.x * other.y) / area;
    float reach = fminf((fabsf(other.x) + fabsf(other.y)) / fabsf(area) + 1, MOST_REPEATS / 2.0F);
    return isfinite(middle) ? (span){(int32_t)(2 * reach) + 2, floorf(middle - reach)} : (span){0};
}

static void add_repeated(gathering *self, const dio_sprite *sprite, image *shown, quad shape, dio_vec3 across,
                         dio_vec3 upward) {
    dio_matrix plane = dio_matrix_of_columns(across, upward, dio_vec3_cross(across, upward), shape.center);
    view room;
    const view *seen = view_of_plane(self, &plane, &room);
    dio_vec3 origin = shape.center;
    dio_vec2 center = project_point(seen, origin), x = project_offset(seen, across), y = project_offset(seen, upward);
    span columns = sprite->repeat & DIO_REPEAT_X ? copies_in_view(center, x, y) : (span){.count = 1};
    span rows = sprite->repeat & DIO_REPEAT_Y ? copies_in_view(center, y, x) : (span){.count = 1};
    for (int32_t row = 0; row < rows.count; row++)
        for (int32_t column = 0; column < columns.count; column++) {
            shape.center = moved(origin, across, columns.first + (float)column, upward, rows.first + (float)row);
            self->sprites += add_if_seen(self, sprite->layer, shown, sprite->color, &shape);
        }
}

void draw_sprite(gathering *self, dio_entity entity, const void *component) {
    const dio_sprite *sprite = component;
    dio_sheet_frame frame;
    image *shown = choose_image(self, entity, sprite, &frame);
    bool plain = shown == self->kit->images.white || shown == self->kit->images.stand_in;
    dio_sprite_layout layout = dio_lay_out_sprite(sprite, &frame, plain, pixels_per_unit(self));
    dio_matrix room;
    const float(*axes)[4] = placement_of(self, entity, &room)->columns;
    dio_vec3 across = scaled(axes[0], layout.size.x);
    dio_vec3 upward = scaled(axes[1], layout.size.y);
    dio_vec2 half = layout.half;
    quad shape = {.center = moved(scaled(axes[3], 1), across, layout.middle.x, upward, layout.middle.y),
                  .right = {across.x * half.x, across.y * half.x, across.z * half.x},
                  .up = {upward.x * half.y, upward.y * half.y, upward.z * half.y},
                  .region = frame.region};
    quad_style *style = &self->inherited.into->quads->style;
    style->blend = (uint8_t)sprite->blend;
    style->nearest = sprite->filter ? sprite->filter == DIO_FILTER_NEAREST : style->nearest;
    if (sprite->repeat)
        add_repeated(self, sprite, shown, shape, across, upward);
    else
        self->sprites += add_if_seen(self, sprite->layer, shown, sprite->color, &shape);
}
