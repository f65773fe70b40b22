/* A cluster, as seen through kubectl. Nothing here changes it. */
#ifndef KUBECANON_CLUSTER_CLUSTER_H
#define KUBECANON_CLUSTER_CLUSTER_H

#include "plugin/cluster/proxy.h"
#include "src/base/buffer.h"
#include "src/base/error.h"
#include "src/base/table.h"
#include "src/base/words.h"
#include "src/process/child.h"
#include "src/value/value.h"

/* What messages call it. */
#define KUBECTL_OUTPUT "kubectl's output"

/* A kind, in one version of its API. A NUL follows each text. */
typedef struct Resource {
    Text api_version, kind, plural;
    bool namespaced, is_preferred, can_list_and_delete;
    struct Resource *next; /* the same kind in a less preferred version, or NULL */
} Resource;

typedef struct {
    Text name;
    const char *failure; /* why its kinds are not known, or NULL */
} ApiVersion;

typedef struct {
    Words flags; /* that choose the cluster */
    Arena arena;
    Proxy *proxy;  /* NULL until the first request */
    Table lookups; /* what live_get has answered */

    /* What discovery has found. */
    const char *failure; /* why it found nothing, or NULL */
    const char *release;
    VECTOR(ApiVersion) versions;
    Words down_apis; /* the versions that failed because their aggregated server is unavailable */
    VECTOR(Resource *) resources;
    Table kinds; /* the preferred Resource, by Kind.group */
} Cluster;

/* Takes over the list of kubectl's connection flags, and borrows its words. */
void cluster_open(Cluster *cluster, Words flags);
void cluster_close(Cluster *cluster);

/* The last value of a connection flag, such as "--server", or else `otherwise`. */
const char *cluster_flag(const Cluster *cluster, const char *flag, const char *otherwise);

/* Runs kubectl, with the child's argv as its arguments. Without `status`, any but 0 is a failure.
 */
bool cluster_run(const Cluster *cluster, Child kubectl, int *status, Error *error);

/* Runs kubectl with `arguments`, which end in NULL, and appends what it prints. Its standard error
 * is ours, so that a login prompt shows. `input` may be NULL. A failure says "cannot PURPOSE". */
bool cluster_call(const Cluster *cluster, const char *purpose, const char *const *arguments,
                  const Text *input, Buffer *out, Error *error);

/* The namespace of the kubeconfig's context, which lasts as long as the cluster. */
bool cluster_namespace(Cluster *cluster, const char **namespace, Error *error);

#endif
