// The joints' part in a substep in 2D.
#pragma once

#include "../physics/physics.h"

typedef enum joint_stage { PREPARE_JOINTS, WARM_JOINTS, SOLVE_JOINTS, KEEP_JOINTS } joint_stage;

void run_joints(physics *self, joint_stage stage);
