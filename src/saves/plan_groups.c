// Matching numbered siblings, such as `coin#2`, to today's: by what was written for each, so that inserting one moves
// nobody's state, and only failing that by their order.
#include "plan.h"

#include <stdlib.h>

typedef struct saved_group {
    packed *marks;
    uint32_t count;
    uint32_t *nodes; // what each has become, or 0; null until they are matched
    const factory *within;
    uint32_t parent;
} saved_group;

void index_groups(plan *work, volume *from, packed groups) {
    for (walk entry = walk_of(groups, TOKEN_MAP); walk_on(&entry);) {
        saved_group *group = dio_arena_allocate(&work->arena, sizeof *group);
        walk mark = walk_of(entry.value, TOKEN_LIST);
        group->marks = dio_arena_allocate(&work->arena, mark.left * sizeof *group->marks);
        while (walk_on(&mark))
            group->marks[group->count++] = mark.value;
        dio_dictionary_insert(&from->groups, entry.key.text, entry.key.length)->value.pointer = group;
    }
}

static saved_group *find_group(const volume *from, slice id) {
    const dio_word *word = dio_dictionary_find(&from->groups, id.text, id.length);
    return word ? word->value.pointer : NULL;
}

packed saved_mark(volume *from, slice id, uint32_t ordinal) {
    const saved_group *group = find_group(from, id);
    return group && ordinal - 1 < group->count ? group->marks[ordinal - 1] : NULL;
}

// Today's siblings. Those that are alike are chained in order.
typedef struct candidate {
    uint32_t node;
    uint32_t next_alike; // an index plus one
    bool is_taken;
} candidate;

typedef struct matching {
    DIO_ARRAY(candidate) today;
    dio_table first_alike; // mark -> an index plus one
    uint32_t *matches;     // for each saved one, an index plus one
    uint32_t count;
    bool is_by_order;
} matching;

static void list_candidates(matching *work, const factory *within, uint32_t parent, uint32_t name) {
    const recipe *made = recipe_at(within, parent);
    DIO_RESERVE(&work->today, 1);
    for (uint32_t i = 0; i < made->child_count; i++)
        if (made->children[i].name == name)
            DIO_PUSH(&work->today, (candidate){.node = parent + made->children[i].offset});
    for (uint32_t i = work->today.count; i--;) {
        dio_slot *first = dio_table_insert(&work->first_alike, mark_of(within->labels[work->today.items[i].node]));
        work->today.items[i].next_alike = (uint32_t)first->number;
        first->number = i + 1;
    }
}

// Where there are more or fewer that are alike than there were, only their order says which is which.
static void match_by_marks(matching *work, const saved_group *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        dio_slot *first = dio_table_find(&work->first_alike, (uint32_t)packed_number(group->marks[i]));
        work->is_by_order |= first && !first->number;
        if (first && (work->matches[i] = (uint32_t)first->number)) {
            work->today.items[first->number - 1].is_taken = true;
            first->number = work->today.items[first->number - 1].next_alike;
        }
    }
    for (uint32_t i = 0; i < group->count; i++) {
        const dio_slot *first = dio_table_find(&work->first_alike, (uint32_t)packed_number(group->marks[i]));
        work->is_by_order |= first && first->number;
    }
}

// One that was edited is taken for the free one that stands next after the same neighbour.
static void match_by_order(matching *work) {
    for (uint32_t i = 0; i < work->count; i++) {
        uint32_t next = i ? work->matches[i - 1] : 0;
        for (uint32_t earlier = i; !next && earlier && i - earlier < work->today.count; earlier--)
            next = work->matches[earlier - 1];
        if (work->matches[i] || next >= work->today.count || work->today.items[next].is_taken)
            continue;
        work->matches[i] = next + 1;
        work->today.items[next].is_taken = work->is_by_order = true;
    }
}

uint32_t match_numbered(plan *work, volume *from, slice id, factory *within, uint32_t parent, uint32_t name,
                        uint32_t ordinal) {
    saved_group *group = find_group(from, id);
    if (group->within == within && group->parent == parent)
        return group->nodes[ordinal - 1];
    matching pairs = {.matches = dio_arena_allocate(&work->arena, group->count * sizeof(uint32_t)),
                      .count = group->count};
    list_candidates(&pairs, within, parent, name);
    match_by_marks(&pairs, group);
    match_by_order(&pairs);
    for (uint32_t i = 0; i < group->count; i++)
        pairs.matches[i] = pairs.matches[i] ? pairs.today.items[pairs.matches[i] - 1].node : 0;
    if (pairs.is_by_order && (group->count > 1 || pairs.today.count > 1))
        dio_hint(work->diagnostics,
                 dio_report(work->diagnostics, DIO_MATCHED_BY_ORDER, within->labels[pairs.today.items->node]->place,
                            "some of the entities named '%s' could be matched only by their order",
                            slice_string(work, id)),
                 "give each a name of its own, with 'id' in a list of instances");
    *group = (saved_group){group->marks, group->count, pairs.matches, within, parent};
    free(pairs.today.items);
    dio_table_free(&pairs.first_alike);
    return group->nodes[ordinal - 1];
}
