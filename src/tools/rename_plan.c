// Turning the uses of the subject into edits.
#include "../blueprint/resolver.h"
#include "rename.h"

#include <stdlib.h>

void note_place(dio_dictionary *places, dio_place place) {
    uintptr_t key[] = {(uintptr_t)place.file, place.start};
    dio_dictionary_insert(places, key, sizeof key);
}

bool has_place(const dio_dictionary *places, dio_place place) {
    uintptr_t key[] = {(uintptr_t)place.file, place.start};
    return dio_dictionary_find(places, key, sizeof key);
}

changed_file *open_file(plan *work, const dio_file *file, dio_place blame) {
    const dio_source *source = dio_game_source(work->found->game, file->source);
    if (!source || !dio_source_folder(source)) {
        dio_report(work->diagnostics, DIO_UNWRITABLE, blame,
                   "%s would have to change, but it is read-only: it is in %s", file->name,
                   source ? "an archive" : "a kit");
        return NULL;
    }
    if (dio_ends_with(file->path, ".tmx") || dio_ends_with(file->path, ".tmj") || *file->text == '<') {
        dio_report(work->diagnostics, DIO_UNWRITABLE, blame, "%s would have to change, but only Tiled can edit it",
                   file->name);
        return NULL;
    }
    const char *location = dio_arena_format(&work->arena, "%s/%s", dio_source_folder(source), file->path);
    dio_slot *slot = &dio_dictionary_insert(&work->by_location, location, strlen(location))->value;
    dio_editing *editing = slot->pointer ? NULL : dio_editing_open(file, dio_format_of(file->path), work->diagnostics);
    if (editing) {
        changed_file opened = {.file = file, .location = location, .new_location = location, .editing = editing};
        slot->pointer = dio_arena_copy(&work->arena, &opened, sizeof opened);
        DIO_PUSH(&work->files, slot->pointer);
    }
    return slot->pointer;
}

// Where a file says `HealthComponent` for `health`, the new name is written in that way too.
static const char *respell(plan *work, const char *written, size_t length) {
    static const char suffix[] = "Component";
    const char *name = work->renamed->new_name;
    const char *old = dio_arena_string(&work->arena, written, length);
    if (!dio_ends_with(old, suffix) || dio_same_key(old, work->renamed->name) || dio_ends_with(name, suffix))
        return name;
    char *joined = dio_arena_allocate(&work->arena, strlen(name) + sizeof suffix), *end = joined;
    for (const char *at = name; *at; at++)
        if (*at != '-' && *at != '_')
            *end++ = (char)((at == name || at[-1] == '-' || at[-1] == '_') && *at >= 'a' && *at <= 'z' ? *at - 'a' + 'A'
                                                                                                       : *at);
    memcpy(end, suffix, sizeof suffix);
    return joined;
}

static bool lies_in_braces(const char *text, const char *at) {
    while ((text = next_braced(text)) && strchr(text, '}') < at)
        text = strchr(text, '}');
    return text && text <= at;
}

// Whether the path before the dot at `dot` ends as the use's does, as far as parameters let that be seen.
static bool follows_same_step(const char *text, const char *dot, const use *found) {
    const char *own = found->text + found->offset - 1;
    while (dot > text && own > found->text && dot[-1] == own[-1] && !strchr("{.= ", dot[-1]))
        dot--, own--;
    return (dot > text && dot[-1] == ')') ||
           ((dot == text || strchr("{.= \"'", dot[-1])) && (own <= found->text || strchr("{.", own[-1])));
}

// Whether the word at `at` stands as the use does: in braces, or for a field after a dot or before its `=`.
static bool stands_alike(const dio_node *scalar, const char *at, size_t length, const use *found) {
    if (found->in_braces && !lies_in_braces(scalar->text, at))
        return false;
    return found->kind != USE_FIELD ||
           (found->in_path && at > scalar->text && at[-1] == '.' && follows_same_step(scalar->text, at - 1, found)) ||
           (!found->in_braces && (scalar->has_placeholder || at[length] == '='));
}

