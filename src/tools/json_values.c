// The JSON Schema of a value of each type, in every form that the readers of src/schema take.
#include "../schema/registry.h"
#include "../schema/writer.h"
#include "json_schema.h"

#include <math.h>
#include <string.h>

#define NUMBER "[-+]?(?:[0-9]+(?:\\.[0-9]*)?|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
#define WHOLE_NUMBER "[-+]?(?:0[xX][0-9a-fA-F]+|[0-9]+(?:\\.0*)?|[0-9.]+[eE]\\+?[0-9]+)"
#define BOOLEAN "[tT][rR][uU][eE]|[fF][aA][lL][sS][eE]|[yY][eE][sS]|[nN][oO]|[oO][nN]|[oO][fF][fF]"
#define PAIR_VALUE "=(?:\"[^\"]*\"[,\\s]*|'[^']*'[,\\s]*|(?![\"'])\\S*(?:\\s[,\\s]*|$))"
#define ANY_SCALAR "string number boolean"
#define REMOVAL_KEY "^-[^.0-9]"

// Returns null if `owner` has a definition, and otherwise the name under which the caller is to add it.
static const char *begin_definition(schema_maker *maker, const void *owner, const char *wanted, dio_node *reference) {
    dio_slot *slot = dio_table_insert(&maker->named, (uintptr_t)owner);
    bool is_new = !slot->constant;
    if (is_new) {
        char *base = dio_arena_string(maker->arena, wanted, strlen(wanted));
        for (char *at = base; *at; at++)
            if ((uint8_t)*at >= 0x80 || strchr("<>:, ", *at))
                *at = '_';
        slot->constant = base;
        for (uint32_t number = 2; !claim_definition(maker, slot->constant); number++)
            slot->constant = dio_arena_format(maker->arena, "%s.%u", base, number);
    }
    *reference = reference_to(maker, slot->constant);
    return is_new ? slot->constant : NULL;
}

static dio_node limited(schema_maker *maker, const char *types, const char *pattern, const char *expected) {
    dio_node schema = of_types(maker, types);
    limit_strings(maker, &schema, pattern, expected);
    return schema;
}

static void set_range(schema_maker *maker, dio_node *schema, const dio_field *range, double least, double most) {
    least = range ? fmax(least, range->minimum) : least;
    most = range ? fmin(most, range->maximum) : most;
    if (isfinite(least))
        set_node(maker, schema, "minimum", dio_make_number(maker->arena, least));
    if (isfinite(most))
        set_node(maker, schema, "maximum", dio_make_number(maker->arena, most));
}

static dio_node integer_schema(schema_maker *maker, const dio_type *type, const dio_field *range) {
    dio_node schema = limited(maker, "integer string", WHOLE_NUMBER, "a whole number");
    bool is_signed = type->kind == DIO_SIGNED;
    double beyond = ldexp(1, (int)type->size * 8 - is_signed);
    // The limits of 64 bits do not survive being printed as doubles.
    bool exact = type->size < sizeof(int64_t);
    double least = exact ? -beyond : -INFINITY;
    set_range(maker, &schema, range, is_signed ? least : 0, exact ? beyond - 1 : INFINITY);
    return schema;
}

static dio_node real_schema(schema_maker *maker, const char *pattern, const char *expected, const dio_field *range) {
    dio_node schema = limited(maker, "number string", pattern, expected);
    set_range(maker, &schema, range, -INFINITY, INFINITY);
    return schema;
}

dio_node words_schema(schema_maker *maker, dio_node offered, const char *pattern, const char *expected) {
    return any_of(maker, offered, limited(maker, "string", pattern, expected));
}

