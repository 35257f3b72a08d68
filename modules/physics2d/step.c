// One tick of physics: kinematic bodies move, dynamic ones are solved round them, characters walk among both, and
// then what has come to touch or overlap is reported.
#include "physics.h"

#include <stdlib.h>

enum { ITERATIONS = 8, MOST_EXTRA_ITERATIONS = 200 };
// The share of an overlap that a substep takes out, and the speed that this never goes past.
static const double PUSH_SHARE = 0.25, FASTEST_PUSH = 6;
// Below this speed nothing bounces, so that things come to rest.
static const double SLOWEST_BOUNCE = 0.5;
// Sweeps follow no turn, so one substep has only so much of it.
static const double FASTEST_SPIN = TURN / 8 / SUBSTEP_SECONDS;

static void set_solid(body *of, cpVect position, cpVect velocity, double spin) {
    of->solid = (cpBody){.p = position, .v = cpvclamp(velocity, FASTEST), .w = spin};
    of->solid.transform = cpTransformTranslate(position);
}

static cpTransform turn_and_shift(cpVect pivot, double turn, cpVect shift) {
    return cpTransformMult(cpTransformRigid(cpvadd(pivot, shift), turn), cpTransformTranslate(cpvneg(pivot)));
}

static void gather_movers(physics *self) {
    self->movers.count = 0;
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        body *each = self->bodies.items[i];
        if (each->kind > DIO_KINEMATIC_BODY)
            continue;
        each->time_scale = each->active ? time_scale_of(self, each->entity) : 0;
        each->motion = cpTransformIdentity;
        each->travel = each->journey = cpvzero;
        each->touches.count = 0;
        each->last_contacts = moving_of(self, each)->contacts;
        each->ground = each->is_character
                           ? ((const character *)dio_get(self->world, each->entity, self->watched[CHARACTER]))->ground
                           : 0;
        set_solid(each, origin_of(each->placement), cpvzero, 0);
        if (each->active)
            DIO_PUSH(&self->movers, each);
    }
}

static bool is_platform(const body *of) {
    return of->kind == DIO_KINEMATIC_BODY && !of->is_character;
}

static void remember_pose(physics *self, const body *of) {
    const kinematic_body *current = (const kinematic_body *)moving_of(self, of);
    dio_vec3 position = deep(origin_of(of->placement));
    float angle = (float)(angle_of(of->placement) / TURN) + 0.0F;
    if (current->last_pose.known && cpveql(flat(current->last_pose.position), flat(position)) &&
        current->last_pose.rotation.z == angle)
        return;
    kinematic_body *edited = (kinematic_body *)edit_moving(self, of);
    edited->last_pose.known = true;
    edited->last_pose.position = position;
    edited->last_pose.rotation = (dio_vec3){0, 0, angle};
}

// One that has been put further away than its own size has jumped there, and sweeps nothing along.
static void drive_platform(physics *self, body *of) {
    const kinematic_body *value = (const kinematic_body *)moving_of(self, of);
    double size = cpvdist(cpv(of->bounds.l, of->bounds.b), cpv(of->bounds.r, of->bounds.t));
    if (!value->last_pose.known || cpvdist(flat(value->last_pose.position), origin_of(of->placement)) > size)
        remember_pose(self, of);
    double seconds = of->time_scale * TICK_SECONDS, turn = value->moving.spin.z * TURN * seconds;
    cpVect shift = cpvmult(cpvclamp(flat(value->moving.velocity), FASTEST), seconds);
    if (turn != 0 || !cpveql(shift, cpvzero))
        write_pose(self, of->entity, cpvadd(flat(dio_world_position(self->world, of->entity)), shift), turn);
}

// Whatever moved it, be that its velocity, a tween or a parent, it goes back and makes that way with the others.
static void rewind_platform(physics *self, body *of) {
    const kinematic_body *value = (const kinematic_body *)moving_of(self, of);
    cpVect from = flat(value->last_pose.position), to = origin_of(of->placement);
    double turn = remainder((double)(float)(angle_of(of->placement) / TURN) - value->last_pose.rotation.z, 1) * TURN;
    if (!of->active || (turn == 0 && cpveql(from, to)))
        return;
    move_body(self, of, turn_and_shift(to, -turn, cpvsub(from, to)));
    of->motion = cpTransformIdentity;
    set_solid(of, from, cpvmult(cpvsub(to, from), 1 / TICK_SECONDS), turn / TICK_SECONDS);
}

