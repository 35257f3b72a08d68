// For filling a dictionary with very many words.
#pragma once

#include <diorama/containers.h>

// Makes room for so many more words at once, which spares placing all the earlier ones again and again.
void reserve_words(dio_dictionary *dictionary, uint32_t more);
// Starts to fetch what a search for the key will need. A large dictionary lies outside the cache.
void prefetch_word(const dio_dictionary *dictionary, const void *key, size_t length);
