// Entities and values as the outside sees them: by id, and as nodes.
#include "game.h"

#include <diorama/properties.h>
#include <diorama/scenes.h>
#include <diorama/scratch.h>

const char *dio_entity_id(const dio_game *game, dio_entity entity, dio_arena *arena) {
    return id_in_arena((void *)&game->library, entity, arena);
}

const char *dio_entity_node_name(const dio_game *game, dio_entity entity) {
    if (!dio_alive(game->world, entity))
        return NULL;
    origin made = origin_of(&game->library, entity);
    return name_text(&game->library, made.from->labels[made.node]->name);
}

uint64_t dio_entity_rank(const dio_game *game, dio_entity entity) {
    const uint64_t spawned = (uint64_t)1 << 63;
    uint64_t packed = entity && is_current(game->world, entity) ? slot_origin(game->world, slot_of(entity)) : 0;
    if (packed >= MOST_NODES)
        return spawned | packed;
    origin made = origin_at(&game->library, packed);
    for (uint64_t i = 0; i < game->scenes.count; i++)
        if (game->scenes.items[i].current == made.from)
            return (i + 1) << NODE_BITS | made.node;
    return made.node;
}

dio_entity dio_find_entity(dio_game *game, const char *id, dio_diagnostics *diagnostics) {
    dio_entity found = find_by_id(&game->library, id);
    if (!found && diagnostics)
        report_unknown_id(&game->library, id, DIO_NOWHERE, diagnostics);
    return found;
}

dio_entity dio_find_child(const dio_game *game, dio_entity entity, const char *name) {
    return nearest_entity(&game->library, entity, name);
}

bool require_alive(const dio_game *game, dio_entity entity, dio_diagnostics *diagnostics) {
    if (!dio_alive(game->world, entity))
        dio_report(diagnostics, DIO_UNKNOWN_ENTITY, DIO_NOWHERE, "the entity %s",
                   entity ? "is not there any more" : "is null");
    return dio_alive(game->world, entity);
}

bool require_ordinary(const dio_game *game, dio_entity entity, const char *done, dio_diagnostics *diagnostics) {
    if (!require_alive(game, entity, diagnostics))
        return false;
    if (entity == game->library.root)
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "'game' cannot be %s", done);
    return entity != game->library.root;
}

bool dio_destroy_entity(dio_game *game, dio_entity entity, dio_diagnostics *diagnostics) {
    if (!require_ordinary(game, entity, "destroyed", diagnostics))
        return false;
    const scene *listed = scene_at(game, entity);
    if (listed)
        return dio_unload_scene(game, listed->name, diagnostics);
    dio_destroy(game->world, entity);
    return true;
}

bool read_live(dio_game *game, dio_entity self, const dio_component *whole, const dio_field *field, void *value,
               const dio_node *node, bool bounded, dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    editor edits = make_editor(&game->library, game->library.default_scene, diagnostics);
    dio_scratch space;
    edits.scratch = dio_scratch_arena(&space);
    void *fresh = dio_arena_allocate(&edits.scratch, field->type->size);
    reader input = make_reader(&edits, false);
    input.unbounded = !bounded;
    game->library.files.attempt += !game->library.checking && game->library.root;
    if (whole)
        read_component(&input, whole, fresh, EDIT_REPLACE, node, node->place);
    else
        read_edit(&input, field, fresh, EDIT_REPLACE, node, node->place);
    if (self)
        resolve_live(&game->library, self, field->type, fresh, node->place, diagnostics);
    else if (game->library.checking)
        note_late_references(&game->library, field->type, fresh, node->place);
    if (diagnostics->failures == failures)
        dio_value_assign(field->type, value, fresh);
    dio_value_release(field->type, fresh);
    dio_arena_free(&edits.scratch);
    return diagnostics->failures == failures;
}

bool dio_read_value(dio_game *game, dio_entity self, const dio_field *field, void *value, const dio_node *node,
                    bool bounded, dio_diagnostics *diagnostics) {
    const dio_component *named = field->declared.name ? dio_schema_component(game->schema, field->declared.name) : NULL;
    return read_live(game, self, named && &named->value == field ? named : NULL, field, value, node, bounded,
                     diagnostics);
}

dio_node dio_write_value(dio_game *game, const dio_type *type, const void *value, dio_arena *arena) {
    return show_value(&game->library, type, value, arena);
}

dio_node dio_make_entity(dio_arena *arena, dio_entity entity) {
    dio_node node = dio_make_integer(arena, (int64_t)entity);
    node.style = DIO_HANDLE;
    return entity ? node : dio_make_null();
}
