/* Refuses what would let a repository run a program through kustomize. */
#ifndef KUBECANON_KUSTOMIZE_CHECKS_H
#define KUBECANON_KUSTOMIZE_CHECKS_H

#include "src/base/error.h"
#include "src/value/value.h"

/* For the configuration of a generator, transformer or validator. */
bool kustomize_check_plugin(Value *plugin, Error *error);
/* For a kustomization that yields such configurations. */
bool kustomize_check_plugin_folder(const Value *kustomization, Error *error);
/* For the fields of a kustomization that reach Helm. */
bool kustomize_check_charts(Value *kustomization, Error *error);

#endif
