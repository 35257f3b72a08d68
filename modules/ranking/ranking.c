#include "ranking.h"

#include <diorama/events.h>
#include <diorama/properties.h>

#include <stdlib.h>

void rank_entity(const dio_game *game, ranking *list, dio_entity entity, const char *clip) {
    DIO_PUSH(list, (ranked_entity){dio_entity_rank(game, entity), entity, clip});
}

static int compare_ranks(const void *one, const void *other) {
    const ranked_entity *first = one, *second = other;
    return (first->rank > second->rank) - (first->rank < second->rank);
}

void sort_ranking(ranking *list) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_ranks);
}

void tell_ranking(dio_game *game, ranking *list, const char *type, dio_arena *scratch) {
    if (!list->count)
        return;
    sort_ranking(list);
    dio_diagnostics faults = {0};
    for (const ranked_entity *at = list->items; at < list->items + list->count; at++) {
        dio_node data = dio_make_map(NULL, 0);
        if (at->clip)
            dio_map_node_add(scratch, &data, "clip", dio_make_string(scratch, at->clip));
        dio_send(game, &(dio_event_desc){.type = type, .data = &data, .to = at->entity, .source = at->entity}, &faults);
    }
    dio_log_diagnostics(game, &faults);
    list->count = 0;
}
