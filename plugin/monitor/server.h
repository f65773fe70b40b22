/* Serves /metrics and /healthz from a thread of its own, so that a round never delays a scrape. */
#ifndef KUBECANON_MONITOR_SERVER_H
#define KUBECANON_MONITOR_SERVER_H

#include "src/base/buffer.h"
#include "src/base/error.h"

#include <pthread.h>

/* The caller initializes `lock`, and leaves the rest zero. */
typedef struct {
    pthread_mutex_t lock; /* of `page` */
    Buffer page;
    struct MHD_Daemon *daemon;
} Server;

/* `address` is IP:PORT or [IP]:PORT. Call server_stop even if it fails. */
bool server_start(Server *server, const char *address, Error *error);
/* The port that it listens on, which the system picks if it was given as 0. */
unsigned server_port(const Server *server);
/* Takes over `page` as what /metrics serves. The server need not have started. */
void server_publish(Server *server, Buffer page);
void server_stop(Server *server);

#endif
