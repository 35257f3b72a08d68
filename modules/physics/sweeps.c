// Keeps fast bodies from passing through others. A body's travel is cut short where it would go in deep, and its
// velocity left alone: the contact that the next substep finds there does the rest.
#include "sweeps.h"
#include "placing.h"
#include "rules.h"

enum { MOST_DEFLECTIONS = 4 };
// A body that travels less than this in a substep is caught by its contacts in time.
static const double SAFE_TRAVEL = 0.02;
// A sweep lets a body go this much deeper than it is, so that it can slide over what it rests on.
static const double SWEEP_DEPTH = 0.005;

static bool is_fast(const body *of) {
    return length_of(of->travel) > lesser(SAFE_TRAVEL, of->thickness / 2);
}

static double depth_for(const body *of) {
    return lesser(SWEEP_DEPTH, of->thickness / 2);
}

static bool meets(const physics *self, const piece *part, const piece *other, impact *found) {
    const body *of = part->body, *obstacle = other->body;
    vec travel = minus(of->travel, obstacle->travel);
    bool dynamic = is_solved(obstacle);
    if ((dynamic && length_of(travel) < lesser(of->thickness, obstacle->thickness)) ||
        !bounds_meet(swept_bounds(part->bounds, travel, 0), other->bounds) ||
        !bounds_meet(swept_bounds(part->bounds, of->travel, 0), swept_bounds(other->bounds, obstacle->travel, 0)) ||
        !can_collide(self, of, obstacle) ||
        !sweep(&part->placed, NO_VEC, travel, &other->placed, -depth_for(of), depth_for(of), found))
        return false;
    if (is_one_way(other))
        return found->first_gap > -CONTACT_RANGE && is_from_above(other, found->at.normal);
    return !dynamic || found->first_gap > 0;
}

static body *first_obstacle(physics *self, const body *of, impact *first) {
    body *obstacle = NULL;
    for (uint32_t i = 0; i < of->pieces.count; i++) {
        find_pieces(self, of->deep, swept_bounds(of->pieces.items[i].bounds, of->travel, 0));
        for (uint32_t j = 0; j < self->nearby.count; j++) {
            impact found;
            if (meets(self, &of->pieces.items[i], self->nearby.items[j], &found) &&
                (!obstacle || found.fraction < first->fraction)) {
                obstacle = self->nearby.items[j]->body;
                *first = found;
            }
        }
    }
    return obstacle;
}

// Against what cannot be moved it loses only the travel into the surface, so that a glancing blow does not stall it.
static void limit_body(physics *self, body *of) {
    impact hit = {0};
    body *obstacle;
    for (int round = 1; (obstacle = first_obstacle(self, of, &hit)); round++) {
        double closing = dot(minus(obstacle->travel, of->travel), hit.at.normal);
        if (is_solved(obstacle))
            obstacle->travel = scaled(obstacle->travel, hit.fraction);
        if (is_solved(obstacle) || round == MOST_DEFLECTIONS) {
            of->travel = scaled(of->travel, hit.fraction);
            return;
        }
        double excess = closing * (1 - hit.fraction) + depth_for(of) * 0.8;
        of->travel = plus(of->travel, scaled(hit.at.normal, excess));
    }
}

static void hurry_those_in_the_way(physics *self, const body *of) {
    extent way = swept_bounds(of->bounds, of->travel, 0);
    find_pieces(self, of->deep, way);
    for (uint32_t i = 0; i < self->nearby.count; i++)
        self->nearby.items[i]->body->hurried |= bounds_meet(way, self->nearby.items[i]->bounds);
}

void limit_travel(physics *self) {
    body **movers = self->movers.items;
    for (uint32_t i = 0; i < self->movers.count; i++) {
        movers[i]->hurried = is_fast(movers[i]);
        file_travel(self, movers[i], movers[i]->travel);
    }
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (movers[i]->kind == DIO_KINEMATIC_BODY && is_fast(movers[i]))
            hurry_those_in_the_way(self, movers[i]);
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (movers[i]->hurried && is_solved(movers[i])) {
            limit_body(self, movers[i]);
            file_travel(self, movers[i], movers[i]->travel);
        }
}
