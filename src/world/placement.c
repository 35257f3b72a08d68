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

// The rows of the inverse of the matrix's axes. Returns false if a scale of zero has flattened them.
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

bool dio_local_position(const dio_world *world, dio_entity entity, dio_vec3 position, dio_vec3 *local) {
    dio_matrix frame = dio_current_matrix(world, entity);
    axes inverse;
    if (!invert_axes(&frame, &inverse))
        return false;
    *local = local_position(&frame, inverse, position);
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

// Finds the rotation and scale nearest to the axes. Shear, which a transform cannot hold, is lost.
static void take_axes(dio_transform *transform, axes local) {
    dio_vec3 scale = {sqrtf(dot(local.x, local.x)), sqrtf(dot(local.y, local.y)), sqrtf(dot(local.z, local.z))};
    if (!isnormal(scale.x * scale.y * scale.z))
        return;
    // A mirror stays on the axis that had it, and otherwise goes on x.
    scale.y = copysignf(scale.y, transform->scale.y);
    scale.z = copysignf(scale.z, transform->scale.z);
    scale.x = copysignf(scale.x, dot(local.x, cross(local.y, local.z)) * scale.y * scale.z);
    dio_vec3 x = scaled(local.x, 1 / scale.x), y = scaled(local.y, 1 / scale.y), z = scaled(local.z, 1 / scale.z);
    float level = hypotf(x.x, x.y);
    bool upright = level < 1e-6F; // x points along z, so only the sum of the other two angles is known
    transform->rotation = (dio_vec3){upright ? 0 : turns_of(y.z, z.z), turns_of(-x.z, level),
                                     upright ? turns_of(-y.x, y.y) : turns_of(x.y, x.x)};
    transform->scale = scale;
}

static bool same_columns(const dio_matrix *one, const dio_matrix *other, int count) {
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 3; j++)
            if (one->columns[i][j] != other->columns[i][j])
                return false;
    return true;
}

void keep_place(dio_world *world, uint32_t slot, uint32_t new_parent) {
    dio_matrix old_frame = matrix_of(world, world->links[slot].parent), frame = matrix_of(world, new_parent);
    axes inverse;
    if (same_columns(&old_frame, &frame, 4) || !invert_axes(&frame, &inverse))
        return;
    dio_transform *transform = dio_add(world, entity_at(world, slot), world->transform);
    if (!transform)
        return;
    dio_matrix local = dio_transform_matrix(transform), placed = multiply(old_frame, &local);
    transform->position = local_position(&frame, inverse, column_of(&placed, 3));
    if (!same_columns(&old_frame, &frame, 3))
        take_axes(transform,
                  (axes){apply_rows(inverse, column_of(&placed, 0)), apply_rows(inverse, column_of(&placed, 1)),
                         apply_rows(inverse, column_of(&placed, 2))});
}
