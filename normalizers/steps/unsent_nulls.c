/* A client-side `kubectl apply` leaves null fields out of what it sends. Where a null would have
 * been stored, the live object then lacks something that no sync will ever add. The last-applied
 * annotation still has those nulls, so they are put back. */
#include "normalizers/canon/crds.h"
#include "normalizers/canon/helm_values.h"
#include "normalizers/canon/list.h"

#define REASON "last applied as null, which kubectl does not send"

/* One place in the last-applied manifest, and in the manifest that is wanted now. */
typedef struct {
    const Value *applied, *wanted;
} Manifests;

static Manifests member_of(Manifests manifests, Text key) {
    return (Manifests){map_find(manifests.applied, key), map_find(manifests.wanted, key)};
}

static bool both_are_null(Manifests manifests) {
    return value_is(manifests.applied, VALUE_NULL) && value_is(manifests.wanted, VALUE_NULL);
}

static bool is_builtin_map(const Site *site) {
    return site_is(site, SCHEMA_MAP) && !site_schema(site)->custom;
}

bool null_would_be_stored(const Site *site) {
    bool becomes_default = site_is(site->parent, SCHEMA_MAP) && site->field->default_value;
    return site_is_inside_free_data(site) || is_builtin_map(site->parent) ||
           site_has_flag(site, NULLABLE) || becomes_default;
}

/* A built-in map that held nothing but nulls is not stored at all. */
static void restore_map(Canon *canon, const Site *site, Manifests manifests) {
    Value *nulls = value_new(canon->arena, VALUE_MAP);
    for (size_t i = 0; i < map_count(manifests.applied); i++) {
        Text key = manifests.applied->members[i].key;
        if (both_are_null(member_of(manifests, key)))
            map_put(canon->arena, nulls, key, value_new(canon->arena, VALUE_NULL));
    }
    if (nulls->count)
        canon_set(canon, site, nulls, REASON);
}

static Text stored_under(const Canon *canon, const Site *parent, Text key) {
    bool is_folded = !parent->parent && text_is(key, "stringData") && canon_is(canon, "", "Secret");
    return is_folded ? text_of("data") : key;
}

static void restore(Canon *canon, const Site *site, Manifests manifests);

/* What is missing below the root is gathered and merged in once, since there may be thousands. */
static void restore_members(Canon *canon, const Site *site, Manifests manifests) {
    Site missing = *site;
    missing.value = &(Value){.type = VALUE_MAP, .marks = site->value->marks};
    for (size_t i = 0; i < map_count(manifests.applied); i++) {
        Text key = manifests.applied->members[i].key;
        Site member = site_member(site, stored_under(canon, site, key));
        if (!member.value && site->parent)
            member.parent = &missing;
        restore(canon, &member, member_of(manifests, key));
    }
    map_merge(canon->arena, site->value, missing.value);
}

static void restore(Canon *canon, const Site *site, Manifests manifests) {
    if (!site->value) {
        /* A null that never reached Helm leaves the chart's default in force, which is drift. */
        if (both_are_null(manifests) && null_would_be_stored(site) && helm_values_hold(site))
            canon_note_correction(canon, LACKED_BY_0_1_0);
        else if (both_are_null(manifests) && null_would_be_stored(site))
            canon_set(canon, site, value_new(canon->arena, VALUE_NULL), REASON);
        else if (is_builtin_map(site))
            restore_map(canon, site, manifests);
        return;
    }
    if (site->value->type == VALUE_MAP)
        restore_members(canon, site, manifests);
    for (size_t i = 0; i < list_count(site->value) && i < list_count(manifests.applied) &&
                       i < list_count(manifests.wanted);
         i++) {
        Site item = site_item(site, i);
        restore(canon, &item, (Manifests){manifests.applied->items[i], manifests.wanted->items[i]});
    }
}

/* Parsing is the cost here. CRDs are large, and generators leave nulls in most of them that mean
 * nothing. */
static bool may_hold_nulls(const Canon *live, Text json) {
    static const char *const generated[] = {"\"conditions\"", "\"creationTimestamp\"",
                                            "\"storedVersions\""};
    static const char null[] = ":null";
    if (!crds_is_definition(live->root.value))
        return text_contains(json, null);
    const char *found = NULL;
    while (json.size && (found = memmem(json.data, json.size, null, strlen(null)))) {
        Text before = {json.data, (size_t)(found - json.data)};
        bool is_generated = false;
        for (size_t i = 0; i < COUNT_OF(generated); i++)
            is_generated |= text_ends(before, generated[i]);
        if (!is_generated)
            return true;
        json = text_from(json, before.size + strlen(null));
    }
    return false;
}

void unsent_nulls_restore(Canon *live, const Value *wanted) {
    if (!live->live || !may_hold_nulls(live, value_text(live->last_applied)))
        return;
    const Value *applied = canon_parse_last_applied(live);
    Manifests manifests = {applied, wanted ? wanted : applied};
    restore(live, &live->root, manifests);
}

static void restore_from_annotation(Canon *canon) {
    unsent_nulls_restore(canon, NULL);
}

const Normalizer unsent_nulls_normalizer = {
    .name = "unsent-nulls",
    .summary = "gives a live object back the nulls that a client-side apply left out",
    .prepare = restore_from_annotation,
};
