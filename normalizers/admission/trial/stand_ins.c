/* Makes up for what a cluster has and an empty server lacks, so that is no reason to refuse. */
#include "normalizers/admission/trial/entry.h"
#include "normalizers/schema/last_applied.h"
#include "src/write/json.h"

#define DEFAULT_CLASS "kubecanon-default"

/* What only a server sets is there if the manifest is an export. */
static Value *as_sent(Trial *trial, const Entry *entry, const Value *manifest) {
    static const char *const servers[] = {"managedFields", "namespace", "resourceVersion", "uid"};
    if (!manifest)
        return NULL;
    Arena *arena = &trial->arena;
    Value *object = value_copy(arena, manifest);
    Value *metadata = map_ensure(arena, object, "metadata");
    for (size_t i = 0; i < COUNT_OF(servers); i++)
        map_take(metadata, servers[i]);
    if (entry->namespace.size)
        map_put_text(arena, metadata, "namespace", entry->namespace);
    if (map_dig(object, "sops.mac"))
        map_take(object, "sops");
    if (entry_is(entry, "Service"))
        service_move_addresses(trial, object);
    return object;
}

static bool has_default_class(const Trial *trial) {
    EACH_ENTRY(entry, trial) {
        if (entry->effect == EFFECT_CLASS &&
            text_is(annotation_of(entry->object, "storageclass.kubernetes.io/is-default-class"),
                    "true"))
            return true;
    }
    return false;
}

/* Helm needs no such annotation, and nor may a tool that is not known. */
static void record_last_applied(Arena *arena, Value *object) {
    Buffer json = {0};
    json_write(&json, object);
    buffer_char(&json, '\n');
    map_put_text(arena, map_ensure(arena, map_get(object, "metadata"), "annotations"), LAST_APPLIED,
                 buffer_text(&json));
    buffer_free(&json);
}

/* The cluster gave an old claim without a class its default, which may be what the new one names.
 */
static void assume_class(Trial *trial, Value *old, Value *new) {
    static const char key[] = "storageClassName";
    if (!map_count(old) || !map_count(new) || value_is_set(map_get(old, key)) ||
        has_default_class(trial))
        return;
    if (!value_is_set(map_get(new, key)))
        map_put_text(&trial->arena, new, key, text_of(DEFAULT_CLASS));
    map_put_text(&trial->arena, old, key, map_text(new, key));
}

void stand_ins_adapt(Trial *trial, Entry *entry) {
    Arena *arena = &trial->arena;
    entry->old = as_sent(trial, entry, entry->sides[SIDE_FROM]);
    entry->new = as_sent(trial, entry, entry->sides[SIDE_TO]);
    if (entry->new && entry->manner.is_client_side &&
        deployer_of(entry->declaration) == &argocd_deployer)
        record_last_applied(arena, entry->new);
    if (entry_is(entry, "PersistentVolumeClaim"))
        assume_class(trial, map_get(entry->old, "spec"), map_get(entry->new, "spec"));
}

static bool newly_names(const Entry *entry, const char *field) {
    return !value_is_set(map_dig(entry->sides[SIDE_FROM], field)) &&
           value_text(map_dig(entry->sides[SIDE_TO], field)).size;
}

const char *stand_ins_doubt(const Entry *entry) {
    return entry_is(entry, "PersistentVolumeClaim") && entry->is_old_stored &&
                   (newly_names(entry, "spec.storageClassName") ||
                    newly_names(entry, "spec.volumeName"))
               ? "only the cluster knows which class and volume it gave the claim"
               : NULL;
}

/* An object of the revisions that has the same name is there already, and stays. */
static void create(Trial *trial, const Value *object) {
    if (manifest_name(object).size &&
        is_accepted(trial_call(trial, (ServerCall){CALL_CREATE, .object = object}))) {
        VECTOR_PUSH(trial->stored) = object;
        trial->is_unsettled = true;
    }
}

static Value *reference(Trial *trial, const char *api_version, const char *kind, Text name) {
    return object_reference(&trial->arena, text_of(api_version), text_of(kind), text_of(""), name);
}

