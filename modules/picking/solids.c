// Models, by their triangles, and the shapes of `pickable`.
#include "picker.h"

#include <diorama/shapes.h>

// The part of a ray that is inside something convex.
typedef struct passage {
    dio_ray ray;
    float enters, leaves;
    dio_vec3 normal; // where it enters
} passage;

static passage whole(dio_ray ray) {
    return (passage){ray, -INFINITY, .leaves = INFINITY};
}

// Keeps what is behind the plane through the point.
static void clip(passage *self, dio_vec3 point, dio_vec3 normal) {
    float outside = dio_vec3_dot(dio_vec3_subtract(self->ray.origin, point), normal);
    float rate = dio_vec3_dot(self->ray.direction, normal);
    if (rate < 0 && -outside / rate > self->enters) {
        self->enters = -outside / rate;
        self->normal = normal;
    } else if (rate > 0) {
        self->leaves = fminf(self->leaves, -outside / rate);
    } else if (rate == 0 && outside > 0) {
        self->leaves = -INFINITY;
    }
}

static bool is_open(const passage *self) {
    return self->enters <= self->leaves && self->leaves > -INFINITY;
}

static passage through_box(dio_ray ray, dio_bounds box) {
    static const dio_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    passage inside = whole(ray);
    for (int i = 0; i < 3; i++) {
        clip(&inside, box.most, axes[i]);
        clip(&inside, box.least, dio_vec3_scale(axes[i], -1));
    }
    return inside;
}

// With `tall` 0, y does not count, which makes it a cylinder with no ends.
static passage through_ball(dio_ray ray, dio_vec3 center, float radius, float tall) {
    dio_vec3 start = dio_vec3_subtract(ray.origin, center), way = ray.direction;
    start.y *= tall;
    way.y *= tall;
    float rate = dio_vec3_dot(way, way), nearest = rate > 0 ? -dio_vec3_dot(start, way) / rate : 0;
    dio_vec3 middle = dio_vec3_along(start, way, nearest);
    float spare = radius * radius - dio_vec3_dot(middle, middle);
    if (!(spare >= 0))
        return (passage){ray, .leaves = -INFINITY};
    float half = rate > 0 ? sqrtf(spare / rate) : INFINITY;
    return (passage){ray, nearest - half, nearest + half, rate > 0 ? dio_vec3_along(middle, way, -half) : start};
}

static passage through_cylinder(dio_ray ray, float radius, float half_height) {
    passage inside = through_ball(ray, (dio_vec3){0}, radius, 0);
    clip(&inside, (dio_vec3){0, half_height, 0}, (dio_vec3){0, 1, 0});
    clip(&inside, (dio_vec3){0, -half_height, 0}, (dio_vec3){0, -1, 0});
    return inside;
}

static void hit_solid(const quarry *self, passage inside) {
    if (is_open(&inside))
        pick_add_hit(self, inside.enters, pick_normal_from(&self->placement, inside.normal));
}

static void include_box(const quarry *self, dio_bounds box) {
    for (int i = 0; i < 8; i++)
        pick_include(self, (dio_vec3){(i & 1 ? box.most : box.least).x, (i & 2 ? box.most : box.least).y,
                                      (i & 4 ? box.most : box.least).z});
}

static void pick_solid(const quarry *self, const dio_shape *shape, dio_vec3 half) {
    dio_bounds box = {dio_vec3_scale(half, -1), half};
    dio_ray ray;
    if (self->by->measuring)
        include_box(self, box);
    if (self->by->measuring || !pick_ray_within(&self->placement, self->seen->ray, &ray))
        return;
    if (shape->form == DIO_CYLINDER) {
        hit_solid(self, through_cylinder(ray, half.x, half.y));
    } else if (shape->form == DIO_SPHERE || shape->form == DIO_CAPSULE) {
        hit_solid(self, through_ball(ray, (dio_vec3){0, half.y - half.x, 0}, half.x, 1));
        hit_solid(self, through_ball(ray, (dio_vec3){0, half.x - half.y, 0}, half.x, 1));
        if (half.y > half.x)
            hit_solid(self, through_cylinder(ray, half.x, half.y - half.x));
    } else {
        passage inside = through_box(ray, box);
        if (shape->form == DIO_RAMP)
            clip(&inside, (dio_vec3){0}, (dio_vec3){-half.y, half.x, 0});
        hit_solid(self, inside);
    }
}