static dio_node enum_schema(schema_maker *maker, const dio_type *type) {
    dio_node names = dio_make_list(NULL, 0), descriptions = dio_make_list(NULL, 0);
    dio_text spellings = {0}, owner = {0};
    for (const dio_declared *at = type->enumerators; at < type->enumerators + type->enumerator_count; at++) {
        // An editor takes an unquoted `2` or `true` for what it looks like.
        dio_node name = dio_make_string(maker->arena, at->name);
        name.style = DIO_PLAIN;
        dio_list_node_add(maker->arena, &names, strcmp(at->name, "null") == 0 ? dio_make_null() : name);
        dio_list_node_add(maker->arena, &descriptions,
                          dio_make_string(maker->arena, at->description ? at->description : ""));
        add_all_spellings(at, &spellings);
    }
    add_all_spellings(&type->declared, &owner);
    const char *pattern = dio_arena_format(maker->arena, "(?:(?:.*::)?(?:%s)::)?(?:%s)", dio_text_string(&owner),
                                           dio_text_string(&spellings));
    dio_text_free(&spellings);
    dio_text_free(&owner);
    dio_node offered = map_of(maker, "enum", names);
    set_node(maker, &offered, "enumDescriptions", descriptions);
    return words_schema(maker, offered, pattern, dio_arena_format(maker->arena, "a value of %s", type->declared.name));
}

static dio_node entity_schema(schema_maker *maker) {
    dio_node schema = limited(maker, "string null", "self|parent|owner|null|(?:child|entity)\\(.*\\)",
                              "self, parent, owner, null, child(name) or entity(id)");
    dio_node examples = list_of(maker, dio_make_string(maker->arena, "self"), dio_make_string(maker->arena, "parent"));
    dio_list_node_add(maker->arena, &examples, dio_make_string(maker->arena, "owner"));
    set_node(maker, &schema, "examples", examples);
    return schema;
}

static const dio_type *inside_optionals(const dio_type *type) {
    while (type->kind == DIO_OPTIONAL)
        type = type->element;
    return type;
}

// What may follow `-name`: nothing, or for a list or a map what to take out of it.
static dio_node removal_schema(schema_maker *maker, const dio_type *type, dio_node value) {
    dio_kind kind = inside_optionals(type)->kind;
    if (kind == DIO_LIST)
        return value;
    return limited(maker, kind == DIO_MAP || kind == DIO_ANY ? "null array string" : "null string", NULL,
                   "no value after a key that removes");
}

void add_edits(schema_maker *maker, key_set *keys, const char *name, key_form form, const dio_type *type,
               dio_node value) {
    dio_kind kind = inside_optionals(type)->kind;
    add_key(maker, keys, name, form, value);
    form.sign = '+';
    if (kind >= DIO_VECTOR && kind <= DIO_ANY)
        add_key(maker, keys, name, form, value);
    form.sign = '-';
    form.offered = false;
    add_key(maker, keys, name, form, removal_schema(maker, type, value));
}

static dio_node member_schema(schema_maker *maker, const dio_type *type, const dio_field *field,
                              const dio_field *range) {
    return type->element ? value_schema(maker, field->type, field->has_range ? field : range)
                         : field_schema(maker, type->declared.name, field);
}

void add_fields(schema_maker *maker, key_set *keys, const dio_type *type, const dio_field *range) {
    for (const dio_field *field = type->fields; field && field < type->fields + type->field_count; field++) {
        dio_node value = member_schema(maker, type, field, range);
        // On a choice, the type in a key may name the alternative, whose value then stands alone.
        bool is_choice = field->type->kind == DIO_CHOICE;
        for (uint32_t i = 0; i <= field->declared.was_count; i++) {
            const char *name = i ? field->declared.was[i - 1] : field->declared.name;
            key_form form = {.offered = !i, .tail = is_choice ? SUFFIX_PATTERN "?" : SUFFIX_PATTERN "?(?::[^:].*)?"};
            add_edits(maker, keys, name, form, field->type, value);
            if (is_choice)
                add_edits(maker, keys, name, (key_form){.tail = ":[^:].*"}, field->type, dio_make_bool(true));
        }
    }
}

// A struct as one scalar: `x=1 y=2`, or the value of its first field.
static dio_node scalar_form(schema_maker *maker, const dio_type *type, dio_node first) {
    dio_text names = {0};
    for (uint32_t i = 0; i < type->field_count; i++)
        add_all_spellings(&type->fields[i].declared, &names);
    const char *pairs = dio_arena_format(maker->arena, "(?:[-+]?(?:%s)%s)+%s", dio_text_string(&names), PAIR_VALUE,
                                         type->kind == DIO_COLOR ? "|#[0-9a-fA-F]{6}(?:[0-9a-fA-F]{2})?" : "");
    dio_text_free(&names);
    return any_of(maker, first, limited(maker, "string", pairs, "pairs such as x=1 y=2"));
}

