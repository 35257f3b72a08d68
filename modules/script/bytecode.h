// A Lua 5.4 function's instructions and constants, read from what lua_dump writes.
#pragma once

#include <diorama/containers.h>

#include <lua.h>

// Only those that have a use here. A run of arithmetic is in the order of LUA_OPADD to LUA_OPIDIV.
typedef enum opcode {
    OP_MOVE = 0,
    OP_LOAD_INTEGER,
    OP_LOAD_FLOAT,
    OP_LOAD_CONSTANT,
    OP_LOAD_FALSE = 5,
    OP_LOAD_FALSE_AND_SKIP,
    OP_LOAD_TRUE,
    OP_LOAD_NIL,
    OP_GET_UPVALUE,
    OP_GET_GLOBAL = 11,
    OP_GET_FIELD = 14,
    OP_SET_FIELD = 18,
    OP_ADD_IMMEDIATE = 21,
    OP_ADD_CONSTANT,
    OP_FLOOR_DIVIDE_CONSTANT = 28,
    OP_ADD = 34,
    OP_FLOOR_DIVIDE = 40,
    OP_NEGATE = 49,
    OP_NOT = 51,
    OP_JUMP = 56,
    OP_EQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_EQUAL_CONSTANT,
    OP_EQUAL_IMMEDIATE,
    OP_LESS_IMMEDIATE,
    OP_AT_MOST_IMMEDIATE,
    OP_GREATER_IMMEDIATE,
    OP_AT_LEAST_IMMEDIATE,
    OP_TEST,
    OP_TEST_AND_SET,
    OP_CALL,
    OP_RETURN = 70,
    OP_RETURN_NONE,
    OP_RETURN_ONE,
} opcode;

// What is added to a signed operand, to store it.
enum { SMALL_BIAS = 127, WIDE_BIAS = 65535, JUMP_BIAS = 16777215 };

typedef struct instruction {
    uint8_t op, a, b, c;
    bool flag;
    uint32_t wide, jump; // the same bits, as the instructions with one large operand have them
} instruction;

typedef struct constant {
    int type; // as lua_type gives it
    bool is_integer;
    lua_Integer integer; // also a boolean
    lua_Number real;
    const char *text; // null if it holds a zero byte
} constant;

typedef struct bytecode {
    const instruction *code;
    const constant *constants;
    uint32_t length, constant_count, parameter_count, register_count;
} bytecode;

// Reads the function on top of the stack. Returns false for one in C or with `...`, and for another version of Lua.
bool read_bytecode(lua_State *lua, dio_arena *arena, bytecode *function);
