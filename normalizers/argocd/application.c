/* Follows CompareAppState in Argo CD's controller. */
#include "normalizers/argocd/application.h"

#include "normalizers/argocd/explain.h"
#include "normalizers/argocd/plugin_output.h"
#include "normalizers/argocd/tracking.h"
#include "normalizers/compare/excuse.h"
#include "normalizers/deployers/hooks.h"
#include "normalizers/schema/crds.h"
#include "normalizers/secrets/conceal.h"
#include "src/base/escape.h"
#include "src/read/manifest.h"

#include <stdlib.h>

static const Cause missing_cause = {"missing", "an object of git's is not in the cluster"};
static const Cause extraneous_cause = {"extraneous", "an object is no longer in git"};
static const Cause hook_cause = {"hook", "hooks are not compared"};
static const Cause excluded_cause = {"excluded", "Argo CD does not watch the kind"};
static const Cause untracked_cause = {"untracked", "a live object belongs to no application"};

typedef struct {
    Run run;
    size_t number;            /* of the application, from 1 */
    const Value *declaration; /* NULL if the desired side was not rendered from Applications */
    const Origin *origin;     /* of one of its objects, or NULL */
    const Engine *engine;
    Policy policy;
    Settings settings;
    Text tracked_name; /* that `settings` was read for */
    PluginOutput plugin;
    Arena scratch;
} Comparer;

static bool read_settings(Comparer *comparer, Text tracked_name) {
    if (comparer->tracked_name.data && text_equal(comparer->tracked_name, tracked_name))
        return true;
    comparer->tracked_name = tracked_name;
    free(comparer->settings.terms.items);
    SettingsChoice choice = {comparer->policy.argo_mode, comparer->declaration != NULL,
                             tracked_name};
    return settings_read(&comparer->settings, comparer->policy.rules, choice,
                         &comparer->run.sides->arena, comparer->run.error);
}

static Text application_name(Comparer *comparer) {
    Buffer name = {0};
    escape_line(&name, manifest_name(comparer->settings.application));
    Text text = arena_text(&comparer->run.report->arena, buffer_text(&name));
    buffer_free(&name);
    return text;
}

static const Value *secrets_to_hide(const Comparer *comparer) {
    return comparer->origin && !comparer->run.show_secrets ? comparer->origin->secrets : NULL;
}

static SyncObject name_object(Comparer *comparer, const Value *object, ArgoMode mode) {
    Buffer identity = {0};
    conceal_write_identity(&identity, object, secrets_to_hide(comparer));
    SyncObject named = {.subject.application = application_name(comparer),
                        .subject.identity =
                            arena_text(&comparer->run.report->arena, buffer_text(&identity)),
                        .mode = argo_mode_names[mode - ARGO_MODE_LEGACY]};
    buffer_free(&identity);
    return named;
}

static void decide(SyncObject *object, SyncStatus status, const Cause *cause, const char *why) {
    object->status = status;
    object->cause = cause;
    object->explanation = text_of(why);
}

static void open_resource(Comparer *comparer, Canon *canon, const Resource *resource) {
    canon_open(canon, &comparer->policy, &comparer->scratch, resource->object, resource->location,
               comparer->run.error);
}

static bool holds_only_strings(const Value *map) {
    for (size_t i = 0; i < map_count(map); i++)
        if (map->members[i].value->type != VALUE_STRING)
            return false;
    return true;
}

static bool adds_tracking(const Comparer *comparer) {
    return comparer->run.adds_tracking || comparer->settings.tracks_by_label;
}

/* `diff` takes a tracking label for any other, and knows the annotation only on the live side. */
static void track(Comparer *comparer, Question *question, const Resource *live) {
    Arena *arena = &comparer->scratch;
    Resource copy = {.object = value_copy(arena, question->manifest)};
    Canon desired;
    Canon partner;
    open_resource(comparer, &desired, &copy);
    open_resource(comparer, &partner, live);
    const Settings *settings = &comparer->settings;
    tracking_add(&desired, &partner, settings,
                 adds_tracking(comparer) ? settings->name : text_of(""));
    question->desired = copy.object;
    Value *labelled = value_copy(arena, question->manifest);
    Value *labels = map_dig(copy.object, "metadata.labels");
    if (labels)
        map_put(arena, map_get(labelled, "metadata"), text_of("labels"), value_copy(arena, labels));
    question->manifest = labelled;
}

