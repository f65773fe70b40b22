/* The proxy lends out the user's credentials. So it refuses every write, and listens on a private
 * socket. */
#include "plugin/cluster/proxy.h"

#include "src/base/arena.h"
#include "src/process/child.h"
#include "src/process/interrupt.h"
#include "src/process/platform.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { READ_SIZE = 64 * 1024, POLL_MICROSECONDS = 2000, MILLION = 1000 * 1000 };

/* kubectl listens before it asks for credentials, so it never needs this long to start. */
enum { START_SECONDS = 60 };

struct Proxy {
    Arena arena;
    Words argv;
    pthread_t keeper; /* waits for kubectl, which would be killed if its parent thread ended */
    atomic_bool has_ended;
    Error ending;
    PrivateSocket socket;
    struct timeval timeout;
};

static void *keep(void *argument) {
    Proxy *proxy = argument;
    Buffer greeting = {0};
    if (child_run(&(Child){.argv = proxy->argv.items, .out = &greeting}, &proxy->ending))
        fail(&proxy->ending, "kubectl proxy ended early");
    buffer_free(&greeting);
    proxy->has_ended = true;
    return NULL;
}

/* Gives a new connection, or -1 with errno set. */
static int dial(const Proxy *proxy) {
    const struct sockaddr_un *address = &proxy->socket.address;
    int line = platform_socket();
    if (line < 0 ||
        (setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &proxy->timeout, sizeof proxy->timeout) == 0 &&
         connect(line, (const struct sockaddr *)address, sizeof *address) == 0))
        return line;
    int cause = errno;
    close(line);
    errno = cause;
    return -1;
}

static bool wait_until_listening(Proxy *proxy, Error *error) {
    for (time_t start = time(NULL); !proxy->has_ended; usleep(POLL_MICROSECONDS)) {
        if (time(NULL) - start > START_SECONDS)
            return fail(error, "kubectl proxy made no socket at %s; it must share TMPDIR",
                        proxy->socket.address.sun_path);
        if (!private_socket_hold(&proxy->socket))
            continue;
        int line = dial(proxy);
        if (line >= 0)
            return close(line) == 0;
        if (errno != ECONNREFUSED)
            return fail_errno(error, "kubectl proxy", "connect");
    }
    *error = proxy->ending;
    return false;
}

static Proxy *start_on(PrivateSocket socket, const char *kubectl, const Words *flags,
                       Error *error) {
    /* kubectl's own list of paths to reject also matches a namespace that is named "pods". */
    static const char *const command[] = {"proxy", "--append-server-path",
                                          "--reject-methods=^(POST|PUT|PATCH|DELETE)$",
                                          "--reject-paths=^$", NULL};
    Proxy *proxy = memory_new(1, sizeof *proxy);
    proxy->socket = socket;
    VECTOR_PUSH(proxy->argv) = kubectl;
    words_append(&proxy->argv, command);
    VECTOR_PUSH(proxy->argv) =
        arena_format(&proxy->arena, "--unix-socket=%s", socket.address.sun_path).data;
    for (size_t i = 0; i < flags->count; i++)
        VECTOR_PUSH(proxy->argv) = flags->items[i];
    VECTOR_PUSH(proxy->argv) = NULL;
    if (pthread_create(&proxy->keeper, NULL, keep, proxy) != 0)
        memory_exhausted();
    if (wait_until_listening(proxy, error))
        return proxy;
    proxy_stop(proxy);
    return NULL;
}

Proxy *proxy_start(const char *kubectl, const Words *flags, int64_t timeout, Error *error) {
    interrupt_hold();
    PrivateSocket socket;
    Proxy *proxy =
        private_socket_reserve(&socket, error) ? start_on(socket, kubectl, flags, error) : NULL;
    interrupt_release();
    if (proxy)
        proxy->timeout = (struct timeval){timeout / 1000 / MILLION, timeout / 1000 % MILLION};
    return proxy;
}

/* The process that listens is not our child if `kubectl` is a script around the real one. */
static bool kill_listener(const Proxy *proxy) {
    int line = dial(proxy);
    if (line < 0)
        return false;
    pid_t peer = platform_peer(line);
    close(line);
    return peer > 0 && peer != getpid() && kill(peer, SIGKILL) == 0;
}

void proxy_stop(Proxy *proxy) {
    if (!proxy)
        return;
    bool will_end = kill_listener(proxy) || proxy->has_ended;
    private_socket_release(&proxy->socket);
    if (!will_end) {
        pthread_detach(proxy->keeper); /* kubectl then ends when we do */
        return;
    }
    pthread_join(proxy->keeper, NULL);
    free((void *)proxy->argv.items);
    arena_free(&proxy->arena);
    free(proxy);
}

/* Sends `bytes`, and replaces them by all that comes back. A failure sets errno. A server may
 * refuse a large body, and hang up, before it has read all of that. */
static bool exchange(int line, Buffer *bytes) {
    Text rest = buffer_text(bytes);
    while (rest.size) {
        ssize_t sent = send(line, rest.data, rest.size, MSG_NOSIGNAL);
        if (sent < 0)
            break;
        rest = text_from(rest, (size_t)sent);
    }
    for (bytes->size = 0;;) {
        ssize_t got = read(line, buffer_reserve(bytes, READ_SIZE), READ_SIZE);
        if (got <= 0)
            return rest.size ? bytes->size > 0 : got == 0;
        bytes->size += (size_t)got;
    }
}

/* Gives the number that follows the first word of a line, or 0. */
static int number_in(Text line) {
    text_split(&line, ' ');
    return line.size ? (int)strtol(line.data, NULL, 10) : 0;
}

/* In HTTP/1.0 a body comes plain, and ends with its connection. */
bool proxy_send(const Proxy *proxy, const HttpRequest *request, Response *response, Error *error) {
    *response = (Response){.bytes = response->bytes};
    response->bytes.size = 0;
    buffer_format(&response->bytes,
                  "%s %s HTTP/1.0\r\nHost: localhost\r\nUser-Agent: kubecanon\r\nAccept: %s\r\n",
                  request->method, request->path, request->accept);
    if (request->content_type)
        buffer_format(&response->bytes, "Content-Type: %s\r\nContent-Length: %zu\r\n",
                      request->content_type, request->body.size);
    buffer_put(&response->bytes, "\r\n");
    buffer_add(&response->bytes, request->body);
    int line = dial(proxy);
    bool ok = (line >= 0 && exchange(line, &response->bytes)) ||
              (errno == EAGAIN ? fail(error, "no answer came within --request-timeout")
                               : fail_errno(error, "kubectl proxy", "ask"));
    if (line >= 0)
        close(line);
    if (!ok)
        return false;
    Text rest = {buffer_string(&response->bytes), response->bytes.size};
    response->status = number_in(text_split(&rest, '\n'));
    response->headers = rest;
    for (Text header; (header = text_trim(text_split(&rest, '\n'))).size;)
        if (text_starts(header, "Retry-After: "))
            response->retry_after = number_in(header);
    response->headers.size -= rest.size;
    response->body = rest;
    return response->status || fail(error, "kubectl proxy gave no answer");
}
