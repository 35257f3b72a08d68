// Protected calls, and how their errors become diagnostics with a file, a line and a traceback.
#include "host.h"

#include <diorama/properties.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 16, MOST_REMEMBERED_FAULTS = 4096 };

// The line without its indentation.
static dio_place place_of_line(const dio_file *file, long line) {
    if (line < 1 || !file->line_count)
        return (dio_place){file, 0, 0};
    uint32_t start = file->line_starts[(line < file->line_count ? line : file->line_count) - 1];
    start += (uint32_t)strspn(file->text + start, " \t");
    return (dio_place){file, start, start + (uint32_t)strcspn(file->text + start, "\r\n")};
}

static const dio_file *file_of_chunk(const script_host *host, const lua_Debug *frame) {
    const dio_word *known = dio_dictionary_find(&host->chunks, frame->source, frame->srclen);
    return known ? known->value.constant : NULL;
}

dio_place script_calling_place(lua_State *lua) {
    const script_host *host = script_host_of(lua);
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame) && lua_getinfo(lua, "Sl", &frame); level++)
        if (*frame.what != 'C')
            return file_of_chunk(host, &frame) ? place_of_line(file_of_chunk(host, &frame), frame.currentline)
                                               : host->call->place;
    return host->call->place;
}

const dio_file *script_calling_file(lua_State *lua) {
    return script_calling_place(lua).file;
}

// Lua starts a message with "CHUNK:LINE: ". Returns the rest if it is this chunk's, and otherwise null.
static const char *after_position(const char *message, const char *chunk, long *line) {
    char *end;
    if (!dio_starts_with(message, chunk) || message[strlen(chunk)] != ':')
        return NULL;
    *line = strtol(message + strlen(chunk) + 1, &end, 10);
    return dio_starts_with(end, ": ") ? end + 2 : NULL;
}

// The fault lies at the frame that the message names, or else at the innermost; those outside it are the traceback.
static void trace(lua_State *lua, const script_call *call, script_fault *fault) {
    dio_trail *innermost = NULL, *last = NULL, *blamed = NULL;
    lua_Debug frame;
    for (int level = 1; level <= MOST_FRAMES && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (*frame.what == 'C')
            continue;
        const dio_file *file = file_of_chunk(script_host_of(lua), &frame);
        dio_trail step = {.place = file ? place_of_line(file, frame.currentline) : call->place,
                          .what = "called from here"};
        dio_trail *kept = dio_arena_copy(&fault->arena, &step, sizeof step);
        if (last)
            last->outer = kept;
        innermost = last ? innermost : kept;
        last = kept;
        long line;
        const char *rest = blamed ? NULL : after_position(fault->message, frame.short_src, &line);
        if (rest && line == frame.currentline) {
            fault->message = rest;
            blamed = kept;
        }
    }
    blamed = blamed ? blamed : innermost;
    if (blamed) {
        fault->place = blamed->place;
        fault->traceback = (dio_trail *)blamed->outer;
    }
}

// A syntax error names a line that no frame is at.
static void take_position(script_fault *fault) {
    const char *name = fault->place.file ? fault->place.file->name : "";
    size_t length = strlen(name), kept = LUA_IDSIZE - sizeof "...";
    const char *chunk = length < LUA_IDSIZE ? name : dio_arena_format(&fault->arena, "...%s", name + length - kept);
    long line;
    const char *rest = after_position(fault->message, chunk, &line);
    if (rest && fault->place.file)
        fault->place = place_of_line(fault->place.file, line);
    if (rest || (rest = after_position(fault->message, "expression", &line)))
        fault->message = rest;
}

static void start_fault(const script_call *call, dio_code code, const char *message) {
    script_fault *fault = call->fault;
    dio_arena_free(&fault->arena);
    *fault = (script_fault){.code = code, .place = call->place};
    fault->message = dio_arena_string(&fault->arena, message, strnlen(message, 4096));
}

// In an overdue call this runs inside the hook, where nothing could stop a script's __tostring.
static int record_error(lua_State *lua) {
    const script_host *host = script_host_of(lua);
    if (script_overdue(host)) {
        start_fault(host->call, DIO_OVER_LIMIT, "");
        host->call->fault->message =
            dio_arena_format(&host->call->fault->arena, "a script ran past the limit of %g s (limits.script-time)",
                             (double)dio_game_limits(host->game)->script_time);
    } else {
        start_fault(host->call, DIO_SCRIPT_ERROR, script_push_text(lua, 1, NULL));
    }
    trace(lua, host->call, host->call->fault);
    take_position(host->call->fault);
    return 1;
}

