// The clock, and the figures that `telemetry.profiling` puts in the log.
#pragma once

#include <diorama/display.h>

typedef struct timing {
    uint64_t count;
    double total, worst; // in seconds
} timing;

typedef struct timings {
    double since;
    timing ticks, draws, presents;
    dio_frame last_frame;
} timings;

// Seconds from some fixed moment.
double clock_now(void);
// Returns early for a signal.
void sleep_until(double moment);
// Counts the time from `start` until now, and returns now.
double add_timing(timing *into, double start);
// Logs the figures if the game is being profiled, and starts them afresh.
void log_timings(timings *self, const dio_game *game);
