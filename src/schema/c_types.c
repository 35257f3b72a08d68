// Declared types as C types with the same layout.
#include "c_output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef DIO_ARRAY(const dio_type *) c_type_list;

// With its package in front, if another of that name hides it.
static const char *reachable_words(c_output *self, const char *package, const char *name, bool hidden) {
    return c_words(self, package && hidden ? dio_arena_format(&self->arena, "%s.%s", package, name) : name);
}

static bool is_declared(const dio_type *type) {
    return type->declared.place.file;
}

// Null for a type that is spelt out where it is used.
const char *c_type_name(c_output *self, const dio_type *type) {
    static const char *const fixed[] = {[DIO_BOOL] = "bool",
                                        [DIO_ANGLE] = "float",
                                        [DIO_DURATION] = "float",
                                        [DIO_STRING] = "dio_string",
                                        [DIO_ASSET] = "dio_string",
                                        [DIO_BLUEPRINT] = "dio_string",
                                        [DIO_ENTITY] = "dio_entity",
                                        [DIO_COLOR] = "dio_color",
                                        [DIO_EVENT] = "dio_event_data",
                                        [DIO_LIST] = "dio_list",
                                        [DIO_MAP] = "dio_map",
                                        [DIO_ANY] = "dio_any",
                                        [DIO_DOCUMENT] = "dio_document",
                                        [DIO_OPAQUE] = NULL};
    const char *name = type->declared.name;
    switch (type->kind) {
    case DIO_SIGNED: return dio_arena_format(&self->arena, "int%u_t", type->size * 8);
    case DIO_UNSIGNED: return dio_arena_format(&self->arena, "uint%u_t", type->size * 8);
    case DIO_REAL: return type->size == sizeof(float) ? "float" : "double";
    case DIO_VECTOR:
        return strcmp(c_type_name(self, type->element), "float") == 0
                   ? dio_arena_format(&self->arena, "dio_vec%u", type->field_count)
                   : NULL;
    case DIO_OPAQUE: return is_declared(type) ? c_foreign_name(self, name) : "void *";
    case DIO_ENUM:
    case DIO_STRUCT:
    case DIO_CHOICE:
        if (type->package && strcmp(type->package, "std") == 0)
            return reachable_words(self, "std", name, true);
        return dio_arena_format(
            &self->arena, "%s_type",
            reachable_words(self, type->package, name, dio_schema_type(self->schema, name) != type));
    default: return fixed[type->kind];
    }
}

const char *c_component_name(c_output *self, const dio_component *component) {
    const char *words = c_words(self, component->name);
    return dio_ends_with(words, "_component") ? words : dio_arena_format(&self->arena, "%s_component", words);
}

const char *c_message_words(c_output *self, const dio_message *message) {
    const char *name = message->value.declared.name;
    const dio_message *reached =
        (message->to_systems ? dio_schema_system_message : dio_schema_message)(self->schema, name);
    return reachable_words(self, message->package, name, reached != message);
}

const char *c_message_name(c_output *self, const dio_message *message) {
    return dio_arena_format(&self->arena, "%s_%smessage", c_message_words(self, message),
                            message->to_systems ? "system_" : "");
}

// What the C type does not say, or null.
static const char *type_note(c_output *self, const dio_type *type) {
    const dio_type *number = type->kind == DIO_VECTOR ? type->element : type;
    if (number->kind == DIO_ANGLE || number->kind == DIO_DURATION)
        return number->kind == DIO_ANGLE ? "in turns" : "in seconds";
    bool vague = type->kind == DIO_ASSET || type->kind == DIO_BLUEPRINT || type->kind == DIO_LIST ||
                 type->kind == DIO_MAP || (type->kind == DIO_OPAQUE && !is_declared(type));
    return vague ? c_remark(self, type->declared.name) : NULL;
}

static void put_members(c_output *self, const dio_type *type, int depth);

// Writes `TYPE name;` and ends the line.
static void put_declarator(c_output *self, const dio_type *type, const char *name, int depth) {
    const char *known = c_type_name(self, type), *note = type_note(self, type);
    if (known && type->kind == DIO_OPAQUE && is_declared(type)) {
        c_put(self, "union { %s %s; alignas(%u) unsigned char %s_room_[%u]; };", known, name, type->alignment, name,
              type->size);
    } else if (known) {
        c_put(self, "%s%s%s;", known, dio_ends_with(known, "*") ? "" : " ", name);
    } else {
        c_put(self, "struct {\n");
        put_members(self, type, depth + 1);
        c_put(self, "%*s} %s;", depth * 4, "", name);
    }
    c_put(self, "%s%s\n", note ? " // " : "", note ? note : "");
}

static void put_members(c_output *self, const dio_type *type, int depth) {
    const char *indent = dio_arena_format(&self->arena, "%*s", depth * 4, "");
    if (type->kind == DIO_OPTIONAL)
        c_put(self, "%sbool present;\n", indent);
    else if (type->kind == DIO_CHOICE)
        c_put(self, "%sint32_t %s; // which of the members counts\n", indent,
              dio_type_field(type, "which") ? "which__" : "which");
    for (const dio_field *field = type->fields; field < type->fields + type->field_count; field++) {
        // C has no empty struct.
        if (!field->type->size)
            continue;
        c_describe(self, &field->declared, indent);
        c_put(self, "%s", indent);
        put_declarator(self, field->type, c_member(self, field->declared.name), depth);
    }
}

