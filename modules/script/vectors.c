// Vectors of two to four numbers. Each operation also takes the view of a vector, or a table with x and y, and treats
// a part that one side lacks as zero. Angles are in turns.
#include "binding.h"

#include <math.h>
#include <string.h>

static const char *const part_names[] = {"x", "y", "z", "w"};

script_vector *script_push_vector(lua_State *lua, script_vector vector) {
    script_vector *made = lua_newuserdatauv(lua, sizeof *made, 0);
    *made = vector;
    made->class = SCRIPT_VECTOR;
    made->frozen = false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_VECTOR_METATABLE);
    lua_setmetatable(lua, -2);
    return made;
}

bool script_vector_of(const dio_type *type, const void *value, script_vector *vector) {
    bool in_map = type->kind == DIO_MAP && type->element->kind == DIO_ANY;
    uint32_t count = in_map ? dio_map_count(*(const dio_map *)value) : type->kind == DIO_VECTOR ? type->field_count : 0;
    *vector = (script_vector){.count = (uint8_t)count};
    for (uint32_t i = 0; count <= DIO_COUNT(part_names) && i < count; i++) {
        const dio_type *element = type->element;
        const void *part = in_map ? dio_map_find(*(const dio_map *)value, part_names[i])
                                  : (const char *)value + type->fields[i].offset;
        if (!script_unwrap(&element, &part) || element->kind < DIO_SIGNED || element->kind > DIO_DURATION)
            return false;
        // A map of whole numbers, such as a square of a grid, is to stay one.
        if (in_map && element->kind < DIO_REAL)
            return false;
        vector->parts[i] = dio_value_number(element, part);
    }
    return count >= 2 && count <= DIO_COUNT(part_names);
}

static bool read_table(lua_State *lua, int index, script_vector *vector) {
    *vector = (script_vector){0};
    bool named = lua_rawlen(lua, index) == 0;
    for (bool more = true; more && vector->count < DIO_COUNT(part_names); lua_pop(lua, 1)) {
        if (named)
            lua_pushstring(lua, part_names[vector->count]);
        else
            lua_pushinteger(lua, vector->count + 1);
        if ((more = lua_rawget(lua, index) == LUA_TNUMBER))
            vector->parts[vector->count++] = lua_tonumber(lua, -1);
    }
    return vector->count >= 2;
}

bool script_to_vector(lua_State *lua, int index, script_vector *vector) {
    if (script_class_of(lua, index) == SCRIPT_VECTOR) {
        *vector = *(script_vector *)lua_touserdata(lua, index);
        return true;
    }
    const dio_type *type = NULL;
    const void *value = script_class_of(lua, index) == SCRIPT_VIEW ? script_view_value(lua, index, &type) : NULL;
    if (value && script_vector_of(type, value, vector))
        return true;
    lua_pushvalue(lua, index);
    script_detach(lua, -1);
    bool read = lua_istable(lua, -1) && read_table(lua, lua_gettop(lua), vector);
    lua_pop(lua, 1);
    return read;
}

static script_vector check_vector(lua_State *lua, int index) {
    script_vector vector = {0};
    luaL_argexpected(lua, !lua_isnone(lua, index) && script_to_vector(lua, index, &vector), index, "vector");
    return vector;
}

static int result(lua_State *lua, script_vector vector) {
    script_push_vector(lua, vector);
    return 1;
}

