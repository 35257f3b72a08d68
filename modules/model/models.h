// The module's state, which is only caches: all that play depends on is in components.
#pragma once

#include "declared.h"
#include "model_file.h"

#include <diorama/module.h>
#include <diorama/query.h>

// A mesh made from a written value, which every equal value shares.
typedef struct shared_mesh {
    dio_mesh mesh;
    uint64_t key;
    uint32_t users;
    dio_arena arena;
} shared_mesh;

typedef struct assembled_part {
    const model_file *file; // or null
    shared_mesh *mesh;      // or null
    dio_matrix matrix;      // from the file's or the mesh's space to the entity's
    uint32_t first_piece, piece_count;
} assembled_part;

// What a piece is made of, beyond what dio_piece shows.
typedef struct piece_origin {
    dio_material material;
    const file_mesh *mesh; // or null
    uint32_t node;
} piece_origin;

// The components that decide what an entity's model is. Their handles are copied on write, so for as long as an
// assembly holds them, equal handles mean equal values.
typedef struct model_values {
    dio_list parts;
    dio_map materials;
    dio_list hidden;
} model_values;

typedef struct assembly {
    dio_model model; // at rest
    model_values values;
    assembled_part *parts;
    uint32_t part_count;
    DIO_ARRAY(dio_piece) pieces;
    DIO_ARRAY(piece_origin) origins; // one for each piece
    dio_arena joints;
    bool has_stand_in; // so names that it lacks may well be right
    uint64_t key;
    bool in_use;
} assembly;

struct dio_models {
    dio_game *game;
    dio_world *world;
    const dio_component *model, *materials, *hidden, *animation, *attachment, *transform;
    dio_query *modelled, *animated, *attached;
    dio_observer *new_attachments;
    dio_dictionary files, former_files; // by path; the former are from before a reload, and may be out of date
    dio_table meshes, assemblies;       // by their keys
    DIO_ARRAY(assembly *) assembled;
    uint32_t sweep_at;         // how many assemblies there may be before those not in use are dropped
    dio_dictionary node_maps;  // for a pair of files, the second's node for each of the first's
    dio_dictionary complaints; // what has been said already
    bool validating;           // complaints are then reported with their places, and not logged
    dio_arena memory, scratch;
};

// module.c

// Logs a warning unless it has been given before.
DIO_PRINTF(2) void complain_of_model(dio_models *self, const char *format, ...);

// files.c

// What an asset's path, with or without `#Name`, stands for.
typedef struct file_choice {
    const model_file *file;
    const uint32_t *roots;
    uint32_t root_count;
    bool is_node;        // and not a scene
    const char *problem; // a whole message in the scratch arena, or null
    bool unusable;       // that is why a stand-in is needed
    dio_suggestion nearest;
} file_choice;

file_choice choose_from_file(dio_models *self, const char *path);
// The node's index, or 0 if there is none of that name.
uint32_t file_node_named(const model_file *file, const char *name);
void inherit_model_files(dio_models *self, const dio_models *former);
void release_model_files(dio_models *self);

// assembly.c

assembly *assemble_model(dio_models *self, const written_part *parts, uint32_t count, model_values values);
void free_assembly(dio_models *self, assembly *made);

// cache.c

// Null if the entity has no model.
assembly *assembly_of(dio_models *self, dio_entity entity);
// Drops what no entity uses, if enough has piled up.
void sweep_assemblies(dio_models *self);

// poses.c

// The matrix of each of the file's nodes in the file's space. `animation` may be null for the pose at rest.
dio_matrix *pose_file_nodes(dio_models *self, const assembly *made, const model_file *file,
                            const model_animation *animation, dio_arena *arena);
// Sets the matrices, joints and bounds of one part's pieces, which `pieces` has at the same places as the assembly.
void place_part_pieces(const assembly *made, const assembled_part *part, const dio_matrix *nodes, dio_piece *pieces,
                       dio_arena *arena);
dio_model model_of_pieces(const dio_piece *pieces, uint32_t count);

// clips.c

typedef struct found_clip {
    const model_file *file;
    const file_clip *clip; // null if there is none
} found_clip;

// Looks in the model's files and then in the animation's source. An empty name is the first clip.
found_clip find_model_clip(dio_models *self, const assembly *made, const model_animation *animation, const char *name);
const file_clip *file_clip_named(const model_file *file, const char *name);
// Whether a clip that is not found is certainly a mistake.
bool are_clips_known(dio_models *self, const assembly *made, const model_animation *animation);
// For indices up to and including the number of parts. Null where there is no file.
const model_file *clip_file(dio_models *self, const assembly *made, const model_animation *animation, uint32_t index);

// names.c

// Whether the model has this name; if not, the suggestion says what is nearest. `animation` may be null.
bool has_model_name(dio_models *self, const assembly *made, const model_animation *animation, dio_name_kind kind,
                    dio_suggestion *name);
// As assembly_of, but it reports an entity that has no model.
const assembly *require_assembly(dio_models *self, dio_entity entity, dio_diagnostics *diagnostics);

typedef struct missing_name {
    dio_name_kind kind;
    const char *name;
    const dio_subject *subject; // whose `property` holds it, or null
    const char *property;
    bool harmless;
} missing_name;

void report_model_name(dio_models *self, const assembly *made, const model_animation *animation, missing_name missing,
                       dio_diagnostics *diagnostics);

// playback.c

void advance_model_clips(dio_models *self);

// bones.c

// The first part whose file has a node of this name, or null.
const assembled_part *part_with_bone(const assembly *made, const char *name);
void follow_bone(dio_models *self, dio_entity entity);

// checks.c

void validate_model(void *state, const dio_subject *subject, dio_diagnostics *diagnostics);
