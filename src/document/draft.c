// A draft's states, and the way from one to the next.
#include "draft.h"

#include "builder.h"

#include <stdlib.h>
#include <string.h>

// Each pass adds or removes one entry or item.
enum { MOST_PASSES = 2000 };

static void free_states(draft_state *state, const draft_state *until) {
    while (state != until) {
        draft_state *earlier = state->earlier;
        dio_arena_free(&state->arena);
        free(state);
        state = earlier;
    }
}

// As in dio_parse, a document with nothing in it does not count.
static const dio_node *root_of(draft_state *state, const dio_node *documents) {
    const dio_node *found = NULL;
    for (uint32_t i = 0; documents && i < documents->count; i++) {
        if (documents->items[i].kind == DIO_NODE_NULL && !documents->items[i].count)
            continue;
        state->has_several |= found != NULL;
        found = &documents->items[i];
    }
    dio_node empty = {.place = {state->file, state->file->length, state->file->length}, .text = ""};
    return !documents || state->has_several ? documents
           : found                          ? found
                                            : dio_arena_copy(&state->arena, &empty, sizeof empty);
}

static draft_state *read_state(const char *name, dio_format format, const void *bytes, size_t size,
                               dio_diagnostics *diagnostics) {
    draft_state *state = dio_allocate(sizeof *state);
    uint64_t failures = diagnostics->failures;
    bool has_aliases = false;
    state->file = dio_file_decode(&state->arena, dio_arena_format(&state->arena, "%s", name), bytes, size,
                                  format == DIO_MESSAGEPACK, diagnostics);
    if (state->file)
        state->meant = state->written =
            root_of(state, parse_as_written(&state->arena, state->file, format, &has_aliases, diagnostics));
    if (state->written && has_aliases)
        state->meant = root_of(state, dio_parse_all(&state->arena, state->file, format, diagnostics));
    if (diagnostics->failures == failures)
        return state;
    free_states(state, NULL);
    return NULL;
}

dio_draft *dio_draft_open(const char *name, const void *bytes, size_t size, dio_diagnostics *diagnostics) {
    draft_state *state = read_state(name, dio_format_of(name), bytes, size, diagnostics);
    dio_draft *draft = state ? dio_allocate(sizeof *draft) : NULL;
    if (draft)
        *draft = (dio_draft){dio_format_of(name), state};
    return draft;
}

void dio_draft_close(dio_draft *draft) {
    if (draft)
        free_states(draft->now, NULL);
    free(draft);
}

const dio_node *dio_draft_root(const dio_draft *draft) {
    return draft->now->meant;
}

void dio_draft_tidy(dio_draft *draft) {
    free_states(draft->now->earlier, NULL);
    draft->now->earlier = NULL;
}

void dio_draft_write(const dio_draft *draft, dio_text *out) {
    dio_file_encode(draft->now->file->encoding, draft->now->file->text, draft->now->file->length, out);
}

// Returns the state itself if it is as wanted, the next if it is not, and null if the text would not parse.
static draft_state *come_closer(draft_state *state, dio_format format, const dio_node *wanted,
                                dio_diagnostics *diagnostics) {
    dio_editing *work = dio_allocate(sizeof *work);
    *work = (dio_editing){.file = state->file, .format = format};
    dio_text bytes = {0};
    draft_state *next = state;
    if (format == DIO_MESSAGEPACK)
        dio_write_messagepack(wanted, &bytes);
    for (uint32_t i = 0; format != DIO_MESSAGEPACK && i < (state->has_several ? wanted->count : 1); i++)
        splice_differences(work, state->has_several ? &state->written->items[i] : state->written,
                           state->has_several ? &wanted->items[i] : wanted, (seat){0});
    if (work->splices.count && !dio_editing_write(work, &bytes))
        next = NULL;
    else if (work->splices.count ||
             (format == DIO_MESSAGEPACK &&
              (bytes.length != state->file->length || memcmp(bytes.bytes, state->file->text, bytes.length) != 0)))
        next = read_state(state->file->name, format, dio_text_string(&bytes), bytes.length, diagnostics);
    dio_text_free(&bytes);
    dio_editing_close(work);
    return next;
}

