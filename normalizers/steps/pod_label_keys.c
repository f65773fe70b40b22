/* When a Pod is created, each of a term's matchLabelKeys becomes a requirement at the end of its
 * labelSelector. See mutatePodAffinity in Kubernetes' pkg/registry/core/pod/strategy.go. */
#include "normalizers/canon/list.h"

static bool is_made_from(const Value *requirement, const Value *key, const char *operation,
                         const Value *label) {
    const Value *values = map_get(requirement, "values");
    return value_equal(map_get(requirement, "key"), key) &&
           text_is(map_text(requirement, "operator"), operation) && list_count(values) == 1 &&
           value_equal(values->items[0], label);
}

static void drop_requirements(Canon *canon, const Site *term, const char *keys_name,
                              const char *operation) {
    const Value *labels = map_dig(canon->root.value, "metadata.labels");
    const Value *keys = map_get(term->value, keys_name);
    Site selector = site_get(term, "labelSelector");
    Site requirements = site_get(&selector, "matchExpressions");
    for (size_t i = list_count(keys); i-- > 0 && list_count(requirements.value);) {
        const Value *label = map_find(labels, value_text(keys->items[i]));
        Site last = site_item(&requirements, list_count(requirements.value) - 1);
        if (label && is_made_from(last.value, keys->items[i], operation, label))
            canon_remove(canon, &last, "made from the Pod's own label");
    }
}

static void drop_under(Canon *canon, const Site *site) {
    drop_requirements(canon, site, "mismatchLabelKeys", "NotIn");
    drop_requirements(canon, site, "matchLabelKeys", "In");
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        drop_under(canon, &child);
    }
}

static void drop_merged_keys(Canon *canon) {
    if (!canon_is(canon, "", "Pod"))
        return;
    Site spec = site_get(&canon->root, "spec");
    Site affinity = site_get(&spec, "affinity");
    Site constraints = site_get(&spec, "topologySpreadConstraints");
    drop_under(canon, &affinity);
    drop_under(canon, &constraints);
}

const Normalizer pod_label_keys_normalizer = {
    .name = "pod-label-keys",
    .summary = "drops the selector requirements that a Pod's matchLabelKeys turn into",
    .prepare = drop_merged_keys,
};
