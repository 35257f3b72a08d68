// Completing types: where each field lies, which bytes are handles, and what the defaults are.
#include "reader.h"
#include "registry.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_VALUE = 1 << 16, DEEPEST_TYPE = DIO_MAX_DOCUMENT_DEPTH };

type_record *type_create(dio_schema *schema, dio_kind kind, const char *name, uint32_t field_count) {
    type_record *record = dio_arena_allocate(&schema->arena, sizeof *record);
    record->fields = dio_arena_allocate(&schema->arena, field_count * sizeof *record->fields);
    record->written_defaults = dio_arena_allocate(&schema->arena, field_count * sizeof *record->written_defaults);
    record->type =
        (dio_type){.declared.name = name, .kind = kind, .fields = record->fields, .field_count = field_count};
    for (uint32_t i = 0; i < field_count; i++)
        record->fields[i].can_save = record->fields[i].can_edit = record->fields[i].can_clone = true;
    DIO_PUSH(&schema->records, record);
    return record;
}

static type_record *record_of(const dio_type *type) {
    return (type_record *)type;
}

static uint32_t aligned(uint32_t offset, uint32_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

static bool is_handle(dio_kind kind) {
    return kind == DIO_STRING || kind == DIO_ASSET || kind == DIO_BLUEPRINT ||
           (kind >= DIO_LIST && kind <= DIO_DOCUMENT);
}

static void list_handles(dio_schema *schema, dio_type *type) {
    type->handle_count = is_handle(type->kind);
    for (uint32_t i = 0; i < type->field_count; i++)
        type->handle_count += type->fields[i].type->handle_count;
    uint32_t *handles = dio_arena_allocate(&schema->arena, type->handle_count * sizeof *handles);
    type->handles = handles;
    for (uint32_t i = 0; i < type->field_count; i++)
        for (uint32_t j = 0; j < type->fields[i].type->handle_count; j++)
            *handles++ = type->fields[i].offset + type->fields[i].type->handles[j];
}

static void lay_out(dio_schema *schema, type_record *record, int depth, dio_diagnostics *diagnostics);

// Whether a field's type can be placed at `end`. If it cannot, that is reported.
static bool prepare_field(dio_schema *schema, const dio_type *owner, const dio_field *field, uint32_t end, int depth,
                          dio_diagnostics *diagnostics) {
    dio_place place = field->declared.place.file ? field->declared.place : field->type->declared.place;
    if (record_of(field->type)->progress == TYPE_LAYING_OUT) {
        dio_diagnostic *fault = dio_report(diagnostics, DIO_CYCLE, place, "a cycle of types: %s contains %s again",
                                           owner->declared.name, field->type->declared.name);
        dio_hint(diagnostics, fault, "a type can hold itself only in a list or a map");
        return false;
    }
    if (depth == DEEPEST_TYPE) {
        dio_report(diagnostics, DIO_OVER_LIMIT, place, "types nest deeper than the limit of %d levels", DEEPEST_TYPE);
        return false;
    }
    lay_out(schema, record_of(field->type), depth + 1, diagnostics);
    if (end + field->type->size <= LARGEST_VALUE)
        return true;
    dio_report(diagnostics, DIO_OVER_LIMIT, place, "%s is larger than the limit of 64 KiB", owner->declared.name);
    return false;
}

static void lay_out(dio_schema *schema, type_record *record, int depth, dio_diagnostics *diagnostics) {
    if (record->progress != TYPE_DECLARED)
        return;
    record->progress = TYPE_LAYING_OUT;
    dio_type *type = &record->type;
    // A type without fields has its size already.
    if (type->kind == DIO_CHOICE)
        type->size = type->alignment = sizeof(int32_t);
    else if (type->kind == DIO_OPTIONAL)
        type->size = sizeof(bool);
    if (!type->alignment)
        type->alignment = 1;
    for (uint32_t i = 0; i < type->field_count; i++) {
        dio_field *field = &record->fields[i];
        if (!prepare_field(schema, type, field, type->size, depth, diagnostics)) {
            field->type = schema->basic.any;
            record->written_defaults[i] = NULL;
        }
        field->offset = aligned(type->size, field->type->alignment);
        type->size = field->offset + field->type->size;
        if (type->alignment < field->type->alignment)
            type->alignment = field->type->alignment;
    }
    type->size = aligned(type->size, type->alignment);
    list_handles(schema, type);
    type->defaults = dio_arena_allocate(&schema->arena, type->size);
    record->progress = TYPE_LAID_OUT;
}

// Halley pastes a default into C++, so it may be `Vector2f(1, 2)`, `{1, 2}`, `{}` or `std::nullopt`. Returns the list
// of the arguments, the one argument, or null for none; and anything else as it is.
static const dio_node *without_constructor(dio_arena *arena, const dio_type *type, const dio_node *written) {
    if (written->kind != DIO_NODE_SCALAR || !written->count || (type->kind >= DIO_STRING && type->kind <= DIO_ENTITY) ||
        type->kind >= DIO_ANY)
        return written;
    const char *text = written->text, *at = text + strcspn(text, "({="), *last = text + written->count - 1;
    if (type->kind == DIO_OPTIONAL && strcmp(text, "std::nullopt") == 0)
        return NULL;
    if (type->kind == DIO_OPTIONAL && strcmp(text, "{}") != 0)
        return without_constructor(arena, type->element, written);
    if ((*at != '(' || *last != ')') && (*at != '{' || *last != '}'))
        return written;
    dio_node list = dio_make_list(NULL, 0);
    while ((at += 1 + strspn(at + 1, " ")) < last) {
        const char *end = strchr(at, ',') ? strchr(at, ',') : last;
        dio_node argument = *written;
        argument.count = (uint32_t)(end - at);
        argument.text = dio_arena_string(arena, at, argument.count);
        dio_list_node_add(arena, &list, argument);
        at = end;
    }
    list.place = written->place;
    if (list.count == 1 && type->kind < DIO_VECTOR)
        return list.items;
    return list.count ? dio_arena_copy(arena, &list, sizeof list) : NULL;
}

void field_read_defaults(dio_schema *schema, dio_field *field, void *defaults, const dio_node *written,
                         dio_diagnostics *diagnostics) {
    dio_value_copy(field->type, defaults, field->type->defaults);
    field->defaults = field->type->defaults;
    written = written ? without_constructor(&schema->arena, field->type, written) : NULL;
    // What the constructor of an opaque type would make of its default is not ours to know.
    if (written && field->type->kind != DIO_OPAQUE) {
        reader input = {.schema = schema, .diagnostics = diagnostics, .authored = true};
        read_edit(&input, field, defaults, EDIT_REPLACE, written, written->place);
    }
    field->defaults = defaults;
}

static void fill_defaults(dio_schema *schema, type_record *record, int depth, dio_diagnostics *diagnostics) {
    if (record->progress == TYPE_FILLED || depth > 2 * DEEPEST_TYPE)
        return;
    record->progress = TYPE_FILLED;
    const dio_type *type = &record->type;
    if (type->element)
        fill_defaults(schema, record_of(type->element), depth + 1, diagnostics);
    if (type->entry)
        fill_defaults(schema, record_of(type->entry), depth + 1, diagnostics);
    for (uint32_t i = 0; i < type->field_count; i++) {
        dio_field *field = &record->fields[i];
        fill_defaults(schema, record_of(field->type), depth + 1, diagnostics);
        field_read_defaults(schema, field, (char *)type->defaults + field->offset, record->written_defaults[i],
                            diagnostics);
    }
    if (type->kind == DIO_COLOR)
        ((dio_color *)type->defaults)->a = 1;
}

static bool holds_entities(const dio_type *type) {
    bool found = type->kind == DIO_ENTITY || type->kind == DIO_ANY || (type->element && type->element->has_entities);
    for (uint32_t i = 0; i < type->field_count; i++)
        found |= type->fields[i].type->has_entities;
    return found;
}

void types_complete(dio_schema *schema, dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; i < schema->records.count; i++)
        lay_out(schema, schema->records.items[i], 0, diagnostics);
    // Types can hold each other through lists, so this spreads until nothing changes.
    for (bool spread = true; spread;) {
        spread = false;
        for (uint32_t i = 0; i < schema->records.count; i++) {
            dio_type *type = &schema->records.items[i]->type;
            if (!type->has_entities && holds_entities(type))
                spread = type->has_entities = true;
        }
    }
    for (uint32_t i = 0; i < schema->records.count; i++)
        fill_defaults(schema, schema->records.items[i], 0, diagnostics);
    // A map's entry may have been filled while its element, which holds the map, was only half done.
    for (uint32_t i = 0; i < schema->records.count; i++) {
        const dio_type *map = &schema->records.items[i]->type;
        if (map->entry && map->entry->fields[1].type == map->element)
            dio_value_assign(map->element, (void *)map->entry->fields[1].defaults, map->element->defaults);
    }
}
