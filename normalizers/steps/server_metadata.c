/* The server's bookkeeping in an object's metadata. A deletionTimestamp stays, since an object on
 * its way out is not in sync. */
#include "normalizers/canon/list.h"
#include "normalizers/canon/ownership.h"

static void drop_annotations(Canon *canon, const Site *metadata) {
    Site annotations = site_get(metadata, "annotations");
    Site last_applied = site_get(&annotations, LAST_APPLIED);
    Site stamp = site_get(&annotations, STAMP_ANNOTATION);
    bool dropped = canon_remove(canon, &last_applied, "kubectl's copy of the last apply");
    if (canon->policy->profile->form == FORM_COMPARE)
        dropped |= canon_remove(canon, &stamp, "the stamp is never hashed");
    if (dropped && !map_count(annotations.value))
        canon_drop(canon, &annotations, "nothing else was in it");
}

static void drop_bookkeeping(Canon *canon) {
    static const char *const fields[] = {"creationTimestamp", "generation", "managedFields",
                                         "resourceVersion",   "selfLink",   "uid"};
    Site metadata = site_get(&canon->root, "metadata");
    drop_annotations(canon, &metadata);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Site field = site_get(&metadata, fields[i]);
        canon_drop(canon, &field, "the server writes it");
    }
    canon_sweep(canon, &metadata);
}

static void drop_null_timestamp(Canon *canon, const Site *site) {
    if (site->value->type == VALUE_NULL && text_is(site->key, "creationTimestamp") &&
        text_is(site->parent->key, "metadata"))
        canon_drop(canon, site, "how Go writes a time that is not set");
}

const Normalizer server_metadata_normalizer = {
    .name = "server-metadata",
    .summary = "drops uid, resourceVersion, managedFields and the server's other bookkeeping",
    .shapes_apply_form = true,
    .prepare = drop_bookkeeping,
    .visit = drop_null_timestamp,
};
