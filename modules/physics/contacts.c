// Finding where dynamic bodies meet others, and carrying the solver's impulses from one substep to the next.
#include "contacts.h"
#include "placing.h"
#include "rules.h"

// How deep a body may be in a one-way piece, and how fast it may be rising, and still be caught by it.
static const double ONE_WAY_DEPTH = 0.03, ONE_WAY_RISE = 0.1;
// How far out from a contact the search for a seam looks.
static const double SEAM_PROBE = 0.002;
// The cosine of the least slant that a seam is known by.
static const double SEAM_SLANT = 0.99995;

static uint32_t number_of(const piece *part) {
    return (uint32_t)(part - part->body->pieces.items);
}

static bool collide(piece *one, piece *other, manifold *meeting) {
    const body *first = one->body, *second = other->body;
    separation places[MOST_PLACES] = {0};
    int count = find_places(&one->placed, &other->placed, first->center, places);
    if (!count)
        return false;
    *meeting = (manifold){.one = one,
                          .other = other,
                          .normal = places[0].normal,
                          .friction = sqrt(first->friction * second->friction),
                          .bounce = greater(first->bounce, second->bounce),
                          .count = count};
    uint32_t feature = number_of(one) * 2654435761U + number_of(other) * (first->deep ? MOST_PLACES : 2);
    for (int i = 0; i < count; i++) {
        vec point = places[i].point, relative = minus(velocity_at(second, point), velocity_at(first, point));
        meeting->points[i] = (struct meeting_point){.point = point, .gap = places[i].gap, .feature = feature++};
        meeting->speed = greater(meeting->speed, dot(relative, meeting->normal));
    }
    return true;
}

bool was_touching(const body *one, dio_entity other) {
    const body_contact *contacts = dio_list_items(one->last_contacts);
    for (uint32_t i = 0; i < dio_list_count(one->last_contacts); i++)
        if (contacts[i].entity == other)
            return true;
    return false;
}

static touch *find_touch(const body *of, dio_entity other, uint32_t feature) {
    for (uint32_t i = 0; i < of->touches.count; i++)
        if (of->touches.items[i].contact.entity == other && of->touches.items[i].contact.feature == feature)
            return &of->touches.items[i];
    return NULL;
}

affine surface_axes(vec normal) {
    vec kept = widen(narrow(normal)), along = unit(across(any_perpendicular(kept), normal));
    return (affine){normal, along, cross(normal, along), NO_VEC};
}

// In 3D the points of two pieces come in no lasting order, so an earlier one hands its impulse to the nearest.
static void hand_over(const body_contact *earlier, manifold *meeting) {
    vec point = widen(earlier->point);
    struct meeting_point *nearest = meeting->points;
    for (struct meeting_point *at = nearest + 1; at < meeting->points + meeting->count; at++)
        nearest = length_of(minus(at->point, point)) < length_of(minus(nearest->point, point)) ? at : nearest;
    affine before = surface_axes(widen(earlier->normal)), now = surface_axes(meeting->normal);
    vec impulse = within_axes(&now, map_vector(&before, widen(earlier->impulse)));
    nearest->impulse = isfinite(dot(impulse, impulse)) ? plus(nearest->impulse, impulse) : nearest->impulse;
}

// Returns whether it was between the same two pieces.
static bool recall_impulse(const body_contact *earlier, manifold *meeting) {
    bool deep = meeting->one->body->deep;
    uint32_t place = earlier->feature - meeting->points[0].feature;
    if (earlier->entity != meeting->other->body->entity || place >= (uint32_t)(deep ? MOST_PLACES : meeting->count))
        return false;
    if (deep)
        hand_over(earlier, meeting);
    else if (isfinite(earlier->impulse.x + earlier->impulse.y))
        meeting->points[place].impulse = (vec){earlier->impulse.x, earlier->impulse.y, 0};
    return true;
}

// Returns whether the two pieces were in contact before.
static bool recall_impulses(manifold *meeting) {
    const body *of = meeting->one->body;
    const body_contact *last = dio_list_items(of->last_contacts);
    bool known = false;
    for (uint32_t i = 0, count = of->warm ? of->touches.count : dio_list_count(of->last_contacts); i < count; i++)
        known |= recall_impulse(of->warm ? &of->touches.items[i].contact : &last[i], meeting);
    return known;
}

