/* The one loader of comparisons: it reads both inputs into records, filed by identity. */
#ifndef KUBECANON_SIDES_H
#define KUBECANON_SIDES_H

#include "normalizers/compare/side.h"

/* It borrows the members that its caller sets, and owns the others until sides_free. */
typedef struct {
    const Comparison *comparison;
    Policy policy;
    FieldFilter filter;
    /* If set, it hears of each candidate object as that is read, after the whole baseline. It may
     * empty the record's packed form, so that the side does not keep it. */
    bool (*meet_candidate)(void *context, ObjectRecord *record, Error *error);
    void *context;

    Side baseline, candidate;
    CrdScopes crds;
    bool by_cluster; /* objects pair only within their destination */
    bool has_several_clusters;
} Sides;

/* Reads both sides. Custom resources are not filed yet, since any later object may be their CRD. */
bool sides_read(Sides *sides, Error *error);
/* Files the custom resources. Between revisions, a CRD counts only if both sides agree on it. */
bool sides_file_custom(Sides *sides, bool are_revisions, Error *error);
/* An empty side usually means a wrong path, or a command upstream that failed. That is an error,
 * or only a warning if the report shows a difference anyway. */
bool sides_check_not_empty(const Sides *sides, bool shows_difference, Error *error);
void sides_free(Sides *sides);

#endif
