// The blueprints that a file holds: itself or the entries of a catalogue, and its template nodes.
#include "contents.h"

#include "parameters.h"

#include <stdlib.h>
#include <string.h>

typedef struct template_node {
    blueprint made;
    dio_place place, second_place; // the second is set if the name stands twice
} template_node;

bool check_node_name(const char *name, dio_place place, dio_diagnostics *diagnostics) {
    if (*name && !name[strcspn(name, "/#@")])
        return true;
    dio_report(diagnostics, DIO_BAD_NAME, place,
               "'%s' cannot name an entity: a name is not empty, and holds no '/', '#' or '@'", name);
    return false;
}

void describe_blueprint(library *self, blueprint *made, const dio_file *file, const dio_node *keys, const char *name) {
    dio_arena *arena = &self->files.arena;
    made->file = file;
    made->keys = keys;
    made->name = name;
    made->folder = name_text(
        self, intern(self, file->path, (size_t)(dio_path_name(file->path) - file->path) - !!strchr(file->path, '/')));
    bool whole = made->kind == BLUEPRINT_FILE || made->kind == BLUEPRINT_GAME;
    made->address = dio_arena_format(arena, "/%s%s%s", file->path, whole ? "" : "#", whole ? "" : name);
    dio_node both = dio_make_list((dio_node[]){*keys, made->defaults ? *made->defaults : dio_make_null()}, 2);
    both.has_placeholder = true;
    made->parameters = list_parameters(&both, arena, &made->parameter_count);
}

bool is_remark(const dio_entry *entry) {
    return strcmp(entry->key.text, "$schema") == 0 ||
           (strcmp(entry->key.text, "comment") == 0 && entry->value.kind != DIO_NODE_MAP);
}

bool is_catalogue(const dio_file *file, const dio_node *root) {
    if (strstr(dio_path_name(file->path), ".exem."))
        return true;
    uint32_t entries = 0;
    const char *last = "";
    for (uint32_t i = 0; root->kind == DIO_NODE_MAP && i < root->count; i++) {
        if (is_remark(&root->entries[i]))
            continue;
        if (!dio_node_find_key(&root->entries[i].value, "aspects"))
            return false;
        last = root->entries[i].key.text;
        entries++;
    }
    // `template: {aspects: ...}` and `game: {aspects: ...}` are wrappers, not entries of those names.
    return entries > 1 || (entries && strcmp(last, "template") != 0 && strcmp(last, "game") != 0);
}

static void add_aliases(blueprint_file *contents, blueprint *entry, dio_diagnostics *diagnostics) {
    const dio_entry *written = dio_node_find_key(entry->keys, "alias");
    const dio_node *aliases = NULL;
    for (uint32_t i = 0, count = written ? dio_node_several(&written->value, &aliases) : 0; i < count; i++) {
        const dio_node *alias = &aliases[i];
        if (!dio_node_text(alias)) {
            dio_report_expected(diagnostics, alias, "a name");
            continue;
        }
        dio_slot *slot = &dio_dictionary_insert(&contents->entries, alias->text, alias->count)->value;
        const blueprint *taken = slot->pointer;
        if (!taken) {
            slot->pointer = entry;
            continue;
        }
        dio_diagnostic *fault =
            strcmp(taken->name, alias->text) == 0
                ? dio_report(diagnostics, DIO_DUPLICATE, alias->place, "the alias '%s' is also the name of an entry",
                             alias->text)
                : dio_report(diagnostics, DIO_REPEATED_NAME, alias->place,
                             "the alias '%s' is repeated; it stands for '%s'", alias->text, taken->name);
        dio_relate(diagnostics, fault, taken->keys->place, "that entry is here");
    }
}

