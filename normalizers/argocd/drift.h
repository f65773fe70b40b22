/* What `diff` says of the same pair, which is what tells a real field from a spurious one. */
#ifndef KUBECANON_ARGOCD_DRIFT_H
#define KUBECANON_ARGOCD_DRIFT_H

#include "normalizers/argocd/predict.h"
#include "normalizers/report/report.h"
#include "src/base/table.h"
#include "src/diff/tree.h"

/* The changes that `diff` finds in a pair. The check owns them, until drift_check_free. */
typedef struct {
    const Question *question;
    Report report;
    const Change *changes;
    size_t count;
    bool *is_seen; /* for each change, whether some field that Argo CD sees accounts for it */
    Table by_path; /* the same changes */
} DriftCheck;

bool drift_check_open(DriftCheck *check, const Question *question);
void drift_check_free(DriftCheck *check);

/* A difference from the live tree to the predicted one, and its description. */
typedef struct {
    Difference difference;
    Change change;
    bool is_real;
} Suspect;

/* Sets each `is_real`. A difference is spurious only if making it to the live object, or taking it
 * back in git, leaves each change that `diff` finds as it was. */
bool drift_check_judge(DriftCheck *check, Suspect *suspects, size_t count);

/* The value at the same place in another tree, or NULL. Items are matched by their keys. */
Value *value_at_site(Value *root, const Site *site);

#endif
