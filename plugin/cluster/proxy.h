/* One `kubectl proxy`, which carries any number of GET requests at once. kubectl does all that the
 * kubeconfig asks for, and runs the user's credential plugin only once. */
#ifndef KUBECANON_CLUSTER_PROXY_H
#define KUBECANON_CLUSTER_PROXY_H

#include "src/base/buffer.h"
#include "src/base/error.h"
#include "src/base/words.h"

#include <stdint.h>

typedef struct Proxy Proxy;

/* All zero is empty, and its owner frees `bytes`. */
typedef struct {
    int status;
    int retry_after; /* in seconds, or 0 */
    Text body;       /* within `bytes` */
    Buffer bytes;
} Response;

/* Borrows kubectl's connection flags. A request fails once it has been silent for `timeout`
 * nanoseconds, unless that is 0. Gives NULL after an error. */
Proxy *proxy_start(const Words *flags, int64_t timeout, Error *error);
/* Takes NULL too. */
void proxy_stop(Proxy *proxy);

/* Replaces `response`. Any status is a success. Any thread may call it. */
bool proxy_get(const Proxy *proxy, const char *path, const char *accept, Response *response,
               Error *error);

#endif
