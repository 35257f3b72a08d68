// A query keeps the tables that match its terms. Terms on sparse components are settled entity by entity.
#include "observers.h"
#include "tables.h"

#include <stdlib.h>

struct dio_query {
    dio_world *world;
    dio_term terms[DIO_MAX_TERMS];
    uint32_t term_count;
    bool has_sparse, writes;
    const dio_component *leader; // a sparse component that every match has, whose entities are walked; or null
    DIO_ARRAY(table *) tables;
};

static bool accepts(const dio_term *term, bool present) {
    return term->access == DIO_WITHOUT ? !present : present || term->optional;
}

static bool has_column(const table *candidate, const dio_component *component) {
    for (uint32_t i = 0; i < candidate->column_count; i++)
        if (candidate->columns[i].component == component)
            return true;
    return false;
}

void query_consider(dio_query *query, table *candidate) {
    for (const dio_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (!term->component->sparse && !accepts(term, has_column(candidate, term->component)))
            return;
    DIO_PUSH(&query->tables, candidate);
}

dio_query *dio_query_create(dio_world *world, const dio_term *terms, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (i == DIO_MAX_TERMS || !terms[i].component)
            return NULL;
    dio_query *query = dio_allocate(sizeof *query);
    query->world = world;
    query->term_count = count;
    for (uint32_t i = 0; i < count; i++) {
        query->terms[i] = terms[i];
        query->writes |= terms[i].access == DIO_WRITE;
        query->has_sparse |= terms[i].component->sparse;
        if (!query->leader && terms[i].component->sparse && !accepts(&terms[i], false))
            query->leader = terms[i].component;
    }
    for (uint32_t i = 0; i < world->tables.count; i++)
        query_consider(query, world->tables.items[i]);
    DIO_PUSH(&world->queries, query);
    return query;
}

void dio_query_destroy(dio_query *query) {
    if (!query)
        return;
    dio_world *world = query->world;
    for (uint32_t i = 0; i < world->queries.count; i++)
        if (world->queries.items[i] == query)
            world->queries.items[i] = world->queries.items[--world->queries.count];
    free(query->tables.items);
    free(query);
}

dio_batch dio_query_begin(dio_query *query) {
    return (dio_batch){.next.query = query};
}

// `whole` is the table if the batch is all of one.
static void note_writes(const dio_query *query, const dio_batch *batch, table *whole) {
    dio_world *world = query->world;
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (query->terms[i].access != DIO_WRITE || !batch->columns[i])
            continue;
        const dio_component *component = query->terms[i].component;
        const component_store *watched = &world->stores[component->index];
        if (component == world->transform && whole)
            whole->transforms_written = world->any_moved = true;
        for (uint32_t j = 0; component == world->transform && !whole && j < batch->count; j++)
            mark_moved(world, slot_of(batch->entities[j]));
        for (uint32_t j = 0; watched->observers.count && j < batch->count; j++)
            record_change(watched, DIO_CHANGED, batch->entities[j], NULL);
    }
}

// Makes the batch one entity, if that matches.
static bool take_entity(const dio_query *query, dio_batch *batch, const dio_entity *entity) {
    for (uint32_t i = 0; i < query->term_count; i++) {
        batch->columns[i] = (void *)dio_get(query->world, *entity, query->terms[i].component);
        if (!accepts(&query->terms[i], batch->columns[i]))
            return false;
    }
    batch->entities = entity;
    batch->count = 1;
    return true;
}

static bool has_sparse_term(const dio_query *query, dio_entity entity) {
    for (const dio_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->component->sparse && sparse_value(query->world, slot_of(entity), term->component))
            return true;
    return false;
}

// Entities that have none of the sparse components still come in runs.
static bool next_in_table(const dio_query *query, dio_batch *batch, const table *current) {
    while (batch->next.row < current->count) {
        const dio_entity *first = &current->entities[batch->next.row++];
        if (!take_entity(query, batch, first))
            continue;
        bool runs_on = !has_sparse_term(query, *first);
        for (; runs_on && batch->next.row < current->count && !has_sparse_term(query, first[batch->count]);
             batch->count++)
            batch->next.row++;
        return true;
    }
    return false;
}

static bool next_with_sparse(const dio_query *query, dio_batch *batch) {
    if (query->leader) {
        const component_store *values = &query->world->stores[query->leader->index];
        while (batch->next.row < values->entities.count)
            if (take_entity(query, batch, &values->entities.items[batch->next.row++]))
                return true;
        return false;
    }
    for (; batch->next.table < query->tables.count; batch->next.table++, batch->next.row = 0)
        if (next_in_table(query, batch, query->tables.items[batch->next.table]))
            return true;
    return false;
}

// The processor takes a while to start fetching ahead in a new array, so the next table's are begun for it.
static void prepare_table(const dio_query *query, uint32_t index) {
    enum { LEAD = 4 * CACHE_LINE };
    if (index >= query->tables.count)
        return;
    const table *next = query->tables.items[index];
    for (uint32_t i = 0; next->count && i < query->term_count; i++) {
        const char *data = cells_of(query->world, query->terms[i].component)[next->index];
        if (data)
            prefetch_bytes(data, LEAD);
    }
    if (index + 1 < query->tables.count)
        prefetch(query->tables.items[index + 1]);
}

bool dio_query_next(dio_batch *batch) {
    const dio_query *query = batch->next.query;
    if (!query)
        return false;
    if (query->has_sparse) {
        bool found = next_with_sparse(query, batch);
        if (found)
            note_writes(query, batch, NULL);
        return found;
    }
    while (batch->next.table < query->tables.count) {
        table *current = query->tables.items[batch->next.table++];
        if (!current->count)
            continue;
        batch->count = current->count;
        batch->entities = current->entities;
        for (uint32_t i = 0; i < query->term_count; i++)
            batch->columns[i] = cells_of(query->world, query->terms[i].component)[current->index];
        if (query->writes)
            note_writes(query, batch, current);
        prepare_table(query, batch->next.table);
        return true;
    }
    return false;
}

uint32_t dio_count(const dio_world *world, const dio_component *component) {
    uint32_t count = component ? world->stores[component->index].entities.count : 0;
    for (uint32_t i = 0; component && !component->sparse && i < world->tables.count; i++)
        if (cells_of(world, component)[i])
            count += world->tables.items[i]->count;
    return count;
}
