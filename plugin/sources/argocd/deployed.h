/* What Argo CD has compared, for an Application that comes from a cluster. */
#ifndef KUBECANON_SOURCES_ARGOCD_DEPLOYED_H
#define KUBECANON_SOURCES_ARGOCD_DEPLOYED_H

#include "plugin/sources/tools/job.h"

/* Gives the job's definition the sources that its status has revisions for. Its spec may have been
 * edited since. */
void argocd_take_compared_sources(Job *job);

/* The revision at which to render one of the definition's sources: the compared one if the options
 * ask for it and there is one, or else its targetRevision. */
Text argocd_source_revision(const Job *job, const Value *source);

/* Takes the job's objects from the `argocd` command, which masks the values of Secrets. */
bool argocd_ask_manifests(Job *job);

#endif
