// Faults as the commands and the editor show them.
#include "commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int print_faults(dio_diagnostics *diagnostics) {
    dio_text text = {0};
    dio_diagnostics_print(diagnostics, DIO_WARNING, &text);
    fputs(dio_text_string(&text), stderr);
    dio_text_free(&text);
    int status = diagnostics->failures ? STATUS_FAULTY : STATUS_DONE;
    dio_diagnostics_free(diagnostics);
    return status;
}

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
