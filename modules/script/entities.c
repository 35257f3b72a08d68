// An entity as an object, whose keys are its properties, its components and its methods. There is at most one object
// for each entity, so they can be compared and be the keys of tables.
#include "binding.h"

#include <diorama/layers.h>
#include <diorama/paths.h>
#include <diorama/properties.h>
#include <diorama/transform.h>

typedef enum property {
    COMPONENT,
    METHOD,
    ID,
    OWNER,
    PARENT,
    CHILDREN,
    STATE,
    WORLD_POSITION,
    ALIVE, // the only one that is Lua's own, and so gives way to a component
} property;

static const char *const property_names[] = {[ID] = "id",         [OWNER] = "owner",
                                             [PARENT] = "parent", [CHILDREN] = "children",
                                             [STATE] = "state",   [WORLD_POSITION] = "world_position",
                                             [ALIVE] = "alive"};

void script_push_entity(lua_State *lua, dio_entity entity) {
    const script_host *host = script_host_of(lua);
    if (!dio_alive(host->world, entity)) {
        lua_pushnil(lua);
        return;
    }
    // Slots are dense, so Lua keeps them in an array. An object that is displaced is of an entity that has gone.
    lua_Integer slot = (uint32_t)entity + 1LL;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_ENTITIES);
    lua_rawgeti(lua, -1, slot);
    const script_entity *known = lua_touserdata(lua, -1);
    if (!known || known->handle != entity) {
        lua_pop(lua, 1);
        *(script_entity *)lua_newuserdatauv(lua, sizeof(script_entity), 0) =
            (script_entity){SCRIPT_ENTITY, entity, dio_entity_rank(host->game, entity)};
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_ENTITY_METATABLE);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, slot);
    }
    lua_replace(lua, -2);
}

static void refuse_as_entity(lua_State *lua, int index) {
    lua_Debug frame;
    bool is_first = index == 1 && lua_getstack(lua, 0, &frame) && lua_getinfo(lua, "f", &frame);
    lua_CFunction running = is_first ? lua_tocfunction(lua, -1) : NULL;
    lua_pop(lua, is_first);
    for (const luaL_Reg *method = script_entity_methods; method->name; method++)
        if (method->func == running)
            script_raise(lua, "%s is a method: write entity:%s(...), with a colon", method->name, method->name);
    luaL_typeerror(lua, index, "entity");
}

dio_entity script_check_entity(lua_State *lua, int index) {
    if (script_class_of(lua, index) != SCRIPT_ENTITY)
        refuse_as_entity(lua, index);
    return ((const script_entity *)lua_touserdata(lua, index))->handle;
}

dio_entity script_check_living(lua_State *lua, int index) {
    dio_entity entity = script_check_entity(lua, index);
    if (!dio_alive(dio_game_world(script_game(lua)), entity))
        script_raise(lua, "the entity is not there any more");
    return entity;
}

dio_entity script_optional_entity(lua_State *lua, int index) {
    return lua_isnoneornil(lua, index) ? 0 : script_check_living(lua, index);
}

const dio_component *script_check_component(lua_State *lua, const char *name) {
    const dio_schema *schema = script_host_of(lua)->schema;
    const dio_component *component = dio_schema_component(schema, name);
    dio_diagnostics faults = {0};
    if (!component)
        dio_report_unknown_component(&faults, schema, name, DIO_NOWHERE);
    script_raise_if(lua, &faults);
    return component;
}

const dio_component *script_component_at(lua_State *lua, int index, size_t skipped) {
    script_host *host = script_host_of(lua);
    const char *name = luaL_checkstring(lua, index);
    const void *string = lua_topointer(lua, index);
    // "-name" is a component only to those who skip its sign.
    const void *scope = (const char *)host->schema + skipped;
    const script_name *known = script_cached_name(host, string, scope);
    if (known->string == string && known->scope == scope)
        return known->component;
    script_name meaning = {.scope = scope, .component = script_check_component(lua, name + skipped)};
    return script_remember_name(lua, index, meaning)->component;
}

void script_check_writable(lua_State *lua, const dio_component *component) {
    const bool *read_only = script_host_of(lua)->call->read_only;
    if (read_only && read_only[component->index])
        script_raise(lua, "'%s' is declared as read, so it cannot be written here", component->name);
}

