// The paths that go along with nodes. The engine says where each leads before and after, and nothing is guessed.
#pragma once

#include "sites.h"

#include <diorama/file_uses.h>

// Some nodes' text, as it stands in one file.
typedef struct passage {
    open_file *file;
    const dio_route *routes;
    uint32_t count;
} passage;

// What some nodes' paths lead to. All of it is in the call's arena.
typedef struct luggage {
    passage from;
    const struct carried_use *written; // in their own text
    uint32_t written_count;
    const dio_file_use *borrowed; // by way of their imports
    uint32_t borrowed_count;
    const char *wanted_template; // one among them that the rest of the file names, or null
    dio_node doubtful;           // a list of the scalars that look like paths, though none is read as one
} luggage;

// luggage.c
// Before the call has changed anything. There is a node for each route.
luggage pack_luggage(const request *asked, passage from, const dio_outline_node *nodes);
// The text has come to other routes, and `address` is the node that it now makes. Each path that would miss its file
// is written from the root, or else the call fails. This saves the changes.
void deliver_luggage(request *asked, const luggage *self, passage to, const char *address);

// rooting.c
// The scalar's text with the path written from the root; or `written` itself, if it is so already or cannot be.
const char *root_path_in(const char *written, const dio_file_use *path, dio_arena *arena);
