// Making the plan. A layer's children are known only once their host is, and may be hosts in turn, so ids are resolved
// in rounds.
#include "plan.h"

#include "../blueprint/trial.h"
#include "../document/lookup.h"

#include <stdlib.h>

void plant_tree(plan *work, uint32_t index, factory *from, uint32_t root) {
    planned_tree *tree = &work->trees.items[index];
    uint32_t count = recipe_at(from, root)->size;
    if (work->targets.count + (uint64_t)count > 4 * (uint64_t)DIO_MAX_ENTITIES) {
        dio_report(work->diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE,
                   "this would make more entities than the limit of 16 million");
        work->is_over_limit = true;
        return;
    }
    tree->made = (made_tree){from, root, count, tree->made.number, NULL, tree->made.arguments};
    tree->first = work->targets.count;
    DIO_RESERVE(&work->targets, work->targets.count + count);
    while (count--)
        work->targets.items[work->targets.count++] = (target){.tree = index};
}

static void name_tree(plan *work, slice id, uint32_t index) {
    dio_slot *slot = &dio_dictionary_insert(&work->trees_by_id, id.text, id.length)->value;
    slot->number = slot->number ? slot->number : index + 1;
}

static void add_scene_tree(plan *work, scene *listed, factory *from) {
    const char *name = listed ? listed->name : "game";
    DIO_PUSH(&work->trees, (planned_tree){.listed = listed});
    plant_tree(work, work->trees.count - 1, from, 0);
    name_tree(work, slice_of(name), work->trees.count - 1);
}

static void plan_scenes(plan *work) {
    dio_game *game = work->game;
    volume *whole = work->volumes;
    packed *entries = dio_arena_allocate(&work->arena, game->scenes.count * sizeof *entries);
    for (walk item = walk_of(packed_find(whole->root, "scenes"), TOKEN_LIST); walk_on(&item);) {
        scene *listed = resolve_scene(work, packed_text(packed_find(packed_find(item.value, "from"), "scene")));
        if (listed)
            entries[listed - game->scenes.items] = item.value;
        if (listed && packed_find(item.value, "current"))
            work->current = listed;
    }
    add_scene_tree(work, NULL, game->root_factory);
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        scene *listed = &game->scenes.items[i];
        factory *from = entries[i] ? resolve_maker(work, whole, packed_find(entries[i], "from"), NULL, NULL) : NULL;
        add_scene_tree(work, listed, from ? from : listed->plain);
        work->trees.items[i + 1].entry = entries[i];
    }
    for (uint32_t i = 0; i < game->scenes.count; i++) {
        const dio_node *was = value_under(game->scenes.items[i].source->keys, "was"), *names;
        for (uint32_t count = dio_node_several(was, &names); count--;)
            if (dio_node_text(&names[count]))
                name_tree(work, slice_of(names[count].text), i + 1);
    }
}

// A number that the whole has given to another tree cannot be the part's too.
static uint64_t claim_number(plan *work, const volume *from, uint64_t number) {
    const uint64_t most = UINT64_MAX >> (NODE_BITS + 2);
    bool is_free = number && number < most && !dio_table_find(&work->numbers, number);
    if (!is_free || from->is_part || number > work->spawn_count)
        work->spawn_count = is_free ? (number > work->spawn_count ? number : work->spawn_count) : work->spawn_count + 1;
    number = is_free ? number : work->spawn_count;
    dio_table_insert(&work->numbers, number);
    return number;
}

static void list_tree(plan *work, volume *from, packed entry) {
    packed id = NULL, number = NULL, maker = NULL, path = NULL, in_layer = NULL, arguments = NULL;
    for (walk key = walk_of(entry, TOKEN_MAP); walk_on(&key);) {
        packed *known = slice_is(key.key, "id")          ? &id
                        : slice_is(key.key, "number")    ? &number
                        : slice_is(key.key, "from")      ? &maker
                        : slice_is(key.key, "node")      ? &path
                        : slice_is(key.key, "in-layer")  ? &in_layer
                        : slice_is(key.key, "arguments") ? &arguments
                                                         : &key.value;
        *known = key.value;
    }
    planned_tree tree = {.id = packed_text(id), .entry = entry, .from = from};
    uint32_t index = work->trees.count, root = 0, named = work->trees_by_id.words.count;
    name_tree(work, tree.id, index);
    if (work->trees_by_id.words.count == named)
        return;
    work->has_layer_ids |= memchr(tree.id.text, '/', tree.id.length) != NULL;
    tree.made.number = claim_number(work, from, packed_number(number));
    DIO_PUSH(&work->trees, tree);
    factory *made =
        in_layer ? NULL : resolve_maker(work, from, maker, arguments, &work->trees.items[index].made.arguments);
    if (made && (!path || resolve_node(work, from, made, packed_text(path), &root)) && !recipe_at(made, root)->is_layer)
        plant_tree(work, index, made, root);
}

