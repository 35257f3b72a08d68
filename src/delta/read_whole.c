// Reading one packed value. One that was packed from the same type is copied exactly; any other is read as it would be
// from a file, which is how a field may change its type.
#include "../schema/registry.h"
#include "changes.h"

#include <math.h>

static const char *terminated(change_reader *input, slice text) {
    return dio_arena_string(&input->scratch, text.text, text.length);
}

const dio_field *find_packed_field(change_reader *input, const dio_type *type, slice name, const dio_field **expected) {
    for (const dio_field *field = *expected; field && field < type->fields + type->field_count; field++)
        if (strncmp(field->declared.name, name.text, name.length) == 0 && strlen(field->declared.name) == name.length) {
            *expected = field + 1;
            return field;
        }
    const dio_field *found = dio_type_field(type, terminated(input, name));
    if (!found)
        input->reason = dio_arena_format(&input->scratch, "'%s' has no field '%s' any more", type->declared.name,
                                         terminated(input, name));
    return found;
}

static dio_entity read_entity(change_reader *input, slice id) {
    dio_entity found = 0;
    if (id.length && !input->find_entity(input->context, id, &found))
        input->reason = dio_arena_format(&input->scratch, "there is no entity '%s' any more", terminated(input, id));
    return found;
}

static bool read_as_from_file(change_reader *input, const dio_type *type, void *value, packed *at) {
    packed inner = packed_find(*at, "$value"), start = inner ? inner : *at;
    *at = skip(*at);
    dio_node node = unpack_node(&start, DIO_NOWHERE, &input->scratch, input->depth);
    dio_diagnostics faults = {0};
    editor edits = make_editor(input->library, NULL, &faults);
    reader from_file = make_reader(&edits, false);
    from_file.unbounded = true;
    void *defaults = dio_arena_copy(&input->scratch, value, type->size);
    value_retain(type, defaults, 1);
    read_edit(&from_file, &(dio_field){.declared.name = "the value", .type = type, .defaults = defaults}, value,
              EDIT_REPLACE, &node, DIO_NOWHERE);
    resolve_live(input->library, input->entity, type, value, DIO_NOWHERE, NULL);
    bool fits = !faults.failures;
    if (!fits)
        input->reason = dio_arena_format(
            &input->scratch, "%s", faults.list.count ? faults.list.items[0]->remark.message : "it is of another type");
    dio_value_release(type, defaults);
    dio_arena_free(&edits.scratch);
    dio_diagnostics_free(&faults);
    return fits;
}

static bool fits_integer(const dio_type *type, token read) {
    if (read.kind == TOKEN_HUGE)
        return type->kind == DIO_UNSIGNED && type->size == sizeof(uint64_t);
    if (read.kind != TOKEN_INTEGER || (type->kind == DIO_UNSIGNED && read.integer < 0))
        return false;
    uint32_t bits = 8 * type->size - (type->kind == DIO_SIGNED);
    return bits >= 63 || (read.integer < (int64_t)1 << bits && read.integer >= -((int64_t)1 << bits));
}

static void read_document(change_reader *input, dio_document *written, packed start) {
    packed parts[3] = {0};
    walk item = walk_of(start, TOKEN_LIST);
    for (size_t i = 0; i < DIO_COUNT(parts) && walk_on(&item); i++)
        parts[i] = item.value;
    block_release(written->block);
    written->block = NULL;
    if (!parts[0])
        return;
    dio_place place = {.file = parts[1] ? input->find_file(input->context, packed_string(parts[1], &input->scratch))
                                        : NULL};
    uint64_t line = packed_number(parts[2]);
    if (place.file && place.file->line_starts && line && line <= place.file->line_count)
        place.start = place.end = place.file->line_starts[line - 1];
    dio_node root = unpack_node(&parts[0], place, &input->scratch, input->depth);
    dio_document_set(written, with_mapped_ids(&root, input->find_id, input->context, &input->scratch));
}