static int enter(lua_State *lua) {
    script_call *call = script_host_of(lua)->call;
    call->run(lua, call);
    return 0;
}

// Memory runs out with no traceback, so the first line of the function that was called has to do.
static dio_place place_of_function(const script_host *host, lua_State *lua, const script_call *call) {
    dio_place place = call->place;
    int top = lua_gettop(lua);
    lua_Debug frame;
    // The name is interned already, so looking it up allocates nothing.
    if (call->file && lua_checkstack(lua, 2) && lua_rawgeti(lua, LUA_REGISTRYINDEX, call->file->globals) &&
        lua_getfield(lua, -1, call->function) == LUA_TFUNCTION && lua_getinfo(lua, ">S", &frame) &&
        file_of_chunk(host, &frame))
        place = place_of_line(file_of_chunk(host, &frame), frame.linedefined);
    lua_settop(lua, top);
    return place;
}

// Lua calls no handler when it runs out of memory, or of stack in the handler.
static void explain_failure(script_host *host, lua_State *lua, const script_call *call, int status) {
    if (status == LUA_ERRMEM) {
        start_fault(call, DIO_OVER_LIMIT, "");
        call->fault->message =
            dio_arena_format(&call->fault->arena, "scripts need more than the limit of %zu MiB (limits.script-memory)",
                             host->memory_limit >> 20);
        lua_gc(lua, LUA_GCCOLLECT);
    } else if (!call->fault->message) {
        start_fault(call, DIO_SCRIPT_ERROR, "scripts have called each other too deeply");
    }
    if (status == LUA_ERRMEM || !call->fault->place.file)
        call->fault->place = place_of_function(host, lua, call);
}

bool script_try(script_host *host, script_call *call, script_fault *fault) {
    lua_State *lua = atomic_load_explicit(&host->running, memory_order_relaxed);
    script_call *outer = host->call;
    int top = lua_gettop(lua), status = LUA_ERRERR;
    *fault = (script_fault){0};
    call->fault = fault;
    call->node_name = dio_entity_node_name(host->game, call->entity);
    dio_arena mark = call->scratch_floor = host->scratch;
    host->call = call;
    // Lua writes numbers, compares strings and changes their case as the locale says, and a host may have set any.
    locale_t hosts_locale = outer ? 0 : uselocale(host->plain_locale);
    if (!outer)
        script_start_clock(host);
    if (lua_checkstack(lua, 2)) {
        lua_pushcfunction(lua, record_error);
        lua_pushcfunction(lua, enter);
        status = lua_pcall(lua, 0, 0, top + 1);
    }
    lua_settop(lua, top);
    if (status != LUA_OK)
        explain_failure(host, lua, call, status);
    call->overran = !outer && script_overdue(host);
    if (!outer) {
        script_stop_clock(host);
        uselocale(hosts_locale);
    }
    host->call = outer;
    call->fault = NULL;
    dio_arena_rewind(&host->scratch, mark);
    return status == LUA_OK;
}

void script_report(const script_fault *fault, dio_diagnostics *diagnostics) {
    const dio_trail *trail = diagnostics->trail;
    diagnostics->trail = fault->traceback;
    dio_report(diagnostics, fault->code, fault->place, "%s", fault->message);
    diagnostics->trail = trail;
}

// A handler of `tick` that fails would fill the log, so a fault is shown the 1st, 100th, 10,000th time, and so on.
static void log_fault(script_host *host, const script_fault *fault, const char *hint) {
    dio_text key = {0};
    dio_text_format(&key, "%s:%u:%s %s", fault->place.file ? fault->place.file->name : "", fault->place.start,
                    fault->message, fault->code == DIO_OVER_LIMIT && hint ? hint : "");
    if (host->logged.words.count == MOST_REMEMBERED_FAULTS) {
        dio_dictionary_free(&host->logged);
        host->logged = (dio_dictionary){0};
    }
    uint64_t times = ++dio_dictionary_insert(&host->logged, key.bytes, key.length)->value.number, rest = times;
    while (rest % 100 == 0)
        rest /= 100;
    if (rest == 1) {
        dio_diagnostics diagnostics = {0};
        script_report(fault, &diagnostics);
        if (times > 1)
            dio_hint(&diagnostics, diagnostics.list.items[0], "this has now happened %llu times",
                     (unsigned long long)times);
        else if (hint)
            dio_hint(&diagnostics, diagnostics.list.items[0], "%s", hint);
        dio_log_diagnostics(host->game, &diagnostics);
    }
    dio_text_free(&key);
}

