#include "../schema/registry.h"
#include "changes.h"

#include <stdlib.h>

static void write_entity(change_writer *output, dio_entity entity) {
    if (entity && is_current(output->library->world, entity))
        output->pack_id(output->context, entity);
    else
        pack_nil(output->out);
}

static void write_reference(void *data, const dio_node *reference) {
    change_writer *output = data;
    pack_map(output->out, 1);
    pack_string(output->out, "$entity");
    if (reference->style == DIO_HANDLE)
        write_entity(output, strtoull(reference->text, NULL, 10));
    else
        output->pack_given(output->context, reference->text);
}

void write_nodes(change_writer *output, const dio_node *root) {
    output->too_deep |= !pack_node(output->out, root, write_reference, output, output->depth);
}

// [nodes], or [nodes, file, line]: the file is where the paths in them start from.
static void write_document(change_writer *output, dio_document written) {
    const dio_node *root = dio_document_root(written);
    const dio_file *file = root->place.file && root->place.file->path ? root->place.file : NULL;
    pack_list(output->out, !written.block ? 0 : file ? 3 : 1);
    if (written.block)
        write_nodes(output, root);
    if (file) {
        pack_string(output->out, file->path);
        pack_integer(output->out, dio_place_line(root->place));
    }
}

static bool is_saved(const change_writer *output, const dio_field *field) {
    return output->style.everything || (field->can_save && field->type->kind != DIO_OPAQUE);
}

static void write_fields(change_writer *output, const dio_field *fields, uint32_t count, const char *value) {
    open_pack map = begin_pack(output->out);
    for (const dio_field *field = fields; field < fields + count; field++) {
        if (!is_saved(output, field))
            continue;
        pack_key(output->out, &map, field->declared.name);
        write_whole(output, field->type, value + field->offset);
    }
    end_map(output->out, map);
}

static void write_items(change_writer *output, const dio_type *element, const char *items, uint32_t count) {
    pack_list(output->out, count);
    for (size_t i = 0; i < count; i++)
        write_whole(output, element, items + i * element->size);
}

static void write_entries(change_writer *output, const dio_type *element, dio_map map) {
    pack_map(output->out, dio_map_count(map));
    for (uint32_t i = 0; i < dio_map_count(map); i++) {
        pack_string(output->out, dio_map_key(map, i));
        write_whole(output, element, dio_map_value(map, i));
    }
}

// The key under which this name finds the type again, or null.
static const char *key_that_finds(const dio_schema *schema, const dio_type *type, const char *name) {
    const dio_message *message = dio_schema_message(schema, name),
                      *to_systems = dio_schema_system_message(schema, name);
    const dio_step *step = dio_schema_step(schema, name);
    return message && message->value.type == type         ? "$message"
           : to_systems && to_systems->value.type == type ? "$system-message"
           : step && step->value.type == type             ? "$step"
           : dio_schema_type(schema, name) == type        ? "$type"
                                                          : NULL;
}

static bool shows_its_type(const basic_types *basic, const dio_type *type, const void *value) {
    if (type == basic->map)
        return !dio_map_count(*(const dio_map *)value) || *dio_map_key(*(const dio_map *)value, 0) != '$';
    return type == basic->boolean || type == basic->integer || type == basic->real || type == basic->string ||
           type == basic->list;
}

// What a later declaration hides is still found under its package's name.
static void write_type(change_writer *output, const dio_type *type) {
    const dio_schema *schema = output->library->schema;
    const char *name = type->declared.name, *key = key_that_finds(schema, type, name);
    dio_arena scratch = {0};
    if (!key && type->package)
        key = key_that_finds(schema, type, name = dio_arena_format(&scratch, "%s.%s", type->package, name));
    pack_string(output->out, key ? key : "$type");
    pack_string(output->out, name);
    dio_arena_free(&scratch);
}

static void write_any(change_writer *output, dio_any any) {
    const dio_type *type = dio_any_type(any);
    if (!type) {
        pack_nil(output->out);
        return;
    }
    if (type->kind == DIO_ENTITY) {
        pack_map(output->out, 1);
        pack_string(output->out, "$entity");
    } else if (!shows_its_type(&output->library->schema->basic, type, dio_any_value(any))) {
        pack_map(output->out, 2);
        write_type(output, type);
        pack_string(output->out, "$value");
    }
    write_whole(output, type, dio_any_value(any));
}

