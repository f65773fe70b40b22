/* What a cluster holds of its deploy tools: their applications, the objects of those, and Argo CD's
 * settings. What these functions give lives in the cluster's arena. */
#ifndef KUBECANON_CLUSTER_DEPLOYED_H
#define KUBECANON_CLUSTER_DEPLOYED_H

#include "plugin/cluster/live.h"

typedef struct {
    const char *namespace; /* or NULL for all */
    const char *name;      /* of one Application, perhaps as NAMESPACE/NAME; or NULL for all */
    bool only_argocd;
    const char *set; /* of the ApplicationSet that owns them, or NULL for any or none */
    /* If set, it may change each definition before that is rendered, and adds to it in `arena`. */
    void (*rewrite)(void *context, Value *definition, Arena *arena);
    void *context;
} DeployedQuery;

/* Gives a list of the applications, and of Flux's sources if there is an application of Flux's. A
 * kind that may not be listed is passed over as live_pass_over does it. */
bool deployed_list(LiveObjects *live, DeployedQuery query, Value **definitions, Error *error);

/* A list of the ConfigMaps that say how the Application's controller compares. */
const Value *deployed_settings(Cluster *cluster, const Value *application,
                               void (*warn)(const char *message));

/* The argocd-cm that says how an Application's objects are tracked, or NULL if there is none that
 * may be read. Without an `application`, it looks in the usual namespace and warns of nothing. */
const Value *deployed_tracking(Cluster *cluster, const Origin *application,
                               void (*warn)(const char *message));

/* After live_fetch: fetches the objects that the Application's status lists and no manifest names.
 */
bool deployed_fetch_rest(LiveObjects *live, const Value *application, Error *error);

#endif