static bool push_method(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_ENTITY_METHODS);
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

static _Noreturn void raise_unknown(lua_State *lua, const char *name) {
    const dio_schema *schema = script_host_of(lua)->schema;
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; dio_schema_component_at(schema, i); i++)
        dio_suggest(&suggestion, dio_schema_component_at(schema, i)->name);
    for (uint32_t i = 0; dio_schema_shorthand_at(schema, i); i++)
        dio_suggest(&suggestion, dio_schema_shorthand_at(schema, i)->name);
    for (property known = ID; known <= ALIVE; known++)
        dio_suggest(&suggestion, property_names[known]);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_ENTITY_METHODS);
    script_suggest_keys(lua, -1, &suggestion);
    script_raise(lua, "there is no component, property or method '%s'%s", name,
                 suggestion.best ? script_suggestion(lua, suggestion) : "; a script's own values go in entity.vars");
}

const dio_component *script_component_of_key(const script_host *host, const char *name, const dio_field **field) {
    for (property known = ID; known <= WORLD_POSITION; known++)
        if (dio_same_key(name, property_names[known]))
            return NULL;
    const dio_shorthand *shorthand = dio_schema_shorthand(host->schema, name);
    *field = shorthand ? shorthand->field : NULL;
    return shorthand ? shorthand->component : dio_schema_component(host->schema, name);
}

// A component comes before a method, so that a new method never breaks a game.
static const script_name *look_up(lua_State *lua) {
    const script_host *host = script_host_of(lua);
    if (lua_type(lua, 2) != LUA_TSTRING)
        script_raise(lua, "an entity's keys are names, not a %s", luaL_typename(lua, 2));
    const char *name = lua_tostring(lua, 2);
    script_name meaning = {.scope = host};
    meaning.component = script_component_of_key(host, name, &meaning.field);
    for (property known = ID; !meaning.component && known <= ALIVE; known++)
        if (dio_same_key(name, property_names[known]))
            meaning.property = (int)known;
    int top = lua_gettop(lua);
    if (!meaning.component && !meaning.property && !push_method(lua))
        raise_unknown(lua, name);
    lua_settop(lua, top);
    meaning.property = meaning.component || meaning.property ? meaning.property : METHOD;
    return script_remember_name(lua, 2, meaning);
}

// What the key at index 2 means.
static inline script_name meaning_of_key(lua_State *lua) {
    script_host *host = script_host_of(lua);
    const void *string = lua_topointer(lua, 2);
    const script_name *known = script_cached_name(host, string, host);
    return known->string == string && known->scope == host ? *known : *look_up(lua);
}

static void push_children(lua_State *lua, const dio_world *world, dio_entity entity) {
    lua_newtable(lua);
    lua_Integer count = 0;
    for (dio_entity child = dio_first_child(world, entity); child; child = dio_next_sibling(world, child)) {
        script_push_entity(lua, child);
        lua_rawseti(lua, -2, ++count);
    }
}

static void push_world_position(lua_State *lua, const dio_world *world, dio_entity entity) {
    dio_vec3 position = dio_world_position(world, entity);
    if (dio_alive(world, entity))
        script_push_vector(lua, (script_vector){.count = 3, .parts = {position.x, position.y, position.z}})->frozen =
            true;
    else
        lua_pushnil(lua);
}

static int read_key(lua_State *lua) {
    const script_host *host = script_host_of(lua);
    dio_entity entity = ((const script_entity *)lua_touserdata(lua, 1))->handle;
    script_name key = meaning_of_key(lua);
    switch ((property)key.property) {
    case COMPONENT:
        if (key.component == host->name && !dio_get(host->world, entity, host->name))
            lua_pushstring(lua, dio_entity_node_name(host->game, entity));
        else
            script_push_component(lua, entity, key.component, key.field);
        break;
    case METHOD: push_method(lua); break;
    case ID: lua_pushstring(lua, dio_entity_id(host->game, entity, script_scratch(lua))); break;
    case OWNER: script_push_entity(lua, dio_owner(host->world, entity)); break;
    case PARENT: script_push_entity(lua, dio_parent(host->world, entity)); break;
    case CHILDREN: push_children(lua, host->world, entity); break;
    case STATE: lua_pushstring(lua, dio_state(host->game, entity)); break;
    case WORLD_POSITION: push_world_position(lua, host->world, entity); break;
    case ALIVE: lua_pushboolean(lua, dio_alive(host->world, entity)); break;
    }
    return 1;
}

