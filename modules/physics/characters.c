// The character controller: from what a character wants to its velocity, and from that to where it ends up. It moves
// sideways first and then up or down, so that it stands still on a slope and keeps its pace in the air.
#include "characters.h"
#include "bodies.h"
#include "dynamics.h"
#include "placing.h"
#include "poses.h"
#include "rules.h"
#include "sleep.h"
#include "touches.h"
#include "walker.h"

enum { MOST_BENDS = 4 };
static const double SHORTEST_STRIDE = 1e-9;
// How long one-way pieces let it through, which is long enough to be well inside them.
static const float DROP_SECONDS = 0.1F;
// The cosine of the steepest overhang that stops a jump rather than deflecting it.
static const double CEILING = 0.7;
static const double GROUND_REACH = 2 * CONTACT_RANGE;

static vec read_vector(const walker *who, dio_vec3 vector) {
    return confined(who->body->deep, vector);
}

static vec level_part(const walker *who, vec vector) {
    return across(vector, who->up);
}

// The way up or down a slope that, seen from above, is `forwards`.
static vec along_slope(const walker *who, vec normal, vec forwards) {
    return unit(moved(forwards, who->up, -dot(forwards, normal) / dot(who->up, normal)));
}

static void note_touch(walker *who, const obstacle *met) {
    double speed = greater(-dot(who->velocity, met->at.normal), 0) * who->body->time_scale;
    add_mutual_touch(who->body, met->piece->body, met->at, speed);
}

// Brings a dynamic body up to its own speed if it is strong enough. Returns the speed at which that now gives way.
static double push(walker *who, const obstacle *met, vec direction) {
    body *other = met->piece->body;
    if (!is_free(other))
        return 0;
    wake_body(who->self, other);
    double pace = who->body->time_scale, speed = dot(who->velocity, direction);
    double lacking = speed * pace - dot(other->velocity, direction);
    double impulse = between(lacking / other->inverse_mass, 0, who->state.push_force * who->seconds * pace);
    other->velocity = moved(other->velocity, direction, impulse * other->inverse_mass);
    return between(dot(other->velocity, direction) / pace, 0, speed);
}

static void stop_against(walker *who, const obstacle *met, vec direction) {
    note_touch(who, met);
    double speed = dot(who->velocity, direction);
    if (speed > 0)
        who->velocity = plus(who->velocity, scaled(direction, push(who, met, direction) - speed));
}

static void stop_at_wall(walker *who, const obstacle *met, vec direction) {
    stop_against(who, met, direction);
    who->state.on_wall = true;
    who->state.wall_normal = narrow(met->at.normal);
}

static bool meet_from_above(walker *who, const obstacle *met) {
    stop_at_wall(who, met, opposite(met->at.normal));
    return true;
}

static vec approach(vec velocity, vec wanted, double most) {
    return plus(velocity, at_most(minus(wanted, velocity), most));
}

static void move_without_gravity(walker *who) {
    vec wanted = scaled(at_most(read_vector(who, who->state.move), 1), who->state.speed);
    who->velocity = approach(who->velocity, wanted, who->state.acceleration * who->seconds);
    slide(who, scaled(who->velocity, who->seconds), meet_from_above);
}

static void set_rise(walker *who, double rise) {
    who->velocity = moved(level_part(who, who->velocity), who->up, rise);
}

static void weigh_on_ground(walker *who, vec point) {
    body *ground = who->ground;
    wake_body(who->self, ground);
    double share = moving_of(who->self, who->body)->mass * ground->inverse_mass;
    vec change = scaled(gravity_at(who->self, who->body), share * who->seconds * who->body->time_scale);
    ground->velocity = plus(ground->velocity, change);
    ground->spin = plus(ground->spin, spin_from(ground, cross(minus(point, ground->center), change)));
}

static bool land(walker *who, const obstacle *met) {
    if (!is_ground(who, met, &who->ground_normal))
        return false;
    note_touch(who, met);
    who->ground = met->piece->body;
    set_rise(who, 0);
    if (is_free(who->ground))
        weigh_on_ground(who, met->at.point);
    return true;
}

