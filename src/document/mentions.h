// Whoever has the compiler read a game may listen to what each name in its files turns out to mean. The listener
// travels with the diagnostics, which already reach every reader.
#pragma once

#include <diorama/document.h>

// Each says what its `meaning` points to.
typedef enum mention_kind {
    MENTION_FIELD,       // a dio_field
    MENTION_FIELD_VALUE, // the dio_field that the node is about to be read into, in whatever form its struct has
    MENTION_VALUE,       // the dio_type that the node is about to be read as
    MENTION_BLUEPRINT,   // a blueprint
    MENTION_ASSET,       // the path of the file that was found, or null
    MENTION_CHILD,       // by `+name` or `-name`: the dio_place where the child was named, or null if none was found
    MENTION_ENTITY,      // null: a reference is resolved only once its tree is whole
    MENTION_EVENT,       // null; the node is the event's map
    MENTION_SPLICE,      // null: the node is a parameter's value, which goes into a longer text
    MENTION_FRAGMENT,    // the factory that `check` is about to drop; there is no node
} mention_kind;

// The node and its text last only for the call.
typedef struct dio_listener {
    void (*hear)(void *context, mention_kind kind, const dio_node *node, const void *meaning);
    void *context;
} dio_listener;

static inline void mention(const dio_diagnostics *diagnostics, mention_kind kind, const dio_node *node,
                           const void *meaning) {
    if (diagnostics->listener)
        diagnostics->listener->hear(diagnostics->listener->context, kind, node, meaning);
}
