// Changing a document in place. Whatever an edit does not touch keeps its bytes: comments, order, quoting, line ends
// and the encoding. Edits are gathered against the file as it was opened, and all made when it is written.
#pragma once

#include <diorama/document.h>

DIO_BEGIN_API

typedef struct dio_editing dio_editing;

// A node with what it stands in. A YAML alias has no spot; its anchor does.
typedef struct dio_spot {
    const dio_node *node;
    const dio_entry *entry;        // of which it is the key or the value, or null
    const struct dio_spot *parent; // null for the root of a document
} dio_spot;

// Returns null if the file cannot be parsed. The file must outlive the result.
dio_editing *dio_editing_open(const dio_file *file, dio_format format, dio_diagnostics *diagnostics);
void dio_editing_close(dio_editing *editing);
// The innermost node that covers the place, which may come from another reading of the same file; or null.
const dio_spot *dio_editing_find(const dio_editing *editing, dio_place place);

// Replaces `length` bytes of a scalar's text from `offset`. The scalar gets quotes if it comes to need them.
void dio_edit_text(dio_editing *editing, const dio_node *scalar, uint32_t offset, uint32_t length, const char *text);
// `node` is a scalar, a null or in brackets. Like all that these calls add, the value is written on one line.
void dio_edit_replace(dio_editing *editing, const dio_node *node, dio_node value);
// A null map is the root of a file with nothing in it. The entry goes after `after` or else last, where the layout
// lets it, and otherwise first. Each map or list takes one addition.
void dio_edit_add_entry(dio_editing *editing, const dio_node *map, const dio_entry *after, const char *key,
                        dio_node value);
void dio_edit_add_item(dio_editing *editing, const dio_node *list, dio_node item);

// Appends the file's new bytes. Returns false if two edits overlap; the same edit made twice counts once.
bool dio_editing_write(dio_editing *editing, dio_text *out);

DIO_END_API
