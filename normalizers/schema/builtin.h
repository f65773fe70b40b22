/* The built-in kinds of Kubernetes: a static table, generated from real API servers. */
#ifndef KUBECANON_BUILTIN_H
#define KUBECANON_BUILTIN_H

#include "src/schema/schema.h"

/* A release of Kubernetes goes by its minor version, which is the edition of the table's fields.
 * What came after the probed release is taken from the published API. */
enum { PROBED_RELEASE = 34, NEWEST_RELEASE = 36 };

typedef struct {
    const char *api_version;
    const char *name;
    Field root;             /* says which releases serve the kind */
    const char *scale_path; /* what its scale subresource sets; "" for none, NULL if unknown */
    bool namespaced;
    bool ignores_status; /* a status sent along with the object is never stored */
    bool is_from_pack;
} Kind;

/* A built-in kind, or NULL if the table does not hold it. */
const Kind *builtin_kind(Text api_version, Text name);
/* A struct by the name that Argo CD's knownTypeFields gives it, such as "core/v1/PodSpec" or
 * "meta/v1/ObjectMeta". NULL if the table does not hold it. */
const Schema *builtin_type(Text name);

#endif
