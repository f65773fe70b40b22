/* The objects of both sides, held whole, and how Argo CD pairs them. */
#ifndef KUBECANON_ARGOCD_SIDES_H
#define KUBECANON_ARGOCD_SIDES_H

#include "normalizers/canon/canon.h"
#include "src/base/table.h"

typedef struct Resource {
    Value *object;
    Location location;
    const Origin *origin;      /* or NULL */
    struct Resource *namesake; /* the next live one of the same group, kind and name */
    size_t paired_in;          /* one more than the last application that had its partner, or 0 */
    bool is_named;             /* a desired object has its name and its namespace */
} Resource;

typedef VECTOR(Resource *) Resources;

/* All zero is empty. It owns the resources, until sides_free. */
typedef struct {
    Arena arena;
    Resources desired, live;
    Table live_by_name;
    bool has_managed_fields; /* in any live object */
} Sides;

bool sides_read(Sides *sides, const Comparison *comparison, Error *error);
void sides_free(Sides *sides);

/* Adds the CRDs that define a kind of the desired side. The live side's win. */
void sides_share_crds(const Sides *sides, Crds *crds);

/* Whether the live object is in the cluster that `origin`, which may be NULL, leads to. One that
 * does not say where it is counts as being in any. */
bool resource_is_at(const Resource *live, const Origin *origin);

/* Finds a desired object's partner, or NULL, and gives the object the namespace that Argo CD would.
 * `namespace` is for one that names none. If that is empty too, a live object in any will do. */
bool sides_pair(Sides *sides, Canon *desired, const Origin *origin, Text namespace,
                Resource **live);

#endif
