// Finding nodes by their places, changing the text of scalars, and putting the file together again.
#include "editing.h"

#include "builder.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void add_spots(dio_editing *editing, const dio_node *node, const dio_entry *entry, const dio_spot *parent) {
    // What an alias or a merge key brings stands earlier in the file.
    const dio_spot *last = editing->spots.count ? editing->spots.items[editing->spots.count - 1] : NULL;
    if (last && node->place.start < (last == parent ? last->node->place.start : last->node->place.end))
        return;
    const dio_spot *spot = dio_arena_copy(&editing->arena, &(dio_spot){node, entry, parent}, sizeof *spot);
    DIO_PUSH(&editing->spots, spot);
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        add_spots(editing, &node->items[i], NULL, spot);
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++) {
        add_spots(editing, &node->entries[i].key, &node->entries[i], spot);
        add_spots(editing, &node->entries[i].value, &node->entries[i], spot);
    }
}

dio_editing *dio_editing_open(const dio_file *file, dio_format format, dio_diagnostics *diagnostics) {
    dio_editing *editing = dio_allocate(sizeof *editing);
    *editing = (dio_editing){.file = file, .format = format};
    const dio_node *documents = dio_parse_all(&editing->arena, file, format, diagnostics);
    if (!documents) {
        dio_editing_close(editing);
        return NULL;
    }
    for (uint32_t i = 0; i < documents->count; i++)
        add_spots(editing, &documents->items[i], NULL, NULL);
    return editing;
}

void dio_editing_close(dio_editing *editing) {
    if (!editing)
        return;
    free(editing->spots.items);
    free(editing->splices.items);
    free(editing->pieces.items);
    dio_arena_free(&editing->arena);
    free(editing);
}

const dio_spot *dio_editing_find(const dio_editing *editing, dio_place place) {
    uint32_t low = 0, high = editing->spots.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (editing->spots.items[middle]->node->place.start <= place.start)
            low = middle + 1;
        else
            high = middle;
    }
    const dio_spot *spot = low ? editing->spots.items[low - 1] : NULL;
    while (spot && spot->node->place.end < place.end)
        spot = spot->parent;
    return spot;
}

void add_splice(dio_editing *editing, uint32_t start, uint32_t end, dio_text *text) {
    const char *bytes = dio_arena_string(&editing->arena, dio_text_string(text), text->length);
    DIO_PUSH(&editing->splices, (splice){NULL, start, end, bytes, text->length});
    dio_text_free(text);
}

uint32_t content_start(const dio_editing *editing, const dio_node *node) {
    const char *text = editing->file->text, *at = text + node->place.start, *end = text + node->place.end;
    while (editing->format == DIO_YAML && at < end && (*at == '&' || *at == '!' || *at == '#')) {
        at += strcspn(at, *at == '#' ? "\r\n" : " \t\r\n");
        at += strspn(at, " \t\r\n");
    }
    return (uint32_t)((at < end ? at : end) - text);
}

static bool is_harmless(const char *text) {
    while (isalnum((uint8_t)*text) || (uint8_t)*text >= 0x80 || (*text && strchr("_-./", *text)))
        text++;
    return !*text;
}

static bool looks_like_text(const char *text) {
    dio_node node = {.kind = DIO_NODE_SCALAR, .text = text, .count = (uint32_t)strlen(text)};
    bool flag;
    double number;
    return *text && !dio_node_bool(&node, &flag) && !dio_node_number(&node, &number) && !dio_same_key(text, "null");
}

bool can_stand_plain(const char *text) {
    return is_harmless(text) && !has_yaml_escapes(text) && looks_like_text(text) && *text != '-' &&
           !dio_starts_with(text, "...");
}

void dio_edit_text(dio_editing *editing, const dio_node *scalar, uint32_t offset, uint32_t length, const char *text) {
    size_t size = strlen(text);
    const char *bytes = dio_arena_string(&editing->arena, text, size);
    DIO_PUSH(&editing->pieces, (splice){scalar, offset, offset + length, bytes, size});
}

