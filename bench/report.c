// Printing results: as a table for a terminal or for the manual, or as JSON.
#include "row.h"

#include <diorama/memory.h>
#include <diorama/text.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

// The last column takes whichever contestant has none of the first three.
static const char *const column_owners[] = {"diorama", "flecs", "entt"};
enum { OTHER_COLUMN = DIO_COUNT(column_owners), COLUMN_COUNT };

static const char *shown_name(const char *name) {
    return strcmp(name, "entt") ? name : "EnTT";
}

static double figure_of(const result *outcome, const char *name) {
    for (uint32_t i = 0; i < MOST_CONTESTANTS && outcome->played->contestants[i].name; i++)
        if (!strcmp(outcome->played->contestants[i].name, name))
            return outcome->figures[i];
    return NAN;
}

static void add_figure(dio_text *out, double figure) {
    dio_text_format(out, "%.*f", figure < 10 ? 2 : figure < 100 ? 1 : 0, figure);
}

static void add_verdict(dio_text *out, const result *outcome, goal wanted) {
    double ours = outcome->figures[0], other = wanted.other ? figure_of(outcome, wanted.other) : 1;
    if (isnan(ours) || isnan(other))
        return;
    double ratio = wanted.kind == FASTER ? other / ours : ours / other;
    dio_text_add(out, out->length ? "; " : "");
    add_figure(out, ratio);
    if (wanted.other)
        dio_text_format(out, wanted.kind == FASTER ? "x as fast as %s" : "x the time of %s", shown_name(wanted.other));
    bool is_met = wanted.kind == FASTER ? ratio >= wanted.bound : ratio <= wanted.bound;
    dio_text_format(out, " (goal %g: %s)", wanted.bound, is_met ? "met" : "missed");
}

static void print_line(report_format format, const char *name, const char *unit, const char *const *cells,
                       const char *verdicts) {
    printf(format == AS_MARKDOWN ? "| %s | %s | %s | %s | %s | %s | %s |\n" : "%-18s %-12s %8s %8s %8s %16s  %s\n",
           name, unit, cells[0], cells[1], cells[2], cells[3], verdicts);
}

static void print_result(report_format format, const result *outcome) {
    const row *played = outcome->played;
    dio_text cells[COLUMN_COUNT] = {0}, verdicts = {0};
    for (uint32_t i = 0; i < MOST_CONTESTANTS; i++) {
        if (isnan(outcome->figures[i]))
            continue;
        const char *name = played->contestants[i].name;
        uint32_t column = 0;
        while (column < OTHER_COLUMN && strcmp(name, column_owners[column]) != 0)
            column++;
        if (column == OTHER_COLUMN)
            dio_text_format(&cells[column], "%s%s ", cells[column].length ? ", " : "", name);
        add_figure(&cells[column], outcome->figures[i]);
    }
    for (uint32_t i = 0; i < MOST_GOALS && played->goals[i].kind; i++)
        add_verdict(&verdicts, outcome, played->goals[i]);
    const char *texts[COLUMN_COUNT], *unit = played->weighs ? "bytes/entity" : "ns/entity";
    for (uint32_t i = 0; i < COLUMN_COUNT; i++)
        texts[i] = dio_text_string(&cells[i]);
    print_line(format, played->name, played->whole_unit ? played->whole_unit : unit, texts, dio_text_string(&verdicts));
    for (uint32_t i = 0; i < COLUMN_COUNT; i++)
        dio_text_free(&cells[i]);
    dio_text_free(&verdicts);
}

void begin_report(report_format format) {
    if (format == AS_JSON)
        putchar('{');
    else
        print_line(format, "Row", "Unit", (const char *[]){"Diorama", "flecs", "EnTT", "Baseline"}, "Ratios");
    if (format == AS_MARKDOWN)
        puts("|---|---|--:|--:|--:|--:|---|");
}

void report_result(report_format format, const result *outcome, bool is_first) {
    if (format != AS_JSON) {
        print_result(format, outcome);
        return;
    }
    printf("%s\"%s\": {", is_first ? "" : ",\n ", outcome->played->name);
    for (uint32_t i = 0, shown = 0; i < MOST_CONTESTANTS; i++)
        if (!isnan(outcome->figures[i]))
            printf("%s\"%s\": %.5g", shown++ ? ", " : "", outcome->played->contestants[i].name, outcome->figures[i]);
    putchar('}');
}

void report_scaling(report_format format, const result *small, const result *large, bool is_first) {
    const row *played = small->played;
    double cost = large->figures[0] / small->figures[0] * (played->whole_unit ? 1 : SCALING);
    double memory = large->peak_bytes / small->peak_bytes;
    dio_arena arena = {0};
    const char *name = dio_arena_format(&arena, "scaling %s", played->name);
    if (format == AS_JSON)
        printf("%s\"%s\": {\"cost\": %.5g, \"memory\": %.5g}", is_first ? "" : ",\n ", name, isfinite(cost) ? cost : 0,
               memory);
    else
        print_line(format, name, "peak MiB",
                   (const char *[]){dio_arena_format(&arena, "%.0f", large->peak_bytes / (1 << 20)), "", "",
                                    dio_arena_format(&arena, "a tenth %.0f", small->peak_bytes / (1 << 20))},
                   dio_arena_format(&arena, "%.1fx the %s and %.1fx the peak memory (goal %d: %s)", cost,
                                    played->weighs ? "bytes" : "time", memory, SCALING_GOAL,
                                    cost <= SCALING_GOAL && memory <= SCALING_GOAL ? "met" : "missed"));
    dio_arena_free(&arena);
}

void end_report(report_format format) {
    if (format == AS_JSON)
        puts("}");
}
