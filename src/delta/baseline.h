// What an entity would hold if play had never touched it. Saving and reloading both measure from here.
#pragma once

#include "layers.h"

// The entities that one scene or one spawn has made.
typedef struct made_tree {
    factory *from;
    uint32_t root, count;      // of its nodes in the factory
    uint64_t number;           // of the spawn; 0 for a scene
    dio_entity *entities;      // for each of those nodes; null or dead where there is none
    const dio_node *arguments; // that its factory was not compiled with, or null
} made_tree;

// Whether the recipe's row image is its baseline as it stands.
static inline bool is_own_baseline(const recipe *made) {
    return !made->has_references && !made->extras->deferred_count && !made->extras->default_state;
}

// Fills an empty, whole workbench with the node's values, beneath any layers but with what its first state persists.
void lay_baseline(workbench *bench, const made_tree *tree, uint32_t node);
