// What the files that make a JSON Schema share.
//
// A keyword binds only values of its own type, so one schema can have `properties`, `items` and `pattern` side by
// side. That is used in place of `anyOf` wherever it can be, since an editor then points at the very key at fault.
#pragma once

#include <diorama/json_schema.h>

#define PARAMETER_PATTERN "\\$\\("
#define SUFFIX_PATTERN "(?:[cC]omponent|COMPONENT)"

typedef struct schema_maker {
    const dio_schema *schema;
    dio_arena *arena;
    const dio_node *grammar;
    dio_node definitions;
    dio_dictionary names; // of the definitions
    dio_table named;      // a type or a field -> the name of its definition
} schema_maker;

// The keys of a map. Each is offered in its declared spelling, and accepted in any that folds the same.
typedef struct key_set {
    dio_node properties, patterns;
} key_set;

typedef struct key_form {
    char sign;         // '+', '-' or none
    bool offered;      // in completions
    bool needs_suffix; // only with `Component` after it, since the bare name means something else
    const char *tail;  // a pattern for what may follow the name, or null
} key_form;

// json_keys.c
void set_node(schema_maker *maker, dio_node *map, const char *key, dio_node value);
void set_text(schema_maker *maker, dio_node *map, const char *key, const char *text);
dio_node map_of(schema_maker *maker, const char *key, dio_node value);
dio_node list_of(schema_maker *maker, dio_node first, dio_node second);
dio_node any_of(schema_maker *maker, dio_node one, dio_node other);
// A schema of the types that `names` lists, between spaces.
dio_node of_types(schema_maker *maker, const char *names);
// Lets a string be only what the pattern, which may be null, matches all of, or else hold a parameter.
void limit_strings(schema_maker *maker, dio_node *schema, const char *pattern, const char *expected);
// Appends a pattern for every spelling of the name.
void add_spellings(const char *name, dio_text *out);
// The same for the name and the former ones, each after a `|` unless `out` is empty.
void add_all_spellings(const dio_declared *declared, dio_text *out);
key_set no_keys(void);
void add_key(schema_maker *maker, key_set *keys, const char *name, key_form form, dio_node schema);
// Makes these the only keys that the schema allows.
void close_keys(schema_maker *maker, dio_node *schema, key_set keys);
// Takes a name for a definition. Returns false if it has been taken.
bool claim_definition(schema_maker *maker, const char *name);
dio_node reference_to(schema_maker *maker, const char *name);

// json_values.c
// `range` is the field whose range binds the value, or null.
dio_node value_schema(schema_maker *maker, const dio_type *type, const dio_field *range);
// A reference to the field's own definition, which has its description and default. `owner` may be null.
dio_node field_schema(schema_maker *maker, const char *owner, const dio_field *field);
// Adds the field as `name`, `+name` and `-name`.
void add_edits(schema_maker *maker, key_set *keys, const char *name, key_form form, const dio_type *type,
               dio_node value);
void add_fields(schema_maker *maker, key_set *keys, const dio_type *type, const dio_field *range);
// Offers the names, and accepts whatever the pattern matches.
dio_node words_schema(schema_maker *maker, dio_node offered, const char *pattern, const char *expected);

// json_components.c
// `taken` says whether a name is one of the map's other keys. It may be null.
void add_components(schema_maker *maker, key_set *keys, bool (*taken)(const dio_schema *schema, const char *name));
dio_node component_name_schema(schema_maker *maker);
// An item of a list of components whose fields stand beside its name.
dio_node fields_beside_schema(schema_maker *maker);
