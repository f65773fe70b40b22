/* A throwaway etcd and kube-apiserver. etcd listens on sockets in a private folder, and the server
 * on loopback with a token that only we have. */
#ifndef KUBECANON_CLUSTER_CONTROL_PLANE_H
#define KUBECANON_CLUSTER_CONTROL_PLANE_H

#include "plugin/cluster/proxy.h"
#include "src/base/arena.h"
#include "src/process/child.h"
#include "src/process/guardian.h"

/* It starts as zero, and may be started again after a stop. Its owner frees `arena`. */
typedef struct {
    Arena arena;
    const char *etcd_program, *server_program, *kubectl_program;
    unsigned release; /* the server's minor version of Kubernetes */

    Guardian guardian; /* the programs run in its folder */
    Daemon etcd, server;
    Proxy *proxy; /* takes requests while it runs */
} ControlPlane;

/* Finds the programs, in KUBEBUILDER_ASSETS or else in PATH. */
bool control_plane_find(ControlPlane *plane, Error *error);
/* Waits until the server is ready. It dies with the calling thread. */
bool control_plane_start(ControlPlane *plane, Error *error);
void control_plane_stop(ControlPlane *plane);

#endif
