// A layer's tiles as the outlines of its body.
#include "tilemap.h"

#include <diorama/module.h>

#include <stdlib.h>

typedef struct outlining {
    const tiled_map *map;
    dio_tile_collision collision; // the layer's
    dio_arena arena;
    DIO_ARRAY(dio_polygon) outlines;
    dio_vec2 *run; // the corners of the last outline, if it is a row of whole squares
    dio_cell run_end;
} outlining;

static dio_vec2 *add_outline(outlining *self, uint32_t count, bool one_way) {
    dio_vec2 *points = dio_arena_allocate(&self->arena, count * sizeof *points);
    DIO_PUSH(&self->outlines, (dio_polygon){points, count, one_way});
    self->run = NULL;
    return points;
}

// They are mirrored and turned with its picture.
static void add_shapes(outlining *self, filled_cell cell, const tileset *set, const tile *own) {
    dio_tile_picture picture = place_in_cell(self->map, cell, set, own->id);
    for (const dio_polygon *shape = own->shapes; shape < own->shapes + own->shape_count; shape++) {
        dio_vec2 *points = add_outline(self, shape->count, shape->one_way || self->collision == DIO_TILES_ONE_WAY);
        for (uint32_t i = 0; i < shape->count; i++) {
            float across = 2 * shape->points[i].x / picture.region.z - 1;
            float upward = 1 - 2 * shape->points[i].y / picture.region.w;
            points[i] = (dio_vec2){picture.center.x + picture.right.x * across + picture.up.x * upward,
                                   picture.center.y + picture.right.y * across + picture.up.y * upward};
        }
    }
}

static void add_square(outlining *self, dio_cell at, bool one_way) {
    dio_vec2 cell = self->map->grid.cell;
    dio_vec2 first = to_units(self->map, (dio_vec2){(float)at.x * cell.x, (float)at.y * cell.y});
    dio_vec2 last = to_units(self->map, (dio_vec2){(float)(at.x + 1) * cell.x, (float)(at.y + 1) * cell.y});
    if (!self->run || self->run_end.y != at.y || self->run_end.x + 1 != at.x ||
        self->outlines.items[self->outlines.count - 1].one_way != one_way) {
        self->run = add_outline(self, 4, one_way);
        self->run[0] = first;
        self->run[1] = (dio_vec2){first.x, last.y};
    }
    self->run[2] = last;
    self->run[3] = (dio_vec2){last.x, first.y};
    self->run_end = at;
}

// A diamond is a hexagon with two sides of no length.
static void add_hexagon(outlining *self, dio_cell at, bool one_way) {
    const grid *on = &self->map->grid;
    dio_vec2 middle = cell_middle(on, at);
    float tip = (on->staggers_x ? on->cell.x : on->cell.y) / 2, flank = (on->staggers_x ? on->cell.y : on->cell.x) / 2;
    float side = on->side / 2;
    const dio_vec2 corners[] = {{0, tip}, {flank, side}, {flank, -side}, {0, -tip}, {-flank, -side}, {-flank, side}};
    dio_vec2 *points = add_outline(self, side > 0 ? 6 : 4, one_way);
    for (size_t i = 0; i < DIO_COUNT(corners); i++) {
        dio_vec2 out = on->staggers_x ? (dio_vec2){corners[i].y, corners[i].x} : corners[i];
        if (side > 0 || i % 3 != 2)
            *points++ = to_units(self->map, (dio_vec2){middle.x + out.x, middle.y + out.y});
    }
}

static void add_cell(outlining *self, filled_cell cell) {
    uint32_t id;
    const tileset *set = tileset_of(self->map, cell.tile, &id);
    const tile *own = set ? find_tile(set, id) : NULL;
    dio_tile_collision collision = own && own->collision != DIO_TILES_SHAPES ? own->collision : self->collision;
    bool one_way = collision == DIO_TILES_ONE_WAY || self->collision == DIO_TILES_ONE_WAY;
    if (own && own->shape_count)
        add_shapes(self, cell, set, own);
    else if (set && (collision == DIO_TILES_SOLID || collision == DIO_TILES_ONE_WAY))
        (self->map->grid.orientation == ORTHOGONAL ? add_square : add_hexagon)(self, cell.at, one_way);
}

void give_outlines(tilemaps *self, dio_entity entity) {
    const dio_physics_service *physics = dio_find_service(self->game, "physics");
    if (!physics || !dio_alive(self->world, entity))
        return;
    live_layer in;
    outlining work = {0};
    if (find_live_layer(self, entity, &in) && in.own->collision != DIO_TILES_NONE &&
        (in.own->collision != DIO_TILES_SHAPES || in.map->has_collision)) {
        work = (outlining){.map = in.map, .collision = (dio_tile_collision)in.own->collision};
        find_cells(self, &in, (dio_cell){-2 * FURTHEST_CELL, -2 * FURTHEST_CELL},
                   (dio_cell){2 * FURTHEST_CELL, 2 * FURTHEST_CELL});
        for (uint32_t i = 0; i < self->found.count; i++)
            add_cell(&work, self->found.items[i]);
    }
    dio_diagnostics faults = {.blamed = in.authored ? in.authored->place : DIO_NOWHERE};
    physics->set_outlines(physics->state, entity, work.outlines.items, work.outlines.count, &faults);
    dio_log_diagnostics(self->game, &faults);
    free(work.outlines.items);
    dio_arena_free(&work.arena);
}
