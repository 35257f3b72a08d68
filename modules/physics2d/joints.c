// Joints, as Chipmunk's constraints. They are made anew in each tick, and begin with the impulses that they ended with.
#include "joints.h"
#include "../physics/joints.h"

// A slider's groove is as good as endless.
static const double GROOVE_REACH = 1e5;
// What is left of a joint's error after a second.
static const double ERROR_LEFT = 1e-12;
// How much more readily a joint may turn its bodies than shift them, before its equations round to nothing.
static const double MOST_LEVERAGE = 1e12;

typedef struct flat_tie {
    const body *owner;
    const joint *settings;
    double pace;
    cpBody *own;
    cpBody fixed;  // stands in for the other end where that is no body
    cpBody *other; // the other end
    union {
        cpConstraint base;
        cpPivotJoint pivot;
        cpGrooveJoint groove;
        cpPinJoint pin;
        cpSlideJoint slide;
        cpDampedSpring spring;
    } hold;
    cpGearJoint lock;
    cpRotaryLimitJoint limit;
    cpSimpleMotor motor;
    cpConstraint *parts[3];
    int part_count;
    double arms;         // from each centre of mass to its anchor, added up
    double *impulses[4]; // where each number of the joint's `impulse` is kept, or null
} flat_tie;

static void add_part(flat_tie *link, cpConstraint *part) {
    part->errorBias = ERROR_LEFT;
    link->parts[link->part_count++] = part;
}

// Chipmunk's spring is explicit, and blows up if it is stiffer than a substep can follow.
static void make_spring(flat_tie *link, cpVect theirs, cpVect mine) {
    cpBody *own = link->own;
    double yield =
        own->m_inv + own->i_inv * cpvlengthsq(mine) + link->other->m_inv + link->other->i_inv * cpvlengthsq(theirs);
    double stiffest = 0.5 / (yield * SUBSTEP_SECONDS * SUBSTEP_SECONDS);
    cpDampedSpringInit(&link->hold.spring, link->other, own, theirs, mine, link->settings->length.value,
                       cpfmin(link->settings->stiffness * link->pace * link->pace, stiffest),
                       link->settings->damping * link->pace);
}

static void make_hold(flat_tie *link, const affine *other_placement) {
    const joint *settings = link->settings;
    cpBody *own = link->own;
    cpVect mine = cpvsub(flat(map_point(&link->owner->placement, widen(settings->anchor))), own->p);
    cpVect theirs = cpvsub(flat(map_point(other_placement, widen(settings->to_anchor.value))), link->other->p);
    cpVect axis = cpvnormalize(flat(map_vector(other_placement, widen(settings->axis))));
    cpVect *both = NULL;
    link->arms = cpvlength(mine) + cpvlength(theirs);
    if (settings->type == SPRING) {
        make_spring(link, theirs, mine);
    } else if (is_spanning(settings)) {
        double length = settings->length.value;
        if (settings->type == ROD) {
            cpPinJointInit(&link->hold.pin, link->other, own, theirs, mine)->dist = length;
            link->impulses[0] = &link->hold.pin.jnAcc;
        } else {
            link->impulses[0] = &cpSlideJointInit(&link->hold.slide, link->other, own, theirs, mine, 0, length)->jnAcc;
        }
    } else if (settings->type == SLIDER && cpvlengthsq(axis) > 0.5) {
        cpVect reach = cpvmult(axis, GROOVE_REACH);
        both =
            &cpGrooveJointInit(&link->hold.groove, link->other, own, cpvsub(theirs, reach), cpvadd(theirs, reach), mine)
                 ->jAcc;
    } else {
        both = &cpPivotJointInit(&link->hold.pivot, link->other, own, theirs, mine)->jAcc;
    }
    if (both) {
        link->impulses[0] = &both->x;
        link->impulses[1] = &both->y;
    }
    add_part(link, &link->hold.base);
}