static void write_compound(change_writer *output, const dio_type *type, const void *value) {
    const dio_list *list = value;
    // C code can store any number in a choice.
    uint32_t chosen = type->kind == DIO_CHOICE ? *(const uint32_t *)value - 1 : 0;
    switch (type->kind) {
    case DIO_VECTOR:
    case DIO_COLOR: write_items(output, type->element, value, type->field_count); break;
    case DIO_LIST: write_items(output, type->element, dio_list_items(*list), dio_list_count(*list)); break;
    case DIO_MAP: write_entries(output, type->element, *(const dio_map *)value); break;
    case DIO_ANY: write_any(output, *(const dio_any *)value); break;
    case DIO_DOCUMENT: write_document(output, *(const dio_document *)value); break;
    case DIO_CHOICE:
        write_fields(output, type->fields + (chosen < type->field_count ? chosen : 0), chosen < type->field_count,
                     value);
        break;
    case DIO_OPTIONAL:
        if (*(const bool *)value)
            write_whole(output, type->element, (const char *)value + type->fields->offset);
        else
            pack_nil(output->out);
        break;
    default: write_fields(output, type->fields, type->field_count, value);
    }
}

void write_whole(change_writer *output, const dio_type *type, const void *value) {
    packer *out = output->out;
    if (is_float_vector(type)) {
        pack_floats(out, value, type->field_count);
        return;
    }
    switch (type->kind) {
    case DIO_BOOL: pack_bool(out, *(const bool *)value); return;
    case DIO_SIGNED:
    case DIO_UNSIGNED:
        if (type->kind == DIO_UNSIGNED && dio_value_integer(type, value) < 0)
            pack_unsigned(out, (uint64_t)dio_value_integer(type, value));
        else
            pack_integer(out, dio_value_integer(type, value));
        return;
    case DIO_REAL:
    case DIO_ANGLE:
    case DIO_DURATION:
        if (type->size == sizeof(float))
            pack_float(out, *(const float *)value);
        else
            pack_double(out, *(const double *)value);
        return;
    case DIO_STRING:
    case DIO_ASSET:
    case DIO_BLUEPRINT: pack_string(out, dio_string_text(*(const dio_string *)value)); return;
    case DIO_ENTITY: write_entity(output, *(const dio_entity *)value); return;
    case DIO_ENUM:
        if (*(const uint32_t *)value < type->enumerator_count)
            pack_string(out, type->enumerators[*(const uint32_t *)value].name);
        else
            pack_nil(out);
        return;
    case DIO_OPAQUE: pack_bytes(out, value, output->style.everything ? type->size : 0); return;
    default: break;
    }
    if (output->depth++ < DEEPEST_PACKING / 2) {
        write_compound(output, type, value);
    } else {
        output->too_deep = true;
        pack_nil(out);
    }
    output->depth--;
}

static bool write_patch(change_writer *output, const dio_type *type, const void *baseline, const void *live);

// Takes the key back unless there turns out to be a patch for it.
static inline void write_keyed_patch(change_writer *output, open_pack *map, char sign, const char *key,
                                     const dio_type *type, const void *baseline, const void *live) {
    size_t start = output->out->length;
    if (same_bytes(baseline, live, type->size))
        return;
    if (sign)
        pack_signed_text(output->out, sign, slice_of(key));
    else
        pack_string(output->out, key);
    if (write_patch(output, type, baseline, live))
        map->count++;
    else
        output->out->length = start;
}

// A map mostly has its keys where its baseline has.
static const void *find_near(dio_map map, uint32_t index, const char *key) {
    const char *there = dio_map_key(map, index);
    return there && strcmp(there, key) == 0 ? dio_map_value(map, index) : dio_map_find(map, key);
}

// With a null `live` the entry is gone.
static void patch_kept_entry(change_writer *output, open_pack *patch, const dio_type *type, dio_map baseline,
                             uint32_t index, const void *live) {
    size_t start = output->out->length;
    if (live && same_bytes(dio_map_value(baseline, index), live, type->element->size))
        return;
    if (is_thread_map(type))
        pack_thread_key(output->out, live ? '+' : '-', type, baseline, index);
    else
        pack_signed_text(output->out, live ? '+' : '-', slice_of(dio_map_key(baseline, index)));
    if (!live)
        pack_nil(output->out);
    if (!live || write_patch(output, type->element, dio_map_value(baseline, index), live))
        patch->count++;
    else
        output->out->length = start;
}

static void patch_entries(change_writer *output, open_pack *patch, const dio_type *type, dio_map baseline,
                          dio_map live) {
    // Read back, the keys that stay come first and as the baseline has them.
    bool in_order = true;
    for (uint32_t i = 0, kept = 0; i < dio_map_count(baseline); i++) {
        const void *value = find_near(live, kept, dio_map_key(baseline, i));
        if (value)
            in_order &= value == dio_map_value(live, kept++);
        patch_kept_entry(output, patch, type, baseline, i, value);
    }
    for (uint32_t i = 0; i < dio_map_count(live); i++)
        if (!find_near(baseline, i, dio_map_key(live, i))) {
            patch->count++;
            pack_signed_text(output->out, '=', slice_of(dio_map_key(live, i)));
            write_whole(output, type->element, dio_map_value(live, i));
        }
    if (in_order)
        return;
    pack_key(output->out, patch, "order");
    pack_list(output->out, dio_map_count(live));
    for (uint32_t i = 0; i < dio_map_count(live); i++)
        pack_string(output->out, dio_map_key(live, i));
}

