#include "normalizers/sieve.h"

#include "normalizers/crds.h"
#include "normalizers/list.h"

static bool is_unwanted(const void *context, Text api_version, Text kind, Part part) {
    const Policy *policy = context;
    const Kind *builtin = builtin_kind(api_version, kind);
    if (part == PART_MANAGED_FIELDS)
        return false;
    const Kind *known = builtin ? builtin : crds_find(policy->crds, api_version, kind);
    /* A pair may yet come upon the CRD of a kind that is unknown so far. */
    return (known || !policy->remember) && policy_runs(policy, &status_normalizer) &&
           status_is_the_servers(policy, known, builtin != NULL);
}

Sieve sieve_for(const Policy *policy) {
    return (Sieve){is_unwanted, policy};
}
