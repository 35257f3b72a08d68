// Comparing a document with its file as it is now.
#include "resolver.h"
#include "revision.h"

#include <stdlib.h>

typedef struct comparison {
    revision *work;
    DIO_ARRAY(dio_shift) shifts;
    dio_shift last; // the offsets that were met last
} comparison;

// Offsets run backwards only where an alias shares its anchor's nodes.
static bool pair_offsets(comparison *self, uint32_t from, uint32_t to) {
    if (from < self->last.from || to < self->last.to)
        return false;
    if (to - from != self->last.to - self->last.from)
        DIO_PUSH(&self->shifts, (dio_shift){from, to});
    self->last = (dio_shift){from, to};
    return true;
}

static bool holds_arguments(const dio_node *key) {
    return key->has_placeholder || key_of(key->text) == KEY_INSTANCES || dio_same_key(key->text, "attributes");
}

static bool compare_scalars(comparison *self, const dio_node *old, const dio_node *now, bool is_key) {
    if (!pair_offsets(self, old->place.end, now->place.end))
        return false;
    if (old->style == now->style && strcmp(old->text, now->text) == 0)
        return true;
    if (is_key || old->kind == DIO_NODE_NULL || old->has_placeholder || now->has_placeholder)
        return false;
    revision *work = self->work;
    dio_node other = *old;
    other.text = dio_arena_string(&work->library->files.arena, now->text, now->count);
    other.count = now->count;
    other.style = now->style;
    dio_table_insert(&work->scalars_by_node, (uintptr_t)old)->number = work->scalars.count;
    DIO_PUSH(&work->scalars, (revised_scalar){(dio_node *)old, other, false});
    return true;
}

// Saves hold the lines of nodes, so each must stay on its own. An argument may be used as anything.
static bool compare_nodes(comparison *self, const dio_node *old, const dio_node *now, bool is_key) {
    if (old->kind != now->kind || dio_place_line(old->place) != dio_place_line(now->place) ||
        !pair_offsets(self, old->place.start, now->place.start))
        return false;
    if (old->kind != DIO_NODE_LIST && old->kind != DIO_NODE_MAP)
        return compare_scalars(self, old, now, is_key);
    bool is_alike = old->count == now->count;
    for (uint32_t i = 0; is_alike && i < old->count; i++) {
        if (old->kind == DIO_NODE_LIST) {
            is_alike = compare_nodes(self, &old->items[i], &now->items[i], false);
            continue;
        }
        const dio_entry *entry = &old->entries[i];
        uint32_t before = self->work->scalars.count;
        is_alike = compare_nodes(self, &entry->key, &now->entries[i].key, true) &&
                   compare_nodes(self, &entry->value, &now->entries[i].value, false) &&
                   (self->work->scalars.count == before || !holds_arguments(&entry->key));
    }
    return is_alike;
}

// A template node that has been given its file's parameters is a copy.
static bool has_been_copied(const library *self, const dio_file *file) {
    for (uint32_t i = 0; i < self->template_names.words.count; i++) {
        const blueprint *named = self->template_names.words.items[i].value.pointer;
        if (named && named->file == file && named->binding)
            return true;
    }
    return false;
}

bool compare_document(revision *work, document *read, dio_diagnostics *faults) {
    const dio_file *old = read->file;
    if (!read->root || read->faulty_in || !read->blueprints || old->encoding == DIO_BINARY ||
        has_been_copied(work->library, old))
        return false;
    revised_document revised = {.read = read};
    dio_arena *arena = &revised.other_arena, scratch = {0};
    const dio_file *file =
        shelf_read(&work->library->files, (shelved_path){old->source, old->path}, arena, DIO_NOWHERE, faults);
    const dio_node *root = file ? dio_parse(&scratch, file, dio_format_of(old->path), faults) : NULL;
    comparison self = {.work = work};
    bool is_alike = root && compare_nodes(&self, read->root, root, false);
    dio_revision made = {file, dio_arena_copy(arena, self.shifts.items, self.shifts.count * sizeof(dio_shift)),
                         self.shifts.count};
    revised.other = dio_arena_copy(arena, &made, sizeof made);
    DIO_PUSH(&work->documents, revised);
    free(self.shifts.items);
    dio_arena_free(&scratch);
    return is_alike;
}

void exchange_texts(revision *work) {
    for (uint32_t i = 0; i < work->scalars.count; i++) {
        revised_scalar *scalar = &work->scalars.items[i];
        dio_node was = *scalar->node;
        *scalar->node = scalar->other;
        scalar->other = was;
    }
    for (uint32_t i = 0; i < work->documents.count; i++) {
        revised_document *revised = &work->documents.items[i];
        document *read = revised->read;
        revised_document was = {read, read->file->revision, read->revision_arena};
        ((dio_file *)read->file)->revision = revised->other;
        read->revision_arena = revised->other_arena;
        *revised = was;
    }
    work->has_texts = !work->has_texts;
}
