// What every contestant shares, so that all do the same work: the components, their values, and the sums that check
// them.
#pragma once

// The peers and the floor get the engine's own arithmetic, inlined, so that the rows compare storage and not sines.
#include "../src/world/matrix_math.h"
#include "trial.h"

#define TIME_STEP 0.25F

// These mirror the declarations in stage.c.
typedef struct place {
    float x, y, z;
} place;

typedef struct velocity {
    float x, y, z;
} velocity;

typedef struct health {
    int32_t points, most;
} health;

typedef struct tint {
    float red, green, blue, alpha;
} tint;

typedef struct bounds {
    float left, bottom, right, top;
} bounds;

typedef struct burning {
    float heat, time;
} burning;

// A unit has these five, 88 bytes in all. A node of a tree has the first three.
static const dio_transform unit_transform = {{1, 2, 3}, {0, 0, 0.125F}, {1, 1, 1}};
static const health unit_health = {70, 100};
static const tint unit_tint = {1, 0.5F, 0.25F, 1};
static const velocity unit_velocity = {4, 5, 6};
static const bounds unit_bounds = {-1, -2, 7, 8};
static const burning fresh_burning = {3, 2};

enum {
    TAG_COUNT = 8, // whose combinations make 256 tables
    TREE_SIZE = 8,
    BATCH_SIZE = 32, // of the handles that `get-many` looks up together
    FEW_IN = 100,    // one in this many is changed in `transform-few`
    NODE_BYTES = sizeof(dio_transform) + sizeof(health) + sizeof(tint) + sizeof(dio_matrix),
};

// A root, three children and four grandchildren. The root's entry means nothing.
static const uint32_t tree_parents[TREE_SIZE] = {0, 0, 1, 1, 0, 4, 0, 6};

static inline double node_sum(const dio_transform *transform, const health *life, const tint *color) {
    return transform->position.y + transform->rotation.z + transform->scale.z + (double)life->points + life->most +
           color->red + color->blue + color->alpha;
}

static inline double extras_sum(const velocity *speed, const bounds *box) {
    return speed->x + speed->z + box->left + box->top;
}

static inline velocity velocity_at(uint32_t index) {
    return (velocity){(float)(index % 7), (float)(index % 5), 1};
}

static inline void move_all(place *__restrict places, const velocity *__restrict speeds, size_t count) {
    for (size_t i = 0; i < count; i++) {
        places[i].x += speeds[i].x * TIME_STEP;
        places[i].y += speeds[i].y * TIME_STEP;
        places[i].z += speeds[i].z * TIME_STEP;
    }
}

static inline double distance_moved(const trial *played) {
    double sum = 0;
    for (uint32_t i = 0; i < played->size; i++)
        sum += velocity_at(i).x + 2 * velocity_at(i).y + 3 * velocity_at(i).z;
    return sum * played->round * TIME_STEP;
}

static inline double places_sum(const place *places, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += places[i].x + 2 * places[i].y + 3 * places[i].z;
    return sum;
}

// A node's transform in a round. Every angle is in use, so that nobody has a shortcut.
static inline dio_transform pose_at(uint32_t index, uint32_t round) {
    float step = (float)((index + round) % 13) / 128;
    return (dio_transform){{(float)round, step, 2}, {step + 0.01F, 0.02F, step / 2 + 0.03F}, {1, 1 + step, 1}};
}

static inline uint32_t batch_after(size_t done, size_t count) {
    return count - done < BATCH_SIZE ? (uint32_t)(count - done) : (uint32_t)BATCH_SIZE;
}

static inline int64_t speeds_in_batch(const void *const *found, uint32_t count) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += (int64_t)((const velocity *)found[i])->x;
    return sum;
}

// Each round changes the next stretch of a shuffled order.
static inline const uint32_t *few_of(const trial *self, const uint32_t *order) {
    return order + (size_t)self->round * (self->size / FEW_IN);
}

static inline void place_matrix(dio_matrix *into, const dio_matrix *parent, const dio_transform *local) {
    compose(into, parent, axes_of(local->rotation, local->scale), local->position);
}

static inline double matrix_sum(const dio_matrix *matrix) {
    double sum = 0;
    for (int i = 0; i < 16; i++)
        sum += (i + 1) * fabs((double)matrix->columns[i / 4][i % 4]);
    return sum;
}

// The values of an entity in `load`.
static inline dio_transform loaded_transform(uint32_t index) {
    return (dio_transform){{(float)(index % 1000) / 2, (float)(index % 777) / 4, 3}, {0, 0, 0.125F}, {1, 1, 2}};
}

// What play does to every entity in `save`, and what is left of that in a checksum.
static inline void play_with(dio_transform *transform, health *life) {
    transform->position.y += 1;
    life->points += 2;
}

enum { PLAYED_SUM = 3 };

static inline health loaded_health(uint32_t index) {
    return (health){(int32_t)(index % 100), 100};
}
