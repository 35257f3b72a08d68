// The instructions that the shortcut understands. It only ever jumps forward, so it needs no time limit.
#include "shortcut.h"

#include <string.h>

static operand operand_of(const constant *value) {
    switch (value->type) {
    case LUA_TNIL: return (operand){.kind = NIL};
    case LUA_TBOOLEAN: return (operand){.kind = BOOLEAN, .integer = value->integer};
    case LUA_TNUMBER:
        return value->is_integer ? (operand){.kind = INTEGER, .integer = value->integer}
                                 : (operand){.kind = REAL, .real = value->real};
    default: return (operand){.kind = FOREIGN};
    }
}

bool open_shortcut(lua_State *lua, dio_arena *arena, shortcut *way) {
    *way = (shortcut){.lua = lua, .host = script_host_of(lua), .function = lua_gettop(lua), .era = 1};
    bool read = read_bytecode(lua, arena, &way->source);
    lua_newtable(lua);
    way->tables = lua_gettop(lua);
    if (!read)
        return false;
    const bytecode *source = &way->source;
    way->constants = dio_arena_allocate(arena, source->constant_count * sizeof *way->constants);
    way->registers = dio_arena_allocate(arena, (source->register_count + 2) * sizeof *way->registers);
    way->lookups = dio_arena_allocate(arena, source->length * sizeof *way->lookups);
    way->written =
        dio_arena_allocate(arena, source->length * DIO_COUNT(way->lookups->made.parts) * sizeof *way->written);
    for (uint32_t i = 0; i < source->constant_count; i++)
        way->constants[i] = operand_of(&source->constants[i]);
    luaL_checkstack(lua, (int)source->register_count + LUA_MINSTACK, NULL);
    find_pure_functions(way);
    return true;
}

static inline bool is_number(const operand *value) {
    return value->kind == REAL || value->kind == INTEGER;
}

static inline double real_of(const operand *value) {
    return value->kind == REAL ? value->real : (double)value->integer;
}

static inline bool is_true(const operand *value) {
    return value->kind != NIL && (value->kind != BOOLEAN || value->integer);
}

static inline bool set_real(operand *result, double real) {
    result->kind = REAL;
    result->real = real;
    return true;
}

static inline bool set_whole(operand *result, operand_kind kind, lua_Integer integer) {
    result->kind = kind;
    result->integer = integer;
    return true;
}

static void push_number(lua_State *lua, const operand *value) {
    if (value->kind == REAL)
        lua_pushnumber(lua, value->real);
    else
        lua_pushinteger(lua, value->integer);
}

static bool pop_number(const shortcut *way, operand *result) {
    lua_State *lua = way->lua;
    bool good =
        lua_type(lua, -1) == LUA_TNUMBER && (lua_isinteger(lua, -1) ? set_whole(result, INTEGER, lua_tointeger(lua, -1))
                                                                    : set_real(result, lua_tonumber(lua, -1)));
    lua_settop(lua, way->tables);
    return good;
}

static bool read_factor(const operand *value, bool may_be_number, script_vector *factor) {
    if (!is_number(value))
        return read_vector(value, factor);
    *factor = script_vector_factor(real_of(value));
    return may_be_number;
}

static bool calculate_vector(lookup *known, int operation, const operand *left, const operand *right, operand *result) {
    bool scales = operation == LUA_OPMUL || operation == LUA_OPDIV;
    script_vector one, other;
    if ((!scales && operation > LUA_OPSUB) || !read_factor(left, scales, &one) || !read_factor(right, scales, &other))
        return false;
    known->made = script_vector_arithmetic(operation, one, other);
    *result = (operand){.kind = VECTOR, .vector = &known->made};
    return true;
}

