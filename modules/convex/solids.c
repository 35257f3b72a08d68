// Shapes as convex solids.
#include "solids.h"

static const uint8_t BOX_FACES[] = {4, 0, 4, 6, 2, 4, 1, 3, 7, 5, 4, 0, 1, 5, 4, 4,
                                    2, 6, 7, 3, 4, 0, 2, 3, 1, 4, 4, 5, 7, 6, 0};
static const uint8_t RAMP_FACES[] = {4, 0, 1, 4, 3, 4, 1, 2, 5, 4, 4, 0, 3, 5, 2, 3, 0, 2, 1, 3, 3, 4, 5, 0};

static void add_solid(solid_list *parts, dio_arena *arena, solid made) {
    made.points = dio_arena_copy(arena, made.points, (size_t)(made.count + made.axis_count) * sizeof(vec));
    DIO_PUSH(parts, made);
}

static const char *add_block(vec size, bool ramp, dio_arena *arena, solid_list *parts) {
    double x = size.x / 2, y = size.y / 2, z = size.z / 2, least = lesser(x, lesser(y, z));
    if (!(x > 0 && y > 0 && z > 0))
        return "has zero volume";
    vec box[] = {{-x, -y, -z}, {x, -y, -z}, {-x, y, -z}, {x, y, -z}, {-x, -y, z}, {x, -y, z}, {-x, y, z}, {x, y, z}};
    vec wedge[] = {box[0], box[1], box[3], box[4], box[5], box[7]};
    add_solid(parts, arena,
              ramp ? (solid){wedge, DIO_COUNT(wedge), .thickness = least / 2, .faces = RAMP_FACES}
                   : (solid){box, DIO_COUNT(box), .thickness = least, .faces = BOX_FACES});
    return NULL;
}

static const char *add_capsule(double radius, double height, dio_arena *arena, solid_list *parts) {
    double reach = height / 2 - radius;
    if (!(radius > 0) || !isfinite(reach))
        return "has zero volume";
    vec ends[] = {{0, -greater(reach, 0), 0}, {0, reach, 0}};
    add_solid(parts, arena, (solid){ends, reach > radius * 1e-4 ? 2 : 1, .radius = radius, .thickness = radius});
    return NULL;
}

static const char *add_cylinder(double radius, double height, dio_arena *arena, solid_list *parts) {
    if (!(radius > 0 && height > 0))
        return "has zero volume";
    vec points[] = {{0, -height / 2, 0}, {0, height / 2, 0}, {radius, 0, 0}, {0, 0, radius}};
    add_solid(parts, arena, (solid){points, 2, 2, .thickness = lesser(radius, height / 2)});
    return NULL;
}

const char *split_solid(const dio_shape *shape, mesh_source *meshes, dio_arena *arena, solid_list *parts) {
    switch (shape->form) {
    case DIO_BOX: return add_block((vec){shape->box.x, shape->box.y, shape->box_depth.value}, false, arena, parts);
    case DIO_RAMP: return add_block(widen(shape->ramp), true, arena, parts);
    case DIO_SPHERE: return add_capsule(shape->sphere, 0, arena, parts);
    case DIO_CAPSULE: return add_capsule(shape->capsule.radius, shape->capsule.height, arena, parts);
    case DIO_CYLINDER: return add_cylinder(shape->cylinder.radius, shape->cylinder.height, arena, parts);
    case DIO_MESH: return split_mesh(shape->mesh, meshes, arena, parts);
    default: return NULL;
    }
}

int room_for_solid(const solid *local) {
    return local->count + (local->radius > 0 ? 3 : local->axis_count);
}

// The least that it stretches anything by, or a little less.
static double least_stretch(const affine *by) {
    double widest = greater(length_of(cross(by->x, by->y)),
                            greater(length_of(cross(by->y, by->z)), length_of(cross(by->z, by->x))));
    return widest > 0 ? fabs(volume_scale(by)) / widest : 0;
}

void place_solid(const solid *local, const affine *placement, solid *placed) {
    vec *points = placed->points, *axes = points + local->count;
    *placed = *local;
    placed->points = points;
    for (int i = 0; i < local->count; i++)
        points[i] = map_point(placement, local->points[i]);
    for (int i = 0; i < local->axis_count; i++)
        axes[i] = map_vector(placement, local->points[local->count + i]);
    double stretch = least_stretch(placement);
    placed->thickness *= stretch;
    placed->radius *= stretch;
    double squares =
        dot(placement->x, placement->x) + dot(placement->y, placement->y) + dot(placement->z, placement->z);
    if (local->radius == 0 || squares <= 3.0001 * stretch * stretch)
        return;
    axes[0] = scaled(placement->x, local->radius);
    axes[1] = scaled(placement->y, local->radius);
    axes[2] = scaled(placement->z, local->radius);
    placed->axis_count = 3;
    placed->radius = 0;
}

