// `diorama check`.
#include "commands.h"

#include <diorama/document.h>
#include <diorama/saves.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static dio_node describe_remark(const dio_remark *remark, dio_arena *arena) {
    dio_node node = dio_make_map(NULL, 0);
    dio_map_node_add(arena, &node, "file", remark->file ? dio_make_string(arena, remark->file) : dio_make_null());
    dio_map_node_add(arena, &node, "line", dio_make_integer(arena, remark->line));
    dio_map_node_add(arena, &node, "column", dio_make_integer(arena, remark->column));
    dio_map_node_add(arena, &node, "message", dio_make_string(arena, remark->message));
    return node;
}

static dio_node describe_remarks(const dio_remark *first, dio_arena *arena) {
    dio_node list = dio_make_list(NULL, 0);
    for (const dio_remark *remark = first; remark; remark = remark->next)
        dio_list_node_add(arena, &list, describe_remark(remark, arena));
    return list;
}

dio_node describe_fault(const dio_diagnostic *fault, dio_arena *arena) {
    dio_node node = describe_remark(&fault->remark, arena);
    dio_map_node_add(arena, &node, "severity", dio_make_string(arena, dio_severity_name(fault->severity)));
    dio_map_node_add(arena, &node, "code", dio_make_string(arena, dio_code_name(fault->code)));
    dio_map_node_add(arena, &node, "hint", fault->hint ? dio_make_string(arena, fault->hint) : dio_make_null());
    dio_map_node_add(arena, &node, "related", describe_remarks(fault->related, arena));
    dio_map_node_add(arena, &node, "chain", describe_remarks(fault->chain, arena));
    return node;
}

static void add_json(const dio_diagnostics *diagnostics, dio_arena *arena, dio_text *out) {
    dio_node list = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        dio_list_node_add(arena, &list, describe_fault(diagnostics->list.items[i], arena));
    dio_write_json(&list, true, out);
    dio_text_put(out, '\n');
}

typedef struct ranked_fault {
    uint64_t file; // in the order in which the files were first blamed, which puts causes before their effects
    uint32_t found;
    dio_diagnostic *fault;
} ranked_fault;

static int compare_faults(const void *left, const void *right) {
    const ranked_fault *one = left, *other = right;
    if (one->file != other->file)
        return one->file < other->file ? -1 : 1;
    if (one->fault->remark.line != other->fault->remark.line)
        return one->fault->remark.line < other->fault->remark.line ? -1 : 1;
    return one->found < other->found ? -1 : 1;
}

// Faults are found in several passes, but are fixed a file at a time, from the top.
void sort_faults(dio_diagnostics *diagnostics, dio_arena *arena) {
    dio_dictionary files = {0};
    ranked_fault *ranked = dio_arena_allocate(arena, diagnostics->list.count * sizeof *ranked);
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        dio_diagnostic *fault = diagnostics->list.items[i];
        const char *name = fault->remark.file ? fault->remark.file : "";
        const dio_word *file = dio_dictionary_insert(&files, name, strlen(name));
        ranked[i] = (ranked_fault){(uint64_t)(file - files.words.items), i, fault};
    }
    qsort(ranked, diagnostics->list.count, sizeof *ranked, compare_faults);
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        diagnostics->list.items[i] = ranked[i].fault;
    dio_dictionary_free(&files);
}

// Only loading it shows what a save would lose, so the game is started and its migration is run. No tick is.
static bool check_save(const dio_game_desc *desc, const char *location, dio_diagnostics *diagnostics) {
    dio_game *game = dio_game_load(desc, diagnostics);
    bool good = game && dio_game_start(game, NULL, diagnostics) && dio_load(game, location, diagnostics);
    dio_game_destroy(game);
    return good;
}

static int check(const invocation *call) {
    const char *format = option_value(call, "format");
    bool json = format && strcmp(format, "json") == 0;
    if (format && !json && strcmp(format, "text") != 0)
        return usage_error(call->command, "--format is 'text' or 'json', not '%s'", format);
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_game_desc desc = describe_game(call, &arena);
    const char *save = option_value(call, "save");
    bool good = dio_game_check(&desc, &diagnostics) && (!save || check_save(&desc, save, &diagnostics)) &&
                !(option_value(call, "strict") && diagnostics.warnings);
    sort_faults(&diagnostics, &arena);
    dio_text out = {0};
    if (json) {
        add_json(&diagnostics, &arena, &out);
    } else {
        dio_diagnostics_print(&diagnostics, DIO_NOTE, &out);
        fputs(dio_text_string(&out), stderr);
        dio_text_truncate(&out, 0);
        if (diagnostics.errors)
            dio_text_format(&out, "%u error%s", diagnostics.errors, diagnostics.errors == 1 ? "" : "s");
        if (diagnostics.warnings)
            dio_text_format(&out, "%s%u warning%s", out.length ? ", " : "", diagnostics.warnings,
                            diagnostics.warnings == 1 ? "" : "s");
        dio_text_add(&out, out.length ? "\n" : "no faults\n");
    }
    int status = print_result(&out);
    dio_diagnostics_free(&diagnostics);
    dio_arena_free(&arena);
    return good ? status : STATUS_FAULTY;
}

const command check_command = {
    .name = "check",
    .operands = "[GAME]",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Report every fault in the game's files, without running it.",
    .options = {{"strict", NULL, "fail on warnings too"},
                {"format", "text|json", "json prints a list on standard output"},
                {"save", "FILE", "also report what this save would lose in the game as it is now"},
                MOD_OPTION},
    .run = check,
};
