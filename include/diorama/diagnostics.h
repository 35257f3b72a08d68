// Faults in a game's files, each with its place, a hint, and the chain of imports and instances that led there.
#pragma once

#include <diorama/containers.h>
#include <diorama/text.h>

DIO_BEGIN_API

typedef enum dio_encoding { DIO_UTF8, DIO_UTF8_BOM, DIO_UTF16_LE, DIO_UTF16_BE, DIO_BINARY } dio_encoding;

// A file that places point into.
typedef struct dio_file {
    const char *name; // as shown to the user: relative to the game
    const char *path; // within its source
    uint32_t source;  // which of the game's sources holds it
    dio_encoding encoding;
    const char *text; // UTF-8 with no byte-order mark, whatever the encoding, unless that is DIO_BINARY
    uint32_t length;
    const uint32_t *line_starts;
    uint32_t line_count;
    const struct dio_revision *revision; // or null
} dio_file;

// From offset `from` on, up to the next shift, a file's text has moved to `to`.
typedef struct dio_shift {
    uint32_t from, to;
} dio_shift;

// A file as it is since a reload that moved nothing to another line. Places go on pointing into the first text, and
// get their columns and excerpts from this one.
typedef struct dio_revision {
    const dio_file *file;
    const dio_shift *shifts;
    uint32_t shift_count;
} dio_revision;

// A range of bytes in a file's text. With no file it is nowhere, as for a value sent by the protocol.
typedef struct dio_place {
    const dio_file *file;
    uint32_t start, end;
} dio_place;

#define DIO_NOWHERE ((dio_place){0})

// Both count from 1, and columns count characters. Nowhere is line 0.
uint32_t dio_place_line(dio_place place);
uint32_t dio_place_column(dio_place place);

typedef enum dio_severity { DIO_NOTE, DIO_WARNING, DIO_ERROR } dio_severity;

// Each kind of fault: its constant, its severity, and the name that `check --format json` prints. Append only.
#define DIO_CODES(CODE)                                                                                                \
    CODE(DIO_UNREADABLE, DIO_ERROR, "unreadable")                                                                      \
    CODE(DIO_UNWRITABLE, DIO_ERROR, "unwritable")                                                                      \
    CODE(DIO_BAD_ENCODING, DIO_ERROR, "bad-encoding")                                                                  \
    CODE(DIO_BAD_SYNTAX, DIO_ERROR, "bad-syntax")                                                                      \
    CODE(DIO_OVER_LIMIT, DIO_ERROR, "over-limit")                                                                      \
    CODE(DIO_DUPLICATE, DIO_ERROR, "duplicate")                                                                        \
    CODE(DIO_UNKNOWN_KEY, DIO_ERROR, "unknown-key")                                                                    \
    CODE(DIO_MISSING_KEY, DIO_ERROR, "missing-key")                                                                    \
    CODE(DIO_MISPLACED_KEY, DIO_ERROR, "misplaced-key")                                                                \
    CODE(DIO_UNKNOWN_TYPE, DIO_ERROR, "unknown-type")                                                                  \
    CODE(DIO_UNKNOWN_COMPONENT, DIO_ERROR, "unknown-component")                                                        \
    CODE(DIO_UNKNOWN_FIELD, DIO_ERROR, "unknown-field")                                                                \
    CODE(DIO_UNKNOWN_NAME, DIO_ERROR, "unknown-name")                                                                  \
    CODE(DIO_UNKNOWN_ENTITY, DIO_ERROR, "unknown-entity")                                                              \
    CODE(DIO_WRONG_TYPE, DIO_ERROR, "wrong-type")                                                                      \
    CODE(DIO_OUT_OF_RANGE, DIO_ERROR, "out-of-range")                                                                  \
    CODE(DIO_BAD_NAME, DIO_ERROR, "bad-name")                                                                          \
    CODE(DIO_BAD_PATH, DIO_ERROR, "bad-path")                                                                          \
    CODE(DIO_MISSING_FILE, DIO_ERROR, "missing-file")                                                                  \
    CODE(DIO_CYCLE, DIO_ERROR, "cycle")                                                                                \
    CODE(DIO_BAD_OPERATOR, DIO_ERROR, "bad-operator")                                                                  \
    CODE(DIO_NO_TARGET, DIO_ERROR, "no-target")                                                                        \
    CODE(DIO_MISSING_PARAMETER, DIO_ERROR, "missing-parameter")                                                        \
    CODE(DIO_UNUSED_PARAMETER, DIO_ERROR, "unused-parameter")                                                          \
    CODE(DIO_WRONG_KIND, DIO_ERROR, "wrong-kind")                                                                      \
    CODE(DIO_REFUSED, DIO_ERROR, "refused")                                                                            \
    CODE(DIO_SCRIPT_ERROR, DIO_ERROR, "script-error")                                                                  \
    CODE(DIO_MISSING_ASSET, DIO_WARNING, "missing-asset")                                                              \
    CODE(DIO_OPAQUE_TYPE, DIO_WARNING, "opaque-type")                                                                  \
    CODE(DIO_REPEATED_NAME, DIO_WARNING, "repeated-name")                                                              \
    CODE(DIO_MOD_CONFLICT, DIO_WARNING, "mod-conflict")                                                                \
    CODE(DIO_BAD_USER_SETTING, DIO_WARNING, "bad-user-setting")                                                        \
    CODE(DIO_THREAD_RESTARTED, DIO_WARNING, "thread-restarted")                                                        \
    CODE(DIO_NOT_RENAMED, DIO_WARNING, "not-renamed")                                                                  \
    CODE(DIO_BAD_SAVE, DIO_ERROR, "bad-save")                                                                          \
    CODE(DIO_NEWER_FORMAT, DIO_ERROR, "newer-format")                                                                  \
    CODE(DIO_MISFIT, DIO_WARNING, "misfit")                                                                            \
    CODE(DIO_MATCHED_BY_ORDER, DIO_WARNING, "matched-by-order")                                                        \
    CODE(DIO_HIDDEN_NAME, DIO_NOTE, "hidden-name")                                                                     \
    CODE(DIO_NO_DISPLAY, DIO_ERROR, "no-display")                                                                      \
    CODE(DIO_NO_GRAPHICS, DIO_ERROR, "no-graphics")                                                                    \
    CODE(DIO_NOT_PARALLEL, DIO_WARNING, "not-parallel")                                                                \
    CODE(DIO_NO_CODE_YET, DIO_WARNING, "no-code-yet")                                                                  \
    CODE(DIO_NO_CODE, DIO_ERROR, "no-code")                                                                            \
    CODE(DIO_STALE_CODE, DIO_ERROR, "stale-code")                                                                      \
    CODE(DIO_LIKELY_SLIP, DIO_WARNING, "likely-slip")                                                                  \
    CODE(DIO_UNDECLARED_ACCESS, DIO_WARNING, "undeclared-access")                                                      \
    CODE(DIO_MISSING_TRANSLATION, DIO_WARNING, "missing-translation")                                                  \
    CODE(DIO_BAD_RECORDING, DIO_ERROR, "bad-recording")                                                                \
    CODE(DIO_CUT_OFF, DIO_WARNING, "cut-off")                                                                          \
    CODE(DIO_DIVERGED, DIO_ERROR, "diverged")

