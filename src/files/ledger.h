// What a game has found in its sources, so that a recording can hold the edits; and what a replay makes it find. Files
// go by the names that they are shown under, which are the same for a folder and an archive, and on any machine.
#pragma once

#include <diorama/files.h>

typedef struct file_state {
    dio_path_kind kind;
    const char *bytes; // null unless it is a file that has been read
    size_t size;
} file_state;

typedef struct ledger {
    dio_dictionary found, imposed;
    dio_arena arena;
    bool reloading; // a file that is first read now may well be new
    // Both are null unless the game is being recorded. `before` is null if it is not known.
    void (*on_change)(void *context, const char *name, const file_state *before, const file_state *now);
    void (*on_first_read)(void *context, const char *name, uint64_t hash);
    void *context;
} ledger;

void free_ledger(ledger *self);
void note_file(ledger *self, const char *name, file_state now);
// From now on, what was not noted in this folder is known not to have been there.
void note_listing(ledger *self, const char *folder);
// Whether the file has been read, and what it last held has another hash.
bool differs_from(const ledger *self, const char *name, uint64_t hash);
// Visits the last part of each name that the folder is known to have held.
void list_known(const ledger *self, const char *folder, void (*visit)(void *context, const char *name), void *context);

// The bytes must outlive the ledger.
void impose_file(ledger *self, const char *name, file_state state);
// Null if the file is as it is on disk.
const file_state *imposed_file(const ledger *self, const char *name);
