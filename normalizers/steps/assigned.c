/* Values that the cluster picks when a manifest leaves them out. Each gets MARK_ASSIGNED, so
 * that `diff` can excuse it where git sets none. A hash has no other side to ask, so it drops the
 * value only if managedFields or the last-applied annotation shows that no client set it. */
#include "normalizers/canon/list.h"
#include "normalizers/canon/ownership.h"
#include "src/base/table.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    Canon *canon;
    bool is_loaded; /* on first use, since most objects never need it */
    Site applied;   /* the last-applied manifest, which may hold nothing */
} Evidence;

static const Site *last_applied(Evidence *evidence) {
    Canon *canon = evidence->canon;
    if (!evidence->is_loaded) {
        evidence->is_loaded = true;
        evidence->applied = canon->root;
        evidence->applied.value = canon_parse_last_applied(canon);
        ownership_mark(canon);
    }
    return &evidence->applied;
}

static bool is_choice(const Value *value) {
    return value_is_set(value) && !value_is_zero(value);
}

/* An operator that pins a node port chose it, but not one that adopts an object. */
static bool is_owned_by_client(const Canon *canon, const Site *site, bool controllers_assign) {
    const Value *holder = ownership_holder(site);
    if (!holder || (holder->marks & MARK_CLIENT))
        return holder != NULL;
    return !controllers_assign && !text_starts(ownership_manager(canon, holder)->name, "kube-");
}

static void mark_assigned(const Evidence *evidence, const Site *site, bool chosen) {
    Canon *canon = evidence->canon;
    if (!is_choice(site->value))
        return;
    site->value->marks |= MARK_ASSIGNED | (chosen ? MARK_CHOSEN : 0U);
    bool is_shown = canon->manager_count || evidence->applied.value;
    if (is_shown && !chosen && !canon->policy->profile->keeps_assigned)
        canon_drop(canon, site, "the cluster assigned it");
}

static bool was_chosen(Evidence *evidence, const Site *parent, const char *key) {
    Site site = site_get(parent, key);
    return site.value && (is_choice(site_counterpart(last_applied(evidence)->value, &site, NULL)) ||
                          is_owned_by_client(evidence->canon, &site, false));
}

static void mark_fields(Evidence *evidence, const Site *parent, const char *const *keys) {
    for (; *keys; keys++) {
        Site site = site_get(parent, *keys);
        mark_assigned(evidence, &site, was_chosen(evidence, parent, *keys));
    }
    canon_sweep(evidence->canon, parent);
}

static Text keys_of(Arena *arena, const Site *item) {
    Buffer keys = {0};
    site_write_keys(&keys, item);
    return arena_take(arena, &keys);
}

/* The items of the same list in the last-applied manifest, by their keys. The caller frees it. */
static Table applied_items(Evidence *evidence, const Site *list) {
    Site parent = site_member(last_applied(evidence), list->parent->key);
    Site applied = site_member(&parent, list->key);
    Table items = {0};
    for (size_t i = 0; i < list_count(applied.value); i++) {
        Site item = site_item(&applied, i);
        table_put(&items, keys_of(evidence->canon->arena, &item), item.value);
    }
    return items;
}

static void mark_node_ports(Evidence *evidence, const Site *spec) {
    Canon *canon = evidence->canon;
    Site ports = site_get(spec, "ports");
    Table applied = applied_items(evidence, &ports);
    for (size_t i = 0; i < list_count(ports.value); i++) {
        Site port = site_item(&ports, i);
        Site number = site_get(&port, "nodePort");
        if (!number.value)
            continue;
        const Value *asked = table_get(&applied, keys_of(canon->arena, &port));
        mark_assigned(evidence, &number,
                      is_choice(map_get(asked, "nodePort")) ||
                          is_owned_by_client(canon, &number, false));
        canon_sweep(canon, &port);
    }
    table_free(&applied);
}

static void mark_service(Evidence *evidence, const Site *spec) {
    Site address = site_get(spec, "clusterIP");
    Site addresses = site_get(spec, "clusterIPs");
    if (!text_is(value_text(address.value), "None")) {
        bool chose_list = was_chosen(evidence, spec, "clusterIPs");
        mark_assigned(evidence, &address, chose_list || was_chosen(evidence, spec, "clusterIP"));
        mark_assigned(evidence, &addresses, chose_list);
    }
    mark_node_ports(evidence, spec);
    mark_fields(evidence, spec, KEYS("healthCheckNodePort", "ipFamilies"));
}

/* Anyone may edit these later, and only managedFields would show that someone did. */
static void mark_editable_fields(Evidence *evidence, const Site *parent, const char *const *keys) {
    if (list_count(evidence->canon->managed_fields))
        mark_fields(evidence, parent, keys);
}

