/* Argo CD's verdict on the objects of one application. */
#ifndef KUBECANON_ARGOCD_APPLICATION_H
#define KUBECANON_ARGOCD_APPLICATION_H

#include "normalizers/argocd/audit.h"
#include "normalizers/argocd/sides.h"

/* What all applications of a run share. It borrows everything. */
typedef struct {
    Sides *sides;
    Report *report;
    Audit *audit;       /* if set, it hears of each pair, and the report of none */
    bool adds_tracking; /* even to objects whose partners show no trace of it */
    bool show_secrets;
    Error *error;
} Run;

/* The Application that rendered the resource, or NULL. */
const Value *resource_declaration(const Resource *resource);

/* Judges the desired objects of this declaration, which may be NULL, and the live ones that are
 * tracked as its own. `engine` has the declaration as the last of its rules. */
bool application_judge(const Run *run, const Engine *engine, const Value *declaration);

#endif
