/* Argo CD's kinds of application. */
#ifndef KUBECANON_SOURCES_ARGOCD_H
#define KUBECANON_SOURCES_ARGOCD_H

#include "plugin/sources/render/application.h"

extern const ApplicationKind argocd_application_kind, argocd_application_set_kind;

#endif
