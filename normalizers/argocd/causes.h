/* Why a field is OutOfSync, in a sentence, and what cures it. */
#ifndef KUBECANON_ARGOCD_CAUSES_H
#define KUBECANON_ARGOCD_CAUSES_H

#include "normalizers/argocd/predict.h"
#include "normalizers/canon/roles.h"
#include "normalizers/report/report.h"
#include "src/diff/tree.h"

/* One difference between the trees of a prediction. It lasts as long as the difference does. */
typedef struct {
    const Question *question;
    const Prediction *prediction;
    const Site *live, *predicted;
    const Value *written;   /* what the manifest has there, or NULL */
    const Manager *manager; /* of the live value, or NULL */
    const Site *filled;     /* the live place at or around it where a program filled in a blank */
    bool is_random;         /* the values differ only in what a chart makes up on each render */
    bool is_reorder;
    bool is_in_replaced; /* inside a list or map that a sync replaces whole */
    bool is_in_replaced_list;
} Mismatch;

/* The prediction's live object must have been through ownership_mark. */
Mismatch mismatch_of(const Question *question, const Prediction *prediction,
                     const Difference *difference);
bool mismatch_is_in_status(const Mismatch *mismatch);
/* Whether a sentence or a rule must not quote it. */
bool mismatch_is_secret(const Mismatch *mismatch);

/* Fills in the cause, the explanation, and the cures by a sync or in the manifest. `field` has its
 * change and `is_real` already. The texts live in `arena`. */
void cause_find(Arena *arena, const Mismatch *mismatch, SyncField *field);

/* Argo CD's or kubecanon's own annotations, which a sync writes and no rule should hide. */
extern const Cause bookkeeping_cause;
extern const Cause extraneous_cause;
/* An extra value in a replaced list of a kind with no CRD, which may be a default. */
extern const Cause possible_default_cause;

#endif
