// Which entities are to exist, and under which parents and owners. One that has no record of its place stands where
// its blueprint has it, if its parent there exists.
#include "plan.h"

// A snapshot lists parents first, so only the nodes of one tree, and a host's, are decided on the way.
enum { DEEPEST_DECISION = 4 * DIO_MAX_BLUEPRINT_DEPTH };

static bool decide(plan *work, uint32_t index, uint32_t depth);

// Null is the top of the world. Returns false if the entity is not there.
static bool find_link(plan *work, const saved_entity *record, packed id, uint32_t depth, uint32_t *linked) {
    *linked = peek(id).kind == TOKEN_TEXT ? resolve_id(work, record->from, packed_text(id)) : 0;
    return peek(id).kind == TOKEN_TEXT ? *linked && decide(work, *linked, depth) : id != NULL;
}

static uint32_t root_target(const plan *work) {
    return work->trees.items[0].first;
}

static uint32_t current_target(const plan *work) {
    return work->trees.items[work->current ? work->current - work->game->scenes.items + 1 : 0].first;
}

// A scene that the snapshot does not know is loaded if a game that starts would load it, with the current scene
// in place of the one that it starts in.
static bool decide_scene(plan *work, uint32_t index, const planned_tree *tree) {
    target *decided = &work->targets.items[index];
    const saved_entity *record = record_of(work, index);
    const scene *listed = tree->listed;
    decided->is_moved = true;
    if (!listed)
        return true;
    decided->parent = decided->owner = root_target(work);
    bool was_there = record && !record->from->is_leftovers;
    if (was_there && record->in && listed != work->current) {
        decided->memory = (uint32_t)(listed - work->game->scenes.items) + 1;
        return listed->remember;
    }
    const scene *first = work->game->start ? work->current : NULL;
    return was_there || listed == work->current || (!tree->entry && loads_at_start(listed, first));
}

static bool decide_authored_place(plan *work, uint32_t index, const planned_tree *tree, uint32_t depth) {
    target *decided = &work->targets.items[index];
    uint32_t node = node_of(work, index);
    decided->is_moved = node == tree->made.root;
    decided->parent =
        decided->is_moved ? tree->host : tree->first + tree->made.from->nodes[node].parent - tree->made.root;
    if (!decided->parent || !decide(work, decided->parent, depth))
        return false;
    decided->memory = work->targets.items[decided->parent].memory;
    // Where a scene is away, its global entities go on without their other children.
    const target *root = &work->targets.items[tree->first];
    const saved_entity *record = record_of(work, index);
    return !tree->listed || (record && !record->from->is_leftovers) ||
           (decide(work, tree->first, depth) && root->memory == decided->memory);
}

// An entity goes with its owner. One that has only lost its parent moves up to the owner.
static bool decide_saved_place(plan *work, uint32_t index, const saved_entity *record, uint32_t depth) {
    target *decided = &work->targets.items[index];
    const scene *remembering = record->in ? resolve_scene(work, packed_text(record->in)) : NULL;
    uint32_t memory = remembering ? (uint32_t)(remembering - work->game->scenes.items) + 1 : 0;
    uint32_t holder = work->trees.items[memory].first, owner;
    decided->is_moved = true;
    if (record->in && (!remembering || !decide(work, holder, depth)))
        return false;
    decided->memory = memory ? work->targets.items[holder].memory : 0;
    bool is_global = is_authored_global(factory_of(work, index), node_of(work, index));
    bool has_parent = find_link(work, record, record->parent, depth, &decided->parent) &&
                      (decided->memory || !work->targets.items[decided->parent].memory);
    if (has_parent)
        return true;
    decided->is_orphan = true;
    bool is_alone = record->from->is_part && record == work->first_of_part;
    bool has_owner = record->owner ? find_link(work, record, record->owner, depth, &owner) : is_global;
    bool is_games = has_owner && (!record->owner || owner == root_target(work));
    decided->parent =
        is_games || !has_owner || work->targets.items[owner].memory != decided->memory ? current_target(work) : owner;
    return (has_owner || is_alone) && decide(work, decided->parent, depth);
}

static void decide_owner(plan *work, uint32_t index, uint32_t depth) {
    target *decided = &work->targets.items[index];
    const saved_entity *record = record_of(work, index);
    if (record && record->owner && find_link(work, record, record->owner, depth, &decided->owner))
        return;
    bool is_global = is_authored_global(factory_of(work, index), node_of(work, index));
    decided->owner = is_global && decided->parent ? root_target(work) : decided->parent;
}

static bool decide(plan *work, uint32_t index, uint32_t depth) {
    target *decided = &work->targets.items[index];
    if (decided->presence != UNDECIDED || depth++ > DEEPEST_DECISION)
        return decided->presence == PRESENT;
    decided->presence = DECIDING;
    const planned_tree *tree = &work->trees.items[decided->tree];
    const saved_entity *record = record_of(work, index);
    bool is_scene = decided->tree <= work->game->scenes.count && index == tree->first;
    bool present = is_scene                   ? decide_scene(work, index, tree)
                   : decided->is_destroyed    ? false
                   : record && record->parent ? decide_saved_place(work, index, record, depth)
                                              : decide_authored_place(work, index, tree, depth);
    if (present && !is_scene)
        decide_owner(work, index, depth);
    // What a layer brings ends with the layer.
    present = present &&
              (!tree->host || index != tree->first || (record && record->owner) || decide(work, tree->host, depth));
    decided->presence = present ? PRESENT : ABSENT;
    work->present_count += present;
    return present;
}

void plan_places(plan *work) {
    dio_game *game = work->game;
    if (!work->current && game->scenes.count) {
        work->current = game->start ? game->start : game->scenes.items;
        dio_report(work->diagnostics, DIO_MISFIT, DIO_NOWHERE,
                   "the scene that the game was in is gone, so it is in '%s'", work->current->name);
    }
    decide(work, root_target(work), 0);
    for (uint32_t i = 0; i < work->records.count; i++) {
        const saved_entity *record = &work->records.items[i];
        work->first_of_part = !work->first_of_part && record->from->is_part ? record : work->first_of_part;
    }
    for (uint32_t i = 0; i < work->records.count; i++)
        decide(work, work->records.items[i].target, 0);
    for (uint32_t i = 1; i < work->targets.count; i++)
        decide(work, i, 0);
}
