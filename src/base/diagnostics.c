// Collecting faults, and printing them as a compiler would.
#include "look_alikes.h"

#include <diorama/diagnostics.h>

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LISTED = 10000,
    LONGEST_MESSAGE = 2000,
    LONGEST_CHAIN = 24,
    EXCERPT_MARGIN = 70, // bytes shown on each side of the place, for files that are one long line
};

#define CODE_ROW(constant, severity, name) {severity, name},
static const struct {
    dio_severity severity;
    const char *name;
} codes[] = {DIO_CODES(CODE_ROW)};

const char *dio_code_name(dio_code code) {
    return codes[code].name;
}

const char *dio_severity_name(dio_severity severity) {
    return severity == DIO_ERROR ? "error" : severity == DIO_WARNING ? "warning" : "note";
}

static bool starts_character(char byte) {
    return (byte & 0xC0) != 0x80;
}

uint32_t dio_place_line(dio_place place) {
    if (!place.file)
        return 0;
    uint32_t low = 1, high = place.file->line_count;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (place.file->line_starts[middle - 1] <= place.start)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static bool has_text(dio_place place) {
    return place.file && place.file->line_count;
}

static uint32_t revised_offset(const dio_revision *revision, uint32_t offset) {
    dio_shift shift = {0};
    for (uint32_t i = 0; i < revision->shift_count && revision->shifts[i].from <= offset; i++)
        shift = revision->shifts[i];
    offset += shift.to - shift.from;
    return offset < revision->file->length ? offset : revision->file->length;
}

static dio_place revised_place(dio_place place) {
    const dio_revision *revision = place.file ? place.file->revision : NULL;
    return revision
               ? (dio_place){revision->file, revised_offset(revision, place.start), revised_offset(revision, place.end)}
               : place;
}

uint32_t dio_place_column(dio_place place) {
    place = revised_place(place);
    if (!has_text(place))
        return place.file ? place.start + 1 : 0;
    uint32_t column = 1;
    for (uint32_t at = place.file->line_starts[dio_place_line(place) - 1]; at < place.start; at++)
        column += starts_character(place.file->text[at]);
    return column;
}

// Control characters from a file must not reach a terminal as commands.
static void add_printable(dio_text *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool control = ((uint8_t)text[i] < ' ' && text[i] != '\t' && text[i] != '\n') || text[i] == 0x7F;
        dio_text_put(out, (char)(control ? '?' : text[i]));
    }
}

static const char *excerpt_of(dio_arena *arena, dio_place place) {
    place = revised_place(place);
    if (!has_text(place))
        return NULL;
    const char *text = place.file->text;
    uint32_t from = place.file->line_starts[dio_place_line(place) - 1], to = place.start;
    if (place.start - from > EXCERPT_MARGIN)
        for (from = place.start - EXCERPT_MARGIN; !starts_character(text[from]);)
            from++;
    while (to < place.file->length && text[to] != '\n' && text[to] != '\r' &&
           (to - place.start < EXCERPT_MARGIN || !starts_character(text[to])))
        to++;
    dio_text out = {0};
    dio_text_add(&out, "    ");
    add_printable(&out, text + from, to - from);
    dio_text_add(&out, "\n    ");
    for (uint32_t at = from; at < place.start; at++)
        if (starts_character(text[at]))
            dio_text_put(&out, text[at] == '\t' ? '\t' : ' ');
    dio_text_put(&out, '^');
    for (uint32_t at = place.start + 1; at < place.end && at < to; at++)
        if (starts_character(text[at]))
            dio_text_put(&out, '~');
    const char *excerpt = dio_arena_string(arena, out.bytes, out.length);
    dio_text_free(&out);
    return excerpt;
}

static bool has_decimal_comma(const char *text) {
    for (const char *at = *text ? strchr(text + 1, ',') : NULL; at; at = strchr(at + 1, ','))
        if (is_decimal_comma(at))
            return true;
    return false;
}

