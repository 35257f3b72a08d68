// The tree in the order in which render/walk.c draws it, which cannot be called: it needs a display. The walk keeps a
// stack of its own, since a tree may be of any depth.
#include "picker.h"

#include <diorama/sprites.h>

#include <stdlib.h>

typedef struct pending {
    dio_entity entity;
    legacy inherited; // from its parent
    bool alone;       // its children are sorted among its siblings
    float y;
    uint32_t place;
} pending;

bool pick_allows(const picker *self, dio_entity entity) {
    for (uint32_t i = 0; i < self->filter.ignored_count; i++)
        if (self->filter.ignored[i] == entity)
            return false;
    const dio_pickable *pickable = pick_value(self, entity, PICK_PICKABLE);
    return !pickable || pickable->enabled || self->filter.disabled_too;
}

static const sight *sight_for(const picker *self, const legacy *inherited) {
    return inherited->scene_layer ? &self->overlay_sight : &self->world_sight;
}

// Adds the entity's own part. Returns false if nothing at or below it can be hit.
static bool inherit(picker *self, dio_entity entity, legacy *inherited) {
    const bool *visible = pick_value(self, entity, PICK_VISIBLE);
    const dio_color *tint = pick_value(self, entity, PICK_TINT);
    const dio_vec2 *factor = pick_value(self, entity, PICK_PARALLAX);
    if (dio_parent(self->world, entity) == dio_game_root(self->game))
        inherited->scene_layer = dio_scene_layer(self->game, entity);
    if (factor && sight_for(self, inherited)->view.camera.projection == DIO_FLAT)
        inherited->shift = dio_parallax_shift(sight_for(self, inherited)->view.center, *factor);
    inherited->opacity *= tint ? tint->a : 1;
    return (!visible || *visible) && pick_allows(self, entity);
}

// What the entity gets from those above it.
static legacy legacy_of(picker *self, dio_entity entity) {
    DIO_ARRAY(dio_entity) above = {0};
    for (dio_entity at = dio_parent(self->world, entity); at; at = dio_parent(self->world, at))
        DIO_PUSH(&above, at);
    legacy inherited = {.opacity = 1};
    while (above.count)
        inherit(self, above.items[--above.count], &inherited);
    free(above.items);
    return inherited;
}

static void push_each_child(picker *self, dio_entity parent, legacy inherited, bool sorted) {
    for (dio_entity at = dio_first_child(self->world, parent); at; at = dio_next_sibling(self->world, at)) {
        float y = sorted ? dio_world_matrix(self->world, at)->columns[3][1] : 0;
        pending next = {at, inherited, .y = isnan(y) ? 0 : y, .place = self->stack.count};
        DIO_PUSH(&self->stack, next);
    }
}

// The stack's top comes first.
static int compare_pending(const void *one, const void *other) {
    const pending *first = one, *second = other;
    return first->y != second->y ? (first->y > second->y ? 1 : -1) : first->place < second->place ? 1 : -1;
}

static void push_children(picker *self, dio_entity parent, legacy inherited) {
    uint32_t first = self->stack.count;
    bool sorted = pick_value(self, parent, PICK_Y_SORT);
    push_each_child(self, parent, inherited, sorted);
    for (uint32_t i = first; sorted && i < self->stack.count; i++) {
        pending child = self->stack.items[i];
        if (pick_value(self, child.entity, PICK_Y_SORT) && !pick_value(self, child.entity, PICK_GROUP) &&
            inherit(self, child.entity, &child.inherited)) {
            self->stack.items[i].alone = true;
            push_each_child(self, child.entity, child.inherited, true);
        }
    }
    if (sorted)
        qsort(self->stack.items + first, self->stack.count - first, sizeof(pending), compare_pending);
    for (uint32_t low = first, high = self->stack.count; !sorted && low + 1 < high; low++, high--) {
        pending swapped = self->stack.items[low];
        self->stack.items[low] = self->stack.items[high - 1];
        self->stack.items[high - 1] = swapped;
    }
}

static void look_at(picker *self, dio_entity entity, legacy inherited) {
    bool shows = false;
    for (pick_part part = 0; part <= PICK_PICKABLE; part++)
        shows = shows || pick_value(self, entity, part);
    if (!shows)
        return;
    quarry seen = {self,
                   entity,
                   inherited,
                   sight_for(self, &inherited),
                   *dio_world_matrix(self->world, entity),
                   .pickable = pick_value(self, entity, PICK_PICKABLE)};
    seen.placement.columns[3][0] += inherited.shift.x;
    seen.placement.columns[3][1] += inherited.shift.y;
    bool shaped = seen.pickable && seen.pickable->shape.present;
    if (!shaped && pick_value(self, entity, PICK_MODEL))
        pick_model(&seen);
    const bool *upright = pick_value(self, entity, PICK_BILLBOARD);
    if (upright && seen.seen->view.camera.projection != DIO_FLAT)
        seen.placement = dio_facing(&seen.seen->view, &seen.placement, *upright);
    if (shaped)
        pick_shape(&seen);
    else
        pick_flats(&seen);
}

void pick_walk(picker *self, dio_entity top) {
    DIO_PUSH(&self->stack, (pending){.entity = top, .inherited = legacy_of(self, top)});
    while (self->stack.count) {
        pending next = self->stack.items[--self->stack.count];
        if (!inherit(self, next.entity, &next.inherited) && !(self->measuring && next.entity == top))
            continue;
        self->sequence++;
        const dio_render_group *group = pick_value(self, next.entity, PICK_GROUP);
        if (group) {
            const stacking *outer = next.inherited.group;
            stacking own = {outer, outer ? outer->depth + 1 : 0, group->layer, self->sequence};
            next.inherited.group = dio_arena_copy(&self->scratch, &own, sizeof own);
        }
        look_at(self, next.entity, next.inherited);
        if (!next.alone)
            push_children(self, next.entity, next.inherited);
    }
}
