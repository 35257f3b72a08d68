// Reading one component of many scattered entities. The time goes in waiting for memory, and the fewer instructions
// each entity takes, the more of those waits overlap.
#pragma once

#include <diorama/world.h>

DIO_BEGIN_API

// Where a component's values lie. Its members are the engine's own. Make one just before each loop: it lasts only
// while entities are read and edited. Adding or removing anything ends it, and so does a call that may read a blueprint
// or an entity's id, such as dio_find_factory, though that leaves pointers to components good.
typedef struct dio_lookup {
    const dio_world *world;
    const dio_component *component;
    const uint64_t *records; // by slot: a generation, then 20 bits of table and 24 of row
    char *const *columns;    // by table
    size_t slot_count;       // an engine with other records gives zero, which leaves every entity to dio_get
    size_t table_count, size;
} dio_lookup;

dio_lookup dio_lookup_of(const dio_world *world, const dio_component *component);

// As dio_get, with all of its checks, in the caller's own loop. Keep the lookup in a local variable.
static inline const void *dio_look_up(dio_lookup lookup, dio_entity entity) {
    if (__builtin_expect((entity & UINT32_MAX) >= lookup.slot_count, false))
        return dio_get(lookup.world, entity, lookup.component);
    // With the wrong generation, the index is past the last table.
    uint64_t record = lookup.records[entity & UINT32_MAX], index = record >> 24 ^ entity >> 32 << 20;
    if (__builtin_expect(index >= lookup.table_count || !lookup.columns[index], false))
        return NULL;
    return lookup.columns[index] + (record & 0xFFFFFF) * lookup.size;
}

// As dio_get for each of `count` entities. In batches of some dozens this is the fastest way.
void dio_get_many(const dio_world *world, const dio_entity *entities, uint32_t count, const dio_component *component,
                  const void **values);

DIO_END_API
