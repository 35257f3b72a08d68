// The JSON Schema of components: as keys, as bare names, and as the items of a list.
#include "../schema/registry.h"
#include "json_schema.h"

#include <string.h>

typedef bool name_test(const dio_schema *schema, const char *name);

// The component's names are its own, its former ones, and each of those after its package's. Null past the last.
static const char *name_at(schema_maker *maker, const dio_component *component, uint32_t index) {
    const dio_declared *declared = &component->value.declared;
    uint32_t count = declared->was_count + 1;
    if (index >= count * (component->package ? 2 : 1))
        return NULL;
    const char *name = index % count ? declared->was[index % count - 1] : declared->name;
    return index < count ? name : dio_arena_format(maker->arena, "%s.%s", component->package, name);
}

// Beside the forms of its type, a component may be given nothing at all, and `model` one part alone.
static dio_node component_schema(schema_maker *maker, const dio_component *component) {
    dio_node value = field_schema(maker, NULL, &component->value);
    if (component->value.type->kind == DIO_STRUCT || component->value.type->kind == DIO_MAP)
        return value;
    dio_node other = of_types(maker, "null object");
    set_node(maker, &other, "maxProperties", dio_make_integer(maker->arena, 0));
    if (component == maker->schema->model)
        other = value_schema(maker, component->value.type->element, NULL);
    return any_of(maker, value, other);
}

static void add_named(schema_maker *maker, key_set *keys, const char *name, bool offered, name_test *taken,
                      const dio_type *type, dio_node value) {
    const char *bare = dio_ends_with(name, "Component") ? dio_arena_string(maker->arena, name, strlen(name) - 9) : name;
    bool needs_suffix = taken && taken(maker->schema, bare);
    add_edits(
        maker, keys, name,
        (key_form){.offered = offered, .needs_suffix = needs_suffix, .tail = needs_suffix ? NULL : SUFFIX_PATTERN "?"},
        type, value);
}

void add_components(schema_maker *maker, key_set *keys, name_test *taken) {
    const dio_schema *schema = maker->schema;
    const dio_component *component;
    for (uint32_t i = 0; (component = dio_schema_component_at(schema, i)); i++) {
        dio_node value = component_schema(maker, component);
        const char *name;
        for (uint32_t j = 0; (name = name_at(maker, component, j)); j++)
            if (dio_schema_component(schema, name) == component)
                add_named(maker, keys, name, strcmp(name, component->name) == 0, taken, component->value.type, value);
    }
    const dio_shorthand *shorthand;
    for (uint32_t i = 0; (shorthand = dio_schema_shorthand_at(schema, i)); i++) {
        if (!dio_schema_shorthand(schema, shorthand->name))
            continue;
        dio_node value = field_schema(maker, shorthand->component->value.declared.name, shorthand->field);
        if (shorthand->field->type->kind == DIO_BOOL)
            value = any_of(maker, value, of_types(maker, "null"));
        add_named(maker, keys, shorthand->name, true, taken, shorthand->field->type, value);
    }
    const dio_type *behavior = dio_schema_type(schema, "std.behavior");
    if (!dio_schema_component(schema, "behavior"))
        add_named(maker, keys, "behavior", true, taken, behavior, value_schema(maker, behavior, NULL));
}

// Appends a pattern for the names that reach the component, each after a `|`.
static void add_names(schema_maker *maker, const dio_component *component, dio_text *out) {
    const char *name;
    for (uint32_t i = 0; (name = name_at(maker, component, i)); i++)
        if (dio_schema_component(maker->schema, name) == component)
            add_all_spellings(&(dio_declared){.name = name}, out);
}

dio_node component_name_schema(schema_maker *maker) {
    dio_node names = dio_make_list(NULL, 0);
    dio_text spellings = {0};
    add_spellings("behavior", &spellings);
    const dio_component *component;
    for (uint32_t i = 0; (component = dio_schema_component_at(maker->schema, i)); i++) {
        dio_list_node_add(maker->arena, &names, dio_make_string(maker->arena, component->name));
        add_names(maker, component, &spellings);
    }
    for (uint32_t i = 0; dio_schema_shorthand_at(maker->schema, i); i++)
        add_all_spellings(&(dio_declared){.name = dio_schema_shorthand_at(maker->schema, i)->name}, &spellings);
    const char *pattern = dio_arena_format(maker->arena, "[-+]?(?:%s)", spellings.bytes);
    dio_text_free(&spellings);
    return words_schema(maker, map_of(maker, "enum", names), pattern, "the name of a component");
}

// `names` is a pattern for the key that has no value. The keys beside it make up a value of the type.
static void add_beside(schema_maker *maker, dio_node *options, dio_text *names, const dio_type *type) {
    const char *pattern = dio_arena_format(maker->arena, "^\\+?(?:%s)$", dio_text_string(names));
    dio_text_free(names);
    bool has_fields = type->kind >= DIO_VECTOR && type->kind <= DIO_CHOICE && type->field_count;
    if (!has_fields && type->kind != DIO_MAP && type->kind != DIO_ANY && type->kind != DIO_EVENT)
        return;
    dio_node nothing = map_of(maker, pattern, of_types(maker, "null"));
    dio_node lacking = map_of(maker, "not", map_of(maker, "pattern", dio_make_string(maker->arena, pattern)));
    dio_node option = map_of(maker, "not", map_of(maker, "propertyNames", lacking));
    if (has_fields && type->kind != DIO_COLOR) {
        key_set keys = {dio_make_map(NULL, 0), nothing};
        add_fields(maker, &keys, type, NULL);
        close_keys(maker, &option, keys);
    } else {
        set_node(maker, &option, "patternProperties", nothing);
    }
    dio_list_node_add(maker->arena, options, option);
}

dio_node fields_beside_schema(schema_maker *maker) {
    dio_node options = dio_make_list(NULL, 0);
    dio_text names = {0};
    const dio_component *component;
    for (uint32_t i = 0; (component = dio_schema_component_at(maker->schema, i)); i++) {
        add_names(maker, component, &names);
        add_beside(maker, &options, &names, component->value.type);
    }
    const dio_shorthand *shorthand;
    for (uint32_t i = 0; (shorthand = dio_schema_shorthand_at(maker->schema, i)); i++) {
        add_spellings(shorthand->name, &names);
        add_beside(maker, &options, &names, shorthand->field->type);
    }
    add_spellings("behavior", &names);
    add_beside(maker, &options, &names, dio_schema_type(maker->schema, "std.behavior"));
    dio_node schema = of_types(maker, "object");
    set_node(maker, &schema, "minProperties", dio_make_integer(maker->arena, 2));
    set_node(maker, &schema, "anyOf", options);
    return schema;
}
