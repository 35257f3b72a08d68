// The work of the importer's process: from Assimp's scene to a file's contents. The process ends soon after, so nothing
// here is freed.
#pragma once

#include "model_file.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

typedef struct assimp_functions {
    __typeof__(aiImportFileEx) *import;
    __typeof__(aiGetErrorString) *error;
    __typeof__(aiGetMaterialFloatArray) *floats;
    __typeof__(aiGetMaterialIntegerArray) *integers;
    __typeof__(aiGetMaterialString) *string;
} assimp_functions;

typedef struct conversion {
    assimp_functions assimp;
    int socket;
    const char *path;
    dio_text bytes;         // of that file, as Assimp is to see it
    const dio_node *gltf;   // its JSON as written, if it is glTF
    uint32_t twinned_clips; // how many of Assimp's clips, at the end, only carry the slopes of the others
    const char *absent;     // the first side file that was asked for in vain
    const struct aiScene *scene;
    dio_dictionary nodes; // by Assimp's names for them
    file_contents contents;
    dio_arena arena;
} conversion;

// importer.c

// Asks the game's process for a file of its sources, or with no `bytes` whether it is there.
bool ask_for_file(conversion *self, const char *path, dio_text *bytes);
// Sends the contents and ends the process.
_Noreturn void finish_conversion(conversion *self);
_Noreturn DIO_PRINTF(2) void fail_conversion(conversion *self, const char *format, ...);

// conversion.c

_Noreturn void convert_model_file(conversion *self);
// The index of the node that Assimp has this name for.
uint32_t converted_node(conversion *self, const char *name);
dio_matrix converted_matrix(const struct aiMatrix4x4 *matrix);

// convert_meshes.c and convert_materials.c

void convert_meshes(conversion *self);
void convert_materials(conversion *self);

// gltf.c

// If the file is glTF, rewrites it so that Assimp keeps all of its nodes, and names each node and material by its
// index.
void prepare_gltf(conversion *self);
// The item of one of the JSON's lists that Assimp has this name for, or null.
const dio_node *gltf_item(const conversion *self, const char *list, const char *name);
// Its `name`, or "".
const char *gltf_name(const dio_node *item);
void take_gltf_scenes(conversion *self);
// In the clip at `index`, finds the tracks whose keys are not joined by straight lines.
void take_gltf_curves(conversion *self, uint32_t index);
// What extensions add to the material.
void take_gltf_material(const dio_node *item, dio_material *material);
