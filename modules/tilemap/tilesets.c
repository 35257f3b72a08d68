// Tilesets, and what they say of single tiles.
#include "reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_TILE = 1 << 16 };

static int by_id(const void *one, const void *other) {
    uint32_t first = ((const tile *)one)->id, second = ((const tile *)other)->id;
    return (first > second) - (first < second);
}

const tile *find_tile(const tileset *set, uint32_t id) {
    return set->tile_count ? bsearch(&(tile){.id = id}, set->tiles, set->tile_count, sizeof(tile), by_id) : NULL;
}

bool has_tile(const tileset *set, uint32_t id) {
    const tile *own = set->image ? NULL : find_tile(set, id);
    return id <= TILE_NUMBER - set->first && (set->image ? id < set->count : own && own->image);
}

const tileset *find_tileset(const tiled_map *map, const char *name) {
    for (uint32_t i = 0; i < map->tilesets.count; i++)
        if (strcmp(map->tilesets.items[i].name, name) == 0)
            return &map->tilesets.items[i];
    return NULL;
}

const tileset *tileset_of(const tiled_map *map, uint32_t number, uint32_t *id) {
    for (uint32_t i = map->tilesets.count; i--;)
        if (map->tilesets.items[i].first <= (number & TILE_NUMBER)) {
            *id = (number & TILE_NUMBER) - map->tilesets.items[i].first;
            return has_tile(&map->tilesets.items[i], *id) ? &map->tilesets.items[i] : NULL;
        }
    return NULL;
}

dio_vec4 region_of(const tileset *set, uint32_t id) {
    if (!set->image)
        return find_tile(set, id)->region;
    uint32_t column = id % set->columns, row = id / set->columns;
    return (dio_vec4){set->margin + (float)column * (set->size.x + set->spacing),
                      set->margin + (float)row * (set->size.y + set->spacing), set->size.x, set->size.y};
}

bool check_tile(reading *self, uint32_t number, dio_place place) {
    uint32_t id;
    bool found = tileset_of(self->map, number, &id);
    if (!found)
        dio_report(self->diagnostics, DIO_OUT_OF_RANGE, place, "none of the map's tilesets has the tile %u",
                   number & TILE_NUMBER);
    return found;
}

typedef DIO_ARRAY(dio_polygon) outlines;

static void add_outline(outlines *shapes, dio_polygon added) {
    float area = 0;
    for (uint32_t i = 0, before = added.count - 1; i < added.count; before = i++)
        area += added.points[before].x * added.points[i].y - added.points[i].x * added.points[before].y;
    if (fabsf(area) > 1e-3F)
        DIO_PUSH(shapes, added);
}

// A line is a wall one pixel thick.
static void add_line(reading *self, outlines *shapes, dio_vec2 from, dio_vec2 to, bool one_way) {
    float length = fmaxf(2 * hypotf(to.x - from.x, to.y - from.y), 1e-6F);
    dio_vec2 side = {(from.y - to.y) / length, (to.x - from.x) / length};
    const dio_vec2 corners[] = {{from.x + side.x, from.y + side.y},
                                {to.x + side.x, to.y + side.y},
                                {to.x - side.x, to.y - side.y},
                                {from.x - side.x, from.y - side.y}};
    add_outline(shapes, (dio_polygon){dio_arena_copy(self->arena, corners, sizeof corners), 4, one_way});
}