// Integers wrap round, as in Lua. What has subtler rules is left to its own arithmetic.
static inline bool calculate(const shortcut *way, lookup *known, int operation, const operand *left,
                             const operand *right, operand *result) {
    if (!is_number(left) || !is_number(right))
        return calculate_vector(known, operation, left, right, result);
    bool whole = left->kind == INTEGER && right->kind == INTEGER;
    lua_Unsigned one = (lua_Unsigned)left->integer, other = (lua_Unsigned)right->integer;
    switch (operation) {
    case LUA_OPADD:
        return whole ? set_whole(result, INTEGER, (lua_Integer)(one + other))
                     : set_real(result, real_of(left) + real_of(right));
    case LUA_OPSUB:
        return whole ? set_whole(result, INTEGER, (lua_Integer)(one - other))
                     : set_real(result, real_of(left) - real_of(right));
    case LUA_OPMUL:
        return whole ? set_whole(result, INTEGER, (lua_Integer)(one * other))
                     : set_real(result, real_of(left) * real_of(right));
    case LUA_OPDIV: return set_real(result, real_of(left) / real_of(right));
    default:
        if (whole && !other)
            return false;
        push_number(way->lua, left);
        push_number(way->lua, right);
        lua_arith(way->lua, operation);
        return pop_number(way, result);
    }
}

// An integer that a float cannot hold exactly needs Lua's care.
static inline bool is_exact(const operand *value) {
    const lua_Integer most = (lua_Integer)1 << 53;
    return value->kind == REAL || (value->kind == INTEGER && value->integer <= most && value->integer >= -most);
}

typedef enum answer { NO, YES, UNKNOWN } answer;

static answer are_equal(const operand *left, const operand *right) {
    if (is_number(left) && is_number(right))
        return is_exact(left) && is_exact(right) ? real_of(left) == real_of(right) : UNKNOWN;
    if (left->kind == NIL || right->kind == NIL)
        return left->kind == right->kind;
    if (left->kind == BOOLEAN && right->kind == BOOLEAN)
        return left->integer == right->integer;
    return left->kind == ENTITY && right->kind == ENTITY ? left->entity == right->entity : UNKNOWN;
}

static answer is_less(const operand *left, const operand *right, bool or_equal) {
    if (!is_exact(left) || !is_exact(right))
        return UNKNOWN;
    return or_equal ? real_of(left) <= real_of(right) : real_of(left) < real_of(right);
}

static answer test(const shortcut *way, const instruction *at) {
    operand *left = &way->registers[at->a], immediate = {.kind = INTEGER, .integer = at->b - SMALL_BIAS};
    switch ((opcode)at->op) {
    case OP_EQUAL: return are_equal(left, &way->registers[at->b]);
    case OP_LESS:
    case OP_AT_MOST: return is_less(left, &way->registers[at->b], at->op == OP_AT_MOST);
    case OP_EQUAL_CONSTANT: return are_equal(left, &way->constants[at->b]);
    case OP_EQUAL_IMMEDIATE: return are_equal(left, &immediate);
    case OP_LESS_IMMEDIATE:
    case OP_AT_MOST_IMMEDIATE: return is_less(left, &immediate, at->op == OP_AT_MOST_IMMEDIATE);
    case OP_GREATER_IMMEDIATE:
    case OP_AT_LEAST_IMMEDIATE: return is_less(&immediate, left, at->op == OP_AT_LEAST_IMMEDIATE);
    case OP_TEST: return left->kind == FOREIGN ? UNKNOWN : is_true(left);
    default:
        if (way->registers[at->b].kind == FOREIGN)
            return UNKNOWN;
        if (is_true(&way->registers[at->b]) != at->flag)
            return !at->flag;
        *left = way->registers[at->b];
        return at->flag;
    }
}

// An operand of zero stands for as many arguments or results as there are; `last` is the register of the last result.
static bool call(const shortcut *way, const instruction *at, int *last) {
    operand *function = &way->registers[at->a];
    int count = at->b ? at->b - 1 : *last - at->a;
    if (function->kind != PURE_FUNCTION || at->c > 2)
        return false;
    for (int i = 1; i <= count; i++)
        if (!is_number(&function[i]))
            return false;
    lua_pushcfunction(way->lua, function->function);
    for (int i = 1; i <= count; i++)
        push_number(way->lua, &function[i]);
    *last = at->a;
    lua_pcall(way->lua, count, 1, 0); // an error leaves a message, which is no number
    return pop_number(way, function);
}

