// How an entity's components differ from their baseline, packed by name so that it fits a later version of the game.
//
// Changes are a map of components: `+name` patches one, `-name` removes it, and `name` adds it and patches its
// defaults. A struct's patch is a map of its fields. A map's patch has `+key`, `-key`, `=key` for a new value, and
// perhaps `order`. Any other type is one field, which is packed whole.
#pragma once

#include "marks.h"

typedef struct change_style {
    bool everything; // also what saves leave out: `canSave: false`, and opaque bytes
    // Each field is [whether it was authored blank, what it was authored as, what it is], and keeps a new authored
    // value: the rule of reloading.
    bool with_authored;
} change_style;

// The commonest field of all, which has a short way both in and out.
static inline bool is_float_vector(const dio_type *type) {
    return (type->kind == DIO_VECTOR || type->kind == DIO_COLOR) && type->element->kind >= DIO_REAL &&
           type->element->size == sizeof(float);
}

typedef struct change_writer {
    packer *out;
    library *library;
    change_style style;
    void (*pack_id)(void *context, dio_entity entity); // which is alive or dormant
    void (*pack_given)(void *context, const char *id); // of an entity in arguments or a document, which may be gone
    void *context;
    const dio_list *only;   // the names of the components to write, or null for all
    const dio_list *except; // those of `derived`, or null
    uint32_t depth;
    bool too_deep;
} change_writer;

// Whether it is a scalar that holds what its type has when nothing is written: 0, "", or an enum's first value.
bool is_blank_scalar(const dio_type *type, const void *value);
// Returns false, and writes nothing, if the two do not differ.
bool write_changes(change_writer *output, part_list baseline, part_list live);
void write_whole(change_writer *output, const dio_type *type, const void *value);
void write_nodes(change_writer *output, const dio_node *root);

// The keys on the way to a field, innermost first.
typedef struct key_trail {
    const struct key_trail *outer;
    slice key;
    bool has_sign;
    const char *unmarked; // for a thread with no name: its key as a property has it
} key_trail;

typedef struct change_reader {
    library *library;
    change_style style;
    // Returns false if the id names nothing in today's game. The entity is null if it is not there now.
    bool (*find_entity)(void *context, slice id, dio_entity *found);
    id_mapper *find_id; // today's id for one in a document
    const dio_file *(*find_file)(void *context, const char *path);
    // Told of each value that fits only in part, or not at all.
    void (*misfit)(void *context, const key_trail *keys, packed value, const char *reason);
    void *context;
    const layer_rename *renames; // of the entity's layers
    dio_entity entity;           // what references start from
    const char *reason;          // why the field being read does not fit, or null
    bool all_or_nothing;         // for leftovers, of which what fitted has been taken once already
    uint32_t depth;
    struct {
        slice name;
        const dio_component *component;
    } recent[16]; // by their place among an entity's changes, since the next entity's are often the same
    dio_arena scratch;
} change_reader;

// Applies changes to a whole workbench, and returns where they end.
packed read_changes(change_reader *input, workbench *bench, packed changes);
// Replaces the value. Returns false, leaving it half read, if nothing fits; `reason` is also set if only a part does.
bool read_whole(change_reader *input, const dio_type *type, void *value, packed *at);
// Null, with a reason, if the struct has no such field. `expected` is the first that is tried, and then the next.
const dio_field *find_packed_field(change_reader *input, const dio_type *type, slice name, const dio_field **expected);
