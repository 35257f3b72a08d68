// A map's own settings, and its layers.
#include "reading.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_CELL = 1 << 16 };

// The key as it was written, since custom properties are compared folded.
static const char *spelling(const dio_node *properties, const char *key) {
    const dio_entry *entry = dio_node_find_key(properties, key);
    return entry ? entry->key.text : key;
}

static layer read_common(reading *self, const dio_node *from, const layer *outer) {
    static const char *const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    require_field(self, from, "type", "a layer");
    choice_in(self, from, "mode", (const char *const[]){"normal", NULL});
    dio_vec2 offset = pair_in(self, from, "offsetx", "offsety", (dio_vec2){0});
    dio_vec2 parallax = pair_in(self, from, "parallaxx", "parallaxy", (dio_vec2){1, 1});
    dio_color tint = color_in(self, from, "tintcolor");
    tint.a *= fminf(fmaxf((float)number_in(self, from, "opacity", 1), 0), 1);
    layer made = {
        .place = from->place,
        .kind = (layer_kind)choice_in(self, from, "type", kinds),
        .id = (uint32_t)whole_in(self, from, "id", 0, UINT32_MAX, 0),
        .name = text_in(self, from, "name", ""),
        .properties = dio_make_map(NULL, 0),
        .offset = {outer->offset.x + offset.x, outer->offset.y + offset.y},
        .parallax = {outer->parallax.x * parallax.x, outer->parallax.y * parallax.y},
        .tint = {outer->tint.r * tint.r, outer->tint.g * tint.g, outer->tint.b * tint.b, outer->tint.a * tint.a},
        .visible = flag_in(self, from, "visible", true) && outer->visible};
    add_properties(self, from, &made.properties);
    made.collision = collision_in(self, &made.properties, outer->collision);
    made.draw_layer = (int32_t)whole_in(self, &made.properties, spelling(&made.properties, "layer"), INT32_MIN,
                                        INT32_MAX, outer->draw_layer);
    return made;
}

static void read_layers(reading *self, const dio_node *parent, const layer *outer) {
    const dio_node *from;
    for (uint32_t count = list_in(self, parent, "layers", &from); count--; from++) {
        layer made = read_common(self, from, outer);
        switch (made.kind) {
        case GROUP_LAYER: read_layers(self, from, &made); continue;
        case TILE_LAYER: read_cells(self, from, &made.cells); break;
        case OBJECT_LAYER: made.objects = read_objects(self, from, &made.object_count); break;
        case IMAGE_LAYER:
            made.image = image_in(self, from, &made.image_size);
            // Before layers had offsets, an image had a position.
            made.offset = dio_node_find(from, "offsetx")
                              ? made.offset
                              : (dio_vec2){made.offset.x + (float)number_in(self, from, "x", 0),
                                           made.offset.y + (float)number_in(self, from, "y", 0)};
            made.repeats_x = flag_in(self, from, "repeatx", false);
            made.repeats_y = flag_in(self, from, "repeaty", false);
            break;
        }
        DIO_PUSH(&self->map->layers, made);
    }
}

static grid read_grid(reading *self, const dio_node *from) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", NULL};
    static const char *const needed[] = {"orientation", "width", "height", "tilewidth", "tileheight"};
    for (size_t i = 0; i < DIO_COUNT(needed) && require_field(self, from, needed[i], "a map"); i++)
        continue;
    grid made = {.orientation = (orientation)choice_in(self, from, "orientation", orientations),
                 .columns = (int32_t)whole_in(self, from, "width", 0, FURTHEST_CELL, 0),
                 .rows = (int32_t)whole_in(self, from, "height", 0, FURTHEST_CELL, 0),
                 .staggers_x = choice_in(self, from, "staggeraxis", (const char *const[]){"y", "x", NULL}),
                 .staggers_even = choice_in(self, from, "staggerindex", (const char *const[]){"odd", "even", NULL})};
    // Tiled takes an odd size of a staggered cell as one less.
    int64_t least = made.orientation >= STAGGERED ? 2 : 1;
    made.cell = (dio_vec2){(float)(whole_in(self, from, "tilewidth", least, LARGEST_CELL, 2) & -least),
                           (float)(whole_in(self, from, "tileheight", least, LARGEST_CELL, 2) & -least)};
    made.side = made.orientation == HEXAGONAL ? (float)whole_in(self, from, "hexsidelength", 0, LARGEST_CELL, 0) : 0;
    return made;
}

static void read_settings(reading *self, const dio_node *from) {
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    tiled_map *map = self->map;
    map->grid = read_grid(self, from);
    self->is_infinite = flag_in(self, from, "infinite", false);
    int order = choice_in(self, from, "renderorder", orders);
    map->draws_upward = map->grid.orientation == ORTHOGONAL && order % 2;
    map->draws_leftward = map->grid.orientation == ORTHOGONAL && order / 2;
    map->parallax_origin = pair_in(self, from, "parallaxoriginx", "parallaxoriginy", (dio_vec2){0});
    add_properties(self, from, &map->properties);
    const char *scale = spelling(&map->properties, "pixels-per-unit");
    map->pixels_per_unit = (float)number_in(self, &map->properties, scale, map->grid.cell.x);
    if (map->pixels_per_unit < 1e-3F)
        dio_report_expected(self->diagnostics, dio_node_find(&map->properties, scale), "a number above zero");
}

tiled_map *read_map(dio_game *game, const dio_file *file, dio_arena *arena, dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    tiled_map *map = dio_arena_allocate(arena, sizeof *map);
    *map = (tiled_map){.file = file, .properties = dio_make_map(NULL, 0)};
    reading work = {.game = game, .arena = arena, .diagnostics = diagnostics, .map = map};
    const dio_node *root = read_tiled_file(&work, file, "map"), *listed;
    if (root)
        read_settings(&work, root);
    for (uint32_t i = 0, count = list_in(&work, root, "tilesets", &listed); i < count; i++)
        read_tileset(&work, &listed[i]);
    // Every use of a lost tileset would be blamed as well.
    if (root && diagnostics->failures == failures)
        read_layers(&work, root, &(layer){.parallax = {1, 1}, .tint = {1, 1, 1, 1}, .visible = true});
    if (diagnostics->failures == failures)
        give_names(&work);
    dio_dictionary_free(&work.documents);
    if (root && diagnostics->failures == failures)
        return map;
    free_map(map);
    return NULL;
}

void free_map(tiled_map *map) {
    if (!map)
        return;
    for (uint32_t i = 0; i < map->layers.count; i++)
        free(map->layers.items[i].cells.items);
    free(map->layers.items);
    free(map->tilesets.items);
}
