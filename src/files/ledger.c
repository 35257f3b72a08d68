#include "ledger.h"

#include <stdlib.h>
#include <string.h>

#include <xxhash.h>

typedef struct found_file {
    file_state state; // it owns the bytes, which are kept only for a recording
    uint64_t hash;
    bool was_read, has_changed;
    bool is_complete; // all that is in this folder has been noted, if only because once there was no folder
} found_file;

void free_ledger(ledger *self) {
    for (uint32_t i = 0; i < self->found.words.count; i++)
        free((char *)((found_file *)self->found.words.items[i].value.pointer)->state.bytes);
    dio_dictionary_free(&self->found);
    dio_dictionary_free(&self->imposed);
    dio_arena_free(&self->arena);
}

static found_file *find_found(const ledger *self, const char *name, size_t length) {
    const dio_word *word = dio_dictionary_find(&self->found, name, length);
    return word ? word->value.pointer : NULL;
}

static size_t folder_length(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? (size_t)(slash - name) : 0;
}

static found_file *add_found(ledger *self, const char *name, dio_path_kind kind) {
    const found_file *folder = find_found(self, name, folder_length(name));
    found_file *added = dio_arena_allocate(&self->arena, sizeof *added);
    added->state.kind = folder && folder->is_complete ? DIO_PATH_ABSENT : kind;
    dio_dictionary_insert(&self->found, name, strlen(name))->value.pointer = added;
    return added;
}

static void tell(const ledger *self, const char *name, const found_file *known, const file_state *now, uint64_t hash) {
    if (known->has_changed || self->reloading)
        self->on_change(self->context, name, known->has_changed ? &known->state : NULL, now);
    else
        self->on_first_read(self->context, name, hash);
}

void note_file(ledger *self, const char *name, file_state now) {
    found_file *known = find_found(self, name, strlen(name));
    known = known ? known : add_found(self, name, now.kind);
    known->is_complete |= known->state.kind == DIO_PATH_ABSENT;
    uint64_t hash = now.bytes ? XXH3_64bits(now.bytes, now.size) : 0;
    bool differs = known->state.kind != now.kind || (now.bytes && known->was_read && known->hash != hash);
    if (!differs && (!now.bytes || known->was_read))
        return;
    known->has_changed |= differs;
    if (self->on_change)
        tell(self, name, known, &now, hash);
    free((char *)known->state.bytes);
    known->state = now;
    known->state.bytes = now.bytes && self->on_change ? memcpy(dio_allocate(now.size + 1), now.bytes, now.size) : NULL;
    known->was_read = now.bytes;
    known->hash = hash;
}

void note_listing(ledger *self, const char *folder) {
    found_file *known = find_found(self, folder, strlen(folder));
    if (known)
        known->is_complete = true;
}

bool differs_from(const ledger *self, const char *name, uint64_t hash) {
    const found_file *known = find_found(self, name, strlen(name));
    return known && known->was_read && known->hash != hash;
}

void list_known(const ledger *self, const char *folder, void (*visit)(void *context, const char *name), void *context) {
    const dio_dictionary *both[] = {&self->found, &self->imposed};
    for (size_t i = 0, length = strlen(folder); i < DIO_COUNT(both); i++) {
        for (uint32_t j = 0; j < both[i]->words.count; j++) {
            const char *name = both[i]->words.items[j].text;
            if (*dio_path_name(name) && folder_length(name) == length && strncmp(name, folder, length) == 0)
                visit(context, dio_path_name(name));
        }
    }
}

void impose_file(ledger *self, const char *name, file_state state) {
    dio_dictionary_insert(&self->imposed, name, strlen(name))->value.pointer =
        dio_arena_copy(&self->arena, &state, sizeof state);
}

const file_state *imposed_file(const ledger *self, const char *name) {
    const dio_word *word = dio_dictionary_find(&self->imposed, name, strlen(name));
    return word ? word->value.pointer : NULL;
}