static bool become(dio_draft *draft, const dio_node *wanted, dio_diagnostics *diagnostics) {
    dio_diagnostics faults = {0};
    draft_state *first = draft->now, *state = first;
    bool arrived = false;
    for (int pass = 0; state && !arrived && pass < MOST_PASSES; pass++) {
        draft_state *next = come_closer(state, draft->format, wanted, &faults);
        arrived = next == state;
        if (!arrived && state != first)
            free_states(state, first);
        if (!arrived && next)
            next->earlier = first;
        state = next && next->has_several != first->has_several ? (free_states(next, first), NULL) : next;
    }
    if (arrived)
        draft->now = state;
    else if (state)
        free_states(state, first);
    if (!arrived)
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "this change cannot be written into %s: %s",
                   first->file->name,
                   faults.list.count ? faults.list.items[0]->remark.message : "make it in a text editor");
    dio_diagnostics_free(&faults);
    return arrived;
}

bool dio_draft_amend(dio_draft *draft, const dio_amendment *amendment, dio_diagnostics *diagnostics) {
    dio_arena arena = {0};
    dio_node wanted;
    bool good = make_wanted_tree(draft->now, amendment, &arena, &wanted, diagnostics);
    if (good && draft->now->has_several &&
        (wanted.kind != DIO_NODE_LIST || wanted.count != draft->now->written->count)) {
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE,
                   "the documents of %s can be changed, but not added or removed", draft->now->file->name);
        good = false;
    }
    good = good && become(draft, &wanted, diagnostics);
    dio_arena_free(&arena);
    return good;
}

bool replace_comments(dio_draft *draft, uint32_t start, uint32_t end, const char *comments) {
    const dio_file *file = draft->now->file;
    dio_text text = {0}, bytes = {0};
    dio_text_append(&text, file->text, start);
    dio_text_format(&text, "%s%s", comments, file->text + end);
    dio_file_encode(file->encoding, text.bytes, text.length, &bytes);
    dio_diagnostics ignored = {0};
    draft_state *next = read_state(file->name, draft->format, bytes.bytes, bytes.length, &ignored);
    draft_state *closer = next ? come_closer(next, draft->format, draft->now->written, &ignored) : NULL;
    bool good = next && closer == next;
    if (good) {
        next->earlier = draft->now;
        draft->now = next;
    } else {
        free_states(next, NULL);
        free_states(closer, NULL);
    }
    dio_diagnostics_free(&ignored);
    dio_text_free(&text);
    dio_text_free(&bytes);
    return good;
}

static uint32_t offset_at(const dio_file *file, uint32_t line, uint32_t column) {
    if (!file->line_count)
        return column - 1;
    uint32_t at = line && line <= file->line_count ? file->line_starts[line - 1] : file->length;
    for (; column > 1 && at < file->length; column--)
        while ((file->text[++at] & 0xC0) == 0x80) {
        }
    return at;
}

// How many of the members start at or before the offset.
static uint32_t members_by(const dio_node *holder, uint32_t offset) {
    uint32_t low = 0, high = is_container(holder) ? holder->count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (holder->items[holder->kind == DIO_NODE_MAP ? 2 * middle : middle].place.start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool dio_draft_locate(const dio_draft *draft, uint32_t line, uint32_t column, bool is_key, dio_arena *arena,
                      dio_route *route) {
    uint32_t offset = offset_at(draft->now->file, line, column);
    *route = dio_make_list(NULL, 0);
    for (const dio_node *at = draft->now->written; is_key || at->place.start != offset;) {
        uint32_t index = members_by(at, offset);
        if (!index--)
            return false;
        const dio_node *key = at->kind == DIO_NODE_MAP ? &at->entries[index].key : NULL;
        *route = key ? dio_route_key(arena, *route, key->text) : dio_route_index(arena, *route, index);
        if (is_key && key && key->place.start == offset)
            break;
        at = value_at(at, index);
    }
    return true;
}
