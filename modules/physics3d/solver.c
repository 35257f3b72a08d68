// A substep in 3D. Bodies that touch or hold each other make an island, which is solved by itself. One that has only
// contacts is iterated from their last impulses, and if that leaves a small one unsolved, ODE solves it exactly. One
// with joints is all ODE's: a small one exactly, and a large one by its own iteration.
#include "../physics/contacts.h"
#include "../physics/dynamics.h"
#include "../physics/joints.h"
#include "../physics/solvers.h"
#include "island.h"
#include "iteration.h"

#include <stdlib.h>

// The exact solver takes time with the cube of this.
enum { MOST_EXACT_ROWS = 160 };
// Iteration takes time with rows times rounds, so a smaller island can have more rounds. Ours needs fewer than ODE's,
// and is given few where the exact solver stands behind it.
static const double EFFORT = 30000, FEWEST_ROUNDS = 10, FEWEST_ODE_ROUNDS = 24, MOST_ROUNDS = 150;
enum { ROUNDS_BEFORE_EXACT = 32 };
// Bodies come to rest this far apart, where their distance is quick to find and its direction sure. They are left alone
// within this share of it: a stack in which every gap had to be just so would never settle.
static const double RESTING_GAP = 2e-4, RESTING_LEEWAY = 0.9;
// An overlap is taken out by a real speed, so this is also the fastest that it throws a body of one unit.
static const double FASTEST_PUSH = 1;
// The least mass, as a share of the heaviest; the least inertia, as a share of what a joint's lever gives; and the
// inertia of what does not turn, for a mass of 1.
static const double LIGHTEST = 1e-4, LEAST_LEVERAGE = 1e-5, RIGID = 1e18;
// The least inertia for a mass of 1 that the exact solver is safe with, and the least of all.
static const double LEAST_EXACT_INERTIA = 1e-5, LEAST_INERTIA = 1e-12;
static const double MOST_FRICTION = 1e3;

// One of the things of an island, in a list of them.
typedef struct member {
    struct member *next;
    body *body;
    manifold *meeting;
    double speeds[MOST_PLACES]; // the least that the two part at, at each of its points
    tie *link;
    dJointFeedback *feedback;
} member;

// By a body's index.
typedef struct seat {
    uint32_t leader; // itself, or another body of its island
    double lever;    // the longest of its joints
    member *bodies, *contacts, *joints;
    uint32_t rows;
} seat;

static uint32_t leader_of(seat *seats, const body *of) {
    uint32_t at = of->index;
    while (seats[at].leader != at)
        at = seats[at].leader = seats[seats[at].leader].leader;
    return at;
}

static void unite(seat *seats, const body *one, const body *other) {
    if (other && is_solved(one) && is_solved(other)) {
        uint32_t first = leader_of(seats, one), second = leader_of(seats, other);
        seats[first > second ? first : second].leader = first > second ? second : first;
    }
}

static member *add_member(physics *self, member **list) {
    member *added = dio_arena_allocate(&self->scratch, sizeof *added);
    added->next = *list;
    return *list = added;
}

// Pieces that are not quite touching may close their gap, and no more.
static double parting_speed(const manifold *meeting, const struct meeting_point *at) {
    const body *one = meeting->one->body, *other = meeting->other->body;
    double pace = greater(one->time_scale, other->time_scale);
    double nearing = dot(minus(velocity_at(other, at->point), velocity_at(one, at->point)), meeting->normal);
    double resting = lesser(RESTING_GAP, one->thickness / 10);
    double lack = fabs(resting - at->gap) > resting * RESTING_LEEWAY ? resting - at->gap : 0;
    if (meeting->bounce > 0 && nearing > SLOWEST_BOUNCE * pace)
        return lesser(nearing * meeting->bounce, FASTEST);
    return lack < 0 ? lack / SUBSTEP_SECONDS
                    : lesser(lack * MENDING / SUBSTEP_SECONDS, FASTEST_PUSH * greater(1, 2 * one->thickness) * pace);
}

