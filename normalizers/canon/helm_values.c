#include "normalizers/canon/helm_values.h"

bool helm_values_are_at(const Site *site) {
    const Schema *schema = site_schema(site);
    bool is_open = schema && (schema->type == SCHEMA_FREE ||
                              (schema->custom && schema->type == SCHEMA_STRUCT &&
                               !schema->field_count && schema->element.schema));
    return is_open && value_is(site->value, VALUE_MAP) &&
           (text_contains(site->key, "values") || text_contains(site->key, "Values"));
}

bool helm_values_hold(const Site *site) {
    return site->parent && (helm_values_are_at(site->parent) || helm_values_hold(site->parent));
}
