// Finding where two mods set the same value. The earlier source wins, so the other mod's change is lost.
#include "recipe.h"

#include <stdlib.h>

typedef struct setting {
    const char *path;
    dio_place place;
    bool is_whole; // it sets a value with parts, which the settings after it may fill in
} setting;

typedef struct survey {
    const shelf *files;
    dio_arena arena;
    DIO_ARRAY(setting) settings;
} survey;

static void note_setting(void *data, const read_step *step, const dio_type *type, edit_kind kind, dio_place place) {
    survey *found = data;
    if (kind == EDIT_PATCH || !place.file || !shelf_is_mod(found->files, place.file->source))
        return;
    // An item that is appended takes nobody's place, and one in a list that is replaced is covered by the list.
    for (const read_step *at = step; at; at = at->outer)
        if (!at->name)
            return;
    dio_text path = {0};
    print_step(step, &path);
    setting added = {dio_arena_string(&found->arena, path.bytes, path.length), place,
                     kind == EDIT_REPLACE && type->field_count};
    DIO_PUSH(&found->settings, added);
    dio_text_free(&path);
}

static bool covers(const setting *outer, const setting *inner) {
    return dio_starts_with(inner->path, outer->path) && strchr(".", inner->path[strlen(outer->path)]);
}

static void report_loss(editor *edits, const survey *found, const setting *lost) {
    const setting *end = found->settings.items + found->settings.count, *winner = NULL;
    for (const setting *later = lost + 1; later < end; later++)
        if (later->place.file->source != lost->place.file->source && covers(later, lost) &&
            (!winner || later->place.file == winner->place.file))
            winner = later;
    if (winner)
        report_overruled(edits, "", lost->path, winner->place, lost->place);
}

static void survey_component(editor *edits, const edit *first) {
    survey found = {.files = &edits->library->files};
    dio_diagnostics ignored = {0};
    editor quiet = make_editor(edits->library, edits->scene, &ignored);
    quiet.trace = note_setting;
    quiet.trace_context = &found;
    void *value = dio_arena_allocate(&found.arena, first->component->size);
    bool present = false;
    for (const edit *change = first; change; change = change->next)
        if (change->component == first->component)
            apply_edit(&quiet, change, value, &present, true);
    for (uint32_t i = 0; i < found.settings.count; i++) {
        const setting *lost = &found.settings.items[i];
        if (!lost->is_whole || i + 1 == found.settings.count || !covers(lost, lost + 1) ||
            lost[1].place.file != lost->place.file)
            report_loss(edits, &found, lost);
    }
    dio_value_release(first->component->value.type, value);
    free(found.settings.items);
    dio_arena_free(&found.arena);
    dio_arena_free(&quiet.scratch);
    dio_diagnostics_free(&ignored);
}

void report_conflicts(editor *edits, const edit *first) {
    if (!shelf_is_mod(&edits->library->files, 1))
        return;
    dio_table surveyed = {0};
    const dio_trail *trail = edits->diagnostics->trail;
    edits->diagnostics->trail = NULL;
    for (const edit *change = first; change; change = change->next)
        if (!dio_table_insert(&surveyed, change->component->index)->number++)
            survey_component(edits, change);
    edits->diagnostics->trail = trail;
    dio_table_free(&surveyed);
}

void report_overruled(editor *edits, const char *what, const char *name, dio_place winner, dio_place lost) {
    const shelf *files = &edits->library->files;
    if (!edits->library->checking || !winner.file || !lost.file || winner.file->source == lost.file->source ||
        !shelf_is_mod(files, winner.file->source) || !shelf_is_mod(files, lost.file->source))
        return;
    dio_diagnostic *fault =
        dio_report(edits->diagnostics, DIO_MOD_CONFLICT, winner, "two mods set %s%s, and this one wins", what, name);
    dio_relate(edits->diagnostics, fault, lost, "the other sets it here");
}

static document *read_before(const shelf *files, uint32_t source, const char *path) {
    const dio_word *word = dio_dictionary_find(&files->sources.items[source].documents, path, strlen(path));
    return word ? word->value.pointer : NULL;
}

static void report_hidden_entry(const shelf *files, const blueprint *entry, dio_diagnostics *diagnostics) {
    const blueprint *hidden = NULL;
    for (uint32_t later = entry->file->source + 1; !hidden && shelf_is_mod(files, later); later++) {
        const document *other = read_before(files, later, entry->file->path);
        hidden = other ? catalogue_entry(other, entry->name) : NULL;
    }
    if (!hidden || hidden->imported)
        return;
    dio_diagnostic *fault = dio_report(diagnostics, DIO_MOD_CONFLICT, entry->keys->place,
                                       "this hides another mod's '%s', whose changes are lost", entry->name);
    dio_hint(diagnostics, fault, "to build on it, import \"#%s\" and patch it", entry->name);
    dio_relate(diagnostics, fault, hidden->keys->place, "the other is here");
}

static void report_hidden_file(shelf *files, const dio_file *hiding, dio_diagnostics *diagnostics) {
    uint32_t later = hiding->source + 1;
    while (shelf_is_mod(files, later) && shelf_probe(files, later, hiding->path) != DIO_PATH_FILE)
        later++;
    if (!shelf_is_mod(files, later) || read_before(files, later, hiding->path))
        return;
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_MOD_CONFLICT, (dio_place){.file = hiding},
                   "this hides another mod's %s, whose changes are lost",
                   dio_source_display(files->sources.items[later].source, hiding->path, &files->arena));
    dio_hint(diagnostics, fault, "to build on it, import '%s' and patch it",
             dio_path_stem(&files->arena, hiding->path));
}

// The files behind a catalogue are read, since only their entries show what is lost.
static void report_hidden(library *self, document *hiding, dio_diagnostics *diagnostics) {
    shelf *files = &self->files;
    blueprint *first = NULL, *unused;
    uint32_t count = hiding->blueprints ? blueprints_in(self, hiding, &first, diagnostics) : 0;
    if (!hiding->blueprints || (first && first->kind != BLUEPRINT_ENTRY && count)) {
        report_hidden_file(files, hiding->file, diagnostics);
        return;
    }
    for (shelved_path later = {hiding->file->source + 1, hiding->file->path}; shelf_is_mod(files, later.source);
         later.source++)
        if (shelf_probe(files, later.source, later.path) == DIO_PATH_FILE)
            blueprints_in(self, shelf_document(files, later, DIO_NOWHERE, diagnostics), &unused, diagnostics);
    for (uint32_t i = 0; first && i < count; i++)
        report_hidden_entry(files, &first[i], diagnostics);
}

void report_hidden_files(library *self, dio_diagnostics *diagnostics) {
    for (uint32_t source = 0; shelf_is_mod(&self->files, source + 1); source++) {
        const dio_dictionary *read = &self->files.sources.items[source].documents;
        for (uint32_t i = 0; i < read->words.count; i++)
            if (((document *)read->words.items[i].value.pointer)->root)
                report_hidden(self, read->words.items[i].value.pointer, diagnostics);
    }
}
