// One entity's place in the world: finding it, setting it, and keeping it when the parent changes.
#include "hierarchy.h"
#include "matrix_math.h"

dio_matrix dio_transform_matrix(const dio_transform *transform) {
    dio_matrix matrix;
    compose(&matrix, &identity_matrix, axes_of(transform->rotation, transform->scale), transform->position);
    return matrix;
}

static dio_vec3 column_of(const dio_matrix *matrix, int index) {
    return (dio_vec3){matrix->columns[index][0], matrix->columns[index][1], matrix->columns[index][2]};
}

static dio_matrix multiply(dio_matrix outer, const dio_matrix *inner) {
    compose(&outer, &outer, (axes){column_of(inner, 0), column_of(inner, 1), column_of(inner, 2)}, column_of(inner, 3));
    return outer;
}

static dio_matrix matrix_of(const dio_world *world, uint32_t slot) {
    dio_matrix matrix = identity_matrix;
    for (; slot; slot = world->links[slot].parent) {
        const dio_transform *transform = table_value(world, slot, world->transform);
        if (transform)
            matrix = multiply(dio_transform_matrix(transform), &matrix);
    }
    return matrix;
}

static bool is_flat(dio_vec3 scale) {
    return scale.x == 0 || scale.y == 0 || scale.z == 0;
}

static dio_matrix solid_matrix(dio_transform transform) {
    dio_vec3 scale = transform.scale;
    transform.scale = (dio_vec3){scale.x == 0 ? 1 : scale.x, scale.y == 0 ? 1 : scale.y, scale.z == 0 ? 1 : scale.z};
    return dio_transform_matrix(&transform);
}

// A scale of zero leaves a matrix with no inverse. With ones in their place it has one, which is right for the other
// axes.
typedef struct solid_frame {
    dio_matrix matrix;
    bool was_flat;
} solid_frame;

static solid_frame solid_frame_of(const dio_world *world, uint32_t slot) {
    solid_frame frame = {identity_matrix, false};
    for (; slot; slot = world->links[slot].parent) {
        const dio_transform *transform = table_value(world, slot, world->transform);
        if (transform)
            frame = (solid_frame){multiply(solid_matrix(*transform), &frame.matrix),
                                  frame.was_flat || is_flat(transform->scale)};
    }
    return frame;
}

dio_matrix dio_current_matrix(const dio_world *world, dio_entity entity) {
    return matrix_of(world, is_alive(world, entity) ? slot_of(entity) : 0);
}

dio_vec3 dio_world_position(const dio_world *world, dio_entity entity) {
    dio_matrix matrix = dio_current_matrix(world, entity);
    return column_of(&matrix, 3);
}

static float dot(dio_vec3 one, dio_vec3 other) {
    return one.x * other.x + one.y * other.y + one.z * other.z;
}

static dio_vec3 cross(dio_vec3 one, dio_vec3 other) {
    return (dio_vec3){one.y * other.z - one.z * other.y, one.z * other.x - one.x * other.z,
                      one.x * other.y - one.y * other.x};
}

