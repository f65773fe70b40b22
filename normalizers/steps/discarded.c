/* Values that the server accepts and then throws away or overwrites, whatever they are. What it
 * discards only while a feature gate is off is not among them. */
#include "normalizers/canon/list.h"

static void discard(Canon *canon, const Site *parent, const char *key, const char *reason) {
    Site site = site_get(parent, key);
    canon_remove(canon, &site, reason);
}

static void discard_in_service(Canon *canon, const Site *spec) {
    Text affinity = map_text(spec->value, "sessionAffinity");
    if (affinity.size == 0 || text_is(affinity, "None"))
        discard(canon, spec, "sessionAffinityConfig", "not stored without session affinity");
    if (text_is(map_text(spec->value, "type"), "ExternalName"))
        discard(canon, spec, "internalTrafficPolicy", "not stored for an ExternalName");
}

static void discard_in_claim_templates(Canon *canon, const Site *spec) {
    Site templates = site_get(spec, "volumeClaimTemplates");
    for (size_t i = 0; i < list_count(templates.value); i++) {
        Site template = site_item(&templates, i);
        discard(canon, &template, "apiVersion", "the server overwrites it");
        discard(canon, &template, "kind", "the server overwrites it");
    }
}

static void discard_in_secret_references(Canon *canon) {
    Site secrets = site_get(&canon->root, "secrets");
    for (size_t i = 0; i < list_count(secrets.value); i++) {
        Site reference = site_item(&secrets, i);
        for (size_t j = 0; j < map_count(reference.value); j++) {
            Site member = site_child(&reference, j);
            if (member.field && !text_is(member.key, "name"))
                canon_drop(canon, &member, "the server stores only the Secret's name");
        }
        canon_sweep(canon, &reference);
    }
}

static void discard_in_endpoints(Canon *canon) {
    Site endpoints = site_get(&canon->root, "endpoints");
    for (size_t i = 0; i < list_count(endpoints.value); i++) {
        Site endpoint = site_item(&endpoints, i);
        discard(canon, &endpoint, "deprecatedTopology", "v1 ignores writes to it");
    }
}

static bool is_claim_or_snapshot(const Value *source) {
    Text group = map_text(source, "apiGroup");
    Text kind = map_text(source, "kind");
    if (group.size == 0)
        return text_is(kind, "PersistentVolumeClaim");
    return text_is(group, "snapshot.storage.k8s.io") && text_is(kind, "VolumeSnapshot");
}

static void discard_in_claim(Canon *canon, const Site *spec) {
    const Value *source = map_get(spec->value, "dataSource");
    if (value_is(source, VALUE_MAP) && !is_claim_or_snapshot(source) &&
        !value_is_set(map_get(spec->value, "dataSourceRef")))
        discard(canon, spec, "dataSource", "the server ignores this kind, save in dataSourceRef");
}

static void discard_by_kind(Canon *canon) {
    if (!canon->builtin)
        return;
    Site spec = site_get(&canon->root, "spec");
    if (canon_is(canon, "", "Service"))
        discard_in_service(canon, &spec);
    else if (canon_is(canon, "apps", "StatefulSet"))
        discard_in_claim_templates(canon, &spec);
    else if (canon_is(canon, "", "ServiceAccount"))
        discard_in_secret_references(canon);
    else if (canon_is(canon, "", "PersistentVolumeClaim"))
        discard_in_claim(canon, &spec);
    else if (canon_is(canon, "discovery.k8s.io", "EndpointSlice") && text_is(canon->version, "v1"))
        discard_in_endpoints(canon);
    else if (canon_is(canon, "", "Node"))
        discard(canon, &spec, "configSource", "its feature has been removed");
}

const Normalizer discarded_normalizer = {
    .name = "discarded",
    .summary = "drops what the server accepts but never stores",
    .prepare = discard_by_kind,
};
