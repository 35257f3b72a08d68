// The entities in a snapshot. One that is as its blueprint made it, and where, has no record.
#include "../world/hierarchy.h"
#include "taking.h"

#include <stdlib.h>

// Among a parent's children, one has stood where it was not authored, so those after it must say where they are too.
#define OUT_OF_PLACE UINT32_MAX

static const void *value_of(const taker *work, const subject *who, const dio_component *component) {
    return who->memory ? row_image_find(&who->memory->image, component)
                       : dio_get(work->game->world, who->entity, component);
}

static void add_subject(taker *work, subject who) {
    const snapshot_desc *desc = work->desc;
    who.tree = tree_of(work, who.entity, &who.node);
    if (who.tree->made.number)
        who.tree->made.entities[who.node - who.tree->made.root] = who.entity;
    work->is_listed[slot_of(who.entity)] = true;
    bool is_owned = who.owner ? work->is_saved[slot_of(who.owner)] : !desc->only;
    bool is_left_out =
        who.entity == desc->except || (!desc->style.everything && who.entity != work->game->library.root &&
                                       value_of(work, &who, work->transient) && !scene_at(work->game, who.entity));
    if (who.entity != desc->only && (!is_owned || is_left_out))
        return;
    work->is_saved[slot_of(who.entity)] = who.tree->is_saved = true;
    DIO_PUSH(&work->subjects, who);
}

void list_subjects(taker *work) {
    const dio_game *game = work->game;
    const dio_world *world = game->world;
    DIO_RESERVE(&work->subjects, work->desc->only ? 1 : dio_world_entity_count(world));
    for (uint32_t slot = 0; (slot = next_slot(world->links, 0, slot));)
        add_subject(work, (subject){entity_at(world, slot), entity_at(world, world->links[slot].parent),
                                    entity_at(world, owner_slot(world, slot)), .memory = NULL});
    for (const scene *listed = game->scenes.items; listed && listed < game->scenes.items + game->scenes.count;
         listed++) {
        if (listed->current)
            scene_tree(work, listed->current);
        for (const remembered *kept = listed->memory.items; kept && kept < listed->memory.items + listed->memory.count;
             kept++)
            if (is_current(world, kept->owner) && work->is_listed[slot_of(kept->owner)] &&
                is_current(world, kept->entity))
                add_subject(work, (subject){kept->entity, is_current(world, kept->parent) ? kept->parent : kept->owner,
                                            kept->owner, .memory = kept, .remembering = listed});
    }
}

static part_list live_parts(taker *work, const subject *who) {
    const dio_world *world = work->game->world;
    if (who->memory)
        return (part_list){who->memory->image.parts, who->memory->image.part_count};
    uint32_t slot = slot_of(who->entity), row = record_row(world->records[slot]);
    const table *stored = table_at(world, slot);
    work->live.count = 0;
    if (world->flags[slot] & SLOT_HAS_SPARSE)
        for (const dio_component *at = NULL; (at = dio_next_component(world, who->entity, at));)
            DIO_PUSH(&work->live, (row_part){at, (void *)dio_get(world, who->entity, at)});
    else
        for (const column *at = stored->columns; at < stored->columns + stored->column_count; at++)
            DIO_PUSH(&work->live, (row_part){at->component, at->data + (size_t)row * at->size});
    return (part_list){work->live.items, work->live.count};
}

void pack_changes(taker *work, open_pack *record, const char *key, part_list baseline, part_list live) {
    size_t start = work->out->length;
    pack_string(work->out, key);
    if (write_changes(&work->changes, baseline, live))
        record->count++;
    else
        work->out->length = start;
}

void pack_changes_from_bench(taker *work, open_pack *record, part_list live) {
    part_list baseline = bench_freeze(&work->bench, &work->bench.arena);
    pack_changes(work, record, "components", baseline, live);
    release_parts(baseline);
}

void pack_own_changes(taker *work, open_pack *record, const subject *who, part_list live) {
    const recipe *made = recipe_at(who->tree->made.from, who->node);
    if (is_own_baseline(made)) {
        pack_changes(work, record, "components", (part_list){made->image.parts, made->image.part_count}, live);
        return;
    }
    bench_reuse(&work->bench, who->entity);
    lay_baseline(&work->bench, &who->tree->made, who->node);
    pack_changes_from_bench(work, record, live);
}

