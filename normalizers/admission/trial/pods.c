/* A server takes a workload whose pods it will refuse. So a pod is tried as its controller would
 * make it. */
#include "normalizers/admission/trial/entry.h"

static const char *template_of(const Entry *entry) {
    static const char *const kinds[] = {"Deployment", "StatefulSet",           "DaemonSet",
                                        "ReplicaSet", "ReplicationController", "Job",
                                        NULL};
    if (entry->definition || !entry->served.plural.size)
        return NULL;
    if (entry_is(entry, "CronJob"))
        return "spec.jobTemplate.spec.template";
    return text_among(map_text(entry->object, "kind"), kinds) ? "spec.template" : NULL;
}

/* A StatefulSet's claim takes the place of a volume with its name. */
static void add_claim(Arena *arena, Value *spec, Text name) {
    Value *volumes = map_ensure_list(arena, spec, "volumes");
    Value *volume = value_new(arena, VALUE_MAP);
    map_put_text(arena, volume, "name", name);
    map_put_text(arena, map_ensure(arena, volume, "persistentVolumeClaim"), "claimName", name);
    for (size_t i = 0; i < list_count(volumes); i++)
        if (text_equal(map_text(volumes->items[i], "name"), name)) {
            volumes->items[i] = volume;
            return;
        }
    list_append(arena, volumes, volume);
}

static Value *pod_of(Arena *arena, const Value *workload, const char *path) {
    const Value *claims = map_dig(workload, "spec.volumeClaimTemplates");
    if (!map_count(map_dig(workload, path)))
        return NULL;
    Value *pod = value_copy(arena, map_dig(workload, path));
    map_put_text(arena, pod, "apiVersion", text_of("v1"));
    map_put_text(arena, pod, "kind", text_of("Pod"));
    map_put_text(arena, map_ensure(arena, pod, "metadata"), "name", text_of("its-pod"));
    for (size_t i = 0; i < list_count(claims); i++)
        add_claim(arena, map_ensure(arena, pod, "spec"), manifest_name(claims->items[i]));
    return pod;
}

void pods_add_entry(Trial *trial, const Entry *workload) {
    const char *path = template_of(workload);
    const Value *new = path ? pod_of(&trial->arena, workload->sides[SIDE_TO], path) : NULL;
    if (!new)
        return;
    const Value *old = pod_of(&trial->arena, workload->sides[SIDE_FROM], path);
    Entry *pod = VECTOR_PUSH(trial->entries) = ARENA_NEW(&trial->arena, Entry);
    *pod = (Entry){workload->applicant,
                   {old, new},
                   .object = new,
                   .template = path,
                   .manner = {.is_lenient = true},
                   .served = {text_of("pods"), .is_namespaced = true},
                   .namespace = workload->namespace,
                   .is_changed = !value_equal(old, new)};
}
