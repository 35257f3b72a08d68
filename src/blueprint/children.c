// A draft's children. Groups and template nodes are flattened away as they are read, so that each child is one member
// with a list of ingredients, to which a later `+name` adds.
#include "children.h"

#include "../document/large_maps.h"

#include <stdlib.h>

static uint64_t member_key(uint32_t name, uint32_t ordinal) {
    return (uint64_t)name << 32 | ordinal;
}

// Ordinal 0 holds how many have the name. Members that this layer removes keep their numbers until it ends.
static void index_members(draft *entity) {
    for (; entity->indexed < entity->members.count; entity->indexed++) {
        uint32_t name = entity->members.items[entity->indexed].name;
        uint32_t ordinal = (uint32_t)++dio_table_insert(&entity->members_by_name, member_key(name, 0))->number;
        dio_table_insert(&entity->members_by_name, member_key(name, ordinal))->number = entity->indexed;
    }
}

static member *find_member(draft *entity, uint32_t name, uint32_t ordinal) {
    index_members(entity);
    const dio_slot *index = ordinal ? dio_table_find(&entity->members_by_name, member_key(name, ordinal)) : NULL;
    return index && !entity->members.items[index->number].removed ? &entity->members.items[index->number] : NULL;
}

member *add_member(const reading *at, const char *name, dio_place place, bool named) {
    draft *entity = at->entity;
    dio_diagnostics *diagnostics = at->work->editor.diagnostics;
    if (!check_node_name(name, place, diagnostics))
        return NULL;
    uint32_t number = intern(at->work->editor.library, name, strlen(name));
    const member *twin = named && entity->inherited ? find_member(entity, number, 1) : NULL;
    if (twin && twin < entity->members.items + entity->inherited) {
        dio_diagnostic *fault = dio_report(diagnostics, DIO_REPEATED_NAME, place,
                                           "there is an inherited child '%s' already, so this adds a second", name);
        dio_hint(diagnostics, fault, "write '+%s' to change the inherited one, or '-%s' first to replace it", name,
                 name);
        dio_relate(diagnostics, fault, twin->place, "the inherited one is here");
    }
    DIO_PUSH(&entity->members, (member){.name = number, .place = place, .group = at->within, .copies = 1});
    return &entity->members.items[entity->members.count - 1];
}

static void add_by_path(const reading *at, const dio_node *key, const dio_node *path) {
    resolver *work = at->work;
    const blueprint *found = key ? NULL : find_named(&work->editor, at->from->where, path);
    member *child =
        key || found ? add_member(at, key ? key->text : found->name, key ? key->place : path->place, key) : NULL;
    at->entity->incomplete |= !child;
    if (!child)
        return;
    child->written = path;
    child->listed = !key;
    *add_ingredient(work, &child->ingredients) = (ingredient){
        .source = path, .source_context = at->from->where, .how = "made a child here", .how_place = path->place};
}

void add_own_keys(resolver *work, member *child, const layer *own) {
    add_ingredient(work, &child->ingredients)->own = own;
    child->written = child->written ? child->written : own->keys;
    if (own->was)
        child->was = &own->was->value;
}

group *add_group(const reading *at, const dio_node *key, const layer *own) {
    group *added = dio_arena_allocate(&at->work->editor.scratch, sizeof *added);
    *added = (group){.outer = at->within,
                     .next = at->entity->groups,
                     .is_template = own->type == NODE_TEMPLATE,
                     .name = intern(at->work->editor.library, key->text, key->count)};
    recipe_group kept = {.outer = at->within ? at->within->kept : NULL,
                         .keys = own->keys,
                         .place = key->place,
                         .name = added->name,
                         .position = at->entity->members.count,
                         .is_template = added->is_template};
    added->kept = dio_arena_copy(at->work->arena, &kept, sizeof kept);
    return at->entity->groups = added;
}

static void read_section(const reading *at, const dio_node *node);

