// The files that the editor has open, and the history of what it has written to them.
#pragma once

#include "editor.h"

#include <diorama/drafts.h>

typedef struct store store;

typedef struct file_state {
    bool exists;
    dio_text bytes;
} file_state;

typedef struct open_file {
    char *name;
    char *location;  // null if it cannot be written: it is a kit's, or in an archive, or outside the game
    file_state disk; // as it was last read or written
    dio_draft *draft;
    dio_text replacement; // counts in place of the draft if `is_replaced`
    bool is_replaced, is_changed;
    bool is_in_use; // by the call that is being made
} open_file;

typedef struct member_comments {
    const char *ahead, *closing;
} member_comments;

typedef struct file_change {
    char *name, *location;
    file_state before, after;
    uint32_t folders_made; // to hold the file: its own and those above, innermost first
} file_change;

typedef struct history_step {
    char *label;
    DIO_ARRAY(file_change) changes; // in the order in which they were written
} history_step;

struct store {
    DIO_ARRAY(open_file *) files;
    DIO_ARRAY(history_step) steps;
    uint32_t done;            // the steps after these have been undone
    history_step running;     // what the call that is being made has written
    uint32_t depth;           // of the calls that write
    bool awaits_reload;       // files have been written since the game last read them
    bool may_break;           // the running step is let stand though it leaves errors
    dio_dictionary new_nodes; // the addresses of those added since the editor started, which no save can know
};

// store.c
DIO_NEVER_NULL store *create_store(void);
void destroy_store(store *self);
// As it is on disk now, unless this call has changed it. One that is not there yet is empty. Null after an error.
open_file *find_file(const request *asked, const char *name);
// Null if the file cannot be parsed, which only the second reports.
const dio_draft *try_draft(const request *asked, open_file *file);
dio_draft *need_draft(const request *asked, open_file *file);
// These four only take note; `save_changes` writes.
bool change_file(const request *asked, open_file *file, dio_amendment change);
// `ahead` says which of those ahead of the member are its own.
member_comments take_comments(const request *asked, open_file *file, dio_route route, dio_comment_place ahead);
void put_comments(const request *asked, open_file *file, dio_route route, member_comments comments);
void replace_file_bytes(open_file *file, const char *bytes, size_t size);
// Writes what has been changed, for a tool to read. The game stays as it is until `save_changes`.
bool write_changed_files(const request *asked);
// Writes what has been changed and reloads the game, after which all that came from the old one is stale.
bool save_changes(request *asked);
// Forgets what was changed but not saved, and most of what was read.
void tidy_files(store *self);
bool is_writable_file(const open_file *file);
file_state read_file_state(const char *location, dio_diagnostics *diagnostics);
bool is_same_file_state(const file_state *one, const file_state *other);

// history.c
// Makes a call that writes: all of it, or after a failure none.
dio_node call_as_step(const editor_method *called, request *asked);
// Names the running step, unless it has a name.
DIO_PRINTF(2) void label_step(const request *asked, const char *format, ...);
// Takes the file from one state to the other, unless someone else has changed it.
bool write_change(const editor *self, file_change *change, bool forwards, dio_diagnostics *diagnostics);
void free_step(history_step *step);
const char *undo_label(const store *self);
const char *redo_label(const store *self);

// files.c
// Makes the list of {op, path, value}, whose paths go on from `start`.
void make_edits(const request *asked, open_file *file, dio_route start, const dio_node *edits);
