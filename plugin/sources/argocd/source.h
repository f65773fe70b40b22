/* Renders one source of an Application, as Argo CD's repo-server does. It serves both `--render`,
 * where tools get a confined copy of what they need, and the plugin, where they run in place. */
#ifndef KUBECANON_SOURCES_ARGOCD_SOURCE_H
#define KUBECANON_SOURCES_ARGOCD_SOURCE_H

#include "plugin/sources/argocd/parameters.h"
#include "plugin/sources/render/application.h"
#include "src/base/words.h"

/* Where the plugin runs. Everything is borrowed. */
typedef struct {
    const char *root;              /* the snapshot's folder in the file system */
    const char *above_root;        /* its path in the repository, if Argo CD sent only that part */
    const char *kustomize_options; /* words for `kustomize build` */
    void (*log)(const char *line);
} Sidecar;

/* One source of an Application. Everything is borrowed, and either `job` or `sidecar` is set. */
typedef struct {
    Job *job;
    const Sidecar *sidecar;
    Arena *arena;
    Error *error;
    Workspace *workspace;
    Documents *documents; /* gets the objects */

    Value *spec;           /* the Application's `source`, which is changed */
    const Value *siblings; /* its `sources`, or NULL */
    Value *variables;      /* ARGOCD_APP_NAME and the rest, by name */
    Snapshot *snapshot;
    const char *folder;

    /* source_prepare fills in the following members. */
    SourceType type;
    const Value *block;    /* the `directory`, `helm` or `kustomize` options; may be NULL */
    bool is_plugin;        /* the options come from the parameters of the kubecanon plugin */
    Parameters parameters; /* of the plugin */
} ArgoSource;

/* Applies .argocd-source*.yaml, and settles the type. If it fails, `type` is still a good guess. */
bool source_prepare(ArgoSource *source);
bool source_render(ArgoSource *source);

/* Removes a `directory`, `helm` or `kustomize` block that sets nothing, as Argo CD does. */
void source_drop_empty_blocks(Value *spec);

/* The source among `sources` that `name`, such as $values, refers to; or NULL. */
const Value *source_by_reference(const Value *sources, Text name);

/* Whether a revision is the whole name of a commit. */
bool source_is_commit(Text revision);
/* The snapshot of the repository that a `source` names, at its revision. */
bool source_repository(Job *job, const Value *spec, Snapshot **snapshot);

/* The path in the snapshot that `path` names, from the source's folder or with a leading slash from
 * the repository's root. NULL, after an error that starts with `field`, if it leads out. */
const char *source_join(const ArgoSource *source, const char *field, Text path);
/* Says that the file which `field` names is not there. Returns false. */
bool source_fail_missing(const ArgoSource *source, const char *field, Text path);

/* Whether an entry of `sources` names a chart to download, and no folder of a repository. */
static inline bool source_names_chart(const Value *spec) {
    return map_text(spec, "chart").size || text_starts(map_text(spec, "repoURL"), "oci://");
}

/* Writes lines to the sidecar's log. */
void source_log(const ArgoSource *source, Text lines);

/* One renderer for each SourceType, and what those share. */

bool render_directory(ArgoSource *source);
bool render_jsonnet(ArgoSource *source, const char *path);
bool render_helm(ArgoSource *source);
/* For a source that is left out: notes the files that it takes from the other sources. */
bool leave_value_files(ArgoSource *source);
bool render_kustomize(ArgoSource *source);

/* Applies the block's overrides, as the `kustomize edit` commands that Argo CD runs would. */
bool kustomization_override(const ArgoSource *source, Value *kustomization);

/* Replaces $NAME, ${NAME} and $$. An unknown name gives nothing, but stays for the plugin. */
Text source_expand(const ArgoSource *source, Text text);
/* What a chart is told of the cluster, from the block or else the variables. The version is NULL if
 * it is not known, and is without a vendor's suffix. The caller frees the list's items. */
bool source_describe_cluster(const ArgoSource *source, const char **version, Words *api_versions);

#endif
