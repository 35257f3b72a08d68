#include "patterns.h"

#include <string.h>

enum { DEEPEST_MATCH = 200 };

static const char *match_rest(script_matcher *self, const char *at, const char *pattern);

static bool between(uint8_t byte, int first, int last) {
    return byte >= first && byte <= last;
}

// The classes are ASCII's, whatever the locale.
static bool in_class(uint8_t byte, uint8_t class) {
    bool letter = between(byte | 0x20, 'a', 'z'), digit = between(byte, '0', '9'), found;
    switch (between(class, 'A', 'Z') ? class | 0x20 : class) {
    case 'a': found = letter; break;
    case 'c': found = byte < ' ' || byte == 0x7F; break;
    case 'd': found = digit; break;
    case 'g': found = between(byte, '!', '~'); break;
    case 'l': found = between(byte, 'a', 'z'); break;
    case 'p': found = between(byte, '!', '~') && !letter && !digit; break;
    case 's': found = byte == ' ' || between(byte, '\t', '\r'); break;
    case 'u': found = between(byte, 'A', 'Z'); break;
    case 'w': found = letter || digit; break;
    case 'x': found = digit || between(byte | 0x20, 'a', 'f'); break;
    default: return byte == class;
    }
    return found != between(class, 'A', 'Z');
}

// `set` is at the opening bracket, and `end` past the closing one.
static bool in_set(uint8_t byte, const char *set, const char *end) {
    bool negated = set[1] == '^';
    for (const char *at = set + 1 + negated, *last = end - 1; at < last;) {
        bool escaped = *at == '%', range = !escaped && at[1] == '-' && at + 2 < last;
        if (escaped ? in_class(byte, (uint8_t)at[1]) : between(byte, (uint8_t)*at, (uint8_t)at[range ? 2 : 0]))
            return !negated;
        at += escaped ? 2 : range ? 3 : 1;
    }
    return negated;
}

// The end of the item that stands for one character: a character, a class or a set.
static const char *end_of_item(const script_matcher *self, const char *item) {
    if (*item == '%' && item + 1 == self->pattern_end)
        script_raise(self->lua, "malformed pattern (ends with '%%')");
    if (*item != '[')
        return item + 1 + (*item == '%');
    const char *first = item + 1 + (item[1] == '^'), *at = first;
    while (at < self->pattern_end && (*at != ']' || at == first))
        at += 1 + (*at == '%');
    if (at >= self->pattern_end)
        script_raise(self->lua, "malformed pattern (missing ']')");
    return at + 1;
}

static bool item_matches(const script_matcher *self, const char *at, const char *item, const char *end) {
    if (at == self->text_end)
        return false;
    if (*item == '[') {
        script_check_clock(self->lua);
        return in_set((uint8_t)*at, item, end);
    }
    return *item == '%' ? in_class((uint8_t)*at, (uint8_t)item[1]) : *item == '.' || *item == *at;
}

// `end` is at the item's `*`, `+`, `-` or `?`.
static const char *match_repeated(script_matcher *self, const char *at, const char *item, const char *end) {
    const char *found = NULL;
    if (*end == '-') {
        while (!(found = match_rest(self, at, end + 1)) && item_matches(self, at, item, end))
            at++;
        return found;
    }
    ptrdiff_t count = 0;
    while ((*end != '?' || !count) && item_matches(self, at + count, item, end))
        count++;
    for (; !found && count >= (*end == '+'); count--)
        found = match_rest(self, at + count, end + 1);
    return found;
}

static const char *open_capture(script_matcher *self, const char *at, const char *pattern) {
    if (self->capture_count == MOST_CAPTURES)
        script_raise(self->lua, "too many captures");
    bool is_position = pattern[1] == ')';
    self->captures[self->capture_count++] = (script_capture){at, is_position ? at : NULL, is_position};
    const char *found = match_rest(self, at, pattern + 1 + is_position);
    self->capture_count -= !found;
    return found;
}

static const char *close_capture(script_matcher *self, const char *at, const char *pattern) {
    int index = self->capture_count - 1;
    while (index >= 0 && self->captures[index].end)
        index--;
    if (index < 0)
        script_raise(self->lua, "invalid pattern capture");
    self->captures[index].end = at;
    const char *found = match_rest(self, at, pattern + 1);
    self->captures[index].end = found ? at : NULL;
    return found;
}

static const char *match_balanced(const script_matcher *self, const char *at, const char *pair) {
    if (pair + 2 > self->pattern_end)
        script_raise(self->lua, "malformed pattern (missing arguments to '%%b')");
    if (at == self->text_end || *at != pair[0])
        return NULL;
    size_t open = 1;
    while (open && ++at < self->text_end)
        open = *at == pair[1] ? open - 1 : open + (*at == pair[0]);
    return open ? NULL : at + 1;
}

static const char *match_capture_again(const script_matcher *self, const char *at, int number) {
    if (number < 1 || number > self->capture_count || !self->captures[number - 1].end)
        script_raise(self->lua, "invalid capture index %%%d in pattern", number);
    const script_capture *capture = &self->captures[number - 1];
    ptrdiff_t length = capture->end - capture->start;
    bool same = !capture->is_position && length <= self->text_end - at && !memcmp(at, capture->start, (size_t)length);
    return same ? at + length : NULL;
}

// Matches `%bxy`, `%f[set]` or `%1`, and steps over it.
static const char *match_escape(const script_matcher *self, const char *at, const char **pattern) {
    char letter = (*pattern)[1];
    const char *rest = *pattern += 2;
    script_check_clock(self->lua);
    if (letter == 'b') {
        *pattern += 2;
        return match_balanced(self, at, rest);
    }
    if (letter != 'f')
        return match_capture_again(self, at, letter - '0');
    if (*rest != '[')
        script_raise(self->lua, "missing '[' after '%%f' in pattern");
    *pattern = end_of_item(self, rest);
    // Both ends of the text count as a zero byte, which Lua keeps after every string.
    bool entered = !in_set(at == self->text ? 0 : (uint8_t)at[-1], rest, *pattern);
    return entered && in_set((uint8_t)*at, rest, *pattern) ? at : NULL;
}

static const char *match_items(script_matcher *self, const char *at, const char *pattern) {
    while (at && pattern < self->pattern_end) {
        if (*pattern == '(' || *pattern == ')')
            return (*pattern == '(' ? open_capture : close_capture)(self, at, pattern);
        if (*pattern == '$' && pattern + 1 == self->pattern_end)
            return at == self->text_end ? at : NULL;
        if (*pattern == '%' && (pattern[1] == 'b' || pattern[1] == 'f' || between((uint8_t)pattern[1], '0', '9'))) {
            at = match_escape(self, at, &pattern);
            continue;
        }
        const char *end = end_of_item(self, pattern);
        bool matches = item_matches(self, at, pattern, end), repeated = *end && strchr("*+-?", *end);
        if (repeated && matches)
            return match_repeated(self, at, pattern, end);
        at = matches ? at + 1 : repeated && *end != '+' ? at : NULL;
        pattern = end + repeated;
    }
    return at;
}

static const char *match_rest(script_matcher *self, const char *at, const char *pattern) {
    script_check_clock(self->lua);
    if (++self->depth > DEEPEST_MATCH)
        script_raise(self->lua, "pattern too complex");
    const char *found = match_items(self, at, pattern);
    self->depth--;
    return found;
}

const char *script_match(script_matcher *matcher, const char *at) {
    matcher->depth = matcher->capture_count = 0;
    return match_rest(matcher, at, matcher->pattern);
}
