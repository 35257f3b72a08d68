// A file's contents as bytes, to pass from the importer's process to the game's. One walk serves both ends: each struct
// goes as it is, followed by what it points to, and the receiver aims the pointers at what it has received.
#include "model_file.h"

#include <string.h>

enum { ALIGNMENT = 8 };

typedef struct parcel {
    dio_text *bytes;
    size_t taken;
    bool receiving, broken;
} parcel;

// Returns where the items are now, which is null if there are none.
static void *pass(parcel *self, const void *items, size_t count, size_t size) {
    size_t length = items ? count * size : 0, padding = -length % ALIGNMENT;
    if (!length)
        return NULL;
    if (!self->receiving) {
        dio_text_append(self->bytes, items, length);
        dio_text_append(self->bytes, (char[ALIGNMENT]){0}, padding);
        return (void *)items;
    }
    self->broken |= length + padding > self->bytes->length - self->taken;
    if (self->broken)
        return NULL;
    self->taken += length + padding;
    return self->bytes->bytes + self->taken - length - padding;
}

// For an array that is never null unless it is empty.
static void *pass_counted(parcel *self, const void *items, uint32_t *count, size_t size) {
    void *passed = pass(self, items, *count, size);
    *count = passed ? *count : 0;
    return passed;
}

static const char *pass_text(parcel *self, const char *text) {
    if (!text)
        return NULL;
    // The parcel itself is terminated.
    size_t length = strlen(self->receiving ? self->bytes->bytes + self->taken : text);
    return pass(self, text, length + 1, 1);
}

static const char *pass_name(parcel *self, const char *name) {
    name = pass_text(self, name);
    return name && dio_utf8_valid_length(name, strlen(name)) == strlen(name) ? name : "";
}

static void pass_mesh(parcel *self, file_mesh *whole) {
    dio_mesh *mesh = &whole->mesh;
    mesh->positions = pass(self, mesh->positions, mesh->vertex_count, sizeof(dio_vec3));
    mesh->normals = pass(self, mesh->normals, mesh->vertex_count, sizeof(dio_vec3));
    mesh->tangents = pass(self, mesh->tangents, mesh->vertex_count, sizeof(dio_vec4));
    mesh->uvs = pass(self, mesh->uvs, mesh->vertex_count, sizeof(dio_vec2));
    mesh->colors = pass(self, mesh->colors, mesh->vertex_count, sizeof(dio_color));
    mesh->joints = pass(self, mesh->joints, mesh->vertex_count, 4 * sizeof(uint16_t));
    mesh->weights = pass(self, mesh->weights, mesh->vertex_count, sizeof(dio_vec4));
    mesh->indices = pass(self, mesh->indices, mesh->index_count, sizeof(uint32_t));
    whole->joints = pass_counted(self, whole->joints, &whole->joint_count, sizeof(file_joint));
}

static void pass_clip(parcel *self, file_clip *clip) {
    clip->name = pass_name(self, clip->name);
    clip->tracks = pass_counted(self, clip->tracks, &clip->track_count, sizeof(file_track));
    for (uint32_t i = 0; i < clip->track_count; i++) {
        file_track *track = &clip->tracks[i];
        track->times = pass_counted(self, track->times, &track->key_count, sizeof(float));
        track->values = pass_counted(self, track->values, &track->key_count, sizeof(dio_vec4));
        track->cubic_keys = pass(self, track->cubic_keys, track->key_count, 3 * sizeof(dio_vec4));
    }
}

static void pass_material(parcel *self, dio_material *material) {
    material->name = pass_name(self, material->name);
    for (int role = 0; role < DIO_TEXTURE_ROLES; role++)
        material->textures[role].path = pass_text(self, material->textures[role].path);
}

static void pass_contents(parcel *self, file_contents *all) {
    all->fault = pass_text(self, all->fault);
    all->warning = pass_text(self, all->warning);
    all->nodes = pass_counted(self, all->nodes, &all->node_count, sizeof(file_node));
    all->meshes = pass_counted(self, all->meshes, &all->mesh_count, sizeof(file_mesh));
    all->pieces = pass_counted(self, all->pieces, &all->piece_count, sizeof(file_piece));
    all->materials = pass_counted(self, all->materials, &all->material_count, sizeof(file_material));
    all->images = pass_counted(self, all->images, &all->image_count, sizeof(file_image));
    all->scenes = pass_counted(self, all->scenes, &all->scene_count, sizeof(file_scene));
    all->clips = pass_counted(self, all->clips, &all->clip_count, sizeof(file_clip));
    for (uint32_t i = 0; i < all->node_count; i++)
        all->nodes[i].name = pass_name(self, all->nodes[i].name);
    for (uint32_t i = 0; i < all->mesh_count; i++)
        pass_mesh(self, &all->meshes[i]);
    for (uint32_t i = 0; i < all->material_count; i++)
        pass_material(self, &all->materials[i].material);
    for (uint32_t i = 0; i < all->image_count; i++)
        all->images[i].bytes = pass_counted(self, all->images[i].bytes, &all->images[i].size, 1);
    for (uint32_t i = 0; i < all->scene_count; i++) {
        file_scene *scene = &all->scenes[i];
        scene->name = pass_name(self, scene->name);
        scene->roots = pass_counted(self, scene->roots, &scene->root_count, sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < all->clip_count; i++)
        pass_clip(self, &all->clips[i]);
}

void pack_file_contents(file_contents *contents, dio_text *out) {
    parcel self = {.bytes = out};
    pass(&self, contents, 1, sizeof *contents);
    pass_contents(&self, contents);
}

bool unpack_file_contents(dio_text *bytes, file_contents *contents) {
    parcel self = {.bytes = bytes, .receiving = true};
    file_contents *received = pass(&self, contents, 1, sizeof *contents);
    if (received)
        pass_contents(&self, received);
    if (!received || self.broken)
        return false;
    *contents = *received;
    return true;
}
