/* A PATH with a name and settings of its own, as .kubecanon.yaml lists them. */
#ifndef KUBECANON_SOURCES_TARGET_H
#define KUBECANON_SOURCES_TARGET_H

#include "src/base/words.h"
#include "src/value/value.h"

#define PLAN_FILE ".kubecanon.yaml"

/* It borrows everything. Only `name` and `path` are required. Paths are as snapshot_join gives
 * them, from the top of the checkout. */
typedef struct {
    const char *name, *path;
    const char *repository; /* the URL of the one that has `path`, if that is not the checkout */
    const char *namespace;
    Strings values;        /* a chart's values files */
    const Value *settings; /* a map of a chart's single values */
    Strings command;       /* prints the manifests */
    const char *refusal;   /* why the command may not run, or NULL */
    bool is_required;      /* the new revision names it, and so must have its files */
    bool is_new;           /* only the new revision does, so it vouches for nothing it names */
    bool is_doubtful;      /* it is a chart that seems to need values which it is not given */
    bool has_environments; /* other targets give that chart its values */
} PlanTarget;

/* Its owner frees `items`. */
typedef VECTOR(PlanTarget) PlanTargets;

#endif
