#include "normalizers/sieve.h"

#include "normalizers/crds.h"
#include "normalizers/list.h"

static bool drops_status(const void *context, Text api_version, Text kind) {
    const Policy *policy = context;
    const Kind *builtin = builtin_kind(api_version, kind);
    const Kind *known = builtin ? builtin : crds_find(policy->crds, api_version, kind);
    /* A pair may yet come upon the CRD of a kind that is unknown so far. */
    return (known || !policy->remember) && policy_runs(policy, &status_normalizer) &&
           status_is_the_servers(policy, known, builtin != NULL);
}

/* A user's rule may look at, or keep, a status. None gets to see managedFields. */
Sieve sieve_for(const Policy *policy, bool has_user_rules) {
    return (Sieve){has_user_rules ? NULL : drops_status, policy,
                   policy_runs(policy, &server_metadata_normalizer)};
}
