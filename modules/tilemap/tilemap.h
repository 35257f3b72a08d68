// Maps in a running game. A layer's cells are those of its file with its component's changes laid over them, so the
// module holds nothing that play has changed.
#pragma once

#include "tiled.h"

#include <diorama/query.h>

typedef struct tilemaps {
    dio_game *game;
    dio_world *world;
    const dio_component *whole, *tile_layer, *map_tile;
    dio_query *wholes;
    dio_observer *changed_layers;
    dio_tilemap_service service;
    dio_arena arena;
    dio_dictionary maps;   // by path; null for one that cannot be read
    dio_dictionary images; // each path as a dio_string
    filled_cells found;
} tilemaps;

// An entity's layer. `own` lasts as a pointer to a component does.
typedef struct live_layer {
    const dio_tile_layer *own;
    const tiled_map *map;
    const layer *authored;
} live_layer;

// tilemap.c
// Null, with the faults logged once, if it cannot be read.
const tiled_map *find_map(tilemaps *self, dio_string path);

// layers.c
const layer *find_layer(const tiled_map *map, const char *name);
// False if the entity has no layer that its map has.
bool find_live_layer(tilemaps *self, dio_entity entity, live_layer *opened);
// Fills `found` with the cells from one corner to the other that have a tile, by y and then x.
void find_cells(tilemaps *self, const live_layer *in, dio_cell first, dio_cell last);
// Changes that were written by hand may come in any order. Of two to one cell, the later wins.
void sort_changes(tilemaps *self, dio_entity entity);
bool get_tile(void *state, dio_entity entity, dio_cell at, dio_tile *result);
bool set_tile(void *state, dio_entity entity, dio_cell at, const dio_tile *wanted, dio_diagnostics *diagnostics);
dio_cell find_cell_at(void *state, dio_entity entity, dio_vec3 position);
dio_vec3 find_cell_position(void *state, dio_entity entity, dio_cell at);

// painting.c
void paint_tiles(void *state, dio_entity entity, dio_vec4 box, dio_tile_painter *paint, void *context);

// collision.c
void give_outlines(tilemaps *self, dio_entity entity);
