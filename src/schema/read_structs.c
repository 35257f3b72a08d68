// Values with fields: structs and vectors in their four forms, choices, and events.
#include "reader.h"
#include "registry.h"

#include <stdlib.h>
#include <string.h>

// The node inside `{NAME: ...}`, where NAME is the type's own, as Sophia writes `event:` and `mesh:`; else the node.
static const dio_node *unwrap(const dio_type *type, const dio_node *node) {
    bool wrapped = node->kind == DIO_NODE_MAP && node->count == 1 &&
                   dio_same_name(node->entries[0].key.text, type->declared.name) &&
                   !dio_type_field(type, node->entries[0].key.text);
    return wrapped ? &node->entries[0].value : node;
}

static inline void edit_field(reader *input, read_target outer, const dio_field *field, edit_kind kind,
                              const dio_node *node, dio_place key) {
    read_target target = {field->type, (char *)outer.value + field->offset,
                          (const char *)outer.defaults + field->offset,
                          field->has_range                 ? field
                          : outer.type->kind == DIO_VECTOR ? outer.range
                                                           : NULL};
    mention(input->diagnostics, MENTION_FIELD_VALUE, node, field);
    edit_value(input, target, kind, node, (read_step){.name = field->declared.name}, key);
}

// The single colon of `shape:Capsule`, as opposed to the pairs in `scenery::Models`.
static const char *find_type_colon(const char *key) {
    for (const char *at = key; (at = strchr(at, ':')); at += 2)
        if (at[1] != ':')
            return at;
    return NULL;
}

// The field that a key names. If the key carries a type, `carried` is set to it.
static const dio_field *find_field(const dio_type *type, const char *key, const char **carried) {
    const dio_field *field = dio_type_field(type, key);
    const char *colon = field ? NULL : find_type_colon(key);
    *carried = NULL;
    if (!colon || colon - key >= DIO_MAX_NAME)
        return field;
    char name[DIO_MAX_NAME] = {0};
    memcpy(name, key, (size_t)(colon - key));
    *carried = colon + 1;
    return dio_type_field(type, name);
}

// The type in a key is checked against the field's. On a choice it may name one of the alternatives.
static void edit_typed_field(reader *input, read_target target, const dio_field *field, edit_kind kind,
                             const dio_entry *entry, const char *carried) {
    if (field->type->kind == DIO_CHOICE && dio_type_field(field->type, carried)) {
        dio_entry choice = *entry;
        choice.key.text = carried;
        choice.key.count = (uint32_t)strlen(carried);
        dio_node node = dio_make_map(&choice, 1);
        node.place = entry->value.place;
        edit_field(input, target, field, kind, &node, entry->key.place);
    } else if (dio_schema_type(input->schema, carried) == field->type ||
               dio_same_name(carried, field->type->declared.name)) {
        edit_field(input, target, field, kind, &entry->value, entry->key.place);
    } else {
        read_fault(input, DIO_WRONG_TYPE, entry->key.place, "'%s' has type %s, not %s", field->declared.name,
                   field->type->declared.name, carried);
    }
}

void report_undone_patch(dio_diagnostics *diagnostics, const dio_node *patch, const dio_node *plain) {
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_LIKELY_SLIP, patch->place,
                   "'%s' has no effect, as '%s' after it replaces the whole", patch->text, plain->text);
    dio_hint(diagnostics, fault, "write '%s' first", plain->text);
    dio_relate(diagnostics, fault, plain->place, "it is replaced here");
}

// Two spellings of one key get past the document's own check.
static bool is_repeated(reader *input, const dio_type *type, const dio_node *map, uint32_t index,
                        const dio_field *field) {
    edit_kind kind, earlier_kind;
    const char *carried;
    split_operator(map->entries[index].key.text, &kind);
    for (uint32_t i = 0; i < index; i++) {
        const dio_node *key = &map->entries[i].key;
        if (find_field(type, split_operator(key->text, &earlier_kind), &carried) != field)
            continue;
        if (earlier_kind == EDIT_PATCH && kind == EDIT_REPLACE)
            report_undone_patch(input->diagnostics, key, &map->entries[index].key);
        if (earlier_kind == kind) {
            dio_report_duplicate(input->diagnostics, "field", field->declared.name, key->place,
                                 map->entries[index].key.place);
            return true;
        }
    }
    return false;
}

