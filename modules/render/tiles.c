// `tile-layer` and `map-tile` components as quads. The tilemap module says what they show.
#include "gathering.h"

#include <diorama/module.h>
#include <diorama/tilemaps.h>

typedef struct tiling {
    gathering *frame;
    const dio_matrix *placement;
    int32_t layer;
} tiling;

static dio_vec3 in_world(const dio_matrix *placement, dio_vec2 own, float weight_of_origin) {
    const float(*axes)[4] = placement->columns;
    return (dio_vec3){axes[0][0] * own.x + axes[1][0] * own.y + axes[3][0] * weight_of_origin,
                      axes[0][1] * own.x + axes[1][1] * own.y + axes[3][1] * weight_of_origin,
                      axes[0][2] * own.x + axes[1][2] * own.y + axes[3][2] * weight_of_origin};
}

static void add_picture(void *context, const dio_tile_picture *picture) {
    const tiling *self = context;
    quad shape = {.center = in_world(self->placement, picture->center, 1),
                  .right = in_world(self->placement, picture->right, 0),
                  .up = in_world(self->placement, picture->up, 0),
                  .region = picture->region};
    self->frame->sprites +=
        add_if_seen(self->frame, self->layer, image_of(self->frame, picture->image), (dio_color){1, 1, 1, 1}, &shape);
}

// The box round all that is in view, in the entity's own space. It is not finite if the entity is seen edge on.
static dio_vec4 box_in_view(const view *seen, const dio_matrix *placement) {
    dio_vec2 origin = project_point(seen, in_world(placement, (dio_vec2){0}, 1));
    dio_vec2 x = project_offset(seen, in_world(placement, (dio_vec2){1, 0}, 0));
    dio_vec2 y = project_offset(seen, in_world(placement, (dio_vec2){0, 1}, 0));
    float area = x.x * y.y - x.y * y.x;
    dio_vec2 middle = {(origin.y * y.x - origin.x * y.y) / area, (origin.x * x.y - origin.y * x.x) / area};
    dio_vec2 reach = {(fabsf(y.x) + fabsf(y.y)) / fabsf(area), (fabsf(x.x) + fabsf(x.y)) / fabsf(area)};
    return (dio_vec4){middle.x - reach.x, middle.y - reach.y, middle.x + reach.x, middle.y + reach.y};
}

static void draw_tiles(gathering *self, dio_entity entity, int32_t layer) {
    const dio_tilemap_service *tilemaps = dio_find_service(self->game, "tilemaps");
    dio_matrix room;
    tiling work = {self, placement_of(self, entity, &room), layer};
    view wider;
    dio_vec4 box = box_in_view(view_of_plane(self, work.placement, &wider), work.placement);
    if (tilemaps && isfinite(box.x + box.y + box.z + box.w))
        tilemaps->paint(tilemaps->state, entity, box, add_picture, &work);
}

void draw_tile_layer(gathering *self, dio_entity entity, const void *component) {
    draw_tiles(self, entity, ((const dio_tile_layer *)component)->layer);
}

void draw_map_tile(gathering *self, dio_entity entity, const void *component) {
    draw_tiles(self, entity, ((const dio_map_tile *)component)->layer);
}
