#include "poses.h"

static dio_vec3 turn_angles(const body *of, dio_vec3 angles, const affine *parent, vec turn) {
    bool mirrored = volume_scale(parent) < 0;
    if (is_zero(turn))
        return angles;
    if (!of->deep) {
        // An angle that only grew would lose its precision in a long game.
        double turned = angles.z + (mirrored ? -turn.z : turn.z) / TURN;
        return (dio_vec3){angles.x, angles.y, (float)(turned - trunc(turned)) + 0.0F};
    }
    affine axes = rotation_within(parent);
    double side = mirrored ? -1 : 1;
    vec local = {dot(turn, axes.x), dot(turn, axes.y) * side, dot(turn, axes.z) * side};
    affine rotation = chained(turning_by(local), rotation_by_angles(angles));
    return angles_within(&rotation, angles);
}

void write_pose(physics *self, const body *of, vec position, vec turn) {
    dio_matrix matrix = dio_current_matrix(self->world, dio_parent(self->world, of->entity));
    const dio_transform *current = dio_get(self->world, of->entity, self->transform);
    affine parent = placement_in(of->deep, &matrix);
    if (!current || !isnormal(volume_scale(&parent)))
        return;
    // A parent that leans out of the plane gives the entity's z a part in its x and y.
    vec lean = scaled((vec){matrix.columns[2][0], matrix.columns[2][1], 0}, of->deep ? 0 : current->position.z);
    affine inverse = inverse_of(&parent);
    dio_vec3 local = narrow(map_point(&inverse, minus(position, lean)));
    dio_vec3 angles = turn_angles(of, current->rotation, &parent, turn);
    local.z = of->deep ? local.z : current->position.z;
    if (is_zero(minus(widen(local), widen(current->position))) &&
        is_zero(minus(widen(angles), widen(current->rotation))))
        return;
    dio_transform *transform = dio_edit(self->world, of->entity, self->transform);
    transform->position = local;
    transform->rotation = angles;
}

static body *free_ancestor(const physics *self, dio_entity entity) {
    while ((entity = dio_parent(self->world, entity))) {
        body *above = find_body(self, entity, false);
        if (above && is_free(above))
            return above;
    }
    return NULL;
}

static void store_pose(physics *self, const body *of, const body *carrier) {
    affine turned = carrier ? chained(of->motion, inverse_of(&carrier->motion)) : of->motion;
    write_pose(self, of, of->placement.origin, turn_within(&turned));
}

// Dynamic bodies move in the world whatever their parents do, so a parent is written before the children that must
// make up for its move.
void store_poses(physics *self) {
    for (uint32_t level = 0, deepest = 0; level <= deepest; level++)
        for (uint32_t i = 0; i < self->movers.count; i++) {
            const body *each = self->movers.items[i];
            if (!is_free(each))
                continue;
            const body *carrier = free_ancestor(self, each->entity);
            uint32_t depth = 0;
            bool asleep = each->asleep;
            for (const body *above = carrier; above; above = free_ancestor(self, above->entity), depth++)
                asleep &= above->asleep;
            deepest = depth > deepest ? depth : deepest;
            if (depth == level && !asleep)
                store_pose(self, each, carrier);
        }
}
