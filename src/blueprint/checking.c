// What `check` reads beyond the scenes: everything in the blueprint roots, and whatever a value names. Each is read as
// a fragment, since nothing says how it will be used.
#include "factory.h"

#include <stdlib.h>

static void add_unchecked(library *self, const blueprint *named, const scene_context *scene) {
    const void *key[] = {named, scene};
    if (!dio_dictionary_insert(&self->noted, key, sizeof key)->value.number++)
        DIO_PUSH(&self->unchecked, (unchecked){named, scene});
}

void note_reachable(library *self, const blueprint *named, const scene_context *scene) {
    if (self->checking)
        add_unchecked(self, named, scene);
}

static const dio_node *defaults_within(library *self, const recipe_group *group) {
    return group ? with_defaults_of(self, defaults_within(self, group->outer), group->keys) : NULL;
}

void note_template(editor *edits, const dio_node *keys, const dio_node *name, const recipe_group *within) {
    library *self = edits->library;
    const void *key = keys->entries;
    dio_slot *slot = &dio_dictionary_insert(&self->noted, &key, sizeof key)->value;
    if (!slot->pointer) {
        blueprint *node = slot->pointer = dio_arena_allocate(&self->files.arena, sizeof *node);
        dio_node *kept = dio_arena_copy(&self->files.arena, keys, sizeof *keys);
        node->kind = BLUEPRINT_NODE;
        node->defaults = defaults_within(self, within);
        describe_blueprint(self, node, name->place.file, kept, name_text(self, intern(self, name->text, name->count)));
        add_unchecked(self, node, edits->scene);
    }
}

static bool looks_like_state(const library *self, const dio_node *keys) {
    static const char *const state_keys[] = {"add", "remove", "persist", "exit"};
    for (size_t i = 0; i < DIO_COUNT(state_keys); i++)
        if (dio_node_find_key(keys, state_keys[i]) && !dio_schema_component(self->schema, state_keys[i]))
            return true;
    return false;
}

void check_fragment(library *self, unchecked fragment, bool stands_alone, dio_diagnostics *diagnostics) {
    // A file that is a list holds the steps of a thread.
    blueprint named = *fragment.named;
    bool is_thread = named.keys->kind == DIO_NODE_LIST && named.kind == BLUEPRINT_FILE;
    dio_entry threads = {{.kind = DIO_NODE_SCALAR, .text = "threads", .count = 7, .place = named.keys->place},
                         *named.keys};
    dio_node keys = dio_make_map(&threads, 1);
    named.keys = &keys;
    factory_request request = {.source = is_thread ? &named : fragment.named,
                               .scene = fragment.scene,
                               .mode = SCOPE_FRAGMENT,
                               .stands_alone = stands_alone,
                               .use = looks_like_state(self, fragment.named->keys) ? AS_STATE : AS_ENTITY};
    factory *made = compile_factory(self, &request, diagnostics);
    if (made) {
        link_factory(made, diagnostics);
        mention(diagnostics, MENTION_FRAGMENT, NULL, made);
    }
    free_factory(made);
}

static void add_user_folder(library *self, const char *folder) {
    if (folder)
        dio_dictionary_insert(&self->user_folders, folder, strlen(folder));
}

// Of files with one path only the first is read here, and reaches the others if it imports them. A catalogue hides
// only some entries, so those behind it are read too.
static void add_root_file(library *self, const char *path, dio_diagnostics *diagnostics) {
    shelf *files = &self->files;
    for (uint32_t source = 0; source < files->game_count; source++) {
        if (shelf_probe(files, source, path) != DIO_PATH_FILE)
            continue;
        const dio_word *known = dio_dictionary_find(&files->sources.items[source].documents, path, strlen(path));
        // One that was read, but not as a blueprint, is a scene's resources.
        if (known && !((const document *)known->value.pointer)->blueprints)
            return;
        blueprint *first = NULL;
        document *read = shelf_document(files, (shelved_path){source, path}, DIO_NOWHERE, diagnostics);
        for (uint32_t i = 0, count = blueprints_in(self, read, &first, diagnostics); i < count; i++)
            add_unchecked(self, &first[i], NULL);
        if (first && first->kind == BLUEPRINT_FILE)
            return;
    }
}

bool is_among_declarations(const char *path) {
    return dio_starts_with(path, "ecs/") || dio_starts_with(path, "gen_src/");
}

