// Checking the values of `scene-name`, and of the types that are declared with `keysOf`, once every file has been read.
#include "game.h"

#include <diorama/scenes.h>

#include <string.h>

static dio_text entry_of(const dio_component *holder, const char *key) {
    dio_text entry = {0};
    dio_text_format(&entry, "%s %s", holder->qualified_name, key);
    return entry;
}

// These are the merged values, so a key that a later layer has replaced does not count.
void note_given_names(library *self, const recipe *made) {
    for (uint32_t i = 0; i < made->image.part_count; i++) {
        const dio_component *holder = made->image.parts[i].component;
        const dio_map *given = holder->gives_names ? row_image_find(&made->image, holder) : NULL;
        for (uint32_t j = 0; given && j < dio_map_count(*given); j++) {
            dio_text entry = entry_of(holder, dio_map_key(*given, j));
            dio_dictionary_insert(&self->names_given, entry.bytes, entry.length)->value.constant = holder;
            dio_text_free(&entry);
        }
    }
}

static void check_key(const library *self, const used_name *used, dio_diagnostics *diagnostics) {
    const dio_component *holder = used->type->keys_of;
    dio_text key = entry_of(holder, used->text);
    bool given = dio_dictionary_find(&self->names_given, key.bytes, key.length);
    dio_text_free(&key);
    if (given)
        return;
    dio_diagnostic *fault = dio_report(diagnostics, DIO_UNKNOWN_NAME, used->place, "there is no %s '%s'",
                                       used->type->declared.name, used->text);
    dio_hint(diagnostics, fault, "add it under '%s'", holder->name);
    dio_suggestion suggestion = {.wanted = used->text};
    for (uint32_t i = 0; fault && i < self->names_given.words.count; i++)
        if (self->names_given.words.items[i].value.constant == holder)
            dio_suggest(&suggestion, self->names_given.words.items[i].text + strlen(holder->qualified_name) + 1);
    dio_hint_suggestion(diagnostics, fault, suggestion);
}

void check_names(dio_game *game, dio_diagnostics *diagnostics) {
    const library *self = &game->library;
    for (uint32_t i = 0; !self->scenes_incomplete && i < self->names_used.count; i++) {
        const used_name *used = &self->names_used.items[i];
        if (used->type->keys_of)
            check_key(self, used, diagnostics);
        else
            dio_check_scene(game, used->text, used->place, diagnostics);
    }
}
