/* Refuses what would let a repository run a program through kustomize. */
#ifndef KUBECANON_KUSTOMIZE_CHECKS_H
#define KUBECANON_KUSTOMIZE_CHECKS_H

#include "src/base/error.h"
#include "src/value/value.h"

#define HELM_GENERATOR "HelmChartInflationGenerator"

/* Whether the configuration of a generator, transformer or validator names no program. */
bool kustomize_is_builtin(Value *plugin);
/* For a kustomization that yields such configurations. */
bool kustomize_check_plugin_folder(const Value *kustomization, Error *error);
/* For the fields of a kustomization that reach Helm. */
bool kustomize_check_globals(Value *kustomization, Error *error);
/* For an entry of `helmCharts` with its `helmGlobals`, or a HELM_GENERATOR, which is both. */
bool kustomize_check_chart(Value *chart, Value *globals, Error *error);

#endif