static void read_group(const reading *at, group *into, const layer *own) {
    resolver *work = at->work;
    reading inner = *at;
    inner.within = into;
    if (own->defaults)
        add_ingredient(work, &into->defaults)->own =
            open_layer(work, &own->defaults->value, own->where, LAYER_DEFAULTS, NULL);
    for (uint32_t i = 0; own->meanings && i < own->keys->count; i++) {
        const key_meaning *meaning = own->meanings[i];
        const dio_entry *entry = &own->keys->entries[i];
        if (meaning && meaning->key == KEY_CHILDREN && meaning->kind != EDIT_REMOVE)
            read_section(&inner, &entry->value);
        else if (meaning && meaning->key != KEY_TYPE && meaning->key != KEY_COMMENT && meaning->key != KEY_DEFAULTS &&
                 meaning->key != KEY_WAS)
            dio_hint(work->editor.diagnostics,
                     dio_report(work->editor.diagnostics, DIO_MISPLACED_KEY, entry->key.place,
                                "a group makes no entity, so it cannot have '%s'", entry->key.text),
                     "a group has 'children', and 'defaults' for their components");
    }
}

// One of them may be the missing `source`, misspelt.
static void report_unknown_keys(const reading *at, const layer *own) {
    for (uint32_t i = 0; own->meanings && i < own->keys->count; i++)
        if (own->meanings[i] && own->meanings[i]->key == KEY_COMPONENT && !own->meanings[i]->component)
            report_unknown_key(at->work, &own->keys->entries[i].key, own->meanings[i]->name, true);
}

static void add_child(const reading *at, const dio_node *key, const dio_node *value) {
    resolver *work = at->work;
    if (value->kind == DIO_NODE_SCALAR) {
        add_by_path(at, key, value);
        return;
    }
    const layer *own = open_layer(work, value, at->from->where, LAYER_NODE, NULL);
    member *child = own->type == NODE_ENTITY ? add_member(at, key->text, key->place, true) : NULL;
    if (child) {
        add_own_keys(work, child, own);
    } else if (own->type == NODE_GROUP) {
        read_group(at, add_group(at, key, own), own);
    } else if (own->source) {
        read_template(at, key, own);
    } else {
        at->entity->incomplete = true;
        report_unknown_keys(at, own);
    }
}

static bool is_within(const group *inner, const group *outer) {
    while (inner && inner != outer)
        inner = inner->outer;
    return inner == outer;
}

// A name reaches a child wherever its group is, but inside `+group` that group's own comes first.
static member *find_target(const reading *at, const char *name) {
    const char *mark = strchr(name, '#');
    uint32_t number = intern(at->work->editor.library, name, mark ? (size_t)(mark - name) : strlen(name));
    if (mark) {
        size_t digits = strspn(mark + 1, "0123456789");
        return digits < 10 && !mark[1 + digits] ? find_member(at->entity, number, (uint32_t)strtoul(mark + 1, NULL, 10))
                                                : NULL;
    }
    index_members(at->entity);
    const dio_slot *count = at->within ? dio_table_find(&at->entity->members_by_name, member_key(number, 0)) : NULL;
    for (uint32_t ordinal = 1; count && ordinal <= count->number; ordinal++) {
        member *child = find_member(at->entity, number, ordinal);
        if (child && is_within(child->group, at->within))
            return child;
    }
    return find_member(at->entity, number, 1);
}

static group *find_group(const reading *at, const char *name) {
    uint32_t number = intern(at->work->editor.library, name, strlen(name));
    group *first = NULL;
    for (group *candidate = at->entity->groups; candidate; candidate = candidate->next)
        if (candidate->name == number && !candidate->removed)
            first = candidate;
    return first;
}

// What a `+name` or a `-name` acts on: one child, or a group or a template node as a whole, or neither.
typedef struct target {
    member *child;
    group *whole;
} target;

