#include "normalizers/compare/inspect.h"

#include "normalizers/canon/ownership.h"
#include "normalizers/compare/application.h"
#include "normalizers/compare/opaque.h"
#include "normalizers/compare/pair.h"
#include "normalizers/compare/revisions.h"
#include "normalizers/secrets/substituted.h"
#include "src/base/table.h"
#include "src/value/pack.h"

#include <stdlib.h>

typedef struct {
    Inspector *inspector;
    const Inspection *inspection;
    Subject subject;
    PairForms forms;
    VECTOR(Change) changes;
    Table changed_paths;
} PairDiff;

static bool compare_forms(PairDiff *diff, const Profile *profile, const Subject *subject,
                          DifferenceListener *listener) {
    pair_forms_free(&diff->forms);
    diff->forms = (PairForms){
        .inspector = diff->inspector, .inspection = diff->inspection, .subject = subject};
    if (!pair_forms_make(&diff->forms, profile))
        return false;
    const Pair *pair = &diff->forms.pair;
    tree_diff(&diff->inspector->scratch, &pair->sides[SIDE_FROM]->root, &pair->sides[SIDE_TO]->root,
              listener, diff);
    return true;
}

static bool has_manager(const Canon *live, Role role, Text name) {
    for (const Manager *each = live->managers; each != END_OF(live->managers, live->manager_count);
         each++)
        if (each->role == role && !manager_is_editor(each) && !each->through_subresource &&
            (!name.size || text_equal(each->name, name)))
            return true;
    return false;
}

/* No evidence tells these from an edit by hand, so the user has to. */
static void suggest_rules(Report *report, const Canon *live, const Change *change) {
    const Shown *wanted = &change->sides[SIDE_TO];
    if (change->manager.size && (wanted->is_default || !shows_something(wanted)) &&
        has_manager(live, ROLE_PERSON, change->manager))
        report_hint(report, "an unknown manager counts as a person; if it is an operator, name it "
                            "under `controllers` in a rule");
    if (!live->builtin && !shows_something(&change->sides[SIDE_FROM]) && wanted->value &&
        !wanted->is_default && value_is_zero(wanted->value) &&
        has_manager(live, ROLE_CONTROLLER, text_of("")))
        report_hint(report, "an operator may drop false, 0 or \"\" as it writes an object back; if "
                            "this one does, list the field under `omitted` in a rule");
}

static void give_hints(const PairDiff *diff, const Change *change) {
    Report *report = diff->inspector->report;
    const Canon *live = &diff->forms.live;
    const Shown *wanted = &change->sides[SIDE_TO];
    if (report->against_live && live->live && !live->manager_count &&
        diff->inspector->policy.profile->excuses &&
        (wanted->is_default || !shows_something(wanted)))
        report_hint(report, "a controller may have set what only live has; to tell, fetch it with "
                            "kubectl get --show-managed-fields");
    if (report->against_live && diff->inspector->policy.profile->excuses)
        suggest_rules(report, live, change);
    if (change->origin && wanted->is_default && text_is(change->path, ".spec.replicas"))
        report_hint(report, "scaling may leave no owner on record; if an autoscaler sets "
                            ".spec.replicas, ignore it with a rule");
    if (!canon_kind(live) && !report_is_of_revisions(report) &&
        diff->inspector->comparison->profile != PROFILE_SERVER_PAIR)
        report_hint(report, "a custom resource was compared without its schema, so a default may "
                            "show as drift; pass its CRD with --crds");
}

/* Nothing records the commit from which Flux built such a chart. A value that someone else wrote
 * cannot have come from an older build. */
static void suspect_older_chart(Report *report, const Origin *origin, const Drift *drift) {
    if (!origin || !origin->may_run_older_chart)
        return;
    bool fits = !drift->change_count;
    for (const Change *each = drift->changes; each != END_OF(drift->changes, drift->change_count);
         each++)
        fits |= !each->manager.size ||
                deployer_named(each->manager) == deployer_of(origin->declaration);
    if (fits)
        report_hint(report,
                    "%s may run an older chart, since Flux takes no edit of a chart until its "
                    "version changes; raise the version, or set reconcileStrategy: Revision",
                    describe_origin(&report->arena, origin).application.data);
}

