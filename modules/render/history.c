#include "history.h"

#include <string.h>

// After a longer gap, as when a save is loaded or the entity was hidden, the way between is anybody's guess.
enum { LONGEST_GAP = 8 };

typedef struct sighting {
    dio_entity entity;
    uint64_t tick;
    uint64_t gap;  // the ticks from `before` to `latest`, or 0 if there is nothing to go by
    bool restless; // it has moved between ticks, as a system that runs each frame may have it do
    dio_matrix before, latest;
} sighting;

static sighting *sighting_of(history *self, dio_entity entity) {
    uint32_t slot = (uint32_t)entity, count = self->by_slot.count;
    if (slot >= count) {
        DIO_RESERVE(&self->by_slot, slot + 1);
        memset(self->by_slot.items + count, 0, (slot + 1 - count) * sizeof(sighting));
        self->by_slot.count = slot + 1;
    }
    return &self->by_slot.items[slot];
}

static bool turned_round(const float before[4], const float now[4]) {
    return before[0] * now[0] + before[1] * now[1] + before[2] * now[2] <= 0;
}

static bool is_same_place(const dio_matrix *one, const dio_matrix *other) {
    bool same = true;
    for (int i = 0; i < 16; i++)
        same &= one->columns[i / 4][i % 4] == other->columns[i / 4][i % 4];
    return same;
}

static void blend(float into[4], const float before[4], float share) {
    for (int i = 0; i < 4; i++)
        into[i] += (before[i] - into[i]) * share;
}

dio_matrix place_in_between(history *self, dio_entity entity, const dio_matrix *now) {
    sighting *last = sighting_of(self, entity);
    if (last->entity != entity || last->tick != self->tick) {
        bool continues = last->entity == entity && !last->restless && self->tick - last->tick <= LONGEST_GAP;
        last->restless = false;
        last->gap = continues ? self->tick - last->tick : 0;
        last->before = last->latest;
        last->entity = entity;
        last->tick = self->tick;
    } else if (!is_same_place(&last->latest, now)) {
        last->restless = true;
        last->gap = 0;
    }
    dio_matrix shown = last->latest = *now;
    float(*before)[4] = last->before.columns;
    float x = before[3][0] - now->columns[3][0], y = before[3][1] - now->columns[3][1];
    float longest = self->longest * (float)last->gap;
    if (!(x * x + y * y < longest * longest))
        return shown;
    // What was mirrored would pass through having no width.
    bool mirrored = turned_round(before[0], now->columns[0]) || turned_round(before[1], now->columns[1]);
    for (int column = mirrored ? 3 : 0; column < 4; column++)
        blend(shown.columns[column], before[column], self->lag / (float)last->gap);
    return shown;
}
