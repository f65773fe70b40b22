/* Argo CD's kinds of application. */
#ifndef KUBECANON_SOURCES_ARGOCD_H
#define KUBECANON_SOURCES_ARGOCD_H

#include "plugin/sources/render/application.h"

extern const ApplicationKind argocd_application_kind, argocd_application_set_kind;

/* Sets the job's cluster and namespace from an Application's `destination`. A cluster goes by its
 * name where a Secret gives one, so that `server` and `name` lead to the same. */
bool clusters_set_destination(Job *job, const Value *destination);

#endif