// The component that a path starts with, or null if it starts with a property of the entity itself.
static const dio_component *component_in(lua_State *lua, const char *property_path) {
    script_host *host = script_host_of(lua);
    dio_diagnostics ignored = {0};
    dio_path path = {0};
    dio_path_parse(host->schema, property_path, DIO_NOWHERE, &host->scratch, &path, &ignored);
    dio_diagnostics_free(&ignored);
    bool moves = !path.component && dio_starts_with(property_path, "world");
    return moves ? dio_schema_component(host->schema, "std.transform") : path.component;
}

void script_set_property(lua_State *lua, dio_entity entity, const char *property_path, int index) {
    script_scratch(lua);
    const dio_component *component = script_host_of(lua)->call->read_only ? component_in(lua, property_path) : NULL;
    if (component)
        script_check_writable(lua, component);
    const dio_node *value = script_to_node(lua, index, SCRIPT_READ_NOW);
    dio_diagnostics faults = {0};
    if (component && script_must_defer_adding(lua, entity, component))
        script_defer_property(lua, entity, property_path, value);
    else
        dio_set_property(script_game(lua), entity, property_path, value, false, &faults);
    script_raise_if(lua, &faults);
}

void script_write_component(lua_State *lua, dio_entity entity, const dio_component *component, int index) {
    dio_world *world = script_host_of(lua)->world;
    script_check_writable(lua, component);
    if (component->kind_count) {
        script_set_property(lua, entity, component->name, index);
        return;
    }
    script_scratch(lua);
    void *value = script_to_value(lua, index, entity, &component->value);
    bool waits = script_must_defer_adding(lua, entity, component);
    if (!waits)
        dio_set(world, entity, component, value);
    dio_value_release(component->value.type, value);
    if (waits)
        script_set_property(lua, entity, component->qualified_name, index);
}

static void write_shorthand(lua_State *lua, dio_entity entity, const dio_component *component, const dio_field *field) {
    script_check_writable(lua, component);
    script_scratch(lua);
    void *value = script_to_value(lua, 3, entity, field);
    dio_value_assign(field->type, (char *)dio_add(script_host_of(lua)->world, entity, component) + field->offset,
                     value);
    dio_value_release(field->type, value);
}

static int write_key(lua_State *lua) {
    script_name key = meaning_of_key(lua);
    dio_entity entity = script_check_living(lua, 1);
    if (key.property == METHOD || key.property == ALIVE)
        script_raise(lua, "'%s' cannot be set", lua_tostring(lua, 2));
    if (key.property != COMPONENT) {
        script_set_property(lua, entity, property_names[key.property], 3);
    } else if (key.field && script_must_defer_adding(lua, entity, key.component)) {
        script_set_property(lua, entity, lua_tostring(lua, 2), 3);
    } else if (key.field) {
        write_shorthand(lua, entity, key.component, key.field);
    } else if (!lua_isnil(lua, 3)) {
        script_write_component(lua, entity, key.component, 3);
    } else {
        script_remove_component(lua, entity, key.component);
    }
    return 0;
}

static int to_string(lua_State *lua) {
    const char *id = dio_entity_id(script_host_of(lua)->game, script_check_entity(lua, 1), script_scratch(lua));
    lua_pushstring(lua, id ? id : "a destroyed entity");
    return 1;
}

static int concatenate(lua_State *lua) {
    for (int index = 1; index <= 2; index++) {
        if (script_class_of(lua, index) != SCRIPT_ENTITY && !lua_isstring(lua, index))
            script_raise(lua, "attempt to concatenate a %s value", luaL_typename(lua, index));
        luaL_tolstring(lua, index, NULL);
    }
    lua_concat(lua, 2);
    return 1;
}

void script_open_entities(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"__index", read_key}, {"__newindex", write_key}, {"__tostring", to_string}, {"__concat", concatenate}, {0}};
    script_add_metatable(lua, SCRIPT_ENTITY_METATABLE, methods);
    script_add_library(lua, "Entity", script_entity_methods);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_ENTITY_METHODS);
}
