// Lua's string patterns. The standard matcher cannot be interrupted, and a short pattern can keep it busy for years;
// this one means the same, and looks at the clock.
#pragma once

#include "host.h"

enum { MOST_CAPTURES = 32 };

typedef struct script_capture {
    const char *start, *end; // the end is null while it is open
    bool is_position;
} script_capture;

typedef struct script_matcher {
    lua_State *lua;
    const char *text, *text_end;
    const char *pattern, *pattern_end;
    int depth, capture_count;
    script_capture captures[MOST_CAPTURES];
} script_matcher;

// Where a match of the pattern that starts at `at` ends, or null.
const char *script_match(script_matcher *matcher, const char *at);
