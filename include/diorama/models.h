// Meshes, materials and poses, with no display. These need dio_model_module among the game's modules.
//
// What is returned lasts until the game is next stepped, settled or reloaded. Keep what you make of it under its `id`,
// which comes from the contents alone: equal things have one id, through reloads too, and an edited one has another.
#pragma once

#include <diorama/game.h>
#include <diorama/transform.h>

DIO_BEGIN_API

// The service "models". Each reload replaces it, so look it up for each frame.
typedef struct dio_models dio_models;

// Both are zero where there is nothing to hold.
typedef struct dio_bounds {
    dio_vec3 least, most;
} dio_bounds;

// Strips and fans have been unrolled. Triangles wind counter-clockwise.
typedef enum dio_primitive { DIO_TRIANGLES, DIO_LINES, DIO_POINTS } dio_primitive;

// Every number is finite, and every index leads to a vertex. Any array but the positions and the indices may be null.
typedef struct dio_mesh {
    uint64_t id;
    dio_primitive primitive;
    uint32_t vertex_count, index_count; // neither is zero
    const dio_vec3 *positions;
    const dio_vec3 *normals;  // triangles always have them
    const dio_vec4 *tangents; // as in glTF: cross(normal, xyz) * w points up the image. Triangles with uvs have them.
    const dio_vec2 *uvs;      // from the image's top left
    const dio_color *colors;  // linear
    const uint16_t *joints;   // four for each vertex, all less than the piece's joint_count
    const dio_vec4 *weights;  // of those four; they add up to 1
    const uint32_t *indices;
    dio_bounds bounds; // of the positions as they are
} dio_mesh;

typedef enum dio_wrap { DIO_WRAP_REPEAT, DIO_WRAP_CLAMP, DIO_WRAP_MIRROR } dio_wrap;

// An image that is still encoded, and may be broken. With no path there is none.
typedef struct dio_texture {
    uint64_t id;       // of the bytes, or else of the path
    const char *path;  // an asset's; or with `bytes`, a name for messages that ends as a file of that format would
    const void *bytes; // if a model file holds the image
    size_t size;
    dio_wrap wrap_u, wrap_v;
    bool nearest;
} dio_texture;

// Each multiplies the material's number of that name. Colour and emissive images are sRGB, and the others linear.
typedef enum dio_texture_role {
    DIO_TEXTURE_COLOR,
    DIO_TEXTURE_NORMAL,
    DIO_TEXTURE_METALLIC_ROUGHNESS, // in blue and green
    DIO_TEXTURE_EMISSIVE,
    DIO_TEXTURE_OCCLUSION, // in red
    DIO_TEXTURE_ROLES
} dio_texture_role;

typedef enum dio_alpha_mode { DIO_ALPHA_OPAQUE, DIO_ALPHA_MASK, DIO_ALPHA_BLEND } dio_alpha_mode;

typedef struct dio_material {
    uint64_t id; // of all but the name and `color`, which can thus go with each instance
    const char *name;
    dio_color color;   // linear, and not multiplied by its alpha
    dio_vec3 emissive; // linear; it may be over 1
    float metallic, roughness;
    dio_alpha_mode alpha;
    float alpha_cutoff;
    bool double_sided, unlit;
    dio_vec2 uv_scale, uv_offset; // every texture is read at uv * uv_scale + uv_offset
    dio_texture textures[DIO_TEXTURE_ROLES];
} dio_material;

enum { DIO_MAX_JOINTS = 256 };

// A vertex lies, in the entity's space, at matrix * position, or with joints at matrix * sum(weight * joint) *
// position.
typedef struct dio_piece {
    const dio_mesh *mesh;
    const dio_material *material;
    const char *name; // of its node or its part, or ""
    dio_matrix matrix;
    const dio_matrix *joints; // null unless the mesh has joints
    uint32_t joint_count;
    dio_bounds bounds; // in the entity's space
} dio_piece;

typedef struct dio_model {
    const dio_piece *pieces;
    uint32_t piece_count;
    dio_bounds bounds; // in the entity's space
} dio_model;

// The entity's `model` at rest, with its `materials` and without its `hidden-nodes`; null if it has none. Entities
// that have these from one blueprint share the result, and asking again costs one look in a hash table. A missing or
// broken file is logged once, and gives a stand-in.
const dio_model *dio_model_of(dio_models *models, dio_entity entity);
// The same as its `model-animation` has it now. That is made in `arena`; an entity with none costs no more than above.
const dio_model *dio_posed_model(dio_models *models, dio_entity entity, dio_arena *arena);
// The model at rest of one value of the declared type `mesh`, such as a shape may hold.
DIO_NEVER_NULL const dio_model *dio_model_of_mesh(dio_models *models, const void *mesh);
// What a shape's `mesh` stands for: that mesh, or if it is empty the entity's own model, at rest. Null if it has none.
const dio_model *dio_model_of_shape(dio_models *models, const void *mesh, dio_entity entity);

typedef enum dio_name_kind { DIO_CLIP_NAMES, DIO_NODE_NAMES, DIO_MATERIAL_NAMES } dio_name_kind;

// A list of the names that the entity's model has, each once. The name of a part counts as a node's and a material's.
dio_node dio_model_names(dio_models *models, dio_entity entity, dio_name_kind kind, dio_arena *arena);

// These three report a name that the model lacks, unless a stand-in is the reason. They then succeed, with a length of
// zero, the entity's own place, and nothing to play.
bool dio_model_clip_length(dio_models *models, dio_entity entity, const char *clip, float *seconds,
                           dio_diagnostics *diagnostics);
// Where a bone or any other node is in the world now. The scale is left at 1.
bool dio_locate_bone(dio_models *models, dio_entity entity, const char *bone, dio_transform *place,
                     dio_diagnostics *diagnostics);
// Has the entity's `model-animation` fade to a clip. One that is playing goes on, unless `restart`.
bool dio_play_model_clip(dio_models *models, dio_entity entity, const char *clip, bool restart,
                         dio_diagnostics *diagnostics);

// Where a vertex lies in the entity's space.
dio_vec3 dio_piece_vertex(const dio_piece *piece, uint32_t vertex);
// The least bounds that hold these once they are transformed.
dio_bounds dio_transform_bounds(const dio_matrix *matrix, dio_bounds bounds);

DIO_END_API
