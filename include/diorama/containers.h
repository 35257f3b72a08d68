// Growable arrays and hash tables. Each is ready to use when zeroed.
#pragma once

#include <diorama/memory.h>

DIO_BEGIN_API

// Release an array with free(array.items). The macros evaluate `array` more than once.
#define DIO_ARRAY(type)                                                                                                \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be put in parentheses */                     \
        uint32_t count, capacity;                                                                                      \
    }
#define DIO_RESERVE(array, total)                                                                                      \
    ((array)->items = dio_reserve((array)->items, &(array)->capacity, (total), sizeof *(array)->items))
// The item must not read or change the array.
#define DIO_PUSH(array, ...) (DIO_RESERVE(array, (array)->count + 1), (array)->items[(array)->count++] = (__VA_ARGS__))

DIO_NEVER_NULL void *dio_grow(void *items, uint32_t *capacity, size_t total, size_t item_size);

static inline void *dio_reserve(void *items, uint32_t *capacity, size_t total, size_t item_size) {
    return items && total <= *capacity ? items : dio_grow(items, capacity, total, item_size);
}

// What a table holds for a key. A pointer to one lasts until the table next changes.
typedef union dio_slot {
    uint64_t number;
    void *pointer;
    const void *constant;
} dio_slot;

// Keys are any number but UINT64_MAX. There is no way to iterate, so no order can come to depend on a hash.
typedef struct dio_table {
    struct dio_table_entry *entries;
    uint32_t count, capacity;
} dio_table;

dio_slot *dio_table_find(const dio_table *table, uint64_t key);
// The key's slot, which is zero if it is new.
DIO_NEVER_NULL dio_slot *dio_table_insert(dio_table *table, uint64_t key);
void dio_table_remove(dio_table *table, uint64_t key);
void dio_table_free(dio_table *table);

typedef struct dio_word {
    const char *text; // terminated, and lives as long as the dictionary
    uint32_t length, hash;
    dio_slot value;
} dio_word;

// Keys are bytes. `words` lists them in the order added, so an index into it is an interned name.
typedef struct dio_dictionary {
    DIO_ARRAY(dio_word) words;
    uint32_t *buckets;
    uint32_t bucket_count;
    dio_arena texts;
} dio_dictionary;

dio_word *dio_dictionary_find(const dio_dictionary *dictionary, const void *key, size_t length);
// The key's word, whose value is zero if it is new. The pointer lasts until the next insertion.
DIO_NEVER_NULL dio_word *dio_dictionary_insert(dio_dictionary *dictionary, const void *key, size_t length);
void dio_dictionary_free(dio_dictionary *dictionary);

DIO_END_API
