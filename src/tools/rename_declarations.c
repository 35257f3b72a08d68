// The names in files of declarations. A mod may declare a name again, and each of those declarations is a use.
#include "../document/lookup.h"
#include "rename.h"

// Names, or the keys of maps, in a list or alone. `without` holds more.
static void survey_components(survey *work, const dio_node *node) {
    const dio_component *component =
        node && node->kind == DIO_NODE_SCALAR ? dio_schema_component(work->game->schema, node->text) : NULL;
    if (component)
        add_use(work, USE_COMPONENT, node, 0, node->count, component);
    for (uint32_t i = 0; node && node->kind == DIO_NODE_LIST && i < node->count; i++)
        survey_components(work, &node->items[i]);
    for (uint32_t i = 0; node && node->kind == DIO_NODE_MAP && i < node->count; i++) {
        const dio_entry *entry = &node->entries[i];
        survey_components(work, dio_same_key(entry->key.text, "without") ? &entry->value : &entry->key);
    }
}

static void survey_member(survey *work, const dio_type *owner, const dio_entry *member) {
    const dio_field *field = dio_type_field(owner, member->key.text);
    if (!field)
        return;
    add_use(work, USE_FIELD, &member->key, 0, member->key.count, field)->declares = true;
    survey_value(work, field->type, value_under(&member->value, "defaultValue"));
}

// Members and families are each a map, or a list of maps.
static void survey_entries(survey *work, const dio_type *owner, const dio_node *node) {
    for (uint32_t i = 0; node && node->kind == DIO_NODE_LIST && i < node->count; i++)
        survey_entries(work, owner, &node->items[i]);
    for (uint32_t i = 0; node && node->kind == DIO_NODE_MAP && i < node->count; i++)
        if (owner)
            survey_member(work, owner, &node->entries[i]);
        else
            survey_components(work, &node->entries[i].value);
}

static void survey_declaration(survey *work, const char *kind, const dio_node *body) {
    const dio_schema *schema = work->game->schema;
    const dio_node *name = value_under(body, "name");
    if (!name || !dio_node_text(name))
        return;
    const dio_component *component = dio_same_key(kind, "component") ? dio_schema_component(schema, name->text) : NULL;
    const dio_type *type = dio_same_key(kind, "type") ? dio_schema_type(schema, name->text) : NULL;
    if (component) {
        type = component->value.type;
        add_use(work, USE_COMPONENT, name, 0, name->count, component)->declares = true;
        survey_components(work, value_under(body, "componentDependencies"));
        survey_components(work, value_under(body, "componentDependenciesInAncestors"));
        survey_value(work, type, value_under(body, "defaultValue"));
    }
    if (type) {
        survey_entries(work, type, value_under(body, "members"));
        survey_entries(work, type, value_under(body, "oneOf"));
    }
    survey_entries(work, NULL, value_under(body, "families"));
}

static void survey_documents(survey *work, const dio_node *node) {
    for (uint32_t i = 0; node->kind == DIO_NODE_LIST && i < node->count; i++)
        survey_documents(work, &node->items[i]);
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++)
        survey_declaration(work, node->entries[i].key.text, &node->entries[i].value);
}

void survey_declarations(survey *work, shelved_path found) {
    const dio_file *file = shelf_read(&work->game->library.files, found, &work->arena, DIO_NOWHERE, &work->ignored);
    const dio_node *documents =
        file ? dio_parse_all(&work->arena, file, dio_format_of(found.path), &work->ignored) : NULL;
    if (documents)
        survey_documents(work, documents);
}