// What the way in which the text was typed has to do with the fault, until whoever reports it has a better hint.
static const char *hint_from_text(dio_arena *arena, const dio_diagnostic *fault, dio_place place) {
    static const char *const effects[] = {[LIKE_A_SPACE] = "does not count as a space",
                                          [LIKE_NOTHING] = "cannot be seen but counts",
                                          [LIKE_A_QUOTE] = "do not count as quotes",
                                          [LIKE_A_DASH] = "does not count as '-'"};
    const char *message = fault->remark.message, *line = fault->excerpt ? fault->excerpt : "";
    if ((fault->code == DIO_MISSING_FILE || fault->code == DIO_MISSING_ASSET) && strchr(message, '\\'))
        return "paths are written with '/', not with a backslash";
    if (fault->severity != DIO_ERROR)
        return NULL;
    bool after_comma = has_text(place) && place.start > 1 && is_decimal_comma(place.file->text + place.start - 1);
    if (fault->code == DIO_WRONG_TYPE ? has_decimal_comma(message) : fault->code == DIO_BAD_SYNTAX && after_comma)
        return "write a decimal point, not a comma, and nothing between thousands";
    const look_alike *odd = find_look_alike(line);
    if (odd)
        return dio_arena_format(arena, "this line has %s, which %s", odd->name, effects[odd->kind]);
    return dio_starts_with(line + strspn(line, " "), "```") ? "this line is a fence from Markdown; take it out" : NULL;
}

// A name that looks right needs more than "did you mean". What a script says is its author's own prose.
static void name_look_alike(dio_code code, dio_text *message) {
    const look_alike *odd = code == DIO_SCRIPT_ERROR ? NULL : find_look_alike(dio_text_string(message));
    if (odd && (codes[code].severity == DIO_ERROR || code == DIO_MISSING_ASSET))
        dio_text_format(message, " (it has %s)", odd->name);
}

static const char *keep(dio_arena *arena, const char *text) {
    size_t length = strnlen(text, LONGEST_MESSAGE);
    return dio_arena_string(arena, text, dio_utf8_valid_length(text, length));
}

static dio_remark remark_at(dio_arena *arena, dio_place place, const char *message) {
    return (dio_remark){.file = place.file ? keep(arena, place.file->name) : NULL,
                        .line = dio_place_line(place),
                        .column = dio_place_column(place),
                        .message = keep(arena, message)};
}

static dio_remark **append_remark(dio_arena *arena, dio_remark **end, dio_place place, const char *message) {
    dio_remark remark = remark_at(arena, place, message);
    *end = dio_arena_copy(arena, &remark, sizeof remark);
    return &(*end)->next;
}

static dio_remark *chain_of(dio_arena *arena, const dio_trail *trail) {
    dio_remark *first = NULL, **end = &first;
    for (int length = 0; trail; trail = trail->outer)
        if (trail->place.file && (length++ < LONGEST_CHAIN || !trail->outer))
            end = append_remark(arena, end, trail->place, trail->what);
    return first;
}

static bool is_new(dio_diagnostics *diagnostics, dio_place place, const dio_text *message) {
    dio_text key = {0};
    dio_text_format(&key, "%s:%u:%.*s", place.file ? place.file->name : "", place.start, LONGEST_MESSAGE,
                    dio_text_string(message));
    bool first = dio_dictionary_insert(&diagnostics->seen, key.bytes, key.length)->value.number++ == 0;
    dio_text_free(&key);
    return first;
}

dio_diagnostic *dio_report(dio_diagnostics *diagnostics, dio_code code, dio_place place, const char *format, ...) {
    dio_severity severity = codes[code].severity;
    diagnostics->failures += severity == DIO_ERROR;
    // A flood of warnings must not crowd out the errors.
    if ((severity == DIO_ERROR ? diagnostics->errors : diagnostics->list.count) >= MOST_LISTED) {
        diagnostics->unlisted++;
        return NULL;
    }
    dio_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&message, format, arguments);
    va_end(arguments);
    name_look_alike(code, &message);

    dio_diagnostic *diagnostic = NULL;
    place = place.file ? place : diagnostics->blamed;
    if (is_new(diagnostics, place, &message)) {
        dio_arena *arena = &diagnostics->arena;
        diagnostic = dio_arena_allocate(arena, sizeof *diagnostic);
        *diagnostic = (dio_diagnostic){.code = code,
                                       .severity = severity,
                                       .remark = remark_at(arena, place, dio_text_string(&message)),
                                       .excerpt = excerpt_of(arena, place),
                                       .chain = chain_of(arena, diagnostics->trail)};
        diagnostic->hint = hint_from_text(arena, diagnostic, place);
        DIO_PUSH(&diagnostics->list, diagnostic);
        diagnostics->errors += severity == DIO_ERROR;
        diagnostics->warnings += severity == DIO_WARNING;
    }
    dio_text_free(&message);
    return diagnostic;
}

