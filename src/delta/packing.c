#include "packing.h"

#include <diorama/values.h>

#include <inttypes.h>
#include <math.h>

// The first byte of a value. Where a kind has several widths, this is the narrowest, and the others follow it.
enum {
    SMALL_MAP = 0x80,
    SMALL_LIST = 0x90,
    SMALL_TEXT = 0xA0,
    NIL = 0xC0,
    NO = 0xC2,
    BYTES_8 = 0xC4,
    FLOAT_32 = 0xCA,
    UNSIGNED_8 = 0xCC,
    SIGNED_8 = 0xD0,
    TEXT_8 = 0xD9,
    LIST_16 = 0xDC,
    MAP_16 = 0xDE,
    SMALL_NEGATIVE = 0xE0,
};

// As in any MessagePack that the engine writes, short text with the longest header was not quoted.
enum { PLAIN_TEXT = TEXT_8 + 2, LONGEST_PLAIN = 0xFFFF };

#define FLOAT_SIZE (1 + sizeof(float))

void grow_packer(packer *out, size_t extra) {
    out->capacity = 2 * out->capacity + extra + 4096;
    out->bytes = dio_reallocate(out->bytes, out->capacity);
}

static inline void put_number(uint8_t *to, uint8_t first, uint64_t number, size_t size) {
    to[0] = first;
    for (size_t i = 0; i < size; i++)
        to[size - i] = (uint8_t)(number >> 8 * i);
}

static inline uint64_t get_number(packed from, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | from[i];
    return number;
}

static inline void pack_number(packer *out, int first, uint64_t number, size_t size) {
    put_number(pack_room(out, 1 + size), (uint8_t)first, number, size);
}

void pack_integer(packer *out, int64_t value) {
    if (value >= -32 && value < 128)
        *pack_room(out, 1) = (uint8_t)value;
    else if (value == (int16_t)value)
        pack_number(out, SIGNED_8 + 1, (uint64_t)value, 2);
    else if (value == (int32_t)value)
        pack_number(out, SIGNED_8 + 2, (uint64_t)value, 4);
    else
        pack_number(out, SIGNED_8 + 3, (uint64_t)value, 8);
}

void pack_unsigned(packer *out, uint64_t value) {
    pack_number(out, UNSIGNED_8 + 3, value, 8);
}

void pack_float(packer *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    pack_number(out, FLOAT_32, bits, 4);
}

void pack_floats(packer *out, const float *values, uint32_t count) {
    uint8_t *to = pack_room(out, 1 + count * FLOAT_SIZE);
    *to++ = (uint8_t)(SMALL_LIST | count);
    for (uint32_t i = 0, bits; i < count; i++, to += FLOAT_SIZE) {
        memcpy(&bits, &values[i], sizeof bits);
        put_number(to, FLOAT_32, bits, sizeof bits);
    }
}

void pack_double(packer *out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    pack_number(out, FLOAT_32 + 1, bits, 8);
}

static void pack_text_length(packer *out, uint32_t length) {
    if (length < 32)
        *pack_room(out, 1) = (uint8_t)(SMALL_TEXT | length);
    else if (length <= UINT16_MAX)
        pack_number(out, TEXT_8 + (length > UINT8_MAX), length, length > UINT8_MAX ? 2 : 1);
    else
        pack_number(out, TEXT_8 + 2, length, 4);
}

void pack_text(packer *out, slice text) {
    pack_text_length(out, text.length);
    pack_raw(out, text.text, text.length);
}

void pack_signed_text(packer *out, char sign, slice text) {
    pack_text_length(out, text.length + 1);
    char *to = (char *)pack_room(out, 1 + (size_t)text.length);
    *to = sign;
    copy_value(to + 1, text.text, text.length);
}

void pack_bytes(packer *out, const void *bytes, uint32_t size) {
    pack_number(out, BYTES_8 + 2, size, 4);
    pack_raw(out, bytes, size);
}

static void end_pack(packer *out, open_pack open, int small, int wide) {
    if (open.count < 16) {
        out->bytes[open.start] = (uint8_t)(small | (int)open.count);
        return;
    }
    size_t size = open.count > UINT16_MAX ? 4 : 2, contents = out->length - open.start - 1;
    pack_room(out, size);
    memmove(out->bytes + open.start + 1 + size, out->bytes + open.start + 1, contents);
    put_number(out->bytes + open.start, (uint8_t)(wide + (size == 4)), open.count, size);
}

void end_list(packer *out, open_pack list) {
    end_pack(out, list, SMALL_LIST, LIST_16);
}

void end_map(packer *out, open_pack map) {
    end_pack(out, map, SMALL_MAP, MAP_16);
}

open_pack begin_long_list(packer *out) {
    pack_room(out, 5);
    return (open_pack){out->length - 5, 0};
}

