// Where cells, objects and the pictures of tiles lie, for each orientation.
#include "tiled.h"

#include <math.h>

int compare_cells(const void *one, const void *other) {
    const dio_cell *first = one, *second = other;
    return first->y != second->y ? (first->y > second->y) - (first->y < second->y)
                                 : (first->x > second->x) - (first->x < second->x);
}

// From one cell to the next along each axis, on any grid but an isometric one.
static dio_vec2 stride_of(const grid *on) {
    if (on->orientation == ORTHOGONAL)
        return on->cell;
    return on->staggers_x ? (dio_vec2){floorf((on->cell.x + on->side) / 2), on->cell.y}
                          : (dio_vec2){on->cell.x, floorf((on->cell.y + on->side) / 2)};
}

dio_vec2 project_offset(const grid *on, dio_vec2 offset) {
    if (on->orientation != ISOMETRIC)
        return offset;
    return (dio_vec2){(offset.x - offset.y) * on->cell.x / (2 * on->cell.y), (offset.x + offset.y) / 2};
}

dio_vec2 project_point(const grid *on, dio_vec2 point) {
    point = project_offset(on, point);
    point.x += on->orientation == ISOMETRIC ? (float)on->rows * on->cell.x / 2 : 0;
    return point;
}

dio_vec2 cell_middle(const grid *on, dio_cell at) {
    if (on->orientation == ISOMETRIC)
        return project_point(on, (dio_vec2){((float)at.x + 0.5F) * on->cell.y, ((float)at.y + 0.5F) * on->cell.y});
    dio_vec2 stride = stride_of(on);
    dio_vec2 middle = {(float)at.x * stride.x + on->cell.x / 2, (float)at.y * stride.y + on->cell.y / 2};
    bool is_odd = (on->staggers_x ? at.x : at.y) % 2;
    if (on->orientation != ORTHOGONAL && is_odd != on->staggers_even)
        *(on->staggers_x ? &middle.y : &middle.x) += (on->staggers_x ? on->cell.y : on->cell.x) / 2;
    return middle;
}

static int32_t cell_index(float coordinate) {
    return (int32_t)fminf(fmaxf(floorf(coordinate), -4.0F * FURTHEST_CELL), 4.0F * FURTHEST_CELL);
}

dio_cell cell_under(const grid *on, dio_vec2 point) {
    if (on->orientation == ISOMETRIC) {
        float across = point.x / on->cell.x - (float)on->rows / 2, down = point.y / on->cell.y;
        return (dio_cell){cell_index(down + across), cell_index(down - across)};
    }
    dio_vec2 stride = stride_of(on);
    dio_cell guess = {cell_index(point.x / stride.x), cell_index(point.y / stride.y)}, best = guess;
    float least = INFINITY;
    for (int i = 0; on->orientation != ORTHOGONAL && i < 4; i++) {
        dio_cell near = {guess.x - i % 2, guess.y - i / 2};
        dio_vec2 middle = cell_middle(on, near);
        float x = fabsf(point.x - middle.x), y = fabsf(point.y - middle.y);
        float distance = on->orientation == STAGGERED ? x / on->cell.x + y / on->cell.y : hypotf(x, y);
        best = distance < least ? near : best;
        least = fminf(least, distance);
    }
    return best;
}

dio_vec2 grid_size(const grid *on) {
    float columns = (float)on->columns, rows = (float)on->rows;
    if (on->orientation == ISOMETRIC)
        return (dio_vec2){(columns + rows) * on->cell.x / 2, (columns + rows) * on->cell.y / 2};
    dio_vec2 stride = stride_of(on), size = {(columns - 1) * stride.x + on->cell.x, (rows - 1) * stride.y + on->cell.y};
    if (on->orientation != ORTHOGONAL && (on->staggers_x ? columns : rows) > 1)
        *(on->staggers_x ? &size.y : &size.x) += (on->staggers_x ? on->cell.y : on->cell.x) / 2;
    return size;
}

dio_vec2 turn_clockwise(dio_vec2 offset, float degrees) {
    double sine = sin(degrees * M_PI / 180), cosine = cos(degrees * M_PI / 180);
    return (dio_vec2){(float)(offset.x * cosine - offset.y * sine), (float)(offset.x * sine + offset.y * cosine)};
}

