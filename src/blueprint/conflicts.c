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

static void report_loss(const survey *found, const setting *lost, dio_diagnostics *diagnostics) {
    const setting *end = found->settings.items + found->settings.count, *winner = NULL;
    for (const setting *later = lost + 1; later < end; later++)
        if (later->place.file->source != lost->place.file->source && covers(later, lost) &&
            (!winner || later->place.file == winner->place.file))
            winner = later;
    if (!winner)
        return;
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_MOD_CONFLICT, winner->place, "two mods set %s, and this one wins", lost->path);
    dio_relate(diagnostics, fault, lost->place, "the other sets it here");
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
            report_loss(&found, lost, edits->diagnostics);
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

void report_hidden_files(library *self, dio_diagnostics *diagnostics) {
    shelf *files = &self->files;
    for (uint32_t source = 0; shelf_is_mod(files, source + 1); source++) {
        const dio_dictionary *read = &files->sources.items[source].documents;
        for (uint32_t i = 0; i < read->words.count; i++) {
            const dio_word *path = &read->words.items[i];
            const document *hiding = path->value.pointer;
            for (uint32_t later = source + 1; hiding->root && shelf_is_mod(files, later); later++) {
                const shelved_source *other = &files->sources.items[later];
                if (shelf_probe(files, later, path->text) != DIO_PATH_FILE)
                    continue;
                if (!dio_dictionary_find(&other->documents, path->text, path->length))
                    dio_hint(diagnostics,
                             dio_report(diagnostics, DIO_MOD_CONFLICT, (dio_place){.file = hiding->file},
                                        "this hides another mod's %s, whose changes are lost",
                                        dio_source_display(other->source, path->text, &files->arena)),
                             "to build on it, import '%s' and patch it", dio_path_stem(&files->arena, path->text));
                break;
            }
        }
    }
}
