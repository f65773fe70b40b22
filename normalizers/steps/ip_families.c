/* A dual-stack Service need name only its first address family. */
#include "normalizers/canon/list.h"

/* Under these policies the server appends the other family, wherever it has one to offer. */
static bool asks_for_both_families(const Value *spec) {
    Text policy = map_text(spec, "ipFamilyPolicy");
    bool is_headless = text_is(map_text(spec, "clusterIP"), "None");
    if (policy.size == 0)
        return is_headless && !map_count(map_get(spec, "selector"));
    return text_is(policy, "PreferDualStack") || text_is(policy, "RequireDualStack");
}

static void drop_second_family(Canon *canon) {
    if (!canon_is(canon, "", "Service"))
        return;
    Site spec = site_get(&canon->root, "spec");
    Site families = site_get(&spec, "ipFamilies");
    if (list_count(families.value) != 2 || !asks_for_both_families(spec.value))
        return;
    Site second = site_item(&families, 1);
    Text first = value_text(families.value->items[0]);
    if (text_is(value_text(second.value), text_is(first, "IPv4") ? "IPv6" : "IPv4"))
        canon_remove(canon, &second, "follows from ipFamilyPolicy");
}

const Normalizer ip_families_normalizer = {
    .name = "ip-families",
    .summary = "drops a dual-stack Service's second address family, which the first implies",
    .prepare = drop_second_family,
};
