// Nothing that a file says is used before it has passed through here.
#include "meshes.h"
#include "model_file.h"

#include <string.h>
#include <xxhash.h>

static const char *inspect_nodes(model_file *file) {
    const file_contents *all = &file->contents;
    for (uint32_t i = 0; i < all->node_count; i++) {
        file_node *node = &all->nodes[i];
        if (node->parent >= (i ? i : 1))
            return "its nodes are not a tree";
        node->pose = pose_of_matrix(node->matrix);
        if (!are_finite(&node->matrix, sizeof node->matrix) || !are_finite(&node->pose, sizeof node->pose))
            return "a node has a number that is not finite";
        dio_word *word =
            *node->name ? dio_dictionary_insert(&file->nodes_by_name, node->name, strlen(node->name)) : NULL;
        if (word && !word->value.number)
            word->value.number = i;
    }
    for (uint32_t i = 0; i < all->piece_count; i++)
        if (all->pieces[i].node >= all->node_count || all->pieces[i].mesh >= all->mesh_count)
            return "a node has a mesh that is not there";
    for (uint32_t i = 0; i < all->scene_count; i++)
        for (uint32_t j = 0; j < all->scenes[i].root_count; j++)
            if (all->scenes[i].roots[j] >= all->node_count)
                return "a scene has a node that is not there";
    return all->node_count && all->main_scene < all->scene_count ? NULL : "it has no scene";
}

static const char *inspect_skin(file_mesh *skinned, uint32_t node_count) {
    if (skinned->joint_count > DIO_MAX_JOINTS)
        return "a mesh is moved by more bones than the limit of 256";
    for (uint32_t i = 0; i < skinned->joint_count; i++) {
        file_joint *joint = &skinned->joints[i];
        if (joint->node >= node_count || !are_finite(&joint->inverse_bind, sizeof joint->inverse_bind))
            return "a skin has a bone that is not there, or a number that is not finite";
        joint->bounds = NO_BOUNDS;
    }
    const dio_mesh *mesh = &skinned->mesh;
    for (size_t i = 0; mesh->joints && i < (size_t)mesh->vertex_count * 4; i++) {
        dio_bounds *bounds = &skinned->joints[mesh->joints[i]].bounds;
        if (((const float *)mesh->weights)[i] > 0)
            *bounds = join_bounds(*bounds, (dio_bounds){mesh->positions[i / 4], mesh->positions[i / 4]});
    }
    return NULL;
}

static const char *inspect_material(const file_contents *all, file_material *whole) {
    dio_material *material = &whole->material;
    for (int role = 0; role < DIO_TEXTURE_ROLES; role++) {
        dio_texture *texture = &material->textures[role];
        if (whole->images[role] > all->image_count)
            return "a material has an image that is not there";
        file_image image = whole->images[role] ? all->images[whole->images[role] - 1] : (file_image){0};
        texture->bytes = image.bytes;
        texture->size = image.size;
        if (texture->path)
            texture->id =
                image.bytes ? XXH3_64bits(image.bytes, image.size) : XXH3_64bits(texture->path, strlen(texture->path));
    }
    float sum = material->color.r + material->color.g + material->color.b + material->color.a + material->metallic +
                material->roughness + material->alpha_cutoff + dio_vec3_dot(material->emissive, material->emissive) +
                material->uv_scale.x + material->uv_scale.y + material->uv_offset.x + material->uv_offset.y;
    return isfinite(sum) ? NULL : "a material has a number that is not finite";
}

static const char *inspect_clip(const file_clip *clip, uint32_t node_count) {
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const file_track *track = &clip->tracks[i];
        if (track->node >= node_count || track->kind >= TRACK_KINDS || !track->key_count)
            return "a clip moves a node that is not there";
        if (!are_finite(track->times, track->key_count * sizeof(float)) ||
            !are_finite(track->values, track->key_count * sizeof(dio_vec4)) ||
            !are_finite(track->cubic_keys, track->key_count * (3 * sizeof(dio_vec4))))
            return "a clip has a number that is not finite";
        for (uint32_t key = 1; key < track->key_count; key++)
            if (track->times[key] < track->times[key - 1])
                return "a clip's keys are out of order";
    }
    return isfinite(clip->length) && clip->length >= 0 ? NULL : "a clip has no length";
}

const char *inspect_model_file(model_file *file) {
    const file_contents *all = &file->contents;
    const char *fault = inspect_nodes(file);
    for (uint32_t i = 0; !fault && i < all->mesh_count; i++) {
        file_mesh *mesh = &all->meshes[i];
        fault = mesh->material < all->material_count ? finish_mesh(&mesh->mesh, mesh->joint_count, &file->arena)
                                                     : "a mesh has a material that is not there";
        fault = fault ? fault : inspect_skin(mesh, all->node_count);
    }
    for (uint32_t i = 0; !fault && i < all->material_count; i++)
        fault = inspect_material(all, &all->materials[i]);
    for (uint32_t i = 0; !fault && i < all->clip_count; i++)
        fault = inspect_clip(&all->clips[i], all->node_count);
    return fault;
}
