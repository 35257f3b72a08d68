// The layers of an entity in a snapshot. They are peeled off on a workbench, and each is then measured against what
// laying it again would give.
#include "taking.h"

static void lay_parts(workbench *bench, part_list parts) {
    bench_reuse(bench, bench->entity);
    for (uint32_t i = 0; i < parts.count; i++)
        bench_add(bench, parts.items[i].component, parts.items[i].value);
}

static void take_off(workbench *bench, const applied_layer *layer) {
    undo_log lifted = lift_layer(bench, &layer->log);
    free_undo_log(&lifted);
}

// What the entity holds beneath each of its layers, and last above them all.
static part_list *peel(taker *work, const subject *who, const layer_stack *stack, part_list live, dio_arena *arena) {
    part_list *levels = dio_arena_allocate(arena, (stack->layers.count + 1) * sizeof *levels);
    work->bench.entity = who->entity;
    lay_parts(&work->bench, live);
    for (uint32_t level = stack->layers.count;; level--) {
        levels[level] = bench_freeze(&work->bench, arena);
        if (!level)
            return levels;
        take_off(&work->bench, &stack->layers.items[level - 1]);
    }
}

// Each child that the layer has in its blueprint, with the number of its tree; nil if it is gone.
static void pack_layer_children(taker *work, open_pack *entry, const applied_layer *layer) {
    const recipe *made = layer->applied.made;
    packer *out = work->out;
    pack_key(out, entry, "children");
    open_pack children = begin_pack(out);
    for (const recipe_child *label = made->children; label < made->children + made->child_count; label++) {
        taken_tree *tree = NULL;
        for (uint32_t i = 0, node; i < layer->children.count; i++) {
            taken_tree *candidate = is_marked(work, work->is_listed, layer->children.items[i])
                                        ? tree_of(work, layer->children.items[i], &node)
                                        : NULL;
            tree = candidate && candidate->made.root == label->offset ? candidate : tree;
        }
        if (tree ? !tree->is_saved
                 : !work->desc->style.everything && row_image_find(&label->made->image, work->transient))
            continue;
        dio_text_truncate(&work->id, 0);
        dio_text_format(&work->id, label->ordinal > 1 ? "%s#%u" : "%s", name_text(&work->game->library, label->name),
                        label->ordinal);
        pack_key(out, &children, work->id.bytes);
        if (tree)
            pack_text(out, tree->id);
        else
            pack_nil(out);
        if (tree)
            tree->in_layer = true;
    }
    end_map(out, children);
}

// A collection that the layer brought stays beneath it if others have added to it, and goes with it if they have not.
static void pack_brought(taker *work, open_pack *entry, const undo_log *log, const undo_log *again) {
    size_t start = work->out->length;
    pack_string(work->out, "brought");
    open_pack list = begin_pack(work->out);
    for (const undo *made = log->entries.items; made && made < log->entries.items + log->entries.count; made++)
        if (made->kind == UNDO_NEED && made->active && !brings(again, made->component))
            pack_key(work->out, &list, made->component->qualified_name);
    end_list(work->out, list);
    entry->count += list.count > 0;
    work->out->length = list.count ? work->out->length : start;
}

static applied_layer unlaid(const applied_layer *layer) {
    return (applied_layer){layer->applied, layer->attached, layer->name, .copy = layer->copy};
}

// Play may remove a component that a layer has patched, and add it again before the layer comes off. So what the layer
// has set aside is saved as the component that it would uncover, which a load puts beneath it. Leaves on the workbench
// all that the layer is to be laid on.
static void pack_aside(taker *work, open_pack *entry, const subject *who, const applied_layer *layer, part_list beneath,
                       part_list above) {
    workbench stand_in = {.library = work->bench.library, .entity = who->entity, .is_whole = true};
    lay_parts(&work->bench, beneath);
    for (uint32_t i = 0; i < layer->log.entries.count; i++) {
        const undo *made = &layer->log.entries.items[i];
        if (made->kind != UNDO_NEED || value_among(above.items, above.count, made->component) ||
            bench_part(&work->bench, made->component)->present)
            continue;
        if (!stand_in.parts.count) {
            applied_layer again = unlaid(layer);
            lay_baseline(&stand_in, &who->tree->made, who->node);
            reapply_layer(&stand_in, &again);
            free_layer(&again);
            take_off(&stand_in, layer);
        }
        working_part *from = bench_part(&stand_in, made->component), *to = bench_part(&work->bench, made->component);
        if ((to->present = from->present))
            dio_value_copy(made->component->value.type, to->stored.value, from->stored.value);
    }
    if (!stand_in.parts.count)
        return;
    part_list uncovered = bench_freeze(&work->bench, &stand_in.arena);
    pack_changes(work, entry, "aside", beneath, uncovered);
    release_parts(uncovered);
    bench_discard(&stand_in);
}

static void pack_layer(taker *work, const subject *who, const applied_layer *layer, part_list beneath,
                       part_list above) {
    packer *out = work->out;
    open_pack entry = begin_pack(out);
    pack_key(out, &entry, layer->attached ? "from" : "state");
    if (layer->attached)
        pack_maker(work, layer->applied.from);
    else
        pack_string(out, layer->name);
    if (layer->copy > 1) {
        pack_key(out, &entry, "copy");
        pack_integer(out, layer->copy);
    }
    if (layer->applied.made->child_count)
        pack_layer_children(work, &entry, layer);
    pack_aside(work, &entry, who, layer, beneath, above);
    applied_layer again = unlaid(layer);
    reapply_layer(&work->bench, &again);
    pack_brought(work, &entry, &layer->log, &again.log);
    pack_changes_from_bench(work, &entry, above);
    free_layer(&again);
    end_map(out, entry);
}

void pack_layered(taker *work, open_pack *record, const subject *who, const layer_stack *stack, part_list live) {
    dio_arena arena = {0};
    part_list *levels = peel(work, who, stack, live, &arena);
    pack_key(work->out, record, "layers");
    pack_list(work->out, stack->layers.count);
    for (uint32_t i = 0; i < stack->layers.count; i++)
        pack_layer(work, who, &stack->layers.items[i], levels[i], levels[i + 1]);
    pack_own_changes(work, record, who, levels[0]);
    for (uint32_t i = 0; i <= stack->layers.count; i++)
        release_parts(levels[i]);
    dio_arena_free(&arena);
}
