// Objects, each laid over its template.
#include "reading.h"

#include <stdlib.h>
#include <string.h>

static void read_form(reading *self, const dio_node *from, object *made) {
    static const char *const keys[] = {[ELLIPSE] = "ellipse",
                                       [CAPSULE] = "capsule",
                                       [POINT] = "point",
                                       [POLYGON] = "polygon",
                                       [POLYLINE] = "polyline"};
    for (object_form form = ELLIPSE; form <= POINT; form++)
        made->form = flag_in(self, from, keys[form], false) ? form : made->form;
    for (object_form form = POLYGON; form <= POLYLINE; form++) {
        const dio_node *listed;
        uint32_t count = list_in(self, from, keys[form], &listed);
        if (!count)
            continue;
        dio_vec2 *points = dio_arena_allocate(self->arena, count * sizeof *points);
        for (uint32_t i = 0; i < count; i++)
            points[i] = pair_in(self, &listed[i], "x", "y", (dio_vec2){0});
        made->form = form;
        made->points = points;
        made->point_count = count;
    }
}

static void lay_over(reading *self, const dio_node *from, object *made) {
    const dio_node *text = dio_node_find(dio_node_find(from, "text"), "text");
    made->name = text_in(self, from, "name", made->name);
    made->class_name = class_in(from) ? class_in(from) : made->class_name;
    made->text = text && text->kind == DIO_NODE_SCALAR ? text : made->text;
    made->tile = (uint32_t)whole_in(self, from, "gid", 0, UINT32_MAX, made->tile);
    made->size = pair_in(self, from, "width", "height", made->size);
    made->rotation = (float)number_in(self, from, "rotation", made->rotation);
    made->opacity = (float)number_in(self, from, "opacity", made->opacity);
    made->visible = flag_in(self, from, "visible", made->visible);
    read_form(self, from, made);
    add_properties(self, from, &made->properties);
}

// A template numbers its tile by its own list of tilesets, which has one.
static uint32_t renumber(reading *self, const dio_node *template, uint32_t number, dio_place blame) {
    const dio_node *entry = dio_node_find(template, "tileset"), *source = dio_node_find(entry, "source");
    const char *path = source ? read_path(self, source) : NULL;
    uint32_t first = (uint32_t)whole_in(self, entry, "firstgid", 1, number & TILE_NUMBER, 1);
    for (uint32_t i = 0; path && i < self->map->tilesets.count; i++)
        if (self->map->tilesets.items[i].path && strcmp(self->map->tilesets.items[i].path, path) == 0)
            return number - first + self->map->tilesets.items[i].first;
    dio_report(self->diagnostics, DIO_UNKNOWN_NAME, blame,
               "the map does not list the tileset of this object's template");
    return 0;
}

static object read_object(reading *self, const dio_node *from) {
    object made = {.place = from->place,
                   .id = (uint32_t)whole_in(self, from, "id", 0, UINT32_MAX, 0),
                   .name = "",
                   .properties = dio_make_map(NULL, 0),
                   .position = pair_in(self, from, "x", "y", (dio_vec2){0}),
                   .opacity = 1,
                   .visible = true};
    const dio_node *name = dio_node_find(from, "template");
    const dio_node *template = name ? read_named_file(self, name, "template") : NULL;
    if (template && require_field(self, template, "object", "a template"))
        lay_over(self, dio_node_find(template, "object"), &made);
    if (made.tile && !dio_node_find(from, "gid"))
        made.tile = renumber(self, template, made.tile, from->place);
    lay_over(self, from, &made);
    uint32_t id;
    const tileset *set =
        made.tile && check_tile(self, made.tile, from->place) ? tileset_of(self->map, made.tile, &id) : NULL;
    const tile *shown = set ? find_tile(set, id) : NULL;
    if (!made.class_name && shown)
        made.class_name = shown->class_name;
    if (set && (made.size.x == 0 || made.size.y == 0))
        made.size = (dio_vec2){region_of(set, id).z, region_of(set, id).w};
    return made;
}

static int from_top_down(const void *one, const void *other) {
    const object *first = one, *second = other;
    if (first->depth != second->depth)
        return first->depth < second->depth ? -1 : 1;
    return (first->place.start > second->place.start) - (first->place.start < second->place.start);
}

object *read_objects(reading *self, const dio_node *group, uint32_t *count) {
    const dio_node *listed;
    *count = list_in(self, group, "objects", &listed);
    object *objects = dio_arena_allocate(self->arena, *count * sizeof *objects);
    for (uint32_t i = 0; i < *count; i++) {
        objects[i] = read_object(self, &listed[i]);
        objects[i].depth = project_point(&self->map->grid, objects[i].position).y;
    }
    if (!choice_in(self, group, "draworder", (const char *const[]){"topdown", "index", NULL}))
        qsort(objects, *count, sizeof *objects, from_top_down);
    return objects;
}
