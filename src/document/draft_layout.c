// Where the members of a list or a map lie in the text, and splicing them in and out with their commas and their lines.
#include "draft.h"

#include <string.h>

// Steps over blanks and comments; with `within_line`, not past the line's end.
static uint32_t skip_filler(const dio_editing *work, uint32_t at, bool within_line) {
    for (;;) {
        at += (uint32_t)strspn(work->file->text + at, within_line ? " \t" : " \t\r\n");
        uint32_t end = comment_end(work, at);
        if (end == at || (within_line && end > line_end(work, at)))
            return at;
        at = end;
    }
}

static bool ends_line(const dio_editing *work, uint32_t at) {
    return skip_filler(work, at, true) == line_end(work, at);
}

static uint32_t blanks_start(const dio_editing *work, uint32_t at) {
    while (at && (work->file->text[at - 1] == ' ' || work->file->text[at - 1] == '\t'))
        at--;
    return at;
}

uint32_t member_start(const dio_editing *work, const dio_node *holder, uint32_t index) {
    if (holder->kind == DIO_NODE_MAP || has_brackets(work, holder))
        return holder->items[holder->kind == DIO_NODE_MAP ? 2 * index : index].place.start;
    return index ? skip_filler(work, member_end(work, holder, index - 1), false) : content_start(work, holder);
}

// Just after the member's colon or dash; or after its key, where that stands alone in brackets.
static uint32_t member_lead(const dio_editing *work, const dio_node *holder, uint32_t index) {
    if (holder->kind == DIO_NODE_LIST)
        return member_start(work, holder, index) + !has_brackets(work, holder);
    uint32_t end = holder->entries[index].key.place.end, colon = skip_filler(work, end, false);
    return work->file->text[colon] == ':' ? colon + 1 : end;
}

static bool is_unwritten(const dio_node *value) {
    return value->place.start == value->place.end;
}

static uint32_t value_end(const dio_editing *work, const dio_node *value) {
    if (is_container(value) && !has_brackets(work, value))
        return member_end(work, value, value->count - 1);
    // A `|` or `>` scalar takes in the empty lines after it.
    uint32_t end = value->place.end;
    while (end > value->place.start && strchr(" \t\r\n", work->file->text[end - 1]))
        end--;
    return end;
}

uint32_t member_end(const dio_editing *work, const dio_node *holder, uint32_t index) {
    const dio_node *value = value_at(holder, index);
    return is_unwritten(value) && holder->kind == DIO_NODE_MAP ? member_lead(work, holder, index)
                                                               : value_end(work, value);
}

static pen pen_at(dio_editing *work, seat at) {
    uint32_t start = at.holder && at.holder->count ? member_start(work, at.holder, at.index) : 0;
    return (pen){.work = work,
                 .margin = margin_at(work->file, start, &work->arena),
                 .in_brackets = at.in_brackets || work->format == DIO_JSON,
                 .may_break = !at.holder || (at.holder->count && starts_line(work, start)),
                 .arena = &work->arena};
}

static void put_text_at(dio_editing *work, uint32_t start, uint32_t end, const char *bytes, size_t length) {
    dio_text text = {0};
    dio_text_append(&text, bytes, length);
    add_splice(work, start, end, &text);
}

static void cut(dio_editing *work, uint32_t start, uint32_t end) {
    put_text_at(work, start, end, "", 0);
}

static void splice_root(dio_editing *work, const dio_node *written, const dio_node *wanted) {
    pen with = pen_at(work, (seat){0});
    uint32_t start = is_unwritten(written) ? written->place.start : content_start(work, written);
    dio_text text = {0};
    if (line_start(work, start) != start && (work->format == DIO_YAML || is_unwritten(written)))
        break_line(with, &text);
    write_document(with, wanted, &text);
    if (is_unwritten(written))
        break_line(with, &text);
    add_splice(work, start, value_end(work, written), &text);
}

// A comment on the line of the key stays on that line, whichever way the value's form changes.
static void splice_block_value(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at) {
    uint32_t lead = member_lead(work, at.holder, at.index), end = member_end(work, at.holder, at.index);
    if (work->file->text[written->place.start] == '&' && content_start(work, written) > written->place.start)
        lead = written->place.start + (uint32_t)strcspn(work->file->text + written->place.start, " \t\r\n");
    bool follows_dash = at.holder->kind == DIO_NODE_LIST && work->file->text[lead - 1] == '-';
    uint32_t first_end = line_end(work, lead);
    dio_text text = {0};
    write_after_lead(pen_at(work, at), wanted, follows_dash, &text);
    size_t head = strcspn(dio_text_string(&text), "\r\n");
    uint32_t head_end = end <= first_end ? end : ends_line(work, lead) ? lead : first_end;
    if (head_end == first_end) {
        put_text_at(work, lead, line_end(work, end), dio_text_string(&text), text.length);
    } else {
        put_text_at(work, lead, head_end, dio_text_string(&text), head);
        put_text_at(work, first_end, line_end(work, end), dio_text_string(&text) + head, text.length - head);
    }
    dio_text_free(&text);
}

