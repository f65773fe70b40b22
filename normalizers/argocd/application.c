/* Follows CompareAppState in Argo CD's controller. */
#include "normalizers/argocd/application.h"

#include "normalizers/argocd/explain.h"
#include "normalizers/argocd/plugin_output.h"
#include "normalizers/argocd/tracking.h"
#include "normalizers/canon/crds.h"
#include "normalizers/compare/excuse.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/derived.h"
#include "src/base/escape.h"
#include "src/base/table.h"
#include "src/read/manifest.h"
#include "src/value/pack.h"

#include <stdlib.h>

static const Cause missing_cause = {"missing", "an object of git's is not in the cluster"};
static const Cause extraneous_cause = {"extraneous", "an object is no longer in git"};
static const Cause hook_cause = {"hook", "hooks are not compared"};
static const Cause excluded_cause = {"excluded", "Argo CD does not watch the kind"};
static const Cause unrendered_cause = {"not-rendered", "a source of the application was left out"};
static const Cause untracked_cause = {"untracked", "a live object belongs to no application"};

typedef struct {
    Run *run;
    const ArgoApplication *application;
    const Value *declaration; /* of the application, or NULL */
    const Origin *origin;     /* of the last manifest that was judged, or NULL */
    Engine engine;            /* with the CRDs of the object that is being judged */
    Settings settings;
    Text tracked_name; /* that `settings` was read for */
    Table judged;      /* live records by key, once a manifest accounts for them */
    Arena scratch;
} Comparer;

static bool read_settings(Comparer *comparer, Text tracked_name) {
    if (comparer->tracked_name.data && text_equal(comparer->tracked_name, tracked_name))
        return true;
    comparer->tracked_name = tracked_name = arena_text(&comparer->run->arena, tracked_name);
    free(comparer->settings.terms.items);
    SettingsChoice choice = {comparer->engine.policy.argo_mode, comparer->declaration != NULL,
                             tracked_name};
    return settings_read(&comparer->settings, comparer->engine.policy.rules, choice,
                         &comparer->run->arena, comparer->run->error);
}

static Text application_name(Comparer *comparer) {
    Buffer name = {0};
    escape_line(&name, manifest_name(comparer->settings.application));
    Text text = arena_text(&comparer->run->report->arena, buffer_text(&name));
    buffer_free(&name);
    return text;
}

static const Value *secrets_to_hide(const Comparer *comparer) {
    return comparer->origin && !comparer->run->show_secrets ? comparer->origin->secrets : NULL;
}

static SyncObject name_object(Comparer *comparer, const Value *object, ArgoMode mode) {
    Buffer identity = {0};
    conceal_write_identity(&identity, object, secrets_to_hide(comparer));
    SyncObject named = {.subject.application = application_name(comparer),
                        .subject.identity =
                            arena_text(&comparer->run->report->arena, buffer_text(&identity)),
                        .mode = argo_mode_names[mode - ARGO_MODE_LEGACY]};
    buffer_free(&identity);
    return named;
}

static void decide(SyncObject *object, SyncStatus status, const Cause *cause, const char *why) {
    object->status = status;
    object->cause = cause;
    object->explanation = text_of(why);
}

static void open_object(Comparer *comparer, Canon *canon, const Value *object) {
    canon_open(canon, &comparer->engine.policy, &comparer->scratch, (Value *)object, (Location){0},
               comparer->run->error);
}

static bool holds_only_strings(const Value *map) {
    for (size_t i = 0; i < map_count(map); i++)
        if (map->members[i].value->type != VALUE_STRING)
            return false;
    return true;
}

static bool adds_tracking(const Comparer *comparer) {
    return comparer->run->adds_tracking || comparer->settings.tracking.by_label;
}

/* `diff` takes a tracking label for any other, and knows the annotation only on the live side. */
static void track(Comparer *comparer, Question *question, const Value *live) {
    Arena *arena = &comparer->scratch;
    Value *copy = value_copy(arena, question->manifest);
    Canon desired;
    Canon partner;
    open_object(comparer, &desired, copy);
    open_object(comparer, &partner, live);
    const Settings *settings = &comparer->settings;
    tracking_add(&desired, &partner, settings,
                 adds_tracking(comparer) ? settings->name : text_of(""));
    question->desired = copy;
    Value *labelled = value_copy(arena, question->manifest);
    Value *labels = map_dig(copy, "metadata.labels");
    if (labels)
        map_put(arena, map_get(labelled, "metadata"), text_of("labels"), value_copy(arena, labels));
    question->manifest = labelled;
}

