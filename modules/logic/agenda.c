// A binary heap of the times at which entities have a thread to run, so that a waiting thread costs nothing.
#include "logic.h"

#include <stdlib.h>

static void push(agenda *plan, appointment added) {
    DIO_PUSH(&plan->heap, added);
    appointment *heap = plan->heap.items;
    uint32_t at = plan->heap.count - 1;
    for (; at && heap[(at - 1) / 2].tick > added.tick; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

static appointment pop(agenda *plan) {
    appointment *heap = plan->heap.items, first = heap[0], last = heap[--plan->heap.count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < plan->heap.count; at = child) {
        child += child + 1 < plan->heap.count && heap[child + 1].tick < heap[child].tick;
        if (heap[child].tick >= last.tick)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

// Takes the appointment out of `earliest`, and returns whether it counted.
static bool strike(agenda *plan, appointment made) {
    const dio_slot *earliest = dio_table_find(&plan->earliest, made.entity);
    bool counts = earliest && (int64_t)earliest->number == made.tick;
    if (counts)
        dio_table_remove(&plan->earliest, made.entity);
    return counts;
}

void agenda_add(agenda *plan, dio_entity entity, int64_t tick) {
    const dio_slot *earliest = dio_table_find(&plan->earliest, entity);
    if (tick == INT64_MAX || (earliest && (int64_t)earliest->number <= tick))
        return;
    dio_table_insert(&plan->earliest, entity)->number = (uint64_t)tick;
    push(plan, (appointment){tick, entity});
}

dio_entity agenda_take(agenda *plan, int64_t tick) {
    while (plan->heap.count && plan->heap.items->tick <= tick) {
        appointment first = pop(plan);
        if (strike(plan, first))
            return first.entity;
    }
    return 0;
}

void agenda_tidy(agenda *plan, const dio_world *world, uint32_t expected) {
    if (plan->heap.count <= 2 * expected + 64)
        return;
    agenda kept = {0};
    for (uint32_t i = 0; i < plan->heap.count; i++)
        if (strike(plan, plan->heap.items[i]) && dio_alive(world, plan->heap.items[i].entity))
            agenda_add(&kept, plan->heap.items[i].entity, plan->heap.items[i].tick);
    agenda_free(plan);
    *plan = kept;
}

void agenda_free(agenda *plan) {
    free(plan->heap.items);
    dio_table_free(&plan->earliest);
}
