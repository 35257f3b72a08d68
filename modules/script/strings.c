// The functions of `string` that could outrun the time limit or show an address.
#include "patterns.h"

#include <string.h>

static void start_matcher(script_matcher *matcher, lua_State *lua, int text, int pattern) {
    size_t text_length, pattern_length;
    matcher->lua = lua;
    matcher->text = luaL_checklstring(lua, text, &text_length);
    matcher->text_end = matcher->text + text_length;
    matcher->pattern = luaL_checklstring(lua, pattern, &pattern_length);
    matcher->pattern_end = matcher->pattern + pattern_length;
}

static bool take_anchor(script_matcher *matcher) {
    bool anchored = *matcher->pattern == '^';
    matcher->pattern += anchored;
    return anchored;
}

// The offset that argument 3 names, which may be past the end.
static lua_Integer starting_offset(const script_matcher *matcher) {
    lua_Integer start = luaL_optinteger(matcher->lua, 3, 1), length = matcher->text_end - matcher->text;
    return start > 0 ? start - 1 : start == 0 || start < -length ? 0 : length + start;
}

// A pattern with no captures has the whole match as its first.
static void push_capture(const script_matcher *matcher, int index, const char *start, const char *end) {
    script_capture capture =
        index < matcher->capture_count ? matcher->captures[index] : (script_capture){start, end, 0};
    if (index && index >= matcher->capture_count)
        script_raise(matcher->lua, "invalid capture index %%%d in replacement string", index + 1);
    if (!capture.end)
        script_raise(matcher->lua, "unfinished capture");
    if (capture.is_position)
        lua_pushinteger(matcher->lua, capture.start - matcher->text + 1);
    else
        lua_pushlstring(matcher->lua, capture.start, (size_t)(capture.end - capture.start));
}

static int push_captures(const script_matcher *matcher, const char *start, const char *end) {
    int count = matcher->capture_count ? matcher->capture_count : start != NULL;
    luaL_checkstack(matcher->lua, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, i, start, end);
    return count;
}

static const char *match_plain(script_matcher *matcher, const char *at) {
    ptrdiff_t length = matcher->pattern_end - matcher->pattern;
    matcher->capture_count = 0;
    if (length > matcher->text_end - at || (length && *at != *matcher->pattern))
        return NULL;
    script_check_clock(matcher->lua);
    return memcmp(at, matcher->pattern, (size_t)length) == 0 ? at + length : NULL;
}

static bool has_specials(const script_matcher *matcher) {
    for (const char *at = matcher->pattern; at < matcher->pattern_end; at++)
        if (*at && strchr("^$*+?.([%-", *at))
            return true;
    return false;
}

static int search(lua_State *lua, bool wants_positions) {
    script_matcher matcher;
    start_matcher(&matcher, lua, 1, 2);
    bool plain = wants_positions && (lua_toboolean(lua, 4) || !has_specials(&matcher));
    bool anchored = !plain && take_anchor(&matcher);
    for (lua_Integer offset = starting_offset(&matcher); offset <= matcher.text_end - matcher.text; offset++) {
        const char *start = matcher.text + offset, *end = (plain ? match_plain : script_match)(&matcher, start);
        if (end && !wants_positions)
            return push_captures(&matcher, start, end);
        if (end) {
            lua_pushinteger(lua, offset + 1);
            lua_pushinteger(lua, end - matcher.text);
            return 2 + push_captures(&matcher, NULL, NULL);
        }
        if (anchored)
            break;
    }
    luaL_pushfail(lua);
    return 1;
}

static int find(lua_State *lua) {
    return search(lua, true);
}

static int match(lua_State *lua) {
    return search(lua, false);
}

// The upvalues are the text, the pattern, the offset to go on from, and the offset at which the last match ended.
static int next_match(lua_State *lua) {
    script_matcher matcher;
    start_matcher(&matcher, lua, lua_upvalueindex(1), lua_upvalueindex(2));
    lua_Integer last_end = lua_tointeger(lua, lua_upvalueindex(4));
    for (lua_Integer at = lua_tointeger(lua, lua_upvalueindex(3)); at <= matcher.text_end - matcher.text; at++) {
        const char *end = script_match(&matcher, matcher.text + at);
        if (end && end - matcher.text != last_end) {
            lua_pushinteger(lua, end - matcher.text);
            lua_copy(lua, -1, lua_upvalueindex(3));
            lua_replace(lua, lua_upvalueindex(4));
            return push_captures(&matcher, matcher.text + at, end);
        }
    }
    return 0;
}

