// Meshes from values of the declared type `mesh`.
#include "materials.h"
#include "meshes.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

int count_mesh_forms(const written_mesh *written) {
    return (dio_string_length(written->source) > 0) + (dio_list_count(written->vertices) > 0) + written->box.given +
           written->sphere.given + written->cylinder.given + written->capsule.given + written->cone.given +
           written->plane.given + written->ramp.given;
}

const char *written_mesh_fault(const written_mesh *written) {
    uint32_t count = dio_list_count(dio_list_count(written->indices) ? written->indices : written->vertices);
    if (count_mesh_forms(written) > 1)
        return "a mesh takes only one out of a source, vertices and a solid";
    if (written->flat && dio_string_length(written->source))
        return "'flat' is for vertices and solids; a file has its own normals";
    if (written->capsule.given && written->capsule.value.y < 2 * written->capsule.value.x)
        return "a capsule must be at least twice as high as its radius";
    switch (written->primitive) {
    case WRITTEN_TRIANGLES: return count % 3 ? "triangles take three vertices or indices each" : NULL;
    case WRITTEN_LINES: return count % 2 ? "lines take two vertices or indices each" : NULL;
    case WRITTEN_LINE_STRIP: return count == 1 ? "a strip of lines takes at least two vertices" : NULL;
    case WRITTEN_POINTS: return NULL;
    default: return count && count < 3 ? "a strip or a fan of triangles takes at least three vertices" : NULL;
    }
}

uint64_t hash_written_mesh(const written_mesh *written) {
    const struct {
        bool given;
        const void *sizes;
        size_t bytes;
    } solids[] = {{written->box.given, &written->box.value, sizeof(dio_vec3)},
                  {written->sphere.given, &written->sphere.value, sizeof(float)},
                  {written->cylinder.given, &written->cylinder.value, sizeof(dio_vec2)},
                  {written->capsule.given, &written->capsule.value, sizeof(dio_vec2)},
                  {written->cone.given, &written->cone.value, sizeof(dio_vec2)},
                  {written->plane.given, &written->plane.value, sizeof(dio_vec2)},
                  {written->ramp.given, &written->ramp.value, sizeof(dio_vec3)}};
    int32_t settings[] = {(int32_t)written->primitive, written->segments, written->flat};
    uint64_t hash = XXH3_64bits(settings, sizeof settings);
    for (size_t i = 0; i < DIO_COUNT(solids); i++)
        hash = XXH3_64bits_withSeed(solids[i].sizes, solids[i].given ? solids[i].bytes : 0, hash);
    hash = XXH3_64bits_withSeed(dio_string_text(written->source), dio_string_length(written->source), hash);
    hash = XXH3_64bits_withSeed(dio_list_items(written->vertices),
                                dio_list_count(written->vertices) * sizeof(written_vertex), hash);
    return XXH3_64bits_withSeed(dio_list_items(written->indices), dio_list_count(written->indices) * sizeof(uint32_t),
                                hash);
}

// Which of the written indices stands at this place of the unrolled list.
static uint32_t unrolled_place(written_primitive primitive, uint32_t place) {
    uint32_t triangle = place / 3, corner = place % 3;
    switch (primitive) {
    case WRITTEN_TRIANGLE_STRIP: return triangle + (triangle % 2 && corner < 2 ? 1 - corner : corner);
    case WRITTEN_TRIANGLE_FAN: return corner ? triangle + corner : 0;
    case WRITTEN_LINE_STRIP: return (place + 1) / 2;
    default: return place;
    }
}

static void unroll(const written_mesh *written, solid *made) {
    const uint32_t *indices = dio_list_count(written->indices) ? dio_list_items(written->indices) : NULL;
    const written_vertex *vertices = dio_list_items(written->vertices);
    uint32_t count = dio_list_count(indices ? written->indices : written->vertices);
    if (written->primitive == WRITTEN_TRIANGLE_STRIP || written->primitive == WRITTEN_TRIANGLE_FAN)
        count = (count - 2) * 3;
    else if (written->primitive == WRITTEN_LINE_STRIP)
        count = (count - 1) * 2;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = unrolled_place(written->primitive, i);
        DIO_PUSH(&made->indices, indices ? indices[place] : place);
    }
    for (uint32_t i = 0; i < dio_list_count(written->vertices); i++)
        DIO_PUSH(&made->vertices, vertices[i]);
}

// Gives each triangle vertices of its own with no normals, which then become the triangle's.
static void separate_faces(solid *made) {
    for (uint32_t i = 0; i < made->indices.count; i++)
        if (made->indices.items[i] >= made->vertices.count)
            return; // for finish_mesh to report
    solid apart = {0};
    for (uint32_t i = 0; i < made->indices.count; i++) {
        DIO_PUSH(&apart.vertices, made->vertices.items[made->indices.items[i]]);
        apart.vertices.items[i].normal = (dio_vec3){0};
        made->indices.items[i] = i;
    }
    free(made->vertices.items);
    made->vertices = apart.vertices;
}

static void split_vertices(const solid *made, dio_mesh *mesh, dio_arena *arena) {
    size_t count = mesh->vertex_count = made->vertices.count;
    dio_vec3 *positions = dio_arena_allocate(arena, count * sizeof *positions);
    dio_vec3 *normals = dio_arena_allocate(arena, count * sizeof *normals);
    dio_vec2 *uvs = dio_arena_allocate(arena, count * sizeof *uvs);
    dio_color *colors = dio_arena_allocate(arena, count * sizeof *colors);
    for (size_t i = 0; i < count; i++) {
        const written_vertex *vertex = &made->vertices.items[i];
        positions[i] = vertex->position;
        normals[i] = vertex->normal;
        uvs[i] = vertex->uv;
        colors[i] = linear_color(vertex->color);
        if (vertex->normal.x != 0 || vertex->normal.y != 0 || vertex->normal.z != 0)
            mesh->normals = normals;
        if (vertex->color.r != 1 || vertex->color.g != 1 || vertex->color.b != 1 || vertex->color.a != 1)
            mesh->colors = colors;
    }
    mesh->positions = positions;
    mesh->uvs = uvs;
    mesh->index_count = made->indices.count;
    mesh->indices =
        mesh->index_count ? dio_arena_copy(arena, made->indices.items, mesh->index_count * sizeof(uint32_t)) : NULL;
}

const char *make_written_mesh(const written_mesh *written, dio_mesh *mesh, dio_arena *arena) {
    const char *fault = written_mesh_fault(written);
    if (fault)
        return fault;
    solid made = {0};
    *mesh = (dio_mesh){0};
    if (dio_list_count(written->vertices)) {
        unroll(written, &made);
        if (written->primitive >= WRITTEN_LINES)
            mesh->primitive = written->primitive == WRITTEN_POINTS ? DIO_POINTS : DIO_LINES;
    } else {
        shape_solid(&made, written);
    }
    if (written->flat && mesh->primitive == DIO_TRIANGLES)
        separate_faces(&made);
    split_vertices(&made, mesh, arena);
    free(made.vertices.items);
    free(made.indices.items);
    return finish_mesh(mesh, 0, arena);
}
