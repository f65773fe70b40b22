/* One `kubectl proxy`, which carries any number of requests at once. kubectl does all that the
 * kubeconfig asks for, and runs the user's credential plugin only once. */
#ifndef KUBECANON_CLUSTER_PROXY_H
#define KUBECANON_CLUSTER_PROXY_H

#include "src/base/buffer.h"
#include "src/base/error.h"
#include "src/base/words.h"

#include <stdint.h>

typedef struct Proxy Proxy;

/* Among the flags, this lets requests other than GET through. */
#define PROXY_ALLOWS_WRITES "--reject-methods=^$"

/* It borrows everything. */
typedef struct {
    const char *method, *path, *accept;
    const char *content_type; /* NULL if there is no body */
    Text body;
} HttpRequest;

/* All zero is empty, and its owner frees `bytes`. */
typedef struct {
    int status;
    int retry_after;    /* in seconds, or 0 */
    Text headers, body; /* within `bytes` */
    Buffer bytes;
} Response;

/* Borrows the program's name and its connection flags. A request fails once it has been silent for
 * `timeout` nanoseconds, unless that is 0. Gives NULL after an error. */
Proxy *proxy_start(const char *kubectl, const Words *flags, int64_t timeout, Error *error);
/* Takes NULL too. */
void proxy_stop(Proxy *proxy);

/* Replaces `response`. Any status is a success. Any thread may call it. */
bool proxy_send(const Proxy *proxy, const HttpRequest *request, Response *response, Error *error);

#endif
