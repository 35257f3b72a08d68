#include "layers.h"

#include <stdlib.h>

layer_stack *find_stack(const layer_store *store, dio_entity entity) {
    const dio_slot *slot = entity == UINT64_MAX ? NULL : dio_table_find(&store->by_entity, entity);
    return slot ? slot->pointer : NULL;
}

void free_layer(applied_layer *layer) {
    free_undo_log(&layer->log);
    free(layer->children.items);
}

static void free_stack(layer_stack *stack) {
    for (uint32_t i = 0; i < stack->layers.count; i++)
        free_layer(&stack->layers.items[i]);
    free(stack->layers.items);
    free(stack);
}

void free_layers(layer_store *store) {
    for (uint32_t i = 0; i < store->stacks.count; i++)
        free_stack(store->stacks.items[i]);
    free(store->stacks.items);
    dio_table_free(&store->by_entity);
}

// A dormant entity keeps its stack, since its scene may be remembered.
static void sweep(layer_store *store) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < store->stacks.count; i++) {
        layer_stack *stack = store->stacks.items[i];
        if (is_current(store->library->world, stack->entity)) {
            store->stacks.items[kept++] = stack;
        } else {
            dio_table_remove(&store->by_entity, stack->entity);
            free_stack(stack);
        }
    }
    store->stacks.count = kept;
    store->next_sweep = 2 * kept + 64;
}

layer_stack *stack_for(layer_store *store, dio_entity entity) {
    layer_stack *stack = find_stack(store, entity);
    if (stack)
        return stack;
    if (store->stacks.count >= store->next_sweep)
        sweep(store);
    stack = dio_table_insert(&store->by_entity, entity)->pointer = dio_allocate(sizeof *stack);
    stack->entity = entity;
    DIO_PUSH(&store->stacks, stack);
    return stack;
}

void forget_layers(layer_store *store, dio_entity entity) {
    layer_stack *stack = find_stack(store, entity);
    while (stack && stack->layers.count)
        free_layer(&stack->layers.items[--stack->layers.count]);
    if (stack)
        stack->state = NULL;
}

const applied_recipe *attached_recipes(const layer_store *store, dio_entity entity, dio_arena *arena, uint32_t *count) {
    const layer_stack *stack = find_stack(store, entity);
    *count = stack ? stack->layers.count : 0;
    applied_recipe *recipes = dio_arena_allocate(arena, *count * sizeof *recipes);
    for (uint32_t i = 0; i < *count; i++)
        recipes[i] = stack->layers.items[i].applied;
    return recipes;
}

typedef enum edit_group { EDITS_UNDONE = 1, EDITS_PERSISTING = 2, EDITS_ON_EXIT = 4 } edit_group;

const char *layer_prefix(const char *name, uint32_t copy, dio_arena *arena) {
    return copy > 1 ? dio_arena_format(arena, "%s@%u", name, copy) : name;
}

static void apply_layer(workbench *bench, applied_layer *layer, unsigned groups, dio_diagnostics *diagnostics) {
    editor edits = make_editor(bench->library, layer->applied.from->scene, diagnostics);
    edits.layer_name = layer_prefix(layer->name, layer->copy, &edits.scratch);
    // A state is entered whatever play has done meanwhile, so what it removes may be gone already.
    for (const edit *change = layer->applied.made->edits; change; change = change->next)
        if (groups & (change->on_exit ? EDITS_ON_EXIT : change->stays ? EDITS_PERSISTING : EDITS_UNDONE))
            apply_with_undo(bench, &edits, change, !layer->attached, change->stays ? NULL : &layer->log);
    dio_arena_free(&edits.scratch);
}

static void resolve_log(const workbench *bench, const undo_log *log) {
    for (uint32_t i = 0; i < log->entries.count; i++) {
        dio_any *other = &log->entries.items[i].other;
        if (other->block && dio_any_type(*other)->has_entities)
            resolve_live(bench->library, bench->entity, dio_any_type(*other), dio_any_edit(other), DIO_NOWHERE, NULL);
    }
}

// Its faults were reported when it was compiled or first laid.
static void apply_again(workbench *bench, applied_layer *layer, edit_group group) {
    dio_diagnostics ignored = {0};
    apply_layer(bench, layer, group, &ignored);
    dio_diagnostics_free(&ignored);
    resolve_log(bench, &layer->log);
    bench_resolve(bench);
}

