// Cached queries, which yield components as plain arrays, and observers, which collect changes for later.
//
//     for (dio_batch batch = dio_query_begin(query); dio_query_next(&batch);) {
//         dio_vec2 *positions = batch.columns[0];
//         for (uint32_t i = 0; i < batch.count; i++) ...
//     }
#pragma once

#include <diorama/world.h>

DIO_BEGIN_API

typedef struct dio_query dio_query;

// Entities that lie next to each other in storage. Adding or removing an entity or a component spoils the pointers;
// the query may then go on safely, but may miss or repeat entities.
typedef struct dio_batch {
    uint32_t count;
    const dio_entity *entities;
    void *columns[DIO_MAX_TERMS]; // an array for each term; null where it is absent
    struct {
        dio_query *query;
        uint32_t table, row;
    } next;
} dio_batch;

// Null if there are too many terms or one has no component. The world destroys the queries that are left.
dio_query *dio_query_create(dio_world *world, const dio_term *terms, uint32_t count);
void dio_query_destroy(dio_query *query);
dio_batch dio_query_begin(dio_query *query);
// The batch's DIO_WRITE columns count as changed.
bool dio_query_next(dio_batch *batch);
// How many entities have the component.
uint32_t dio_count(const dio_world *world, const dio_component *component);

typedef enum dio_change_kind { DIO_ADDED = 1, DIO_REMOVED = 2, DIO_CHANGED = 4 } dio_change_kind;

typedef struct dio_change {
    dio_change_kind kind;
    dio_entity entity;     // which may have died since
    const void *old_value; // of a removed component; it lasts until the observer is next asked
} dio_change;

typedef struct dio_observer dio_observer;

// Starts collecting the kinds of change that are or-ed together in `kinds`. Components that are there already count
// as added. The world destroys the observers that are left.
dio_observer *dio_observer_create(dio_world *world, const dio_component *component, unsigned kinds);
// Collects, as DIO_CHANGED, the entities that get another parent.
dio_observer *dio_observer_create_for_parents(dio_world *world);
void dio_observer_destroy(dio_observer *observer);
// Takes the oldest change. The world may be changed between calls.
bool dio_observer_next(dio_observer *observer, dio_change *change);

DIO_END_API
