// What is to be drawn of a layer or a single tile. It needs no display, which only turns these pictures into quads.
#include "tilemap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct painting {
    tilemaps *owner;
    double time;
    dio_tile_painter *paint;
    void *context;
    const char *last_path;
    dio_string last_image;
} painting;

static double time_of(const tilemaps *self, dio_entity entity) {
    while (entity && !dio_get(self->world, entity, self->whole))
        entity = dio_parent(self->world, entity);
    return entity ? ((const dio_tilemap *)dio_get(self->world, entity, self->whole))->time : 0;
}

static uint32_t frame_at(const tileset *set, uint32_t id, double time) {
    const tile *own = find_tile(set, id);
    if (!own || !own->frame_count)
        return id;
    // A sum of sixtieths falls just short of where a frame ends.
    double within = fmod(time + 1e-6, own->frames[own->frame_count - 1].end);
    uint32_t index = 0;
    while (index + 1 < own->frame_count && within >= own->frames[index].end)
        index++;
    return own->frames[index].id;
}

static void hand_over(painting *self, dio_tile_picture picture, const tileset *set, uint32_t shown) {
    const char *path = set->image ? set->image : find_tile(set, shown)->image;
    if (path != self->last_path) {
        dio_slot *slot = &dio_dictionary_insert(&self->owner->images, path, strlen(path))->value;
        self->last_path = path;
        self->last_image = (dio_string){slot->pointer};
        if (!slot->pointer)
            dio_string_set(&self->last_image, path);
        slot->pointer = self->last_image.block;
    }
    picture.image = self->last_image;
    self->paint(self->context, &picture);
}

static void find_cells_near(tilemaps *self, const live_layer *in, dio_vec4 box) {
    const tiled_map *map = in->map;
    float scale = map->pixels_per_unit;
    float left = box.x * scale - map->reach, right = box.z * scale + map->reach;
    float top = -box.w * scale - map->reach, bottom = -box.y * scale + map->reach;
    dio_cell first = cell_under(&map->grid, (dio_vec2){left, top});
    dio_cell last = cell_under(&map->grid, (dio_vec2){right, bottom});
    if (map->grid.orientation == ISOMETRIC) {
        first.y = cell_under(&map->grid, (dio_vec2){right, top}).y;
        last.y = cell_under(&map->grid, (dio_vec2){left, bottom}).y;
    }
    find_cells(self, in, first, last);
}

// A cell, after its row and its place in that row as they are drawn.
typedef struct ordered_cell {
    dio_cell order;
    filled_cell cell;
} ordered_cell;

static dio_cell order_of(const tiled_map *map, dio_cell at) {
    if (map->grid.orientation == ISOMETRIC)
        return (dio_cell){at.x, at.x + at.y};
    if (map->grid.orientation != ORTHOGONAL)
        return (dio_cell){at.x, 2 * at.y + ((at.x % 2 != 0) != map->grid.staggers_even)};
    return (dio_cell){map->draws_leftward ? -at.x : at.x, map->draws_upward ? -at.y : at.y};
}

static void sort_for_drawing(const tiled_map *map, filled_cells *cells) {
    bool by_rows = map->grid.orientation == ORTHOGONAL ? !map->draws_leftward && !map->draws_upward
                                                       : map->grid.orientation != ISOMETRIC && !map->grid.staggers_x;
    if (by_rows || !cells->count)
        return;
    ordered_cell *ordered = dio_allocate(cells->count * sizeof *ordered);
    for (uint32_t i = 0; i < cells->count; i++)
        ordered[i] = (ordered_cell){order_of(map, cells->items[i].at), cells->items[i]};
    qsort(ordered, cells->count, sizeof *ordered, compare_cells);
    for (uint32_t i = 0; i < cells->count; i++)
        cells->items[i] = ordered[i].cell;
    free(ordered);
}

static void paint_layer(painting *self, const live_layer *in, dio_vec4 box) {
    filled_cells *cells = &self->owner->found;
    find_cells_near(self->owner, in, box);
    sort_for_drawing(in->map, cells);
    for (uint32_t i = 0, id; i < cells->count; i++) {
        const tileset *set = tileset_of(in->map, cells->items[i].tile, &id);
        if (!set)
            continue;
        id = frame_at(set, id, self->time);
        hand_over(self, place_in_cell(in->map, cells->items[i], set, id), set, id);
    }
}

void paint_tiles(void *state, dio_entity entity, dio_vec4 box, dio_tile_painter *paint, void *context) {
    tilemaps *self = state;
    painting work = {.owner = self, .time = time_of(self, entity), .paint = paint, .context = context};
    live_layer in;
    if (find_live_layer(self, entity, &in))
        paint_layer(&work, &in, box);
    const dio_map_tile *single = dio_get(self->world, entity, self->map_tile);
    const tiled_map *map = single ? find_map(self, single->source) : NULL;
    uint32_t id;
    const tileset *set = map ? tileset_of(map, single->tile, &id) : NULL;
    if (set) {
        id = frame_at(set, id, work.time);
        hand_over(&work, place_alone(single->tile, single->size, set, id), set, id);
    }
}
