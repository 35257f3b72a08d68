// One interface over folders and archives. Three records may hear what a source is asked for, and each has its own
// purpose, keys and lifetime:
//
//     journal   has the disk changed since?        by location; one source's, and so made anew by a full reload
//     watcher   which changes call for a reload?   by location, links and absent folders too; the game's
//     ledger    what must a recording hold?        by the name that is shown, archives too; the recording's
#pragma once

#include "journal.h"
#include "storage.h"
#include "witnesses.h"

struct dio_source {
    char *label;
    char *root;      // the folder on disk, or the folder within `packed`
    archive *packed; // null for a folder on disk
    bool owns_archive;
    const dio_unsaved_file *unsaved;
    uint32_t unsaved_count;
    witnesses told;
    journal *journal;
};

// source.c
// To be released with free(). Either part may be "".
char *join_location(const char *folder, const char *path);
// Reads the file too if there is an `out`, and then sets `reason` if that fails. The watcher is not told.
dio_path_kind inspect_path(const dio_source *source, const char *path, dio_text *out, const char **reason);
// Whether the file is within the limit on size, which is found without reading it. Reports it at `blame` if not.
bool source_file_fits(const dio_source *source, const char *path, dio_place blame, dio_diagnostics *diagnostics);

// listing.c
// The answer to ASKED_NAMES.
uint64_t digest_of_folder(const char *location);

// journal.c
// Stands for the folder that a location leads to, for the archive as it is now, or for nothing being there. Zero if
// that cannot be told.
uint64_t identity_of(const char *location);
// Returns null, or why the file cannot be read; the answer is then zero.
const char *read_and_digest(const char *location, dio_text *out, answer *read);
void note_answer(journal *self, question asked, const char *location, uint64_t digest, uint64_t stamp);
void free_journal(journal *self);