// A triangle's back is not drawn, and so not hit, unless its material has two sides.
static void pick_triangles(const quarry *self, const dio_piece *piece, const dio_vec3 *vertices,
                           const dio_matrix *space) {
    dio_ray ray;
    if (!pick_ray_within(space, self->seen->ray, &ray))
        return;
    float nearest = INFINITY;
    dio_vec3 normal = {0};
    for (const uint32_t *at = piece->mesh->indices; at + 3 <= piece->mesh->indices + piece->mesh->index_count;
         at += 3) {
        dio_vec3 one = dio_vec3_subtract(vertices[at[1]], vertices[at[0]]);
        dio_vec3 other = dio_vec3_subtract(vertices[at[2]], vertices[at[0]]), out = dio_vec3_cross(one, other);
        float facing = -dio_vec3_dot(ray.direction, out);
        if (facing == 0 || (facing < 0 && !piece->material->double_sided))
            continue;
        dio_vec3 start = dio_vec3_subtract(ray.origin, vertices[at[0]]), swept = dio_vec3_cross(start, ray.direction);
        float u = dio_vec3_dot(other, swept) / facing, v = -dio_vec3_dot(one, swept) / facing;
        float distance = dio_vec3_dot(start, out) / facing;
        // The margin lets no ray slip between two triangles.
        if (u >= -1e-4F && v >= -1e-4F && u + v <= 1 + 1e-4F && distance >= self->seen->least && distance < nearest) {
            nearest = distance;
            normal = out;
        }
    }
    if (isfinite(nearest))
        pick_add_hit(self, nearest, pick_normal_from(space, normal));
}

static void pick_piece(const quarry *self, const dio_piece *piece) {
    if (!piece->joints) {
        dio_matrix space = dio_matrix_compose(&self->placement, &piece->matrix);
        pick_triangles(self, piece, piece->mesh->positions, &space);
        return;
    }
    dio_vec3 *posed = dio_arena_allocate(&self->by->scratch, piece->mesh->vertex_count * sizeof *posed);
    for (uint32_t i = 0; i < piece->mesh->vertex_count; i++)
        posed[i] = dio_piece_vertex(piece, i);
    pick_triangles(self, piece, posed, &self->placement);
}

// The box is widened, so that rounding loses none of one that is flat.
static bool passes_near(dio_ray ray, dio_bounds box) {
    float margin = 1e-3F * dio_vec3_length(dio_vec3_subtract(box.most, box.least));
    dio_vec3 spare = {margin, margin, margin};
    passage inside = through_box(ray, (dio_bounds){dio_vec3_subtract(box.least, spare), dio_vec3_add(box.most, spare)});
    return is_open(&inside);
}

static void pick_pieces(const quarry *self, const dio_model *model) {
    dio_ray ray;
    if (model->piece_count && self->by->measuring)
        include_box(self, model->bounds);
    else if (pick_ray_within(&self->placement, self->seen->ray, &ray))
        for (const dio_piece *piece = model->pieces; piece < model->pieces + model->piece_count; piece++)
            if (piece->mesh->primitive == DIO_TRIANGLES && passes_near(ray, piece->bounds) &&
                (piece->material->alpha == DIO_ALPHA_OPAQUE || piece->material->color.a > 0))
                pick_piece(self, piece);
}

void pick_model(const quarry *self) {
    dio_models *models = self->by->models;
    dio_arena mark = self->by->scratch;
    const dio_model *model = models ? dio_posed_model(models, self->entity, &self->by->scratch) : NULL;
    if (model && (self->inherited.opacity > 0 || self->by->measuring))
        pick_pieces(self, model);
    dio_arena_rewind(&self->by->scratch, mark);
}

void pick_shape(quarry *self) {
    const dio_pickable *pickable = self->pickable;
    const dio_shape *shape = &pickable->shape.value;
    const dio_sprite *sprite = pick_value(self->by, self->entity, PICK_SPRITE);
    self->layer = pickable->layer.present ? pickable->layer.value : sprite ? sprite->layer : 0;
    dio_vec3 origin = dio_matrix_point(&self->placement, pickable->offset), half = {0};
    self->placement.columns[3][0] = origin.x;
    self->placement.columns[3][1] = origin.y;
    self->placement.columns[3][2] = origin.z;
    if (shape->form == DIO_MESH && self->by->models) {
        const dio_model *model = dio_model_of_shape(self->by->models, shape->mesh, self->entity);
        if (model)
            pick_pieces(self, model);
        return;
    }
    dio_polygon outline = dio_shape_footprint(shape, &half.y, &self->by->scratch);
    if (half.y > 0 && (shape->form != DIO_CAPSULE || self->seen->view.camera.projection != DIO_FLAT)) {
        for (uint32_t i = 0; i < outline.count; i++)
            half = (dio_vec3){fmaxf(half.x, outline.points[i].x), half.y, fmaxf(half.z, outline.points[i].y)};
        pick_solid(self, shape, (dio_vec3){half.x, half.y / 2, half.z});
        return;
    }
    outline = dio_shape_outline(shape, &self->by->scratch);
    pick_meet_plane(self);
    pick_outline(self, &outline, (dio_vec2){0});
}
