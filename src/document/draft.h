// What the files of drafts share. A change makes the tree that is wanted; the tree that is written is then compared
// with that, and each difference is spliced into the text, until there are none.
#pragma once

#include "editing.h"

#include <diorama/drafts.h>

// One state of a draft's text.
typedef struct draft_state {
    struct draft_state *earlier;
    const dio_file *file;
    const dio_node *meant;
    const dio_node *written; // the same, but with YAML's aliases and `<<` keys as they stand
    bool has_several;        // documents, so that the root is a list of them
    dio_arena arena;
} draft_state;

struct dio_draft {
    dio_format format;
    draft_state *now;
};

// Where a value stands in the written tree.
typedef struct seat {
    const dio_node *holder; // null for the root
    uint32_t index;
    bool in_brackets; // its holder is in them, or inside something that is
} seat;

static inline bool is_container(const dio_node *node) {
    return node->kind == DIO_NODE_MAP || node->kind == DIO_NODE_LIST;
}

static inline const dio_node *value_at(const dio_node *holder, uint32_t index) {
    return holder->kind == DIO_NODE_MAP ? &holder->entries[index].value : &holder->items[index];
}

// draft.c
// Puts other comments in place of a part of the text. The draft stays as it is unless it then says what it did.
bool replace_comments(dio_draft *draft, uint32_t start, uint32_t end, const char *comments);

// draft_trees.c
// The written tree as the change would have it. Returns false after an error.
bool make_wanted_tree(const draft_state *state, const dio_amendment *change, dio_arena *arena, dio_node *wanted,
                      dio_diagnostics *diagnostics);

// draft_differences.c
// Adds splices for the scalars that differ, and for at most one entry or item that comes or goes.
void splice_differences(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at);

// draft_layout.c
// Where an entry's key or an item's dash is, and where its value really ends.
uint32_t member_start(const dio_editing *work, const dio_node *holder, uint32_t index);
uint32_t member_end(const dio_editing *work, const dio_node *holder, uint32_t index);
void splice_value(dio_editing *work, const dio_node *written, const dio_node *wanted, seat at);
// `key` is null in a list. `at` is the seat that the new member is to have.
void splice_member(dio_editing *work, seat at, const dio_node *key, const dio_node *value);
// Just after the member and its comma.
uint32_t member_finish(const dio_editing *work, const dio_node *holder, uint32_t index);
bool has_own_lines(const dio_editing *work, const dio_node *holder, uint32_t index);
// In a block, the holder must have others.
void splice_out(dio_editing *work, seat at);

// draft_writing.c
// How what is new is laid out.
typedef struct pen {
    const dio_editing *work;
    const char *margin; // the blanks that reach the column of the entry or the item
    bool in_brackets;
    bool may_break; // in brackets: the members have lines of their own
    dio_arena *arena;
    bool has_comments; // those inside the entry have been written above it
} pen;

// Appends an entry, or with no key an item, from its key or its dash on.
void write_member(pen with, const dio_node *key, const dio_node *value, dio_text *out);
// Appends what follows the colon or the dash of a block's member.
void write_after_lead(pen with, const dio_node *value, bool is_item, dio_text *out);
// Appends a value in brackets, or a scalar that is quoted and spelt as `old` is, which may be null.
void write_in_place(pen with, const dio_node *value, const dio_node *old, dio_text *out);
void write_document(pen with, const dio_node *root, dio_text *out);
void break_line(pen with, dio_text *out);
// Whether the value is written as a block, where one may stand.
bool wants_block(const dio_node *value);
// The blanks that reach the column of the offset.
const char *margin_at(const dio_file *file, uint32_t offset, dio_arena *arena);

// draft_comments.c
// Just after the comment that starts at the offset; or the offset itself, if none does.
uint32_t comment_end(const dio_editing *work, uint32_t at);
// Just after the comments that start on the offset's line, with nothing else before them.
uint32_t after_comments_in_line(const dio_editing *work, uint32_t at);
// From the end of a line, steps over the lines of comment that are indented further than the member at that offset.
uint32_t skip_deeper_comments(const dio_editing *work, uint32_t from, uint32_t member);
// The start of the comments just ahead of a member, at its margin; or with none, the member's own. `across_gaps` takes
// in those that empty lines part from it.
uint32_t comments_start(const dio_editing *work, seat member, bool across_gaps);
// Appends the lines of the comments in a part of the text that has no scalar, without their signs.
void add_comment_lines(const dio_editing *work, uint32_t start, uint32_t end, dio_text *lines);
// Appends such lines with their signs, each followed by a break.
void write_comment_lines(pen with, const char *lines, dio_text *out);
// Appends each comment in the span, which may take in the value, as a line of its own.
void rescue_comments(pen with, const dio_node *value, dio_place span, dio_text *out);
