// Tiled's XML as the nodes that its JSON would give. Each has the place of its element.
#include "reading.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

typedef struct element {
    const char *name;
    dio_node keys;
    dio_text text;
} element;

typedef struct parsing {
    reading *work;
    const dio_file *file;
    XML_Parser parser;
    element open[DIO_MAX_DOCUMENT_DEPTH];
    uint32_t depth;
    dio_node root;
} parsing;

// The list that each repeated element joins, and the `type` that it has there.
static const struct {
    const char *element, *list, *type;
} lists[] = {{"layer", "layers", "tilelayer"},
             {"objectgroup", "layers", "objectgroup"},
             {"imagelayer", "layers", "imagelayer"},
             {"group", "layers", "group"},
             {"tileset", "tilesets", NULL},
             {"tile", "tiles", NULL},
             {"object", "objects", NULL},
             {"chunk", "chunks", NULL},
             {"frame", "animation", NULL},
             {"property", "properties", NULL}};

static dio_place place_now(const parsing *self) {
    XML_Index index = XML_GetCurrentByteIndex(self->parser);
    uint32_t start = index < 0 || index > self->file->length ? self->file->length : (uint32_t)index;
    return (dio_place){self->file, start, start + (uint32_t)XML_GetCurrentByteCount(self->parser)};
}

static void put(parsing *self, dio_node *into, const char *key, dio_node value, dio_place place) {
    value.place = place;
    dio_map_node_add(self->work->arena, into, key, value);
}

static void put_text(parsing *self, dio_node *into, const char *key, const char *text, dio_place place) {
    put(self, into, key, dio_make_string(self->work->arena, text), place);
}

static void start_element(void *context, const char *name, const char **attributes) {
    parsing *self = context;
    if (self->depth == DIO_MAX_DOCUMENT_DEPTH) {
        dio_report(self->work->diagnostics, DIO_OVER_LIMIT, place_now(self),
                   "elements nest deeper than the limit of %d levels", DIO_MAX_DOCUMENT_DEPTH);
        XML_StopParser(self->parser, false);
        return;
    }
    element *opened = &self->open[self->depth++];
    *opened = (element){.name = dio_arena_string(self->work->arena, name, strlen(name)), .keys = dio_make_map(NULL, 0)};
    opened->keys.place = place_now(self);
    if (self->depth == 1)
        put_text(self, &opened->keys, "type", name, opened->keys.place);
    for (; *attributes; attributes += 2)
        put_text(self, &opened->keys, attributes[0], attributes[1], opened->keys.place);
}

static void add_text(void *context, const char *text, int length) {
    parsing *self = context;
    dio_text_append(&self->open[self->depth - 1].text, text, (size_t)length);
}

static void add_to_list(parsing *self, dio_node *parent, const char *key, dio_node item) {
    if (!dio_node_find(parent, key))
        put(self, parent, key, dio_make_list(NULL, 0), item.place);
    dio_node *list = (dio_node *)dio_node_find(parent, key);
    if (list->kind == DIO_NODE_LIST)
        dio_list_node_add(self->work->arena, list, item);
}

static void move_key(parsing *self, const dio_node *from, const char *key, dio_node *into, const char *new_key) {
    const dio_node *value = dio_node_find(from, key);
    if (value)
        put(self, into, new_key, *value, value->place);
}

static dio_node read_points(parsing *self, const dio_node *from) {
    dio_arena *arena = self->work->arena;
    dio_node points = dio_make_list(NULL, 0);
    for (const char *at = text_in(self->work, from, "points", ""); *(at += strspn(at, " "));) {
        dio_node point = dio_make_map(NULL, 0);
        for (int i = 0; i < 2; i++) {
            size_t length = strcspn(at, i ? " " : ", ");
            put_text(self, &point, i ? "y" : "x", dio_arena_string(arena, at, length), from->place);
            at += length + (at[length] == ',');
        }
        dio_list_node_add(arena, &points, point);
    }
    return points;
}

static bool is(const element *candidate, const char *name) {
    return strcmp(candidate->name, name) == 0;
}

static void keep_text(parsing *self, element *closed) {
    const char *key = is(closed, "data") || is(closed, "chunk") ? "data"
                      : is(closed, "property")                  ? "value"
                      : is(closed, "text")                      ? "text"
                                                                : NULL;
    if (key && !dio_node_find(&closed->keys, key))
        put_text(self, &closed->keys, key, dio_text_string(&closed->text), closed->keys.place);
}

static void join_parent(parsing *self, element *closed, element *parent) {
    dio_node *keys = &closed->keys, *into = &parent->keys;
    bool stands_alone = is(parent, "template") || (is(parent, "tile") && is(closed, "objectgroup"));
    for (size_t i = 0; !stands_alone && i < DIO_COUNT(lists); i++)
        if (is(closed, lists[i].element)) {
            if (lists[i].type)
                put_text(self, keys, "type", lists[i].type, keys->place);
            add_to_list(self, into, lists[i].list, *keys);
            return;
        }
    if (is(closed, "image")) {
        move_key(self, keys, "source", into, "image");
        move_key(self, keys, "width", into, "imagewidth");
        move_key(self, keys, "height", into, "imageheight");
        move_key(self, keys, "trans", into, "transparentcolor");
        move_key(self, keys, "data", into, "imagedata");
    } else if (is(closed, "data") || is(closed, "properties") || is(closed, "animation")) {
        for (uint32_t i = 0; i < keys->count; i++)
            put(self, into, keys->entries[i].key.text, keys->entries[i].value, keys->entries[i].value.place);
    } else if (is(closed, "ellipse") || is(closed, "capsule") || is(closed, "point")) {
        put(self, into, closed->name, dio_make_bool(true), keys->place);
    } else {
        put(self, into, closed->name, is(closed, "polygon") || is(closed, "polyline") ? read_points(self, keys) : *keys,
            keys->place);
    }
}

static void end_element(void *context, const char *name) {
    (void)name;
    parsing *self = context;
    element *closed = &self->open[--self->depth];
    keep_text(self, closed);
    dio_text_free(&closed->text);
    if (self->depth)
        join_parent(self, closed, closed - 1);
    else
        self->root = closed->keys;
}

const dio_node *read_xml(reading *self, const dio_file *file) {
    parsing state = {.work = self, .file = file, .parser = XML_ParserCreate("UTF-8")};
    XML_SetUserData(state.parser, &state);
    XML_SetElementHandler(state.parser, start_element, end_element);
    XML_SetCharacterDataHandler(state.parser, add_text);
    bool good = XML_Parse(state.parser, file->text, (int)file->length, true) == XML_STATUS_OK;
    if (!good && XML_GetErrorCode(state.parser) != XML_ERROR_ABORTED) {
        uint32_t start = place_now(&state).start;
        dio_report(self->diagnostics, DIO_BAD_SYNTAX, (dio_place){file, start, start}, "this is not valid XML: %s",
                   XML_ErrorString(XML_GetErrorCode(state.parser)));
    }
    while (state.depth)
        dio_text_free(&state.open[--state.depth].text);
    XML_ParserFree(state.parser);
    return good ? dio_arena_copy(self->arena, &state.root, sizeof state.root) : NULL;
}
