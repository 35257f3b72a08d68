// Drawing solids. Each pass leaves out what its frustum does not hold, and draws what looks alike in one call.
#pragma once

#include "painter.h"
#include "programs.h"
#include "solids.h"

typedef enum pass_kind {
    SHADOW_PASS,
    OPAQUE_PASS,
    CORE_PASS, // the depth of those parts of quads that hide what is behind them
    BLENDED_PASS,
} pass_kind;

typedef struct pass {
    pass_kind kind;
    dio_matrix to_clip;
    bool endless;      // it takes in what is nearer than its near plane, as the sun's shadows must
    uint32_t features; // of the lights
    float point_size;
} pass;

typedef struct pass_report {
    uint32_t calls, meshes, quads;
} pass_report;

enum { WRAPS = DIO_WRAP_MIRROR + 1 };

// Ready to use when zeroed, but for the first two members.
typedef struct solid_painter {
    const dio_game *game;
    const quad_painter *quads; // for its samplers
    program_cache programs;
    mesh_cache meshes;
    GLuint instances, joint_buffer, joint_texture, no_vertices;
    GLuint samplers[2][WRAPS][WRAPS]; // by `nearest` and the wraps
    DIO_ARRAY(struct turn) turns, spare;
    DIO_ARRAY(uint32_t) starts;
    DIO_ARRAY(instance) batch;
} solid_painter;

// Comes before the list's passes.
void prepare_solids(solid_painter *self, const solid_list *solids);
// Draws into the viewport of the bound framebuffer.
pass_report paint_pass(solid_painter *self, const solid_list *solids, const pass *wanted);
// Runs the program in use over the whole viewport.
void cover_viewport(solid_painter *self);
void close_solid_painter(solid_painter *self);
