// MessagePack, both ways, through libmpack's tokens.
//
// A plain scalar such as `1.10` or `yes` is text in a string field and a number or a boolean elsewhere, which no
// MessagePack type says. It is written as a string with a longer header than it needs: other programs see a string,
// and this reader sees that it was not quoted.
#include "builder.h"
#include "packed.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <mpack.h>

enum { LONGEST_STRING_HEADER = 0xDB, NEEDS_LONGEST_HEADER = 0x10000 };
enum { LONGEST_LIST_HEADER = 0xDD, LONGEST_MAP_HEADER = 0xDF };

typedef struct pack_reader {
    builder *tree;
    const char *at;
    size_t left;
} pack_reader;

static size_t offset_of(const pack_reader *reader) {
    return (size_t)(reader->at - reader->tree->file->text);
}

static bool fail(const pack_reader *reader, size_t start, const char *message) {
    dio_report(reader->tree->diagnostics, DIO_BAD_SYNTAX, builder_place(reader->tree, start, start), "%s", message);
    return false;
}

// A whole number keeps a `.0`, so that it is still a float when it is written again.
static size_t print_real(double number, char text[DIO_NUMBER_TEXT]) {
    size_t length = (double)(float)number == number ? dio_print_float((float)number, text) : 0;
    double again = 0;
    if (!length || !dio_parse_number(text, &again) || again != number)
        length = dio_print_double(number, text);
    if (strpbrk(text, ".e"))
        return length;
    memcpy(text + length, ".0", sizeof ".0");
    return length + 2;
}

static dio_node real_node(dio_arena *arena, mpack_token_t token) {
    double number = mpack_unpack_float(token);
    char text[DIO_NUMBER_TEXT];
    size_t length = print_real(number, text);
    if (token.length == sizeof(float) && number != floor(number))
        length = dio_print_float((float)number, text);
    return (dio_node){
        .kind = DIO_NODE_SCALAR, .text = dio_arena_string(arena, text, length), .count = (uint32_t)length};
}

static bool read_string(pack_reader *reader, size_t start, uint32_t length, dio_node *node) {
    if (length > reader->left)
        return fail(reader, start, "the MessagePack data is cut short");
    const char *text = dio_arena_string(reader->tree->arena, reader->at, length);
    if (dio_utf8_valid_length(text, strlen(text)) != length)
        return fail(reader, start, "a string is not valid UTF-8, or holds a zero byte");
    bool plain = (uint8_t)reader->tree->file->text[start] == LONGEST_STRING_HEADER && length < NEEDS_LONGEST_HEADER;
    *node = (dio_node){.kind = plain && spells_null(text) ? DIO_NODE_NULL : DIO_NODE_SCALAR,
                       .style = plain ? DIO_PLAIN : DIO_QUOTED,
                       .text = text,
                       .count = length,
                       .has_placeholder = strstr(text, "$(") != NULL};
    reader->at += length;
    reader->left -= length;
    return true;
}

static bool read_scalar(pack_reader *reader, size_t start, mpack_token_t token, dio_node *node) {
    dio_arena *arena = reader->tree->arena;
    switch (token.type) {
    case MPACK_TOKEN_NIL: *node = dio_make_null(); return true;
    case MPACK_TOKEN_BOOLEAN: *node = dio_make_bool(mpack_unpack_boolean(token)); return true;
    case MPACK_TOKEN_SINT: *node = dio_make_integer(arena, mpack_unpack_sint(token)); return true;
    case MPACK_TOKEN_UINT:
        *node = dio_make_string(arena, dio_arena_format(arena, "%llu", mpack_unpack_uint(token)));
        node->style = DIO_PLAIN;
        return true;
    case MPACK_TOKEN_FLOAT:
        if (!isfinite(mpack_unpack_float(token)))
            return fail(reader, start, "a number is infinite, or not a number");
        *node = real_node(arena, token);
        return true;
    case MPACK_TOKEN_STR: return read_string(reader, start, token.length, node);
    default: return fail(reader, start, "binary and extension values have no meaning in a document");
    }
}

