#include "normalizers/drift/inspect.h"

#include "normalizers/drift/describe.h"
#include "normalizers/drift/excuse.h"
#include "normalizers/list.h"
#include "normalizers/ownership.h"
#include "src/base/table.h"

#include <stdlib.h>

/* Both objects in compare form, less what is excused. Canons do not move, so neither does this. */
typedef struct {
    Inspector *inspector;
    Subject subject;
    Policy desired_policy, live_policy;
    Canon desired, live;
    Pair pair;
    VECTOR(Change) changes;
    Table changed_paths;
} Look;

static Subject keep_subject(Report *report, Subject subject) {
    return (Subject){arena_text(&report->arena, subject.folder),
                     arena_text(&report->arena, subject.identity)};
}

static Pair pair_of(const Inspector *inspector, const Canon *desired, const Canon *live) {
    bool against_live = inspector->report->against_live;
    return (Pair){{against_live ? live : desired, against_live ? desired : live},
                  inspector->comparison->show_secrets};
}

static void note_excuse(void *context, const Site *site, const Manager *manager) {
    Look *look = context;
    Report *report = look->inspector->report;
    VECTOR_PUSH(report->notes) = (Note){
        .subject = look->subject,
        .kind = NOTE_EXCUSED,
        .path = describe_path(&report->arena, site),
        .manager = arena_text(&report->arena, manager ? manager->name : text_of("")),
    };
}

/* The server discards the namespace of a cluster-scoped object. */
static void drop_namespace(Look *look) {
    canon_remove_namespace(&look->desired, "the live object has none");
    look->desired_policy.namespace = NULL;
}

static bool normalize_both(Look *look, const Held *desired, const Held *live,
                           ExcuseListener *listener) {
    Inspector *inspector = look->inspector;
    const Comparison *comparison = inspector->comparison;
    look->desired_policy = look->live_policy;
    look->desired_policy.keep_assigned =
        live->is_live || comparison->both_from_server || comparison->strict;
    if (live->namespace.size)
        look->desired_policy.namespace = live->namespace.data;
    held_open(desired, &look->desired, &look->desired_policy, &inspector->scratch,
              inspector->error);
    held_open(live, &look->live, &look->live_policy, &inspector->scratch, inspector->error);
    look->pair = pair_of(inspector, &look->desired, &look->live);
    if (held_shows_cluster_scope(live))
        drop_namespace(look);
    bool excuses = live->is_live && !comparison->strict && !comparison->both_from_server;
    bool excuses_nulls = excuses && value_holds_empty(look->desired.root.value, VALUE_NULL);
    if (excuses && policy_runs(comparison->policy, &unsent_nulls_normalizer))
        unsent_nulls_restore(&look->live, look->desired.root.value);
    if (!canon_prepare(&look->desired) || !canon_prepare(&look->live))
        return false;
    if (live->is_live) {
        ownership_mark(&look->live);
        excuse_trusted(&look->live, &look->desired, listener, look);
    }
    if (excuses_nulls)
        excuse_nulls(&look->live, &look->desired);
    if (!canon_reduce(&look->desired) || !canon_reduce(&look->live))
        return false;
    return !excuses || excuse_values(&look->live, &look->desired, listener, look);
}

static void diff_both(Look *look, DifferenceListener *listener) {
    tree_diff(&look->inspector->scratch, &look->pair.sides[SIDE_FROM]->root,
              &look->pair.sides[SIDE_TO]->root, listener, look);
}

static bool ownership_might_settle(const Look *look, const Change *change) {
    const Comparison *comparison = look->inspector->comparison;
    const Shown *wanted = &change->sides[SIDE_TO];
    return look->inspector->report->against_live && look->live.live && !look->live.manager_count &&
           !comparison->strict && !comparison->both_from_server &&
           (wanted->is_default || !shows_something(wanted));
}

static void record_change(void *context, const Difference *difference) {
    Look *look = context;
    Report *report = look->inspector->report;
    Change change = describe_change(&report->arena, &look->pair, difference);
    VECTOR_PUSH(look->changes) = change;
    table_put(&look->changed_paths, change.path, look);
    if (ownership_might_settle(look, &change))
        report_hint(report, "a controller may have set what only live has; to tell, fetch it with "
                            "kubectl get --show-managed-fields");
    if (change.origin && change.sides[SIDE_TO].is_default && text_is(change.path, ".spec.replicas"))
        report_hint(report, "scaling may leave no owner on record; if an autoscaler sets "
                            ".spec.replicas, ignore it with a rule");
}