void dio_hint(dio_diagnostics *diagnostics, dio_diagnostic *diagnostic, const char *format, ...) {
    if (!diagnostic)
        return;
    dio_text hint = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_format_list(&hint, format, arguments);
    va_end(arguments);
    diagnostic->hint = keep(&diagnostics->arena, dio_text_string(&hint));
    dio_text_free(&hint);
}

void dio_hint_suggestion(dio_diagnostics *diagnostics, dio_diagnostic *diagnostic, dio_suggestion suggestion) {
    if (suggestion.best)
        dio_hint(diagnostics, diagnostic, "did you mean '%s'?", suggestion.best);
}

void dio_relate(dio_diagnostics *diagnostics, dio_diagnostic *diagnostic, dio_place place, const char *message) {
    if (!diagnostic || !place.file)
        return;
    dio_remark **end = &diagnostic->related;
    while (*end)
        end = &(*end)->next;
    append_remark(&diagnostics->arena, end, place, message);
}

void dio_report_duplicate(dio_diagnostics *diagnostics, const char *what, const char *name, dio_place first,
                          dio_place second) {
    dio_diagnostic *diagnostic = dio_report(diagnostics, DIO_DUPLICATE, second, "duplicate %s '%s'", what, name);
    dio_relate(diagnostics, diagnostic, first, "the first is here");
}

const dio_diagnostic *dio_diagnostics_find(const dio_diagnostics *diagnostics, dio_code code) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i]->code == code)
            return diagnostics->list.items[i];
    return NULL;
}

static void print_remark(const dio_remark *remark, const char *indent, dio_severity severity, dio_text *out) {
    dio_text_add(out, indent);
    if (remark->file) {
        add_printable(out, remark->file, strlen(remark->file));
        dio_text_format(out, ":%u:%u: ", remark->line, remark->column);
    }
    dio_text_format(out, "%s: ", dio_severity_name(severity));
    add_printable(out, remark->message, strlen(remark->message));
    dio_text_put(out, '\n');
}

void dio_diagnostic_print(const dio_diagnostic *diagnostic, dio_text *out) {
    print_remark(&diagnostic->remark, "", diagnostic->severity, out);
    if (diagnostic->excerpt)
        dio_text_format(out, "%s\n", diagnostic->excerpt);
    if (diagnostic->hint) {
        dio_text_add(out, "  hint: ");
        add_printable(out, diagnostic->hint, strlen(diagnostic->hint));
        dio_text_put(out, '\n');
    }
    for (const dio_remark *remark = diagnostic->related; remark; remark = remark->next)
        print_remark(remark, "  ", DIO_NOTE, out);
    for (const dio_remark *remark = diagnostic->chain; remark; remark = remark->next)
        print_remark(remark, "  ", DIO_NOTE, out);
}

void dio_diagnostics_print(const dio_diagnostics *diagnostics, dio_severity least, dio_text *out) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i]->severity >= least)
            dio_diagnostic_print(diagnostics->list.items[i], out);
    if (diagnostics->unlisted)
        dio_text_format(out, "note: %u more faults are not listed\n", diagnostics->unlisted);
}

void dio_diagnostics_free(dio_diagnostics *diagnostics) {
    free(diagnostics->list.items);
    dio_dictionary_free(&diagnostics->seen);
    dio_arena_free(&diagnostics->arena);
    *diagnostics = (dio_diagnostics){0};
}
