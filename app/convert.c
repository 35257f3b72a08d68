// `diorama convert`.
#include "commands.h"

#include <diorama/replay.h>

#include <stdio.h>
#include <sys/stat.h>

static bool is_known(const char *path) {
    return dio_path_is_document(path) || dio_ends_with(path, ".ecs");
}

// A save or a recording may have any name. It is a MessagePack map whose first key starts with "diorama-".
static bool has_first_key(const char *path, const char *key) {
    char start[32] = {0};
    FILE *file = fopen(path, "rb");
    size_t count = file ? fread(start, 1, sizeof start - 1, file) : 0;
    if (file)
        fclose(file);
    return count && (dio_starts_with(start + 2, key) || dio_starts_with(start + 4, key));
}

// JSON holds one value, so there several documents become a list, which a file of declarations may be.
static void write_documents(const dio_node *documents, dio_format format, dio_arena *arena, dio_text *out) {
    dio_node written = dio_make_list(NULL, 0);
    for (uint32_t i = 0; i < documents->count; i++)
        if (documents->items[i].kind != DIO_NODE_NULL || documents->items[i].count)
            dio_list_node_add(arena, &written, documents->items[i]);
    if (!written.count)
        dio_list_node_add(arena, &written, dio_make_null());
    if (format == DIO_JSON) {
        dio_write_json(written.count == 1 ? written.items : &written, true, out);
        dio_text_put(out, '\n');
    }
    for (uint32_t i = 0; format == DIO_MESSAGEPACK && i < written.count; i++)
        dio_write_messagepack(&written.items[i], out);
    for (uint32_t i = 0; format == DIO_YAML && i < written.count; i++) {
        dio_text_add(out, i ? "---\n" : "");
        dio_write_yaml(&written.items[i], out);
    }
}

static const dio_node *read_documents(const char *from, dio_arena *arena, dio_diagnostics *diagnostics) {
    dio_text in = {0};
    dio_format format = is_known(from) ? dio_format_of(from) : DIO_MESSAGEPACK;
    const dio_file *file =
        dio_read_file(from, &in, diagnostics)
            ? dio_file_decode(arena, from, dio_text_string(&in), in.length, format == DIO_MESSAGEPACK, diagnostics)
            : NULL;
    dio_text_free(&in);
    return file ? dio_parse_all(arena, file, format, diagnostics) : NULL;
}

// As one document, the list of its entries.
static const dio_node *read_recording(const char *from, dio_arena *arena, dio_diagnostics *diagnostics) {
    dio_node *entries = dio_arena_allocate(arena, sizeof *entries), documents = dio_make_list(entries, 1);
    return dio_describe_recording(from, arena, entries, diagnostics)
               ? dio_arena_copy(arena, &documents, sizeof documents)
               : NULL;
}

static bool is_one_file(const char *from, const char *to) {
    struct stat one, other;
    return stat(from, &one) == 0 && stat(to, &other) == 0 && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

static int convert(const invocation *call) {
    const char *from = call->operands[0], *to = call->operands[1];
    if ((!is_known(from) && !has_first_key(from, "diorama-")) || !is_known(to))
        return usage_error(call->command, "the format of '%s' is not known: use .yml, .yaml, .json or .msgpack",
                           is_known(to) ? from : to);
    if (is_one_file(from, to))
        return usage_error(call->command, "'%s' would be written over itself, and lose its comments", from);
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_text out = {0};
    const dio_node *documents = has_first_key(from, "diorama-replay") ? read_recording(from, &arena, &diagnostics)
                                                                      : read_documents(from, &arena, &diagnostics);
    if (documents && !diagnostics.failures) {
        write_documents(documents, dio_format_of(to), &arena, &out);
        if (out.length > DIO_MAX_FILE_BYTES)
            dio_report(&diagnostics, DIO_OVER_LIMIT, DIO_NOWHERE, "'%s' would be over the limit of 256 MiB", to);
        else
            dio_write_file(to, out.bytes, out.length, &diagnostics);
    }
    dio_text_free(&out);
    dio_arena_free(&arena);
    return print_faults(&diagnostics);
}

const command convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Convert between YAML, JSON and MessagePack, going by the extensions.",
    .run = convert,
};
