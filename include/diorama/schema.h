// Reflection: what the declarations say about each type, component and message. These descriptions drive loading,
// checking, the protocol and scripts, so none of those has code for a particular component.
//
// A value is laid out as a C compiler would lay out the struct. Everything here is read-only, and lives as long as
// its schema.
#pragma once

#include <diorama/document.h>

DIO_BEGIN_API

typedef struct dio_schema dio_schema;
typedef struct dio_type dio_type;

// The comments give the C type that holds each kind; values.h has those that start with dio_.
typedef enum dio_kind {
    DIO_BOOL,      // bool
    DIO_SIGNED,    // int8_t to int64_t, by size
    DIO_UNSIGNED,  // uint8_t to uint64_t, by size
    DIO_REAL,      // float or double, by size
    DIO_ANGLE,     // float, in turns
    DIO_DURATION,  // float, in seconds
    DIO_STRING,    // dio_string
    DIO_ASSET,     // dio_string: a path from the sources' root
    DIO_BLUEPRINT, // dio_string: a name that can be spawned from anywhere
    DIO_ENTITY,    // dio_entity
    DIO_ENUM,      // int32_t: an index into `enumerators`
    DIO_VECTOR,    // a struct of x, y and perhaps z and w
    DIO_COLOR,     // dio_color
    DIO_STRUCT,
    DIO_CHOICE,   // a struct that starts with an int32_t: which of its fields counts, from 1, or 0 for none
    DIO_EVENT,    // dio_event_data
    DIO_OPTIONAL, // a struct of a bool, which says whether the field after it counts
    DIO_LIST,     // dio_list
    DIO_MAP,      // dio_map
    DIO_ANY,      // dio_any
    DIO_DOCUMENT, // dio_document
    DIO_OPAQUE,   // bytes that only C code understands
} dio_kind;

// What every declared thing says about itself.
typedef struct dio_declared {
    const char *name;         // in the declared spelling
    const char *display_name; // or null
    const char *description;  // or null
    const char *const *was;   // former names
    uint32_t was_count;
    dio_place place; // of the name
} dio_declared;

typedef struct dio_field {
    dio_declared declared;
    const dio_type *type;
    uint32_t offset;
    const void *defaults; // a value of `type`
    bool has_range;       // which binds each number in the value
    double minimum, maximum;
    bool can_save, can_edit, can_clone;
} dio_field;

struct dio_type {
    dio_declared declared;
    const char *package; // "std", a kit's name, or null for the game's own
    dio_kind kind;
    uint32_t size, alignment;
    const void *defaults;
    const dio_field *fields; // of every kind from DIO_VECTOR to DIO_OPTIONAL
    uint32_t field_count;
    const dio_type *element; // of a vector, an optional, a list or a map
    const dio_type *entry;   // of a map: the struct of a key and an element
    const dio_declared *enumerators;
    uint32_t enumerator_count;
    const char *include;     // the header of an opaque type, or null
    const uint32_t *handles; // the offset of each string, list, map or other shared handle in a value
    uint32_t handle_count;
    bool has_entities;   // a value may hold an entity, at any depth
    bool takes_resource; // its field `ref` names an entry of the scene's resources
    bool is_name;        // a string that `check` looks for among the keys of `keys_of`, or without that the scenes
    const struct dio_component *keys_of;
};

typedef struct dio_component {
    uint32_t index; // from 0, dense within the schema
    uint32_t size;
    dio_field value;            // the component as a whole: its name, type and defaults
    const char *name;           // what reaches it: the declared spelling, or the qualified name if it is hidden
    const char *qualified_name; // such as "std.sprite"; a game's own has no prefix
    const char *package;        // as for a type
    const char *category;       // or null
    bool sparse;
    bool implicit; // where it is absent it reads as its defaults, and writing a field adds it
    const struct dio_component *const *dependencies; // those of its dependencies too
    uint32_t dependency_count;
    const char *const *kinds; // of blueprint that may have it; none means any
    uint32_t kind_count;
    const dio_node *on_attach, *on_detach, *on_change; // the script functions that are its hooks, or null
    bool gives_names;                                  // it is some type's `keys_of`
} dio_component;

typedef struct dio_message {
    dio_field value; // its name, and the struct of its data
    const char *package;
    bool to_systems; // declared as a systemMessage
} dio_message;

// A step of a thread that a game or a kit has declared.
typedef struct dio_step {
    dio_field value;        // its name, and the struct of its arguments
    const dio_node *source; // the script function that runs it, or null if C code does
} dio_step;

// Whether one of the engine's modules gives it its code.
static inline bool dio_step_is_built_in(const dio_step *step) {
    return step->value.type->package && dio_same_name(step->value.type->package, "std");
}

enum { DIO_MAX_TERMS = 16 };

