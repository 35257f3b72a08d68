// Carrying out a plan. The world is changed in place and only where it differs, so an entity that stays keeps its
// handle, and a component that stays is never detached.
#include "../game/actions.h"
#include "../world/hierarchy.h"
#include "../world/slots.h"
#include "plan.h"

#include <diorama/input.h>

#include <stdlib.h>

// Slot 0 never has this generation, so this stands for an authored entity that was destroyed.
#define DESTROYED ((dio_entity)1 << 32)

// A snapshot of this very world gives the handle. Otherwise an authored entity keeps the one that its node has.
static dio_entity former_handle(const plan *work, uint32_t index) {
    const planned_tree *tree = &work->trees.items[work->targets.items[index].tree];
    const saved_entity *record = record_of(work, index);
    if (record && record->handle && work->volumes->style.everything)
        return packed_number(record->handle);
    return tree->made.number || tree->is_renamed ? 0 : tree->made.from->authored[index - tree->first];
}

static uint64_t origin_for(const plan *work, uint32_t index) {
    const made_tree *tree = &work->trees.items[work->targets.items[index].tree].made;
    return tree->number << NODE_BITS | (tree->from->first_node + node_of(work, index));
}

// Returns which slots have an entity that stays.
static uint8_t *claim_handles(plan *work) {
    dio_world *world = work->game->world;
    uint8_t *claimed = dio_allocate(world->slot_count);
    for (uint32_t i = 1; i < work->targets.count; i++) {
        const target *planned = &work->targets.items[i];
        dio_entity entity = former_handle(work, i);
        // An authored entity that is away keeps its handle too, for whoever holds one.
        bool stays = planned->presence == PRESENT || (!planned->is_destroyed && !is_alive(world, entity));
        if (!stays || !slot_of(entity) || !is_current(world, entity) || !is_in_use(world, slot_of(entity)) ||
            claimed[slot_of(entity)])
            continue;
        claimed[slot_of(entity)] = true;
        work->entities[i] = entity;
    }
    return claimed;
}

static bool keeps_handle(void *claimed, dio_entity entity) {
    return ((const uint8_t *)claimed)[slot_of(entity)];
}

// What stays is lifted out first wherever it is below something that goes.
static void clear_away(plan *work, uint8_t *claimed) {
    dio_world *world = work->game->world;
    enum { STAYS = 1, SLEEPS = 2 };
    for (uint32_t i = 1; i < work->targets.count; i++)
        if (work->entities[i] && work->targets.items[i].memory)
            claimed[slot_of(work->entities[i])] = SLEEPS;
    for (uint32_t slot = 1; slot < world->slot_count; slot++)
        if (is_alive(world, entity_at(world, slot)) && world->links[slot].parent &&
            (claimed[world->links[slot].parent] != STAYS || world->flags[slot] & SLOT_HAS_OWNER))
            link_entity(world, entity_at(world, slot),
                        claimed[world->links[slot].parent] == STAYS ? entity_at(world, world->links[slot].parent) : 0);
    for (uint32_t slot = 1; slot < world->slot_count; slot++) {
        dio_entity entity = entity_at(world, slot);
        if (claimed[slot] == SLEEPS)
            put_away(world, entity, keeps_handle, claimed);
        else if (!claimed[slot] && is_alive(world, entity))
            dio_destroy(world, entity);
        else if (!claimed[slot] && is_in_use(world, slot))
            abandon_entity(world, entity);
    }
}

static void give_origins(plan *work) {
    dio_world *world = work->game->world;
    for (planned_tree *tree = work->trees.items; tree < work->trees.items + work->trees.count; tree++) {
        if (tree->is_renamed && !tree->made.number && tree->made.from &&
            work->targets.items[tree->first].presence == PRESENT)
            tree->made.number = ++work->spawn_count;
        tree->made.entities = work->entities + tree->first;
    }
    world->spawn_count = work->spawn_count;
    for (uint32_t i = 1; i < work->targets.count; i++) {
        target *planned = &work->targets.items[i];
        planned->is_new = !work->entities[i] && planned->presence == PRESENT;
        if (planned->is_new)
            work->entities[i] = reserve_entity(world, 0);
        if (work->entities[i])
            set_origin(world, slot_of(work->entities[i]), origin_for(work, i));
    }
}

// From here on a scene's tree has its entities in its factory, where a reference may yet reserve more.
static void hand_to_scenes(plan *work) {
    dio_game *game = work->game;
    for (planned_tree *tree = work->trees.items; tree <= work->trees.items + game->scenes.count; tree++) {
        const target *targets = work->targets.items + tree->first;
        for (uint32_t node = 0; node < tree->made.count; node++) {
            bool is_gone = targets[node].presence != PRESENT &&
                           (targets[node].is_destroyed || (targets->presence == PRESENT && !targets->memory));
            if (is_gone)
                abandon_entity(game->world, tree->made.entities[node]);
            tree->made.entities[node] = is_gone ? 0 : tree->made.entities[node];
            tree->made.from->authored[node] = is_gone ? DESTROYED : tree->made.entities[node];
        }
        tree->made.entities = tree->made.from->authored;
        if (tree->listed)
            tree->listed->left_at = packed_number(packed_find(tree->entry, "left-at"));
    }
    game->library.root = game->root_factory->authored[0];
    game->library.default_owner = game->library.root;
    if (work->current)
        make_scene_current(game, work->current);
}

