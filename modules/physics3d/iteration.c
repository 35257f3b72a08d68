// Each round corrects one point after another (Gauss and Seidel). That alone passes a change down a stack too slowly,
// so each round also goes on in the direction of those before it (nonsmooth conjugate gradients, after Silcowitz,
// Niebe and Erleben).
#include "iteration.h"

#include "../physics/solvers.h"

// What is only this many times further off than it should be is put right in the next substeps.
static const double NEARLY = 30;
// The last impulses are taken whole if this share of them is needed: a tower whose tremors cut them is slow to rest.
static const double LEAST_NEEDED = 0.25;

typedef struct motion {
    vec velocity, spin;
} motion;

typedef struct iterated_body {
    body *body;
    motion now;
    motion before, heading; // at the start of the round, and what the points' headings do to it
    double inverse_mass;
    affine inverse_inertia;
} iterated_body;

// Its vectors are in the axes of its contact's surface, but for the arms.
typedef struct iterated_point {
    vec arms[2];
    vec goal;         // the speed at which the two part, if they press on each other and do not slide
    vec normal_yield; // what an impulse of 1 along the normal does to that speed
    double normal_mass, sliding_mass;
    vec impulse, change, heading; // its change is that of the last round
} iterated_point;

typedef struct iterated_contact {
    manifold *meeting;
    iterated_body *ends[2];
    affine axes;
    double friction;
    int count;
    iterated_point points[MOST_PLACES];
} iterated_contact;

// The first body stands for all that are not solved.
void begin_iteration(physics *self) {
    self->iterated_bodies.count = self->iterated_contacts.count = 0;
    DIO_PUSH(&self->iterated_bodies, (iterated_body){0});
}

void add_iterated_body(physics *self, body *of) {
    iterated_body made = {.body = of, .now = {of->velocity, of->spin}, .inverse_mass = of->inverse_mass};
    affine inverse = inverse_of(&of->inertia);
    if (of->turns && isfinite(volume_scale(&inverse)))
        add_matrix(&made.inverse_inertia, &inverse, of->inverse_mass);
    of->iterated = self->iterated_bodies.count;
    DIO_PUSH(&self->iterated_bodies, made);
}

// What an impulse of 1 in this direction does to the speed at which the two part.
static vec yield_along(const iterated_contact *contact, const iterated_point *at, vec direction) {
    vec yield = scaled(direction, contact->ends[0]->inverse_mass + contact->ends[1]->inverse_mass);
    for (int i = 0; i < 2; i++) {
        vec spin = map_vector(&contact->ends[i]->inverse_inertia, cross(at->arms[i], direction));
        yield = plus(yield, cross(spin, at->arms[i]));
    }
    return within_axes(&contact->axes, yield);
}

static inline void give_to_ends(const iterated_contact *contact, const iterated_point *at, vec impulse) {
    iterated_body *one = contact->ends[0], *other = contact->ends[1];
    impulse = map_vector(&contact->axes, impulse);
    one->now.velocity = moved(one->now.velocity, impulse, one->inverse_mass);
    one->now.spin = plus(one->now.spin, map_vector(&one->inverse_inertia, cross(at->arms[0], impulse)));
    other->now.velocity = moved(other->now.velocity, impulse, -other->inverse_mass);
    other->now.spin = minus(other->now.spin, map_vector(&other->inverse_inertia, cross(at->arms[1], impulse)));
}

void add_iterated_contact(physics *self, manifold *meeting, const double *speeds) {
    const body *one = meeting->one->body, *other = meeting->other->body;
    iterated_body *bodies = self->iterated_bodies.items;
    iterated_contact *made =
        &DIO_RESERVE(&self->iterated_contacts, self->iterated_contacts.count + 1)[self->iterated_contacts.count];
    self->iterated_contacts.count++;
    made->meeting = meeting;
    made->ends[0] = &bodies[one->iterated];
    made->ends[1] = &bodies[is_solved(other) ? other->iterated : 0];
    made->axes = surface_axes(meeting->normal);
    made->friction = meeting->friction;
    made->count = meeting->count;
    for (int i = 0; i < meeting->count; i++) {
        vec point = meeting->points[i].point, carried = is_solved(other) ? NO_VEC : velocity_at(other, point);
        iterated_point *at = &made->points[i];
        *at = (iterated_point){.arms = {minus(point, one->center), minus(point, other->center)},
                               .goal = plus(within_axes(&made->axes, carried), (vec){speeds[i], 0, 0}),
                               .impulse = meeting->points[i].impulse};
        at->normal_yield = yield_along(made, at, made->axes.x);
        at->normal_mass = 1 / at->normal_yield.x;
        at->sliding_mass = 1 / greater(yield_along(made, at, made->axes.y).y, yield_along(made, at, made->axes.z).z);
        give_to_ends(made, at, at->impulse);
    }
}

