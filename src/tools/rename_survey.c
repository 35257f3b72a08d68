// Finding every use of a name. The compiler tells of most while it loads the game; the rest are in the recipes that it
// leaves, and in the files that only a script or a player would have it read.
#include "rename.h"

#include <stdlib.h>

use *add_use(survey *work, use_kind kind, const dio_node *node, size_t offset, size_t length, const void *meaning) {
    if (!node->place.file)
        return NULL;
    const char *text = node->text ? dio_arena_string(&work->arena, node->text, node->count) : NULL;
    DIO_PUSH(&work->uses, (use){.kind = kind,
                                .place = node->place,
                                .text = text,
                                .offset = (uint32_t)offset,
                                .length = (uint32_t)length,
                                .meaning = meaning});
    return &work->uses.items[work->uses.count - 1];
}

static void survey_recipe(survey *work, const recipe *made, const recipe *host) {
    work->holder = made;
    work->host = host;
    for (const edit *change = made->edits; change; change = change->next)
        survey_edit(work, change);
    work->holder = work->host = NULL;
    for (uint32_t i = 0; i < made->extras->state_count; i++)
        survey_recipe(work, made->extras->states[i].layer, made);
}

static void survey_factory(survey *work, const factory *made) {
    editor edits = make_editor(made->library, made->scene, &work->ignored), *outer = work->edits;
    edits.in_fragment = made->in_fragment;
    const factory *outer_factory = work->within;
    work->edits = &edits;
    work->within = made;
    for (uint32_t i = made->recipes.count; i--;) {
        const recipe *at = made->recipes.items[i];
        if (!at->is_layer || at == recipe_at(made, 0))
            survey_recipe(work, at, NULL);
    }
    work->edits = outer;
    work->within = outer_factory;
    dio_arena_free(&edits.scratch);
    note_factory(work, made);
}

// A key's name lies between its operator and its type.
static void hear_field(survey *work, const dio_node *key, const dio_field *field) {
    edit_kind kind;
    const char *name = split_operator(key->text, &kind);
    size_t length = match_word(name, name, field->declared.name, MATCH_FOLDED);
    if (length)
        add_use(work, USE_FIELD, key, (size_t)(name - key->text), length, field);
}

static void hear_child(survey *work, const dio_node *key, const dio_place *definition) {
    edit_kind kind;
    const char *name = split_operator(key->text, &kind);
    use *added =
        add_use(work, definition ? USE_NODE : USE_UNRESOLVED, key, (size_t)(name - key->text), strlen(name), NULL);
    if (added && definition)
        added->definition = *definition;
}

static void hear(void *data, mention_kind kind, const dio_node *node, const void *meaning) {
    survey *work = data;
    switch (kind) {
    case MENTION_FIELD: hear_field(work, node, meaning); break;
    case MENTION_FIELD_VALUE:
        if (work->is_reading)
            survey_by_role(work, meaning, node);
        break;
    case MENTION_VALUE:
        if (work->is_reading)
            survey_by_type(work, meaning, node);
        break;
    case MENTION_BLUEPRINT: add_use(work, USE_BLUEPRINT, node, 0, node->count, meaning); break;
    case MENTION_ASSET:
    case MENTION_SPLICE: break;
    case MENTION_CHILD: hear_child(work, node, meaning); break;
    case MENTION_ENTITY:
        if (work->edits)
            survey_reference(work, node);
        break;
    case MENTION_EVENT:
        if (work->edits)
            survey_event(work, node);
        break;
    case MENTION_FRAGMENT:
        if (work->renamed)
            survey_factory(work, meaning);
    }
}

bool open_survey(survey *work, const dio_game_desc *desc) {
    work->listener = (dio_listener){hear, work};
    work->ignored.listener = &work->listener;
    work->game = load_checked_game(desc, &work->ignored);
    work->warnings = work->ignored.warnings;
    return work->game;
}

static bool lies_in_inner_source(dio_game *game, uint32_t source, const char *path) {
    const char *own = dio_source_folder(dio_game_source(game, source));
    for (uint32_t i = 0; own && dio_game_source(game, i); i++) {
        const char *other = dio_source_folder(dio_game_source(game, i));
        const char *inner =
            other && dio_starts_with(other, own) && other[strlen(own)] == '/' ? other + strlen(own) + 1 : NULL;
        if (inner && dio_starts_with(path, inner) && path[strlen(inner)] == '/')
            return true;
    }
    return false;
}

