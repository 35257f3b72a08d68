// Keeping world matrices up to date. The trees below what has moved are walked parents first, and queued; each full
// queue has its rotations worked out side by side, in vector registers, and is then multiplied down in order.
#include "hierarchy.h"
#include "matrix_math.h"

#include <stdlib.h>

enum { QUEUE_SIZE = 64 };

typedef struct queue {
    float rotations[3][QUEUE_SIZE], scales[3][QUEUE_SIZE], axes[9][QUEUE_SIZE];
    const dio_transform *transforms[QUEUE_SIZE];
    uint32_t slots[QUEUE_SIZE], parents[QUEUE_SIZE];
    uint32_t count;
    dio_matrix *matrices;
} queue;

static inline __attribute__((always_inline)) void drain_at_any_width(queue *jobs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const dio_transform *transform = jobs->transforms[i];
        jobs->rotations[0][i] = transform->rotation.x;
        jobs->rotations[1][i] = transform->rotation.y;
        jobs->rotations[2][i] = transform->rotation.z;
        jobs->scales[0][i] = transform->scale.x;
        jobs->scales[1][i] = transform->scale.y;
        jobs->scales[2][i] = transform->scale.z;
    }
    float(*out)[QUEUE_SIZE] = jobs->axes;
    for (size_t i = 0; i < count; i++) {
        axes local = axes_of((dio_vec3){jobs->rotations[0][i], jobs->rotations[1][i], jobs->rotations[2][i]},
                             (dio_vec3){jobs->scales[0][i], jobs->scales[1][i], jobs->scales[2][i]});
        out[0][i] = local.x.x, out[1][i] = local.x.y, out[2][i] = local.x.z;
        out[3][i] = local.y.x, out[4][i] = local.y.y, out[5][i] = local.y.z;
        out[6][i] = local.z.x, out[7][i] = local.z.y, out[8][i] = local.z.z;
    }
    dio_matrix *matrices = jobs->matrices;
    for (size_t i = 0; i < count; i++) {
        axes local = {
            {out[0][i], out[1][i], out[2][i]}, {out[3][i], out[4][i], out[5][i]}, {out[6][i], out[7][i], out[8][i]}};
        compose(&matrices[jobs->slots[i]], &matrices[jobs->parents[i]], local, jobs->transforms[i]->position);
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void drain_with_avx2(queue *jobs, size_t count) {
    drain_at_any_width(jobs, count);
}
#endif

static void drain(queue *jobs, size_t count) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        drain_with_avx2(jobs, count);
        return;
    }
#endif
    drain_at_any_width(jobs, count);
}

// `above` is the slot whose matrix the root's is relative to. What a job needs is fetched while it waits in the queue.
static void queue_tree(const dio_world *world, queue *jobs, uint32_t root, uint32_t above) {
    const links *all = world->links;
    const uint64_t *records = world->records;
    const dio_matrix *matrices = world->matrices;
    char *const *cells = cells_of(world, world->transform);
    size_t count = jobs->count;
    prefetch(&matrices[above]);
    for (uint32_t slot = root; slot; slot = next_slot(all, root, slot)) {
        const dio_transform *stored = (const dio_transform *)cells[record_table(records[slot])];
        if (!stored && !all[slot].first_child)
            continue;
        const dio_transform *transform = stored ? stored + record_row(records[slot]) : &identity_transform;
        prefetch(transform);
        prefetch(&transform->scale.z);
        prefetch_to_write(&matrices[slot]);
        jobs->transforms[count] = transform;
        jobs->slots[count] = slot;
        jobs->parents[count] = slot == root ? above : all[slot].parent;
        if (++count == QUEUE_SIZE) {
            drain(jobs, QUEUE_SIZE);
            count = 0;
        }
    }
    jobs->count = (uint32_t)count;
}

static bool has_moved(const dio_world *world, uint32_t slot) {
    return world->moved[slot / 64] >> slot % 64 & 1;
}

// Leaves the slot to an ancestor that has moved too. An ancestor with no transform may have no matrix yet.
static void queue_if_topmost(const dio_world *world, queue *jobs, uint32_t slot) {
    uint32_t above = 0;
    for (uint32_t ancestor = slot; (ancestor = world->links[ancestor].parent);) {
        if (has_moved(world, ancestor))
            return;
        if (!above && table_at(world, ancestor)->has_transform)
            above = ancestor;
    }
    queue_tree(world, jobs, slot, above);
}

static void queue_moved(dio_world *world, queue *jobs) {
    for (uint32_t i = 0; i < world->tables.count; i++) {
        const table *written = world->tables.items[i];
        for (uint32_t row = 0; written->transforms_written && row < written->count; row++)
            mark_moved(world, slot_of(written->entities[row]));
    }
    // The slots are scattered, so a batch of them is found and fetched before any is looked at.
    uint32_t batch[2 * QUEUE_SIZE];
    for (uint32_t word = 0, word_count = (world->slot_count + 63) / 64; word < word_count;) {
        uint32_t count = 0;
        for (; word < word_count && count <= DIO_COUNT(batch) - 64; word++)
            for (uint64_t bits = world->moved[word]; bits; bits &= bits - 1) {
                uint32_t slot = batch[count++] = word * 64 + (uint32_t)__builtin_ctzll(bits);
                prefetch(&world->records[slot]);
                prefetch(&world->links[slot]);
            }
        for (uint32_t i = 0; i < count; i++)
            if (record_table(world->records[batch[i]]))
                queue_if_topmost(world, jobs, batch[i]);
    }
}

// Past about half of the world, finding out what has moved costs more than updating everything.
static bool most_were_written(const dio_world *world) {
    uint32_t written = 0;
    for (uint32_t i = 0; i < world->tables.count; i++)
        written += world->tables.items[i]->transforms_written ? world->tables.items[i]->count : 0;
    return written > world->entity_count / 2;
}

static void grow_matrices(dio_world *world) {
    dio_matrix *grown = dio_allocate_aligned(CACHE_LINE, world->slot_capacity * sizeof *grown);
    if (world->matrices)
        memcpy(grown, world->matrices, world->matrix_count * sizeof *grown);
    grown[0] = identity_matrix;
    free(world->matrices);
    world->matrices = grown;
    world->matrix_count = world->slot_capacity;
}

void dio_update_transforms(dio_world *world) {
    if (!world->any_moved)
        return;
    if (world->matrix_count < world->slot_capacity)
        grow_matrices(world);
    queue jobs;
    jobs.count = 0;
    jobs.matrices = world->matrices;
    if (most_were_written(world))
        for (uint32_t root = world->links[0].first_child; root; root = world->links[root].next_sibling)
            queue_tree(world, &jobs, root, 0);
    else
        queue_moved(world, &jobs);
    drain(&jobs, jobs.count);
    for (uint32_t i = 0; i < world->tables.count; i++)
        world->tables.items[i]->transforms_written = false;
    memset(world->moved, 0, (size_t)(world->slot_count + 63) / 64 * sizeof *world->moved);
    world->any_moved = false;
    world->transform_version++;
}

uint64_t dio_transform_version(dio_world *world) {
    dio_update_transforms(world);
    return world->transform_version;
}

const dio_matrix *dio_world_matrix(dio_world *world, dio_entity entity) {
    if (world->any_moved)
        dio_update_transforms(world);
    uint32_t slot = is_alive(world, entity) ? slot_of(entity) : 0;
    while (slot && !table_at(world, slot)->has_transform)
        slot = world->links[slot].parent;
    return slot ? &world->matrices[slot] : &identity_matrix;
}