void splice_value(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at) {
    bool was_inline =
        !is_unwritten(written) && (!is_container(written) || at.in_brackets || has_brackets(work, written));
    if (!at.holder) {
        splice_root(work, written, wanted);
    } else if (!at.in_brackets && (!was_inline || wants_block(wanted) || wanted->style == DIO_BLOCK)) {
        splice_block_value(work, written, wanted, at);
    } else {
        uint32_t end = member_end(work, at.holder, at.index), start = was_inline ? content_start(work, written) : end;
        // A tag may not suit the new value, which needs none.
        start = was_inline && work->file->text[written->place.start] == '!' ? written->place.start : start;
        dio_text text = {0};
        dio_text_add(&text, start < end ? "" : work->file->text[start - 1] == ':' || was_inline ? " " : ": ");
        write_in_place(pen_at(work, at), wanted, written, &text);
        add_splice(work, start < end ? start : end, end, &text);
    }
}

// The offset of the comma that follows the member, or 0.
static uint32_t comma_after(const dio_editing *work, const dio_node *holder, uint32_t index) {
    uint32_t at = skip_filler(work, member_end(work, holder, index), false);
    return has_brackets(work, holder) && work->file->text[at] == ',' ? at : 0;
}

uint32_t member_finish(const dio_editing *work, const dio_node *holder, uint32_t index) {
    uint32_t comma = comma_after(work, holder, index);
    return comma ? comma + 1 : member_end(work, holder, index);
}

bool has_own_lines(const dio_editing *work, const dio_node *holder, uint32_t index) {
    return starts_line(work, member_start(work, holder, index)) && ends_line(work, member_finish(work, holder, index));
}

void splice_member(dio_editing *work, seat at, const dio_node *key, const dio_node *value) {
    const dio_node *holder = at.holder;
    seat neighbour = {holder, at.index - (at.index > 0), at.in_brackets};
    pen with = pen_at(work, neighbour);
    bool below = at.index && (!at.in_brackets || has_own_lines(work, holder, neighbour.index));
    bool has_comma = at.index && comma_after(work, holder, neighbour.index);
    uint32_t end = at.index ? member_end(work, holder, neighbour.index) : 0;
    uint32_t offset = below           ? line_end(work, member_finish(work, holder, neighbour.index))
                      : at.index      ? end
                      : holder->count ? comments_start(work, (seat){holder, 0, at.in_brackets}, false)
                                      : content_start(work, holder) + 1;
    // The comments that close the neighbour stay with it.
    if (below && !at.in_brackets)
        offset = skip_deeper_comments(work, offset, member_start(work, holder, neighbour.index));
    dio_text text = {0};
    // YAML takes a comma just after a colon for part of the key.
    const char *comma = end && work->file->text[end - 1] == ':' ? " ," : ",";
    if (at.index && !below)
        dio_text_format(&text, "%s ", comma);
    else if (below && at.in_brackets && !has_comma && end < offset)
        put_text_at(work, end, end, comma, strlen(comma));
    else if (below && at.in_brackets && !has_comma)
        dio_text_add(&text, comma);
    if (below)
        break_line(with, &text);
    write_member(with, key, value, &text);
    bool goes_first = !at.index && holder->count;
    dio_text_add(&text, at.in_brackets && (goes_first || (below && has_comma)) ? "," : "");
    if (goes_first && (!at.in_brackets || with.may_break))
        break_line(with, &text);
    else if (goes_first)
        dio_text_put(&text, ' ');
    add_splice(work, offset, offset, &text);
}

// With the line end before them, so that a file which ends without one still does.
static void cut_lines(dio_editing *work, uint32_t start, uint32_t end) {
    const char *text = work->file->text;
    start = line_start(work, start);
    end = line_end(work, end);
    if (start)
        cut(work, start - 1 - (start > 1 && text[start - 1] == '\n' && text[start - 2] == '\r'), end);
    else
        cut(work, 0, end + (text[end] != '\0') + dio_starts_with(text + end, "\r\n"));
}

void splice_out(dio_editing *work, seat at) {
    const dio_node *holder = at.holder;
    const char *text = work->file->text;
    uint32_t start = member_start(work, holder, at.index), finish = member_finish(work, holder, at.index);
    bool has_comma = comma_after(work, holder, at.index);
    uint32_t spare_comma = at.index && !has_comma ? comma_after(work, holder, at.index - 1) : 0;
    if (has_own_lines(work, holder, at.index)) {
        cut_lines(work, start, finish);
    } else if (!at.in_brackets) {
        // It follows a dash, where the next moves up unless a comment is in the way.
        uint32_t next = member_start(work, holder, at.index + 1), end = line_end(work, finish);
        bool has_comment = memchr(text + end, '#', next - end);
        cut(work, has_comment ? blanks_start(work, start) : start, has_comment ? end : next);
    } else if (has_comma && !ends_line(work, finish)) {
        cut(work, start, finish + (uint32_t)strspn(text + finish, " \t"));
    } else {
        cut(work, starts_line(work, start) ? start : blanks_start(work, start), finish);
    }
    if (spare_comma)
        cut(work, spare_comma, spare_comma + 1);
}
