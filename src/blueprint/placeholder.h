// What the three files behind parameters.h share.
#pragma once

#include "parameters.h"

typedef struct placeholder {
    const char *start, *end; // from its `$` to after its `)`; the end is null if it is never closed
    char name[DIO_MAX_NAME];
    const char *fallback; // where its default starts, or null
    int depth;            // of its deepest parentheses
} placeholder;

static inline bool is_escaped_dollar(const char *text, const char *dollar) {
    return dollar > text && dollar[-1] == '$';
}

// parameters.c
// Returns false, with an error, past the limit.
bool check_parameter_depth(const expander *state, int depth, dio_place place);

// placeholder.c
// `start` is at a `$(`.
void read_placeholder(const char *start, placeholder *found);
// A default is text as it stands, unless it opens with a bracket or a quote.
dio_node read_fallback(expander *state, dio_arena *arena, const placeholder *found, dio_place place);
// Adds the name of each placeholder in the node.
void collect_parameters(const dio_node *node, dio_dictionary *names);

// scopes.c
// The scope that decides a parameter's value.
const scope *giver_of(const scope *within, const char *name);
// In that scope alone; or null.
const dio_node *find_argument(const scope *within, const char *name);