static void read_catalogue(library *self, blueprint_file *contents, const document *read,
                           dio_diagnostics *diagnostics) {
    const dio_node *root = read->root;
    if (root->kind != DIO_NODE_MAP) {
        if (root->kind != DIO_NODE_NULL)
            dio_report_expected(diagnostics, root, "a catalogue, which is a map of names to blueprints");
        return;
    }
    contents->all = dio_arena_allocate(&self->files.arena, root->count * sizeof *contents->all);
    for (const dio_entry *entry = root->entries; entry < root->entries + root->count; entry++) {
        if (is_remark(entry) || !check_node_name(entry->key.text, entry->key.place, diagnostics))
            continue;
        blueprint *made = &contents->all[contents->count++];
        made->kind = BLUEPRINT_ENTRY;
        describe_blueprint(self, made, read->file, &entry->value, entry->key.text);
        dio_dictionary_insert(&contents->entries, entry->key.text, entry->key.count)->value.pointer = made;
    }
    for (uint32_t i = 0; i < contents->count; i++)
        add_aliases(contents, &contents->all[i], diagnostics);
}

// The keys beside the wrapper and those in it, as one map.
static const dio_node *take_off(dio_arena *arena, const dio_node *root, const dio_entry *wrapper,
                                dio_diagnostics *diagnostics) {
    const dio_node *inner = &wrapper->value;
    if (root->count == 1)
        return inner;
    if (inner->kind != DIO_NODE_MAP && inner->kind != DIO_NODE_NULL)
        dio_report_expected(diagnostics, inner, "a map of keys");
    uint32_t wrapped_count = inner->kind == DIO_NODE_MAP ? inner->count : 0;
    dio_entry *entries = dio_arena_allocate(arena, (root->count + wrapped_count) * sizeof *entries);
    dio_node *merged = dio_arena_copy(arena, root, sizeof *root);
    merged->entries = entries;
    merged->count = root->count - 1 + wrapped_count;
    for (const dio_entry *entry = root->entries; entry < root->entries + root->count; entry++) {
        if (entry != wrapper)
            *entries++ = *entry;
        for (uint32_t i = 0; entry == wrapper && i < wrapped_count; i++)
            *entries++ = inner->entries[i];
    }
    return merged;
}

static void read_whole_file(library *self, blueprint_file *contents, const document *read,
                            dio_diagnostics *diagnostics) {
    dio_arena *arena = &self->files.arena;
    const dio_entry *game = dio_node_find_key(read->root, "game");
    if (!game)
        game = dio_node_find_key(read->root, "+game");
    bool is_game = game || (self->game_path && strcmp(read->file->path, self->game_path) == 0);
    const dio_entry *wrapper = game ? game : dio_node_find_key(read->root, "template");
    contents->all = dio_arena_allocate(arena, sizeof *contents->all);
    contents->all->kind = is_game ? BLUEPRINT_GAME : BLUEPRINT_FILE;
    contents->count = 1;
    describe_blueprint(self, contents->all, read->file,
                       wrapper ? take_off(arena, read->root, wrapper, diagnostics) : read->root,
                       dio_path_stem(arena, read->file->path));
}

uint32_t blueprints_in(library *self, document *read, blueprint **first, dio_diagnostics *diagnostics) {
    if (!read->root)
        return 0;
    if (!read->blueprints) {
        uint64_t failures = diagnostics->failures;
        read->blueprints = dio_arena_allocate(&self->files.arena, sizeof *read->blueprints);
        DIO_PUSH(&self->blueprint_files, read->blueprints);
        read->blueprints->is_catalogue = is_catalogue(read->file, read->root);
        if (read->blueprints->is_catalogue)
            read_catalogue(self, read->blueprints, read, diagnostics);
        else
            read_whole_file(self, read->blueprints, read, diagnostics);
        if (diagnostics->failures != failures)
            read->faulty_in = self->files.attempt;
    }
    *first = read->blueprints->all;
    return read->blueprints->count;
}

void free_blueprint_files(library *self) {
    for (uint32_t i = 0; i < self->blueprint_files.count; i++) {
        dio_dictionary_free(&self->blueprint_files.items[i]->entries);
        dio_dictionary_free(&self->blueprint_files.items[i]->templates);
    }
    free(self->blueprint_files.items);
}

static bool has_type(const dio_node *node, const char *wanted) {
    const dio_entry *type = dio_node_find_key(node, "type");
    return type && type->value.kind == DIO_NODE_SCALAR && dio_same_key(type->value.text, wanted);
}