static bool passes_through(const manifold *meeting, bool known) {
    if (!is_one_way(meeting->other))
        return false;
    bool lands =
        dot(minus(meeting->one->body->velocity, meeting->other->body->velocity), meeting->normal) < ONE_WAY_RISE;
    for (int i = 0; i < meeting->count; i++)
        lands &= meeting->points[i].gap > -ONE_WAY_DEPTH;
    return !is_from_above(meeting->other, meeting->normal) || !(known || lands);
}

// A face or a corner that another piece of the ground covers is not really there, and would trip what slides over it.
static bool is_covered_by(const manifold *meeting, const manifold *neighbour) {
    const body *ground = neighbour->other->body;
    if (dot(meeting->normal, neighbour->normal) >= SEAM_SLANT)
        return false;
    if (ground != meeting->other->body &&
        (ground->kind != DIO_STATIC_BODY || meeting->other->body->kind != ground->kind))
        return false;
    for (int i = 0; i < meeting->count; i++) {
        vec probe = moved(meeting->points[i].point, meeting->normal, SEAM_PROBE);
        if (!is_near(neighbour->other->bounds, probe, SEAM_PROBE) ||
            measure_point(probe, &neighbour->other->placed).gap > SEAM_PROBE * SEAM_SLANT)
            return false;
    }
    return true;
}

// Looks at the manifolds of one piece, which are the last. Of two that cover each other, one stays.
static void drop_seams(physics *self, uint32_t first) {
    manifold *all = self->manifolds.items;
    for (uint32_t i = self->manifolds.count; i-- > first;)
        for (uint32_t j = first; j < self->manifolds.count; j++)
            if (j != i && is_covered_by(&all[i], &all[j])) {
                all[i] = all[--self->manifolds.count];
                break;
            }
}

static void find_piece_contacts(physics *self, piece *part) {
    const body *of = part->body;
    uint32_t first = self->manifolds.count;
    extent reach = swept_bounds(part->bounds, NO_VEC, CONTACT_RANGE);
    find_pieces(self, of->deep, reach);
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        piece *other = self->nearby.items[i];
        // A character has no give, so what it stands on only feels its weight.
        bool rider = other->body->is_character && other->body->ground == of->entity;
        if ((is_solved(other->body) && other->body->index < of->index) || !bounds_meet(reach, other->bounds) || rider ||
            !can_collide(self, of, other->body))
            continue;
        manifold meeting;
        if (collide(part, other, &meeting) && !passes_through(&meeting, recall_impulses(&meeting)))
            DIO_PUSH(&self->manifolds, meeting);
    }
    drop_seams(self, first);
}

void find_contacts(physics *self) {
    self->manifolds.count = 0;
    for (uint32_t i = 0; i < self->movers.count; i++) {
        body *each = self->movers.items[i];
        for (uint32_t j = 0; is_solved(each) && j < each->pieces.count; j++)
            find_piece_contacts(self, &each->pieces.items[j]);
    }
}

void add_touch(body *to, body *other, body_contact contact, double speed) {
    if (to->kind > DIO_KINEMATIC_BODY || !(to->time_scale > 0))
        return;
    contact.entity = other->entity;
    touch *known = find_touch(to, other->entity, contact.feature);
    if (known)
        known->contact = contact;
    else
        DIO_PUSH(&to->touches, (touch){contact, other, (float)(speed / to->time_scale) + 0.0F});
}

void keep_contacts(physics *self) {
    for (uint32_t i = 0; i < self->movers.count; i++)
        for (uint32_t j = 0; j < self->movers.items[i]->touches.count; j++)
            self->movers.items[i]->touches.items[j].contact.impulse = (dio_vec3){0};
    for (uint32_t i = 0; i < self->manifolds.count; i++) {
        const manifold *meeting = &self->manifolds.items[i];
        for (const struct meeting_point *at = meeting->points; at < meeting->points + meeting->count; at++) {
            body_contact contact = {
                .point = narrow(at->point),
                .normal = narrow(meeting->normal),
                .impulse = {storable(at->impulse.x), storable(at->impulse.y), storable(at->impulse.z)},
                .feature = at->feature};
            add_touch(meeting->one->body, meeting->other->body, contact, meeting->speed);
            contact.normal = narrow(opposite(meeting->normal));
            add_touch(meeting->other->body, meeting->one->body, contact, meeting->speed);
        }
    }
}
