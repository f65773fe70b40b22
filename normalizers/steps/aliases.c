/* Fields that the API has under two names. The server fills in each from the other, and the
 * canonical form keeps the newer one. */
#include "normalizers/canon/list.h"

static void merge_service_account(Canon *canon, const Site *site) {
    if (!site_is_type(site, "core/v1/PodSpec"))
        return;
    Site old = site_get(site, "serviceAccount");
    Site name = site_get(site, "serviceAccountName");
    if (!value_is(old.value, VALUE_STRING))
        return;
    Value *account = value_copy(canon->arena, old.value);
    bool is_named = value_is_set(name.value) && !value_is_zero(name.value);
    if (canon_remove(canon, &old, "an old name for serviceAccountName") && !is_named)
        canon_set(canon, &name, account, "was given as serviceAccount");
}

/* Where the two disagree, the server believes the older one. */
static void merge_pod_cidrs(Canon *canon, const Site *spec) {
    Site old = site_get(spec, "podCIDR");
    Site ranges = site_get(spec, "podCIDRs");
    if (!value_text(old.value).size)
        return;
    bool agree = list_count(ranges.value) && value_equal(ranges.value->items[0], old.value);
    Value *only = value_new(canon->arena, VALUE_LIST);
    list_append(canon->arena, only, value_copy(canon->arena, old.value));
    if (canon_remove(canon, &old, "the first of podCIDRs") && !agree)
        canon_set(canon, &ranges, only, "was given as podCIDR");
}

static void merge_data_source(Canon *canon, const Site *spec) {
    Site old = site_get(spec, "dataSource");
    Site reference = site_get(spec, "dataSourceRef");
    if (!value_is_set(reference.value) && value_is_set(old.value)) {
        Value *source = value_copy(canon->arena, old.value);
        if (canon_remove(canon, &old, "an old name for dataSourceRef"))
            canon_set(canon, &reference, source, "was given as dataSource");
    } else if (value_equal(old.value, reference.value)) {
        canon_remove(canon, &old, "the same as dataSourceRef");
    }
}

static void merge_aliases_of_kind(Canon *canon) {
    Site spec = site_get(&canon->root, "spec");
    if (canon_is(canon, "", "Node"))
        merge_pod_cidrs(canon, &spec);
    else if (canon_is(canon, "", "PersistentVolumeClaim"))
        merge_data_source(canon, &spec);
}

const Normalizer aliases_normalizer = {
    .name = "aliases",
    .summary = "keeps one name for a field that has two, such as serviceAccountName",
    .visit = merge_service_account,
    .finish = merge_aliases_of_kind,
};
