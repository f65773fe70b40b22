/* A null field is no field. In a list or map the place is kept, so the null becomes what the server
 * puts there. */
#include "normalizers/canon/list.h"

static Value *zero_of(Arena *arena, const Schema *schema) {
    switch (schema->type) {
    case SCHEMA_STRUCT:
    case SCHEMA_MAP:
        return value_new(arena, VALUE_MAP);
    case SCHEMA_LIST:
        return value_new(arena, VALUE_LIST);
    case SCHEMA_STRING:
    case SCHEMA_BYTES:
        return value_new(arena, VALUE_STRING);
    case SCHEMA_INTEGER:
    case SCHEMA_NUMBER:
    case SCHEMA_INT_OR_STRING:
        return value_new(arena, VALUE_INT);
    case SCHEMA_BOOLEAN:
        return value_new(arena, VALUE_BOOL);
    case SCHEMA_QUANTITY:
        return value_new_string(arena, text_of("0"));
    default:
        return NULL;
    }
}

static void fill_element(Canon *canon, const Site *site, bool custom) {
    Value *stored = custom ? value_copy(canon->arena, site->field->default_value)
                           : zero_of(canon->arena, site->field->schema);
    if (!value_is_set(stored) || canon->policy->profile->form != FORM_COMPARE)
        return;
    canon_set(canon, site, stored, "what the server stores for a null here");
    if (custom)
        canon_walk(canon, site);
}

/* Only a kind's schema tells whether the server prunes a null outside the metadata. */
static bool may_be_stored(const Canon *canon, const Site *site) {
    const Schema *parent = site_schema(site->parent);
    return site_has_flag(site, NULLABLE) || (canon->policy->profile->is_as_stored &&
                                             !canon_kind(canon) && (!parent || parent->custom));
}

static void drop_or_fill_null(Canon *canon, const Site *site) {
    if (site->value->type != VALUE_NULL || may_be_stored(canon, site) ||
        !canon_may_drop_empty(canon, site))
        return;
    const Schema *parent = site_schema(site->parent);
    if (parent && site->field == &parent->element &&
        (!parent->custom || site->field->default_value))
        fill_element(canon, site, parent->custom);
    else if (site->key.data)
        canon_drop(canon, site, "null is the same as absent");
}

const Normalizer nulls_normalizer = {
    .name = "nulls",
    .summary = "drops null fields, save where null means something",
    .shapes_apply_form = true,
    .visit = drop_or_fill_null,
};
