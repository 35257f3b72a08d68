// What the operating system says about changes to folders. A port to another system replaces notices_linux.c.
#pragma once

#include <stdbool.h>

typedef enum notice_kind {
    NOTICE_WRITING, // somebody has begun to write the file, and has not closed it yet
    NOTICE_CHANGED, // it was closed, replaced, moved or deleted
    NOTICE_TOUCHED, // its dates or its permissions have changed
    NOTICE_LOST,    // too much has happened to tell, anywhere
} notice_kind;

typedef struct notice {
    notice_kind kind;
    int folder; // as watch_folder numbered it
    const char *name;
    bool is_folder;
} notice;

// Both return -1, and set errno, if they fail. The channel is a file descriptor. A folder that is watched twice, under
// any name, has one number.
int open_notices(void);
int watch_folder(int channel, const char *location);
// Never waits.
void take_notices(int channel, void (*take)(void *context, const notice *taken), void *context);
// Whether the system vouches that nobody has the file open for writing.
bool has_no_writer(const char *location);
