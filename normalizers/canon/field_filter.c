/* Tells the readers which parts of a live object normalizing would only throw away. */
#include "normalizers/canon/crds.h"
#include "normalizers/canon/list.h"
#include "normalizers/rules/rules.h"

static bool drops_status(const FieldFilter *filter, Text api_version, Text kind) {
    Policy policy = engine_policy(filter->context, (ProfileId)filter->variant);
    const Kind *builtin = policy_builtin_kind(&policy, api_version, kind);
    const Kind *known = builtin ? builtin : crds_find(policy.crds, api_version, kind);
    return (known || !policy.profile->finds_crds) &&
           status_is_the_servers(&policy, known, builtin != NULL);
}

/* A user's rule may look at, or keep, a status. None gets to see managedFields. */
FieldFilter engine_field_filter(const Engine *engine, ProfileId profile) {
    static const char *const field_sets[] = {"metadata", "managedFields", "fieldsV1", NULL};
    Policy policy = engine_policy(engine, profile);
    bool may_drop_status = policy_runs(&policy, &status_normalizer) && !rules_has_own(policy.rules);
    return (FieldFilter){.drops_status = may_drop_status ? drops_status : NULL,
                         .context = engine,
                         .variant = profile,
                         .deferred_keys =
                             policy_runs(&policy, &server_metadata_normalizer) ? field_sets : NULL};
}
