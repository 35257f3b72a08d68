// Entities by id, and everything about them by property: a path into a component, or one of `id`, `name`, `owner`,
// `parent`, `children`, `state` and `world-position`.
//
// Results are nodes in the caller's arena. A struct has all its fields, vectors and colours are lists, enums are
// names, and entities are ids or null. What is given may take these forms, or any that a file may.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

// Null for an entity that is not alive.
const char *dio_entity_id(const dio_game *game, dio_entity entity, dio_arena *arena);
// The name of its node, without a number; it lasts until the next reload.
const char *dio_entity_node_name(const dio_game *game, dio_entity entity);
// Sorting by this puts authored entities first, as their files have them, and then the others as they were spawned. It
// does not depend on how the world came to be, so an order made from it is the same after a save is loaded.
uint64_t dio_entity_rank(const dio_game *game, dio_entity entity);
// Null if there is no such entity now, which is reported unless `diagnostics` is null.
dio_entity dio_find_entity(dio_game *game, const char *id, dio_diagnostics *diagnostics);
// The nearest descendant with this name, or with a path such as `arm/hand`; or null.
dio_entity dio_find_child(const dio_game *game, dio_entity entity, const char *name);

bool dio_get_property(dio_game *game, dio_entity entity, const char *property, dio_arena *arena, dio_node *value,
                      dio_diagnostics *diagnostics);
// A component's name adds or replaces the whole component. Declared ranges bind the value only if `bounded`.
bool dio_set_property(dio_game *game, dio_entity entity, const char *property, const dio_node *value, bool bounded,
                      dio_diagnostics *diagnostics);
// Reports, at `place`, a property that no entity could have. Otherwise describes it in `field`.
bool dio_check_property(const dio_game *game, const char *property, dio_place place, dio_field *field,
                        dio_diagnostics *diagnostics);
// As dio_destroy, but it refuses `game`, and unloads a scene.
bool dio_destroy_entity(dio_game *game, dio_entity entity, dio_diagnostics *diagnostics);

// Replaces a value of the field's type by what the node says. `self` is what `self`, `parent` and `child(name)` start
// from; if it is null, references are only checked for their form. Ranges bind as above.
bool dio_read_value(dio_game *game, dio_entity self, const dio_field *field, void *value, const dio_node *node,
                    bool bounded, dio_diagnostics *diagnostics);
dio_node dio_write_value(dio_game *game, const dio_type *type, const void *value, dio_arena *arena);
// A node that stands for an entity wherever a value is given.
dio_node dio_make_entity(dio_arena *arena, dio_entity entity);

// A list of {file, line, column, value} for the layers that set the property, the winning one last.
bool dio_explain(dio_game *game, dio_entity entity, const char *property, dio_arena *arena, dio_node *layers,
                 dio_diagnostics *diagnostics);

// {tick, entities: [{id, owner, parent, state, components}]}, parents first.
dio_node dio_dump_node(dio_game *game, dio_arena *arena);
// Appends the same as JSON, an entity to a line, without holding all the nodes at once.
void dio_dump(dio_game *game, dio_text *out);
// Equal for equal worlds.
uint64_t dio_hash(dio_game *game);

DIO_END_API
