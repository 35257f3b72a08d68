// The game as Lua sees it: entities, live views of their components, vectors, events, and values passed between.
// Everything here is driven by reflection. To add to the API, write a file with a script_open_ function, list that in
// sandbox.c, and describe its functions in api/ and docs/lua.md.
#pragma once

#include "host.h"

// Every userdata that a script can reach starts with one of these.
typedef enum script_class { SCRIPT_PLAIN, SCRIPT_ENTITY, SCRIPT_VIEW, SCRIPT_VECTOR } script_class;

static inline script_class script_class_of(lua_State *lua, int index) {
    const script_class *object = lua_touserdata(lua, index);
    return object ? *object : SCRIPT_PLAIN;
}

// The cache's entry for the key at `index`. It is about that key only if its string and scope match.
static inline script_name *script_cached_name(script_host *host, const void *string, const void *scope) {
    uint64_t hash = ((uintptr_t)string + (uintptr_t)scope * 31) * 0x9E3779B97F4A7C15U;
    return &host->names[(hash >> 40) % SCRIPT_NAME_CACHE];
}

// values.c

// Stores what the string at `index` means in its scope.
const script_name *script_remember_name(lua_State *lua, int index, script_name meaning);
// An argument that the engine is to take as text: UTF-8 with no zero byte.
const char *script_check_text(lua_State *lua, int index);
// Pushes a declared name as Lua spells it, with `_` for `-`.
void script_push_name(lua_State *lua, const char *name);
// Looks inside an optional or an any. Returns false if there is nothing there.
bool script_unwrap(const dio_type **type, const void **value);
// Pushes a value as plain tables, vectors and entities, which no longer depend on it.
void script_push_copy(lua_State *lua, const dio_type *type, const void *value);
// Whether such a copy is a table or a vector.
bool script_has_parts(const dio_type *type, const void *value);
// Copies the parts of a value that has them into the table on top.
void script_add_parts(lua_State *lua, const dio_type *type, const void *value);
void script_push_node(lua_State *lua, const dio_node *node);

// nodes.c

// How a node names an entity: by its handle if it is read at once, and by its id if it is kept.
typedef enum script_lifetime { SCRIPT_READ_NOW, SCRIPT_KEPT } script_lifetime;
// The Lua value as a node in the scratch arena, which is not emptied first.
const dio_node *script_to_node(lua_State *lua, int index, script_lifetime lifetime);
// The same for an optional table of names and values; null if it is nil.
const dio_node *script_to_map(lua_State *lua, int index, script_lifetime lifetime);
// Whether the Lua value is a number, a boolean, text or an entity that the type holds as it is. Storing one then raises
// nothing.
bool script_is_scalar_for(lua_State *lua, int index, const dio_type *type);
void script_store_scalar(lua_State *lua, int index, const dio_type *type, void *value);
// The type as which an `any` would hold it, if it is one of those.
const dio_type *script_type_in_any(lua_State *lua, int index);
// The Lua value as a value of the field, in the scratch arena. The caller releases it, and raises nothing until then.
void *script_to_value(lua_State *lua, int index, dio_entity self, const dio_field *field);

// entities.c

typedef struct script_entity {
    script_class class;
    dio_entity handle;
    uint64_t order;
} script_entity;

void script_open_entities(lua_State *lua);
// Pushes nil for one that is not alive.
void script_push_entity(lua_State *lua, dio_entity entity);
// The handle, which may be dead.
dio_entity script_check_entity(lua_State *lua, int index);
// These two raise an error if it is. The second gives null for nil.
dio_entity script_check_living(lua_State *lua, int index);
dio_entity script_optional_entity(lua_State *lua, int index);
const dio_component *script_check_component(lua_State *lua, const char *name);
// The same for a name that is an argument, less a minus sign if `skipped` is 1.
const dio_component *script_component_at(lua_State *lua, int index, size_t skipped);
// Raises an error if the running call may not write the component.
void script_check_writable(lua_State *lua, const dio_component *component);
// Both write the Lua value at `index`.
void script_set_property(lua_State *lua, dio_entity entity, const char *property_path, int index);
void script_write_component(lua_State *lua, dio_entity entity, const dio_component *component, int index);
// The component that a key of an entity reaches, or null; for a shorthand, also its field.
const dio_component *script_component_of_key(const script_host *host, const char *name, const dio_field **field);

