/* The schemas of custom resources. A CRD is compiled when its kind is first asked for, so those
 * that are not used cost little. Once the table is filled, threads may share it. */
#ifndef KUBECANON_CRDS_H
#define KUBECANON_CRDS_H

#include "normalizers/canon/canon.h"
#include "src/write/hash.h"

/* Whose CRD holds where a table and its base both know a kind. */
typedef enum { CRDS_OWN_FIRST, CRDS_BASE_FIRST } CrdsOrder;

/* An empty table of CRDs, which the caller frees. `base` is borrowed, and may be NULL. */
Crds *crds_new(const Crds *base, CrdsOrder order);
void crds_free(Crds *crds);

bool crds_is_definition(const Value *object);
/* Copies what it needs from a CRD of any version, which replaces an earlier one for its kind. */
void crds_add(Crds *crds, const Value *definition);
/* Adds the CRDs in a file, directory or pipe, and passes over everything else. A CRD that disagrees
 * with an earlier one makes its kind ambiguous. */
bool crds_load(Crds *crds, const char *path, const EngineOptions *options, Error *error);

/* A custom kind, or NULL if `crds` lacks it or is NULL. */
const Kind *crds_find(const Crds *crds, Text api_version, Text kind);
/* A custom kind in the last version that its CRD lists, or NULL. */
const Kind *crds_find_any_version(const Crds *crds, Text group, Text kind);
/* The last CRD that was added for a kind, in `arena`, or NULL. */
Value *crds_definition(const Crds *crds, Text group, Text kind, Arena *arena);
/* The kinds that `crds` itself holds, in no order, then NULL. A kind that was defined twice is
 * there twice. The array lives in `arena`. */
const Kind *const *crds_list(const Crds *crds, Arena *arena);
/* A hash of the schema of a kind that crds_find gave. */
const Hash *crds_fingerprint(const Kind *kind);

/* Why no object of a kind that crds_find gave can be judged, or NULL. */
const char *crds_conflict(const Kind *kind);

/* The root of an object with no schema, of which only the metadata is understood. */
const Field *crds_unknown_object(void);

/* Whether the site's value is respelled by its type. Hash version 1 knew no types from CRDs,
 * and the server stores a custom resource's amounts as they are written. */
static inline bool crd_schema_type_counts(const Policy *policy, const Site *site) {
    return !site_schema(site)->custom ||
           (policy->hash_version > 1 && !policy->profile->is_as_stored);
}

#endif
