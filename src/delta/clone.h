// Copying an entity with what it owns, as they are now.
#pragma once

#include "layers.h"

// The copy gets the original's parent and owner, and references inside the tree point into it. `made`, which is empty,
// gets every new entity, the root first. Returns false at the limit.
bool clone_tree(layer_store *store, dio_entity root, scene_remaker *remake_scene, void *data, entity_list *made,
                dio_diagnostics *diagnostics);
