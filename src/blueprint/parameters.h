// Parameters: `$(name)` and `$(name: default)`. They are filled in where a value is used rather than when its file is
// read, so that one factory can serve every spawn of a blueprint.
#pragma once

#include <diorama/document.h>

typedef enum scope_mode {
    SCOPE_GIVEN,    // its arguments are all there is
    SCOPE_OPEN,     // they come with each spawn, so every parameter is unknown for now
    SCOPE_FRAGMENT, // whoever uses the file gives them, so one with no default is unknown
} scope_mode;

typedef struct scope_user {
    const struct scope_user *next;
    const char *const *parameters;
    uint32_t count;
} scope_user;

// The arguments of one instance, scene or spawn. A null scope has none.
typedef struct scope {
    const dio_node *arguments; // a map, or null
    struct scope *outer;       // for the placeholders in the arguments themselves
    struct scope *instance;    // if set, this scope has no arguments of its own, but the outer one's and then these
    const scope_user *users;   // the files that were read in this scope
    scope_mode mode;
    bool is_instance, listed; // an instance has keys that are not arguments; a listed one also `id`
} scope;

extern const dio_node unknown_node;

typedef struct expander {
    dio_diagnostics *diagnostics;
    uint64_t expanded; // bytes, against DIO_MAX_EXPANDED_BYTES
    bool met_open;     // an open scope was asked for a value
    bool met_unknown;  // some other scope had none
} expander;

// parameters.c
// The node with its placeholders filled in; only what changes is copied into the arena. Whatever has no value comes
// out as an unknown node.
const dio_node *expand(expander *state, dio_arena *arena, const dio_node *node, const scope *within);
// Counts towards the limit on expansion. Returns false, with an error, once it is passed.
bool charge_expansion(expander *state, uint64_t bytes, dio_place place);

// placeholder.c
// A copy of a spawn's arguments in which `$(` is only text, as it is in whatever a player may have typed.
dio_node literal_copy(dio_arena *arena, const dio_node *node);
// The names of the placeholders in the node, each once.
const char *const *list_parameters(const dio_node *node, dio_arena *arena, uint32_t *count);
// Adds {name, default} to the list for each that it lacks.
void describe_parameters(const dio_node *node, dio_arena *arena, dio_node *list);

// scopes.c
// Appends bytes that say where each of the node's parameters has its value from, however often that was passed on.
// In two scopes for which they are equal, the node expands alike.
void add_origins(const dio_node *node, const scope *within, dio_text *out);
void scope_add_user(scope *within, const char *const *parameters, uint32_t count, dio_arena *arena);
// Whether an instance's key is one of a blueprint, such as `components`, rather than an argument.
bool is_instance_key(const char *key);
// Reports each argument that none of the scope's users has a placeholder for, or that is given twice.
void check_arguments(const scope *within, const char *user, dio_diagnostics *diagnostics);
