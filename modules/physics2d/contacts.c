// Finding where dynamic bodies meet others, and carrying the solver's impulses from one substep to the next.
#include "physics.h"

// How deep a body may be in a one-way piece, and how fast it may be rising, and still be caught by it.
static const double ONE_WAY_DEPTH = 0.03, ONE_WAY_RISE = 0.1;
// How far out from a contact the search for a seam looks.
static const double SEAM_PROBE = 0.002;

typedef union any_shape {
    cpShape base;
    cpSegmentShape segment;
    cpPolyShape polygon;
} any_shape;

// Chipmunk only tells of shapes that overlap, so each is made larger by half the range.
static void make_shape(any_shape *made, const piece *part, cpVect origin) {
    const convex *shape = &part->placed;
    double radius = shape->radius + CONTACT_RANGE / 2;
    if (shape->count == 2)
        cpSegmentShapeInit(&made->segment, &part->body->solid, shape->points[0], shape->points[1], radius);
    else
        cpPolyShapeInitRaw(&made->polygon, &part->body->solid, shape->count, shape->points, radius);
    cpShapeUpdate(&made->base, cpTransformTranslate(cpvneg(origin)));
}

// Returns how many places there are, for two pieces that have straight sides.
static int clip_sides(const piece *one, const piece *other, separation places[CP_MAX_CONTACTS_PER_ARBITER]) {
    cpVect origin = one->body->solid.p;
    any_shape shapes[2];
    make_shape(&shapes[0], one, origin);
    make_shape(&shapes[1], other, origin);
    cpContactPointSet found = cpShapesCollide(&shapes[0].base, &shapes[1].base);
    cpShapeDestroy(&shapes[0].base);
    cpShapeDestroy(&shapes[1].base);
    for (int i = 0; i < found.count; i++) {
        cpVect on_other = cpvadd(found.points[i].pointB, cpvmult(found.normal, CONTACT_RANGE / 2));
        double gap = cpvdot(cpvsub(found.points[i].pointB, found.points[i].pointA), found.normal) + CONTACT_RANGE;
        places[i] = (separation){gap, cpvneg(found.normal), cpvadd(origin, on_other)};
    }
    return cpvlengthsq(found.normal) > 0.5 ? found.count : 0;
}

// Chipmunk takes a round end whose centre is in line with a side to be deep in that side, and misplaces the contact
// of a circle with an enlarged polygon. So round pieces are measured here, and it only adds a capsule's second point.
static int find_places(const piece *one, const piece *other, separation places[CP_MAX_CONTACTS_PER_ARBITER]) {
    if (one->placed.count > 2 && other->placed.count > 2)
        return clip_sides(one, other, places);
    separation nearest = measure(&one->placed, cpvzero, &other->placed);
    if (nearest.gap >= CONTACT_RANGE)
        return 0;
    if (one->placed.count > 1 && other->placed.count > 1 && clip_sides(one, other, places) == 2 &&
        cpvdot(places[0].normal, nearest.normal) > 0.999)
        return 2;
    places[0] = nearest;
    return 1;
}

static uint32_t number_of(const piece *part) {
    return (uint32_t)(part - part->body->pieces.items);
}