static void load_dynamic(physics *self, body *of) {
    const dynamic_body *value = (const dynamic_body *)moving_of(self, of);
    double scale = of->time_scale, seconds = scale * SUBSTEP_SECONDS;
    cpVect center;
    double moment = weigh_body(of, &center) * value->moving.mass;
    set_solid(of, center, cpvmult(flat(value->moving.velocity), scale),
              value->fixed_rotation ? 0 : value->moving.spin.z * TURN * scale);
    of->solid.m_inv = 1.0 / value->moving.mass;
    of->solid.i_inv = value->fixed_rotation ? 0 : 1 / moment;
    of->gravity = cpvmult(gravity_at(self, of->entity), value->gravity_scale * scale * scale);
    of->drag = cpv(exp(-value->damping * seconds), exp(-value->spin_damping * seconds));
}

// Pieces that are not quite touching may close their gap, and no more.
static void prepare_contact(manifold *meeting) {
    cpArbiter *arbiter = &meeting->arbiter;
    arbiter->contacts = meeting->points;
    cpArbiterPreStep(arbiter, SUBSTEP_SECONDS, ALLOWED_DEPTH, PUSH_SHARE);
    double pace = cpfmax(meeting->one->body->time_scale, meeting->other->body->time_scale);
    for (int i = 0; i < arbiter->count; i++) {
        struct cpContact *point = &meeting->points[i];
        point->bias = cpfmin(point->bias, FASTEST_PUSH * cpfmax(1, 4 * meeting->one->body->thickness) * pace);
        if (point->bounce >= -SLOWEST_BOUNCE * pace * arbiter->e)
            point->bounce = cpfmax(meeting->gaps[i], 0) / SUBSTEP_SECONDS;
    }
}

// A light body passes on a heavy one's weight only a little in each round, so its contacts get as many more rounds as
// it is times lighter.
static void relieve_light_bodies(physics *self) {
    manifold *all = self->manifolds.items;
    uint32_t most = 0, count = 0;
    for (uint32_t i = 0; i < self->manifolds.count; i++) {
        body *light = all[i].one->body, *heavy = all[i].other->body;
        if (heavy->solid.m_inv > light->solid.m_inv)
            light = heavy, heavy = all[i].one->body;
        if (is_solved(heavy) && light->solid.m_inv > heavy->solid.m_inv * ITERATIONS) {
            uint32_t rounds = (uint32_t)cpfmin(light->solid.m_inv / heavy->solid.m_inv, MOST_EXTRA_ITERATIONS);
            most = rounds > most ? rounds : most;
            light->burdened = true;
        }
    }
    if (!most)
        return;
    cpArbiter **burdens = dio_arena_allocate(&self->scratch, self->manifolds.count * sizeof *burdens);
    for (uint32_t i = 0; i < self->manifolds.count; i++)
        if (all[i].one->body->burdened || all[i].other->body->burdened)
            burdens[count++] = &all[i].arbiter;
    for (uint32_t round = 0; round < most; round++)
        for (uint32_t i = 0; i < count; i++)
            cpArbiterApplyImpulse(burdens[i]);
    for (uint32_t i = 0; i < self->movers.count; i++)
        self->movers.items[i]->burdened = false;
}

static void solve(physics *self) {
    for (uint32_t i = 0; i < self->manifolds.count; i++)
        prepare_contact(&self->manifolds.items[i]);
    run_joints(self, PREPARE_JOINTS);
    for (uint32_t i = 0; i < self->movers.count; i++) {
        body *each = self->movers.items[i];
        if (is_solved(each)) {
            each->solid.v = cpvadd(cpvmult(each->solid.v, each->drag.x), cpvmult(each->gravity, SUBSTEP_SECONDS));
            each->solid.w *= each->drag.y;
        }
    }
    for (uint32_t i = 0; i < self->manifolds.count; i++)
        cpArbiterApplyCachedImpulse(&self->manifolds.items[i].arbiter, 1);
    run_joints(self, WARM_JOINTS);
    relieve_light_bodies(self);
    for (int round = 0; round < ITERATIONS; round++) {
        run_joints(self, SOLVE_JOINTS);
        for (uint32_t i = 0; i < self->manifolds.count; i++)
            cpArbiterApplyImpulse(&self->manifolds.items[i].arbiter);
    }
}

