/* Asks a cluster what it would store. The only requests that are no GET are made here, and each is
 * a server-side dry run. */
#ifndef KUBECANON_CLUSTER_DRY_RUN_H
#define KUBECANON_CLUSTER_DRY_RUN_H

#include "normalizers/engine.h"
#include "plugin/cluster/cluster.h"

#include <time.h>

/* The caller fills in the first two members. */
typedef struct {
    const Cluster *cluster;
    size_t jobs;
    struct timespec next; /* when to send more, by CLOCK_MONOTONIC */
} DryRunner;

/* Borrows `runner`. */
ApiServer dry_run_server(DryRunner *runner);

#endif
