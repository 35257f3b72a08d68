// Keeping what is hit, and putting it in order.
#include "picker.h"

#include <stdlib.h>

// Things whose distances round to the same multiple of this lie at one depth.
#define SAME_DEPTH (1.0 / 1024)

bool pick_ray_within(const dio_matrix *matrix, dio_ray ray, dio_ray *own) {
    dio_vec3 x = dio_matrix_column(matrix, 0), y = dio_matrix_column(matrix, 1), z = dio_matrix_column(matrix, 2);
    const dio_vec3 rows[] = {dio_vec3_cross(y, z), dio_vec3_cross(z, x), dio_vec3_cross(x, y)};
    dio_vec3 start = dio_vec3_subtract(ray.origin, dio_matrix_column(matrix, 3));
    float volume = dio_vec3_dot(x, rows[0]), origin[3], direction[3];
    if (!isnormal(volume))
        return false;
    for (int i = 0; i < 3; i++) {
        origin[i] = dio_vec3_dot(rows[i], start) / volume;
        direction[i] = dio_vec3_dot(rows[i], ray.direction) / volume;
    }
    *own = (dio_ray){{origin[0], origin[1], origin[2]}, {direction[0], direction[1], direction[2]}};
    return true;
}

dio_vec3 pick_normal_from(const dio_matrix *matrix, dio_vec3 normal) {
    dio_vec3 x = dio_matrix_column(matrix, 0), y = dio_matrix_column(matrix, 1), z = dio_matrix_column(matrix, 2);
    dio_matrix cofactors =
        dio_matrix_of_columns(dio_vec3_cross(y, z), dio_vec3_cross(z, x), dio_vec3_cross(x, y), (dio_vec3){0});
    return dio_matrix_direction(&cofactors, normal);
}

void pick_add_candidate(picker *self, candidate found) {
    found.pick.entity = found.pick.part;
    while (self->filter.with && found.pick.entity && !dio_get(self->world, found.pick.entity, self->filter.with))
        found.pick.entity = dio_parent(self->world, found.pick.entity);
    if (found.pick.entity)
        DIO_PUSH(&self->found, found);
}

void pick_add_hit(const quarry *self, float distance, dio_vec3 normal) {
    const sight *seen = self->seen;
    if (!(distance >= seen->least && distance <= seen->most))
        return;
    dio_vec3 back = dio_vec3_scale(seen->ray.direction, -1);
    normal = dio_vec3_unit(dio_vec3_scale(normal, dio_vec3_dot(normal, back) < 0 ? -1 : 1), back);
    const stacking *group = self->inherited.group;
    pick_add_candidate(self->by, (candidate){{.part = self->entity,
                                              .point = dio_vec3_along(seen->ray.origin, seen->ray.direction, distance),
                                              .normal = normal,
                                              .distance = distance},
                                             self->inherited.scene_layer,
                                             self->inherited.scene_layer,
                                             seen->by_distance ? round(distance / SAME_DEPTH) : 0,
                                             {group, group ? group->depth + 1 : 0, self->layer, self->by->sequence}});
}

void pick_include(const quarry *self, dio_vec3 point) {
    picker *by = self->by;
    dio_vec3 at = dio_matrix_point(&self->placement, point);
    dio_vec3 least = by->measured ? by->bounds.least : at, most = by->measured ? by->bounds.most : at;
    if (!isfinite(at.x + at.y + at.z))
        return;
    by->bounds = (dio_bounds){{fminf(least.x, at.x), fminf(least.y, at.y), fminf(least.z, at.z)},
                              {fmaxf(most.x, at.x), fmaxf(most.y, at.y), fmaxf(most.z, at.z)}};
    by->measured = true;
}

// Negative if the first is drawn over the second.
static int compare_stacking(const stacking *one, const stacking *other) {
    while (one->group != other->group) {
        uint32_t depth = one->depth;
        one = depth >= other->depth ? one->group : one;
        other = other->depth >= depth ? other->group : other;
    }
    if (one->layer != other->layer)
        return one->layer > other->layer ? -1 : 1;
    return (one->sequence < other->sequence) - (one->sequence > other->sequence);
}

static int front_first(const void *one, const void *other) {
    const candidate *a = one, *b = other;
    if (a->pick.widget != b->pick.widget)
        return a->pick.widget ? -1 : 1;
    if (a->tier != b->tier)
        return a->tier > b->tier ? -1 : 1;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    if (a->scene_layer != b->scene_layer)
        return a->scene_layer > b->scene_layer ? -1 : 1;
    int order = compare_stacking(&a->stacked, &b->stacked);
    return order ? order : (a->pick.distance > b->pick.distance) - (a->pick.distance < b->pick.distance);
}

dio_picks pick_sorted(picker *self) {
    if (self->found.count)
        qsort(self->found.items, self->found.count, sizeof(candidate), front_first);
    dio_table seen = {0};
    self->picks.count = 0;
    for (uint32_t i = 0; i < self->found.count; i++)
        if (!dio_table_insert(&seen, self->found.items[i].pick.entity)->number++)
            DIO_PUSH(&self->picks, self->found.items[i].pick);
    dio_table_free(&seen);
    return (dio_picks){self->picks.items, self->picks.count};
}
