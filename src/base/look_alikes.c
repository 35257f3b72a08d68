#include "look_alikes.h"

#include <diorama/containers.h>
#include <diorama/text.h>

static const look_alike known[] = {
    {"\u00A0", LIKE_A_SPACE, "a non-breaking space"}, {"\u202F", LIKE_A_SPACE, "a non-breaking space"},
    {"\u2007", LIKE_A_SPACE, "a non-breaking space"}, {"\u2002", LIKE_A_SPACE, "a typographic space"},
    {"\u2003", LIKE_A_SPACE, "a typographic space"},  {"\u2009", LIKE_A_SPACE, "a typographic space"},
    {"\u3000", LIKE_A_SPACE, "a full-width space"},   {"\u200B", LIKE_NOTHING, "a zero-width space"},
    {"\u2060", LIKE_NOTHING, "a zero-width space"},   {"\uFEFF", LIKE_NOTHING, "a byte-order mark"},
    {"\u00AD", LIKE_NOTHING, "a soft hyphen"},        {"\u201C", LIKE_A_QUOTE, "typographic quotes"},
    {"\u201D", LIKE_A_QUOTE, "typographic quotes"},   {"\u201E", LIKE_A_QUOTE, "typographic quotes"},
    {"\u2018", LIKE_A_QUOTE, "typographic quotes"},   {"\u2019", LIKE_A_QUOTE, "typographic quotes"},
    {"\u2010", LIKE_A_DASH, "a typographic dash"},    {"\u2011", LIKE_A_DASH, "a typographic dash"},
    {"\u2013", LIKE_A_DASH, "a typographic dash"},    {"\u2014", LIKE_A_DASH, "a typographic dash"},
    {"\u2212", LIKE_A_DASH, "a typographic minus"},
};

const look_alike *look_alike_at(const char *text) {
    for (size_t i = 0; (uint8_t)*text >= 0xC2 && i < DIO_COUNT(known); i++)
        if (dio_starts_with(text, known[i].text))
            return &known[i];
    return NULL;
}

const look_alike *find_look_alike(const char *text) {
    const look_alike *found = NULL;
    while (*text && !found)
        found = look_alike_at(text++);
    return found;
}

bool is_decimal_comma(const char *at) {
    return *at == ',' && at[-1] >= '0' && at[-1] <= '9' && at[1] >= '0' && at[1] <= '9';
}
