// Tiled's files, and single values in them.
#include "reading.h"

#include <diorama/images.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_NUMBER 1e9
// For an image that is missing, and whose size is not given.
#define STAND_IN_SIZE ((dio_vec2){4096, 4096})

const dio_node *read_tiled_file(reading *self, const dio_file *file, const char *type) {
    const dio_node *root = file->text[strspn(file->text, " \t\r\n")] == '<'
                               ? read_xml(self, file)
                               : dio_parse(self->arena, file, DIO_JSON, self->diagnostics);
    if (!root || (root->kind == DIO_NODE_MAP && strcmp(text_in(self, root, "type", type), type) == 0))
        return root;
    dio_report(self->diagnostics, DIO_WRONG_TYPE, root->place.file ? root->place : (dio_place){file, 0, 0},
               "this is not a %s from Tiled", type);
    return NULL;
}

const char *read_path(reading *self, const dio_node *name) {
    if (name->kind != DIO_NODE_SCALAR) {
        dio_report_expected(self->diagnostics, name, "a path");
        return NULL;
    }
    const dio_file *holder = name->place.file ? name->place.file : self->map->file;
    bool is_absolute = *name->text == '/' || strstr(name->text, ":/");
    const char *path =
        is_absolute ? NULL : dio_path_join(self->arena, dio_path_folder(self->arena, holder->path), name->text);
    if (!path)
        dio_hint(self->diagnostics,
                 dio_report(self->diagnostics, DIO_BAD_PATH, name->place, "the path '%s' leaves the game's sources",
                            name->text),
                 "move the file into the game's folder, and choose it again in Tiled");
    return path;
}

const dio_node *read_named_file(reading *self, const dio_node *name, const char *type) {
    const char *path = read_path(self, name), *key = path ? dio_arena_format(self->arena, "%s:%s", type, path) : NULL;
    const dio_word *known = key ? dio_dictionary_find(&self->documents, key, strlen(key)) : NULL;
    if (known || !key)
        return known ? known->value.constant : NULL;
    const dio_file *file = dio_read_text_asset(self->game, path, name->place, self->diagnostics);
    const dio_node *root = file && file->encoding != DIO_BINARY ? read_tiled_file(self, file, type) : NULL;
    if (file && file->encoding == DIO_BINARY)
        dio_report(self->diagnostics, DIO_WRONG_TYPE, name->place, "'%s' is not a %s from Tiled", path, type);
    return dio_dictionary_insert(&self->documents, key, strlen(key))->value.constant = root;
}

double number_in(reading *self, const dio_node *from, const char *key, double otherwise) {
    const dio_node *node = dio_node_find(from, key);
    double number;
    if (node && dio_node_number(node, &number) && fabs(number) <= LARGEST_NUMBER)
        return number;
    if (node)
        dio_report_expected(self->diagnostics, node,
                            dio_arena_format(self->arena, "a number within a billion for '%s'", key));
    return otherwise;
}

int64_t whole_in(reading *self, const dio_node *from, const char *key, int64_t least, int64_t most, int64_t otherwise) {
    const dio_node *node = dio_node_find(from, key);
    double number;
    if (node && dio_node_number(node, &number) && number >= (double)least && number <= (double)most &&
        number == floor(number))
        return (int64_t)number;
    if (node)
        dio_report_expected(
            self->diagnostics, node,
            dio_arena_format(self->arena, "a whole number from %" PRId64 " to %" PRId64 " for '%s'", least, most, key));
    return otherwise;
}

dio_vec2 pair_in(reading *self, const dio_node *from, const char *x, const char *y, dio_vec2 otherwise) {
    return (dio_vec2){(float)number_in(self, from, x, otherwise.x), (float)number_in(self, from, y, otherwise.y)};
}

bool flag_in(reading *self, const dio_node *from, const char *key, bool otherwise) {
    const dio_node *node = dio_node_find(from, key);
    bool flag;
    return node && dio_node_bool(node, &flag) ? flag : whole_in(self, from, key, 0, 1, otherwise);
}

const char *text_in(reading *self, const dio_node *from, const char *key, const char *otherwise) {
    const dio_node *node = dio_node_find(from, key);
    if (node && node->kind != DIO_NODE_SCALAR)
        dio_report_expected(self->diagnostics, node, dio_arena_format(self->arena, "text for '%s'", key));
    return node && node->kind == DIO_NODE_SCALAR ? node->text : otherwise;
}

