// A schema's contents, for the code that declares things and the code that reads values.
#pragma once

#include <diorama/schema.h>

typedef enum type_progress { TYPE_DECLARED, TYPE_LAYING_OUT, TYPE_LAID_OUT, TYPE_FILLED } type_progress;

// A type while it can still be written. Every dio_type is the start of one of these.
typedef struct type_record {
    dio_type type;
    dio_field *fields;
    const dio_node **written_defaults; // for each field, or null
    type_progress progress;
} type_record;

typedef struct system_record {
    dio_system system;
    uint32_t source;         // that gave it its turn
    dio_place timeline_said; // where its timeline was named, if it was
    dio_place listed;        // where a `timelines` document last listed it
} system_record;

typedef struct message_record {
    dio_message message;
    const dio_message *reply; // of a system message that has a `returnType`
    bool for_one;             // at most one system may receive it
    bool for_peers;           // it goes to other machines alone, and so to nobody
} message_record;

// The types that an `any` can come to hold from a document, and those that the built-in ones are made of.
typedef struct basic_types {
    const dio_type *boolean, *integer, *real, *single, *string, *entity, *any, *list, *map;
} basic_types;

enum { SHORTHAND_COUNT = 4 };

struct dio_schema {
    dio_arena arena;
    DIO_ARRAY(type_record *) records;  // every type, in the order made
    DIO_ARRAY(const dio_type *) types; // those that a `type` declaration made
    DIO_ARRAY(dio_component *) components;
    DIO_ARRAY(dio_message *) messages;
    DIO_ARRAY(dio_step *) steps;
    DIO_ARRAY(system_record *) systems; // in running order
    DIO_ARRAY(dio_service *) services;
    dio_dictionary system_names, service_names;
    dio_dictionary type_names, component_names, message_names, system_message_names, step_names; // by folded name
    dio_dictionary generics; // such as list<T>, so that each exists once
    basic_types basic;
    dio_shorthand shorthands[SHORTHAND_COUNT];
    // The built-in ones that have forms or rules of their own.
    const dio_component *model, *persisted;
    const dio_type *shape, *polygon, *mesh;
};

// What a folded name stands for in one of the schema's dictionaries, or null.
void *names_find(const dio_dictionary *names, const char *name);
dio_slot *names_insert(dio_dictionary *names, const char *name);

type_record *type_create(dio_schema *schema, dio_kind kind, const char *name, uint32_t field_count);
// Lays out every new type, and works out its defaults.
void types_complete(dio_schema *schema, dio_diagnostics *diagnostics);
// Fills in a field's defaults from what was written for it, if anything was.
void field_read_defaults(dio_schema *schema, dio_field *field, void *defaults, const dio_node *written,
                         dio_diagnostics *diagnostics);

void declare_primitives(dio_schema *schema);
// The type that text such as `list<Halley::Vector2f>` names. After an error it is `any`, so that checking can go on.
const dio_type *type_parse(dio_schema *schema, const dio_node *node, dio_diagnostics *diagnostics);

// Declares everything in the files together, so that they can name each other in any order. Each of `files` is a list
// of documents. Where two sources declare one name, the earlier file wins.
void schema_declare(dio_schema *schema, const dio_node *const *files, uint32_t count, const char *package,
                    dio_diagnostics *diagnostics);
