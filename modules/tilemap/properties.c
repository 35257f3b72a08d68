// Custom properties, as the values that a blueprint would have for them.
#include "reading.h"

#include <string.h>

enum property_type { TEXT, WHOLE, REAL, FLAG, COLOR, PATH, OBJECT, CLASS };

static void put_property(dio_arena *arena, dio_node *into, const dio_node *name, dio_node value) {
    dio_entry *entry = (dio_entry *)dio_node_find_key(into, name->text);
    if (!entry) {
        dio_map_node_add(arena, into, name->text, value);
        entry = (dio_entry *)&into->entries[into->count - 1];
    }
    entry->key.place = name->place;
    entry->value = value;
}

// In JSON, the members of a class come with no types. `$(` in them is only text.
static dio_node read_members(reading *self, const dio_node *from) {
    dio_node copy = from->kind == DIO_NODE_MAP ? dio_make_map(NULL, 0) : *from;
    for (uint32_t i = 0; from->kind == DIO_NODE_MAP && i < from->count; i++)
        put_property(self->arena, &copy, &from->entries[i].key, read_members(self, &from->entries[i].value));
    copy.has_placeholder = false;
    return copy;
}

static dio_node read_color(reading *self, const dio_node *property) {
    dio_color color = color_in(self, property, "value");
    const float channels[] = {color.r, color.g, color.b, color.a};
    dio_node list = dio_make_list(NULL, 0);
    for (size_t i = 0; i < DIO_COUNT(channels); i++)
        dio_list_node_add(self->arena, &list, dio_make_number(self->arena, channels[i]));
    return list;
}

static dio_node read_value(reading *self, const dio_node *property) {
    static const char *const types[] = {"string", "int", "float", "bool", "color", "file", "object", "class", NULL};
    const dio_node *value = dio_node_find(property, "value");
    dio_node made = dio_make_map(NULL, 0);
    switch ((enum property_type)choice_in(self, property, "type", types)) {
    case TEXT: return dio_make_string(self->arena, text_in(self, property, "value", ""));
    case WHOLE: return dio_make_integer(self->arena, whole_in(self, property, "value", INT32_MIN, INT32_MAX, 0));
    case REAL: return dio_make_number(self->arena, number_in(self, property, "value", 0));
    case FLAG: return dio_make_bool(flag_in(self, property, "value", false));
    case COLOR: return read_color(self, property);
    case PATH: {
        const char *path = *text_in(self, property, "value", "") ? read_path(self, value) : NULL;
        return dio_make_string(self->arena, path ? dio_arena_format(self->arena, "/%s", path) : "");
    }
    case OBJECT:
        // give_names puts the object in place of its number.
        made = dio_make_integer(self->arena, whole_in(self, property, "value", 0, UINT32_MAX, 0));
        made.style = DIO_HANDLE;
        return made;
    case CLASS: break;
    }
    add_properties(self, property, &made);
    return value && value->kind == DIO_NODE_MAP ? read_members(self, value) : made;
}

void add_properties(reading *self, const dio_node *from, dio_node *into) {
    const dio_node *listed;
    for (uint32_t i = 0, count = list_in(self, from, "properties", &listed); i < count; i++) {
        if (!require_field(self, &listed[i], "name", "a property") || !text_in(self, &listed[i], "name", NULL))
            continue;
        const dio_node *written = dio_node_find(&listed[i], "value");
        dio_node value = read_value(self, &listed[i]);
        value.place = written ? written->place : listed[i].place;
        put_property(self->arena, into, dio_node_find(&listed[i], "name"), value);
    }
}

dio_tile_collision collision_in(reading *self, const dio_node *properties, dio_tile_collision otherwise) {
    static const char *const kinds[] = {"shapes", "solid", "one-way", "none", NULL};
    const dio_entry *entry = dio_node_find_key(properties, "collision");
    bool solid;
    if (entry && dio_node_bool(&entry->value, &solid))
        return solid ? DIO_TILES_SOLID : DIO_TILES_NONE;
    return entry ? (dio_tile_collision)choice_in(self, properties, entry->key.text, kinds) : otherwise;
}
