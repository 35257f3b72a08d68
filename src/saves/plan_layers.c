// The state and the attachments that each entity is to have, and the trees of the children that those bring.
#include "plan.h"

// The entity's own record, unless only its leftovers have anything to say of layers.
static const saved_entity *layered_record(const plan *work, uint32_t index) {
    const saved_entity *record = record_of(work, index);
    while (record && !record->state && !record->layers)
        record = record->next ? &work->records.items[record->next - 1] : NULL;
    return record;
}

static bool is_state_named(const plan *work, const recipe_state *state, packed name) {
    return state ? slice_is(packed_text(name), name_text(&work->game->library, state->name))
                 : peek(name).kind == TOKEN_NIL;
}

// The state counts as a field: the default unless play has changed it, and in a reload a new default even then.
static const recipe_state *choose_state(plan *work, const saved_entity *record, const recipe *made, bool *is_lost) {
    const recipe_state *first = made->extras->default_state;
    if (!record || !record->state || (record->default_state && !is_state_named(work, first, record->default_state)))
        return first;
    if (peek(record->state).kind != TOKEN_TEXT)
        return NULL;
    const recipe_state *found = find_state(&work->game->library, made, packed_string(record->state, &work->arena));
    *is_lost = !found;
    return found ? found : first;
}

// The saved tree of that id, if no other layer has claimed it; and otherwise a new one.
static uint32_t claim_tree(plan *work, packed id) {
    slice text = packed_text(id);
    const dio_word *word = text.length ? dio_dictionary_find(&work->trees_by_id, text.text, text.length) : NULL;
    if (word && !work->trees.items[word->value.number - 1].made.from)
        return (uint32_t)word->value.number - 1;
    DIO_PUSH(&work->trees, (planned_tree){.is_renamed = true});
    return work->trees.count - 1;
}

static void plan_children(plan *work, uint32_t host, planned_layer *planned, factory *from) {
    const recipe *made = recipe_at(from, 0);
    planned->children = dio_arena_allocate(&work->arena, made->child_count * sizeof *planned->children);
    for (const recipe_child *label = made->children; label < made->children + made->child_count; label++) {
        const char *name = dio_arena_format(&work->arena, label->ordinal > 1 ? "%s#%u" : "%s",
                                            name_text(from->library, label->name), label->ordinal);
        packed children = planned->saved_children, id = packed_find(children, name);
        bool is_renamed = !id;
        for (walk entry = walk_of(label->was ? children : NULL, TOKEN_MAP); !id && walk_on(&entry);)
            id = was_named(label->was, entry.key) ? entry.value : NULL;
        if (id && peek(id).kind == TOKEN_NIL)
            continue;
        uint32_t index = claim_tree(work, id);
        plant_tree(work, index, from, label->offset);
        planned_tree *tree = &work->trees.items[index];
        tree->host = host;
        tree->is_renamed |= is_renamed;
        if (tree->made.from)
            planned->children[planned->child_count++] = tree->first;
    }
}

static bool is_copy_taken(const target *host, const applied_layer *layer) {
    for (uint32_t i = 0; i < host->layer_count; i++)
        if (host->layers[i].layer.copy == layer->copy && strcmp(host->layers[i].layer.name, layer->name) == 0)
            return true;
    return false;
}

// Layers that had different names may have the same today.
static void number_layer(plan *work, const target *host, planned_layer *planned) {
    applied_layer *layer = &planned->layer;
    uint64_t copy = packed_number(packed_find(planned->entry, "copy"));
    packed address = packed_find(packed_find(planned->entry, "from"), "attached");
    layer->copy = copy > 1 ? (uint32_t)copy : 1;
    const char *saved = layer_prefix(address ? saved_name(work, packed_string(address, &work->arena)) : layer->name,
                                     layer->copy, &work->arena);
    while (is_copy_taken(host, layer))
        layer->copy++;
    if (strcmp(saved, layer_prefix(layer->name, layer->copy, &work->arena)) != 0)
        planned->saved_prefix = saved;
}

static void add_layer(plan *work, uint32_t index, planned_layer planned, factory *children) {
    number_layer(work, &work->targets.items[index], &planned);
    if (children && children->count > 1)
        plan_children(work, index, &planned, children);
    target *host = &work->targets.items[index];
    host->layers[host->layer_count++] = planned;
}

static void add_state(plan *work, uint32_t index, const recipe_state *state, const saved_entity *record, packed entry) {
    const factory *host = factory_of(work, index);
    planned_layer planned = {.layer = {.applied = {host, state->layer}, .name = name_text(host->library, state->name)},
                             .state = state,
                             .entry = is_state_named(work, state, packed_find(entry, "state")) ? entry : NULL,
                             .saved_children = packed_find(entry, "children"),
                             .record = record};
    add_layer(work, index, planned,
              state->layer->child_count ? state_factory(host, state->layer, work->diagnostics) : NULL);
}

static void add_attachment(plan *work, uint32_t index, const saved_entity *record, packed entry) {
    factory *from = resolve_maker(work, record->from, packed_find(entry, "from"), NULL, NULL);
    if (!from || !from->source || from->host || !recipe_at(from, 0)->is_layer) {
        keep_layer(work, record, NULL, entry, "a blueprint that was attached to it cannot be any more");
        return;
    }
    planned_layer planned = {
        .layer = {.applied = {from, recipe_at(from, 0)}, .attached = from->source, .name = from->source->name},
        .entry = entry,
        .saved_children = packed_find(entry, "children"),
        .record = record};
    add_layer(work, index, planned, from);
}

void plan_layers(plan *work, uint32_t index) {
    const saved_entity *record = layered_record(work, index);
    // A node with a default state is among the special ones, so most recipes need not be fetched at all.
    if (!record && !factory_of(work, index)->special.count)
        return;
    const recipe *made = recipe_at(factory_of(work, index), node_of(work, index));
    if ((!record && !made->extras->default_state) || work->targets.items[index].is_destroyed)
        return;
    bool is_lost = false;
    const recipe_state *state = choose_state(work, record, made, &is_lost);
    walk entry = walk_of(record ? record->layers : NULL, TOKEN_LIST);
    packed of_state = NULL;
    for (walk each = entry; walk_on(&each);)
        of_state = packed_find(each.value, "state") ? each.value : of_state;
    if (is_lost)
        keep_layer(work, record, record->state, of_state,
                   dio_arena_format(&work->arena, "it has no state '%s' any more",
                                    packed_string(record->state, &work->arena)));
    work->targets.items[index].layers =
        dio_arena_allocate(&work->arena, ((size_t)entry.left + 1) * sizeof(planned_layer));
    if (state && !of_state)
        add_state(work, index, state, record, NULL);
    while (walk_on(&entry)) {
        if (entry.value != of_state)
            add_attachment(work, index, record, entry.value);
        else if (state)
            add_state(work, index, state, record, of_state);
    }
}