void reapply_layer(workbench *bench, applied_layer *layer) {
    apply_again(bench, layer, EDITS_UNDONE);
}

void apply_persisting(workbench *bench, const factory *host, const recipe_state *state) {
    apply_again(bench, &(applied_layer){.applied = {host, state->layer}}, EDITS_PERSISTING);
}

static uint32_t free_copy_number(const layer_stack *stack, const char *name) {
    for (uint32_t copy = 1, i;; copy++) {
        for (i = 0; stack && i < stack->layers.count; i++)
            if (stack->layers.items[i].copy == copy && strcmp(stack->layers.items[i].name, name) == 0)
                break;
        if (!stack || i == stack->layers.count)
            return copy;
    }
}

// Takes a layer out of the stack. Its children are left for the caller to destroy.
static applied_layer withdraw(workbench *bench, layer_stack *stack, uint32_t index) {
    applied_layer *layers = stack->layers.items, taken = layers[index];
    for (uint32_t above = stack->layers.count; above-- > index;)
        for (uint32_t i = layers[above].log.entries.count; i--;)
            if (log_touches(&taken.log, layers[above].log.entries.items[i].component))
                swap_undo(bench, &layers[above].log.entries.items[i], false);
    memmove(layers + index, layers + index + 1, (--stack->layers.count - index) * sizeof *layers);
    for (uint32_t above = index; above < stack->layers.count; above++)
        for (uint32_t i = 0; i < layers[above].log.entries.count; i++)
            if (log_touches(&taken.log, layers[above].log.entries.items[i].component))
                swap_undo(bench, &layers[above].log.entries.items[i], true);
    return taken;
}

static void end_layer(const layer_store *store, applied_layer *layer) {
    for (uint32_t i = 0; i < layer->children.count; i++)
        dio_destroy(store->library->world, layer->children.items[i]);
    free_layer(layer);
}

// The children are made first, so that the layer's references can name them.
static bool lay_on(layer_store *store, workbench *bench, applied_layer layer, factory *children,
                   dio_diagnostics *diagnostics) {
    bool made = !children || make_layer_children(children, bench->entity, &layer.children, diagnostics);
    resolve_log(bench, &layer.log);
    bench_commit(bench);
    layer_stack *stack = stack_for(store, bench->entity);
    DIO_PUSH(&stack->layers, layer);
    return made;
}

static void check_kinds(workbench *bench, const applied_layer *layer, dio_diagnostics *diagnostics) {
    origin made = origin_of(bench->library, bench->entity);
    const char *kind = layer->applied.made->extras->kind ? layer->applied.made->extras->kind
                                                         : recipe_at(made.from, made.node)->extras->kind;
    for (const edit *change = layer->applied.made->edits; change; change = change->next)
        if (change->kind != EDIT_REMOVE && !dio_get(bench->library->world, bench->entity, change->component))
            check_kind(change->component, kind, change->key, diagnostics);
}

bool attach_layer(layer_store *store, dio_entity entity, factory *from, dio_diagnostics *diagnostics) {
    uint64_t failures = diagnostics->failures;
    workbench bench = {.library = store->library, .entity = entity};
    applied_layer layer = {.applied = {from, recipe_at(from, 0)}, .attached = from->source, .name = from->source->name};
    layer.copy = free_copy_number(find_stack(store, entity), layer.name);
    apply_layer(&bench, &layer, EDITS_UNDONE | EDITS_PERSISTING, diagnostics);
    check_kinds(&bench, &layer, diagnostics);
    if (diagnostics->failures == failures && has_room(from, entity, from->count - 1, diagnostics))
        return lay_on(store, &bench, layer, from->count > 1 ? from : NULL, diagnostics);
    bench_discard(&bench);
    free_layer(&layer);
    return false;
}

int32_t find_attachment(const layer_store *store, dio_entity entity, const blueprint *attached) {
    const layer_stack *stack = find_stack(store, entity);
    int32_t index = stack ? (int32_t)stack->layers.count - 1 : -1;
    while (index >= 0 && stack->layers.items[index].attached != attached)
        index--;
    return index;
}