static void gather_islands(physics *self, seat *seats) {
    for (uint32_t i = 0; i < self->manifolds.count; i++)
        unite(seats, self->manifolds.items[i].one->body, self->manifolds.items[i].other->body);
    for (uint32_t i = 0; i < self->ties.count; i++)
        unite(seats, self->ties.items[i].owner, self->ties.items[i].other);
    for (uint32_t i = 0; i < self->manifolds.count; i++) {
        manifold *meeting = &self->manifolds.items[i];
        if (!meeting->one->body->deep)
            continue;
        seat *home = &seats[leader_of(seats, meeting->one->body)];
        member *added = add_member(self, &home->contacts);
        added->meeting = meeting;
        for (int j = 0; j < meeting->count; j++, home->rows += 3)
            added->speeds[j] = parting_speed(meeting, &meeting->points[j]);
    }
    for (uint32_t i = 0; i < self->ties.count; i++) {
        tie *link = &self->ties.items[i];
        if (!link->owner->deep)
            continue;
        seat *home = &seats[leader_of(seats, is_solved(link->owner) ? link->owner : link->other)];
        member *added = add_member(self, &home->joints);
        added->link = link;
        added->feedback = dio_arena_allocate(&self->scratch, sizeof *added->feedback);
        home->rows += is_spanning(&link->settings) ? 1 : link->settings.type == BALL ? 3 : 6;
        seat *ends[] = {&seats[link->owner->index], link->other ? &seats[link->other->index] : NULL};
        for (size_t j = 0; j < DIO_COUNT(ends) && ends[j]; j++)
            ends[j]->lever = between(lever_of(link), ends[j]->lever, 4 * FARTHEST);
    }
}

dBodyID add_ode_body(const island *group, vec center, vec velocity, vec spin) {
    const ode *library = group->library;
    dBodyID id = library->dBodyCreate(library->world);
    vec place = minus(center, group->origin);
    velocity = isfinite(length_of(velocity)) ? velocity : NO_VEC;
    spin = isfinite(length_of(spin)) ? spin : NO_VEC;
    library->dBodySetGyroscopicMode(id, false);
    library->dBodySetPosition(id, place.x, place.y, place.z);
    library->dBodySetLinearVel(id, velocity.x, velocity.y, velocity.z);
    library->dBodySetAngularVel(id, spin.x, spin.y, spin.z);
    return id;
}

// Returns whether its proportions suit the exact solver.
static bool add_solved_body(const island *group, const body *of, double lever) {
    dMass mass = {.mass = greater(1 / of->inverse_mass / group->heaviest, LIGHTEST)};
    const affine *given = of->turns ? &of->inertia : &(affine){0};
    double more = of->turns ? greater(lever * lever * LEAST_LEVERAGE, LEAST_INERTIA) : RIGID;
    const double rows[3][3] = {{given->x.x + more, given->x.y, given->x.z},
                               {given->x.y, given->y.y + more, given->y.z},
                               {given->x.z, given->y.z, given->z.z + more}};
    for (int i = 0; i < 9; i++)
        mass.I[i / 3 * 4 + i % 3] = rows[i / 3][i % 3] * mass.mass;
    group->ids[of->index] = add_ode_body(group, of->center, of->velocity, of->spin);
    group->library->dBodySetMass(group->ids[of->index], &mass);
    return rows[0][0] + rows[1][1] + rows[2][2] > LEAST_EXACT_INERTIA;
}

dContact plain_contact(const island *group, vec point, vec normal, double speed) {
    vec place = minus(point, group->origin);
    return (dContact){.surface = {.mode = dContactMotionN, .motionN = speed},
                      .geom = {.pos = {place.x, place.y, place.z}, .normal = {normal.x, normal.y, normal.z}}};
}

// ODE's friction is a square, which is right along its sides; so one of those is laid along the sliding. What is not
// solved is the world to ODE, with a surface that moves.
static void add_contact(const island *group, const member *each, int index) {
    const manifold *meeting = each->meeting;
    const body *one = meeting->one->body, *other = meeting->other->body;
    vec point = meeting->points[index].point, normal = meeting->normal;
    vec carried = is_solved(other) ? NO_VEC : velocity_at(other, point);
    vec sliding = across(minus(velocity_at(one, point), velocity_at(other, point)), normal);
    vec along = length_of(sliding) > 1e-4 ? unit(sliding) : any_perpendicular(normal);
    dContact contact = plain_contact(group, point, normal, each->speeds[index] + dot(carried, normal));
    contact.surface.mode |= dContactApprox1 | dContactFDir1 | dContactMotion1 | dContactMotion2;
    contact.surface.mu = lesser(meeting->friction, MOST_FRICTION);
    contact.surface.motion1 = dot(carried, along);
    contact.surface.motion2 = dot(carried, cross(normal, along));
    contact.fdir1[0] = along.x, contact.fdir1[1] = along.y, contact.fdir1[2] = along.z;
    group->library->dJointAttach(
        group->library->dJointCreateContact(group->library->world, group->library->joints, &contact),
        group->ids[one->index], is_solved(other) ? group->ids[other->index] : NULL);
}

