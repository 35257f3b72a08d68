// The "script" service: expressions, `file.lua#function` calls and declared steps, for the module that runs threads.
#include "binding.h"

#include <diorama/properties.h>

#include <string.h>

static int refuse_global(lua_State *lua) {
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_BASE);
    lua_insert(lua, -2);
    if (lua_rawget(lua, -2) != LUA_TNIL)
        return 1;
    dio_suggestion suggestion = {.wanted = script_push_text(lua, 2, NULL)};
    dio_suggest(&suggestion, "entity");
    dio_suggest(&suggestion, "event");
    script_suggest_keys(lua, -3, &suggestion);
    script_raise(lua, "an expression knows no '%s'%s", suggestion.wanted,
                 suggestion.best ? script_suggestion(lua, suggestion) : "; text goes in quotes");
}

// An expression has no globals of its own, so a name that is not one of the API's is a mistake.
static void push_strict_globals(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, refuse_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    script_guard(lua, -2, "an expression cannot set the global '%s'");
}

static void push_expression(lua_State *lua, const char *expression) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_EXPRESSIONS);
    if (lua_getfield(lua, -1, expression) == LUA_TFUNCTION)
        return;
    lua_pop(lua, 1);
    if (!expression[strspn(expression, " \t\r\n")])
        script_raise(lua, "the expression is empty");
    const char *code = dio_arena_format(script_scratch(lua), "local entity, event = ... return %s", expression);
    if (luaL_loadbufferx(lua, code, strlen(code), "=expression", "t") != LUA_OK)
        lua_error(lua);
    push_strict_globals(lua);
    lua_setupvalue(lua, -2, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, expression);
}

int script_evaluate_method(lua_State *lua) {
    script_check_living(lua, 1);
    // A `condition` of `yes` or `no` reads as a boolean.
    if (lua_isboolean(lua, 2)) {
        lua_settop(lua, 2);
        return 1;
    }
    const char *expression = script_check_text(lua, 2);
    push_expression(lua, expression + (*expression == '='));
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

typedef struct evaluation {
    const char *expression;
    const dio_event *event;
    dio_arena *arena;
    dio_node *result;
} evaluation;

// Looks up each name that is neither a field nor a key. It leaves alone an expression that would need a real parser:
// one with a function, a comment, a long string or an escape.
static void check_globals(lua_State *lua, const char *expression) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    static const char known[] = " and or not true false nil entity event ";
    if (strstr(expression, "function") || strstr(expression, "--") || strstr(expression, "[[") ||
        strstr(expression, "[=") || strchr(expression, '\\'))
        return;
    push_strict_globals(lua);
    bool after_dot = false;
    for (const char *at = expression; at && *at;) {
        size_t length = strspn(at, letters);
        const char *next = at + length + strspn(at + length, " ");
        const char *word = dio_arena_format(script_scratch(lua), " %.*s ", (int)length, at);
        if (length && *at > '9' && !after_dot && !strstr(known, word) && (*next != '=' || next[1] == '=')) {
            lua_pushlstring(lua, at, length);
            lua_gettable(lua, -2);
            lua_pop(lua, 1);
        }
        after_dot = strchr(" \t\r\n", *at) ? after_dot : *at == ':' || (*at == '.' && !after_dot);
        at = length ? at + length : *at == '"' || *at == '\'' ? strchr(at + 1, *at) : at;
        at += at && !length;
    }
}

static void compile(lua_State *lua, script_call *call) {
    push_expression(lua, call->context);
    check_globals(lua, call->context);
}

static bool check_expression(void *state, const char *expression, dio_place place, dio_diagnostics *diagnostics) {
    script_fault fault;
    bool good =
        script_try(state, &(script_call){.run = compile, .context = (void *)expression, .place = place}, &fault);
    if (!good)
        dio_report(diagnostics, fault.code, place, "%s", fault.message);
    dio_arena_free(&fault.arena);
    return good;
}

static void run_expression(lua_State *lua, script_call *call) {
    const evaluation *job = call->context;
    push_expression(lua, job->expression);
    script_push_entity(lua, call->entity);
    script_push_event(lua, job->event);
    lua_call(lua, 2, 1);
    script_scratch(lua);
    *job->result = dio_node_copy(job->arena, script_to_node(lua, -1, SCRIPT_KEPT));
}

