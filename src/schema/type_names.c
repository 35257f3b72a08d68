// The types that need no declaration, and the text that names a type: ours, and Halley's C++ spellings.
#include "registry.h"

#include <diorama/values.h>

#include <string.h>

enum { DEEPEST_NAME = 32, MOST_ARGUMENTS = 2 };

static const struct {
    const char *name;
    dio_kind kind;
    uint32_t size;
    const char *aliases[4];
} primitives[] = {
    {"bool", DIO_BOOL, sizeof(bool), {0}},
    {"int8", DIO_SIGNED, 1, {"int8_t", "char", "signed char"}},
    {"int16", DIO_SIGNED, 2, {"int16_t", "short"}},
    {"int", DIO_SIGNED, 4, {"int32", "int32_t"}},
    {"int64", DIO_SIGNED, 8, {"int64_t", "long", "long long"}},
    {"uint8", DIO_UNSIGNED, 1, {"uint8_t", "unsigned char"}},
    {"uint16", DIO_UNSIGNED, 2, {"uint16_t", "unsigned short"}},
    {"uint32", DIO_UNSIGNED, 4, {"uint32_t", "uint", "unsigned", "unsigned int"}},
    {"uint64", DIO_UNSIGNED, 8, {"uint64_t", "size_t", "unsigned long"}},
    {"float", DIO_REAL, sizeof(float), {0}},
    {"double", DIO_REAL, sizeof(double), {0}},
    {"angle", DIO_ANGLE, sizeof(float), {"Angle1f"}},
    {"duration", DIO_DURATION, sizeof(float), {"Halley::Time"}},
    {"string", DIO_STRING, sizeof(dio_string), {0}},
    {"asset", DIO_ASSET, sizeof(dio_string), {0}},
    {"blueprint", DIO_BLUEPRINT, sizeof(dio_string), {0}},
    {"entity", DIO_ENTITY, sizeof(dio_entity), {"EntityId"}},
    {"any", DIO_ANY, sizeof(dio_any), {"ConfigNode"}},
    {"document", DIO_DOCUMENT, sizeof(dio_document), {0}},
};

static void add_name(dio_schema *schema, const char *name, const dio_type *type) {
    names_insert(&schema->type_names, name)->constant = type;
    names_insert(&schema->type_names, dio_arena_format(&schema->arena, "std.%s", name))->constant = type;
}

static type_record *make_sized(dio_schema *schema, dio_kind kind, const char *name, uint32_t size) {
    type_record *record = type_create(schema, kind, name, 0);
    record->type.size = record->type.alignment = size;
    return record;
}

static type_record *make_uniform(dio_schema *schema, dio_kind kind, const char *name, const char *const *field_names,
                                 uint32_t count, const dio_type *element) {
    type_record *record = type_create(schema, kind, name, count);
    record->type.element = element;
    for (uint32_t i = 0; i < count; i++) {
        record->fields[i].declared.name = field_names[i];
        record->fields[i].type = element;
    }
    return record;
}

static type_record *make_generic(dio_schema *schema, dio_kind kind, const dio_type *element, uint32_t length) {
    static const char *const axes[] = {"x", "y", "z", "w"}, *const entry_fields[] = {"key", "value"};
    dio_arena *arena = &schema->arena;
    const char *inner = element->declared.name;
    if (kind == DIO_VECTOR) {
        const char *name = element == schema->basic.single ? dio_arena_format(arena, "vec%u", length)
                                                           : dio_arena_format(arena, "vec%u<%s>", length, inner);
        return make_uniform(schema, kind, name, axes, length, element);
    }
    if (kind == DIO_OPTIONAL)
        return make_uniform(schema, kind, dio_arena_format(arena, "optional<%s>", inner), entry_fields + 1, 1, element);
    const char *name = dio_arena_format(arena, "%s<%s>", kind == DIO_LIST ? "list" : "map", inner);
    type_record *record = make_sized(schema, kind, name, sizeof(dio_list));
    record->type.element = element;
    if (kind == DIO_MAP) {
        type_record *entry = make_uniform(schema, DIO_STRUCT, "entry", entry_fields, 2, element);
        entry->fields[0].type = schema->basic.string;
        entry->type.element = NULL;
        record->type.entry = &entry->type;
    }
    return record;
}

static const dio_type *generic(dio_schema *schema, dio_kind kind, const dio_type *element, uint32_t length) {
    uintptr_t key[] = {kind, (uintptr_t)element, length};
    dio_slot *slot = &dio_dictionary_insert(&schema->generics, key, sizeof key)->value;
    if (!slot->constant)
        slot->constant = &make_generic(schema, kind, element, length)->type;
    return slot->constant;
}

