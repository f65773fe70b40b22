/* Values that the cluster picks when a manifest leaves them out. Each is marked, for a pair to
 * settle. With one side only, it goes if the object itself shows that no client chose it. */
#include "normalizers/list.h"
#include "normalizers/ownership.h"
#include "src/base/table.h"
#include "src/read/json.h"

typedef struct {
    Canon *canon;
    bool looked;  /* at the evidence, which most objects never need */
    Site applied; /* the last-applied manifest, which may hold nothing */
} Evidence;

static const Site *last_applied(Evidence *evidence) {
    Canon *canon = evidence->canon;
    if (!evidence->looked) {
        Error unused;
        Parse parse = {.arena = canon->arena, .error = &unused};
        Text text = value_text(canon->last_applied);
        evidence->looked = true;
        evidence->applied = canon->root;
        evidence->applied.value =
            text.size ? json_parse(&parse, text, canon->location, NULL) : NULL;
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

/* Whether a client chose the member `key` of the top-level field `parent`. */
static bool was_chosen(Evidence *evidence, const Site *parent, const char *key) {
    Site site = site_get(parent, key);
    if (!site.value)
        return false;
    return is_choice(map_get(map_find(last_applied(evidence)->value, parent->key), key)) ||
           is_owned_by_client(evidence->canon, &site, false);
}

static void settle_fields(Evidence *evidence, const char *parent_key, const char *const *keys) {
    Site parent = site_get(&evidence->canon->root, parent_key);
    for (; *keys; keys++) {
        Site site = site_get(&parent, *keys);
        settle(evidence, &site, was_chosen(evidence, &parent, *keys));
    }
    canon_sweep(evidence->canon, &parent);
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

static void settle_service(Evidence *evidence) {
    Site spec = site_get(&evidence->canon->root, "spec");
    Site address = site_get(&spec, "clusterIP");
    Site addresses = site_get(&spec, "clusterIPs");
    if (!text_is(value_text(address.value), "None")) {
        bool chose_list = was_chosen(evidence, &spec, "clusterIPs");
        settle(evidence, &address, chose_list || was_chosen(evidence, &spec, "clusterIP"));
        settle(evidence, &addresses, chose_list);
    }
    settle_node_ports(evidence, &spec);
    settle_fields(evidence, "spec", (const char *[]){"healthCheckNodePort", "ipFamilies", NULL});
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
    if (canon_is(canon, "", "Service"))
        settle_service(&evidence);
    else if (canon_is(canon, "", "PersistentVolumeClaim"))
        settle_fields(&evidence, "spec", (const char *[]){"storageClassName", "volumeName", NULL});
    else if (canon_is(canon, "", "PersistentVolume"))
        settle_fields(&evidence, "spec", (const char *[]){"claimRef", NULL});
    else if (canon_is(canon, "", "Pod"))
        settle_fields(&evidence, "spec", (const char *[]){"nodeName", NULL});
    else if (canon_is(canon, "", "Node"))
        settle_fields(&evidence, "spec", (const char *[]){"podCIDR", "podCIDRs", NULL});
    else if (canon_is(canon, "", "Secret") &&
             text_is(map_text(canon->root.value, "type"), "kubernetes.io/service-account-token"))
        settle_fields(&evidence, "data", (const char *[]){"ca.crt", "namespace", "token", NULL});
}

const Normalizer assigned_normalizer = {
    .name = "assigned",
    .summary = "drops a live object's addresses, node ports and bindings that no client chose",
    .prepare = settle_assigned,
};
