// Finding comments in the text, and turning them into plain lines and back.
#include "draft.h"
#include "inner_nodes.h"

#include <string.h>

static const char blanks[] = " \t", white_space[] = " \t\r\n";

uint32_t comment_end(const dio_editing *work, uint32_t at) {
    const char *text = work->file->text;
    if (work->format == DIO_YAML ? text[at] == '#' : dio_starts_with(text + at, "//"))
        return line_end(work, at);
    const char *closed =
        work->format == DIO_JSON && dio_starts_with(text + at, "/*") ? strstr(text + at + 2, "*/") : NULL;
    return closed ? (uint32_t)(closed + 2 - text) : at;
}

uint32_t after_comments_in_line(const dio_editing *work, uint32_t at) {
    for (uint32_t start; start = at + (uint32_t)strspn(work->file->text + at, " \t"), comment_end(work, start) > start;)
        at = comment_end(work, start);
    return at;
}

uint32_t skip_deeper_comments(const dio_editing *work, uint32_t from, uint32_t member) {
    const char *text = work->file->text;
    for (uint32_t margin = member - line_start(work, member);;) {
        uint32_t at = from + (uint32_t)strspn(text + from, white_space), end = after_comments_in_line(work, at);
        if (end == at || at - line_start(work, at) <= margin || !strchr("\r\n", text[end + strspn(text + end, blanks)]))
            return from;
        from = end;
    }
}

static uint32_t count_breaks(const char *from, const char *end) {
    uint32_t count = 0;
    for (; from < end; from++)
        count += *from == '\n' || (*from == '\r' && from[1] != '\n');
    return count;
}

// Where the blanks and comments ahead of a member start, or at least the lines of those.
static uint32_t gap_start(const dio_editing *work, seat member, uint32_t start) {
    if (member.index)
        return member_finish(work, member.holder, member.index - 1);
    if (has_brackets(work, member.holder))
        return content_start(work, member.holder) + 1;
    const char *text = work->file->text;
    if (!starts_line(work, start))
        return start;
    uint32_t line = line_start(work, start);
    for (uint32_t above; line; line = above) {
        above = line_start(work, line - 1);
        if (!strchr("#\r\n", text[above + strspn(text + above, blanks)]))
            break;
    }
    return line;
}

// Read forwards, since only that tells where a block comment opens.
uint32_t comments_start(const dio_editing *work, seat member, bool across_gaps) {
    const char *text = work->file->text;
    uint32_t start = member_start(work, member.holder, member.index), line = line_start(work, start);
    uint32_t margin = (uint32_t)strspn(text + line, blanks), first = start;
    // What opens a file is about all of it.
    if (!margin && work->format == DIO_YAML)
        return start;
    for (uint32_t at = gap_start(work, member, start), end; at < start; at = end) {
        at += (uint32_t)strspn(text + at, white_space);
        if ((end = comment_end(work, at)) == at)
            break;
        uint32_t next = end + (uint32_t)strspn(text + end, white_space), breaks = count_breaks(text + end, text + next);
        bool opens_line = starts_line(work, at);
        bool is_in_line =
            opens_line ? at - line_start(work, at) == margin : first < start || (next == start && !breaks);
        if (!is_in_line || (breaks > 1 && !across_gaps))
            first = start;
        else if (first == start)
            first = at;
    }
    return first;
}

// A block's own indentation and the stars down its side are no part of what it says.
static void add_block_lines(const char *from, const char *end, dio_text *lines) {
    while (from < end) {
        const char *stop = from + strcspn(from, "\r\n"), *words = from + strspn(from, blanks);
        stop = stop < end ? stop : end;
        from = stop + strspn(stop, "\r\n");
        if (strchr(white_space, words[strspn(words, "*")]))
            words += strspn(words, "*");
        words += strspn(words, blanks);
        while (stop > words && strchr(blanks, stop[-1]))
            stop--;
        if (words < stop)
            dio_text_format(lines, " %.*s\n", (int)(stop - words), words);
    }
}

void add_comment_lines(const dio_editing *work, uint32_t start, uint32_t end, dio_text *lines) {
    const char *text = work->file->text;
    uint32_t sign = work->format == DIO_JSON ? 2 : 1;
    for (uint32_t at = start, stop; at < end; at = stop + (stop == at)) {
        stop = work->format == DIO_JSON || !at || strchr(white_space, text[at - 1]) ? comment_end(work, at) : at;
        if (stop > at && dio_starts_with(text + at, "/*"))
            add_block_lines(text + at + 2, text + stop - 2, lines);
        else if (stop > at)
            dio_text_format(lines, "%.*s\n", (int)(stop - at - sign), text + at + sign);
    }
}

void write_comment_lines(pen with, const char *lines, dio_text *out) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        dio_text_format(out, "%s%.*s", with.work->format == DIO_JSON ? "//" : "#", (int)(end - lines), lines);
        break_line(with, out);
    }
}

// `at` is how far the text has been read.
static void add_comments_within(const dio_editing *source, const dio_node *node, uint32_t *at, dio_text *lines) {
    for (uint32_t i = 0; i < inner_count(node); i++)
        add_comments_within(source, &node->items[i], at, lines);
    if (node->kind != DIO_NODE_SCALAR)
        return;
    add_comment_lines(source, *at, node->place.start, lines);
    *at = node->place.end > *at ? node->place.end : *at;
}

void rescue_comments(pen with, const dio_node *value, dio_place span, dio_text *out) {
    const dio_editing source = {.file = span.file, .format = dio_format_of(span.file->name)};
    dio_text lines = {0};
    add_comments_within(&source, value, &span.start, &lines);
    add_comment_lines(&source, span.start, span.end, &lines);
    write_comment_lines(with, dio_text_string(&lines), out);
    dio_text_free(&lines);
}
