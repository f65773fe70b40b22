/* What a cluster holds of Argo CD: its Applications, their objects and its settings. What these
 * functions give lives in the cluster's arena. */
#ifndef KUBECANON_CLUSTER_DEPLOYED_H
#define KUBECANON_CLUSTER_DEPLOYED_H

#include "plugin/cluster/live.h"

/* Gives a list of at least one Application: the one of this name, or all if that is NULL. They may
 * be in any namespace if `namespace` is NULL. */
bool deployed_list_applications(Cluster *cluster, const char *namespace, const char *name,
                                Value **applications, Error *error);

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
