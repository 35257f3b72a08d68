// One game's Lua state, and the one way into it.
//
// Lua reports an error by a long jump, so a function that is given a lua_State may not return. Such a function holds
// nothing that must be freed: it takes its memory from script_scratch, and hands its diagnostics to script_raise_if.
// The engine never sees a jump, since all that it calls goes through script_try.
#pragma once

#include "spares.h"

#include <diorama/query.h>
#include <diorama/script.h>

#include <lauxlib.h>
#include <lua.h>

#include <locale.h>
#include <stdatomic.h>

typedef struct script_host script_host;

// An error, kept until it is reported.
typedef struct script_fault {
    dio_code code;
    dio_place place;
    const char *message;
    dio_trail *traceback;
    dio_arena arena;
} script_fault;

typedef struct script_call {
    void (*run)(lua_State *lua, struct script_call *call);
    void *context;
    dio_entity entity; // the source of the events that it sends, and `self` in the values that it gives
    const char *name;  // of what is turned off for the entity if the call runs too long, or null
    dio_place place;   // blamed if no script is; its file is where an expression's paths start
    bool loading;      // the top level of a file, which must leave the game alone
    // By the index of each component, whether writing it is an error; or null.
    const bool *read_only;
    struct script_turn *turn; // of the system that it is part of, or null

    // These are filled in as it runs.
    const struct script_file *file; // with the next, the function that was called
    const char *function;
    const char *node_name; // of the entity, which may be destroyed meanwhile
    bool overran;          // it was the outermost, and ran past the time limit
    script_fault *fault;
    dio_arena scratch_floor;
} script_call;

typedef struct script_file {
    const dio_file *text;
    int globals, module; // in the registry: its globals, and what `require` returns
    enum { SCRIPT_UNREAD, SCRIPT_LOADING, SCRIPT_LOADED, SCRIPT_FAILED } status;
    script_fault fault;
} script_file;

// What a name means on an entity or a struct, found again by the address of its interned string.
typedef struct script_name {
    const void *string, *scope;
    const dio_component *component;
    const dio_field *field;
    int property;
} script_name;

enum { SCRIPT_NAME_CACHE = 1024 };

// Tables in the registry, under these indices.
enum script_registry {
    SCRIPT_BASE = LUA_RIDX_LAST + 2, // the globals that every file starts with; the index before it is luaL_ref's
    SCRIPT_NAMES,                    // keeps the strings of the name cache alive
    SCRIPT_ENTITIES,                 // weak: the object of each entity, so that it can be compared and be a key
    SCRIPT_EXPRESSIONS,              // weak: compiled, by their text
    SCRIPT_TRAVERSALS,               // weak: the keys of each table that `next` is going through
    SCRIPT_ENTITY_METATABLE,
    SCRIPT_ENTITY_METHODS,
    SCRIPT_VIEW_METATABLE,
    SCRIPT_VECTOR_METATABLE,
    SCRIPT_VECTOR_METHODS,
    SCRIPT_EVENT_METATABLE,
    SCRIPT_REGISTRY_END
};

typedef struct script_hook {
    const dio_component *component;
    dio_observer *changes;
    dio_table attached; // the entities whose attachment has been announced
} script_hook;

typedef struct script_watch {
    const dio_component *component; // which has `onChange`
    dio_observer *changes;
} script_watch;

enum { SCRIPT_KEPT_QUERIES = 64 };

typedef struct script_query {
    dio_query *query;
    dio_term terms[DIO_MAX_TERMS];
    uint32_t term_count;
} script_query;

struct script_host {
    dio_game *game;
    dio_world *world;
    const dio_schema *schema;
    const dio_module *module;
    dio_script_service service;

    lua_State *lua;
    lua_State *_Atomic running; // the coroutine that has control
    script_call *call;          // the innermost, or null
    int closing_depth;          // of coroutines that close others
    dio_arena scratch;
    dio_text text; // for one function's use, and kept for its memory
    struct script_watchdog *watchdog;
    locale_t plain_locale;
    size_t memory_used, memory_limit;
    size_t handed_over; // bytes of values that the outermost call has given the engine
    uint64_t allocations;
    script_spares spares;

    dio_dictionary files;     // by path
    dio_dictionary chunks;    // the text of each file, by the name that Lua has for it
    dio_dictionary functions; // the file of each `file.lua#function`, by where that stands
    dio_dictionary turned_off, logged;

    struct {
        const dio_type *boolean, *integer, *real, *string, *entity, *list, *map;
    } in_any;           // the types of what an `any` holds
    dio_any in_transit; // owns a value while it is pushed, which an error may cut short
    const dio_component *name, *behaviors;
    dio_observer *changed_behaviors;
    dio_dictionary event_kinds; // by the exact text of a key of `on`
    DIO_ARRAY(script_hook) hooks;
    DIO_ARRAY(script_watch) watches;
    dio_observer *new_parents; // null if there are no watches
    bool was_restored;
    script_query queries[SCRIPT_KEPT_QUERIES];
    uint32_t queries_made;
    struct script_system *systems;
    struct script_trial *trial; // null unless the game is one of a test
    script_name names[SCRIPT_NAME_CACHE];
};

static inline script_host *script_host_of(lua_State *lua) {
    return *(script_host **)lua_getextraspace(lua);
}

// calls.c

