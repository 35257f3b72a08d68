// `diorama gen`.
#include "commands.h"

#include <diorama/generate.h>

#include <string.h>
#include <unistd.h>

// Whether the file has to be written. One that has the same text is left alone, so that a build does not see a change.
static bool is_due(const char *path, const dio_text *text, dio_diagnostics *diagnostics) {
    if (access(path, F_OK) != 0)
        return true;
    dio_text old = {0};
    bool read = dio_read_file(path, &old, diagnostics);
    bool same = old.length == text->length && memcmp(old.bytes, text->bytes, old.length) == 0;
    if (read && old.length && !dio_starts_with(old.bytes, DIO_GENERATED_MARK))
        dio_report(diagnostics, DIO_UNWRITABLE, DIO_NOWHERE,
                   "'%s' was not written by 'diorama gen', so it is left as it is", path);
    dio_text_free(&old);
    return !same;
}

static void write_headers(const dio_schema *schema, const char *folder, dio_arena *arena, dio_text *printed,
                          dio_diagnostics *diagnostics) {
    (void)printed;
    dio_header headers[DIO_HEADER_COUNT];
    const char *due[DIO_HEADER_COUNT] = {0};
    bool generated = dio_generate(schema, headers, diagnostics);
    for (size_t i = 0; generated && i < DIO_HEADER_COUNT; i++) {
        const char *path = dio_arena_format(arena, "%s/%s", folder, headers[i].name);
        due[i] = is_due(path, &headers[i].text, diagnostics) ? path : NULL;
    }
    for (size_t i = 0; i < DIO_HEADER_COUNT; i++) {
        if (due[i] && !diagnostics->failures)
            dio_write_file(due[i], headers[i].text.bytes, headers[i].text.length, diagnostics);
        dio_text_free(&headers[i].text);
    }
}

static int gen(const invocation *call) {
    return write_from_declarations(call, write_headers);
}

const command gen_command = {
    .name = "gen",
    .operands = "[GAME] --out DIR",
    .most_operands = 1,
    .starts_with_game = true,
    .summary = "Write C headers for the game's declarations.",
    .options = {{"out", "DIR", "the folder to write them to"}},
    .run = gen,
};
