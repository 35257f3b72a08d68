#include "parameters.h"

#include <stdlib.h>
#include <string.h>

// Placeholders nest in defaults, and forward through up to a thousand templates.
enum { DEEPEST_EXPANSION = DIO_MAX_BLUEPRINT_DEPTH + 2 * DIO_MAX_DOCUMENT_DEPTH };

const dio_node unknown_node = {.kind = DIO_NODE_UNKNOWN, .text = ""};

typedef struct placeholder {
    const char *start, *end; // from its `$` to after its `)`; the end is null if it is never closed
    char name[DIO_MAX_NAME];
    const char *fallback; // where its default starts, or null
    int depth;            // of its deepest parentheses
} placeholder;

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static bool is_escape(const char *text, const char *dollar) {
    return dollar > text && dollar[-1] == '$';
}

static void read_placeholder(const char *start, placeholder *found) {
    const char *name = start + 2 + strspn(start + 2, " \t"), *after = name + strcspn(name, ":()");
    size_t length = (size_t)(after - name);
    while (length && is_blank(name[length - 1]))
        length--;
    length = length < DIO_MAX_NAME ? length : 0;
    memcpy(found->name, name, length);
    found->name[length] = '\0';
    found->start = start;
    found->end = NULL;
    found->fallback = *after == ':' ? after + 1 + strspn(after + 1, " \t") : NULL;
    int depth = found->depth = 1;
    for (const char *at = after; length && *after != '(' && *at && !found->end; at++) {
        depth += (*at == '(') - (*at == ')');
        found->depth = depth > found->depth ? depth : found->depth;
        found->end = depth ? NULL : at + 1;
    }
}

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

static uint32_t inner_count(const dio_node *node) {
    return node->kind == DIO_NODE_MAP ? node->count * 2 : node->kind == DIO_NODE_LIST ? node->count : 0;
}

static bool check_depth(const expansion *work, int depth, dio_place place) {
    if (depth > DIO_MAX_DOCUMENT_DEPTH)
        dio_report(work->state->diagnostics, DIO_OVER_LIMIT, place,
                   "a parameter nests deeper than the limit of %d levels", DIO_MAX_DOCUMENT_DEPTH);
    return depth <= DIO_MAX_DOCUMENT_DEPTH;
}

// Charges for the node as if it were copied, since whoever reads it will walk all of it.
static bool charge_node(const expansion *work, const dio_node *node, int depth, dio_place place) {
    if (!check_depth(work, depth, place))
        return false;
    bool within =
        charge_expansion(work->state, sizeof *node + (node->kind == DIO_NODE_SCALAR ? node->count : 0), place);
    for (uint32_t i = 0; within && i < inner_count(node); i++)
        within = charge_node(work, &node->items[i], depth + 1, place);
    return within;
}

bool is_instance_key(const char *key) {
    const char *name = key + (*key == '+' || *key == '-');
    return dio_same_key(name, "components") || dio_same_key(name, "aspects") || dio_same_key(name, "children") ||
           dio_same_key(key, "was");
}

static bool is_argument(const scope *within, const char *key) {
    return !within->is_instance || !(is_instance_key(key) || (within->listed && dio_same_key(key, "id")));
}

static const dio_node *find_argument(const scope *within, const char *name) {
    const dio_entry *entry = dio_node_find_key(within->arguments, name);
    return entry && (is_argument(within, name) || dio_same_key(name, "id")) ? &entry->value : NULL;
}

// The scope that decides a parameter's value.
static const scope *giver_of(const scope *within, const char *name) {
    const scope *innermost = NULL;
    for (; within && within->instance; within = within->outer)
        if (!innermost && find_argument(within->instance, name))
            innermost = within->instance;
    return !innermost || (within && (within->mode == SCOPE_OPEN || find_argument(within, name))) ? within : innermost;
}

static dio_node expand_node(expansion *work, const dio_node *node, const scope *within);

static void set_places(dio_node *node, dio_place place) {
    node->place = place;
    for (uint32_t i = 0; i < inner_count(node); i++)
        set_places((dio_node *)&node->items[i], place);
}

