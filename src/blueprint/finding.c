// From a name to a blueprint: whole files, the entries of catalogues, and template nodes.
#include "../document/mentions.h"
#include "contents.h"

#include <string.h>

static document *document_of(library *self, const dio_file *file, dio_diagnostics *diagnostics) {
    return shelf_document(&self->files, (shelved_path){file->source, file->path}, DIO_NOWHERE, diagnostics);
}

static blueprint *mentioned(blueprint *found, const dio_node *name, const dio_diagnostics *diagnostics) {
    if (found)
        mention(diagnostics, MENTION_BLUEPRINT, name, found);
    return found;
}

blueprint *find_template_node(library *self, const dio_file *file, const dio_node *name, dio_diagnostics *diagnostics) {
    document *read = document_of(self, file, diagnostics);
    return mentioned(template_in(self, read, name->text, name->place, diagnostics), name, diagnostics);
}

// A file that names itself means the one that it hides. If it hides none, it does mean itself.
static shelved_path find_file(library *self, whereabouts from, const char *path) {
    shelved_path own = from.holder ? (shelved_path){from.holder->source, from.holder->path} : (shelved_path){0};
    shelved_path hidden = {0};
    if (own.path && !from.names_itself && dio_starts_with(dio_path_name(own.path), dio_path_name(path)))
        hidden = shelf_search(&self->files, from, SEARCH_DOCUMENT, path, &own);
    return hidden.path ? hidden : shelf_search(&self->files, from, SEARCH_DOCUMENT, path, NULL);
}

// Whether `name`, which may be an alias, is that of the entry in which it stands.
static bool is_own_entry(library *self, whereabouts from, const char *name, dio_diagnostics *diagnostics) {
    const blueprint *named =
        from.entry && from.holder ? catalogue_entry(document_of(self, from.holder, diagnostics), name) : NULL;
    return named && strcmp(named->name, from.entry) == 0;
}

// A mod's catalogue hides only the entries that it has, so the search goes on until a file has this one.
static blueprint *find_entry(library *self, whereabouts from, const char *path, shelved_path found, const char *entry,
                             const dio_node *name, dio_diagnostics *diagnostics) {
    const document *first = shelf_document(&self->files, found, name->place, diagnostics);
    for (; found.path; found = shelf_search(&self->files, from, SEARCH_DOCUMENT, path, &found)) {
        document *read = shelf_document(&self->files, found, name->place, diagnostics);
        blueprint *made = entry_in(self, read, entry, name->place, diagnostics);
        if (made || !read->root)
            return made;
    }
    report_missing_entry(first, entry, name, diagnostics);
    return NULL;
}

static blueprint *whole_file(library *self, shelved_path found, const dio_node *name, dio_diagnostics *diagnostics) {
    document *read = shelf_document(&self->files, found, name->place, diagnostics);
    blueprint *first = NULL;
    uint32_t count = blueprints_in(self, read, &first, diagnostics);
    if (!read->root || !read->blueprints->is_catalogue)
        return first;
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_WRONG_TYPE, name->place, "'%s' is a catalogue, not one blueprint", name->text);
    dio_hint(diagnostics, fault, "name one of its entries, as in '%s#%s'", name->text, count ? first->name : "Name");
    return NULL;
}

// In a catalogue it is an entry that names itself, not the file. `entry` may be null.
static shelved_path find_holder_of(library *self, whereabouts from, const char *path, const char *entry,
                                   dio_diagnostics *diagnostics) {
    from.names_itself |= entry && !is_own_entry(self, from, entry, diagnostics);
    return *path ? find_file(self, from, path) : (shelved_path){0};
}

static blueprint *search_for(library *self, whereabouts from, const dio_node *name, bool *missing,
                             dio_diagnostics *diagnostics) {
    const char *mark = strrchr(name->text, '#'), *entry = mark ? mark + 1 : NULL;
    const char *path = mark ? name_text(self, intern(self, name->text, (size_t)(mark - name->text))) : name->text;
    if (mark && !*path && from.holder)
        path = dio_arena_format(&self->files.arena, "/%s", from.holder->path);
    shelved_path found = find_holder_of(self, from, path, entry, diagnostics);
    if (!found.path && missing)
        *missing = true;
    else if (!found.path)
        shelf_hint(&self->files, from, path,
                   dio_report(diagnostics, DIO_MISSING_FILE, name->place, "cannot find the blueprint '%s'", name->text),
                   diagnostics);
    if (!found.path || !entry)
        return found.path ? whole_file(self, found, name, diagnostics) : NULL;
    blueprint *made = find_entry(self, from, path, found, entry, name, diagnostics);
    if (!made || made->file->source == found.source || strcmp(made->name, entry) == 0)
        return made;
    // An alias stands for its entry as the mods have left it, though they do not repeat the alias.
    return find_entry(self, from, path, find_holder_of(self, from, path, made->name, diagnostics), made->name, name,
                      diagnostics);
}

static blueprint *look_up(library *self, whereabouts from, const dio_node *name, bool *missing,
                          dio_diagnostics *diagnostics) {
    if (!dio_node_text(name)) {
        dio_diagnostic *fault = dio_report_expected(diagnostics, name, "the name of a blueprint");
        if (name->kind == DIO_NODE_NULL)
            dio_hint(diagnostics, fault, "in YAML, a name that starts with '#' needs quotes");
        return NULL;
    }
    const dio_word *node = from.holder ? NULL : dio_dictionary_find(&self->template_names, name->text, name->count);
    if (node)
        return node->value.pointer;
    uintptr_t key[] = {SEARCH_DOCUMENT,      from.names_itself,      intern(self, name->text, name->count),
                       (uintptr_t)from.home, (uintptr_t)from.holder, (uintptr_t)from.shared,
                       (uintptr_t)from.entry};
    const dio_word *known = dio_dictionary_find(&self->found, key, sizeof key);
    if (known)
        return known->value.pointer;
    uint64_t failures = diagnostics->failures;
    blueprint *found =
        shelf_check_name(from, name, diagnostics) ? search_for(self, from, name, missing, diagnostics) : NULL;
    if (found && diagnostics->failures == failures)
        dio_dictionary_insert(&self->found, key, sizeof key)->value.pointer = found;
    return found;
}

blueprint *find_blueprint(library *self, whereabouts from, const dio_node *name, bool *missing,
                          dio_diagnostics *diagnostics) {
    return mentioned(look_up(self, from, name, missing, diagnostics), name, diagnostics);
}

blueprint *find_quietly(library *self, whereabouts from, const dio_node *name, bool *missing) {
    dio_diagnostics ignored = {0};
    blueprint *found = find_blueprint(self, from, name, missing, &ignored);
    dio_diagnostics_free(&ignored);
    return found;
}
