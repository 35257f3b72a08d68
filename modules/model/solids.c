// The ready-made solids. Each has the middle of its bounds at the origin.
#include "arithmetic.h"
#include "meshes.h"

static void add_vertex(solid *made, dio_vec3 position, dio_vec3 normal, dio_vec2 uv) {
    DIO_PUSH(&made->vertices, (written_vertex){position, normal, uv, {1, 1, 1, 1}});
}

static void add_triangle(solid *made, uint32_t first, uint32_t second, uint32_t third) {
    DIO_PUSH(&made->indices, first);
    DIO_PUSH(&made->indices, second);
    DIO_PUSH(&made->indices, third);
}

// A face is its corners, counter-clockwise from the bottom left of its image, with `-` for one that it lacks. A corner
// is a digit whose bits say whether it is on the far side in x (1), y (2) and z (4).
static void add_faces(solid *made, dio_vec3 size, const char *const *faces) {
    static const dio_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    for (; *faces; faces++) {
        uint32_t first = made->vertices.count;
        for (int i = 0; i < 4; i++) {
            int corner = (*faces)[i] - '0';
            dio_vec3 position = {size.x / (corner & 1 ? 2.0F : -2.0F), size.y / (corner & 2 ? 2.0F : -2.0F),
                                 size.z / (corner & 4 ? 2.0F : -2.0F)};
            if ((*faces)[i] != '-')
                add_vertex(made, position, (dio_vec3){0}, uvs[i]);
        }
        for (uint32_t last = first + 2; last < made->vertices.count; last++)
            add_triangle(made, first, last - 1, last);
    }
}

// A circle about the y axis. Its normals lean `out` from the axis and `up` along it.
typedef struct ring {
    float radius, y, out, up;
    float v;
} ring;

// Adds a ring, and unless it starts a surface joins it to the one before, which is above it on the outside.
static void add_ring(solid *made, uint32_t sides, ring at, const ring *before) {
    uint32_t first = made->vertices.count, above = first - sides - 1;
    for (uint32_t i = 0; i <= sides; i++) {
        // The seam is at the back, and its two edges are the same points exactly.
        double angle = 2 * M_PI * (i % sides) / sides;
        float x = (float)-sin(angle), z = (float)-cos(angle);
        bool is_cap = at.out == 0 && at.v < 0;
        dio_vec2 uv = {(float)i / (float)sides, at.v};
        if (is_cap)
            uv = at.radius > 0 ? (dio_vec2){(1 + x) / 2, (1 + z * at.up) / 2} : (dio_vec2){0.5F, 0.5F};
        add_vertex(made, (dio_vec3){x * at.radius, at.y, z * at.radius}, (dio_vec3){x * at.out, at.up, z * at.out}, uv);
    }
    for (uint32_t i = 0; before && i < sides; i++) {
        if (at.radius != 0 || before->radius == 0)
            add_triangle(made, above + i, first + i, first + i + 1);
        if (before->radius != 0)
            add_triangle(made, above + i, first + i + 1, above + i + 1);
    }
}

static void add_band(solid *made, uint32_t sides, ring top, ring bottom) {
    add_ring(made, sides, top, NULL);
    add_ring(made, sides, bottom, &top);
}

// A cylinder, or with no radius at the top a cone.
static void add_drum(solid *made, uint32_t sides, float top_radius, dio_vec2 size) {
    float radius = size.x, half = size.y / 2;
    if (top_radius != 0)
        add_band(made, sides, (ring){0, half, 0, 1, -1}, (ring){top_radius, half, 0, 1, -1});
    add_band(made, sides, (ring){top_radius, half, size.y, radius - top_radius, 0},
             (ring){radius, -half, size.y, radius - top_radius, 1});
    add_band(made, sides, (ring){radius, -half, 0, -1, -1}, (ring){0, -half, 0, -1, -1});
}

// Two halves of a sphere, which a capsule has apart.
static void add_pill(solid *made, uint32_t sides, float radius, float height) {
    uint32_t steps = (sides + 3) / 4;
    float reach = height / 2 - radius, quarter = (float)M_PI / 2, length = 2 * (quarter * radius + reach);
    ring before = {0};
    for (uint32_t i = 0; i <= 2 * steps + 1; i++) {
        bool lower = i > steps;
        if (i == steps + 1 && reach == 0)
            continue;
        float angle = quarter * (float)(i - lower) / (float)steps;
        float out = i == 2 * steps + 1 ? 0 : sinf(angle), up = cosf(angle);
        float along = angle * radius + (lower ? 2 * reach : 0);
        ring at = {out * radius, up * radius + (lower ? -reach : reach), out, up, length > 0 ? along / length : 0};
        add_ring(made, sides, at, i ? &before : NULL);
        before = at;
    }
}

void shape_solid(solid *made, const written_mesh *written) {
    static const char *const box[] = {"4576", "1023", "5137", "0462", "6732", "0154", NULL};
    static const char *const ramp[] = {"457-", "10-3", "5137", "0473", "0154", NULL};
    static const char *const plane[] = {"6732", NULL};
    uint32_t sides = written->segments < 3 ? 3 : written->segments > 256 ? 256 : (uint32_t)written->segments;
    if (written->box.given)
        add_faces(made, written->box.value, box);
    else if (written->ramp.given)
        add_faces(made, written->ramp.value, ramp);
    else if (written->plane.given)
        add_faces(made, (dio_vec3){written->plane.value.x, 0, written->plane.value.y}, plane);
    else if (written->sphere.given)
        add_pill(made, sides, written->sphere.value, 2 * written->sphere.value);
    else if (written->capsule.given)
        add_pill(made, sides, written->capsule.value.x, written->capsule.value.y);
    else if (written->cylinder.given)
        add_drum(made, sides, written->cylinder.value.x, written->cylinder.value);
    else if (written->cone.given)
        add_drum(made, sides, 0, written->cone.value);
}
