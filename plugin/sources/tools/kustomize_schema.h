/* Before its first strategic merge, kustomize parses the schema of Kubernetes, which takes four
 * times as long as a whole build of a small application. The schema says nothing of a custom
 * resource, so a build that patches only those gives the same result with an empty one. */
#ifndef KUBECANON_KUSTOMIZE_SCHEMA_H
#define KUBECANON_KUSTOMIZE_SCHEMA_H

#include "plugin/sources/tools/documents.h"
#include "src/base/words.h"

/* What the patches of a build touch. All zero is none, and its owner frees `kinds.items`. */
typedef struct {
    bool merges;       /* there is a strategic merge patch */
    bool needs_schema; /* or may, for all that can be told */
    Words kinds;       /* that a patch selects in any API group */
} PatchSurvey;

/* `patch` is the list of its documents, or NULL if they cannot be read. */
void patch_survey_add(PatchSurvey *survey, const Value *target, const Value *patch);

/* Whether the schema could have changed the objects from `first` on, which were built without it.
 */
bool patch_survey_is_refuted(const PatchSurvey *survey, const Documents *documents, size_t first);

#endif
