// Finding the least that must change for a written tree to be the wanted one.
#include "draft.h"

#include "builder.h"

#include <string.h>

// With more members than this to add or remove, a list or a map is written anew.
enum { MOST_SINGLE_CHANGES = 500 };

static bool is_typed(const dio_node *scalar) {
    return scalar->style == DIO_PLAIN && (is_json_number(scalar->text) || is_json_bool(scalar->text));
}

// `1.10` will do for 1.1 and `yes` for true, and any quotes will do for text.
static bool will_do(const dio_node *written, const dio_node *wanted) {
    if (written->kind != wanted->kind || (written->style == DIO_ALIAS) != (wanted->style == DIO_ALIAS))
        return false;
    if (written->kind == DIO_NODE_NULL)
        return true;
    if (strcmp(written->text, wanted->text) == 0)
        return is_typed(written) == is_typed(wanted);
    double one, other;
    bool first, second;
    if (!is_typed(wanted) || written->style != DIO_PLAIN)
        return false;
    // Large whole numbers that differ may be one double.
    if (dio_node_number(written, &one) && dio_node_number(wanted, &other))
        return one == other && one < 0x1p53 && one > -0x1p53;
    return dio_node_bool(written, &first) && dio_node_bool(wanted, &second) && first == second;
}

static bool has_same_key(const dio_node *one, uint32_t first, const dio_node *other, uint32_t second) {
    return strcmp(one->entries[first].key.text, other->entries[second].key.text) == 0;
}

static bool is_alike(const dio_node *written, const dio_node *wanted) {
    if (!is_container(written) || written->kind != wanted->kind)
        return will_do(written, wanted);
    bool alike = written->count == wanted->count;
    for (uint32_t i = 0; alike && written->items != wanted->items && i < written->count; i++)
        alike = (written->kind == DIO_NODE_LIST || has_same_key(written, i, wanted, i)) &&
                is_alike(value_at(written, i), value_at(wanted, i));
    return alike;
}

// Each of these returns whether it has moved more than a scalar, after which places are to be read again.
static bool splice_node(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at);

static bool splice_list_items(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at) {
    for (at.index = 0; written->count == wanted->count && at.index < written->count; at.index++)
        if (splice_node(work, &written->items[at.index], &wanted->items[at.index], at))
            return true;
    if (written->count == wanted->count)
        return false;
    while (at.index < written->count && at.index < wanted->count &&
           is_alike(&written->items[at.index], &wanted->items[at.index]))
        at.index++;
    if (written->count > wanted->count)
        splice_out(work, at);
    else
        splice_member(work, at, NULL, &wanted->items[at.index]);
    return true;
}

static void splice_key(dio_editing *work, const dio_node *written, const dio_node *wanted) {
    dio_text text = {0};
    write_in_place((pen){.work = work, .arena = &work->arena}, wanted, written, &text);
    add_splice(work, content_start(work, written), written->place.end, &text);
}

// The two maps first differ in their keys at the seat.
static void splice_keys(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at) {
    const dio_entry *old = at.index < written->count ? &written->entries[at.index] : NULL,
                    *new = at.index < wanted->count ? &wanted->entries[at.index] : NULL;
    bool old_stays = old && dio_node_find(wanted, old->key.text);
    const dio_node *moved = new ? dio_node_find(written, new->key.text) : NULL;
    if (old && new && !old_stays && !moved && (written->count == 1 || is_alike(&old->value, &new->value))) {
        splice_key(work, &old->key, &new->key);
    } else if (new && !moved) {
        splice_member(work, at, &new->key, &new->value);
    } else {
        // Where two have changed places, the one that has gone further is taken out, and the next pass puts it in.
        if (old_stays && moved && !has_same_key(written, at.index + 1, wanted, at.index))
            at.index = (uint32_t)((moved - written->items) / 2);
        splice_out(work, at);
    }
}

static bool splice_entries(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at) {
    for (at.index = 0; at.index < written->count || at.index < wanted->count; at.index++) {
        if (at.index == written->count || at.index == wanted->count ||
            !has_same_key(written, at.index, wanted, at.index)) {
            splice_keys(work, written, wanted, at);
            return true;
        }
        if (splice_node(work, value_at(written, at.index), value_at(wanted, at.index), at))
            return true;
    }
    return false;
}

static bool is_written_anew(const dio_editing *work, const dio_node *written, const dio_node *wanted, seat at) {
    if (written->kind != wanted->kind || written->count > wanted->count + MOST_SINGLE_CHANGES ||
        wanted->count > written->count + MOST_SINGLE_CHANGES)
        return true;
    // In `[a: 1]` the map has no braces, and so no room for a second entry.
    if (!has_brackets(work, written))
        return !wanted->count || (at.in_brackets && wanted->count > 1);
    const char *inside = work->file->text + content_start(work, written) + 1;
    size_t blanks = strspn(inside, " \t\r\n");
    if (!wanted->count || !strchr("]}", inside[blanks]))
        return false;
    return blanks > 1 || (wants_block(wanted) && (!at.in_brackets || work->format == DIO_JSON));
}

static bool splice_node(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at) {
    if (!is_container(written) && will_do(written, wanted))
        return false;
    if (!is_container(written) || is_written_anew(work, written, wanted, at)) {
        splice_value(work, written, wanted, at);
        return is_container(written) || is_container(wanted);
    }
    if (written->items == wanted->items && written->count == wanted->count)
        return false;
    seat inside = {written, 0, has_brackets(work, written)};
    return written->kind == DIO_NODE_MAP ? splice_entries(work, written, wanted, inside)
                                         : splice_list_items(work, written, wanted, inside);
}

void splice_differences(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at) {
    splice_node(work, written, wanted, at);
}
