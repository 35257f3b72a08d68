#include "arithmetic.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/affine.h>
#include <cglm/quat.h>
#include <string.h>

bool are_finite(const void *floats, size_t bytes) {
    for (size_t i = 0; floats && i < bytes / sizeof(float); i++)
        if (!isfinite(((const float *)floats)[i]))
            return false;
    return true;
}

dio_matrix matrix_product(dio_matrix outer, dio_matrix inner) {
    dio_matrix product;
    glm_mul(outer.columns, inner.columns, product.columns);
    return product;
}

dio_matrix matrix_of_pose(node_pose pose) {
    dio_matrix matrix;
    versor turn = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    glm_quat_normalize(turn);
    glm_quat_mat4(turn, matrix.columns);
    glm_scale(matrix.columns, (vec3){pose.scale.x, pose.scale.y, pose.scale.z});
    memcpy(matrix.columns[3], &pose.position, sizeof(dio_vec3));
    return matrix;
}

node_pose pose_of_matrix(dio_matrix matrix) {
    vec4 position;
    mat4 turning;
    vec3 scale;
    versor turn = GLM_QUAT_IDENTITY_INIT;
    glm_decompose(matrix.columns, position, turning, scale);
    if (are_finite(turning, sizeof turning))
        glm_mat4_quat(turning, turn);
    return (node_pose){{position[0], position[1], position[2], 0},
                       {turn[0], turn[1], turn[2], turn[3]},
                       {scale[0], scale[1], scale[2], 0}};
}

dio_vec4 turn_between(dio_vec4 from, dio_vec4 to, float share) {
    float cosine = dot4(from, to), keep = 1 - share;
    // Keys are mostly so close that the chord is as good as the arc.
    if (fabsf(cosine) < 0.999F) {
        float angle = acosf(fabsf(cosine)), sine = sinf(angle);
        keep = sinf(keep * angle) / sine;
        share = sinf(share * angle) / sine;
    }
    return plus4(plus4((dio_vec4){0}, from, keep), to, copysignf(share, cosine));
}

static float turns_of(float sine, float cosine) {
    return atan2f(sine, cosine) / DIO_RADIANS_A_TURN + 0; // adding zero turns -0 into 0
}

dio_vec3 rotation_of_matrix(const dio_matrix *matrix) {
    dio_vec3 x = dio_vec3_unit(dio_matrix_column(matrix, 0), (dio_vec3){1, 0, 0});
    dio_vec3 z = dio_vec3_unit(dio_vec3_cross(x, dio_matrix_column(matrix, 1)), (dio_vec3){0, 0, 1}),
             y = dio_vec3_cross(z, x);
    float level = hypotf(x.x, x.y);
    if (level < 1e-4F) // only the sum of the other two angles is known
        return (dio_vec3){0, turns_of(-x.z, level), turns_of(-y.x, y.y)};
    return (dio_vec3){turns_of(y.z, z.z), turns_of(-x.z, level), turns_of(x.y, x.x)};
}

dio_bounds dio_transform_bounds(const dio_matrix *matrix, dio_bounds bounds) {
    dio_vec3 half = dio_vec3_scale(dio_vec3_subtract(bounds.most, bounds.least), 0.5F), reach = {0};
    dio_vec3 middle = dio_matrix_point(matrix, dio_vec3_add(bounds.least, half));
    const float lengths[] = {half.x, half.y, half.z};
    for (int i = 0; i < 3; i++) {
        dio_vec3 axis = dio_matrix_column(matrix, i);
        reach = dio_vec3_along(reach, (dio_vec3){fabsf(axis.x), fabsf(axis.y), fabsf(axis.z)}, lengths[i]);
    }
    return (dio_bounds){dio_vec3_subtract(middle, reach), dio_vec3_add(middle, reach)};
}

dio_vec3 dio_piece_vertex(const dio_piece *piece, uint32_t vertex) {
    const dio_mesh *mesh = piece->mesh;
    if (!piece->joints)
        return dio_matrix_point(&piece->matrix, mesh->positions[vertex]);
    const dio_vec4 *shares = &mesh->weights[vertex];
    const float weights[] = {shares->x, shares->y, shares->z, shares->w};
    dio_vec3 sum = {0};
    for (size_t i = 0; i < 4; i++)
        sum = dio_vec3_along(
            sum, dio_matrix_point(&piece->joints[mesh->joints[(size_t)vertex * 4 + i]], mesh->positions[vertex]),
            weights[i]);
    return dio_matrix_point(&piece->matrix, sum);
}