/* Beside an autoscaler, no number is another thing than the default one. */
static void show_unset_replicas(Change *change) {
    Shown *sides = change->sides;
    if (text_is(change->path, ".spec.replicas") && value_equal(sides[0].value, sides[1].value))
        sides[sides[0].is_default ? 0 : 1] = (Shown){0};
}

static void record_change(void *context, const Difference *difference) {
    PairDiff *diff = context;
    Report *report = diff->inspector->report;
    if (report_is_of_revisions(report) && opaque_is_sops_bookkeeping(difference->a))
        return;
    Change change = describe_change(&report->arena, &diff->forms.pair, difference);
    if (diff->inspector->policy.keeps_replicas)
        show_unset_replicas(&change);
    VECTOR_PUSH(diff->changes) = change;
    table_put(&diff->changed_paths, change.path, diff);
    give_hints(diff, &change);
}

/* A default can follow from another field, as imagePullPolicy does from the image. When that field
 * changes, the same value may be the default on one side only. */
static bool only_spells_default(const Change *change) {
    const Shown *from = &change->sides[SIDE_FROM];
    const Shown *to = &change->sides[SIDE_TO];
    return from->is_computed != to->is_computed && !from->is_masked && !to->is_masked &&
           value_equal(from->value, to->value);
}

/* They stay if no other change explains them. */
static void remove_spelled_defaults(PairDiff *diff) {
    size_t kept = 0;
    for (size_t i = 0; i < diff->changes.count; i++)
        if (!only_spells_default(&diff->changes.items[i]))
            diff->changes.items[kept++] = diff->changes.items[i];
    if (kept)
        diff->changes.count = kept;
}

static void record_drift(PairDiff *diff) {
    Report *report = diff->inspector->report;
    const Pair *pair = &diff->forms.pair;
    size_t count = diff->changes.count;
    Change *changes = arena_array(&report->arena, count, sizeof(Change));
    Drift drift = {.subject = diff->subject, .changes = changes, .change_count = count};
    memcpy(changes, diff->changes.items, count * sizeof(Change));
    bool versions_differ = false;
    for (size_t i = 0; i < count; i++)
        versions_differ |= text_is(changes[i].path, ".apiVersion") &&
                           !changes[i].sides[SIDE_TO].is_hidden &&
                           !changes[i].sides[SIDE_TO].is_masked;
    for (SideId side = 0; versions_differ && side < SIDE_COUNT; side++)
        drift.api_versions[side] =
            arena_text(&report->arena, map_text(pair->sides[side]->root.value, "apiVersion"));
    if (diff->inspector->comparison->wants_text)
        drift.patch = describe_patch(report, pair);
    if (diff->inspector->comparison->keeps_desired) {
        drift.desired = value_unpack(&report->arena, diff->inspection->baseline->packed.data);
        drift.origin = diff->inspection->baseline->file->origin;
    }
    VECTOR_PUSH(report->drifts) = drift;
}

/* A person who owns the live `[]`, or the atomic value that git has one in, may have meant it. */
static bool is_emptied_by_hand(const Canon *live, const Site *site) {
    return manager_is(ownership_manager(live, ownership_holder(site)), ROLE_PERSON);
}

static void note_empty_list(void *context, const Difference *difference) {
    PairDiff *diff = context;
    Report *report = diff->inspector->report;
    SideId side = difference->a->value ? SIDE_FROM : SIDE_TO;
    const Site *site = side == SIDE_FROM ? difference->a : difference->b;
    if ((difference->a->value && difference->b->value) || !value_is(site->value, VALUE_LIST) ||
        site->value->count)
        return;
    Text path = describe_path(&report->arena, &diff->forms.pair, site, NULL);
    if (table_get(&diff->changed_paths, path))
        return;
    if (diff->inspector->policy.profile->excuses &&
        is_emptied_by_hand(&diff->forms.live, difference->a))
        record_change(diff, difference);
    else
        VECTOR_PUSH(report->notes) =
            (Note){.subject = diff->subject, .kind = NOTE_EMPTY_LIST, .path = path, .side = side};
}

