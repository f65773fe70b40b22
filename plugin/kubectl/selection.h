/* Which objects a `kubectl get` asks for, as one line for the index of an output folder. */
#ifndef KUBECANON_KUBECTL_SELECTION_H
#define KUBECANON_KUBECTL_SELECTION_H

#include "plugin/cluster/cluster.h"
#include "plugin/common/out_dir.h"

/* Fills in the selection, which lasts as long as the cluster. `words` are kubectl's, and end in
 * NULL. The line holds no credential and no address. */
bool selection_describe(Cluster *cluster, const char *const *words, bool with_secrets,
                        OutDirOptions *options, Error *error);

#endif
