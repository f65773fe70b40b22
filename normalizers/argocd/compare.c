/* Finds the applications on the desired side, and has each of them judged. */
#include "normalizers/argocd/application.h"
#include "normalizers/argocd/tracking.h"
#include "normalizers/compare/omissions.h"
#include "normalizers/schema/crds.h"
#include "src/read/manifest.h"

#include <stdlib.h>

typedef struct {
    const ArgoComparison *request;
    Run run;
    VECTOR(Engine *) engines; /* derived here, and kept since an audit borrows their rules */
} Dispatcher;

/* Returns an engine that knows the objects as rules too, or NULL. */
static const Engine *derive(Dispatcher *dispatcher, const Engine *base, const Value *objects) {
    EngineOptions options = {.rule_objects = objects,
                             .warn = dispatcher->request->sides.stream.warn};
    Engine *engine = engine_new(base, &options, dispatcher->run.error);
    if (engine)
        VECTOR_PUSH(dispatcher->engines) = engine;
    return engine;
}

static bool shows_tracking(const Sides *sides) {
    for (size_t i = 0; i < sides->live.count; i++) {
        const Value *object = sides->live.items[i]->object;
        const Value *entries = map_dig(object, "metadata.managedFields");
        bool has_label = map_get(map_dig(object, "metadata.labels"), "app.kubernetes.io/instance");
        for (size_t j = 0; has_label && j < list_count(entries); j++)
            if (text_is(map_text(entries->items[j], "manager"), ARGOCD_MANAGER))
                return true;
        if (tracking_application(object).size)
            return true;
    }
    return false;
}

/* A repository that deploys Argo CD itself holds its settings. */
static const Value *rendered_settings(Sides *sides) {
    static const char *const names[] = {"argocd-cm", "argocd-cmd-params-cm", NULL};
    Value *found = value_new(&sides->arena, VALUE_LIST);
    for (size_t i = 0; i < sides->desired.count; i++) {
        Value *object = sides->desired.items[i]->object;
        if (manifest_is_core(object, "ConfigMap") && text_among(manifest_name(object), names))
            list_append(&sides->arena, found, object);
    }
    return found;
}

static void add_once(Manifests *declarations, const Value *declaration) {
    for (size_t i = declarations->count; i-- > 0;)
        if (declarations->items[i] == declaration)
            return;
    VECTOR_PUSH(*declarations) = declaration;
}

static bool judge_applications(Dispatcher *dispatcher, const Engine *base) {
    const Run *run = &dispatcher->run;
    const Value *listed = dispatcher->request->applications;
    Manifests declarations = {0};
    size_t loose = 0;
    for (size_t i = 0; i < list_count(listed); i++)
        add_once(&declarations, listed->items[i]);
    for (size_t i = 0; i < run->sides->desired.count; i++) {
        const Value *declaration = resource_declaration(run->sides->desired.items[i]);
        loose += !declaration;
        if (declaration)
            add_once(&declarations, declaration);
    }
    if (!declarations.count)
        return application_judge(run, base, NULL);
    if (run->audit)
        audit_add_terms(run->audit, base->policy.rules, text_of(""));
    if (loose)
        report_hint(run->report, "objects that no Application renders were not judged: %zu", loose);
    bool ok = true;
    for (size_t i = 0; ok && i < declarations.count; i++) {
        Value *declaration = (Value *)declarations.items[i];
        const Value list = {.type = VALUE_LIST, .count = 1, .items = &declaration};
        const Engine *engine = derive(dispatcher, base, &list);
        ok = engine && application_judge(run, engine, declaration);
    }
    free((void *)declarations.items);
    return ok;
}

/* An empty side usually means a wrong path, or a command upstream that failed. */
static bool check_not_empty(const Dispatcher *dispatcher, const Resources *side,
                            const ComparisonInput *input) {
    const Comparison *comparison = &dispatcher->request->sides;
    Error warning;
    if (side->count || comparison->may_be_empty)
        return true;
    if (sync_report_status(dispatcher->run.report) == SYNC_SYNCED)
        return fail(dispatcher->run.error, "%s: holds no objects, so nothing was compared",
                    input->name);
    fail(&warning, "%s: warning: holds no objects", input->name);
    comparison->stream.warn(warning.message);
    return true;
}

static bool compare(Dispatcher *dispatcher, const Engine *engine) {
    const ArgoComparison *request = dispatcher->request;
    Run *run = &dispatcher->run;
    Sides *sides = run->sides;
    run->adds_tracking = request->applications || shows_tracking(sides);
    if (request->sides.is_repository)
        engine = derive(dispatcher, engine, rendered_settings(sides));
    if (!engine || !judge_applications(dispatcher, engine) ||
        !check_not_empty(dispatcher, &sides->desired, &request->sides.baseline) ||
        !check_not_empty(dispatcher, &sides->live, &request->sides.candidate))
        return false;
    if (run->audit)
        audit_finish(run->audit);
    report_sort(run->report);
    return true;
}

bool engine_argocd_compare(const Engine *engine, const ArgoComparison *request, Report *report,
                           Error *error) {
    *report = (Report){.kind = request->audits ? REPORT_AUDIT : REPORT_SYNC,
                       .against_live = true,
                       .ranks_causes = request->ranks_causes};
    Sides sides = {0};
    Dispatcher dispatcher = {.request = request,
                             .run = {.sides = &sides,
                                     .report = report,
                                     .audit = request->audits ? audit_new(report) : NULL,
                                     .show_secrets = request->sides.show_secrets,
                                     .error = error}};
    Crds *crds = crds_new(engine->policy.crds, CRDS_BASE_FIRST);
    Engine with_crds = *engine;
    with_crds.policy.crds = crds;
    omissions_report(request->sides.baseline.omissions, request->sides.candidate.omissions, report);
    bool ok = sides_read(&sides, &request->sides, error);
    if (ok)
        sides_share_crds(&sides, crds);
    ok = ok && compare(&dispatcher, &with_crds);
    audit_free(dispatcher.run.audit);
    while (dispatcher.engines.count)
        engine_free(dispatcher.engines.items[--dispatcher.engines.count]);
    free((void *)dispatcher.engines.items);
    crds_free(crds);
    sides_free(&sides);
    return ok;
}