static void pack_state(taker *work, open_pack *record, const char *key, const recipe_state *state) {
    pack_key(work->out, record, key);
    if (state)
        pack_string(work->out, name_text(&work->game->library, state->name));
    else
        pack_nil(work->out);
}

static bool stands_in_place(taker *work, const subject *who) {
    const made_tree *tree = &who->tree->made;
    uint32_t *last = &work->last_placed[slot_of(who->parent)];
    bool in_place = who->node != tree->root && work->is_saved[slot_of(who->parent)] && !who->memory &&
                    who->entity != work->desc->only && *last < who->node &&
                    tree->entities[tree->from->nodes[who->node].parent - tree->root] == who->parent;
    if (!who->memory)
        *last = in_place ? who->node : OUT_OF_PLACE;
    return in_place;
}

static void pack_link(taker *work, open_pack *record, const char *key, dio_entity linked) {
    pack_key(work->out, record, key);
    if (linked)
        pack_entity_id(work, linked);
    else
        pack_nil(work->out);
}

// One that can outlive its parent says where it is in the world, to stay there if the parent is not restored.
static void pack_links(taker *work, open_pack *record, subject who) {
    const dio_world *world = work->game->world;
    if (!stands_in_place(work, &who))
        pack_link(work, record, "parent", who.parent);
    bool is_global = is_authored_global(who.tree->made.from, who.node);
    if (who.owner != (is_global ? work->game->library.root : who.parent))
        pack_link(work, record, "owner", who.owner);
    if (who.parent != who.owner && dio_get(world, who.entity, world->transform)) {
        dio_vec3 position = dio_world_position(world, who.entity);
        pack_key(work->out, record, "at");
        write_whole(&work->changes, dio_schema_type(work->game->schema, "std.vec3"), &position);
    }
    if (who.remembering) {
        pack_key(work->out, record, "in");
        pack_string(work->out, who.remembering->name);
    }
    if (who.memory && who.memory->is_unstarted) {
        pack_key(work->out, record, "unstarted");
        pack_bool(work->out, true);
    }
}

static void pack_entity(taker *work, open_pack *list, const subject *who) {
    static const dio_list no_components = {0};
    const snapshot_desc *desc = work->desc;
    const made_tree *tree = &who->tree->made;
    packer *out = work->out;
    open_pack record = begin_pack(out);
    pack_key(out, &record, "id");
    pack_node_id(work, who->tree, who->node);
    if (desc->style.everything) {
        pack_key(out, &record, "handle");
        pack_unsigned(out, who->entity);
    }
    pack_links(work, &record, *who);
    const layer_stack *stack = work->game->layers.stacks.count ? find_stack(&work->game->layers, who->entity) : NULL;
    const recipe_state *state = stack ? stack->state : NULL,
                       *first = recipe_at(tree->from, who->node)->extras->default_state;
    if (state != first)
        pack_state(work, &record, "state", state);
    if (state != first && desc->style.with_authored)
        pack_state(work, &record, "default-state", first);
    const dio_list *only = desc->style.everything ? NULL : value_of(work, who, work->persisted);
    work->changes.only = only || !work->saves_only_persisted ? only : &no_components;
    work->changes.except = desc->style.everything ? NULL : value_of(work, who, work->derived);
    if (stack && stack->layers.count)
        pack_layered(work, &record, who, stack, live_parts(work, who));
    else
        pack_own_changes(work, &record, who, live_parts(work, who));
    // One whose scene is away is there only if a record says so.
    bool is_needed =
        record.count > 1 || desc->only || (!tree->number && !is_alive(work->game->world, tree->entities[0]));
    end_map(out, record);
    list->count += is_needed;
    out->length = is_needed ? out->length : record.start;
    if (!is_needed && (first || can_listen(work->game, NULL, who->entity) ||
                       can_listen(work->game, recipe_at(tree->from, who->node), 0)))
        DIO_PUSH(&work->listeners, who);
}

void pack_entities(taker *work) {
    open_pack list = begin_long_list(work->out);
    for (uint32_t i = 0; i < work->subjects.count; i++) {
        const subject *who = &work->subjects.items[i];
        prefetch_recipes(who->tree->made.from, who->node);
        pack_entity(work, &list, who);
    }
    end_long_list(work->out, list);
}

// By these and the records, a later version tells which of its listeners are new.
void pack_listeners(taker *work) {
    pack_list(work->out, work->listeners.count);
    for (uint32_t i = 0; i < work->listeners.count; i++)
        pack_node_id(work, work->listeners.items[i]->tree, work->listeners.items[i]->node);
}