static void add_color_forms(schema_maker *maker, key_set *keys, dio_node channel) {
    static const char *const forms[] = {"rgb", "rgba", "hsl", "hsla", "hsv", "hsva", "gs", "gsa"};
    for (size_t i = 0; i < DIO_COUNT(forms); i++) {
        int64_t count = (int64_t)strlen(forms[i]) - (forms[i][0] == 'g');
        dio_node list = limited(maker, "array string", NULL, "a list of channels from 0 to 1");
        set_node(maker, &list, "items", channel);
        set_node(maker, &list, "minItems", dio_make_integer(maker->arena, count));
        set_node(maker, &list, "maxItems", dio_make_integer(maker->arena, count));
        add_key(maker, keys, forms[i], (key_form){.offered = true}, count == 1 ? any_of(maker, channel, list) : list);
    }
}

// Sophia writes some values inside a key that is their type's name.
static void add_wrapper(schema_maker *maker, key_set *keys, const dio_type *type) {
    if (!dio_type_field(type, type->declared.name))
        add_key(maker, keys, type->declared.name, (key_form){0}, value_schema(maker, type, NULL));
}

static dio_node struct_schema(schema_maker *maker, const dio_type *type, const dio_field *range) {
    dio_node schema =
        of_types(maker, type->kind == DIO_COLOR ? "object array string" : "object array null " ANY_SCALAR);
    dio_node items = dio_make_list(NULL, 0);
    key_set keys = no_keys();
    add_fields(maker, &keys, type, range);
    for (uint32_t i = 0; i < type->field_count; i++)
        dio_list_node_add(maker->arena, &items, member_schema(maker, type, &type->fields[i], range));
    if (type->kind == DIO_COLOR)
        add_color_forms(maker, &keys, value_schema(maker, type->element, type->fields));
    if (type->takes_resource)
        add_wrapper(maker, &keys, type);
    close_keys(maker, &schema, keys);
    if (items.count)
        set_node(maker, &schema, "items", items);
    set_node(maker, &schema, "maxItems", dio_make_integer(maker->arena, items.count));
    set_node(maker, &schema, "if", of_types(maker, ANY_SCALAR));
    set_node(maker, &schema, "then",
             items.count ? scalar_form(maker, type, items.items[0])
                         : any_of(maker, map_of(maker, "const", dio_make_bool(true)),
                                  limited(maker, "string", "[tT][rR][uU][eE]|[yY][eE][sS]|[oO][nN]", "no value")));
    return schema;
}

// It may be written as its points alone.
static dio_node polygon_schema(schema_maker *maker, const dio_type *type) {
    dio_node outline = of_types(maker, "array");
    set_node(maker, &outline, "minItems", dio_make_integer(maker->arena, type->field_count + 1));
    dio_node schema = map_of(maker, "if", outline);
    set_node(maker, &schema, "then", field_schema(maker, type->declared.name, type->fields));
    set_node(maker, &schema, "else", struct_schema(maker, type, NULL));
    return schema;
}

static dio_node choice_schema(schema_maker *maker, const dio_type *type) {
    dio_node schema = limited(maker, "object null string", NULL, "a map with one key");
    key_set keys = no_keys();
    add_fields(maker, &keys, type, NULL);
    add_wrapper(maker, &keys, type);
    if (!dio_type_field(type, "ref"))
        add_key(maker, &keys, "ref", (key_form){.offered = true}, of_types(maker, ANY_SCALAR));
    close_keys(maker, &schema, keys);
    set_node(maker, &schema, "maxProperties", dio_make_integer(maker->arena, 1));
    return schema;
}