// A default is text as it stands, unless it opens with a bracket or a quote.
static dio_node read_fallback(expansion *work, const placeholder *found, dio_place place) {
    size_t length = (size_t)(found->end - 1 - found->fallback);
    while (length && is_blank(found->fallback[length - 1]))
        length--;
    const char *text = dio_arena_string(work->arena, found->fallback, length);
    dio_node plain = {.place = place, .text = text, .count = (uint32_t)length, .has_placeholder = strstr(text, "$(")};
    // Each default that lies in this one will be one more copy of its text.
    if (plain.has_placeholder &&
        !(check_depth(work, found->depth, place) && charge_expansion(work->state, length, place)))
        return unknown_node;
    plain.kind = !length || strcmp(text, "null") == 0 || strcmp(text, "~") == 0 ? DIO_NODE_NULL : DIO_NODE_SCALAR;
    if (!length || !strchr("[{\"'", *text))
        return plain;
    dio_diagnostics inner = {0};
    const dio_node *parsed = dio_parse_text(work->arena, text, length, DIO_YAML, &inner);
    dio_node node = inner.errors || !parsed ? unknown_node : *parsed;
    if (inner.errors)
        dio_report(work->state->diagnostics, inner.list.items[0]->code, place, "the default of '%s' cannot be read: %s",
                   found->name, inner.list.items[0]->remark.message);
    dio_diagnostics_free(&inner);
    set_places(&node, place);
    return node;
}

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
        dio_node fallback = read_fallback(work, found, place);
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
        if (is_escape(at, dollar)) {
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

// An entry whose key is unknown is left out.
static uint32_t settle_keys(const expansion *work, const dio_node *written, dio_entry *entries) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < written->count; i++) {
        if (written->entries[i].key.has_placeholder && !dio_node_text(&entries[i].key)) {
            dio_report_expected(work->state->diagnostics, &entries[i].key, "a name as the key");
            continue;
        }
        entries[i].key.kind = DIO_NODE_SCALAR;
        entries[kept++] = entries[i];
    }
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

static void forget_placeholders(dio_node *node) {
    for (uint32_t i = 0; node->has_placeholder && i < inner_count(node); i++)
        forget_placeholders((dio_node *)&node->items[i]);
    node->has_placeholder = false;
}

dio_node literal_copy(dio_arena *arena, const dio_node *node) {
    dio_node copy = dio_node_copy(arena, node);
    forget_placeholders(&copy);
    return copy;
}

static void collect_names(const dio_node *node, dio_dictionary *names) {
    for (uint32_t i = 0; node->has_placeholder && i < inner_count(node); i++)
        collect_names(&node->items[i], names);
    if (!node->has_placeholder || node->kind != DIO_NODE_SCALAR)
        return;
    for (const char *dollar = node->text; (dollar = strstr(dollar, "$(")); dollar += 2) {
        const char *name = dollar + 2 + strspn(dollar + 2, " \t");
        size_t length = strcspn(name, ":()");
        while (length && is_blank(name[length - 1]))
            length--;
        if (length && !is_escape(node->text, dollar))
            dio_dictionary_insert(names, name, length);
    }
}

const char *const *list_parameters(const dio_node *node, dio_arena *arena, uint32_t *count) {
    dio_dictionary names = {0};
    collect_names(node, &names);
    *count = names.words.count;
    const char **list = dio_arena_allocate(arena, *count * sizeof *list);
    for (uint32_t i = 0; i < *count; i++)
        list[i] = dio_arena_string(arena, names.words.items[i].text, names.words.items[i].length);
    dio_dictionary_free(&names);
    return list;
}

static void describe_parameter(const placeholder *found, dio_arena *arena, dio_node *list) {
    for (uint32_t i = 0; i < list->count; i++)
        if (dio_same_key(list->items[i].entries->value.text, found->name))
            return;
    dio_diagnostics ignored = {0};
    dio_node described = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &described, "name", dio_make_string(arena, found->name));
    if (found->fallback)
        dio_map_node_add(
            arena, &described, "default",
            read_fallback(&(expansion){&(expander){.diagnostics = &ignored}, arena, .depth = 0}, found, DIO_NOWHERE));
    dio_list_node_add(arena, list, described);
    dio_diagnostics_free(&ignored);
}

