// A hash table from bytes to slots that keeps its keys in order, at most half full. The low bits of a bucket hold a
// word's index plus one, and the rest those of its hash, so that a search seldom looks at a word that is not the one.
#include "dictionary.h"

#include "arena.h"
#include "bytes.h"

#include <stdlib.h>

#define XXH_INLINE_ALL // most keys are a few bytes, which take less time to hash than a call does
#include <xxhash.h>

enum { FIRST_BUCKETS = 32, SHORT_KEY = 16 };

__attribute__((noinline)) static uint32_t hash_long_key(const void *key, size_t length) {
    return (uint32_t)XXH3_64bits(key, length);
}

static inline uint32_t hash_key(const void *key, size_t length) {
    return length <= SHORT_KEY ? (uint32_t)XXH3_64bits(key, length) : hash_long_key(key, length);
}

// The key's word. If it has none, `bucket` is where that would go.
static inline dio_word *probe(const dio_dictionary *dictionary, const void *key, size_t length, uint32_t hash,
                              uint32_t **bucket) {
    uint32_t mask = dictionary->bucket_count - 1, at = hash & mask;
    for (uint32_t held; (held = dictionary->buckets[at]); at = (at + 1) & mask) {
        if ((held ^ hash) > mask)
            continue;
        dio_word *word = &dictionary->words.items[(held & mask) - 1];
        if (word->length == length && same_bytes(word->text, key, length))
            return word;
    }
    *bucket = &dictionary->buckets[at];
    return NULL;
}

static uint32_t bucket_for(const dio_dictionary *dictionary, uint32_t index) {
    return (dictionary->words.items[index].hash & ~(dictionary->bucket_count - 1)) | (index + 1);
}

static void rebuild(dio_dictionary *dictionary, uint32_t bucket_count) {
    free(dictionary->buckets);
    dictionary->bucket_count = bucket_count;
    dictionary->buckets = dio_allocate(bucket_count * sizeof *dictionary->buckets);
    for (uint32_t i = 0; i < dictionary->words.count; i++) {
        uint32_t at = dictionary->words.items[i].hash & (bucket_count - 1);
        while (dictionary->buckets[at])
            at = (at + 1) & (bucket_count - 1);
        dictionary->buckets[at] = bucket_for(dictionary, i);
    }
}

void reserve_words(dio_dictionary *dictionary, uint32_t more) {
    uint32_t total = dictionary->words.count + more, bucket_count = FIRST_BUCKETS;
    if (total <= dictionary->bucket_count / 2)
        return;
    while (bucket_count / 2 < total)
        bucket_count *= 2;
    rebuild(dictionary, bucket_count);
    DIO_RESERVE(&dictionary->words, total);
}

void prefetch_word(const dio_dictionary *dictionary, const void *key, size_t length) {
    if (dictionary->buckets)
        __builtin_prefetch(&dictionary->buckets[hash_key(key, length) & (dictionary->bucket_count - 1)]);
}

dio_word *dio_dictionary_find(const dio_dictionary *dictionary, const void *key, size_t length) {
    uint32_t *bucket;
    return dictionary->words.count ? probe(dictionary, key, length, hash_key(key, length), &bucket) : NULL;
}

__attribute__((noinline)) static dio_word *add_word(dio_dictionary *dictionary, const void *key, size_t length,
                                                    uint32_t hash, uint32_t *bucket) {
    char *text = arena_take(&dictionary->texts, length + 1);
    copy_value(text, key, length);
    text[length] = '\0';
    DIO_PUSH(&dictionary->words, (dio_word){.text = text, .length = (uint32_t)length, .hash = hash});
    *bucket = bucket_for(dictionary, dictionary->words.count - 1);
    return &dictionary->words.items[dictionary->words.count - 1];
}

dio_word *dio_dictionary_insert(dio_dictionary *dictionary, const void *key, size_t length) {
    if (dictionary->words.count >= dictionary->bucket_count / 2)
        rebuild(dictionary, dictionary->bucket_count ? dictionary->bucket_count * 4 : FIRST_BUCKETS);
    uint32_t hash = hash_key(key, length), *bucket = NULL;
    dio_word *word = probe(dictionary, key, length, hash, &bucket);
    return word ? word : add_word(dictionary, key, length, hash, bucket);
}

void dio_dictionary_free(dio_dictionary *dictionary) {
    free(dictionary->words.items);
    free(dictionary->buckets);
    dio_arena_free(&dictionary->texts);
    *dictionary = (dio_dictionary){0};
}
