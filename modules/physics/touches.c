// Telling the game what has begun to touch. What touched before is in the components, so a loaded game sends just the
// events that one which went on would.
#include "touches.h"
#include "bodies.h"
#include "contacts.h"
#include "events.h"
#include "placing.h"
#include "rules.h"

#include <diorama/properties.h>

static dio_node vector_node(dio_arena *arena, vec vector) {
    dio_node map = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &map, "x", dio_make_number(arena, vector.x + 0.0));
    dio_map_node_add(arena, &map, "y", dio_make_number(arena, vector.y + 0.0));
    dio_map_node_add(arena, &map, "z", dio_make_number(arena, vector.z + 0.0));
    return map;
}

static void send_collided(physics *self, dio_entity to, dio_entity other, const touch *met, double side) {
    dio_arena *arena = &self->scratch;
    dio_node data = dio_make_map(NULL, 0), trigger_data = data_about(self, other);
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

static void store_touches(physics *self, body *of) {
    if (!of->asleep && (of->touches.count || dio_list_count(of->last_contacts))) {
        dio_list *list = &edit_moving(self, of)->contacts;
        resize_list(list, self->contacts_type, of->touches.count);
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