static packed *member_for(saved_entity *record, slice key) {
    static const struct {
        slice key;
        size_t offset;
    } members[] = {
        {{"id", 2}, offsetof(saved_entity, id)},         {{"components", 10}, offsetof(saved_entity, components)},
        {{"parent", 6}, offsetof(saved_entity, parent)}, {{"handle", 6}, offsetof(saved_entity, handle)},
        {{"owner", 5}, offsetof(saved_entity, owner)},   {{"layers", 6}, offsetof(saved_entity, layers)},
        {{"state", 5}, offsetof(saved_entity, state)},   {{"default-state", 13}, offsetof(saved_entity, default_state)},
        {{"in", 2}, offsetof(saved_entity, in)},         {{"at", 2}, offsetof(saved_entity, at)}};
    for (size_t i = 0; i < DIO_COUNT(members); i++)
        if (same_slice(members[i].key, key))
            return (packed *)((char *)record + members[i].offset);
    return NULL;
}

// Returns where the list ends.
static packed list_records(plan *work, volume *from, packed list) {
    walk item = walk_of(list, TOKEN_LIST);
    DIO_RESERVE(&work->records, (size_t)work->records.count + item.left);
    while (walk_on(&item)) {
        saved_entity *record = &work->records.items[work->records.count++];
        *record = (saved_entity){.start = item.value, .from = from};
        walk key = walk_of(item.value, TOKEN_MAP);
        for (packed *member; walk_on(&key);)
            if ((member = member_for(record, key.key)))
                *member = key.value;
        item.next = key.value ? key.next : NULL;
    }
    return item.value ? item.next : NULL;
}

static void list_volume(plan *work, volume *from) {
    packed spawned = NULL;
    for (walk section = walk_of(from->root, TOKEN_MAP); walk_on(&section);) {
        if (slice_is(section.key, "entities"))
            section.next = list_records(work, from, section.value);
        else if (slice_is(section.key, "numbered"))
            index_groups(work, from, section.value);
        else if (slice_is(section.key, "spawned"))
            spawned = section.value;
        else if (slice_is(section.key, "listeners"))
            from->listeners = section.value;
        else if (slice_is(section.key, "kept") && from == work->volumes)
            work->volumes[2].root = section.value;
        else if (slice_is(section.key, "destroyed"))
            for (walk item = walk_of(section.value, TOKEN_LIST); walk_on(&item);)
                DIO_PUSH(&work->losses, (saved_loss){item.value, from, false});
    }
    for (walk item = walk_of(spawned, TOKEN_LIST); walk_on(&item);)
        list_tree(work, from, item.value);
}

// What was left over from an older save adds to the entity's record, unless it has none.
static void give_record(plan *work, uint32_t index) {
    saved_entity *record = &work->records.items[index], *first = record_of(work, record->target);
    target *named = &work->targets.items[record->target];
    if (!first || record->from->is_part) {
        record->handle = first ? first->handle : record->from->is_part ? NULL : record->handle;
        named->record = index + 1;
    } else if (record->from->is_leftovers) {
        record->next = first->next;
        first->next = index + 1;
    }
}

static void resolve_ids(plan *work) {
    for (uint32_t i = 0; i < work->records.count; i++) {
        saved_entity *record = &work->records.items[i];
        if (!record->target && (record->target = resolve_id(work, record->from, packed_text(record->id))))
            give_record(work, i);
    }
    for (saved_loss *loss = work->losses.items; loss && loss < work->losses.items + work->losses.count; loss++) {
        uint32_t index = loss->is_resolved ? 0 : resolve_id(work, loss->from, packed_text(loss->id));
        const saved_entity *record = record_of(work, index);
        loss->is_resolved |= index;
        work->targets.items[index].is_destroyed |= index && !(record && record->from->is_part);
    }
}

