// Reading nodes into values by the one merge rule: a plain key replaces, `+key` patches and `-key` removes.
#pragma once

#include "../document/mentions.h"

#include <diorama/values.h>

typedef enum edit_kind {
    EDIT_REPLACE,
    EDIT_PATCH,
    EDIT_REMOVE,
    EDIT_KEEP, // a component's bare name
} edit_kind;

// One step on the way from a component down to the value being read.
typedef struct read_step {
    const struct read_step *outer;
    const char *name; // of a field or a map's key; null for a list's item
    uint32_t index;
    bool exact; // the name is a map's key
} read_step;

// What gives names their meaning. Each may be null.
typedef struct read_hooks {
    // The text to store for an asset or a blueprint.
    const char *(*find_file)(void *context, dio_kind kind, const dio_node *name);
    // For anything but null, `self`, `parent` and `owner`. Reports its own faults.
    dio_entity (*find_entity)(void *context, const dio_node *reference);
    // What a `ref` names, or null. Reports its own faults.
    const dio_node *(*find_resource)(void *context, const char *id, dio_place place);
    // The id of an entity that running code has given where text is wanted, or null if it has gone.
    const char *(*id_of)(void *context, dio_entity entity);
    // Told of each value before it is edited, outermost first.
    void (*trace)(void *context, const read_step *step, const dio_type *type, edit_kind kind, dio_place place);
    // Told of each value of a type that `is_name`.
    void (*note_name)(void *context, const dio_type *type, const dio_node *name);
} read_hooks;

typedef struct reader {
    const dio_schema *schema;
    dio_diagnostics *diagnostics;
    const read_hooks *hooks;
    void *context;
    bool authored;  // from a game's file: a map's keys may be operators, and documents keep their places
    bool unbounded; // from running code, which ranges do not bind
    bool forgiving; // a `-` may find nothing to act on
    bool repeating; // the same edit was made before, so a list does not get its items twice
    const read_step *step;
    uint32_t depth;
} reader;

// Splits the operator from a key. `-1` is a name, so a digit or a point after the sign makes it none.
const char *split_operator(const char *key, edit_kind *kind);

// Where no type says that a value is an entity, a file writes it as a map with this one key.
#define ENTITY_KEY "$entity"
// Whether a map's key would be taken for something else in a file. A `+` in front then makes it stand for itself.
bool key_needs_sign(const char *key);

// Applies one edit to a value of the field's type. `key` is where the edit stands. After an error, the value is
// whole but only partly edited.
void read_edit(reader *input, const dio_field *field, void *value, edit_kind kind, const dio_node *node, dio_place key);
// The same for a whole component, which has more forms: nothing at all, and for `model` a path or one part.
void read_component(reader *input, const dio_component *component, void *value, edit_kind kind, const dio_node *node,
                    dio_place key);
// Warns of a `+key` that a plain key later in the same map replaces.
void report_undone_patch(dio_diagnostics *diagnostics, const dio_node *patch, const dio_node *plain);
// Whether the key is one of the three attributes that every event gets.
bool is_added_when_sent(const char *key);
// Appends the path of a step, as in `bag.items[0]`.
void print_step(const read_step *step, dio_text *out);

// A value being read, with what it takes from the fields above it.
typedef struct read_target {
    const dio_type *type;
    void *value;
    const void *defaults;
    const dio_field *range; // the nearest field that has one, or null
} read_target;

static inline void trace_edit(const reader *input, const dio_type *type, edit_kind kind, dio_place place) {
    if (input->hooks && input->hooks->trace)
        input->hooks->trace(input->context, input->step, type, kind, place);
}

// For the files that read each kind of value.
DIO_PRINTF(4) dio_diagnostic *read_fault(reader *input, dio_code code, dio_place place, const char *format, ...);
dio_diagnostic *read_mismatch(reader *input, const dio_node *node, const char *expected);
void edit_value(reader *input, read_target target, edit_kind kind, const dio_node *node, read_step step, dio_place key);
// Writes what the node says over the value, and leaves the rest of it alone.
void fill_value(reader *input, read_target target, const dio_node *node);
// A number, with any unit that an angle or a duration may have, in turns or seconds.
bool parse_quantity(dio_kind kind, const dio_node *node, double *number);
void fill_scalar(reader *input, read_target target, const dio_node *node);
// Replaces the value if the node is plain enough. Otherwise it reports nothing, and may leave the value half written.
bool read_plain(const read_target *target, const dio_node *node);
void fill_struct(reader *input, read_target target, const dio_node *node);
void fill_choice(reader *input, read_target target, const dio_node *node);
void fill_color(reader *input, read_target target, const dio_node *node);
void fill_event(reader *input, read_target target, const dio_node *node);
// These three add to what is there.
void fill_list(reader *input, read_target target, const dio_node *node);
void fill_map(reader *input, read_target target, const dio_node *node);
void fill_map_entries(reader *input, read_target target, const dio_entry *entries, uint32_t count);
void remove_list_items(reader *input, read_target target, const dio_node *node);
void remove_map_key(reader *input, read_target target, const char *key, dio_place place);
bool can_patch(const dio_type *type, const dio_node *node);
// Both report what a declaration cannot rule out: the first in a shape or a mesh that has just been filled.
void check_built_in_value(reader *input, read_target target, const dio_node *node);
void check_persisted(reader *input, const dio_node *names);
// The last item of the list that has no space after its comma, unless two in a row are like that; or null.
static inline const dio_node *find_lone_tight_comma(const dio_node *list) {
    const dio_node *joined = NULL;
    for (uint32_t i = 1; list->count > 2 && i < list->count; i++) {
        const dio_node *item = &list->items[i - 1];
        if (item->place.end + 1 != item[1].place.start || !item->place.file)
            continue;
        if (joined && joined + 1 == item)
            return NULL;
        joined = item;
    }
    return joined;
}

// Both warn of numbers that were typed as in prose: in a list of real numbers, and in unquoted text that has no type.
void check_decimal_commas(reader *input, const dio_node *list);
void check_untyped_text(reader *input, const dio_node *node);
