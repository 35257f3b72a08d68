// Writing live entities as a blueprint that stands alone: it imports nothing, has no parameters, and its paths start
// at the sources' root.
#pragma once

#include "../game/game.h"

// An entity of the tree. A child of a state that it is not in has the entity of its host.
typedef struct extracted {
    dio_entity entity;
    const char *name; // which none of its siblings has
    struct extracted *parent, *first_child, *last_child, *next;
    const struct extracted *brought; // the nearest of it and its ancestors that its parent's state has brought
    uint32_t depth;
} extracted;

typedef struct extraction {
    dio_game *game;
    dio_diagnostics *diagnostics;
    const dio_type *thread_type;
    dio_table members;        // entity -> extracted
    const extracted *subject; // whose values are being written, or whose state is going to bring them
    bool in_state;            // they are those of its current state, which can name that state's children
    dio_arena arena;
} extraction;

// file_values.c
// Text in which `$(` starts no placeholder.
dio_node file_text(extraction *work, const char *text);
// Adds an entry whose key is `sign`, which may be "", and then the name as text.
void add_file_entry(extraction *work, dio_node *map, const char *sign, const char *name, dio_node value);
// The value as a file gives it in place of `defaults`.
dio_node file_value(extraction *work, const dio_type *type, const void *value, const void *defaults);
// How many of the type's fields a file holds. A thread has only its steps, and so starts again.
uint32_t file_field_count(const extraction *work, const dio_type *type);
// Whether it is a thread that is forgotten when it ends. Those are left out.
bool is_passing_thread(const extraction *work, const dio_type *element, const char *key);

// file_references.c
// `entity` may be a symbol.
dio_node file_entity(extraction *work, dio_entity entity);
// The id in `entity(ID)` if that names a member; otherwise null.
const char *spelt_member(extraction *work, const char *reference);
// How a step reads a value: as an entity, starting from its own or from the one that it is `on`; or with no type to say
// that it is one. Where no reference would do, it gets an expression.
typedef enum step_reading { READ_FROM_SELF, READ_FROM_TARGET, READ_UNTYPED } step_reading;
dio_node file_step_entity(extraction *work, const char *id, step_reading reading);

// file_paths.c
// Both return a name that finds from any file what this one finds from `holder`, which may be null.
const char *lasting_asset_name(extraction *work, const char *name, const dio_file *holder);
const char *lasting_blueprint_name(extraction *work, const char *name, const dio_file *holder);
// A copy of a document, with such names in its steps.
dio_node file_document(extraction *work, const dio_node *node);

// file_layers.c
// A map of components with their operators that makes `after` of `before`, and names all that the log names.
dio_node file_patch(extraction *work, workbench *before, workbench *after, const undo_log *log);
// Adds a map of components to a blueprint's or a state's keys, with threads and triggers in their own sections.
// `layer_name` starts the names of those that are numbered.
void add_file_sections(extraction *work, dio_node *keys, const char *section, dio_node components,
                       const char *layer_name);

// file_entities.c
// The blueprint of a member, with those below it.
dio_node file_entity_keys(extraction *work, const extracted *member);

// extract.c
// Null for an entity outside the tree.
extracted *member_of(const extraction *work, dio_entity entity);
// The name, or one like it, that a file can give to a child and that is not among `taken`, to which it is added.
const char *unused_name(extraction *work, dio_dictionary *taken, const char *name);
