// A path is looked for from the file in which it stands, so one that moves to another file is spelt from the root.
#include "extraction.h"

#include <diorama/properties.h>

const char *lasting_asset_name(extraction *work, const char *name, const dio_file *holder) {
    size_t length = strcspn(name, "#");
    const char *path = dio_arena_format(&work->arena, "%s%.*s", holder ? "" : "/", (int)length, name);
    const char *found = length ? dio_find_asset(work->game, path, holder) : NULL;
    return found ? dio_arena_format(&work->arena, "/%s%s", found, name + length) : name;
}

const char *lasting_blueprint_name(extraction *work, const char *name, const dio_file *holder) {
    dio_diagnostics ignored = {0};
    dio_node node = dio_make_string(&work->arena, name);
    bool missing = false;
    const blueprint *found = *name ? find_live_blueprint(work->game, name, holder, &ignored) : NULL;
    // A template node is found by its bare name only from its own file.
    const blueprint *anywhere = found && found->kind != BLUEPRINT_NODE && *name != '.' && *name != '#'
                                    ? find_quietly(&work->game->library, (whereabouts){0}, &node, &missing)
                                    : NULL;
    dio_diagnostics_free(&ignored);
    if (!found || found == anywhere)
        return name;
    if (!found->binding)
        return found->address;
    dio_report(work->diagnostics, DIO_MISFIT, DIO_NOWHERE,
               "the template node '%s' takes parameters from its file, whose values the blueprint cannot keep",
               found->name);
    return dio_arena_format(&work->arena, "/%s#%s", found->file->path, found->name);
}

// The type of a step's argument, where that may hold a path or an entity; or null.
static const dio_type *argument_type(const extraction *work, const char *step) {
    const dio_schema *schema = work->game->schema;
    const dio_step *declared = dio_schema_step(schema, step);
    step += dio_starts_with(step, "std.") ? strlen("std.") : 0;
    if (declared)
        return declared->value.type;
    if (dio_same_key(step, "spawn") || dio_same_key(step, "attach") || dio_same_key(step, "detach"))
        return dio_schema_type(schema, "std.blueprint");
    if (dio_same_key(step, "on") || dio_same_key(step, "destroy"))
        return dio_schema_type(schema, "std.entity");
    return dio_same_key(step, "call") ? dio_schema_type(schema, "std.asset") : NULL;
}

static const dio_type *property_type(const extraction *work, const char *property) {
    dio_diagnostics ignored = {0};
    dio_field field;
    bool known = dio_check_property(work->game, property, DIO_NOWHERE, &field, &ignored);
    dio_diagnostics_free(&ignored);
    return known ? field.type : NULL;
}

// What a node in a document is: steps, the properties of a `set`, or else a value whose type may be known.
typedef struct role {
    bool is_steps, is_properties;
    const dio_type *type;
    bool has_target; // it lies in the argument of a step that is `on` some entity
} role;

static role role_in_map(const extraction *work, role outer, const char *key) {
    if (outer.is_steps)
        return (role){dio_same_key(key, "do") || dio_same_key(key, "else"), dio_same_key(key, "set"),
                      .type = argument_type(work, key)};
    if (outer.is_properties || !outer.type)
        return (role){.type = outer.is_properties ? property_type(work, key) : NULL};
    if (outer.type->kind == DIO_BLUEPRINT)
        return (role){.type = dio_same_key(key, "blueprint") ? outer.type : NULL};
    const dio_field *field = dio_type_field(outer.type, key);
    return (role){.type = field ? field->type : outer.type->element};
}

static role role_in_list(role outer, uint32_t index) {
    if (!outer.type)
        return outer;
    return (role){.type = index < outer.type->field_count ? outer.type->fields[index].type : outer.type->element};
}

static dio_node copy_scalar(extraction *work, const dio_node *node, role own) {
    const char *text = node->text;
    const dio_type *type = own.type;
    while (type && type->field_count)
        type = type->fields->type;
    bool is_entity = own.is_steps || (type && type->kind == DIO_ENTITY);
    const char *id = node->style == DIO_ID ? text : is_entity ? spelt_member(work, text) : NULL;
    if (id)
        return file_step_entity(work, id,
                                !is_entity       ? READ_UNTYPED
                                : own.has_target ? READ_FROM_TARGET
                                                 : READ_FROM_SELF);
    if (type && node->place.file && *text != '=')
        text = type->kind == DIO_ASSET       ? lasting_asset_name(work, text, node->place.file)
               : type->kind == DIO_BLUEPRINT ? lasting_blueprint_name(work, text, node->place.file)
                                             : text;
    dio_node copy = file_text(work, text);
    copy.style = node->style;
    return copy;
}

static dio_node copy_node(extraction *work, const dio_node *node, role own) {
    if (own.type && own.type->kind == DIO_OPTIONAL)
        own.type = own.type->element;
    if (node->kind == DIO_NODE_SCALAR)
        return copy_scalar(work, node, own);
    if (node->kind != DIO_NODE_MAP && node->kind != DIO_NODE_LIST)
        return *node;
    dio_node copy = {.kind = node->kind};
    for (uint32_t i = 0; i < node->count; i++) {
        const char *key = node->kind == DIO_NODE_MAP ? node->entries[i].key.text : NULL;
        role inner = key ? role_in_map(work, own, key) : role_in_list(own, i);
        inner.has_target =
            key && own.is_steps ? dio_node_find_key(node, "on") && !dio_same_key(key, "on") : own.has_target;
        if (key)
            add_file_entry(work, &copy, "", key, copy_node(work, &node->entries[i].value, inner));
        else
            dio_list_node_add(&work->arena, &copy, copy_node(work, &node->items[i], inner));
    }
    return copy;
}

dio_node file_document(extraction *work, const dio_node *node) {
    return copy_node(work, node, (role){.is_steps = true});
}
