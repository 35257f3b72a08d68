// A draft's components: the forms in which they are written, and what is settled once every layer is in.
#include "resolver.h"

static const dio_node nothing = {.kind = DIO_NODE_NULL, .text = ""};

static part *part_for(resolver *work, draft *entity, const dio_component *component) {
    for (uint32_t i = 0; i < entity->parts.count; i++)
        if (entity->parts.items[i].stored.component == component)
            return &entity->parts.items[i];
    void *value = arena_take(&work->editor.scratch, component->size); // it is written as it becomes present
    DIO_PUSH(&entity->parts, (part){.stored = {component, value}});
    return &entity->parts.items[entity->parts.count - 1];
}

static inline void make_edit(resolver *work, draft *entity, edit *kept) {
    *entity->edits_end = kept;
    entity->edits_end = &kept->next;
    part *edited = part_for(work, entity, kept->component);
    edited->last = kept;
    editor *edits = &work->editor;
    edits->expander.met_open = edits->expander.met_unknown = false;
    // A layer that is yet to meet its entity cannot know what will be there to remove.
    apply_edit(edits, kept, edited->stored.value, &edited->present,
               edited->deferred || edited->uncertain || entity->incomplete || entity->is_layer);
    edited->deferred |= edits->expander.met_open;
    edited->uncertain |= edits->expander.met_unknown;
    edits->structural |= edits->expander.met_open && entity->is_layer;
}

void add_edit(resolver *work, draft *entity, edit change) {
    make_edit(work, entity, dio_arena_copy(work->arena, &change, sizeof change));
}

static void add_component(resolver *work, draft *entity, const layer *from, const key_meaning *meaning,
                          const dio_node *key, const dio_node *value, bool stays) {
    static const dio_node yes = {.kind = DIO_NODE_SCALAR, .text = "true", .count = 4};
    edit_kind kind = meaning->merges && meaning->kind == EDIT_REPLACE ? EDIT_PATCH : meaning->kind;
    edit *change = arena_take(work->arena, sizeof *change);
    *change = (edit){.component = meaning->component,
                     .node = value ? value : &nothing,
                     .inner_key = meaning->inner_key,
                     .where = from->where,
                     .key = key->place,
                     .kind = (uint8_t)kind,
                     .repeating = from->repeating,
                     .stays = stays};
    bool is_flag =
        meaning->shorthand && dio_type_field(meaning->component->value.type, meaning->name)->type->kind == DIO_BOOL;
    if (is_flag && kind == EDIT_REPLACE && change->node->kind == DIO_NODE_NULL) {
        change->node = &yes;
    } else if (!value && kind != EDIT_REMOVE) {
        change->kind = EDIT_KEEP;
        change->inner_key = NULL;
        change->repeating = false;
    }
    make_edit(work, entity, change);
}

// The entries of one map or list that name components, gathered so that shorthands can go late: `position` then
// patches the `transform` beside it, whichever is written first.
typedef struct listed_component {
    const key_meaning *meaning;
    const dio_node *key, *value; // the value is null for a bare name
    bool is_late;                // a shorthand, or a patch that is written after one
} listed_component;

typedef struct component_list {
    listed_component *items;
    uint32_t count;
    bool has_unknowns; // a parameter with no value yet stands for a name
} component_list;

static component_list make_list(resolver *work, uint32_t capacity) {
    return (component_list){.items = arena_take(&work->editor.scratch, capacity * sizeof(listed_component))};
}

static bool replaces_whole(const listed_component *listed) {
    return listed->meaning->kind == EDIT_REPLACE && !listed->meaning->inner_key && !listed->meaning->merges;
}

// The two give values to one component.
static void check_overruled(resolver *work, const listed_component *earlier, const listed_component *later) {
    dio_diagnostics *diagnostics = work->editor.diagnostics;
    if (replaces_whole(later) && earlier->meaning->kind == EDIT_PATCH && !earlier->is_late)
        report_undone_patch(diagnostics, earlier->key, later->key);
    const listed_component *whole = replaces_whole(earlier) ? earlier : later,
                           *other = whole == later ? earlier : later;
    bool sets_field = replaces_whole(whole) && other->meaning->shorthand && other->meaning->kind == EDIT_REPLACE;
    const dio_entry *field = sets_field ? dio_node_find_key(whole->value, other->meaning->name) : NULL;
    if (field)
        dio_relate(diagnostics,
                   dio_report(diagnostics, DIO_LIKELY_SLIP, field->key.place,
                              "this '%s' has no effect, as the one beside '%s' wins", field->key.text,
                              whole->key->text),
                   other->key->place, "that one is here");
}

