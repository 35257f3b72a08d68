// The keys of one entity: its components beneath its state, all its states, and its children. What is attached becomes
// part of it. The children of a state that it is not in exist only as recipes, and are written from those.
#include "extraction.h"

#include <diorama/properties.h>
#include <diorama/transform.h>

static workbench empty_bench(const extraction *work) {
    return (workbench){.library = &work->game->library, .is_whole = true};
}

static workbench copy_bench(const extraction *work, const workbench *original) {
    workbench copy = empty_bench(work);
    for (uint32_t i = 0; i < original->parts.count; i++)
        if (original->parts.items[i]->present)
            bench_add(&copy, original->parts.items[i]->stored.component, original->parts.items[i]->stored.value);
    return copy;
}

static void add_section(extraction *work, dio_node *keys, const char *name, dio_node section) {
    if (section.count)
        dio_map_node_add(&work->arena, keys, name, section);
}

static dio_entity no_entity(void *data, const dio_node *reference) {
    (void)data, (void)reference;
    return 0;
}

// Running code is not bound by ranges, and so may have stored what no file can hold.
static void check_readable(extraction *work, const dio_component *component, const dio_node *written) {
    dio_diagnostics faults = {0};
    reader input = {work->game->schema, &faults, &(read_hooks){.find_entity = no_entity}, .authored = true};
    void *value = dio_arena_allocate(&work->arena, component->size);
    dio_value_copy(component->value.type, value, component->value.defaults);
    read_component(&input, component, value, EDIT_REPLACE, written, DIO_NOWHERE);
    dio_value_release(component->value.type, value);
    for (uint32_t i = 0; i < faults.list.count; i++)
        dio_report(
            work->diagnostics, faults.list.items[i]->code, DIO_NOWHERE, "a blueprint cannot hold what '%s' has: %s",
            dio_entity_id(work->game, work->subject->entity, &work->arena), faults.list.items[i]->remark.message);
    dio_diagnostics_free(&faults);
}

static dio_node own_keys(extraction *work, const workbench *bench, const char *kind) {
    dio_node keys = dio_make_map(NULL, 0), components = dio_make_map(NULL, 0);
    if (kind)
        dio_map_node_add(&work->arena, &keys, "type", file_text(work, kind));
    for (uint32_t i = 0; i < bench->parts.count; i++) {
        const row_part *part = &bench->parts.items[i]->stored;
        if (!bench->parts.items[i]->present)
            continue;
        dio_node value = file_value(work, part->component->value.type, part->value, part->component->value.defaults);
        check_readable(work, part->component, &value);
        add_file_entry(work, &components, "", part->component->name, value);
    }
    add_file_sections(work, &keys, "components", components, "");
    return keys;
}

// Applies what the state persists, or else the rest of it, and returns the log of that.
static undo_log try_state(extraction *work, const factory *from, const recipe_state *state, bool stays,
                          workbench *bench) {
    dio_diagnostics ignored = {0};
    undo_log log = {0};
    editor edits = make_editor(bench->library, from->scene, &ignored);
    edits.layer_name = name_text(&work->game->library, state->name);
    for (const edit *change = state->layer->edits; change; change = change->next) {
        if (change->on_exit || change->stays != stays)
            continue;
        apply_with_undo(bench, &edits, change, true, &log);
        // What it removes may be there by the time that it is entered.
        if (!bench_part(bench, change->component)->present && !change->inner_key && change->node->kind == DIO_NODE_NULL)
            DIO_PUSH(&log.entries, (undo){.kind = UNDO_VALUE, .component = change->component});
    }
    dio_arena_free(&edits.scratch);
    dio_diagnostics_free(&ignored);
    return log;
}

static dio_node exit_steps(extraction *work, const recipe *layer) {
    dio_node steps = dio_make_list(NULL, 0);
    expander state = {.diagnostics = work->diagnostics};
    for (const edit *change = layer->edits; change; change = change->next) {
        const dio_node *items, *thread = expand(&state, &work->arena, change->node, change->where->scope);
        for (uint32_t i = 0, count = change->on_exit ? dio_node_several(&thread->entries->value, &items) : 0; i < count;
             i++)
            dio_list_node_add(&work->arena, &steps, file_document(work, &items[i]));
    }
    return steps;
}

// An entity as its states see it.
typedef struct host {
    const factory *from;
    const recipe *made;
    workbench beneath;
    const recipe_state *current; // null for a recipe
    workbench live;
} host;

static dio_node recipe_children(extraction *work, const factory *from, const recipe *parent);
static dio_node live_children(extraction *work, const extracted *parent, bool of_state);

