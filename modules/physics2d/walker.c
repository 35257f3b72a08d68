// How a character's body moves among the others.
#include "walker.h"

enum { MOST_SLIDES = 4, MOST_STEPS_CLEAR = 6 };
// The gap that it keeps. Only at half of this does a thing stop it, so it never trips on what it moves along.
static const double SKIN = CONTACT_RANGE / 2;
static const double SLACK = 1e-4;

static bool is_in_the_way(const walker *who, const piece *part, const piece *other, cpVect travel) {
    return cpBBIntersects(swept_bounds(cpBBOffset(part->bounds, who->shift), travel, SKIN), other->bounds) &&
           other->body != who->passed && !(is_one_way(other) && who->state.memory.drop_left > 0) &&
           can_collide(who->self, who->body, other->body);
}

static void find_along(const walker *who, cpVect travel) {
    find_pieces(who->self, swept_bounds(cpBBOffset(who->body->bounds, who->shift), travel, SKIN));
}

obstacle advance_walker(walker *who, cpVect travel) {
    obstacle met = {0};
    double nearest = 1;
    find_along(who, travel);
    for (uint32_t i = 0; i < who->self->nearby.count; i++)
        for (uint32_t j = 0; j < who->body->pieces.count; j++) {
            piece *other = who->self->nearby.items[i], *part = &who->body->pieces.items[j];
            impact hit;
            if (is_in_the_way(who, part, other, travel) &&
                sweep(&part->placed, who->shift, travel, &other->placed, SKIN / 2, SLACK, &hit) &&
                (!is_one_way(other) || (hit.first_gap > -SLACK && is_from_above(other, hit.at.normal))) &&
                (!met.piece || hit.fraction < nearest)) {
                met = (obstacle){.piece = other, .at = hit.at};
                nearest = hit.fraction;
            }
        }
    if (met.piece)
        nearest = cpfmax(0, nearest - (SKIN - met.at.gap) / -cpvdot(met.at.normal, travel));
    who->shift = cpvadd(who->shift, cpvmult(travel, nearest));
    met.rest = cpvmult(travel, 1 - nearest);
    return met;
}

bool slide(walker *who, cpVect travel, bool (*meet)(walker *who, const obstacle *met)) {
    cpVect last_normal = cpvzero;
    for (int i = 0; i < MOST_SLIDES; i++) {
        obstacle met = advance_walker(who, travel);
        if (!met.piece || (meet && !meet(who, &met)))
            return false;
        travel = cpvsub(met.rest, cpvproject(met.rest, met.at.normal));
        if (cpvdot(travel, last_normal) < -SLACK / 100)
            return true;
        last_normal = met.at.normal;
    }
    return false;
}

// A one-way piece only lifts what was above it before it rose.
static bool pushes(const walker *who, const piece *other, separation at) {
    if (other->body->kind == DIO_DYNAMIC_BODY || other->body->is_character || at.gap >= SKIN / 2)
        return false;
    if (!is_one_way(other))
        return true;
    cpVect travel = cpvsub(cpTransformPoint(other->body->motion, at.point), at.point);
    double rise = cpvdot(travel, at.normal);
    return is_from_above(other, at.normal) && at.gap > -cpfmax(rise, 0) - SKIN &&
           cpvdot(who->velocity, at.normal) * who->seconds <= cpfmax(rise, 0) + SLACK;
}

// The deepest overlap goes first: the way out of a tile that it only just overlaps may lead into the next.
void step_clear(walker *who) {
    for (int round = 0; round < MOST_STEPS_CLEAR; round++) {
        separation deepest = {.gap = SKIN};
        find_along(who, cpvzero);
        for (uint32_t i = 0; i < who->self->nearby.count; i++)
            for (uint32_t j = 0; j < who->body->pieces.count; j++) {
                const piece *other = who->self->nearby.items[i], *part = &who->body->pieces.items[j];
                if (!is_in_the_way(who, part, other, cpvzero))
                    continue;
                separation at = measure(&part->placed, who->shift, &other->placed);
                deepest = at.gap < deepest.gap && pushes(who, other, at) ? at : deepest;
            }
        if (deepest.gap == SKIN)
            return;
        who->shift = cpvadd(who->shift, cpvmult(deepest.normal, SKIN - deepest.gap));
    }
}

static double lowest_point(const walker *who) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i < who->body->pieces.count; i++) {
        const convex *shape = &who->body->pieces.items[i].placed;
        for (int j = 0; j < shape->count; j++)
            lowest = cpfmin(lowest, cpvdot(cpvadd(shape->points[j], who->shift), who->up) - shape->radius);
    }
    return lowest;
}

// A round foot meets the edge of a ledge at a slant, yet stands on the ledge's top.
bool is_ground(const walker *who, const obstacle *met, cpVect *normal) {
    double steepest = cos(who->state.max_slope * TURN) - 1e-4;
    if (!met->piece || cpvdot(met->at.normal, who->up) < 0.01)
        return false;
    *normal = met->at.normal;
    if (cpvdot(*normal, who->up) >= steepest)
        return true;
    cpVect inwards = cpvmult(who->right, cpvdot(*normal, who->right) > 0 ? -SKIN : SKIN);
    *normal =
        measure_point(cpvadd(met->at.point, cpvadd(inwards, cpvmult(who->up, SKIN / 2))), &met->piece->placed).normal;
    return cpvdot(*normal, who->up) >= steepest &&
           cpvdot(met->at.point, who->up) - lowest_point(who) <= who->state.step_height;
}
