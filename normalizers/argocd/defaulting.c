/* Filling in defaults, and what else the server adds or takes away. */
#include "normalizers/argocd/stored.h"

#include "normalizers/canon/list.h"

static Value *zero_of(Arena *arena, const Site *site) {
    switch (site_schema(site)->type) {
    case SCHEMA_STRUCT:
        return value_new(arena, VALUE_MAP);
    case SCHEMA_BOOLEAN:
        return value_new(arena, VALUE_BOOL);
    case SCHEMA_STRING:
        return value_new(arena, VALUE_STRING);
    default:
        return value_new(arena, VALUE_INT);
    }
}

/* The server sets these as it allocates addresses, converts or encodes, and no defaulting function
 * does. */
static bool is_servers_alone(const Site *site) {
    static const char *const allocated[] = {"clusterIPs", "ipFamilies", "ipFamilyPolicy", NULL};
    if (site_is_type(site->parent, "core/v1/PersistentVolumeClaim"))
        return text_is(site->key, "apiVersion") || text_is(site->key, "kind");
    if (site_is_type(site->parent, "core/v1/ResourceFieldSelector"))
        return text_is(site->key, "divisor");
    return text_among(site->key, allocated) && site_is_type(site->parent, "core/v1/ServiceSpec");
}

/* What stands in the place of an absent member, or NULL. */
static Value *filling_for(Canon *canon, const Site *absent, unsigned filling) {
    const Value *constant = filling & FILL_DEFAULTS ? site_default(canon->arena, absent) : NULL;
    if (constant && (!is_servers_alone(absent) || (filling & FILL_ZEROS)))
        return value_copy(canon->arena, constant);
    if ((filling & FILL_ZEROS) && is_written_as_null(absent))
        return value_new(canon->arena, VALUE_NULL);
    if (!site_has_flag(absent, FILLED_WITH_ZERO))
        return NULL;
    Site zero = *absent;
    zero.value = zero_of(canon->arena, absent);
    if (!site_has_flag(absent, NOT_A_POINTER))
        return filling & FILL_DEFAULTS ? zero.value : NULL;
    fill_in(canon, &zero, filling);
    return (filling & FILL_ZEROS) || map_count(zero.value) ? zero.value : NULL;
}

/* One default may depend on whether another field was written, so all are worked out first. */
static void fill_members(Canon *canon, const Site *site, unsigned filling) {
    const Schema *schema = site_schema(site);
    Value **values = (Value **)arena_array(canon->arena, schema->field_count, sizeof(Value *));
    for (size_t i = 0; i < schema->field_count; i++) {
        Site member = site_get(site, schema->fields[i].name);
        values[i] = member.value ? NULL : filling_for(canon, &member, filling);
    }
    for (size_t i = 0; i < schema->field_count; i++) {
        if (!values[i])
            continue;
        Site member = site_get(site, schema->fields[i].name);
        canon_set(canon, &member, values[i], "the server fills it in");
    }
}

void fill_in(Canon *canon, const Site *site, unsigned filling) {
    if (!site->field || site_is(site, SCHEMA_FREE))
        return;
    if (site_is(site, SCHEMA_STRUCT) && value_is(site->value, VALUE_MAP))
        fill_members(canon, site, filling);
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        fill_in(canon, &child, filling);
    }
}

void fill_always_written(Canon *canon, const Site *site) {
    for (size_t i = 0; site->field && i < site_count(site); i++) {
        Site child = site_child(site, i);
        fill_always_written(canon, &child);
    }
    if (!site_is(site, SCHEMA_STRUCT) || !value_is(site->value, VALUE_MAP))
        return;
    const Schema *schema = site_schema(site);
    for (size_t i = 0; i < schema->field_count; i++) {
        Site member = site_get(site, schema->fields[i].name);
        if (member.value || filling_for(canon, &member, FILL_DEFAULTS))
            continue;
        Value *value = filling_for(canon, &member, FILL_DEFAULTS | FILL_ZEROS);
        if (value)
            canon_set(canon, &member, value, "the server fills it in");
    }
}

static void copy_if_empty(Arena *arena, Value *map, const char *key, const Value *source) {
    if (value_is(map, VALUE_MAP) && !map_count(map_get(map, key)) && map_count(source))
        map_put(arena, map, text_of(key), value_copy(arena, source));
}

/* Gives the map `to` each amount of the map `from` that it lacks. */
static void copy_amounts(Arena *arena, Value *parent, const char *from, const char *to) {
    const Value *amounts = map_get(parent, from);
    for (size_t i = 0; i < map_count(amounts); i++) {
        Value *target = map_ensure(arena, parent, to);
        const Member *amount = &amounts->members[i];
        if (!map_find(target, amount->key))
            map_put(arena, target, amount->key, value_copy(arena, amount->value));
    }
}

static void default_pod_containers(Arena *arena, const Value *spec, const char *list) {
    const Value *containers = map_get(spec, list);
    for (size_t i = 0; i < list_count(containers); i++) {
        copy_amounts(arena, map_get(containers->items[i], "resources"), "limits", "requests");
        const Value *ports = map_get(containers->items[i], "ports");
        for (size_t j = 0; value_is_true(map_get(spec, "hostNetwork")) && j < list_count(ports);
             j++) {
            Value *port = ports->items[j];
            if (map_get(port, "containerPort") && !map_get(port, "hostPort"))
                map_put(arena, port, text_of("hostPort"),
                        value_copy(arena, map_get(port, "containerPort")));
        }
    }
}

