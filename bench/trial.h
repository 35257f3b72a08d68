// A contestant is one function, which sets up, plays rounds for as long as it is asked to, and cleans up:
//
//     while (next_round(self)) {
//         start_clock(self);
//         ...the work...
//         stop_clock(self);
//         self->checksum = ...what the work left behind...;
//     }
//
// Each runs in a process of its own, so that none inherits another's heap, and they take turns round by round.
#pragma once

#include <diorama/api.h>

DIO_BEGIN_API

typedef struct trial {
    uint32_t size;  // how many entities
    uint32_t round; // from 1
    double cost;    // of this round, in nanoseconds or bytes
    double checksum;
    int socket;
} trial;

typedef void contestant_function(trial *self);

// Hands in the last round, and waits for this contestant's next turn. Returns false when there is none.
bool next_round(trial *self);
// A round may have several timed stretches.
void start_clock(trial *self);
void stop_clock(trial *self);
// The same for resident memory.
void start_weighing(trial *self);
void stop_weighing(trial *self);
// The numbers below `count` in an order that is the same for everyone. Release them with free().
uint32_t *shuffled(uint32_t count);

DIO_END_API
