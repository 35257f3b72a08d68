// The library `draw`, which adds figures to an entity's `drawing`.
#include "binding.h"

#include <diorama/components.h>

static const dio_component *writable_drawing(lua_State *lua) {
    const dio_component *drawing = dio_schema_component(dio_game_schema(script_game(lua)), "std.drawing");
    script_check_writable(lua, drawing);
    return drawing;
}

static void append_figure(dio_game *game, dio_entity entity, const dio_component *component, const void *figure) {
    const dio_type *list = dio_type_field(component->value.type, "figures")->type;
    dio_drawing *drawing = dio_add(dio_game_world(game), entity, component);
    dio_value_assign(list->element, dio_list_add(&drawing->figures, list), figure);
}

// The arguments after the entity are the values of these keys, and then a table of any others.
static int add_figure(lua_State *lua, const char *first_key, const char *second_key) {
    dio_entity entity = script_check_living(lua, 1);
    const dio_component *component = writable_drawing(lua);
    if (script_must_defer_adding(lua, entity, component))
        script_raise(lua, "a system can only draw on an entity that has a `drawing` already");
    int style = second_key ? 4 : 3;
    for (int i = 2; i < style; i++)
        luaL_argexpected(lua, !lua_isnoneornil(lua, i), i, "value");
    lua_settop(lua, style);
    script_detach(lua, style);
    luaL_argexpected(lua, lua_isnil(lua, style) || lua_istable(lua, style), style, "table");
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_istable(lua, style) && lua_next(lua, style); lua_rawset(lua, style + 1)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    for (int i = 2; i < style; i++) {
        lua_pushvalue(lua, i);
        lua_setfield(lua, style + 1, i == 2 ? first_key : second_key);
    }
    script_scratch(lua);
    const dio_type *type = dio_type_field(component->value.type, "figures")->type->element;
    dio_field field = {.declared = type->declared, .type = type, .defaults = type->defaults};
    void *figure = script_to_value(lua, style + 1, entity, &field);
    append_figure(script_game(lua), entity, component, figure);
    dio_value_release(type, figure);
    return 0;
}

static int line(lua_State *lua) {
    return add_figure(lua, "line", NULL);
}

static int polygon(lua_State *lua) {
    return add_figure(lua, "polygon", NULL);
}

static int rectangle(lua_State *lua) {
    return add_figure(lua, "at", "rectangle");
}

static int circle(lua_State *lua) {
    return add_figure(lua, "at", "circle");
}

static int image(lua_State *lua) {
    return add_figure(lua, "at", "image");
}

static int clear(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    const dio_component *component = writable_drawing(lua);
    dio_drawing *drawing = dio_edit(dio_game_world(script_game(lua)), entity, component);
    if (drawing)
        dio_value_assign(dio_type_field(component->value.type, "figures")->type, &drawing->figures, &(dio_list){0});
    return 0;
}

void script_open_draw(lua_State *lua) {
    static const luaL_Reg functions[] = {{"circle", circle},
                                         {"clear", clear},
                                         {"image", image},
                                         {"line", line},
                                         {"polygon", polygon},
                                         {"rectangle", rectangle},
                                         {0}};
    script_add_library(lua, "draw", functions);
}