// What does not fit in a struct, a list or a map is left out, and the rest is kept.
static void read_fields(change_reader *input, const dio_type *type, char *value, packed *at) {
    const dio_field *expected = type->fields;
    walk entry = walk_of(*at, TOKEN_MAP);
    if (type->kind == DIO_CHOICE)
        *(int32_t *)value = 0;
    while (walk_on(&entry)) {
        const dio_field *field = find_packed_field(input, type, entry.key, &expected);
        entry.next = field ? entry.value : NULL;
        if (field && !read_whole(input, field->type, value + field->offset, &entry.next))
            dio_value_assign(field->type, value + field->offset, field->defaults);
        if (field && type->kind == DIO_CHOICE)
            *(int32_t *)value = (int32_t)(field - type->fields) + 1;
    }
    *at = entry.next;
}

static void read_collection(change_reader *input, const dio_type *type, void *value, packed *at) {
    bool is_map = type->kind == DIO_MAP;
    walk entry = walk_of(*at, is_map ? TOKEN_MAP : TOKEN_LIST);
    dio_value_release(type, value);
    while (walk_on(&entry)) {
        const char *key = is_map ? terminated(input, entry.key) : NULL;
        entry.next = entry.value;
        if (read_whole(input, type->element, is_map ? map_append(value, type, key) : dio_list_add(value, type),
                       &entry.next))
            continue;
        if (is_map)
            dio_map_remove(value, key);
        else
            dio_list_remove(value, dio_list_count(*(dio_list *)value) - 1);
    }
    *at = entry.next;
}

static const dio_type *named_type(change_reader *input, slice key, packed packed_name) {
    const dio_schema *schema = input->library->schema;
    const char *name = packed_string(packed_name, &input->scratch);
    const dio_message *message = slice_is(key, "$message")          ? dio_schema_message(schema, name)
                                 : slice_is(key, "$system-message") ? dio_schema_system_message(schema, name)
                                                                    : NULL;
    const dio_step *step = slice_is(key, "$step") ? dio_schema_step(schema, name) : NULL;
    return message ? message->value.type : step ? step->value.type : dio_schema_type(schema, name);
}

// A type that is not declared any more leaves the value as the lists and maps that it was packed as.
static bool read_any(change_reader *input, dio_any *any, packed *at) {
    const basic_types *basic = &input->library->schema->basic;
    const dio_type *const by_kind[] = {
        [TOKEN_BOOL] = basic->boolean, [TOKEN_INTEGER] = basic->integer, [TOKEN_HUGE] = basic->real,
        [TOKEN_REAL] = basic->real,    [TOKEN_TEXT] = basic->string,     [TOKEN_LIST] = basic->list,
        [TOKEN_MAP] = basic->map};
    const dio_type *type = by_kind[peek(*at).kind];
    walk first = walk_of(*at, TOKEN_MAP);
    packed value = *at;
    if (walk_on(&first) && first.key.length && *first.key.text == '$') {
        bool is_entity = slice_is(first.key, "$entity");
        value = is_entity ? first.value : packed_find(*at, "$value");
        type = is_entity ? basic->entity : named_type(input, first.key, first.value);
        type = type || !value ? type : by_kind[peek(value).kind];
    }
    bool is_bare = value == *at;
    dio_value_release(basic->any, any);
    bool fits = !type || !value || read_whole(input, type, dio_any_set(any, type, NULL), &value);
    *at = type && is_bare ? value : skip(*at);
    return fits;
}

