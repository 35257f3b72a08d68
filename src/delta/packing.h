// MessagePack with no tree in between, since a save may hold millions of entities. Reading checks nothing: the bytes
// must have passed packed_length.
#pragma once

#include "../base/bytes.h"

#include <diorama/document.h>

#include <string.h>

typedef struct packer {
    uint8_t *bytes;
    size_t length, capacity;
} packer;

// Text that need not be terminated.
typedef struct slice {
    const char *text;
    uint32_t length;
} slice;

// Where a value starts. Null stands for one that is absent.
typedef const uint8_t *packed;

typedef enum token_kind {
    TOKEN_NIL,
    TOKEN_BOOL,
    TOKEN_INTEGER,
    TOKEN_HUGE, // an integer above INT64_MAX, with its bits in `integer`
    TOKEN_REAL,
    TOKEN_TEXT,
    TOKEN_BYTES,
    TOKEN_LIST,
    TOKEN_MAP
} token_kind;

typedef struct token {
    token_kind kind;
    uint32_t count; // of items, entries or bytes
    union {
        int64_t integer;
        double real;
        const char *text;
    };
} token;

// How deep the values in a save nest, so that reading one can recurse.
enum { DEEPEST_PACKING = 1200 };

static inline slice slice_of(const char *text) {
    return (slice){text, (uint32_t)strlen(text)};
}

static inline bool same_slice(slice one, slice other) {
    return one.length == other.length && same_bytes(one.text, other.text, one.length);
}

static inline bool slice_is(slice one, const char *text) {
    return same_slice(one, slice_of(text));
}

void grow_packer(packer *out, size_t extra);

static inline uint8_t *pack_room(packer *out, size_t size) {
    if (!out->bytes || size > out->capacity - out->length)
        grow_packer(out, size);
    return out->bytes + (out->length += size) - size;
}

static inline void pack_raw(packer *out, const void *bytes, size_t size) {
    if (size)
        memcpy(pack_room(out, size), bytes, size);
}

static inline void pack_nil(packer *out) {
    *pack_room(out, 1) = 0xC0;
}

static inline void pack_bool(packer *out, bool value) {
    *pack_room(out, 1) = value ? 0xC3 : 0xC2;
}

void pack_integer(packer *out, int64_t value);
// Always nine bytes.
void pack_unsigned(packer *out, uint64_t value);
void pack_float(packer *out, float value);
// A list of at most 15, as a vector or a colour is.
void pack_floats(packer *out, const float *values, uint32_t count);
void pack_double(packer *out, double value);
void pack_text(packer *out, slice text);
// The same with one character in front.
void pack_signed_text(packer *out, char sign, slice text);
void pack_bytes(packer *out, const void *bytes, uint32_t size);
void pack_list(packer *out, uint32_t count);
void pack_map(packer *out, uint32_t count);
// Copies a value.
void pack_packed(packer *out, packed value);

// Nearly every key is short, and many are known to the compiler.
static inline void pack_string(packer *out, const char *text) {
    slice whole = slice_of(text);
    if (whole.length >= 32) {
        pack_text(out, whole);
        return;
    }
    uint8_t *to = pack_room(out, 1 + whole.length);
    *to = (uint8_t)(0xA0 | whole.length);
    memcpy(to + 1, whole.text, whole.length);
}

// A list or a map whose count is not known until it ends.
typedef struct open_pack {
    size_t start;
    uint32_t count;
} open_pack;

static inline open_pack begin_pack(packer *out) {
    pack_room(out, 1);
    return (open_pack){out->length - 1, 0};
}

static inline void pack_key(packer *out, open_pack *map, const char *key) {
    map->count++;
    pack_string(out, key);
}

// The same with the widest header, so that ending it moves nothing.
open_pack begin_long_list(packer *out);
void end_long_list(packer *out, open_pack list);
void end_list(packer *out, open_pack list);
void end_map(packer *out, open_pack map);

// The length of the value that the bytes start with, or 0 if they hold no whole one.
size_t packed_length(const uint8_t *bytes, size_t size);
token unpack_rare(packed *at);

// Steps over a scalar, or into a list or a map.
static inline token unpack(packed *at) {
    uint8_t first = **at;
    if (first >= 0xC0)
        return unpack_rare(at);
    ++*at;
    if (first < 0x80)
        return (token){TOKEN_INTEGER, .integer = first};
    if (first < 0xA0)
        return (token){first < 0x90 ? TOKEN_MAP : TOKEN_LIST, first & 0x0FU, {0}};
    *at += first & 0x1F;
    return (token){TOKEN_TEXT, first & 0x1FU, .text = (const char *)*at - (first & 0x1F)};
}

static inline token peek(packed at) {
    return at ? unpack(&at) : (token){TOKEN_NIL, 0, {0}};
}

// Reads what pack_floats wrote. Returns false, having read nothing, if the value is anything else.
bool unpack_floats(packed *at, float *values, uint32_t count);
// Where the value ends.
packed skip(packed at);

// Empty unless it is text.
static inline slice packed_text(packed at) {
    token read = peek(at);
    return read.kind == TOKEN_TEXT ? (slice){read.text, read.count} : (slice){"", 0};
}

// Zero unless it is an integer.
static inline uint64_t packed_number(packed at) {
    token read = peek(at);
    return read.kind == TOKEN_INTEGER || read.kind == TOKEN_HUGE ? (uint64_t)read.integer : 0;
}

// Goes through a list or a map, or through nothing if the value is of another kind.
typedef struct walk {
    uint32_t left;
    bool has_keys;
    slice key;
    packed value;
    packed next; // where `value` ends; whoever has read it all may say so, which spares skipping it
} walk;

static inline walk walk_of(packed at, token_kind kind) {
    token read = at ? unpack(&at) : (token){TOKEN_NIL, 0, {0}};
    return (walk){.left = read.kind == kind ? read.count : 0, .has_keys = kind == TOKEN_MAP, .next = at};
}

// After the last, `next` is where the list or the map ends.
static inline bool walk_on(walk *at) {
    if (!at->next && at->value)
        at->next = skip(at->value);
    if (!at->left || !at->next)
        return false;
    at->left--;
    at->value = at->next;
    if (at->has_keys) {
        at->key = packed_text(at->next);
        at->value = at->key.length ? (packed)at->key.text + at->key.length : skip(at->next);
    }
    at->next = NULL;
    return true;
}

// Null if the key is absent, or `map` is not a map.
packed packed_find(packed map, const char *key);
DIO_NEVER_NULL const char *packed_string(packed at, dio_arena *arena);

// Nodes keep whether they were quoted. An entity is packed as {"$entity": ID} by `pack_entity`, or as nil without one.
typedef void entity_packer(void *context, const dio_node *reference);
// Returns false if the node nests too deeply.
bool pack_node(packer *out, const dio_node *node, entity_packer *pack_entity, void *context, uint32_t depth);
// Every node gets the place.
dio_node unpack_node(packed *at, dio_place place, dio_arena *arena, uint32_t depth);
