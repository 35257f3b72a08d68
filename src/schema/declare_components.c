// `component` declarations.
#include "declaring.h"

#include <stdlib.h>

// Notes what the name and the former names will hide. Returns whether that may be a component.
static bool note_hiding(declarer *batch, const dio_declared *declared) {
    const dio_schema *schema = batch->schema;
    bool hides = false;
    for (uint32_t i = 0; i <= declared->was_count; i++) {
        const char *name = i ? declared->was[i - 1] : declared->name, *what = i ? "the former name" : "component";
        const dio_component *hidden = dio_schema_component(schema, name);
        hides |= hidden != NULL;
        if (hidden && hidden->package && hidden->package != batch->package)
            dio_report(batch->diagnostics, DIO_HIDDEN_NAME, declared->place,
                       "%s '%s' hides a built-in component, which stays reachable as %s", what, name,
                       hidden->qualified_name);
        else if (schema->shorthands[0].name && dio_schema_shorthand(schema, name))
            dio_report(batch->diagnostics, DIO_HIDDEN_NAME, declared->place, "%s '%s' hides the shorthand of that name",
                       what, name);
    }
    return hides;
}

static bool read_storage(declarer *batch, const dio_node *body) {
    const char *storage = declared_text(batch, body, "storage");
    if (storage && !dio_same_key(storage, "sparse") && !dio_same_key(storage, "table"))
        dio_report_expected(batch->diagnostics, value_under(body, "storage"), "'table' or 'sparse'");
    return storage && dio_same_key(storage, "sparse");
}

static bool create_component(declarer *batch, declaration *entry) {
    dio_schema *schema = batch->schema;
    const char *name = entry->declared.name;
    dio_component *component = entry->made = dio_arena_allocate(&schema->arena, sizeof *component);
    bool hides = note_hiding(batch, &entry->declared);
    if (!claim_names(batch, "component", &schema->component_names, entry))
        return false;
    *component = (dio_component){
        .index = schema->components.count,
        .value = {.declared = entry->declared,
                  .can_edit = declared_flag(batch, entry->body, "canEdit", true),
                  .can_save = declared_flag(batch, entry->body, "canSave", true)},
        .name = name,
        .qualified_name = batch->package ? dio_arena_format(&schema->arena, "%s.%s", batch->package, name) : name,
        .package = batch->package,
        .category = declared_text(batch, entry->body, "category"),
        .on_attach = declared_function(batch, entry->body, "onAttach"),
        .on_detach = declared_function(batch, entry->body, "onDetach"),
        .on_change = declared_function(batch, entry->body, "onChange"),
        .sparse = read_storage(batch, entry->body),
        .implicit = declared_flag(batch, entry->body, "implicit", false)};
    component->kinds = declared_names(batch, entry->body, "attach-to", &component->kind_count);
    DIO_PUSH(&schema->components, component);
    for (uint32_t i = 0; hides && i < schema->components.count; i++) {
        dio_component *other = schema->components.items[i];
        if (dio_schema_component(schema, other->name) != other)
            other->name = other->qualified_name;
    }
    return true;
}

static void connect_dependencies(declarer *batch, dio_component *component, const dio_node *written) {
    const dio_node *names = NULL;
    uint32_t count = written ? dio_node_several(written, &names) : 0;
    const dio_component **found = dio_arena_allocate(&batch->schema->arena, count * sizeof *found);
    component->dependencies = found;
    for (uint32_t i = 0; i < count; i++) {
        if (!dio_node_text(&names[i]))
            dio_report_expected(batch->diagnostics, &names[i], "the name of a component");
        else if ((found[component->dependency_count] = dio_schema_component(batch->schema, names[i].text)))
            component->dependency_count++;
        else
            dio_report_unknown_component(batch->diagnostics, batch->schema, names[i].text, names[i].place);
    }
}

static void connect_component(declarer *batch, declaration *entry) {
    static const char *const only_with_type[] = {"defaultValue", "range"};
    dio_component *component = entry->made;
    const dio_node *type = value_under(entry->body, "type"), *members = value_under(entry->body, "members");
    if (type && members)
        dio_report(batch->diagnostics, DIO_MISPLACED_KEY, type->place, "a component has 'type' or 'members', not both");
    if (type) {
        component->value.type = type_parse(batch->schema, type, batch->diagnostics);
        read_range(batch, entry->body, &component->value);
    } else {
        type_record *record = create_struct(batch, entry, DIO_STRUCT, "members");
        read_members(batch, record, members);
        component->value.type = &record->type;
    }
    for (size_t i = 0; !type && i < DIO_COUNT(only_with_type); i++) {
        const dio_entry *misplaced = dio_node_find_key(entry->body, only_with_type[i]);
        if (misplaced)
            dio_report(batch->diagnostics, DIO_MISPLACED_KEY, misplaced->key.place,
                       "'%s' belongs on a member, unless the component has a 'type'", misplaced->key.text);
    }
    connect_dependencies(batch, component, value_under(entry->body, "componentDependencies"));
}

// Adds the dependencies of its dependencies, so that no user of the list needs to recurse. They may form a ring.
static void close_dependencies(dio_schema *schema, dio_component *component) {
    DIO_ARRAY(const dio_component *) all = {0};
    dio_table seen = {0};
    DIO_PUSH(&all, component);
    dio_table_insert(&seen, component->index)->number = 1;
    for (uint32_t i = 0; i < all.count; i++) {
        const dio_component *user = all.items[i];
        for (uint32_t j = 0; j < user->dependency_count; j++)
            if (!dio_table_insert(&seen, user->dependencies[j]->index)->number++)
                DIO_PUSH(&all, user->dependencies[j]);
    }
    component->dependency_count = all.count - 1;
    component->dependencies = dio_arena_copy(&schema->arena, all.items + 1, (all.count - 1) * sizeof *all.items);
    dio_table_free(&seen);
    free(all.items);
}

static void finish_component(declarer *batch, declaration *entry) {
    dio_component *component = entry->made;
    component->size = component->value.type->size;
    field_read_defaults(batch->schema, &component->value, dio_arena_allocate(&batch->schema->arena, component->size),
                        value_under(entry->body, "type") ? value_under(entry->body, "defaultValue") : NULL,
                        batch->diagnostics);
    if (component->dependency_count)
        close_dependencies(batch->schema, component);
}

static const char *const keys[] = {"name",
                                   "members",
                                   "type",
                                   "defaultValue",
                                   "range",
                                   "was",
                                   "attach-to",
                                   "componentDependencies",
                                   "onAttach",
                                   "onDetach",
                                   "onChange",
                                   "storage",
                                   "implicit",
                                   "canSave",
                                   "canEdit",
                                   "description",
                                   "comment",
                                   "displayName",
                                   "category",
                                   "customImplementation",
                                   "componentDependenciesInAncestors",
                                   "generate",
                                   NULL};
const declaration_kind component_declarations = {"component", keys, create_component, connect_component,
                                                 finish_component};
