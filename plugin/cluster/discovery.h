/* Which kinds a cluster serves, and their schemas. */
#ifndef KUBECANON_CLUSTER_DISCOVERY_H
#define KUBECANON_CLUSTER_DISCOVERY_H

#include "plugin/cluster/cluster.h"

/* Fills in the cluster's versions and kinds, or repeats why that failed. It asks only once, and the
 * functions below call it. One version that does not answer is no failure of the whole. */
bool discovery_run(Cluster *cluster, Error *error);

/* Where the cluster serves the object's kind: in the object's own version if it can, or else in the
 * preferred one. `*resource` lasts as long as the cluster, and is NULL if the kind is surely not
 * there. An API that is registered but does not answer is an error. */
bool discovery_find(Cluster *cluster, const Value *object, const Resource **resource, Error *error);

/* Gives the release of Kubernetes, such as "v1.34.3", which lasts as long as the cluster. */
bool discovery_version(Cluster *cluster, const char **release, Error *error);

/* Gives that release, and appends each API version and each kind of it, as Helm lists them for a
 * chart. An API that is down has no kinds. The strings last as long as the cluster. */
bool discovery_capabilities(Cluster *cluster, const char **version, Words *api_versions,
                            Error *error);

/* The server's minor version of Kubernetes, or 0 if it does not say. */
unsigned discovery_release(Cluster *cluster);

/* Gives the CRDs behind a list of objects, as a list in `arena`. Many users may read their objects
 * but not CRDs, so the error is worded as a warning. */
bool discovery_fetch_crds(Cluster *cluster, const Value *objects, Arena *arena, Value **crds,
                          Error *warning);

#endif
