// What a model file holds, in one form for every format.
#pragma once

#include "arithmetic.h"

typedef struct file_node {
    const char *name;
    uint32_t parent; // which comes before it; node 0 is the root, and its own parent
    dio_matrix matrix;
    node_pose pose; // the same as `matrix`
} file_node;

typedef struct file_joint {
    uint32_t node;
    dio_matrix inverse_bind;
    dio_bounds bounds; // of the vertices that it moves
} file_joint;

typedef struct file_mesh {
    dio_mesh mesh;
    uint32_t material, joint_count;
    file_joint *joints;
} file_mesh;

// A mesh at a node.
typedef struct file_piece {
    uint32_t node, mesh;
} file_piece;

typedef struct file_scene {
    const char *name;
    uint32_t *roots, root_count;
} file_scene;

typedef enum track_kind { TRACK_POSITION, TRACK_ROTATION, TRACK_SCALE, TRACK_KINDS } track_kind;

typedef struct file_track {
    uint32_t node, kind, key_count;
    bool stepped;
    float *times; // in seconds, never falling
    dio_vec4 *values;
    dio_vec4 *cubic_keys; // null, or three for each key: the slope into it, its value, and the slope out of it
} file_track;

typedef struct file_clip {
    const char *name;
    float length;
    uint32_t track_count;
    file_track *tracks;
} file_clip;

// The bytes of an image that textures share.
typedef struct file_image {
    const char *bytes;
    uint32_t size;
} file_image;

typedef struct file_material {
    dio_material material;
    uint32_t images[DIO_TEXTURE_ROLES]; // for each texture, one more than its image's index, or 0
} file_material;

typedef struct file_contents {
    const char *fault;   // if it could not be read; it then holds nothing else
    const char *warning; // about a side file, or null
    file_node *nodes;
    file_mesh *meshes;
    file_piece *pieces;
    file_material *materials;
    file_image *images;
    file_scene *scenes;
    file_clip *clips;
    uint32_t node_count, mesh_count, piece_count, material_count, image_count, scene_count, clip_count;
    uint32_t main_scene;
} file_contents;

// A file that the import asked for, and what it found.
typedef struct file_input {
    const char *path;
    bool only_probed;
    uint64_t hash; // zero if it was not there
} file_input;

// Outlives a reload that changes none of its inputs.
typedef struct model_file {
    file_contents contents;
    dio_dictionary nodes_by_name; // the first of each name
    DIO_ARRAY(file_input) inputs;
    dio_text message; // what the importer sent, in which the contents lie
    dio_arena arena;
    uint32_t users;
    bool missing;
} model_file;

// importer.c

// Has Assimp read the file. What comes of it is yet to be checked.
void import_model_file(dio_game *game, const char *path, model_file *file);
bool inputs_are_unchanged(dio_game *game, const model_file *file);

// parcel.c

void pack_file_contents(file_contents *contents, dio_text *out);
// The contents point into the parcel. Returns false if it is not whole.
bool unpack_file_contents(dio_text *parcel, file_contents *contents);

// inspection.c

// Checks every index and number, and works out what follows from them. Returns what is wrong, or null.
const char *inspect_model_file(model_file *file);

// mesh_files.c

bool is_mesh_file(const char *path);
void read_mesh_file(dio_game *game, const char *path, model_file *file);
// The first error, to go inside another message.
const char *first_fault_as_text(const dio_diagnostics *faults, dio_arena *arena);