static const Value *random_paths(const ObjectRecord *record) {
    return record->file->origin ? record->file->origin->random_paths : NULL;
}

/* Between two revisions, both sides have the same placeholder for such a value. */
static void note_random_values(PairDiff *diff) {
    Report *report = diff->inspector->report;
    const Value *paths = random_paths(diff->inspection->candidate);
    for (size_t i = 0; i < list_count(paths); i++)
        VECTOR_PUSH(report->notes) = (Note){
            .subject = diff->subject,
            .kind = NOTE_RANDOM,
            .path = substituted_hide(&report->arena, record_secrets(diff->inspection->candidate),
                                     arena_text(&report->arena, value_text(paths->items[i])))};
}

static bool may_note_empty_lists(const Policy *policy, const ObjectRecord *baseline,
                                 const ObjectRecord *candidate) {
    return !policy->profile->keeps_empty_lists &&
           (baseline->has_empty_list || candidate->has_empty_list);
}

bool inspect_is_needless(const Comparison *comparison, const Policy *policy,
                         const ObjectRecord *baseline, const ObjectRecord *candidate) {
    bool may_note = may_note_empty_lists(policy, baseline, candidate) || random_paths(candidate) ||
                    (comparison->lists_ignored && !text_equal(baseline->packed, candidate->packed));
    if (!hash_equal(&baseline->hash, &candidate->hash) || baseline->crds != candidate->crds ||
        may_note)
        return false;
    if (!candidate->is_live || candidate->nearby_crds)
        return text_equal(baseline->packed, candidate->packed);
    /* A hash leaves out what a commit may have changed in an exported file, and what a deploy tool
     * with a controller's name may have left behind. */
    if (baseline->is_live && candidate->is_live)
        return record_same_but_for_owners(baseline, candidate);
    return !baseline->lost_later_addition &&
           !(candidate->lost_later_addition && candidate->has_managed_fields);
}

/* Under --by-dir, a CRD of another folder may not make two objects alike, since it may be another
 * cluster's. But where it tells them apart, as it would without that option, they differ. */
static bool compare_by_nearby_crds(PairDiff *diff) {
    Arena *arena = &diff->inspector->scratch;
    Inspection *again = ARENA_NEW(arena, Inspection);
    *again = *diff->inspection;
    const ObjectRecord **both[] = {&again->baseline, &again->candidate};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        ObjectRecord *copy = record_keep(arena, *both[i], true);
        copy->crds = diff->inspection->candidate->nearby_crds;
        *both[i] = copy;
    }
    diff->inspection = again;
    return compare_forms(diff, diff->inspector->policy.profile, NULL, record_change);
}

/* Whether git's object asks its deploy tool not to correct the live one. */
static bool is_left_alone(const PairDiff *diff) {
    Inspector *inspector = diff->inspector;
    const ObjectRecord *desired = diff->inspection->baseline;
    const Origin *origin = desired->file->origin;
    return origin && diff->inspection->candidate->is_live && inspector->report->against_live &&
           inspector->policy.profile->excuses &&
           application_upkeep(origin, value_unpack(&inspector->scratch, desired->packed.data)) >=
               UPKEEP_EXISTENCE;
}

static bool diff_pair(PairDiff *diff) {
    Inspector *inspector = diff->inspector;
    if (is_left_alone(diff)) {
        VECTOR_PUSH(inspector->report->notes) =
            (Note){.subject = diff->subject, .kind = NOTE_UNKEPT};
        return true;
    }
    if (!compare_forms(diff, inspector->policy.profile, &diff->subject, record_change))
        return false;
    if (!diff->changes.count && diff->inspection->candidate->nearby_crds &&
        !compare_by_nearby_crds(diff))
        return false;
    remove_spelled_defaults(diff);
    size_t count = diff->changes.count;
    if (count)
        record_drift(diff);
    note_random_values(diff);
    /* Compare again as --strict would treat empty lists, and note what more that finds. */
    if (may_note_empty_lists(&inspector->policy, diff->inspection->baseline,
                             diff->inspection->candidate) &&
        !compare_forms(diff, profile_get(PROFILE_STRICT_PAIR), NULL, note_empty_list))
        return false;
    if (diff->changes.count > count) {
        inspector->report->drifts.count -= count > 0;
        record_drift(diff);
    }
    inspector->report->in_sync += !diff->changes.count;
    return true;
}

