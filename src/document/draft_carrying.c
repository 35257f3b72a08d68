// Taking the comments round a member out of a draft, and putting them round another.
#include "draft.h"

#include <string.h>

typedef struct span {
    uint32_t start, end;
} span;

static dio_editing view_of(const dio_draft *draft) {
    return (dio_editing){.file = draft->now->file, .format = draft->format};
}

// It has no holder unless the route leads to a member in the text, and not by way of an alias.
static seat seat_at(const dio_draft *draft, dio_route route) {
    const dio_node *value = route.count > draft->now->has_several && draft->format != DIO_MESSAGEPACK
                                ? dio_route_follow(draft->now->written, route)
                                : NULL;
    if (!value)
        return (seat){0};
    const dio_node *holder = dio_route_follow(draft->now->written, dio_make_list(route.items, route.count - 1));
    return (seat){.holder = holder,
                  .index = (uint32_t)(value - holder->items) / (holder->kind == DIO_NODE_MAP ? 2 : 1)};
}

static uint32_t start_of(const dio_editing *work, seat member) {
    return member_start(work, member.holder, member.index);
}

// What stands above the dash of `- name:` is about that entry.
static seat seat_with_dash(const dio_draft *draft, const dio_editing *work, dio_route route) {
    seat own = seat_at(draft, route), outer = seat_at(draft, dio_make_list(route.items, route.count - 1));
    const char *dash = outer.holder ? work->file->text + start_of(work, outer) : "";
    return *dash == '-' && dash + strspn(dash, "- {") == work->file->text + start_of(work, own) ? outer : own;
}

// The last member of the value, if that has lines of its own.
static seat last_within(const dio_editing *work, const dio_node *value) {
    bool has_one = is_container(value) && value->count && has_own_lines(work, value, value->count - 1);
    return has_one ? (seat){.holder = value, .index = value->count - 1} : (seat){0};
}

static uint32_t end_of_lines(const dio_editing *work, seat member) {
    return line_end(work, after_comments_in_line(work, member_finish(work, member.holder, member.index)));
}

static span closing_comments(const dio_editing *work, seat member) {
    seat last = last_within(work, value_at(member.holder, member.index));
    if (!last.holder && !has_own_lines(work, member.holder, member.index))
        return (span){0};
    uint32_t start = end_of_lines(work, last.holder ? last : member);
    return (span){start, skip_deeper_comments(work, start, start_of(work, member))};
}

// Adds their lines, if they could be cut out.
static void cut_comments(dio_draft *draft, span where, dio_text *lines) {
    const dio_editing old = view_of(draft);
    if (where.start < where.end && replace_comments(draft, where.start, where.end, ""))
        add_comment_lines(&old, where.start, where.end, lines);
}

// A value that is copied into YAML's lines brings the comment after it along, but one in JSON does not. On a line that
// is shared, only a block comment before the comma is surely the member's.
static void cut_json_comments_after(dio_draft *draft, dio_route route, bool opens_line, dio_text *lines) {
    dio_editing work = view_of(draft);
    seat member = seat_at(draft, route);
    uint32_t start = member_end(&work, member.holder, member.index), end = after_comments_in_line(&work, start);
    if (opens_line || work.file->text[start + strspn(work.file->text + start, " \t") + 1] == '*')
        cut_comments(draft, (span){start, end}, lines);
    work = view_of(draft);
    member = seat_at(draft, route);
    start = member_finish(&work, member.holder, member.index);
    end = after_comments_in_line(&work, start);
    if (opens_line && strchr("\r\n", work.file->text[end + strspn(work.file->text + end, " \t")]))
        cut_comments(draft, (span){start, end}, lines);
}

const char *dio_draft_take_comments(dio_draft *draft, dio_route route, dio_comment_place which, dio_arena *arena) {
    dio_editing work = view_of(draft);
    dio_text lines = {0};
    seat own = seat_at(draft, route);
    if (!own.holder)
        return "";
    seat member = seat_with_dash(draft, &work, route);
    if (which == DIO_COMMENTS_CLOSING)
        cut_comments(draft, closing_comments(&work, own), &lines);
    else
        cut_comments(draft, (span){comments_start(&work, member, which == DIO_COMMENTS_AHEAD), start_of(&work, member)},
                     &lines);
    work = view_of(draft);
    if (which != DIO_COMMENTS_CLOSING && draft->format == DIO_JSON)
        cut_json_comments_after(draft, route, starts_line(&work, start_of(&work, seat_at(draft, route))), &lines);
    const char *comments = dio_arena_string(arena, dio_text_string(&lines), lines.length);
    dio_text_free(&lines);
    return comments;
}

static bool put_below(dio_draft *draft, dio_route route, const char *comments, dio_arena *arena) {
    const dio_editing work = view_of(draft);
    seat own = seat_at(draft, route), last = last_within(&work, dio_route_follow(draft->now->written, route));
    if (!last.holder && !(own.holder && has_own_lines(&work, own.holder, own.index)))
        return false;
    seat above = last.holder ? last : own;
    pen with = {.work = &work,
                .margin = dio_arena_format(arena, "%s%s", margin_at(work.file, start_of(&work, above), arena),
                                           last.holder ? "" : "  ")};
    dio_text text = {0};
    break_line(with, &text);
    write_comment_lines(with, comments, &text);
    dio_text_truncate(&text, text.length - strlen(with.margin) - strlen(line_break(&work)));
    bool good = replace_comments(draft, end_of_lines(&work, above), end_of_lines(&work, above), text.bytes);
    dio_text_free(&text);
    return good;
}

static void put_above(dio_draft *draft, seat member, const char *comments, dio_arena *arena) {
    const dio_editing work = view_of(draft);
    uint32_t line = line_start(&work, comments_start(&work, member, false));
    uint32_t start = line + (uint32_t)strspn(work.file->text + line, " \t");
    dio_text text = {0};
    write_comment_lines((pen){.work = &work, .margin = margin_at(work.file, start, arena)}, comments, &text);
    replace_comments(draft, start, start, dio_text_string(&text));
    dio_text_free(&text);
}

void dio_draft_put_comments(dio_draft *draft, dio_route route, dio_comment_place where, const char *comments) {
    const dio_node *root = draft->now->written;
    seat member = seat_at(draft, route);
    if (!route.count && is_container(root) && root->count && !draft->now->has_several &&
        draft->format != DIO_MESSAGEPACK)
        member = (seat){.holder = root};
    dio_arena arena = {0};
    if (*comments && member.holder && !(where == DIO_COMMENTS_CLOSING && put_below(draft, route, comments, &arena)))
        put_above(draft, member, comments, &arena);
    dio_arena_free(&arena);
}
