// What every mesh goes through, wherever it came from.
#include "meshes.h"

#include "arithmetic.h"

#include <stdlib.h>
#include <xxhash.h>

static const char *mesh_fault(const dio_mesh *mesh, uint32_t joint_count) {
    size_t count = mesh->vertex_count;
    if (!count || !mesh->index_count || !mesh->positions || !mesh->indices || mesh->primitive > DIO_POINTS ||
        mesh->index_count % (3 - mesh->primitive) || !mesh->joints != !mesh->weights || !mesh->joints != !joint_count)
        return "a mesh is incomplete";
    for (uint32_t i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= count)
            return "a mesh has an index that leads to no vertex";
    for (size_t i = 0; mesh->joints && i < count * 4; i++)
        if (mesh->joints[i] >= joint_count)
            return "a mesh has a joint that its skin lacks";
    bool finite =
        are_finite(mesh->positions, count * sizeof(dio_vec3)) && are_finite(mesh->uvs, count * sizeof(dio_vec2)) &&
        are_finite(mesh->colors, count * sizeof(dio_color)) && are_finite(mesh->weights, count * sizeof(dio_vec4));
    return finite ? NULL : "a mesh has a number that is not finite";
}

// A vertex that has no normal takes the mean of its triangles', by their areas.
static void complete_normals(dio_mesh *mesh, dio_arena *arena) {
    dio_vec3 *normals = dio_arena_allocate(arena, mesh->vertex_count * sizeof *normals);
    const uint32_t *end = mesh->indices + (mesh->primitive == DIO_TRIANGLES ? mesh->index_count : 0);
    for (const uint32_t *corners = mesh->indices; corners < end; corners += 3) {
        dio_vec3 first = mesh->positions[corners[0]];
        dio_vec3 face = dio_vec3_cross(dio_vec3_subtract(mesh->positions[corners[1]], first),
                                       dio_vec3_subtract(mesh->positions[corners[2]], first));
        for (int i = 0; i < 3; i++)
            normals[corners[i]] = dio_vec3_add(normals[corners[i]], face);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        normals[i] = dio_vec3_unit(normals[i], (dio_vec3){0, 1, 0});
        if (mesh->normals)
            normals[i] = dio_vec3_unit(mesh->normals[i], normals[i]);
    }
    mesh->normals = normals;
}

typedef struct image_axes {
    dio_vec3 right, up;
} image_axes;

static void add_image_axes(const dio_mesh *mesh, const uint32_t *corners, image_axes *sums) {
    dio_vec3 edges[2];
    dio_vec2 steps[2];
    for (int i = 0; i < 2; i++) {
        edges[i] = dio_vec3_subtract(mesh->positions[corners[i + 1]], mesh->positions[corners[0]]);
        steps[i] = (dio_vec2){mesh->uvs[corners[i + 1]].x - mesh->uvs[corners[0]].x,
                              mesh->uvs[corners[0]].y - mesh->uvs[corners[i + 1]].y};
    }
    float side = copysignf(1, steps[0].x * steps[1].y - steps[1].x * steps[0].y);
    for (int i = 0; i < 3; i++) {
        image_axes *sum = &sums[corners[i]];
        sum->right =
            dio_vec3_along(dio_vec3_along(sum->right, edges[0], steps[1].y * side), edges[1], -steps[0].y * side);
        sum->up = dio_vec3_along(dio_vec3_along(sum->up, edges[1], steps[0].x * side), edges[0], -steps[1].x * side);
    }
}

static void make_tangents(dio_mesh *mesh, dio_arena *arena) {
    image_axes *sums = dio_allocate(mesh->vertex_count * sizeof *sums);
    dio_vec4 *tangents = dio_arena_allocate(arena, mesh->vertex_count * sizeof *tangents);
    for (uint32_t i = 0; i < mesh->index_count; i += 3)
        add_image_axes(mesh, mesh->indices + i, sums);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        dio_vec3 normal = mesh->normals[i],
                 any = dio_vec3_unit(dio_vec3_cross((dio_vec3){0, 1, 0}, normal), (dio_vec3){1, 0, 0});
        dio_vec3 right =
            dio_vec3_unit(dio_vec3_along(sums[i].right, normal, -dio_vec3_dot(normal, sums[i].right)), any);
        tangents[i] =
            (dio_vec4){right.x, right.y, right.z, dio_vec3_dot(dio_vec3_cross(normal, right), sums[i].up) < 0 ? -1 : 1};
    }
    free(sums);
    mesh->tangents = tangents;
}

static uint64_t hash_mesh(const dio_mesh *mesh) {
    const struct {
        const void *items;
        size_t size;
    } arrays[] = {{mesh->positions, sizeof(dio_vec3)}, {mesh->normals, sizeof(dio_vec3)},
                  {mesh->tangents, sizeof(dio_vec4)},  {mesh->uvs, sizeof(dio_vec2)},
                  {mesh->colors, sizeof(dio_color)},   {mesh->joints, 4 * sizeof(uint16_t)},
                  {mesh->weights, sizeof(dio_vec4)}};
    uint64_t hash = XXH3_64bits_withSeed(mesh->indices, mesh->index_count * sizeof(uint32_t), mesh->primitive);
    for (size_t i = 0; i < DIO_COUNT(arrays); i++)
        hash = XXH3_64bits_withSeed(arrays[i].items, arrays[i].items ? arrays[i].size * mesh->vertex_count : 0, hash);
    return hash;
}

const char *finish_mesh(dio_mesh *mesh, uint32_t joint_count, dio_arena *arena) {
    const char *fault = mesh_fault(mesh, joint_count);
    if (fault)
        return fault;
    if (mesh->primitive == DIO_TRIANGLES || mesh->normals)
        complete_normals(mesh, arena);
    if (!are_finite(mesh->tangents, mesh->vertex_count * sizeof(dio_vec4)))
        mesh->tangents = NULL;
    if (mesh->primitive == DIO_TRIANGLES && mesh->uvs && !mesh->tangents)
        make_tangents(mesh, arena);
    mesh->bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        mesh->bounds = join_bounds(mesh->bounds, (dio_bounds){mesh->positions[i], mesh->positions[i]});
    mesh->id = hash_mesh(mesh);
    return NULL;
}
