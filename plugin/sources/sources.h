/* Turns PATHs into objects that know their origin: at a git revision, and rendered as the deploy
 * tool would render them. This is all that a host needs of repositories. */
#ifndef KUBECANON_SOURCES_H
#define KUBECANON_SOURCES_H

#include "normalizers/engine.h"
#include "src/base/words.h"
#include "src/read/files.h"
#include "src/value/value.h"

/* Everything is borrowed, and all zero reads PATHs as plain files. */
typedef struct {
    bool render;
    bool keep_going;
    bool allows_wrong_types;  /* in the metadata of what is rendered */
    bool local_charts;        /* leave out each chart that would be downloaded */
    bool keeps_random;        /* leave what a chart makes up as it is, for output that is applied */
    bool decrypts;            /* run sops where Flux does, before it substitutes variables */
    bool selects_objects;     /* the host drops some by their labels */
    Strings repositories;     /* URL=DIR */
    Strings applications;     /* globs; none means all */
    Strings excluded;         /* globs of files */
    Strings variables;        /* NAME=VALUE, for Flux's postBuild */
    const char *namespace;    /* for a chart that is a PATH itself; may be NULL */
    const char *kube_version; /* what charts are told of the cluster; may be NULL */
    Strings api_versions;
    const Value *cluster_secrets; /* a list of Argo CD's, or NULL for those that are rendered */
    size_t jobs;

    /* Each may be NULL. They are called on any thread, but one at a time. */
    void (*warn)(const char *message);
    void (*progress)(size_t rendered, size_t found);
    /* Asked for a ConfigMap or Secret that the repository lacks or has only encrypted. It leaves
     * `*found` NULL if there is none, and otherwise builds it in `arena`. */
    bool (*lookup)(void *context, const char *cluster, const char *kind, const char *namespace,
                   const char *name, Arena *arena, Value **found, Error *error);
    void *context;
} SourceOptions;

/* What to read for one side of a comparison, or for a command that has only one. */
typedef struct {
    Strings paths;
    const char *revision; /* NULL for the work tree */
    bool may_be_live;     /* it may be a cluster's dump, which git need not have at `revision` */
} SideRequest;

/* A Flux Kustomization, a HelmRelease, or an Argo CD Application or ApplicationSet. */
typedef struct {
    const Origin *origin; /* as its objects have it, less their files */
    const Value *definition;
    const char *cluster; /* where the definition itself goes */
    bool rendered;       /* false if it failed, or a part of it was left out */
} SideApplication;

/* All zero is empty. */
typedef struct {
    FileList files;
    VECTOR(SideApplication) applications; /* those that --app selects */
    OmissionList omissions;
    size_t failures;       /* what --keep-going went past, for which the exit status is 2 */
    bool is_from_git;      /* it is never live, whatever its objects carry */
    bool has_live_objects; /* under --render, a plain file came from a cluster */
    Arena arena;
} SourceSide;

/* Fills in one side for each request. What is the same on several sides is rendered once. No
 * temporary file outlasts the call, and an interrupt is held back until they are gone. The caller
 * frees each side even after a failure. */
bool sources_read(const SourceOptions *options, const SideRequest *requests, SourceSide *sides,
                  size_t count, Error *error);
/* The same for `diff --base`: sides[0] is each PATH at `base`, and sides[1] at `revision` or in the
 * work tree. A PATH is a cluster of its own, and may be missing on one side. */
bool sources_read_revisions(const SourceOptions *options, Strings paths, const char *base,
                            const char *revision, SourceSide sides[2], Error *error);
/* Renders each of `definitions`, a list of applications as a cluster gave them, from the checkout
 * that holds `path`. The side has their objects and not themselves, and an application among those
 * objects is not rendered in turn. `revision` is NULL for the work tree. */
bool sources_read_applications(const SourceOptions *options, const Value *definitions,
                               const char *path, const char *revision, SourceSide *side,
                               Error *error);
void source_side_free(SourceSide *side);

#endif
