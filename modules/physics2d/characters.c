// The character controller: from what a character wants to its velocity, and from that to where it ends up. It moves
// sideways first and then up or down, so that it stands still on a slope and keeps its pace in the air.
#include "walker.h"

enum { MOST_BENDS = 4 };
// How long one-way pieces let it through, which is long enough to be well inside them.
static const float DROP_SECONDS = 0.1F;
// The cosine of the steepest overhang that stops a jump rather than deflecting it.
static const double CEILING = 0.7;
static const double GROUND_REACH = 2 * CONTACT_RANGE;

static cpVect arm_to(const body *of, cpVect point) {
    return cpvsub(point, of->solid.p);
}

static void note_touch(walker *who, const obstacle *met) {
    double speed = cpfmax(-cpvdot(who->velocity, met->at.normal), 0) * who->body->time_scale;
    add_mutual_touch(who->body, met->piece->body, met->at, speed);
}

// Brings a dynamic body up to its own speed if it is strong enough. Returns the speed at which that now gives way.
static double push(walker *who, const obstacle *met, cpVect direction) {
    body *other = met->piece->body;
    if (!is_solved(other))
        return 0;
    double pace = who->body->time_scale, speed = cpvdot(who->velocity, direction);
    double lacking = speed * pace - cpvdot(other->solid.v, direction);
    double impulse = cpfclamp(lacking / other->solid.m_inv, 0, who->state.push_force * who->seconds * pace);
    apply_impulse(&other->solid, cpvmult(direction, impulse), cpvzero);
    return cpfclamp(cpvdot(other->solid.v, direction) / pace, 0, speed);
}

static void stop_against(walker *who, const obstacle *met, cpVect direction) {
    note_touch(who, met);
    double speed = cpvdot(who->velocity, direction);
    if (speed > 0)
        who->velocity = cpvadd(who->velocity, cpvmult(direction, push(who, met, direction) - speed));
}

static void stop_at_wall(walker *who, const obstacle *met, cpVect direction) {
    stop_against(who, met, direction);
    who->state.on_wall = true;
    who->state.wall_normal = deep(met->at.normal);
}

static bool meet_from_above(walker *who, const obstacle *met) {
    stop_at_wall(who, met, cpvneg(met->at.normal));
    return true;
}

static cpVect approach(cpVect velocity, cpVect wanted, double most) {
    return cpvadd(velocity, cpvclamp(cpvsub(wanted, velocity), most));
}

static void move_without_gravity(walker *who) {
    cpVect wanted = cpvmult(cpvclamp(flat(who->state.move), 1), who->state.speed);
    who->velocity = approach(who->velocity, wanted, who->state.acceleration * who->seconds);
    slide(who, cpvmult(who->velocity, who->seconds), meet_from_above);
}

static void set_rise(walker *who, double rise) {
    who->velocity = cpvadd(cpvproject(who->velocity, who->right), cpvmult(who->up, rise));
}

static bool land(walker *who, const obstacle *met) {
    if (!is_ground(who, met, &who->ground_normal))
        return false;
    note_touch(who, met);
    who->ground = met->piece->body;
    set_rise(who, 0);
    if (is_solved(who->ground)) {
        double pace = who->body->time_scale;
        cpVect weight = cpvmult(gravity_at(who->self, who->body->entity), moving_of(who->self, who->body)->mass);
        apply_impulse(&who->ground->solid, cpvmult(weight, who->seconds * pace), arm_to(who->ground, met->at.point));
    }
    return true;
}

// Goes down to ground that is within reach, or else stays where it is.
static bool settle(walker *who, double reach) {
    cpVect before = who->shift;
    obstacle met = advance_walker(who, cpvmult(who->up, -reach));
    if (land(who, &met))
        return true;
    who->shift = before;
    return false;
}

