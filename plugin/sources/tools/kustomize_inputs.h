/* Collects the files that a kustomization needs, and refuses one that reaches beyond them. */
#ifndef KUBECANON_KUSTOMIZE_INPUTS_H
#define KUBECANON_KUSTOMIZE_INPUTS_H

#include "plugin/sources/tools/kustomize.h"
#include "plugin/sources/tools/kustomize_schema.h"

/* Where a snapshot's files are among those of the build. */
typedef struct {
    Snapshot *snapshot;
    const char *prefix;
} Mount;

/* All that one build reads. With only `files.arena` set it is empty. */
typedef struct {
    ToolFiles files;
    PatchSurvey survey;
    VECTOR(const Mount *) mounts; /* the build's own snapshot, then those of remote bases */
    Table contents; /* the files that hold only objects or their data, and change no other object */
    bool lacks_transformer; /* a patch, a component or a plugin is left out, so nothing is built */
} KustomizeInputs;

/* `build` has its kustomization, and its folder is free of symbolic links. A chart, a plugin or a
 * remote base that is left out is taken off its list. */
bool kustomize_collect_inputs(Job *job, const KustomizeBuild *build, KustomizeInputs *inputs);
/* What reports call the file at `path` among the inputs. */
const char *kustomize_input_name(const KustomizeInputs *inputs, const char *path);
void kustomize_inputs_free(KustomizeInputs *inputs);

#endif
