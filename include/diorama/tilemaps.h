// Maps from the Tiled editor. A map's file is a blueprint, whose children are its layers and its objects. The structs
// mirror their declarations in std.yml, which describes the fields.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

typedef struct dio_tilemap {
    dio_string source;
    dio_vec2 size, cell;
    double time;
} dio_tilemap;

typedef enum dio_tile_collision {
    DIO_TILES_SHAPES,
    DIO_TILES_SOLID,
    DIO_TILES_ONE_WAY,
    DIO_TILES_NONE
} dio_tile_collision;

// Counted from the map's top left, with y going down, as Tiled shows them.
typedef struct dio_cell {
    int32_t x, y;
} dio_cell;

typedef struct dio_tile_change {
    dio_cell cell;
    dio_string tileset;
    int32_t id;
    bool flip_x, flip_y, flip_diagonal;
} dio_tile_change;

typedef struct dio_tile_layer {
    dio_string source, name;
    int32_t layer;
    int32_t collision; // a dio_tile_collision
    dio_list changes;
} dio_tile_layer;

typedef struct dio_map_tile {
    dio_string source;
    uint32_t tile;
    dio_vec2 size;
    int32_t layer;
} dio_map_tile;

// What it points to lasts until the next reload.
typedef struct dio_tile {
    const char *tileset; // its name
    int32_t id;          // within that
    bool flip_x, flip_y, flip_diagonal;
    const char *class_name;     // or null
    const dio_node *properties; // a map, or null
} dio_tile;

// A part of an image, as a parallelogram in an entity's own space.
typedef struct dio_tile_picture {
    dio_string image;
    dio_vec4 region;            // in pixels from the image's top left: x, y, width, height
    dio_vec2 center, right, up; // the last two lead from it to the middle of an edge
} dio_tile_picture;

typedef void dio_tile_painter(void *context, const dio_tile_picture *picture);

// The service "tilemaps", which is made anew in each reload. `layer` is an entity with `tile-layer`.
typedef struct dio_tilemap_service {
    void *state;
    // Returns false if the cell is empty.
    bool (*get)(void *state, dio_entity layer, dio_cell at, dio_tile *tile);
    // A null tile empties the cell. One with a class and no tileset is the first of that class; with neither, its id
    // is in the map's first tileset.
    bool (*set)(void *state, dio_entity layer, dio_cell at, const dio_tile *tile, dio_diagnostics *diagnostics);
    // Both go by places in the world. A cell's is its middle.
    dio_cell (*cell_at)(void *state, dio_entity layer, dio_vec3 position);
    dio_vec3 (*position_of)(void *state, dio_entity layer, dio_cell at);
    // Gives, from back to front, what the entity's `tile-layer` and `map-tile` show in and near a box in its own
    // space: left, bottom, right, top.
    void (*paint)(void *state, dio_entity entity, dio_vec4 box, dio_tile_painter *paint, void *context);
} dio_tilemap_service;

DIO_END_API