bool holds_blueprints(const char *path) {
    return dio_path_is_document(path) && !dio_ends_with(path, ".mesh.yaml") && !dio_ends_with(path, ".schema.json") &&
           !is_among_declarations(path) && !dio_starts_with(path, "config.");
}

static void add_root_files(library *self, dio_diagnostics *diagnostics) {
    shelf *files = &self->files;
    dio_paths paths = {0};
    for (uint32_t i = 0; i < files->roots.count; i++)
        for (uint32_t source = 0; source < files->game_count; source++)
            dio_source_list(files->sources.items[source].source, files->roots.items[i], true, &files->arena, &paths);
    for (uint32_t i = 0; i < paths.count; i++)
        if (holds_blueprints(paths.items[i]))
            add_root_file(self, paths.items[i], diagnostics);
    free(paths.items);
}

static void list_user_folders(library *self) {
    dio_arena scratch = {0};
    for (uint32_t source = 0; source < self->files.game_count; source++) {
        const dio_dictionary *read = &self->files.sources.items[source].documents;
        for (uint32_t i = 0; i < read->words.count; i++)
            add_user_folder(self, dio_path_folder(&scratch, read->words.items[i].text));
    }
    for (uint32_t i = 0; i < self->factories.count; i++)
        add_user_folder(self, self->factories.items[i]->scene ? self->factories.items[i]->scene->shared : NULL);
    dio_arena_free(&scratch);
}

typedef struct noting {
    library *library;
    dio_place place;
} noting;

static dio_entity note_symbol(void *data, dio_entity entity) {
    const noting *work = data;
    if (symbol_of(entity) >= FIRST_NAMED_SYMBOL)
        DIO_PUSH(&work->library->late_references, (late_reference){symbol_of(entity), work->place});
    return entity;
}

void note_late_references(library *self, const dio_type *type, void *value, dio_place place) {
    dio_value_map_entities(type, value, note_symbol, &(noting){self, place});
}

// By the time a step runs, any blueprint may have been attached or spawned, so only a name that none has is at fault.
static void check_late_reference(library *self, late_reference noted, dio_diagnostics *diagnostics) {
    dio_arena scratch = {0};
    const char *reference = name_text(self, noted.symbol), *id = reference_argument(reference, "entity", &scratch);
    const char *path = id ? id : reference_argument(reference, "child", &scratch);
    for (const char *at = id && find_authored(self, id).from ? "" : path; *at; at += *at == '/') {
        dio_suggestion suggestion = {.wanted = dio_arena_string(&scratch, at, strcspn(at, "/#@"))};
        at += strcspn(at, "/");
        if (strcmp(suggestion.wanted, "..") == 0 ||
            dio_dictionary_find(&self->names, suggestion.wanted, strlen(suggestion.wanted)))
            continue;
        dio_diagnostic *fault = dio_report(diagnostics, DIO_UNKNOWN_ENTITY, noted.place,
                                           "%s names nothing: no entity is called '%s'", reference, suggestion.wanted);
        dio_hint(diagnostics, fault, "if a script brings it, write = %s(\"%s\")", id ? "game.find" : "entity:child",
                 path);
        for (uint32_t i = 0; fault && diagnostics->errors < MOST_SEARCHED_HINTS && i < self->names.words.count; i++)
            dio_suggest(&suggestion, name_text(self, i));
        dio_hint_suggestion(diagnostics, fault, suggestion);
    }
    dio_arena_free(&scratch);
}

void check_library(library *self, dio_diagnostics *diagnostics) {
    add_root_files(self, diagnostics);
    list_user_folders(self);
    node_list doubtful = {0};
    // Past a limit there are thousands of files in a chain, and each would take as long to meet it again.
    for (uint32_t i = 0; !self->met_limit && i < self->unchecked.count; i++) {
        uint64_t forgiven = self->forgiven;
        check_fragment(self, self->unchecked.items[i], false, diagnostics);
        if (self->forgiven != forgiven)
            DIO_PUSH(&doubtful, i);
    }
    self->scenes_incomplete |= self->met_limit;
    // Only now is it known which of them nothing lays over other layers.
    for (uint32_t i = 0; !self->met_limit && i < doubtful.count; i++)
        if (!self->unchecked.items[doubtful.items[i]].named->overlaid)
            check_fragment(self, self->unchecked.items[doubtful.items[i]], true, diagnostics);
    free(doubtful.items);
    for (uint32_t i = 0; !self->scenes_incomplete && i < self->late_references.count; i++)
        check_late_reference(self, self->late_references.items[i], diagnostics);
    report_hidden_files(self, diagnostics);
}
