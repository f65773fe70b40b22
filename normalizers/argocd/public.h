/* What hosts see of argocd/: Argo CD's verdict on two sides. */
#ifndef KUBECANON_ARGOCD_PUBLIC_H
#define KUBECANON_ARGOCD_PUBLIC_H

#include "normalizers/compare/public.h"

/* Desired objects whose origin is an Application are judged as that application's. */
typedef struct {
    Comparison sides; /* under `is_repository`, an argocd-cm among them holds */
    /* The Applications that a cluster has, if one was asked: those that render nothing too. */
    const Origin *const *applications;
    size_t application_count;
    /* A list of what identifies each manifest whose kind or version its cluster does not serve,
     * with its origin's `cluster`; or NULL if no cluster was asked. */
    const Value *unserved;
    bool audits; /* review the ignore rules instead */
    bool ranks_causes;
} ArgoComparison;

/* Predicts Argo CD's verdict and fills in `report`, which the caller frees even on failure. */
bool engine_argocd_compare(const Engine *engine, const ArgoComparison *request, Report *report,
                           Error *error);

#endif
