/* The proxy lends out the user's credentials. So it refuses every write, and listens on a socket
 * whose name is removed as soon as we hold the socket open. */
#include "plugin/cluster/proxy.h"

#include "src/base/arena.h"
#include "src/process/child.h"
#include "src/process/folder.h"
#include "src/process/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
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
    int socket_file; /* opened by O_PATH, or -1 */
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
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d", proxy->socket_file);
    int line = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (line < 0 ||
        (setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &proxy->timeout, sizeof proxy->timeout) == 0 &&
         connect(line, (struct sockaddr *)&address, sizeof address) == 0))
        return line;
    int cause = errno;
    close(line);
    errno = cause;
    return -1;
}

static bool wait_until_listening(Proxy *proxy, const char *path, Error *error) {
    for (time_t start = time(NULL); !proxy->has_ended; usleep(POLL_MICROSECONDS)) {
        if (time(NULL) - start > START_SECONDS)
            return fail(error, "kubectl proxy made no socket at %s; it must share TMPDIR", path);
        if (proxy->socket_file < 0 && (proxy->socket_file = open(path, O_PATH | O_CLOEXEC)) < 0)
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

/* The path of a socket must be short. A folder's descriptor gives it a name that is. */
static const char *socket_path(Arena *arena, const char *folder, int descriptor) {
    Text path = arena_format(arena, "%s/socket", folder);
    if (path.size >= sizeof(struct sockaddr_un){0}.sun_path)
        path = arena_format(arena, "/proc/%d/fd/%d/socket", (int)getpid(), descriptor);
    return path.data;
}

static Proxy *start_in(const char *folder, const Words *flags, Error *error) {
    /* kubectl's own list of paths to reject also matches a namespace that is named "pods". */
    static const char *const command[] = {"kubectl",
                                          "proxy",
                                          "--append-server-path",
                                          "--reject-methods=^(POST|PUT|PATCH|DELETE)$",
                                          "--reject-paths=^$",
                                          NULL};
    Proxy *proxy = memory_new(1, sizeof *proxy);
    int descriptor = open(folder, O_PATH | O_CLOEXEC);
    const char *path = socket_path(&proxy->arena, folder, descriptor);
    proxy->socket_file = -1;
    words_append(&proxy->argv, command);
    VECTOR_PUSH(proxy->argv) = arena_format(&proxy->arena, "--unix-socket=%s", path).data;
    for (size_t i = 0; i < flags->count; i++)
        VECTOR_PUSH(proxy->argv) = flags->items[i];
    VECTOR_PUSH(proxy->argv) = NULL;
    errno = pthread_create(&proxy->keeper, NULL, keep, proxy);
    bool has_keeper = errno == 0 || fail_errno(error, "kubectl", "run");
    bool ok = has_keeper && wait_until_listening(proxy, path, error);
    close(descriptor);
    if (!ok && has_keeper)
        proxy_stop(proxy);
    return ok ? proxy : NULL;
}

Proxy *proxy_start(const Words *flags, int64_t timeout, Error *error) {
    interrupt_hold();
    char *folder = folder_make_temporary(error);
    Proxy *proxy = folder ? start_in(folder, flags, error) : NULL;
    if (folder)
        folder_remove(folder);
    free(folder);
    interrupt_release();
    if (proxy)
        proxy->timeout = (struct timeval){timeout / 1000 / MILLION, timeout / 1000 % MILLION};
    return proxy;
}

/* The process that listens is not our child if `kubectl` is a script around the real one. */
static bool kill_listener(const Proxy *proxy) {
    struct ucred peer = {0};
    socklen_t size = sizeof peer;
    int line = dial(proxy);
    if (line < 0)
        return false;
    getsockopt(line, SOL_SOCKET, SO_PEERCRED, &peer, &size);
    close(line);
    return peer.pid > 0 && peer.pid != getpid() && kill(peer.pid, SIGKILL) == 0;
}

void proxy_stop(Proxy *proxy) {
    if (!proxy)
        return;
    if (!kill_listener(proxy) && !proxy->has_ended) {
        pthread_detach(proxy->keeper); /* kubectl then ends when we do */
        return;
    }
    pthread_join(proxy->keeper, NULL);
    if (proxy->socket_file >= 0)
        close(proxy->socket_file);
    free((void *)proxy->argv.items);
    arena_free(&proxy->arena);
    free(proxy);
}

/* Sends `bytes`, and replaces them by all that comes back. A failure sets errno. */
static bool exchange(int line, Buffer *bytes) {
    for (Text rest = buffer_text(bytes); rest.size;) {
        ssize_t sent = send(line, rest.data, rest.size, MSG_NOSIGNAL);
        if (sent < 0)
            return false;
        rest = text_from(rest, (size_t)sent);
    }
    for (bytes->size = 0;;) {
        ssize_t got = read(line, buffer_reserve(bytes, READ_SIZE), READ_SIZE);
        if (got <= 0)
            return got == 0;
        bytes->size += (size_t)got;
    }
}

/* Gives the number that follows the first word of a line, or 0. */
static int number_in(Text line) {
    text_split(&line, ' ');
    return line.size ? (int)strtol(line.data, NULL, 10) : 0;
}

/* In HTTP/1.0 a body comes plain, and ends with its connection. */
bool proxy_get(const Proxy *proxy, const char *path, const char *accept, Response *response,
               Error *error) {
    *response = (Response){.bytes = response->bytes};
    response->bytes.size = 0;
    buffer_format(&response->bytes,
                  "GET %s HTTP/1.0\r\nHost: localhost\r\nUser-Agent: kubecanon\r\n"
                  "Accept: %s\r\n\r\n",
                  path, accept);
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
    for (Text header; (header = text_trim(text_split(&rest, '\n'))).size;)
        if (text_starts(header, "Retry-After: "))
            response->retry_after = number_in(header);
    response->body = rest;
    return response->status || fail(error, "kubectl proxy gave no answer");
}
