// Filling in placeholders, within the limits on depth and size.
#include "../document/inner_nodes.h"
#include "../document/mentions.h"
#include "placeholder.h"

#include <string.h>

// Placeholders nest in defaults, and forward through up to a thousand templates.
enum { DEEPEST_EXPANSION = DIO_MAX_BLUEPRINT_DEPTH + 2 * DIO_MAX_DOCUMENT_DEPTH };

const dio_node unknown_node = {.kind = DIO_NODE_UNKNOWN, .text = ""};

typedef struct expansion {
    expander *state;
    dio_arena *arena;
    int depth;
    dio_dictionary known; // an argument and its scope -> what it has expanded to
} expansion;

bool charge_expansion(expander *state, uint64_t bytes, dio_place place) {
    bool was_within = state->expanded <= DIO_MAX_EXPANDED_BYTES;
    state->expanded += bytes;
    if (was_within && state->expanded > DIO_MAX_EXPANDED_BYTES)
        dio_report(state->diagnostics, DIO_OVER_LIMIT, place, "parameters expand past the limit of 256 MiB");
    return state->expanded <= DIO_MAX_EXPANDED_BYTES;
}

bool check_parameter_depth(const expander *state, int depth, dio_place place) {
    if (depth > DIO_MAX_DOCUMENT_DEPTH)
        dio_report(state->diagnostics, DIO_OVER_LIMIT, place, "a parameter nests deeper than the limit of %d levels",
                   DIO_MAX_DOCUMENT_DEPTH);
    return depth <= DIO_MAX_DOCUMENT_DEPTH;
}

// Charges for the node as if it were copied, since whoever reads it will walk all of it.
static bool charge_node(const expansion *work, const dio_node *node, int depth, dio_place place) {
    if (!check_parameter_depth(work->state, depth, place))
        return false;
    bool within =
        charge_expansion(work->state, sizeof *node + (node->kind == DIO_NODE_SCALAR ? node->count : 0), place);
    for (uint32_t i = 0; within && i < inner_count(node); i++)
        within = charge_node(work, &node->items[i], depth + 1, place);
    return within;
}

static dio_node expand_node(expansion *work, const dio_node *node, const scope *within);

static void report_missing(const expansion *work, const char *name, const scope *within, dio_place place) {
    dio_diagnostics *diagnostics = work->state->diagnostics;
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_MISSING_PARAMETER, place, "the parameter '%s' has no value and no default", name);
    dio_hint(diagnostics, fault, "give it where the blueprint is used, or write $(%s: DEFAULT)", name);
    if (within && within->arguments)
        dio_relate(diagnostics, fault, within->arguments->place, "these are the arguments");
    // One place has one report, so each further user that lacks the value is blamed where it stands.
    const dio_trail *trail = diagnostics->trail;
    dio_place user = DIO_NOWHERE;
    for (const dio_trail *link = trail; link; link = link->outer)
        user = link->place.file ? link->place : user;
    if (!user.file)
        return;
    dio_text key = {0};
    dio_text_format(&key, "$(%s) %s:%u", name, user.file->name, user.start);
    diagnostics->trail = NULL;
    if (!dio_dictionary_insert(&diagnostics->seen, key.bytes, key.length)->value.number++ && !fault)
        dio_relate(
            diagnostics,
            dio_report(diagnostics, DIO_MISSING_PARAMETER, user, "the parameter '%s' has no value here either", name),
            place, "it is used here, with no default");
    diagnostics->trail = trail;
    dio_text_free(&key);
}

// One that is passed on twice at each level would be worked out millions of times before it met the limit.
static dio_node expand_argument(expansion *work, const dio_node *argument, const scope *within) {
    enum { USUAL_DEPTH = 8 };
    if (work->depth < USUAL_DEPTH || !argument->has_placeholder)
        return expand_node(work, argument, within);
    const void *key[] = {argument, within};
    const dio_word *known = dio_dictionary_find(&work->known, (const char *)key, sizeof key);
    if (known)
        return *(const dio_node *)known->value.constant;
    dio_node value = expand_node(work, argument, within);
    dio_dictionary_insert(&work->known, (const char *)key, sizeof key)->value.constant =
        dio_arena_copy(work->arena, &value, sizeof value);
    return value;
}

static dio_node value_of(expansion *work, const placeholder *found, const scope *written_in, dio_place place) {
    const scope *within = giver_of(written_in, found->name);
    if (within && within->mode == SCOPE_OPEN) {
        work->state->met_open = true;
        return unknown_node;
    }
    const dio_node *argument = within ? find_argument(within, found->name) : NULL;
    dio_node value = unknown_node;
    if (argument) {
        value = expand_argument(work, argument, within->outer);
        value.is_argument = true;
    } else if (found->fallback) {
        dio_node fallback = read_fallback(work->state, work->arena, found, place);
        value = expand_node(work, &fallback, written_in);
    } else if (!within || within->mode == SCOPE_GIVEN) {
        report_missing(work, found->name, within, place);
    }
    work->state->met_unknown |= value.kind == DIO_NODE_UNKNOWN;
    return charge_node(work, &value, 0, place) ? value : unknown_node;
}