int choice_in(reading *self, const dio_node *from, const char *key, const char *const *choices) {
    const char *given = text_in(self, from, key, "");
    dio_text known = {0};
    int found = *given ? -1 : 0;
    for (int i = 0; found < 0 && choices[i]; i++) {
        found = dio_same_key(given, choices[i]) ? i : -1;
        dio_text_format(&known, "%s%s", i ? ", " : "", choices[i]);
    }
    if (found < 0)
        dio_hint(self->diagnostics,
                 dio_report(self->diagnostics, DIO_UNKNOWN_NAME, dio_node_find(from, key)->place,
                            "the %s '%s' is not supported", key, given),
                 "use one of: %s", known.bytes);
    dio_text_free(&known);
    return found < 0 ? 0 : found;
}

uint32_t list_in(reading *self, const dio_node *from, const char *key, const dio_node **first) {
    const dio_node *list = dio_node_find(from, key), *wrong = list && list->kind != DIO_NODE_LIST ? list : NULL;
    for (uint32_t i = 0; list && !wrong && i < list->count; i++)
        wrong = list->items[i].kind == DIO_NODE_MAP ? NULL : &list->items[i];
    if (wrong)
        dio_report_expected(self->diagnostics, wrong, dio_arena_format(self->arena, "a list of maps for '%s'", key));
    *first = list && !wrong ? list->items : NULL;
    return *first ? list->count : 0;
}

// Tiled puts alpha first.
dio_color color_in(reading *self, const dio_node *from, const char *key) {
    const char *text = text_in(self, from, key, "");
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    bool good = !text[digits] && (digits == 6 || digits == 8);
    if (*text && !good)
        dio_report_expected(self->diagnostics, dio_node_find(from, key), "a colour, as #RRGGBB or #AARRGGBB");
    unsigned long bits = good ? strtoul(text, NULL, 16) | (digits == 6 ? 0xFF000000U : 0) : 0xFFFFFFFFU;
    return (dio_color){(float)(bits >> 16 & 255) / 255, (float)(bits >> 8 & 255) / 255, (float)(bits & 255) / 255,
                       (float)(bits >> 24) / 255};
}

bool require_field(reading *self, const dio_node *from, const char *key, const char *what) {
    bool found = dio_node_find(from, key);
    if (!found)
        dio_report(self->diagnostics, DIO_MISSING_KEY, from->place, "%s needs '%s'", what, key);
    return found;
}

// Older files leave the size out.
static dio_vec2 measure(reading *self, const char *path, dio_place place) {
    dio_pixels pixels;
    if (dio_measure_image(self->game, path, &pixels))
        return (dio_vec2){(float)pixels.width, (float)pixels.height};
    dio_report(self->diagnostics, DIO_MISSING_KEY, place, "the size of '%s' is not given, and cannot be read: %s", path,
               pixels.fault);
    return STAND_IN_SIZE;
}

const char *image_in(reading *self, const dio_node *from, dio_vec2 *size) {
    const dio_node *name = dio_node_find(from, "image"), *embedded = dio_node_find(from, "imagedata");
    if (embedded)
        dio_report(self->diagnostics, DIO_REFUSED, embedded->place,
                   "an image inside a map or a tileset is not supported; keep it in a file of its own");
    const char *path = *text_in(self, from, "image", "") ? read_path(self, name) : NULL;
    if (!path)
        return NULL;
    bool found = dio_find_asset(self->game, dio_arena_format(self->arena, "/%s", path), NULL);
    if (!found)
        dio_hint_asset(
            self->game, path, NULL,
            dio_report(self->diagnostics, DIO_MISSING_ASSET, name->place, "cannot find '%s'; a stand-in is used", path),
            self->diagnostics);
    *size = pair_in(self, from, "imagewidth", "imageheight", (dio_vec2){0});
    if (size->x <= 0 || size->y <= 0)
        *size = found ? measure(self, path, name->place) : STAND_IN_SIZE;
    if (!dio_node_find(from, "transparentcolor"))
        return path;
    dio_color clear = color_in(self, from, "transparentcolor");
    return dio_arena_format(self->arena, "%s#%02lx%02lx%02lx", path, lroundf(clear.r * 255), lroundf(clear.g * 255),
                            lroundf(clear.b * 255));
}

// Tiled 1.9 wrote `class`, and the versions before and after it `type`.
const dio_node *class_in(const dio_node *from) {
    const dio_node *name = dio_node_find(from, "class");
    name = name && name->count ? name : dio_node_find(from, "type");
    return name && name->kind == DIO_NODE_SCALAR && name->count ? name : NULL;
}
