// Meshes on the graphics card, each kept under its id for as long as frames go on asking for it.
#pragma once

#include <diorama/models.h>

#include <epoxy/gl.h>

// The locations in solid.vert.
enum { VERTEX_COLOR_INPUT = 4, FIRST_INSTANCE_INPUT = 7, INSTANCE_INPUTS = 6 };

typedef struct loaded_mesh {
    uint64_t id;
    GLuint vertex_array, vertices, indices;
    GLenum mode;
    GLsizei index_count;
    uint32_t idle_frames;
} loaded_mesh;

// Ready to use when zeroed.
typedef struct mesh_cache {
    DIO_ARRAY(loaded_mesh *) all;
    dio_table by_id;
} mesh_cache;

// What quads are instances of: the square from -1 to 1, and the triangle between the origin and the ends of two axes.
extern const dio_mesh unit_square, unit_triangle;

DIO_NEVER_NULL const loaded_mesh *load_mesh(mesh_cache *self, const dio_mesh *mesh);
// Comes after each frame.
void sweep_meshes(mesh_cache *self);
void free_meshes(mesh_cache *self);
