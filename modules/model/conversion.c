// Giving Assimp its files, and taking the nodes and the clips from its scene.
#include "conversion.h"

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct open_file {
    struct aiFile functions; // first, so that Assimp's pointer leads back here
    dio_text bytes;
    size_t at;
} open_file;

static size_t read_items(struct aiFile *handle, char *out, size_t size, size_t count) {
    open_file *file = (open_file *)handle;
    size_t left = size ? (file->bytes.length - file->at) / size : 0;
    count = count < left ? count : left;
    memcpy(out, dio_text_string(&file->bytes) + file->at, size * count);
    file->at += size * count;
    return count;
}

static size_t tell(struct aiFile *handle) {
    return ((open_file *)handle)->at;
}

static size_t size_of(struct aiFile *handle) {
    return ((open_file *)handle)->bytes.length;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    size_t to = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? tell(handle) : size_of(handle));
    if (to > size_of(handle))
        return aiReturn_FAILURE;
    ((open_file *)handle)->at = to;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_for_assimp(struct aiFileIO *files, const char *path, const char *mode) {
    conversion *self = (conversion *)files->UserData;
    dio_text bytes = {0};
    if (strcmp(path, self->path) == 0) {
        bytes = self->bytes;
    } else if (*mode != 'r' || !ask_for_file(self, path, &bytes)) {
        self->absent = self->absent ? self->absent : dio_arena_format(&self->arena, "%s", path);
        return NULL;
    } else if (self->absent && strcmp(dio_path_name(self->absent), dio_path_name(path)) == 0) {
        self->absent = NULL; // it tries several folders
    }
    open_file file = {{.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek}, bytes, 0};
    return dio_arena_copy(&self->arena, &file, sizeof file);
}

static void close_for_assimp(struct aiFileIO *files, struct aiFile *handle) {
    (void)files, (void)handle;
}

dio_matrix converted_matrix(const struct aiMatrix4x4 *m) {
    return (dio_matrix){
        {{m->a1, m->b1, m->c1, 0}, {m->a2, m->b2, m->c2, 0}, {m->a3, m->b3, m->c3, 0}, {m->a4, m->b4, m->c4, 1}}};
}

uint32_t converted_node(conversion *self, const char *name) {
    const dio_word *word = dio_dictionary_find(&self->nodes, name, strlen(name));
    if (!word)
        fail_conversion(self, "it refers to a node '%s' that is not in its tree", name);
    return (uint32_t)word->value.number;
}

static void convert_nodes(conversion *self) {
    DIO_ARRAY(const struct aiNode *) sources = {0};
    DIO_ARRAY(file_node) nodes = {0};
    DIO_ARRAY(file_piece) pieces = {0};
    DIO_PUSH(&sources, &(struct aiNode){.mNumChildren = 1, .mChildren = (struct aiNode **)&self->scene->mRootNode});
    DIO_PUSH(&nodes, (file_node){.name = "", .matrix = IDENTITY});
    for (uint32_t i = 0; i < sources.count; i++) {
        const struct aiNode *source = sources.items[i];
        for (uint32_t j = 0; j < source->mNumMeshes; j++)
            DIO_PUSH(&pieces, (file_piece){i, source->mMeshes[j]});
        for (uint32_t j = 0; j < source->mNumChildren; j++) {
            const struct aiNode *child = source->mChildren[j];
            const char *name = child->mName.data;
            dio_word *word = dio_dictionary_insert(&self->nodes, name, strlen(name));
            word->value.number = word->value.number ? word->value.number : nodes.count;
            name = self->gltf ? gltf_name(gltf_item(self, "nodes", name)) : name;
            DIO_PUSH(&sources, child);
            DIO_PUSH(&nodes,
                     (file_node){.name = name, .parent = i, .matrix = converted_matrix(&child->mTransformation)});
        }
    }
    self->contents.nodes = nodes.items;
    self->contents.node_count = nodes.count;
    self->contents.pieces = pieces.items;
    self->contents.piece_count = pieces.count;
}

static void add_track(conversion *self, file_clip *clip, const struct aiNodeAnim *channel, track_kind kind,
                      double rate) {
    const uint32_t counts[] = {channel->mNumPositionKeys, channel->mNumRotationKeys, channel->mNumScalingKeys};
    if (!counts[kind])
        return;
    file_track track = {.node = converted_node(self, channel->mNodeName.data),
                        .kind = kind,
                        .key_count = counts[kind],
                        .times = dio_arena_allocate(&self->arena, counts[kind] * sizeof(float)),
                        .values = dio_arena_allocate(&self->arena, counts[kind] * sizeof(dio_vec4))};
    for (uint32_t i = 0; i < track.key_count; i++) {
        if (kind == TRACK_ROTATION) {
            const struct aiQuatKey *key = &channel->mRotationKeys[i];
            track.times[i] = (float)(key->mTime / rate);
            track.values[i] = (dio_vec4){key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w};
        } else {
            const struct aiVectorKey *key = &(kind == TRACK_SCALE ? channel->mScalingKeys : channel->mPositionKeys)[i];
            track.times[i] = (float)(key->mTime / rate);
            track.values[i] = (dio_vec4){key->mValue.x, key->mValue.y, key->mValue.z, 0};
        }
    }
    clip->tracks[clip->track_count++] = track;
}

static void convert_clips(conversion *self) {
    enum { USUAL_TICKS_PER_SECOND = 25 };
    file_contents *all = &self->contents;
    all->clip_count = self->scene->mNumAnimations;
    all->clips = dio_arena_allocate(&self->arena, all->clip_count * sizeof *all->clips);
    for (uint32_t i = 0; i < all->clip_count; i++) {
        const struct aiAnimation *source = self->scene->mAnimations[i];
        double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : USUAL_TICKS_PER_SECOND;
        file_clip *clip = &all->clips[i];
        clip->name = source->mName.length ? source->mName.data : dio_arena_format(&self->arena, "clip%u", i + 1);
        clip->length = (float)(source->mDuration / rate);
        clip->tracks = dio_arena_allocate(&self->arena, sizeof(file_track) * TRACK_KINDS * source->mNumChannels);
        for (uint32_t j = 0; j < source->mNumChannels; j++)
            for (track_kind kind = 0; kind < TRACK_KINDS; kind++)
                add_track(self, clip, source->mChannels[j], kind, rate);
    }
    if (self->twinned_clips && all->clip_count != 2 * self->twinned_clips)
        fail_conversion(self, "one of its clips is damaged");
    all->clip_count -= self->twinned_clips;
    for (uint32_t i = 0; self->gltf && i < all->clip_count; i++)
        take_gltf_curves(self, i);
}

void convert_model_file(conversion *self) {
    prepare_gltf(self);
    struct aiFileIO files = {open_for_assimp, close_for_assimp, (char *)self};
    self->scene =
        self->assimp.import(self->path, aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GlobalScale, &files);
    if (!self->scene || !self->scene->mRootNode)
        fail_conversion(self, "%s", self->scene ? "it has no nodes" : self->assimp.error());
    if (self->absent && dio_ends_with(self->absent, ".mtl"))
        self->contents.warning = dio_arena_format(&self->arena, "cannot find its materials, '%s'", self->absent);
    convert_nodes(self);
    convert_meshes(self);
    convert_materials(self);
    convert_clips(self);
    self->contents.scenes = &(file_scene){"", &(uint32_t){0}, 1};
    self->contents.scene_count = 1;
    if (self->gltf)
        take_gltf_scenes(self);
    finish_conversion(self);
}