/* Argo CD asks the server for the version that git has. */
static const Value *as_live(Arena *arena, const Value *live, const Value *desired) {
    Value *copy = value_copy(arena, live);
    map_put(arena, copy, text_of("apiVersion"), value_copy(arena, map_get(desired, "apiVersion")));
    Value *metadata = map_ensure(arena, copy, "metadata");
    if (!map_text(metadata, "uid").size && !map_text(metadata, "resourceVersion").size)
        map_put(arena, metadata, text_of("uid"), value_new_string(arena, text_of("unknown")));
    return copy;
}

static bool judge_pair(Comparer *comparer, Question *question, const Resource *live,
                       SyncObject *object) {
    const Value *manifest = question->manifest;
    if (comparer->settings.tracks_by_annotation && !crds_is_definition(manifest) &&
        !holds_only_strings(map_dig(manifest, "metadata.annotations"))) {
        explain_failure(&comparer->run.report->arena, object,
                        text_of("an annotation is no string"));
        return true;
    }
    track(comparer, question, live);
    question->live = as_live(&comparer->scratch, live->object, manifest);
    if (comparer->run.audit)
        return audit_pair(comparer->run.audit, question, object);
    if (!explain_pair(question, &comparer->run.report->arena, object))
        return false;
    if (!value_equal(map_get(live->object, "apiVersion"), map_get(manifest, "apiVersion")))
        object->caveat = text_of("the live object is of another API version; fetch git's");
    else if (question->mode != ARGO_MODE_LEGACY && !comparer->run.sides->has_managed_fields)
        object->caveat = text_of("the live side has no managedFields, which say what a sync would "
                                 "remove; fetch it with --show-managed-fields");
    else if (comparer->settings.is_ambiguous)
        object->caveat =
            text_of("several Applications were given, and it is tracked by none of them");
    return true;
}

static bool judge_desired(Comparer *comparer, const Resource *resource, const Canon *desired,
                          Resource *live) {
    Value *manifest = desired->root.value;
    if (!read_settings(comparer, tracking_application(live ? live->object : NULL)) ||
        (live && !plugin_output_of(&comparer->plugin, resource, live->object, &comparer->scratch,
                                   &manifest, comparer->run.error)))
        return false;
    Question question = {.engine = comparer->engine,
                         .settings = &comparer->settings,
                         .mode = settings_mode_for(comparer->settings.mode, manifest),
                         .manifest = manifest,
                         .desired = manifest,
                         .show_secrets = comparer->run.show_secrets,
                         .secrets = secrets_to_hide(comparer),
                         .random_paths = resource->origin ? resource->origin->random_paths : NULL,
                         .arena = &comparer->scratch,
                         .error = comparer->run.error};
    SyncObject object = name_object(comparer, manifest, question.mode);
    if (is_hook(manifest) && live && !is_hook_or_skipped(live->object))
        return true; /* the live object is left over from when it was no hook */
    bool ok = true;
    if (live)
        live->paired_in = comparer->number;
    if (settings_exclude(&comparer->settings, desired)) {
        decide(&object, SYNC_LEFT_OUT, &excluded_cause, "Argo CD does not watch this kind");
    } else if (is_hook_or_skipped(manifest) || (live && is_hook(live->object))) {
        decide(&object, SYNC_LEFT_OUT, &hook_cause, "it is a hook");
    } else if (live) {
        ok = judge_pair(comparer, &question, live, &object);
    } else {
        decide(&object, SYNC_OUT_OF_SYNC, &missing_cause, "real: it is not in the cluster; sync");
        ok = !comparer->run.audit || audit_pair(comparer->run.audit, &question, &object);
    }
    if (!comparer->run.audit)
        VECTOR_PUSH(comparer->run.report->objects) = object;
    return ok;
}

