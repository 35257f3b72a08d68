// The ids that the planned entities are going to have. Arguments and steps name entities by id, so they need these.
#include "plan.h"

#include <stdlib.h>

static const planned_tree *tree_at(const plan *work, uint32_t index) {
    return &work->trees.items[work->targets.items[index].tree];
}

static bool is_present(const plan *work, uint32_t index) {
    return index && work->targets.items[index].presence == PRESENT;
}

static bool has_own_id(const plan *work, const planned_tree *tree) {
    return (tree->is_renamed && is_present(work, tree->host)) ||
           (tree->id.length && memchr(tree->id.text, '/', tree->id.length));
}

// False if it has none, or none yet.
static bool add_planned_id(const plan *work, uint32_t index, dio_text *id) {
    const planned_tree *tree = tree_at(work, index);
    const made_tree *made = &tree->made;
    if (!index || (!tree->own_id && (tree->is_renamed || has_own_id(work, tree))))
        return false;
    dio_text_add(id,
                 tree->own_id ? tree->own_id : name_text(made->from->library, made->from->labels[made->root]->name));
    if (made->number && !tree->own_id)
        dio_text_format(id, "@%llu", (unsigned long long)made->number);
    add_node_path(made->from, made->root, node_of(work, index), id);
    return true;
}

typedef struct naming {
    plan *plan;
    dio_dictionary taken;
    dio_text id;
} naming;

static bool is_taken(const void *taken, const char *id) {
    return dio_dictionary_find(taken, id, strlen(id));
}

static void give_id(naming *work, planned_tree *tree) {
    tree->own_id = dio_arena_string(&work->plan->arena, work->id.bytes, work->id.length);
    for (uint32_t i = 0; i < tree->made.count; i++)
        if (is_present(work->plan, tree->first + i)) {
            dio_dictionary_insert(&work->taken, work->id.bytes, work->id.length);
            return;
        }
}

// What a layer brought is named after its host, whose own id may have changed.
static void keep_name(naming *work, planned_tree *tree) {
    const saved_entity *of_host = is_present(work->plan, tree->host) ? record_of(work->plan, tree->host) : NULL;
    slice start = packed_text(of_host ? of_host->id : NULL);
    bool follows_host = of_host && start.length < tree->id.length && tree->id.text[start.length] == '/' &&
                        same_slice(start, (slice){tree->id.text, start.length});
    uint32_t skipped = follows_host ? start.length : 0;
    dio_text_truncate(&work->id, 0);
    if (follows_host && !add_planned_id(work->plan, tree->host, &work->id))
        return;
    dio_text_append(&work->id, tree->id.text + skipped, tree->id.length - skipped);
    give_id(work, tree);
}

static void choose_name(naming *work, planned_tree *tree) {
    dio_text_truncate(&work->id, 0);
    add_planned_id(work->plan, tree->host, &work->id);
    add_free_name((origin){factory_of(work->plan, tree->host), node_of(work->plan, tree->host), 0},
                  tree->made.from->labels[tree->made.root], is_taken, &work->taken, &work->id);
    give_id(work, tree);
}

// In each round, new names are chosen once the saved ones are taken. Either kind may be a host in the next.
void plan_names(plan *whole) {
    naming work = {.plan = whole};
    DIO_ARRAY(planned_tree *) unnamed = {0};
    do {
        unnamed.count = 0;
        // A host's tree comes before those of its layers among the targets.
        for (uint32_t first = 1; first < whole->targets.count; first += tree_at(whole, first)->made.count) {
            planned_tree *tree = &whole->trees.items[whole->targets.items[first].tree];
            if (tree->own_id || !has_own_id(whole, tree))
                continue;
            if (!tree->is_renamed || !is_present(whole, tree->host))
                keep_name(&work, tree);
            else if (add_planned_id(whole, tree->host, &work.id))
                DIO_PUSH(&unnamed, tree);
        }
        for (uint32_t i = 0; i < unnamed.count; i++)
            choose_name(&work, unnamed.items[i]);
    } while (unnamed.count);
    free(unnamed.items);
    dio_dictionary_free(&work.taken);
    dio_text_free(&work.id);
}

// Another may have taken the number of one that is gone. So the part of its id that leads nowhere has marks for its
// numbers: that names nothing, until a version has the entity again.
static void add_lost_id(plan *work, volume *from, slice saved, dio_text *id) {
    dio_text marked = {0};
    add_lasting_id(from, saved, &marked);
    const char *rest = dio_text_string(&marked);
    uint32_t holder = 0;
    for (const char *slash = saved.text; (slash = strchr(slash, '/')) && strchr(rest + (holder != 0), '/'); slash++) {
        uint32_t found = resolve_id(work, from, (slice){saved.text, (uint32_t)(slash - saved.text)});
        dio_text_truncate(id, 0);
        if (!add_planned_id(work, found, id))
            break;
        rest = strchr(rest + (holder != 0), '/');
        holder = found;
    }
    dio_text_truncate(id, 0);
    add_planned_id(work, holder, id);
    dio_text_add(id, rest);
    dio_text_free(&marked);
}

const char *todays_id(plan *work, volume *from, const char *saved, dio_arena *arena) {
    dio_text id = {0};
    if (!add_planned_id(work, resolve_id(work, from, slice_of(saved)), &id))
        add_lost_id(work, from, slice_of(saved), &id);
    const char *kept = dio_arena_string(arena, dio_text_string(&id), id.length);
    dio_text_free(&id);
    return kept;
}

const char *assumed_id(plan *work, const volume *from, const char *saved) {
    id_guesses *guesses = work->guesses;
    dio_word *word = dio_dictionary_insert(&guesses->by_volume[from - work->volumes], saved, strlen(saved));
    const char *id = word->value.constant;
    return id ? dio_arena_string(&work->arena, id, strlen(id)) : saved;
}

bool correct_guesses(plan *work) {
    id_guesses *guesses = work->guesses;
    bool were_wrong = false;
    for (size_t i = 0; i < DIO_COUNT(work->volumes); i++)
        for (uint32_t j = 0; j < guesses->by_volume[i].words.count; j++) {
            dio_word *word = &guesses->by_volume[i].words.items[j];
            const char *id = todays_id(work, &work->volumes[i], word->text, &guesses->arena);
            were_wrong |= strcmp(id, word->value.constant ? word->value.constant : word->text) != 0;
            word->value.constant = id;
        }
    return were_wrong;
}

void forget_guesses(id_guesses *guesses) {
    for (size_t i = 0; i < DIO_COUNT(guesses->by_volume); i++)
        dio_dictionary_free(&guesses->by_volume[i]);
    dio_arena_free(&guesses->arena);
}
