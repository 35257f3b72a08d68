// YAML, JSON and MessagePack as one tree with positions. A scalar keeps its characters: what they mean is decided
// later, by the type that is read from them.
#pragma once

#include <diorama/diagnostics.h>

DIO_BEGIN_API

typedef enum dio_format { DIO_YAML, DIO_JSON, DIO_MESSAGEPACK } dio_format;

typedef enum dio_node_kind {
    DIO_NODE_NULL,
    DIO_NODE_SCALAR,
    DIO_NODE_LIST,
    DIO_NODE_MAP,
    DIO_NODE_UNKNOWN, // stands for a parameter that has no value; readers pass over it without a word
} dio_node_kind;

// How a scalar was written, which settles its meaning only where no type does.
typedef enum dio_node_style {
    DIO_PLAIN,   // a number or a boolean if it looks like one
    DIO_QUOTED,  // text
    DIO_ID,      // an entity, by its id; only code makes these
    DIO_HANDLE,  // an entity, by its handle in decimal, which spares looking it up; only code makes these
    DIO_OFFERED, // the name of an instance's parameter that need not be used; only code makes these
    DIO_BLOCK,   // a list or a map that a draft is to give a line for each member, or a null that it is to leave empty
    DIO_ALIAS,   // a YAML alias as it stands; only drafts make these, and keep them to themselves
} dio_node_style;

typedef struct dio_node {
    dio_place place;
    union {
        const char *text;                // of a scalar or a null; terminated, and holds no zero byte
        const struct dio_node *items;    // of a list
        const struct dio_entry *entries; // of a map, in the order written
    };
    uint32_t count;       // of bytes, items or entries
    uint8_t kind;         // a dio_node_kind
    uint8_t style;        // a dio_node_style
    bool has_placeholder; // `$(` stands in it, at any depth
    bool is_argument;     // it took the place of a placeholder
} dio_node;

typedef struct dio_entry {
    dio_node key; // always a scalar
    dio_node value;
} dio_entry;

// By the extension; YAML unless it is `.json` or `.msgpack`.
dio_format dio_format_of(const char *path);

// Decodes a file's bytes into `arena`. Returns null, with a diagnostic, if they are not text in a known encoding.
dio_file *dio_file_decode(dio_arena *arena, const char *name, const void *bytes, size_t size, bool binary,
                          dio_diagnostics *diagnostics);
// Appends `text` in the given encoding: the inverse of decoding.
void dio_file_encode(dio_encoding encoding, const char *text, size_t length, dio_text *out);

// Returns the file's documents as a list in `arena`, or null if it cannot be read at all. A duplicate key is reported
// and left out, so that the rest can still be checked.
const dio_node *dio_parse_all(dio_arena *arena, const dio_file *file, dio_format format, dio_diagnostics *diagnostics);
// The same for a file that may hold only one document. An empty file gives a null node.
const dio_node *dio_parse(dio_arena *arena, const dio_file *file, dio_format format, dio_diagnostics *diagnostics);
// Parses text that is not in a file. The nodes have no place.
const dio_node *dio_parse_text(dio_arena *arena, const char *text, size_t length, dio_format format,
                               dio_diagnostics *diagnostics);

// Appends the tree. JSON takes one line unless `pretty`.
void dio_write_json(const dio_node *node, bool pretty, dio_text *out);
void dio_write_json_string(const char *text, size_t length, dio_text *out);
void dio_write_yaml(const dio_node *node, dio_text *out);
void dio_write_messagepack(const dio_node *node, dio_text *out);
// Whether the two are written as the same JSON.
bool dio_same_json(const dio_node *one, const dio_node *other);

// The value under exactly this key, or null; also null if `map` is null or not a map.
const dio_node *dio_node_find(const dio_node *map, const char *key);
// The same, comparing by dio_same_key.
const dio_entry *dio_node_find_key(const dio_node *map, const char *key);
// Whether a scalar reads as a boolean or a number, however it is quoted.
bool dio_node_bool(const dio_node *node, bool *value);
bool dio_node_number(const dio_node *node, double *value);
// A few words for an error message: "a list", or a scalar in quotes. `buffer` may hold the result.
const char *dio_node_describe(const dio_node *node, char buffer[DIO_MAX_NAME]);
// Reports that `what` was expected in place of the node, unless the node is unknown.
dio_diagnostic *dio_report_expected(dio_diagnostics *diagnostics, const dio_node *node, const char *what);

// The characters of a scalar, or of a bare `null` or `~`, which is text where text is expected. Otherwise null.
const char *dio_node_text(const dio_node *node);
// Where one thing or a list of them may stand: how many there are, and the first. Null is none.
uint32_t dio_node_several(const dio_node *node, const dio_node **first);
// Reports each key of the map that is not among `known`, which ends with a null, or that stands twice in different
// spellings. `what` names the map, as in "a component".
bool dio_node_check_keys(const dio_node *map, const char *const *known, const char *what, dio_diagnostics *diagnostics);

// Making nodes. Text is copied into the arena; a list or a map borrows its array.
dio_node dio_make_null(void);
dio_node dio_make_bool(bool value);
dio_node dio_make_integer(dio_arena *arena, int64_t value);
// A number that is not finite becomes null, since JSON has no spelling for it.
dio_node dio_make_number(dio_arena *arena, double value);
dio_node dio_make_string(dio_arena *arena, const char *text);
dio_node dio_make_list(const dio_node *items, uint32_t count);
dio_node dio_make_map(const dio_entry *entries, uint32_t count);
// These two grow a list or a map that they alone have filled, from a null or empty one.
void dio_list_node_add(dio_arena *arena, dio_node *list, dio_node item);
void dio_map_node_add(dio_arena *arena, dio_node *map, const char *key, dio_node value);
// A deep copy that has no places, and so does not depend on the original or its file.
dio_node dio_node_copy(dio_arena *arena, const dio_node *node);

DIO_END_API
