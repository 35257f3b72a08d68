// The arithmetic of transforms, written without branches or library calls, so that a loop over it vectorises and
// gives the same bits at every vector width.
#pragma once

#include <diorama/transform.h>

#include <math.h>

// Adding and subtracting this rounds a float to a whole number.
#define ROUNDER 0x1.8p23F

static const dio_matrix identity_matrix = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
static const dio_transform identity_transform = {{0, 0, 0}, {0, 0, 0}, {1, 1, 1}};

typedef struct sine_cosine {
    float sine, cosine;
} sine_cosine;

// Exact at every quarter turn, and within 2e-7 elsewhere: a Taylor series about the nearest quarter.
static inline sine_cosine sine_cosine_of(float turns) {
    float fraction = turns - (turns + ROUNDER - ROUNDER);
    fraction -= fraction + ROUNDER - ROUNDER; // again, for angles too large to be rounded the first time
    float quarters = 4 * fraction + ROUNDER - ROUNDER;
    float x = (fraction - quarters * 0.25F) * 6.28318531F, x2 = x * x;
    float sine = x + x * x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880))));
    float cosine = 1 + x2 * (-0.5F + x2 * (1.0F / 24 + x2 * (-1.0F / 720 + x2 * (1.0F / 40320))));
    float quarter_cosine = 1 - fabsf(quarters), quarter_sine = quarters * (2 - fabsf(quarters));
    return (sine_cosine){sine * quarter_cosine + cosine * quarter_sine, cosine * quarter_cosine - sine * quarter_sine};
}

typedef struct axes {
    dio_vec3 x, y, z;
} axes;

static inline axes axes_of(dio_vec3 rotation, dio_vec3 scale) {
    sine_cosine x = sine_cosine_of(rotation.x), y = sine_cosine_of(rotation.y), z = sine_cosine_of(rotation.z);
    float cosine_sine = z.cosine * y.sine, sine_sine = z.sine * y.sine;
    return (axes){{z.cosine * y.cosine * scale.x, z.sine * y.cosine * scale.x, -y.sine * scale.x},
                  {(cosine_sine * x.sine - z.sine * x.cosine) * scale.y,
                   (sine_sine * x.sine + z.cosine * x.cosine) * scale.y, y.cosine * x.sine * scale.y},
                  {(cosine_sine * x.cosine + z.sine * x.sine) * scale.z,
                   (sine_sine * x.cosine - z.cosine * x.sine) * scale.z, y.cosine * x.cosine * scale.z}};
}

// A matrix's column, which may lie at any address that a float can.
typedef float lanes __attribute__((vector_size(16), aligned(4), may_alias));

// `into` may be `parent`.
static inline void compose(dio_matrix *into, const dio_matrix *parent, axes local, dio_vec3 position) {
    const lanes *above = (const lanes *)parent->columns;
    lanes x = above[0], y = above[1], z = above[2], origin = above[3], *out = (lanes *)into->columns;
    // With the stores last, the compiler can load each factor straight into all four lanes.
    lanes new_x = x * local.x.x + y * local.x.y + z * local.x.z;
    lanes new_y = x * local.y.x + y * local.y.y + z * local.y.z;
    lanes new_z = x * local.z.x + y * local.z.y + z * local.z.z;
    out[3] = x * position.x + y * position.y + z * position.z + origin;
    out[0] = new_x, out[1] = new_y, out[2] = new_z;
}
