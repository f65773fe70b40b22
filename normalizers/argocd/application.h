/* Argo CD's verdict on the objects of one application. */
#ifndef KUBECANON_ARGOCD_APPLICATION_H
#define KUBECANON_ARGOCD_APPLICATION_H

#include "normalizers/argocd/audit.h"
#include "normalizers/compare/record.h"

/* What all applications of a run share. The run's owner frees `arena` and `sidecar`. */
typedef struct {
    Arena arena;
    Engine *sidecar; /* the plugin's engine, once an application needs it */
    Report *report;
    Audit *audit;            /* if set, it hears of each pair, and the report of none */
    bool adds_tracking;      /* even to objects whose partners show no trace of it */
    bool has_managed_fields; /* in any live object */
    const Value *unserved;   /* as an ArgoComparison has it */
    bool is_partial;         /* a selector leaves objects out */
    bool show_secrets;
    Error *error;
} Run;

/* A manifest and its live partner. Either may be NULL. */
typedef struct {
    const ObjectRecord *desired, *live;
} Resource;

/* One Application, or all of the desired side if that was not rendered from Applications. */
typedef struct {
    const Origin *origin; /* NULL in the second case */
    bool is_incomplete;   /* some of what it deploys was not rendered */
    bool has_namesake;    /* so its name alone does not tell it */
    /* Its manifests, and then each live object that may be tracked as its own. */
    VECTOR(Resource) resources;
} ArgoApplication;

/* Adds the verdicts on an application's resources to the run's report. The last of `engine`'s rules
 * are the Application's own. */
bool application_judge(Run *run, const Engine *engine, const ArgoApplication *application);

#endif
