// What a clone has in place of its original's, where that names an entity of the tree by id: arguments, the factories
// that were compiled with them, and steps.
#pragma once

#include "../blueprint/factory.h"

// The factory of the same scene for other parameters, or null.
typedef factory *scene_remaker(void *data, const factory *scene, const dio_node *parameters,
                               dio_diagnostics *diagnostics);

typedef struct counterparts {
    library *library;
    dio_table copies;    // original -> copy
    dio_table factories; // an original's first node -> the copy's factory
    scene_remaker *remake_scene;
    void *remake_data;
    dio_diagnostics *diagnostics;
    dio_arena arena;
} counterparts;

// Each gives back what it was given if the copy shares that with the original.
dio_entity_mapper copy_of;
const dio_node *copys_arguments(counterparts *pairs, const dio_node *arguments);
// It has the same nodes.
factory *copys_factory(counterparts *pairs, const factory *from);
// The state that the copy's factory has for this layer of the original's; null if they share the factory.
const recipe_state *copys_state(counterparts *pairs, const factory *from, const recipe *layer);

// Makes the references in a value point into the copy, those in its documents too.
void point_into_copy(counterparts *pairs, const dio_type *type, void *value);
void free_counterparts(counterparts *pairs);
