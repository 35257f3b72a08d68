// JSON-RPC 2.0 over a running game, whatever carries the messages.
#pragma once

#include <diorama/game.h>

enum { MOST_PARAMETERS = 4 };

typedef struct request {
    dio_game *game;
    const dio_node *parameters[MOST_PARAMETERS]; // null where one is left out or is null
    dio_arena *arena;
    dio_diagnostics *diagnostics; // an error here fails the call
    void *context;                // the responder's
} request;

typedef enum parameter_type { TEXT, MAP, LIST, ANY_VALUE } parameter_type;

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
dio_node describe_timings(const request *asked);

// Whoever answers.
typedef struct responder {
    dio_game *game; // null if `invoke` supplies it
    const method *(*method_at)(size_t index);
    dio_node (*invoke)(const method *called, request *asked); // makes the call; null to make it as it is
    void *context;
} responder;

// Makes the call of one request. Returns 0, or the code of the error that is in the diagnostics.
int dispatch_request(const responder *self, request *asked, const dio_node *message, dio_node *result);
// Appends the answer to a request or a batch of them; nothing, for notifications.
void answer_message(const responder *self, const char *message, size_t length, dio_text *answer);
