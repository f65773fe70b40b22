/* Fields that hold what the server would fill in. They go when their struct is visited, after all
 * of them have been reduced, because one field's default may depend on another. */
#include "normalizers/canon/list.h"

/* A CRD's default gets defaults of its own on the server, so it is reduced as the value was. */
static const Value *reduce_default(Canon *canon, const Site *site, const Value *default_value) {
    StepListener *listener = canon->listener;
    const char *author = canon->author;
    Site copy = *site;
    copy.value = value_copy(canon->arena, default_value);
    canon->listener = NULL;
    canon_walk(canon, &copy);
    canon->listener = listener;
    canon->author = author;
    return copy.value;
}

static bool is_default(Canon *canon, const Site *site) {
    if (canon->policy->keeps_replicas && text_is(site->key, "replicas"))
        return false;
    const Value *default_value = site_default(canon->arena, site);
    bool is_respelled = site_is(site, SCHEMA_DURATION) || site_is(site, SCHEMA_QUANTITY);
    if (!default_value || (default_value->type != site->value->type && !is_respelled))
        return false;
    if ((default_value->type >= VALUE_LIST || is_respelled) && site_schema(site->parent)->custom)
        default_value = reduce_default(canon, site, default_value);
    return value_equal(site->value, default_value);
}

static void drop_defaults(Canon *canon, const Site *site) {
    if (!map_count(site->value) || !site_is(site, SCHEMA_STRUCT))
        return;
    const Schema *schema = site_schema(site);
    for (size_t i = 0; i < schema->field_count; i++) {
        const Field *field = &schema->fields[i];
        if (!field->default_value && !field->computed)
            continue;
        if (!map_find(site->value, text_of(field->name)))
            continue;
        Site member = site_get(site, field->name);
        if (is_default(canon, &member))
            canon_drop(canon, &member, "it is the default");
    }
    canon_sweep(canon, site);
}

const Normalizer defaults_normalizer = {
    .name = "defaults",
    .summary = "drops values that equal the default of the server or of the CRD",
    .visit = drop_defaults,
};
