// A row of the benchmark: some work, those who do it, and what is hoped of the result. To add one, define it in a
// file under rows/ and list it in main.c.
#pragma once

#include "trial.h"

enum { ROUNDS = 9, MOST_CONTESTANTS = 6, MOST_GOALS = 2, SCALING = 10, SCALING_GOAL = 12 };

typedef struct contestant {
    const char *name;
    contestant_function *play; // null for a peer that is not installed
} contestant;

typedef enum goal_kind {
    NO_GOAL,
    FASTER, // the other's figure is at least `bound` times ours
    WITHIN, // ours is at most `bound` times the other's
    AT_MOST // ours is at most `bound`
} goal_kind;

typedef struct goal {
    goal_kind kind;
    double bound;
    const char *other;
} goal;

typedef struct row {
    const char *name;
    uint32_t size;
    const char *whole_unit; // for a figure that is not divided by the size; null for one that is per entity
    bool weighs;            // its cost is bytes
    // What every contestant's checksum must be.
    double (*expected)(const trial *played);
    contestant contestants[MOST_CONTESTANTS]; // ours first
    goal goals[MOST_GOALS];
} row;

typedef struct result {
    const row *played;
    double figures[MOST_CONTESTANTS]; // the least of the rounds; NAN for one who did not play
    double peak_bytes;                // the most that our process ever had resident
} result;

// Returns false, with a message, if a contestant fails or gets a wrong checksum.
bool play_row(const row *played, uint32_t size, result *outcome);

typedef enum report_format { AS_TABLE, AS_MARKDOWN, AS_JSON } report_format;

void begin_report(report_format format);
void report_result(report_format format, const result *outcome, bool is_first);
// The same row at some size, and at SCALING times that.
void report_scaling(report_format format, const result *small, const result *large, bool is_first);
void end_report(report_format format);
