/* API versions that the server does not serve. */
#include "normalizers/canon/crds.h"
#include "normalizers/lint/lint.h"
#include "normalizers/schema/table.h"
#include "src/base/suggest.h"
#include "src/match/glob.h"
#include "src/read/manifest.h"

#include <stdlib.h>

/* From Kubernetes' Deprecated API Migration Guide. `kinds` is a glob. */
static const struct {
    const char *api_version, *kinds, *release, *successor;
} removals[] = {
    {"admissionregistration.k8s.io/v1beta1", "*WebhookConfiguration", "1.22",
     "admissionregistration.k8s.io/v1"},
    {"apiextensions.k8s.io/v1beta1", "*", "1.22", "apiextensions.k8s.io/v1"},
    {"apiregistration.k8s.io/v1beta1", "*", "1.22", "apiregistration.k8s.io/v1"},
    {"apps/v1beta1", "*", "1.16", "apps/v1"},
    {"apps/v1beta2", "*", "1.16", "apps/v1"},
    {"autoscaling/v2beta1", "*", "1.25", "autoscaling/v2"},
    {"autoscaling/v2beta2", "*", "1.26", "autoscaling/v2"},
    {"batch/v1beta1", "*", "1.25", "batch/v1"},
    {"certificates.k8s.io/v1beta1", "CertificateSigningRequest", "1.22", "certificates.k8s.io/v1"},
    {"coordination.k8s.io/v1beta1", "Lease", "1.22", "coordination.k8s.io/v1"},
    {"discovery.k8s.io/v1beta1", "*", "1.25", "discovery.k8s.io/v1"},
    {"events.k8s.io/v1beta1", "*", "1.25", "events.k8s.io/v1"},
    {"extensions/v1beta1", "Ingress", "1.22", "networking.k8s.io/v1"},
    {"extensions/v1beta1", "NetworkPolicy", "1.16", "networking.k8s.io/v1"},
    {"extensions/v1beta1", "PodSecurityPolicy", "1.16", NULL},
    {"extensions/v1beta1", "*", "1.16", "apps/v1"},
    {"flowcontrol.apiserver.k8s.io/v1beta1", "*", "1.26", "flowcontrol.apiserver.k8s.io/v1"},
    {"flowcontrol.apiserver.k8s.io/v1beta2", "*", "1.29", "flowcontrol.apiserver.k8s.io/v1"},
    {"flowcontrol.apiserver.k8s.io/v1beta3", "*", "1.32", "flowcontrol.apiserver.k8s.io/v1"},
    {"networking.k8s.io/v1beta1", "Ingress*", "1.22", "networking.k8s.io/v1"},
    {"node.k8s.io/v1beta1", "*", "1.25", "node.k8s.io/v1"},
    {"policy/v1beta1", "PodDisruptionBudget", "1.25", "policy/v1"},
    {"policy/v1beta1", "PodSecurityPolicy", "1.25", NULL},
    {"rbac.authorization.k8s.io/v1beta1", "*", "1.22", "rbac.authorization.k8s.io/v1"},
    {"scheduling.k8s.io/v1beta1", "PriorityClass", "1.22", "scheduling.k8s.io/v1"},
    {"storage.k8s.io/v1beta1", "CSIStorageCapacity", "1.27", "storage.k8s.io/v1"},
    {"storage.k8s.io/v1beta1", "CSI*", "1.22", "storage.k8s.io/v1"},
    {"storage.k8s.io/v1beta1", "StorageClass", "1.22", "storage.k8s.io/v1"},
    {"storage.k8s.io/v1beta1", "VolumeAttachment", "1.22", "storage.k8s.io/v1"},
};

static bool report_removal(LintResult *result, const LintedObject *object, const Site *version,
                           Text kind) {
    Arena *arena = &result->report.arena;
    for (size_t i = 0; i < COUNT_OF(removals); i++) {
        if (!text_is(value_text(version->value), removals[i].api_version) ||
            !glob_constant_matches(removals[i].kinds, kind))
            continue;
        lint_report(result, object, LINT_API_VERSION, version,
                    arena_format(arena, "%s was removed for this kind in Kubernetes %s",
                                 removals[i].api_version, removals[i].release),
                    removals[i].successor ? arena_format(arena, "use %s", removals[i].successor)
                                          : text_of("use Pod Security admission"));
        return true;
    }
    return false;
}

static bool is_in_group(const Kind *kind, Text group) {
    return text_equal(manifest_group(text_of(kind->api_version)), group);
}

static bool is_stable(const Kind *kind) {
    Text version = text_of(kind->api_version);
    return !text_contains(version, "alpha") && !text_contains(version, "beta");
}

/* The group of a CRD has a dot, and is none that Kubernetes serves itself. */
static bool is_own_group(Text group) {
    for (size_t i = 0; i < table_kind_count; i++)
        if (is_in_group(&table_kinds[i], group))
            return true;
    return !text_contains(group, ".");
}

/* The newest stable version of a built-in kind, in its present group if it has one there; or NULL.
 */
static const char *stable_version(const Canon *canon) {
    const Kind *found = NULL;
    for (size_t i = 0; i < table_kind_count; i++) {
        const Kind *kind = &table_kinds[i];
        if (text_is(canon->kind, kind->name) && is_stable(kind) &&
            (!found || !is_in_group(found, canon->group) || is_in_group(kind, canon->group)))
            found = kind;
    }
    return found ? found->api_version : NULL;
}

/* Only a near miss counts, since the table lacks the kinds that are never stored, and newer ones.
 */
static const char *intended_kind(const Canon *canon) {
    Text api_version = map_text(canon->root.value, "apiVersion");
    const char **names =
        (const char **)arena_array(canon->arena, table_kind_count + 1, sizeof(char *));
    size_t count = 0;
    for (size_t i = 0; i < table_kind_count; i++)
        if (text_is(api_version, table_kinds[i].api_version) &&
            labs((long)strlen(table_kinds[i].name) - (long)canon->kind.size) <= 1)
            names[count++] = table_kinds[i].name;
    return suggest(canon->kind, names);
}

void lint_api_version(LintResult *result, const LintedObject *object, const Canon *canon) {
    Site version = site_get(&canon->root, "apiVersion");
    if (report_removal(result, object, &version, canon->kind))
        return;
    const Kind *defined = crds_find_any_version(canon->policy->crds, canon->group, canon->kind);
    if (defined && !canon->known)
        lint_report(result, object, LINT_API_VERSION, &version,
                    text_of("its CRD has no such version"),
                    arena_format(&result->report.arena, "use %s", defined->api_version));
    if (defined || canon->known || !is_own_group(canon->group))
        return;
    const char *proper = stable_version(canon);
    const char *intended = intended_kind(canon);
    Site kind = site_get(&canon->root, "kind");
    Text problem = text_of("Kubernetes has no such kind in this API version");
    if (proper)
        lint_report(result, object, LINT_API_VERSION, &version, problem,
                    arena_format(&result->report.arena, "use %s", proper));
    else if (intended)
        lint_report(result, object, LINT_API_VERSION, &kind, problem,
                    arena_format(&result->report.arena, "use %s", intended));
}
