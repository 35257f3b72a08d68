// Where a game's slots and its profile are kept: in its folder under `user_folder`, or with none in memory. All that
// play learns of them is an answer to a request here, so a recording that keeps the answers in order can replay it. A
// program may also put a platform's own storage in its place.
#pragma once

#include <diorama/game.h>

DIO_BEGIN_API

typedef enum dio_store_action {
    DIO_STORE_READ,   // answers the file's first `size` bytes, or all if it has fewer
    DIO_STORE_LIST,   // answers a line "SECONDS NAME" for each file whose name ends in `name`, the newest first
    DIO_STORE_WRITE,  // replaces the file in one step, and keeps the old one as NAME.previous
    DIO_STORE_DELETE, // deletes the file, and NAME.previous
} dio_store_action;

typedef struct dio_store_request {
    dio_store_action action;
    const char *name; // holds no `/`, and does not start with a dot unless it is the end of a name
    const void *bytes;
    size_t size;
} dio_store_request;

typedef enum dio_store_result {
    DIO_STORE_DONE,
    DIO_STORE_ABSENT, // there is no such file to read or delete
    DIO_STORE_FAILED, // the answer is a message that says why
} dio_store_result;

typedef struct dio_store {
    // `answer` is empty when it is called.
    dio_store_result (*serve)(void *context, const dio_store_request *request, dio_text *answer);
    void *context;
} dio_store;

// Returns the store that was in use, to which the new one may pass requests on. The game forgets what it had read. A
// store must stay valid until it is replaced or the game is destroyed.
dio_store dio_use_store(dio_game *game, dio_store store);

DIO_END_API
