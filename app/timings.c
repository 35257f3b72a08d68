#include "timings.h"

#include <inttypes.h>
#include <time.h>

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void sleep_until(double moment) {
    double left = moment - clock_now();
    time_t seconds = (time_t)left;
    if (left > 0)
        nanosleep(&(struct timespec){seconds, (long)((left - (double)seconds) * 1e9)}, NULL);
}

double add_timing(timing *into, double start) {
    double now = clock_now();
    into->count++;
    into->total += now - start;
    into->worst = now - start > into->worst ? now - start : into->worst;
    return now;
}

static void describe(dio_text *line, const char *name, timing measured) {
    if (measured.count)
        dio_text_format(line, "; %s %.2f ms (worst %.2f)", name, measured.total / (double)measured.count * 1e3,
                        measured.worst * 1e3);
}

void log_timings(timings *self, const dio_game *game) {
    double now = clock_now();
    if (dio_game_config(game)->profiling && (self->ticks.count || self->draws.count)) {
        dio_text line = {0};
        dio_text_format(&line, "%" PRIu64 " ticks and %" PRIu64 " frames in %.2f s", self->ticks.count,
                        self->draws.count, now - self->since);
        describe(&line, "tick", self->ticks);
        describe(&line, "draw", self->draws);
        describe(&line, "present", self->presents);
        dio_text_format(&line, "; entities %u", dio_world_entity_count(dio_game_world(game)));
        if (self->draws.count)
            dio_text_format(&line, ", sprites %u, draw calls %u", self->last_frame.sprites,
                            self->last_frame.draw_calls);
        dio_log(game, DIO_LOG_INFO, "profile: %s", line.bytes);
        dio_text_free(&line);
    }
    *self = (timings){.since = now};
}
