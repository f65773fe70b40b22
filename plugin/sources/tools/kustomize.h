/* Runs kustomize, or `kubectl kustomize` where only that is installed. */
#ifndef KUBECANON_SOURCES_KUSTOMIZE_H
#define KUBECANON_SOURCES_KUSTOMIZE_H

#include "plugin/sources/tools/job.h"

/* The names that a kustomization file may have, and then NULL. */
extern const char *const kustomization_names[];

/* The name of the folder's kustomization file, or NULL. */
const char *kustomization_name(Snapshot *snapshot, const char *folder);
/* Gives the folder's kustomization in the job's arena, or NULL if it has none. */
bool kustomization_load(Job *job, Snapshot *snapshot, const char *folder, Value **kustomization);

/* One build of a folder of a snapshot. Everything is borrowed. */
typedef struct {
    Snapshot *snapshot;
    const char *folder;
    Value *kustomization;  /* stands in for the folder's own if it is set, and is changed */
    bool loads_any_file;   /* of the snapshot, as in Flux, and not only below a kustomization */
    bool enables_helm;     /* lets `helmCharts` be inflated */
    bool drops_sops_lines; /* SOPS's own lines in an encrypted env file are no keys */
    bool is_secret;        /* all of its files are */
    /* What inflated charts are told of the cluster. Where one of the two is empty, that of the
     * run's options holds. */
    const char *kube_version;
    Strings api_versions;
    /* `rewrite`, if it is set, may replace the YAML of each object, before it is read, and give the
     * Document its secrets. */
    bool (*rewrite)(void *context, const Value *object, Text *yaml, Value **secrets);
    void *context;
} KustomizeBuild;

/* Adds the objects to `out`, each with its file. No plugin is run. */
bool kustomize_build(Job *job, const KustomizeBuild *build, Documents *out);

typedef enum { KUSTOMIZE_INSTALLED, KUSTOMIZE_OF_KUBECTL } KustomizeProgram;

/* Builds a folder of the file system where it is, with no check. `arguments` name the folder, and
 * end in NULL. `directory` is where the program runs, or NULL for the current one. */
bool kustomize_in_place(KustomizeProgram program, const char *directory,
                        const char *const *arguments, Buffer *out, Buffer *err, Error *error);

#endif