static void fill_from_map(reader *input, read_target target, const dio_node *map) {
    uint64_t seen = 0; // a bit for each field, wrapping round: only a hit needs a closer look
    for (uint32_t i = 0; i < map->count; i++) {
        const dio_entry *entry = &map->entries[i];
        edit_kind kind;
        const char *name = split_operator(entry->key.text, &kind), *carried;
        const dio_field *field = find_field(target.type, name, &carried);
        if (!field) {
            dio_report_unknown_field(input->diagnostics, target.type, name, entry->key.place);
            continue;
        }
        uint64_t bit = (uint64_t)1 << (size_t)(field - target.type->fields) % 64;
        if (seen & bit && is_repeated(input, target.type, map, i, field))
            continue;
        seen |= bit;
        mention(input->diagnostics, MENTION_FIELD, &entry->key, field);
        if (carried)
            edit_typed_field(input, target, field, kind, entry, carried);
        else
            edit_field(input, target, field, kind, &entry->value, entry->key.place);
    }
}

static void fill_from_list(reader *input, read_target target, const dio_node *list) {
    const dio_type *type = target.type;
    if (list->count > type->field_count) {
        read_fault(input, DIO_WRONG_TYPE, list->items[type->field_count].place,
                   "%s has %u field%s, but the list has %u items", type->declared.name, type->field_count,
                   type->field_count == 1 ? "" : "s", list->count);
        return;
    }
    for (uint32_t i = 0; i < list->count; i++)
        edit_field(input, target, &type->fields[i], EDIT_REPLACE, &list->items[i], list->items[i].place);
}

// Whether a scalar is Sophia's `x=1 y=2`. Where the first field is text, `e=mc2` is only that if `e` is a field.
static bool is_pairs(const dio_type *type, const char *text) {
    size_t length = strcspn(text, "= ");
    if (!length || length >= DIO_MAX_NAME || text[length] != '=')
        return false;
    char name[DIO_MAX_NAME] = {0};
    memcpy(name, text, length);
    const dio_type *first = type;
    while (first->field_count)
        first = first->fields[0].type;
    return dio_type_field(type, name) ||
           (first->kind != DIO_ANY && (first->kind < DIO_STRING || first->kind > DIO_BLUEPRINT));
}

static dio_node piece_of(dio_arena *arena, const dio_node *whole, const char *start, const char *end) {
    dio_node piece = {.place = whole->place,
                      .kind = DIO_NODE_SCALAR,
                      .count = (uint32_t)(end - start),
                      .is_argument = whole->is_argument};
    piece.text = dio_arena_string(arena, start, piece.count);
    // The place can be narrowed only if the characters stand in the file as they are.
    if (whole->place.end - whole->place.start == whole->count) {
        piece.place.start += (uint32_t)(start - whole->text);
        piece.place.end = piece.place.start + piece.count;
    }
    return piece;
}

// Reads one `name=value`, whose value may be in quotes. Returns where the next starts, or null if this is none.
static const char *split_pair(dio_arena *arena, const dio_node *whole, const char *at, dio_node *flat) {
    const char *equals = at + strcspn(at, "= \t\n");
    if (*equals != '=')
        return NULL;
    bool quoted = equals[1] == '"' || equals[1] == '\'';
    const char *value = equals + 1 + quoted, *end = quoted ? strchr(value, equals[1]) : value + strcspn(value, " \t\n");
    if (!end)
        return NULL;
    bool comma = !quoted && end > value && end[-1] == ',' && *end;
    dio_list_node_add(arena, flat, piece_of(arena, whole, at, equals));
    dio_list_node_add(arena, flat, piece_of(arena, whole, value, end - comma));
    return end + quoted + strspn(end + quoted, ", \t\n");
}