static bool inspect_pair(Inspector *inspector, const Inspection *inspection) {
    const ObjectRecord *baseline = inspection->baseline;
    const ObjectRecord *candidate = inspection->candidate;
    const ObjectRecord *wanted = inspector->report->against_live ? baseline : candidate;
    const ObjectRecord *named =
        baseline->namespace.size && candidate->namespace.size ? wanted : candidate;
    PairDiff diff = {.inspector = inspector,
                     .inspection = inspection,
                     .subject = describe_subject(inspector->report, named, wanted,
                                                 inspector->comparison->show_secrets)};
    bool ok = diff_pair(&diff);
    pair_forms_free(&diff.forms);
    free(diff.changes.items);
    table_free(&diff.changed_paths);
    return ok;
}

bool inspect(Inspector *inspector, const Inspection *inspection) {
    const ObjectRecord *baseline = inspection->baseline;
    Report *report = inspector->report;
    size_t first = report->drifts.count;
    Policy usual = inspector->policy;
    if (((baseline && inspection->candidate) || !report->against_live) &&
        revisions_are(inspector->comparison, baseline, inspection->candidate)) {
        inspector->policy.profile = profile_get(PROFILE_REVISION);
        inspector->policy.keeps_replicas = baseline && baseline->is_autoscaled;
    }
    bool ok = baseline && inspection->candidate
                  ? inspect_pair(inspector, inspection)
                  : inspect_alone(inspector, baseline ? baseline : inspection->candidate, baseline);
    if (report->drifts.count > first) {
        Drift *drift = &report->drifts.items[first];
        drift->order = inspection->number;
        drift->records[SIDE_FROM] = baseline;
        drift->records[SIDE_TO] = inspection->candidate;
        if (baseline && report->against_live)
            suspect_older_chart(report, baseline->file->origin, drift);
    }
    inspector->policy = usual;
    arena_reset(&inspector->scratch);
    return ok;
}

bool inspect_objects(const Policy *policy, ObjectPair pair, Report *report, Error *error) {
    *report = (Report){.against_live = true};
    Comparison comparison = {.candidate.is_from_cluster = true,
                             .profile = PROFILE_PAIR,
                             .show_secrets = pair.show_secrets};
    Inspector inspector = {&comparison, *policy, report, error, {0}};
    inspector.policy.profile = profile_get(comparison.profile);
    const File files[] = {{.origin = &(Origin){.secrets = pair.secrets}}, {.origin = NULL}};
    const Location locations[] = {{.file = "the desired object"}, {.file = "the live object"}};
    Buffer bytes[2] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(files); i++) {
        Recorder recorder = {&comparison, &comparison.baseline, inspector.policy, false};
        Task task = {.object = value_copy(&inspector.scratch, i ? pair.live : pair.desired),
                     .location = locations[i],
                     .file = &files[i],
                     .arena = &inspector.scratch,
                     .out = &bytes[i],
                     .error = error};
        ok = record_write(&recorder, &task);
    }
    if (ok) {
        ObjectRecord desired = record_read(buffer_text(&bytes[0]));
        ObjectRecord live = record_read(buffer_text(&bytes[1]));
        ok = inspect_is_needless(&comparison, &inspector.policy, &desired, &live) ||
             inspect(&inspector, &(Inspection){&desired, &live, .rules = policy->rules});
    }
    buffer_free(&bytes[0]);
    buffer_free(&bytes[1]);
    arena_free(&inspector.scratch);
    return ok;
}
