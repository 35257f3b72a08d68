// A mesh as solids: each of its triangles, or the hull round them all.
#include "solids.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TRIANGLES = 500000 };
static const uint8_t TRIANGLE_FACES[] = {3, 0, 1, 2, 0};
// Of a mesh's size: how far a corner may be off a face that it belongs to, since both come from floats.
static const double LEVEL = 1e-6;

typedef DIO_ARRAY(vec) corner_list;

static const char *add_triangles(const dio_model *model, dio_arena *arena, solid_list *parts) {
    for (const dio_piece *piece = model->pieces; piece < model->pieces + model->piece_count; piece++)
        for (uint32_t i = 0; piece->mesh->primitive == DIO_TRIANGLES && i + 2 < piece->mesh->index_count; i += 3) {
            vec corners[3];
            for (uint32_t j = 0; j < 3; j++)
                corners[j] = widen(dio_piece_vertex(piece, piece->mesh->indices[i + j]));
            vec a = minus(corners[1], corners[0]), b = minus(corners[2], corners[0]);
            double width = length_of(cross(a, b)) / (length_of(a) + length_of(b) + length_of(minus(a, b)));
            if (parts->count == MOST_TRIANGLES)
                return "has more triangles than the limit of 500,000";
            if (width > 0)
                DIO_PUSH(parts, (solid){dio_arena_copy(arena, corners, sizeof corners), 3, .thickness = width,
                                        .faces = TRIANGLE_FACES});
        }
    return parts->count ? NULL : "has no triangles";
}

// Writes the corners that lie in the facet's plane, in their order round it, after their count.
static void gather_face(const polytope *hull, const struct facet *facet, double tolerance, uint8_t *face) {
    vec middle = NO_VEC, u = any_perpendicular(facet->normal), v = cross(facet->normal, u);
    double angles[MOST_HULL_POINTS];
    uint8_t *corners = face + 1, count = 0;
    for (int i = 0; i < 3; i++)
        middle = moved(middle, hull->points[facet->corners[i]], 1.0 / 3);
    for (int i = 0; i < hull->point_count; i++) {
        vec arm = minus(hull->points[i], middle);
        if (fabs(dot(arm, facet->normal)) > tolerance)
            continue;
        double angle = atan2(dot(arm, v), dot(arm, u));
        int at = count++;
        for (; at && angles[at - 1] > angle; at--) {
            angles[at] = angles[at - 1];
            corners[at] = corners[at - 1];
        }
        angles[at] = angle;
        corners[at] = (uint8_t)i;
    }
    *face = count;
}

static bool is_in_a_face(const uint8_t *faces, const struct facet *facet) {
    for (const uint8_t *face = faces; *face; face += *face + 1)
        if (memchr(face + 1, facet->corners[0], *face) && memchr(face + 1, facet->corners[1], *face) &&
            memchr(face + 1, facet->corners[2], *face))
            return true;
    return false;
}

static solid finish_hull(const polytope *hull, double tolerance, dio_arena *arena) {
    uint8_t faces[MOST_FACETS * (MOST_HULL_POINTS + 1) + 1] = {0}, *end = faces;
    solid made = {.points = dio_arena_copy(arena, hull->points, (size_t)hull->point_count * sizeof(vec)),
                  .count = hull->point_count,
                  .thickness = INFINITY};
    for (const struct facet *facet = hull->facets; facet < hull->facets + hull->facet_count; facet++) {
        if (is_in_a_face(faces, facet))
            continue;
        gather_face(hull, facet, tolerance, end);
        end += *end ? *end + 1 : 0;
    }
    made.faces = dio_arena_copy(arena, faces, (size_t)(end - faces) + 1);
    vec center = bulk_of_solid(&made).center;
    for (const struct facet *facet = hull->facets; facet < hull->facets + hull->facet_count; facet++)
        made.thickness = lesser(made.thickness, facet->height - dot(center, facet->normal));
    return made;
}

static vec farthest_of_cloud(const void *cloud, vec direction) {
    return farthest_of_core(cloud, direction);
}

// The point that adds the most goes first, so that what there is no room for matters least.
static const char *add_hull(const solid *cloud, dio_arena *arena, solid_list *parts) {
    polytope hull;
    vec normal;
    if (!cloud->count || !begin_polytope(&hull, farthest_of_cloud, cloud, &normal))
        return "is a flat mesh, and only a static or a kinematic body can have one";
    double tolerance = LEVEL * diagonal_of(bounds_of_solid(cloud));
    struct facet *neediest;
    do {
        neediest = hull.facets;
        for (int i = 0; i < hull.facet_count; i++)
            neediest = lack_of(&hull, &hull.facets[i]) > lack_of(&hull, neediest) ? &hull.facets[i] : neediest;
    } while (neediest->lack > tolerance && grow_polytope(&hull, neediest->farthest));
    solid made = finish_hull(&hull, tolerance, arena);
    DIO_PUSH(parts, made);
    return NULL;
}

const char *split_mesh(const void *mesh, mesh_source *meshes, dio_arena *arena, solid_list *parts) {
    meshes->used = true;
    const dio_model *model = meshes->models ? dio_model_of_shape(meshes->models, mesh, meshes->entity) : NULL;
    if (!model)
        return meshes->entity ? NO_OWN_MODEL : NULL;
    if (meshes->hollow)
        return add_triangles(model, arena, parts);
    corner_list corners = {0};
    for (const dio_piece *piece = model->pieces; piece < model->pieces + model->piece_count; piece++)
        for (uint32_t i = 0; i < piece->mesh->vertex_count; i++)
            DIO_PUSH(&corners, widen(dio_piece_vertex(piece, i)));
    const char *fault = add_hull(&(solid){.points = corners.items, .count = (int)corners.count}, arena, parts);
    free(corners.items);
    return fault;
}
