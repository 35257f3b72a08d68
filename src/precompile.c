// A tool of the build: `precompile IN.yml OUT.json`. The built-in declarations are read whenever a game is, and JSON
// takes a fifth of the time of YAML.
#include <diorama/document.h>
#include <diorama/files.h>

#include <stdio.h>
#include <stdlib.h>

static bool write_documents(const char *location, const dio_node *documents, dio_diagnostics *diagnostics) {
    dio_text json = {0};
    for (uint32_t i = 0; i < documents->count; i++) {
        dio_text_add(&json, i ? ",\n" : "[");
        dio_write_json(&documents->items[i], false, &json);
    }
    dio_text_add(&json, "]\n");
    bool written = dio_write_file(location, json.bytes, json.length, diagnostics);
    dio_text_free(&json);
    return written;
}

int main(int count, char **words) {
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_text text = {0};
    const dio_file *file = count == 3 && dio_read_file(words[1], &text, &diagnostics)
                               ? dio_file_decode(&arena, words[1], text.bytes, text.length, false, &diagnostics)
                               : NULL;
    const dio_node *documents = file ? dio_parse_all(&arena, file, DIO_YAML, &diagnostics) : NULL;
    bool done = documents && !diagnostics.failures && write_documents(words[2], documents, &diagnostics);
    dio_text_truncate(&text, 0);
    dio_diagnostics_print(&diagnostics, DIO_WARNING, &text);
    fputs(count == 3 ? dio_text_string(&text) : "usage: precompile IN.yml OUT.json\n", stderr);
    dio_text_free(&text);
    dio_diagnostics_free(&diagnostics);
    dio_arena_free(&arena);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
