// Script files. Each runs its top level once, in an environment of its own that is read-only afterwards.
#include "host.h"

#include <diorama/scratch.h>

#include <stdlib.h>
#include <string.h>

static void push_chunk(lua_State *lua, const dio_file *text) {
    const char *name = dio_arena_format(script_scratch(lua), "@%s", text->name);
    dio_dictionary_insert(&script_host_of(lua)->chunks, name, strlen(name))->value.constant = text;
    if (luaL_loadbufferx(lua, text->text, text->length, name, "t") != LUA_OK)
        lua_error(lua);
}

static void compile_only(lua_State *lua, script_call *call) {
    push_chunk(lua, call->place.file);
}

void script_compile(script_host *host, const dio_file *text, dio_diagnostics *diagnostics) {
    script_fault fault;
    if (!script_try(host, &(script_call){.run = compile_only, .place.file = text}, &fault))
        script_report(&fault, diagnostics);
    dio_arena_free(&fault.arena);
    // setmetatable refuses it, but cannot see one that is set afterwards.
    const char *weak = strstr(text->text, ".__mode");
    uint32_t start = weak ? (uint32_t)(weak - text->text) + 1 : 0;
    if (weak)
        dio_report(diagnostics, DIO_LIKELY_SLIP, (dio_place){text, start, start + (uint32_t)strlen("__mode")},
                   "a weak table makes play depend on the collector, so it would not replay");
}

// Each file has its own copy of the globals that all start with, so finding one takes no second step.
static void push_globals(lua_State *lua) {
    lua_newtable(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_BASE);
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -5);
    }
    lua_pop(lua, 1);
}

// __newindex sees only keys that are absent, so the globals move to a table behind the one that the functions hold.
static void move_globals(lua_State *lua, int from, int to) {
    for (lua_pushnil(lua); lua_next(lua, from);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, to);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, from);
    }
}

typedef struct loading {
    script_file *file;
    lua_CFunction extend;
} loading;

static void run_top_level(lua_State *lua, script_call *call) {
    enum { ENVIRONMENT = 1, RESULT, GLOBALS };
    const loading *job = call->context;
    push_globals(lua);
    lua_pushvalue(lua, ENVIRONMENT);
    lua_setfield(lua, ENVIRONMENT, "_G");
    if (job->extend)
        job->extend(lua);
    push_chunk(lua, job->file->text);
    lua_pushvalue(lua, ENVIRONMENT);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
    lua_newtable(lua);
    move_globals(lua, ENVIRONMENT, GLOBALS);
    lua_pushvalue(lua, GLOBALS);
    script_guard(lua, ENVIRONMENT,
                 "cannot set the global '%s': a file's globals are read-only once it has loaded; "
                 "use a local, or entity.vars for what must be remembered");
    job->file->globals = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushvalue(lua, lua_isnil(lua, RESULT) ? ENVIRONMENT : RESULT);
    job->file->module = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static script_file *load_once(script_host *host, const char *key, const dio_file *text, lua_CFunction extend,
                              dio_place blame, dio_diagnostics *diagnostics) {
    dio_slot *slot = &dio_dictionary_insert(&host->files, key, strlen(key))->value;
    script_file *file = slot->pointer ? slot->pointer : (slot->pointer = dio_allocate(sizeof *file));
    if (file->status == SCRIPT_UNREAD) {
        *file = (script_file){.text = text, .status = SCRIPT_LOADING, .globals = LUA_NOREF, .module = LUA_NOREF};
        script_call call = {
            .run = run_top_level, .context = &(loading){file, extend}, .place.file = text, .loading = true};
        file->status = script_try(host, &call, &file->fault) ? SCRIPT_LOADED : SCRIPT_FAILED;
    }
    if (file->status == SCRIPT_FAILED)
        script_report(&file->fault, diagnostics);
    if (file->status == SCRIPT_LOADING)
        dio_report(diagnostics, DIO_CYCLE, blame, "'%s' is still loading: the files require each other in a cycle",
                   text->name);
    return file->status == SCRIPT_LOADED ? file : NULL;
}

script_file *script_load(script_host *host, const char *path, dio_place blame, dio_diagnostics *diagnostics) {
    const dio_word *known = dio_dictionary_find(&host->files, path, strlen(path));
    if (known && ((script_file *)known->value.pointer)->status == SCRIPT_LOADED)
        return known->value.pointer;
    const dio_file *text = dio_read_text_asset(host->game, path, blame, diagnostics);
    return text ? load_once(host, path, text, NULL, blame, diagnostics) : NULL;
}

script_file *script_load_text(script_host *host, const dio_file *text, lua_CFunction extend,
                              dio_diagnostics *diagnostics) {
    dio_text key = {0};
    dio_text_format(&key, "../%u/%s", text->source, text->name);
    script_file *file = load_once(host, key.bytes, text, extend, DIO_NOWHERE, diagnostics);
    dio_text_free(&key);
    return file;
}

// Pushes the file's globals, and then the one of this name. Returns whether that is a function of the game's own.
static bool push_global(lua_State *lua, const script_file *file, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, file->globals);
    lua_pushstring(lua, name);
    return lua_rawget(lua, -2) == LUA_TFUNCTION && !lua_iscfunction(lua, -1);
}