static void declare_vectors(dio_schema *schema) {
    for (uint32_t length = 2; length <= 4; length++) {
        const dio_type *vector = generic(schema, DIO_VECTOR, schema->basic.single, length);
        add_name(schema, vector->declared.name, vector);
        add_name(schema, dio_arena_format(&schema->arena, "Vector%uf", length), vector);
        add_name(schema, dio_arena_format(&schema->arena, "Vector%ui", length),
                 generic(schema, DIO_VECTOR, dio_schema_type(schema, "int"), length));
        add_name(schema, dio_arena_format(&schema->arena, "Vector%ud", length),
                 generic(schema, DIO_VECTOR, schema->basic.real, length));
    }
}

static void declare_color(dio_schema *schema) {
    static const char *const channels[] = {"r", "g", "b", "a"};
    type_record *color = make_uniform(schema, DIO_COLOR, "color", channels, 4, schema->basic.single);
    for (size_t i = 0; i < DIO_COUNT(channels); i++) {
        color->fields[i].has_range = true;
        color->fields[i].maximum = 1;
    }
    add_name(schema, "color", &color->type);
    add_name(schema, "colour", &color->type);
    add_name(schema, "Colour4f", &color->type);
}

// Values of the types above whose meaning `check` knows.
static void declare_checked(dio_schema *schema) {
    type_record *steps = make_generic(schema, DIO_LIST, dio_schema_type(schema, "document"), 0),
                *condition = make_sized(schema, DIO_DOCUMENT, "condition", sizeof(dio_document)),
                *scene = make_sized(schema, DIO_STRING, "scene-name", sizeof(dio_string));
    steps->type.declared.name = "steps";
    scene->type.is_name = true;
    dio_type *all[] = {&steps->type, &condition->type, &scene->type};
    for (size_t i = 0; i < DIO_COUNT(all); i++) {
        all[i]->package = "std";
        add_name(schema, all[i]->declared.name, all[i]);
    }
}

void declare_primitives(dio_schema *schema) {
    for (size_t i = 0; i < DIO_COUNT(primitives); i++) {
        const dio_type *type = &make_sized(schema, primitives[i].kind, primitives[i].name, primitives[i].size)->type;
        add_name(schema, primitives[i].name, type);
        for (size_t j = 0; j < DIO_COUNT(primitives[i].aliases) && primitives[i].aliases[j]; j++)
            add_name(schema, primitives[i].aliases[j], type);
    }
    basic_types *basic = &schema->basic;
    *basic = (basic_types){.boolean = dio_schema_type(schema, "bool"),
                           .integer = dio_schema_type(schema, "int64"),
                           .real = dio_schema_type(schema, "double"),
                           .single = dio_schema_type(schema, "float"),
                           .string = dio_schema_type(schema, "string"),
                           .entity = dio_schema_type(schema, "entity"),
                           .any = dio_schema_type(schema, "any")};
    basic->list = generic(schema, DIO_LIST, basic->any, 0);
    basic->map = generic(schema, DIO_MAP, basic->any, 0);
    add_name(schema, "list<any>", basic->list);
    add_name(schema, "map<any>", basic->map);
    add_name(schema, "list<entity>", generic(schema, DIO_LIST, basic->entity, 0));
    add_name(schema, "Halley::Bytes", generic(schema, DIO_LIST, dio_schema_type(schema, "uint8"), 0));
    declare_vectors(schema);
    declare_color(schema);
    declare_checked(schema);

    static const char *const event_fields[] = {"type", "data"};
    type_record *event = make_uniform(schema, DIO_EVENT, "event", event_fields, 2, basic->string);
    event->fields[1].type = basic->map;
    event->type.element = NULL;
    add_name(schema, "event", &event->type);
    dio_diagnostics none = {0};
    types_complete(schema, &none);
}

// Text taken apart as NAME<ARGUMENT, ...>.
typedef struct type_text {
    const char *whole, *name;
    const char *bare; // the name without its namespace
    const char *arguments[MOST_ARGUMENTS];
    uint32_t argument_count;
} type_text;

typedef struct type_parser {
    dio_schema *schema;
    dio_diagnostics *diagnostics;
    dio_place place;
    int depth;
} type_parser;

static const char *trimmed(dio_arena *arena, const char *start, const char *end) {
    while (start < end && *start == ' ')
        start++;
    while (end > start && end[-1] == ' ')
        end--;
    return dio_arena_string(arena, start, (size_t)(end - start));
}

static bool take_apart(dio_arena *arena, const char *text, type_text *parts) {
    while (dio_starts_with(text, "mutable ") || dio_starts_with(text, "const "))
        text = trimmed(arena, strchr(text, ' '), strchr(text, '\0'));
    const char *at = text + strcspn(text, "<");
    *parts = (type_text){.whole = text, .name = trimmed(arena, text, at)};
    parts->bare = strrchr(parts->name, ':') ? strrchr(parts->name, ':') + 1 : parts->name;
    int depth = 0;
    for (const char *argument = at + (*at == '<'); *at; at++) {
        depth += (*at == '<') - (*at == '>');
        if (!depth || (depth == 1 && *at == ',')) {
            if (parts->argument_count++ < MOST_ARGUMENTS)
                parts->arguments[parts->argument_count - 1] = trimmed(arena, argument, at);
            argument = at + 1;
        }
        if (!depth)
            return !at[1];
    }
    return !depth;
}

