// Where bodies are: their pieces in the world, the tree that finds those, and the way back to a transform.
#include "physics.h"

#include <stdlib.h>

static cpBB filed_bounds(void *object) {
    return ((const piece *)object)->filed;
}

// A tree keeps a list of the pairs that overlap in it, unless it is the static partner of another. That list would be
// in the order of its history, and so is of no use here.
void open_tree(physics *self) {
    self->tree = cpBBTreeNew(filed_bounds, NULL);
    self->tree_partner = cpBBTreeNew(filed_bounds, self->tree);
}

void close_tree(physics *self) {
    cpSpatialIndexFree(self->tree);
    cpSpatialIndexFree(self->tree_partner);
}

static cpHashValue hash_of(const piece *part) {
    return (cpHashValue)part / sizeof *part;
}

static void file_piece(physics *self, piece *part, cpBB needed) {
    if (cpBBContainsBB(part->filed, needed))
        return;
    cpSpatialIndexRemove(self->tree, part, hash_of(part));
    part->filed = swept_bounds(needed, cpvzero, part->body->thickness / 2);
    cpSpatialIndexInsert(self->tree, part, hash_of(part));
}

static void place_pieces(body *of, cpTransform placement) {
    of->placement = placement;
    of->bounds = cpBBNewForCircle(origin_of(placement), 0);
    for (uint32_t i = 0; i < of->pieces.count; i++) {
        piece *part = &of->pieces.items[i];
        place_convex(&part->local, placement, &part->placed);
        part->bounds = bounds_of(&part->placed);
        of->bounds = i ? cpBBMerge(of->bounds, part->bounds) : part->bounds;
    }
}

const char *placement_fault(const convex *placed) {
    for (int i = 0; i < placed->count; i++)
        if (!(fabs(placed->points[i].x) + placed->radius <= FARTHEST &&
              fabs(placed->points[i].y) + placed->radius <= FARTHEST))
            return "is not within the limit of 10,000,000 units from the origin";
    return NULL;
}

static const char *measure_pieces(body *of) {
    cpVect origin = origin_of(of->placement);
    const char *fault = placement_fault(&(convex){&origin, 1, 0});
    of->thickness = 0;
    for (uint32_t i = 0; !fault && i < of->pieces.count; i++) {
        fault = placement_fault(&of->pieces.items[i].placed);
        of->thickness = cpfmax(thickness_of(&of->pieces.items[i].placed), of->thickness);
    }
    bool flattened = !isnormal(area_scale(of->placement)) || (of->pieces.count && of->thickness < THINNEST);
    return !fault && flattened ? "has zero area" : fault;
}

// Tiles come row by row, which would make the tree a list; so they go in by strides of a prime.
static void insert_pieces(physics *self, body *of) {
    const uint64_t stride = 2654435761;
    for (uint32_t i = 0; i < of->pieces.count; i++) {
        piece *part = &of->pieces.items[i * stride % of->pieces.count];
        part->filed = part->bounds;
        cpSpatialIndexInsert(self->tree, part, hash_of(part));
    }
    of->active = true;
}

const char *enter_body(physics *self, body *of, cpTransform placement) {
    place_pieces(of, placement);
    const char *fault = measure_pieces(of);
    if (fault)
        withdraw_body(self, of);
    else if (of->active)
        file_travel(self, of, cpvzero);
    else
        insert_pieces(self, of);
    return fault;
}

void withdraw_body(physics *self, body *of) {
    for (uint32_t i = 0; of->active && i < of->pieces.count; i++)
        cpSpatialIndexRemove(self->tree, &of->pieces.items[i], hash_of(&of->pieces.items[i]));
    of->active = false;
}

void move_body(physics *self, body *of, cpTransform motion) {
    place_pieces(of, cpTransformMult(motion, of->placement));
    of->motion = cpTransformMult(motion, of->motion);
    file_travel(self, of, cpvzero);
}

void file_travel(physics *self, body *of, cpVect travel) {
    for (uint32_t i = 0; of->active && i < of->pieces.count; i++)
        file_piece(self, &of->pieces.items[i], swept_bounds(of->pieces.items[i].bounds, travel, 0));
}