// The use's text is not the scalar's if a parameter went into it, or if it is one of `x=1 y=2`.
static bool replace_within(plan *work, dio_editing *editing, const dio_node *scalar, const use *found,
                           const char *text) {
    const subject *renamed = work->renamed;
    bool any = false;
    for (const char *at = scalar->text; *at; at++) {
        size_t length = match_word(scalar->text, at, renamed->name, renamed->declared ? MATCH_FOLDED : MATCH_EXACT);
        bool is_parameter = at - scalar->text >= 2 && at[-2] == '$' && at[-1] == '(';
        if (!length || is_parameter || !stands_alike(scalar, at, length, found))
            continue;
        dio_edit_text(editing, scalar, (uint32_t)(at - scalar->text), (uint32_t)length,
                      text ? text : respell(work, at, length));
        any = true;
    }
    return any;
}

// Replaces a part of the use's text; with no `text`, by the new name in the spelling that fits.
static void replace(plan *work, const use *found, uint32_t offset, uint32_t length, const char *text) {
    const dio_file *file = found->place.file;
    // A parameter or a former name may stand for the component, and then there is nothing to change.
    if (!found->text && file->encoding != DIO_BINARY) {
        bool named = false;
        for (uint32_t at = found->place.start; !named && at < found->place.end; at++)
            named =
                file->text[at] == '\\' || match_word(file->text, file->text + at, work->renamed->name, MATCH_FOLDED);
        if (!named)
            return;
    }
    changed_file *changed = open_file(work, file, found->place);
    const dio_spot *spot = changed ? dio_editing_find(changed->editing, found->place) : NULL;
    if (!spot || spot->node->kind != DIO_NODE_SCALAR)
        return;
    if (found->text && strcmp(found->text, spot->node->text) == 0)
        dio_edit_text(changed->editing, spot->node, offset, length,
                      text ? text : respell(work, found->text + offset, length));
    else if (!replace_within(work, changed->editing, spot->node, found, text))
        return;
    note_place(&work->edited, found->place);
}

static void rename_declared(plan *work, const use *found) {
    const subject *renamed = work->renamed;
    if (found->text && match_word(found->text + found->offset, found->text + found->offset, renamed->name,
                                  MATCH_FOLDED) != found->length)
        return;
    replace(work, found, found->offset, found->length, NULL);
    if (found->declares)
        rename_declaration(work, found);
}

static bool is_node_of_that_name(const subject *renamed, const use *found) {
    size_t length = strlen(renamed->name);
    const char *name = found->kind == USE_NODE && found->length >= length ? found->text + found->offset : NULL;
    return name && strncmp(name, renamed->name, length) == 0 && (found->length == length || name[length] == '#');
}

static dio_place place_of_name(const use *found) {
    return (dio_place){.file = found->place.file, .start = found->place.start + found->offset};
}

// In a blueprint, one `child(x)` or `entity(../x)` may mean another node wherever that is used.
static void rename_nodes(plan *work) {
    const subject *renamed = work->renamed;
    const use *uses = work->found->uses.items;
    dio_dictionary changed = {0};
    for (uint32_t i = 0; i < work->found->uses.count; i++)
        if (is_node_of_that_name(renamed, &uses[i]) && has_place(&work->follow, uses[i].definition)) {
            replace(work, &uses[i], uses[i].offset, renamed->ordinal ? uses[i].length : (uint32_t)strlen(renamed->name),
                    renamed->new_name);
            note_place(&changed, place_of_name(&uses[i]));
        }
    for (uint32_t i = 0; i < work->found->uses.count; i++)
        if (is_node_of_that_name(renamed, &uses[i]) && !has_place(&work->follow, uses[i].definition) &&
            has_place(&changed, place_of_name(&uses[i])) && has_place(&work->edited, uses[i].place))
            dio_report(work->diagnostics, DIO_REFUSED, uses[i].place,
                       "this also means another node named '%s', so no file is changed", renamed->name);
    dio_dictionary_free(&changed);
}

// A state or a thread that is given as a path has its name from the file. Saves and scripts know it by that, so it
// gets the name as a key. Returns false if the use is none of those.
static bool keep_name(plan *work, const use *found, const char *new_path) {
    changed_file *changed = open_file(work, found->place.file, found->place);
    const dio_spot *spot = changed ? dio_editing_find(changed->editing, found->place) : NULL;
    if (!spot || !spot->parent || spot->node->kind != DIO_NODE_SCALAR || strcmp(spot->node->text, found->text) != 0)
        return false;
    const dio_entry *section = spot->entry ? spot->entry : spot->parent->entry;
    blueprint_key key = section ? key_of(section->key.text) : KEY_COMPONENT;
    const blueprint *named = found->meaning;
    if (key == KEY_STATES ? dio_node_find_key(named->keys, "name") != NULL : key != KEY_THREADS || !spot->entry)
        return false;
    dio_node map = dio_make_map(NULL, 0);
    dio_map_node_add(&work->arena, &map, named->name, dio_make_string(&work->arena, new_path));
    dio_edit_replace(changed->editing, spot->node, map);
    return true;
}

