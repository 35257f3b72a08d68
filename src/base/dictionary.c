// A hash table from bytes to slots that keeps its keys in order. A bucket holds a word's index plus one.
#include <diorama/containers.h>

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static uint32_t *probe(const dio_dictionary *dictionary, const void *key, size_t length, uint32_t hash) {
    uint32_t mask = dictionary->bucket_count - 1;
    for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
        uint32_t *bucket = &dictionary->buckets[at];
        if (!*bucket)
            return bucket;
        const dio_word *word = &dictionary->words.items[*bucket - 1];
        if (word->hash == hash && word->length == length && memcmp(word->text, key, length) == 0)
            return bucket;
    }
}

static void grow(dio_dictionary *dictionary) {
    free(dictionary->buckets);
    dictionary->bucket_count = dictionary->bucket_count ? dictionary->bucket_count * 4 : 32;
    dictionary->buckets = dio_allocate(dictionary->bucket_count * sizeof *dictionary->buckets);
    for (uint32_t i = 0; i < dictionary->words.count; i++) {
        const dio_word *word = &dictionary->words.items[i];
        *probe(dictionary, word->text, word->length, word->hash) = i + 1;
    }
}

dio_word *dio_dictionary_find(const dio_dictionary *dictionary, const void *key, size_t length) {
    if (!dictionary->words.count)
        return NULL;
    uint32_t bucket = *probe(dictionary, key, length, (uint32_t)XXH3_64bits(key, length));
    return bucket ? &dictionary->words.items[bucket - 1] : NULL;
}

dio_word *dio_dictionary_insert(dio_dictionary *dictionary, const void *key, size_t length) {
    if (dictionary->words.count >= dictionary->bucket_count / 2)
        grow(dictionary);
    uint32_t hash = (uint32_t)XXH3_64bits(key, length);
    uint32_t *bucket = probe(dictionary, key, length, hash);
    if (!*bucket) {
        const char *text = dio_arena_string(&dictionary->texts, key, length);
        DIO_PUSH(&dictionary->words, (dio_word){.text = text, .length = (uint32_t)length, .hash = hash});
        *bucket = dictionary->words.count;
    }
    return &dictionary->words.items[*bucket - 1];
}

void dio_dictionary_free(dio_dictionary *dictionary) {
    free(dictionary->words.items);
    free(dictionary->buckets);
    dio_arena_free(&dictionary->texts);
    *dictionary = (dio_dictionary){0};
}
