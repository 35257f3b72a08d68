// Reading a batch of declaration files: finding the entries, and the names and keys that all kinds have in common.
#include "../base/look_alikes.h"
#include "declaring.h"

#include <stdlib.h>
#include <string.h>

static const declaration_kind *const kinds[] = {
    &type_declarations, &component_declarations, &message_declarations, &system_message_declarations,
    &step_declarations, &service_declarations,   &system_declarations,  &timeline_declarations};

const declaration_kind *declaration_kind_at(size_t index) {
    return index < DIO_COUNT(kinds) ? kinds[index] : NULL;
}

const char *declared_text(declarer *batch, const dio_node *body, const char *key) {
    const dio_node *value = value_under(body, key);
    if (value && !dio_node_text(value))
        dio_report_expected(batch->diagnostics, value, "text");
    return value ? dio_node_text(value) : NULL;
}

const dio_node *declared_function(declarer *batch, const dio_node *body, const char *key) {
    const dio_node *value = value_under(body, key);
    if (!value || (value->kind == DIO_NODE_SCALAR && strchr(value->text, '#')))
        return value;
    dio_report_expected(batch->diagnostics, value, "a script's function, as in door.lua#creak");
    return NULL;
}

bool declared_flag(declarer *batch, const dio_node *body, const char *key, bool otherwise) {
    const dio_node *value = value_under(body, key);
    bool flag = otherwise;
    if (value && !dio_node_bool(value, &flag))
        dio_report_expected(batch->diagnostics, value, "true or false");
    return flag;
}

int read_choice(declarer *batch, const dio_node *value, const char *const *words, const char *expected) {
    dio_suggestion suggestion = {.wanted = value ? dio_node_text(value) : NULL};
    for (int i = 0; suggestion.wanted && words[i]; i++) {
        if (dio_same_key(value->text, words[i]))
            return i;
        dio_suggest(&suggestion, words[i]);
    }
    if (value)
        dio_hint_suggestion(batch->diagnostics, dio_report_expected(batch->diagnostics, value, expected), suggestion);
    return -1;
}

const char *const *declared_names(declarer *batch, const dio_node *body, const char *key, uint32_t *count) {
    const dio_node *value = value_under(body, key), *items = NULL;
    uint32_t written = value ? dio_node_several(value, &items) : 0;
    const char **names = dio_arena_allocate(&batch->schema->arena, written * sizeof *names);
    *count = 0;
    for (uint32_t i = 0; i < written; i++) {
        if (dio_node_text(&items[i]))
            names[(*count)++] = items[i].text;
        else
            dio_report_expected(batch->diagnostics, &items[i], "a name");
    }
    return names;
}

// A name must survive being part of a property path, a key with an operator, and generated code.
bool is_valid_name(const char *name) {
    char folded[DIO_MAX_NAME];
    size_t length = strlen(name);
    if (length > DIO_MAX_NAME / 2 || find_look_alike(name) || !dio_fold(name, length, folded))
        return false;
    for (const char *at = folded; *at; at++)
        if ((*at < 'a' || *at > 'z') && (*at < '0' || *at > '9') && (uint8_t)*at < 0x80)
            return false;
    return true;
}

bool read_declared(declarer *batch, const dio_node *name, const dio_node *body, dio_declared *declared) {
    if (!dio_node_text(name)) {
        dio_report_expected(batch->diagnostics, name, "a name");
        return false;
    }
    *declared = (dio_declared){.name = name->text,
                               .place = name->place,
                               .display_name = declared_text(batch, body, "displayName"),
                               .description = declared_text(batch, body, "description")};
    if (!declared->description)
        declared->description = declared_text(batch, body, value_under(body, "tooltip") ? "tooltip" : "comment");
    declared->was = declared_names(batch, body, "was", &declared->was_count);
    if (is_valid_name(name->text))
        return true;
    dio_diagnostic *fault =
        dio_report(batch->diagnostics, DIO_BAD_NAME, name->place, "'%s' cannot be a name", name->text);
    dio_hint(batch->diagnostics, fault,
             "a name is up to 128 letters, digits, '-', '_' and '::', and does not start with '-'");
    return false;
}