static vec from_ode(const dReal *vector) {
    return (vec){vector[0], vector[1], vector[2]};
}

static void read_island(const island *group, const seat *home) {
    for (const member *each = home->bodies; each; each = each->next) {
        dBodyID id = group->ids[each->body->index];
        each->body->velocity = from_ode(group->library->dBodyGetLinearVel(id));
        each->body->spin = each->body->turns ? from_ode(group->library->dBodyGetAngularVel(id)) : NO_VEC;
    }
    for (const member *each = home->joints; each; each = each->next)
        each->link->force = length_of(from_ode(each->feedback->f1)) * group->heaviest;
}

static bool try_island(island *group, const seat *seats, const seat *home, bool exact) {
    const ode *library = group->library;
    for (const member *each = home->bodies; each; each = each->next)
        exact &= add_solved_body(group, each->body, seats[each->body->index].lever);
    for (const member *each = home->joints; each; each = each->next) {
        dJointID id = add_ode_joint(group, each->link);
        if (id)
            library->dJointSetFeedback(id, each->feedback);
    }
    for (const member *each = home->contacts; each; each = each->next)
        for (int i = 0; i < each->meeting->count; i++)
            add_contact(group, each, i);
    library->dWorldSetQuickStepNumIterations(library->world,
                                             (int)between(EFFORT / home->rows, FEWEST_ODE_ROUNDS, MOST_ROUNDS));
    bool solved = step_ode(library, exact);
    if (solved)
        read_island(group, home);
    library->dJointGroupEmpty(library->joints);
    for (const member *each = home->bodies; each; each = each->next)
        library->dBodyDestroy(group->ids[each->body->index]);
    while (group->immovable.count)
        library->dBodyDestroy(group->immovable.items[--group->immovable.count]);
    return solved;
}

static void solve_by_ode(physics *self, island *group, const seat *seats, const seat *home) {
    if (!(group->library = enter_ode(self)))
        return;
    group->origin = home->bodies->body->center;
    group->heaviest = 0;
    for (const member *each = home->bodies; each; each = each->next)
        group->heaviest = greater(group->heaviest, 1 / each->body->inverse_mass);
    if (home->rows > MOST_EXACT_ROWS || !try_island(group, seats, home, true))
        try_island(group, seats, home, false);
    leave_ode();
}

// Returns false, and leaves the bodies as they were, if the exact solver is to take over.
static bool iterate_island(physics *self, const seat *home) {
    begin_iteration(self);
    for (const member *each = home->bodies; each; each = each->next)
        add_iterated_body(self, each->body);
    for (const member *each = home->contacts; each; each = each->next)
        add_iterated_contact(self, each->meeting, each->speeds);
    bool small = home->rows <= MOST_EXACT_ROWS;
    int rounds = small ? ROUNDS_BEFORE_EXACT : (int)between(EFFORT / home->rows, FEWEST_ROUNDS, MOST_ROUNDS);
    if (!iterate(self, rounds) && small)
        return false;
    accept_iteration(self);
    return true;
}

static void solve_island(physics *self, island *group, const seat *seats, const seat *home) {
    // ODE tells nothing of the impulses, and old ones would be no guess once the joints are gone.
    for (const member *each = home->contacts; home->joints && each; each = each->next)
        for (int i = 0; i < each->meeting->count; i++)
            each->meeting->points[i].impulse = NO_VEC;
    if (home->joints || !iterate_island(self, home))
        solve_by_ode(self, group, seats, home);
}

void solve_deep(physics *self) {
    if (!(self->stated & IN_3D))
        return;
    seat *seats = dio_arena_allocate(&self->scratch, self->bodies.count * sizeof *seats);
    island group = {.ids = dio_arena_allocate(&self->scratch, self->bodies.count * sizeof(dBodyID))};
    for (uint32_t i = 0; i < self->movers.count; i++)
        seats[self->movers.items[i]->index].leader = self->movers.items[i]->index;
    gather_islands(self, seats);
    for (uint32_t i = 0; i < self->movers.count; i++) {
        body *each = self->movers.items[i];
        if (each->deep && is_solved(each)) {
            accelerate_body(each);
            add_member(self, &seats[leader_of(seats, each)].bodies)->body = each;
        }
    }
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (seats[self->movers.items[i]->index].rows)
            solve_island(self, &group, seats, &seats[self->movers.items[i]->index]);
    free(group.immovable.items);
}
