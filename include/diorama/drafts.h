// A document that is changed step by step, by paths. Each change rewrites as little as it can, laid out as its
// neighbours are, and is then read back and compared: the text never comes to say anything but what was asked.
#pragma once

#include <diorama/document.h>

DIO_BEGIN_API

typedef struct dio_draft dio_draft;

// The way from a document's root to a value: a list of keys, and of indexes into lists.
typedef dio_node dio_route;

typedef enum dio_amendment_kind {
    DIO_AMEND_SET,    // replaces or adds the value, making the maps that lead to it; keys that stay keep their order
    DIO_AMEND_INSERT, // adds an item ahead of the index that ends the route, or an entry under that key
    DIO_AMEND_REMOVE,
    DIO_AMEND_RENAME, // the key that ends the route becomes the value
} dio_amendment_kind;

typedef struct dio_amendment {
    dio_amendment_kind kind;
    dio_route route;
    // What is new is written on one line if it fits there, unless it has the style DIO_BLOCK. The entries of an open
    // draft, in it or as `like`, bring their comments and their layout along.
    dio_node value;
    const dio_entry *like; // for DIO_AMEND_INSERT in a map: the entry whose value is being copied, or null
    const char *before;    // for the same: the key of the entry that is to follow it; null puts it last
    bool in_lines;         // the maps and lists that are made to lead to it are blocks
} dio_amendment;

typedef enum dio_comment_place {
    DIO_COMMENTS_ABOVE,   // just ahead of a member; in JSON also those after it on its line
    DIO_COMMENTS_AHEAD,   // the same, with those that empty lines part from it
    DIO_COMMENTS_CLOSING, // on the lines after all that is in its value, and indented further than it is
} dio_comment_place;

// The format goes by the name. Returns null if the bytes cannot be parsed.
dio_draft *dio_draft_open(const char *name, const void *bytes, size_t size, dio_diagnostics *diagnostics);
void dio_draft_close(dio_draft *draft);
// Nodes last until the draft is closed or tidied, but show it as it was when they were asked for. The root of a file
// of several documents is a list of them.
DIO_NEVER_NULL const dio_node *dio_draft_root(const dio_draft *draft);
// Frees the nodes of all but its present state.
void dio_draft_tidy(dio_draft *draft);

// A YAML alias that a change leads through is written out; one whose anchor is changed follows it.
bool dio_draft_amend(dio_draft *draft, const dio_amendment *amendment, dio_diagnostics *diagnostics);
// Cuts out comments of an entry or an item, and gives their lines without their signs; or "".
const char *dio_draft_take_comments(dio_draft *draft, dio_route route, dio_comment_place which, dio_arena *arena);
// Writes such lines, ahead of any that are there. Where a member shares its line, they go above that. The root can be
// given closing ones.
void dio_draft_put_comments(dio_draft *draft, dio_route route, dio_comment_place where, const char *comments);
// Appends the file's bytes, in the encoding that it had.
void dio_draft_write(const dio_draft *draft, dio_text *out);

// Finds the route to the entry whose key starts at the line and the column, or with `is_key` false to the outermost
// value that does. Failing that, it is to the innermost value round there, and the result is false.
bool dio_draft_locate(const dio_draft *draft, uint32_t line, uint32_t column, bool is_key, dio_arena *arena,
                      dio_route *route);
// The value that a route leads to, or null.
const dio_node *dio_route_follow(const dio_node *root, dio_route route);
// A copy with one more step.
dio_route dio_route_key(dio_arena *arena, dio_route route, const char *key);
dio_route dio_route_index(dio_arena *arena, dio_route route, uint32_t index);

DIO_END_API