static const char *describe_missing(lua_State *lua, const script_file *file, const char *name, dio_arena *arena) {
    dio_suggestion suggestion = {.wanted = name};
    bool exists = !lua_isnil(lua, -1) && !lua_iscfunction(lua, -1);
    int globals = lua_gettop(lua) - 1;
    for (lua_Integer i = 1, count = script_push_sorted_keys(lua, globals); i <= count; i++, lua_pop(lua, 2)) {
        bool named = lua_rawgeti(lua, -1, i) == LUA_TSTRING;
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, globals) == LUA_TFUNCTION && named && !lua_iscfunction(lua, -1))
            dio_suggest(&suggestion, lua_tostring(lua, -2));
    }
    return dio_arena_format(arena, "'%s' has no global function '%s'%s", file->text->name, name,
                            exists ? ", though it has a global of that name" : script_suggestion(lua, suggestion));
}

void script_push_function(lua_State *lua, const script_file *file, const char *name) {
    script_host *host = script_host_of(lua);
    if (!push_global(lua, file, name))
        script_raise(lua, "%s", describe_missing(lua, file, name, &host->scratch));
    lua_remove(lua, -2);
    host->call->file = file;
    host->call->function = name;
}

typedef struct search {
    const script_file *file;
    const char *name, *complaint;
    dio_arena *arena;
} search;

static void look_for_function(lua_State *lua, script_call *call) {
    search *job = call->context;
    if (!push_global(lua, job->file, job->name))
        job->complaint = describe_missing(lua, job->file, job->name, job->arena);
}

const char *script_missing_function(script_host *host, const script_file *file, const char *name, dio_arena *arena) {
    search job = {.file = file, .name = name, .arena = arena};
    script_run(host, &(script_call){.run = look_for_function, .context = &job});
    return job.complaint;
}

