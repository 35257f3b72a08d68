// Entity references. In a recipe each is a symbol; linking finds the node that it names, once, and each spawn then
// swaps the symbol for that node's entity.
#include "../document/inner_nodes.h"
#include "../schema/registry.h"
#include "../world/hierarchy.h"
#include "../world/slots.h"
#include "factory.h"

#include <diorama/scratch.h>

#include <stdlib.h>

// A target is a node of the same tree, or with this bit a node among those of all factories.
#define AUTHORED_TARGET ((uint64_t)1 << 32)

static uint64_t target_key(uint32_t node, uint32_t symbol) {
    return (uint64_t)node << 32 | symbol;
}

// The same node in the factory that has taken over a scene, or 0 if that has none.
static uint32_t counterpart(const factory *old, uint32_t node, factory *fresh, bool *found) {
    if (!node)
        return 0;
    uint32_t parent = counterpart(old, old->nodes[node].parent, fresh, found);
    uint32_t child = *found ? numbered_child(fresh, parent, old->labels[node]->name, old->labels[node]->ordinal) : 0;
    *found = child;
    return child;
}

dio_entity authored_entity(factory *scene, uint32_t node) {
    if (scene->successor) {
        factory *current = scene->successor;
        while (current->successor)
            current = current->successor;
        bool found = true;
        node = counterpart(scene, node, current, &found);
        return found ? authored_entity(current, node) : 0;
    }
    if (!scene->authored[node])
        scene->authored[node] = reserve_entity(scene->library->world, scene->first_node + node);
    return scene->authored[node];
}

// Follows `a/b/c` down from a node. Returns 0 if it leads nowhere.
static uint32_t follow(factory *within, uint32_t node, const char *path) {
    for (size_t length; (node = child_node(within, node, path, length = strcspn(path, "/"))) && path[length];)
        path += length + 1;
    return node;
}

// Breadth first, so the nearest wins, and of equally near ones the first.
static uint32_t nearest_node(factory *within, uint32_t root, const char *path) {
    node_list queue = {0};
    DIO_PUSH(&queue, root);
    uint32_t found = 0;
    for (uint32_t i = 0; i < queue.count && !(found = follow(within, queue.items[i], path)); i++) {
        uint32_t parent = queue.items[i];
        const recipe *made = recipe_at(within, parent);
        for (uint32_t j = 0; j < made->child_count; j++)
            if (made->children[j].made->child_count)
                DIO_PUSH(&queue, parent + made->children[j].offset);
    }
    free(queue.items);
    return found;
}

// Whether the path leads to a child of the recipe, or of any of its states. With `anywhere` it may start further down.
static bool may_have(const library *self, const recipe *made, const char *path, bool anywhere) {
    size_t length = strcspn(path, "/"), name_length = strcspn(path, "/#");
    for (const recipe_child *child = made->children; child && child < made->children + made->child_count; child++) {
        const char *name = name_text(self, child->name);
        bool named = strlen(name) == name_length && strncmp(name, path, name_length) == 0 &&
                     (name_length == length || strtoul(path + name_length + 1, NULL, 10) == child->ordinal);
        if ((named && (!path[length] || may_have(self, child->made, path + length + 1, false))) ||
            (anywhere && may_have(self, child->made, path, true)))
            return true;
    }
    for (uint32_t i = 0; i < made->extras->state_count; i++)
        if (may_have(self, made->extras->states[i].layer, path, anywhere))
            return true;
    return false;
}

// The last authored entity that the id passes through, or null. `rest` is left at what follows it.
static const recipe *last_authored(const library *self, const char *id, const char **rest, dio_arena *scratch) {
    const recipe *last = NULL;
    for (const char *slash = id; (slash = strchr(slash, '/')); *rest = ++slash) {
        origin reached = find_authored(self, dio_arena_string(scratch, id, (size_t)(slash - id)));
        if (!reached.from)
            break;
        last = recipe_at(reached.from, reached.node);
    }
    return last;
}

static bool comes_with_state(const library *self, const char *id, dio_arena *scratch) {
    const char *rest = id;
    const recipe *host = last_authored(self, id, &rest, scratch);
    return host && may_have(self, host, rest, false);
}

