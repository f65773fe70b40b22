/* A LimitRange fills in a container's defaults from its bounds, one resource at a time. */
#include "normalizers/canon/list.h"

/* Drops each amount in `field` that the first of `sources` to name the resource would give it. */
static void drop_implied(Canon *canon, const Site *limit, const char *field,
                         const char *const *sources) {
    Site amounts = site_get(limit, field);
    for (size_t i = 0; i < map_count(amounts.value); i++) {
        Site amount = site_child(&amounts, i);
        const Value *implied = NULL;
        for (const char *const *source = sources; *source && !implied; source++)
            implied = map_find(map_get(limit->value, *source), amount.key);
        if (value_equal(amount.value, implied))
            canon_drop(canon, &amount, "follows from the other limits");
    }
    canon_sweep(canon, &amounts);
}

static void drop_implied_defaults(Canon *canon) {
    static const char *const request_sources[] = {"default", "max", "min", NULL};
    static const char *const limit_sources[] = {"max", NULL};
    if (!canon_is(canon, "", "LimitRange"))
        return;
    Site spec = site_get(&canon->root, "spec");
    Site limits = site_get(&spec, "limits");
    for (size_t i = 0; i < list_count(limits.value); i++) {
        Site limit = site_item(&limits, i);
        if (!text_is(map_text(limit.value, "type"), "Container"))
            continue;
        drop_implied(canon, &limit, "defaultRequest", request_sources);
        drop_implied(canon, &limit, "default", limit_sources);
    }
    canon_walk(canon, &canon->root);
}

const Normalizer limit_range_normalizer = {
    .name = "limit-range",
    .summary = "drops the defaults that a LimitRange derives from its bounds",
    .finish = drop_implied_defaults,
};
