#include "meshes.h"

#include "shader.h"

#include <stdlib.h>

enum { MOST_IDLE_FRAMES = 600 };

static const dio_vec3 facing_out[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
static const dio_vec2 square_places[] = {{0, 1}, {1, 1}, {0, 0}, {1, 0}};
static const uint32_t square_indices[] = {0, 1, 2, 2, 1, 3};

const dio_mesh unit_square = {.id = 1,
                              .vertex_count = 4,
                              .index_count = 6,
                              .positions = (const dio_vec3[]){{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}},
                              .normals = facing_out,
                              .uvs = square_places,
                              .indices = square_indices,
                              .bounds = {{-1, -1, 0}, {1, 1, 0}}};
const dio_mesh unit_triangle = {.id = 2,
                                .vertex_count = 3,
                                .index_count = 3,
                                .positions = (const dio_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                .normals = facing_out,
                                .uvs = square_places,
                                .indices = square_indices,
                                .bounds = {{0, 0, 0}, {1, 1, 0}}};

// The arrays follow each other in one buffer.
static void upload_vertices(const dio_mesh *mesh) {
    const struct {
        const void *values;
        GLint count;
        GLenum type;
        size_t size;
    } inputs[] = {
        {mesh->positions, 3, GL_FLOAT, sizeof(dio_vec3)}, {mesh->normals, 3, GL_FLOAT, sizeof(dio_vec3)},
        {mesh->uvs, 2, GL_FLOAT, sizeof(dio_vec2)},       {mesh->tangents, 4, GL_FLOAT, sizeof(dio_vec4)},
        {mesh->colors, 4, GL_FLOAT, sizeof(dio_color)},   {mesh->joints, 4, GL_UNSIGNED_SHORT, sizeof(uint16_t[4])},
        {mesh->weights, 4, GL_FLOAT, sizeof(dio_vec4)},
    };
    size_t total = 0, offset = 0;
    for (size_t i = 0; i < DIO_COUNT(inputs); i++)
        total += inputs[i].values ? inputs[i].size * mesh->vertex_count : 0;
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)total, NULL, GL_STATIC_DRAW);
    for (GLuint i = 0; i < DIO_COUNT(inputs); i++) {
        if (!inputs[i].values)
            continue;
        size_t size = inputs[i].size * mesh->vertex_count;
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)size, inputs[i].values);
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, inputs[i].count, inputs[i].type, false, 0, as_offset(offset));
        offset += size;
    }
}

static loaded_mesh *upload_mesh(const dio_mesh *mesh) {
    static const GLenum modes[] = {[DIO_TRIANGLES] = GL_TRIANGLES, [DIO_LINES] = GL_LINES, [DIO_POINTS] = GL_POINTS};
    loaded_mesh *made = dio_allocate(sizeof *made);
    *made = (loaded_mesh){.id = mesh->id, .mode = modes[mesh->primitive], .index_count = (GLsizei)mesh->index_count};
    glGenVertexArrays(1, &made->vertex_array);
    glGenBuffers(1, &made->vertices);
    glGenBuffers(1, &made->indices);
    glBindVertexArray(made->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, made->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof *mesh->indices), mesh->indices,
                 GL_STATIC_DRAW);
    upload_vertices(mesh);
    for (GLuint i = FIRST_INSTANCE_INPUT; i < FIRST_INSTANCE_INPUT + INSTANCE_INPUTS; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    return made;
}

const loaded_mesh *load_mesh(mesh_cache *self, const dio_mesh *mesh) {
    dio_slot *slot = dio_table_insert(&self->by_id, mesh->id % UINT64_MAX);
    if (!slot->pointer) {
        slot->pointer = upload_mesh(mesh);
        DIO_PUSH(&self->all, slot->pointer);
    }
    loaded_mesh *found = slot->pointer;
    found->idle_frames = 0;
    return found;
}

static void free_mesh(loaded_mesh *old) {
    glDeleteVertexArrays(1, &old->vertex_array);
    glDeleteBuffers(1, &old->vertices);
    glDeleteBuffers(1, &old->indices);
    free(old);
}

void sweep_meshes(mesh_cache *self) {
    for (uint32_t i = self->all.count; i--;) {
        loaded_mesh *mesh = self->all.items[i];
        if (mesh->idle_frames++ < MOST_IDLE_FRAMES)
            continue;
        dio_table_remove(&self->by_id, mesh->id % UINT64_MAX);
        self->all.items[i] = self->all.items[--self->all.count];
        free_mesh(mesh);
    }
}

void free_meshes(mesh_cache *self) {
    for (uint32_t i = 0; i < self->all.count; i++)
        free_mesh(self->all.items[i]);
    free(self->all.items);
    dio_table_free(&self->by_id);
}