static dio_node collection_schema(schema_maker *maker, const dio_type *type, const dio_field *range) {
    bool is_list = type->kind == DIO_LIST;
    dio_node schema =
        limited(maker, is_list ? "array null string" : "object null string", NULL, is_list ? "a list" : "a map");
    dio_node element = value_schema(maker, type->element, range);
    set_node(maker, &schema, is_list ? "items" : "additionalProperties", element);
    if (!is_list)
        set_node(maker, &schema, "patternProperties",
                 map_of(maker, REMOVAL_KEY, removal_schema(maker, type->element, element)));
    return schema;
}

static dio_node describe_type(schema_maker *maker, const dio_type *type, const dio_field *range) {
    dio_node anything = dio_make_map(NULL, 0);
    switch (type->kind) {
    case DIO_BOOL: return limited(maker, "boolean string", BOOLEAN, "true or false");
    case DIO_SIGNED:
    case DIO_UNSIGNED: return integer_schema(maker, type, range);
    case DIO_REAL: return real_schema(maker, NUMBER "f?", "a number", range);
    case DIO_ANGLE:
        return real_schema(maker, NUMBER "(?:f| ?deg| ?rad)?", "an angle, in turns or ending in deg or rad", range);
    case DIO_DURATION:
        return real_schema(maker, NUMBER "(?:f| ?ms| ?[smh])?", "a duration, in seconds or ending in ms, s, m or h",
                           range);
    case DIO_STRING:
    case DIO_ASSET:
    case DIO_BLUEPRINT: return of_types(maker, ANY_SCALAR " null");
    case DIO_ENTITY: return entity_schema(maker);
    case DIO_ENUM: return enum_schema(maker, type);
    case DIO_VECTOR:
    case DIO_COLOR:
    case DIO_STRUCT:
        return type == maker->schema->polygon ? polygon_schema(maker, type) : struct_schema(maker, type, range);
    case DIO_CHOICE: return choice_schema(maker, type);
    case DIO_EVENT: return of_types(maker, "object null " ANY_SCALAR);
    case DIO_OPTIONAL: return any_of(maker, value_schema(maker, type->element, range), of_types(maker, "null"));
    case DIO_LIST:
    case DIO_MAP: return collection_schema(maker, type, range);
    case DIO_OPAQUE: return limited(maker, "null string", NULL, "no value, as only C code can set this");
    default: set_range(maker, &anything, range, -INFINITY, INFINITY); return anything;
    }
}

dio_node value_schema(schema_maker *maker, const dio_type *type, const dio_field *range) {
    bool is_shared = type->kind == DIO_ENUM || type->kind == DIO_COLOR || type->kind == DIO_STRUCT ||
                     type->kind == DIO_CHOICE || (type->kind == DIO_VECTOR && !range);
    if (!is_shared)
        return describe_type(maker, type, range);
    dio_node reference;
    const char *name =
        begin_definition(maker, type, dio_arena_format(maker->arena, "type.%s", type->declared.name), &reference);
    if (name) {
        dio_node schema = describe_type(maker, type, NULL);
        set_text(maker, &schema, "description", type->declared.description);
        set_node(maker, &maker->definitions, name, schema);
    }
    return reference;
}

dio_node field_schema(schema_maker *maker, const char *owner, const dio_field *field) {
    dio_node reference;
    const char *wanted = dio_arena_format(maker->arena, "%s.%s", owner ? owner : "component", field->declared.name);
    const char *name = begin_definition(maker, field, wanted, &reference);
    if (!name)
        return reference;
    dio_node schema = value_schema(maker, field->type, field->has_range ? field : NULL);
    // Draft 7 ignores whatever stands beside a reference.
    if (dio_node_find(&schema, "$ref"))
        schema = map_of(maker, "allOf", dio_make_list(dio_arena_copy(maker->arena, &schema, sizeof schema), 1));
    set_text(maker, &schema, "title", field->declared.display_name);
    set_text(maker, &schema, "description", field->declared.description);
    dio_node defaults = write_value(&(writer){.arena = maker->arena}, field->type, field->defaults);
    if (defaults.kind != DIO_NODE_NULL)
        set_node(maker, &schema, "default", defaults);
    set_node(maker, &maker->definitions, name, schema);
    return reference;
}