static bool step_up(walker *who, cpVect forwards) {
    cpVect before = who->shift, normal;
    advance_walker(who, cpvmult(who->up, who->state.step_height + CONTACT_RANGE));
    double lifted = cpvdist(before, who->shift);
    // However slowly it walks, it must get past the gap that it keeps.
    cpVect stride = cpvmult(cpvnormalize(forwards), cpfmax(cpvlength(forwards), GROUND_REACH));
    if (who->state.step_height > 0 && !advance_walker(who, stride).piece) {
        obstacle met = advance_walker(who, cpvmult(who->up, -lifted));
        if (is_ground(who, &met, &normal) && cpvdot(cpvsub(who->shift, before), who->up) > 0)
            return true;
    }
    who->shift = before;
    return false;
}

// On the ground it keeps its speed along the slope.
static void move_sideways(walker *who, bool grounded) {
    double distance = cpvdot(who->velocity, who->right) * who->seconds, side = distance < 0 ? -1 : 1;
    cpVect forwards = cpvmult(who->right, side), normal;
    cpVect travel = cpvmult(grounded ? cpvrperp(who->ground_normal) : who->right, distance);
    for (int i = 0; i < MOST_BENDS && distance != 0; i++) {
        obstacle met = advance_walker(who, travel);
        if (!met.piece)
            return;
        if (is_ground(who, &met, &normal)) {
            travel = cpvmult(cpvrperp(met.at.normal), side * cpvlength(met.rest));
            continue;
        }
        if (!grounded || !step_up(who, cpvproject(met.rest, forwards)))
            stop_at_wall(who, &met, forwards);
        return;
    }
}

static bool meet_in_the_air(walker *who, const obstacle *met) {
    if (cpvdot(met->rest, who->up) < 0 && land(who, met))
        return false;
    note_touch(who, met);
    if (cpvdot(met->at.normal, who->up) > -CEILING)
        return true;
    stop_against(who, met, who->up);
    who->state.on_ceiling = true;
    return false;
}

// With the mean of the speeds before and after, a jump reaches just its height.
static void fly(walker *who, double gravity) {
    double rise = cpvdot(who->velocity, who->up);
    double next = rise - gravity * (rise > 0 ? 1 : who->state.fall_scale) * who->seconds;
    next = cpfmax(next, cpfmin(rise, -who->state.max_fall_speed));
    set_rise(who, next);
    if (!slide(who, cpvmult(who->up, (rise + next) / 2 * who->seconds), meet_in_the_air))
        return;
    // Wedged between two steep slopes, it must be able to jump out.
    who->state.memory.coyote_left = next < 0 ? (float)(2 * who->seconds) : 0;
    set_rise(who, 0);
}

static float count_down(float left, double seconds) {
    return (float)cpfmax(left - seconds, 0);
}

// `lift` is how fast the ground is rising.
static void jump(walker *who, bool grounded, double gravity, double lift) {
    character *state = &who->state;
    bool pressed = state->jump && !state->memory.jump_held;
    double rise = cpvdot(who->velocity, who->up);
    state->memory.buffer_left = pressed ? state->jump_buffer : count_down(state->memory.buffer_left, who->seconds);
    state->memory.coyote_left = grounded ? state->coyote_time : count_down(state->memory.coyote_left, who->seconds);
    state->just_jumped = (pressed || state->memory.buffer_left > 0) && (grounded || state->memory.coyote_left > 0);
    if (state->just_jumped) {
        set_rise(who, sqrt(2 * gravity * state->jump_height) + cpfmax(lift, 0));
        state->memory.buffer_left = state->memory.coyote_left = 0;
    } else if (state->memory.rising && !state->jump && rise > 0) {
        set_rise(who, rise * state->jump_cut);
    }
    state->memory.rising = state->just_jumped || (state->memory.rising && state->jump && rise > 0);
}