// Runs the call within the limits. If it fails, `fault` says why, and its arena is the caller's to free.
bool script_try(script_host *host, script_call *call, script_fault *fault);
// The same, but it logs the fault, and does nothing if the call's name is turned off for its entity.
bool script_run(script_host *host, script_call *call);
void script_report(const script_fault *fault, dio_diagnostics *diagnostics);
// The line of a script, or the expression, that called the running function.
dio_place script_calling_place(lua_State *lua);
// The file from which the paths that a script gives are looked for, or null.
const dio_file *script_calling_file(lua_State *lua);
// Empties the scratch arena of what earlier functions of this call left there.
dio_arena *script_scratch(lua_State *lua);
// The game, unless a file is loading.
dio_game *script_game(lua_State *lua);
// Raises the complaint if no module provides it.
const void *script_need_service(lua_State *lua, const char *name, const char *complaint);
_Noreturn DIO_PRINTF(2) void script_raise(lua_State *lua, const char *format, ...);
// Empties the diagnostics: errors are raised, and warnings logged.
void script_raise_if(lua_State *lua, dio_diagnostics *faults);
// The same, and then returns no results: the way for most functions of the API to end.
int script_finish(lua_State *lua, dio_diagnostics *faults);
// "; did you mean 'x'?" or "", in the scratch arena.
const char *script_suggestion(lua_State *lua, dio_suggestion suggestion);
// Offers the string keys of the table at `index`, in a fixed order.
void script_suggest_keys(lua_State *lua, int index, dio_suggestion *suggestion);

// limits.c

lua_State *script_open_state(script_host *host);
void script_close_state(script_host *host);
// The clock runs from the start of an outermost call to its end.
void script_start_clock(script_host *host);
void script_stop_clock(script_host *host);
bool script_overdue(const script_host *host);
// For a loop in C whose length a script decides: raises an error once the call has run too long.
void script_check_clock(lua_State *lua);
// Counts memory that a script makes the engine take.
void script_charge(lua_State *lua, size_t bytes);
// The number of a block that Lua allocated, which grows with each.
uint64_t script_allocation_number(const void *block);

// files.c

// Runs the file's top level if that has not happened yet. Returns null, with an error, if it fails.
script_file *script_load(script_host *host, const char *path, dio_place blame, dio_diagnostics *diagnostics);
// The same for a file that is not in the sources, and must outlive the game. `extend` may add to its globals first.
script_file *script_load_text(script_host *host, const dio_file *text, lua_CFunction extend,
                              dio_diagnostics *diagnostics);
// Reports a syntax error, without running anything.
void script_compile(script_host *host, const dio_file *text, dio_diagnostics *diagnostics);
// Null if the file has such a function, and otherwise a message with a suggestion, in `arena`.
const char *script_missing_function(script_host *host, const script_file *file, const char *name, dio_arena *arena);
void script_push_function(lua_State *lua, const script_file *file, const char *name);
// Loads the file of a scalar such as `door.lua#creak`, and sets `name` to the part after the `#`.
script_file *script_find_function(script_host *host, const dio_node *function, const char **name,
                                  dio_diagnostics *diagnostics);
// Pushes the function that such a scalar names.
void script_push_named_function(lua_State *lua, const dio_node *function);
// Forgets every file, and what was turned off; each is read again when it is next needed. No call may be running.
void script_forget_files(script_host *host);
// `lib.maths` is lib/maths.lua. A name with a slash is a path already, and one with the extension is whole.
const char *script_module_path(const char *name, dio_arena *arena);
int script_require(lua_State *lua);

// sandbox.c

// Makes the registry's tables and the globals.
void script_open_sandbox(lua_State *lua);
// Makes the empty table at `index` read as the one on top, which is popped, and refuse writes. The refusal is a format
// for the key.
void script_guard(lua_State *lua, int index, const char *refusal);
// Adds a read-only table of functions to the globals, and leaves the table behind it on the stack.
void script_add_library(lua_State *lua, const char *name, const luaL_Reg *functions);
void script_add_global(lua_State *lua, const char *name, lua_CFunction function);
// Fills in one of the registry's metatables, which no script can then reach.
void script_add_metatable(lua_State *lua, enum script_registry index, const luaL_Reg *methods);
// Pushes a value as text that holds no address.
const char *script_push_text(lua_State *lua, int index, size_t *length);

// order.c

// Pushes a list of the table's keys in their fixed order, and returns how many there are.
lua_Integer script_push_sorted_keys(lua_State *lua, int index);
int script_pairs(lua_State *lua);
int script_next(lua_State *lua);

// These replace functions of the standard library on top of the stack that could outrun the limits, or differ from
// one run to the next.
void script_secure_strings(lua_State *lua);
void script_secure_tables(lua_State *lua);
void script_secure_coroutines(lua_State *lua);
void script_secure_math(lua_State *lua);

// behaviors.c

void script_validate_behaviors(void *state, const dio_subject *subject, dio_diagnostics *diagnostics);
void script_listen(script_host *host);
bool script_receive(void *state, dio_entity entity, const dio_event *event);

// hooks.c

void script_watch_hooks(script_host *host, dio_diagnostics *diagnostics);
void script_run_hooks(script_host *host);

// changes.c

void script_watch_changes(script_host *host, dio_diagnostics *diagnostics);
void script_announce_changes(script_host *host);
void script_forget_changes(script_host *host);

// systems.c

void script_add_systems(script_host *host);
void script_check_systems(script_host *host, dio_diagnostics *diagnostics);
void script_free_systems(script_host *host);

// saves.c

void script_check_migration(script_host *host, dio_diagnostics *diagnostics);
dio_migration_result script_migrate(void *state, const char *saved_version, const dio_node *lost,
                                    dio_diagnostics *diagnostics);

// service.c

void script_provide_service(script_host *host);
// Its address tells this module's service from another language's.
bool script_evaluate(void *state, const char *expression, dio_place place, dio_entity entity, const dio_event *event,
                     dio_arena *arena, dio_node *result);
