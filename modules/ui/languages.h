// The translation tables: a file for each language in languages/, whose nested keys are joined by dots.
#pragma once

#include <diorama/game.h>

typedef struct language {
    const char *name;
    dio_dictionary entries; // key -> the scalar node
} language;

// Ready to use when zeroed.
typedef struct language_list {
    DIO_ARRAY(language) all; // sorted by name
    dio_arena arena;
} language_list;

// Every source may add to a language, and the earlier source's entry wins.
void languages_read(language_list *self, const dio_game *game, dio_diagnostics *diagnostics);
// Null if there is none of that name.
const language *languages_find(const language_list *self, const char *name);
// The entry of a language such as `pt-BR`, or else of `pt`; or null.
const dio_node *languages_look_up(const language_list *self, const char *name, const char *key);
void languages_free(language_list *self);
