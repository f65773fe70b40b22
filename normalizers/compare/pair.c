#include "normalizers/compare/pair.h"

#include "normalizers/canon/list.h"
#include "normalizers/canon/ownership.h"
#include "normalizers/compare/application.h"
#include "normalizers/compare/evidence.h"
#include "normalizers/compare/ignored.h"
#include "normalizers/compare/opaque.h"
#include "normalizers/rules/rules.h"
#include "normalizers/secrets/derived.h"

static Note *add_note(PairForms *forms, NoteKind kind, const Site *site) {
    Report *report = forms->inspector->report;
    Note *note = &VECTOR_PUSH(report->notes);
    *note = (Note){.subject = *forms->subject,
                   .kind = kind,
                   .path = describe_path(&report->arena, &forms->pair, site, NULL)};
    return note;
}

static void note_excuse(void *context, const Site *site, const Manager *manager,
                        const char *reason) {
    PairForms *forms = context;
    Note *note = add_note(forms, NOTE_EXCUSED, site);
    note->manager =
        arena_text(&forms->inspector->report->arena, manager ? manager->name : text_of(""));
    note->detail = text_of(reason);
}

static void note_rule_excuse(void *context, const Site *site, const char *author,
                             const char *reason) {
    note_excuse(context, site, &(Manager){.name = text_of(author)}, reason);
}

static void note_not_compared(void *context, NoteKind kind, const Site *site) {
    add_note(context, kind, site);
}

/* A file that was exported from a cluster looks live in every revision. Only managedFields can then
 * tell what the cluster added, and not if both sides have them from the very same export. */
static bool is_from_cluster(const Canon *live, const Canon *desired) {
    static const char version[] = "metadata.resourceVersion";
    if (!desired->live)
        return live->live;
    bool is_same_export =
        list_count(desired->managed_fields) &&
        value_equal(map_dig(desired->root.value, version), map_dig(live->root.value, version));
    return live->live && list_count(live->managed_fields) && !is_same_export;
}

/* Both sides are judged by the same CRDs. An object that moved between applications has a claim to
 * neither's. */
static void choose_policies(PairForms *forms, const Profile *profile) {
    const ObjectRecord *desired = forms->inspection->baseline;
    const ObjectRecord *live = forms->inspection->candidate;
    const Policy *base = &forms->inspector->policy;
    forms->desired_policy = record_policy(desired, base);
    forms->live_policy = record_policy(live, base);
    Policy *both[] = {&forms->desired_policy, &forms->live_policy};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        both[i]->profile = profile;
        both[i]->rules = forms->inspection->rules;
        both[i]->crds = live->is_live || live->crds == desired->crds ? desired->crds : base->crds;
    }
    /* With the sides the wrong way round, the first one is normalized as it would be alone. */
    if (!live->is_live && profile->excuses)
        forms->desired_policy.profile = profile_get(PROFILE_COMPARE);
    if (live->namespace.size)
        forms->desired_policy.namespace = live->namespace.data;
}

static void open_both(PairForms *forms) {
    Inspector *inspector = forms->inspector;
    const ObjectRecord *desired = forms->inspection->baseline;
    const ObjectRecord *live = forms->inspection->candidate;
    record_open(desired, &forms->desired, &forms->desired_policy, &inspector->scratch,
                inspector->error);
    record_open(live, &forms->live, &forms->live_policy, &inspector->scratch, inspector->error);
    forms->desired.records_dropped = forms->live.records_dropped = true;
    if (live->is_live) {
        forms->desired.other = &forms->live;
        forms->live.other = &forms->desired;
        forms->desired.is_desired = true;
    }
    SideId first = inspector->report->against_live ? SIDE_TO : SIDE_FROM;
    forms->pair = (Pair){.show_secrets = inspector->comparison->show_secrets};
    forms->pair.declaration = record_declaration(first == SIDE_TO ? desired : live);
    forms->pair.sides[first] = &forms->desired;
    forms->pair.sides[!first] = &forms->live;
    forms->pair.secrets[first] = record_secrets(desired);
    forms->pair.secrets[!first] = record_secrets(live);
    /* The server discards the namespace of a cluster-scoped object. */
    if (record_shows_cluster_scope(live)) {
        canon_remove_namespace(&forms->desired, "the live object has none");
        forms->desired_policy.namespace = NULL;
    }
}

/* A copy of the live object with its owners marked, or NULL if no person can be among them. Git's
 * values may be ciphertext, so they do not show who deployed it. */
static const Canon *find_owners(const PairForms *forms) {
    if (!roles_may_include_person(forms->live.managed_fields))
        return NULL;
    Canon *owners = ARENA_NEW(forms->live.arena, Canon);
    *owners = forms->live;
    owners->root.value = value_copy(owners->arena, owners->root.value);
    owners->other = NULL;
    ownership_mark(owners);
    return owners;
}

