// The library `models`.
#include "binding.h"

#include <diorama/models.h>

// The entity is the first argument.
static dio_models *check_model(lua_State *lua, dio_entity *entity) {
    dio_models *models = dio_find_service(script_game(lua), "models");
    *entity = script_check_living(lua, 1);
    if (!models)
        script_raise(lua, "this game runs without models");
    luaL_argcheck(lua, dio_model_of(models, *entity), 1, "an entity with 'model' expected");
    return models;
}

static int push_both(lua_State *lua, dio_vec3 first, dio_vec3 second) {
    script_push_vector(lua, (script_vector){.count = 3, .parts = {first.x, first.y, first.z}});
    script_push_vector(lua, (script_vector){.count = 3, .parts = {second.x, second.y, second.z}});
    return 2;
}

static int push_names(lua_State *lua, dio_name_kind kind) {
    dio_entity entity;
    dio_models *models = check_model(lua, &entity);
    dio_node names = dio_model_names(models, entity, kind, script_scratch(lua));
    script_push_node(lua, &names);
    return 1;
}

static int clips(lua_State *lua) {
    return push_names(lua, DIO_CLIP_NAMES);
}

static int nodes(lua_State *lua) {
    return push_names(lua, DIO_NODE_NAMES);
}

static int materials(lua_State *lua) {
    return push_names(lua, DIO_MATERIAL_NAMES);
}

static int clip_length(lua_State *lua) {
    dio_entity entity;
    dio_models *models = check_model(lua, &entity);
    const char *clip = script_check_text(lua, 2);
    dio_diagnostics faults = {0};
    float seconds = 0;
    dio_model_clip_length(models, entity, clip, &seconds, &faults);
    script_finish(lua, &faults);
    lua_pushnumber(lua, seconds);
    return 1;
}

static int bounds(lua_State *lua) {
    dio_entity entity;
    dio_models *models = check_model(lua, &entity);
    dio_bounds held = dio_posed_model(models, entity, script_scratch(lua))->bounds;
    return push_both(lua, held.least, held.most);
}

static int bone(lua_State *lua) {
    dio_entity entity;
    dio_models *models = check_model(lua, &entity);
    const char *name = script_check_text(lua, 2);
    dio_diagnostics faults = {0};
    dio_transform place = {0};
    dio_locate_bone(models, entity, name, &place, &faults);
    script_finish(lua, &faults);
    return push_both(lua, place.position, place.rotation);
}

void script_open_models(lua_State *lua) {
    static const luaL_Reg functions[] = {{"bone", bone},
                                         {"bounds", bounds},
                                         {"clip_length", clip_length},
                                         {"clips", clips},
                                         {"materials", materials},
                                         {"nodes", nodes},
                                         {0}};
    script_add_library(lua, "models", functions);
}