// Listed instances bear their node's name. Alone it means the node, and `name#1` is the first of them.
static target find_mentioned(const reading *at, const dio_node *key, const char *name) {
    member *child = find_target(at, name);
    mention(at->work->editor.diagnostics, MENTION_CHILD, key, child ? &child->place : NULL);
    if (child && child->listed && child->group && child->group->is_template && !strchr(name, '#'))
        return (target){.whole = child->group};
    return (target){child, child ? NULL : find_group(at, name)};
}

static void report_missing_child(const reading *at, const dio_node *key, const char *name) {
    const draft *entity = at->entity;
    const library *self = at->work->editor.library;
    dio_diagnostic *fault = report_no_target(at->work, entity, key, "child", name);
    if (at->work->editor.diagnostics->errors > MOST_SEARCHED_HINTS)
        return;
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; fault && i < entity->members.count; i++)
        if (!entity->members.items[i].removed)
            dio_suggest(&suggestion, name_text(self, entity->members.items[i].name));
    for (const group *candidate = entity->groups; fault && candidate; candidate = candidate->next)
        if (!candidate->removed)
            dio_suggest(&suggestion, name_text(self, candidate->name));
    if (strchr(name, '/'))
        dio_hint(at->work->editor.diagnostics, fault, "go down one level at a time: +%.*s: {children: {%c%s: ...}}",
                 (int)strcspn(name, "/"), name, key->text[0] == '+' ? '+' : '-', strchr(name, '/') + 1);
    else if (entity->is_layer)
        dio_hint(at->work->editor.diagnostics, fault,
                 "a state or an attached blueprint can change only the children that it brings");
    dio_hint_suggestion(at->work->editor.diagnostics, fault, suggestion);
}

static void drop_member(const reading *at, member *child, dio_place place) {
    report_dropped(at->work, child, "the child ", place);
    child->removed = true;
}

static void remove_child(const reading *at, const dio_node *key, const char *name) {
    target found = find_mentioned(at, key, name);
    group *whole = found.whole;
    if (found.child)
        drop_member(at, found.child, key->place);
    else if (whole)
        whole->removed = true;
    else
        report_missing_child(at, key, name);
    for (uint32_t i = 0; whole && i < at->entity->members.count; i++)
        if (is_within(at->entity->members.items[i].group, whole))
            drop_member(at, &at->entity->members.items[i], key->place);
}

static void patch_instances(const reading *at, const dio_node *key, const group *node, const layer *patch) {
    bool reached = false;
    for (uint32_t i = 0; i < at->entity->members.count; i++)
        if (at->entity->members.items[i].group == node) {
            add_own_keys(at->work, &at->entity->members.items[i], patch);
            reached = true;
        }
    dio_diagnostics *diagnostics = at->work->editor.diagnostics;
    if (!reached && !dio_node_find_key(node->kept->keys, "instances"))
        dio_hint(diagnostics,
                 dio_report(diagnostics, DIO_LIKELY_SLIP, key->place,
                            "'%s' changes nothing, as that template node has no instances", key->text),
                 "a spawner uses the node as it is written; change its source, or give the spawner another template");
}

static void patch_child(const reading *at, const dio_node *key, const char *name, const dio_node *value) {
    resolver *work = at->work;
    const layer *own = open_layer(work, value, at->from->where, LAYER_NODE, NULL);
    target found = own->type == NODE_GROUP ? (target){.whole = find_group(at, name)} : find_mentioned(at, key, name);
    member *child = found.child;
    group *whole = found.whole;
    if (own->type == NODE_TEMPLATE) {
        dio_report(work->editor.diagnostics, DIO_BAD_OPERATOR, key->place,
                   "a patch cannot change a node's source or instances; remove the node and add another");
    } else if (child) {
        add_own_keys(work, child, own);
    } else if (whole && !whole->is_template) {
        read_group(at, whole, own);
    } else if (whole) {
        patch_instances(at, key, whole, own);
    } else {
        report_missing_child(at, key, name);
        // Its user may supply the child, but the patch's own faults are still the fragment's.
        if (work->editor.forgiving && own->type == NODE_ENTITY &&
            (child = add_member(at, "patched", key->place, false))) {
            child->is_supplied = true;
            add_own_keys(work, child, own);
        }
    }
}

