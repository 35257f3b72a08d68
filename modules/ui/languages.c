#include "languages.h"

#include <stdlib.h>
#include <string.h>

typedef struct table_reader {
    language *into;
    const dio_file *file;
    dio_arena *arena;
    dio_diagnostics *diagnostics;
} table_reader;

static void add_entries(const table_reader *reader, const char *prefix, const dio_node *map) {
    for (const dio_entry *entry = map->entries; entry && entry < map->entries + map->count; entry++) {
        const char *key = dio_arena_format(reader->arena, "%s%s", prefix, entry->key.text);
        if (entry->value.kind == DIO_NODE_MAP) {
            add_entries(reader, dio_arena_format(reader->arena, "%s.", key), &entry->value);
            continue;
        }
        // A key with nothing after it has yet to be translated.
        if (entry->value.kind == DIO_NODE_NULL)
            continue;
        if (entry->value.kind != DIO_NODE_SCALAR) {
            dio_report_expected(reader->diagnostics, &entry->value, "text, or a map of more keys");
            continue;
        }
        dio_slot *slot = &dio_dictionary_insert(&reader->into->entries, key, strlen(key))->value;
        const dio_node *earlier = slot->constant;
        if (!earlier)
            slot->constant = &entry->value;
        else if (earlier->place.file == reader->file)
            dio_report_duplicate(reader->diagnostics, "key", key, earlier->place, entry->value.place);
    }
}

static void read_table(language_list *self, const dio_source *source, const char *path, dio_diagnostics *diagnostics) {
    dio_text bytes = {0};
    dio_format format = dio_format_of(path);
    const dio_file *file =
        dio_source_read(source, path, &bytes, DIO_NOWHERE, diagnostics)
            ? dio_file_decode(&self->arena, dio_source_display(source, path, &self->arena), dio_text_string(&bytes),
                              bytes.length, format == DIO_MESSAGEPACK, diagnostics)
            : NULL;
    dio_text_free(&bytes);
    const dio_node *root = file ? dio_parse(&self->arena, file, format, diagnostics) : NULL;
    const char *name = dio_path_stem(&self->arena, path);
    if (!languages_find(self, name))
        DIO_PUSH(&self->all, (language){.name = name});
    table_reader reader = {(language *)languages_find(self, name), file, &self->arena, diagnostics};
    if (root && root->kind == DIO_NODE_MAP)
        add_entries(&reader, "", root);
    else if (root && root->kind != DIO_NODE_NULL)
        dio_report_expected(diagnostics, root, "a map of keys to their text");
}

static int by_name(const void *one, const void *other) {
    return strcmp(((const language *)one)->name, ((const language *)other)->name);
}

void languages_read(language_list *self, const dio_game *game, dio_diagnostics *diagnostics) {
    const dio_source *source;
    for (uint32_t i = 0; (source = dio_game_source(game, i)); i++) {
        dio_paths paths = {0};
        dio_source_list(source, "languages", false, &self->arena, &paths);
        for (uint32_t j = 0; j < paths.count; j++)
            if (dio_path_is_document(paths.items[j]))
                read_table(self, source, paths.items[j], diagnostics);
        free(paths.items);
    }
    if (self->all.count)
        qsort(self->all.items, self->all.count, sizeof(language), by_name);
}

static const language *find_start(const language_list *self, const char *name, size_t length) {
    for (uint32_t i = 0; i < self->all.count; i++)
        if (strncmp(self->all.items[i].name, name, length) == 0 && !self->all.items[i].name[length])
            return &self->all.items[i];
    return NULL;
}

const language *languages_find(const language_list *self, const char *name) {
    return find_start(self, name, strlen(name));
}

const dio_node *languages_look_up(const language_list *self, const char *name, const char *key) {
    const language *tables[] = {languages_find(self, name), find_start(self, name, strcspn(name, "-_"))};
    for (size_t i = 0; i < DIO_COUNT(tables); i++) {
        const dio_word *word = tables[i] ? dio_dictionary_find(&tables[i]->entries, key, strlen(key)) : NULL;
        if (word)
            return word->value.constant;
    }
    return NULL;
}

void languages_free(language_list *self) {
    for (uint32_t i = 0; i < self->all.count; i++)
        dio_dictionary_free(&self->all.items[i].entries);
    free(self->all.items);
    dio_arena_free(&self->arena);
    *self = (language_list){0};
}