// Goes down to ground that is within reach, or else stays where it is.
static bool settle(walker *who, double reach) {
    vec before = who->shift;
    obstacle met = advance_walker(who, scaled(who->up, -reach));
    if (land(who, &met))
        return true;
    who->shift = before;
    return false;
}

static bool step_up(walker *who, vec forwards) {
    vec before = who->shift, normal;
    advance_walker(who, scaled(who->up, who->state.step_height + CONTACT_RANGE));
    double lifted = length_of(minus(before, who->shift));
    // However slowly it walks, it must get past the gap that it keeps.
    vec stride = scaled(unit(forwards), greater(length_of(forwards), GROUND_REACH));
    if (who->state.step_height > 0 && !advance_walker(who, stride).piece) {
        obstacle met = advance_walker(who, scaled(who->up, -lifted));
        if (is_ground(who, &met, &normal) && dot(minus(who->shift, before), who->up) > 0)
            return true;
    }
    who->shift = before;
    return false;
}

// Returns what is left of its travel along the wall, which in 2D is nothing.
static vec follow_wall(walker *who, const obstacle *met, vec forwards) {
    vec into = opposite(unit(level_part(who, met->at.normal)));
    into = dot(into, forwards) > 0 ? into : forwards;
    stop_at_wall(who, met, into);
    return across(level_part(who, met->rest), into);
}

// On the ground it keeps its speed along the slope.
static void move_sideways(walker *who, bool grounded) {
    vec rest = scaled(level_part(who, who->velocity), who->seconds), heading = unit(rest), forwards = heading;
    vec slope = grounded ? who->ground_normal : who->up, normal;
    for (int i = 0; i < MOST_BENDS && length_of(rest) > SHORTEST_STRIDE; i++) {
        obstacle met = advance_walker(who, scaled(along_slope(who, slope, forwards), length_of(rest)));
        if (!met.piece)
            return;
        if (is_ground(who, &met, &normal)) {
            slope = met.at.normal;
            rest = met.rest;
            continue;
        }
        if (grounded && step_up(who, level_part(who, met.rest)))
            return;
        rest = follow_wall(who, &met, forwards);
        forwards = unit(rest);
        // The second wall of a corner would send it back along the first.
        if (length_of(rest) > SHORTEST_STRIDE && dot(forwards, heading) <= SHORTEST_STRIDE) {
            who->velocity = minus(who->velocity, level_part(who, who->velocity));
            return;
        }
    }
}

static bool meet_in_the_air(walker *who, const obstacle *met) {
    if (dot(met->rest, who->up) < 0 && land(who, met))
        return false;
    note_touch(who, met);
    if (dot(met->at.normal, who->up) > -CEILING)
        return true;
    stop_against(who, met, who->up);
    who->state.on_ceiling = true;
    return false;
}

// With the mean of the speeds before and after, a jump reaches just its height.
static void fly(walker *who, double gravity) {
    double rise = dot(who->velocity, who->up);
    double next = rise - gravity * (rise > 0 ? 1 : who->state.fall_scale) * who->seconds;
    next = greater(next, lesser(rise, -who->state.max_fall_speed));
    set_rise(who, next);
    if (!slide(who, scaled(who->up, (rise + next) / 2 * who->seconds), meet_in_the_air))
        return;
    // Wedged between two steep slopes, it must be able to jump out.
    who->state.memory.coyote_left = next < 0 ? (float)(2 * who->seconds) : 0;
    set_rise(who, 0);
}

static float count_down(float left, double seconds) {
    return (float)greater(left - seconds, 0);
}

