// `type` declarations, and the members that they and other declarations have.
#include "declaring.h"
#include "reader.h"

#include <diorama/values.h>

#include <math.h>
#include <string.h>

// Members are a list of one-key maps, as in Halley, or one map.
static uint32_t count_members(const dio_node *members) {
    const dio_node *groups = NULL;
    uint32_t total = 0;
    for (uint32_t i = 0, count = members ? dio_node_several(members, &groups) : 0; i < count; i++)
        total += groups[i].kind == DIO_NODE_MAP ? groups[i].count : 0;
    return total;
}

type_record *create_struct(declarer *batch, const declaration *entry, dio_kind kind, const char *key) {
    type_record *record = type_create(batch->schema, kind, NULL, count_members(value_under(entry->body, key)));
    record->type.declared = entry->declared;
    record->type.package = batch->package;
    record->type.field_count = 0;
    return record;
}

static dio_kind innermost_kind(const dio_type *type) {
    while (type->element)
        type = type->element;
    return type->kind;
}

static bool holds_numbers(dio_kind kind) {
    return (kind >= DIO_SIGNED && kind <= DIO_DURATION) || kind == DIO_ANY || kind == DIO_OPAQUE;
}

void read_range(declarer *batch, const dio_node *body, dio_field *field) {
    const dio_node *range = value_under(body, "range");
    if (!range)
        return;
    double limits[2] = {-INFINITY, INFINITY};
    bool good = range->kind == DIO_NODE_LIST && range->count == 2;
    dio_kind kind = innermost_kind(field->type);
    for (uint32_t i = 0; good && i < 2; i++)
        good = range->items[i].kind == DIO_NODE_NULL || parse_quantity(kind, &range->items[i], &limits[i]);
    if (!good || limits[0] > limits[1]) {
        dio_report(batch->diagnostics, DIO_WRONG_TYPE, range->place,
                   "a range is [least, most], with null for no limit");
    } else if (!holds_numbers(kind)) {
        dio_report(batch->diagnostics, DIO_MISPLACED_KEY, range->place, "a range cannot bind a value of type %s",
                   field->type->declared.name);
    } else {
        field->has_range = true;
        field->minimum = limits[0];
        field->maximum = limits[1];
    }
}

// Returns false if the name, or a former one, is taken.
static bool claim_member(declarer *batch, dio_dictionary *taken, const char *what, const dio_declared *declared) {
    for (uint32_t i = 0; i <= declared->was_count; i++) {
        const char *name = i ? declared->was[i - 1] : declared->name;
        dio_slot *slot = names_insert(taken, name);
        const dio_declared *first = slot->constant;
        if (first && first != declared) {
            dio_report_duplicate(batch->diagnostics, what, name, first->place, declared->place);
            return false;
        }
        slot->constant = declared;
    }
    return true;
}

static void read_member(declarer *batch, type_record *record, const dio_entry *member, dio_dictionary *taken) {
    static const char *const keys[] = {"type",         "defaultValue", "range",
                                       "was",          "description",  "comment",
                                       "displayName",  "canSave",      "canEdit",
                                       "tooltip",      "access",       "collapse",
                                       "hideInEditor", "canNetwork",   "canModifyDynamic",
                                       "category",     "canClone",     NULL};
    const dio_node *body = &member->value, *type = body;
    if (body->kind == DIO_NODE_MAP) {
        dio_node_check_keys(body, keys, "a member", batch->diagnostics);
        if (!(type = value_under(body, "type")))
            dio_report(batch->diagnostics, DIO_MISSING_KEY, member->key.place, "'%s' needs a 'type'", member->key.text);
    }
    dio_field *field = &record->fields[record->type.field_count];
    if (!read_declared(batch, &member->key, body, &field->declared) ||
        !claim_member(batch, taken, "member", &field->declared))
        return;
    field->type = type ? type_parse(batch->schema, type, batch->diagnostics) : batch->schema->basic.any;
    field->can_save = declared_flag(batch, body, "canSave", true);
    field->can_edit = declared_flag(batch, body, "canEdit", true);
    field->can_clone = declared_flag(batch, body, "canClone", true);
    read_range(batch, body, field);
    record->written_defaults[record->type.field_count++] = value_under(body, "defaultValue");
}

void read_members(declarer *batch, type_record *record, const dio_node *members) {
    dio_dictionary taken = {0};
    const dio_node *groups = NULL;
    for (uint32_t i = 0, count = members ? dio_node_several(members, &groups) : 0; i < count; i++) {
        if (groups[i].kind != DIO_NODE_MAP)
            dio_report_expected(batch->diagnostics, &groups[i], "a member, as in '- speed: float'");
        for (uint32_t j = 0; groups[i].kind == DIO_NODE_MAP && j < groups[i].count; j++)
            read_member(batch, record, &groups[i].entries[j], &taken);
    }
    dio_dictionary_free(&taken);
}

