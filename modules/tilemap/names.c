// The names of a map's entities. They rest on the ids that Tiled never uses twice, so that no edit to a map gives one
// thing's saved state to another.
#include "reading.h"

#include <stdlib.h>
#include <string.h>

typedef struct claim {
    const char **name;
    const char *kind; // stands in for a name
    uint64_t order;   // objects come after layers, and the older before the newer
    uint32_t id;
} claim;

static int by_order(const void *one, const void *other) {
    uint64_t first = ((const claim *)one)->order, second = ((const claim *)other)->order;
    return (first > second) - (first < second);
}

static const char *fit_for_id(dio_arena *arena, const char *name) {
    char *fitted = dio_arena_string(arena, name, strlen(name));
    for (char *at = fitted; *at; at++)
        if (strchr(at == fitted ? "/#@+-" : "/#@", *at))
            *at = '_';
    return fitted;
}

static bool take(dio_dictionary *taken, const char *name) {
    return *name && !dio_dictionary_insert(taken, name, strlen(name))->value.number++;
}

static void settle_claims(dio_arena *arena, claim *claims, uint32_t count) {
    dio_dictionary taken = {0};
    qsort(claims, count, sizeof *claims, by_order);
    for (claim *at = claims; at < claims + count; at++) {
        *at->name = fit_for_id(arena, *at->name);
        at->kind = take(&taken, *at->name) ? NULL : **at->name ? *at->name : fit_for_id(arena, at->kind);
    }
    for (claim *at = claims; at < claims + count; at++)
        // The oldest files have no ids.
        for (uint32_t number = at->id ? at->id : (uint32_t)(at - claims) + 1; at->kind;
             number = count + taken.words.count) {
            *at->name = dio_arena_format(arena, "%s-%u", at->kind, number);
            at->kind = take(&taken, *at->name) ? NULL : *at->name;
        }
    dio_dictionary_free(&taken);
}

static void link_objects(reading *self, const dio_table *objects, dio_node *properties) {
    for (uint32_t i = 0; properties->kind == DIO_NODE_MAP && i < properties->count; i++) {
        dio_node *value = (dio_node *)&properties->entries[i].value;
        link_objects(self, objects, value);
        if (value->kind != DIO_NODE_SCALAR || value->style != DIO_HANDLE)
            continue;
        uint64_t id = strtoull(value->text, NULL, 10);
        const dio_slot *found = id ? dio_table_find(objects, id) : NULL;
        dio_place place = value->place;
        if (id && !found)
            dio_report(self->diagnostics, DIO_UNKNOWN_ENTITY, place, "the map has no object with the id %s",
                       value->text);
        *value = found ? dio_make_string(self->arena, ((const object *)found->constant)->name) : dio_make_null();
        value->place = place;
    }
}

static void link_all(reading *self, const dio_table *objects) {
    tiled_map *map = self->map;
    link_objects(self, objects, &map->properties);
    for (uint32_t i = 0; i < map->layers.count; i++) {
        link_objects(self, objects, &map->layers.items[i].properties);
        for (uint32_t j = 0; j < map->layers.items[i].object_count; j++)
            link_objects(self, objects, &map->layers.items[i].objects[j].properties);
    }
    for (uint32_t i = 0; i < map->tilesets.count; i++)
        for (uint32_t j = 0; j < map->tilesets.items[i].tile_count; j++)
            link_objects(self, objects, (dio_node *)&map->tilesets.items[i].tiles[j].properties);
}

void give_names(reading *self) {
    DIO_ARRAY(claim) claims = {0};
    dio_table objects = {0};
    for (uint32_t i = 0; i < self->map->layers.count; i++) {
        layer *at = &self->map->layers.items[i];
        if (at->kind != OBJECT_LAYER)
            DIO_PUSH(&claims, (claim){&at->name, "layer", (uint64_t)at->id << 28 | at->place.start, at->id});
        for (uint32_t j = 0; j < at->object_count; j++) {
            object *one = &at->objects[j];
            const char *kind = one->class_name ? dio_path_stem(self->arena, one->class_name->text) : "object";
            DIO_PUSH(&claims, (claim){&one->name, kind, (1ULL << 32 | one->id) << 28 | one->place.start, one->id});
            dio_table_insert(&objects, one->id)->constant = one;
        }
    }
    if (claims.count)
        settle_claims(self->arena, claims.items, claims.count);
    link_all(self, &objects);
    dio_table_free(&objects);
    free(claims.items);
}