script_file *script_find_function(script_host *host, const dio_node *function, const char **name,
                                  dio_diagnostics *diagnostics) {
    const char *mark = function->kind == DIO_NODE_SCALAR ? strrchr(function->text, '#') : NULL;
    if (!mark || mark == function->text || !mark[1]) {
        dio_report_expected(diagnostics, function, "a script's function, as in door.lua#creak");
        return NULL;
    }
    *name = mark + 1;
    dio_scratch space;
    dio_arena scratch = dio_scratch_arena(&space);
    const dio_file *holder = function->place.file;
    const char *written = dio_arena_string(&scratch, function->text, (size_t)(mark - function->text));
    const char *home = holder ? holder->name : "";
    char *key = dio_arena_allocate(&scratch, strlen(home) + strlen(written) + sizeof "\n");
    stpcpy(stpcpy(stpcpy(key, home), "\n"), written);
    const dio_word *known = dio_dictionary_find(&host->functions, key, strlen(key));
    script_file *file = known ? known->value.pointer : NULL;
    const char *path = file ? NULL : dio_find_asset(host->game, script_module_path(written, &scratch), holder);
    if (path && (file = script_load(host, path, function->place, diagnostics)))
        dio_dictionary_insert(&host->functions, key, strlen(key))->value.pointer = file;
    if (!file && !path)
        dio_hint_asset(
            host->game, script_module_path(written, &scratch), holder,
            dio_report(diagnostics, DIO_MISSING_FILE, function->place, "cannot find the script '%s'", written),
            diagnostics);
    dio_arena_free(&scratch);
    return file;
}

void script_push_named_function(lua_State *lua, const dio_node *function) {
    dio_diagnostics faults = {0};
    const char *name = NULL;
    const script_file *file = script_find_function(script_host_of(lua), function, &name, &faults);
    script_raise_if(lua, &faults);
    if (file)
        script_push_function(lua, file, name);
}

const char *script_module_path(const char *name, dio_arena *arena) {
    if (dio_ends_with(name, ".lua"))
        return name;
    char *path = dio_arena_format(arena, "%s.lua", name);
    for (size_t i = strchr(name, '/') ? 0 : strlen(name); i--;)
        path[i] = (char)(path[i] == '.' ? '/' : path[i]);
    return path;
}

static const char *find_module(lua_State *lua, const char *name) {
    dio_game *game = script_host_of(lua)->game;
    const dio_file *holder = script_calling_file(lua);
    dio_arena *scratch = script_scratch(lua);
    const char *path = script_module_path(name, scratch), *found = dio_find_asset(game, path, holder);
    int stem = (int)(strlen(path) - strlen(".lua"));
    return found ? found : dio_find_asset(game, dio_arena_format(scratch, "%.*s/init.lua", stem, path), holder);
}

// A file that names itself means the one that it hides.
static const script_file *load_module(script_host *host, const char *path, const dio_file *holder,
                                      dio_diagnostics *diagnostics) {
    bool is_own = holder && holder->path && strcmp(holder->path, path) == 0;
    const dio_file *hidden = is_own ? dio_read_hidden_asset(host->game, holder, diagnostics) : NULL;
    return hidden ? script_load_text(host, hidden, NULL, diagnostics)
                  : script_load(host, path, DIO_NOWHERE, diagnostics);
}

int script_require(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1), *path = find_module(lua, name);
    script_host *host = script_host_of(lua);
    dio_diagnostics faults = {0};
    if (!path)
        dio_hint_asset(host->game, script_module_path(name, &faults.arena), script_calling_file(lua),
                       dio_report(&faults, DIO_MISSING_FILE, DIO_NOWHERE,
                                  "cannot find the script '%s' in the game or its kits", name),
                       &faults);
    const script_file *file = path ? load_module(host, path, script_calling_file(lua), &faults) : NULL;
    script_raise_if(lua, &faults);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, file ? file->module : LUA_NOREF);
    return 1;
}

static void empty(dio_dictionary *dictionary) {
    dio_dictionary_free(dictionary);
    *dictionary = (dio_dictionary){0};
}

void script_forget_files(script_host *host) {
    for (uint32_t i = 0; i < host->files.words.count; i++) {
        script_file *file = host->files.words.items[i].value.pointer;
        luaL_unref(host->lua, LUA_REGISTRYINDEX, file->globals);
        luaL_unref(host->lua, LUA_REGISTRYINDEX, file->module);
        dio_arena_free(&file->fault.arena);
        free(file);
    }
    empty(&host->files);
    empty(&host->chunks);
    empty(&host->functions);
    empty(&host->turned_off);
    empty(&host->logged);
}