static int number_result(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

// one + other * factor
static script_vector add_scaled(script_vector one, script_vector other, double factor) {
    one.count = one.count > other.count ? one.count : other.count;
    for (int i = 0; i < one.count; i++)
        one.parts[i] += other.parts[i] * factor;
    return one;
}

static script_vector scaled(script_vector vector, double factor) {
    return add_scaled((script_vector){0}, vector, factor);
}

static double dot_product(script_vector one, script_vector other) {
    double sum = 0;
    for (int i = 0; i < one.count; i++)
        sum += one.parts[i] * other.parts[i];
    return sum;
}

static double length_of(script_vector vector) {
    return sqrt(dot_product(vector, vector));
}

static script_vector difference(lua_State *lua) {
    script_vector first = check_vector(lua, 1);
    return add_scaled(first, check_vector(lua, 2), -1);
}

static int add(lua_State *lua) {
    script_vector first = check_vector(lua, 1);
    return result(lua, add_scaled(first, check_vector(lua, 2), 1));
}

static int subtract(lua_State *lua) {
    return result(lua, difference(lua));
}

static int negate(lua_State *lua) {
    return result(lua, scaled(check_vector(lua, 1), -1));
}

script_vector script_vector_factor(double number) {
    return (script_vector){.parts = {number, number, number, number}};
}

static script_vector check_factor(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER ? script_vector_factor(lua_tonumber(lua, index))
                                               : check_vector(lua, index);
}

// Products and quotients go part by part. What the second lacks is left as it is in the first.
script_vector script_vector_arithmetic(int operation, script_vector one, script_vector other) {
    if (operation == LUA_OPADD || operation == LUA_OPSUB)
        return add_scaled(one, other, operation == LUA_OPADD ? 1 : -1);
    one.count = one.count ? one.count : other.count;
    for (int i = 0; i < one.count && (!other.count || i < other.count); i++)
        one.parts[i] = operation == LUA_OPDIV ? one.parts[i] / other.parts[i] : one.parts[i] * other.parts[i];
    memset(one.parts + one.count, 0, sizeof one.parts - one.count * sizeof *one.parts);
    return one;
}

static int scale(lua_State *lua, int operation) {
    script_vector first = check_factor(lua, 1);
    return result(lua, script_vector_arithmetic(operation, first, check_factor(lua, 2)));
}

static int multiply(lua_State *lua) {
    return scale(lua, LUA_OPMUL);
}

static int divide(lua_State *lua) {
    return scale(lua, LUA_OPDIV);
}

// Views of anything else are equal if what they show is.
static int equal(lua_State *lua) {
    script_vector one, other;
    bool same = script_to_vector(lua, 1, &one) && script_to_vector(lua, 2, &other);
    for (size_t i = 0; same && i < DIO_COUNT(one.parts); i++)
        same = one.parts[i] == other.parts[i];
    if (!same && script_class_of(lua, 1) == SCRIPT_VIEW && script_class_of(lua, 2) == SCRIPT_VIEW) {
        const dio_type *type, *other_type;
        const void *value = script_view_value(lua, 1, &type), *other_value = script_view_value(lua, 2, &other_type);
        same = type == other_type && dio_value_equal(type, value, other_value);
    }
    lua_pushboolean(lua, same);
    return 1;
}

static int length(lua_State *lua) {
    return number_result(lua, length_of(check_vector(lua, 1)));
}

static int distance(lua_State *lua) {
    return number_result(lua, length_of(difference(lua)));
}

static int dot(lua_State *lua) {
    script_vector first = check_vector(lua, 1);
    return number_result(lua, dot_product(first, check_vector(lua, 2)));
}

static int cross(lua_State *lua) {
    script_vector one = check_vector(lua, 1), other = check_vector(lua, 2), product = {.count = 3};
    for (int i = 0; i < 3; i++)
        product.parts[i] =
            one.parts[(i + 1) % 3] * other.parts[(i + 2) % 3] - one.parts[(i + 2) % 3] * other.parts[(i + 1) % 3];
    return result(lua, product);
}

static int normalized(lua_State *lua) {
    script_vector vector = check_vector(lua, 1);
    double size = length_of(vector);
    for (int i = 0; size > 0 && i < vector.count; i++)
        vector.parts[i] /= size;
    return result(lua, vector);
}

static int lerp(lua_State *lua) {
    script_vector from = check_vector(lua, 1), to = check_vector(lua, 2);
    double fraction = luaL_checknumber(lua, 3);
    return result(lua, add_scaled(scaled(from, 1 - fraction), to, fraction));
}

static int toward(lua_State *lua) {
    script_vector from = check_vector(lua, 1), to = check_vector(lua, 2), way = add_scaled(to, from, -1);
    double most = luaL_checknumber(lua, 3), size = length_of(way);
    return result(lua, size <= fmax(most, 0) ? add_scaled(to, from, 0) : add_scaled(from, way, most / size));
}

static int angle(lua_State *lua) {
    script_vector vector = check_vector(lua, 1);
    return number_result(lua, atan2(vector.parts[1], vector.parts[0]) / (2 * M_PI));
}

static int rotated(lua_State *lua) {
    script_vector vector = check_vector(lua, 1);
    double radians = luaL_checknumber(lua, 2) * 2 * M_PI, x = vector.parts[0], y = vector.parts[1];
    vector.parts[0] = x * cos(radians) - y * sin(radians);
    vector.parts[1] = x * sin(radians) + y * cos(radians);
    return result(lua, vector);
}

static int unpack(lua_State *lua) {
    script_vector vector = check_vector(lua, 1);
    for (int i = 0; i < vector.count; i++)
        lua_pushnumber(lua, vector.parts[i]);
    return vector.count;
}

static int create(lua_State *lua) {
    if (lua_gettop(lua) == 1 && lua_type(lua, 1) != LUA_TNUMBER)
        return result(lua, check_vector(lua, 1));
    script_vector vector = {0};
    luaL_argcheck(lua, lua_gettop(lua) <= 4, 5, "a vector has at most four parts");
    for (; vector.count < 2 || vector.count < lua_gettop(lua); vector.count++)
        vector.parts[vector.count] = luaL_checknumber(lua, vector.count + 1);
    return result(lua, vector);
}

// Which part the key at index 2 names, or -1.
static int part_named(lua_State *lua) {
    if (lua_isinteger(lua, 2))
        return lua_tointeger(lua, 2) >= 1 && lua_tointeger(lua, 2) <= 4 ? (int)lua_tointeger(lua, 2) - 1 : -1;
    const char *name = lua_type(lua, 2) == LUA_TSTRING && lua_rawlen(lua, 2) == 1 ? lua_tostring(lua, 2) : "";
    return *name == 'w' ? 3 : *name >= 'x' && *name <= 'z' ? *name - 'x' : -1;
}

bool script_push_vector_method(lua_State *lua, int index) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_VECTOR_METHODS);
    lua_pushvalue(lua, index);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