static void read_shapes(reading *self, const tileset *set, const dio_node *from, tile *made) {
    outlines shapes = {0};
    uint32_t count, corners;
    const object *drawn = read_objects(self, dio_node_find(from, "objectgroup"), &count);
    for (; count--; drawn++) {
        dio_tile_collision collision = collision_in(self, &drawn->properties, made->collision);
        dio_vec2 *points = object_outline(drawn, self->arena, &corners);
        dio_vec2 origin = project_point(&set->shape_grid, drawn->position);
        if (set->shape_grid.orientation == ISOMETRIC)
            origin.y += (set->image ? set->size.y : made->region.w) - set->shape_grid.cell.y;
        for (uint32_t i = 0; i < corners; i++) {
            dio_vec2 turned = turn_clockwise(project_offset(&set->shape_grid, points[i]), drawn->rotation);
            points[i] = (dio_vec2){origin.x + turned.x, origin.y + turned.y};
        }
        for (uint32_t i = 1; collision != DIO_TILES_NONE && drawn->form == POLYLINE && i < corners; i++)
            add_line(self, &shapes, points[i - 1], points[i], collision == DIO_TILES_ONE_WAY);
        if (collision != DIO_TILES_NONE && drawn->form != POLYLINE)
            add_outline(&shapes, (dio_polygon){points, corners, collision == DIO_TILES_ONE_WAY});
    }
    made->shapes = shapes.count ? dio_arena_copy(self->arena, shapes.items, shapes.count * sizeof *shapes.items) : NULL;
    made->shape_count = shapes.count;
    free(shapes.items);
}

static tile read_tile(reading *self, const tileset *set, const dio_node *from) {
    require_field(self, from, "id", "a tile");
    tile made = {.id = (uint32_t)whole_in(self, from, "id", 0, TILE_NUMBER, 0),
                 .class_name = class_in(from),
                 .properties = dio_make_map(NULL, 0)};
    add_properties(self, from, &made.properties);
    made.collision = collision_in(self, &made.properties, DIO_TILES_SHAPES);
    dio_vec2 size = {1, 1};
    made.image = image_in(self, from, &size);
    dio_vec2 corner = pair_in(self, from, "x", "y", (dio_vec2){0});
    size = pair_in(self, from, "width", "height", size);
    made.region = (dio_vec4){corner.x, corner.y, fmaxf(size.x, 1), fmaxf(size.y, 1)};
    read_shapes(self, set, from, &made);
    const dio_node *listed;
    made.frame_count = list_in(self, from, "animation", &listed);
    frame *frames = dio_arena_allocate(self->arena, made.frame_count * sizeof *frames);
    for (uint32_t i = 0; i < made.frame_count; i++)
        frames[i] = (frame){(uint32_t)whole_in(self, &listed[i], "tileid", 0, TILE_NUMBER, 0),
                            (i ? frames[i - 1].end : 0) +
                                (double)whole_in(self, &listed[i], "duration", 0, INT32_MAX, 0) / 1000};
    made.frames = frames;
    self->map->is_animated |= made.frame_count > 0;
    self->map->has_collision |=
        made.shape_count || made.collision == DIO_TILES_SOLID || made.collision == DIO_TILES_ONE_WAY;
    return made;
}

static void read_tiles(reading *self, const dio_node *from, tileset *set) {
    const dio_node *listed;
    set->tile_count = list_in(self, from, "tiles", &listed);
    tile *tiles = dio_arena_allocate(self->arena, set->tile_count * sizeof *tiles);
    float largest = set->size.x + set->size.y;
    for (uint32_t i = 0; i < set->tile_count; i++) {
        tiles[i] = read_tile(self, set, &listed[i]);
        largest = fmaxf(largest, tiles[i].region.z + tiles[i].region.w);
    }
    qsort(tiles, set->tile_count, sizeof *tiles, by_id);
    set->tiles = tiles;
    dio_vec2 cell = self->map->grid.cell;
    float offset = fabsf(set->offset.x) + fabsf(set->offset.y);
    self->map->reach = fmaxf(self->map->reach, cell.x + cell.y + (set->fits_grid ? offset * cell.x : offset + largest));
    for (uint32_t i = 0; i < set->tile_count; i++) {
        const dio_node *frames;
        for (uint32_t j = list_in(self, &listed[i], "animation", &frames); j--;)
            if (!has_tile(set, (uint32_t)whole_in(self, &frames[j], "tileid", 0, TILE_NUMBER, 0)))
                dio_report(self->diagnostics, DIO_OUT_OF_RANGE, frames[j].place,
                           "this frame shows a tile that the tileset does not have");
    }
}