/* Argo CD asks the server for the version that git has. */
static const Value *as_live(Arena *arena, const Value *live, const Value *desired) {
    Value *copy = value_copy(arena, live);
    map_put(arena, copy, text_of("apiVersion"), value_copy(arena, map_get(desired, "apiVersion")));
    Value *metadata = map_ensure(arena, copy, "metadata");
    if (!manifest_is_live(copy))
        map_put(arena, metadata, text_of("uid"), value_new_string(arena, text_of("unknown")));
    return copy;
}

static bool judge_pair(Comparer *comparer, Question *question, const Value *live,
                       SyncObject *object) {
    const Value *manifest = question->manifest;
    if (comparer->settings.tracking.by_annotation && !crds_is_definition(manifest) &&
        !holds_only_strings(map_dig(manifest, "metadata.annotations"))) {
        explain_failure(&comparer->run->report->arena, object,
                        text_of("an annotation is no string"));
        return true;
    }
    track(comparer, question, live);
    question->live = as_live(&comparer->scratch, live, manifest);
    if (comparer->run->audit)
        return audit_pair(comparer->run->audit, question, object);
    if (!explain_pair(question, &comparer->run->report->arena, object))
        return false;
    if (!value_equal(map_get(live, "apiVersion"), map_get(manifest, "apiVersion")))
        object->caveat = text_of("the live object is of another API version; fetch git's");
    else if (question->mode != ARGO_MODE_LEGACY && !comparer->run->has_managed_fields)
        object->caveat = text_of("the live side has no managedFields, which say what a sync would "
                                 "remove; fetch it with --show-managed-fields");
    else if (comparer->settings.is_ambiguous)
        object->caveat =
            text_of("several Applications were given, and it is tracked by none of them");
    return true;
}

/* The manifest gets the namespace that Argo CD would give it. */
static Value *placed_manifest(Arena *arena, const ObjectRecord *desired, const Value *live) {
    Value *manifest = value_unpack(arena, desired->packed.data);
    Value *metadata = map_ensure(arena, manifest, "metadata");
    Text namespace = live ? manifest_namespace(live) : desired->namespace;
    map_take(metadata, "namespace");
    if (namespace.size)
        map_put(arena, metadata, text_of("namespace"), value_new_string(arena, namespace));
    return manifest;
}

static bool judge_desired(Comparer *comparer, Resource resource) {
    Arena *arena = &comparer->scratch;
    const Value *live = resource.live ? value_unpack(arena, resource.live->packed.data) : NULL;
    Value *manifest = placed_manifest(arena, resource.desired, live);
    const Origin *origin = comparer->origin = resource.desired->file->origin;
    Canon desired;
    open_object(comparer, &desired, manifest);
    if (!read_settings(comparer, argocd_annotated_application(live)) ||
        (live && !plugin_output_of(&comparer->run->sidecar, resource.desired, live, arena,
                                   &manifest, comparer->run->error)))
        return false;
    const Value *secrets = secrets_to_hide(comparer);
    if (!comparer->run->show_secrets)
        secrets = derived_with_plaintexts(arena, secrets, manifest, live);
    Question question = {.engine = &comparer->engine,
                         .settings = &comparer->settings,
                         .mode = settings_mode_for(comparer->settings.mode, manifest),
                         .manifest = manifest,
                         .desired = manifest,
                         .show_secrets = comparer->run->show_secrets,
                         .secrets = secrets,
                         .random_paths = origin ? origin->random_paths : NULL,
                         .arena = &comparer->scratch,
                         .error = comparer->run->error};
    SyncObject object = name_object(comparer, manifest, question.mode);
    if (argocd_is_hook(manifest) && live && !argocd_is_hook_or_skipped(live))
        return true; /* the live object is left over from when it was no hook */
    bool ok = true;
    if (live)
        table_put(&comparer->judged, resource.live->key, comparer);
    if (settings_exclude(&comparer->settings, &desired)) {
        decide(&object, SYNC_LEFT_OUT, &excluded_cause, "Argo CD does not watch this kind");
    } else if (argocd_is_hook_or_skipped(manifest) || (live && argocd_is_hook(live))) {
        decide(&object, SYNC_LEFT_OUT, &hook_cause, "it is a hook");
    } else if (live) {
        ok = judge_pair(comparer, &question, live, &object);
    } else {
        decide(&object, SYNC_OUT_OF_SYNC, &missing_cause, "real: it is not in the cluster; sync");
        ok = !comparer->run->audit || audit_pair(comparer->run->audit, &question, &object);
    }
    if (!comparer->run->audit)
        VECTOR_PUSH(comparer->run->report->objects) = object;
    return ok;
}