static bool collide(piece *one, piece *other, manifold *meeting) {
    separation places[CP_MAX_CONTACTS_PER_ARBITER] = {0};
    int count = find_places(one, other, places);
    if (!count)
        return false;
    cpBody *first = &one->body->solid, *second = &other->body->solid;
    cpVect normal = cpvneg(places[0].normal);
    *meeting = (manifold){.one = one,
                          .other = other,
                          .arbiter = {.body_a = first,
                                      .body_b = second,
                                      .n = normal,
                                      .count = count,
                                      .e = cpfmax(one->body->bounce, other->body->bounce),
                                      .u = sqrt(one->body->friction * other->body->friction),
                                      .state = CP_ARBITER_STATE_NORMAL}};
    uint32_t feature = number_of(one) * 2654435761U + number_of(other) * 2;
    for (int i = 0; i < count; i++) {
        struct cpContact *point = &meeting->points[i];
        *point = (struct cpContact){.r1 = cpvsub(cpvsub(places[i].point, first->p), cpvmult(normal, places[i].gap)),
                                    .r2 = cpvsub(places[i].point, second->p),
                                    .hash = feature + (uint32_t)i};
        meeting->gaps[i] = places[i].gap;
        meeting->speed = cpfmax(meeting->speed, -normal_relative_velocity(first, second, point->r1, point->r2, normal));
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

static const body_contact *earlier_contact(const manifold *meeting, int point, bool first_substep) {
    const body *of = meeting->one->body;
    dio_entity other = meeting->other->body->entity;
    uint32_t feature = (uint32_t)meeting->points[point].hash;
    if (!first_substep) {
        const touch *found = find_touch(of, other, feature);
        return found ? &found->contact : NULL;
    }
    const body_contact *contacts = dio_list_items(of->last_contacts);
    for (uint32_t i = 0; i < dio_list_count(of->last_contacts); i++)
        if (contacts[i].entity == other && contacts[i].feature == feature)
            return &contacts[i];
    return NULL;
}

// Returns whether the two pieces were in contact before.
static bool recall_impulses(manifold *meeting, bool first_substep) {
    bool known = false;
    for (int i = 0; i < meeting->arbiter.count; i++) {
        const body_contact *earlier = earlier_contact(meeting, i, first_substep);
        known |= earlier != NULL;
        if (earlier && isfinite(earlier->impulse.x + earlier->impulse.y)) {
            meeting->points[i].jnAcc = earlier->impulse.x;
            meeting->points[i].jtAcc = earlier->impulse.y;
        }
    }
    return known;
}

static bool passes_through(const manifold *meeting, bool known) {
    const cpArbiter *arbiter = &meeting->arbiter;
    if (!is_one_way(meeting->other))
        return false;
    double rise = cpvdot(cpvsub(arbiter->body_b->v, arbiter->body_a->v), arbiter->n);
    bool lands = cpfmin(meeting->gaps[0], meeting->gaps[1]) > -ONE_WAY_DEPTH && rise < ONE_WAY_RISE;
    return !is_from_above(meeting->other, cpvneg(arbiter->n)) || !(known || lands);
}

// A face or a corner that another piece of the ground covers is not really there, and would trip what slides over it.
static bool is_covered_by(const manifold *meeting, const manifold *neighbour) {
    const body *ground = neighbour->other->body;
    if (ground != meeting->other->body &&
        (ground->kind != DIO_STATIC_BODY || meeting->other->body->kind != ground->kind))
        return false;
    for (int i = 0; i < meeting->arbiter.count; i++) {
        cpVect point = cpvadd(meeting->arbiter.body_b->p, meeting->points[i].r2);
        cpVect probe = cpvsub(point, cpvmult(meeting->arbiter.n, SEAM_PROBE));
        if (!cpBBIntersects(neighbour->other->bounds, cpBBNewForCircle(probe, SEAM_PROBE)) ||
            measure_point(probe, &neighbour->other->placed).gap > SEAM_PROBE * 0.999)
            return false;
    }
    return cpvdot(meeting->arbiter.n, neighbour->arbiter.n) < 0.9999;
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

static void find_piece_contacts(physics *self, piece *part, bool first_substep) {
    const body *of = part->body;
    uint32_t first = self->manifolds.count;
    cpBB reach = swept_bounds(part->bounds, cpvzero, CONTACT_RANGE);
    find_pieces(self, reach);
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        piece *other = self->nearby.items[i];
        // A character has no give, so what it stands on only feels its weight.
        bool rider = other->body->is_character && other->body->ground == of->entity;
        if ((is_solved(other->body) && other->body->index < of->index) || !cpBBIntersects(reach, other->bounds) ||
            rider || !can_collide(self, of, other->body))
            continue;
        manifold meeting;
        if (collide(part, other, &meeting) && !passes_through(&meeting, recall_impulses(&meeting, first_substep)))
            DIO_PUSH(&self->manifolds, meeting);
    }
    drop_seams(self, first);
}

void find_contacts(physics *self, bool first_substep) {
    self->manifolds.count = 0;
    for (uint32_t i = 0; i < self->movers.count; i++) {
        body *each = self->movers.items[i];
        for (uint32_t j = 0; is_solved(each) && j < each->pieces.count; j++)
            find_piece_contacts(self, &each->pieces.items[j], first_substep);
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
        const cpArbiter *arbiter = &meeting->arbiter;
        for (const struct cpContact *point = meeting->points; point < meeting->points + arbiter->count; point++) {
            // The impulse of a collision is no guess at the next one.
            double kept = point->bounce < 0 ? 0 : 1;
            body_contact contact = {.point = deep(cpvadd(arbiter->body_b->p, point->r2)),
                                    .normal = deep(cpvneg(arbiter->n)),
                                    .impulse = {storable(point->jnAcc * kept), storable(point->jtAcc * kept), 0},
                                    .feature = (uint32_t)point->hash};
            add_touch(meeting->one->body, meeting->other->body, contact, meeting->speed);
            contact.normal = deep(arbiter->n);
            add_touch(meeting->other->body, meeting->one->body, contact, meeting->speed);
        }
    }
}
