// Values as a person would write them in a blueprint, without what the defaults say.
#include "extraction.h"

#include <diorama/properties.h>

dio_node file_text(extraction *work, const char *text) {
    dio_text escaped = {0};
    for (const char *at = text; *at; at++) {
        dio_text_append(&escaped, "$", at[0] == '$' && at[1] == '(');
        dio_text_put(&escaped, *at);
    }
    dio_node node = dio_make_string(&work->arena, dio_text_string(&escaped));
    dio_text_free(&escaped);
    return node;
}

void add_file_entry(extraction *work, dio_node *map, const char *sign, const char *name, dio_node value) {
    dio_map_node_add(&work->arena, map, dio_arena_format(&work->arena, "%s%s", sign, file_text(work, name).text),
                     value);
}

uint32_t file_field_count(const extraction *work, const dio_type *type) {
    return type == work->thread_type ? 1 : type->field_count;
}

bool is_passing_thread(const extraction *work, const dio_type *element, const char *key) {
    return element == work->thread_type && *key == '~';
}

static void add_field(extraction *work, dio_node *map, const dio_field *field, const char *value,
                      const char *defaults) {
    add_file_entry(work, map, "", field->declared.name,
                   file_value(work, field->type, value + field->offset, defaults + field->offset));
}

static bool is_default(const dio_field *field, const char *value, const char *defaults) {
    return field->type->kind == DIO_OPAQUE || !field->can_clone ||
           dio_value_equal(field->type, value + field->offset, defaults + field->offset);
}

// What a `ref` named has been filled in, so the name is kept only where a spawn is going to find it.
static dio_node file_struct(extraction *work, const dio_type *type, const char *value, const char *defaults) {
    const dio_field *ref = type->takes_resource ? dio_type_field(type, "ref") : NULL;
    const scene_context *current = work->game->library.default_scene;
    bool keeps_ref = ref && current &&
                     dio_node_find(current->resources, dio_string_text(*(const dio_string *)(value + ref->offset)));
    dio_node map = dio_make_map(NULL, 0);
    for (const dio_field *field = type->fields; field < type->fields + file_field_count(work, type); field++)
        if (keeps_ref || (field != ref && !is_default(field, value, defaults)))
            add_field(work, &map, field, value, defaults);
    return map;
}

static dio_node file_items(extraction *work, const dio_type *element, const char *items, uint32_t count) {
    dio_node list = dio_make_list(NULL, 0);
    for (size_t i = 0; i < count; i++)
        dio_list_node_add(&work->arena, &list, file_value(work, element, items + i * element->size, element->defaults));
    return list;
}

static dio_node add_entries(extraction *work, dio_node node, const dio_type *element, dio_map map) {
    for (uint32_t i = 0; i < dio_map_count(map); i++)
        if (!is_passing_thread(work, element, dio_map_key(map, i)))
            add_file_entry(work, &node, key_needs_sign(dio_map_key(map, i)) ? "+" : "", dio_map_key(map, i),
                           file_value(work, element, dio_map_value(map, i), element->defaults));
    return node;
}

static dio_node file_event(extraction *work, const dio_type *type, const dio_event_data *event) {
    dio_node map = dio_make_map(NULL, 0);
    add_field(work, &map, type->fields, (const char *)event, type->defaults);
    return add_entries(work, map, type->fields[1].type->element, event->data);
}

// No type says how it is to be read, so its spelling must.
static dio_node file_any(extraction *work, dio_any any) {
    const dio_type *type = dio_any_type(any);
    if (!type)
        return dio_make_null();
    dio_node node = file_value(work, type, dio_any_value(any), type->defaults);
    if (node.kind == DIO_NODE_SCALAR && type->kind == DIO_ENTITY) {
        dio_node marked = dio_make_map(NULL, 0);
        dio_map_node_add(&work->arena, &marked, ENTITY_KEY, node);
        return marked;
    }
    if (node.kind == DIO_NODE_SCALAR && type->kind == DIO_REAL && !strpbrk(node.text, ".eE")) {
        node.text = dio_arena_format(&work->arena, "%s.0", node.text);
        node.count += 2;
    }
    return node;
}

static dio_node file_choice(extraction *work, const dio_type *type, const void *value) {
    int32_t chosen = *(const int32_t *)value;
    dio_node map = dio_make_map(NULL, 0);
    if (chosen < 1 || (uint32_t)chosen > type->field_count)
        return dio_make_null();
    add_field(work, &map, &type->fields[chosen - 1], value, type->defaults);
    return map;
}

dio_node file_value(extraction *work, const dio_type *type, const void *value, const void *defaults) {
    const dio_string *string = value;
    const dio_list *list = value;
    uint32_t count = type->field_count;
    switch (type->kind) {
    case DIO_STRING: return file_text(work, dio_string_text(*string));
    case DIO_ASSET: return file_text(work, lasting_asset_name(work, dio_string_text(*string), NULL));
    case DIO_BLUEPRINT: return file_text(work, lasting_blueprint_name(work, dio_string_text(*string), NULL));
    case DIO_ENTITY: return file_entity(work, *(const dio_entity *)value);
    case DIO_VECTOR:
        while (count > 2 && is_default(&type->fields[count - 1], value, defaults))
            count--;
        return file_items(work, type->element, value, count);
    case DIO_STRUCT: return file_struct(work, type, value, defaults);
    case DIO_CHOICE: return file_choice(work, type, value);
    case DIO_EVENT: return dio_string_length(*string) ? file_event(work, type, value) : dio_make_null();
    case DIO_OPTIONAL:
        return *(const bool *)value ? file_value(work, type->element, (const char *)value + type->fields->offset,
                                                 (const char *)defaults + type->fields->offset)
                                    : dio_make_null();
    case DIO_LIST: return file_items(work, type->element, dio_list_items(*list), dio_list_count(*list));
    case DIO_MAP: return add_entries(work, dio_make_map(NULL, 0), type->element, *(const dio_map *)value);
    case DIO_ANY: return file_any(work, *(const dio_any *)value);
    case DIO_DOCUMENT: return file_document(work, dio_document_root(*(const dio_document *)value));
    default: return dio_write_value(work->game, type, value, &work->arena);
    }
}
