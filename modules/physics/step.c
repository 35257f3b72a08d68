// One tick of physics: kinematic bodies move, dynamic ones are solved round them, characters walk among both, and
// then what has come to touch or overlap is reported.
#include "physics.h"

// Sweeps follow no turn, so one substep has only so much of it.
static const double FASTEST_SPIN = TURN / 8 / SUBSTEP_SECONDS;

static void set_moving(body *of, vec center, vec velocity, vec spin) {
    of->center = center;
    of->velocity = at_most(velocity, FASTEST);
    of->spin = spin;
}

static affine turn_and_shift(vec pivot, vec turn, vec shift) {
    affine motion = turning_by(turn);
    motion.origin = plus(shift, minus(pivot, map_vector(&motion, pivot)));
    return motion;
}

static void gather_movers(physics *self) {
    self->movers.count = 0;
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        body *each = self->bodies.items[i];
        if (each->kind > DIO_KINEMATIC_BODY)
            continue;
        each->time_scale = each->active ? time_scale_of(self, each->entity) : 0;
        each->motion = IN_PLACE;
        each->travel = each->journey = NO_VEC;
        each->touches.count = 0;
        each->last_contacts = moving_of(self, each)->contacts;
        each->ground = each->is_character
                           ? ((const character *)dio_get(self->world, each->entity, self->watched[CHARACTER]))->ground
                           : 0;
        each->asleep = each->restless = each->warm = each->turns = false;
        each->inverse_mass = 0;
        set_moving(each, each->placement.origin, NO_VEC, NO_VEC);
        if (each->active)
            DIO_PUSH(&self->movers, each);
    }
}

static bool is_platform(const body *of) {
    return of->kind == DIO_KINEMATIC_BODY && !of->is_character;
}

static dio_vec3 world_angles(const body *of) {
    if (!of->deep)
        return narrow((vec){0, 0, angle_of(&of->placement) / TURN});
    affine rotation = rotation_within(&of->placement);
    return angles_within(&rotation, (dio_vec3){0});
}

static vec turn_between(const body *of, dio_vec3 from, dio_vec3 to) {
    if (!of->deep || is_zero(minus(widen(from), widen(to))))
        return (vec){0, 0, remainder((double)to.z - from.z, 1) * TURN};
    affine before = rotation_by_angles(from), change = chained(rotation_by_angles(to), inverse_of(&before));
    return turn_within(&change);
}

static void remember_pose(physics *self, const body *of) {
    const kinematic_body *current = (const kinematic_body *)moving_of(self, of);
    dio_vec3 position = narrow(of->placement.origin), angles = world_angles(of);
    if (current->last_pose.known && is_zero(minus(widen(current->last_pose.position), widen(position))) &&
        is_zero(minus(widen(current->last_pose.rotation), widen(angles))))
        return;
    kinematic_body *edited = (kinematic_body *)edit_moving(self, of);
    edited->last_pose.known = true;
    edited->last_pose.position = position;
    edited->last_pose.rotation = angles;
}

// One that has been put further away than its own size has jumped there, and sweeps nothing along.
static void drive_platform(physics *self, body *of) {
    const kinematic_body *value = (const kinematic_body *)moving_of(self, of);
    vec way = minus(confined(of->deep, value->last_pose.position), of->placement.origin);
    if (!value->last_pose.known || length_of(way) > diagonal_of(of->bounds))
        remember_pose(self, of);
    double seconds = of->time_scale * TICK_SECONDS;
    vec turn = scaled(confined_turn(of->deep, value->moving.spin), TURN * seconds);
    vec shift = scaled(at_most(confined(of->deep, value->moving.velocity), FASTEST), seconds);
    if (!is_zero(turn) || !is_zero(shift))
        write_pose(self, of, plus(confined(of->deep, dio_world_position(self->world, of->entity)), shift), turn);
}

// Whatever moved it, be that its velocity, a tween or a parent, it goes back and makes that way with the others.
static void rewind_platform(physics *self, body *of) {
    const kinematic_body *value = (const kinematic_body *)moving_of(self, of);
    vec from = confined(of->deep, value->last_pose.position), way = minus(of->placement.origin, from);
    vec turn = turn_between(of, value->last_pose.rotation, world_angles(of));
    if (!of->active || (is_zero(turn) && is_zero(way)))
        return;
    move_body(self, of, turn_and_shift(of->placement.origin, opposite(turn), opposite(way)));
    of->motion = IN_PLACE;
    set_moving(of, from, scaled(way, 1 / TICK_SECONDS), scaled(turn, 1 / TICK_SECONDS));
}