/* Allows for what happens to a manifest between git and the cluster. */
static bool allow_for_deploy_tool(PairForms *forms) {
    const Origin *origin = forms->inspection->baseline->file->origin;
    Value *desired = forms->desired.root.value;
    OpaquePair opaque = {&forms->inspector->scratch,
                         &forms->desired.root,
                         &forms->live.root,
                         forms->subject ? note_not_compared : NULL,
                         forms,
                         find_owners(forms)};
    const Value **secrets = &forms->pair.secrets[forms->pair.sides[SIDE_TO] == &forms->desired];
    *secrets = derived_with_plaintexts(opaque.arena, *secrets, desired, forms->live.root.value);
    if (forms->inspector->policy.profile->excuses && !deployers_keep_ciphertext(desired))
        opaque_adopt_encrypted(&opaque);
    if (forms->inspector->policy.profile->excuses &&
        application_upkeep(origin, desired) == UPKEEP_OWN_FIELDS)
        forms->live.sharing_manager = deployer_of(origin->declaration)->applier;
    if (!map_get(forms->live.root.value, "sops"))
        opaque_drop_sops_metadata(desired);
    opaque_adopt_random(&opaque, origin ? origin->random_paths : NULL);
    application_drop_tracking(origin, forms->inspection->rules, desired, forms->live.root.value);
    if (!flux_rules_for(origin, &forms->desired, forms->inspection->rules, &forms->flux_rules))
        return false;
    if (forms->flux_rules)
        forms->desired_policy.rules = forms->live_policy.rules = forms->flux_rules;
    return true;
}

/* The server records no owner for an autoscaler's first scale after a server-side apply. At zero,
 * most autoscalers stand still, so someone else has stopped the workload. */
static void excuse_autoscaled(PairForms *forms) {
    Canon *live = &forms->live;
    Scaling scaling = forms->inspection->candidate->scaled_by;
    Site spec = site_get(&live->root, "spec");
    Site replicas = site_get(&spec, "replicas");
    if (scaling == SCALING_NONE || !replicas.value || ownership_holder(&replicas) ||
        (value_is_zero(replicas.value) && scaling != SCALING_TO_ZERO) ||
        value_equal(replicas.value, site_default(live->arena, &replicas)) ||
        value_is_set(map_dig(forms->desired.root.value, "spec.replicas")) ||
        value_is_set(map_dig(canon_parse_last_applied(live), "spec.replicas")))
        return;
    if (forms->subject)
        note_excuse(forms, &replicas, NULL, "an autoscaler scales it");
    canon_remove(live, &replicas, "an autoscaler scales it");
}

static bool prepare_both(PairForms *forms) {
    Ignored ignored[2] = {0};
    Canon *both[] = {&forms->desired, &forms->live};
    bool lists_ignored = forms->subject && forms->inspector->comparison->lists_ignored;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(both); i++) {
        both[i]->shows_secrets = forms->pair.show_secrets;
        const Value *own = forms->pair.secrets[both[i] == forms->pair.sides[SIDE_TO]];
        both[i]->secrets = own ? own : forms->pair.secrets[SIDE_TO];
        if (lists_ignored)
            ignored_listen(&ignored[i], both[i]);
        ok = canon_prepare(both[i]);
        both[i]->listener = NULL;
    }
    if (lists_ignored)
        ignored_report(ignored, *forms->subject, forms->inspector->report);
    ignored_free(&ignored[0]);
    ignored_free(&ignored[1]);
    return ok;
}

bool pair_forms_make(PairForms *forms, const Profile *profile) {
    const Inspector *inspector = forms->inspector;
    Canon *desired = &forms->desired;
    Canon *live = &forms->live;
    ExcuseListener *listener = forms->subject ? note_excuse : NULL;
    choose_policies(forms, profile);
    open_both(forms);
    if (live->live && inspector->comparison->profile != PROFILE_SERVER_PAIR &&
        !allow_for_deploy_tool(forms))
        return false;
    bool from_cluster = is_from_cluster(live, desired);
    live->may_be_export = !from_cluster;
    desired->may_be_export = live->live && (!from_cluster || !list_count(desired->managed_fields));
    bool excuses = from_cluster && inspector->policy.profile->excuses;
    bool excuses_nulls = excuses && excuse_may_find_nulls(desired);
    if (excuses && !(inspector->policy.skipped & policy_bit(&unsent_nulls_normalizer)))
        unsent_nulls_restore(live, desired->root.value);
    if (!prepare_both(forms))
        return false;
    if (live->live)
        ownership_mark(live);
    if (from_cluster)
        excuse_trusted(live, desired, listener, forms);
    if (excuses)
        rules_excuse(live, desired, listener ? note_rule_excuse : NULL, forms);
    if (excuses)
        evidence_discount_write_backs(live);
    if (excuses)
        excuse_autoscaled(forms);
    if (excuses_nulls)
        excuse_nulls(live, desired);
    if (!canon_reduce(desired) || !canon_reduce(live))
        return false;
    if (!excuses)
        return true;
    return excuse_values(live, desired, listener, forms) &&
           evidence_excuse(live, desired, listener, forms);
}

void pair_forms_free(PairForms *forms) {
    rules_free(forms->flux_rules);
}
