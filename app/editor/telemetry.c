// What the editor shows of a game as it plays: the log, events and timings.
#include "editor.h"

#include <diorama/events.h>
#include <diorama/properties.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Past these the oldest are dropped.
enum { MOST_LINES = 500, MOST_EVENTS = 100, MOST_SAMPLES = 600 };
enum { REPORTS_A_SECOND = 4 };

typedef struct log_line {
    dio_log_level level;
    uint64_t tick;
    dio_text text;
} log_line;

typedef struct seen_event {
    uint64_t tick;
    dio_entity to;
    char type[64];
} seen_event;

typedef struct samples {
    float seconds[MOST_SAMPLES];
    uint64_t count;
} samples;

// Each array is a ring, and each count is of all that was ever put in it.
typedef struct telemetry {
    log_line lines[MOST_LINES];
    uint64_t line_count, lines_told;
    seen_event events[MOST_EVENTS];
    uint64_t event_count;
    samples ticks, draws;
    double last_report;
} telemetry;

static uint64_t first_kept(uint64_t count, uint64_t room) {
    return count > room ? count - room : 0;
}

telemetry *create_telemetry(void) {
    return dio_allocate(sizeof(telemetry));
}

void destroy_telemetry(telemetry *self) {
    for (size_t i = 0; i < MOST_LINES; i++)
        dio_text_free(&self->lines[i].text);
    free(self);
}

static void hear_line(void *context, dio_log_level level, const char *text) {
    const editor *self = context;
    log_line *line = &self->telemetry->lines[self->telemetry->line_count++ % MOST_LINES];
    line->level = level;
    line->tick = self->loop.game ? dio_game_tick(self->loop.game) : 0;
    dio_text_truncate(&line->text, 0);
    dio_text_add(&line->text, text);
}

static void hear_event(void *context, const dio_event *event) {
    const editor *self = context;
    seen_event *seen = &self->telemetry->events[self->telemetry->event_count++ % MOST_EVENTS];
    seen->tick = self->loop.game ? dio_game_tick(self->loop.game) : 0;
    seen->to = event->to;
    snprintf(seen->type, sizeof seen->type, "%s", event->type);
}

dio_tap telemetry_tap(editor *self) {
    return (dio_tap){hear_line, hear_event, self};
}

static void add_sample(samples *into, double seconds) {
    into->seconds[into->count++ % MOST_SAMPLES] = (float)seconds;
}

void note_tick(editor *self, double seconds) {
    add_sample(&self->telemetry->ticks, seconds);
}

void note_draw(editor *self, double seconds) {
    add_sample(&self->telemetry->draws, seconds);
}

static dio_node take_samples(samples *from, dio_arena *arena) {
    float ordered[MOST_SAMPLES];
    size_t count = 0;
    for (uint64_t i = first_kept(from->count, MOST_SAMPLES); i < from->count; i++)
        ordered[count++] = from->seconds[i % MOST_SAMPLES];
    from->count = 0;
    return floats_node(arena, ordered, count);
}

static dio_node take_events(const editor *self, dio_arena *arena) {
    telemetry *kept = self->telemetry;
    dio_node events = dio_make_list(NULL, 0);
    for (uint64_t i = first_kept(kept->event_count, MOST_EVENTS); i < kept->event_count; i++) {
        const seen_event *seen = &kept->events[i % MOST_EVENTS];
        record event = new_record(arena);
        put_number(&event, "tick", (double)seen->tick);
        put_text(&event, "type", seen->type);
        put_text(&event, "to", dio_entity_id(self->loop.game, seen->to, arena));
        dio_list_node_add(arena, &events, event.node);
    }
    kept->event_count = 0;
    return events;
}

static dio_node take_telemetry(const request *asked) {
    const editor *self = editor_of(asked);
    record report = new_record(asked->arena);
    put_number(&report, "tick", (double)dio_game_tick(asked->game));
    put_number(&report, "entities", dio_world_entity_count(dio_game_world(asked->game)));
    put_node(&report, "ticks", take_samples(&self->telemetry->ticks, asked->arena));
    put_node(&report, "draws", take_samples(&self->telemetry->draws, asked->arena));
    put_node(&report, "systems", describe_timings(asked));
    put_node(&report, "events", take_events(self, asked->arena));
    return report.node;
}

static void tell_log(editor *self, uint64_t client, uint64_t from, uint64_t to) {
    static const char *const levels[] = {"trace", "debug", "info", "warn", "error", "error"};
    uint64_t oldest = first_kept(self->telemetry->line_count, MOST_LINES);
    dio_arena arena = {0};
    dio_node lines = dio_make_list(NULL, 0);
    for (uint64_t i = from > oldest ? from : oldest; i < to; i++) {
        const log_line *kept = &self->telemetry->lines[i % MOST_LINES];
        record line = new_record(&arena);
        put_text(&line, "level", levels[kept->level]);
        put_text(&line, "text", dio_text_string(&kept->text));
        put_number(&line, "tick", (double)kept->tick);
        dio_list_node_add(&arena, &lines, line.node);
    }
    record news = new_record(&arena);
    put_node(&news, "lines", lines);
    if (lines.count)
        notify(self, client, "log", news.node);
    dio_arena_free(&arena);
}

void tell_whole_log(editor *self, uint64_t client) {
    tell_log(self, client, 0, self->telemetry->lines_told);
}

void tell_telemetry(editor *self) {
    telemetry *kept = self->telemetry;
    tell_log(self, ALL_CLIENTS, kept->lines_told, kept->line_count);
    kept->lines_told = kept->line_count;
    if (!kept->ticks.count || clock_now() - kept->last_report < 1.0 / REPORTS_A_SECOND)
        return;
    kept->last_report = clock_now();
    dio_arena arena = {0};
    notify(self, ALL_CLIENTS, "telemetry",
           take_telemetry(&(request){.game = self->loop.game, .arena = &arena, .context = self}));
    dio_arena_free(&arena);
}

const editor_method telemetry_methods[] = {
    {{"telemetry", take_telemetry, 0, {{0}}}, LIVE},
    {{0}, 0},
};
