// What the files of the web server share.
#pragma once

#include "web.h"

#include <civetweb.h>
#include <pthread.h>

enum { TOKEN_LENGTH = 32 };

typedef enum errand_kind { GREETING, MESSAGE, PAGE_FILE, ASSET_FILE } errand_kind;

// What one of the server's threads waits for the editor to do. It lies on that thread's stack.
typedef struct errand {
    errand_kind kind;
    uint64_t client;
    const char *path;
    dio_text *text; // the message, or the room for the file
    bool done, found;
} errand;

typedef struct web_client {
    struct mg_connection *connection;
    uint64_t number;
    dio_text message; // the fragments so far
    bool stalled;     // a write has failed, so what follows would be read as part of it
} web_client;

struct web_server {
    struct mg_context *context;
    char token[TOKEN_LENGTH + 1];
    dio_text address;
    int wake[2];
    pthread_mutex_t lock; // of all below
    pthread_cond_t finished;
    DIO_ARRAY(errand *) errands;
    DIO_ARRAY(web_client *) clients;
    uint64_t last_client;
    bool stopping;
};

// server.c
// Returns once the editor has done it, or the server is stopping.
void run_errand(web_server *self, errand *asked);

// requests.c
// Whether the request comes from the editor's own page, or from a program that is no browser. Answers it if not.
bool admit_request(struct mg_connection *connection, bool needs_token);
int handle_request(struct mg_connection *connection, void *server);

// sockets.c
void accept_sockets(web_server *self);
void send_to_clients(web_server *self, uint64_t client, const dio_text *message, bool binary);

// jpeg.c
void encode_jpeg(const uint8_t *pixels, int32_t width, int32_t height, dio_text *out);
