// What the readers of each kind of declaration share.
#pragma once

#include "../document/lookup.h"
#include "registry.h"

typedef struct declarer {
    dio_schema *schema;
    dio_diagnostics *diagnostics;
    const char *package;
    dio_dictionary claimed; // the names that this batch has declared, by kind, each with its node
} declarer;

// One `component:`, `type:` or other entry on its way through the passes.
typedef struct declaration {
    const dio_node *body;
    dio_declared declared;
    void *made;
} declaration;

// Each kind is read in three passes, so that declarations can name each other in any order. Any pass may be null.
typedef struct declaration_kind {
    const char *key;
    const char *const *keys;                              // "name" first, if its entries have names
    bool (*create)(declarer *batch, declaration *entry);  // claims the name
    void (*connect)(declarer *batch, declaration *entry); // every name is known
    void (*finish)(declarer *batch, declaration *entry);  // every type is laid out
} declaration_kind;

extern const declaration_kind type_declarations, component_declarations, message_declarations,
    system_message_declarations, step_declarations, service_declarations, system_declarations, timeline_declarations;

// The value under a key of a declaration; null, with an error if it is there, unless it has the right form.
const char *declared_text(declarer *batch, const dio_node *body, const char *key);
// A scalar such as `door.lua#creak`.
const dio_node *declared_function(declarer *batch, const dio_node *body, const char *key);
bool declared_flag(declarer *batch, const dio_node *body, const char *key, bool otherwise);
const char *const *declared_names(declarer *batch, const dio_node *body, const char *key, uint32_t *count);
// The index of the value among the words, or -1 if it is absent or wrong.
int read_choice(declarer *batch, const dio_node *value, const char *const *words, const char *expected);

// Null past the last.
const declaration_kind *declaration_kind_at(size_t index);

bool is_valid_name(const char *name);
// Reads the name, and from `body` the former names and descriptions. Returns false if the name cannot stand.
bool read_declared(declarer *batch, const dio_node *name, const dio_node *body, dio_declared *declared);
// Makes the declaration's names stand for `made` in `names`. Returns false if the batch has declared it already.
bool claim_names(declarer *batch, const char *kind, dio_dictionary *names, const declaration *entry);

// A struct for the members under `key`, whose fields read_members fills in once every type has its name.
type_record *create_struct(declarer *batch, const declaration *entry, dio_kind kind, const char *key);
void read_members(declarer *batch, type_record *record, const dio_node *members);
void read_range(declarer *batch, const dio_node *body, dio_field *field);

// declare_families.c
// Each reads one key of a system's declaration. Messages name families, so those come first.
void read_families(declarer *batch, dio_system *system, const dio_node *written);
void read_message_uses(declarer *batch, dio_system *system, const dio_node *body);
void read_service_uses(declarer *batch, dio_system *system, const dio_node *written);
