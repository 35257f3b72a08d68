// What a source has told of the disk, so that a reload can find out cheaply what has changed since.
#pragma once

#include <diorama/files.h>

#include <string.h>

typedef enum question {
    ASKED_KIND,     // what is at a location in the source
    ASKED_NAMES,    // what a folder holds
    ASKED_IDENTITY, // which folder or archive a location leads to, if any
    ASKED_BYTES,    // what a file holds
} question;

typedef enum answer_standing {
    ANSWER_FORGOTTEN, // nothing relies on it
    ANSWER_GIVEN,
    ANSWER_DOUBTED, // it counts as changed whatever the disk says, since its readers may not agree on it
} answer_standing;

typedef struct answer {
    uint64_t digest;
    uint64_t stamp; // of a file from before it was read
    answer_standing standing;
} answer;

typedef struct journal {
    dio_dictionary answers[ASKED_BYTES + 1]; // a location -> answer
    dio_arena arena;
} journal;

// Appends the paths of the files that differ from what was read of them, which last as long as the source. Returns
// false if more has changed, or may have: something has come or gone, or an archive is another.
bool find_changed_files(const dio_source *source, dio_paths *changed);
void set_file_standing(const dio_source *source, const char *path, answer_standing standing);
