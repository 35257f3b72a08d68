// The service "physics".
#pragma once

#include "physics.h"

dio_physics_service make_service(physics *self);
