/* The defaults that a Pod gets and a Pod template does not. See SetDefaults_Pod in Kubernetes'
 * pkg/apis/core/v1/defaults.go, and PrepareForCreate in pkg/registry/core/pod/strategy.go. */
#include "normalizers/canon/list.h"

static const char *const container_lists[] = {"initContainers", "containers", NULL};

static void drop_requests_at_limit(Canon *canon, const Site *container) {
    Site resources = site_get(container, "resources");
    Site requests = site_get(&resources, "requests");
    const Value *limits = map_get(resources.value, "limits");
    for (size_t i = 0; i < map_count(requests.value); i++) {
        Site request = site_child(&requests, i);
        if (value_equal(request.value, map_find(limits, request.key)))
            canon_drop(canon, &request, "the same as the limit");
    }
    canon_sweep(canon, &requests);
}

static void drop_host_ports(Canon *canon, const Site *container) {
    Site ports = site_get(container, "ports");
    for (size_t i = 0; i < list_count(ports.value); i++) {
        Site port = site_item(&ports, i);
        Site host_port = site_get(&port, "hostPort");
        if (value_equal(host_port.value, map_get(port.value, "containerPort")))
            canon_remove(canon, &host_port, "the container's port, on the host's network");
    }
}

/* The profile that a deprecated annotation such as `runtime/default` stands for, or NULL. */
static Value *annotated_profile(Canon *canon, const Value *container) {
    Arena *arena = canon->arena;
    Text key = arena_format(arena, "container.apparmor.security.beta.kubernetes.io/%.*s",
                            TEXT_ARGS(map_text(container, "name")));
    Text name = value_text(map_find(map_dig(canon->root.value, "metadata.annotations"), key));
    Value *profile = value_new(arena, VALUE_MAP);
    const char *type = "Localhost";
    if (text_is(name, "runtime/default"))
        type = "RuntimeDefault";
    else if (text_is(name, "unconfined"))
        type = "Unconfined";
    else if (text_is(text_split(&name, '/'), "localhost"))
        map_put_text(arena, profile, "localhostProfile", name);
    else
        return NULL;
    map_put_text(arena, profile, "type", text_of(type));
    return profile;
}

static void drop_annotated_profile(Canon *canon, const Site *container, const Value *spec) {
    const Value *implied = annotated_profile(canon, container->value);
    if (!implied || value_equal(implied, map_dig(spec, "securityContext.appArmorProfile")))
        return;
    Site context = site_get(container, "securityContext");
    Site profile = site_get(&context, "appArmorProfile");
    if (value_equal(profile.value, implied))
        canon_remove(canon, &profile, "copied from the AppArmor annotation");
    if (value_is(context.value, VALUE_MAP) && value_is_zero(context.value))
        canon_remove(canon, &context, "made for the AppArmor annotation");
}

static void reduce_containers(Canon *canon, const Site *spec, const char *list_name) {
    Site containers = site_get(spec, list_name);
    for (size_t i = 0; i < list_count(containers.value); i++) {
        Site container = site_item(&containers, i);
        drop_requests_at_limit(canon, &container);
        drop_annotated_profile(canon, &container, spec->value);
        if (value_is_true(map_get(spec->value, "hostNetwork")))
            drop_host_ports(canon, &container);
    }
}

/* What the containers ask of one resource: how many do, and the amount of the last. */
typedef struct {
    size_t count;
    const Value *amount;
} Demand;

static Demand demand_for(const Value *spec, const char *resource) {
    Demand demand = {0};
    for (const char *const *list_name = container_lists; *list_name; list_name++) {
        const Value *containers = map_get(spec, *list_name);
        for (size_t i = 0; i < list_count(containers); i++) {
            const Value *resources = map_get(containers->items[i], "resources");
            const Value *amount = map_get(map_get(resources, "requests"), resource);
            if (!amount)
                amount = map_get(map_get(resources, "limits"), resource);
            if (amount)
                demand = (Demand){demand.count + 1, amount};
        }
    }
    return demand;
}

/* A Pod with limits of its own requests what its containers do, or else those limits. Where
 * several containers would have to be added up, the request stays. */
static void drop_pod_requests(Canon *canon, const Site *spec) {
    static const char *const shared_resources[] = {"cpu", "memory", NULL};
    Site resources = site_get(spec, "resources");
    Site requests = site_get(&resources, "requests");
    const Value *limits = map_get(resources.value, "limits");
    for (const char *const *name = shared_resources; *name && map_count(limits); name++) {
        Demand demand = demand_for(spec->value, *name);
        Site request = site_get(&requests, *name);
        const Value *implied = demand.count ? demand.amount : map_get(limits, *name);
        if (demand.count <= 1 && value_equal(request.value, implied))
            canon_remove(canon, &request, "follows from the limit or the containers");
    }
}

static void drop_pod_defaults(Canon *canon) {
    if (!canon_is(canon, "", "Pod"))
        return;
    Site spec = site_get(&canon->root, "spec");
    for (const char *const *list_name = container_lists; *list_name; list_name++)
        reduce_containers(canon, &spec, *list_name);
    drop_pod_requests(canon, &spec);
    canon_walk(canon, &canon->root);
}

const Normalizer pod_defaults_normalizer = {
    .name = "pod-defaults",
    .summary = "drops a Pod's requests, host ports and AppArmor profiles where they are implied",
    .finish = drop_pod_defaults,
};
