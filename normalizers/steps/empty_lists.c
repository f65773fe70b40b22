/* An empty list is no list: in built-in kinds because the server stores them alike, and in custom
 * resources because operators write them back without it. */
#include "normalizers/canon/list.h"

static bool means_something(const Canon *canon, const Site *site) {
    const Schema *parent = site_schema(site->parent);
    if (!site->key.data || site_is(site, SCHEMA_FREE))
        return true;
    if (parent && !parent->custom)
        return parent->type == SCHEMA_MAP; /* the key is stored, whatever its value */
    bool overrides_default = site->field && site->field->default_value;
    return overrides_default || (canon->policy->profile->keeps_empty_lists && !canon->builtin);
}

static void drop_empty_list(Canon *canon, const Site *site) {
    if (site->value->type != VALUE_LIST || site->value->count || means_something(canon, site) ||
        !canon_may_drop_empty(canon, site))
        return;
    /* In one step where it can be, as a null would stay in a field that is nullable. */
    if (policy_runs(canon->policy, &nulls_normalizer))
        canon_drop(canon, site, "the same as no list");
    else
        canon_set(canon, site, value_new(canon->arena, VALUE_NULL), "the same as no list");
}

const Normalizer empty_lists_normalizer = {
    .name = "empty-lists",
    .summary = "turns [] into null, save where it means something",
    .shapes_apply_form = true,
    .visit = drop_empty_list,
};
