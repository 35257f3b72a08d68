// A map as the blueprint that its author could have written. Its layers and objects are then authored entities like any
// others, which `check` reads, other files patch, and saves and reloads know by name.
#include "tiled.h"

#include <math.h>

typedef struct writing {
    const tiled_map *map;
    dio_arena *arena;
    dio_place place; // of what is being written, which every new node gets
} writing;

static dio_node *put(const writing *self, dio_node *into, const char *key, dio_node value) {
    value.place = value.place.file ? value.place : self->place;
    dio_map_node_add(self->arena, into, key, value);
    dio_entry *added = (dio_entry *)&into->entries[into->count - 1];
    added->key.place = self->place;
    return &added->value;
}

// It lasts until `into` next grows.
static dio_node *put_map(const writing *self, dio_node *into, const char *key) {
    return put(self, into, key, dio_make_map(NULL, 0));
}

static void put_text(const writing *self, dio_node *into, const char *key, const char *text) {
    put(self, into, key, dio_make_string(self->arena, text));
}

static void put_path(const writing *self, dio_node *into, const char *key, const char *path) {
    put_text(self, into, key, dio_arena_format(self->arena, "/%s", path));
}

static dio_node make_number(const writing *self, float number) {
    char text[DIO_NUMBER_TEXT];
    dio_print_float(number, text);
    dio_node made = dio_make_string(self->arena, text);
    made.style = DIO_PLAIN;
    made.place = self->place;
    return made;
}

static dio_node make_numbers(const writing *self, const float *numbers, uint32_t count) {
    dio_node list = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < count; i++)
        dio_list_node_add(self->arena, &list, make_number(self, numbers[i]));
    list.place = self->place;
    return list;
}

static dio_node make_pair(const writing *self, dio_vec2 pair) {
    return make_numbers(self, (const float[]){pair.x, pair.y}, 2);
}

static dio_vec2 size_in_units(const writing *self, dio_vec2 pixels) {
    return to_units(self->map, (dio_vec2){pixels.x, -pixels.y});
}

// All that a layer gives each of its entities. `position` is in pixels.
static void put_placement(const writing *self, dio_node *entity, const layer *on, dio_vec2 position, float rotation) {
    dio_vec2 origin = self->map->parallax_origin;
    position = (dio_vec2){position.x + on->offset.x - origin.x * (1 - on->parallax.x),
                          position.y + on->offset.y - origin.y * (1 - on->parallax.y)};
    dio_node *transform = put_map(self, entity, "+std.transform");
    put(self, transform, "position", make_pair(self, to_units(self->map, position)));
    if (rotation != 0)
        put(self, transform, "rotation", make_numbers(self, (const float[]){0, 0, -rotation / 360}, 3));
    if (!on->visible)
        put(self, entity, "std.visible", dio_make_bool(false));
    if (on->tint.r < 1 || on->tint.g < 1 || on->tint.b < 1 || on->tint.a < 1)
        put(self, entity, "std.tint",
            make_numbers(self, (const float[]){on->tint.r, on->tint.g, on->tint.b, on->tint.a}, 4));
    if (on->parallax.x != 1 || on->parallax.y != 1)
        put(self, put_map(self, entity, "std.parallax"), "factor", make_pair(self, on->parallax));
}

static void put_vars(const writing *self, dio_node *entity, dio_node properties) {
    if (properties.count)
        put(self, entity, "std.vars", properties);
}

static bool is_solid(const layer *on) {
    return on->collision == DIO_TILES_SOLID || on->collision == DIO_TILES_ONE_WAY;
}

static void put_tiles(const writing *self, dio_node *entity, const layer *from) {
    dio_node *tiles = put_map(self, entity, "std.tile-layer");
    put_path(self, tiles, "source", self->map->file->path);
    put_text(self, tiles, "name", from->name);
    put(self, tiles, "layer", dio_make_integer(self->arena, from->draw_layer));
    put_text(self, tiles, "collision", (const char *const[]){"shapes", "solid", "one-way", "none"}[from->collision]);
    if (is_solid(from) || (from->collision == DIO_TILES_SHAPES && self->map->has_collision))
        put_map(self, entity, "std.static-body");
}

