/* Runs the normalizers over one object. */
#include "normalizers/canon/canon.h"

#include "normalizers/canon/crds.h"
#include "normalizers/canon/helm_values.h"
#include "normalizers/canon/normalizer.h"
#include "normalizers/canon/ownership.h"
#include "normalizers/rules/rules.h"
#include "normalizers/secrets/conceal.h"
#include "src/read/json.h"
#include "src/read/manifest.h"

static bool runs(const Policy *policy, size_t index) {
    return !(policy->skipped >> index & 1U) && profile_runs(policy->profile, normalizers[index]);
}

static size_t index_of(const Normalizer *normalizer) {
    size_t index = 0;
    while (normalizers[index] != normalizer)
        index++;
    return index;
}

uint64_t policy_bit(const Normalizer *normalizer) {
    return UINT64_C(1) << index_of(normalizer);
}

bool policy_runs(const Policy *policy, const Normalizer *normalizer) {
    return runs(policy, index_of(normalizer));
}

void canon_identify(Canon *canon) {
    Text api_version = map_text(canon->root.value, "apiVersion");
    canon->group = manifest_group(api_version);
    canon->version = text_from(api_version, canon->group.size ? canon->group.size + 1 : 0);
    canon->kind = map_text(canon->root.value, "kind");
    canon->root.edition = policy_edition(canon->policy);
    canon->known = policy_builtin_kind(canon->policy, api_version, canon->kind);
    canon->builtin = canon->known != NULL;
    if (!canon->builtin)
        canon->known = crds_find(canon->policy->crds, api_version, canon->kind);
    canon->stand_in = canon->known ? NULL : rules_stand_in(canon);
    canon->root.field = canon_kind(canon) ? &canon_kind(canon)->root : crds_unknown_object();
    if (!canon->builtin && canon->known && crds_conflict(canon->known)) {
        fail_at(canon->error, canon->location, "%s", crds_conflict(canon->known));
        canon->failed = true;
    }
}

static const Normalizer **list_visitors(const Policy *policy, Arena *arena) {
    size_t count = 0;
    while (normalizers[count])
        count++;
    const Normalizer **visitors = arena_array(arena, count + 1, sizeof(const Normalizer *));
    for (size_t i = 0, kept = 0; i < count; i++)
        if (normalizers[i]->visit && runs(policy, i))
            visitors[kept++] = normalizers[i];
    return visitors;
}

void canon_open(Canon *canon, const Policy *policy, Arena *arena, Value *object, Location location,
                Error *error) {
    const Value *metadata = map_get(object, "metadata");
    *canon = (Canon){
        .policy = policy,
        .arena = arena,
        .root = {.value = object},
        .location = location,
        .error = error,
        .live = manifest_is_live(object),
        .managed_fields = map_get(metadata, "managedFields"),
        .last_applied = map_get(map_get(metadata, "annotations"), LAST_APPLIED),
        .visitors = list_visitors(policy, arena),
    };
    conceal_mark_bare_keys(object);
    canon_identify(canon);
}

void canon_visit(Canon *canon, const Site *site) {
    for (const Normalizer **next = canon->visitors; *next; next++) {
        canon->author = (*next)->name;
        (*next)->visit(canon, site);
        if (site->value->marks & MARK_GONE)
            return;
    }
    if (site_count(site))
        canon_sweep(canon, site);
}

static bool is_free_form(Canon *canon, const Site *site) {
    if (site_is(site, SCHEMA_FREE))
        return true;
    if (canon->builtin || !helm_values_are_at(site))
        return false;
    if (value_holds_empty(site->value, VALUE_NULL) || value_holds_empty(site->value, VALUE_LIST))
        canon_note_correction(canon, LACKED_BY_0_1_0);
    return true;
}

void canon_walk(Canon *canon, const Site *site) {
    if (site->value->marks & MARK_KEEP)
        return;
    bool lost_any = false;
    for (size_t i = 0, count = is_free_form(canon, site) ? 0 : site_count(site); i < count; i++) {
        Site child = site_child(site, i);
        if (!site_is_inside_free_data(&child))
            canon_walk(canon, &child);
        lost_any |= (child.value->marks & MARK_GONE) != 0;
    }
    if (lost_any)
        canon_sweep(canon, site);
    canon_visit(canon, site);
}

static bool run_stage(Canon *canon, bool finishing) {
    for (size_t i = 0; normalizers[i] && !canon->failed; i++) {
        void (*hook)(Canon *) = finishing ? normalizers[i]->finish : normalizers[i]->prepare;
        if (hook && runs(canon->policy, i)) {
            canon->author = normalizers[i]->name;
            hook(canon);
        }
    }
    return !canon->failed;
}

bool canon_prepare(Canon *canon) {
    return run_stage(canon, false);
}

bool canon_reduce(Canon *canon) {
    canon_walk(canon, &canon->root);
    return run_stage(canon, true);
}

bool canon_normalize(Canon *canon) {
    return canon_prepare(canon) && canon_reduce(canon);
}

bool canon_is(const Canon *canon, const char *group, const char *kind) {
    /* Most calls fail, and the first byte shows that without measuring the name. */
    return canon->kind.size && *canon->kind.data == *kind && text_is(canon->kind, kind) &&
           text_is(canon->group, group);
}

Text canon_name(const Canon *canon) {
    return manifest_name(canon->root.value);
}

Text canon_namespace(const Canon *canon) {
    return manifest_namespace(canon->root.value);
}

Value *canon_parse_last_applied(const Canon *canon) {
    Error unused;
    Parse parse = {.arena = canon->arena, .error = &unused, .filter = {.prescans = true}};
    Text text = text_trim(value_text(canon->last_applied));
    return text.size ? json_parse(&parse, text, canon->location, NULL) : NULL;
}

bool canon_normalize_last_applied(const Canon *live, Canon *applied, Error *error) {
    Value *manifest = canon_parse_last_applied(live);
    if (!manifest || !manifest_check(manifest, live->location, error))
        return false;
    canon_open(applied, live->policy, live->arena, manifest, live->location, error);
    applied->live = true; /* it has what the deploy tool added too, such as tracking annotations */
    applied->records_dropped = live->records_dropped;
    return canon_normalize(applied);
}
