// Joints, as Chipmunk's constraints. They are made anew in each tick, and begin with the impulses that they ended with.
#include "physics.h"

#include <diorama/properties.h>

#include <string.h>

// A slider's groove is as good as endless.
static const double GROOVE_REACH = 1e5;
// What is left of a joint's error after a second.
static const double ERROR_LEFT = 1e-12;
// How much more readily a joint may turn its bodies than shift them, before its equations round to nothing.
static const double MOST_LEVERAGE = 1e12;

typedef struct tie {
    body *owner;
    uint32_t index; // among the owner's joints
    joint settings;
    double pace;   // the time scale that it works at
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
} tie;

static uint64_t pair_key(const body *one, const body *other) {
    return one->index < other->index ? (uint64_t)one->index << 32 | other->index : pair_key(other, one);
}

bool are_tied(const physics *self, const body *one, const body *other) {
    return self->tied_pairs.count && dio_table_find(&self->tied_pairs, pair_key(one, other));
}

// What was left open is taken from where the two are when the joint begins.
static void complete(joint *settings, cpTransform mine, cpTransform theirs) {
    cpVect anchor = cpTransformPoint(mine, flat(settings->anchor));
    bool spans = settings->type >= ROD;
    if (!settings->to_anchor.known)
        settings->to_anchor.value =
            spans && settings->to ? (dio_vec3){0} : deep(cpTransformPoint(cpTransformInverse(theirs), anchor));
    if (spans && !settings->length.known)
        settings->length =
            (optional_number){true, (float)cpvdist(anchor, cpTransformPoint(theirs, flat(settings->to_anchor.value)))};
    if (!settings->rest_angle.known)
        settings->rest_angle = (optional_number){true, (float)((angle_of(mine) - angle_of(theirs)) / TURN) + 0.0F};
    settings->to_anchor.known = true;
    settings->tied = settings->to;
}

static void add_part(tie *link, cpConstraint *part) {
    part->errorBias = ERROR_LEFT;
    link->parts[link->part_count++] = part;
}

// Chipmunk's spring is explicit, and blows up if it is stiffer than a substep can follow.
static void make_spring(tie *link, cpVect theirs, cpVect mine) {
    cpBody *own = &link->owner->solid;
    double yield =
        own->m_inv + own->i_inv * cpvlengthsq(mine) + link->other->m_inv + link->other->i_inv * cpvlengthsq(theirs);
    double stiffest = 0.5 / (yield * SUBSTEP_SECONDS * SUBSTEP_SECONDS);
    cpDampedSpringInit(&link->hold.spring, link->other, own, theirs, mine, link->settings.length.value,
                       cpfmin(link->settings.stiffness * link->pace * link->pace, stiffest),
                       link->settings.damping * link->pace);
}