static const dio_type *parse(type_parser *parser, const char *text);

static const dio_type *parse_vector(type_parser *parser, const type_text *parts) {
    const char *name = parts->bare;
    if (strlen(name) != 4 || !dio_starts_with(name, "vec") || name[3] < '2' || name[3] > '4')
        return NULL;
    const dio_type *element = parse(parser, parts->arguments[0]);
    if (element->kind < DIO_SIGNED || element->kind > DIO_DURATION)
        return NULL;
    return generic(parser->schema, DIO_VECTOR, element, (uint32_t)(name[3] - '0'));
}

static const dio_type *parse_generic(type_parser *parser, const type_text *parts) {
    static const struct {
        const char *name;
        dio_kind kind;
    } containers[] = {{"list", DIO_LIST},         {"vector", DIO_LIST},           {"map", DIO_MAP},
                      {"HashMap", DIO_MAP},       {"unordered_map", DIO_MAP},     {"TreeMap", DIO_MAP},
                      {"optional", DIO_OPTIONAL}, {"OptionalLite", DIO_OPTIONAL}, {"Maybe", DIO_OPTIONAL}};
    dio_schema *schema = parser->schema;
    if (dio_same_key(parts->bare, "ResourceReference"))
        return dio_schema_type(schema, "std.asset");
    for (size_t i = 0; i < DIO_COUNT(containers); i++) {
        if (!dio_same_key(parts->bare, containers[i].name))
            continue;
        bool keyed = containers[i].kind == DIO_MAP && parts->argument_count == 2;
        if (keyed ? parse(parser, parts->arguments[0]) != schema->basic.string : parts->argument_count != 1)
            return NULL;
        return generic(schema, containers[i].kind, parse(parser, parts->arguments[keyed]), 0);
    }
    return parts->argument_count == 1 ? parse_vector(parser, parts) : NULL;
}

static const dio_type *parse_simple(const dio_schema *schema, const type_text *parts) {
    const dio_type *type = dio_schema_type(schema, parts->name);
    if (type || parts->bare == parts->name)
        return type;
    // Halley's `Mesh` is not ours, though its `String` is, and so is whatever the game declares.
    type = dio_schema_type(schema, parts->bare);
    return type && type->package && strcmp(type->package, "std") == 0 ? NULL : type;
}

static const dio_type *make_opaque(type_parser *parser, const char *name) {
    dio_schema *schema = parser->schema;
    dio_slot *slot = &dio_dictionary_insert(&schema->generics, name, strlen(name))->value;
    if (!slot->constant)
        slot->constant = &make_sized(schema, DIO_OPAQUE, name, sizeof(void *))->type;
    dio_report(parser->diagnostics, DIO_OPAQUE_TYPE, parser->place,
               "'%s' is a C++ type that is opaque here: files and scripts cannot read or set it", name);
    return slot->constant;
}

static void report_unknown(const type_parser *parser, const char *text) {
    const dio_schema *schema = parser->schema;
    dio_diagnostic *fault = dio_report(parser->diagnostics, DIO_UNKNOWN_TYPE, parser->place, "unknown type '%s'", text);
    dio_suggestion suggestion = {.wanted = text};
    for (uint32_t i = 0; fault && i < schema->type_names.words.count; i++)
        dio_suggest(&suggestion, ((const dio_type *)schema->type_names.words.items[i].value.constant)->declared.name);
    dio_hint_suggestion(parser->diagnostics, fault, suggestion);
}

static const dio_type *parse(type_parser *parser, const char *text) {
    type_text parts;
    bool well_formed = parser->depth < DEEPEST_NAME && take_apart(&parser->schema->arena, text, &parts);
    const dio_type *type = NULL;
    parser->depth++;
    if (well_formed)
        type = parts.argument_count ? parse_generic(parser, &parts) : parse_simple(parser->schema, &parts);
    parser->depth--;
    if (!type && well_formed && strstr(parts.name, "::"))
        type = make_opaque(parser, parts.whole);
    if (!type)
        report_unknown(parser, text);
    return type ? type : parser->schema->basic.any;
}

const dio_type *type_parse(dio_schema *schema, const dio_node *node, dio_diagnostics *diagnostics) {
    if (node->kind == DIO_NODE_SCALAR)
        return parse(&(type_parser){schema, diagnostics, node->place, 0}, node->text);
    dio_report_expected(diagnostics, node, "the name of a type");
    return schema->basic.any;
}
