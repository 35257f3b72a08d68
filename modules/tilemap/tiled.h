// A map as Tiled's files describe it. Lengths are in its pixels, and y goes down.
#pragma once

#include <diorama/physics.h>
#include <diorama/tilemaps.h>

// A tile's number in a map is Tiled's "global id", whose top bits say how it is turned. Zero is no tile.
#define FLIP_X 0x80000000U
#define FLIP_Y 0x40000000U
#define FLIP_DIAGONAL 0x20000000U // on hexagons, a sixth of a turn
#define TURN_THIRD 0x10000000U    // only on hexagons
#define TILE_NUMBER 0x0FFFFFFFU

enum { FURTHEST_CELL = 1 << 24 };

typedef enum orientation { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL } orientation;

typedef struct grid {
    orientation orientation;
    dio_vec2 cell;
    int32_t columns, rows;
    float side; // of a hexagon
    bool staggers_x, staggers_even;
} grid;

typedef enum object_form { RECTANGLE, ELLIPSE, CAPSULE, POINT, POLYGON, POLYLINE } object_form;

typedef struct object {
    dio_place place;
    uint32_t id, tile;
    const char *name;
    const dio_node *class_name, *text; // or null
    dio_node properties;
    object_form form;
    dio_vec2 position, size;
    float rotation; // clockwise, in degrees
    float depth;    // how far down the picture it stands
    float opacity;
    bool visible;
    const dio_vec2 *points;
    uint32_t point_count;
} object;

typedef struct frame {
    uint32_t id;
    double end; // in seconds from the start of the first
} frame;

// What a tileset says of one tile in particular.
typedef struct tile {
    uint32_t id;
    const dio_node *class_name; // or null
    dio_node properties;
    const char *image; // in a collection of images
    dio_vec4 region;
    const frame *frames;
    uint32_t frame_count;
    dio_tile_collision collision;
    const dio_polygon *shapes; // from the top left of its image
    uint32_t shape_count;
} tile;

typedef struct tileset {
    const char *name, *path; // the second is null if it is inside the map
    uint32_t first, count, columns;
    const char *image; // null for a collection
    dio_vec2 size, offset;
    float margin, spacing;
    dio_vec2 anchor; // of an object that shows one of its tiles, from [0, 0] at the top left to [1, 1]
    bool fits_grid, keeps_aspect;
    grid shape_grid;   // on which its tiles' shapes were drawn
    const tile *tiles; // by id
    uint32_t tile_count;
} tileset;

typedef struct filled_cell {
    dio_cell at;
    uint32_t tile;
} filled_cell;

typedef DIO_ARRAY(filled_cell) filled_cells;

typedef enum layer_kind { TILE_LAYER, OBJECT_LAYER, IMAGE_LAYER, GROUP_LAYER } layer_kind;

// With all that the groups round it add.
typedef struct layer {
    dio_place place;
    layer_kind kind;
    uint32_t id;
    const char *name;
    dio_node properties;
    dio_vec2 offset, parallax;
    dio_color tint;
    bool visible;
    int32_t draw_layer;
    dio_tile_collision collision;
    filled_cells cells; // by y, then x
    object *objects;    // from back to front
    uint32_t object_count;
    const char *image;
    dio_vec2 image_size;
    bool repeats_x, repeats_y;
} layer;

typedef struct tiled_map {
    const dio_file *file;
    grid grid;
    bool draws_leftward, draws_upward;
    float pixels_per_unit;
    dio_vec2 parallax_origin;
    dio_node properties;
    DIO_ARRAY(tileset) tilesets;
    DIO_ARRAY(layer) layers; // from back to front, without the groups
    float reach;             // the furthest that a tile's picture lies from the middle of its cell
    bool is_animated, has_collision;
} tiled_map;

// map.c
// Returns null, with errors, if it cannot be read. Most of it lies in the arena; free_map frees the rest.
tiled_map *read_map(dio_game *game, const dio_file *file, dio_arena *arena, dio_diagnostics *diagnostics);
void free_map(tiled_map *map);

// blueprint.c
dio_node make_blueprint(const tiled_map *map, dio_arena *arena);

// tilesets.c
// Null if the map has no such tile. `id` gets its id in the tileset.
const tileset *tileset_of(const tiled_map *map, uint32_t number, uint32_t *id);
const tileset *find_tileset(const tiled_map *map, const char *name);
bool has_tile(const tileset *set, uint32_t id);
// Null if the tileset says nothing of it in particular.
const tile *find_tile(const tileset *set, uint32_t id);
dio_vec4 region_of(const tileset *set, uint32_t id);

// geometry.c
// Orders anything that starts with a dio_cell: by y, then x.
int compare_cells(const void *one, const void *other);
dio_vec2 cell_middle(const grid *on, dio_cell at);
dio_cell cell_under(const grid *on, dio_vec2 point);
dio_vec2 grid_size(const grid *on);
// Where an object's coordinates are in the picture, which differs on an isometric grid.
dio_vec2 project_offset(const grid *on, dio_vec2 offset);
dio_vec2 project_point(const grid *on, dio_vec2 point);
dio_vec2 turn_clockwise(dio_vec2 offset, float degrees);
// From its position, before it is projected or turned. A point has none.
dio_vec2 *object_outline(const object *from, dio_arena *arena, uint32_t *count);
// In world units with y up.
dio_vec2 to_units(const tiled_map *map, dio_vec2 pixels);
// These two are in world units too, and leave the image out. `shown` is the frame's id in the tileset.
dio_tile_picture place_in_cell(const tiled_map *map, filled_cell cell, const tileset *set, uint32_t shown);
dio_tile_picture place_alone(uint32_t number, dio_vec2 size, const tileset *set, uint32_t shown);
