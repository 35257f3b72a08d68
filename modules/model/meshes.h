// Making meshes that keep the promises of dio_mesh.
#pragma once

#include "declared.h"

#include <diorama/models.h>

// meshes.c

// Checks a mesh whose arrays are as long as its counts say, and gives it what it lacks: normals, tangents, bounds and
// an id. Returns what is wrong with it, or null.
const char *finish_mesh(dio_mesh *mesh, uint32_t joint_count, dio_arena *arena);

// written_meshes.c

// How many of a source, vertices and solids it has.
int count_mesh_forms(const written_mesh *written);
// What is wrong with it as a whole, or null.
const char *written_mesh_fault(const written_mesh *written);
// Equal for two that make the same mesh.
uint64_t hash_written_mesh(const written_mesh *written);
// For one with vertices or a solid. Returns what is wrong with it, or null.
const char *make_written_mesh(const written_mesh *written, dio_mesh *mesh, dio_arena *arena);

// solids.c

typedef struct solid {
    DIO_ARRAY(written_vertex) vertices;
    DIO_ARRAY(uint32_t) indices;
} solid;

// Adds the triangles of the mesh's solid, if it has one.
void shape_solid(solid *made, const written_mesh *written);
