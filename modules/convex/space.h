// Vectors, placements and bounds in doubles, which diorama/vectors.h would not do for: a float cannot tell a gap of
// 0.002 from none at 100,000 units. In 2D they are the same, with every z zero.
#pragma once

#include <diorama/transform.h>

#include <math.h>

#define TURN 6.283185307179586
// Bodies this near are in contact.
#define CONTACT_RANGE 0.01

enum { MOST_PLACES = 4 };

typedef struct vec {
    double x, y, z;
} vec;

// Also a matrix, whose origin is zero.
typedef struct affine {
    vec x, y, z, origin;
} affine;

typedef struct extent {
    vec least, most;
} extent;

typedef struct separation {
    double gap; // negative for the depth of an overlap
    vec normal; // out of the obstacle
    vec point;  // on the obstacle
} separation;

// What a shape weighs with a density of 1.
typedef struct bulk {
    double volume;
    vec center;
    affine spread; // the mean of p times p transposed, over its points p as seen from the centre
} bulk;

#define NO_VEC ((vec){0, 0, 0})
#define IN_PLACE ((affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

// Unlike fmin and fmax, these are one instruction.
static inline double lesser(double one, double other) {
    return one < other ? one : other;
}

static inline double greater(double one, double other) {
    return one > other ? one : other;
}

static inline double between(double value, double least, double most) {
    return lesser(greater(value, least), most);
}

static inline vec widen(dio_vec3 vector) {
    return (vec){vector.x, vector.y, vector.z};
}

// Adding zero turns -0 into 0, which not every format can tell apart.
static inline dio_vec3 narrow(vec vector) {
    return (dio_vec3){(float)vector.x + 0.0F, (float)vector.y + 0.0F, (float)vector.z + 0.0F};
}

static inline vec plus(vec one, vec other) {
    return (vec){one.x + other.x, one.y + other.y, one.z + other.z};
}

static inline vec minus(vec one, vec other) {
    return (vec){one.x - other.x, one.y - other.y, one.z - other.z};
}

static inline vec scaled(vec vector, double factor) {
    return (vec){vector.x * factor, vector.y * factor, vector.z * factor};
}

static inline vec opposite(vec vector) {
    return (vec){-vector.x, -vector.y, -vector.z};
}

static inline vec moved(vec point, vec direction, double distance) {
    return plus(point, scaled(direction, distance));
}

static inline double dot(vec one, vec other) {
    return one.x * other.x + one.y * other.y + one.z * other.z;
}

static inline vec cross(vec one, vec other) {
    return (vec){one.y * other.z - one.z * other.y, one.z * other.x - one.x * other.z,
                 one.x * other.y - one.y * other.x};
}

static inline double length_of(vec vector) {
    return sqrt(dot(vector, vector));
}

static inline bool is_zero(vec vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

// Zero stays zero.
static inline vec unit(vec vector) {
    double length = length_of(vector);
    return length > 0 ? (vec){vector.x / length, vector.y / length, vector.z / length} : NO_VEC;
}

static inline vec at_most(vec vector, double length) {
    return dot(vector, vector) > length * length ? scaled(unit(vector), length) : vector;
}

// What is left of it without its part along a unit vector.
static inline vec across(vec vector, vec direction) {
    return moved(vector, direction, -dot(vector, direction));
}

static inline vec any_perpendicular(vec vector) {
    return unit(fabs(vector.x) > fabs(vector.z) ? (vec){-vector.y, vector.x, 0} : (vec){0, -vector.z, vector.y});
}

static inline vec map_vector(const affine *by, vec vector) {
    return moved(moved(scaled(by->x, vector.x), by->y, vector.y), by->z, vector.z);
}

static inline vec map_point(const affine *by, vec point) {
    return plus(map_vector(by, point), by->origin);
}

// The reverse of map_vector, for axes of length 1 that are at right angles.
static inline vec within_axes(const affine *axes, vec vector) {
    return (vec){dot(axes->x, vector), dot(axes->y, vector), dot(axes->z, vector)};
}

static inline affine chained(affine outer, affine inner) {
    return (affine){map_vector(&outer, inner.x), map_vector(&outer, inner.y), map_vector(&outer, inner.z),
                    map_point(&outer, inner.origin)};
}

// Negative for a mirror image.
static inline double volume_scale(const affine *of) {
    return dot(cross(of->x, of->y), of->z);
}

static inline affine shifting(vec shift) {
    return (affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, shift};
}

// Adds `one` times `other` transposed to a matrix.
static inline void add_product(affine *sum, vec one, vec other) {
    *sum = (affine){moved(sum->x, one, other.x), moved(sum->y, one, other.y), moved(sum->z, one, other.z), NO_VEC};
}

static inline void add_matrix(affine *sum, const affine *term, double factor) {
    *sum = (affine){moved(sum->x, term->x, factor), moved(sum->y, term->y, factor), moved(sum->z, term->z, factor),
                    NO_VEC};
}

static inline extent joined(extent one, extent other) {
    return (extent){
        {lesser(one.least.x, other.least.x), lesser(one.least.y, other.least.y), lesser(one.least.z, other.least.z)},
        {greater(one.most.x, other.most.x), greater(one.most.y, other.most.y), greater(one.most.z, other.most.z)}};
}

static inline extent shifted(extent bounds, vec shift) {
    return (extent){plus(bounds.least, shift), plus(bounds.most, shift)};
}

static inline extent padded(extent bounds, double margin) {
    vec all = {margin, margin, margin};
    return (extent){minus(bounds.least, all), plus(bounds.most, all)};
}

static inline extent swept_bounds(extent bounds, vec travel, double margin) {
    return padded(joined(bounds, shifted(bounds, travel)), margin);
}

static inline bool bounds_meet(extent one, extent other) {
    return one.least.x <= other.most.x && other.least.x <= one.most.x && one.least.y <= other.most.y &&
           other.least.y <= one.most.y && one.least.z <= other.most.z && other.least.z <= one.most.z;
}

static inline bool is_near(extent bounds, vec point, double margin) {
    return bounds_meet(bounds, padded((extent){point, point}, margin));
}

static inline double diagonal_of(extent bounds) {
    return length_of(minus(bounds.most, bounds.least));
}

// As a body in 2D or in 3D has it.
static inline vec confined(bool deep, dio_vec3 vector) {
    return (vec){vector.x, vector.y, deep ? vector.z : 0};
}

static inline vec confined_turn(bool deep, dio_vec3 turn) {
    return deep ? widen(turn) : (vec){0, 0, turn.z};
}

// In radians, about z. It is that of the y axis, so that flipping x, as a sprite that turns round does, leaves it
// alone.
static inline double angle_of(const affine *placement) {
    return atan2(-placement->y.x, placement->y.y);
}

// space.c. A turn is a vector along its axis, as long as its angle in radians. Angles are a transform's.

affine placement_in(bool deep, const dio_matrix *matrix);
affine inverse_of(const affine *placement);
affine turning_by(vec turn);
// The least turn that makes this rotation.
vec turn_within(const affine *rotation);
// A placement without its scale, mirroring and origin.
affine rotation_within(const affine *placement);
affine rotation_by_angles(dio_vec3 angles);
// Of the two sets of angles that make it, the one whose z is nearer to that of `near`.
dio_vec3 angles_within(const affine *rotation, dio_vec3 near);