static const dio_node *find_scalar(const dio_node *node, const char *text) {
    if (node->kind == DIO_NODE_SCALAR)
        return strstr(node->text, text) ? node : NULL;
    const dio_node *found = NULL;
    for (uint32_t i = 0; !found && i < inner_count(node); i++)
        found = find_scalar(&node->items[i], text);
    return found;
}

// A symbol does not remember where it was written, so that is looked for only when there is something to report.
static dio_place place_of_reference(const recipe *made, const char *text, dio_diagnostics *diagnostics) {
    dio_place place = DIO_NOWHERE;
    for (const edit *change = made->edits; change; change = change->next) {
        const dio_node *written = find_scalar(change->node, text);
        if (!written && change->node->has_placeholder)
            for (const scope *from = change->where->scope; from && from->arguments && !written; from = from->outer)
                written = find_scalar(from->arguments, text);
        if (written || (!place.file && change->node->has_placeholder)) {
            place = written ? written->place : change->key;
            diagnostics->trail = &change->where->trail;
        }
    }
    return place;
}

typedef struct linking {
    factory *made;
    uint32_t node;
    const recipe *holder; // of the symbols
    dio_diagnostics *diagnostics;
    dio_arena scratch;
} linking;

static void report_missing_child(const linking *work, const char *reference, const char *name) {
    const factory *made = work->made;
    dio_diagnostic *fault = dio_report(work->diagnostics, DIO_UNKNOWN_ENTITY,
                                       place_of_reference(work->holder, reference, work->diagnostics),
                                       "%s names nothing: the entity has no descendant '%s'", reference, name);
    dio_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 1; fault && i < recipe_at(made, work->node)->size; i++)
        dio_suggest(&suggestion, name_text(made->library, made->labels[work->node + i]->name));
    dio_hint_suggestion(work->diagnostics, fault, suggestion);
}

// Whether the id stops at an entity with a layer that could not be read. That has been reported, and may be the cause.
static bool leads_into_gap(const library *self, const char *id, dio_arena *scratch) {
    const char *rest;
    const recipe *last = last_authored(self, id, &rest, scratch);
    return last && last->incomplete;
}

// An id that starts from the entity that has the reference, as `../mast` does.
static bool is_relative(const char *id) {
    return dio_starts_with(id, "..") && (!id[2] || id[2] == '/');
}

static const char *after_climb(const char *id) {
    return id + 2 + (id[2] == '/');
}

// One that leaves a layer, a fragment or a spawner's template node is left to be looked for among the live entities.
static void link_relative(linking *work, uint32_t symbol, const char *id) {
    factory *made = work->made;
    uint32_t node = work->node;
    for (; node && is_relative(id); id = after_climb(id))
        node = made->nodes[node].parent;
    bool found = !work->holder->is_layer && !is_relative(id) && (!*id || (node = follow(made, node, id)));
    const char *reference = name_text(made->library, symbol);
    const dio_trail *trail = work->diagnostics->trail;
    bool leaves_node = is_relative(id) && made->source && made->source->kind == BLUEPRINT_NODE;
    if (found)
        dio_table_insert(&made->targets, target_key(work->node, symbol))->number = node;
    else if (!leaves_node && !work->holder->is_layer && !recipe_at(made, 0)->is_layer && !made->in_fragment &&
             !recipe_at(made, 0)->has_gaps)
        dio_report(work->diagnostics, DIO_UNKNOWN_ENTITY,
                   place_of_reference(work->holder, reference, work->diagnostics), "%s names nothing: %s", reference,
                   is_relative(id) ? "it leads out of the blueprint" : "there is no such entity in the blueprint");
    work->diagnostics->trail = trail;
}

// Its name has its terminator too, which nothing in a file can have.
bool is_given(const library *self, uint32_t symbol) {
    const dio_word *name = &self->names.words.items[symbol];
    return !name->text[name->length - 1];
}

