// JSON-RPC 2.0 over a running game, whatever carries the messages.
#pragma once

#include <diorama/game.h>

enum { MOST_PARAMETERS = 3 };

typedef struct request {
    dio_game *game;
    const dio_node *parameters[MOST_PARAMETERS]; // null where one is left out or is null
    dio_arena *arena;
    dio_diagnostics *diagnostics; // an error here fails the call
} request;

typedef enum parameter_type { TEXT, MAP, ANY_VALUE } parameter_type;

typedef struct method {
    const char *name;
    dio_node (*call)(const request *asked);
    int required;
    struct {
        const char *name;
        parameter_type type;
    } parameters[MOST_PARAMETERS];
} method;

// Null past the last.
const method *method_at(size_t index);
// Appends the answer to a request or a batch of them; nothing, for notifications.
void answer_message(dio_game *game, const char *message, size_t length, dio_text *answer);