static void read_entry(const reading *at, const dio_entry *entry) {
    resolver *work = at->work;
    const dio_node *key = settle(work, &entry->key, at->from->where),
                   *value = settle(work, &entry->value, at->from->where);
    if (!dio_node_text(key) && key->kind != DIO_NODE_SCALAR) {
        dio_report_expected(work->editor.diagnostics, key, "a name for the child");
        at->entity->incomplete = true;
        return;
    }
    edit_kind kind;
    const char *name = split_operator(key->text, &kind);
    if (kind == EDIT_REPLACE)
        add_child(at, key, value);
    else if (kind == EDIT_PATCH)
        patch_child(at, key, name, value);
    else if (value->kind == DIO_NODE_NULL)
        remove_child(at, key, name);
    else
        dio_report(work->editor.diagnostics, DIO_BAD_OPERATOR, key->place,
                   "'%s' removes the child, and takes no value; use '+%s' to change it", key->text, name);
}

static void read_entries(const reading *at, const dio_node *map) {
    dio_dictionary *names = &at->work->editor.library->names;
    reserve_words(names, map->count);
    DIO_RESERVE(&at->entity->members, at->entity->members.count + map->count);
    for (uint32_t i = 0; i < map->count && !at->work->gave_up; i++) {
        prefetch_keys(names, map->entries, i, map->count);
        prefetch_values(map->entries, i, map->count);
        read_entry(at, &map->entries[i]);
    }
}

static void read_section(const reading *at, const dio_node *node) {
    const dio_node *items;
    node = settle(at->work, node, at->from->where);
    at->entity->incomplete |= node->kind == DIO_NODE_UNKNOWN;
    for (uint32_t i = 0, count = dio_node_several(node, &items); i < count; i++) {
        const dio_node *item = settle(at->work, &items[i], at->from->where);
        if (item->kind == DIO_NODE_MAP)
            read_entries(at, item);
        edit_kind kind = EDIT_REPLACE;
        const char *name = item->kind == DIO_NODE_SCALAR ? split_operator(item->text, &kind) : NULL;
        if (kind == EDIT_REMOVE)
            remove_child(at, item, name);
        else if (item->kind != DIO_NODE_MAP)
            add_by_path(at, NULL, item);
    }
}

static void remove_children(const reading *at, const dio_entry *entry) {
    const dio_node *value = settle_fully(at->work, &entry->value, at->from->where), *names;
    if (value->kind == DIO_NODE_NULL && !at->entity->members.count)
        report_no_target(at->work, at->entity, &entry->key, "section", "children");
    for (uint32_t i = 0; value->kind == DIO_NODE_NULL && i < at->entity->members.count; i++)
        drop_member(at, &at->entity->members.items[i], entry->key.place);
    for (uint32_t i = 0, count = dio_node_several(value, &names); i < count; i++)
        if (dio_node_text(&names[i]))
            remove_child(at, &names[i], names[i].text);
        else
            dio_report_expected(at->work->editor.diagnostics, &names[i], "the name of a child to remove");
}

static void forget_removed(draft *entity) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entity->members.count; i++)
        if (!entity->members.items[i].removed)
            entity->members.items[kept++] = entity->members.items[i];
    if (kept != entity->members.count) {
        dio_table_free(&entity->members_by_name);
        entity->indexed = 0;
    }
    entity->members.count = entity->inherited = kept;
}

void read_children(resolver *work, draft *entity, const layer *from, const dio_entry *entry, edit_kind kind) {
    reading at = {work, entity, from, NULL};
    if (kind == EDIT_REMOVE)
        remove_children(&at, entry);
    else
        read_section(&at, &entry->value);
    forget_removed(entity);
}