bool script_evaluate(void *state, const char *expression, dio_place place, dio_entity entity, const dio_event *event,
                     dio_arena *arena, dio_node *result) {
    *result = dio_make_null();
    return script_run(state, &(script_call){run_expression, &(evaluation){expression, event, arena, result}, entity,
                                            expression, .place = place});
}

static bool check_function(void *state, const dio_node *function, dio_diagnostics *diagnostics) {
    const char *name;
    const script_file *file = script_find_function(state, function, &name, diagnostics);
    dio_arena scratch = {0};
    const char *complaint = file ? script_missing_function(state, file, name, &scratch) : NULL;
    if (complaint)
        dio_report(diagnostics, DIO_UNKNOWN_NAME, function->place, "%s", complaint);
    dio_arena_free(&scratch);
    return file && !complaint;
}

typedef struct named_call {
    const dio_node *function;
    const dio_event *event;
    const dio_type *type;
    const void *arguments;
    dio_map *memory;
    float dt;
    bool done;
} named_call;

static bool run_named(script_host *host, void (*run)(lua_State *, script_call *), named_call *job, dio_entity entity) {
    return script_run(host,
                      &(script_call){run, job, entity, dio_node_text(job->function), .place = job->function->place});
}

// With no event there is still one to emit from.
static void run_function(lua_State *lua, script_call *call) {
    const named_call *job = call->context;
    script_push_named_function(lua, job->function);
    script_call_handler(lua, job->event ? job->event : &(dio_event){.type = "call"});
}

static bool call_function(void *state, const dio_node *function, dio_entity entity, const dio_event *event) {
    return run_named(state, run_function, &(named_call){.function = function, .event = event}, entity);
}

// Whether the table on top still holds just what the map does. It only looks into scalars and maps.
static bool is_unchanged(lua_State *lua, dio_map map) {
    const dio_type *map_type = script_host_of(lua)->in_any.map;
    uint32_t count = 0;
    luaL_checkstack(lua, 4, NULL);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        count++;
    bool same = count == dio_map_count(map);
    for (uint32_t i = 0; same && i < count; i++, lua_pop(lua, 1)) {
        const dio_any *held = dio_map_value(map, i);
        lua_pushstring(lua, dio_map_key(map, i));
        int type = lua_rawget(lua, -2);
        if (type == LUA_TTABLE) {
            same = dio_any_type(*held) == map_type && is_unchanged(lua, *(const dio_map *)dio_any_value(*held));
            continue;
        }
        script_push_copy(lua, map_type->element, held);
        same = type != LUA_TNIL && lua_rawequal(lua, -1, -2) && lua_isinteger(lua, -1) == lua_isinteger(lua, -2);
        lua_pop(lua, 1);
    }
    return same;
}

static void remember(lua_State *lua, int index, dio_map *memory) {
    const dio_type *map = script_host_of(lua)->in_any.map;
    lua_pushvalue(lua, index);
    if (is_unchanged(lua, *memory))
        return;
    script_scratch(lua);
    dio_field field = {.declared.name = "the step's memory", .type = map, .defaults = map->defaults};
    void *kept = script_to_value(lua, index, dio_game_root(script_game(lua)), &field);
    dio_value_assign(map, memory, kept);
    dio_value_release(map, kept);
}

static void run_step_function(lua_State *lua, script_call *call) {
    enum { MEMORY = 1 };
    named_call *job = call->context;
    lua_newtable(lua);
    script_add_parts(lua, script_host_of(lua)->in_any.map, job->memory);
    script_push_named_function(lua, job->function);
    script_push_entity(lua, call->entity);
    script_push_copy(lua, job->type, job->arguments);
    lua_pushvalue(lua, MEMORY);
    lua_pushnumber(lua, job->dt);
    lua_call(lua, 4, 1);
    if (lua_isnil(lua, -1) || lua_toboolean(lua, -1))
        return;
    remember(lua, MEMORY, job->memory);
    job->done = false;
}

static bool run_step(void *state, const dio_node *function, dio_entity entity, const dio_type *type,
                     const void *arguments, dio_map *memory, float dt, bool *done) {
    named_call job = {function, NULL, type, arguments, memory, dt, true};
    bool good = run_named(state, run_step_function, &job, entity);
    *done = job.done;
    return good;
}

void script_provide_service(script_host *host) {
    host->service = (dio_script_service){.state = host,
                                         .check_expression = check_expression,
                                         .evaluate = script_evaluate,
                                         .check_function = check_function,
                                         .call = call_function,
                                         .run_step = run_step};
    dio_provide_service(host->game, "script", &host->service);
}