static void make_hold(tie *link, cpTransform other_placement) {
    const joint *settings = &link->settings;
    cpBody *own = &link->owner->solid;
    cpVect mine = cpvsub(cpTransformPoint(link->owner->placement, flat(settings->anchor)), own->p);
    cpVect theirs = cpvsub(cpTransformPoint(other_placement, flat(settings->to_anchor.value)), link->other->p);
    cpVect axis = cpvnormalize(cpTransformVect(other_placement, flat(settings->axis)));
    cpVect *both = NULL;
    link->arms = cpvlength(mine) + cpvlength(theirs);
    if (settings->type == SPRING) {
        make_spring(link, theirs, mine);
    } else if (settings->type >= ROD) {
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
static void make_turning(tie *link, cpTransform other_placement) {
    const joint *settings = &link->settings;
    cpBody *own = &link->owner->solid;
    if (settings->type >= ROD || own->i_inv + link->other->i_inv == 0)
        return;
    double turned = angle_of(link->owner->placement) - angle_of(other_placement) - settings->rest_angle.value * TURN;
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

static void add_tie(physics *self, body *owner, uint32_t index, const joint *settings) {
    dio_entity to = dio_alive(self->world, settings->to) ? settings->to : 0;
    body *other = find_body(self, to, false);
    other = other && other->active ? other : NULL;
    if (settings->broken || (settings->tied && !to) || other == owner)
        return;
    if (other && !settings->collide)
        dio_table_insert(&self->tied_pairs, pair_key(owner, other));
    cpTransform theirs = other ? other->placement : flat_matrix(dio_world_matrix(self->world, to));
    cpVect origin = origin_of(theirs);
    if (!(is_solved(owner) || (other && is_solved(other))) || !isnormal(area_scale(theirs)) ||
        placement_fault(&(convex){&origin, 1, 0}))
        return;
    tie *link = dio_arena_allocate(&self->scratch, sizeof *link);
    *link = (tie){.owner = owner, .index = index, .settings = *settings, .fixed.transform = cpTransformIdentity};
    link->settings.to = to;
    link->other = other ? &other->solid : &link->fixed;
    link->pace = cpfmax(owner->time_scale, other ? other->time_scale : 0);
    complete(&link->settings, owner->placement, theirs);
    make_hold(link, theirs);
    make_turning(link, theirs);
    for (size_t i = 0; i < DIO_COUNT(link->impulses); i++)
        if (link->impulses[i])
            *link->impulses[i] = settings->impulse[i];
    DIO_PUSH(&self->ties, link);
}

void gather_joints(physics *self) {
    self->ties.count = 0;
    dio_table_free(&self->tied_pairs);
    if (!dio_count(self->world, self->watched[JOINTS]))
        return;
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        body *each = self->bodies.items[i];
        const dio_map *all = dio_get(self->world, each->entity, self->watched[JOINTS]);
        for (uint32_t j = 0; all && each->active && each->kind != DIO_TRIGGER_REGION && j < dio_map_count(*all); j++)
            add_tie(self, each, j, dio_map_value(*all, j));
    }
}

static bool is_solvable(const tie *link) {
    const cpBody *own = &link->owner->solid, *other = link->other;
    double lever = link->arms + (link->settings.type == SLIDER ? cpvdist(own->p, other->p) : 0);
    return (own->i_inv + other->i_inv) * lever * lever < (own->m_inv + other->m_inv) * MOST_LEVERAGE;
}

void run_joints(physics *self, joint_stage stage) {
    for (uint32_t i = 0; stage == PREPARE_JOINTS && i < self->ties.count; i++)
        if (!is_solvable(self->ties.items[i]))
            self->ties.items[i]->part_count = 0;
    for (uint32_t i = 0; i < self->ties.count; i++)
        for (int j = 0; j < self->ties.items[i]->part_count; j++) {
            cpConstraint *part = self->ties.items[i]->parts[j];
            if (stage == PREPARE_JOINTS)
                part->klass->preStep(part, SUBSTEP_SECONDS);
            else if (stage == WARM_JOINTS)
                part->klass->applyCachedImpulse(part, 1);
            else
                part->klass->applyImpulse(part, SUBSTEP_SECONDS);
        }
}

static void store_tie(physics *self, tie *link) {
    joint *settings = &link->settings;
    for (size_t i = 0; i < DIO_COUNT(link->impulses); i++)
        settings->impulse[i] = link->impulses[i] ? storable(*link->impulses[i]) : 0;
    double force = fabs(cpConstraintGetImpulse(&link->hold.base)) / SUBSTEP_SECONDS / (link->pace * link->pace);
    settings->broken = settings->break_force > 0 && force > settings->break_force;
    const dio_component *joints = self->watched[JOINTS];
    dio_map *all = dio_edit(self->world, link->owner->entity, joints);
    const char *name = dio_map_key(*all, link->index);
    name = dio_arena_string(&self->scratch, name, strlen(name));
    *(joint *)dio_map_edit(all, joints->value.type, name) = *settings;
    if (settings->broken) {
        dio_node data = dio_make_map(NULL, 0);
        dio_map_node_add(&self->scratch, &data, "joint", dio_make_string(&self->scratch, name));
        send_built_in(self,
                      (dio_event_desc){"joint-broke", &data, .to = link->owner->entity, .source = link->owner->entity});
    }
}

void store_joints(physics *self) {
    for (uint32_t i = 0; i < self->ties.count; i++)
        store_tie(self, self->ties.items[i]);
}