static dio_text key_of_switch(dio_entity entity, const char *name) {
    dio_text key = {0};
    dio_text_append(&key, &entity, sizeof entity);
    dio_text_add(&key, name);
    return key;
}

static bool is_turned_off(const script_host *host, const script_call *call) {
    if (!host->turned_off.words.count || !call->name)
        return false;
    dio_text key = key_of_switch(call->entity, call->name);
    bool off = dio_dictionary_find(&host->turned_off, key.bytes, key.length);
    dio_text_free(&key);
    return off;
}

bool script_run(script_host *host, script_call *call) {
    script_fault fault;
    if (is_turned_off(host, call))
        return false;
    if (script_try(host, call, &fault))
        return true;
    const char *id = dio_entity_id(host->game, call->entity, &fault.arena);
    const char *hint = id ? dio_arena_format(&fault.arena, "it was running for '%s'", id) : NULL;
    if (call->overran && call->name && id) {
        dio_text key = key_of_switch(call->entity, call->name);
        dio_dictionary_insert(&host->turned_off, key.bytes, key.length);
        dio_text_free(&key);
        hint = dio_arena_format(&fault.arena, "'%s' is off for '%s' until the next reload", call->name, id);
    }
    log_fault(host, &fault, hint);
    dio_arena_free(&fault.arena);
    return false;
}

dio_arena *script_scratch(lua_State *lua) {
    script_host *host = script_host_of(lua);
    dio_arena_rewind(&host->scratch, host->call->scratch_floor);
    return &host->scratch;
}

dio_game *script_game(lua_State *lua) {
    const script_host *host = script_host_of(lua);
    if (host->call->loading)
        script_raise(lua, "a file's top level cannot use the game, since it runs only once; do this in a function");
    return host->game;
}

const void *script_need_service(lua_State *lua, const char *name, const char *complaint) {
    const void *service = dio_find_service(script_game(lua), name);
    if (!service)
        script_raise(lua, "%s", complaint);
    return service;
}

void script_raise(lua_State *lua, const char *format, ...) {
    dio_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&text, format, arguments);
    va_end(arguments);
    const char *message = dio_arena_string(script_scratch(lua), dio_text_string(&text), text.length);
    dio_text_free(&text);
    luaL_error(lua, "%s", message);
    abort();
}

void script_raise_if(lua_State *lua, dio_diagnostics *faults) {
    if (!faults->failures) {
        dio_log_diagnostics(script_host_of(lua)->game, faults);
        return;
    }
    dio_text text = {0};
    for (uint32_t i = 0; i < faults->list.count; i++) {
        const dio_diagnostic *fault = faults->list.items[i];
        dio_text_add(&text, i ? "\n" : "");
        if (fault->remark.file)
            dio_text_format(&text, "%s:%u: ", fault->remark.file, fault->remark.line);
        dio_text_format(&text, "%s%s%s", fault->remark.message, fault->hint ? "; " : "",
                        fault->hint ? fault->hint : "");
    }
    const char *message = dio_arena_string(script_scratch(lua), dio_text_string(&text), text.length);
    dio_text_free(&text);
    dio_diagnostics_free(faults);
    script_raise(lua, "%s", message);
}

int script_finish(lua_State *lua, dio_diagnostics *faults) {
    script_raise_if(lua, faults);
    return 0;
}

const char *script_suggestion(lua_State *lua, dio_suggestion suggestion) {
    dio_arena *scratch = &script_host_of(lua)->scratch;
    return suggestion.best ? dio_arena_format(scratch, "; did you mean '%s'?", suggestion.best) : "";
}

void script_suggest_keys(lua_State *lua, int index, dio_suggestion *suggestion) {
    for (lua_Integer i = 1, count = script_push_sorted_keys(lua, index); i <= count; i++) {
        if (lua_rawgeti(lua, -1, i) == LUA_TSTRING)
            dio_suggest(suggestion, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}
