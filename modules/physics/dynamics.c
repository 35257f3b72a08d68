#include "dynamics.h"
#include "bodies.h"
#include "rules.h"

void set_moving(body *of, vec center, vec velocity, vec spin) {
    of->center = center;
    of->velocity = at_most(velocity, FASTEST);
    of->spin = spin;
}

void weigh_body(body *of) {
    vec origin = of->placement.origin, first_moment = NO_VEC;
    affine second_moment = {0}, spread = {0};
    double volume = 0;
    for (uint32_t i = 0; i < of->pieces.count; i++) {
        bulk share = bulk_of_form(&of->pieces.items[i].placed);
        vec arm = minus(share.center, origin);
        volume += share.volume;
        first_moment = moved(first_moment, arm, share.volume);
        add_product(&share.spread, arm, arm);
        add_matrix(&second_moment, &share.spread, share.volume);
    }
    of->turns = volume > 0;
    vec offset = of->turns ? scaled(first_moment, 1 / volume) : NO_VEC;
    of->center = plus(origin, offset);
    add_matrix(&spread, &second_moment, of->turns ? 1 / volume : 0);
    add_product(&spread, opposite(offset), offset);
    // A needle has next to no inertia about its length, and would spin without bound.
    double sum = greater(spread.x.x + spread.y.y + spread.z.z, of->thickness * of->thickness / 2);
    sum *= of->deep ? 1.001 : 1;
    of->inertia = (affine){{sum, 0, 0}, {0, sum, 0}, {0, 0, sum}, NO_VEC};
    add_matrix(&of->inertia, &spread, of->deep ? -1 : 0);
}

vec spin_from(const body *of, vec angular_impulse) {
    affine inverse = inverse_of(&of->inertia);
    vec spin = map_vector(&inverse, angular_impulse);
    return of->turns && isfinite(length_of(spin)) ? spin : NO_VEC;
}

void load_dynamic(physics *self, body *of) {
    const dynamic_body *value = (const dynamic_body *)moving_of(self, of);
    double scale = of->time_scale, seconds = scale * SUBSTEP_SECONDS;
    weigh_body(of);
    set_moving(of, of->center, scaled(confined(of->deep, value->moving.velocity), scale),
               scaled(confined_turn(of->deep, value->moving.spin), value->fixed_rotation ? 0 : TURN * scale));
    of->inverse_mass = 1.0 / value->moving.mass;
    of->turns &= !value->fixed_rotation;
    of->gravity = scaled(gravity_at(self, of), value->gravity_scale * scale * scale);
    of->drag = exp(-value->damping * seconds);
    of->spin_drag = exp(-value->spin_damping * seconds);
}

void accelerate_body(body *of) {
    of->velocity = at_most(moved(scaled(of->velocity, of->drag), of->gravity, SUBSTEP_SECONDS), FASTEST);
    of->spin = at_most(scaled(of->spin, of->spin_drag), FASTEST_SPIN);
}