static inline void list_component(resolver *work, component_list *list, listed_component added, bool in_blueprint) {
    const key_meaning *meaning = added.meaning;
    if (!meaning->component) {
        report_unknown_key(work, added.key, meaning->name, in_blueprint);
        return;
    }
    added.is_late = meaning->shorthand;
    for (const listed_component *earlier = list->items; added.value && earlier < list->items + list->count; earlier++) {
        if (earlier->meaning->component != meaning->component || !earlier->value)
            continue;
        const char *one = earlier->meaning->inner_key, *other = meaning->inner_key;
        if (earlier->meaning->kind == meaning->kind && (one && other ? strcmp(one, other) == 0 : one == other)) {
            dio_report_duplicate(work->editor.diagnostics, "component", meaning->name, earlier->key->place,
                                 added.key->place);
            return;
        }
        added.is_late |= earlier->is_late && meaning->kind == EDIT_PATCH;
        check_overruled(work, earlier, &added);
    }
    list->items[list->count++] = added;
}

static void apply_list(resolver *work, draft *entity, const layer *from, component_list list, bool stays) {
    for (int late = 0; late < 2; late++)
        for (const listed_component *at = list.items; at < list.items + list.count; at++)
            if (at->is_late == late)
                add_component(work, entity, from, at->meaning, at->key, at->value, stays);
}

static void list_named(resolver *work, const layer *from, component_list *list, const dio_node *key,
                       const dio_node *value) {
    key = settle(work, key, from->where);
    list->has_unknowns |= key->kind == DIO_NODE_UNKNOWN;
    if (key->kind == DIO_NODE_SCALAR)
        list_component(work, list,
                       (listed_component){.meaning = meaning_of(work->editor.library, key), .key = key, .value = value},
                       false);
    else
        dio_report_expected(work->editor.diagnostics, key, "the name of a component");
}

// Sophia writes `- sprite:` with the fields under it at the same depth, so that they are the item's other keys.
static bool has_fields_beside(resolver *work, const dio_node *item) {
    if (item->count < 2 || item->entries[0].value.kind != DIO_NODE_NULL)
        return false;
    const key_meaning *first = meaning_of(work->editor.library, &item->entries[0].key);
    const key_meaning *second = meaning_of(work->editor.library, &item->entries[1].key);
    return !second->component || !first->component || first->inner_key ||
           first->component->value.type->kind == DIO_MAP || dio_type_field(first->component->value.type, second->name);
}

static void list_item(resolver *work, const layer *from, component_list *list, const dio_node *item) {
    if (item->kind != DIO_NODE_MAP) {
        list_named(work, from, list, item, NULL);
    } else if (has_fields_beside(work, item)) {
        dio_node *fields = dio_arena_copy(work->arena, item, sizeof *item);
        fields->entries++;
        fields->count--;
        list_named(work, from, list, &item->entries[0].key, fields);
    } else {
        for (uint32_t i = 0; i < item->count; i++)
            list_named(work, from, list, &item->entries[i].key, &item->entries[i].value);
    }
}

void read_components(resolver *work, draft *entity, const layer *from, const dio_node *node, bool stays) {
    const dio_node *written;
    node = settle(work, node, from->where);
    uint32_t count = dio_node_several(node, &written), capacity = 0;
    const dio_node **items = dio_arena_allocate(&work->editor.scratch, count * sizeof *items);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = settle(work, &written[i], from->where);
        capacity += items[i]->kind == DIO_NODE_MAP ? items[i]->count : 1;
    }
    component_list list = make_list(work, capacity);
    for (uint32_t i = 0; node->kind == DIO_NODE_MAP && i < node->count; i++)
        list_named(work, from, &list, &node->entries[i].key, &node->entries[i].value);
    for (uint32_t i = 0; node->kind != DIO_NODE_MAP && i < count; i++)
        list_item(work, from, &list, items[i]);
    entity->incomplete |= list.has_unknowns || node->kind == DIO_NODE_UNKNOWN;
    apply_list(work, entity, from, list, stays);
}

bool is_loose_component(const draft *entity, const layer *from, const key_meaning *meaning) {
    switch (meaning->key) {
    case KEY_COMPONENT: return true;
    case KEY_SCENE: return from->kind != LAYER_FILE;
    case KEY_ALIAS: return !from->of || from->of->kind != BLUEPRINT_ENTRY;
    case KEY_ADD:
    case KEY_REMOVE:
    case KEY_PERSIST:
    case KEY_EXIT: return !entity->is_state;
    default: return false;
    }
}

