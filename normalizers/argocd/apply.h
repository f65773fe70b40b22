/* Server-side apply, as the structured-merge-diff library does it in Argo CD and in the server. */
#ifndef KUBECANON_ARGOCD_APPLY_H
#define KUBECANON_ARGOCD_APPLY_H

#include "normalizers/canon/canon.h"

/* Whether the value is set as one piece: a scalar, or an atomic list or map. */
bool apply_replaces(const Site *site);

/* Why the library refuses the tree, in `arena`; or an empty text. A field that `live` has too is
 * newer than the schema, and passes. */
Text apply_check(Arena *arena, const Policy *policy, const Site *site, const Site *live);

/* What is left of a CRD's schema in OpenAPI v2, which is what Argo CD reads: no defaults, and
 * nothing inside a field that is nullable or keeps unknown fields. It lives in `arena`. */
const Field *apply_published_schema(Arena *arena, const Field *root);

typedef enum {
    APPLY_PRUNES = 1 << 0,    /* removes what Argo CD applied last time and no longer does */
    APPLY_ON_SERVER = 1 << 1, /* where a list's keys have their defaults */
} ApplyFlag;

/* Applies `config` to `live` as Argo CD's manager, with force, and in place. `flags` has ApplyFlag
 * bits. The result may share nodes with `config`. */
void apply_merge(Canon *live, Value *config, unsigned flags);

/* What Argo CD keeps of a dry run: each value in `stored` that the manifest does not set is put
 * back to the live one, so that what webhooks do is no difference. Works in place. */
void apply_keep_own(Arena *arena, const Site *stored, Value *config, Value *live);

/* Takes out of both trees each value that they disagree on and that `set` owns. */
void apply_drop_conflicts(Arena *arena, const Site *live, Value *config, const Value *set);

#endif