static void read_enumerators(declarer *batch, dio_type *type, const dio_node *values) {
    static const char *const keys[] = {"was", "description", "comment", "displayName", NULL};
    if (values->kind != DIO_NODE_LIST || !values->count) {
        dio_report(batch->diagnostics, DIO_WRONG_TYPE, values->place, "'values' is a list of at least one name");
        return;
    }
    dio_declared *enumerators = dio_arena_allocate(&batch->schema->arena, values->count * sizeof *enumerators);
    type->enumerators = enumerators;
    dio_dictionary taken = {0};
    for (const dio_node *item = values->items; item < values->items + values->count; item++) {
        const dio_entry *described = item->kind == DIO_NODE_MAP && item->count == 1 ? item->entries : NULL;
        if (described)
            dio_node_check_keys(&described->value, keys, "an enum value", batch->diagnostics);
        dio_declared *next = &enumerators[type->enumerator_count];
        if (read_declared(batch, described ? &described->key : item, described ? &described->value : NULL, next) &&
            claim_member(batch, &taken, "value", next))
            type->enumerator_count++;
    }
    dio_dictionary_free(&taken);
}

static void size_opaque(declarer *batch, dio_type *type, const dio_node *written) {
    double size = sizeof(void *);
    if (written && (!dio_node_number(written, &size) || size < 1 || size > UINT16_MAX || size != floor(size))) {
        dio_report_expected(batch->diagnostics, written, "a size in bytes, from 1 to 65535");
        size = sizeof(void *);
    }
    type->size = (uint32_t)size;
    // The largest alignment that a C type of this size could need.
    type->alignment = type->size % 8 ? type->size & -type->size : 8;
}

static bool create_type(declarer *batch, declaration *entry) {
    const dio_node *values = value_under(entry->body, "values"), *members = value_under(entry->body, "members");
    const dio_node *choices = value_under(entry->body, "oneOf");
    const char *include = declared_text(batch, entry->body, "include");
    const dio_node *keys_of = value_under(entry->body, "keysOf");
    int forms = !!values + !!members + !!choices + !!keys_of;
    if (forms > 1 || (!forms && !include))
        dio_report(batch->diagnostics, forms ? DIO_MISPLACED_KEY : DIO_MISSING_KEY, entry->declared.place,
                   "a type has one of 'values', 'members', 'oneOf' and 'keysOf', or else only 'include'");
    dio_kind kind = values ? DIO_ENUM : choices ? DIO_CHOICE : members ? DIO_STRUCT : keys_of ? DIO_STRING : DIO_OPAQUE;
    type_record *record = create_struct(batch, entry, kind, choices ? "oneOf" : "members");
    record->type.include = include;
    if (values) {
        record->type.size = record->type.alignment = sizeof(int32_t);
        read_enumerators(batch, &record->type, values);
    } else if (kind == DIO_STRING) {
        record->type.size = record->type.alignment = sizeof(dio_string);
    } else if (kind == DIO_OPAQUE) {
        size_opaque(batch, &record->type, value_under(entry->body, "size"));
    }
    entry->made = record;
    const dio_type *hidden = dio_schema_type(batch->schema, entry->declared.name);
    if (!claim_names(batch, "type", &batch->schema->type_names, entry))
        return false;
    if (hidden)
        dio_report(batch->diagnostics, DIO_HIDDEN_NAME, entry->declared.place, "type '%s' hides %s.%s",
                   entry->declared.name, hidden->package ? hidden->package : "std", hidden->declared.name);
    if (kind != DIO_STRING) // to those that list the types, a name is just a string
        DIO_PUSH(&batch->schema->types, &record->type);
    return true;
}

static void connect_type(declarer *batch, declaration *entry) {
    type_record *record = entry->made;
    if (record->type.kind == DIO_STRUCT || record->type.kind == DIO_CHOICE)
        read_members(batch, record, value_under(entry->body, record->type.kind == DIO_CHOICE ? "oneOf" : "members"));
    const dio_field *ref = dio_type_field(&record->type, "ref");
    record->type.takes_resource = declared_flag(batch, entry->body, "resource", false);
    if (record->type.takes_resource && (!ref || ref->type->kind != DIO_STRING)) {
        dio_report(batch->diagnostics, DIO_MISSING_KEY, entry->declared.place,
                   "a resource needs a string member 'ref'");
        record->type.takes_resource = false;
    }
}

static void finish_type(declarer *batch, declaration *entry) {
    dio_type *type = &((type_record *)entry->made)->type;
    const char *name = type->kind == DIO_STRING ? declared_text(batch, entry->body, "keysOf") : NULL;
    if (!name)
        return;
    dio_place place = value_under(entry->body, "keysOf")->place;
    dio_component *holder = (dio_component *)dio_schema_component(batch->schema, name);
    if (!holder) {
        dio_report_unknown_component(batch->diagnostics, batch->schema, name, place);
    } else if (holder->value.type->kind != DIO_MAP) {
        dio_report(batch->diagnostics, DIO_WRONG_TYPE, place, "'%s' is not a map, so it has no keys", name);
    } else {
        type->keys_of = holder;
        type->is_name = holder->gives_names = true;
    }
}

static const char *const type_keys[] = {"name",    "values",      "keysOf",   "members", "oneOf",
                                        "include", "size",        "resource", "was",     "description",
                                        "comment", "displayName", "category", NULL};
const declaration_kind type_declarations = {"type", type_keys, create_type, connect_type, finish_type};
