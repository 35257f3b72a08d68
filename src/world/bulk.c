// Making many entities of one image at once, as fast as memory takes the bytes.
#include "hierarchy.h"
#include "rows.h"
#include "slots.h"
#include "tables.h"

// Many rows are made this many at a time. Memory takes writes to all the arrays side by side about twice as fast as
// to one after another. Any column's block is a whole number of chunks.
enum { BLOCK_ROWS = COPY_CHUNK };

// Past its own cache a core writes only so fast, so a spawn of this many bytes is shared among threads.
enum { WORTH_SHARING = 2 << 20, JOB_ROWS = 256 * BLOCK_ROWS };

// A slot's links, in their order.
typedef uint32_t link_lanes __attribute__((vector_size(sizeof(links))));

// Copies whole chunks, and fetches the place of the block after next.
static inline void copy_block(char *to, const char *from, size_t size) {
    size_t done = 0;
    for (; done + CACHE_LINE <= size; done += CACHE_LINE) {
        prefetch_to_write(to + done + 2 * size);
        memcpy(to + done, from + done, CACHE_LINE);
    }
    for (; done < size; done += COPY_CHUNK)
        memcpy(to + done, from + done, COPY_CHUNK);
}

// The same fetch for an array beside the columns. Of one by slots it is a guess, which holds where they come in order.
static inline void prepare_block(const void *start, size_t item_size) {
    for (size_t done = 0; done < BLOCK_SLOTS * item_size; done += CACHE_LINE)
        prefetch_to_write((const char *)start + done + 2 * item_size * BLOCK_SLOTS);
}

// Fills enough of these rows from the image to leave whole blocks, and at least one to copy from. Returns how many.
static uint32_t seed_columns(const row_image *image, size_t first_row, uint32_t count) {
    const column *columns = image->table->columns, *end = columns + image->table->column_count;
    uint32_t done = 0;
    // These copies are exact, since the rows after them may be another thread's.
    for (; done < count && done < BLOCK_ROWS + count % BLOCK_ROWS; done++)
        for (const column *at = columns; at < end; at++)
            copy_value(at->data + (first_row + done) * at->size, image->bytes + at->image_offset, at->size);
    return done;
}

static inline void repeat_block(const table *into, size_t first_row, size_t done) {
    for (const column *at = into->columns, *end = at + into->column_count; at < end; at++)
        copy_block(at->data + (first_row + done) * at->size, at->data + first_row * at->size,
                   (size_t)BLOCK_ROWS * at->size);
}

// Whether the next slots to be taken are a whole block in order, as are new ones and those that a tree has left.
static bool offer_block(dio_world *world) {
    uint32_t first = world->first_free ? world->first_free : world->slot_count;
    if (first % BLOCK_SLOTS)
        return false;
    if (!world->first_free) {
        for (uint32_t i = 1; i <= BLOCK_SLOTS; i++)
            world->records[world->slot_count++] = make_record(FIRST_GENERATION, 0, i < BLOCK_SLOTS ? first + i : 0);
        world->first_free = first;
        world->free_count = BLOCK_SLOTS;
    }
    if (first + BLOCK_SLOTS > world->slot_count)
        return false;
    const uint64_t *vacant = &world->records[first];
    uint64_t strays = 0, next = first + 1;
    for (size_t i = 0; i < BLOCK_SLOTS - 1; i++, next++)
        strays |= vacant[i] ^ next;
    return !record_row(strays);
}

// Takes that block. No slot depends on the one before it, so these loops are done in vector registers.
static void fill_block_of_slots(dio_world *world, const table *into, uint32_t row, uint32_t parent, uint64_t origin) {
    uint32_t first = world->first_free, last = first + BLOCK_SLOTS - 1;
    uint64_t *restrict records = &world->records[first];
    dio_entity *restrict entities = &into->entities[row];
    links *all = world->links;
    prepare_block(entities, sizeof *entities);
    prepare_block(records, sizeof *records);
    prepare_block(&all[first], sizeof *all);
    world->first_free = record_row(records[BLOCK_SLOTS - 1]);
    world->free_count -= BLOCK_SLOTS;
    world->block_origins[first / BLOCK_SLOTS] = origin;
    uint64_t place = make_record(0, into->index, row), slot = first;
    for (size_t i = 0; i < BLOCK_SLOTS; i++, place++, slot++) {
        uint64_t generation = records[i] >> GENERATION_SHIFT;
        entities[i] = generation << 32 | slot;
        records[i] = generation << GENERATION_SHIFT | place;
    }
    link_lanes own = {parent, 0, first + 1, first - 1};
    for (size_t i = 0; i < BLOCK_SLOTS; i++, own += (link_lanes){0, 0, 1, 1})
        memcpy(&all[first + i], &own, sizeof own);
    link_last(all, first, parent);
    all[first].next_sibling = first + 1;
    all[last].next_sibling = 0;
    all[all[parent].first_child].previous_sibling = last;
}

typedef struct bulk {
    dio_world *world;
    const row_image *image;
    uint32_t count, parent;
    uint64_t origin;
} bulk;

// Gives the next row a slot, or the next block of rows theirs. Returns how many it did.
static inline uint32_t fill_next_slots(const bulk *order, uint32_t done) {
    dio_world *world = order->world;
    const table *into = order->image->table;
    uint64_t origin = order->origin + ((uint64_t)done << NODE_BITS);
    if (order->count - done >= BLOCK_SLOTS && offer_block(world)) {
        fill_block_of_slots(world, into, into->count + done, order->parent, origin);
        return BLOCK_SLOTS;
    }
    fill_slot(world, into, into->count + done, take_slot(world), order->parent, origin);
    return 1;
}

// Slots and columns go side by side.
static void fill_alone(const bulk *order) {
    const table *into = order->image->table;
    uint32_t filled = seed_columns(order->image, into->count, order->count);
    for (uint32_t done = 0; done < order->count;)
        for (done += fill_next_slots(order, done); filled < done; filled += BLOCK_ROWS)
            repeat_block(into, into->count, filled);
}

// The first job is all of the slots, which are taken in order. Each other one is a stretch of the columns.
static void do_share(void *context, uint32_t job) {
    const bulk *order = context;
    if (!job) {
        for (uint32_t done = 0; done < order->count;)
            done += fill_next_slots(order, done);
        return;
    }
    const table *into = order->image->table;
    uint32_t start = (job - 1) * JOB_ROWS, count = order->count - start < JOB_ROWS ? order->count - start : JOB_ROWS;
    for (uint32_t done = seed_columns(order->image, into->count + start, count); done < count; done += BLOCK_ROWS)
        repeat_block(into, into->count + start, done);
}

const dio_entity *place_rows(dio_world *world, const row_image *image, uint32_t count, dio_entity parent,
                             uint64_t origin) {
    table *into = image->table;
    if (count > into->capacity - into->count)
        grow_table(world, into, count);
    const dio_entity *entities = into->entities + into->count;
    bulk order = {world, image, count, slot_of(parent), origin};
    if (world->crew && (size_t)count * into->image_size >= WORTH_SHARING)
        workers_run(world->crew, do_share, &order, 1 + (count + JOB_ROWS - 1) / JOB_ROWS);
    else
        fill_alone(&order);
    into->count += count;
    world->entity_count += count;
    if (into->needs_care || image->has_sparse)
        finish_rows(world, image, entities, count);
    if (into->has_transform && count > into->count / 2)
        into->transforms_written = world->any_moved = true;
    for (uint32_t i = 0; into->has_transform && !into->transforms_written && i < count; i++)
        mark_moved(world, slot_of(entities[i]));
    return entities;
}
