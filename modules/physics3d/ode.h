// ODE, as far as it is used. It is loaded when bodies in 3D first need it, since with the C++ library that it needs it
// would slow the start of every game. It keeps a random seed, its handlers and its scheduler in globals, so all games
// of a process take turns, and each step starts from the same seed.
#pragma once

#include "../physics/physics.h"

#include <ode/ode.h>

// clang-format off
#define ODE_FUNCTIONS(each)                                                                                            \
    each(dInitODE2) each(dCloseODE) each(dRandGetSeed) each(dRandSetSeed) each(dGetMessageHandler)                     \
    each(dSetMessageHandler) each(dWorldCreate) each(dWorldDestroy) each(dWorldSetCFM) each(dWorldStep)                \
    each(dWorldQuickStep) each(dWorldSetQuickStepNumIterations) each(dWorldSetQuickStepW) each(dBodyCreate)            \
    each(dBodyDestroy) each(dBodySetMass) each(dBodySetKinematic) each(dBodySetGyroscopicMode) each(dBodySetPosition)  \
    each(dBodySetRotation) each(dBodySetLinearVel) each(dBodySetAngularVel) each(dBodyGetLinearVel)                    \
    each(dBodyGetAngularVel) each(dJointGroupCreate) each(dJointGroupEmpty) each(dJointGroupDestroy)                   \
    each(dJointAttach) each(dJointSetFeedback) each(dJointCreateContact) each(dJointCreateBall)                        \
    each(dJointSetBallAnchor) each(dJointCreateHinge) each(dJointSetHingeAnchor) each(dJointSetHingeAxis)              \
    each(dJointSetHingeParam) each(dJointGetHingeAngle) each(dJointCreateFixed) each(dJointSetFixed)                   \
    each(dJointCreateSlider) each(dJointSetSliderAxis) each(dJointCreateDBall) each(dJointSetDBallAnchor1)             \
    each(dJointSetDBallAnchor2) each(dJointSetDBallDistance) each(dJointSetDBallParam)
// clang-format on

typedef struct ode {
#define DECLARE(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses): it is a member's name
    ODE_FUNCTIONS(DECLARE)
#undef DECLARE
    dWorldID world; // which is empty between steps; null if the library is missing
    dJointGroupID joints;
} ode;

// Loads it if need be, and waits for this game's turn. Null if it cannot be loaded, which is logged once.
ode *enter_ode(physics *self);
void leave_ode(void);
// Returns false if the exact solver gave up.
bool step_ode(const ode *library, bool exact);