const dio_node *with_defaults_of(library *self, const dio_node *outer, const dio_node *group) {
    const dio_entry *own = dio_node_find_key(group, "defaults");
    if (!own)
        return outer;
    dio_arena *arena = &self->files.arena;
    dio_node list = dio_make_list(NULL, 0);
    for (uint32_t i = 0; outer && i < outer->count; i++)
        dio_list_node_add(arena, &list, outer->items[i]);
    dio_list_node_add(arena, &list, own->value);
    list.has_placeholder = own->value.has_placeholder || (outer && outer->has_placeholder);
    return dio_arena_copy(arena, &list, sizeof list);
}

static void add_template(library *self, const document *read, const dio_entry *entry, const dio_node *defaults) {
    dio_slot *slot = &dio_dictionary_insert(&read->blueprints->templates, entry->key.text, entry->key.count)->value;
    template_node *node = slot->pointer;
    if (node) {
        node->second_place = entry->key.place;
        return;
    }
    node = slot->pointer = dio_arena_allocate(&self->files.arena, sizeof *node);
    node->place = entry->key.place;
    node->made.kind = BLUEPRINT_NODE;
    node->made.defaults = defaults;
    describe_blueprint(self, &node->made, read->file, &entry->value, entry->key.text);
}

// `defaults` are those of the groups that the node lies in with no entity between.
static void list_templates(library *self, const document *read, const dio_node *node, const dio_node *defaults) {
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        list_templates(self, read, &node->items[i], defaults);
    bool is_group = has_type(node, "group");
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++) {
        const dio_node *value = &node->entries[i].value;
        if (node != read->root && has_type(value, "template") && dio_node_find_key(value, "source"))
            add_template(self, read, &node->entries[i], defaults);
        list_templates(self, read, value,
                       is_group                   ? defaults
                       : has_type(value, "group") ? with_defaults_of(self, defaults, value)
                                                  : NULL);
    }
}

blueprint *template_in(library *self, document *read, const char *name, dio_place blame, dio_diagnostics *diagnostics) {
    blueprint *unused;
    if (!blueprints_in(self, read, &unused, diagnostics))
        return NULL;
    if (!read->blueprints->templates_listed)
        list_templates(self, read, read->root, NULL);
    read->blueprints->templates_listed = true;
    const dio_word *word = dio_dictionary_find(&read->blueprints->templates, name, strlen(name));
    template_node *node = word ? word->value.pointer : NULL;
    if (node && node->second_place.file) {
        dio_diagnostic *fault =
            dio_report(diagnostics, DIO_DUPLICATE, blame, "two template nodes of this file are named '%s'", name);
        dio_relate(diagnostics, fault, node->place, "one is here");
        dio_relate(diagnostics, fault, node->second_place, "the other is here");
    }
    return node ? &node->made : NULL;
}

blueprint *catalogue_entry(const document *read, const char *name) {
    const dio_word *word =
        read->blueprints ? dio_dictionary_find(&read->blueprints->entries, name, strlen(name)) : NULL;
    return word ? word->value.pointer : NULL;
}

blueprint *entry_in(library *self, document *read, const char *entry, dio_place blame, dio_diagnostics *diagnostics) {
    blueprint *unused;
    if (!blueprints_in(self, read, &unused, diagnostics))
        return NULL;
    blueprint *listed = catalogue_entry(read, entry);
    return listed ? listed : template_in(self, read, entry, blame, diagnostics);
}

void report_missing_entry(const document *read, const char *entry, const dio_node *name, dio_diagnostics *diagnostics) {
    const blueprint_file *contents = read->blueprints;
    dio_diagnostic *fault = dio_report(diagnostics, DIO_UNKNOWN_NAME, name->place, "%s has no %s '%s'",
                                       read->file->name, contents->is_catalogue ? "entry" : "template node", entry);
    const dio_dictionary *names = contents->is_catalogue ? &contents->entries : &contents->templates;
    dio_suggestion suggestion = {.wanted = entry};
    for (uint32_t i = 0; fault && i < names->words.count; i++)
        dio_suggest(&suggestion, names->words.items[i].text);
    dio_hint_suggestion(diagnostics, fault, suggestion);
}
