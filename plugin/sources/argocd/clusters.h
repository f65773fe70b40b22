/* The clusters that Argo CD knows, which it keeps in Secrets. */
#ifndef KUBECANON_SOURCES_ARGOCD_CLUSTERS_H
#define KUBECANON_SOURCES_ARGOCD_CLUSTERS_H

#include "plugin/sources/render/application.h"

/* Gives a list, in `arena`, of the cluster Secrets in these files; or NULL if there is no file. */
bool clusters_load(Strings paths, Arena *arena, const Value **secrets, Error *error);

/* Sets the job's cluster and namespace from an Application's `destination`. A cluster goes by its
 * name where a Secret gives one, so that `server` and `name` lead to the same. */
bool clusters_set_destination(Job *job, const Value *destination);

#endif
