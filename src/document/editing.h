// What the files that edit a document in place share.
#pragma once

#include <diorama/editing.h>

// New bytes for a range of the file's text, or of one scalar's.
typedef struct splice {
    const dio_node *scalar; // null for the file
    uint32_t start, end;
    const char *bytes;
    size_t length;
} splice;

typedef DIO_ARRAY(splice) splice_list;

struct dio_editing {
    const dio_file *file;
    dio_format format;
    DIO_ARRAY(const dio_spot *) spots; // in the order of the file
    splice_list splices, pieces;       // of the file, and of scalars
    dio_arena arena;
};

// Takes over the text.
void add_splice(dio_editing *editing, uint32_t start, uint32_t end, dio_text *text);
// Where the node itself starts, after any YAML anchor and tag.
uint32_t content_start(const dio_editing *editing, const dio_node *node);
// Whether YAML reads these characters as the same text with no quotes round them, wherever they stand.
bool can_stand_plain(const char *text);

// inserting.c
uint32_t line_start(const dio_editing *editing, uint32_t at);
uint32_t line_end(const dio_editing *editing, uint32_t at);
// Whether only blanks come before the offset in its line.
bool starts_line(const dio_editing *editing, uint32_t at);
// The file's own line end.
const char *line_break(const dio_editing *editing);
bool has_brackets(const dio_editing *editing, const dio_node *node);