static void rename_blueprint(plan *work, const use *found) {
    const subject *renamed = work->renamed;
    const blueprint *named = found->meaning;
    const char *text = found->text, *mark = strrchr(text, '#'), *new_name = renamed->new_name;
    // A child or a scene that is given as a path has the blueprint's name.
    if (strcmp(named->name, renamed->name) == 0 && renamed->is_entry == (named->kind != BLUEPRINT_FILE))
        note_place(&work->follow, found->place);
    if (renamed->is_entry) {
        const char *entry = mark ? mark + 1 : text;
        if (strcmp(entry, renamed->name) == 0)
            replace(work, found, (uint32_t)(entry - text), (uint32_t)strlen(entry), new_name);
        return;
    }
    const char *path = dio_arena_string(&work->arena, text, mark ? (size_t)(mark - text) : strlen(text));
    const char *last = dio_path_name(path), *name = renamed->name;
    if (strcmp(without_extension(&work->arena, last), name) != 0 || (!mark && named->kind == BLUEPRINT_NODE))
        return;
    // `player` may have found player/player.yml, whose folder stays as it is.
    bool in_own_folder = strcmp(dio_path_name(named->folder), name) == 0;
    bool names_folder = last == path
                            ? strcmp(dio_path_folder(&work->arena, found->place.file->path), named->folder) != 0
                            : strcmp(dio_path_name(dio_path_folder(&work->arena, path)), name) != 0 &&
                                  strcmp(dio_path_folder(&work->arena, path), ".") != 0;
    if (in_own_folder && names_folder && !dio_path_is_document(path))
        new_name = dio_arena_format(&work->arena, "%s/%s", name, new_name);
    int offset = (int)(last - path);
    const char *whole =
        dio_arena_format(&work->arena, "%.*s%s%s", offset, text, new_name, text + offset + strlen(name));
    if (mark || !keep_name(work, found, whole))
        replace(work, found, (uint32_t)offset, (uint32_t)strlen(name), new_name);
}

static void move_file(plan *work, const dio_file *file) {
    changed_file *changed = open_file(work, file, DIO_NOWHERE);
    if (!changed)
        return;
    const char *name = dio_arena_format(&work->arena, "%s%s", work->renamed->new_name, strrchr(file->path, '.'));
    const char *location = changed->location;
    changed->new_location =
        dio_arena_format(&work->arena, "%.*s%s", (int)(dio_path_name(location) - location), location, name);
    changed->new_name =
        dio_arena_format(&work->arena, "%.*s%s", (int)(dio_path_name(file->name) - file->name), file->name, name);
}

static void rename_entry(plan *work, document *read, dio_diagnostics *ignored) {
    library *self = &work->found->game->library;
    dio_node name = dio_make_string(&work->arena, work->renamed->name);
    const dio_node *entry = dio_node_find(read->root, name.text);
    const blueprint *node = find_template_node(self, read->file, &name, ignored);
    const dio_node *keys = node ? node->keys : entry;
    changed_file *changed = keys ? open_file(work, read->file, keys->place) : NULL;
    const dio_spot *spot = changed ? dio_editing_find(changed->editing, keys->place) : NULL;
    if (!spot || !spot->entry)
        return;
    dio_place place = spot->entry->key.place;
    place.file = read->file;
    use key = {.kind = USE_NODE, .place = place, .text = name.text, .length = name.count};
    note_place(&work->follow, place);
    replace(work, &key, 0, name.count, work->renamed->new_name);
    rename_declaration(work, &key);
}

