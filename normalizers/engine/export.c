/* Turns a live object into a manifest that creates the same thing in another cluster. */
#include "normalizers/canon/crds.h"
#include "normalizers/canon/list.h"
#include "normalizers/canon/ownership.h"
#include "normalizers/compare/excuse.h"
#include "normalizers/engine.h"
#include "src/read/manifest.h"

/* Such as the built-in roles, the system namespaces, and the claims of a StatefulSet. */
static bool is_written_only_by_kubernetes(const Value *object) {
    static const char *const components[] = {"api-priority-and-fairness-config-producer-v1",
                                             "clusterrole-aggregation-controller",
                                             "kube-apiserver",
                                             "kube-controller-manager",
                                             "kube-scheduler",
                                             "kubelet",
                                             NULL};
    const Value *entries = map_dig(object, "metadata.managedFields");
    size_t writers = 0;
    for (size_t i = 0; i < list_count(entries); i++) {
        if (map_text(entries->items[i], "subresource").size)
            continue;
        if (!text_among(map_text(entries->items[i], "manager"), components))
            return false;
        writers++;
    }
    /* Whoever creates a bare account owns no field of it, and an older cluster then adds a token.
     */
    return writers && !text_is(map_text(object, "kind"), "ServiceAccount");
}

static bool is_generated(const Value *object) {
    bool is_stored = map_dig(object, "metadata.uid"); /* metrics and the like are not */
    bool is_held_lease = text_starts(map_text(object, "apiVersion"), "coordination.k8s.io/") &&
                         map_dig(object, "spec.renewTime");
    bool is_provisioned_volume =
        map_get(map_dig(object, "metadata.annotations"), "pv.kubernetes.io/provisioned-by");
    return !is_stored || is_held_lease || is_provisioned_volume ||
           is_written_only_by_kubernetes(object) || excuse_is_generated(object);
}

ExportClass engine_export_class(const Value *object) {
    if (is_generated(object))
        return EXPORT_GENERATED;
    if (value_is_set(map_dig(object, "metadata.deletionTimestamp")))
        return EXPORT_DELETING;
    return manifest_is_core(object, "Secret") ? EXPORT_SECRET : EXPORT_MANIFEST;
}

bool engine_applies_first(const Value *object) {
    return manifest_is_core(object, "Namespace") || crds_is_definition(object);
}

/* With server-side apply, `clusterIP: ""` makes a client the owner of whatever address it is given,
 * so owning one shows no choice. Elsewhere it would be out of range, or taken. */
static bool disown_addresses(const Canon *canon) {
    Site spec = site_get(&canon->root, "spec");
    Site addresses[] = {site_get(&spec, "clusterIP"), site_get(&spec, "clusterIPs")};
    bool is_doubtful = false;
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        const Manager *owner = ownership_manager(canon, ownership_holder(&addresses[i]));
        const Value *value = addresses[i].value;
        is_doubtful |= value && (value->marks & MARK_CHOSEN) && owner && owner->applies;
    }
    for (size_t i = 0; is_doubtful && i < COUNT_OF(addresses); i++)
        if (addresses[i].value)
            addresses[i].value->marks &= (uint16_t)~MARK_CHOSEN;
    return is_doubtful;
}

static void drop_assigned(Canon *canon, const Site *site) {
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        if (ownership_is_unchosen(child.value))
            canon_drop(canon, &child, "the cluster assigned it");
        else
            drop_assigned(canon, &child);
    }
    if (site_count(site))
        canon_sweep(canon, site);
}

static void drop_added_by_controllers(Canon *canon, const Site *metadata, const char *key) {
    Site holder = site_get(metadata, key);
    for (size_t i = 0; i < site_count(&holder); i++) {
        Site entry = site_child(&holder, i);
        const Manager *owner = ownership_manager(canon, ownership_holder(&entry));
        if (manager_is(owner, ROLE_CONTROLLER))
            canon_drop(canon, &entry, "a controller added it");
    }
    canon_sweep(canon, &holder);
}

static bool has_client(const Canon *canon) {
    for (size_t i = 0; i < canon->manager_count; i++)
        if (canon->managers[i].role != ROLE_CONTROLLER)
            return true;
    return false;
}

static void remove_members(Canon *canon, const Site *map, const char *const *keys) {
    for (; *keys; keys++) {
        Site member = site_get(map, *keys);
        canon_remove(canon, &member, "it holds in this cluster only");
    }
}

/* The garbage collector deletes an object whose owners' uids it cannot find. */
static void drop_uids(Canon *canon, const Site *metadata) {
    Site spec = site_get(&canon->root, "spec");
    Site claim = site_get(&spec, "claimRef");
    remove_members(canon, metadata, (const char *[]){"ownerReferences", NULL});
    if (canon_is(canon, "", "PersistentVolume"))
        remove_members(canon, &claim, (const char *[]){"resourceVersion", "uid", NULL});
}

static bool export(Canon *canon, const char **warning) {
    if (!canon_prepare(canon))
        return false;
    ownership_mark(canon);
    Site metadata = site_get(&canon->root, "metadata");
    if (canon_is(canon, "", "Service") && disown_addresses(canon))
        *warning = "left out .spec.clusterIP; put it back if the address was chosen";
    drop_assigned(canon, &canon->root);
    drop_uids(canon, &metadata);
    drop_added_by_controllers(canon, &metadata, "finalizers");
    if (has_client(canon)) { /* or else a controller is the author, and what it wrote matters */
        drop_added_by_controllers(canon, &metadata, "annotations");
        drop_added_by_controllers(canon, &metadata, "labels");
    }
    return canon_reduce(canon);
}

bool engine_export(const Engine *engine, Task *task, const char **warning) {
    Policy policy = engine_policy(engine, PROFILE_EXPORT);
    Canon canon;
    canon_open(&canon, &policy, task->arena, task->object, task->location, task->error);
    *warning = NULL;
    return export(&canon, warning);
}
