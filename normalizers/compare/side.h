/* The objects of one side of a comparison. */
#ifndef KUBECANON_SIDE_H
#define KUBECANON_SIDE_H

#include "normalizers/compare/crd_scopes.h"
#include "src/base/table.h"

/* A side borrows `input`, and owns its objects until side_free. It starts as zero. */
typedef struct {
    const ComparisonInput *input;
    bool later_wins; /* of two manifests that one application has for an object, as in Argo CD */
    Arena arena;
    VECTOR(ObjectRecord *) objects; /* one for each identity */
    VECTOR(ObjectRecord *) custom; /* custom resources, whose identity and hash wait for the CRDs */
    Table by_key;
    size_t read_count, live_count; /* repeats count too */
} Side;

void side_free(Side *side);

/* Files an object that lives in the side's arena under its identity. A repeat from another
 * application becomes a copy of the first. Any other is passed over if it is equal, and is an error
 * if not, unless `later_wins`. Objects with only a generateName are all kept, since each becomes
 * one of its own. */
bool side_add(Side *side, ObjectRecord *record, Error *error);

/* Compiles the CRDs of this side that define a kind among `kinds`. */
void side_share_crds(const Side *side, const Table *kinds, CrdScopes *scopes);

/* Files the custom resources. Those that `scopes` has a CRD for are hashed again. */
bool side_add_custom(Side *side, const Recorder *recorder, const CrdScopes *scopes, Error *error);

#endif
