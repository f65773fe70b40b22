/* Objects that a cluster makes by itself, and that nobody keeps in git. */
#include "normalizers/compare/excuse.h"

#include "normalizers/canon/adoption.h"
#include "normalizers/canon/ownership.h"
#include "normalizers/compare/privilege.h"
#include "normalizers/rules/rules.h"
#include "src/base/memory.h"
#include "src/match/glob.h"
#include "src/read/manifest.h"

/* The patterns are globs, and NULL matches anything. */
static const struct {
    const char *group, *kind, *namespace, *name;
    const char *field, *value; /* a field that must hold this string */
} generated[] = {
    {"", "ConfigMap", .name = "kube-root-ca.crt"},
    {"", "ConfigMap", .field = "metadata.labels.owner", .value = "helm",
     .name = "sh.helm.release.v1.*"},
    {"", "Secret", .field = "type", .value = "helm.sh/release.v1"},
    {"", "Service", .namespace = "default", .name = "kubernetes"},
    {"", "Endpoints", .namespace = "default", .name = "kubernetes"},
    {"discovery.k8s.io", "EndpointSlice", .namespace = "default", .name = "kubernetes"},
    {"", "Event", .name = "*"},
    {"events.k8s.io", "Event", .name = "*"},
};

static bool matches(const char *pattern, Text text) {
    return !pattern || glob_constant_matches(pattern, text);
}

/* Every namespace gets one. Once someone gives it a pull secret or a cloud role, it is theirs. */
static bool is_untouched_default_account(const Value *object) {
    static const char *const bare[] = {"apiVersion", "kind", "metadata", "secrets", NULL};
    const Value *metadata = map_get(object, "metadata");
    for (size_t i = 0; i < map_count(object); i++)
        if (!text_among(object->members[i].key, bare))
            return false;
    return text_is(map_text(metadata, "name"), "default") &&
           !map_count(map_get(metadata, "labels")) && !map_count(map_get(metadata, "annotations"));
}

/* The endpoints controller signs its work: with a label since 1.33, and in managedFields. */
static bool is_kept_by_endpoints_controller(const Value *metadata) {
    const Value *managers = map_get(metadata, "managedFields");
    for (size_t i = 0; i < list_count(managers); i++)
        if (text_is(map_text(managers->items[i], "manager"), "kube-controller-manager"))
            return true;
    return map_get(map_get(metadata, "labels"), "endpoints.kubernetes.io/managed-by") ||
           map_get(map_get(metadata, "annotations"),
                   "endpoints.kubernetes.io/last-change-trigger-time");
}

const char *excuse_why_generated(const Value *object) {
    const Value *metadata = map_get(object, "metadata");
    Text group = manifest_group(map_text(object, "apiVersion"));
    Text kind = map_text(object, "kind");
    for (size_t i = 0; i < COUNT_OF(generated); i++)
        if (text_is(kind, generated[i].kind) && text_is(group, generated[i].group) &&
            matches(generated[i].namespace, map_text(metadata, "namespace")) &&
            matches(generated[i].name, map_text(metadata, "name")) &&
            (!generated[i].field ||
             text_is(value_text(map_dig(object, generated[i].field)), generated[i].value)))
            return generated[i].field ? "Helm's record of a release" : "Kubernetes makes it";
    if (!group.size && text_is(kind, "ServiceAccount") && is_untouched_default_account(object))
        return "every namespace gets one";
    if (!group.size && text_is(kind, "Endpoints") && is_kept_by_endpoints_controller(metadata))
        return "the endpoints controller keeps it";
    /* An operator that takes over a Secret rewrites it, and git is then meant to lose it. */
    bool is_owned = ownership_has_controller(object) &&
                    (manifest_is_core(object, "Secret") || !adoption_followed_deploy(object));
    return is_owned ? "a controller is its owner" : NULL;
}

Text excuse_sole_controller(const Canon *live) {
    const Value *entries = live->managed_fields;
    const Text nobody = text_of("");
    /* Most objects have a deploy tool's name on them, and then no field set need be parsed. */
    for (size_t i = 0; i < list_count(entries); i++)
        if (deployer_named(map_text(entries->items[i], "manager")))
            return nobody;
    const Manager *managers = roles_read(live->arena, entries);
    const Manager *author = NULL;
    for (const Manager *each = managers; each < managers + list_count(entries); each++) {
        bool is_controller =
            each->role == ROLE_CONTROLLER ||
            (each->basis == BASIS_NONE && rules_would_name_controller(live, each->name));
        if (!is_controller || manager_owns_annotation(each, STAMP_ANNOTATION))
            return nobody;
        author = author || each->through_subresource ? author : each;
    }
    if (!author || (author->basis == BASIS_NAME && privilege_touches(&live->root)))
        return nobody;
    return author->name;
}