static void put_struct(c_output *self, const dio_type *type, const char *name) {
    if (!type->size) {
        c_put(self, "typedef struct %s %s; // holds nothing\n", name, name);
        return;
    }
    c_put(self, "typedef struct %s {\n", name);
    if (type->kind == DIO_OPAQUE) {
        c_put(self, "    ");
        put_declarator(self, type, "value", 1);
    }
    put_members(self, type, 1);
    c_put(self, "} %s;\nstatic_assert(sizeof(%s) == %u, \"the engine lays it out otherwise\");\n", name, name,
          type->size);
}

static void put_constants(c_output *self, const dio_type *type, const char *name) {
    const char *stem = c_capitals(self, dio_ends_with(name, "_type") && !dio_starts_with(name, "std_")
                                            ? dio_arena_string(&self->arena, name, strlen(name) - strlen("_type"))
                                            : name);
    c_put(self, "enum {\n");
    if (type->kind == DIO_CHOICE && !dio_type_field(type, "none"))
        c_put(self, "    %s = 0,\n", c_claim(self, type->declared.place, "%s_NONE", stem));
    for (uint32_t i = 0; i < type->enumerator_count + type->field_count; i++) {
        const dio_declared *value = type->kind == DIO_ENUM ? &type->enumerators[i] : &type->fields[i].declared;
        if (type->kind == DIO_ENUM)
            c_describe(self, value, "    ");
        c_put(self, "    %s = %u,\n",
              c_claim(self, value->place, "%s_%s", stem, c_capitals(self, c_words(self, value->name))),
              i + (type->kind == DIO_CHOICE));
    }
    c_put(self, "};\n");
}

static void put_layout(c_output *self, const dio_declared *declared, const dio_type *type, const char *name,
                       const char *kind, const char *qualified_name) {
    c_put(self, "static const dio_layout %s = {%s, %s, 0x%016" PRIx64 "U};\n",
          c_claim(self, declared->place, "%s_layout", name), kind, c_quoted(self, qualified_name), dio_type_hash(type));
}

static void define_opaque(c_output *self, const dio_type *type, const char *name) {
    c_include(
        self, type->include, type->declared.place,
        dio_arena_format(&self->arena, "typedef struct %s { unsigned char bytes[%u]; } %s;", name, type->size, name));
    c_put(self, "static_assert(sizeof(%s) <= %u && alignof(%s) <= %u, \"give the declaration of %s its 'size'\");\n",
          name, type->size, name, type->alignment, name);
}

static void define_type(c_output *self, const dio_type *type) {
    const dio_declared *declared = &type->declared;
    const char *name = c_claim(self, declared->place, "%s", c_type_name(self, type));
    c_put(self, "\n");
    c_describe(self, declared, "");
    if (type->kind == DIO_OPAQUE) {
        define_opaque(self, type, name);
        return;
    }
    if (type->kind == DIO_ENUM)
        c_put(self, "typedef int32_t %s;\n", name);
    else
        put_struct(self, type, name);
    if (type->kind != DIO_STRUCT)
        put_constants(self, type, name);
    put_layout(self, declared, type, name, "DIO_LAYOUT_TYPE",
               type->package ? dio_arena_format(&self->arena, "%s.%s", type->package, declared->name) : declared->name);
}

// What a list holds is left for later, since it may hold the list's own struct.
static void define_in_order(c_output *self, const dio_type *type, bool itself, c_type_list *later) {
    if (itself && dio_table_insert(&self->written, (uintptr_t)type)->number++)
        return;
    for (uint32_t i = 0; i < type->field_count; i++)
        define_in_order(self, type->fields[i].type, true, later);
    if (type->element)
        DIO_PUSH(later, type->element);
    if (itself && is_declared(type) && !type->is_name)
        define_type(self, type);
}

void c_define_types(c_output *self, const dio_type *type, bool itself) {
    c_type_list later = {0};
    define_in_order(self, type, itself, &later);
    for (uint32_t i = 0; i < later.count; i++)
        define_in_order(self, later.items[i], true, &later);
    free(later.items);
}

void c_define_value(c_output *self, const dio_field *value, const char *name, const char *layout_kind,
                    const char *qualified_name) {
    const dio_type *type = value->type;
    bool own = type->declared.place.file == value->declared.place.file &&
               type->declared.place.start == value->declared.place.start;
    c_define_types(self, type, !own);
    c_claim(self, value->declared.place, "%s", name);
    c_put(self, "\n");
    c_describe(self, &value->declared, "");
    if (own || type->kind == DIO_OPAQUE) {
        put_struct(self, type, name);
    } else {
        c_put(self, "typedef ");
        put_declarator(self, type, name, 0);
    }
    put_layout(self, &value->declared, type, name, layout_kind, qualified_name);
}
