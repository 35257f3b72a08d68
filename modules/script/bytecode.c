#include "bytecode.h"

#include <diorama/text.h>

#include <string.h>

typedef struct dump_reader {
    const char *at, *end;
    dio_arena *arena;
    bool short_of_bytes;
} dump_reader;

static void take(dump_reader *input, void *into, size_t size) {
    input->short_of_bytes |= size > (size_t)(input->end - input->at);
    if (input->short_of_bytes)
        return;
    memcpy(into, input->at, size);
    input->at += size;
}

static uint8_t take_byte(dump_reader *input) {
    uint8_t byte = 0x80;
    take(input, &byte, 1);
    return byte;
}

// Seven bits at a time, high ones first; the last byte is marked.
static uint32_t take_count(dump_reader *input) {
    uint32_t count = 0;
    for (uint8_t byte = 0; byte < 0x80;) {
        byte = take_byte(input);
        count = count << 7 | (byte & 0x7F);
    }
    return count;
}

// Its count includes a terminator that is not there, so that zero can mean no string.
static const char *take_string(dump_reader *input) {
    uint32_t size = take_count(input);
    char *text = dio_arena_allocate(input->arena, size + 1);
    take(input, text, size ? size - 1 : 0);
    return strlen(text) + 1 == size ? text : NULL;
}

static instruction take_instruction(dump_reader *input) {
    uint32_t word = 0;
    take(input, &word, sizeof word);
    return (instruction){
        word & 0x7F, (uint8_t)(word >> 7), (uint8_t)(word >> 16), (uint8_t)(word >> 24), word >> 15 & 1, word >> 15,
        word >> 7};
}

// The low half of its first byte is its type, and the high half says true, or float.
static constant take_constant(dump_reader *input) {
    uint8_t tag = take_byte(input);
    constant read = {.type = tag & 0xF, .is_integer = tag == LUA_TNUMBER, .integer = tag >> 4};
    if (read.is_integer)
        take(input, &read.integer, sizeof read.integer);
    else if (read.type == LUA_TNUMBER)
        take(input, &read.real, sizeof read.real);
    else if (read.type == LUA_TSTRING)
        read.text = take_string(input);
    return read;
}

static bool take_function(dump_reader *input, bytecode *function) {
    static const char known[] = LUA_SIGNATURE "\x54\0\x19\x93\r\n\x1a\n\4\10\10";
    // After the part that is known come a sample integer, a sample float, and the number of upvalues.
    char header[sizeof known - 1 + sizeof(lua_Integer) + sizeof(lua_Number) + 1] = {0};
    take(input, header, sizeof header);
    if (memcmp(header, known, sizeof known - 1) != 0)
        return false;
    take_string(input); // its file, and its first and last lines
    take_count(input);
    take_count(input);
    function->parameter_count = take_byte(input);
    bool variadic = take_byte(input);
    function->register_count = take_byte(input);
    function->length = take_count(input);
    instruction *code = dio_arena_allocate(input->arena, function->length * sizeof *code);
    for (uint32_t i = 0; i < function->length; i++)
        code[i] = take_instruction(input);
    function->constant_count = take_count(input);
    constant *constants = dio_arena_allocate(input->arena, function->constant_count * sizeof *constants);
    for (uint32_t i = 0; i < function->constant_count; i++)
        constants[i] = take_constant(input);
    function->code = code;
    function->constants = constants;
    return !variadic && !input->short_of_bytes;
}

static int keep_bytes(lua_State *lua, const void *bytes, size_t size, void *text) {
    (void)lua;
    dio_text_append(text, bytes, size);
    return 0;
}

bool read_bytecode(lua_State *lua, dio_arena *arena, bytecode *function) {
    dio_text dump = {0};
    bool read = lua_dump(lua, keep_bytes, &dump, true) == 0 &&
                take_function(&(dump_reader){dump.bytes, dump.bytes + dump.length, arena, false}, function);
    dio_text_free(&dump);
    return read;
}
