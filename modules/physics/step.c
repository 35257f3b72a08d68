// One tick of physics: kinematic bodies move, dynamic ones are solved round them, characters walk among both, and
// then what has come to touch or overlap is reported.
#include "step.h"
#include "bodies.h"
#include "characters.h"
#include "contacts.h"
#include "dynamics.h"
#include "joints.h"
#include "placing.h"
#include "poses.h"
#include "regions.h"
#include "rules.h"
#include "sleep.h"
#include "solvers.h"
#include "sweeps.h"
#include "touches.h"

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
        end_exemptions(self);
        store_rests(self);
    }
    report_regions(self);
    ignore_changes(self);
    dio_arena_clear(&self->scratch);
}
