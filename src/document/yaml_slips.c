// Slips that YAML takes for something else with no complaint. Each is in unquoted text, so quotes say that it is meant.
#include "../base/bytes.h"
#include "../base/look_alikes.h"
#include "builder.h"

#include <string.h>

static bool starts_line(dio_place place) {
    const char *text = place.file->text;
    uint32_t at = place.start;
    while (at && text[at - 1] == ' ')
        at--;
    return !at || text[at - 1] == '\n' || text[at - 1] == '\r';
}

// Text may have a non-breaking space between its words, but not at an end, nor where a key's colon needs a space.
static const look_alike *find_stray_space(const dio_node *node, bool is_key) {
    for (const char *at = node->text; *at; at++) {
        const look_alike *odd = look_alike_at(at);
        if (!odd || odd->kind > LIKE_NOTHING)
            continue;
        if (at == node->text || !at[strlen(odd->text)] || at[-1] == ':' || (is_key && odd->kind == LIKE_NOTHING))
            return odd;
    }
    return NULL;
}

// `{speed: 1,5}` has a second key, 5.
static bool is_cut_fraction(const builder *tree, const dio_node *key) {
    const char *text = tree->file->text;
    return builder_filled(tree) >= 2 && key->place.start > 1 && is_decimal_comma(text + key->place.start - 1) &&
           tree->pending.items[tree->pending.count - 1].kind == DIO_NODE_SCALAR &&
           text[key->place.end + strspn(text + key->place.end, " ")] != ':';
}

bool check_plain_scalar(builder *tree, const dio_node *node) {
    dio_diagnostics *diagnostics = tree->diagnostics;
    bool is_key = tree->depth && builder_container(tree)->kind == DIO_NODE_MAP && builder_filled(tree) % 2 == 0;
    if (is_key && is_cut_fraction(tree, node)) {
        dio_report(diagnostics, DIO_BAD_SYNTAX, node->place,
                   "the comma ends the number, so this is a key with no value");
        return false;
    }
    if (is_ascii(node->text, node->count))
        return true;
    const look_alike *space = find_stray_space(node, is_key), *first = look_alike_at(node->text);
    const char *colon = strchr(node->text, ':');
    is_key |= space && colon && look_alike_at(colon + 1);
    if (space) {
        dio_hint(diagnostics,
                 dio_report(diagnostics, is_key ? DIO_BAD_SYNTAX : DIO_LIKELY_SLIP, node->place,
                            "YAML takes %s for a part of this %s", space->name, is_key ? "key" : "value"),
                 "%s, or put the text in quotes", space->kind == LIKE_A_SPACE ? "use a plain space" : "take it out");
    } else if (first && first->kind == LIKE_A_DASH && node->text[strlen(first->text)] == ' ' &&
               starts_line(node->place)) {
        dio_hint(
            diagnostics,
            dio_report(diagnostics, DIO_LIKELY_SLIP, node->place, "%s does not start an item of a list", first->name),
            "use '-', or put the text in quotes");
    } else if (first && first->kind == LIKE_A_QUOTE && is_key) {
        dio_hint(
            diagnostics,
            dio_report(diagnostics, DIO_LIKELY_SLIP, node->place, "YAML takes %s for a part of this key", first->name),
            "use plain ones");
    }
    return !space || !is_key;
}
