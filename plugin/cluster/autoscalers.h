/* The autoscalers that a cluster has, whether or not git has them too. */
#ifndef KUBECANON_CLUSTER_AUTOSCALERS_H
#define KUBECANON_CLUSTER_AUTOSCALERS_H

#include "normalizers/engine.h"
#include "plugin/cluster/cluster.h"

/* It borrows the cluster. An autoscaler that cannot be read excuses nothing, and is no error. */
AutoscalerSource autoscalers_of(Cluster *cluster);

#endif
