/* Sorts the paired objects by application, and has each application judged. */
#include "normalizers/argocd/application.h"
#include "normalizers/argocd/public.h"
#include "normalizers/argocd/tracking.h"
#include "normalizers/compare/omissions.h"
#include "normalizers/compare/pairing.h"
#include "normalizers/rules/rules.h"
#include "src/read/manifest.h"
#include "src/value/pack.h"

#include <stdlib.h>

/* Applications of one name may stand in several namespaces and clusters. */
typedef struct Entry {
    ArgoApplication application;
    struct Entry *namesake;
} Entry;

typedef struct {
    const ArgoComparison *request;
    Run run;
    Sides sides;
    OmissionIndex omitted, unread; /* of the desired side, and of the live one */
    VECTOR(Entry *) entries;
    Table by_declaration, by_name;
    ArgoApplication loose; /* what no Application renders */
    VECTOR(Rules *) rules; /* kept to the end, since an audit borrows them */
} Dispatcher;

/* Gives a copy of an engine new rules on top of those that it has. They share its compiled jq. */
static Rules *extend(Dispatcher *dispatcher, Engine *engine) {
    return engine->policy.rules = VECTOR_PUSH(dispatcher->rules) = rules_new(engine->policy.rules);
}

static ArgoApplication *application_of(Dispatcher *dispatcher, const Origin *origin) {
    if (!origin || deployer_of(origin->declaration) != &argocd_deployer)
        return &dispatcher->loose;
    Text address = {(const char *)&origin->declaration, sizeof(const Value *)};
    Entry *entry = table_get(&dispatcher->by_declaration, address);
    if (entry)
        return &entry->application;
    Text name = manifest_name(origin->declaration);
    entry = VECTOR_PUSH(dispatcher->entries) = ARENA_NEW(&dispatcher->run.arena, Entry);
    entry->application.origin = origin;
    entry->application.is_incomplete = omissions_cover_origin(&dispatcher->omitted, origin);
    entry->namesake = table_get(&dispatcher->by_name, name);
    for (Entry *at = entry->namesake; at; at = at->namesake)
        if (!text_equal(manifest_namespace(at->application.origin->declaration),
                        manifest_namespace(origin->declaration)))
            at->application.has_namesake = entry->application.has_namesake = true;
    table_put(&dispatcher->by_name, name, entry);
    table_put(&dispatcher->by_declaration, address, entry);
    return &entry->application;
}

/* A repository that deploys Argo CD itself holds its settings. */
static bool take_settings(Dispatcher *dispatcher, const ObjectRecord *record, Rules *rules) {
    bool holds_settings =
        dispatcher->request->sides.is_repository && record->is_builtin &&
        record_is(record, "ConfigMap") &&
        text_among(record_key_part(record, KEY_NAME), argocd_deployer.config_maps);
    return !holds_settings ||
           rules_add_object(rules, value_unpack(&dispatcher->run.arena, record->packed.data),
                            dispatcher->run.error);
}

static bool sort_desired(Dispatcher *dispatcher, Rules *rules) {
    const Side *side = &dispatcher->sides.baseline;
    for (size_t i = 0; i < dispatcher->request->application_count; i++)
        application_of(dispatcher, dispatcher->request->applications[i]);
    for (size_t i = 0; i < side->objects.count; i++) {
        const ObjectRecord *first = side->objects.items[i];
        for (const ObjectRecord *copy = first; copy; copy = copy->next_copy) {
            ArgoApplication *application = application_of(dispatcher, copy->file->origin);
            if (first->partner || !omissions_cover(&dispatcher->unread, copy))
                VECTOR_PUSH(application->resources) = (Resource){copy, first->partner};
            else
                application->is_incomplete = true;
            if (!take_settings(dispatcher, copy, rules))
                return false;
        }
    }
    return true;
}

static bool shows_tracking(const Value *live) {
    const Value *entries = map_dig(live, "metadata.managedFields");
    bool has_label = map_get(map_dig(live, "metadata.labels"), "app.kubernetes.io/instance");
    for (size_t i = 0; has_label && i < list_count(entries); i++)
        if (text_is(map_text(entries->items[i], "manager"), ARGOCD_MANAGER))
            return true;
    return argocd_annotated_application(live).size;
}

/* An Application outside Argo CD's own namespace is tracked as NAMESPACE_NAME. */
static void offer(Dispatcher *dispatcher, const ObjectRecord *live, Text tracked_name) {
    if (text_contains(tracked_name, "_"))
        text_split(&tracked_name, '_');
    for (Entry *at = table_get(&dispatcher->by_name, tracked_name); at; at = at->namesake) {
        const char *cluster = at->application.origin->cluster;
        if (!dispatcher->sides.by_cluster ||
            text_is(record_key_part(live, KEY_CLUSTER), cluster ? cluster : ""))
            VECTOR_PUSH(at->application.resources) = (Resource){.live = live};
    }
}

