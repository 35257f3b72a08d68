// Resolving a draft's children once every layer is in, within the limits on their number and depth.
#include "../document/large_maps.h"
#include "resolver.h"

// The dictionary of names has a slot for each, which counts how often this parent has met it.
static void number_children(library *self, recipe_child *children, uint32_t count) {
    dio_word *words = self->names.words.items;
    for (uint32_t i = 0; i < count; i++)
        children[i].ordinal = (uint32_t)++words[children[i].name].value.number;
    for (uint32_t i = 0; i < count; i++)
        children[i].numbered |= words[children[i].name].value.number > 1;
    for (uint32_t i = 0; i < count; i++)
        words[children[i].name].value.number = 0;
}

static const char too_many[] = "this makes more entities than the limit of 16 million";

static void give_up(resolver *work, const member *child, const char *limit) {
    if (!work->gave_up)
        dio_report(work->editor.diagnostics, DIO_OVER_LIMIT, child->place, "%s", limit);
    work->gave_up = true;
}

void check_size(resolver *work, const member *cause, const recipe *made, const recipe_extras *extras) {
    if (made->size + extras->brought > DIO_MAX_ENTITIES)
        give_up(work, cause, too_many);
}

// One of a node's instances stands for all of them, so that too many entities show before any are expanded.
static const recipe *resolve_child(resolver *work, const member *child) {
    static const char too_deep[] = "children nest deeper than the limit of 1,000 levels";
    uint64_t outer_copies = work->copies;
    work->copies *= child->copies;
    if (work->copies > DIO_MAX_ENTITIES || work->depth > DIO_MAX_BLUEPRINT_DEPTH + 1)
        give_up(work, child, work->copies > DIO_MAX_ENTITIES ? too_many : too_deep);
    const recipe *made = work->gave_up ? NULL : resolve_member(work, child, AS_ENTITY);
    if (made && work->copies * (made->size + made->extras->brought) > DIO_MAX_ENTITIES)
        give_up(work, child, too_many);
    if (made && made->height > DIO_MAX_BLUEPRINT_DEPTH)
        give_up(work, child, too_deep);
    work->copies = outer_copies;
    return work->gave_up ? NULL : made;
}

static bool is_removed(const group *inner) {
    return inner && (inner->removed || is_removed(inner->outer));
}

static void keep_groups(const draft *entity, recipe_extras *extras) {
    for (const group *at = entity->groups; at; at = at->next) {
        if (is_removed(at))
            continue;
        at->kept->next = extras->groups;
        extras->groups = at->kept;
        if (at->outer)
            at->outer->kept->size++;
    }
    for (uint32_t i = 0; entity->groups && i < entity->members.count; i++) {
        const group *holder = entity->members.items[i].group;
        if (holder)
            holder->kept->size++, holder->kept->entity_count++;
        // Children that were removed have made room.
        for (; holder && holder->kept->position > i; holder = holder->outer)
            holder->kept->position = i;
    }
}

// Defaults are otherwise read for each member. As a layer they are not blamed for what a member would supply.
static void check_empty_groups(resolver *work, const draft *entity) {
    for (const group *at = entity->groups; at && !work->gave_up; at = at->next)
        if (at->defaults.first && !at->kept->entity_count)
            resolve_member(work, &(member){.ingredients = at->defaults, .is_supplied = true}, AS_ATTACHMENT);
}

// What a member leads to is fetched in the order in which it can be found.
static void prefetch_members(const member *at, const member *end) {
    if (end - at <= ENTRIES_AHEAD)
        return;
    prefetch(at[ENTRIES_AHEAD].written);
    prefetch(at[ENTRIES_AHEAD].ingredients.first);
    prefetch(at[ENTRIES_AHEAD / 2].ingredients.first->own);
    if (at[1].written && at[2].written)
        prefetch_contents(at[1].written, at[2].written);
}

void finish_children(resolver *work, draft *entity, recipe *made, recipe_extras *extras) {
    made->size = 1;
    keep_groups(entity, extras);
    if (work->editor.library->checking)
        check_empty_groups(work, entity);
    if (!entity->members.count)
        return;
    recipe_child *children = arena_take(work->arena, entity->members.count * sizeof *children);
    made->children = children;
    for (const member *child = entity->members.items; child < entity->members.items + entity->members.count; child++) {
        prefetch_members(child, entity->members.items + entity->members.count);
        const recipe *resolved = resolve_child(work, child);
        if (!resolved)
            return;
        children[made->child_count++] = (recipe_child){.made = resolved,
                                                       .name = child->name,
                                                       .offset = made->size,
                                                       .numbered = child->listed,
                                                       .was = child->was,
                                                       .place = child->place,
                                                       .written = child->written,
                                                       .group = child->group ? child->group->kept : NULL};
        made->size += resolved->size;
        extras->brought += resolved->extras->brought;
        check_size(work, child, made, extras);
        made->has_gaps |= resolved->has_gaps;
        made->height = made->height > resolved->height ? made->height : resolved->height + 1;
    }
    number_children(work->editor.library, children, made->child_count);
}