// `lift` is how fast the ground is rising.
static void jump(walker *who, bool grounded, double gravity, double lift) {
    character *state = &who->state;
    bool pressed = state->jump && !state->memory.jump_held;
    double rise = dot(who->velocity, who->up);
    state->memory.buffer_left = pressed ? state->jump_buffer : count_down(state->memory.buffer_left, who->seconds);
    state->memory.coyote_left = grounded ? state->coyote_time : count_down(state->memory.coyote_left, who->seconds);
    state->just_jumped = (pressed || state->memory.buffer_left > 0) && (grounded || state->memory.coyote_left > 0);
    if (state->just_jumped) {
        set_rise(who, sqrt(2 * gravity * state->jump_height) + greater(lift, 0));
        state->memory.buffer_left = state->memory.coyote_left = 0;
    } else if (state->memory.rising && !state->jump && rise > 0) {
        set_rise(who, rise * state->jump_cut);
    }
    state->memory.rising = state->just_jumped || (state->memory.rising && state->jump && rise > 0);
}

// In 2D x alone steers, whichever way gravity pulls.
static vec wanted_way(const walker *who) {
    if (who->body->deep)
        return at_most(level_part(who, widen(who->state.move)), 1);
    vec right = {who->up.y, -who->up.x, 0};
    return scaled(right, between(who->state.move.x, -1, 1) * (right.x < 0 ? -1 : 1));
}

static void move_with_gravity(walker *who, double gravity, double lift) {
    character *state = &who->state;
    // Whoever gives it a speed upwards has thrown it.
    bool thrown = dot(who->velocity, who->up) > CONTACT_RANGE;
    bool grounded = state->on_ground && !thrown;
    if (state->on_ground && thrown)
        state->memory.coyote_left = 0;
    who->ground_normal = unit(read_vector(who, state->ground_normal));
    who->ground_normal = dot(who->ground_normal, who->up) > 0 ? who->ground_normal : who->up;
    vec along = level_part(who, who->velocity), wanted = scaled(wanted_way(who), state->speed);
    double most = state->acceleration * (grounded ? 1 : state->air_control) * who->seconds;
    who->velocity = plus(minus(who->velocity, along), approach(along, wanted, most));
    jump(who, grounded, gravity, lift);
    grounded &= !state->just_jumped;
    double stride = length_of(level_part(who, who->velocity)) * who->seconds;
    move_sideways(who, grounded);
    if (!grounded || !settle(who, greater(state->step_height, 2 * stride) + GROUND_REACH))
        fly(who, gravity);
}

// Moves with what it stands on. Returns how fast that is rising.
static double ride(walker *who) {
    const body *ground = find_body(who->self, who->state.ground, false);
    if (!ground || !ground->active || ground->deep != who->body->deep || !who->state.on_ground ||
        dio_is_ancestor(who->self->world, ground->entity, who->body->entity))
        return 0;
    extent bounds = who->body->bounds;
    vec foot = moved(scaled(plus(bounds.least, bounds.most), 0.5), who->up, (bounds.least.y - bounds.most.y) / 2);
    vec travel = minus(map_point(&ground->motion, foot), foot);
    who->passed = ground;
    slide(who, travel, NULL);
    who->passed = NULL;
    return dot(travel, who->up) / who->seconds;
}

static void store(walker *who) {
    physics *self = who->self;
    character *state = &who->state;
    body *of = who->body;
    state->just_landed = who->ground && !state->on_ground;
    state->on_ground = who->ground;
    state->ground = of->ground = who->ground ? who->ground->entity : 0;
    state->ground_normal = narrow(who->ground ? who->ground_normal : NO_VEC);
    state->memory.jump_held = state->jump;
    *(character *)dio_edit(self->world, of->entity, self->watched[CHARACTER]) = *state;
    store_velocity(self, of, who->velocity);
    of->journey = who->shift;
    move_body(self, of, shifting(who->shift));
    write_pose(self, of, of->placement.origin, NO_VEC);
}

void move_character(physics *self, body *of) {
    walker who = {.self = self,
                  .body = of,
                  .state = *(const character *)dio_get(self->world, of->entity, self->watched[CHARACTER]),
                  .velocity = at_most(confined(of->deep, moving_of(self, of)->velocity), FASTEST),
                  .seconds = of->time_scale * TICK_SECONDS};
    character *state = &who.state;
    vec gravity = at_most(scaled(gravity_at(self, of), state->gravity_scale), FASTEST);
    double strength = length_of(gravity);
    who.up = opposite(unit(gravity));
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
