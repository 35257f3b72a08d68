// Routes, and the tree that a change asks for. All that it does not touch is shared with the tree that was read.
#include "draft.h"

#include <math.h>
#include <string.h>

static dio_route extend_route(dio_arena *arena, dio_route route, dio_node step) {
    dio_node *steps = dio_arena_allocate(arena, (route.count + 1) * sizeof *steps);
    for (uint32_t i = 0; i < route.count; i++)
        steps[i] = route.items[i];
    steps[route.count] = step;
    return dio_make_list(steps, route.count + 1);
}

dio_route dio_route_key(dio_arena *arena, dio_route route, const char *key) {
    return extend_route(arena, route, dio_make_string(arena, key));
}

dio_route dio_route_index(dio_arena *arena, dio_route route, uint32_t index) {
    return extend_route(arena, route, dio_make_integer(arena, index));
}

static bool is_index(const dio_node *step, double *number) {
    return step->style == DIO_PLAIN && dio_node_number(step, number) && *number >= 0 && *number < UINT32_MAX &&
           *number == floor(*number);
}

// The count of the holder's members if the step names none of them; UINT32_MAX if it could name none, even when added.
static uint32_t index_of(const dio_node *holder, const dio_node *step) {
    double number;
    if (step->kind != DIO_NODE_SCALAR || !is_container(holder))
        return UINT32_MAX;
    if (holder->kind == DIO_NODE_LIST)
        return is_index(step, &number) && number <= holder->count ? (uint32_t)number : UINT32_MAX;
    uint32_t index = 0;
    while (index < holder->count && strcmp(holder->entries[index].key.text, step->text) != 0)
        index++;
    return index;
}

static const dio_node *follow_step(const dio_node *holder, const dio_node *step) {
    uint32_t index = holder ? index_of(holder, step) : UINT32_MAX;
    return holder && index < holder->count ? value_at(holder, index) : NULL;
}

const dio_node *dio_route_follow(const dio_node *root, dio_route route) {
    for (uint32_t i = 0; i < route.count; i++)
        root = follow_step(root, &route.items[i]);
    return root;
}

// A copy with one member put in at the index, or with `gone` of them taken out there, or both.
static dio_node with_members(const dio_node *holder, uint32_t index, uint32_t gone, const dio_entry *added,
                             dio_arena *arena) {
    size_t width = holder->kind == DIO_NODE_MAP ? 2 : 1;
    dio_node copy = {.kind = holder->kind, .style = holder->style, .count = holder->count - gone + (added != NULL)};
    dio_node *nodes = dio_arena_allocate(arena, copy.count * width * sizeof *nodes);
    copy.items = nodes;
    for (size_t i = 0; i < index * width; i++)
        *nodes++ = holder->items[i];
    if (added && width == 2)
        *nodes++ = added->key;
    if (added)
        *nodes++ = added->value;
    for (size_t i = (index + gone) * width; i < holder->count * width; i++)
        *nodes++ = holder->items[i];
    return copy;
}

// The value with its keys in the order that they have in the old one, and the new keys after them.
static dio_node in_old_order(const dio_node *old, const dio_node *value, dio_arena *arena) {
    if (!old || old->kind != value->kind || !is_container(value) || !old->count)
        return *value;
    dio_node ordered = {.kind = value->kind, .style = value->style};
    for (uint32_t i = 0; value->kind == DIO_NODE_LIST && i < value->count; i++)
        dio_list_node_add(arena, &ordered,
                          in_old_order(i < old->count ? &old->items[i] : NULL, &value->items[i], arena));
    for (uint32_t i = 0; value->kind == DIO_NODE_MAP && i < old->count; i++) {
        const dio_node *kept = dio_node_find(value, old->entries[i].key.text);
        if (kept)
            dio_map_node_add(arena, &ordered, old->entries[i].key.text,
                             in_old_order(&old->entries[i].value, kept, arena));
    }
    for (uint32_t i = 0; value->kind == DIO_NODE_MAP && i < value->count; i++)
        if (!dio_node_find(old, value->entries[i].key.text))
            dio_map_node_add(arena, &ordered, value->entries[i].key.text, value->entries[i].value);
    return ordered;
}

typedef struct changing {
    const dio_amendment *change;
    const char *file;
    dio_arena *arena;
    dio_diagnostics *diagnostics;
} changing;

static bool refuse(const changing *work, dio_code code, const char *fault, uint32_t depth) {
    dio_text route = {0};
    dio_node steps = dio_make_list(work->change->route.items, depth);
    dio_write_json(&steps, false, &route);
    dio_report(work->diagnostics, code, DIO_NOWHERE, "%s %s in %s", fault, route.bytes, work->file);
    dio_text_free(&route);
    return false;
}

