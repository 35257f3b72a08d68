// Copying an entity with what it owns, as they are now.
#pragma once

#include "layers.h"

// The copy gets the original's parent and owner, and references inside the tree point into it. Every new entity is
// appended to `made`, the root first. Returns false at the limit.
bool clone_tree(layer_store *store, dio_entity root, entity_list *made, dio_diagnostics *diagnostics);
