// Who is told what a source is asked for.
#pragma once

#include <diorama/files.h>

// Either may be null.
typedef struct witnesses {
    struct dio_watcher *watcher;
    struct ledger *ledger;
} witnesses;

// As dio_source_open. The sources that are opened within it have the same witnesses, who must outlive them all.
dio_source *open_witnessed(const char *location, const char *label, witnesses told, const char **reason);
// The label that dio_source_open_within gives.
const char *label_within(const dio_source *parent, const char *path, dio_arena *arena);
// As dio_source_open_within, with a label of the caller's.
dio_source *open_labelled_within(const dio_source *parent, const char *path, const char *label, const char **reason);
