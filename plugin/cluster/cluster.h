/* A cluster, as seen through kubectl. Nothing here changes it. */
#ifndef KUBECANON_CLUSTER_CLUSTER_H
#define KUBECANON_CLUSTER_CLUSTER_H

#include "src/base/buffer.h"
#include "src/base/error.h"
#include "src/base/table.h"
#include "src/base/words.h"
#include "src/process/child.h"
#include "src/value/value.h"

/* What messages call it. */
#define KUBECTL_OUTPUT "kubectl's output"

typedef struct {
    Words flags; /* that choose the cluster */
    Arena arena;
    /* What discovery has found so far. */
    bool listed;
    Table kinds;         /* Resource, by Kind.group */
    const Value *groups; /* the API groups, with their versions */
    Table versions;      /* the resources of a group's version, by its apiVersion */
} Cluster;

/* Takes over the list of kubectl's connection flags, and borrows its words. */
void cluster_open(Cluster *cluster, Words flags);
void cluster_close(Cluster *cluster);

/* Runs kubectl, with the child's argv as its arguments. Without `status`, any but 0 is a failure.
 */
bool cluster_run(const Cluster *cluster, Child kubectl, int *status, Error *error);

/* Runs kubectl with `arguments`, which end in NULL, and appends what it prints. Its standard error
 * is ours, so that a login prompt shows. `input` may be NULL. A failure says "cannot PURPOSE". */
bool cluster_call(const Cluster *cluster, const char *purpose, const char *const *arguments,
                  const Text *input, Buffer *out, Error *error);

/* The namespace of the kubeconfig's context, which lasts as long as the cluster. */
bool cluster_namespace(Cluster *cluster, const char **namespace, Error *error);

/* Appends a request for one object, for cluster_get. `namespace` may be empty. */
void cluster_write_request(Buffer *requests, Text api_version, Text kind, Text namespace,
                           Text name);

/* Appends, as JSON, those of the requested objects that exist, in one run of kubectl. */
bool cluster_get(const Cluster *cluster, const char *purpose, Text requests, Buffer *out,
                 Error *error);

#endif
