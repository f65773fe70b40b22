#include "normalizers/canon/list.h"

/* `hostNetwork: ""` is a mistake that the server refuses, so it has to stay in sight. */
static bool has_the_fields_type(const Site *site) {
    switch ((ValueType)site->value->type) {
    case VALUE_BOOL:
        return site_is(site, SCHEMA_BOOLEAN);
    case VALUE_INT:
        return site_is(site, SCHEMA_INTEGER) || site_is(site, SCHEMA_NUMBER) ||
               site_is(site, SCHEMA_INT_OR_STRING);
    case VALUE_STRING:
        return site_is(site, SCHEMA_STRING) || site_is(site, SCHEMA_BYTES) ||
               site_is(site, SCHEMA_INT_OR_STRING);
    case VALUE_MAP:
        return site_is(site, SCHEMA_STRUCT) || site_is(site, SCHEMA_MAP);
    default:
        return false;
    }
}

/* A sync tool would find the field in the cluster and not in the manifest. */
static bool must_be_applied(const Canon *canon, const Site *site) {
    return canon->policy->profile->form == FORM_APPLY && site_has_flag(site, ALWAYS_RETURNED);
}

static void drop_zero(Canon *canon, const Site *site) {
    if (site_has_flag(site, ZERO_IS_ABSENT) && site->parent && value_is_zero(site->value) &&
        has_the_fields_type(site) && canon_may_drop_empty(canon, site) &&
        !must_be_applied(canon, site))
        canon_drop(canon, site, "the server treats it as absent");
}

const Normalizer zero_values_normalizer = {
    .name = "zero-values",
    .summary = "drops false, 0, \"\" and {} where the server treats them as absent",
    .shapes_apply_form = true,
    .visit = drop_zero,
};