static void move_with_gravity(walker *who, double gravity, double lift) {
    character *state = &who->state;
    // Whoever gives it a speed upwards has thrown it.
    bool thrown = cpvdot(who->velocity, who->up) > CONTACT_RANGE;
    bool grounded = state->on_ground && !thrown;
    if (state->on_ground && thrown)
        state->memory.coyote_left = 0;
    who->ground_normal = cpvnormalize(flat(state->ground_normal));
    who->ground_normal = cpvdot(who->ground_normal, who->up) > 0 ? who->ground_normal : who->up;
    cpVect along = cpvproject(who->velocity, who->right);
    cpVect wanted = cpvmult(who->right, cpfclamp(state->move.x, -1, 1) * state->speed * (who->right.x < 0 ? -1 : 1));
    double most = state->acceleration * (grounded ? 1 : state->air_control) * who->seconds;
    who->velocity = cpvadd(cpvsub(who->velocity, along), approach(along, wanted, most));
    jump(who, grounded, gravity, lift);
    grounded &= !state->just_jumped;
    double stride = fabs(cpvdot(who->velocity, who->right)) * who->seconds;
    move_sideways(who, grounded);
    if (!grounded || !settle(who, cpfmax(state->step_height, 2 * stride) + GROUND_REACH))
        fly(who, gravity);
}

// Moves with what it stands on. Returns how fast that is rising.
static double ride(walker *who) {
    const body *ground = find_body(who->self, who->state.ground, false);
    if (!ground || !ground->active || !who->state.on_ground ||
        dio_is_ancestor(who->self->world, ground->entity, who->body->entity))
        return 0;
    cpBB bounds = who->body->bounds;
    cpVect foot = cpvsub(cpBBCenter(bounds), cpvmult(who->up, (bounds.t - bounds.b) / 2));
    cpVect travel = cpvsub(cpTransformPoint(ground->motion, foot), foot);
    who->passed = ground;
    slide(who, travel, NULL);
    who->passed = NULL;
    return cpvdot(travel, who->up) / who->seconds;
}

static void store(walker *who) {
    physics *self = who->self;
    character *state = &who->state;
    body *of = who->body;
    state->just_landed = who->ground && !state->on_ground;
    state->on_ground = who->ground;
    state->ground = of->ground = who->ground ? who->ground->entity : 0;
    state->ground_normal = deep(who->ground ? who->ground_normal : cpvzero);
    state->memory.jump_held = state->jump;
    *(character *)dio_edit(self->world, of->entity, self->watched[CHARACTER]) = *state;
    dio_vec3 *velocity = &edit_moving(self, of)->velocity, flattened = deep(cpvclamp(who->velocity, FASTEST));
    *velocity = (dio_vec3){flattened.x, flattened.y, velocity->z};
    of->journey = who->shift;
    move_body(self, of, cpTransformTranslate(who->shift));
    write_pose(self, of->entity, origin_of(of->placement), 0);
}

void move_character(physics *self, body *of) {
    walker who = {.self = self,
                  .body = of,
                  .state = *(const character *)dio_get(self->world, of->entity, self->watched[CHARACTER]),
                  .velocity = cpvclamp(flat(moving_of(self, of)->velocity), FASTEST),
                  .seconds = of->time_scale * TICK_SECONDS};
    character *state = &who.state;
    cpVect gravity = cpvclamp(cpvmult(gravity_at(self, of->entity), state->gravity_scale), FASTEST);
    double strength = cpvlength(gravity);
    who.up = strength > 0 ? cpv(-gravity.x / strength, -gravity.y / strength) : cpvzero;
    who.right = cpvrperp(who.up);
    state->on_wall = state->on_ceiling = state->just_jumped = false;
    state->wall_normal = (dio_vec3){0};
    state->memory.drop_left = state->drop ? DROP_SECONDS : count_down(state->memory.drop_left, who.seconds);
    double lift = ride(&who);
    step_clear(&who);
    if (strength > 0)
        move_with_gravity(&who, strength, lift);
    else
        move_without_gravity(&who);
    store(&who);
}
