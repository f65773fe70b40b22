/* The object's own, top-level status. Anything else of that name is the author's. */
#include "normalizers/canon/list.h"

bool status_is_the_servers(const Policy *policy, const Kind *known, bool builtin) {
    if (known && known->ignores_status)
        return true;
    /* Without the status subresource, a custom resource's status is stored like any field. */
    return policy->profile->form == FORM_COMPARE &&
           (builtin || (!known && !policy->profile->keeps_unknown_status));
}

static void drop_status(Canon *canon) {
    Site status = site_get(&canon->root, "status");
    if (status_is_the_servers(canon->policy, canon_kind(canon), canon->builtin))
        canon_remove(canon, &status, "the cluster writes it");
}

const Normalizer status_normalizer = {
    .name = "status",
    .summary = "drops the object's top-level status",
    .shapes_apply_form = true,
    .prepare = drop_status,
};
