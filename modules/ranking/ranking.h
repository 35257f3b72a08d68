// Entities in the order of dio_entity_rank, for work whose order shows. A query's order is that of storage, which a
// loaded game does not share with one that went on.
#pragma once

#include <diorama/game.h>

typedef struct ranked_entity {
    uint64_t rank;
    dio_entity entity;
    const char *clip; // that has finished, or null
} ranked_entity;

typedef DIO_ARRAY(ranked_entity) ranking;

void rank_entity(const dio_game *game, ranking *list, dio_entity entity, const char *clip);
void sort_ranking(ranking *list);
// Sends each entity an event from itself, with its `clip` if it has one, in order. Empties the list.
void tell_ranking(dio_game *game, ranking *list, const char *type, dio_arena *scratch);
