// A hash table from numbers to slots: open addressing with linear probing, at most half full.
#include <diorama/containers.h>

#include <stdlib.h>

// The key is stored inverted, so that zeroed memory is empty.
struct dio_table_entry {
    uint64_t inverted_key;
    dio_slot value;
};

static uint32_t home_of(const dio_table *table, uint64_t inverted_key) {
    uint64_t mixed = (inverted_key ^ inverted_key >> 29) * 0x9E3779B97F4A7C15U;
    return (uint32_t)(mixed >> 32) & (table->capacity - 1);
}

// The key's entry, or the empty one where it would go.
static struct dio_table_entry *probe(const dio_table *table, uint64_t inverted_key) {
    uint32_t at = home_of(table, inverted_key);
    while (table->entries[at].inverted_key && table->entries[at].inverted_key != inverted_key)
        at = (at + 1) & (table->capacity - 1);
    return &table->entries[at];
}

static void grow(dio_table *table) {
    dio_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 16;
    table->entries = dio_allocate(table->capacity * sizeof *table->entries);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].inverted_key)
            *probe(table, old.entries[i].inverted_key) = old.entries[i];
    free(old.entries);
}

dio_slot *dio_table_find(const dio_table *table, uint64_t key) {
    if (!table->count)
        return NULL;
    struct dio_table_entry *entry = probe(table, ~key);
    return entry->inverted_key ? &entry->value : NULL;
}

dio_slot *dio_table_insert(dio_table *table, uint64_t key) {
    if (table->count >= table->capacity / 2)
        grow(table);
    struct dio_table_entry *entry = probe(table, ~key);
    if (!entry->inverted_key) {
        entry->inverted_key = ~key;
        table->count++;
    }
    return &entry->value;
}

void dio_table_remove(dio_table *table, uint64_t key) {
    if (!dio_table_find(table, key))
        return;
    uint32_t mask = table->capacity - 1;
    uint32_t hole = (uint32_t)(probe(table, ~key) - table->entries);
    // Pull later entries of the run back over the hole, so that no tombstones are needed.
    for (uint32_t at = (hole + 1) & mask; table->entries[at].inverted_key; at = (at + 1) & mask) {
        uint32_t home = home_of(table, table->entries[at].inverted_key);
        if (((at - home) & mask) >= ((at - hole) & mask)) {
            table->entries[hole] = table->entries[at];
            hole = at;
        }
    }
    table->entries[hole] = (struct dio_table_entry){0};
    table->count--;
}

void dio_table_free(dio_table *table) {
    free(table->entries);
    *table = (dio_table){0};
}
