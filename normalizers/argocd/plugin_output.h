/* What Argo CD is given for a manifest whose source goes through the kubecanon plugin. */
#ifndef KUBECANON_ARGOCD_PLUGIN_OUTPUT_H
#define KUBECANON_ARGOCD_PLUGIN_OUTPUT_H

#include "normalizers/compare/record.h"

/* Sets `*manifest` to a respelled and stamped copy, in `arena`, if the plugin prints `desired`.
 * `*sidecar` is the plugin's engine, which is made here if it is NULL. The caller frees it. */
bool plugin_output_of(Engine **sidecar, const ObjectRecord *desired, const Value *live,
                      Arena *arena, Value **manifest, Error *error);

#endif
