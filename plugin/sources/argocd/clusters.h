/* The clusters that Argo CD knows, which it keeps in Secrets. */
#ifndef KUBECANON_SOURCES_ARGOCD_CLUSTERS_H
#define KUBECANON_SOURCES_ARGOCD_CLUSTERS_H

#include "src/base/words.h"
#include "src/read/files.h"
#include "src/value/value.h"

/* Gives a list, in `arena`, of the cluster Secrets in these files; or NULL if there is no file.
 * `held` is as for files_expand_held. */
bool clusters_load(Strings paths, const FileList *held, Arena *arena, const Value **secrets,
                   Error *error);

#endif
