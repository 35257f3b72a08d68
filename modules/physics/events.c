// Telling the game what has begun to touch, and what has entered or left a region. What was so before is in the
// components, so a loaded game sends just the events that one which went on would.
#include "physics.h"

#include <diorama/properties.h>

#include <string.h>

// A body that only lies against a region is not in it.
static const double REGION_DEPTH = 1e-4;

static void send(physics *self, const dio_event_desc *event) {
    dio_diagnostics faults = {0};
    dio_send(self->game, event, &faults);
    dio_log_diagnostics(self->game, &faults);
}

void send_built_in(physics *self, dio_event_desc event) {
    const dio_message *message = dio_schema_message(dio_game_schema(self->game), event.type);
    dio_node data = dio_make_map(NULL, 0);
    for (const dio_entry *entry = event.data->entries; entry < event.data->entries + event.data->count; entry++)
        if (!message || dio_type_field(message->value.type, entry->key.text))
            dio_map_node_add(&self->scratch, &data, entry->key.text, entry->value);
    event.data = &data;
    send(self, &event);
}

static dio_node about(physics *self, dio_entity entity) {
    dio_node map = dio_make_map(NULL, 0);
    dio_map_node_add(&self->scratch, &map, "entity",
                     entity ? dio_make_entity(&self->scratch, entity) : dio_make_null());
    return map;
}

static dio_node vector_node(dio_arena *arena, vec vector) {
    dio_node map = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &map, "x", dio_make_number(arena, vector.x + 0.0));
    dio_map_node_add(arena, &map, "y", dio_make_number(arena, vector.y + 0.0));
    dio_map_node_add(arena, &map, "z", dio_make_number(arena, vector.z + 0.0));
    return map;
}

static void send_collided(physics *self, dio_entity to, dio_entity other, const touch *met, double side) {
    dio_arena *arena = &self->scratch;
    dio_node data = dio_make_map(NULL, 0), trigger_data = about(self, other);
    dio_map_node_add(arena, &data, "other", dio_make_entity(arena, other));
    dio_map_node_add(arena, &data, "point", vector_node(arena, widen(met->contact.point)));
    dio_map_node_add(arena, &data, "normal", vector_node(arena, scaled(widen(met->contact.normal), side)));
    dio_map_node_add(arena, &data, "speed", dio_make_number(arena, met->speed));
    send_built_in(self, (dio_event_desc){"collided", &data, .to = to, .source = other, .trigger_data = &trigger_data});
}

static bool touches(const body *of, const body *other, uint32_t among_first) {
    for (uint32_t i = 0; i < among_first; i++)
        if (of->touches.items[i].other == other)
            return true;
    return false;
}

void add_mutual_touch(body *one, body *other, separation where, double speed) {
    if (touches(one, other, one->touches.count))
        return;
    add_touch(one, other, (body_contact){.point = narrow(where.point), .normal = narrow(where.normal)}, speed);
    add_touch(other, one, (body_contact){.point = narrow(where.point), .normal = narrow(opposite(where.normal))},
              speed);
}

static bool holds_up(const body *of, const piece *other, vec normal) {
    return is_from_above(other, normal) && (!of->is_character || of->ground == other->body->entity);
}

// The solver never sees a kinematic body meet what cannot be moved. A fast one may have passed right through.
static void find_kinematic_touches(physics *self, body *of, const piece *part) {
    vec journey = of->is_character ? NO_VEC : of->journey;
    extent reach = swept_bounds(part->bounds, opposite(journey), CONTACT_RANGE);
    find_pieces(self, of->deep, reach);
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const piece *other = self->nearby.items[i];
        if (other->body->kind == DIO_DYNAMIC_BODY || (other->body->is_character && !of->is_character) ||
            !bounds_meet(reach, other->bounds) || !can_collide(self, of, other->body))
            continue;
        impact hit;
        if (!sweep(&part->placed, opposite(journey), journey, &other->placed, 0, 0, &hit) || hit.first_gap <= 0)
            hit.at = measure(&part->placed, NO_VEC, &other->placed);
        double closing = dot(minus(other->body->journey, of->journey), hit.at.normal) / TICK_SECONDS;
        if (hit.at.gap < CONTACT_RANGE && (!is_one_way(other) || holds_up(of, other, hit.at.normal)))
            add_mutual_touch(of, other->body, hit.at, greater(closing, 0));
    }
}

static void announce_touches(physics *self, const body *of) {
    for (uint32_t i = 0; i < of->touches.count; i++) {
        const touch *met = &of->touches.items[i];
        const body *other = met->other;
        bool told = other->index < of->index && other->time_scale > 0 && !other->asleep;
        if (told || was_touching(of, other->entity) || touches(of, other, i) || was_touching(other, of->entity))
            continue;
        send_collided(self, of->entity, other->entity, met, 1);
        send_collided(self, other->entity, of->entity, met, -1);
    }
}

static void resize(dio_list *list, const dio_type *type, uint32_t count) {
    while (dio_list_count(*list) > count)
        dio_list_remove(list, dio_list_count(*list) - 1);
    while (dio_list_count(*list) < count)
        dio_list_add(list, type);
}

static void store_touches(physics *self, body *of) {
    if (!of->asleep && (of->touches.count || dio_list_count(of->last_contacts))) {
        dio_list *list = &edit_moving(self, of)->contacts;
        resize(list, self->contacts_type, of->touches.count);
        body_contact *contacts = dio_list_edit(list);
        for (uint32_t i = 0; i < of->touches.count; i++)
            contacts[i] = of->touches.items[i].contact;
    }
    of->last_contacts = (dio_list){0};
}

// A body that sleeps keeps its contacts, and so must a kinematic one that it lies on.
static void repeat_touches(physics *self, body *sleeper) {
    const body_contact *contacts = dio_list_items(sleeper->last_contacts);
    for (uint32_t i = 0; i < dio_list_count(sleeper->last_contacts); i++) {
        body *other = find_body(self, contacts[i].entity, false);
        body_contact contact = contacts[i];
        contact.normal = narrow(opposite(widen(contact.normal)));
        if (other && other->kind == DIO_KINEMATIC_BODY)
            add_touch(other, sleeper, contact, 0);
    }
}

void report_contacts(physics *self) {
    body **movers = self->movers.items;
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (movers[i]->asleep)
            repeat_touches(self, movers[i]);
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (movers[i]->kind == DIO_KINEMATIC_BODY && movers[i]->time_scale > 0 && movers[i]->active)
            for (uint32_t j = 0; j < movers[i]->pieces.count; j++)
                find_kinematic_touches(self, movers[i], &movers[i]->pieces.items[j]);
    for (uint32_t i = 0; i < self->movers.count; i++)
        announce_touches(self, movers[i]);
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (movers[i]->time_scale > 0)
            store_touches(self, movers[i]);
}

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
    dio_node data = region_event_data(self, own, &self->scratch, &to_other), trigger_data = about(self, other);
    if (other || !to_other)
        send(self,
             &(dio_event_desc){dio_string_length(own->type) ? dio_string_text(own->type) : usual, &data,
                               .to = to_other ? other : 0, .source = region->entity, .trigger_data = &trigger_data});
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
    resize(inside, self->entities_type, now_count);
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