static bool insert_member(const changing *work, const dio_node *written, const dio_node *step, dio_node *wanted) {
    const dio_amendment *change = work->change;
    dio_entry added = {dio_make_string(work->arena, step->text), change->value};
    uint32_t index = index_of(written, step);
    if (written->kind == DIO_NODE_MAP && index < written->count)
        return refuse(work, DIO_DUPLICATE, "there is something already at", change->route.count);
    if (written->kind == DIO_NODE_MAP && change->before)
        index = index_of(written, &(dio_node){.kind = DIO_NODE_SCALAR, .text = change->before});
    if (change->like) {
        added.key.place = change->like->key.place;
        added.value = change->like->value;
    }
    *wanted = with_members(written, index, 0, &added, work->arena);
    return true;
}

// The change is not DIO_AMEND_SET, and the step is its last.
static bool change_holder(const changing *work, const dio_node *written, const dio_node *meant, const dio_node *step,
                          dio_node *wanted) {
    const dio_amendment *change = work->change;
    uint32_t index = index_of(written, step), depth = change->route.count;
    if (change->kind == DIO_AMEND_INSERT)
        return insert_member(work, written, step, wanted);
    if (!follow_step(meant, step))
        return refuse(work, DIO_NO_TARGET, "there is nothing at", depth);
    // A key that `<<` brings can go only if the others that it brings are written out.
    if (dio_node_find(written, "<<") && !dio_node_find(meant, "<<")) {
        written = meant;
        index = index_of(meant, step);
    }
    if (change->kind == DIO_AMEND_REMOVE) {
        *wanted = with_members(written, index, 1, NULL, work->arena);
        return true;
    }
    if (written->kind != DIO_NODE_MAP || change->value.kind != DIO_NODE_SCALAR)
        return refuse(work, DIO_WRONG_TYPE, "only a key can be renamed, and only to text, at", depth);
    if (strcmp(change->value.text, step->text) != 0 && dio_node_find(meant, change->value.text))
        return refuse(work, DIO_DUPLICATE, "that key is taken beside", depth);
    dio_entry renamed = {dio_make_string(work->arena, change->value.text), written->entries[index].value};
    *wanted = with_members(written, index, 1, &renamed, work->arena);
    return true;
}

// Both nodes are null where there is nothing yet.
static bool change_below(const changing *work, const dio_node *written, const dio_node *meant, uint32_t depth,
                         dio_node *wanted) {
    const dio_amendment *change = work->change;
    if (depth == change->route.count) {
        *wanted = in_old_order(meant, &change->value, work->arena);
        return change->kind == DIO_AMEND_SET || refuse(work, DIO_NO_TARGET, "only 'set' can act on the root,", depth);
    }
    const dio_node *step = &change->route.items[depth];
    double number;
    dio_node fresh = {.kind = is_index(step, &number) ? DIO_NODE_LIST : DIO_NODE_MAP};
    // What has no key yet gets a line of its own below, and so does what leads to a block.
    if ((written && written->kind == DIO_NODE_NULL) || change->value.style == DIO_BLOCK || change->like ||
        change->in_lines || (change->kind == DIO_AMEND_INSERT && fresh.kind == DIO_NODE_MAP))
        fresh.style = DIO_BLOCK;
    if (!meant || meant->kind == DIO_NODE_NULL)
        written = meant = &fresh;
    if (!written || written->style == DIO_ALIAS)
        written = meant;
    uint32_t index = index_of(written, step);
    if (index == UINT32_MAX)
        return refuse(work, DIO_NO_TARGET, "there can be nothing at", depth + 1);
    bool good;
    if (change->kind != DIO_AMEND_SET && depth + 1 == change->route.count) {
        good = change_holder(work, written, meant, step, wanted);
    } else {
        bool is_there = index < written->count;
        dio_entry changed = {is_there && written->kind == DIO_NODE_MAP ? written->entries[index].key
                                                                       : dio_make_string(work->arena, step->text),
                             dio_make_null()};
        good = change_below(work, follow_step(written, step), follow_step(meant, step), depth + 1, &changed.value);
        *wanted = with_members(written, index, is_there, &changed, work->arena);
    }
    wanted->style = written->count ? wanted->style : fresh.style;
    return good;
}

bool make_wanted_tree(const draft_state *state, const dio_amendment *change, dio_arena *arena, dio_node *wanted,
                      dio_diagnostics *diagnostics) {
    changing work = {change, state->file->name, arena, diagnostics};
    if (change->route.count > DIO_MAX_DOCUMENT_DEPTH)
        return refuse(&work, DIO_OVER_LIMIT, "a document nests at most 128 levels, below", 1);
    return change_below(&work, state->written, state->meant, 0, wanted);
}