static int each_match(lua_State *lua) {
    script_matcher matcher;
    start_matcher(&matcher, lua, 1, 2);
    lua_Integer offset = starting_offset(&matcher);
    lua_settop(lua, 2);
    lua_pushinteger(lua, offset);
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, next_match, 4);
    return 1;
}

static void add_template(const script_matcher *matcher, luaL_Buffer *out, const char *start, const char *end) {
    size_t length;
    const char *template = lua_tolstring(matcher->lua, 3, &length);
    for (const char *at = template; at < template + length; at++) {
        if (*at != '%' || *++at == '%') {
            luaL_addchar(out, *at);
        } else if (*at == '0') {
            luaL_addlstring(out, start, (size_t)(end - start));
        } else if (*at >= '1' && *at <= '9') {
            push_capture(matcher, *at - '1', start, end);
            luaL_addvalue(out);
        } else {
            script_raise(matcher->lua, "invalid use of '%%' in replacement string");
        }
    }
}

static void add_replacement(const script_matcher *matcher, luaL_Buffer *out, const char *start, const char *end) {
    lua_State *lua = matcher->lua;
    if (lua_isstring(lua, 3)) {
        add_template(matcher, out, start, end);
        return;
    }
    if (lua_isfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        lua_call(lua, push_captures(matcher, start, end), 1);
    } else {
        push_capture(matcher, 0, start, end);
        lua_gettable(lua, 3);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlstring(lua, start, (size_t)(end - start));
    }
    if (!lua_isstring(lua, -1))
        script_raise(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    luaL_addvalue(out);
}

static int substitute(lua_State *lua) {
    script_matcher matcher;
    start_matcher(&matcher, lua, 1, 2);
    luaL_argexpected(lua,
                     lua_isstring(lua, 3) || lua_isfunction(lua, 3) || lua_istable(lua, 3) || lua_isuserdata(lua, 3), 3,
                     "string/function/table");
    lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER), count = 0;
    bool anchored = take_anchor(&matcher);
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    const char *at = matcher.text, *last_end = NULL;
    for (bool more = true; more && count < most; more = more && !anchored) {
        const char *end = script_match(&matcher, at);
        if (end && end != last_end) {
            add_replacement(&matcher, &out, at, end);
            at = last_end = end;
            count++;
        } else if ((more = at < matcher.text_end)) {
            luaL_addchar(&out, *at++);
        }
    }
    luaL_addlstring(&out, at, (size_t)(matcher.text_end - at));
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

// The standard functions have no upvalues, so they can run in the frame of the one that stands in for them.
static int call_standard(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// The memory limit bounds any repetition but that of nothing.
static int repeat(lua_State *lua) {
    size_t length, separator_length;
    luaL_checklstring(lua, 1, &length);
    luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &separator_length);
    if (length || separator_length)
        return call_standard(lua);
    lua_pushliteral(lua, "");
    return 1;
}

static int format(lua_State *lua) {
    size_t length;
    const char *at = luaL_checklstring(lua, 1, &length), *end = at + length;
    for (int argument = 1; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        at += 1 + strspn(at + 1, "-+ #.0123456789");
        argument += *at != '%';
        if (*at == 'p')
            script_raise(lua, "'%%p' is not available, since an address differs from one run to the next");
        if (*at == 's' && argument <= lua_gettop(lua)) {
            script_push_text(lua, argument, NULL);
            lua_replace(lua, argument);
        }
    }
    return call_standard(lua);
}

void script_secure_strings(lua_State *lua) {
    static const luaL_Reg functions[] = {{"find", find},   {"format", format},   {"gmatch", each_match},
                                         {"match", match}, {"gsub", substitute}, {"rep", repeat}};
    for (size_t i = 0; i < DIO_COUNT(functions); i++) {
        lua_getfield(lua, -1, functions[i].name);
        lua_pushcclosure(lua, functions[i].func, 1);
        lua_setfield(lua, -2, functions[i].name);
    }
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}
