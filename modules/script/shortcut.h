// A fast way through a system's `update`, for the entities on which it only does arithmetic.
//
// Through views, each field that a script touches costs a call from Lua into C, which is most of what a system that
// moves things would do. So the function's instructions are first tried here, on the components themselves. Numbers,
// vectors, branches, fields, constants in upvalues and tables, and the pure functions of `math` are understood. At
// anything else, which includes every error, what was written is put back and the caller lets Lua make the call. The
// outcome is therefore always Lua's own.
#pragma once

#include "binding.h"
#include "bytecode.h"

typedef enum operand_kind {
    NIL,
    BOOLEAN,
    INTEGER,
    REAL,
    ENTITY,
    PART,
    VECTOR,
    TABLE,
    PURE_FUNCTION,
    FOREIGN
} operand_kind;

typedef struct operand {
    operand_kind kind;
    union {
        lua_Integer integer; // also a boolean
        lua_Number real;
        char *part;                  // of a component: a struct, a vector or a colour
        const script_vector *vector; // in the lookup of the instruction that made it
        const void *table;
        lua_CFunction function;
    };
    dio_entity entity;         // that it is, or that the part belongs to
    const struct lookup *from; // of a part
} operand;

// What an instruction found when it last looked up its key.
typedef struct lookup {
    const void *scope; // the type or the table that it looked in, or the world for an entity
    const dio_component *component;
    const dio_type *type; // null if only Lua knows what the key means
    uint32_t offset;
    uint32_t era; // in which `found` was true of the table
    operand found;
    script_vector made; // by its arithmetic
} lookup;

typedef struct old_value {
    char *place;
    uint32_t size;
    uint64_t bytes;
} old_value;

enum { PURE_FUNCTION_COUNT = 17 };

typedef struct shortcut {
    lua_State *lua;
    script_host *host;
    int function, tables; // on the stack; the second keeps the tables that operands point to
    bytecode source;
    operand *constants, *registers;
    lookup *lookups; // for each instruction
    old_value *written;
    uint32_t written_count;
    uint32_t era; // grows whenever Lua may have run
    lua_CFunction pure[PURE_FUNCTION_COUNT];
} shortcut;

// shortcut.c
// For the function on top of the stack, above which it leaves a table. Returns false if there is no shortcut.
bool open_shortcut(lua_State *lua, dio_arena *arena, shortcut *way);
// Does what calling it with (entity, dt) would, or else returns false and has done nothing.
bool take_shortcut(shortcut *way, dio_entity entity, double dt);

// shortcut_fields.c
// Each returns false to give up. `key` is an index of the constants.
void find_pure_functions(shortcut *way);
bool read_vector(const operand *value, script_vector *vector);
bool read_upvalue(shortcut *way, lookup *known, int upvalue, operand *result);
bool read_global(shortcut *way, lookup *known, int upvalue, uint32_t key, operand *result);
bool read_field(shortcut *way, lookup *known, const operand *holder, uint32_t key, operand *result);
bool write_field(shortcut *way, lookup *known, const operand *holder, uint32_t key, const operand *value);
