// The WebSockets that carry the protocol.
#include "server.h"

#include <stdlib.h>

enum { LAST_FRAGMENT = 0x80, OPCODE_BITS = 0x0F };

static int on_connect(const struct mg_connection *connection, void *server) {
    (void)server;
    return !admit_request((struct mg_connection *)connection, true);
}

static void on_ready(struct mg_connection *connection, void *server) {
    web_server *self = server;
    web_client *client = dio_allocate(sizeof *client);
    mg_set_user_connection_data(connection, client);
    pthread_mutex_lock(&self->lock);
    *client = (web_client){.connection = connection, .number = ++self->last_client};
    DIO_PUSH(&self->clients, client);
    pthread_mutex_unlock(&self->lock);
    run_errand(self, &(errand){.kind = GREETING, .client = client->number});
}

// Returns 0 to close the connection.
static int on_data(struct mg_connection *connection, int bits, char *bytes, size_t size, void *server) {
    static const char too_big[] = "\x03\xF1the limit of a message is 16 MiB"; // the status 1009, and a reason
    web_client *client = mg_get_user_connection_data(connection);
    switch (bits & OPCODE_BITS) {
    case MG_WEBSOCKET_OPCODE_PING: return mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_PONG, bytes, size) > 0;
    case MG_WEBSOCKET_OPCODE_PONG: return 1;
    case MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE:
        mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, bytes, size < 2 ? 0 : 2);
        return 0;
    default: break;
    }
    if (size > MOST_MESSAGE_BYTES - client->message.length) {
        mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, too_big, sizeof too_big - 1);
        return 0;
    }
    dio_text_append(&client->message, bytes, size);
    if (bits & LAST_FRAGMENT) {
        run_errand(server, &(errand){.kind = MESSAGE, .client = client->number, .text = &client->message});
        dio_text_free(&client->message);
    }
    return 1;
}

static void on_close(const struct mg_connection *connection, void *server) {
    web_server *self = server;
    pthread_mutex_lock(&self->lock);
    for (uint32_t i = 0; i < self->clients.count; i++) {
        web_client *client = self->clients.items[i];
        if (client->connection != connection)
            continue;
        self->clients.items[i] = self->clients.items[--self->clients.count];
        dio_text_free(&client->message);
        free(client);
    }
    pthread_mutex_unlock(&self->lock);
}

void accept_sockets(web_server *self) {
    mg_set_websocket_handler(self->context, "/rpc$", on_connect, on_ready, on_data, on_close, self);
}

void send_to_clients(web_server *self, uint64_t client, const dio_text *message, bool binary) {
    int opcode = binary ? MG_WEBSOCKET_OPCODE_BINARY : MG_WEBSOCKET_OPCODE_TEXT;
    pthread_mutex_lock(&self->lock);
    for (uint32_t i = 0; i < self->clients.count; i++) {
        web_client *to = self->clients.items[i];
        if (!to->stalled && (client == ALL_CLIENTS || client == to->number))
            to->stalled =
                mg_websocket_write(to->connection, opcode, message->bytes, message->length) < (int)message->length;
    }
    pthread_mutex_unlock(&self->lock);
}