typedef enum dio_access { DIO_READ, DIO_WRITE, DIO_WITHOUT } dio_access;

// What a query or a family asks of one component.
typedef struct dio_term {
    const dio_component *component;
    dio_access access;
    bool optional;
} dio_term;

typedef struct dio_family {
    dio_declared declared;
    dio_term terms[DIO_MAX_TERMS];
    uint32_t term_count;
} dio_family;

// Something outside the world that systems are handed. Where a system names a `type` as a service, it gets one too.
typedef struct dio_service {
    dio_declared declared;
    const char *include;    // the header that defines it, or null
    const dio_node *source; // the script that it is, or null if C code provides it
    const dio_type *type;   // that stands for it, or null
} dio_service;

typedef struct dio_service_use {
    const dio_service *service;
    bool writes;
    dio_place place;
} dio_service_use;

typedef struct dio_message_use {
    const char *name;
    const dio_message *message; // null for a built-in event such as `collided`, whose data is a map<any>
    bool sends, receives;
    const dio_family *family; // whose entities receive it; null for a system message, or if the system has no family
} dio_message_use;

typedef enum dio_strategy { DIO_INDIVIDUAL, DIO_GLOBAL, DIO_PARALLEL } dio_strategy;
typedef enum dio_timeline { DIO_FIXED, DIO_VARIABLE, DIO_RENDER } dio_timeline;

typedef struct dio_system {
    dio_declared declared;
    const char *package;
    const dio_node *source; // its script, or null if it is written in C
    dio_strategy strategy;  // DIO_GLOBAL if it has no family
    dio_timeline timeline;
    const dio_family *families;
    uint32_t family_count;
    const dio_family *main;          // the family of that name, or else the first; or null
    const dio_message_use *messages; // system messages last
    uint32_t message_count;
    const dio_service_use *services;
    uint32_t service_count;
    bool runs_alone;        // it may touch anything in the game, so nothing runs beside it
    bool changes_structure; // it adds or removes entities or components, so later systems wait for it
    bool in_chunks;         // it is parallel, and nothing that it declares would make its chunks race
} dio_system;

// A name that stands for one field of a component, as `position` does.
typedef struct dio_shorthand {
    const char *name;
    const dio_component *component;
    const dio_field *field;
} dio_shorthand;

// A schema of the built-in declarations.
dio_schema *dio_schema_create(void);
// Every world and value of the schema must be gone by now.
void dio_schema_destroy(dio_schema *schema);
// Adds declarations, which hide any earlier ones of the same name. Call it before a world is made from the schema.
bool dio_schema_declare(dio_schema *schema, const char *file_name, const char *text, dio_diagnostics *diagnostics);

// These take a declared name, a qualified one or a former one, in any spelling that folds the same; null if none.
const dio_component *dio_schema_component(const dio_schema *schema, const char *name);
const dio_type *dio_schema_type(const dio_schema *schema, const char *name);
const dio_message *dio_schema_message(const dio_schema *schema, const char *name);
const dio_step *dio_schema_step(const dio_schema *schema, const char *name);
const dio_message *dio_schema_system_message(const dio_schema *schema, const char *name);
const dio_system *dio_schema_system(const dio_schema *schema, const char *name);
const dio_service *dio_schema_service(const dio_schema *schema, const char *name);
// Null if a component hides it.
const dio_shorthand *dio_schema_shorthand(const dio_schema *schema, const char *name);
const dio_field *dio_type_field(const dio_type *type, const char *name);
// The enumerator's index, or -1. The name may carry its enum, as in `Element::fire`.
int32_t dio_type_enumerator(const dio_type *type, const char *name);

// Everything declared, hidden or not, in order. Past the end these return null.
const dio_component *dio_schema_component_at(const dio_schema *schema, uint32_t index);
const dio_type *dio_schema_type_at(const dio_schema *schema, uint32_t index);
const dio_message *dio_schema_message_at(const dio_schema *schema, uint32_t index);
const dio_step *dio_schema_step_at(const dio_schema *schema, uint32_t index);
const dio_shorthand *dio_schema_shorthand_at(const dio_schema *schema, uint32_t index);
const dio_service *dio_schema_service_at(const dio_schema *schema, uint32_t index);
uint32_t dio_schema_component_count(const dio_schema *schema);
// The systems that are not hidden. Those of one timeline come in the order in which they run.
const dio_system *dio_schema_system_at(const dio_schema *schema, uint32_t index);

// Both come with a suggestion.
dio_diagnostic *dio_report_unknown_component(dio_diagnostics *diagnostics, const dio_schema *schema, const char *name,
                                             dio_place place);
dio_diagnostic *dio_report_unknown_field(dio_diagnostics *diagnostics, const dio_type *type, const char *name,
                                         dio_place place);

DIO_END_API