void describe_parameters(const dio_node *node, dio_arena *arena, dio_node *list) {
    for (uint32_t i = 0; node->has_placeholder && i < inner_count(node); i++)
        describe_parameters(&node->items[i], arena, list);
    if (!node->has_placeholder || node->kind != DIO_NODE_SCALAR)
        return;
    for (const char *dollar = node->text; (dollar = strstr(dollar, "$(")); dollar += 2) {
        placeholder found;
        read_placeholder(dollar, &found);
        if (found.end && !is_escape(node->text, dollar))
            describe_parameter(&found, arena, list);
    }
}

static bool is_given(const scope *within, const char *name) {
    within = giver_of(within, name);
    return within && find_argument(within, name);
}

// Whether an argument is nothing but the value of a parameter of the outer scope.
static bool passes_on(const dio_node *argument, const scope *outer, placeholder *found) {
    if (argument->kind != DIO_NODE_SCALAR || !argument->has_placeholder || !dio_starts_with(argument->text, "$("))
        return false;
    read_placeholder(argument->text, found);
    return found->end && !*found->end && (!found->fallback || is_given(outer, found->name));
}

static void add_origin(const scope *within, const char *name, dio_text *out) {
    placeholder passed;
    const dio_node *argument;
    char current[DIO_MAX_NAME];
    for (;; within = within->outer, name = memcpy(current, passed.name, sizeof current)) {
        within = giver_of(within, name);
        argument = within ? find_argument(within, name) : NULL;
        if (!argument || !passes_on(argument, within->outer, &passed))
            break;
    }
    bool depends = argument ? argument->has_placeholder : within && within->mode != SCOPE_GIVEN;
    const void *origin[] = {argument, depends ? within : NULL};
    dio_text_append(out, origin, sizeof origin);
    if (!argument)
        dio_text_append(out, name, strlen(name) + 1);
}

void add_origins(const dio_node *node, const scope *within, dio_text *out) {
    dio_dictionary names = {0};
    collect_names(node, &names);
    for (uint32_t i = 0; i < names.words.count; i++)
        add_origin(within, names.words.items[i].text, out);
    dio_dictionary_free(&names);
}

void scope_add_user(scope *within, const char *const *parameters, uint32_t count, dio_arena *arena) {
    for (; count && within && within->instance; within = within->outer)
        scope_add_user(within->instance, parameters, count, arena);
    if (!within || !count)
        return;
    for (const scope_user *user = within->users; user; user = user->next)
        if (user->parameters == parameters)
            return;
    within->users = dio_arena_copy(arena, &(scope_user){within->users, parameters, count}, sizeof(scope_user));
}

static bool is_used(const scope *within, const char *name, dio_suggestion *suggestion) {
    for (const scope_user *user = within->users; user; user = user->next)
        for (uint32_t i = 0; i < user->count; i++) {
            if (dio_same_key(user->parameters[i], name))
                return true;
            if (suggestion)
                dio_suggest(suggestion, user->parameters[i]);
        }
    return false;
}

void check_arguments(const scope *within, const char *user, dio_diagnostics *diagnostics) {
    const dio_node *map = within ? within->arguments : NULL;
    for (uint32_t i = 0; map && map->kind == DIO_NODE_MAP && i < map->count; i++) {
        const dio_node *key = &map->entries[i].key;
        if (!is_argument(within, key->text))
            continue;
        if (is_used(within, key->text, NULL)) {
            const dio_entry *first = dio_node_find_key(map, key->text);
            if (&first->key != key)
                dio_report_duplicate(diagnostics, "parameter", key->text, first->key.place, key->place);
        } else if (key->style != DIO_OFFERED && !dio_same_key(key->text, "comment")) {
            dio_suggestion suggestion = {.wanted = key->text};
            is_used(within, key->text, &suggestion);
            dio_diagnostic *fault = dio_report(diagnostics, DIO_UNUSED_PARAMETER, key->place,
                                               "'%s' has no parameter '%s'", user, key->text);
            dio_hint(diagnostics, fault, "nothing in it says $(%s)%s", key->text,
                     within->is_instance ? "; an instance's own components go under 'components'" : "");
            dio_hint_suggestion(diagnostics, fault, suggestion);
        }
    }
}
