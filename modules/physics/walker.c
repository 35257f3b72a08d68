// How a character's body moves among the others.
#include "walker.h"
#include "placing.h"
#include "rules.h"

enum { MOST_SLIDES = 4, MOST_STEPS_CLEAR = 6 };
// The gap that it keeps. Only at half of this does a thing stop it, so it never trips on what it moves along.
static const double SKIN = CONTACT_RANGE / 2;
static const double SLACK = 1e-4;

static bool is_in_the_way(const walker *who, const piece *part, const piece *other, vec travel) {
    return bounds_meet(swept_bounds(shifted(part->bounds, who->shift), travel, SKIN), other->bounds) &&
           other->body != who->passed && !(is_one_way(other) && who->state.memory.drop_left > 0) &&
           can_collide(who->self, who->body, other->body);
}

static void find_along(const walker *who, vec travel) {
    find_pieces(who->self, who->body->deep, swept_bounds(shifted(who->body->bounds, who->shift), travel, SKIN));
}

obstacle advance_walker(walker *who, vec travel) {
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
        nearest = greater(0, nearest - (SKIN - met.at.gap) / -dot(met.at.normal, travel));
    who->shift = plus(who->shift, scaled(travel, nearest));
    met.rest = scaled(travel, 1 - nearest);
    return met;
}

bool slide(walker *who, vec travel, bool (*meet)(walker *who, const obstacle *met)) {
    vec last_normal = NO_VEC;
    for (int i = 0; i < MOST_SLIDES; i++) {
        obstacle met = advance_walker(who, travel);
        if (!met.piece || (meet && !meet(who, &met)))
            return false;
        travel = across(met.rest, met.at.normal);
        if (dot(travel, last_normal) < -SLACK / 100) {
            // Between two surfaces it can only follow their crease, which in 2D leads nowhere.
            vec crease = unit(cross(met.at.normal, last_normal));
            travel = scaled(crease, dot(met.rest, crease));
            if (length_of(travel) < SLACK / 100)
                return true;
        }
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
    vec travel = minus(map_point(&other->body->motion, at.point), at.point);
    double rise = dot(travel, at.normal);
    return is_from_above(other, at.normal) && at.gap > -greater(rise, 0) - SKIN &&
           dot(who->velocity, at.normal) * who->seconds <= greater(rise, 0) + SLACK;
}

// The deepest overlap goes first: the way out of a tile that it only just overlaps may lead into the next.
void step_clear(walker *who) {
    for (int round = 0; round < MOST_STEPS_CLEAR; round++) {
        separation deepest = {.gap = SKIN};
        find_along(who, NO_VEC);
        for (uint32_t i = 0; i < who->self->nearby.count; i++)
            for (uint32_t j = 0; j < who->body->pieces.count; j++) {
                const piece *other = who->self->nearby.items[i], *part = &who->body->pieces.items[j];
                if (!is_in_the_way(who, part, other, NO_VEC))
                    continue;
                separation at = measure(&part->placed, who->shift, &other->placed);
                deepest = at.gap < deepest.gap && pushes(who, other, at) ? at : deepest;
            }
        if (deepest.gap == SKIN)
            return;
        who->shift = plus(who->shift, scaled(deepest.normal, SKIN - deepest.gap));
    }
}

static double lowest_point(const walker *who) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i < who->body->pieces.count; i++)
        lowest = lesser(lowest, -reach_of_form(&who->body->pieces.items[i].placed, opposite(who->up)));
    return lowest + dot(who->shift, who->up);
}

// In a mesh the edge of a ledge belongs to its side as much as to its top, and either may have been met.
static vec surface_below(const walker *who, const piece *met, vec point) {
    separation nearest = measure_point(point, &met->placed);
    for (uint32_t i = 0; met->body->has_meshes && i < who->self->nearby.count; i++) {
        const piece *other = who->self->nearby.items[i];
        separation at = other->body == met->body ? measure_point(point, &other->placed) : nearest;
        nearest = at.gap < nearest.gap ? at : nearest;
    }
    return nearest.normal;
}

// A round foot meets the edge of a ledge at a slant, yet stands on the ledge's top.
bool is_ground(const walker *who, const obstacle *met, vec *normal) {
    double steepest = cos(who->state.max_slope * TURN) - 1e-4;
    if (!met->piece || dot(met->at.normal, who->up) < 0.01)
        return false;
    *normal = met->at.normal;
    if (dot(*normal, who->up) >= steepest)
        return true;
    vec inwards = scaled(unit(across(*normal, who->up)), -SKIN);
    *normal = surface_below(who, met->piece, plus(met->at.point, moved(inwards, who->up, SKIN / 2)));
    return dot(*normal, who->up) >= steepest &&
           dot(met->at.point, who->up) - lowest_point(who) <= who->state.step_height;
}
