// Who gets in, and the files that they get.
#include "server.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char page_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
// A game may come from anyone, and an SVG file of its may hold a script.
static const char asset_policy[] = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox";

static int respond(struct mg_connection *connection, int status, const char *type, const char *policy, const char *body,
                   size_t size) {
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\nContent-Security-Policy: %s\r\n"
              "X-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\nCache-Control: no-store\r\n"
              "Cross-Origin-Resource-Policy: same-origin\r\nCross-Origin-Opener-Policy: same-origin\r\n"
              "Connection: close\r\n\r\n",
              status, mg_get_response_code_text(connection, status), type, size, policy);
    mg_write(connection, body, size);
    return status;
}

static int refuse(struct mg_connection *connection, int status, const char *reason) {
    return respond(connection, status, "text/plain; charset=utf-8", asset_policy, reason, strlen(reason));
}

// Any other name could be one that a stranger's site has pointed at this machine.
static bool is_own_host(const char *host, int port) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < DIO_COUNT(names); i++) {
        char own[32];
        snprintf(own, sizeof own, "%s:%d", names[i], port);
        if (strcasecmp(host, own) == 0)
            return true;
    }
    return false;
}

// It takes as long however many characters are right.
static bool has_token(const web_server *self, const char *query) {
    char given[TOKEN_LENGTH + 1];
    if (!query || mg_get_var(query, strlen(query), "token", given, sizeof given) != TOKEN_LENGTH)
        return false;
    volatile unsigned difference = 0;
    for (size_t i = 0; i < TOKEN_LENGTH; i++)
        difference |= (unsigned)(given[i] ^ self->token[i]);
    return !difference;
}

bool admit_request(struct mg_connection *connection, bool needs_token) {
    const struct mg_context *context = mg_get_context(connection);
    const char *host = mg_get_header(connection, "Host"), *origin = mg_get_header(connection, "Origin");
    struct mg_server_port bound = {0};
    mg_get_server_ports(context, 1, &bound);
    if (!is_own_host(host, bound.port))
        refuse(connection, 403, "The editor answers only at 127.0.0.1 and localhost.\n");
    else if (origin && !(dio_starts_with(origin, "http://") && is_own_host(origin + strlen("http://"), bound.port)))
        refuse(connection, 403, "The editor answers only its own page.\n");
    else if (needs_token && !has_token(mg_get_user_data(context), mg_get_request_info(connection)->query_string))
        refuse(connection, 403, "Open the address that 'diorama edit' has printed, with its token.\n");
    else
        return true;
    return false;
}

static const char *type_of(const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".jpg", "image/jpeg"},
                                           {".jpeg", "image/jpeg"},
                                           {".gif", "image/gif"},
                                           {".bmp", "image/bmp"},
                                           {".webp", "image/webp"}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < DIO_COUNT(types); i++)
        if (strcasecmp(extension, types[i][0]) == 0)
            return types[i][1];
    return NULL;
}

int handle_request(struct mg_connection *connection, void *server) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    const char *path = request->local_uri + (*request->local_uri == '/');
    bool is_asset = dio_starts_with(path, "asset/");
    path = is_asset ? path + strlen("asset/") : *path ? path : "index.html";
    const char *type = type_of(path);
    if (!admit_request(connection, is_asset || !type || dio_starts_with(type, "text/html")))
        return 403;
    if (strcmp(request->request_method, "GET") != 0)
        return refuse(connection, 405, "The editor answers only GET.\n");
    dio_text body = {0};
    errand asked = {.kind = is_asset ? ASSET_FILE : PAGE_FILE, .path = path, .text = &body};
    if (type && (!is_asset || dio_starts_with(type, "image/")))
        run_errand(server, &asked);
    int status = asked.found ? respond(connection, 200, type, is_asset ? asset_policy : page_policy,
                                       dio_text_string(&body), body.length)
                             : refuse(connection, 404, "There is no such file.\n");
    dio_text_free(&body);
    return status;
}
