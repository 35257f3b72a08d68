// What the tests of models share.
#pragma once

#include "fixture.h"

#include <diorama/models.h>
#include <diorama/vectors.h>

// A triangle that stands on an arm: its top corner follows the bone Hand, and the others the bone Arm.
typedef struct rig_buffer {
    float positions[9], uvs[6], weights[12];
    uint8_t joints[12];
    uint32_t indices[3];
    float inverse_binds[32], times[2], turns[8], places[6];
} rig_buffer;

extern const rig_buffer rig_bytes;

char *quoted(fixture *test, const char *text);
// The rig's JSON, with the first `from` replaced.
char *rig_with(fixture *test, const char *from, const char *to);
void put_rig(fixture *test);
dio_text rig_as_glb(fixture *test);
void start_with(fixture *test, const char *nodes);
dio_models *service(fixture *test);
const dio_model *model_of(fixture *test, const char *name);
const dio_piece *piece_named(const dio_model *model, const char *name);
void assert_indices(const dio_model *model, dio_primitive primitive, const char *digits);
bool is_stand_in(const dio_model *model);
// Of the rig's triangle, as it is posed.
dio_vec3 top_corner(fixture *test, const char *name);

#define SQUARE                                                                                                         \
    "vertices: [[[0, 0, 0], [0, 0, 0], [0, 1]], [[1, 0, 0], [0, 0, 0], [1, 1]], [[0, 1, 0]], [[1, 1, 0], [0, 0, 0], "  \
    "[1, 0]]]"

#define assert_near(found, x_, y_, z_)                                                                                 \
    assert_float_equal(dio_vec3_length(dio_vec3_subtract(found, (dio_vec3){x_, y_, z_})), 0, 2e-3)

int run_written_mesh_tests(void);
int run_clip_tests(void);
