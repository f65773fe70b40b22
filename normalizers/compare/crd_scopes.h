/* The CRDs that stand among the objects of a comparison. A live one holds in its cluster, and any
 * other for its own application. Under --by-dir each holds only in its folder and those below it,
 * so that no cluster is judged by another's. */
#ifndef KUBECANON_CRD_SCOPES_H
#define KUBECANON_CRD_SCOPES_H

#include "normalizers/compare/record.h"
#include "src/base/table.h"

typedef struct CrdScope CrdScope;

/* The scopes borrow `given`. They own the rest, which starts as zero, until crd_scopes_free. */
typedef struct {
    const Crds *given; /* by --crds, which win */
    /* Two revisions of a CRD may have different defaults, and either could then hide an edit to a
     * resource. With this flag, neither is used. */
    bool needs_agreement;
    Arena arena;
    Table by_place;
    VECTOR(CrdScope *) tables;
} CrdScopes;

/* Compiles a CRD, in place of an earlier one for the same kind and place. */
void crd_scopes_add(CrdScopes *scopes, const ObjectRecord *definition);
/* The CRDs to judge a custom resource by. Threads may share `scopes` for this. */
const Crds *crd_scopes_find(const CrdScopes *scopes, const ObjectRecord *resource);
/* The CRDs that another folder has for a resource whose own has none, or NULL. */
const Crds *crd_scopes_find_nearby(const CrdScopes *scopes, const ObjectRecord *resource);
void crd_scopes_free(CrdScopes *scopes);

#endif
