// A tool of the build: `precompile IN.yml OUT.json`. The built-in declarations are read whenever a game is, and JSON
// takes a fifth of the time of YAML.
#include <diorama/document.h>

#include <stdio.h>
#include <stdlib.h>

static bool read_all(const char *location, dio_text *out) {
    FILE *file = fopen(location, "rb");
    char buffer[BUFSIZ];
    for (size_t size; file && (size = fread(buffer, 1, sizeof buffer, file));)
        dio_text_append(out, buffer, size);
    return file && fclose(file) == 0;
}

static bool write_all(const char *location, const dio_node *documents) {
    dio_text json = {0};
    for (uint32_t i = 0; i < documents->count; i++) {
        dio_text_add(&json, i ? ",\n" : "[");
        dio_write_json(&documents->items[i], false, &json);
    }
    dio_text_add(&json, "]\n");
    FILE *file = fopen(location, "wb");
    bool written = file && fputs(json.bytes, file) >= 0;
    dio_text_free(&json);
    return file && fclose(file) == 0 && written;
}

int main(int count, char **words) {
    dio_arena arena = {0};
    dio_diagnostics diagnostics = {0};
    dio_text text = {0};
    const dio_file *file = count == 3 && read_all(words[1], &text)
                               ? dio_file_decode(&arena, words[1], text.bytes, text.length, false, &diagnostics)
                               : NULL;
    const dio_node *documents = file ? dio_parse_all(&arena, file, DIO_YAML, &diagnostics) : NULL;
    bool done = documents && !diagnostics.failures && write_all(words[2], documents);
    dio_text_truncate(&text, 0);
    dio_diagnostics_print(&diagnostics, DIO_WARNING, &text);
    fputs(done || text.length ? dio_text_string(&text) : "precompile: cannot read or write the files\n", stderr);
    dio_text_free(&text);
    dio_diagnostics_free(&diagnostics);
    dio_arena_free(&arena);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
