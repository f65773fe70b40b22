/* Flux's kinds of application, and what they share. */
#ifndef KUBECANON_FLUX_H
#define KUBECANON_FLUX_H

#include "plugin/sources/render/application.h"
#include "plugin/sources/tools/helm.h"
#include "src/match/glob.h"

#define FLUX_SOURCE_GROUP "source.toolkit.fluxcd.io"
#define FLUX_OPERATOR_GROUP "fluxcd.controlplane.io"

extern const ApplicationKind flux_kustomization_kind, flux_helm_release_kind;
extern const ApplicationKind flux_instance_kind, flux_resource_set_kind;

/* A sourceRef or a chartRef. */
typedef struct {
    const char *kind, *namespace, *name;
} FluxReference;

/* source.c */

/* Reads a reference. `namespace` is that of the object that holds it. */
FluxReference flux_reference(const Value *reference, const char *namespace);
/* Gives the source's object, and fails if no application yields it. */
bool flux_find_source(Job *job, FluxReference reference, Value **source);
/* Gives the files that the source's artifact would hold. */
bool flux_open_source(Job *job, FluxReference reference, size_t depth, Snapshot **snapshot);

/* deployed.c. Each text is empty unless the options ask for what is deployed, and the cluster
 * knows. `depth` is 0 for the application's own source. */

Text flux_deployed_commit(Job *job, const Value *source, size_t depth);
/* Of an OCI artifact, as sha256:... */
Text flux_deployed_digest(const Job *job, const Value *source, size_t depth);
/* Of a HelmRelease's chart, with what Flux has put after the +. */
Text flux_deployed_version(const Job *job);
/* Gives the chart that version. Fails if it is another chart than the deployed one. */
bool flux_take_deployed_version(Job *job, Chart *chart);

/* copy.c */

typedef struct {
    Snapshot *source, *target;
    Glob excluded;    /* matched against a path, its name, and what follows `base` in it */
    const char *base; /* may be NULL */
    bool merges;      /* a file that is there already is merged with, as Helm merges values */
} FluxCopy;

/* Copies a file to `to`, or what a folder holds into it. */
bool flux_copy(Job *job, const FluxCopy *copy, const char *from, const char *to);
/* Whether the copy leaves out the file or folder at `path`. */
bool flux_copy_excludes(const FluxCopy *copy, const char *path);

/* artifact.c */

/* Gives the files of an ExternalArtifact that an ArtifactGenerator makes. */
bool flux_generate_artifact(Job *job, FluxReference reference, size_t depth, Snapshot **snapshot);

/* resource_set_inputs.c */

/* Gives a list of the maps that a ResourceSet's templates are filled in from. A provider whose
 * inputs are not in git is left out. */
bool flux_combine_inputs(Job *job, Value **inputs);

/* common.c */

/* Sends the job's objects to the cluster that `spec.kubeConfig` names, if it names one. */
void flux_choose_cluster(Job *job);
/* Sets `spec.commonMetadata` on the object. */
void flux_set_common_metadata(Job *job, Value *object);
/* Adds the patches and images of a Kustomization's spec, or of a post-renderer. */
void flux_add_patches(Arena *arena, Value *kustomization, const Value *spec);

/* Gives the release the values and settings of a HelmRelease's `spec`. */
bool flux_compose_values(Job *job, const Value *spec, HelmRelease *release);

#endif
