/* Keeps every object until the input ends, since any of them may be another's CRD or autoscaler. */
#include "normalizers/argocd/settings.h"
#include "normalizers/canon/crds.h"
#include "normalizers/lint/lint.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/substituted.h"
#include "src/read/manifest.h"

#include <stdlib.h>

struct Linter {
    const Engine *engine;
    LintOptions options;
    Layout layout;
    Table sources; /* the objects of each source file */
    LintedObjects objects;
    LintResult result;
    VECTOR(Engine *) engines;
};

Linter *linter_new(const Engine *engine, const LintOptions *options) {
    Linter *linter = memory_new(1, sizeof *linter);
    linter->engine = engine;
    linter->options = *options;
    linter->result = (LintResult){.report.kind = REPORT_LINT, .skipped = options->skipped};
    return linter;
}

void linter_free(Linter *linter) {
    while (linter->engines.count)
        engine_free(linter->engines.items[--linter->engines.count]);
    free((void *)linter->engines.items);
    layout_free(&linter->layout);
    table_free(&linter->sources);
    free(linter->objects.items);
    report_free(&linter->result.report);
    free(linter);
}

static Text keep(Arena *arena, const char *string) {
    return arena_text(arena, text_of(string ? string : ""));
}

static bool is_same_application(const LintedObject *a, const LintedObject *b) {
    return text_equal(a->scope, b->scope) && text_equal(a->application, b->application);
}

void linter_add_kustomization(Linter *linter, const char *file, const Value *kustomization) {
    layout_add_kustomization(&linter->layout, &linter->result.report.arena, file, kustomization);
}

/* kustomize reads these itself, and no server sees them. */
static bool configures_kustomize(const Value *object) {
    Text api_version = map_text(object, "apiVersion");
    Text local =
        map_text(map_dig(object, "metadata.annotations"), "config.kubernetes.io/local-config");
    return text_is(manifest_group(api_version), "kustomize.config.k8s.io") ||
           text_is(api_version, "builtin") || text_is(local, "true");
}

static void give_source_lines(Linter *linter, LintedObject *object) {
    Arena *arena = &linter->result.report.arena;
    Text file = text_of(object->location.file);
    Value *sources = table_get(&linter->sources, file);
    if (!sources) {
        Text text = linter->options.read_source(linter->options.context, file.data, arena);
        table_put(&linter->sources, file, sources = source_lines_parse(arena, text));
    }
    source_lines_give(object->object, sources);
    object->location = (Location){.file = file.data};
}

void linter_add(Linter *linter, const Task *task) {
    Arena *arena = &linter->result.report.arena;
    const Origin *origin = task->file->origin ? task->file->origin : &(Origin){0};
    const Origin *root = origin;
    while (root->parent)
        root = root->parent;
    Text declared_by = manifest_group(map_text(origin->declaration, "apiVersion"));
    if (!task->file->is_rendered && configures_kustomize(task->object))
        return;
    LintedObject object = {
        .object = value_copy(arena, task->object),
        .location = task->location,
        .input = task->file,
        .is_rendered = task->file->is_rendered,
        .is_patch = !task->file->is_rendered && engine_is_patch(task),
        .is_applied_by_flux = text_ends(declared_by, ".fluxcd.io"),
        .default_namespace = origin->namespace ? keep(arena, origin->namespace).data : NULL,
        .application = keep(arena, origin->application),
        .shown_application = keep(arena, origin->shown.application),
        .folder = layout_entry_folder(arena, task->file, root),
    };
    object.scope = arena_format(arena, "%s\n%s\n%s", root->application ? root->application : "",
                                origin->cluster ? origin->cluster : "",
                                linter->options.by_dir ? object.folder.data : "");
    object.location.file = keep(arena, origin->file ? origin->file : task->location.file).data;
    if (object.is_rendered && linter->options.read_source)
        give_source_lines(linter, &object);
    const LintedObject *previous =
        linter->objects.count ? &linter->objects.items[linter->objects.count - 1] : NULL;
    if (previous && is_same_application(previous, &object))
        object.argo_application = previous->argo_application;
    else if (text_is(declared_by, "argoproj.io"))
        object.argo_application = value_copy(arena, origin->declaration);
    if (previous && value_equal(previous->secrets, origin->secrets))
        object.secrets = previous->secrets;
    else if (origin->secrets)
        object.secrets = value_copy(arena, origin->secrets);
    VECTOR_PUSH(linter->objects) = object;
}

void lint_add(LintResult *result, const LintedObject *object, Finding finding) {
    if (result->skipped >> finding.check & 1U)
        return;
    if (!finding.location.line)
        finding.location = object->location;
    finding.location.file = object->location.file;
    finding.input = object->input;
    finding.subject =
        (Subject){.identity = object->shown_identity, .application = object->shown_application};
    Text *texts[] = {&finding.path, &finding.problem, &finding.fix};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = substituted_hide(&result->report.arena, object->secrets, *texts[i]);
    VECTOR_PUSH(result->report.findings) = finding;
}

void lint_report(LintResult *result, const LintedObject *object, LintCheck check, const Site *site,
                 Text problem, Text fix) {
    if (object->is_rendered && object->object->line && !site->value->line)
        problem = arena_format(&result->report.arena, "%s (a patch or an override sets it)",
                               problem.data);
    lint_add(result, object,
             (Finding){.check = check,
                       .location = location_of(site->value, object->location),
                       .path = site->parent ? conceal_path(&result->report.arena, site, NULL)
                                            : text_of(""),
                       .problem = problem,
                       .fix = fix});
}