void read_loose_components(resolver *work, draft *entity, const layer *from) {
    component_list list = make_list(work, from->keys->count);
    for (uint32_t i = 0; i < from->keys->count; i++) {
        const dio_entry *entry = &from->keys->entries[i];
        const key_meaning *meaning = from->meanings[i];
        bool names_the_state = entity->is_state && meaning && dio_same_key(entry->key.text, "name");
        if (meaning && is_loose_component(entity, from, meaning) && !names_the_state)
            list_component(work, &list,
                           (listed_component){.meaning = meaning, .key = &entry->key, .value = &entry->value}, true);
    }
    apply_list(work, entity, from, list, false);
}

void read_removals(resolver *work, draft *entity, const layer *from, const dio_node *names) {
    const dio_node *items;
    for (uint32_t i = 0, count = dio_node_several(settle_fully(work, names, from->where), &items); i < count; i++) {
        if (items[i].kind != DIO_NODE_SCALAR) {
            dio_report_expected(work->editor.diagnostics, &items[i], "the name of a component");
            continue;
        }
        dio_node key =
            dio_make_string(&work->editor.scratch, dio_arena_format(&work->editor.scratch, "-%s", items[i].text));
        const key_meaning *meaning = meaning_of(work->editor.library, &key);
        if (meaning->component)
            add_component(work, entity, from, meaning, &items[i], NULL, false);
        else
            report_unknown_key(work, &items[i], items[i].text, false);
    }
}

bool check_kind(const dio_component *component, const char *kind, dio_place place, dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; kind && i < component->kind_count; i++)
        if (dio_same_key(component->kinds[i], kind))
            return true;
    if (!component->kind_count)
        return true;
    dio_text kinds = {0};
    for (uint32_t i = 0; i < component->kind_count; i++)
        dio_text_format(&kinds, "%s%s", i ? " or " : "", component->kinds[i]);
    dio_diagnostic *fault =
        dio_report(diagnostics, DIO_WRONG_KIND, place, "'%s' attaches only to a blueprint of kind %s, and this %s%s",
                   component->name, kinds.bytes, kind ? "is of kind " : "has no kind", kind ? kind : "");
    dio_hint(diagnostics, fault, "a blueprint gets its kind from 'type: %s', its own or inherited",
             component->kinds[0]);
    dio_text_free(&kinds);
    return false;
}

static void add_dependencies(resolver *work, draft *entity) {
    for (uint32_t i = 0, written = entity->parts.count; i < written; i++) {
        const dio_component *user = entity->parts.items[i].stored.component;
        for (uint32_t j = 0; entity->parts.items[i].present && j < user->dependency_count; j++) {
            const dio_field *needed = &user->dependencies[j]->value;
            part *added = part_for(work, entity, user->dependencies[j]);
            if (!added->present) {
                dio_value_copy(needed->type, added->stored.value, needed->defaults);
                *added = (part){.stored = added->stored, .present = true};
            }
        }
    }
}

static dio_entity note_symbol(void *found, dio_entity entity) {
    *(bool *)found |= symbol_of(entity) != 0;
    return entity;
}

static void defer(resolver *work, const draft *entity, recipe_extras *extras, const dio_component *component) {
    if (!extras->deferred)
        extras->deferred = dio_arena_allocate(work->arena, entity->parts.count * sizeof *extras->deferred);
    ((const dio_component **)extras->deferred)[extras->deferred_count++] = component;
}

void finish_parts(resolver *work, draft *entity, recipe *made, recipe_extras *extras) {
    editor *edits = &work->editor;
    add_dependencies(work, entity);
    bool kind_is_known = !entity->is_layer && (entity->kind || (!edits->forgiving && !entity->incomplete));
    row_part *parts = arena_take(&edits->scratch, entity->parts.count * sizeof *parts);
    uint32_t count = 0;
    for (part *at = entity->parts.items; at && at < entity->parts.items + entity->parts.count; at++) {
        const dio_component *component = at->stored.component;
        if (!at->present)
            continue;
        if (component->kind_count && kind_is_known && at->last) {
            edits->diagnostics->trail = &at->last->where->trail;
            check_kind(component, entity->kind, at->last->key, edits->diagnostics);
        }
        if (at->deferred)
            defer(work, entity, extras, component);
        else if (component->value.type->has_entities)
            dio_value_map_entities(component->value.type, at->stored.value, note_symbol, &made->has_references);
        insert_part(parts, count++, at->stored);
    }
    if (row_image_create(edits->library->world, work->arena, parts, count, &made->image))
        return;
    dio_report(edits->diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
               "there are over %d combinations of components, which is the limit", MOST_TABLES);
    row_image_release(&(row_image){.parts = parts, .part_count = count});
    work->gave_up = true;
}