bool is_blank_scalar(const dio_type *type, const void *value) {
    return type->kind < DIO_VECTOR && dio_value_equal(type, value, type->defaults);
}

static void write_field(change_writer *output, const dio_type *type, const void *baseline, const void *live) {
    if (output->style.with_authored) {
        pack_list(output->out, 3);
        pack_bool(output->out, is_blank_scalar(type, baseline));
        write_whole(output, type, baseline);
    }
    write_whole(output, type, live);
}

// A struct or a map gets its patch even if that is empty. Returns whether anything differs.
static bool write_patch(change_writer *output, const dio_type *type, const void *baseline, const void *live) {
    if (type->kind != DIO_STRUCT && type->kind != DIO_MAP) {
        bool differs = (type->kind != DIO_CHOICE && type->kind != DIO_OPTIONAL && !type->handle_count) ||
                       !dio_value_equal(type, baseline, live);
        if (differs)
            write_field(output, type, baseline, live);
        return differs;
    }
    open_pack patch = begin_pack(output->out);
    if (output->depth++ >= DEEPEST_PACKING / 2)
        output->too_deep = true;
    else if (type->kind == DIO_MAP)
        patch_entries(output, &patch, type, *(const dio_map *)baseline, *(const dio_map *)live);
    else
        for (const dio_field *field = type->fields; field < type->fields + type->field_count; field++)
            if (is_saved(output, field))
                write_keyed_patch(output, &patch, 0, field->declared.name, field->type,
                                  (const char *)baseline + field->offset, (const char *)live + field->offset);
    output->depth--;
    end_map(output->out, patch);
    return patch.count;
}

static const dio_component *component_named(const dio_schema *schema, const char *name) {
    const dio_component *component = dio_schema_component(schema, name);
    const dio_shorthand *shorthand = component ? NULL : dio_schema_shorthand(schema, name);
    return shorthand ? shorthand->component : component;
}

static bool is_named(const change_writer *output, dio_list list, const dio_component *component) {
    const dio_string *names = dio_list_items(list);
    for (uint32_t i = 0; i < dio_list_count(list); i++)
        if (component_named(output->library->schema, dio_string_text(names[i])) == component)
            return true;
    return false;
}

static bool is_wanted(const change_writer *output, const dio_component *component) {
    if (output->except &&
        (is_named(output, *output->except, component) || strcmp(component->qualified_name, "std.derived") == 0))
        return false;
    if (!output->only)
        return output->style.everything || component->value.type->kind != DIO_OPAQUE;
    if (is_named(output, *output->only, component))
        return true;
    // Threads go with the state, which is always saved; without them, what has been done once would be done again.
    return strcmp(component->qualified_name, "std.persisted") == 0 ||
           strcmp(component->qualified_name, "std.threads") == 0;
}

static void write_removal(change_writer *output, open_pack *changes, const dio_component *component) {
    changes->count++;
    pack_signed_text(output->out, '-', slice_of(component->qualified_name));
    pack_nil(output->out);
}

static void write_addition(change_writer *output, open_pack *changes, row_part added, part_list baseline,
                           part_list live) {
    const dio_field *whole = &added.component->value;
    pack_key(output->out, changes, added.component->qualified_name);
    if (whole->type->kind == DIO_STRUCT || whole->type->kind == DIO_MAP)
        write_patch(output, whole->type, whole->defaults, added.value);
    else
        write_field(output, whole->type, whole->defaults, added.value);
    // Reading it back would bring its dependencies.
    for (uint32_t i = 0; i < added.component->dependency_count; i++)
        if (!value_among(live.items, live.count, added.component->dependencies[i]) &&
            !value_among(baseline.items, baseline.count, added.component->dependencies[i]))
            write_removal(output, changes, added.component->dependencies[i]);
}

bool write_changes(change_writer *output, part_list baseline, part_list live) {
    open_pack changes = begin_pack(output->out);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < live.count; i++) {
        const row_part *part = &live.items[i];
        const dio_component *component = part->component;
        const void *before = value_among(baseline.items, baseline.count, component);
        kept += before != NULL;
        if (before && is_wanted(output, component))
            write_keyed_patch(output, &changes, '+', component->qualified_name, component->value.type, before,
                              part->value);
        else if (is_wanted(output, component))
            write_addition(output, &changes, *part, baseline, live);
    }
    for (uint32_t i = 0; kept < baseline.count && i < baseline.count; i++)
        if (!value_among(live.items, live.count, baseline.items[i].component) &&
            is_wanted(output, baseline.items[i].component))
            write_removal(output, &changes, baseline.items[i].component);
    end_map(output->out, changes);
    if (!changes.count)
        output->out->length = changes.start;
    return changes.count;
}
