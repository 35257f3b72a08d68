// What the files that read a map share. They all read the form that Tiled's JSON has, which XML is turned into first.
// After a fault they go on with a default, so that one reading finds many.
#pragma once

#include "tiled.h"

typedef struct reading {
    dio_game *game;
    dio_arena *arena;
    dio_diagnostics *diagnostics;
    tiled_map *map;
    bool is_infinite;
    uint64_t cells;           // in the layers so far
    dio_dictionary documents; // the tilesets and templates, by path
} reading;

// xml.c
// Its `type` is the name of the outermost element. Null if it is not well formed.
const dio_node *read_xml(reading *self, const dio_file *file);

// fields.c
// The file's contents, if its `type` is this one; otherwise null.
const dio_node *read_tiled_file(reading *self, const dio_file *file, const char *type);
// The same for the file that a scalar names.
const dio_node *read_named_file(reading *self, const dio_node *name, const char *type);
// From the sources' root; null if it leaves them.
const char *read_path(reading *self, const dio_node *name);
// These take a map and a key, and give `otherwise` if that is absent.
double number_in(reading *self, const dio_node *from, const char *key, double otherwise);
int64_t whole_in(reading *self, const dio_node *from, const char *key, int64_t least, int64_t most, int64_t otherwise);
dio_vec2 pair_in(reading *self, const dio_node *from, const char *x, const char *y, dio_vec2 otherwise);
bool flag_in(reading *self, const dio_node *from, const char *key, bool otherwise);
const char *text_in(reading *self, const dio_node *from, const char *key, const char *otherwise);
// The index among `choices`, which ends with a null. The first is the default.
int choice_in(reading *self, const dio_node *from, const char *key, const char *const *choices);
// Its items, which are all maps.
uint32_t list_in(reading *self, const dio_node *from, const char *key, const dio_node **first);
dio_color color_in(reading *self, const dio_node *from, const char *key);
bool require_field(reading *self, const dio_node *from, const char *key, const char *what);
// The path of the image, with any colour that is to be clear after a `#`; or null.
const char *image_in(reading *self, const dio_node *from, dio_vec2 *size);
const dio_node *class_in(const dio_node *from);

// properties.c
// Lays the custom properties over those in the map `into`.
void add_properties(reading *self, const dio_node *from, dio_node *into);
dio_tile_collision collision_in(reading *self, const dio_node *properties, dio_tile_collision otherwise);

// tilesets.c
void read_tileset(reading *self, const dio_node *entry);
// Reports a tile that no tileset has.
bool check_tile(reading *self, uint32_t number, dio_place place);

// cells.c
void read_cells(reading *self, const dio_node *from, filled_cells *cells);

// objects.c
object *read_objects(reading *self, const dio_node *group, uint32_t *count);

// names.c
// Gives each layer and object a name that can be part of an id, and that no other has.
void give_names(reading *self);