static void read_sheet(reading *self, const dio_node *from, tileset *set) {
    dio_vec2 whole;
    if (!(set->image = image_in(self, from, &whole)))
        return;
    if (set->size.x < 1 || set->size.y < 1) {
        dio_report(self->diagnostics, DIO_MISSING_KEY, from->place, "a tileset needs 'tilewidth' and 'tileheight'");
        set->size = (dio_vec2){1, 1};
    }
    float across = floorf((whole.x - set->margin + set->spacing) / (set->size.x + set->spacing));
    float down = floorf((whole.y - set->margin + set->spacing) / (set->size.y + set->spacing));
    set->columns = (uint32_t)fminf(fmaxf(across, 1), LARGEST_TILE);
    set->count = (uint32_t)fminf((float)set->columns * fmaxf(down, 0), 1 << 24);
}

static dio_vec2 read_anchor(reading *self, const dio_node *from) {
    static const char *const alignments[] = {"unspecified", "topleft",    "top",    "topright",    "left", "center",
                                             "right",       "bottomleft", "bottom", "bottomright", NULL};
    int index = choice_in(self, from, "objectalignment", alignments) - 1, column = index % 3, row = index / 3;
    return index < 0 ? (dio_vec2){self->map->grid.orientation == ISOMETRIC ? 0.5F : 0, 1}
                     : (dio_vec2){(float)column / 2, (float)row / 2};
}

// A change to a cell names its tileset, so that a save outlives the adding of another.
static const char *unique_name(reading *self, const char *name) {
    const char *unique = name;
    for (uint32_t i = 0, twins = 1; i < self->map->tilesets.count; i++)
        if (strcmp(self->map->tilesets.items[i].name, unique) == 0)
            unique = dio_arena_format(self->arena, "%s-%u", name, ++twins);
    // What has been passed over may have the name that it came to.
    while (find_tileset(self->map, unique))
        unique = dio_arena_format(self->arena, "%s-2", unique);
    return unique;
}

void read_tileset(reading *self, const dio_node *entry) {
    const dio_node *source = dio_node_find(entry, "source");
    const dio_node *from = source ? read_named_file(self, source, "tileset") : entry;
    if (!require_field(self, entry, "firstgid", "a map's tileset") || !from)
        return;
    uint32_t count = self->map->tilesets.count, least = count ? self->map->tilesets.items[count - 1].first : 1;
    const char *name = text_in(self, from, "name", "");
    const dio_node *shape_grid = dio_node_find(from, "grid");
    tileset set = {
        .name = unique_name(self, *name ? name : "tileset"),
        .path = source ? read_path(self, source) : NULL,
        .first = (uint32_t)whole_in(self, entry, "firstgid", least, TILE_NUMBER, least),
        .size = {(float)whole_in(self, from, "tilewidth", 0, LARGEST_TILE, 0),
                 (float)whole_in(self, from, "tileheight", 0, LARGEST_TILE, 0)},
        .offset = pair_in(self, dio_node_find(from, "tileoffset"), "x", "y", (dio_vec2){0}),
        .margin = (float)whole_in(self, from, "margin", 0, LARGEST_TILE, 0),
        .spacing = (float)whole_in(self, from, "spacing", 0, LARGEST_TILE, 0),
        .anchor = read_anchor(self, from),
        .fits_grid = choice_in(self, from, "tilerendersize", (const char *const[]){"tile", "grid", NULL}),
        .keeps_aspect =
            choice_in(self, from, "fillmode", (const char *const[]){"stretch", "preserve-aspect-fit", NULL}),
        .shape_grid = {.orientation = (orientation)choice_in(self, shape_grid, "orientation",
                                                             (const char *const[]){"orthogonal", "isometric", NULL}),
                       .cell = {(float)whole_in(self, shape_grid, "width", 1, LARGEST_TILE, 1),
                                (float)whole_in(self, shape_grid, "height", 1, LARGEST_TILE, 1)},
                       .rows = 1}};
    read_sheet(self, from, &set);
    read_tiles(self, from, &set);
    DIO_PUSH(&self->map->tilesets, set);
}
