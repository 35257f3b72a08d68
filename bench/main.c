// `diorama-bench`: choosing rows and playing them. docs/performance.md gives the method.
#include "peers/peers.h"
#include "row.h"

#include <diorama/text.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_USAGE = 2, MOST_SCALE = 10 };

// Each is defined under rows/.
extern const row iterate_row, iterate_tables_row, get_row, get_many_row;
extern const row spawn_row, spawn_bulk_row, spawn_imports_row, spawn_tree_row, destroy_tree_row;
extern const row add_remove_row, add_remove_sparse_row;
extern const row transform_all_row, transform_few_row, memory_row;
extern const row iterate_system_row, parallel_row, script_row;
extern const row load_row, save_row, reload_row, idle_row, sprites_row, models_row, model_calls_row;

static const row *const rows[] = {
    &iterate_row,
    &iterate_tables_row,
    &spawn_row,
    &spawn_bulk_row,
    &spawn_imports_row,
    &spawn_tree_row,
    &destroy_tree_row,
    &add_remove_row,
    &add_remove_sparse_row,
    &get_row,
    &get_many_row,
    &transform_all_row,
    &transform_few_row,
    &load_row,
    &save_row,
    &reload_row,
    &memory_row,
    &idle_row,
    &iterate_system_row,
    &parallel_row,
    &script_row,
    &sprites_row,
    &models_row,
    &model_calls_row,
};

typedef struct request {
    report_format format;
    double scale;
    bool chosen[DIO_COUNT(rows)], any_chosen;
    bool scaling;
} request;

static void print_usage(FILE *to) {
    fputs(
        "usage: diorama-bench [--json | --markdown] [--scale FACTOR] [ROW...]\n\n"
        "Measures the engine beside its peers. FACTOR multiplies each row's size. With 'scaling' among the rows, the\n"
        "engine alone plays the others, or all, at that size and at ten times it. The rows are:\n",
        to);
    for (size_t i = 0; i < DIO_COUNT(rows); i++)
        fprintf(to, "  %s\n", rows[i]->name);
}

static bool choose_row(request *asked, const char *name) {
    dio_suggestion nearest = {.wanted = name};
    if (!strcmp(name, "scaling"))
        return asked->scaling = true;
    dio_suggest(&nearest, "scaling");
    for (size_t i = 0; i < DIO_COUNT(rows); i++) {
        if (!strcmp(rows[i]->name, name))
            return asked->chosen[i] = asked->any_chosen = true;
        dio_suggest(&nearest, rows[i]->name);
    }
    fprintf(stderr, "diorama-bench: there is no %s '%s'", *name == '-' ? "option" : "row", name);
    if (nearest.best)
        fprintf(stderr, "; did you mean '%s'?", nearest.best);
    fputs("\n\n", stderr);
    return false;
}

static bool read_scale(request *asked, const char *text) {
    const char *end = text ? dio_parse_number(text, &asked->scale) : NULL;
    if (end && !*end && asked->scale > 0 && asked->scale <= MOST_SCALE)
        return true;
    fprintf(stderr, "diorama-bench: --scale takes a number above 0 and at most %d\n\n", MOST_SCALE);
    return false;
}

// Every size is a whole number of trees.
static uint32_t scaled(uint32_t size, double scale) {
    return (uint32_t)ceil(size * scale / TREE_SIZE) * TREE_SIZE;
}

static bool play_and_report(const request *asked, const row *chosen, bool is_first) {
    result outcome, larger;
    row played = *chosen;
    uint32_t size = scaled(played.size, asked->scale);
    for (uint32_t i = 1; asked->scaling && i < MOST_CONTESTANTS; i++)
        played.contestants[i].play = NULL;
    if (!play_row(&played, size, &outcome) || (asked->scaling && !play_row(&played, SCALING * size, &larger)))
        return false;
    if (asked->scaling)
        report_scaling(asked->format, &outcome, &larger, is_first);
    else
        report_result(asked->format, &outcome, is_first);
    return true;
}

static void note_absent_peers(void) {
    if (!HAS_FLECS)
        fputs("flecs is skipped: this was built without it.\n", stderr);
    if (!HAS_ENTT)
        fputs("EnTT is skipped: this was built without it.\n", stderr);
    if (!sprites_row.contestants[1].play)
        fputs("LÖVE is skipped: this was built without it.\n", stderr);
}

static int play_rows(const request *asked) {
    if (!asked->scaling)
        note_absent_peers();
    uint32_t reported = 0, failed = 0;
    begin_report(asked->format);
    for (size_t i = 0; i < DIO_COUNT(rows); i++) {
        if (asked->any_chosen && !asked->chosen[i])
            continue;
        if (play_and_report(asked, rows[i], !reported))
            reported++;
        else
            failed++;
    }
    end_report(asked->format);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int count, char **words) {
    request asked = {.scale = 1};
    for (int i = 1; i < count; i++) {
        if (!strcmp(words[i], "--help")) {
            print_usage(stdout);
            return EXIT_SUCCESS;
        }
        if (!strcmp(words[i], "--json")) {
            asked.format = AS_JSON;
        } else if (!strcmp(words[i], "--markdown")) {
            asked.format = AS_MARKDOWN;
        } else if (!(strcmp(words[i], "--scale") ? choose_row(&asked, words[i]) : read_scale(&asked, words[++i]))) {
            print_usage(stderr);
            return STATUS_USAGE;
        }
    }
    return play_rows(&asked);
}