// Returns false if this batch has the name already, which is an error unless an earlier source has it.
static bool claim_name(declarer *batch, const char *kind, const char *name, const dio_declared *declared) {
    dio_arena *arena = &batch->schema->arena;
    dio_slot *slot = names_insert(&batch->claimed, dio_arena_format(arena, "%s %s", kind, name));
    const dio_place *first = slot->constant;
    if (!first) {
        slot->constant = dio_arena_copy(arena, &declared->place, sizeof declared->place);
        return true;
    }
    if (first->file && declared->place.file && first->file->source != declared->place.file->source)
        dio_relate(batch->diagnostics,
                   dio_report(batch->diagnostics, DIO_HIDDEN_NAME, *first, "%s '%s' replaces one of a later source",
                              kind, name),
                   declared->place, "it replaces this");
    else
        dio_report_duplicate(batch->diagnostics, kind, name, *first, declared->place);
    return false;
}

// A kit's former name must not take from another kit a name that it has now.
static bool is_another_kits(declarer *batch, const dio_dictionary *names, const char *name) {
    const void *found = batch->package ? names_find(names, name) : NULL;
    return found && found != names_find(names, dio_arena_format(&batch->schema->arena, "std.%s", name));
}

static void add_name(declarer *batch, dio_dictionary *names, const char *name, bool is_former, void *made) {
    if (!is_former || !is_another_kits(batch, names, name))
        names_insert(names, name)->pointer = made;
    if (batch->package)
        names_insert(names, dio_arena_format(&batch->schema->arena, "%s.%s", batch->package, name))->pointer = made;
}

bool claim_names(declarer *batch, const char *kind, dio_dictionary *names, const declaration *entry) {
    const dio_declared *declared = &entry->declared;
    if (!claim_name(batch, kind, declared->name, declared))
        return false;
    add_name(batch, names, declared->name, false, entry->made);
    for (uint32_t i = 0; i < declared->was_count; i++)
        if (names_find(names, declared->was[i]) != entry->made && claim_name(batch, kind, declared->was[i], declared))
            add_name(batch, names, declared->was[i], true, entry->made);
    return true;
}

typedef struct pending {
    const declaration_kind *kind;
    declaration entry;
} pending;

typedef DIO_ARRAY(pending) pending_list;

static void create_entry(declarer *batch, const declaration_kind *kind, const dio_entry *written, pending_list *list) {
    const char *what = dio_arena_format(&batch->schema->arena, "a %s", kind->key);
    dio_node_check_keys(&written->value, kind->keys, what, batch->diagnostics);
    if (written->value.kind != DIO_NODE_MAP)
        return;
    declaration entry = {.body = &written->value};
    const dio_node *name = value_under(entry.body, "name");
    bool nameless = strcmp(kind->keys[0], "name") != 0;
    if (!name && !nameless)
        dio_report(batch->diagnostics, DIO_MISSING_KEY, written->key.place, "%s needs a 'name'", what);
    else if ((nameless || read_declared(batch, name, entry.body, &entry.declared)) && kind->create(batch, &entry))
        DIO_PUSH(list, (pending){kind, entry});
}

// JSON has no way to hold several documents, so a list of entries stands for them.
static void create_entries(declarer *batch, const dio_node *document, pending_list *list) {
    const char *keys[DIO_COUNT(kinds) + 2] = {[DIO_COUNT(kinds)] = "$schema"};
    for (size_t i = 0; i < DIO_COUNT(kinds); i++)
        keys[i] = kinds[i]->key;
    const dio_node *entries;
    for (uint32_t i = 0, count = dio_node_several(document, &entries); i < count; i++) {
        if (entries[i].kind == DIO_NODE_NULL)
            continue;
        dio_node_check_keys(&entries[i], keys, "a file of declarations", batch->diagnostics);
        for (size_t j = 0; j < DIO_COUNT(kinds); j++) {
            const dio_entry *written = dio_node_find_key(&entries[i], kinds[j]->key);
            if (written)
                create_entry(batch, kinds[j], written, list);
        }
    }
}

void schema_declare(dio_schema *schema, const dio_node *const *files, uint32_t count, const char *package,
                    dio_diagnostics *diagnostics) {
    declarer batch = {.schema = schema, .diagnostics = diagnostics, .package = package};
    pending_list list = {0};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < files[i]->count; j++)
            create_entries(&batch, &files[i]->items[j], &list);
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i].kind->connect)
            list.items[i].kind->connect(&batch, &list.items[i].entry);
    types_complete(schema, diagnostics);
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i].kind->finish)
            list.items[i].kind->finish(&batch, &list.items[i].entry);
    free(list.items);
    dio_dictionary_free(&batch.claimed);
}