static dio_entity link_symbol(void *data, dio_entity entity) {
    linking *work = data;
    factory *made = work->made;
    uint32_t symbol = symbol_of(entity);
    if (symbol < FIRST_NAMED_SYMBOL || is_given(made->library, symbol) ||
        dio_table_find(&made->targets, target_key(work->node, symbol)))
        return entity;
    const char *reference = name_text(made->library, symbol),
               *name = reference_argument(reference, "child", &work->scratch);
    const char *id = name ? NULL : reference_argument(reference, "entity", &work->scratch);
    if (id && is_relative(id))
        link_relative(work, symbol, id);
    // A spawned entity can only be looked for when the reference is made.
    if (id && (is_relative(id) || strchr(id, '@')))
        return entity;
    const dio_trail *trail = work->diagnostics->trail;
    origin authored = id ? find_authored(made->library, id) : (origin){0};
    uint64_t target = authored.from ? AUTHORED_TARGET | (authored.from->first_node + authored.node)
                      : name        ? nearest_node(made, work->node, name)
                                    : 0;
    // A layer's `child` is looked for on the live entity, and a fragment's may come from its user.
    bool may_come = work->holder->is_layer || (made->in_fragment && !work->node);
    if (target && !work->holder->is_layer)
        dio_table_insert(&made->targets, target_key(work->node, symbol))->number = target;
    else if (!target && id && !made->library->scenes_incomplete && !leads_into_gap(made->library, id, &work->scratch) &&
             !(work->holder->is_layer && comes_with_state(made->library, id, &work->scratch)))
        report_unknown_id(made->library, id, place_of_reference(work->holder, reference, work->diagnostics),
                          work->diagnostics);
    else if (!target && !id && !may_come && !work->holder->has_gaps)
        report_missing_child(work, reference, name);
    work->diagnostics->trail = trail;
    return entity;
}

void link_value(factory *made, uint32_t node, const dio_type *type, void *value, dio_diagnostics *diagnostics) {
    linking work = {made, node, recipe_at(made, node), diagnostics, {0}};
    dio_value_map_entities(type, value, link_symbol, &work);
    dio_arena_free(&work.scratch);
}

static void link_recipe(linking *work, const recipe *holder) {
    work->holder = holder;
    for (uint32_t i = 0; holder->has_references && i < holder->image.part_count; i++)
        dio_value_map_entities(holder->image.parts[i].component->value.type, holder->image.parts[i].value, link_symbol,
                               work);
}

void link_factory(factory *made, dio_diagnostics *diagnostics) {
    linking work = {.made = made, .diagnostics = diagnostics};
    for (uint32_t i = 0; i < made->referring.count; i++) {
        work.node = made->referring.items[i];
        link_recipe(&work, recipe_at(made, work.node));
    }
    work.node = 0;
    for (uint32_t i = made->has_layers ? made->recipes.count : 0; i--;)
        if (made->recipes.items[i]->is_layer)
            link_recipe(&work, made->recipes.items[i]);
    dio_arena_free(&work.scratch);
}

typedef struct fixing {
    const factory *from;
    uint32_t node;
    const dio_entity *tree;
} fixing;

dio_entity linked_entity(const factory *from, uint32_t node, uint32_t symbol, const dio_entity *tree, uint32_t root,
                         uint32_t count) {
    const dio_slot *target = dio_table_find(&from->targets, target_key(node, symbol));
    if (!target || target->number < AUTHORED_TARGET)
        return target && target->number - root < count ? tree[target->number - root] : 0;
    origin authored = origin_at(from->library, target->number - AUTHORED_TARGET);
    return authored_entity(authored.from, authored.node);
}

static dio_entity fix_symbol(void *data, dio_entity entity) {
    const fixing *work = data;
    if (symbol_of(entity) < FIRST_NAMED_SYMBOL)
        return find_relative(work->from->library->world, work->tree[work->node], entity);
    library *self = work->from->library;
    if (dio_table_find(&work->from->targets, target_key(work->node, symbol_of(entity))))
        return linked_entity(work->from, work->node, symbol_of(entity), work->tree, 0, work->from->count);
    resolve_live(self, work->tree[work->node], self->schema->basic.entity, &entity, DIO_NOWHERE, NULL);
    return entity;
}

void fix_references(const factory *from, uint32_t node, const dio_entity *tree) {
    const row_image *image = from->nodes[node].image;
    for (const row_part *at = image->parts; at < image->parts + image->part_count; at++) {
        void *value = at->component->value.type->has_entities
                          ? (void *)dio_get(from->library->world, tree[node], at->component)
                          : NULL;
        if (value)
            dio_value_map_entities(at->component->value.type, value, fix_symbol, &(fixing){from, node, tree});
    }
}

