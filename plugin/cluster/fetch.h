/* Reads many named objects in few round trips. */
#ifndef KUBECANON_CLUSTER_FETCH_H
#define KUBECANON_CLUSTER_FETCH_H

#include "plugin/cluster/cluster.h"

/* An object that the server did not hand over, though it may exist. */
typedef struct {
    const Value *name;
    const char *reason;
} Refusal;

/* All zero is empty, and its owner frees `items`. */
typedef VECTOR(Refusal) Refusals;

/* Appends a line of JSON for each of the objects that exists, and a refusal for each that cannot be
 * read. `names` is a list of what identifies them, and may repeat itself. The cluster's arena holds
 * the reasons. It fails only if the cluster as a whole does. */
bool fetch_objects(Cluster *cluster, const Value *names, Buffer *json, Refusals *refusals,
                   Error *error);

/* Says that the object cannot be read, and why. Returns false. */
bool refusal_fail(const Refusal *refusal, Error *error);

#endif