static void default_limits(Arena *arena, const Value *limits) {
    for (size_t i = 0; i < list_count(limits); i++) {
        if (!text_is(map_text(limits->items[i], "type"), "Container"))
            continue;
        copy_amounts(arena, limits->items[i], "max", "default");
        copy_amounts(arena, limits->items[i], "default", "defaultRequest");
        copy_amounts(arena, limits->items[i], "min", "defaultRequest");
    }
}

/* The defaults that are copies of other fields, or that take something away. */
static void apply_defaults_by_kind(Canon *canon) {
    Arena *arena = canon->arena;
    Value *metadata = map_get(canon->root.value, "metadata");
    Value *spec = map_get(canon->root.value, "spec");
    const Value *template_labels = map_dig(spec, "template.metadata.labels");
    if (canon_is(canon, "", "ReplicationController"))
        copy_if_empty(arena, spec, "selector", template_labels);
    if (canon_is(canon, "", "ReplicationController") || canon_is(canon, "batch", "Job"))
        copy_if_empty(arena, metadata, "labels", template_labels);
    if (canon_is(canon, "", "Pod")) {
        default_pod_containers(arena, spec, "containers");
        default_pod_containers(arena, spec, "initContainers");
    }
    if (canon_is(canon, "", "LimitRange"))
        default_limits(arena, map_get(spec, "limits"));
    if (canon_is(canon, "", "Service") && !text_is(map_text(spec, "sessionAffinity"), "ClientIP"))
        map_take(spec, "sessionAffinityConfig");
    if (canon_is(canon, "", "Namespace") && canon_name(canon).size)
        map_put_text(arena, map_ensure(arena, metadata, "labels"), "kubernetes.io/metadata.name",
                     canon_name(canon));
}

void apply_defaults(Canon *canon) {
    apply_defaults_by_kind(canon);
    fill_in(canon, &canon->root, FILL_DEFAULTS);
}

void name_claim_templates(Canon *canon) {
    if (!canon_is(canon, "apps", "StatefulSet"))
        return;
    const Value *names[][2] = {{CONST_STRING("apiVersion"), CONST_STRING("v1")},
                               {CONST_STRING("kind"), CONST_STRING("PersistentVolumeClaim")}};
    Site spec = site_get(&canon->root, "spec");
    Site templates = site_get(&spec, "volumeClaimTemplates");
    for (size_t i = 0; i < list_count(templates.value) * COUNT_OF(names); i++) {
        const Value *const *name = names[i % COUNT_OF(names)];
        Site template = site_item(&templates, i / COUNT_OF(names));
        Site member = site_member(&template, value_text(name[0]));
        if (!value_equal(member.value, name[1]))
            canon_set(canon, &member, value_copy(canon->arena, name[1]), "the server fills it in");
    }
}

/* The server keeps the account under both of its names, and believes the newer. */
static void copy_account_names(Arena *arena, const Site *site) {
    if (!site_is_type(site, "core/v1/PodSpec")) {
        for (size_t i = 0; site->field && i < map_count(site->value); i++) {
            Site child = site_child(site, i);
            copy_account_names(arena, &child);
        }
        return;
    }
    Text name = map_text(site->value, "serviceAccountName");
    name = name.size ? name : map_text(site->value, "serviceAccount");
    if (name.size) {
        map_put_text(arena, site->value, "serviceAccount", name);
        map_put_text(arena, site->value, "serviceAccountName", name);
    }
}

/* An update that changes a Service's type loses what only the old type had. */
static void drop_fields_of_other_types(Value *spec) {
    Text type = map_text(spec, "type");
    if (!text_is(type, "LoadBalancer"))
        map_take(spec, "allocateLoadBalancerNodePorts");
    if (text_is(type, "LoadBalancer") || text_is(type, "NodePort"))
        return;
    const Value *ports = map_get(spec, "ports");
    for (size_t i = 0; i < list_count(ports); i++)
        map_take(ports->items[i], "nodePort");
    if (!list_count(map_get(spec, "externalIPs")))
        map_take(spec, "externalTrafficPolicy");
}

void store_as_server(Canon *canon, UnknownFields unknown) {
    round_trip(canon, &canon->root, unknown);
    if (canon->builtin) {
        apply_defaults_by_kind(canon);
        copy_account_names(canon->arena, &canon->root);
    }
    fill_in(canon, &canon->root, FILL_DEFAULTS | FILL_ZEROS);
    discarded_normalizer.prepare(canon);
    name_claim_templates(canon);
    if (is_role(canon) && !map_get(canon->root.value, "rules"))
        map_put(canon->arena, canon->root.value, text_of("rules"),
                value_new(canon->arena, VALUE_NULL));
    if (canon_is(canon, "", "Service"))
        drop_fields_of_other_types(map_get(canon->root.value, "spec"));
}
