// What the declarations say, for a property grid that knows no component by name.
#include "editor.h"

#include <diorama/properties.h>

#include <stdlib.h>
#include <string.h>

typedef struct survey {
    dio_game *game;
    dio_arena *arena;
    DIO_ARRAY(const dio_type *) types; // in the order of their keys
    dio_dictionary keys;
    dio_table indexes; // a type's address -> its index, from 1
} survey;

// Two types may have one name, as when a game's hides a built-in one.
static const char *key_of_type(survey *work, const dio_type *type) {
    dio_slot *index = dio_table_insert(&work->indexes, (uintptr_t)type);
    if (!index->number) {
        const char *key = type->declared.name ? type->declared.name : "";
        if (!*key || dio_dictionary_find(&work->keys, key, strlen(key)))
            key = dio_arena_format(work->arena, "%s#%u", key, work->types.count);
        dio_dictionary_insert(&work->keys, key, strlen(key));
        DIO_PUSH(&work->types, type);
        index->number = work->types.count;
    }
    return work->keys.words.items[index->number - 1].text;
}

static record describe_field(survey *work, const dio_field *field, const char *name) {
    record described = new_record(work->arena);
    put_text(&described, "name", name ? name : field->declared.name);
    put_text(&described, "type", key_of_type(work, field->type));
    put_text(&described, "display_name", field->declared.display_name);
    put_text(&described, "description", field->declared.description);
    const void *defaults = field->defaults ? field->defaults : field->type->defaults;
    put_node(&described, "default", dio_write_value(work->game, field->type, defaults, work->arena));
    dio_node range = dio_make_list(NULL, 0);
    dio_list_node_add(work->arena, &range, dio_make_number(work->arena, field->minimum));
    dio_list_node_add(work->arena, &range, dio_make_number(work->arena, field->maximum));
    put_node(&described, "range", field->has_range ? range : dio_make_null());
    put_flag(&described, "can_edit", field->can_edit);
    return described;
}

static dio_node describe_type(survey *work, const dio_type *type) {
    static const char *const kinds[] = {"bool",   "signed", "unsigned",  "real",   "angle",    "duration",
                                        "string", "asset",  "blueprint", "entity", "enum",     "vector",
                                        "color",  "struct", "choice",    "event",  "optional", "list",
                                        "map",    "any",    "document",  "opaque"};
    _Static_assert(DIO_COUNT(kinds) == DIO_OPAQUE + 1, "each kind has a name");
    record described = new_record(work->arena);
    dio_node fields = dio_make_list(NULL, 0), values = dio_make_list(NULL, 0);
    bool has_fields = type->kind == DIO_VECTOR || type->kind == DIO_STRUCT || type->kind == DIO_CHOICE;
    for (uint32_t i = 0; has_fields && i < type->field_count; i++)
        dio_list_node_add(work->arena, &fields, describe_field(work, &type->fields[i], NULL).node);
    for (uint32_t i = 0; i < type->enumerator_count; i++)
        dio_list_node_add(work->arena, &values, dio_make_string(work->arena, type->enumerators[i].name));
    put_text(&described, "kind", kinds[type->kind]);
    if (has_fields)
        put_node(&described, "fields", fields);
    if (type->kind == DIO_ENUM)
        put_node(&described, "values", values);
    if (type->element)
        put_text(&described, "element", key_of_type(work, type->element));
    return described.node;
}

static dio_node describe_component(survey *work, const dio_component *component) {
    record described = describe_field(work, &component->value, component->name);
    dio_node kinds = dio_make_list(NULL, 0), dependencies = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < component->kind_count; i++)
        dio_list_node_add(work->arena, &kinds, dio_make_string(work->arena, component->kinds[i]));
    for (uint32_t i = 0; i < component->dependency_count; i++)
        dio_list_node_add(work->arena, &dependencies, dio_make_string(work->arena, component->dependencies[i]->name));
    put_text(&described, "category", component->category);
    put_text(&described, "package", component->package);
    put_flag(&described, "implicit", component->implicit);
    put_node(&described, "attach_to", kinds);
    put_node(&described, "dependencies", dependencies);
    return described.node;
}

static dio_node list_declarations(const request *asked) {
    const dio_schema *schema = dio_game_schema(asked->game);
    dio_arena *arena = asked->arena;
    survey work = {.game = asked->game, .arena = arena};
    key_of_type(&work, dio_schema_type(schema, "std.game-settings"));
    dio_node components = dio_make_list(NULL, 0), messages = components, steps = components;
    for (uint32_t i = 0; dio_schema_component_at(schema, i); i++)
        dio_list_node_add(arena, &components, describe_component(&work, dio_schema_component_at(schema, i)));
    for (uint32_t i = 0; dio_schema_message_at(schema, i); i++)
        dio_list_node_add(arena, &messages, describe_field(&work, &dio_schema_message_at(schema, i)->value, NULL).node);
    for (uint32_t i = 0; dio_schema_step_at(schema, i); i++)
        dio_list_node_add(arena, &steps, describe_field(&work, &dio_schema_step_at(schema, i)->value, NULL).node);
    record result = new_record(arena), types = new_record(arena);
    // The list grows as it is gone through.
    for (uint32_t i = 0; i < work.types.count; i++) {
        dio_node described = describe_type(&work, work.types.items[i]);
        put_node(&types, work.keys.words.items[i].text, described);
    }
    put_node(&result, "components", components);
    put_node(&result, "types", types.node);
    put_node(&result, "messages", messages);
    put_node(&result, "steps", steps);
    free(work.types.items);
    dio_dictionary_free(&work.keys);
    dio_table_free(&work.indexes);
    return result.node;
}

const editor_method declaration_methods[] = {
    {{"declarations", list_declarations, 0, {{0}}}, 0},
    {{0}, 0},
};