// deferring.c

// Whether a system is running, and writing the component would change the entity's families under it.
bool script_must_defer_adding(lua_State *lua, dio_entity entity, const dio_component *component);
// Only if the one above says so.
void script_defer_property(lua_State *lua, dio_entity entity, const char *property_path, const dio_node *value);
// At once, or when the system ends. Returns whether it was there.
bool script_remove_component(lua_State *lua, dio_entity entity, const dio_component *component);
// Returns false if it is the caller's to do at once.
bool script_defer_destroying(lua_State *lua, dio_entity entity);

// methods.c

extern const luaL_Reg script_entity_methods[];

// views.c

void script_open_views(lua_State *lua);
// Pushes a component, or one field of it: a live view if it has parts, and otherwise its value. Nil if it is absent.
void script_push_component(lua_State *lua, dio_entity entity, const dio_component *component, const dio_field *field);
// The value that the view at `index` shows now.
const void *script_view_value(lua_State *lua, int index, const dio_type **type);
// Replaces a view at `index` by a copy of what it shows, and leaves anything else alone.
void script_detach(lua_State *lua, int index);

// view_writing.c

// For the view of a list at index 1. Positions count from 1, and the new item is on top of the stack.
void script_insert_item(lua_State *lua, lua_Integer position);
void script_remove_item(lua_State *lua, lua_Integer position);

// vectors.c

typedef struct script_vector {
    script_class class;
    uint8_t count;
    bool frozen; // a copy of something that its user could expect to write through
    double parts[4];
} script_vector;

void script_open_vectors(lua_State *lua);
script_vector *script_push_vector(lua_State *lua, script_vector vector);
// Reads a vector, a view of one, or a table or a map with x and y.
bool script_to_vector(lua_State *lua, int index, script_vector *vector);
// Reads a value of a vector type, or a map whose keys are just x, y and perhaps z and w.
bool script_vector_of(const dio_type *type, const void *value, script_vector *vector);
// For LUA_OPADD, LUA_OPSUB, LUA_OPMUL and LUA_OPDIV. In the last two, either side may be the factor of a number.
script_vector script_vector_arithmetic(int operation, script_vector one, script_vector other);
script_vector script_vector_factor(double number);
// Pushes the method that the key at `index` names, or else nil, and returns whether there is one.
bool script_push_vector_method(lua_State *lua, int index);
int script_vector_text(lua_State *lua);
// The operators, which views share.
extern const luaL_Reg script_vector_operators[];

// points.c

dio_vec3 script_check_point(lua_State *lua, int index);
dio_vec3 script_check_finite_point(lua_State *lua, int index);
void script_push_point(lua_State *lua, dio_vec3 point);
struct dio_hit;
void script_push_hit(lua_State *lua, const struct dio_hit *hit);
// Makes the value on top a list, if it is one thing, and returns its length.
uint32_t script_make_list(lua_State *lua);
// Reads the option `ignore`, which is on top.
const dio_entity *script_read_ignored(lua_State *lua, dio_arena *arena, uint32_t *count);

// events.c

void script_open_events(lua_State *lua);
// Pushes nil for null.
void script_push_event(lua_State *lua, const dio_event *event);
// entity:evaluate(expression)
int script_evaluate_method(lua_State *lua);
// Calls the function on top with the event and the running call's entity.
void script_call_handler(lua_State *lua, const dio_event *event);
// Sends the event whose type is at `index` and whose data is after it, from the running call's entity.
int script_send(lua_State *lua, int index, dio_entity to);

// The libraries, each in the file of its name.
void script_open_game(lua_State *lua);
void script_open_scenes(lua_State *lua);
void script_open_gui(lua_State *lua);
void script_open_input(lua_State *lua);
void script_open_physics(lua_State *lua);
void script_open_navigation(lua_State *lua);
void script_open_picking(lua_State *lua);
void script_open_random(lua_State *lua);
void script_open_log(lua_State *lua);
void script_open_picture(lua_State *lua);
void script_open_draw(lua_State *lua);
void script_open_sound(lua_State *lua);
void script_open_saves(lua_State *lua);
void script_open_tiles(lua_State *lua);
void script_open_models(lua_State *lua);
// Spawns the blueprint whose name is at `index`, with the parameters after it.
dio_entity script_spawn(lua_State *lua, int index, dio_entity owner);