static void put_image(const writing *self, dio_node *entity, const layer *from) {
    dio_node *sprite = put_map(self, entity, "std.sprite");
    put_path(self, sprite, "image", from->image);
    put(self, sprite, "size", make_pair(self, size_in_units(self, from->image_size)));
    put(self, sprite, "pivot", make_pair(self, (dio_vec2){0, 1}));
    put(self, sprite, "layer", dio_make_integer(self->arena, from->draw_layer));
    if (from->repeats_x || from->repeats_y)
        put_text(self, sprite, "repeat", !from->repeats_y ? "x" : !from->repeats_x ? "y" : "both");
}

// From the object's position to its middle, which is where its entity is, before it is turned.
static dio_vec2 middle_of(const tiled_map *map, const object *from) {
    uint32_t id;
    const tileset *set = tileset_of(map, from->tile, &id);
    if (set)
        return (dio_vec2){(0.5F - set->anchor.x) * from->size.x, (0.5F - set->anchor.y) * from->size.y};
    return from->form < POINT ? project_offset(&map->grid, (dio_vec2){from->size.x / 2, from->size.y / 2})
                              : (dio_vec2){0};
}

static dio_node make_points(const writing *self, const object *from) {
    uint32_t count;
    const dio_vec2 *points = object_outline(from, self->arena, &count), middle = middle_of(self->map, from);
    dio_node list = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < count; i++) {
        dio_vec2 point = project_offset(&self->map->grid, points[i]);
        dio_list_node_add(self->arena, &list,
                          make_pair(self, to_units(self->map, (dio_vec2){point.x - middle.x, point.y - middle.y})));
    }
    return list;
}

static bool has_area(const object *from) {
    return from->form == POLYGON || (from->form < POINT && from->size.x > 0 && from->size.y > 0);
}

static dio_node make_shape(const writing *self, const object *from) {
    dio_node shape = dio_make_map(NULL, 0);
    dio_vec2 size = size_in_units(self, from->size);
    bool upright = from->tile || self->map->grid.orientation != ISOMETRIC;
    if (upright && from->form == RECTANGLE)
        put(self, &shape, "box", make_pair(self, size));
    else if (upright && from->form <= CAPSULE && size.x == size.y)
        put(self, put_map(self, &shape, "circle"), "r", make_number(self, size.x / 2));
    else
        put(self, put_map(self, &shape, "polygon"), "vertices", make_points(self, from));
    return shape;
}

static dio_node make_tile(const writing *self, const object *from, const layer *on) {
    dio_node shown = dio_make_map(NULL, 0);
    put_path(self, &shown, "source", self->map->file->path);
    put(self, &shown, "tile", dio_make_integer(self->arena, from->tile));
    put(self, &shown, "size", make_pair(self, size_in_units(self, from->size)));
    put(self, &shown, "layer", dio_make_integer(self->arena, on->draw_layer));
    return shown;
}

static void offer(const writing *self, dio_node *parameters, const char *name, dio_node value) {
    if (dio_node_find_key(parameters, name))
        return;
    put(self, parameters, name, value);
    ((dio_entry *)parameters->entries)[parameters->count - 1].key.style = DIO_OFFERED;
}

// Its own, and then those of its tile.
static dio_node properties_of(const writing *self, const object *from) {
    dio_node all = dio_make_map(NULL, 0);
    for (uint32_t i = 0; i < from->properties.count; i++) {
        const dio_entry *own = &from->properties.entries[i];
        put(&(writing){self->map, self->arena, own->key.place}, &all, own->key.text, own->value);
    }
    uint32_t id;
    const tileset *set = tileset_of(self->map, from->tile, &id);
    const tile *shown = set ? find_tile(set, id) : NULL;
    for (uint32_t i = 0; shown && i < shown->properties.count; i++)
        offer(self, &all, shown->properties.entries[i].key.text, shown->properties.entries[i].value);
    return all;
}

