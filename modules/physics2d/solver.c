// A substep in 2D, on Chipmunk's contact solver, with no cpSpace.
#include "../physics/contacts.h"
#include "../physics/dynamics.h"
#include "../physics/solvers.h"
#include "joints.h"

enum { ITERATIONS = 8, MOST_EXTRA_ITERATIONS = 200 };
// How many bodies make a stack tall, and the rounds times contacts that such stacks may take.
enum { TALL = 8, STACK_EFFORT = 3000 };
// The share of an overlap that a substep takes out, and the speed that this never goes past.
static const double PUSH_SHARE = 0.25, FASTEST_PUSH = 6;

typedef struct flat_contact {
    manifold *meeting;
    cpArbiter arbiter;
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
    // As impulses along the normal and across it: what the last round changed, and where the rounds are heading.
    cpVect changes[CP_MAX_CONTACTS_PER_ARBITER], headings[CP_MAX_CONTACTS_PER_ARBITER];
} flat_contact;

// Its angle counts from the start of the tick.
static void load_flat(body *of) {
    of->flat = (cpBody){.m_inv = of->inverse_mass,
                        .i_inv = of->turns ? of->inverse_mass / of->inertia.z.z : 0,
                        .p = flat(of->center),
                        .v = flat(of->velocity),
                        .w = of->spin.z,
                        .a = of->motion.x.y == 0 && of->motion.x.x > 0 ? 0 : angle_of(&of->motion)};
    of->flat.transform =
        cpTransformNew(of->motion.x.x, of->motion.x.y, of->motion.y.x, of->motion.y.y, of->center.x, of->center.y);
}

static void read_flat(body *of) {
    of->velocity = raised(of->flat.v);
    of->spin.z = of->flat.w;
    of->push = raised(of->flat.v_bias);
    of->twist.z = of->flat.w_bias;
}

// Pieces that are not quite touching may close their gap, and no more.
static void prepare_contact(flat_contact *made, manifold *meeting) {
    body *one = meeting->one->body, *other = meeting->other->body;
    made->meeting = meeting;
    made->arbiter = (cpArbiter){.body_a = &one->flat,
                                .body_b = &other->flat,
                                .n = cpvneg(flat(meeting->normal)),
                                .count = meeting->count,
                                .contacts = made->points,
                                .e = meeting->bounce,
                                .u = meeting->friction,
                                .state = CP_ARBITER_STATE_NORMAL};
    for (int i = 0; i < meeting->count; i++) {
        const struct meeting_point *at = &meeting->points[i];
        made->points[i] = (struct cpContact){.r1 = flat(moved(minus(at->point, one->center), meeting->normal, at->gap)),
                                             .r2 = cpvsub(flat(at->point), other->flat.p),
                                             .jnAcc = at->impulse.x,
                                             .jtAcc = at->impulse.y};
    }
    cpArbiterPreStep(&made->arbiter, SUBSTEP_SECONDS, ALLOWED_DEPTH, PUSH_SHARE);
    double pace = greater(one->time_scale, other->time_scale);
    for (int i = 0; i < meeting->count; i++) {
        struct cpContact *point = &made->points[i];
        point->bias = lesser(point->bias, FASTEST_PUSH * greater(1, 4 * one->thickness) * pace);
        if (point->bounce >= -SLOWEST_BOUNCE * pace * meeting->bounce)
            point->bounce = greater(meeting->points[i].gap, 0) / SUBSTEP_SECONDS;
    }
}

// The impulse of a collision is no guess at the next one.
static void keep_impulses(const flat_contact *contact) {
    for (int i = 0; i < contact->arbiter.count; i++) {
        const struct cpContact *point = &contact->points[i];
        contact->meeting->points[i].impulse.x = point->bounce < 0 ? 0 : point->jnAcc;
        contact->meeting->points[i].impulse.y = point->bounce < 0 ? 0 : point->jtAcc;
    }
}

// A light body passes on a heavy one's weight only a little in each round, so its contacts get as many more rounds as
// it is times lighter.
static void relieve_light_bodies(physics *self, flat_contact *all, uint32_t total) {
    uint32_t most = 0, count = 0;
    for (uint32_t i = 0; i < total; i++) {
        body *light = all[i].meeting->one->body, *heavy = all[i].meeting->other->body;
        if (heavy->inverse_mass > light->inverse_mass)
            light = heavy, heavy = all[i].meeting->one->body;
        if (is_solved(heavy) && light->inverse_mass > heavy->inverse_mass * ITERATIONS) {
            uint32_t rounds = (uint32_t)lesser(light->inverse_mass / heavy->inverse_mass, MOST_EXTRA_ITERATIONS);
            most = rounds > most ? rounds : most;
            light->burdened = true;
        }
    }
    if (!most)
        return;
    cpArbiter **burdens = dio_arena_allocate(&self->scratch, total * sizeof *burdens);
    for (uint32_t i = 0; i < total; i++)
        if (all[i].meeting->one->body->burdened || all[i].meeting->other->body->burdened)
            burdens[count++] = &all[i].arbiter;
    for (uint32_t round = 0; round < most; round++)
        for (uint32_t i = 0; i < count; i++)
            cpArbiterApplyImpulse(burdens[i]);
    for (uint32_t i = 0; i < self->movers.count; i++)
        self->movers.items[i]->burdened = false;
}

