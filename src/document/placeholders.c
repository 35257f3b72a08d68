#include "placeholders.h"

#include <string.h>

// The swapped characters become U+FDD0 and those after it, which in UTF-8 differ only in their last byte.
static const char punctuation[] = ":,[]{}#";
static const char stand_in_prefix[] = "\xEF\xB7";
enum { FIRST_STAND_IN = 0x90 };

static char meaning_of(const char *at) {
    if (at[0] != stand_in_prefix[0] || at[1] != stand_in_prefix[1])
        return '\0';
    unsigned index = (uint8_t)at[2] - (unsigned)FIRST_STAND_IN;
    return (char)(index < sizeof punctuation - 1 ? punctuation[index] : '\0');
}

// Where the placeholder that starts at `$(` ends, or null if it is none. `searched` skips what is known to be
// unbalanced, so that a line full of `$(a:` takes linear time.
static const char *end_of_placeholder(const char *start, const char **searched) {
    const char *at = start + 2 + strcspn(start + 2, ":()\"',[]{}#\r\n");
    if (*at != ':' || start < *searched)
        return NULL;
    for (int depth = 1; *at && *at != '\r' && *at != '\n'; at++) {
        depth += (*at == '(') - (*at == ')');
        if (!depth)
            return at;
    }
    *searched = at;
    return NULL;
}

bool hide_placeholders(const char *text, dio_text *out) {
    const char *hidden_until = text, *searched = text;
    for (const char *at = text; *at; at++) {
        if (meaning_of(at))
            return false;
        const char *end = at >= hidden_until && at[0] == '$' && at[1] == '(' ? end_of_placeholder(at, &searched) : NULL;
        if (end)
            hidden_until = end;
        const char *swapped = at < hidden_until ? strchr(punctuation, *at) : NULL;
        if (swapped)
            dio_text_add(out, stand_in_prefix);
        dio_text_put(out, (char)(swapped ? FIRST_STAND_IN + (swapped - punctuation) : *at));
    }
    return true;
}

size_t reveal_placeholders(char *text) {
    char *to = text;
    for (const char *at = text; *at;) {
        char meaning = meaning_of(at);
        *to++ = (char)(meaning ? meaning : *at);
        at += meaning ? 3 : 1;
    }
    *to = '\0';
    return (size_t)(to - text);
}
