/* Follows CompareAppState in Argo CD's controller. */
#include "normalizers/argocd/application.h"

#include "normalizers/argocd/causes.h"
#include "normalizers/argocd/explain.h"
#include "normalizers/argocd/obstacles.h"
#include "normalizers/argocd/plugin_output.h"
#include "normalizers/argocd/status.h"
#include "normalizers/argocd/tracking.h"
#include "normalizers/canon/crds.h"
#include "normalizers/compare/describe.h"
#include "normalizers/compare/excuse.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/derived.h"
#include "src/base/escape.h"
#include "src/base/table.h"
#include "src/read/manifest.h"
#include "src/value/pack.h"

#include <stdlib.h>

static const Cause missing_cause = {"missing", "an object of git's is not in the cluster"};
static const Cause masked_cause = {"masked", "Argo CD has masked a Secret's values"};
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
    Text tracked_name;   /* that `settings` was read for */
    Table judged;        /* live records by key, once a manifest accounts for them */
    bool has_secrets;    /* in some object, which a message of Argo CD's may then quote */
    bool renews_made_up; /* as a Question has it */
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
    if (comparer->application->has_namesake) {
        escape_line(&name, manifest_namespace(comparer->declaration));
        buffer_char(&name, '/');
    }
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
                        .origin = describe_origin(&comparer->run->report->arena, comparer->origin),
                        .declaration = comparer->declaration,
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
    if (!explain_pair(question, &comparer->run->report->arena, object) ||
        !explain_undone(question, &comparer->run->report->arena, object))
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

static bool is_mask(const Value *value) {
    Text text = value_text(value);
    return text.size >= strlen("++++++++") && strspn(text.data, "+") == text.size;
}

/* Gives each value that Argo CD has masked, on either side, that of the live object. Returns
 * whether there was any. */
static bool adopt_masked(Arena *arena, Value *values, const Value *live) {
    bool found = false;
    for (size_t i = 0; i < map_count(values); i++) {
        Member *member = &values->members[i];
        const Value *there = map_find(live, member->key);
        if (there && (is_mask(member->value) || is_mask(there))) {
            member->value = value_copy(arena, there);
            found = true;
        }
    }
    return found;
}

static bool unmask(Arena *arena, Value *manifest, const Value *live) {
    if (!manifest_is_core(manifest, "Secret"))
        return false;
    bool in_data = adopt_masked(arena, map_get(manifest, "data"), map_get(live, "data"));
    return adopt_masked(arena, map_dig(manifest, "metadata.annotations"),
                        map_dig(live, "metadata.annotations")) ||
           in_data;
}

/* The rest of a masked Secret can show that it is OutOfSync, but never that it is Synced. */
static void note_masked(Comparer *comparer, SyncObject *object) {
    VECTOR_PUSH(comparer->run->report->notes) = (Note){object->subject, .kind = NOTE_MASKED};
    if (object->status == SYNC_SYNCED && !object->overlooked_count)
        decide(object, SYNC_LEFT_OUT, &masked_cause, "Argo CD has masked its values");
}

static bool has_kind_of(const Value *a, const Value *b) {
    return value_equal(map_get(a, "kind"), map_get(b, "kind")) &&
           value_equal(map_get(a, "apiVersion"), map_get(b, "apiVersion"));
}

static bool is_unserved(const Comparer *comparer, const Value *manifest) {
    const Value *unserved = comparer->run->unserved;
    const char *cluster = comparer->origin ? comparer->origin->cluster : NULL;
    for (size_t i = 0; i < list_count(unserved); i++)
        if (has_kind_of(unserved->items[i], manifest) &&
            text_is(map_text(unserved->items[i], "cluster"), cluster ? cluster : ""))
            return true;
    return false;
}

/* A sync creates the CRDs of its own application first. */
static bool brings_crd(Comparer *comparer, const Value *manifest) {
    Text group = manifest_group(map_text(manifest, "apiVersion"));
    for (size_t i = 0; i < comparer->application->resources.count; i++) {
        const ObjectRecord *record = comparer->application->resources.items[i].desired;
        if (!record || !record_is(record, "CustomResourceDefinition") ||
            !text_contains(record_key_part(record, KEY_NAME),
                           arena_text(&comparer->scratch, group).data))
            continue;
        const Value *spec = map_get(value_unpack(&comparer->scratch, record->packed.data), "spec");
        if (text_equal(map_text(spec, "group"), group) &&
            value_equal(map_dig(spec, "names.kind"), map_get(manifest, "kind")))
            return true;
    }
    return false;
}

/* An earlier wave may install an operator that brings the CRD, and the option says so. */
static bool lacks_crd(Comparer *comparer, const Value *manifest) {
    static const char option[] = "SkipDryRunOnMissingResource=true";
    return is_unserved(comparer, manifest) && !annotation_lists(manifest, SYNC_OPTIONS, option) &&
           !argocd_has_sync_option(comparer->settings.application, option) &&
           !brings_crd(comparer, manifest);
}