static void record_instances(plan *work) {
    for (const planned_tree *tree = work->trees.items; tree < work->trees.items + work->trees.count; tree++) {
        const made_tree *made = &tree->made;
        if (!made->from || !made->number || (!made->root && !made->arguments))
            continue;
        instance *record =
            add_instance_record(&work->game->library, made->number, made->root, made->arguments, tree->own_id);
        for (uint32_t i = 0; tree->own_id && i < made->count; i++)
            DIO_PUSH(&record->members, made->entities[i]);
    }
}

static bool is_to_live(const plan *work, uint32_t index) {
    return index && work->targets.items[index].presence == PRESENT && !work->targets.items[index].memory;
}

static void link_target(const plan *work, uint32_t index) {
    link_entity(work->game->world, work->entities[index], work->entities[work->targets.items[index].parent]);
}

// Linking appends, so going through them in the order wanted leaves them in it.
static void link_all(plan *work) {
    dio_world *world = work->game->world;
    for (uint32_t i = 1; i < work->targets.count; i++)
        if (is_to_live(work, i) && !is_alive(world, work->entities[i]))
            place_row(world, factory_of(work, i)->nodes[node_of(work, i)].image, 0, origin_for(work, i),
                      work->entities[i]);
    for (uint32_t i = 1; i < work->targets.count; i++)
        if (is_to_live(work, i) && !work->targets.items[i].is_moved)
            link_target(work, i);
    for (uint32_t i = 0; i < work->records.count; i++) {
        uint32_t index = work->records.items[i].target;
        if (is_to_live(work, index) && work->targets.items[index].is_moved &&
            work->targets.items[index].record == i + 1)
            link_target(work, index);
    }
    for (uint32_t i = 1; i < work->targets.count; i++)
        if (is_to_live(work, i) && work->targets.items[i].is_moved && !work->targets.items[i].record)
            link_target(work, i);
    for (uint32_t i = 1; i < work->targets.count; i++) {
        const target *planned = &work->targets.items[i];
        if (is_to_live(work, i) && planned->owner != planned->parent &&
            dio_is_ancestor(world, work->entities[planned->owner], work->entities[i]))
            dio_set_owner(world, work->entities[i], work->entities[planned->owner]);
    }
}

static void forget_the_past(plan *work) {
    dio_game *game = work->game;
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        forget_scene(&game->scenes.items[i]);
        switch_scene_factory(game, &game->scenes.items[i], work->trees.items[i + 1].made.from);
    }
    free_layers(&game->layers);
    game->layers = (layer_store){.library = &game->library};
    forget_spawns(&game->library);
}

static void restore_game(const plan *work) {
    dio_game *game = work->game;
    packed root = work->volumes->root;
    dio_diagnostics ignored = {0};
    game->tick = packed_number(packed_find(packed_find(root, "about"), "tick")) & INT64_MAX >> 2;
    game->random_state = packed_number(packed_find(root, "random"));
    game->input->contexts.count = 0;
    game->input->levels_stale = true;
    for (walk item = walk_of(packed_find(root, "contexts"), TOKEN_LIST); walk_on(&item);)
        dio_push_context(game, packed_string(item.value, &ignored.arena), &ignored);
    dio_diagnostics_free(&ignored);
}

void settle_quietly(dio_game *game) {
    game->restoring = true;
    rank_listeners(game);
    dio_game_settle(game);
    game->restoring = false;
}

static void carry_out(plan *work) {
    dio_game *game = work->game;
    work->entities = dio_allocate(work->targets.count * sizeof *work->entities);
    forget_the_past(work);
    uint8_t *claimed = claim_handles(work);
    clear_away(work, claimed);
    free(claimed);
    give_origins(work);
    hand_to_scenes(work);
    record_instances(work);
    restore_game(work);
    game->lasting->hashed_ids.count = 0;
    // A module that a reload has made anew learns what was there, so that it can tell what the edit changes.
    bool is_edit = work->desc->is_reload && dio_world_entity_count(game->world);
    if (is_edit)
        settle_quietly(game);
    link_all(work);
    rebuild_values(work);
    rebuild_events(work);
    store_leftovers(work);
    // The plan has given the global entities their owners.
    for (dio_change change; dio_observer_next(game->new_globals, &change);) {
    }
    if (!is_edit)
        settle_quietly(game);
    // After a load, this only works out again what saves leave out.
    dio_game_settle(game);
}

static void report_module_misfits(dio_game *game, dio_diagnostics *diagnostics) {
    for (uint32_t i = 0; i < game->modules.count; i++)
        if (game->modules.items[i].module->report_misfits)
            game->modules.items[i].module->report_misfits(game->modules.items[i].state, diagnostics);
}

bool restore_snapshot(dio_game *game, const restore_desc *desc, dio_diagnostics *diagnostics) {
    plan work = {.game = game, .desc = desc, .diagnostics = diagnostics};
    game->library.is_planning = true;
    bool good = plan_restoring(&work);
    game->library.is_planning = false;
    if (good && work.present_count > DIO_MAX_ENTITIES) {
        dio_report(diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                   "this would make more entities than the limit of 16 million");
        good = false;
    }
    if (good && desc->commit)
        desc->commit(desc->context);
    if (good) {
        carry_out(&work);
        report_module_misfits(game, diagnostics);
    }
    forget_plan(&work);
    return good;
}