// The solver's angles count from the start of the tick.
static void make_turning(flat_tie *link, const affine *other_placement) {
    const joint *settings = link->settings;
    cpBody *own = link->own;
    if (is_spanning(settings) || settings->type == BALL || own->i_inv + link->other->i_inv == 0)
        return;
    double turned = angle_of(&link->owner->placement) - angle_of(other_placement) - settings->rest_angle.value * TURN;
    if (settings->type != HINGE) {
        cpGearJointInit(&link->lock, link->other, own, -remainder(turned, TURN), 1);
        link->impulses[2] = &link->lock.jAcc;
        add_part(link, &link->lock.constraint);
        return;
    }
    if (settings->motor_torque > 0) {
        cpSimpleMotorInit(&link->motor, link->other, own, -settings->motor_speed * TURN * link->pace);
        link->motor.constraint.maxForce = settings->motor_torque * link->pace * link->pace;
        link->impulses[3] = &link->motor.jAcc;
        add_part(link, &link->motor.constraint);
    }
    if (settings->limits.known) {
        double middle = (settings->limits.least + settings->limits.most) / 2 * TURN;
        double leeway = fabsf(settings->limits.most - settings->limits.least) / 2 * TURN;
        double back = -remainder(turned - middle, TURN);
        cpRotaryLimitJointInit(&link->limit, link->other, own, back - leeway, back + leeway);
        link->impulses[2] = &link->limit.jAcc;
        add_part(link, &link->limit.constraint);
    }
}

static flat_tie *make_tie(physics *self, tie *given) {
    flat_tie *link = dio_arena_allocate(&self->scratch, sizeof *link);
    *link = (flat_tie){.owner = given->owner,
                       .settings = &given->settings,
                       .pace = given->pace,
                       .own = &given->owner->flat,
                       .fixed.transform = cpTransformIdentity};
    link->other = given->other ? &given->other->flat : &link->fixed;
    make_hold(link, far_placement(given));
    make_turning(link, far_placement(given));
    for (size_t i = 0; i < DIO_COUNT(link->impulses); i++)
        if (link->impulses[i])
            *link->impulses[i] = given->settings.impulse[i];
    return link;
}

static bool is_solvable(const flat_tie *link) {
    const cpBody *own = link->own, *other = link->other;
    double lever = link->arms + (link->settings->type == SLIDER ? cpvdist(own->p, other->p) : 0);
    return (own->i_inv + other->i_inv) * lever * lever < (own->m_inv + other->m_inv) * MOST_LEVERAGE;
}

static void run_parts(const flat_tie *link, joint_stage stage) {
    for (int i = 0; i < link->part_count; i++) {
        cpConstraint *part = link->parts[i];
        if (stage == PREPARE_JOINTS)
            part->klass->preStep(part, SUBSTEP_SECONDS);
        else if (stage == WARM_JOINTS)
            part->klass->applyCachedImpulse(part, 1);
        else
            part->klass->applyImpulse(part, SUBSTEP_SECONDS);
    }
}

static void keep_impulses(tie *given) {
    flat_tie *link = given->flat;
    for (size_t i = 0; i < DIO_COUNT(link->impulses); i++)
        given->settings.impulse[i] = link->impulses[i] ? storable(*link->impulses[i]) : 0;
    given->force = fabs(cpConstraintGetImpulse(&link->hold.base)) / SUBSTEP_SECONDS;
}

void run_joints(physics *self, joint_stage stage) {
    for (uint32_t i = 0; i < self->ties.count; i++) {
        tie *each = &self->ties.items[i];
        if (each->owner->deep)
            continue;
        if (!each->flat)
            each->flat = make_tie(self, each);
        if (stage == PREPARE_JOINTS && !is_solvable(each->flat))
            each->flat->part_count = 0;
        if (stage == KEEP_JOINTS)
            keep_impulses(each);
        else
            run_parts(each->flat, stage);
    }
}
