// Joints, as ODE's. They are made anew in each substep.
#include "../physics/joints.h"
#include "island.h"

// A joint's two ends, the owner's first.
typedef struct ends {
    dBodyID ids[2];
    vec anchors[2];
} ends;

static vec near_anchor(const tie *link) {
    return map_point(&link->owner->placement, widen(link->settings.anchor));
}

static vec far_anchor(const tie *link) {
    return map_point(far_placement(link), widen(link->settings.to_anchor.value));
}

static vec far_center(const tie *link) {
    return link->other && link->other->kind <= DIO_KINEMATIC_BODY ? link->other->center : far_anchor(link);
}

static vec near_center(const tie *link) {
    return link->owner->kind <= DIO_KINEMATIC_BODY ? link->owner->center : near_anchor(link);
}

double lever_of(const tie *link) {
    vec near = near_anchor(link), far = far_anchor(link);
    return length_of(minus(near, near_center(link))) + length_of(minus(far, far_center(link))) +
           (is_spanning(&link->settings) ? 0 : length_of(minus(near, far)));
}

static dBodyID find_end(island *group, const body *of, vec center) {
    if (of && is_solved(of))
        return group->ids[of->index];
    dBodyID id = add_ode_body(group, center, of ? of->velocity : NO_VEC, of ? of->spin : NO_VEC);
    group->library->dBodySetKinematic(id);
    DIO_PUSH(&group->immovable, id);
    return id;
}

// It is a contact that faces inwards.
static dJointID add_rope(const island *group, const tie *link, const ends *both) {
    vec span = minus(both->anchors[1], both->anchors[0]);
    double excess = length_of(span) - link->settings.length.value;
    if (length_of(span) < THINNEST)
        return NULL;
    double speed = between(excess * (excess > 0 ? MENDING : 1) / SUBSTEP_SECONDS, -FASTEST, FASTEST);
    dContact contact = plain_contact(group, both->anchors[is_solved(link->owner) ? 0 : 1], unit(span), speed);
    dJointID id = group->library->dJointCreateContact(group->library->world, group->library->joints, &contact);
    group->library->dJointAttach(id, both->ids[0], both->ids[1]);
    return id;
}

// A spring is a rod that gives, which no stiffness can blow up.
static dJointID add_rod(const island *group, const tie *link, const ends *both) {
    const ode *library = group->library;
    const joint *settings = &link->settings;
    double pull = settings->stiffness * link->pace * link->pace * SUBSTEP_SECONDS;
    double resistance = pull + settings->damping * link->pace;
    if (settings->type == SPRING && resistance < group->heaviest * 1e-12)
        return NULL;
    dJointID id = library->dJointCreateDBall(library->world, library->joints);
    vec near = minus(both->anchors[0], group->origin), far = minus(both->anchors[1], group->origin);
    library->dJointAttach(id, both->ids[0], both->ids[1]);
    library->dJointSetDBallAnchor1(id, near.x, near.y, near.z);
    library->dJointSetDBallAnchor2(id, far.x, far.y, far.z);
    library->dJointSetDBallDistance(id, lesser(settings->length.value, FARTHEST));
    if (settings->type == SPRING) {
        library->dJointSetDBallParam(id, dParamERP, pull / resistance);
        library->dJointSetDBallParam(id, dParamCFM, greater(group->heaviest / resistance, 1e-6));
    }
    return id;
}

static void pose_end(const island *group, dBodyID id, vec center, const affine *turned) {
    vec place = minus(center, group->origin);
    const dMatrix3 rows = {turned->x.x, turned->y.x, turned->z.x, 0,           turned->x.y, turned->y.y,
                           turned->z.y, 0,           turned->x.z, turned->y.z, turned->z.z, 0};
    group->library->dBodySetPosition(id, place.x, place.y, place.z);
    group->library->dBodySetRotation(id, rows);
}

