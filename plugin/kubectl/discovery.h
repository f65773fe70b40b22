/* Which kinds a cluster serves, and their schemas. */
#ifndef KUBECANON_KUBECTL_DISCOVERY_H
#define KUBECANON_KUBECTL_DISCOVERY_H

#include "normalizers/crds.h"
#include "plugin/kubectl/cluster.h"

typedef struct {
    Text api_version, plural;
    bool namespaced;
} Resource;

/* Where the cluster serves the object's kind: in the object's own version if it can, or else in the
 * preferred one. `*resource` lasts as long as the cluster, and is NULL if the kind is surely not
 * there. An API that is registered but does not answer is an error. */
bool discovery_find(Cluster *cluster, const Value *object, const Resource **resource, Error *error);

/* Adds the CRDs behind a list of objects. Many users may read their objects but not CRDs, so a
 * failure only prints a warning. */
bool discovery_load_crds(Cluster *cluster, const Value *objects, Crds *crds);

#endif
