// Applying one edit to one component, and giving the names in its value their meaning.
#include "factory.h"

editor make_editor(library *self, const scene_context *scene, dio_diagnostics *diagnostics) {
    return (editor){.library = self, .scene = scene, .diagnostics = diagnostics, .expander.diagnostics = diagnostics};
}

whereabouts whereabouts_of(const editor *edits, const context *where, const dio_node *name) {
    whereabouts from = {.home = where ? where->home : NULL,
                        .holder = name->place.file,
                        .shared = edits->scene ? edits->scene->shared : NULL};
    where = entering_context(where);
    if (where && where->entered->kind == BLUEPRINT_ENTRY && where->entered->file == from.holder)
        from.entry = where->entered->name;
    return from;
}

// Whether some blueprint's folder, or some scene's, has a file that the name would find from there.
static bool could_be_supplied(editor *edits, search_kind kind, const char *name) {
    library *self = edits->library;
    for (uint32_t i = 0; edits->in_fragment && i < self->user_folders.words.count; i++)
        if (shelf_search(&self->files, (whereabouts){.home = self->user_folders.words.items[i].text}, kind, name, NULL)
                .path)
            return true;
    return false;
}

static blueprint *find_from(editor *edits, whereabouts from, const dio_node *name) {
    bool missing = false;
    blueprint *found =
        find_blueprint(edits->library, from, name, edits->in_fragment ? &missing : NULL, edits->diagnostics);
    if (missing && !could_be_supplied(edits, SEARCH_DOCUMENT,
                                      dio_arena_string(&edits->scratch, name->text, strcspn(name->text, "#"))))
        return find_blueprint(edits->library, from, name, NULL, edits->diagnostics);
    return found;
}

blueprint *find_named(editor *edits, const context *where, const dio_node *name) {
    return find_from(edits, whereabouts_of(edits, where, name), name);
}

static const char *find_asset(editor *edits, const dio_node *name) {
    library *self = edits->library;
    whereabouts from = whereabouts_of(edits, edits->where, name);
    // What is remembered below does not say whether it was found.
    if (edits->diagnostics->listener)
        mention(edits->diagnostics, MENTION_ASSET, name,
                shelf_search(&self->files, from, SEARCH_ASSET,
                             dio_arena_string(&edits->scratch, name->text, strcspn(name->text, "#")), NULL)
                    .path);
    uintptr_t key[] = {SEARCH_ASSET, intern(self, name->text, name->count), (uintptr_t)from.home,
                       (uintptr_t)from.holder, (uintptr_t)from.shared};
    const dio_word *known = dio_dictionary_find(&self->found, key, sizeof key);
    if (known)
        return known->value.constant;
    if (!shelf_check_name(from, name, edits->diagnostics))
        return "";
    size_t length = strcspn(name->text, "#");
    const char *path = dio_arena_string(&edits->scratch, name->text, length),
               *stored = name_text(self, (uint32_t)key[1]);
    shelved_path found = shelf_search(&self->files, from, SEARCH_ASSET, path, NULL);
    if (found.path && !shelf_check_size(&self->files, found, name->place, edits->diagnostics))
        return "";
    if (found.path) {
        stored = dio_arena_format(&self->files.arena, "%s%s", found.path, name->text + length);
    } else if (could_be_supplied(edits, SEARCH_ASSET, path)) {
        return stored;
    } else if (!dio_dictionary_insert(&self->missing_assets, path, length)->value.number++) {
        bool script = dio_ends_with(path, ".lua"); // nothing can stand in for one
        dio_diagnostic *fault =
            dio_report(edits->diagnostics, script ? DIO_MISSING_FILE : DIO_MISSING_ASSET, name->place,
                       "cannot find '%s'%s", path, script ? "" : "; a stand-in is used");
        shelf_hint(&self->files, from, path, fault, edits->diagnostics);
        if (script) {
            dio_dictionary_insert(&self->missing_assets, path, length)->value.number = 0;
            return "";
        }
    }
    dio_dictionary_insert(&self->found, key, sizeof key)->value.constant = stored;
    return stored;
}