static void add_object(Comparer *comparer, SyncObject object, const Value *identified) {
    Text said = status_verdict_on(comparer->settings.application, identified);
    for (SyncStatus status = 0; object.status != SYNC_LEFT_OUT && status < SYNC_LEFT_OUT; status++)
        if (status != object.status && text_is(said, sync_status_names[status]))
            object.reported = sync_status_names[status];
    VECTOR_PUSH(comparer->run->report->objects) = object;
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
    bool is_masked = unmask(arena, manifest, live);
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
                         .origin = origin,
                         .is_served = comparer->run->unserved && !is_unserved(comparer, manifest),
                         .renews_made_up = comparer->renews_made_up,
                         .arena = &comparer->scratch,
                         .error = comparer->run->error};
    SyncObject object = name_object(comparer, manifest, question.mode);
    if (argocd_is_hook(manifest) && live && !argocd_is_hook_or_skipped(live))
        return true; /* the live object is left over from when it was no hook */
    bool ok = true;
    comparer->run->report->judged_count++;
    comparer->has_secrets |= list_count(secrets) || conceal_touches(&desired.root);
    object.is_upstream = origin && origin->is_upstream;
    object.renews_made_up = comparer->renews_made_up;
    if (live)
        table_put(&comparer->judged, resource.live->key, comparer);
    if (settings_exclude(&comparer->settings, &desired)) {
        decide(&object, SYNC_LEFT_OUT, &excluded_cause, "Argo CD does not watch this kind");
    } else if (argocd_is_hook_or_skipped(manifest) || (live && argocd_is_hook(live))) {
        decide(&object, SYNC_LEFT_OUT, &hook_cause, "it is a hook");
    } else if (live) {
        ok = judge_pair(comparer, &question, live, &object);
    } else {
        decide(&object, SYNC_OUT_OF_SYNC, &missing_cause, "real: it is not in the cluster");
        object.cure = text_of("sync");
        ok = !comparer->run->audit || audit_pair(comparer->run->audit, &question, &object);
    }
    if (!ok || comparer->run->audit)
        return ok;
    if (object.status != SYNC_LEFT_OUT)
        obstacle_find(&comparer->run->report->arena, &question, lacks_crd(comparer, manifest),
                      &object);
    if (is_masked)
        note_masked(comparer, &object);
    add_object(comparer, object, manifest);
    return true;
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
                : "real: it is no longer in git");
    object.cure = text_of(!sync_holds_up(&object) ? ""
                          : argocd_never_prunes(comparer->settings.application, live)
                              ? "delete it yourself, since Prune=false keeps a sync from that; or "
                                "give it the compare option IgnoreExtraneous"
                              : "sync with pruning");
    comparer->run->report->judged_count++;
    add_object(comparer, object, live);
    return true;
}

static bool is_models_release(Text version) {
    version = text_from(version, text_starts(version, "v"));
    return text_is(version, ARGOCD_MODEL_RELEASE) || text_starts(version, ARGOCD_MODEL_RELEASE ".");
}

/* Argo CD's own word shows whether it has seen what was compared here. */
static void compare_with_status(Comparer *comparer, const Report *own) {
    Report *report = comparer->run->report;
    Text said = value_text(map_dig(comparer->settings.application, "status.sync.status"));
    const char *predicted = sync_status_names[sync_report_status(own)];
    bool is_whole = !comparer->application->is_incomplete && !comparer->run->is_partial;
    bool is_cached = false;
    bool is_disputed = false;
    for (size_t i = 0; i < own->objects.count; i++) {
        const SyncObject *object = &own->objects.items[i];
        is_whole &= object->cause != &masked_cause;
        is_cached |= object->reported && sync_is_only_made_up(object);
        is_disputed |= object->reported && !sync_is_only_made_up(object);
    }
    if (is_cached)
        report_hint(report,
                    "Argo CD keeps what it rendered last, so a made-up value is Synced until "
                    "the next commit or hard refresh");
    for (SyncStatus status = 0; is_whole && !is_cached && status < SYNC_LEFT_OUT; status++)
        if (text_is(said, sync_status_names[status]) && !text_is(said, predicted)) {
            is_disputed = true;
            report_hint(report,
                        "Argo CD last said %s of %s; it may have compared "
                        "another revision, or an earlier state of the cluster",
                        said.data, application_name(comparer).data);
        }
    Text version = comparer->settings.version;
    if (is_disputed && version.size && !is_models_release(version))
        report_hint(report,
                    "this Argo CD is %s, and the prediction follows " ARGOCD_MODEL_RELEASE
                    ", which may compare differently",
                    version.data);
}

/* What can be said only once all of an application's objects are judged. */
static void conclude(Comparer *comparer, size_t first) {
    Report *report = comparer->run->report;
    Report own = {.objects = {.items = report->objects.items + first,
                              .count = report->objects.count - first}};
    SyncApplication whole = {
        application_name(comparer),
        obstacle_of_application(&report->arena, comparer->settings.application, own.objects.items,
                                own.objects.count,
                                comparer->run->show_secrets || !comparer->has_secrets)};
    obstacles_restrain_syncs(&report->arena, &whole.obstacle, own.objects.items, own.objects.count);
    compare_with_status(comparer, &own);
    if (comparer->settings.application)
        VECTOR_PUSH(report->applications) = whole;
}

static bool is_made_up_hook(Arena *arena, const ObjectRecord *record) {
    const Origin *origin = record ? record->file->origin : NULL;
    return origin && list_count(origin->random_paths) && record_is(record, "Secret") &&
           argocd_is_hook(value_unpack(arena, record->packed.data));
}

static bool judge_all(Comparer *comparer) {
    const Run *run = comparer->run;
    size_t first = run->report->objects.count;
    if (run->audit)
        audit_add_terms(run->audit, comparer->engine.policy.rules, application_name(comparer));
    else if (comparer->application->resources.count && comparer->settings.name.size &&
             !adds_tracking(comparer))
        report_hint(run->report, "no live object has tracking metadata, so that was not compared; "
                                 "Argo CD calls an object without it OutOfSync until it syncs it");
    for (size_t i = 0; i < comparer->application->resources.count; i++)
        comparer->renews_made_up |=
            is_made_up_hook(&comparer->scratch, comparer->application->resources.items[i].desired);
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
    ok = ok && read_settings(comparer, text_of(""));
    if (ok && run->report->objects.count > first)
        conclude(comparer, first);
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
