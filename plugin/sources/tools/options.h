/* How the host wants PATHs read and rendered. */
#ifndef KUBECANON_SOURCES_OPTIONS_H
#define KUBECANON_SOURCES_OPTIONS_H

#include "src/base/words.h"
#include "src/value/value.h"

/* Everything is borrowed, and all zero reads PATHs as plain files. */
typedef struct {
    bool render;
    bool keep_going;
    bool allows_wrong_types;  /* in the metadata of what is rendered */
    bool local_charts;        /* leave out each chart that would be downloaded */
    bool fetches;             /* get other repositories, remote bases and OCI artifacts */
    bool is_offline;          /* only the cache gives what would be downloaded */
    bool skips_cache;         /* no rendered result is read from the cache or written to it */
    Strings allowed_hosts;    /* HOST[:PORT], beside those that the old revision names */
    bool keeps_random;        /* leave what a chart makes up as it is, for output that is applied */
    bool finds_pins;          /* render more, to learn which values fix a made-up one */
    bool faces_cluster;       /* the objects may be compared with live ones */
    bool decrypts;            /* run sops where Flux does, before it substitutes variables */
    bool shows_secrets;       /* in the names of applications and clusters */
    bool selects_objects;     /* the host drops some by their labels */
    Strings repositories;     /* URL=DIR */
    Strings applications;     /* globs; none means all */
    Strings excluded;         /* globs of files */
    Strings variables;        /* NAME=VALUE, for Flux's postBuild */
    Strings chart_values;     /* files, for a chart that is a PATH itself */
    Strings chart_settings;   /* KEY=VALUE, for a chart that is a PATH itself */
    const char *namespace;    /* for a chart that is a PATH itself; may be NULL */
    const char *kube_version; /* what charts are told of the cluster; may be NULL */
    Strings api_versions;
    bool has_all_apis; /* `api_versions` came from a cluster, which serves no others */
    Strings down_apis; /* the cluster's APIs that do not answer, so their kinds are unknown */
    const Value *cluster_secrets; /* a list of Argo CD's, or NULL for those that are rendered */
    size_t jobs;

    /* These are for applications that come from a cluster. */
    bool takes_deployed; /* each is rendered at the revision that its status records */
    bool asks_argocd;    /* the `argocd` command gives the objects of each Application */

    /* These are for two revisions. */
    bool accounts_for_checkout; /* an edited manifest counts wherever it lies, not only in a PATH */
    bool defers_charts;         /* none is downloaded that the change does not reach */
    const char *base_name; /* the branch that a base which is only a commit comes from, or NULL */

    /* The host's callbacks, which may be NULL. They are called on any thread, but one at a time. */
    void (*warn)(const char *message);
    void (*progress)(size_t rendered, size_t found);
    void (*fetching)(const char *source); /* which is printable ASCII */
    /* `lookup` gives a ConfigMap or Secret that the repository lacks or has only encrypted. It
     * leaves
     * `*found` NULL if there is none, and otherwise builds it in `arena`. */
    bool (*lookup)(void *context, const char *cluster, const char *kind, const char *namespace,
                   const char *name, Arena *arena, Value **found, Error *error);
    void *context;
} SourceOptions;

#endif
