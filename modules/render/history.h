// Where entities were when they were last drawn, so that a frame can show them between two ticks.
#pragma once

#include <diorama/game.h>
#include <diorama/transform.h>

// Ready to use when zeroed.
typedef struct history {
    DIO_ARRAY(struct sighting) by_slot;
    uint64_t tick;
    float lag;     // how far the frame is behind that tick, in ticks
    float longest; // a move of more than this in one tick is a jump, which is not shown in between
} history;

// The entity's place at the frame's moment, given where it is now.
dio_matrix place_in_between(history *self, dio_entity entity, const dio_matrix *now);