static dio_entity live_child(const library *self, dio_entity parent, const char *name, size_t length) {
    for (dio_entity child = dio_first_child(self->world, parent); child; child = dio_next_sibling(self->world, child)) {
        origin made = origin_of(self, child);
        const recipe_child *label = made.from->labels[made.node];
        const char *own = name_text(self, label->name);
        size_t own_length = strlen(own);
        bool numbered = own_length < length && name[own_length] == '#' &&
                        strtoul(name + own_length + 1, NULL, 10) == label->ordinal;
        if ((own_length == length || numbered) && strncmp(own, name, own_length) == 0)
            return child;
    }
    return 0;
}

dio_entity nearest_entity(const library *self, dio_entity root, const char *path) {
    struct waiting {
        dio_entity entity;
        struct waiting *next;
    } first = {root, NULL}, *last = &first;
    dio_scratch space;
    dio_arena queue = dio_scratch_arena(&space);
    dio_entity found = 0;
    for (const struct waiting *at = dio_alive(self->world, root) ? &first : NULL; at && !found; at = at->next) {
        const char *rest = path;
        size_t length;
        for (found = at->entity; (found = live_child(self, found, rest, length = strcspn(rest, "/"))) && rest[length];)
            rest += length + 1;
        for (dio_entity child = dio_first_child(self->world, at->entity); child && !found;
             child = dio_next_sibling(self->world, child)) {
            last->next = dio_arena_copy(&queue, &(struct waiting){child, NULL}, sizeof *last);
            last = last->next;
        }
    }
    dio_arena_free(&queue);
    return found;
}

typedef struct resolving {
    library *library;
    dio_entity entity;
    dio_place place;
    dio_diagnostics *diagnostics;
    dio_arena scratch;
} resolving;

static dio_entity follow_live(const library *self, dio_entity entity, const char *id) {
    for (; is_relative(id); id = after_climb(id))
        entity = dio_parent(self->world, entity);
    for (size_t length; entity && *id; id += length + (id[length] == '/'))
        entity = live_child(self, entity, id, length = strcspn(id, "/"));
    return entity;
}

static dio_entity resolve_symbol(void *data, dio_entity entity) {
    resolving *work = data;
    library *self = work->library;
    if (symbol_of(entity) < FIRST_NAMED_SYMBOL)
        return find_relative(self->world, work->entity, entity);
    const char *reference = name_text(self, symbol_of(entity)),
               *id = reference_argument(reference, "entity", &work->scratch);
    if (id) {
        origin authored = find_authored(self, id);
        dio_entity found = is_relative(id) ? follow_live(self, work->entity, id)
                           : authored.from ? authored_entity(authored.from, authored.node)
                                           : find_by_id(self, id);
        if (!found && work->diagnostics && !comes_with_state(self, id, &work->scratch))
            report_unknown_id(self, id, work->place, work->diagnostics);
        return found;
    }
    const char *name = reference_argument(reference, "child", &work->scratch);
    dio_entity found = nearest_entity(self, work->entity, name);
    origin made = found || !dio_alive(self->world, work->entity) ? (origin){0} : origin_of(self, work->entity);
    if (!found && work->diagnostics && (!made.from || !may_have(self, recipe_at(made.from, made.node), name, true)))
        dio_report(work->diagnostics, DIO_UNKNOWN_ENTITY, work->place,
                   "%s names nothing: the entity has no descendant '%s'", reference, name);
    return found;
}

void resolve_live(library *self, dio_entity entity, const dio_type *type, void *value, dio_place place,
                  dio_diagnostics *diagnostics) {
    resolving work = {self, entity, place, diagnostics, {0}};
    dio_value_map_entities(type, value, resolve_symbol, &work);
    dio_arena_free(&work.scratch);
}

static dio_entity symbol_for(library *self, const char *id, bool given) {
    dio_text reference = {0};
    dio_text_format(&reference, "entity(%s)", id);
    dio_entity symbol = SYMBOL_MARK | intern(self, reference.bytes, reference.length + given);
    dio_text_free(&reference);
    return symbol;
}

dio_entity refer_to(editor *edits, const dio_node *reference, const char *id) {
    library *self = edits->library;
    if (find_authored(self, id).from)
        return symbol_for(self, id, false);
    dio_entity found = find_by_id(self, id);
    // What code has kept as an entity may have gone since.
    if (found || reference->style == DIO_ID || self->is_planning)
        return edits->compiling ? symbol_for(self, id, true) : found;
    report_unknown_id(self, id, reference->place, edits->diagnostics);
    return 0;
}
