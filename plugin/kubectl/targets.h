/* The clusters that a command is about, each with the manifests that go there. */
#ifndef KUBECANON_KUBECTL_TARGETS_H
#define KUBECANON_KUBECTL_TARGETS_H

#include "plugin/cluster/prune.h"
#include "plugin/common/command.h"
#include "plugin/kubectl/contexts.h"
#include "plugin/sources/sources.h"

/* The options that targets_read reads, beside the common ones and kubectl's connection flags. */
#define TARGET_OPTIONS                                                                             \
    (OPTION_BIT(OPTION_FILENAME) | OPTION_BIT(OPTION_KUSTOMIZE) | OPTION_BIT(OPTION_RECURSIVE) |   \
     OPTION_BIT(OPTION_DECRYPT) | SOURCE_OPTIONS)

/* One context's cluster. Its files borrow their paths and texts from the sides. */
typedef struct {
    const char *context;
    Origin origin; /* for its live objects; `cluster` is set only where there are several */
    Cluster cluster;
    FileList manifests;
    OmissionList omissions;
    PrunedApplications applications;
    LiveObjects live;
    Value *crds;    /* the cluster's, for the manifests' kinds; NULL if they cannot be read */
    Engine *engine; /* knows those, and the namespace of objects that name none */
} Target;

typedef struct {
    const Session *session;
    Contexts contexts;
    VECTOR(Target *) all; /* the first is where the paths themselves go */
    VECTOR(SourceSide *) sides;
    OmissionList not_compared; /* whole clusters that were passed over */
    bool is_from_git;
    size_t failures; /* what --keep-going went past */
} Targets;

/* Call targets_close even if it fails. */
bool targets_open(Targets *targets, const Session *session, Error *error);
void targets_close(Targets *targets);

/* Reads or renders what -f and -k name, and gives each manifest to its target. A destination that
 * no context serves is an error, or with `passes_unserved` one of `not_compared`. */
bool targets_read(Targets *targets, const Command *command, bool passes_unserved, Error *error);

/* The target of a context, which is added if it is new. */
Target *targets_find(Targets *targets, const char *context);

/* Fetches the CRDs and builds the engine, after live_read_manifests. */
bool target_prepare(Target *target, const Session *session, Error *error);

/* Tells charts what the cluster is. `options` borrows `api_versions`, whose items the caller frees.
 */
void targets_describe_cluster(Cluster *cluster, SourceOptions *options, Words *api_versions);

#endif
