// Starting and stopping the server, and handing what comes in to the editor's thread.
#include "server.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

void run_errand(web_server *self, errand *asked) {
    pthread_mutex_lock(&self->lock);
    if (!self->stopping) {
        DIO_PUSH(&self->errands, asked);
        // A pipe that is full wakes the editor just as well.
        (void)!write(self->wake[1], "", 1);
    }
    while (!asked->done && !self->stopping)
        pthread_cond_wait(&self->finished, &self->lock);
    pthread_mutex_unlock(&self->lock);
}

static void handle_errand(errand *asked, const web_handlers *handlers) {
    switch (asked->kind) {
    case GREETING: handlers->greet(handlers->context, asked->client); break;
    case MESSAGE: handlers->take_message(handlers->context, asked->client, asked->text); break;
    case PAGE_FILE: asked->found = handlers->read_page(handlers->context, asked->path, asked->text); break;
    case ASSET_FILE: asked->found = handlers->read_asset(handlers->context, asked->path, asked->text); break;
    }
}

static void serve(web_server *self, const web_handlers *handlers) {
    char drained[256];
    (void)!read(self->wake[0], drained, sizeof drained);
    pthread_mutex_lock(&self->lock);
    for (uint32_t left = self->errands.count; left; left--) {
        errand *asked = self->errands.items[0];
        memmove(self->errands.items, self->errands.items + 1, --self->errands.count * sizeof(errand *));
        pthread_mutex_unlock(&self->lock);
        handle_errand(asked, handlers);
        pthread_mutex_lock(&self->lock);
        asked->done = true;
        pthread_cond_broadcast(&self->finished);
    }
    pthread_mutex_unlock(&self->lock);
}

static void stop(web_server *self) {
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_broadcast(&self->finished);
    pthread_mutex_unlock(&self->lock);
    if (self->context)
        mg_stop(self->context);
    mg_exit_library();
    close(self->wake[0]);
    close(self->wake[1]);
    pthread_cond_destroy(&self->finished);
    pthread_mutex_destroy(&self->lock);
    dio_text_free(&self->address);
    free(self->errands.items);
    free(self->clients.items);
    free(self);
}

static bool make_token(web_server *self) {
    uint8_t bytes[TOKEN_LENGTH / 2];
    if (getentropy(bytes, sizeof bytes) != 0)
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(self->token + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

static bool make_pipe(web_server *self) {
    bool good = pipe(self->wake) == 0;
    for (int i = 0; good && i < 2; i++)
        good = fcntl(self->wake[i], F_SETFD, FD_CLOEXEC) == 0 && fcntl(self->wake[i], F_SETFL, O_NONBLOCK) == 0;
    return good;
}

// With no document root, civetweb serves no file and runs no script by itself.
static bool listen_on(web_server *self, uint16_t port) {
    char where[32];
    snprintf(where, sizeof where, "127.0.0.1:%u", port);
    const char *options[][2] = {{"listening_ports", where},
                                {"num_threads", "24"},
                                {"tcp_nodelay", "1"},
                                {"request_timeout_ms", "10000"},
                                {"access_control_allow_origin", ""},
                                {"access_control_allow_methods", ""},
                                {NULL, NULL}};
    self->context = mg_start(&(struct mg_callbacks){0}, self, options[0]);
    struct mg_server_port bound;
    if (!self->context || mg_get_server_ports(self->context, 1, &bound) != 1)
        return false;
    dio_text_format(&self->address, "http://127.0.0.1:%d/?token=%s", bound.port, self->token);
    mg_set_request_handler(self->context, "/", handle_request, self);
    accept_sockets(self);
    return true;
}

static web_server *start(uint16_t port, dio_diagnostics *diagnostics) {
    web_server *self = dio_allocate(sizeof *self);
    self->wake[0] = self->wake[1] = -1;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->finished, NULL);
    mg_init_library(MG_FEATURES_WEBSOCKET);
    if (!make_token(self) || !make_pipe(self))
        dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "cannot start the server: %s", strerror(errno));
    else if (!listen_on(self, port))
        dio_hint(diagnostics, dio_report(diagnostics, DIO_REFUSED, DIO_NOWHERE, "cannot listen on port %u", port),
                 "another program may have it; --port 0 picks a free one");
    else
        return self;
    stop(self);
    return NULL;
}

static const char *address(const web_server *self) {
    return self->address.bytes;
}

static int descriptor(const web_server *self) {
    return self->wake[0];
}

const web_functions diorama_web_library = {DIO_VERSION, start,           stop,       address, descriptor,
                                           serve,       send_to_clients, encode_jpeg};