static dio_vec3 scaled(dio_vec3 vector, float factor) {
    return (dio_vec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

// The rows of the inverse of the matrix's axes. Returns false if they are too small to have one.
static bool invert_axes(const dio_matrix *matrix, axes *rows) {
    dio_vec3 x = column_of(matrix, 0), y = column_of(matrix, 1), z = column_of(matrix, 2);
    float factor = 1 / dot(x, cross(y, z));
    *rows = (axes){scaled(cross(y, z), factor), scaled(cross(z, x), factor), scaled(cross(x, y), factor)};
    return isfinite(factor);
}

static dio_vec3 apply_rows(axes rows, dio_vec3 vector) {
    return (dio_vec3){dot(rows.x, vector), dot(rows.y, vector), dot(rows.z, vector)};
}

static dio_vec3 local_position(const dio_matrix *frame, axes inverse, dio_vec3 position) {
    dio_vec3 origin = column_of(frame, 3);
    return apply_rows(inverse, (dio_vec3){position.x - origin.x, position.y - origin.y, position.z - origin.z});
}

// Allows for rounding, which grows with the distance from the world's origin.
static bool leads_to(dio_matrix frame, dio_vec3 local, dio_vec3 position) {
    dio_vec3 origin = column_of(&frame, 3);
    compose(&frame, &frame, (axes){0}, local);
    dio_vec3 end = column_of(&frame, 3), miss = {end.x - position.x, end.y - position.y, end.z - position.z};
    return dot(miss, miss) <= 1e-10F * (1 + dot(origin, origin) + dot(position, position));
}

bool dio_local_position(const dio_world *world, dio_entity entity, dio_vec3 position, dio_vec3 *local) {
    solid_frame frame = solid_frame_of(world, is_alive(world, entity) ? slot_of(entity) : 0);
    axes inverse;
    if (!invert_axes(&frame.matrix, &inverse))
        return false;
    dio_vec3 found = local_position(&frame.matrix, inverse, position);
    if (frame.was_flat && !leads_to(dio_current_matrix(world, entity), found, position))
        return false;
    *local = found;
    return true;
}

bool dio_set_world_position(dio_world *world, dio_entity entity, dio_vec3 position) {
    dio_vec3 local;
    dio_transform *transform = dio_local_position(world, dio_parent(world, entity), position, &local)
                                   ? dio_add(world, entity, world->transform)
                                   : NULL;
    if (transform)
        transform->position = local;
    return transform;
}

static float turns_of(float sine, float cosine) {
    return atan2f(sine, cosine) / (2 * (float)M_PI) + 0; // adding zero turns -0 into 0
}

// Finds the rotation and scale nearest to the axes. Shear, which a transform cannot hold, is lost, and a
// scale of zero stays.
static void take_axes(dio_transform *transform, axes local) {
    dio_vec3 scale = {sqrtf(dot(local.x, local.x)), sqrtf(dot(local.y, local.y)), sqrtf(dot(local.z, local.z))};
    if (!isnormal(scale.x * scale.y * scale.z))
        return;
    // A mirror stays on the axis that had it, and otherwise goes on x.
    dio_vec3 old = transform->scale;
    scale.y = old.y < 0 ? -scale.y : scale.y;
    scale.z = old.z < 0 ? -scale.z : scale.z;
    scale.x = copysignf(scale.x, dot(local.x, cross(local.y, local.z)) * scale.y * scale.z);
    dio_vec3 x = scaled(local.x, 1 / scale.x), y = scaled(local.y, 1 / scale.y), z = scaled(local.z, 1 / scale.z);
    float level = hypotf(x.x, x.y);
    bool upright = level < 1e-6F; // x points along z, so only the sum of the other two angles is known
    transform->rotation = (dio_vec3){upright ? 0 : turns_of(y.z, z.z), turns_of(-x.z, level),
                                     upright ? turns_of(-y.x, y.y) : turns_of(x.y, x.x)};
    transform->scale = (dio_vec3){old.x == 0 ? 0 : scale.x, old.y == 0 ? 0 : scale.y, old.z == 0 ? 0 : scale.z};
}

static bool same_columns(const dio_matrix *one, const dio_matrix *other, int count) {
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 3; j++)
            if (one->columns[i][j] != other->columns[i][j])
                return false;
    return true;
}

void keep_place(dio_world *world, uint32_t slot, uint32_t new_parent) {
    uint32_t old_parent = world->links[slot].parent;
    solid_frame old_frame = solid_frame_of(world, old_parent), frame = solid_frame_of(world, new_parent);
    dio_matrix from = old_frame.was_flat ? matrix_of(world, old_parent) : old_frame.matrix,
               to = frame.was_flat ? matrix_of(world, new_parent) : frame.matrix;
    axes inverse;
    if (same_columns(&from, &to, 4) || !invert_axes(&frame.matrix, &inverse))
        return;
    dio_transform *transform = dio_add(world, entity_at(world, slot), world->transform);
    if (!transform)
        return;
    dio_matrix local = solid_matrix(*transform), placed = multiply(from, &local),
               turned = multiply(old_frame.matrix, &local);
    transform->position = local_position(&frame.matrix, inverse, column_of(&placed, 3));
    if (!same_columns(&old_frame.matrix, &frame.matrix, 3))
        take_axes(transform,
                  (axes){apply_rows(inverse, column_of(&turned, 0)), apply_rows(inverse, column_of(&turned, 1)),
                         apply_rows(inverse, column_of(&turned, 2))});
}