// Both return false, having read nothing, if the value was not packed from such a type.
static bool read_scalar(change_reader *input, const dio_type *type, void *value, packed *at) {
    packed end = *at;
    token read = unpack(&end);
    slice text = {read.text, read.count};
    int32_t index;
    if (type->kind >= DIO_REAL && type->kind <= DIO_DURATION && read.kind == TOKEN_REAL && type->size == sizeof(float))
        *(float *)value = (float)read.real;
    else if (type->kind == DIO_REAL && read.kind == TOKEN_REAL && end - *at > (ptrdiff_t)sizeof(double))
        *(double *)value = read.real;
    else if ((type->kind == DIO_SIGNED || type->kind == DIO_UNSIGNED) && fits_integer(type, read))
        dio_value_set_integer(type, value, read.integer);
    else if (type->kind == DIO_BOOL && read.kind == TOKEN_BOOL)
        *(bool *)value = read.integer;
    else if (type->kind >= DIO_STRING && type->kind <= DIO_BLUEPRINT && read.kind == TOKEN_TEXT)
        dio_string_set(value, terminated(input, text));
    else if (type->kind == DIO_ENTITY && (read.kind == TOKEN_TEXT || read.kind == TOKEN_NIL))
        *(dio_entity *)value = read_entity(input, packed_text(*at));
    else if (type->kind == DIO_ENUM && read.kind == TOKEN_TEXT &&
             (index = dio_type_enumerator(type, terminated(input, text))) >= 0)
        *(int32_t *)value = index;
    else if (type->kind == DIO_OPAQUE && read.kind == TOKEN_BYTES && input->style.everything &&
             read.count == type->size)
        memcpy(value, read.text, type->size);
    else if (type->kind != DIO_OPAQUE || read.kind != TOKEN_BYTES)
        return false;
    *at = end;
    return true;
}

// A vector that has grown keeps the rest of what it had, and one that has shrunk loses nothing if the rest was zero.
static bool read_vector(change_reader *input, const dio_type *type, char *value, packed *at) {
    packed end = *at;
    token list = unpack(&end);
    if (list.kind != TOKEN_LIST)
        return false;
    for (size_t i = 0; i < list.count && i < type->field_count; i++)
        if (!read_scalar(input, type->element, value + i * type->element->size, &end))
            return false;
    for (size_t i = type->field_count; i < list.count; i++, end = skip(end))
        if (peek(end).integer)
            input->reason = "it has fewer numbers now";
    *at = end;
    return true;
}

static bool read_compound(change_reader *input, const dio_type *type, void *value, packed *at) {
    token_kind kind = peek(*at).kind;
    if (type->kind == DIO_ANY)
        return read_any(input, value, at);
    if (type->kind == DIO_OPTIONAL && (*(bool *)value = kind != TOKEN_NIL))
        return read_whole(input, type->element, (char *)value + type->fields->offset, at);
    if (type->kind == DIO_OPTIONAL || (type->kind == DIO_DOCUMENT && kind == TOKEN_LIST)) {
        if (type->kind == DIO_DOCUMENT)
            read_document(input, value, *at);
        *at = skip(*at);
    } else if ((type->kind == DIO_LIST && kind == TOKEN_LIST) || (type->kind == DIO_MAP && kind == TOKEN_MAP)) {
        read_collection(input, type, value, at);
    } else if (type->kind >= DIO_STRUCT && type->kind <= DIO_EVENT && kind == TOKEN_MAP) {
        read_fields(input, type, value, at);
    } else {
        return read_as_from_file(input, type, value, at);
    }
    return true;
}

bool read_whole(change_reader *input, const dio_type *type, void *value, packed *at) {
    if (type->kind < DIO_VECTOR || type->kind == DIO_OPAQUE)
        return read_scalar(input, type, value, at) || read_as_from_file(input, type, value, at);
    if (type->kind <= DIO_COLOR)
        return read_vector(input, type, value, at) || read_as_from_file(input, type, value, at);
    bool fits = input->depth++ < DEEPEST_PACKING / 2;
    if (fits) {
        fits = read_compound(input, type, value, at);
    } else {
        input->reason = "it nests too deeply";
        *at = skip(*at);
    }
    input->depth--;
    return fits;
}
