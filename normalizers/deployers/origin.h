/* Where a file's objects come from, and where they go. The source that made it owns it. */
#ifndef KUBECANON_ORIGIN_H
#define KUBECANON_ORIGIN_H

#include "src/base/memory.h"
#include "src/value/value.h"

/* Stands for the part of a value that a chart makes up on each render. */
#define RANDOM_PLACEHOLDER "<random>"
/* What a chart gets for a value that only the cluster knows. */
#define UNKNOWN_PLACEHOLDER "only-in-the-cluster"

/* An origin's names as they are printed, since a secret may have been substituted into either. */
typedef struct {
    const char *cluster, *application;
} ShownNames;

/* Any member may be NULL. */
typedef struct Origin {
    const char *application;     /* its kind, namespace and name, or the PATH */
    const Value *declaration;    /* the Application, Kustomization or HelmRelease itself */
    const char *cluster;         /* the destination, within which objects pair */
    const char *namespace;       /* for objects that name none */
    const char *file;            /* the source file, from the top of its repository */
    const struct Origin *parent; /* the application that renders the declaration */
    const Value *random_paths;   /* a list of the paths whose values a chart makes up each time */
    const Value *pins;    /* a map from some of those to a list of the values' keys that fix each */
    bool is_upstream;     /* a template that the repository does not hold made the objects */
    const Value *secrets; /* as secrets/substituted.h describes them */
    bool lacks_values;    /* it was rendered without some that only the cluster knows */
    ShownNames shown;
    const char *chart;          /* the name of a HelmRelease's chart */
    const char *edited_version; /* of an edited chart that Flux builds only for a new version */
    bool may_run_older_chart;   /* Flux keeps an earlier build while the version is the same */
} Origin;

/* All zero is empty, and its owner frees `items`. */
typedef VECTOR(const Origin *) OriginList;

#endif