shelved_paths list_game_files(dio_game *game) {
    shelved_paths files = {0};
    for (uint32_t source = 0; dio_game_source(game, source); source++) {
        dio_paths paths = {0};
        dio_source_list(dio_game_source(game, source), "", true, game_arena(game), &paths);
        for (uint32_t i = 0; i < paths.count; i++)
            if (!lies_in_inner_source(game, source, paths.items[i]))
                DIO_PUSH(&files, (shelved_path){source, paths.items[i]});
        free(paths.items);
    }
    return files;
}

// Nothing says that such a file is a blueprint but that it reads as one, so one with faults counts for nothing.
static void survey_stray(survey *work, shelved_path found, const dio_table *surveyed, bool was_read) {
    library *self = &work->game->library;
    dio_diagnostics faults = {.listener = &work->listener};
    document *read = shelf_document(&self->files, found, DIO_NOWHERE, &faults);
    blueprint *first = NULL;
    for (uint32_t i = 0, count = blueprints_in(self, read, &first, &faults); i < count; i++) {
        dio_diagnostics trial = {0};
        bool is_due = !dio_table_find(surveyed, (uintptr_t)&first[i]);
        if (is_due)
            check_fragment(self, (unchecked){&first[i], NULL}, false, &trial);
        if (is_due && !trial.failures)
            check_fragment(self, (unchecked){&first[i], NULL}, false, &faults);
        faults.failures += trial.failures;
        dio_diagnostics_free(&trial);
    }
    if (faults.failures && !was_read && read->file)
        DIO_PUSH(&work->unread, read->file);
    dio_diagnostics_free(&faults);
}

static void survey_language(survey *work, shelved_path found) {
    const document *read = shelf_document(&work->game->library.files, found, DIO_NOWHERE, &work->ignored);
    if (read->root)
        survey_wording(work, read->root);
}

static void survey_files(survey *work, const dio_table *surveyed) {
    shelf *files = &work->game->library.files;
    shelved_paths all = list_game_files(work->game);
    // Those that the game reaches were read before these.
    dio_table reached = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        const dio_word *known = dio_dictionary_find(&files->sources.items[all.items[i].source].documents,
                                                    all.items[i].path, strlen(all.items[i].path));
        if (known)
            dio_table_insert(&reached, i)->pointer = known->value.pointer;
    }
    for (uint32_t i = 0; i < all.count; i++) {
        const dio_slot *read = dio_table_find(&reached, i);
        bool is_resources = read && !((const document *)read->pointer)->blueprints;
        if (is_declaration_file(all.items[i].path))
            survey_declarations(work, all.items[i]);
        else if (dio_starts_with(all.items[i].path, "languages/") && dio_path_is_document(all.items[i].path))
            survey_language(work, all.items[i]);
        else if (holds_blueprints(all.items[i].path) && !is_resources)
            survey_stray(work, all.items[i], surveyed, read);
    }
    dio_table_free(&reached);
    free(all.items);
}

void finish_survey(survey *work, const subject *renamed) {
    dio_game *game = work->game;
    library *self = &game->library;
    work->renamed = renamed;
    find_roles(work);
    editor edits = make_editor(self, NULL, &work->ignored);
    work->edits = &edits;
    dio_table surveyed = {0};
    for (uint32_t i = 0; i < self->scenes.words.count; i++) {
        const factory *made = self->scenes.words.items[i].value.pointer;
        dio_table_insert(&surveyed, (uintptr_t)made->source);
        survey_factory(work, made);
    }
    for (uint32_t i = 0; i < self->unchecked.count; i++) {
        dio_table_insert(&surveyed, (uintptr_t)self->unchecked.items[i].named);
        check_fragment(self, self->unchecked.items[i], false, &work->ignored);
    }
    survey_scene_name(work, dio_document_root(*(const dio_document *)game_setting(game, "start")));
    survey_files(work, &surveyed);
    note_uses(work);
    work->edits = NULL;
    dio_table_free(&surveyed);
    dio_arena_free(&edits.scratch);
}

void free_survey(survey *work) {
    dio_game_destroy(work->game);
    free(work->uses.items);
    free(work->unread.items);
    dio_dictionary_free(&work->facts);
    dio_table_free(&work->roles);
    dio_diagnostics_free(&work->ignored);
    dio_arena_free(&work->arena);
}
