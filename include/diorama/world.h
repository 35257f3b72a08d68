// Entities, their components, and the two links between them. The owner decides an entity's lifetime; the parent
// decides its place and its time. The owner is always the parent or one of the parent's ancestors.
//
// Every call accepts a null or dead entity, and then does nothing or returns null. A pointer to a component lasts
// until an entity or a component is next added or removed.
#pragma once

#include <diorama/values.h>

DIO_BEGIN_API

typedef struct dio_world dio_world;

// The schema must outlive the world, and gain no declarations meanwhile.
dio_world *dio_world_create(const dio_schema *schema);
void dio_world_destroy(dio_world *world);
const dio_schema *dio_world_schema(const dio_world *world);
uint32_t dio_world_entity_count(const dio_world *world);
// Walks all of the storage. Returns null, or the first invariant that does not hold.
const char *dio_world_verify(const dio_world *world);

// An entity with no components. A null owner makes a root. Returns null at DIO_MAX_ENTITIES, or if the owner is dead.
dio_entity dio_create(dio_world *world, dio_entity owner);
// Also destroys what it owns. Its other children move up to the nearest ancestor that is left.
void dio_destroy(dio_world *world, dio_entity entity);
bool dio_alive(const dio_world *world, dio_entity entity);

// The component, or null if the entity does not have it. lookup.h has faster ways for many entities.
const void *dio_get(const dio_world *world, dio_entity entity, const dio_component *component);
// As dio_get, for writing: it counts as a change.
void *dio_edit(dio_world *world, dio_entity entity, const dio_component *component);
// As dio_edit, but an absent component is added first, with its defaults and its dependencies.
void *dio_add(dio_world *world, dio_entity entity, const dio_component *component);
// Adds or replaces the component with a copy of `value`, which may be another entity's.
void dio_set(dio_world *world, dio_entity entity, const dio_component *component, const void *value);
// Returns whether it was there.
bool dio_remove(dio_world *world, dio_entity entity, const dio_component *component);
// The entity's components in the schema's order: pass null for the first. Returns null after the last.
const dio_component *dio_next_component(const dio_world *world, dio_entity entity, const dio_component *previous);

dio_entity dio_parent(const dio_world *world, dio_entity entity);
dio_entity dio_owner(const dio_world *world, dio_entity entity);
// The children of null are the world's roots.
dio_entity dio_first_child(const dio_world *world, dio_entity entity);
dio_entity dio_next_sibling(const dio_world *world, dio_entity entity);
// Walks `root` and all below it, parents first: start at `root`, and stop at null. A null root walks the whole world,
// starting from dio_first_child(world, 0).
dio_entity dio_next_in_tree(const dio_world *world, dio_entity root, dio_entity previous);
bool dio_is_ancestor(const dio_world *world, dio_entity ancestor, dio_entity entity);

typedef enum dio_link_result {
    DIO_LINKED,
    DIO_LINK_DEAD,         // one of the two is null or dead
    DIO_LINK_CYCLE,        // the entity would be its own ancestor
    DIO_LINK_LEAVES_OWNER, // it, or something below it, would no longer be below its owner
} dio_link_result;

// The entity becomes the last child, and keeps its owner and its place in the world. A root gains an owner too.
dio_link_result dio_set_parent(dio_world *world, dio_entity entity, dio_entity parent);
// An owner that is not an ancestor becomes the parent too.
dio_link_result dio_set_owner(dio_world *world, dio_entity entity, dio_entity owner);

DIO_END_API