static void fill_from_pairs(reader *input, read_target target, const dio_node *node) {
    dio_arena scratch = {0};
    dio_node flat = dio_make_list(NULL, 0);
    const char *at = node->text;
    while (at && *at)
        at = split_pair(&scratch, node, at, &flat);
    dio_node map = dio_make_map((const dio_entry *)flat.items, flat.count / 2);
    if (at && target.type->kind == DIO_EVENT)
        fill_event(input, target, &map);
    else if (at)
        fill_from_map(input, target, &map);
    else
        read_mismatch(input, node, "pairs such as x=1 y=2");
    dio_arena_free(&scratch);
}

// What `ref` names goes in first, so that the fields beside it can change it.
static void fill_from_resource(reader *input, read_target target, const dio_node *ref, const char *alternative) {
    const dio_node *found = ref && dio_node_text(ref) && ref->count && input->hooks && input->hooks->find_resource
                                ? input->hooks->find_resource(input->context, ref->text, ref->place)
                                : NULL;
    if (!found)
        return;
    if (found->kind == DIO_NODE_MAP && found->count == 1 && alternative && dio_node_find_key(found, alternative))
        found = &found->entries[0].value;
    fill_value(input, target, found);
}

static void fill_from_scalar(reader *input, read_target target, const dio_node *node) {
    bool flag;
    if (target.type->field_count && is_pairs(target.type, node->text))
        fill_from_pairs(input, target, node);
    else if (target.type->field_count)
        edit_field(input, target, target.type->fields, EDIT_REPLACE, node, node->place);
    else if (!dio_node_bool(node, &flag) || !flag)
        read_mismatch(input, node, "no value, as it has no fields");
}

// A polygon may be written as a triangle is: as its points alone.
static bool is_outline(const reader *input, const dio_type *type, const dio_node *node) {
    return type == input->schema->polygon && node->kind == DIO_NODE_LIST && node->count > type->field_count;
}

void fill_struct(reader *input, read_target target, const dio_node *node) {
    if (target.type->takes_resource) {
        node = unwrap(target.type, node);
        const dio_entry *ref = dio_node_find_key(node, "ref");
        fill_from_resource(input, target, ref ? &ref->value : NULL, "shape");
    }
    if (node->kind == DIO_NODE_MAP)
        fill_from_map(input, target, node);
    else if (is_outline(input, target.type, node))
        edit_field(input, target, target.type->fields, EDIT_REPLACE, node, node->place);
    else if (node->kind == DIO_NODE_LIST)
        fill_from_list(input, target, node);
    else if (node->kind == DIO_NODE_SCALAR)
        fill_from_scalar(input, target, node);
}

static void report_choices(reader *input, const dio_type *type, const dio_node *node) {
    dio_text expected = {0};
    dio_text_add(&expected, "a map with one key out of ");
    for (uint32_t i = 0; i < type->field_count; i++)
        dio_text_format(&expected, "%s%s", i ? ", " : "", type->fields[i].declared.name);
    read_mismatch(input, node, expected.bytes);
    dio_text_free(&expected);
}

void fill_choice(reader *input, read_target target, const dio_node *node) {
    const dio_type *type = target.type;
    node = unwrap(type, node);
    if (node->kind == DIO_NODE_NULL || node->kind == DIO_NODE_UNKNOWN)
        return;
    if (node->kind != DIO_NODE_MAP || node->count != 1) {
        report_choices(input, type, node);
        return;
    }
    const dio_entry *entry = node->entries;
    edit_kind kind;
    const char *name = split_operator(entry->key.text, &kind);
    const dio_field *field = dio_type_field(type, name);
    int32_t *chosen = target.value, wanted = field ? (int32_t)(field - type->fields) + 1 : 0;
    if (!field && kind == EDIT_REPLACE && dio_same_key(name, "ref")) {
        fill_from_resource(input, target, &entry->value, NULL);
    } else if (!field) {
        dio_report_unknown_field(input->diagnostics, type, name, entry->key.place);
    } else if (kind != EDIT_REPLACE && *chosen != wanted && (*chosen || kind == EDIT_REMOVE) && !input->forgiving) {
        read_fault(input, DIO_NO_TARGET, entry->key.place, "it is not a %s, so '%s' has nothing to act on", name,
                   entry->key.text);
    } else {
        mention(input->diagnostics, MENTION_FIELD, &entry->key, field);
        bool cleared = kind == EDIT_REMOVE && entry->value.kind == DIO_NODE_NULL;
        if (*chosen != wanted || cleared)
            dio_value_assign(type, target.value, type->defaults);
        *chosen = cleared ? 0 : wanted;
        target.defaults = type->defaults;
        edit_field(input, target, field, kind, &entry->value, entry->key.place);
    }
}

