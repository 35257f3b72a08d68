// Turning cameras, lights and billboards to face something.
#include "animator.h"

#include <diorama/vectors.h>
#include <diorama/view.h>

// With these axes, each as long as the placement's own.
static dio_matrix with_axes(const dio_matrix *placement, dio_vec3 right, dio_vec3 back) {
    dio_vec3 axes[] = {right, dio_vec3_cross(back, right), back};
    for (int i = 0; i < 3; i++)
        axes[i] = dio_vec3_scale(axes[i], dio_vec3_length(dio_matrix_column(placement, i)));
    return dio_matrix_of_columns(axes[0], axes[1], axes[2], dio_matrix_column(placement, 3));
}

dio_matrix dio_aimed(const dio_matrix *placement, dio_vec3 point) {
    dio_vec3 back = dio_vec3_unit(dio_vec3_subtract(dio_matrix_column(placement, 3), point), (dio_vec3){0});
    if (dio_vec3_dot(back, back) == 0)
        return *placement;
    return with_axes(placement, dio_vec3_unit((dio_vec3){back.z, 0, -back.x}, (dio_vec3){1, 0, 0}), back);
}

dio_matrix dio_facing(const dio_view *view, const dio_matrix *placement, bool upright) {
    dio_vec3 right = dio_matrix_column(&view->eye, 0), back = dio_matrix_column(&view->eye, 2);
    if (upright) {
        right = dio_vec3_unit((dio_vec3){right.x, 0, right.z}, (dio_vec3){1, 0, 0});
        back = (dio_vec3){-right.z, 0, right.x};
    }
    dio_matrix faced = with_axes(placement, right, back);
    // A mirrored sprite stays so.
    dio_vec3 normal = dio_vec3_cross(dio_matrix_column(placement, 0), dio_matrix_column(placement, 1));
    for (int i = 0; i < 3 && dio_vec3_dot(normal, dio_matrix_column(placement, 2)) < 0; i++)
        faced.columns[0][i] *= -1;
    return faced;
}

bool dio_aim(dio_game *game, dio_entity entity, dio_vec3 point) {
    dio_world *world = dio_game_world(game);
    const dio_component *component = dio_schema_component(dio_game_schema(game), "std.transform");
    if (!dio_alive(world, entity) || !dio_local_position(world, dio_parent(world, entity), point, &point))
        return false;
    const dio_transform *now = dio_get(world, entity, component);
    dio_vec3 way = now ? dio_vec3_subtract(point, now->position) : point;
    if (!isnormal(dio_vec3_length(way)))
        return false;
    float level = hypotf(way.x, way.z);
    dio_vec3 turns = {atan2f(way.y, level) / DIO_RADIANS_A_TURN,
                      level > 0 ? atan2f(0 - way.x, 0 - way.z) / DIO_RADIANS_A_TURN : 0, 0};
    if (!now || turns.x != now->rotation.x || turns.y != now->rotation.y || now->rotation.z != 0)
        ((dio_transform *)dio_add(world, entity, component))->rotation = turns;
    return true;
}

static dio_vec3 point_of(const dio_world *world, const dio_look_at *look) {
    return dio_vec3_add(look->point, dio_world_position(world, look->target));
}

dio_matrix dio_aimed_placement(const dio_game *game, dio_entity entity) {
    const dio_world *world = dio_game_world(game);
    const dio_look_at *look = dio_get(world, entity, dio_schema_component(dio_game_schema(game), "std.look-at"));
    dio_matrix placement = dio_current_matrix(world, entity);
    return look ? dio_aimed(&placement, point_of(world, look)) : placement;
}

// One may carry another, so the order shows.
void advance_lookers(animator *self) {
    rank_all(self, self->lookers);
    for (uint32_t i = 0; i < self->ranked.count; i++) {
        dio_entity entity = self->ranked.items[i].entity;
        dio_aim(self->game, entity, point_of(self->world, dio_get(self->world, entity, self->look_at)));
    }
    self->ranked.count = 0;
}
