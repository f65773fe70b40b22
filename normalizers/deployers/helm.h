/* What Helm's row shares with the tools that run Helm. */
#ifndef KUBECANON_DEPLOYERS_HELM_H
#define KUBECANON_DEPLOYERS_HELM_H

#include "normalizers/deployers/deployers.h"

#define HELM_HOOK "helm.sh/hook"
#define HELM_RELEASE_NAME "meta.helm.sh/release-name"
#define HELM_SELECTOR "app.kubernetes.io/managed-by=Helm"

bool helm_is_hook(const Value *object);
/* As Deployer.spares, for the one mark that Helm knows. */
const char *helm_spares(const Removal *removal);

#endif