/* A rule or the kind's scope may change what the object is called. */
static bool identify(LintedObject *object, const Policy *policy, Arena *arena, Arena *scratch,
                     Error *error) {
    Canon canon;
    Buffer identity = {0};
    canon_open(&canon, policy, scratch, value_copy(scratch, object->object), object->location,
               error);
    bool ok = canon_prepare(&canon);
    manifest_write_identity(&identity, canon.root.value);
    object->identity = arena_text(arena, buffer_text(&identity));
    identity.size = 0;
    conceal_write_identity(&identity, canon.root.value, object->secrets);
    object->shown_identity = arena_text(arena, buffer_text(&identity));
    object->namespace = arena_text(arena, canon_namespace(&canon));
    buffer_free(&identity);
    return ok;
}

static bool check_object(LintResult *result, LintedObject *object, const Engine *engine,
                         Arena *scratch, Error *error) {
    Policy policy = engine_policy(engine, PROFILE_AS_WRITTEN);
    if (!identify(object, &policy, &result->report.arena, scratch, error))
        return false;
    Canon canon;
    size_t found_before = result->report.findings.count;
    canon_open(&canon, &policy, scratch, object->object, object->location, error);
    object->keeps_live_replicas = lint_keeps_live_replicas(object, engine, scratch);
    result->without_schema += !canon.known;
    size_t passed_before = result->maybe_newer;
    lint_api_version(result, object, &canon);
    lint_fields(result, object, &canon);
    lint_size(result, object, &canon);
    return result->maybe_newer > passed_before ||
           lint_out_of_sync(result, found_before, object, engine, &canon);
}

static const Engine *derive(Linter *linter, const Engine *base, EngineOptions options,
                            Error *error) {
    Engine *engine = engine_new(base, &options, error);
    if (engine)
        VECTOR_PUSH(linter->engines) = engine;
    return engine;
}

/* An engine that knows the CRDs among the objects of a scope. */
static const Engine *engine_for_scope(Linter *linter, Table *by_scope, Text scope, Error *error) {
    const Engine *engine = table_get(by_scope, scope);
    if (engine)
        return engine;
    Arena *arena = &linter->result.report.arena;
    Value *crds = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < linter->objects.count; i++) {
        const LintedObject *object = &linter->objects.items[i];
        if (text_equal(object->scope, scope) && !object->is_patch &&
            crds_is_definition(object->object))
            list_append(arena, crds, object->object);
    }
    engine = derive(linter, linter->engine, (EngineOptions){.crds = crds}, error);
    if (engine)
        table_put(by_scope, scope, (Engine *)engine);
    return engine;
}

/* One that also knows the namespace, ignore rules and diff mode of the object's application. */
static const Engine *engine_for_application(Linter *linter, Table *by_scope, LintedObject *object,
                                            Error *error) {
    const Engine *base = engine_for_scope(linter, by_scope, object->scope, error);
    if (!base || !object->application.size)
        return base;
    Value rules = {.type = VALUE_LIST,
                   .count = object->argo_application != NULL,
                   .items = &object->argo_application};
    EngineOptions options = {.namespace = object->default_namespace,
                             .argo_mode =
                                 settings_default_mode(&base->policy, object->argo_application),
                             .rule_objects = &rules};
    return derive(linter, base, options, error);
}

/* A repository that deploys Argo CD itself holds its settings. */
static bool learn_argo_settings(Linter *linter, Error *error) {
    Arena *arena = &linter->result.report.arena;
    Value *found = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < linter->objects.count; i++) {
        Value *object = linter->objects.items[i].object;
        if (manifest_is_core(object, "ConfigMap") &&
            deployers_have_config_map(manifest_name(object)))
            list_append(arena, found, object);
    }
    linter->engine = derive(linter, linter->engine, (EngineOptions){.rule_objects = found}, error);
    if (!linter->engine)
        return false;
    Manifests given = {0};
    rules_list_manifests(linter->engine->policy.rules, &given);
    for (size_t i = 0; i < given.count; i++)
        linter->result.has_argo_settings |= text_is(manifest_name(given.items[i]), "argocd-cm");
    free((void *)given.items);
    return true;
}

static bool check_each_object(Linter *linter, Error *error) {
    LintedObject *objects = linter->objects.items;
    const Engine *engine = NULL;
    Table by_scope = {0};
    Arena scratch = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < linter->objects.count; i++) {
        if (!i || !is_same_application(&objects[i - 1], &objects[i]))
            engine = engine_for_application(linter, &by_scope, &objects[i], error);
        ok = engine && check_object(&linter->result, &objects[i], engine, &scratch, error);
        arena_reset(&scratch);
    }
    table_free(&by_scope);
    arena_free(&scratch);
    return ok;
}

const LintResult *linter_finish(Linter *linter, Error *error) {
    LintResult *result = &linter->result;
    result->objects = linter->objects.count;
    layout_apply(&linter->layout, &result->report.arena, &linter->objects);
    if (!learn_argo_settings(linter, error) || !check_each_object(linter, error))
        return NULL;
    lint_repeats(result, &linter->objects);
    lint_autoscaled_replicas(result, &linter->objects);
    const ThrowawayServer *server = linter->options.server;
    if (server && !lint_on_server(result, &linter->objects, linter->engine, server, error))
        return NULL;
    report_sort(&result->report);
    return result;
}
