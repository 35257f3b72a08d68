// What the tests of physics in 2D share.
#pragma once

#include "bodies.h"

#define FLOOR "  floor: {position: [0, -0.5], static-body: {shape: {box: [200, 1]}}}\n"
#define BALL "shape: {circle: 0.5}"
#define CRATE "shape: {box: [1, 1]}"
#define HERO(place, shape) "  hero: {position: " place ", kinematic-body: {" shape "}, character: {}}\n"

int run_region_tests(void);
int run_flat_character_tests(void);
