/* Values that the cluster picks when a manifest leaves them out. Each is marked, for a pair to
 * settle. With one side only, it goes if the object itself shows that no client chose it. */
#include "normalizers/list.h"
#include "normalizers/ownership.h"
#include "src/base/table.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    Canon *canon;
    bool looked;  /* at the evidence, which most objects never need */
    Site applied; /* the last-applied manifest, which may hold nothing */
} Evidence;

static const Site *last_applied(Evidence *evidence) {
    Canon *canon = evidence->canon;
    if (!evidence->looked) {
        evidence->looked = true;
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

static void settle(const Evidence *evidence, const Site *site, bool chosen) {
    Canon *canon = evidence->canon;
    if (!is_choice(site->value))
        return;
    site->value->marks |= MARK_ASSIGNED | (chosen ? MARK_CHOSEN : 0U);
    bool is_shown = canon->manager_count || evidence->applied.value;
    if (is_shown && !chosen && !canon->policy->keep_assigned)
        canon_drop(canon, site, "the cluster assigned it");
}

/* What the last-applied manifest holds at a site that no list leads to. */
static const Value *applied_at(Evidence *evidence, const Site *site) {
    return site->parent ? map_find(applied_at(evidence, site->parent), site->key)
                        : last_applied(evidence)->value;
}

static bool was_chosen(Evidence *evidence, const Site *parent, const char *key) {
    Site site = site_get(parent, key);
    return site.value && (is_choice(applied_at(evidence, &site)) ||
                          is_owned_by_client(evidence->canon, &site, false));
}

static void settle_fields(Evidence *evidence, const Site *parent, const char *const *keys) {
    for (; *keys; keys++) {
        Site site = site_get(parent, *keys);
        settle(evidence, &site, was_chosen(evidence, parent, *keys));
    }
    canon_sweep(evidence->canon, parent);
}

static Text keys_of(Arena *arena, const Site *item) {
    Buffer keys = {0};
    site_write_keys(&keys, item);
    Text text = arena_text(arena, buffer_text(&keys));
    buffer_free(&keys);
    return text;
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

static void settle_node_ports(Evidence *evidence, const Site *spec) {
    Canon *canon = evidence->canon;
    Site ports = site_get(spec, "ports");
    Table applied = applied_items(evidence, &ports);
    for (size_t i = 0; i < list_count(ports.value); i++) {
        Site port = site_item(&ports, i);
        Site number = site_get(&port, "nodePort");
        if (!number.value)
            continue;
        const Value *asked = table_get(&applied, keys_of(canon->arena, &port));
        settle(evidence, &number,
               is_choice(map_get(asked, "nodePort")) || is_owned_by_client(canon, &number, false));
        canon_sweep(canon, &port);
    }
    table_free(&applied);
}

static void settle_service(Evidence *evidence, const Site *spec) {
    Site address = site_get(spec, "clusterIP");
    Site addresses = site_get(spec, "clusterIPs");
    if (!text_is(value_text(address.value), "None")) {
        bool chose_list = was_chosen(evidence, spec, "clusterIPs");
        settle(evidence, &address, chose_list || was_chosen(evidence, spec, "clusterIP"));
        settle(evidence, &addresses, chose_list);
    }
    settle_node_ports(evidence, spec);
    settle_fields(evidence, spec, KEYS("healthCheckNodePort", "ipFamilies"));
}

static void settle_claim(Evidence *evidence, const Site *spec) {
    Site metadata = site_get(&evidence->canon->root, "metadata");
    Site annotations = site_get(&metadata, "annotations");
    settle_fields(evidence, &annotations, KEYS("volume.kubernetes.io/selected-node"));
    settle_fields(evidence, spec, KEYS("storageClassName", "volumeName"));
}

/* A client reserves a volume by naming a claim, and binding completes the reference. */
static void settle_volume(Evidence *evidence, const Site *spec) {
    Site claim = site_get(spec, "claimRef");
    settle(evidence, &claim, was_chosen(evidence, &claim, "name"));
    canon_sweep(evidence->canon, spec);
    claim = site_get(spec, "claimRef");
    settle_fields(evidence, &claim, KEYS("apiVersion", "kind", "resourceVersion", "uid"));
}

static void settle_secret(Evidence *evidence) {
    const Site *root = &evidence->canon->root;
    Site data = site_get(root, "data");
    if (text_is(map_text(root->value, "type"), "kubernetes.io/service-account-token"))
        settle_fields(evidence, &data, KEYS("ca.crt", "namespace", "token"));
}

static void settle_adoption(Evidence *evidence) {
    Canon *canon = evidence->canon;
    Site metadata = site_get(&canon->root, "metadata");
    Site owners = site_get(&metadata, "ownerReferences");
    if (!list_count(owners.value))
        return;
    Table applied = applied_items(evidence, &owners);
    for (size_t i = 0; i < owners.value->count; i++) {
        Site owner = site_item(&owners, i);
        if (value_is_true(map_get(owner.value, "controller")))
            settle(evidence, &owner,
                   table_get(&applied, keys_of(canon->arena, &owner)) ||
                       is_owned_by_client(canon, &owner, true));
    }
    canon_sweep(canon, &owners);
    table_free(&applied);
}

static void settle_assigned(Canon *canon) {
    Evidence evidence = {.canon = canon};
    if (!canon->live)
        return;
    settle_adoption(&evidence);
    Site spec = site_get(&canon->root, "spec");
    if (canon_is(canon, "", "Service"))
        settle_service(&evidence, &spec);
    else if (canon_is(canon, "", "PersistentVolumeClaim"))
        settle_claim(&evidence, &spec);
    else if (canon_is(canon, "", "PersistentVolume"))
        settle_volume(&evidence, &spec);
    else if (canon_is(canon, "", "Pod"))
        settle_fields(&evidence, &spec, KEYS("nodeName"));
    else if (canon_is(canon, "", "Node"))
        settle_fields(&evidence, &spec, KEYS("podCIDR", "podCIDRs"));
    else if (canon_is(canon, "networking.k8s.io", "Ingress"))
        settle_fields(&evidence, &spec, KEYS("ingressClassName"));
    else if (canon_is(canon, "", "Secret"))
        settle_secret(&evidence);
}

const Normalizer assigned_normalizer = {
    .name = "assigned",
    .summary =
        "drops a live object's addresses, node ports, classes and bindings that no client chose",
    .prepare = settle_assigned,
};
