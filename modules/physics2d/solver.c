// A substep in 2D, on Chipmunk's contact solver, with no cpSpace.
#include "../physics/contacts.h"
#include "../physics/dynamics.h"
#include "../physics/solvers.h"
#include "joints.h"

enum { ITERATIONS = 8, MOST_EXTRA_ITERATIONS = 200 };
// The share of an overlap that a substep takes out, and the speed that this never goes past.
static const double PUSH_SHARE = 0.25, FASTEST_PUSH = 6;

typedef struct flat_contact {
    manifold *meeting;
    cpArbiter arbiter;
    struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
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
                                             .jnAcc = at->impulse[0],
                                             .jtAcc = at->impulse[1]};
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
        contact->meeting->points[i].impulse[0] = point->bounce < 0 ? 0 : point->jnAcc;
        contact->meeting->points[i].impulse[1] = point->bounce < 0 ? 0 : point->jtAcc;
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
