// Reading and changing the cells of a live layer.
#include "tilemap.h"

#include <diorama/vectors.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

const layer *find_layer(const tiled_map *map, const char *name) {
    for (uint32_t i = 0; i < map->layers.count; i++)
        if (map->layers.items[i].kind == TILE_LAYER && strcmp(map->layers.items[i].name, name) == 0)
            return &map->layers.items[i];
    return NULL;
}

bool find_live_layer(tilemaps *self, dio_entity entity, live_layer *opened) {
    opened->own = dio_get(self->world, entity, self->tile_layer);
    opened->map = opened->own ? find_map(self, opened->own->source) : NULL;
    opened->authored = opened->map ? find_layer(opened->map, dio_string_text(opened->own->name)) : NULL;
    return opened->authored;
}

// Anything that starts with a dio_cell, in the order of compare_cells.
typedef struct sorted_cells {
    const void *items;
    uint32_t count;
    size_t size;
} sorted_cells;

static sorted_cells authored_cells(const live_layer *in) {
    return (sorted_cells){in->authored->cells.items, in->authored->cells.count, sizeof(filled_cell)};
}

static sorted_cells changed_cells(const dio_tile_layer *own) {
    return (sorted_cells){dio_list_items(own->changes), dio_list_count(own->changes), sizeof(dio_tile_change)};
}

static const void *item_at(sorted_cells cells, uint32_t index) {
    return index < cells.count ? (const char *)cells.items + index * cells.size : NULL;
}

