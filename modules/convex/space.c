// Between matrices, turns and a transform's angles.
#include "space.h"

affine placement_in(bool deep, const dio_matrix *matrix) {
    vec columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = confined(deep, (dio_vec3){matrix->columns[i][0], matrix->columns[i][1], matrix->columns[i][2]});
    return (affine){columns[0], columns[1], deep ? columns[2] : (vec){0, 0, 1}, columns[3]};
}

affine inverse_of(const affine *placement) {
    double factor = 1 / volume_scale(placement);
    vec x = scaled(cross(placement->y, placement->z), factor), y = scaled(cross(placement->z, placement->x), factor);
    vec z = scaled(cross(placement->x, placement->y), factor);
    affine inverse = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, NO_VEC};
    inverse.origin = opposite(map_vector(&inverse, placement->origin));
    return inverse;
}

static vec turn_vector(vec vector, vec axis, double cosine, double sine) {
    vec along = scaled(axis, dot(axis, vector));
    return moved(moved(along, minus(vector, along), cosine), cross(axis, vector), sine);
}

affine turning_by(vec turn) {
    if (is_zero(turn))
        return IN_PLACE;
    vec axis = unit(turn);
    double cosine = cos(length_of(turn)), sine = sin(length_of(turn));
    return (affine){turn_vector(IN_PLACE.x, axis, cosine, sine), turn_vector(IN_PLACE.y, axis, cosine, sine),
                    turn_vector(IN_PLACE.z, axis, cosine, sine), NO_VEC};
}

vec turn_within(const affine *rotation) {
    vec sines = {rotation->y.z - rotation->z.y, rotation->z.x - rotation->x.z, rotation->x.y - rotation->y.x};
    return scaled(unit(sines), atan2(length_of(sines), rotation->x.x + rotation->y.y + rotation->z.z - 1));
}

affine rotation_within(const affine *placement) {
    vec y = unit(placement->y), z = unit(across(placement->z, y));
    return (affine){cross(y, z), y, z, NO_VEC};
}

affine rotation_by_angles(dio_vec3 angles) {
    return chained(turning_by((vec){0, 0, angles.z * TURN}),
                   chained(turning_by((vec){0, angles.y * TURN, 0}), turning_by((vec){angles.x * TURN, 0, 0})));
}

// Where y is a quarter turn any z will do, and x, which is worked out from z, makes up for it.
dio_vec3 angles_within(const affine *rotation, dio_vec3 near) {
    double z = remainder(near.z, 1) * TURN;
    if (hypot(rotation->x.x, rotation->x.y) > 1e-7)
        z += remainder(atan2(rotation->x.y, rotation->x.x) - z, TURN / 2);
    double cosine = cos(z), sine = sin(z);
    double x = atan2(sine * rotation->z.x - cosine * rotation->z.y, cosine * rotation->y.y - sine * rotation->y.x);
    double y = atan2(-rotation->x.z, cosine * rotation->x.x + sine * rotation->x.y);
    return narrow(scaled((vec){x, y, z}, 1 / TURN));
}
