/* Finds the fields that kustomize's `replacements` fill from a Secret's values. */
#ifndef KUBECANON_SOURCES_KUSTOMIZE_SECRETS_H
#define KUBECANON_SOURCES_KUSTOMIZE_SECRETS_H

#include "plugin/sources/tools/job.h"

/* Adds those fields to the secrets of the documents from `first` on, which `files` gave. */
void kustomize_find_secrets(Job *job, const ToolFiles *files, Documents *documents, size_t first);

#endif