static bool read_value(pack_reader *reader) {
    size_t start = offset_of(reader);
    mpack_tokbuf_t tokens = MPACK_TOKBUF_INITIAL_VALUE;
    mpack_token_t token;
    int status = reader->left ? mpack_read(&tokens, &reader->at, &reader->left, &token) : MPACK_EOF;
    if (status != MPACK_OK)
        return fail(reader, start,
                    status == MPACK_EOF ? "the MessagePack data is cut short" : "this is not MessagePack");
    if (token.type != MPACK_TOKEN_ARRAY && token.type != MPACK_TOKEN_MAP) {
        dio_node node;
        if (!read_scalar(reader, start, token, &node))
            return false;
        node.place = builder_place(reader->tree, start, offset_of(reader));
        builder_add(reader->tree, node);
        return true;
    }
    uint64_t contents = (uint64_t)token.length * (token.type == MPACK_TOKEN_MAP ? 2 : 1);
    if (!builder_open(reader->tree, token.type == MPACK_TOKEN_MAP ? DIO_NODE_MAP : DIO_NODE_LIST, start))
        return false;
    while (contents--)
        if (!read_value(reader))
            return false;
    builder_close(reader->tree, offset_of(reader));
    return true;
}

bool read_messagepack(builder *tree) {
    pack_reader reader = {tree, tree->file->text, tree->file->length};
    do {
        if (!read_value(&reader))
            return false;
    } while (reader.left);
    return true;
}

static void put_token(mpack_token_t token, dio_text *out) {
    mpack_tokbuf_t tokens = MPACK_TOKBUF_INITIAL_VALUE;
    char bytes[MPACK_MAX_TOKEN_LEN + 1], *end = bytes;
    size_t room = sizeof bytes;
    mpack_write(&tokens, &end, &room, &token);
    dio_text_append(out, bytes, (size_t)(end - bytes));
}

// Only where reading it back gives the same characters.
static bool put_number(const char *text, dio_text *out) {
    if (!is_json_number(text))
        return false;
    errno = 0;
    if (!strpbrk(text, ".eE") && strcmp(text, "-0") != 0) {
        mpack_token_t token =
            *text == '-' ? mpack_pack_sint(strtoll(text, NULL, 10)) : mpack_pack_uint(strtoull(text, NULL, 10));
        if (errno)
            return false;
        put_token(token, out);
        return true;
    }
    double number = 0;
    dio_parse_number(text, &number);
    if (!isfinite(number))
        return false;
    dio_arena scratch = {0};
    bool same = strcmp(real_node(&scratch, mpack_pack_float(number)).text, text) == 0;
    dio_arena_free(&scratch);
    if (same)
        put_token(mpack_pack_float(number), out);
    return same;
}

static void put_string(const dio_node *node, bool plain, dio_text *out) {
    if (plain && node->count < NEEDS_LONGEST_HEADER) {
        uint8_t header[] = {LONGEST_STRING_HEADER, 0, 0, (uint8_t)(node->count >> 8), node->count & 0xFF};
        dio_text_append(out, header, sizeof header);
    } else {
        put_token(mpack_pack_str(node->count), out);
    }
    dio_text_append(out, node->text, node->count);
}

static void put_scalar(const dio_node *node, dio_text *out) {
    bool plain = node->style == DIO_PLAIN, flag;
    double number;
    if (plain && is_json_bool(node->text))
        put_token(mpack_pack_boolean(node->text[0] == 't'), out);
    else if (!plain || !put_number(node->text, out))
        put_string(node,
                   plain && (node->has_placeholder || dio_node_bool(node, &flag) || dio_node_number(node, &number)),
                   out);
}