void load_dynamic(physics *self, body *of) {
    const dynamic_body *value = (const dynamic_body *)moving_of(self, of);
    double scale = of->time_scale, seconds = scale * SUBSTEP_SECONDS;
    weigh_body(of);
    set_moving(of, of->center, scaled(confined(of->deep, value->moving.velocity), scale),
               scaled(confined_turn(of->deep, value->moving.spin), value->fixed_rotation ? 0 : TURN * scale));
    of->inverse_mass = 1.0 / value->moving.mass;
    of->turns &= !value->fixed_rotation;
    of->gravity = scaled(gravity_at(self, of), value->gravity_scale * scale * scale);
    of->drag = exp(-value->damping * seconds);
    of->spin_drag = exp(-value->spin_damping * seconds);
}

void accelerate_body(body *of) {
    of->velocity = at_most(moved(scaled(of->velocity, of->drag), of->gravity, SUBSTEP_SECONDS), FASTEST);
    of->spin = at_most(scaled(of->spin, of->spin_drag), FASTEST_SPIN);
}

static void advance(physics *self) {
    for (uint32_t i = 0; i < self->movers.count; i++) {
        body *each = self->movers.items[i];
        // Masses or joints that are far out of proportion can make a solver overflow.
        if (!isfinite(length_of(plus(each->velocity, each->push)) + length_of(plus(each->spin, each->twist))))
            each->velocity = each->push = each->spin = each->twist = NO_VEC;
        each->velocity = at_most(each->velocity, FASTEST);
        each->spin = is_solved(each) ? at_most(each->spin, FASTEST_SPIN) : each->spin;
        each->travel = scaled(plus(each->velocity, at_most(each->push, FASTEST)), SUBSTEP_SECONDS);
        each->warm = is_solved(each);
    }
    limit_travel(self);
    for (uint32_t i = 0; i < self->movers.count; i++) {
        body *each = self->movers.items[i];
        vec turn = scaled(plus(each->spin, at_most(each->twist, FASTEST_SPIN)), SUBSTEP_SECONDS);
        each->push = each->twist = NO_VEC;
        if (is_zero(turn) && is_zero(each->travel))
            continue;
        move_body(self, each, turn_and_shift(each->center, turn, each->travel));
        each->center = plus(each->center, each->travel);
        each->journey = plus(each->journey, each->travel);
    }
}

static body *free_ancestor(const physics *self, dio_entity entity) {
    while ((entity = dio_parent(self->world, entity))) {
        body *above = find_body(self, entity, false);
        if (above && is_free(above))
            return above;
    }
    return NULL;
}

static void store_pose(physics *self, const body *of, const body *carrier) {
    affine turned = carrier ? chained(of->motion, inverse_of(&carrier->motion)) : of->motion;
    write_pose(self, of, of->placement.origin, turn_within(&turned));
}

// Dynamic bodies move in the world whatever their parents do, so a parent is written before the children that must
// make up for its move.
static void store_poses(physics *self) {
    for (uint32_t level = 0, deepest = 0; level <= deepest; level++)
        for (uint32_t i = 0; i < self->movers.count; i++) {
            const body *each = self->movers.items[i];
            if (!is_free(each))
                continue;
            const body *carrier = free_ancestor(self, each->entity);
            uint32_t depth = 0;
            bool asleep = each->asleep;
            for (const body *above = carrier; above; above = free_ancestor(self, above->entity), depth++)
                asleep &= above->asleep;
            deepest = depth > deepest ? depth : deepest;
            if (depth == level && !asleep)
                store_pose(self, each, carrier);
        }
}

static void store_motion(physics *self, body *of) {
    store_velocity(self, of, scaled(of->velocity, 1 / of->time_scale));
    store_spin(self, of, scaled(of->spin, 1 / TURN / of->time_scale));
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
    find_sleepers(self);
    for_movers(self, is_platform, rewind_platform);
    for_movers(self, is_solved, load_dynamic);
    gather_joints(self);
    for (int i = 0; i < SUBSTEPS; i++) {
        wake_neighbours(self);
        find_contacts(self);
        solve_flat(self);
        solve_deep(self);
        keep_contacts(self);
        advance(self);
    }
    store_poses(self);
    for_movers(self, is_walking, move_character);
    store_joints(self);
    for_movers(self, is_solved, store_motion);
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
        dio_table_free(&self->tied_pairs);
        store_rests(self);
    }
    report_regions(self);
    ignore_changes(self);
    dio_arena_clear(&self->scratch);
}
