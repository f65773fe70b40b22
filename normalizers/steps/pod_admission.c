/* What the admission plugins that are on by default add to every Pod: ServiceAccount,
 * DefaultTolerationSeconds and Priority, in Kubernetes' plugin/pkg/admission. */
#include "normalizers/canon/list.h"
#include "src/write/json.h"

#define TOKEN_VOLUME_PREFIX "kube-api-access-"

/* These are canonical forms, so they match only what the walk has reduced. */
static const char token_source[] =
    "{\"sources\":[{\"serviceAccountToken\":{\"expirationSeconds\":3607,\"path\":\"token\"}},"
    "{\"configMap\":{\"items\":[{\"key\":\"ca.crt\",\"path\":\"ca.crt\"}],"
    "\"name\":\"kube-root-ca.crt\"}},{\"downwardAPI\":{\"items\":[{\"fieldRef\":"
    "{\"fieldPath\":\"metadata.namespace\"},\"path\":\"namespace\"}]}}]}";
static const char token_path[] = "/var/run/secrets/kubernetes.io/serviceaccount";
static const char *const tolerated_taints[] = {"node.kubernetes.io/not-ready",
                                               "node.kubernetes.io/unreachable", NULL};
enum { TOLERATED_SECONDS = 300 };

static bool is_token_volume(const Value *volume) {
    if (map_count(volume) != 2 || !map_get(volume, "projected") ||
        !text_starts(map_text(volume, "name"), TOKEN_VOLUME_PREFIX))
        return false;
    Buffer json = {0};
    json_write(&json, map_get(volume, "projected"));
    bool matches = text_is(buffer_text(&json), token_source);
    buffer_free(&json);
    return matches;
}

static bool is_token_mount(const Value *mount, Text volume_name) {
    return map_count(mount) == 3 && text_equal(map_text(mount, "name"), volume_name) &&
           text_is(map_text(mount, "mountPath"), token_path) &&
           value_is_true(map_get(mount, "readOnly"));
}

static void drop_token_mounts(Canon *canon, const Site *spec, const char *list_name, Text volume) {
    Site containers = site_get(spec, list_name);
    for (size_t i = 0; i < list_count(containers.value); i++) {
        Site container = site_item(&containers, i);
        Site mounts = site_get(&container, "volumeMounts");
        for (size_t j = 0; j < list_count(mounts.value); j++) {
            Site mount = site_item(&mounts, j);
            if (is_token_mount(mount.value, volume))
                canon_drop(canon, &mount, "admission mounts the service account's token");
        }
        canon_sweep(canon, &mounts);
    }
}

static void drop_token(Canon *canon, const Site *spec) {
    const Value *automount = map_get(spec->value, "automountServiceAccountToken");
    if (automount && !value_is_true(automount))
        return;
    Site volumes = site_get(spec, "volumes");
    for (size_t i = 0; i < list_count(volumes.value); i++) {
        Site volume = site_item(&volumes, i);
        if (!is_token_volume(volume.value))
            continue;
        Text name = map_text(volume.value, "name");
        drop_token_mounts(canon, spec, "initContainers", name);
        drop_token_mounts(canon, spec, "containers", name);
        canon_remove(canon, &volume, "admission adds the service account's token");
        return;
    }
}

static bool is_default_toleration(const Value *toleration) {
    const Value *seconds = map_get(toleration, "tolerationSeconds");
    return map_count(toleration) == 4 &&
           text_among(map_text(toleration, "key"), tolerated_taints) &&
           text_is(map_text(toleration, "operator"), "Exists") &&
           text_is(map_text(toleration, "effect"), "NoExecute") &&
           value_equal(seconds, CONST_INT(TOLERATED_SECONDS));
}

/* Whether one of the first `count` tolerations would keep admission from adding its own. */
static bool covers(const Value *tolerations, size_t count, Text taint) {
    for (size_t i = 0; i < count; i++) {
        Text key = map_text(tolerations->items[i], "key");
        Text effect = map_text(tolerations->items[i], "effect");
        if ((!key.size || text_equal(key, taint)) && (!effect.size || text_is(effect, "NoExecute")))
            return true;
    }
    return false;
}

/* Whether admission would put this very toleration after the first `count`. It goes through the
 * taints in order, so the later one lands there only if the earlier is tolerated already. */
static bool would_come_next(const Value *tolerations, size_t count, Text taint) {
    bool is_first = text_is(taint, tolerated_taints[0]);
    return !covers(tolerations, count, taint) &&
           (is_first || covers(tolerations, count, text_of(tolerated_taints[0])));
}

static void drop_tolerations(Canon *canon, const Site *spec) {
    Site tolerations = site_get(spec, "tolerations");
    while (list_count(tolerations.value)) {
        Site last = site_item(&tolerations, list_count(tolerations.value) - 1);
        if (!is_default_toleration(last.value) ||
            !would_come_next(tolerations.value, last.index, map_text(last.value, "key")) ||
            !canon_remove(canon, &last, "admission adds this toleration"))
            return;
    }
}

static void drop_if(Canon *canon, const Site *spec, const char *key, const Value *usual) {
    Site site = site_get(spec, key);
    if (value_equal(site.value, usual))
        canon_remove(canon, &site, "admission fills it in");
}

/* The server refuses a priority or a policy that is not the class's own. */
static void drop_priority(Canon *canon, const Site *spec) {
    bool has_class = map_text(spec->value, "priorityClassName").size > 0;
    drop_if(canon, spec, "priority", has_class ? map_get(spec->value, "priority") : CONST_INT(0));
    drop_if(canon, spec, "preemptionPolicy",
            has_class ? map_get(spec->value, "preemptionPolicy")
                      : CONST_STRING("PreemptLowerPriority"));
}

static void drop_admitted(Canon *canon) {
    if (!canon_is(canon, "", "Pod"))
        return;
    Site spec = site_get(&canon->root, "spec");
    drop_if(canon, &spec, "serviceAccountName", CONST_STRING("default"));
    drop_token(canon, &spec);
    drop_tolerations(canon, &spec);
    drop_priority(canon, &spec);
    canon_walk(canon, &canon->root);
}

const Normalizer pod_admission_normalizer = {
    .name = "pod-admission",
    .summary = "drops the account, token, tolerations and priority that admission gives a Pod",
    .finish = drop_admitted,
};