void dio_write_messagepack(const dio_node *node, dio_text *out) {
    switch (node->kind) {
    case DIO_NODE_SCALAR: put_scalar(node, out); break;
    case DIO_NODE_LIST:
        put_token(mpack_pack_array(node->count), out);
        for (uint32_t i = 0; i < node->count; i++)
            dio_write_messagepack(&node->items[i], out);
        break;
    case DIO_NODE_MAP:
        put_token(mpack_pack_map(node->count), out);
        for (uint32_t i = 0; i < node->count; i++) {
            put_string(&node->entries[i].key, false, out);
            dio_write_messagepack(&node->entries[i].value, out);
        }
        break;
    default: put_token(mpack_pack_nil(), out);
    }
}

bool is_packed_document(const void *bytes, size_t size) {
    const uint8_t *start = bytes;
    return size >= 2 && (start[0] == LONGEST_LIST_HEADER || start[0] == LONGEST_MAP_HEADER) && !start[1];
}

// Unlike put_scalar, it keeps all that a reader could notice: that a word was not quoted, and how a null was spelt.
static void put_exact_scalar(const dio_node *node, bool is_key, dio_text *out) {
    bool plain = node->style == DIO_PLAIN;
    if (node->kind == DIO_NODE_NULL && !plain)
        put_token(mpack_pack_nil(), out);
    else if (plain && !is_key && is_json_bool(node->text))
        put_token(mpack_pack_boolean(node->text[0] == 't'), out);
    else if (!plain || is_key || !put_number(node->text, out))
        put_string(node, plain, out);
}

static void put_exactly(const dio_node *node, bool is_first, dio_text *out) {
    bool is_map = node->kind == DIO_NODE_MAP;
    if (!is_map && node->kind != DIO_NODE_LIST) {
        put_exact_scalar(node, false, out);
        return;
    }
    uint8_t longest[] = {is_map ? LONGEST_MAP_HEADER : LONGEST_LIST_HEADER, (uint8_t)(node->count >> 24),
                         (uint8_t)(node->count >> 16), (uint8_t)(node->count >> 8), (uint8_t)node->count};
    if (is_first)
        dio_text_append(out, longest, sizeof longest);
    else
        put_token(is_map ? mpack_pack_map(node->count) : mpack_pack_array(node->count), out);
    for (uint32_t i = 0; i < node->count; i++) {
        if (is_map)
            put_exact_scalar(&node->entries[i].key, true, out);
        put_exactly(is_map ? &node->entries[i].value : &node->items[i], false, out);
    }
}

static bool is_same_tree(const dio_node *one, const dio_node *other) {
    if (one->kind != other->kind || one->count != other->count)
        return false;
    if (one->kind != DIO_NODE_LIST && one->kind != DIO_NODE_MAP)
        return one->style == other->style && strcmp(one->text, other->text) == 0;
    bool same = true;
    for (uint32_t i = 0; same && i < one->count; i++)
        same = one->kind == DIO_NODE_LIST ? is_same_tree(&one->items[i], &other->items[i])
                                          : is_same_tree(&one->entries[i].key, &other->entries[i].key) &&
                                                is_same_tree(&one->entries[i].value, &other->entries[i].value);
    return same;
}

bool pack_documents(const dio_node *documents, dio_text *out) {
    size_t start = out->length;
    for (uint32_t i = 0; i < documents->count; i++)
        put_exactly(&documents->items[i], !i, out);
    const char *bytes = dio_text_string(out) + start;
    if (!is_packed_document(bytes, out->length - start))
        return false;
    dio_arena scratch = {0};
    dio_diagnostics faults = {0};
    const dio_file *file = dio_file_decode(&scratch, "", bytes, out->length - start, true, &faults);
    const dio_node *again = file ? dio_parse_all(&scratch, file, DIO_MESSAGEPACK, &faults) : NULL;
    bool same = again && is_same_tree(documents, again);
    dio_diagnostics_free(&faults);
    dio_arena_free(&scratch);
    return same;
}