static cpCollisionID collect(void *list, void *found, cpCollisionID id, void *unused) {
    (void)unused;
    DIO_PUSH((piece_list *)list, found);
    return id;
}

static int compare_pieces(const void *one, const void *other) {
    const piece *first = *(piece *const *)one, *second = *(piece *const *)other;
    if (first->body != second->body)
        return first->body->index < second->body->index ? -1 : 1;
    return (first > second) - (first < second);
}

static void sort_nearby(physics *self) {
    if (self->nearby.count > 1)
        qsort(self->nearby.items, self->nearby.count, sizeof *self->nearby.items, compare_pieces);
}

void find_pieces(physics *self, cpBB bounds) {
    self->nearby.count = 0;
    cpSpatialIndexQuery(self->tree, &self->nearby, bounds, collect, NULL);
    sort_nearby(self);
}

static cpFloat collect_along(void *list, void *found, void *unused) {
    collect(list, found, 0, unused);
    return 1;
}

void find_pieces_along(physics *self, cpVect from, cpVect to) {
    self->nearby.count = 0;
    cpSpatialIndexSegmentQuery(self->tree, &self->nearby, from, to, 1, collect_along, NULL);
    sort_nearby(self);
}

double weigh_body(const body *of, cpVect *center) {
    cpVect origin = origin_of(of->placement), first_moment = cpvzero;
    double area = 0, second_moment = 0;
    for (uint32_t i = 0; i < of->pieces.count; i++) {
        const convex *shape = &of->pieces.items[i].placed;
        if (shape->count == 1) {
            double share = cpAreaForCircle(0, shape->radius);
            area += share;
            first_moment = cpvadd(first_moment, cpvmult(cpvsub(shape->points[0], origin), share));
            second_moment += cpMomentForCircle(share, 0, shape->radius, cpvsub(shape->points[0], origin));
            continue;
        }
        cpVect room[MOST_CORNERS];
        convex polygon = as_polygon(shape, room);
        for (int j = 0; j < polygon.count; j++) {
            cpVect a = cpvsub(polygon.points[j], origin), b = cpvsub(polygon.points[(j + 1) % polygon.count], origin);
            double share = cpvcross(a, b) / 2;
            area += share;
            first_moment = cpvadd(first_moment, cpvmult(cpvadd(a, b), share / 3));
            second_moment += share * (cpvdot(a, a) + cpvdot(a, b) + cpvdot(b, b)) / 6;
        }
    }
    cpVect offset = area > 0 ? cpvmult(first_moment, 1 / area) : cpvzero;
    *center = cpvadd(origin, offset);
    return area > 0 ? cpfmax(second_moment / area - cpvlengthsq(offset), of->thickness * of->thickness / 2) : INFINITY;
}

void write_pose(physics *self, dio_entity entity, cpVect position, double turn) {
    dio_matrix matrix = dio_current_matrix(self->world, dio_parent(self->world, entity));
    const dio_transform *current = dio_get(self->world, entity, self->transform);
    cpTransform parent = flat_matrix(&matrix);
    if (!current || !isnormal(area_scale(parent)))
        return;
    // A parent that leans out of the plane gives the entity's z a part in its x and y.
    cpVect lean = cpvmult(cpv(matrix.columns[2][0], matrix.columns[2][1]), current->position.z);
    dio_vec3 local = deep(cpTransformPoint(cpTransformInverse(parent), cpvsub(position, lean)));
    // An angle that only grew would lose its precision in a long game.
    double turned = current->rotation.z + (area_scale(parent) < 0 ? -turn : turn) / TURN;
    float angle = (float)(turn != 0 ? turned - trunc(turned) : turned) + 0.0F;
    if (cpveql(flat(local), flat(current->position)) && angle == current->rotation.z)
        return;
    dio_transform *transform = dio_edit(self->world, entity, self->transform);
    transform->position = (dio_vec3){local.x, local.y, transform->position.z};
    transform->rotation.z = angle;
}