// Appends a placeholder's value to the text round it. Returns false if it has none that can stand there.
static bool add_value(expansion *work, const placeholder *found, const scope *within, dio_place place, dio_text *out) {
    dio_node value = value_of(work, found, within, place);
    if (value.kind == DIO_NODE_LIST || value.kind == DIO_NODE_MAP) {
        dio_diagnostic *fault =
            dio_report(work->state->diagnostics, DIO_WRONG_TYPE, place,
                       "'%s' is a list or a map, so it must stand alone, not inside text", found->name);
        dio_relate(work->state->diagnostics, fault, value.place, "it is given here");
    }
    if (value.kind != DIO_NODE_SCALAR && value.kind != DIO_NODE_NULL)
        return false;
    mention(work->state->diagnostics, MENTION_SPLICE, &value, NULL);
    dio_text_append(out, value.text, value.count);
    return true;
}

static dio_node expand_scalar(expansion *work, const dio_node *node, const scope *within) {
    dio_text text = {0};
    const char *at = node->text;
    bool known = true;
    for (const char *dollar; (dollar = strstr(at, "$("));) {
        placeholder found;
        dio_text_append(&text, at, (size_t)(dollar - at));
        if (is_escaped_dollar(at, dollar)) {
            at = dollar + 1;
            continue;
        }
        read_placeholder(dollar, &found);
        if (!found.end) {
            dio_diagnostic *fault = dio_report(work->state->diagnostics, DIO_BAD_SYNTAX, node->place,
                                               "a parameter is written $(name) or $(name: default)");
            dio_hint(work->state->diagnostics, fault, "write $$( for the characters themselves");
            known = false;
            break;
        }
        if (dollar == node->text && !*found.end) {
            dio_text_free(&text);
            return value_of(work, &found, within, node->place);
        }
        known &= add_value(work, &found, within, node->place, &text);
        at = found.end;
    }
    dio_text_add(&text, at);
    dio_node filled = *node;
    filled.text = dio_arena_string(work->arena, text.bytes, text.length);
    filled.count = (uint32_t)text.length;
    filled.has_placeholder = false;
    dio_text_free(&text);
    return known ? filled : unknown_node;
}

static bool is_repeated(const expansion *work, dio_dictionary *seen, const dio_node *key, const dio_node *written) {
    dio_slot *slot = &dio_dictionary_insert(seen, key->text, key->count)->value;
    const dio_node *first = slot->constant ? slot->constant : (slot->constant = written);
    if (first != written)
        dio_report_duplicate(work->state->diagnostics, "key", key->text, first->place, written->place);
    return first != written;
}

// An entry whose key is unknown, or turns out to be that of another, is left out.
static uint32_t settle_keys(const expansion *work, const dio_node *written, dio_entry *entries) {
    bool may_repeat = false;
    for (uint32_t i = 0; i < written->count; i++)
        may_repeat |= written->entries[i].key.has_placeholder;
    dio_dictionary seen = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < written->count; i++) {
        if (written->entries[i].key.has_placeholder && !dio_node_text(&entries[i].key)) {
            dio_report_expected(work->state->diagnostics, &entries[i].key, "a name as the key");
            continue;
        }
        entries[i].key.kind = DIO_NODE_SCALAR;
        if (!may_repeat || !is_repeated(work, &seen, &entries[i].key, &written->entries[i].key))
            entries[kept++] = entries[i];
    }
    dio_dictionary_free(&seen);
    return kept;
}

static dio_node expand_container(expansion *work, const dio_node *node, const scope *within) {
    dio_node copy = *node;
    dio_node *inner = dio_arena_allocate(work->arena, inner_count(node) * sizeof *inner);
    for (uint32_t i = 0; i < inner_count(node); i++)
        inner[i] = expand_node(work, &node->items[i], within);
    copy.items = inner;
    copy.has_placeholder = false;
    if (node->kind == DIO_NODE_MAP)
        copy.count = settle_keys(work, node, (dio_entry *)inner);
    return copy;
}

static dio_node expand_node(expansion *work, const dio_node *node, const scope *within) {
    if (!node->has_placeholder)
        return *node;
    if (work->depth == DEEPEST_EXPANSION)
        dio_report(work->state->diagnostics, DIO_OVER_LIMIT, node->place,
                   "parameters are passed on deeper than the limit of %d levels", DIO_MAX_BLUEPRINT_DEPTH);
    if (work->depth == DEEPEST_EXPANSION || work->state->expanded > DIO_MAX_EXPANDED_BYTES)
        return unknown_node;
    work->depth++;
    dio_node filled =
        node->kind == DIO_NODE_SCALAR ? expand_scalar(work, node, within) : expand_container(work, node, within);
    work->depth--;
    return filled;
}

const dio_node *expand(expander *state, dio_arena *arena, const dio_node *node, const scope *within) {
    if (!node->has_placeholder)
        return node;
    expansion work = {state, arena, .depth = 0};
    dio_node filled = expand_node(&work, node, within);
    dio_dictionary_free(&work.known);
    return dio_arena_copy(arena, &filled, sizeof filled);
}