// A spawn enters the current state anew, so that one is written with the values that play has given to what it names.
static dio_node state_keys(extraction *work, host *entity, const recipe_state *state) {
    bool is_current = state == entity->current;
    dio_node keys = dio_make_map(NULL, 0);
    workbench persisted = copy_bench(work, &entity->beneath);
    undo_log persisting = try_state(work, entity->from, state, true, &persisted);
    workbench *base = is_current ? &entity->beneath : &persisted, entered = copy_bench(work, base);
    undo_log adding = try_state(work, entity->from, state, false, &entered);
    for (uint32_t i = 0; is_current && i < entered.parts.count; i++)
        bench_part(&entity->live, entered.parts.items[i]->stored.component);
    add_section(work, &keys, "persist", file_patch(work, &entity->beneath, base, &persisting));
    work->in_state = is_current;
    dio_node added = file_patch(work, base, is_current ? &entity->live : &entered, &adding);
    work->in_state = false;
    add_file_sections(work, &keys, "add", added, name_text(&work->game->library, state->name));
    add_section(work, &keys, "exit", exit_steps(work, state->layer));
    add_section(work, &keys, "children",
                is_current ? live_children(work, work->subject, true)
                           : recipe_children(work, entity->from, state->layer));
    free_undo_log(&persisting);
    free_undo_log(&adding);
    bench_discard(&persisted);
    bench_discard(&entered);
    return keys;
}

// Empties the host's workbenches.
static dio_node host_keys(extraction *work, host *entity, const char *kind, const recipe_state *first) {
    const library *self = &work->game->library;
    const recipe_extras *extras = entity->made->extras;
    dio_node keys = own_keys(work, &entity->beneath, kind), states = dio_make_map(NULL, 0);
    for (uint32_t i = 0; i < extras->state_count; i++)
        add_file_entry(work, &states, "", name_text(self, extras->states[i].name),
                       state_keys(work, entity, &extras->states[i]));
    add_section(work, &keys, "states", states);
    if (first)
        dio_map_node_add(&work->arena, &keys, "default-state", file_text(work, name_text(self, first->name)));
    bench_discard(&entity->beneath);
    bench_discard(&entity->live);
    return keys;
}

static dio_node recipe_children(extraction *work, const factory *from, const recipe *parent) {
    dio_node children = dio_make_map(NULL, 0);
    dio_dictionary names = {0};
    const extracted *outer = work->subject;
    for (uint32_t i = 0; i < parent->child_count; i++) {
        const char *name = unused_name(work, &names, name_text(&work->game->library, parent->children[i].name));
        extracted absent = {outer->entity, name, (extracted *)outer, .brought = outer->brought, outer->depth + 1};
        work->subject = &absent;
        const recipe *made = parent->children[i].made;
        host child = {from, made, empty_bench(work), NULL, empty_bench(work)};
        for (uint32_t j = 0; j < made->image.part_count; j++)
            bench_add(&child.beneath, made->image.parts[j].component, made->image.parts[j].value);
        dio_node keys = host_keys(work, &child, made->extras->kind, made->extras->default_state);
        add_section(work, &keys, "children", recipe_children(work, from, made));
        add_file_entry(work, &children, "", name, keys);
        work->subject = outer;
    }
    dio_dictionary_free(&names);
    return children;
}

// As when the state is left, but on copies.
static void take_state_off(extraction *work, dio_entity entity, workbench *bench) {
    const layer_stack *stack = find_stack(&work->game->layers, entity);
    int32_t index = find_attachment(&work->game->layers, entity, NULL);
    uint32_t count = index < 0 ? 0 : stack->layers.count - (uint32_t)index;
    undo_log *logs = dio_arena_allocate(&work->arena, count * sizeof *logs);
    for (uint32_t layer = count; layer--;)
        logs[layer] = lift_layer(bench, &stack->layers.items[(uint32_t)index + layer].log);
    for (uint32_t layer = 0; layer < count; layer++) {
        for (uint32_t i = 0; layer && i < logs[layer].entries.count; i++)
            swap_undo(bench, &logs[layer].entries.items[i], true);
        free_undo_log(&logs[layer]);
    }
}

static workbench live_bench(extraction *work, const extracted *member) {
    dio_world *world = work->game->world;
    workbench bench = empty_bench(work);
    for (const dio_component *at = NULL; (at = dio_next_component(world, member->entity, at));) {
        void *value = bench_add(&bench, at, dio_get(world, member->entity, at));
        // Its parent is only carried, and so is left out.
        if (at == world->transform && member->parent && member->parent->entity != dio_parent(world, member->entity))
            dio_local_position(world, member->parent->entity, dio_world_position(world, member->entity),
                               &((dio_transform *)value)->position);
    }
    return bench;
}

dio_node file_entity_keys(extraction *work, const extracted *member) {
    const extracted *outer = work->subject;
    work->subject = member;
    origin made = origin_of(&work->game->library, member->entity);
    const layer_stack *stack = find_stack(&work->game->layers, member->entity);
    host entity = {made.from, recipe_at(made.from, made.node), live_bench(work, member), stack ? stack->state : NULL,
                   live_bench(work, member)};
    take_state_off(work, member->entity, &entity.beneath);
    const char *kind = entity.made->extras->kind;
    for (uint32_t i = 0; stack && !kind && i < stack->layers.count; i++)
        kind = stack->layers.items[i].applied.made->extras->kind;
    dio_node keys = host_keys(work, &entity, kind, entity.current);
    add_section(work, &keys, "children", live_children(work, member, false));
    work->subject = outer;
    return keys;
}

static dio_node live_children(extraction *work, const extracted *parent, bool of_state) {
    dio_node children = dio_make_map(NULL, 0);
    for (const extracted *child = parent->first_child; child; child = child->next)
        if ((child->brought == child) == of_state)
            add_file_entry(work, &children, "", child->name, file_entity_keys(work, child));
    return children;
}
