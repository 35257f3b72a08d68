// The whole world as JSON, and its hash.
#include "game.h"

#include <diorama/layers.h>
#include <diorama/properties.h>

#include <xxhash.h>

static dio_node id_node(const dio_game *game, dio_entity entity, dio_arena *arena) {
    return entity ? dio_make_string(arena, dio_entity_id(game, entity, arena)) : dio_make_null();
}

static dio_node describe(dio_game *game, dio_entity entity, dio_arena *arena) {
    const dio_world *world = game->world;
    dio_node described = dio_make_map(NULL, 0), components = dio_make_map(NULL, 0);
    for (const dio_component *at = NULL; (at = dio_next_component(world, entity, at));)
        dio_map_node_add(arena, &components, at->name,
                         dio_write_value(game, at->value.type, dio_get(world, entity, at), arena));
    const char *state = dio_state(game, entity);
    dio_map_node_add(arena, &described, "id", id_node(game, entity, arena));
    dio_map_node_add(arena, &described, "owner", id_node(game, dio_owner(world, entity), arena));
    dio_map_node_add(arena, &described, "parent", id_node(game, dio_parent(world, entity), arena));
    dio_map_node_add(arena, &described, "state", state ? dio_make_string(arena, state) : dio_make_null());
    dio_map_node_add(arena, &described, "components", components);
    return described;
}

dio_node dio_dump_node(dio_game *game, dio_arena *arena) {
    dio_node world = dio_make_map(NULL, 0), entities = dio_make_list(NULL, 0);
    for (dio_entity entity = dio_first_child(game->world, 0); entity; entity = dio_next_in_tree(game->world, 0, entity))
        dio_list_node_add(arena, &entities, describe(game, entity, arena));
    dio_map_node_add(arena, &world, "tick", dio_make_integer(arena, (int64_t)game->tick));
    dio_map_node_add(arena, &world, "entities", entities);
    return world;
}

static void add_entity(dio_game *game, dio_entity entity, dio_arena *arena, dio_text *out) {
    dio_node described = describe(game, entity, arena);
    dio_write_json(&described, false, out);
    dio_arena_clear(arena);
}

void dio_dump(dio_game *game, dio_text *out) {
    dio_arena arena = {0};
    dio_entity first = dio_first_child(game->world, 0);
    dio_text_format(out, "{\"tick\":%llu,\"entities\":[", (unsigned long long)game->tick);
    for (dio_entity entity = first; entity; entity = dio_next_in_tree(game->world, 0, entity)) {
        dio_text_add(out, entity == first ? "\n" : ",\n");
        add_entity(game, entity, &arena, out);
    }
    dio_text_add(out, "\n]}");
    dio_arena_free(&arena);
}

// The entities are hashed as they are dumped, so nothing depends on a slot, a table or an address.
uint64_t dio_hash(dio_game *game) {
    dio_arena arena = {0};
    dio_text text = {0};
    uint64_t hash = 0;
    for (dio_entity entity = dio_first_child(game->world, 0); entity;
         entity = dio_next_in_tree(game->world, 0, entity)) {
        dio_text_truncate(&text, 0);
        add_entity(game, entity, &arena, &text);
        hash = XXH3_64bits_withSeed(text.bytes, text.length, hash);
    }
    dio_text_free(&text);
    dio_arena_free(&arena);
    return hash;
}
