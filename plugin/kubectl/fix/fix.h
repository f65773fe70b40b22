/* `kubectl canon argocd fix`. */
#ifndef KUBECANON_KUBECTL_FIX_H
#define KUBECANON_KUBECTL_FIX_H

#include "plugin/cluster/deployed.h"
#include "plugin/common/command.h"

/* What --cure takes, then NULL. */
extern const char *const cure_names[];

Outcome fix_run(Session *session, DeployedQuery query, Error *error);

#endif