static void sort_live(Dispatcher *dispatcher, const Settings *settings) {
    const Side *side = &dispatcher->sides.candidate;
    Arena scratch = {0};
    for (size_t i = 0; i < side->objects.count; i++, arena_reset(&scratch)) {
        const ObjectRecord *record = side->objects.items[i];
        const Value *live = value_unpack(&scratch, record->packed.data);
        dispatcher->run.adds_tracking |= shows_tracking(live);
        dispatcher->run.has_managed_fields |= record->has_managed_fields;
        if (!dispatcher->entries.count)
            VECTOR_PUSH(dispatcher->loose.resources) = (Resource){.live = record};
        else
            offer(dispatcher, record, tracking_name(settings, live));
    }
    arena_free(&scratch);
}

static bool judge_applications(Dispatcher *dispatcher, const Engine *base) {
    Run *run = &dispatcher->run;
    dispatcher->loose.is_incomplete |= dispatcher->omitted.by_application.count > 0;
    if (!dispatcher->entries.count)
        return application_judge(run, base, &dispatcher->loose);
    if (run->audit)
        audit_add_terms(run->audit, base->policy.rules, text_of(""));
    if (dispatcher->loose.resources.count)
        report_hint(run->report, "objects that no Application renders were not judged: %zu",
                    dispatcher->loose.resources.count);
    for (size_t i = 0; i < dispatcher->entries.count; i++) {
        const ArgoApplication *application = &dispatcher->entries.items[i]->application;
        Engine engine = *base;
        if (!rules_add_object(extend(dispatcher, &engine), application->origin->declaration,
                              run->error) ||
            !application_judge(run, &engine, application))
            return false;
    }
    return true;
}

/* What the rules say apart from any one Application. The result has no terms. */
static bool read_settings(Run *run, const Engine *engine, Settings *settings) {
    bool ok =
        settings_read(settings, engine->policy.rules, (SettingsChoice){0}, &run->arena, run->error);
    free(settings->terms.items);
    settings->terms = (Terms){0};
    return ok;
}

static bool compare(Dispatcher *dispatcher, Engine engine) {
    Run *run = &dispatcher->run;
    Sides *sides = &dispatcher->sides;
    Settings settings;
    if (!read_settings(run, &engine, &settings))
        return false;
    if (!sides->policy.namespace && settings.namespace.size)
        sides->policy.namespace = settings.namespace.data;
    if (!sides_read(sides, run->error) || !sides_file_custom(sides, false, run->error) ||
        !pair_same_objects(sides, run->error) ||
        !sort_desired(dispatcher, extend(dispatcher, &engine)) ||
        !read_settings(run, &engine, &settings))
        return false;
    sort_live(dispatcher, &settings);
    if (!judge_applications(dispatcher, &engine))
        return false;
    if (run->audit)
        audit_finish(run->audit);
    report_hint_release(run->report, engine.policy.release);
    report_sort(run->report);
    return (run->is_partial && report_is_empty(run->report)) ||
           sides_check_not_empty(sides, sync_report_status(run->report) != SYNC_SYNCED, run->error);
}

static void dispatcher_free(Dispatcher *dispatcher) {
    audit_free(dispatcher->run.audit);
    engine_free(dispatcher->run.sidecar);
    while (dispatcher->rules.count) {
        Rules *rules = dispatcher->rules.items[--dispatcher->rules.count];
        rules_warn(rules, dispatcher->request->sides.stream.warn);
        rules_free(rules);
    }
    free((void *)dispatcher->rules.items);
    for (size_t i = 0; i < dispatcher->entries.count; i++)
        free(dispatcher->entries.items[i]->application.resources.items);
    free((void *)dispatcher->entries.items);
    free(dispatcher->loose.resources.items);
    table_free(&dispatcher->by_declaration);
    table_free(&dispatcher->by_name);
    omissions_free(&dispatcher->omitted);
    omissions_free(&dispatcher->unread);
    sides_free(&dispatcher->sides);
    arena_free(&dispatcher->run.arena);
}

bool engine_argocd_compare(const Engine *engine, const ArgoComparison *request, Report *report,
                           Error *error) {
    *report = (Report){.kind = request->audits ? REPORT_AUDIT : REPORT_SYNC,
                       .against_live = true,
                       .ranks_causes = request->ranks_causes};
    Comparison comparison = request->sides;
    comparison.candidate.is_from_cluster = true;
    Dispatcher dispatcher = {.request = request,
                             .sides = {.comparison = &comparison,
                                       .policy = engine_policy(engine, PROFILE_PAIR),
                                       .filter = comparison.stream.filter,
                                       .baseline.later_wins = true},
                             .run = {.report = report,
                                     .audit = request->audits ? audit_new(report) : NULL,
                                     .adds_tracking = request->sides.candidate.is_from_cluster,
                                     .unserved = request->unserved,
                                     .is_partial = comparison.stream.selector.first != NULL,
                                     .show_secrets = comparison.show_secrets,
                                     .error = error}};
    omissions_report(comparison.baseline.omissions, comparison.candidate.omissions, report);
    omissions_index(&dispatcher.omitted, comparison.baseline.omissions);
    omissions_index(&dispatcher.unread, comparison.candidate.omissions);
    bool ok = compare(&dispatcher, *engine);
    dispatcher_free(&dispatcher);
    return ok;
}