// Returns the square of the speed by which it was wrong.
static inline double correct_point(const iterated_contact *contact, iterated_point *at) {
    const motion *one = &contact->ends[0]->now, *other = &contact->ends[1]->now;
    vec parting = minus(plus(one->velocity, cross(one->spin, at->arms[0])),
                        plus(other->velocity, cross(other->spin, at->arms[1])));
    vec lack = minus(at->goal, within_axes(&contact->axes, parting));
    double pressure = greater(at->impulse.x + lack.x * at->normal_mass, 0);
    lack = moved(lack, at->normal_yield, at->impulse.x - pressure);
    vec impulse = moved(at->impulse, lack, at->sliding_mass);
    double squared = impulse.y * impulse.y + impulse.z * impulse.z, most = contact->friction * pressure;
    double share = squared > most * most ? most / sqrt(squared) : 1;
    impulse = (vec){pressure, impulse.y * share, impulse.z * share};
    at->change = minus(impulse, at->impulse);
    at->impulse = impulse;
    give_to_ends(contact, at, at->change);
    return dot(at->change, at->change) * at->normal_yield.x * at->normal_yield.x;
}

static motion motion_moved(motion from, motion direction, double distance) {
    return (motion){moved(from.velocity, direction.velocity, distance), moved(from.spin, direction.spin, distance)};
}

// The share of the last impulses that comes nearest to the solution. It is 1 for what lies still, and next to nothing
// after a collision, whose impulses would throw the bodies apart if the rounds were too few to take them back.
static double needed_share(const physics *self) {
    double needed = 0, given = 0;
    for (uint32_t i = 0; i < self->iterated_contacts.count; i++) {
        const iterated_contact *contact = &self->iterated_contacts.items[i];
        for (int j = 0; j < contact->count; j++)
            needed += dot(contact->points[j].impulse, contact->points[j].goal);
    }
    for (uint32_t i = 1; i < self->iterated_bodies.count; i++) {
        const iterated_body *each = &self->iterated_bodies.items[i];
        const body *of = each->body;
        motion change = motion_moved(each->now, (motion){of->velocity, of->spin}, -1);
        vec turning = map_vector(&of->inertia, change.spin);
        needed -= (dot(change.velocity, of->velocity) + dot(turning, of->spin)) / of->inverse_mass;
        given += (dot(change.velocity, change.velocity) + dot(turning, change.spin)) / of->inverse_mass;
    }
    return given > 0 ? greater(needed / given, 0) : 1;
}

static void temper_impulses(physics *self) {
    double share = needed_share(self);
    if (share >= LEAST_NEEDED)
        return;
    for (uint32_t i = 0; i < self->iterated_contacts.count; i++) {
        iterated_contact *contact = &self->iterated_contacts.items[i];
        for (iterated_point *at = contact->points; at < contact->points + contact->count; at++) {
            give_to_ends(contact, at, scaled(at->impulse, share - 1));
            at->impulse = scaled(at->impulse, share);
        }
    }
}

// Adds this share of the heading, which then takes in the last round's change.
static void go_further(physics *self, double share) {
    for (uint32_t i = 0; i < self->iterated_contacts.count; i++) {
        iterated_contact *contact = &self->iterated_contacts.items[i];
        for (iterated_point *at = contact->points; at < contact->points + contact->count; at++) {
            at->impulse = moved(at->impulse, at->heading, share);
            at->heading = moved(at->change, at->heading, share);
        }
    }
    for (uint32_t i = 0; i < self->iterated_bodies.count; i++) {
        iterated_body *each = &self->iterated_bodies.items[i];
        motion change = motion_moved(each->now, each->before, -1);
        each->now = motion_moved(each->now, each->heading, share);
        each->heading = motion_moved(change, each->heading, share);
    }
}

// Returns the sum of the squares of the speeds by which the points were wrong.
static double correct_all(physics *self) {
    double error = 0;
    for (uint32_t i = 0; i < self->iterated_bodies.count; i++)
        self->iterated_bodies.items[i].before = self->iterated_bodies.items[i].now;
    for (uint32_t i = 0; i < self->iterated_contacts.count; i++) {
        iterated_contact *contact = &self->iterated_contacts.items[i];
        for (int j = 0; j < contact->count; j++)
            error += correct_point(contact, &contact->points[j]);
    }
    return error;
}

// Small or slow bodies must be that much nearer.
static double tolerated_error(const physics *self) {
    double scale = 1;
    for (uint32_t i = 1; i < self->iterated_bodies.count; i++) {
        const body *each = self->iterated_bodies.items[i].body;
        scale = lesser(scale, lesser(2 * each->thickness, 1) * each->time_scale);
    }
    return SPEED_TOLERANCE * scale * SPEED_TOLERANCE * scale * self->iterated_contacts.count;
}

bool iterate(physics *self, int most_rounds) {
    temper_impulses(self);
    double tolerated = tolerated_error(self), error = correct_all(self), earlier = 0;
    for (int round = 1; round < most_rounds && error > tolerated; round++) {
        go_further(self, error < earlier ? error / earlier : 0);
        earlier = error;
        error = correct_all(self);
    }
    for (uint32_t i = 0; i < self->iterated_contacts.count; i++) {
        const iterated_contact *contact = &self->iterated_contacts.items[i];
        for (int j = 0; j < contact->count; j++)
            contact->meeting->points[j].impulse = contact->points[j].impulse;
    }
    return error <= tolerated * NEARLY * NEARLY;
}

void accept_iteration(physics *self) {
    for (uint32_t i = 1; i < self->iterated_bodies.count; i++) {
        const iterated_body *each = &self->iterated_bodies.items[i];
        each->body->velocity = each->now.velocity;
        each->body->spin = each->body->turns ? each->now.spin : NO_VEC;
    }
}