static bool load(const shortcut *way, const instruction *at) {
    operand *result = &way->registers[at->a];
    switch ((opcode)at->op) {
    case OP_MOVE: *result = way->registers[at->b]; return true;
    case OP_LOAD_INTEGER: return set_whole(result, INTEGER, (lua_Integer)at->wide - WIDE_BIAS);
    case OP_LOAD_FLOAT: return set_real(result, (double)at->wide - WIDE_BIAS);
    case OP_LOAD_CONSTANT: *result = way->constants[at->wide]; return true;
    case OP_LOAD_FALSE:
    case OP_LOAD_FALSE_AND_SKIP:
    case OP_LOAD_TRUE: return set_whole(result, BOOLEAN, at->op == OP_LOAD_TRUE);
    case OP_LOAD_NIL:
        for (int i = 0; i <= at->b; i++)
            result[i].kind = NIL;
        return true;
    case OP_NOT:
        return way->registers[at->b].kind != FOREIGN && set_whole(result, BOOLEAN, !is_true(&way->registers[at->b]));
    case OP_NEGATE:
        if (way->registers[at->b].kind == REAL)
            return set_real(result, -way->registers[at->b].real);
        return way->registers[at->b].kind == INTEGER &&
               set_whole(result, INTEGER, (lua_Integer) - (lua_Unsigned)way->registers[at->b].integer);
    default: return false;
    }
}

// Arithmetic is followed by an instruction for the operands that have metamethods, and a test by its jump.
static bool interpret(shortcut *way) {
    operand *registers = way->registers;
    lookup *known = way->lookups;
    int last = 0;
    for (const instruction *at = way->source.code;;) {
        uint32_t step = 1;
        bool good;
        if (at->op == OP_GET_FIELD) {
            good = read_field(way, known, &registers[at->b], at->c, &registers[at->a]);
        } else if (at->op >= OP_ADD && at->op <= OP_FLOOR_DIVIDE) {
            good = calculate(way, known, at->op - OP_ADD, &registers[at->b], &registers[at->c], &registers[at->a]);
            step = 2;
        } else if (at->op == OP_SET_FIELD) {
            good = write_field(way, known, &registers[at->a], at->b, &(at->flag ? way->constants : registers)[at->c]);
        } else if (at->op >= OP_ADD_CONSTANT && at->op <= OP_FLOOR_DIVIDE_CONSTANT) {
            good = calculate(way, known, at->op - OP_ADD_CONSTANT, &registers[at->b], &way->constants[at->c],
                             &registers[at->a]);
            step = 2;
        } else if (at->op == OP_ADD_IMMEDIATE) {
            good = calculate(way, known, LUA_OPADD, &registers[at->b],
                             &(operand){.kind = INTEGER, .integer = at->c - SMALL_BIAS}, &registers[at->a]);
            step = 2;
        } else if (at->op >= OP_RETURN && at->op <= OP_RETURN_ONE) {
            return true;
        } else if (at->op >= OP_EQUAL && at->op <= OP_TEST_AND_SET) {
            answer given = test(way, at);
            good = given != UNKNOWN;
            step = given == (answer)at->flag ? 1 : 2;
        } else if (at->op == OP_JUMP) {
            good = at->jump >= JUMP_BIAS;
            step += at->jump - JUMP_BIAS;
        } else if (at->op == OP_GET_UPVALUE) {
            good = read_upvalue(way, known, at->b, &registers[at->a]);
        } else if (at->op == OP_GET_GLOBAL) {
            good = read_global(way, known, at->b, at->c, &registers[at->a]);
        } else {
            good = at->op == OP_CALL ? call(way, at, &last) : load(way, at);
            step += at->op == OP_LOAD_FALSE_AND_SKIP;
        }
        if (!good)
            return false;
        at += step;
        known += step;
    }
}

bool take_shortcut(shortcut *way, dio_entity entity, double dt) {
    way->registers[0].kind = ENTITY;
    way->registers[0].entity = entity;
    set_real(&way->registers[1], dt);
    for (uint32_t i = 2; i < way->source.parameter_count; i++)
        way->registers[i].kind = FOREIGN;
    way->written_count = 0;
    if (interpret(way))
        return true;
    while (way->written_count) {
        const old_value *old = &way->written[--way->written_count];
        memcpy(old->place, &old->bytes, old->size);
    }
    way->era++;
    return false;
}
