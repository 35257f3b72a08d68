// Assimp's meshes and their skins.
#include "conversion.h"

#include <string.h>

static void convert_faces(conversion *self, const struct aiMesh *source, dio_mesh *mesh) {
    uint32_t corners = source->mNumFaces ? source->mFaces[0].mNumIndices : 0;
    if (corners < 1 || corners > 3)
        fail_conversion(self, "the mesh '%s' has no faces", source->mName.data);
    uint32_t *indices = dio_arena_allocate(&self->arena, sizeof *indices * corners * source->mNumFaces);
    for (const struct aiFace *face = source->mFaces; face < source->mFaces + source->mNumFaces; face++)
        for (uint32_t i = 0; face->mNumIndices == corners && i < corners; i++)
            indices[mesh->index_count++] = face->mIndices[i];
    mesh->primitive = (dio_primitive)(3 - corners);
    mesh->indices = indices;
}

static void convert_vertices(conversion *self, const struct aiMesh *source, dio_mesh *mesh) {
    _Static_assert(sizeof(struct aiVector3D) == sizeof(dio_vec3), "Assimp is built with floats");
    mesh->vertex_count = source->mNumVertices;
    mesh->positions = (const dio_vec3 *)source->mVertices;
    mesh->normals = (const dio_vec3 *)source->mNormals;
    mesh->colors = (const dio_color *)source->mColors[0];
    if (!source->mTextureCoords[0])
        return;
    dio_vec2 *uvs = dio_arena_allocate(&self->arena, mesh->vertex_count * sizeof *uvs);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        uvs[i] = (dio_vec2){source->mTextureCoords[0][i].x, 1 - source->mTextureCoords[0][i].y};
    mesh->uvs = uvs;
    if (!source->mTangents || !source->mBitangents || !source->mNormals)
        return;
    dio_vec4 *tangents = dio_arena_allocate(&self->arena, mesh->vertex_count * sizeof *tangents);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        dio_vec3 right = ((const dio_vec3 *)source->mTangents)[i], up = ((const dio_vec3 *)source->mBitangents)[i];
        tangents[i] = (dio_vec4){right.x, right.y, right.z,
                                 dio_vec3_dot(dio_vec3_cross(mesh->normals[i], right), up) < 0 ? -1 : 1};
    }
    mesh->tangents = tangents;
}

// A vertex keeps its four heaviest.
static void add_influence(uint16_t *joints, float *weights, uint32_t joint, float weight) {
    int lightest = 0;
    for (int i = 1; i < 4; i++)
        lightest = weights[i] < weights[lightest] ? i : lightest;
    if (weight > weights[lightest]) {
        joints[lightest] = (uint16_t)joint;
        weights[lightest] = weight;
    }
}

// Only the bones that move this mesh become its joints.
static void convert_skin(conversion *self, const struct aiMesh *source, file_mesh *made) {
    size_t count = source->mNumVertices;
    uint16_t *joints = dio_arena_allocate(&self->arena, count * 4 * sizeof *joints);
    float *weights = dio_arena_allocate(&self->arena, count * 4 * sizeof *weights);
    made->joints = dio_arena_allocate(&self->arena, ((size_t)source->mNumBones + 1) * sizeof *made->joints);
    for (uint32_t i = 0; i < source->mNumBones; i++) {
        const struct aiBone *bone = source->mBones[i];
        bool used = false;
        for (uint32_t j = 0; j < bone->mNumWeights; j++) {
            size_t vertex = bone->mWeights[j].mVertexId;
            if (vertex >= count)
                fail_conversion(self, "a bone moves a vertex that is not there");
            add_influence(joints + vertex * 4, weights + vertex * 4, made->joint_count, bone->mWeights[j].mWeight);
            used |= bone->mWeights[j].mWeight > 0;
        }
        if (used)
            made->joints[made->joint_count++] = (file_joint){.node = converted_node(self, bone->mName.data),
                                                             .inverse_bind = converted_matrix(&bone->mOffsetMatrix)};
    }
    uint32_t still = made->joint_count; // the joint for vertices that no bone moves
    for (size_t i = 0; i < count * 4; i += 4) {
        if (weights[i] == 0) {
            add_influence(joints + i, weights + i, still, 1);
            made->joints[still] = (file_joint){.inverse_bind = IDENTITY};
            made->joint_count = still + 1;
        }
        float sum = weights[i] + weights[i + 1] + weights[i + 2] + weights[i + 3];
        for (size_t j = i; j < i + 4; j++)
            weights[j] /= sum;
    }
    made->mesh.joints = joints;
    made->mesh.weights = (const dio_vec4 *)weights;
}

static const void *at_corners(conversion *self, const dio_mesh *mesh, const void *items, size_t size) {
    if (!items)
        return NULL;
    char *corners = dio_arena_allocate(&self->arena, mesh->index_count * size);
    for (size_t i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count)
            fail_conversion(self, "a face has a vertex that is not there");
        memcpy(corners + i * size, (const char *)items + mesh->indices[i] * size, size);
    }
    return corners;
}

// glTF wants a mesh with no normals to be lit flat, which it is once no two triangles share a vertex.
static void part_triangles(conversion *self, dio_mesh *mesh) {
    mesh->positions = at_corners(self, mesh, mesh->positions, sizeof(dio_vec3));
    mesh->uvs = at_corners(self, mesh, mesh->uvs, sizeof(dio_vec2));
    mesh->colors = at_corners(self, mesh, mesh->colors, sizeof(dio_color));
    mesh->joints = at_corners(self, mesh, mesh->joints, 4 * sizeof(uint16_t));
    mesh->weights = at_corners(self, mesh, mesh->weights, sizeof(dio_vec4));
    uint32_t *indices = dio_arena_allocate(&self->arena, mesh->index_count * sizeof *indices);
    for (uint32_t i = 0; i < mesh->index_count; i++)
        indices[i] = i;
    mesh->indices = indices;
    mesh->vertex_count = mesh->index_count;
}

void convert_meshes(conversion *self) {
    file_contents *all = &self->contents;
    all->mesh_count = self->scene->mNumMeshes;
    all->meshes = dio_arena_allocate(&self->arena, all->mesh_count * sizeof *all->meshes);
    for (uint32_t i = 0; i < all->mesh_count; i++) {
        const struct aiMesh *source = self->scene->mMeshes[i];
        all->meshes[i].material = source->mMaterialIndex;
        convert_faces(self, source, &all->meshes[i].mesh);
        convert_vertices(self, source, &all->meshes[i].mesh);
        if (source->mNumBones)
            convert_skin(self, source, &all->meshes[i]);
        if (self->gltf && !source->mNormals && all->meshes[i].mesh.primitive == DIO_TRIANGLES)
            part_triangles(self, &all->meshes[i].mesh);
    }
}