// An argument that finds nothing from where it was given may name a template node of the file that uses it.
static blueprint *find_node_of_user(editor *edits, whereabouts from, const dio_node *name) {
    const context *where = name->is_argument ? entering_context(edits->where) : NULL;
    if (!where || where->entered->file == from.holder)
        return NULL;
    bool missing = false;
    find_quietly(edits->library, from, name, &missing);
    return missing ? find_template_node(edits->library, where->entered->file, name, edits->diagnostics) : NULL;
}

// The name stays as it was written if it finds the same blueprint from anywhere. Otherwise it becomes an address.
static const char *find_blueprint_name(editor *edits, const dio_node *name) {
    library *self = edits->library;
    const dio_file *holder = name->place.file;
    // A script is no document, so it has no template nodes.
    bool shelved = holder && !dio_ends_with(holder->path, ".lua") && shelf_locate(&self->files, holder->path).path;
    whereabouts from = whereabouts_of(edits, edits->where, name);
    from.names_itself = true;
    blueprint *found = shelved ? find_template_node(self, holder, name, edits->diagnostics) : NULL;
    found = found ? found : find_node_of_user(edits, from, name);
    if (found && found->parameter_count)
        found = bind_template(edits, found, edits->where ? edits->where->scope : NULL);
    if (!found && !(found = find_from(edits, from, name)))
        return "";
    note_reachable(self, found, edits->scene);
    bool missing = false;
    const blueprint *anywhere =
        strchr(name->text, '/') == name->text ? found : find_quietly(self, (whereabouts){0}, name, &missing);
    if (missing && found->kind == BLUEPRINT_NODE)
        anywhere = dio_dictionary_insert(&self->template_names, name->text, name->count)->value.pointer = found;
    return anywhere == found ? name->text : found->address;
}

static const char *find_file(void *data, dio_kind kind, const dio_node *name) {
    return kind == DIO_ASSET ? find_asset(data, name) : find_blueprint_name(data, name);
}

const char *reference_argument(const char *reference, const char *function, dio_arena *arena) {
    size_t length = strlen(function);
    if (!dio_starts_with(reference, function) || reference[length] != '(' || !dio_ends_with(reference, ")"))
        return NULL;
    const char *start = reference + length + 1, *end = strchr(start, '\0') - 1;
    while (start < end && *start == ' ')
        start++;
    while (end > start && end[-1] == ' ')
        end--;
    bool quoted = end - start >= 2 && (*start == '"' || *start == '\'') && end[-1] == *start;
    return dio_arena_string(arena, start + quoted, (size_t)(end - start) - (quoted ? 2 : 0));
}

// A file names an entity by a symbol. Whatever comes from no file may also give a live entity's id.
static dio_entity find_entity(void *data, const dio_node *reference) {
    editor *edits = data;
    library *self = edits->library;
    const char *id = reference->style == DIO_ID ? NULL : reference_argument(reference->text, "entity", &edits->scratch);
    bool symbolic = id || (reference->style != DIO_ID && reference_argument(reference->text, "child", &edits->scratch));
    bool authored = reference->place.file && reference->style != DIO_ID;
    if (symbolic && (authored || !id || dio_starts_with(id, ".."))) {
        mention(edits->diagnostics, MENTION_ENTITY, reference, NULL);
        return SYMBOL_MARK | intern(self, reference->text, reference->count);
    }
    if (!authored)
        return refer_to(edits, reference, id ? id : reference->text);
    dio_diagnostic *fault =
        dio_report_expected(edits->diagnostics, reference, "self, parent, owner, null, child(name) or entity(id)");
    dio_hint(edits->diagnostics, fault, "did you mean %s(%s)?", strchr(reference->text, '/') ? "entity" : "child",
             reference->text);
    return 0;
}

static const dio_node *find_resource(void *data, const char *id, dio_place place) {
    editor *edits = data;
    const dio_node *resources = edits->scene ? edits->scene->resources : NULL, *found = dio_node_find(resources, id);
    if (found || edits->in_fragment || (edits->scene && edits->scene->resources_missing))
        return found;
    dio_diagnostic *fault =
        dio_report(edits->diagnostics, DIO_UNKNOWN_NAME, place, "the scene has no resource '%s'", id);
    dio_suggestion suggestion = {.wanted = id};
    for (uint32_t i = 0; fault && resources && i < resources->count; i++)
        dio_suggest(&suggestion, resources->entries[i].key.text);
    if (!resources)
        dio_hint(edits->diagnostics, fault, "give the scene a 'resources' file in game.yml");
    dio_hint_suggestion(edits->diagnostics, fault, suggestion);
    return NULL;
}

