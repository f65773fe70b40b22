/* These mirror the SetDefaults functions in Kubernetes' pkg/apis/GROUP/VERSION/defaults.go. */
#include "normalizers/schema/computed_defaults.h"

#include "normalizers/schema/image.h"
#include "src/schema/site.h"

#include <ctype.h>

static bool has(const Site *parent, const char *key) {
    return value_is_set(map_get(parent->value, key));
}

/* Whether a string field holds `wanted`, as written or by default. */
static bool reads(Arena *arena, const Site *parent, const char *key, const char *wanted) {
    Site site = site_get(parent, key);
    Text written = value_text(site.value);
    return text_is(written.size ? written : value_text(site_default(arena, &site)), wanted);
}

static Value *string(Arena *arena, const char *text) {
    return value_new_string(arena, text_of(text));
}

static Value *list_of(Arena *arena, Text item) {
    Value *list = value_new(arena, VALUE_LIST);
    list_append(arena, list, value_new_string(arena, item));
    return list;
}

static const Value *pull_policy(Arena *arena, Text image) {
    return string(arena, image_is_latest(image) ? "Always" : "IfNotPresent");
}

const Value *default_image_pull_policy(Arena *arena, const Site *container) {
    return pull_policy(arena, map_text(container->value, "image"));
}

const Value *default_volume_pull_policy(Arena *arena, const Site *source) {
    return pull_policy(arena, map_text(source->value, "reference"));
}

const Value *default_empty_dir(Arena *arena, const Site *volume) {
    for (size_t i = 0; i < map_count(volume->value); i++) {
        const Member *member = &volume->value->members[i];
        bool is_other_source = !text_is(member->key, "name") && !text_is(member->key, "emptyDir");
        if (is_other_source && value_is_set(member->value))
            return NULL;
    }
    return value_new(arena, VALUE_MAP);
}

const Value *default_stop_signal(Arena *arena, const Site *lifecycle) {
    return has(lifecycle, "postStart") || has(lifecycle, "preStop") ? string(arena, "") : NULL;
}

const Value *default_rolling_update(Arena *arena, const Site *strategy) {
    return reads(arena, strategy, "type", "RollingUpdate") ? value_new(arena, VALUE_MAP) : NULL;
}

const Value *default_stateful_set_strategy(Arena *arena, const Site *strategy) {
    bool stands_alone = map_text(strategy->value, "type").size && !has(strategy, "rollingUpdate");
    return stands_alone ? NULL : string(arena, "RollingUpdate");
}

const Value *default_daemon_set_max_unavailable(Arena *arena, const Site *update) {
    bool is_rolling = !update->parent || reads(arena, update->parent, "type", "RollingUpdate");
    return value_new_int(arena, is_rolling ? 1 : 0);
}

const Value *default_completions(Arena *arena, const Site *job) {
    const Value *one = value_new_int(arena, 1);
    bool both_go = has(job, "completions") && value_equal(map_get(job->value, "parallelism"), one);
    return both_go || !has(job, "parallelism") ? one : NULL;
}

const Value *default_parallelism(Arena *arena, const Site *job) {
    bool is_work_queue = has(job, "parallelism") && !has(job, "completions");
    return is_work_queue ? NULL : value_new_int(arena, 1);
}

const Value *default_backoff_limit(Arena *arena, const Site *job) {
    enum { USUAL_RETRIES = 6 };
    return value_new_int(arena, has(job, "backoffLimitPerIndex") ? INT32_MAX : USUAL_RETRIES);
}

const Value *default_pod_replacement_policy(Arena *arena, const Site *job) {
    return string(arena, has(job, "podFailurePolicy") ? "Failed" : "TerminatingOrFailed");
}

const Value *default_target_port(Arena *arena, const Site *port) {
    (void)arena;
    return map_get(port->value, "port");
}

const Value *default_allocate_node_ports(Arena *arena, const Site *service) {
    return reads(arena, service, "type", "LoadBalancer") ? value_new_bool(arena, true) : NULL;
}

const Value *default_external_traffic_policy(Arena *arena, const Site *service) {
    bool is_exposed = reads(arena, service, "type", "ClusterIP")
                          ? list_count(map_get(service->value, "externalIPs")) > 0
                          : !reads(arena, service, "type", "ExternalName");
    return is_exposed ? string(arena, "Cluster") : NULL;
}

/* From initIPFamilies in pkg/registry/core/service/storage/alloc.go. */
const Value *default_ip_family_policy(Arena *arena, const Site *service) {
    if (reads(arena, service, "type", "ExternalName"))
        return NULL;
    bool is_headless = text_is(map_text(service->value, "clusterIP"), "None");
    bool selects = map_count(map_get(service->value, "selector")) > 0;
    return string(arena, is_headless && !selects ? "RequireDualStack" : "SingleStack");
}

const Value *default_ip_families(Arena *arena, const Site *service) {
    return reads(arena, service, "type", "ExternalName") ? NULL : list_of(arena, text_of("IPv4"));
}

const Value *default_cluster_ips(Arena *arena, const Site *service) {
    Text address = map_text(service->value, "clusterIP");
    return address.size ? list_of(arena, address) : NULL;
}

const Value *default_policy_types(Arena *arena, const Site *policy) {
    Value *types = list_of(arena, text_of("Ingress"));
    if (list_count(map_get(policy->value, "egress")))
        list_append(arena, types, string(arena, "Egress"));
    return types;
}

const Value *default_subject_group(Arena *arena, const Site *subject) {
    Text kind = map_text(subject->value, "kind");
    bool is_rbac = text_is(kind, "User") || text_is(kind, "Group");
    return is_rbac ? string(arena, "rbac.authorization.k8s.io") : NULL;
}

const Value *default_list_kind(Arena *arena, const Site *names) {
    Text kind = map_text(names->value, "kind");
    return value_new_string(arena, arena_format(arena, "%.*sList", TEXT_ARGS(kind)));
}

const Value *default_singular(Arena *arena, const Site *names) {
    Text kind = map_text(names->value, "kind");
    char *lower = arena_alloc(arena, kind.size + 1);
    for (size_t i = 0; i < kind.size; i++)
        lower[i] = (char)tolower((unsigned char)kind.data[i]);
    return value_new_string(arena, (Text){lower, kind.size});
}

const Value *default_allocation_mode(Arena *arena, const Site *request) {
    return map_text(request->value, "deviceClassName").size ? string(arena, "ExactCount") : NULL;
}

const Value *default_device_count(Arena *arena, const Site *request) {
    return reads(arena, request, "allocationMode", "ExactCount") ? value_new_int(arena, 1) : NULL;
}
