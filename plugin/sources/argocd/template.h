/* Fills in the templates of an ApplicationSet: every string and key of a tree. */
#ifndef KUBECANON_SOURCES_ARGOCD_TEMPLATE_H
#define KUBECANON_SOURCES_ARGOCD_TEMPLATE_H

#include "plugin/sources/render/application.h"

typedef struct {
    Job *job;
    bool is_go;               /* Go templates, rather than plain {{name}} */
    bool refuses_missing_key; /* missingkey=error */
} Templates;

typedef struct {
    const Value *tree;
    const Value *parameters; /* a map */
    bool is_tentative;       /* a string that needs a parameter which is not there stays as it is */
    Value *result;           /* a new tree in the job's arena */
} Fill;

typedef VECTOR(Fill) Fills;

/* All of them take one run of Helm, so callers gather as many as they can. */
bool templates_fill(const Templates *templates, Fills fills);

#endif
