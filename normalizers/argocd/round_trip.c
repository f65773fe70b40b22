/* Decoding into Go's types, and encoding again. */
#include "normalizers/argocd/stored.h"

#include "normalizers/canon/list.h"
#include "src/value/quantity.h"

void open_as_written(Canon *canon, const Policy *policy, Arena *arena, Value *object,
                     Error *error) {
    canon_open(canon, policy, arena, object, (Location){0}, error);
    canon->visitors[0] = NULL;
}

bool has_go_type(const Canon *canon) {
    return canon->builtin && !text_is(canon->group, "apiextensions.k8s.io") &&
           !text_is(canon->group, "apiregistration.k8s.io");
}

bool is_role(const Canon *canon) {
    return canon_is(canon, "rbac.authorization.k8s.io", "Role") ||
           canon_is(canon, "rbac.authorization.k8s.io", "ClusterRole");
}

bool is_builtin_status(const Site *site) {
    return site_is_unknown(site) && !site->parent->parent && text_is(site->key, "status") &&
           !site_schema(site->parent)->custom;
}

bool has_its_type(const Site *site) {
    const Schema *schema = site_schema(site);
    if (!schema || schema->custom || schema->type == SCHEMA_FREE)
        return true;
    SchemaType type = schema->type;
    bool takes_either = type == SCHEMA_INT_OR_STRING || type == SCHEMA_QUANTITY;
    switch ((ValueType)site->value->type) {
    case VALUE_BOOL: /* a JSON schema may stand as true or false */
        return type == SCHEMA_BOOLEAN || (schema->name && strstr(schema->name, "JSONSchemaProps"));
    case VALUE_INT:
        return type == SCHEMA_INTEGER || type == SCHEMA_NUMBER || takes_either;
    case VALUE_FLOAT:
        return type == SCHEMA_NUMBER || type == SCHEMA_QUANTITY;
    case VALUE_STRING:
        return type == SCHEMA_STRING || type >= SCHEMA_BYTES || takes_either;
    case VALUE_LIST:
        return type != SCHEMA_MAP && schema->element.schema;
    case VALUE_MAP:
        return type == SCHEMA_STRUCT || type == SCHEMA_MAP;
    default:
        return true;
    }
}

bool is_decodable(const Site *site, const Site *live) {
    if (!site->field)
        return live->value || is_builtin_status(site);
    for (size_t i = 0; !site_is(site, SCHEMA_FREE) && i < site_count(site); i++) {
        Site child = site_child(site, i);
        Site partner = child.key.data ? site_member(live, child.key) : site_item(live, i);
        if (!is_decodable(&child, &partner))
            return false;
    }
    return has_its_type(site);
}

/* The other pointers without `omitempty` are required, have a default, or are always merged. */
bool is_written_as_null(const Site *site) {
    return text_is(site->key, "apiGroup") &&
           (site_is_type(site->parent, "core/v1/TypedLocalObjectReference") ||
            site_is_type(site->parent, "core/v1/TypedObjectReference"));
}

bool is_left_out(const Site *site) {
    const Value *value = site->value;
    if (!site->field || !site_is(site->parent, SCHEMA_STRUCT) || site_is_inside_free_data(site))
        return false;
    if (value->type == VALUE_NULL)
        return !site_has_flag(site, NULLABLE) && !is_written_as_null(site);
    if (site_schema(site->parent)->custom || !value_is_zero(value) || !has_its_type(site))
        return false;
    if (site_is(site, SCHEMA_LIST) || site_is(site, SCHEMA_MAP))
        return true;
    return value->type != VALUE_MAP && site_has_flag(site, ZERO_IS_ABSENT) &&
           !site_has_flag(site, FILLED_WITH_ZERO);
}

static void respell_quantity(Canon *canon, const Site *site, bool to_milli) {
    Buffer spelled = {0};
    if (quantity_as_stored(&spelled, site->value, to_milli) &&
        !text_equal(buffer_text(&spelled), value_text(site->value)))
        canon_set(canon, site, value_new_string(canon->arena, buffer_text(&spelled)),
                  "as the server writes it");
    buffer_free(&spelled);
}

void respell_scalar(Canon *canon, const Site *site) {
    /* The server stores a custom resource's quantities and durations as they are written. */
    if (site_schema(site) && site_schema(site)->custom)
        return;
    if (site_is(site, SCHEMA_QUANTITY))
        respell_quantity(canon, site, site_has_flag(site, ROUNDS_TO_MILLI));
    else
        spelling_normalizer.visit(canon, site);
}

static void round_trip_child(Canon *canon, const Site *child, UnknownFields unknown) {
    bool is_field = site_is(child->parent, SCHEMA_STRUCT) && child->key.data;
    if (!child->field) {
        if (is_field && unknown == UNKNOWN_FIELDS_GO)
            canon_drop(canon, child, "the server drops a field that the schema lacks");
    } else if (child->value->type == VALUE_NULL && !is_field) {
        nulls_normalizer.visit(canon, child);
    } else if (child->value->type == VALUE_NULL && site_has_flag(child, NOT_A_POINTER) &&
               site_is(child, SCHEMA_STRUCT)) {
        canon_set(canon, child, value_new(canon->arena, VALUE_MAP), "as the server writes it");
    } else {
        round_trip(canon, child, unknown);
        if (is_left_out(child))
            canon_drop(canon, child, "the server does not store it");
    }
}

void round_trip(Canon *canon, const Site *site, UnknownFields unknown) {
    if (!site->value || site_is(site, SCHEMA_FREE))
        return;
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        if (!site_is_inside_free_data(&child))
            round_trip_child(canon, &child, unknown);
    }
    if (site_count(site))
        canon_sweep(canon, site);
    else
        respell_scalar(canon, site);
}
