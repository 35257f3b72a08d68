// A hash of the world that reads the tables column by column. Each value is hashed together with its entity's id, and
// these are added up, so the order of tables and rows does not count. Recordings store it, so it must never change.
#include "../base/mixing.h"
#include "../game/game.h"

#include <diorama/layers.h>
#include <diorama/replay.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t combine(uint64_t hash, uint64_t next) {
    return mix_bits(hash * GOLDEN_STEP + next);
}

static uint64_t hash_text(const char *text) {
    return XXH3_64bits(text, strlen(text));
}

// An id is slow to spell, but stays the same until a load or a reload.
static void hash_ids(dio_game *game) {
    const dio_world *world = game->world;
    hashed_ids *ids = &game->lasting->hashed_ids;
    DIO_RESERVE(ids, world->slot_count);
    while (ids->count < world->slot_count)
        ids->items[ids->count++] = (hashed_id){0};
    dio_text id = {0};
    for (uint32_t slot = 1; slot < world->slot_count; slot++) {
        if (!record_table(world->records[slot]) || ids->items[slot].entity == entity_at(world, slot))
            continue;
        dio_text_truncate(&id, 0);
        add_id(&game->library, entity_at(world, slot), &id);
        ids->items[slot] = (hashed_id){entity_at(world, slot), hash_text(id.bytes)};
    }
    dio_text_free(&id);
}

static uint64_t hash_of_slot(const dio_game *game, uint32_t slot) {
    return game->lasting->hashed_ids.items[slot].hash;
}

static uint64_t hash_node(const dio_node *node) {
    uint64_t hash = node->kind == DIO_NODE_SCALAR ? hash_text(node->text) : node->kind;
    uint32_t count = node->kind == DIO_NODE_MAP ? 2 * node->count : node->kind == DIO_NODE_LIST ? node->count : 0;
    for (uint32_t i = 0; i < count; i++)
        hash = combine(hash, hash_node(&node->items[i]));
    return hash;
}

static uint64_t hash_value(const dio_game *game, const dio_type *type, const char *value);

static uint64_t hash_field(const dio_game *game, const dio_field *field, const char *whole) {
    return hash_value(game, field->type, whole + field->offset);
}

// A built-in field counts only where it is saved and has left its default, so that the engine can gain fields.
static uint64_t hash_struct(const dio_game *game, const dio_type *type, const char *value) {
    bool built_in = type->package && strcmp(type->package, "std") == 0;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const dio_field *field = &type->fields[i];
        if (!built_in || (field->can_save && !dio_value_equal(field->type, value + field->offset, field->defaults)))
            hash = combine(hash + i + 1, hash_field(game, field, value));
    }
    return hash;
}

static uint64_t hash_list(const dio_game *game, const dio_type *element, dio_list list) {
    uint64_t hash = dio_list_count(list);
    for (size_t i = 0; i < dio_list_count(list); i++)
        hash = combine(hash, hash_value(game, element, (const char *)dio_list_items(list) + i * element->size));
    return hash;
}

static uint64_t hash_map(const dio_game *game, const dio_type *element, dio_map map) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < dio_map_count(map); i++)
        sum += combine(hash_text(dio_map_key(map, i)), hash_value(game, element, dio_map_value(map, i)));
    return sum;
}

static uint64_t hash_value(const dio_game *game, const dio_type *type, const char *value) {
    switch (type->kind) {
    case DIO_STRING:
    case DIO_ASSET:
    case DIO_BLUEPRINT: return hash_text(dio_string_text(*(const dio_string *)value));
    case DIO_ENTITY: {
        dio_entity entity = *(const dio_entity *)value;
        return is_alive(game->world, entity) ? hash_of_slot(game, slot_of(entity)) : 0;
    }
    case DIO_STRUCT:
    case DIO_EVENT: return hash_struct(game, type, value);
    case DIO_CHOICE: {
        uint32_t chosen = *(const uint32_t *)value;
        return chosen - 1 < type->field_count ? combine(chosen, hash_field(game, &type->fields[chosen - 1], value)) : 0;
    }
    case DIO_OPTIONAL: return *(const bool *)value ? combine(1, hash_field(game, type->fields, value)) : 0;
    case DIO_LIST: return hash_list(game, type->element, *(const dio_list *)value);
    case DIO_MAP: return hash_map(game, type->element, *(const dio_map *)value);
    case DIO_ANY: {
        dio_any any = *(const dio_any *)value;
        return dio_any_type(any) ? hash_value(game, dio_any_type(any), dio_any_value(any)) : 0;
    }
    case DIO_DOCUMENT: return hash_node(dio_document_root(*(const dio_document *)value));
    case DIO_OPAQUE: return 0; // it may hold addresses
    default: return XXH3_64bits(value, type->size);
    }
}

static uint64_t hash_column(const dio_game *game, const dio_component *component, const dio_entity *entities,
                            const char *values, size_t stride, uint32_t count) {
    uint64_t sum = 0, name = count ? hash_text(component->qualified_name) : 0;
    for (size_t row = 0; row < count; row++)
        sum += combine(hash_of_slot(game, slot_of(entities[row])) ^ name,
                       hash_value(game, component->value.type, values + row * stride));
    return sum;
}

static uint64_t hash_place(const dio_game *game, dio_entity entity) {
    const links *own = &game->world->links[slot_of(entity)];
    const char *state = dio_state(game, entity);
    uint64_t hash = combine(hash_of_slot(game, slot_of(entity)), hash_of_slot(game, own->parent));
    hash = combine(hash, hash_of_slot(game, own->next_sibling));
    hash = combine(hash, hash_of_slot(game, slot_of(dio_owner(game->world, entity))));
    return state ? combine(hash, hash_text(state)) : hash;
}

uint64_t dio_quick_hash(dio_game *game) {
    const dio_world *world = game->world;
    if (!world)
        return 0;
    hash_ids(game);
    uint64_t sum = 0;
    for (uint32_t i = 1; i < world->tables.count; i++) {
        const table *rows = world->tables.items[i];
        for (uint32_t row = 0; row < rows->count; row++)
            sum += hash_place(game, rows->entities[row]);
        for (const column *at = rows->columns; at < rows->columns + rows->column_count; at++)
            sum += hash_column(game, at->component, rows->entities, at->data, at->size, rows->count);
    }
    for (uint32_t i = 0; i < world->component_count; i++) {
        const component_store *sparse = &world->stores[i];
        sum += hash_column(game, dio_schema_component_at(world->schema, i), sparse->entities.items, sparse->data,
                           sparse->stride, sparse->entities.count);
    }
    return combine(combine(combine(sum, game->tick), game->random_state), world->spawn_count);
}