static void keep_misfits(plan *work) {
    for (uint32_t i = 0; i < work->records.count; i++) {
        const saved_entity *record = &work->records.items[i];
        const target *named = &work->targets.items[record->target];
        if (!record->target)
            keep_entity(work, record, "the game does not have it any more");
        else if (named->presence != PRESENT && !named->is_destroyed && !(record->from->is_leftovers && !record->parent))
            keep_entity(work, record, "what it belongs to is not there");
    }
    for (uint32_t i = 0; i < work->losses.count; i++)
        if (!work->losses.items[i].is_resolved)
            keep_loss(work, &work->losses.items[i]);
    for (const planned_tree *tree = work->trees.items; tree < work->trees.items + work->trees.count; tree++)
        if (tree->from && (!tree->made.from ||
                           (work->targets.items[tree->first].presence != PRESENT && record_of(work, tree->first))))
            keep_tree(work, tree);
}

// Play has changed nothing of these, so it is no fault if one is gone, or is matched only by its order.
static void find_listeners(plan *work, volume *from) {
    dio_diagnostics ignored = {0}, *diagnostics = work->diagnostics;
    work->diagnostics = &ignored;
    for (walk item = walk_of(from->listeners, TOKEN_LIST); walk_on(&item);)
        work->targets.items[resolve_id(work, from, packed_text(item.value))].is_listed = true;
    work->diagnostics = diagnostics;
    dio_diagnostics_free(&ignored);
}

// No record need tell of an entity that arguments or steps name, so its loss would go unnoticed.
static void report_lost_given(plan *work, volume *from) {
    for (walk item = walk_of(packed_find(from->root, "given"), TOKEN_LIST); walk_on(&item);)
        if (!resolve_id(work, from, packed_text(item.value)))
            dio_report(work->diagnostics, DIO_MISFIT, DIO_NOWHERE,
                       "there is no entity '%s' any more, so the parameters and steps that were given it have null",
                       packed_string(item.value, &work->arena));
}

// It goes on past a fault in a file, which may come of a wrong guess.
static void make_plan(plan *work) {
    const restore_desc *desc = work->desc;
    work->volumes[0] = (volume){.root = desc->whole.root, .style = desc->whole.style};
    work->volumes[1] = (volume){.root = desc->part.root, .style = desc->part.style, .is_part = true};
    work->volumes[2].is_leftovers = true;
    work->spawn_count = packed_number(packed_find(desc->whole.root, "spawn-count")) & UINT64_MAX >> (NODE_BITS + 2);
    DIO_PUSH(&work->targets, (target){.presence = PRESENT});
    plan_scenes(work);
    for (size_t i = 0; i < DIO_COUNT(work->volumes) && !work->is_over_limit; i++)
        list_volume(work, &work->volumes[i]);
    for (uint32_t planned = 1; planned < work->targets.count && !work->is_over_limit;) {
        resolve_ids(work);
        for (uint32_t end = work->targets.count; planned < end; planned++)
            plan_layers(work, planned);
    }
    if (work->is_over_limit)
        return;
    plan_places(work);
    plan_names(work);
}

bool plan_restoring(plan *work) {
    // A second attempt is the last, unless a blueprint could not be compiled without an id that the first has found.
    enum { MOST_ATTEMPTS = 8 };
    id_guesses guesses = {0};
    const dio_diagnostics before = *work->diagnostics;
    const plan blank = *work;
    for (int attempt = 1;; attempt++) {
        work->guesses = &guesses;
        make_plan(work);
        if (work->is_over_limit || !correct_guesses(work) || attempt == MOST_ATTEMPTS)
            break;
        take_back_faults(work->diagnostics, &before);
        if (work->desc->lost)
            *work->desc->lost = dio_make_list(NULL, 0);
        forget_plan(work);
        *work = blank;
    }
    work->guesses = NULL;
    forget_guesses(&guesses);
    if (work->diagnostics->failures != before.failures)
        return false;
    keep_misfits(work);
    for (volume *from = work->volumes; from < work->volumes + 2; from++) {
        report_lost_given(work, from);
        find_listeners(work, from);
    }
    return true;
}

void forget_plan(plan *work) {
    for (size_t i = 0; i < DIO_COUNT(work->volumes); i++) {
        dio_dictionary_free(&work->volumes[i].groups);
        dio_dictionary_free(&work->volumes[i].makers);
        free(work->kept[i].bytes);
    }
    free(work->records.items);
    free(work->losses.items);
    free(work->trees.items);
    free(work->targets.items);
    free(work->entities);
    dio_dictionary_free(&work->trees_by_id);
    dio_dictionary_free(&work->former_names);
    dio_dictionary_free(&work->former_blueprints);
    dio_table_free(&work->numbers);
    dio_table_free(&work->indexed);
    dio_arena_free(&work->arena);
}