#define DIO_CODE_CONSTANT(constant, severity, name) constant,
typedef enum dio_code { DIO_CODES(DIO_CODE_CONSTANT) } dio_code;

const char *dio_code_name(dio_code code);
const char *dio_severity_name(dio_severity severity);

// A message with its place worked out, so that it outlives the file.
typedef struct dio_remark {
    const char *file; // null for nowhere
    uint32_t line, column;
    const char *message;
    struct dio_remark *next;
} dio_remark;

typedef struct dio_diagnostic {
    dio_code code;
    dio_severity severity;
    dio_remark remark;
    const char *excerpt; // the line and a caret under it, or null
    const char *hint;    // or null
    dio_remark *related; // other places that take part, such as the first of two duplicates
    dio_remark *chain;   // innermost first
} dio_diagnostic;

// One step on the way to what is being read.
typedef struct dio_trail {
    const struct dio_trail *outer;
    dio_place place;
    const char *what; // such as "imported here"
} dio_trail;

// Ready to use when zeroed. A fault that is met twice is listed once, and counted in `failures` both times, so an
// operation has failed if `failures` grew while it ran.
typedef struct dio_diagnostics {
    DIO_ARRAY(dio_diagnostic *) list;
    uint32_t errors, warnings;
    uint32_t unlisted; // faults that came after the list was full
    uint64_t failures;
    dio_place blamed;       // stands in for the place of a fault that has none, such as that of the step being run
    const dio_trail *trail; // becomes the chain of what is reported next
    const struct dio_listener *listener; // the engine's own
    dio_dictionary seen;
    dio_arena arena;
} dio_diagnostics;

// Returns null if the fault is not listed. The three calls after it accept that.
DIO_PRINTF(4)
dio_diagnostic *dio_report(dio_diagnostics *diagnostics, dio_code code, dio_place place, const char *format, ...);
DIO_PRINTF(3) void dio_hint(dio_diagnostics *diagnostics, dio_diagnostic *diagnostic, const char *format, ...);
// Adds "did you mean" if the suggestion found something.
void dio_hint_suggestion(dio_diagnostics *diagnostics, dio_diagnostic *diagnostic, dio_suggestion suggestion);
void dio_relate(dio_diagnostics *diagnostics, dio_diagnostic *diagnostic, dio_place place, const char *message);
// Reports that `name` stands twice, with both places.
void dio_report_duplicate(dio_diagnostics *diagnostics, const char *what, const char *name, dio_place first,
                          dio_place second);

// The first listed fault with this code, or null.
const dio_diagnostic *dio_diagnostics_find(const dio_diagnostics *diagnostics, dio_code code);
void dio_diagnostic_print(const dio_diagnostic *diagnostic, dio_text *out);
// Appends those of at least this severity, as a compiler would print them.
void dio_diagnostics_print(const dio_diagnostics *diagnostics, dio_severity least, dio_text *out);
// Leaves the list empty and ready to use again.
void dio_diagnostics_free(dio_diagnostics *diagnostics);

DIO_END_API
