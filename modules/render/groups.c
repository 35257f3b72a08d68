// Parts of the tree that are drawn into a picture of their own, which is then laid over the view.
#include "gathering.h"

typedef struct open_picture {
    destination into; // first, so that it leads back here
    own_picture *picture;
} open_picture;

// The picture's pixels are square, so it may reach a little past the view's sides.
const destination *open_group(gathering *self, dio_entity entity, const destination *outer) {
    const dio_render_group *group = dio_get(self->world, entity, self->group);
    dio_viewport viewport = self->flat_view.viewport;
    int32_t height = group->height > 0 ? group->height : viewport.height;
    float exact_width = (float)viewport.width * (float)height / (float)viewport.height;
    int32_t width = (int32_t)fminf(ceilf(exact_width - 1e-3F), UINT16_MAX);
    own_picture *picture = find_picture(&self->kit->groups, entity, width, height);
    float widening = picture->image.size.x == (float)width ? (float)width / exact_width : 1;
    dio_vec2 right = self->flat_view.right, up = self->flat_view.up;
    open_picture *opened = dio_arena_allocate(&self->kit->scratch, sizeof *opened);
    *opened = (open_picture){.into = {.quads = &picture->quads,
                                      .seen = {.to_clip = self->flat_view.to_clip, .snaps = outer->seen.snaps},
                                      .center = outer->center,
                                      .right = {right.x * widening, right.y * widening},
                                      .up = up,
                                      .pixel = 2 * hypotf(up.x, up.y) / picture->image.size.y},
                             .picture = picture};
    for (int column = 0; column < 4; column++)
        opened->into.seen.to_clip.columns[column][0] /= widening;
    snap_view(&opened->into.seen, picture->image.size);
    open_depth(self, &opened->into, entity, picture->image.size);
    return &opened->into;
}

void close_group(gathering *self, dio_entity entity, const destination *inner) {
    const dio_render_group *group = dio_get(self->world, entity, self->group);
    own_picture *picture = ((const open_picture *)inner)->picture;
    // Upside down, since a texture's first row is its top.
    view seen = inner->seen;
    for (int column = 0; column < 4; column++)
        seen.to_clip.columns[column][1] *= -1;
    close_depth(self, inner, entity);
    quads_sort(inner->quads);
    prepare_flat_light(self, inner->quads, &seen,
                       (dio_viewport){0, 0, (int32_t)picture->image.size.x, (int32_t)picture->image.size.y}, entity);
    begin_picture(picture, true);
    self->draw_calls += paint_quads(&self->kit->painter, inner->quads, &seen);
    const destination *outer = self->inherited.into;
    outer->quads->style.nearest = group->filter != DIO_FILTER_SMOOTH;
    outer->quads->style.blend = (uint8_t)group->blend;
    outer->quads->style.lit = outer->quads->style.throws = false;
    quad shape = quad_over(outer, inner->right, inner->up, &picture->image);
    add_if_seen(self, group->layer, &picture->image, (dio_color){1, 1, 1, 1}, &shape);
}
