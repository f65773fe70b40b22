/* API versions that the server does not serve. */
#include "normalizers/canon/crds.h"
#include "normalizers/lint/lint.h"
#include "normalizers/schema/table.h"
#include "src/base/suggest.h"
#include "src/read/manifest.h"

#include <stdlib.h>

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

/* Without --kube-version, the newest release judges. */
static unsigned release_of(const Canon *canon) {
    return canon->policy->release ? canon->policy->release : NEWEST_RELEASE;
}

/* A stable version is best, then the present group, then the latest to arrive. */
static unsigned merit(const Canon *canon, const Kind *kind) {
    return (unsigned)is_stable(kind) << 9U | (unsigned)is_in_group(kind, canon->group) << 8U |
           kind->root.since;
}

/* The version in which the release best serves a kind of this name, or NULL. */
static const Kind *best_served(const Canon *canon) {
    const Kind *best = NULL;
    for (size_t i = 0; i < table_kind_count; i++) {
        const Kind *kind = &table_kinds[i];
        if (text_is(canon->kind, kind->name) && field_is_in(&kind->root, release_of(canon)) &&
            (!best || merit(canon, kind) >= merit(canon, best)))
            best = kind;
    }
    return best;
}

static Text fix_unserved(Arena *arena, const Canon *canon, const Kind *kind) {
    const Kind *best = best_served(canon);
    if (best)
        return arena_format(arena, "use %s", best->api_version);
    if (release_of(canon) < kind->root.since)
        return text_of("remove the object, or upgrade the cluster");
    return text_of(text_is(canon->kind, "PodSecurityPolicy") ? "use Pod Security admission"
                                                             : "remove the object");
}

static Text why_unserved(Arena *arena, const Canon *canon, const Kind *kind) {
    return release_of(canon) < kind->root.since
               ? arena_format(arena, "%s has this kind only from Kubernetes 1.%u",
                              kind->api_version, kind->root.since)
               : arena_format(arena, "%s was removed for this kind in Kubernetes 1.%u",
                              kind->api_version, kind->root.until);
}

/* The table lacks the versions of later releases, and the alpha versions of earlier ones. */
static bool may_be_served(const Canon *canon) {
    unsigned release = release_of(canon);
    return release > NEWEST_RELEASE ||
           (release < PROBED_RELEASE && text_contains(canon->version, "alpha"));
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

static void check_unknown_kind(LintResult *result, const LintedObject *object, const Canon *canon) {
    Arena *arena = &result->report.arena;
    const Kind *proper = best_served(canon);
    const char *intended = intended_kind(canon);
    Site version = site_get(&canon->root, "apiVersion");
    Site kind = site_get(&canon->root, "kind");
    Text problem = text_of("Kubernetes has no such kind in this API version");
    if (may_be_served(canon) && (proper ? is_in_group(proper, canon->group) : !intended))
        result->maybe_newer += release_of(canon) > NEWEST_RELEASE;
    else if (proper && is_stable(proper))
        lint_report(result, object, LINT_API_VERSION, &version, problem,
                    arena_format(arena, "use %s", proper->api_version));
    else if (intended)
        lint_report(result, object, LINT_API_VERSION, &kind, problem,
                    arena_format(arena, "use %s", intended));
}

void lint_api_version(LintResult *result, const LintedObject *object, const Canon *canon) {
    Arena *arena = &result->report.arena;
    Site version = site_get(&canon->root, "apiVersion");
    const Kind *builtin = builtin_kind(value_text(version.value), canon->kind);
    if (builtin) {
        if (!field_is_in(&builtin->root, release_of(canon)))
            lint_report(result, object, LINT_API_VERSION, &version,
                        why_unserved(arena, canon, builtin), fix_unserved(arena, canon, builtin));
        return;
    }
    const Kind *defined = crds_find_any_version(canon->policy->crds, canon->group, canon->kind);
    if (defined && !canon->known)
        lint_report(result, object, LINT_API_VERSION, &version,
                    text_of("its CRD has no such version"),
                    arena_format(arena, "use %s", defined->api_version));
    else if (!defined && !canon->known && is_own_group(canon->group))
        check_unknown_kind(result, object, canon);
}
