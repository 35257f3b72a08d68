// Which scope gives a parameter its value, and whether each argument is used.
#include "placeholder.h"

#include <string.h>

bool is_instance_key(const char *key) {
    const char *name = key + (*key == '+' || *key == '-');
    return dio_same_key(name, "components") || dio_same_key(name, "aspects") || dio_same_key(name, "children") ||
           dio_same_key(key, "was");
}

static bool is_argument(const scope *within, const char *key) {
    return !within->is_instance || !(is_instance_key(key) || (within->listed && dio_same_key(key, "id")));
}

const dio_node *find_argument(const scope *within, const char *name) {
    const dio_entry *entry = dio_node_find_key(within->arguments, name);
    return entry && (is_argument(within, name) || dio_same_key(name, "id") || dio_same_key(name, "was")) ? &entry->value
                                                                                                         : NULL;
}

const scope *giver_of(const scope *within, const char *name) {
    const scope *innermost = NULL;
    for (; within && within->instance; within = within->outer)
        if (!innermost && find_argument(within->instance, name))
            innermost = within->instance;
    return !innermost || (within && (within->mode == SCOPE_OPEN || find_argument(within, name))) ? within : innermost;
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
    collect_parameters(node, &names);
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