static void store_for_pod(Trial *trial, const Entry *entry, const Value *spec) {
    Arena *arena = &trial->arena;
    Text account = map_text(spec, "serviceAccountName");
    account = account.size ? account : map_text(spec, "serviceAccount");
    create(trial, object_reference(arena, text_of("v1"), text_of("ServiceAccount"),
                                   entry->namespace, account.size ? account : text_of("default")));
    Value *priority = reference(trial, "scheduling.k8s.io/v1", "PriorityClass",
                                map_text(spec, "priorityClassName"));
    if (map_get(spec, "priority"))
        map_put(arena, priority, text_of("value"), value_copy(arena, map_get(spec, "priority")));
    if (map_get(spec, "preemptionPolicy"))
        map_put_text(arena, priority, "preemptionPolicy", map_text(spec, "preemptionPolicy"));
    create(trial, priority);
    Value *runtime =
        reference(trial, "node.k8s.io/v1", "RuntimeClass", map_text(spec, "runtimeClassName"));
    map_put_text(arena, runtime, "handler", text_of("any"));
    if (map_count(map_get(spec, "overhead")))
        map_put(arena, map_ensure(arena, runtime, "overhead"), text_of("podFixed"),
                value_copy(arena, map_get(spec, "overhead")));
    create(trial, runtime);
}

static void store_for_claim(Trial *trial, const Value *spec) {
    Value *class =
        reference(trial, "storage.k8s.io/v1", "StorageClass", map_text(spec, "storageClassName"));
    map_put_text(&trial->arena, class, "provisioner", text_of("example.com/any"));
    map_put(&trial->arena, class, text_of("allowVolumeExpansion"),
            value_new_bool(&trial->arena, true));
    create(trial, class);
}

void stand_ins_store(Trial *trial) {
    const Entry bare = {.effect = EFFECT_NAMESPACE};
    for (size_t i = 0; i < trial->namespaces.capacity; i++)
        if (trial->namespaces.entries[i].value)
            store_object(trial, &bare,
                         reference(trial, "v1", "Namespace", trial->namespaces.entries[i].key));
    EACH_ENTRY(entry, trial) {
        const Value *specs[] = {map_get(entry->old, "spec"), map_get(entry->new, "spec")};
        for (size_t i = 0; entry->is_tried && i < COUNT_OF(specs); i++)
            if (specs[i] && entry_is(entry, "Pod"))
                store_for_pod(trial, entry, specs[i]);
        if (entry->is_tried && entry_is(entry, "PersistentVolumeClaim"))
            store_for_claim(trial, specs[0]);
    }
}

static Value *patch_for(Trial *trial, const Entry *entry, const Value *stored) {
    return object_reference(&trial->arena, text_of("v1"), map_text(stored, "kind"),
                            entry->namespace, manifest_name(stored));
}

/* A claim may grow only once it is bound, and can then not be replaced by one without its volume.
 */
static void bind_claim(Trial *trial, const Entry *entry, const Value *claim) {
    Arena *arena = &trial->arena;
    Value *patch = patch_for(trial, entry, claim);
    Text volume = value_text(map_dig(entry->new, "spec.volumeName"));
    map_put_text(arena, map_ensure(arena, patch, "spec"), "volumeName",
                 volume.size ? volume : text_of("its-volume"));
    if (!value_text(map_dig(claim, "spec.volumeName")).size)
        trial_call(trial, (ServerCall){CALL_PATCH, .object = patch});
    Value *status = map_ensure(arena, patch, "status");
    map_put_text(arena, status, "phase", text_of("Bound"));
    map_put(arena, status, text_of("capacity"),
            value_copy(arena, map_dig(claim, "spec.resources.requests")));
    map_take(patch, "spec");
    trial_call(trial, (ServerCall){CALL_SET_STATUS, .object = patch});
}

/* A quota holds only once its status has the limits, and how much of each is used. */
static void open_quota(Trial *trial, const Entry *entry, const Value *quota) {
    Arena *arena = &trial->arena;
    Value *patch = patch_for(trial, entry, quota);
    Value *status = map_ensure(arena, patch, "status");
    Value *limits = map_ensure(arena, status, "hard");
    const Value *old = map_dig(entry->old, "spec.hard");
    const Value *hard = map_dig(quota, "spec.hard");
    for (size_t i = 0; i < map_count(old); i++)
        map_put(arena, limits, old->members[i].key, value_new(arena, VALUE_NULL));
    for (size_t i = 0; i < map_count(hard); i++) {
        Text name = hard->members[i].key;
        map_put(arena, limits, name, value_copy(arena, hard->members[i].value));
        map_put(arena, map_ensure(arena, status, "used"), name, value_new_int(arena, 0));
    }
    trial_call(trial, (ServerCall){CALL_SET_STATUS, .object = patch});
}

void stand_ins_report(Trial *trial, const Entry *entry, const Value *stored) {
    if (manifest_is_core(stored, "PersistentVolumeClaim") &&
        map_dig(stored, "spec.resources.requests"))
        bind_claim(trial, entry, stored);
    if (manifest_is_core(stored, "ResourceQuota"))
        open_quota(trial, entry, stored);
}