static void put_instance(const writing *self, dio_node *entity, const object *from, const layer *on) {
    dio_node parameters = properties_of(self, from), source = *from->class_name;
    dio_vec2 size = size_in_units(self, from->size);
    offer(self, &parameters, "layer", dio_make_integer(self->arena, on->draw_layer));
    if (size.x > 0 && size.y > 0) {
        offer(self, &parameters, "width", make_number(self, size.x));
        offer(self, &parameters, "height", make_number(self, size.y));
    }
    if (has_area(from))
        offer(self, &parameters, "shape", make_shape(self, from));
    if (from->form >= POLYGON)
        offer(self, &parameters, "points", make_points(self, from));
    if (from->tile)
        offer(self, &parameters, "tile", make_tile(self, from, on));
    if (from->text)
        offer(self, &parameters, "text", dio_make_string(self->arena, from->text->text));
    source.has_placeholder = false;
    put_text(self, entity, "type", "template");
    put(self, entity, "source", source);
    put(self, put_map(self, entity, "instances"), from->name, parameters);
}

static void put_object(const writing *self, dio_node *entity, const object *from, layer on) {
    dio_vec2 position = project_point(&self->map->grid, from->position);
    dio_vec2 middle = turn_clockwise(middle_of(self->map, from), from->rotation);
    on.visible &= from->visible;
    on.tint.a *= fminf(fmaxf(from->opacity, 0), 1);
    put_placement(self, entity, &on, (dio_vec2){position.x + middle.x, position.y + middle.y}, from->rotation);
    if (from->class_name) {
        put_instance(self, entity, from, &on);
        return;
    }
    dio_node properties = properties_of(self, from);
    if (from->form >= POLYGON)
        offer(self, &properties, "points", make_points(self, from));
    put_vars(self, entity, properties);
    if (from->tile)
        put(self, entity, "std.map-tile", make_tile(self, from, &on));
    if (is_solid(&on) && has_area(from)) {
        dio_node *body = put_map(self, entity, "std.static-body");
        put(self, body, "shape", make_shape(self, from));
        put(self, body, "one-way", dio_make_bool(on.collision == DIO_TILES_ONE_WAY));
    }
}

static void put_layer(writing *self, dio_node *children, const layer *from) {
    for (uint32_t i = 0; i < from->object_count; i++) {
        self->place = from->objects[i].place;
        put_object(self, put_map(self, children, from->objects[i].name), &from->objects[i], *from);
    }
    if (from->kind == OBJECT_LAYER)
        return;
    self->place = from->place;
    dio_node *entity = put_map(self, children, from->name);
    put_placement(self, entity, from, (dio_vec2){0}, 0);
    put_vars(self, entity, from->properties);
    if (from->kind == TILE_LAYER)
        put_tiles(self, entity, from);
    else if (from->image)
        put_image(self, entity, from);
}

dio_node make_blueprint(const tiled_map *map, dio_arena *arena) {
    writing work = {map, arena, {map->file, 0, 0}};
    dio_node root = dio_make_map(NULL, 0), *whole = put_map(&work, &root, "std.tilemap");
    root.place = work.place;
    put_path(&work, whole, "source", map->file->path);
    put(&work, whole, "size", make_pair(&work, size_in_units(&work, grid_size(&map->grid))));
    put(&work, whole, "cell", make_pair(&work, size_in_units(&work, map->grid.cell)));
    put_vars(&work, &root, map->properties);
    dio_node *children = put_map(&work, &root, "children");
    for (uint32_t i = 0; i < map->layers.count; i++)
        put_layer(&work, children, &map->layers.items[i]);
    return root;
}