bool is_added_when_sent(const char *key) {
    return dio_same_key(key, "source-entity") || dio_same_key(key, "source-node") || dio_same_key(key, "trigger-data");
}

// An event keeps its data untyped, so what a file's bare word would not tell is spelt out: text, and an entity.
static dio_node spell_as(const dio_type *type, dio_node node, dio_arena *arena) {
    while (type->kind == DIO_OPTIONAL)
        type = type->element;
    if (node.kind == DIO_NODE_SCALAR && type->kind == DIO_ENTITY) {
        dio_node reference = dio_make_map(NULL, 0);
        dio_map_node_add(arena, &reference, ENTITY_KEY, node);
        return reference;
    }
    if (node.kind == DIO_NODE_SCALAR && type->kind == DIO_STRING && node.style == DIO_PLAIN)
        node.style = DIO_QUOTED;
    if (node.kind == DIO_NODE_LIST && type->kind == DIO_LIST && node.count) {
        dio_node *items = dio_arena_copy(arena, node.items, node.count * sizeof *items);
        for (uint32_t i = 0; i < node.count; i++)
            items[i] = spell_as(type->element, items[i], arena);
        node.items = items;
    }
    return node;
}

static void spell_attributes(const reader *input, const char *event, dio_entry *entries, uint32_t count,
                             dio_arena *arena) {
    const dio_message *message = dio_schema_message(input->schema, event);
    for (dio_entry *entry = entries; entry && entry < entries + count; entry++) {
        const dio_field *field = message ? dio_type_field(message->value.type, entry->key.text) : NULL;
        const char *text = dio_node_text(&entry->value);
        if (dio_same_key(entry->key.text, "to") && text && strcmp(text, "other") != 0)
            entry->value = spell_as(input->schema->basic.entity, entry->value, arena);
        else if (field)
            entry->value = spell_as(field->type, entry->value, arena);
    }
}

void fill_event(reader *input, read_target target, const dio_node *node) {
    dio_event_data *event = target.value;
    const dio_field *type_field = &target.type->fields[0];
    read_target data = {target.type->fields[1].type, &event->data, NULL, NULL};
    node = unwrap(target.type, node);
    if (node->kind == DIO_NODE_NULL || node->kind == DIO_NODE_UNKNOWN)
        return;
    if (node->kind == DIO_NODE_SCALAR && dio_starts_with(node->text, "type=")) {
        fill_from_pairs(input, target, node);
        return;
    }
    if (node->kind != DIO_NODE_MAP) {
        edit_field(input, target, type_field, EDIT_REPLACE, node, node->place);
        return;
    }
    DIO_ARRAY(dio_entry) attributes = {0};
    for (const dio_entry *entry = node->entries; entry < node->entries + node->count; entry++) {
        if (dio_same_key(entry->key.text, "type"))
            edit_field(input, target, type_field, EDIT_REPLACE, &entry->value, entry->key.place);
        else if (is_added_when_sent(entry->key.text))
            read_fault(input, DIO_MISPLACED_KEY, entry->key.place,
                       "'%s' is added when the event is sent, and cannot be given", entry->key.text);
        else
            DIO_PUSH(&attributes, *entry);
    }
    dio_arena scratch = {0};
    if (input->authored)
        spell_attributes(input, dio_string_text(event->type), attributes.items, attributes.count, &scratch);
    fill_map_entries(input, data, attributes.items, attributes.count);
    dio_arena_free(&scratch);
    free(attributes.items);
    mention(input->diagnostics, MENTION_EVENT, node, NULL);
    if (!dio_string_length(event->type) && !dio_node_find_key(node, "type"))
        read_fault(input, DIO_MISSING_KEY, node->place, "an event needs a 'type'");
}
