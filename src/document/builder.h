// Assembles the tree for all three readers: they say what they meet, in order, and the limit on nesting and the rules
// for keys are enforced here, once.
#pragma once

#include <diorama/document.h>

typedef struct builder {
    dio_arena *arena;
    const dio_file *file;
    dio_diagnostics *diagnostics;
    DIO_ARRAY(dio_node) pending; // the finished documents, then each open container followed by its contents so far
    uint32_t open[DIO_MAX_DOCUMENT_DEPTH]; // where each open container stands in `pending`
    uint32_t depth;
    bool keeps_aliases, has_aliases; // of YAML, `<<` keys among them; they are kept as they stand, rather than followed
} builder;

static inline dio_place builder_place(const builder *tree, size_t start, size_t end) {
    return (dio_place){tree->file, (uint32_t)start, (uint32_t)end};
}

// Marks the open containers as having a placeholder in them.
void builder_note_placeholder(builder *tree);

static inline void builder_add(builder *tree, dio_node node) {
    if (node.has_placeholder)
        builder_note_placeholder(tree);
    DIO_PUSH(&tree->pending, node);
}

// Adds an empty node for the caller to fill in, which is much faster than copying one that has just been written.
static inline dio_node *builder_start(builder *tree, dio_node_kind kind, size_t start, size_t end) {
    if (tree->pending.count == tree->pending.capacity)
        DIO_RESERVE(&tree->pending, tree->pending.count + 1);
    dio_node *node = &tree->pending.items[tree->pending.count++];
    node->place = builder_place(tree, start, end);
    node->text = NULL;
    node->count = 0;
    node->kind = (uint8_t)kind;
    node->style = DIO_PLAIN;
    node->has_placeholder = node->is_argument = false;
    return node;
}

// The innermost open container, and how many nodes it has so far; a map counts its keys too.
static inline dio_node *builder_container(const builder *tree) {
    return &tree->pending.items[tree->open[tree->depth - 1]];
}

static inline uint32_t builder_filled(const builder *tree) {
    return tree->pending.count - tree->open[tree->depth - 1] - 1;
}

// Reports it, and returns false.
bool builder_too_deep(builder *tree, size_t start);

// Returns false if reading cannot go on.
static inline bool builder_open(builder *tree, dio_node_kind kind, size_t start) {
    if (tree->depth == DIO_MAX_DOCUMENT_DEPTH)
        return builder_too_deep(tree, start);
    tree->open[tree->depth++] = tree->pending.count;
    builder_start(tree, kind, start, start);
    return true;
}

void builder_close(builder *tree, size_t end);

// Each reader leaves the file's documents in `pending`.
bool read_yaml(builder *tree);
bool read_json(builder *tree);
bool read_messagepack(builder *tree);

// Reports the slips in unquoted YAML text that is about to be added. Returns false if reading cannot go on.
bool check_plain_scalar(builder *tree, const dio_node *node);

// As dio_parse_all, with each YAML alias as a scalar of the style DIO_ALIAS, and each `<<` as a plain key.
const dio_node *parse_as_written(dio_arena *arena, const dio_file *file, dio_format format, bool *has_aliases,
                                 dio_diagnostics *diagnostics);

// Whether the text is a null in YAML, unless it is quoted.
bool spells_null(const char *text);
// Whether the text is a number exactly as JSON spells them.
bool is_json_number(const char *text);
// A boolean as every format spells it, as opposed to YAML's `yes` and `On`.
bool is_json_bool(const char *text);
// Whether the text has characters that can stand in YAML only as escapes.
bool has_yaml_escapes(const char *text);
void write_yaml_quoted(const dio_node *node, dio_text *out);