static void record_drift(Look *look) {
    Report *report = look->inspector->report;
    size_t count = look->changes.count;
    Change *changes = arena_array(&report->arena, count, sizeof(Change));
    Drift drift = {.subject = look->subject, .changes = changes, .change_count = count};
    memcpy(changes, look->changes.items, count * sizeof(Change));
    bool versions_differ = table_get(&look->changed_paths, text_of(".apiVersion"));
    for (SideId side = 0; versions_differ && side < SIDE_COUNT; side++)
        drift.api_versions[side] =
            arena_text(&report->arena, map_text(look->pair.sides[side]->root.value, "apiVersion"));
    if (look->inspector->comparison->wants_text)
        drift.patch = describe_patch(report, &look->pair);
    VECTOR_PUSH(report->drifts) = drift;
}

static void note_empty_list(void *context, const Difference *difference) {
    Look *look = context;
    Report *report = look->inspector->report;
    SideId side = difference->a->value ? SIDE_FROM : SIDE_TO;
    const Site *site = side == SIDE_FROM ? difference->a : difference->b;
    if ((difference->a->value && difference->b->value) || !value_is(site->value, VALUE_LIST) ||
        site->value->count)
        return;
    Text path = describe_path(&report->arena, site);
    if (!table_get(&look->changed_paths, path))
        VECTOR_PUSH(report->notes) =
            (Note){.subject = look->subject, .kind = NOTE_EMPTY_LIST, .path = path, .side = side};
}

/* Compares again as --strict would treat empty lists, and notes what more that finds. */
static bool note_empty_lists(Look *look, const Held *desired, const Held *live) {
    look->live_policy.keep_empty_lists = true;
    if (!normalize_both(look, desired, live, NULL))
        return false;
    diff_both(look, note_empty_list);
    return true;
}

static bool look_closely(Look *look, const Held *desired, const Held *live, bool may_note) {
    if (!normalize_both(look, desired, live, note_excuse))
        return false;
    diff_both(look, record_change);
    if (look->changes.count)
        record_drift(look);
    else
        look->inspector->report->in_sync++;
    return !may_note || note_empty_lists(look, desired, live);
}

bool inspect_pair(Inspector *inspector, const Held *desired, const Held *live) {
    bool may_note =
        !inspector->policy.keep_empty_lists && (desired->has_empty_list || live->has_empty_list);
    if (hash_equal(&desired->hash, &live->hash) && !may_note) {
        inspector->report->in_sync++;
        return true;
    }
    const Held *named = desired->namespace.size && live->namespace.size ? desired : live;
    Look look = {.inspector = inspector,
                 .subject = keep_subject(inspector->report, named->subject),
                 .live_policy = inspector->policy};
    look.live_policy.remember = true;
    bool ok = look_closely(&look, desired, live, may_note);
    free(look.changes.items);
    table_free(&look.changed_paths);
    arena_reset(&inspector->scratch);
    return ok;
}

static bool write_whole_patch(Inspector *inspector, const Held *held, bool is_desired,
                              Drift *drift) {
    Canon canon;
    held_open(held, &canon, &inspector->policy, &inspector->scratch, inspector->error);
    Pair pair = pair_of(inspector, is_desired ? &canon : NULL, is_desired ? NULL : &canon);
    bool ok = canon_normalize(&canon);
    if (ok)
        drift->patch = describe_patch(inspector->report, &pair);
    arena_reset(&inspector->scratch);
    return ok;
}

bool inspect_alone(Inspector *inspector, const Held *held, bool is_desired) {
    Report *report = inspector->report;
    Subject subject = keep_subject(report, held->subject);
    if (!is_desired && held->is_generated && !inspector->comparison->both_from_server) {
        VECTOR_PUSH(report->notes) = (Note){.subject = subject, .kind = NOTE_GENERATED};
        return true;
    }
    Drift drift = {.subject = subject,
                   .state = is_desired == report->against_live ? STATE_ADDED : STATE_REMOVED};
    if (inspector->comparison->wants_text &&
        !write_whole_patch(inspector, held, is_desired, &drift))
        return false;
    VECTOR_PUSH(report->drifts) = drift;
    return true;
}