static int compare_splices(const void *one, const void *other) {
    const splice *first = one, *second = other;
    if (first->scalar != second->scalar)
        return first->scalar->place.start < second->scalar->place.start ? -1 : 1;
    if (first->start != second->start || first->end != second->end)
        return first->start < second->start || (first->start == second->start && first->end < second->end) ? -1 : 1;
    return strcmp(first->bytes, second->bytes);
}

static void sort_splices(splice_list *list) {
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_splices);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (!kept || compare_splices(&list->items[kept - 1], &list->items[i]) != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static bool apply(const splice *splices, uint32_t count, const char *text, uint32_t length, dio_text *out) {
    uint32_t done = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (splices[i].start < done)
            return false;
        dio_text_append(out, text + done, splices[i].start - done);
        dio_text_append(out, splices[i].bytes, splices[i].length);
        done = splices[i].end;
    }
    dio_text_append(out, text + done, length - done);
    return true;
}

// Escapes and folded lines shift a scalar's characters in the file, but keep their order: a piece that is the third
// of its kind in the text is the third in the file, if both have as many. Returns its offset there, or UINT32_MAX.
static uint32_t find_in_file(const dio_editing *editing, const splice *piece) {
    const char *text = piece->scalar->text, *wanted = text + piece->start, *file = editing->file->text;
    uint32_t length = piece->end - piece->start, before = 0, total = 0, seen = 0, found = UINT32_MAX;
    for (uint32_t at = 0; at + length <= piece->scalar->count; at++)
        if (memcmp(text + at, wanted, length) == 0) {
            before += at < piece->start;
            total++;
        }
    for (uint32_t at = content_start(editing, piece->scalar); at + length <= piece->scalar->place.end; at++)
        if (memcmp(file + at, wanted, length) == 0 && seen++ == before)
            found = at;
    return seen == total ? found : UINT32_MAX;
}

// Whether the piece's characters can go into the scalar as it is quoted. `whole` is the scalar's new text.
static bool fits_quotes(const dio_editing *editing, const splice *piece, const char *whole) {
    char first = editing->file->text[content_start(editing, piece->scalar)];
    if (editing->format == DIO_MESSAGEPACK || has_yaml_escapes(piece->bytes))
        return false;
    if (first == '"' || first == '\'')
        return !strpbrk(piece->bytes, first == '"' ? "\"\\" : "'");
    return first == '|' || first == '>' ||
           (editing->format == DIO_YAML && is_harmless(piece->bytes) && looks_like_text(whole));
}

static bool splice_scalar(dio_editing *editing, const splice *pieces, uint32_t count) {
    const dio_node *scalar = pieces->scalar;
    dio_text whole = {0};
    bool good = apply(pieces, count, scalar->text, scalar->count, &whole), in_place = true;
    uint32_t first = editing->splices.count;
    for (uint32_t i = 0; good && in_place && i < count; i++) {
        splice moved = pieces[i];
        moved.scalar = NULL;
        moved.start = fits_quotes(editing, &pieces[i], whole.bytes) ? find_in_file(editing, &pieces[i]) : UINT32_MAX;
        moved.end = moved.start + pieces[i].end - pieces[i].start;
        in_place = moved.start != UINT32_MAX;
        DIO_PUSH(&editing->splices, moved);
    }
    if (!in_place) {
        editing->splices.count = first;
        dio_edit_replace(editing, scalar, dio_make_string(&editing->arena, whole.bytes));
    }
    dio_text_free(&whole);
    return good;
}

bool dio_editing_write(dio_editing *editing, dio_text *out) {
    bool good = true;
    sort_splices(&editing->pieces);
    const splice *pieces = editing->pieces.items;
    for (uint32_t first = 0, end = 0; first < editing->pieces.count; first = end) {
        while (end < editing->pieces.count && pieces[end].scalar == pieces[first].scalar)
            end++;
        good &= splice_scalar(editing, pieces + first, end - first);
    }
    editing->pieces.count = 0;
    sort_splices(&editing->splices);
    dio_text text = {0};
    good = good &&
           apply(editing->splices.items, editing->splices.count, editing->file->text, editing->file->length, &text);
    if (good)
        dio_file_encode(editing->file->encoding, dio_text_string(&text), text.length, out);
    dio_text_free(&text);
    return good;
}
