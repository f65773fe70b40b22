/* The contexts of the user's kubeconfig. Reading them contacts no cluster. */
#ifndef KUBECANON_CLUSTER_KUBECONFIG_H
#define KUBECANON_CLUSTER_KUBECONFIG_H

#include "plugin/cluster/cluster.h"

/* Its strings last as long as the cluster, and none is NULL. */
typedef struct {
    const char *name;
    const char *server; /* as --server or --cluster has it, if one is given */
    const char *namespace;
    bool is_current;
} KubeContext;

/* Its owner frees `items`. */
typedef VECTOR(KubeContext) KubeContexts;

bool kubeconfig_contexts(Cluster *cluster, KubeContexts *contexts, Error *error);

/* The context that the cluster's flags choose. With no kubeconfig, its name is "". */
bool kubeconfig_current(Cluster *cluster, KubeContext *context, Error *error);

#endif
