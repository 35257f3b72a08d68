#include "view.h"

#include <diorama/query.h>

#include <cglm/mat4.h>
#include <math.h>
#include <string.h>

// Of equals, the first in the tree wins, since the order in storage changes with what else an entity has.
static dio_entity choose_camera(const dio_world *world, const dio_component *component) {
    dio_entity chosen = 0;
    int32_t highest = 0;
    uint32_t left = dio_count(world, component);
    for (dio_entity at = dio_first_child(world, 0); at && left; at = dio_next_in_tree(world, 0, at)) {
        const dio_camera *camera = dio_get(world, at, component);
        if (camera && (!chosen || camera->priority > highest)) {
            chosen = at;
            highest = camera->priority;
        }
        left -= camera != NULL;
    }
    return chosen;
}

static void invert_placement(const dio_matrix *placement, mat4 inverse) {
    mat4 forward;
    memcpy(forward, placement, sizeof forward);
    // Depth does not show, so a scale such as [2, 2, 0] is as good as any.
    if (glm_vec3_norm2(forward[2]) == 0)
        glm_vec3_cross(forward[0], forward[1], forward[2]);
    if (!isnormal(glm_mat4_det(forward)))
        memcpy(forward, GLM_MAT4_IDENTITY, 3 * sizeof forward[0]);
    glm_mat4_inv(forward, inverse);
}

view find_view(dio_world *world, float aspect) {
    const dio_component *component = dio_schema_component(dio_world_schema(world), "std.camera");
    dio_entity chosen = choose_camera(world, component);
    const dio_camera *camera = chosen ? dio_get(world, chosen, component) : component->value.defaults;
    // Layers order a flat picture, so nothing is too near or too far.
    mat4 projection = {{2 / (camera->height * aspect)}, {0, 2 / camera->height}, {0}, {0, 0, 0, 1}}, to_camera, to_clip;
    invert_placement(dio_world_matrix(world, chosen), to_camera);
    glm_mat4_mul(projection, to_camera, to_clip);
    view found = {.background = camera->background};
    memcpy(&found.to_clip, to_clip, sizeof to_clip);
    return found;
}