// Each source that has the file has a layer of the same blueprint.
static void rename_files(plan *work) {
    library *self = &work->found->game->library;
    shelved_paths files = list_game_files(work->found->game);
    dio_diagnostics ignored = {0};
    for (uint32_t i = 0; i < files.count; i++) {
        const char *path = files.items[i].path;
        if (!dio_path_is_document(path) || strcmp(without_extension(&work->arena, path), work->renamed->path) != 0)
            continue;
        document *read = shelf_document(&self->files, files.items[i], DIO_NOWHERE, work->diagnostics);
        bool is_resources = read->root && !read->blueprints;
        blueprint *first = NULL;
        if (is_resources)
            dio_report(work->diagnostics, DIO_REFUSED, DIO_NOWHERE, "%s is not a blueprint", read->file->name);
        else if (read->root && work->renamed->is_entry)
            rename_entry(work, read, &ignored);
        else if (read->root)
            move_file(work, read->file);
        if (!work->renamed->is_entry && blueprints_in(self, read, &first, &ignored) && first->kind == BLUEPRINT_FILE)
            mark_blueprint(work, first);
    }
    dio_diagnostics_free(&ignored);
    free(files.items);
}

// The node's own name is a key, an `id`, a path, or a scene's entry in game.yml.
static void rename_definition(plan *work) {
    const subject *renamed = work->renamed;
    use own = {.kind = USE_NODE, .place = renamed->definition, .text = renamed->name};
    changed_file *changed = open_file(work, own.place.file, own.place);
    const dio_spot *spot = changed ? dio_editing_find(changed->editing, own.place) : NULL;
    if (!spot)
        return;
    note_place(&work->follow, own.place);
    const dio_entry *id = dio_node_find_key(spot->node, "id");
    use name = own;
    name.place = id ? (dio_place){own.place.file, id->value.place.start, id->value.place.end} : own.place;
    for (const use *at = work->found->uses.items; at && at < work->found->uses.items + work->found->uses.count; at++) {
        const blueprint *named = at->kind == USE_BLUEPRINT ? at->meaning : NULL;
        if (named && at->place.file == own.place.file && at->place.start == own.place.start)
            own.kind = USE_BLUEPRINT;
        // A spawner names the template node that lists these instances.
        if (named && named->kind == BLUEPRINT_NODE && named->file == own.place.file && spot->entry &&
            named->keys->place.start == spot->entry->value.place.start && dio_ends_with(at->text, renamed->name))
            replace(work, at, at->length - (uint32_t)strlen(renamed->name), (uint32_t)strlen(renamed->name),
                    renamed->new_name);
    }
    if (own.kind == USE_NODE)
        replace(work, &name, 0, (uint32_t)strlen(renamed->name), renamed->new_name);
    rename_declaration(work, &own);
}

static int compare_files(const void *one, const void *other) {
    return strcmp((*(changed_file *const *)one)->file->name, (*(changed_file *const *)other)->file->name);
}

// A file that was opened only to be looked at is dropped.
static void make_edits(plan *work) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < work->files.count; i++) {
        changed_file *changed = work->files.items[i];
        if (!dio_editing_write(changed->editing, &changed->bytes))
            dio_report(work->diagnostics, DIO_REFUSED, DIO_NOWHERE, "one name in %s would have to change in two ways",
                       changed->file->name);
        dio_editing_close(changed->editing);
        if (changed->new_name || !is_original(changed, &changed->bytes))
            work->files.items[kept++] = changed;
        else
            dio_text_free(&changed->bytes);
    }
    work->files.count = kept;
    if (kept)
        qsort(work->files.items, kept, sizeof *work->files.items, compare_files);
}

bool make_plan(plan *work) {
    const subject *renamed = work->renamed;
    uint64_t failures = work->diagnostics->failures;
    if (renamed->kind == DIO_RENAME_NODE)
        rename_definition(work);
    else if (renamed->kind == DIO_RENAME_BLUEPRINT)
        rename_files(work);
    const use *first = work->found->uses.items;
    for (uint32_t i = 0; i < work->found->uses.count; i++)
        if (renamed->declared && first[i].meaning == renamed->meaning &&
            (first[i].kind == USE_FIELD) == (renamed->kind == DIO_RENAME_FIELD))
            rename_declared(work, &first[i]);
        else if (first[i].kind == USE_BLUEPRINT && is_subject_blueprint(renamed, first[i].meaning, &work->arena))
            rename_blueprint(work, &first[i]);
    rename_nodes(work);
    make_edits(work);
    return work->diagnostics->failures == failures;
}

void free_plan(plan *work) {
    for (uint32_t i = 0; i < work->files.count; i++)
        dio_text_free(&work->files.items[i]->bytes);
    free(work->files.items);
    dio_dictionary_free(&work->by_location);
    dio_dictionary_free(&work->edited);
    dio_dictionary_free(&work->follow);
    dio_arena_free(&work->arena);
}