// The index of the first that is not before `at`.
static uint32_t first_from(sorted_cells cells, uint32_t low, dio_cell at) {
    for (uint32_t high = cells.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_cells(item_at(cells, middle), &at) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const void *find_exactly(sorted_cells cells, dio_cell at) {
    const void *found = item_at(cells, first_from(cells, 0, at));
    return found && compare_cells(found, &at) == 0 ? found : NULL;
}

// The first from `*index` on that lies between the corners, or null. It leaps over the rest of each row.
static const void *next_within(sorted_cells cells, uint32_t *index, dio_cell first, dio_cell last) {
    for (const dio_cell *at; (at = item_at(cells, *index)) && at->y <= last.y;) {
        if (at->y >= first.y && at->x >= first.x && at->x <= last.x)
            return at;
        dio_cell wanted = {first.x, at->y < first.y ? first.y : at->y + (at->x > last.x)};
        *index = first_from(cells, *index + 1, wanted);
    }
    return NULL;
}

// A tile that the map no longer has is no tile.
static uint32_t number_of(const tiled_map *map, const dio_tile_change *change) {
    const tileset *set = find_tileset(map, dio_string_text(change->tileset));
    if (!set || !has_tile(set, (uint32_t)change->id))
        return 0;
    return (set->first + (uint32_t)change->id) | (change->flip_x ? FLIP_X : 0) | (change->flip_y ? FLIP_Y : 0) |
           (change->flip_diagonal ? FLIP_DIAGONAL : 0);
}

void find_cells(tilemaps *self, const live_layer *in, dio_cell first, dio_cell last) {
    self->found.count = 0;
    for (uint32_t authored = 0, changed = 0;;) {
        const filled_cell *old = next_within(authored_cells(in), &authored, first, last);
        const dio_tile_change *change = next_within(changed_cells(in->own), &changed, first, last);
        if (!old && !change)
            return;
        int order = old && change ? compare_cells(old, change) : old ? -1 : 1;
        filled_cell next = order < 0 ? *old : (filled_cell){change->cell, number_of(in->map, change)};
        authored += order <= 0;
        changed += order >= 0;
        if (next.tile)
            DIO_PUSH(&self->found, next);
    }
}

static const dio_type *changes_type(const tilemaps *self) {
    return dio_type_field(self->tile_layer->value.type, "changes")->type;
}

static void put_change(const tilemaps *self, dio_tile_layer *own, const dio_tile_change *change) {
    uint32_t index = first_from(changed_cells(own), 0, change->cell);
    const dio_type *type = changes_type(self);
    dio_value_assign(type->element,
                     find_exactly(changed_cells(own), change->cell)
                         ? (dio_tile_change *)dio_list_edit(&own->changes) + index
                         : dio_list_insert(&own->changes, type, index),
                     change);
}

void sort_changes(tilemaps *self, dio_entity entity) {
    const dio_tile_layer *own = dio_get(self->world, entity, self->tile_layer);
    sorted_cells changes = own ? changed_cells(own) : (sorted_cells){0};
    uint32_t in_order = 1;
    while (in_order < changes.count && compare_cells(item_at(changes, in_order - 1), item_at(changes, in_order)) < 0)
        in_order++;
    if (in_order >= changes.count)
        return;
    dio_tile_layer *edited = dio_edit(self->world, entity, self->tile_layer);
    dio_list unsorted = edited->changes;
    edited->changes = (dio_list){0};
    for (uint32_t i = 0; i < changes.count; i++)
        put_change(self, edited, item_at(changes, i));
    dio_value_release(changes_type(self), &unsorted);
}

static uint32_t authored_at(const live_layer *in, dio_cell at) {
    const filled_cell *cell = find_exactly(authored_cells(in), at);
    return cell ? cell->tile : 0;
}

static uint32_t number_at(const live_layer *in, dio_cell at) {
    const dio_tile_change *change = find_exactly(changed_cells(in->own), at);
    return change ? number_of(in->map, change) : authored_at(in, at);
}

bool get_tile(void *state, dio_entity entity, dio_cell at, dio_tile *result) {
    live_layer in;
    uint32_t id, number = find_live_layer(state, entity, &in) ? number_at(&in, at) : 0;
    const tileset *set = number ? tileset_of(in.map, number, &id) : NULL;
    if (!set)
        return false;
    const tile *own = find_tile(set, id);
    *result = (dio_tile){.tileset = set->name,
                         .id = (int32_t)id,
                         .flip_x = number & FLIP_X,
                         .flip_y = number & FLIP_Y,
                         .flip_diagonal = number & FLIP_DIAGONAL,
                         .class_name = own && own->class_name ? own->class_name->text : NULL,
                         .properties = own ? &own->properties : NULL};
    return true;
}

static const tileset *find_class(const tiled_map *map, const char *name, int32_t *id, dio_diagnostics *diagnostics) {
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; i < map->tilesets.count; i++)
        for (uint32_t j = 0; j < map->tilesets.items[i].tile_count; j++) {
            const tile *candidate = &map->tilesets.items[i].tiles[j];
            *id = (int32_t)candidate->id;
            if (candidate->class_name && strcmp(candidate->class_name->text, name) == 0)
                return &map->tilesets.items[i];
            if (candidate->class_name)
                dio_suggest(&suggestion, candidate->class_name->text);
        }
    dio_hint_suggestion(diagnostics,
                        dio_report(diagnostics, DIO_UNKNOWN_NAME, DIO_NOWHERE, "%s has no tile of the class '%s'",
                                   map->file->name, name),
                        suggestion);
    return NULL;
}

static bool describe_change(const tiled_map *map, const dio_tile *wanted, dio_tile_change *change,
                            dio_diagnostics *diagnostics) {
    int32_t id = wanted->id;
    const tileset *set = wanted->tileset      ? find_tileset(map, wanted->tileset)
                         : wanted->class_name ? find_class(map, wanted->class_name, &id, diagnostics)
                                              : map->tilesets.items;
    if (set && has_tile(set, (uint32_t)id)) {
        *change = (dio_tile_change){change->cell, {0}, id, wanted->flip_x, wanted->flip_y, wanted->flip_diagonal};
        dio_string_set(&change->tileset, set->name);
        return true;
    }
    if (set)
        dio_report(diagnostics, DIO_OUT_OF_RANGE, DIO_NOWHERE, "the tileset '%s' has no tile %d", set->name, id);
    else if (wanted->tileset || !wanted->class_name)
        dio_report(diagnostics, DIO_UNKNOWN_NAME, DIO_NOWHERE, "%s has no tileset '%s'", map->file->name,
                   wanted->tileset ? wanted->tileset : "");
    return false;
}

bool set_tile(void *state, dio_entity entity, dio_cell at, const dio_tile *wanted, dio_diagnostics *diagnostics) {
    tilemaps *self = state;
    live_layer in;
    dio_tile_change change = {.cell = at};
    if (!find_live_layer(self, entity, &in)) {
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "this entity is not a layer of tiles");
        return false;
    }
    if (wanted && !describe_change(in.map, wanted, &change, diagnostics))
        return false;
    uint32_t number = number_of(in.map, &change);
    dio_tile_layer *own = number == number_at(&in, at) ? NULL : dio_edit(self->world, entity, self->tile_layer);
    // A cell that is put back as it was follows the file again.
    if (own && number == authored_at(&in, at))
        dio_list_remove(&own->changes, first_from(changed_cells(own), 0, at));
    else if (own)
        put_change(self, own, &change);
    dio_string_set(&change.tileset, NULL);
    return true;
}

dio_cell find_cell_at(void *state, dio_entity entity, dio_vec3 position) {
    tilemaps *self = state;
    live_layer in;
    if (!find_live_layer(self, entity, &in))
        return (dio_cell){0};
    dio_matrix placement = dio_current_matrix(self->world, entity);
    const float *right = placement.columns[0], *up = placement.columns[1];
    float x = position.x - placement.columns[3][0], y = position.y - placement.columns[3][1];
    float scale = in.map->pixels_per_unit / (right[0] * up[1] - right[1] * up[0]);
    return cell_under(&in.map->grid,
                      (dio_vec2){(x * up[1] - y * up[0]) * scale, (x * right[1] - y * right[0]) * scale});
}

dio_vec3 find_cell_position(void *state, dio_entity entity, dio_cell at) {
    tilemaps *self = state;
    live_layer in;
    dio_vec2 own =
        find_live_layer(self, entity, &in) ? to_units(in.map, cell_middle(&in.map->grid, at)) : (dio_vec2){0};
    dio_matrix placement = dio_current_matrix(self->world, entity);
    return dio_matrix_point(&placement, (dio_vec3){own.x, own.y, 0});
}