static const char *id_of(void *data, dio_entity entity) {
    editor *edits = data;
    return id_in_arena(edits->library, entity, &edits->scratch);
}

static void trace(void *data, const read_step *step, const dio_type *type, edit_kind kind, dio_place place) {
    const editor *edits = data;
    edits->trace(edits->trace_context, step, type, kind, place);
}

static void note_name(void *data, const dio_type *type, const dio_node *name) {
    library *self = ((editor *)data)->library;
    if (self->checking)
        DIO_PUSH(&self->names_used,
                 (used_name){type, dio_arena_string(&self->files.arena, name->text, name->count), name->place});
}

reader make_reader(editor *edits, bool authored) {
    static const read_hooks plain = {find_file, find_entity, find_resource, id_of, NULL, note_name};
    static const read_hooks traced = {find_file, find_entity, find_resource, id_of, trace, note_name};
    return (reader){.schema = edits->library->schema,
                    .diagnostics = edits->diagnostics,
                    .hooks = edits->trace ? &traced : &plain,
                    .context = edits,
                    .authored = authored};
}

// A thread whose name starts with `~` is forgotten when it ends. A layer numbers its own apart from the others', so
// that they get the same names whatever else has come and gone.
static const char *next_free_number(editor *edits, dio_map map, bool passing) {
    const char *prefix = edits->layer_name && !passing ? edits->layer_name : "";
    for (uint32_t number = 1;; number++) {
        const char *key = dio_arena_format(&edits->scratch, "%s%c%u", prefix, passing ? '~' : '#', number);
        if (!dio_map_find(map, key))
            return key;
    }
}

static void read_change(editor *edits, reader *input, const edit *change, void *value) {
    const dio_node *node = change->node;
    if (node->has_placeholder)
        node = expand(&edits->expander, &edits->scratch, node, change->where->scope);
    if (!change->inner_key) {
        read_component(input, change->component, value, change->kind, node, change->key);
        return;
    }
    const char *key =
        *change->inner_key ? change->inner_key : next_free_number(edits, *(dio_map *)value, change->on_exit);
    dio_entry entry = {{.kind = DIO_NODE_SCALAR, .text = key, .count = (uint32_t)strlen(key), .place = change->key},
                       *node};
    dio_node patch = dio_make_map(&entry, 1);
    read_component(input, change->component, value, EDIT_PATCH, &patch, change->key);
}

void apply_edit(editor *edits, const edit *change, void *value, bool *present, bool forgiving) {
    const dio_field *field = &change->component->value;
    const dio_trail *outer_trail = edits->diagnostics->trail;
    edits->diagnostics->trail = &change->where->trail;
    edits->where = change->where;
    reader input = make_reader(edits, true);
    input.forgiving = forgiving || edits->forgiving;
    input.repeating = change->repeating;
    if (change->kind == EDIT_REMOVE && !*present) {
        if (!input.forgiving && !change->repeating)
            dio_report(edits->diagnostics, DIO_NO_TARGET, change->key, "there is no component '%s' to remove%s",
                       change->component->name,
                       change->inner_key || change->node->kind != DIO_NODE_NULL ? " from" : "");
    } else {
        if (!*present)
            dio_value_copy(field->type, value, field->defaults);
        if (change->kind != EDIT_KEEP)
            read_change(edits, &input, change, value);
        *present = change->kind != EDIT_REMOVE || change->inner_key || change->node->kind != DIO_NODE_NULL;
        if (!*present)
            dio_value_release(field->type, value);
    }
    edits->diagnostics->trail = outer_trail;
}

bool replay_edits(editor *edits, const recipe *made, const dio_component *component, void *value) {
    bool present = false;
    for (const edit *change = made->edits; change; change = change->next)
        if (change->component == component)
            apply_edit(edits, change, value, &present, false);
    return present;
}
