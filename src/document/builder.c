#include "builder.h"

#include "../base/arena.h"
#include "../base/bytes.h"
#include "large_maps.h"

#include <stdlib.h>
#include <string.h>

// Below this many keys, comparing each pair is faster than hashing.
enum { FEW_KEYS = 16 };
enum { NODES_AHEAD = 2048 }; // in bytes

bool builder_too_deep(builder *tree, size_t start) {
    dio_report(tree->diagnostics, DIO_OVER_LIMIT, builder_place(tree, start, start + 1),
               "the document is nested deeper than the limit of %d levels", DIO_MAX_DOCUMENT_DEPTH);
    return false;
}

void builder_note_placeholder(builder *tree) {
    for (uint32_t level = tree->depth; level && !tree->pending.items[tree->open[level - 1]].has_placeholder; level--)
        tree->pending.items[tree->open[level - 1]].has_placeholder = true;
}

// The index of an earlier entry with the same key, or else `count`.
static uint32_t find_earlier(const dio_entry *entries, uint32_t count, const dio_node *key, dio_dictionary *index) {
    if (index) {
        dio_slot *slot = &dio_dictionary_insert(index, key->text, key->count)->value;
        if (!slot->number)
            slot->number = count + 1;
        return (uint32_t)slot->number - 1;
    }
    uint32_t at = 0;
    while (at < count && (entries[at].key.text[0] != key->text[0] || strcmp(entries[at].key.text, key->text) != 0))
        at++;
    return at;
}

// Leaves out, and reports, the entries whose keys cannot stand. Returns how many are left.
__attribute__((noinline)) static uint32_t settle_keys(builder *tree, dio_entry *entries, uint32_t count) {
    dio_dictionary index = {0};
    if (count > FEW_KEYS)
        reserve_words(&index, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        prefetch_keys(&index, entries, i, count);
        dio_node *key = &entries[i].key;
        if (key->kind == DIO_NODE_LIST || key->kind == DIO_NODE_MAP) {
            dio_report_expected(tree->diagnostics, key, "a name as the key");
            continue;
        }
        key->kind = DIO_NODE_SCALAR;
        uint32_t earlier = find_earlier(entries, kept, key, count > FEW_KEYS ? &index : NULL);
        if (earlier < kept)
            dio_report_duplicate(tree->diagnostics, "key", key->text, entries[earlier].key.place, key->place);
        else if (kept++ != i)
            entries[kept - 1] = entries[i];
    }
    if (count > FEW_KEYS)
        dio_dictionary_free(&index);
    return kept;
}

// True for most maps: their keys are scalars, and a glance at each tells them apart.
static bool has_distinct_keys(const dio_entry *entries, uint32_t count) {
    uint64_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        const dio_node *key = &entries[i].key;
        if (key->kind != DIO_NODE_SCALAR)
            return false;
        uint64_t bit = (uint64_t)1 << glance_at(key->text, key->count) % 64;
        if (seen & bit)
            return false;
        seen |= bit;
    }
    return true;
}

void builder_close(builder *tree, size_t end) {
    dio_node *container = builder_container(tree);
    uint32_t filled = builder_filled(tree);
    tree->pending.count = tree->open[--tree->depth] + 1;
    dio_entry *entries = (dio_entry *)(container + 1);
    if (container->kind == DIO_NODE_MAP && !has_distinct_keys(entries, filled / 2))
        filled = 2 * settle_keys(tree, entries, filled / 2);
    container->count = container->kind == DIO_NODE_MAP ? filled / 2 : filled;
    container->place.end = (uint32_t)end;
    size_t size = filled * sizeof(dio_node);
    char *kept = arena_take(tree->arena, size);
    container->items = memcpy(kept, entries, size);
    // The nodes to come will follow these, in memory that is not in the cache yet.
    prefetch_bytes(kept + NODES_AHEAD, size < NODES_AHEAD ? size : 0);
}

dio_format dio_format_of(const char *path) {
    return dio_ends_with(path, ".json") ? DIO_JSON : dio_ends_with(path, ".msgpack") ? DIO_MESSAGEPACK : DIO_YAML;
}

static const dio_node *read_documents(builder *tree, dio_format format) {
    format = tree->file->encoding == DIO_BINARY ? DIO_MESSAGEPACK : format;
    bool read = format == DIO_JSON ? read_json(tree) : format == DIO_YAML ? read_yaml(tree) : read_messagepack(tree);
    dio_node *documents = NULL;
    if (read) {
        documents = dio_arena_allocate(tree->arena, sizeof *documents);
        *documents =
            dio_make_list(dio_arena_copy(tree->arena, tree->pending.items, tree->pending.count * sizeof(dio_node)),
                          tree->pending.count);
        documents->place = (dio_place){tree->file, 0, tree->file->length};
    }
    free(tree->pending.items);
    return documents;
}

const dio_node *dio_parse_all(dio_arena *arena, const dio_file *file, dio_format format, dio_diagnostics *diagnostics) {
    return read_documents(&(builder){.arena = arena, .file = file, .diagnostics = diagnostics}, format);
}

const dio_node *parse_as_written(dio_arena *arena, const dio_file *file, dio_format format, bool *has_aliases,
                                 dio_diagnostics *diagnostics) {
    builder tree = {.arena = arena, .file = file, .diagnostics = diagnostics, .keeps_aliases = true};
    const dio_node *documents = read_documents(&tree, format);
    *has_aliases = tree.has_aliases;
    return documents;
}

const dio_node *dio_parse(dio_arena *arena, const dio_file *file, dio_format format, dio_diagnostics *diagnostics) {
    const dio_node *documents = dio_parse_all(arena, file, format, diagnostics);
    if (!documents)
        return NULL;
    const dio_node *found = NULL;
    for (uint32_t i = 0; i < documents->count; i++) {
        const dio_node *document = &documents->items[i];
        if (document->kind == DIO_NODE_NULL && !document->count)
            continue;
        if (found) {
            dio_report(diagnostics, DIO_BAD_SYNTAX, document->place,
                       "a second document starts here; only one is allowed");
            return NULL;
        }
        found = document;
    }
    dio_node empty = {.place.file = file, .text = ""};
    return found ? found : dio_arena_copy(arena, &empty, sizeof empty);
}

const dio_node *dio_parse_text(dio_arena *arena, const char *text, size_t length, dio_format format,
                               dio_diagnostics *diagnostics) {
    dio_arena scratch = {0};
    const dio_file *file = dio_file_decode(&scratch, "<text>", text, length, format == DIO_MESSAGEPACK, diagnostics);
    const dio_node *root = file ? dio_parse(&scratch, file, format, diagnostics) : NULL;
    if (root) {
        dio_node copy = dio_node_copy(arena, root);
        root = dio_arena_copy(arena, &copy, sizeof copy);
    }
    dio_arena_free(&scratch);
    return root;
}