static int read_part(lua_State *lua) {
    const script_vector *vector = lua_touserdata(lua, 1);
    int part = part_named(lua);
    if (part >= 0 && part < vector->count)
        return number_result(lua, vector->parts[part]);
    if (part < 0 && !script_push_vector_method(lua, 2) && !lua_isinteger(lua, 2))
        script_raise(lua, "a vector has no '%s'", script_push_text(lua, 2, NULL));
    return part < 0;
}

static int write_part(lua_State *lua) {
    script_vector *vector = lua_touserdata(lua, 1);
    int part = part_named(lua);
    if (vector->frozen)
        script_raise(lua, "this vector is a copy, so a change to it would be lost; assign a whole vector instead");
    if (part < 0)
        script_raise(lua, "a vector has no '%s'", script_push_text(lua, 2, NULL));
    vector->parts[part] = luaL_checknumber(lua, 3);
    vector->count = (uint8_t)(part < vector->count ? vector->count : part + 1);
    return 0;
}

static int each_part(lua_State *lua) {
    script_vector vector = check_vector(lua, 1);
    lua_settop(lua, 0);
    lua_newtable(lua);
    for (int i = 0; i < vector.count; i++) {
        lua_pushnumber(lua, vector.parts[i]);
        lua_setfield(lua, 1, part_names[i]);
    }
    return script_pairs(lua);
}

int script_vector_text(lua_State *lua) {
    script_vector vector = check_vector(lua, 1);
    dio_arena *scratch = script_scratch(lua);
    const char *text = "vec(";
    for (int i = 0; i < vector.count; i++)
        text = dio_arena_format(scratch, "%s%.7g%s", text, vector.parts[i] + 0.0, i + 1 < vector.count ? ", " : ")");
    lua_pushstring(lua, text);
    return 1;
}

const luaL_Reg script_vector_operators[] = {{"__add", add},
                                            {"__sub", subtract},
                                            {"__mul", multiply},
                                            {"__div", divide},
                                            {"__unm", negate},
                                            {"__eq", equal},
                                            {0}};

void script_open_vectors(lua_State *lua) {
    static const luaL_Reg own[] = {{"__index", read_part},
                                   {"__newindex", write_part},
                                   {"__pairs", each_part},
                                   {"__tostring", script_vector_text},
                                   {0}};
    static const luaL_Reg methods[] = {{"angle", angle},
                                       {"cross", cross},
                                       {"distance", distance},
                                       {"dot", dot},
                                       {"length", length},
                                       {"lerp", lerp},
                                       {"normalized", normalized},
                                       {"rotated", rotated},
                                       {"toward", toward},
                                       {"unpack", unpack},
                                       {0}};
    script_add_metatable(lua, SCRIPT_VECTOR_METATABLE, own);
    script_add_metatable(lua, SCRIPT_VECTOR_METATABLE, script_vector_operators);
    script_add_library(lua, "Vector", methods);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_VECTOR_METHODS);
    script_add_global(lua, "vec", create);
}