int farthest_corner(const solid *shape, vec direction) {
    int best = 0;
    double reach = dot(shape->points[0], direction);
    for (int i = 1; i < shape->count; i++) {
        double next = dot(shape->points[i], direction);
        best = next > reach ? i : best;
        reach = greater(next, reach);
    }
    return best;
}

vec farthest_of_core(const solid *shape, vec direction) {
    vec point = shape->points[farthest_corner(shape, direction)], sum = NO_VEC;
    double squares = 0;
    for (int i = 0; i < shape->axis_count; i++) {
        vec axis = shape->points[shape->count + i];
        double share = dot(axis, direction);
        sum = moved(sum, axis, share);
        squares += share * share;
    }
    return squares > 1e-200 ? moved(point, sum, 1 / sqrt(squares)) : point;
}

extent bounds_of_solid(const solid *shape) {
    extent bounds = {shape->points[0], shape->points[0]};
    vec squares = NO_VEC;
    for (int i = 1; i < shape->count; i++)
        bounds = joined(bounds, (extent){shape->points[i], shape->points[i]});
    for (const vec *axis = shape->points + shape->count; axis < shape->points + shape->count + shape->axis_count;
         axis++)
        squares = plus(squares, (vec){axis->x * axis->x, axis->y * axis->y, axis->z * axis->z});
    vec reach = {sqrt(squares.x), sqrt(squares.y), sqrt(squares.z)};
    return padded((extent){minus(bounds.least, reach), plus(bounds.most, reach)}, shape->radius);
}

// As tetrahedra that all have its first corner.
static bulk bulk_of_hull(const solid *shape) {
    vec origin = shape->points[0], first_moment = NO_VEC;
    affine second_moment = {0};
    double volume = 0;
    for (const uint8_t *face = shape->faces; *face; face += *face + 1)
        for (int i = 2; i < *face; i++) {
            vec a = minus(shape->points[face[1]], origin), b = minus(shape->points[face[i]], origin);
            vec c = minus(shape->points[face[i + 1]], origin), terms[] = {a, b, c, plus(a, plus(b, c))};
            double share = fabs(dot(cross(a, b), c)) / 6;
            volume += share;
            first_moment = moved(first_moment, terms[3], share / 4);
            for (size_t j = 0; j < DIO_COUNT(terms); j++)
                add_product(&second_moment, terms[j], scaled(terms[j], share / 20));
        }
    bulk whole = {.volume = volume, .center = origin};
    if (!(volume > 0))
        return whole;
    vec offset = scaled(first_moment, 1 / volume);
    whole.center = plus(origin, offset);
    add_matrix(&whole.spread, &second_moment, 1 / volume);
    add_product(&whole.spread, opposite(offset), offset);
    return whole;
}

// A capsule's spread is right to a few parts in a hundred, and that of the others exactly.
static bulk bulk_of_round(const solid *shape) {
    vec span = minus(shape->points[shape->count - 1], shape->points[0]), along = unit(span);
    vec axes[3] = {{shape->radius, 0, 0}, {0, shape->radius, 0}, {0, 0, shape->radius}};
    for (int i = 0; i < shape->axis_count; i++)
        axes[i] = shape->points[shape->count + i];
    bool cylinder = shape->axis_count == 2;
    bulk whole = {.center = moved(shape->points[0], span, 0.5)};
    for (int i = 0; i < 3; i++)
        add_product(&whole.spread, axes[i], scaled(axes[i], cylinder ? 1.0 / 4 : 1.0 / 5));
    double length = length_of(span), reach = sqrt(5 * greater(dot(along, map_vector(&whole.spread, along)), 0));
    double oval = TURN * 2 / 3 * fabs(dot(cross(axes[0], axes[1]), axes[2]));
    whole.volume = cylinder ? TURN / 2 * fabs(dot(cross(axes[0], axes[1]), span))
                            : oval * (reach > 0 ? 1 + 0.75 * length / reach : 1);
    add_product(&whole.spread, along, scaled(span, (cylinder ? length : length + reach * 8 / 3) / 12));
    return whole;
}

bulk bulk_of_solid(const solid *shape) {
    return shape->faces ? bulk_of_hull(shape) : bulk_of_round(shape);
}