static bool judge_live_only(Comparer *comparer, Resource *resource) {
    const Value *live = resource->object;
    Canon canon;
    open_resource(comparer, &canon, resource);
    if (!read_settings(comparer, tracking_application(live)))
        return false;
    bool is_claimed = tracking_claims(&comparer->settings, &canon) &&
                      !list_count(map_dig(live, "metadata.ownerReferences"));
    bool is_expected = comparer->declaration || tracking_application(live).size ||
                       excuse_is_generated(live) || crds_is_definition(live) ||
                       canon_is(&canon, "", "Endpoints");
    if (settings_exclude(&comparer->settings, &canon) || (!is_claimed && is_expected))
        return true;
    SyncObject object = name_object(comparer, live, comparer->settings.mode);
    object.is_tolerated = is_claimed && annotation_lists(live, COMPARE_OPTIONS, "IgnoreExtraneous");
    object.is_drift = !is_claimed && !is_hook_or_skipped(live);
    if (is_hook(live))
        decide(&object, SYNC_LEFT_OUT, &hook_cause, "it is a hook");
    else if (!is_claimed)
        decide(&object, SYNC_LEFT_OUT, &untracked_cause,
               "it is not in git, and Argo CD does not track it");
    else
        decide(
            &object, SYNC_OUT_OF_SYNC, &extraneous_cause,
            object.is_tolerated
                ? "real: it is no longer in git, but IgnoreExtraneous keeps the application Synced"
                : "real: it is no longer in git; sync with pruning");
    VECTOR_PUSH(comparer->run.report->objects) = object;
    return true;
}

const Value *resource_declaration(const Resource *resource) {
    const Value *declaration = resource->origin ? resource->origin->declaration : NULL;
    return text_is(map_text(declaration, "kind"), "Application") ? declaration : NULL;
}

/* Of two manifests for one object Argo CD takes the later, so this runs from the end. */
static bool judge_all_desired(Comparer *comparer) {
    Sides *sides = comparer->run.sides;
    const char *given = comparer->policy.namespace;
    Text default_namespace = given ? text_of(given) : comparer->settings.namespace;
    Table seen = {0};
    bool ok = true;
    for (size_t i = sides->desired.count; ok && i-- > 0; arena_reset(&comparer->scratch)) {
        Resource *resource = sides->desired.items[i];
        if (resource_declaration(resource) != comparer->declaration)
            continue;
        const char *own = resource->origin ? resource->origin->namespace : NULL;
        comparer->origin = resource->origin;
        Canon desired;
        Resource *live = NULL;
        Buffer identity = {0};
        open_resource(comparer, &desired, resource);
        ok = sides_pair(sides, &desired, resource->origin, own ? text_of(own) : default_namespace,
                        &live);
        manifest_write_identity(&identity, resource->object);
        if (ok && !table_get(&seen, buffer_text(&identity))) {
            table_put(&seen, arena_text(&sides->arena, buffer_text(&identity)), resource);
            ok = judge_desired(comparer, resource, &desired, live);
        }
        buffer_free(&identity);
    }
    table_free(&seen);
    return ok;
}

/* Argo CD's own word shows whether it has seen what was compared here. */
static void compare_with_status(Comparer *comparer, size_t first) {
    Report *report = comparer->run.report;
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
    const Run *run = &comparer->run;
    size_t first = run->report->objects.count;
    if (run->audit) {
        audit_add_terms(run->audit, comparer->policy.rules, application_name(comparer));
        return judge_all_desired(comparer);
    }
    if (comparer->settings.name.size && !adds_tracking(comparer))
        report_hint(run->report, "no live object has tracking metadata, so that was not compared; "
                                 "Argo CD calls an object without it OutOfSync until it syncs it");
    bool ok = judge_all_desired(comparer);
    for (size_t i = 0; ok && i < run->sides->live.count; i++, arena_reset(&comparer->scratch)) {
        Resource *live = run->sides->live.items[i];
        bool is_elsewhere = comparer->origin && !resource_is_at(live, comparer->origin);
        ok = live->paired_in == comparer->number || is_elsewhere || judge_live_only(comparer, live);
    }
    if (ok && run->report->objects.count)
        compare_with_status(comparer, first);
    return ok;
}

bool application_judge(const Run *run, const Engine *engine, const Value *declaration) {
    Comparer comparer = {.run = *run,
                         .number = ++run->report->application_count,
                         .declaration = declaration,
                         .engine = engine,
                         .plugin = {.declaration = declaration, .crds = engine->policy.crds},
                         .policy = engine_policy(engine, PROFILE_COMPARE)};
    bool ok = read_settings(&comparer, text_of("")) && judge_all(&comparer);
    free(comparer.settings.terms.items);
    engine_free(comparer.plugin.engine);
    arena_free(&comparer.scratch);
    return ok;
}