// At a limit ODE only guesses at what a motor does, so there the hinge has one or the other.
static void drive_hinge(const island *group, const tie *link, dJointID id) {
    const ode *library = group->library;
    const joint *settings = &link->settings;
    double leeway = fabsf(settings->limits.most - settings->limits.least) / 2 * TURN;
    double angle = library->dJointGetHingeAngle(id), speed = settings->motor_speed * TURN * link->pace;
    bool stopped = settings->limits.known && leeway < TURN / 2 && fabs(angle) >= leeway;
    if (stopped && (settings->motor_torque == 0 || speed * angle >= 0 || leeway == 0)) {
        library->dJointSetHingeParam(id, dParamLoStop, -leeway);
        library->dJointSetHingeParam(id, dParamHiStop, leeway);
        return;
    }
    if (settings->limits.known && leeway < TURN / 2)
        speed = between(speed, (-leeway - angle) / SUBSTEP_SECONDS - 1e-6, (leeway - angle) / SUBSTEP_SECONDS + 1e-6);
    library->dJointSetHingeParam(id, dParamVel, between(speed, -FASTEST, FASTEST));
    library->dJointSetHingeParam(id, dParamFMax, settings->motor_torque * link->pace * link->pace / group->heaviest);
}

static dJointID create_hold(const island *group, joint_type type, const ends *both, vec axis) {
    const ode *library = group->library;
    vec anchor = minus(both->anchors[1], group->origin);
    dJointID id = (type == WELD     ? library->dJointCreateFixed
                   : type == SLIDER ? library->dJointCreateSlider
                   : type == HINGE  ? library->dJointCreateHinge
                                    : library->dJointCreateBall)(library->world, library->joints);
    library->dJointAttach(id, both->ids[0], both->ids[1]);
    if (type == WELD) {
        library->dJointSetFixed(id);
    } else if (type == SLIDER) {
        library->dJointSetSliderAxis(id, axis.x, axis.y, axis.z);
    } else if (type == HINGE) {
        library->dJointSetHingeAnchor(id, anchor.x, anchor.y, anchor.z);
        library->dJointSetHingeAxis(id, axis.x, axis.y, axis.z);
    } else {
        library->dJointSetBallAnchor(id, anchor.x, anchor.y, anchor.z);
    }
    return id;
}

// ODE takes a joint to be at rest when it is made, so for that moment the owner is put where it would be at rest: for a
// hinge, half way between its limits.
static dJointID add_hold(const island *group, const tie *link, const ends *both) {
    const joint *settings = &link->settings;
    vec axis = unit(map_vector(far_placement(link), widen(settings->axis))), center = near_center(link);
    joint_type type = settings->type != WELD && length_of(axis) < 0.5 ? BALL : (joint_type)settings->type;
    double middle = type == HINGE && settings->limits.known ? (settings->limits.least + settings->limits.most) / 2 : 0;
    affine own = rotation_within(&link->owner->placement);
    affine rest = chained(rotation_within(far_placement(link)), rotation_by_angles(settings->rest_rotation.value));
    affine back = chained(chained(turning_by(scaled(axis, middle * TURN)), rest), inverse_of(&own));
    if (!(fabs(volume_scale(&back) - 1) < 1e-6))
        return NULL;
    pose_end(group, both->ids[0], plus(both->anchors[1], map_vector(&back, minus(center, both->anchors[0]))), &back);
    dJointID id = create_hold(group, type, both, axis);
    pose_end(group, both->ids[0], center, &IN_PLACE);
    if (type == HINGE)
        drive_hinge(group, link, id);
    return id;
}

dJointID add_ode_joint(island *group, const tie *link) {
    ends both = {.anchors = {near_anchor(link), far_anchor(link)}};
    if (placement_fault((extent){both.anchors[0], both.anchors[1]}))
        return NULL;
    both.ids[0] = find_end(group, link->owner, near_center(link));
    both.ids[1] = find_end(group, link->other, far_center(link));
    if (link->settings.type == ROPE)
        return add_rope(group, link, &both);
    return is_spanning(&link->settings) ? add_rod(group, link, &both) : add_hold(group, link, &both);
}
