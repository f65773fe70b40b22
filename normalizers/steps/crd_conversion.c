/* Rewrites an apiextensions.k8s.io/v1beta1 CRD as v1, the way a server that had both did. */
#include "normalizers/canon/list.h"

#define MOVED "v1 has it in another place"
#define DEFAULTED "the default of v1beta1"

static Value *string(Canon *canon, const char *text) {
    return value_new_string(canon->arena, text_of(text));
}

/* In v1beta1 an empty list is no list. */
static bool is_given(const Value *value) {
    return value_is_set(value) && !(value_is(value, VALUE_LIST) && value->count == 0);
}

static void rename_member(Canon *canon, const Site *parent, const char *from, const char *to) {
    Site old = site_get(parent, from);
    Site new = site_get(parent, to);
    if (!old.value || new.value)
        return;
    canon_set(canon, &new, value_copy(canon->arena, old.value), "its name in v1");
    canon_remove(canon, &old, "v1 has another name for it");
}

static void list_versions(Canon *canon, const Site *spec) {
    Arena *arena = canon->arena;
    Site single = site_get(spec, "version");
    Site versions = site_get(spec, "versions");
    Text name = value_text(single.value);
    if (name.size && !is_given(versions.value)) {
        Value *version = value_new(arena, VALUE_MAP);
        map_put_text(arena, version, "name", name);
        map_put(arena, version, text_of("served"), value_new_bool(arena, true));
        map_put(arena, version, text_of("storage"), value_new_bool(arena, true));
        Value *list = value_new(arena, VALUE_LIST);
        list_append(arena, list, version);
        canon_set(canon, &versions, list, "made from the single version");
    }
    const Value *listed = map_get(spec->value, "versions");
    if (!name.size || (list_count(listed) && text_equal(name, map_text(listed->items[0], "name"))))
        canon_remove(canon, &single, "the first of versions");
}

/* The server refuses a setting that is given both for all versions and for one, so that stays. */
static void hand_to_versions(Canon *canon, const Site *spec, const char *from, const char *to) {
    Site shared = site_get(spec, from);
    Site versions = site_get(spec, "versions");
    bool has_moved = list_count(versions.value) > 0;
    for (size_t i = 0; is_given(shared.value) && i < list_count(versions.value); i++) {
        Site version = site_item(&versions, i);
        Site own = site_get(&version, to);
        if (is_given(own.value) || !value_is(version.value, VALUE_MAP))
            has_moved = false;
        else
            canon_set(canon, &own, value_copy(canon->arena, shared.value), "was given for all");
    }
    if (has_moved)
        canon_remove(canon, &shared, MOVED);
}

static void rename_column_paths(Canon *canon, const Site *spec) {
    Site versions = site_get(spec, "versions");
    for (size_t i = 0; i < list_count(versions.value); i++) {
        Site version = site_item(&versions, i);
        Site columns = site_get(&version, "additionalPrinterColumns");
        for (size_t j = 0; j < list_count(columns.value); j++) {
            Site column = site_item(&columns, j);
            rename_member(canon, &column, "JSONPath", "jsonPath");
        }
    }
}

static void gather_webhook(Canon *canon, const Site *spec) {
    Arena *arena = canon->arena;
    Site conversion = site_get(spec, "conversion");
    Site client = site_get(&conversion, "webhookClientConfig");
    Site reviews = site_get(&conversion, "conversionReviewVersions");
    Site target = site_get(&conversion, "webhook");
    if (!value_is_set(client.value) || target.value)
        return;
    Value *accepted = value_new(arena, VALUE_LIST);
    list_append(arena, accepted, string(canon, "v1beta1"));
    Value *webhook = value_new(arena, VALUE_MAP);
    map_put(arena, webhook, text_of("clientConfig"), value_copy(arena, client.value));
    map_put(arena, webhook, reviews.key,
            is_given(reviews.value) ? value_copy(arena, reviews.value) : accepted);
    canon_set(canon, &target, webhook, "gathers the webhook's settings");
    canon_remove(canon, &client, MOVED);
    canon_remove(canon, &reviews, MOVED);
}

static void write_out_defaults(Canon *canon, const Site *spec) {
    Site scope = site_get(spec, "scope");
    if (!value_is_set(scope.value) || value_is_zero(scope.value))
        canon_set(canon, &scope, string(canon, "Namespaced"), DEFAULTED);
    Site preserve = site_get(spec, "preserveUnknownFields");
    if (!value_is_set(preserve.value))
        canon_set(canon, &preserve, value_new_bool(canon->arena, true), DEFAULTED);
}

static void convert_crd(Canon *canon) {
    if (!canon_is(canon, "apiextensions.k8s.io", "CustomResourceDefinition") ||
        !text_is(canon->version, "v1beta1"))
        return;
    Site spec = site_get(&canon->root, "spec");
    if (!value_is(spec.value, VALUE_MAP))
        return;
    list_versions(canon, &spec);
    hand_to_versions(canon, &spec, "validation", "schema");
    hand_to_versions(canon, &spec, "subresources", "subresources");
    hand_to_versions(canon, &spec, "additionalPrinterColumns", "additionalPrinterColumns");
    rename_column_paths(canon, &spec);
    gather_webhook(canon, &spec);
    write_out_defaults(canon, &spec);

    Site api_version = site_get(&canon->root, "apiVersion");
    canon_set(canon, &api_version, string(canon, "apiextensions.k8s.io/v1"), "converted");
    canon_identify(canon);
}

const Normalizer crd_conversion_normalizer = {
    .name = "crd-conversion",
    .summary = "converts a v1beta1 CustomResourceDefinition to v1",
    .prepare = convert_crd,
};
