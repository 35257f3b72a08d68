// The editor's web server. It is a shared library of its own, so that no other command loads it, and a packed game
// does not have it. It listens on the loopback address alone, and lets in only those who have its token.
//
// Its threads do nothing but wait for the thread that calls `serve`, so the editor needs no locks.
#pragma once

#include <diorama/diagnostics.h>

#define WEB_LIBRARY "diorama-server.so"

enum { MOST_MESSAGE_BYTES = 16 << 20 };
// In place of a client's number.
enum { ALL_CLIENTS = 0 };

typedef struct web_server web_server;

typedef struct web_handlers {
    void (*greet)(void *context, uint64_t client);
    void (*take_message)(void *context, uint64_t client, const dio_text *message);
    // Each appends a file's bytes, or returns false if there is no such file.
    bool (*read_page)(void *context, const char *path, dio_text *out);
    bool (*read_asset)(void *context, const char *path, dio_text *out);
    void *context;
} web_handlers;

typedef struct web_functions {
    const char *version; // the DIO_VERSION that the library was built with
    // Port 0 picks a free one. Returns null after a failure.
    web_server *(*start)(uint16_t port, dio_diagnostics *diagnostics);
    void (*stop)(web_server *self);
    // Of the page, with the token.
    const char *(*address)(const web_server *self);
    // A file descriptor that can be read when there is something to serve.
    int (*descriptor)(const web_server *self);
    // Handles what is waiting now.
    void (*serve)(web_server *self, const web_handlers *handlers);
    void (*send)(web_server *self, uint64_t client, const dio_text *message, bool binary);
    // Appends a JPEG file of RGB pixels, whose rows run from the top.
    void (*encode)(const uint8_t *pixels, int32_t width, int32_t height, dio_text *out);
} web_functions;

DIO_BEGIN_API
extern const web_functions diorama_web_library;
DIO_END_API