void end_long_list(packer *out, open_pack list) {
    put_number(out->bytes + list.start, LIST_16 + 1, list.count, 4);
}

void pack_list(packer *out, uint32_t count) {
    end_list(out, (open_pack){begin_pack(out).start, count});
}

void pack_map(packer *out, uint32_t count) {
    end_map(out, (open_pack){begin_pack(out).start, count});
}

void pack_packed(packer *out, packed value) {
    if (value)
        pack_raw(out, value, (size_t)(skip(value) - value));
    else
        pack_nil(out);
}

// How many bytes follow each first byte from NIL on, before any contents; -1 where saves never have it.
static const int8_t header_sizes[SMALL_NEGATIVE - NIL] = {0, -1, 0, 0, 1,  2,  4,  -1, -1, -1, 4, 8, 1, 2, 4, 8,
                                                          1, 2,  4, 8, -1, -1, -1, -1, -1, 1,  2, 4, 2, 4, 2, 4};

static inline token unpack_float(packed *at) {
    uint32_t bits = (uint32_t)get_number(*at + 1, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    *at += 5;
    return (token){TOKEN_REAL, .real = value};
}

bool unpack_floats(packed *at, float *values, uint32_t count) {
    packed item = *at + 1;
    if (**at != (SMALL_LIST | count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (item[i * FLOAT_SIZE] != FLOAT_32)
            return false;
    for (size_t i = 0; i < count; i++, item += FLOAT_SIZE) {
        uint32_t bits = (uint32_t)get_number(item + 1, sizeof bits);
        memcpy(&values[i], &bits, sizeof bits);
    }
    *at = item;
    return true;
}

token unpack_rare(packed *at) {
    uint8_t first = **at;
    if (first == FLOAT_32)
        return unpack_float(at);
    size_t size = first < SMALL_NEGATIVE ? (size_t)header_sizes[first - NIL] : 0;
    uint64_t number = get_number(*at + 1, size), sign = size ? (uint64_t)1 << (8 * size - 1) : 0;
    *at += 1 + size;
    token read = {TOKEN_INTEGER, .integer = (int64_t)number};
    if (first >= SMALL_NEGATIVE) {
        read.integer = first - 0x100;
    } else if (first >= LIST_16) {
        read = (token){first >= MAP_16 ? TOKEN_MAP : TOKEN_LIST, (uint32_t)number, {0}};
    } else if (first >= TEXT_8 || (first >= BYTES_8 && first < FLOAT_32)) {
        read = (token){first >= TEXT_8 ? TOKEN_TEXT : TOKEN_BYTES, (uint32_t)number, .text = (const char *)*at};
        *at += number;
    } else if (first >= SIGNED_8) {
        read.integer = (int64_t)((number ^ sign) - sign);
    } else if (first >= UNSIGNED_8) {
        read.kind = number > INT64_MAX ? TOKEN_HUGE : TOKEN_INTEGER;
    } else if (first > FLOAT_32) {
        read.kind = TOKEN_REAL;
        memcpy(&read.real, &number, sizeof read.real);
    } else {
        read = (token){first == NIL ? TOKEN_NIL : TOKEN_BOOL, .integer = first > NO};
    }
    return read;
}

// Steps over one token whose first byte alone gives its length, and adds the values inside it to `pending`.
static inline bool step_over_small(size_t *done, uint8_t first, uint64_t *pending) {
    if (first < SMALL_MAP) {
        *done += 1;
    } else if (first < SMALL_TEXT) {
        *done += 1;
        *pending += (first & 0x0FU) << (first < SMALL_LIST);
    } else if (first < NIL) {
        *done += 1 + (first & 0x1FU);
    } else if (first == FLOAT_32) {
        *done += FLOAT_SIZE;
    }
    return first < NIL || first == FLOAT_32;
}

static void step_over_rare(const uint8_t *bytes, size_t *done, uint64_t *pending) {
    packed at = bytes + *done;
    token read = unpack_rare(&at);
    *done = (size_t)((uintptr_t)at - (uintptr_t)bytes);
    *pending += read.kind == TOKEN_MAP ? 2 * (uint64_t)read.count : read.kind == TOKEN_LIST ? read.count : 0;
}

packed skip(packed at) {
    size_t done = 0;
    for (uint64_t pending = 1; pending; pending--)
        if (!step_over_small(&done, at[done], &pending))
            step_over_rare(at, &done, &pending);
    return at + done;
}

size_t packed_length(const uint8_t *bytes, size_t size) {
    size_t done = 0;
    for (uint64_t pending = 1; pending; pending--) {
        if (done >= size)
            return 0;
        uint8_t first = bytes[done];
        if (step_over_small(&done, first, &pending))
            continue;
        int header = first < SMALL_NEGATIVE ? header_sizes[first - NIL] : 0;
        if (header < 0 || (size_t)header >= size - done || pending > size)
            return 0;
        step_over_rare(bytes, &done, &pending);
    }
    return done <= size ? done : 0;
}

packed packed_find(packed map, const char *key) {
    for (walk entry = walk_of(map, TOKEN_MAP); walk_on(&entry);)
        if (slice_is(entry.key, key))
            return entry.value;
    return NULL;
}

const char *packed_string(packed at, dio_arena *arena) {
    slice text = packed_text(at);
    return dio_arena_string(arena, text.text, text.length);
}

static void pack_scalar(packer *out, const dio_node *node, entity_packer *pack_entity, void *context) {
    bool is_entity = node->style == DIO_ID || node->style == DIO_HANDLE;
    if (is_entity && pack_entity) {
        pack_entity(context, node);
    } else if (is_entity) {
        pack_nil(out);
    } else if (node->style == DIO_PLAIN) {
        pack_number(out, PLAIN_TEXT, node->count, 4);
        pack_raw(out, node->text, node->count);
    } else {
        pack_text(out, (slice){node->text, node->count});
    }
}

bool pack_node(packer *out, const dio_node *node, entity_packer *pack_entity, void *context, uint32_t depth) {
    if (node->kind == DIO_NODE_SCALAR) {
        pack_scalar(out, node, pack_entity, context);
        return true;
    }
    if ((node->kind != DIO_NODE_LIST && node->kind != DIO_NODE_MAP) || depth >= DEEPEST_PACKING) {
        pack_nil(out);
        return depth < DEEPEST_PACKING;
    }
    bool is_map = node->kind == DIO_NODE_MAP, whole = true;
    (is_map ? pack_map : pack_list)(out, node->count);
    for (uint32_t i = 0; i < node->count; i++) {
        if (is_map)
            pack_text(out, (slice){node->entries[i].key.text, node->entries[i].key.count});
        whole &= pack_node(out, is_map ? &node->entries[i].value : &node->items[i], pack_entity, context, depth + 1);
    }
    return whole;
}

static dio_node text_node(slice text, dio_node_style style, dio_arena *arena) {
    const char *copy = dio_arena_string(arena, text.text, text.length);
    return (dio_node){.kind = DIO_NODE_SCALAR, .style = (uint8_t)style, .text = copy, .count = (uint32_t)strlen(copy)};
}

static dio_node scalar_node(uint8_t first, token read, dio_arena *arena) {
    char digits[DIO_NUMBER_TEXT];
    switch (read.kind) {
    case TOKEN_BOOL: return dio_make_bool(read.integer);
    case TOKEN_INTEGER: return dio_make_integer(arena, read.integer);
    case TOKEN_HUGE:
        return text_node(slice_of(dio_arena_format(arena, "%" PRIu64, (uint64_t)read.integer)), DIO_PLAIN, arena);
    case TOKEN_REAL:
        if (first != FLOAT_32 || !isfinite(read.real))
            return dio_make_number(arena, read.real);
        return text_node((slice){digits, (uint32_t)dio_print_float((float)read.real, digits)}, DIO_PLAIN, arena);
    case TOKEN_TEXT:
        return text_node((slice){read.text, read.count},
                         first == PLAIN_TEXT && read.count <= LONGEST_PLAIN ? DIO_PLAIN : DIO_QUOTED, arena);
    default: return dio_make_null();
    }
}

static dio_node unpack_contents(packed *at, token read, dio_place place, dio_arena *arena, uint32_t depth) {
    if (read.kind == TOKEN_LIST) {
        dio_node *items = dio_arena_allocate(arena, read.count * sizeof *items);
        for (uint32_t i = 0; i < read.count; i++)
            items[i] = unpack_node(at, place, arena, depth + 1);
        return dio_make_list(items, read.count);
    }
    dio_entry *entries = dio_arena_allocate(arena, read.count * sizeof *entries);
    for (uint32_t i = 0; i < read.count; i++) {
        packed key = *at;
        *at = skip(key);
        entries[i].key = text_node(packed_text(key), DIO_PLAIN, arena);
        entries[i].key.place = place;
        entries[i].value = unpack_node(at, place, arena, depth + 1);
    }
    if (read.count != 1 || strcmp(entries->key.text, "$entity") != 0 || entries->value.kind > DIO_NODE_SCALAR)
        return dio_make_map(entries, read.count);
    if (entries->value.kind == DIO_NODE_SCALAR)
        entries->value.style = DIO_ID;
    return entries->value;
}

dio_node unpack_node(packed *at, dio_place place, dio_arena *arena, uint32_t depth) {
    packed start = *at;
    token read = unpack(at);
    dio_node node = scalar_node(*start, read, arena);
    if (read.kind >= TOKEN_LIST && depth < DEEPEST_PACKING)
        node = unpack_contents(at, read, place, arena, depth);
    else if (read.kind >= TOKEN_LIST)
        *at = skip(start);
    node.place = place;
    return node;
}