static bool judge_live_only(Comparer *comparer, const ObjectRecord *record) {
    const Value *live = value_unpack(&comparer->scratch, record->packed.data);
    Canon canon;
    open_object(comparer, &canon, live);
    if (!read_settings(comparer, argocd_annotated_application(live)))
        return false;
    bool is_claimed = tracking_claims(&comparer->settings, &canon) &&
                      !list_count(map_dig(live, "metadata.ownerReferences"));
    bool is_expected = comparer->declaration || argocd_annotated_application(live).size ||
                       excuse_is_generated(live) || crds_is_definition(live) ||
                       canon_is(&canon, "", "Endpoints");
    if (settings_exclude(&comparer->settings, &canon) || (!is_claimed && is_expected))
        return true;
    SyncObject object = name_object(comparer, live, comparer->settings.mode);
    object.is_tolerated = is_claimed && annotation_lists(live, COMPARE_OPTIONS, "IgnoreExtraneous");
    object.is_drift = !is_claimed && !argocd_is_hook_or_skipped(live);
    if (argocd_is_hook(live))
        decide(&object, SYNC_LEFT_OUT, &hook_cause, "it is a hook");
    else if (!is_claimed)
        decide(&object, SYNC_LEFT_OUT, &untracked_cause,
               "it is not in git, and Argo CD does not track it");
    else if (comparer->application->is_incomplete)
        decide(&object, SYNC_LEFT_OUT, &unrendered_cause,
               "it may come from a source that was not rendered");
    else
        decide(
            &object, SYNC_OUT_OF_SYNC, &extraneous_cause,
            object.is_tolerated
                ? "real: it is no longer in git, but IgnoreExtraneous keeps the application Synced"
                : "real: it is no longer in git; sync with pruning");
    VECTOR_PUSH(comparer->run->report->objects) = object;
    return true;
}

/* Argo CD's own word shows whether it has seen what was compared here. */
static void compare_with_status(Comparer *comparer, size_t first) {
    Report *report = comparer->run->report;
    Report own = {.objects = {.items = report->objects.items + first,
                              .count = report->objects.count - first}};
    Text said = value_text(map_dig(comparer->declaration, "status.sync.status"));
    const char *predicted = sync_status_names[sync_report_status(&own)];
    for (SyncStatus status = 0; status < SYNC_LEFT_OUT; status++)
        if (text_is(said, sync_status_names[status]) && !text_is(said, predicted))
            report_hint(report,
                        "Argo CD last said %s of %s; it may have compared "
                        "another revision, or an earlier state of the cluster",
                        said.data, application_name(comparer).data);
}

static bool judge_all(Comparer *comparer) {
    const Run *run = comparer->run;
    size_t first = run->report->objects.count;
    if (run->audit)
        audit_add_terms(run->audit, comparer->engine.policy.rules, application_name(comparer));
    else if (comparer->settings.name.size && !adds_tracking(comparer))
        report_hint(run->report, "no live object has tracking metadata, so that was not compared; "
                                 "Argo CD calls an object without it OutOfSync until it syncs it");
    bool ok = true;
    for (size_t i = 0; ok && i < comparer->application->resources.count; i++) {
        Resource resource = comparer->application->resources.items[i];
        comparer->engine.policy.crds = (resource.desired ? resource.desired : resource.live)->crds;
        if (resource.desired)
            ok = judge_desired(comparer, resource);
        else if (!run->audit && !table_get(&comparer->judged, resource.live->key))
            ok = judge_live_only(comparer, resource.live);
        arena_reset(&comparer->scratch);
    }
    if (ok && run->report->objects.count && !comparer->application->is_incomplete)
        compare_with_status(comparer, first);
    return ok;
}

bool application_judge(Run *run, const Engine *engine, const ArgoApplication *application) {
    const Origin *origin = application->origin;
    Comparer comparer = {.run = run,
                         .application = application,
                         .declaration = origin ? origin->declaration : NULL,
                         .engine = *engine};
    run->report->application_count++;
    bool ok = read_settings(&comparer, text_of("")) && judge_all(&comparer);
    free(comparer.settings.terms.items);
    table_free(&comparer.judged);
    arena_free(&comparer.scratch);
    return ok;
}
