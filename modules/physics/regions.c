// Telling the game what has entered or left a region. What was inside before is in its component.
#include "regions.h"
#include "events.h"
#include "placing.h"
#include "rules.h"

#include <diorama/properties.h>

#include <string.h>

// A body that only lies against a region is not in it.
static const double REGION_DEPTH = 1e-4;

dio_node region_event_data(physics *self, const dio_event_data *event, dio_arena *arena, bool *to_other) {
    dio_node data = dio_make_map(NULL, 0);
    dio_node whole = dio_write_value(self->game, self->event_type, event, arena);
    *to_other = false;
    for (uint32_t i = 0; whole.kind == DIO_NODE_MAP && i < whole.count; i++) {
        const dio_entry *entry = &whole.entries[i];
        const char *text = dio_node_text(&entry->value);
        if (dio_same_key(entry->key.text, "to") && text && strcmp(text, "other") == 0)
            *to_other = true;
        else if (strcmp(entry->key.text, "type") != 0)
            dio_map_node_add(arena, &data, entry->key.text, entry->value);
    }
    return data;
}

// `other` is null for a body that has been destroyed.
static void send_crossing(physics *self, const body *region, const dio_event_data *own, const char *usual,
                          dio_entity other) {
    bool to_other;
    dio_node data = region_event_data(self, own, &self->scratch, &to_other), trigger_data = data_about(self, other);
    if (other || !to_other)
        send_or_log(self, &(dio_event_desc){dio_string_length(own->type) ? dio_string_text(own->type) : usual, &data,
                                            .to = to_other ? other : 0, .source = region->entity,
                                            .trigger_data = &trigger_data});
}

static bool counts(const physics *self, const body *region, const trigger_region *value, const body *other) {
    bool wanted = !dio_list_count(value->triggers) && other->kind != DIO_STATIC_BODY;
    for (uint32_t i = 0; i < dio_list_count(value->triggers); i++)
        wanted |= ((const int32_t *)dio_list_items(value->triggers))[i] == (int32_t)other->kind;
    return wanted && other->kind != DIO_TRIGGER_REGION && region->mask & other->layers &&
           other->entity != region->entity && !dio_is_ancestor(self->world, other->entity, region->entity);
}

static bool is_among(const dio_entity *entities, uint32_t count, dio_entity entity) {
    for (uint32_t i = 0; i < count; i++)
        if (entities[i] == entity)
            return true;
    return false;
}

// One that went right through in this tick is in it until the next.
static bool is_inside(const body *region, const trigger_region *value, const piece *other) {
    vec journey = other->body->journey;
    for (const piece *part = region->pieces.items; part < region->pieces.items + region->pieces.count; part++) {
        impact hit;
        if (!bounds_meet(part->bounds, swept_bounds(other->bounds, opposite(journey), 0)))
            continue;
        if (measure(&other->placed, NO_VEC, &part->placed).gap < -REGION_DEPTH ||
            (sweep(&other->placed, NO_VEC, opposite(journey), &part->placed, -REGION_DEPTH, 0, &hit) &&
             !is_among(dio_list_items(value->inside), dio_list_count(value->inside), other->body->entity)))
            return true;
    }
    return false;
}

static void find_inside(physics *self, const body *region, const trigger_region *value) {
    self->entities.count = 0;
    if (!region->active || !region->pieces.count)
        return;
    find_pieces(self, region->deep, region->bounds);
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const piece *other = self->nearby.items[i];
        bool known = self->entities.count && self->entities.items[self->entities.count - 1] == other->body->entity;
        if (!known && counts(self, region, value, other->body) && is_inside(region, value, other))
            DIO_PUSH(&self->entities, other->body->entity);
    }
}

static void report_region(physics *self, const body *region) {
    const dio_component *component = self->watched[DIO_TRIGGER_REGION];
    const trigger_region *value = dio_get(self->world, region->entity, component);
    find_inside(self, region, value);
    const dio_entity *before = dio_list_items(value->inside), *now = self->entities.items;
    uint32_t before_count = dio_list_count(value->inside), now_count = self->entities.count;
    if ((before_count == now_count && (!now_count || memcmp(before, now, now_count * sizeof *now) == 0)) ||
        time_scale_of(self, region->entity) == 0)
        return;
    for (uint32_t i = 0; i < before_count; i++)
        if (!is_among(now, now_count, before[i]))
            send_crossing(self, region, &value->exit_event, "region-exited",
                          dio_alive(self->world, before[i]) ? before[i] : 0);
    for (uint32_t i = 0; i < now_count; i++)
        if (!is_among(before, before_count, now[i]))
            send_crossing(self, region, &value->enter_event, "region-entered", now[i]);
    dio_list *inside = &((trigger_region *)dio_edit(self->world, region->entity, component))->inside;
    resize_list(inside, self->entities_type, now_count);
    if (now_count)
        memcpy(dio_list_edit(inside), now, now_count * sizeof *now);
}

void report_regions(physics *self) {
    if (!dio_count(self->world, self->watched[DIO_TRIGGER_REGION]))
        return;
    for (uint32_t i = 0; i < self->movers.count; i++)
        file_travel(self, self->movers.items[i], opposite(self->movers.items[i]->journey));
    for (uint32_t i = 0; i < self->bodies.count; i++)
        if (self->bodies.items[i]->kind == DIO_TRIGGER_REGION)
            report_region(self, self->bodies.items[i]);
}