dio_vec2 *object_outline(const object *from, dio_arena *arena, uint32_t *count) {
    enum { ROUND_CORNERS = 16 };
    dio_vec2 size = from->size, half = {size.x / 2, size.y / 2};
    if (from->form >= POLYGON) {
        *count = from->point_count;
        return dio_arena_copy(arena, from->points, from->point_count * sizeof *from->points);
    }
    *count = from->form == POINT ? 0 : from->form == RECTANGLE ? 4 : ROUND_CORNERS;
    if (from->form == RECTANGLE)
        return dio_arena_copy(arena, (dio_vec2[]){{0, 0}, {size.x, 0}, size, {0, size.y}}, 4 * sizeof(dio_vec2));
    dio_vec2 *points = dio_arena_allocate(arena, ROUND_CORNERS * sizeof *points);
    dio_vec2 radius = from->form == CAPSULE ? (dio_vec2){fminf(half.x, half.y), fminf(half.x, half.y)} : half;
    for (int i = 0; i < ROUND_CORNERS; i++) {
        dio_vec2 out = turn_clockwise((dio_vec2){1, 0}, ((float)i + 0.5F) * 360 / ROUND_CORNERS);
        points[i] = (dio_vec2){half.x + out.x * radius.x + copysignf(half.x - radius.x, out.x),
                               half.y + out.y * radius.y + copysignf(half.y - radius.y, out.y)};
    }
    return points;
}

dio_vec2 to_units(const tiled_map *map, dio_vec2 pixels) {
    return (dio_vec2){pixels.x / map->pixels_per_unit, (0 - pixels.y) / map->pixels_per_unit};
}

static dio_vec2 flip_axis(dio_vec2 axis, uint32_t number, bool on_hexagons) {
    if (number & FLIP_DIAGONAL && !on_hexagons)
        axis = (dio_vec2){-axis.y, -axis.x};
    axis = (dio_vec2){number & FLIP_X ? -axis.x : axis.x, number & FLIP_Y ? -axis.y : axis.y};
    // With y up, the same sum turns the other way.
    float degrees = (number & FLIP_DIAGONAL ? -60.0F : 0) + (number & TURN_THIRD ? -120.0F : 0);
    return on_hexagons ? turn_clockwise(axis, degrees) : axis;
}

static dio_tile_picture fill_box(uint32_t number, dio_vec2 box, const tileset *set, uint32_t shown, bool on_hexagons) {
    dio_vec4 region = region_of(set, shown);
    dio_vec2 scale = {box.x / region.z, box.y / region.w};
    if (set->keeps_aspect)
        scale.x = scale.y = fminf(scale.x, scale.y);
    return (dio_tile_picture){.region = region,
                              .center = {set->offset.x * scale.x, -set->offset.y * scale.y},
                              .right = flip_axis((dio_vec2){region.z * scale.x / 2, 0}, number, on_hexagons),
                              .up = flip_axis((dio_vec2){0, region.w * scale.y / 2}, number, on_hexagons)};
}

dio_tile_picture place_alone(uint32_t number, dio_vec2 size, const tileset *set, uint32_t shown) {
    return fill_box(number, size, set, shown, false);
}

// A tile stands on the bottom left of its cell, and a large one reaches up and to the right.
dio_tile_picture place_in_cell(const tiled_map *map, filled_cell cell, const tileset *set, uint32_t shown) {
    dio_vec4 region = region_of(set, shown);
    dio_vec2 room = map->grid.cell, size = set->fits_grid ? room : (dio_vec2){region.z, region.w};
    bool on_hexagons = map->grid.orientation == HEXAGONAL;
    dio_tile_picture picture = fill_box(cell.tile, to_units(map, (dio_vec2){size.x, -size.y}), set, shown, on_hexagons);
    if (cell.tile & FLIP_DIAGONAL && !on_hexagons)
        size = (dio_vec2){size.y, size.x};
    dio_vec2 middle = cell_middle(&map->grid, cell.at);
    middle = to_units(map, (dio_vec2){middle.x + (size.x - room.x) / 2, middle.y - (size.y - room.y) / 2});
    picture.center = (dio_vec2){picture.center.x + middle.x, picture.center.y + middle.y};
    return picture;
}