static void advance(physics *self) {
    for (uint32_t i = 0; i < self->movers.count; i++) {
        cpBody *solid = &self->movers.items[i]->solid;
        // Masses or joints that are far out of proportion can make the solver overflow.
        if (!isfinite(cpvlengthsq(solid->v) + cpvlengthsq(solid->v_bias) + solid->w + solid->w_bias))
            solid->v = solid->v_bias = cpvzero, solid->w = solid->w_bias = 0;
        solid->v = cpvclamp(solid->v, FASTEST);
        solid->w = is_solved(self->movers.items[i]) ? cpfclamp(solid->w, -FASTEST_SPIN, FASTEST_SPIN) : solid->w;
        self->movers.items[i]->travel = cpvmult(cpvadd(solid->v, cpvclamp(solid->v_bias, FASTEST)), SUBSTEP_SECONDS);
    }
    limit_travel(self);
    for (uint32_t i = 0; i < self->movers.count; i++) {
        body *each = self->movers.items[i];
        cpBody *solid = &each->solid;
        double turn = (solid->w + cpfclamp(solid->w_bias, -FASTEST_SPIN, FASTEST_SPIN)) * SUBSTEP_SECONDS;
        solid->v_bias = cpvzero;
        solid->w_bias = 0;
        if (turn == 0 && cpveql(each->travel, cpvzero))
            continue;
        move_body(self, each, turn_and_shift(solid->p, turn, each->travel));
        solid->p = cpvadd(solid->p, each->travel);
        solid->a += turn;
        solid->transform = cpTransformRigid(solid->p, solid->a);
        each->journey = cpvadd(each->journey, each->travel);
    }
}

static body *solved_ancestor(const physics *self, dio_entity entity) {
    while ((entity = dio_parent(self->world, entity))) {
        body *above = find_body(self, entity, false);
        if (above && is_solved(above))
            return above;
    }
    return NULL;
}

static void store_pose(physics *self, const body *of, const body *carrier) {
    write_pose(self, of->entity, origin_of(of->placement), of->solid.a - (carrier ? carrier->solid.a : 0));
}

// Dynamic bodies move in the world whatever their parents do, so a parent is written before the children that must
// make up for its move.
static void store_poses(physics *self) {
    for (uint32_t level = 0, deepest = 0; level <= deepest; level++)
        for (uint32_t i = 0; i < self->movers.count; i++) {
            const body *each = self->movers.items[i];
            if (!is_solved(each))
                continue;
            const body *carrier = solved_ancestor(self, each->entity);
            uint32_t depth = 0;
            for (const body *above = carrier; above; above = solved_ancestor(self, above->entity))
                depth++;
            deepest = depth > deepest ? depth : deepest;
            if (depth == level)
                store_pose(self, each, carrier);
        }
}

static void store_velocity(physics *self, const body *of) {
    moving_body *value = edit_moving(self, of);
    dio_vec3 velocity = deep(cpvclamp(cpvmult(of->solid.v, 1 / of->time_scale), FASTEST));
    value->velocity = (dio_vec3){velocity.x, velocity.y, value->velocity.z};
    value->spin.z = (float)(of->solid.w / TURN / of->time_scale) + 0.0F;
}

// The bodies go where the rounded transforms say, which is where a loaded game would find them.
static void catch_up(physics *self) {
    ignore_changes(self);
    self->transform_version = UINT64_MAX;
    refresh_bodies(self);
}

static void for_movers(physics *self, bool (*wanted)(const body *), void (*act)(physics *, body *)) {
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (self->movers.items[i]->time_scale > 0 && wanted(self->movers.items[i]))
            act(self, self->movers.items[i]);
}

static bool is_walking(const body *of) {
    return of->is_character && of->active;
}

static void move_all(physics *self) {
    for_movers(self, is_platform, drive_platform);
    ignore_changes(self);
    refresh_bodies(self);
    for_movers(self, is_platform, rewind_platform);
    for_movers(self, is_solved, load_dynamic);
    gather_joints(self);
    for (int i = 0; i < SUBSTEPS; i++) {
        find_contacts(self, i == 0);
        solve(self);
        keep_contacts(self);
        advance(self);
    }
    store_poses(self);
    for_movers(self, is_walking, move_character);
    store_joints(self);
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (is_solved(self->movers.items[i]))
            store_velocity(self, self->movers.items[i]);
    catch_up(self);
    for (uint32_t i = 0; i < self->movers.count; i++)
        if (is_platform(self->movers.items[i]) && self->movers.items[i]->active)
            remember_pose(self, self->movers.items[i]);
}

void step_bodies(physics *self) {
    refresh_bodies(self);
    if (!self->bodies.count)
        return;
    gather_movers(self);
    if (self->movers.count) {
        move_all(self);
        report_contacts(self);
    }
    report_regions(self);
    ignore_changes(self);
    dio_arena_clear(&self->scratch);
}
