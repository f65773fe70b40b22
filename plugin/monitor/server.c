#include "plugin/monitor/server.h"

#include "src/base/arena.h"

#include <microhttpd.h>
#include <netdb.h>
#include <stdlib.h>

enum { MOST_CONNECTIONS = 128, IDLE_SECONDS = 10, LAST_PORT = 65535 };

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define METRICS_TEXT "text/plain; version=0.0.4; charset=utf-8"

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               Text body) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

/* /healthz does not depend on the rounds. A restart would cure no failed one, and a Pod that is not
 * ready may not be scraped, which would hide the failure. */
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, /* NOLINT(readability-non-const-parameter) */
                              void **request) {
    (void)version, (void)upload, (void)upload_size, (void)request;
    Server *server = context;
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return respond(connection, MHD_HTTP_METHOD_NOT_ALLOWED, PLAIN_TEXT, text_of("Use GET.\n"));
    if (strcmp(path, "/healthz") == 0)
        return respond(connection, MHD_HTTP_OK, PLAIN_TEXT, text_of("ok\n"));
    if (strcmp(path, "/metrics") != 0)
        return respond(connection, MHD_HTTP_NOT_FOUND, PLAIN_TEXT,
                       text_of("There are only /metrics and /healthz.\n"));
    pthread_mutex_lock(&server->lock);
    enum MHD_Result result =
        respond(connection, MHD_HTTP_OK, METRICS_TEXT, buffer_text(&server->page));
    pthread_mutex_unlock(&server->lock);
    return result;
}

/* The caller frees the result with freeaddrinfo. That library takes any number for a port. */
static struct addrinfo *parse_address(const char *address) {
    const char *colon = strrchr(address, ':');
    const char *port = colon ? colon + 1 : "";
    if (!*port || port[strspn(port, "0123456789")] || strtoul(port, NULL, 10) > LAST_PORT)
        return NULL;
    Text host = {address, (size_t)(colon - address)};
    if (text_starts(host, "[") && text_ends(host, "]"))
        host = (Text){host.data + 1, host.size - 2};
    Arena arena = {0};
    struct addrinfo wanted = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                              .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    bool ok = host.size && getaddrinfo(arena_text(&arena, host).data, port, &wanted, &found) == 0;
    arena_free(&arena);
    return ok ? found : NULL;
}

bool server_start(Server *server, const char *address, Error *error) {
    struct addrinfo *found = parse_address(address);
    if (!found)
        return fail(error,
                    "--listen takes an IP address and a port, such as 0.0.0.0:9808 or [::1]:9808, "
                    "not '%s'",
                    address);
    unsigned flags =
        MHD_USE_AUTO_INTERNAL_THREAD | (found->ai_family == AF_INET6 ? MHD_USE_DUAL_STACK : 0);
    server->daemon =
        MHD_start_daemon(flags, 0, NULL, NULL, answer, server, MHD_OPTION_SOCK_ADDR, found->ai_addr,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    bool ok = server->daemon || fail_errno(error, address, "listen");
    freeaddrinfo(found);
    return ok;
}

unsigned server_port(const Server *server) {
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void server_publish(Server *server, Buffer page) {
    pthread_mutex_lock(&server->lock);
    buffer_free(&server->page);
    server->page = page;
    pthread_mutex_unlock(&server->lock);
}

void server_stop(Server *server) {
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    buffer_free(&server->page);
}