/* Since Kubernetes 1.35, binding copies two labels from the node. */
static void mark_pod(Evidence *evidence, const Site *spec) {
    const Site *root = &evidence->canon->root;
    Site metadata = site_get(root, "metadata");
    Site labels = site_get(&metadata, "labels");
    if (root->edition >= 35 && map_text(spec->value, "nodeName").size)
        mark_editable_fields(evidence, &labels,
                             KEYS("topology.kubernetes.io/region", "topology.kubernetes.io/zone"));
    mark_fields(evidence, spec, KEYS("nodeName"));
}

static void mark_claim(Evidence *evidence, const Site *spec) {
    Site metadata = site_get(&evidence->canon->root, "metadata");
    Site annotations = site_get(&metadata, "annotations");
    mark_editable_fields(evidence, &annotations, KEYS("volume.kubernetes.io/selected-node"));
    mark_fields(evidence, spec, KEYS("storageClassName", "volumeName"));
}

/* A client reserves a volume by naming a claim, and binding completes the reference. With no
 * managedFields it must be complete, since the controller's annotation outlasts an edit. */
static void mark_volume(Evidence *evidence, const Site *spec) {
    const Value *annotations = map_dig(evidence->canon->root.value, "metadata.annotations");
    bool has_managers = list_count(evidence->canon->managed_fields) > 0;
    Site claim = site_get(spec, "claimRef");
    if (!has_managers &&
        !(map_text(claim.value, "uid").size && map_text(claim.value, "resourceVersion").size))
        return;
    if (has_managers || map_get(annotations, "pv.kubernetes.io/bound-by-controller"))
        mark_assigned(evidence, &claim, was_chosen(evidence, &claim, "name"));
    canon_sweep(evidence->canon, spec);
    claim = site_get(spec, "claimRef");
    mark_fields(evidence, &claim, KEYS("apiVersion", "kind", "resourceVersion", "uid"));
}

static void mark_secret(Evidence *evidence) {
    const Site *root = &evidence->canon->root;
    Site data = site_get(root, "data");
    if (text_is(map_text(root->value, "type"), "kubernetes.io/service-account-token"))
        mark_editable_fields(evidence, &data, KEYS("ca.crt", "namespace", "token"));
}

/* These controllers adopt what their selectors match and release all else, so a reference that a
 * person adds is either the same or does not last. */
static bool is_adopter(const Canon *canon, const Value *owner) {
    Text kind = map_text(owner, "kind");
    if (!builtin_kind(map_text(owner, "apiVersion"), kind) ||
        !value_is_true(map_get(owner, "blockOwnerDeletion")))
        return false;
    if (canon_is(canon, "apps", "ReplicaSet"))
        return text_is(kind, "Deployment");
    return canon_is(canon, "", "Pod") &&
           text_among(kind, KEYS("DaemonSet", "Job", "ReplicaSet", "ReplicationController",
                                 "StatefulSet"));
}

/* For any other owner, only managedFields can show that no person added it. */
static bool may_be_adoption(const Canon *canon, const Value *owner) {
    return value_is_true(map_get(owner, "controller")) &&
           (list_count(canon->managed_fields) || is_adopter(canon, owner));
}

static void mark_controller_reference(Evidence *evidence) {
    Canon *canon = evidence->canon;
    Site metadata = site_get(&canon->root, "metadata");
    Site owners = site_get(&metadata, "ownerReferences");
    if (!list_count(owners.value))
        return;
    Table applied = applied_items(evidence, &owners);
    for (size_t i = 0; i < owners.value->count; i++) {
        Site owner = site_item(&owners, i);
        if (may_be_adoption(canon, owner.value))
            mark_assigned(evidence, &owner,
                          table_get(&applied, keys_of(canon->arena, &owner)) ||
                              is_owned_by_client(canon, &owner, true));
    }
    canon_sweep(canon, &owners);
    table_free(&applied);
}

static void mark_assigned_values(Canon *canon) {
    Evidence evidence = {.canon = canon};
    if (!canon->live)
        return;
    mark_controller_reference(&evidence);
    Site spec = site_get(&canon->root, "spec");
    if (canon_is(canon, "", "Service"))
        mark_service(&evidence, &spec);
    else if (canon_is(canon, "", "PersistentVolumeClaim"))
        mark_claim(&evidence, &spec);
    else if (canon_is(canon, "", "PersistentVolume"))
        mark_volume(&evidence, &spec);
    else if (canon_is(canon, "", "Pod"))
        mark_pod(&evidence, &spec);
    else if (canon_is(canon, "", "Node"))
        mark_fields(&evidence, &spec, KEYS("podCIDR", "podCIDRs"));
    else if (canon_is(canon, "networking.k8s.io", "Ingress"))
        mark_editable_fields(&evidence, &spec, KEYS("ingressClassName"));
    else if (canon_is(canon, "", "Secret"))
        mark_secret(&evidence);
}

const Normalizer assigned_normalizer = {
    .name = "assigned",
    .summary =
        "drops a live object's addresses, node ports, classes and bindings that no client chose",
    .prepare = mark_assigned_values,
};