// Whether many bodies lie on each other, and one of them bore many times its own weight.
static bool has_tall_stack(const flat_contact *all, uint32_t count) {
    uint32_t stacked = 0;
    bool loaded = false;
    for (const flat_contact *each = all; each < all + count; each++) {
        const body *one = each->meeting->one->body;
        double impulse = each->meeting->points[0].impulse.x + each->meeting->points[1].impulse.x;
        stacked += is_solved(each->meeting->other->body);
        loaded |=
            !is_zero(one->gravity) && impulse * one->inverse_mass > TALL * length_of(one->gravity) * SUBSTEP_SECONDS;
    }
    return loaded && stacked >= TALL;
}

// Returns the sum of the squares of the speeds by which the points were wrong.
static double correct_contact(flat_contact *contact) {
    double error = 0;
    for (int i = 0; i < contact->arbiter.count; i++)
        contact->changes[i] = cpv(contact->points[i].jnAcc, contact->points[i].jtAcc);
    cpArbiterApplyImpulse(&contact->arbiter);
    for (int i = 0; i < contact->arbiter.count; i++) {
        const struct cpContact *point = &contact->points[i];
        contact->changes[i] = cpvsub(cpv(point->jnAcc, point->jtAcc), contact->changes[i]);
        error += cpvlengthsq(contact->changes[i]) / (point->nMass * point->nMass);
    }
    return error;
}

static void go_further(flat_contact *contact, double share) {
    const cpArbiter *arbiter = &contact->arbiter;
    for (int i = 0; i < arbiter->count; i++) {
        struct cpContact *point = &contact->points[i];
        cpVect more = share > 0 ? cpvmult(contact->headings[i], share) : cpvzero;
        point->jnAcc += more.x;
        point->jtAcc += more.y;
        apply_impulses(arbiter->body_a, arbiter->body_b, point->r1, point->r2, cpvrotate(arbiter->n, more));
        contact->headings[i] = cpvadd(more, contact->changes[i]);
    }
}

// The usual rounds pass a change down a tall stack so slowly that it sways. These each go on in the direction of those
// before, as in physics3d/iteration.c. A scene with so many contacts that it could afford only a few gets none.
static void steady_stacks(flat_contact *all, uint32_t count) {
    uint32_t rounds = count ? (uint32_t)lesser((double)STACK_EFFORT / count, MOST_EXTRA_ITERATIONS) : 0;
    if (rounds < 2 * ITERATIONS || !has_tall_stack(all, count))
        return;
    for (double earlier = 0; rounds; rounds--) {
        double error = 0;
        for (uint32_t i = 0; i < count; i++)
            error += correct_contact(&all[i]);
        if (!(error > SPEED_TOLERANCE * SPEED_TOLERANCE * count))
            return;
        for (uint32_t i = 0; i < count; i++)
            go_further(&all[i], error < earlier ? error / earlier : 0);
        earlier = error;
    }
}

// A spring pulls as it is prepared.
static void accelerate_flat(body *of) {
    read_flat(of);
    accelerate_body(of);
    of->flat.v = flat(of->velocity);
    of->flat.w = of->spin.z;
}

static void for_solved(physics *self, void (*act)(body *)) {
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (!self->movers.items[i]->deep && is_solved(self->movers.items[i]))
            act(self->movers.items[i]);
}

void solve_flat(physics *self) {
    if (self->stated == IN_3D)
        return;
    for (uint32_t i = 0; i < self->movers.count; i++)
        load_flat(self->movers.items[i]);
    flat_contact *all = DIO_RESERVE(&self->flat_contacts, self->manifolds.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->manifolds.count; i++)
        if (!self->manifolds.items[i].one->body->deep)
            prepare_contact(&all[count++], &self->manifolds.items[i]);
    run_joints(self, PREPARE_JOINTS);
    for_solved(self, accelerate_flat);
    for (uint32_t i = 0; i < count; i++)
        cpArbiterApplyCachedImpulse(&all[i].arbiter, 1);
    run_joints(self, WARM_JOINTS);
    relieve_light_bodies(self, all, count);
    steady_stacks(all, count);
    for (int round = 0; round < ITERATIONS; round++) {
        run_joints(self, SOLVE_JOINTS);
        for (uint32_t i = 0; i < count; i++)
            cpArbiterApplyImpulse(&all[i].arbiter);
    }
    for (uint32_t i = 0; i < count; i++)
        keep_impulses(&all[i]);
    run_joints(self, KEEP_JOINTS);
    for_solved(self, read_flat);
}
