// What can be done to an entity, beyond reading and writing its keys.
#include "binding.h"

#include <diorama/layers.h>
#include <diorama/properties.h>
#include <diorama/scenes.h>
#include <diorama/spawn.h>
#include <diorama/transform.h>
#include <diorama/vectors.h>

// Read into a value of the property's own type, so that it comes out as it would from a view.
static int get(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    const char *path = script_check_text(lua, 2);
    dio_game *game = script_game(lua);
    dio_diagnostics faults = {0};
    dio_node node = dio_make_null();
    dio_field field = {0};
    if (dio_get_property(game, entity, path, script_scratch(lua), &node, &faults))
        dio_check_property(game, path, DIO_NOWHERE, &field, &faults);
    script_raise_if(lua, &faults);
    dio_any *held = &script_host_of(lua)->in_transit;
    if (field.type && dio_read_value(game, entity, &field, dio_any_set(held, field.type, NULL), &node, false, &faults))
        script_push_copy(lua, field.type, dio_any_value(*held));
    script_raise_if(lua, &faults);
    return 1;
}

static int set(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    luaL_checkany(lua, 3);
    script_set_property(lua, entity, script_check_text(lua, 2), 3);
    return 0;
}

static const dio_component *component_argument(lua_State *lua) {
    return script_component_at(lua, 2, 0);
}

static int has(lua_State *lua) {
    dio_entity entity = script_check_entity(lua, 1);
    lua_pushboolean(lua, dio_get(script_host_of(lua)->world, entity, component_argument(lua)) != NULL);
    return 1;
}

static int add(lua_State *lua) {
    dio_world *world = script_host_of(lua)->world;
    dio_entity entity = script_check_living(lua, 1);
    const dio_component *component = component_argument(lua);
    if (!lua_isnoneornil(lua, 3)) {
        script_write_component(lua, entity, component, 3);
    } else if (!dio_get(world, entity, component) || script_must_defer_adding(lua, entity, component)) {
        lua_newtable(lua);
        script_write_component(lua, entity, component, lua_gettop(lua));
        if (!script_must_defer_adding(lua, entity, component))
            dio_set(world, entity, component, component->value.defaults);
    }
    script_push_component(lua, entity, component, NULL);
    return 1;
}

static int remove_component(lua_State *lua) {
    dio_entity entity = script_check_entity(lua, 1);
    lua_pushboolean(lua, script_remove_component(lua, entity, component_argument(lua)));
    return 1;
}

static int child(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    script_push_entity(lua, dio_find_child(script_game(lua), entity, script_check_text(lua, 2)));
    return 1;
}

static int to_world(lua_State *lua) {
    dio_matrix matrix = dio_current_matrix(script_host_of(lua)->world, script_check_living(lua, 1));
    script_push_point(lua, dio_matrix_point(&matrix, script_check_point(lua, 2)));
    return 1;
}

static int to_local(lua_State *lua) {
    dio_vec3 point;
    if (!dio_local_position(script_host_of(lua)->world, script_check_living(lua, 1), script_check_point(lua, 2),
                            &point))
        return 0;
    script_push_point(lua, point);
    return 1;
}

static int clone(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    dio_diagnostics faults = {0};
    dio_entity copy = dio_clone(script_game(lua), entity, &faults);
    script_raise_if(lua, &faults);
    script_push_entity(lua, copy);
    return 1;
}

// Two handlers may well destroy the same entity, so the second is no error.
static int destroy(lua_State *lua) {
    dio_entity entity = script_check_entity(lua, 1);
    dio_diagnostics faults = {0};
    if (dio_alive(script_host_of(lua)->world, entity) && !script_defer_destroying(lua, entity))
        dio_destroy_entity(script_game(lua), entity, &faults);
    return script_finish(lua, &faults);
}

static int spawn(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    dio_world *world = script_host_of(lua)->world;
    dio_entity made = script_spawn(lua, 2, dio_scene_of(script_game(lua), entity));
    dio_set_world_position(world, made, dio_world_position(world, entity));
    script_push_entity(lua, made);
    return 1;
}

static int attach(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    const char *name = script_check_text(lua, 2);
    script_scratch(lua);
    const dio_node *parameters = script_to_map(lua, 3, SCRIPT_KEPT);
    dio_diagnostics faults = {0};
    dio_attach(script_game(lua), entity, name, script_calling_file(lua), parameters, &faults);
    return script_finish(lua, &faults);
}

static int detach(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    dio_diagnostics faults = {0};
    dio_detach(script_game(lua), entity, script_check_text(lua, 2), script_calling_file(lua), &faults);
    return script_finish(lua, &faults);
}

static int is_attached(lua_State *lua) {
    dio_entity entity = script_check_entity(lua, 1);
    lua_pushboolean(lua,
                    dio_is_attached(script_game(lua), entity, script_check_text(lua, 2), script_calling_file(lua)));
    return 1;
}

static int send(lua_State *lua) {
    return script_send(lua, 2, script_check_entity(lua, 1));
}

static const dio_logic_service *logic_of(lua_State *lua) {
    return script_need_service(lua, "logic", "threads need the logic module, which this game was not given");
}

// A view of steps gives them as they were written, so their paths and their faults still go by their own file.
static const dio_node *steps_at(lua_State *lua, int index) {
    dio_arena *arena = script_scratch(lua);
    const dio_type *type = NULL;
    const dio_list *held = script_class_of(lua, index) == SCRIPT_VIEW ? script_view_value(lua, index, &type) : NULL;
    if (!held || type->kind != DIO_LIST || type->element->kind != DIO_DOCUMENT)
        return script_to_node(lua, index, SCRIPT_KEPT);
    dio_node steps = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < dio_list_count(*held); i++)
        dio_list_node_add(arena, &steps, *dio_document_root(((const dio_document *)dio_list_items(*held))[i]));
    return dio_arena_copy(arena, &steps, sizeof steps);
}

// start(steps), start(name, steps) or start(name).
static int start(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    const dio_logic_service *logic = logic_of(lua);
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? script_check_text(lua, 2) : NULL;
    int index = name ? 3 : 2;
    bool has_steps = !name || !lua_isnoneornil(lua, index);
    luaL_argexpected(lua, !has_steps || lua_istable(lua, index) || lua_isuserdata(lua, index), index, "list of steps");
    const dio_node *steps = has_steps ? steps_at(lua, index) : NULL;
    dio_diagnostics faults = {.blamed = has_steps ? script_calling_place(lua) : DIO_NOWHERE};
    logic->start(logic->state, entity, name, steps, faults.blamed.file, &faults);
    return script_finish(lua, &faults);
}

static int stop(lua_State *lua) {
    dio_entity entity = script_check_living(lua, 1);
    const dio_logic_service *logic = logic_of(lua);
    dio_diagnostics faults = {0};
    logic->stop(logic->state, entity, script_check_text(lua, 2), &faults);
    return script_finish(lua, &faults);
}

const luaL_Reg script_entity_methods[] = {{"add", add},
                                          {"attach", attach},
                                          {"child", child},
                                          {"clone", clone},
                                          {"destroy", destroy},
                                          {"detach", detach},
                                          {"evaluate", script_evaluate_method},
                                          {"get", get},
                                          {"has", has},
                                          {"is_attached", is_attached},
                                          {"remove", remove_component},
                                          {"send", send},
                                          {"set", set},
                                          {"spawn", spawn},
                                          {"start", start},
                                          {"stop", stop},
                                          {"to_local", to_local},
                                          {"to_world", to_world},
                                          {0}};
