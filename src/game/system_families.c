// A system's families as slices, gathered before it runs so that no other thread needs to touch a query.
#include "systems.h"

#include <diorama/properties.h>

#include <stdlib.h>

dio_query *query_timeless(const dio_game *game, dio_family family) {
    bool needs = false;
    for (dio_term *term = family.terms; term < family.terms + family.term_count; term++) {
        bool is_it = term->component == game->time_aware && term->access != DIO_WITHOUT && !term->optional;
        term->access = is_it || term->access == DIO_WITHOUT ? DIO_WITHOUT : DIO_READ;
        needs |= is_it;
    }
    return needs ? dio_query_create(game->world, family.terms, family.term_count) : NULL;
}

void supply_time_aware(const live_system *system) {
    entity_list lacking = {0};
    for (uint32_t i = 0; i < system->declared->family_count; i++)
        for (dio_batch batch = dio_query_begin(system->families[i].timeless); dio_query_next(&batch);)
            for (uint32_t row = 0; row < batch.count; row++)
                DIO_PUSH(&lacking, batch.entities[row]);
    for (uint32_t i = 0; i < lacking.count; i++)
        dio_add(system->game->world, lacking.items[i], system->game->time_aware);
    free(lacking.items);
}

// Most games scale no time at all, and pay only for looking at what could.
static bool is_time_scaled(const schedule *plan) {
    for (dio_batch batch = dio_query_begin(plan->time_scales); dio_query_next(&batch);)
        for (uint32_t i = 0; i < batch.count; i++)
            if (((const dio_time_aware *)batch.columns[0])[i].time_scale != 1)
                return true;
    return false;
}

dio_slice cut_slice(const dio_family *family, const dio_slice *whole, uint32_t first, uint32_t rows, void **columns) {
    for (uint32_t i = 0; i < family->term_count; i++)
        columns[i] =
            whole->columns[i] ? (char *)whole->columns[i] + (size_t)first * family->terms[i].component->size : NULL;
    return (dio_slice){rows, whole->dt, whole->entities + first, columns};
}

static void add_slice(live_system *system, uint32_t index, const dio_slice *whole, uint32_t first, uint32_t rows) {
    const dio_family *family = &system->declared->families[index];
    void **columns = dio_arena_allocate(&system->columns, family->term_count * sizeof *columns);
    DIO_PUSH(&system->families[index].slices, cut_slice(family, whole, first, rows, columns));
}

// Siblings mostly lie together, so the scale of the last parent is kept.
static void add_scaled_slices(live_system *system, uint32_t index, dio_slice whole, float dt) {
    const dio_game *game = system->game;
    const dio_world *world = game->world;
    uint32_t first = 0, known_parent = 0;
    float known_scale = 1;
    for (uint32_t row = 0; row < whole.count; row++) {
        uint32_t slot = slot_of(whole.entities[row]), parent = world->links[slot].parent;
        if (parent != known_parent)
            known_scale = dio_time_scale(game, entity_at(world, known_parent = parent));
        float own =
            dt * (table_value(world, slot, game->time_aware) ? dio_time_scale(game, whole.entities[row]) : known_scale);
        if (row && own != whole.dt) {
            add_slice(system, index, &whole, first, row - first);
            first = row;
        }
        whole.dt = own;
    }
    add_slice(system, index, &whole, first, whole.count - first);
}

void gather_families(live_system *system, float dt) {
    const dio_game *game = system->game;
    bool scaled = is_time_scaled(game->systems);
    system->dt = dt * dio_time_scale(game, game->library.root);
    system->spawn_count = game->world->spawn_count;
    system->timing.entities = 0;
    dio_arena_clear(&system->columns);
    for (uint32_t i = 0; i < system->declared->family_count; i++) {
        live_family *family = &system->families[i];
        uint32_t count = family->slices.count = 0;
        for (dio_batch batch = dio_query_begin(family->query); dio_query_next(&batch); count += batch.count) {
            dio_slice whole = {batch.count, dt, batch.entities, batch.columns};
            if (scaled)
                add_scaled_slices(system, i, whole, dt);
            else
                add_slice(system, i, &whole, 0, whole.count);
        }
        system->members[i] = (dio_members){family->slices.items, family->slices.count, count};
        system->timing.entities += count;
        // A script may move rows while it runs. It goes by these handles, and never by the columns.
        for (uint32_t j = 0; system->declared->source && j < family->slices.count; j++) {
            dio_slice *slice = &family->slices.items[j];
            slice->entities = dio_arena_copy(&system->columns, slice->entities, slice->count * sizeof *slice->entities);
        }
    }
}

dio_run begin_run(dio_task *task) {
    const live_system *system = task->owner;
    return (dio_run){.dt = system->dt,
                     .state = system->state,
                     .families = system->members,
                     .services = system->services,
                     .system = system->declared,
                     .world = system->game->world,
                     .game = system->declared->runs_alone ? system->game : NULL,
                     .task = task};
}

const dio_visit *dio_run_in_order(const dio_run *run, uint32_t family) {
    dio_task *task = run->task;
    const dio_game *game = task->owner->game;
    const dio_members *members = &run->families[family];
    dio_visit *visits = dio_arena_allocate(&task->arena, members->count * sizeof *visits), *next = visits;
    bool in_order = true;
    uint64_t last = 0;
    for (const dio_slice *slice = members->slices; next < visits + members->count; slice++) {
        for (uint32_t row = 0; row < slice->count; row++) {
            uint64_t rank = dio_entity_rank(game, slice->entities[row]);
            in_order &= last <= rank;
            last = rank;
            *next++ = (dio_visit){slice->entities[row], slice->dt};
        }
    }
    if (in_order)
        return visits;
    task->order.count = 0;
    for (uint32_t i = 0; i < members->count; i++)
        DIO_PUSH(&task->order, (keyed){dio_entity_rank(game, visits[i].entity), &visits[i]});
    sort_keyed(&task->order);
    dio_visit *sorted = dio_arena_allocate(&task->arena, members->count * sizeof *sorted);
    for (uint32_t i = 0; i < members->count; i++)
        sorted[i] = *(const dio_visit *)task->order.items[i].item;
    return sorted;
}

bool dio_run_is_new(const dio_run *run, dio_entity entity) {
    return is_alive(run->world, entity) &&
           slot_origin(run->world, slot_of(entity)) >> NODE_BITS > run->task->owner->spawn_count;
}
