/* Finds what to add to Applications so that their objects turn Synced, and hides no real change. */
#ifndef KUBECANON_ARGOCD_REMEDY_H
#define KUBECANON_ARGOCD_REMEDY_H

#include "normalizers/argocd/addition.h"
#include "normalizers/argocd/public.h"

typedef struct {
    Value *application; /* the declaration of an origin that is compared, which gets the cure */
    bool is_asked_for;  /* otherwise it is only kept from harm */
    size_t unsynced_before, unsynced_after; /* objects, which the search counts */
    size_t disputed; /* objects that are Synced by the model, but not by Argo CD's last verdict */
} Affected;

/* The cure for one place that defines Applications. Its owner frees `applications.items`. */
typedef struct {
    VECTOR(Affected) applications;
    bool is_global; /* the place is argocd-cm, whose rules cannot name an object */

    /* The search fills in the following members. */
    Value *addition;
    size_t volatile_fields; /* that its rules ignore whatever their value */
    Value *objections;      /* a list of sentences on what was left out */
} Remedy;

typedef struct {
    ArgoComparison comparison;
    Remedy *const *remedies; /* no two share an Application */
    size_t count;
    bool takes_server_side_diff, takes_rules;
} RemedyRequest;

/* What it fills in lives in `arena`. */
bool engine_argocd_find_remedies(const Engine *engine, const RemedyRequest *request, Arena *arena,
                                 Error *error);

#endif
