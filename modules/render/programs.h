// The programs that light things. Each is compiled when it is first needed, with only the features that it is asked
// for, since a renderer in software pays for every branch.
#pragma once

#include <diorama/game.h>

#include <epoxy/gl.h>

// The first five are in the order of dio_texture_role.
typedef enum feature {
    WITH_COLOR_MAP = 1 << 0,
    WITH_NORMAL_MAP = 1 << 1,
    WITH_METAL_MAP = 1 << 2,
    WITH_GLOW_MAP = 1 << 3,
    WITH_OCCLUSION_MAP = 1 << 4,
    WITH_SKIN = 1 << 5,
    WITH_SPRITE = 1 << 6,
    WITH_MASK = 1 << 7,
    WITH_EFFECT = 1 << 8,
    WITH_DEPTH_ONLY = 1 << 9,
    WITH_LIGHT = 1 << 10,
    WITH_SUN_SHADOWS = 1 << 11,
    WITH_LAMPS = 1 << 12,
    WITH_LAMP_SHADOWS = 1 << 13,
    WITH_MAPS = 1 << 14,
} feature;

typedef enum program_kind { SOLID_PROGRAM, SKY_PROGRAM, FLAT_SHADOW_PROGRAM, FLAT_LIGHT_PROGRAM } program_kind;

// A material's textures come before these, and those of a game's own shader after.
enum { JOINT_UNIT = 5, LIST_UNIT, SHADOW_UNIT, FIRST_FREE_UNIT, CELLS_A_SIDE = 32 };

typedef struct program {
    GLuint id; // or 0 if the driver refused it
    GLint to_clip, point_size, finish, glow, inputs, parallel;
} program;

// Ready to use when zeroed.
typedef struct program_cache {
    dio_dictionary by_features;
} program_cache;

// A game's own shader, for meshes.
typedef struct own_shader {
    char *path, *text;
    program_cache variants;
} own_shader;

// Makes it the program in use. `own` may be null.
DIO_NEVER_NULL const program *use_variant(program_cache *self, const dio_game *game, program_kind kind,
                                          uint32_t features, own_shader *own);
// Leaves the cache ready to use again.
void free_variants(program_cache *self);

// Fills the buffer, and has the unit read it as a samplerBuffer.
void bind_texels(GLuint unit, GLuint texture, GLuint buffer, const dio_vec4 *texels, uint32_t count);
// A sampler of 0 leaves the texture its own settings.
void bind_texture(GLuint unit, GLuint texture, GLuint sampler);