int32_t find_own_attachment(const layer_store *store, dio_entity entity, const blueprint *attached,
                            const char *thread) {
    const layer_stack *stack = find_stack(store, entity);
    int32_t latest = find_attachment(store, entity, attached), own = latest;
    dio_arena scratch = {0};
    for (int32_t i = 0; thread && i < latest; i++) {
        const applied_layer *layer = &stack->layers.items[i];
        if (layer->attached == attached &&
            dio_starts_with(thread,
                            dio_arena_format(&scratch, "%s#", layer_prefix(layer->name, layer->copy, &scratch))))
            own = i;
    }
    dio_arena_free(&scratch);
    return own;
}

void detach_layer(layer_store *store, dio_entity entity, uint32_t index) {
    workbench bench = {.library = store->library, .entity = entity};
    applied_layer taken = withdraw(&bench, find_stack(store, entity), index);
    bench_commit(&bench);
    end_layer(store, &taken);
}

bool add_exit_steps(layer_store *store, dio_entity entity, dio_diagnostics *diagnostics) {
    int32_t index = find_attachment(store, entity, NULL);
    workbench bench = {.library = store->library, .entity = entity};
    if (index >= 0)
        apply_layer(&bench, &find_stack(store, entity)->layers.items[index], EDITS_ON_EXIT, diagnostics);
    bool any = bench.parts.count;
    bench_commit(&bench);
    return any;
}

bool change_state(layer_store *store, dio_entity entity, const recipe_state *state, dio_diagnostics *diagnostics) {
    const factory *host = origin_of(store->library, entity).from;
    factory *children = state && state->layer->child_count ? state_factory(host, state->layer, diagnostics) : NULL;
    if (state && state->layer->child_count &&
        (!children || !has_room(children, entity, children->count - 1, diagnostics)))
        return false;
    workbench bench = {.library = store->library, .entity = entity};
    layer_stack *stack = stack_for(store, entity);
    int32_t index = find_attachment(store, entity, NULL);
    if (index >= 0) {
        applied_layer old = withdraw(&bench, stack, (uint32_t)index);
        end_layer(store, &old);
    }
    stack->state = state;
    if (!state) {
        bench_commit(&bench);
        return true;
    }
    applied_layer layer = {.applied = {host, state->layer}, .name = name_text(store->library, state->name)};
    layer.copy = free_copy_number(stack, layer.name);
    apply_layer(&bench, &layer, EDITS_UNDONE | EDITS_PERSISTING, diagnostics);
    return lay_on(store, &bench, layer, children, diagnostics);
}

static applied_layer copy_layer(const applied_layer *original, counterparts *pairs) {
    applied_layer copy = {
        .applied = original->applied, .attached = original->attached, .name = original->name, .copy = original->copy};
    copy.applied.from = copys_factory(pairs, original->applied.from);
    if (copy.attached)
        copy.applied.made = recipe_at(copy.applied.from, 0);
    copy_undo_log(&original->log, &copy.log);
    for (uint32_t i = 0; i < copy.log.entries.count; i++) {
        dio_any *other = &copy.log.entries.items[i].other;
        if (other->block)
            point_into_copy(pairs, dio_any_type(*other), dio_any_edit(other));
    }
    for (uint32_t i = 0; i < original->children.count; i++) {
        dio_entity child = copy_of(pairs, original->children.items[i]);
        if (child != original->children.items[i])
            DIO_PUSH(&copy.children, child);
    }
    return copy;
}

void copy_layers(layer_store *store, dio_entity original, counterparts *pairs) {
    const layer_stack *from = find_stack(store, original);
    if (!from)
        return;
    layer_stack *to = stack_for(store, copy_of(pairs, original));
    to->state = from->state;
    for (uint32_t i = 0; i < from->layers.count; i++) {
        const applied_layer *layer = &from->layers.items[i];
        applied_layer copy = copy_layer(layer, pairs);
        const recipe_state *own = layer->attached ? NULL : copys_state(pairs, layer->applied.from, layer->applied.made);
        if (own) {
            to->state = own;
            copy.applied.made = own->layer;
        }
        DIO_PUSH(&to->layers, copy);
    }
}
