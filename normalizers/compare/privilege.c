#include "normalizers/compare/privilege.h"

#include "src/match/glob.h"
#include "src/read/manifest.h"

static bool matches_any(const char *const *patterns, Text text) {
    while (*patterns && !glob_constant_matches(*patterns, text))
        patterns++;
    return *patterns != NULL;
}

/* In these kinds, all but the metadata says who may do what. */
static bool governs_access(const Value *object) {
    static const char *const kinds[] = {"*Role",
                                        "*RoleBinding",
                                        "*NetworkPolicy",
                                        "AuthorizationPolicy",
                                        "ReferenceGrant",
                                        "SecurityContextConstraints",
                                        NULL};
    return matches_any(kinds, map_text(object, "kind")) ||
           (manifest_is_core(object, "ConfigMap") && text_is(manifest_name(object), "aws-auth"));
}

/* Custom resources embed pod specs and copy their words, so fields go by their names alone. */
static bool is_privilege(const Site *site) {
    static const char *const fields[] = {"allowPrivilegeEscalation",
                                         "automountServiceAccountToken",
                                         "externalIPs",
                                         "hostIPC",
                                         "hostNetwork",
                                         "hostPID",
                                         "hostPath",
                                         "hostPort",
                                         "hostProcess",
                                         "loadBalancerSourceRanges",
                                         "paused",
                                         "privileged",
                                         "serviceAccount",
                                         "serviceAccountName",
                                         "serviceAccountToken",
                                         "shareProcessNamespace",
                                         "suspend",
                                         "suspended",
                                         "unschedulable",
                                         NULL};
    static const char *const labels_and_annotations[] = {"*/*pause*",
                                                         "*/*suspend*",
                                                         "argocd.argoproj.io/skip-reconcile",
                                                         "azure.workload.identity/client-id",
                                                         "eks.amazonaws.com/role-arn",
                                                         "iam.gke.io/gcp-service-account",
                                                         "kustomize.toolkit.fluxcd.io/reconcile",
                                                         "pod-security.kubernetes.io/enforce",
                                                         "rbac.*/aggregate-to-*",
                                                         NULL};
    static const char *const lifted[] = {"Unconfined", "Unmasked", NULL};
    const Value *value = site->value;
    if (!site->key.data || !value_is_set(value))
        return false;
    if (text_is(site->key, "runAsUser"))
        return value_is_zero(value);
    if (value_is_zero(value) || text_is(value_text(value), "false"))
        return false;
    if (site->parent && !site->parent->parent && !text_is(site->key, "metadata") &&
        governs_access(site->parent->value))
        return !text_is(site->key, "status");
    return text_among(site->key, fields) || matches_any(labels_and_annotations, site->key) ||
           text_among(value_text(value), lifted) ||
           (text_is(site->key, "add") && text_is(site->parent->key, "capabilities"));
}

static bool holds_privilege(const Site *site) {
    bool found = is_privilege(site);
    for (size_t i = 0; !found && i < site_count(site); i++) {
        Site child = site_child(site, i);
        found = holds_privilege(&child);
    }
    return found;
}

bool privilege_touches(const Site *site) {
    for (const Site *above = site->parent; above; above = above->parent)
        if (is_privilege(above))
            return true;
    return holds_privilege(site);
}
