/* An Application yields the objects of all its sources. */
#include "plugin/sources/argocd/argocd.h"
#include "plugin/sources/argocd/deployed.h"
#include "plugin/sources/argocd/shape.h"
#include "plugin/sources/argocd/source.h"
#include "plugin/sources/tools/helm.h"
#include "src/read/manifest.h"

static void set_variable(const ArgoSource *source, const char *name, Text value) {
    map_put_text(source->arena, source->variables, name, value);
}

/* "" if it is not known: --var gives it for a branch. */
static Text revision_of(const ArgoSource *source, bool is_chart) {
    static const char assignment[] = "ARGOCD_APP_REVISION=";
    Text target = argocd_source_revision(source->job, source->spec);
    Strings given = source->job->options->variables;
    if (is_chart || source_is_commit(target))
        return target;
    for (size_t i = given.count; i--;)
        if (text_starts(text_of(given.items[i]), assignment))
            return text_of(given.items[i] + strlen(assignment));
    return text_of("");
}

static void set_variables(ArgoSource *source, bool is_chart) {
    const Job *job = source->job;
    Text revision = revision_of(source, is_chart);
    Buffer apis = {0};
    source->variables = value_new(source->arena, VALUE_MAP);
    set_variable(source, "ARGOCD_APP_NAME", value_text(map_dig(job->definition, "metadata.name")));
    set_variable(source, "ARGOCD_APP_NAMESPACE", text_of(job->namespace ? job->namespace : ""));
    set_variable(source, "ARGOCD_APP_PROJECT_NAME",
                 value_text(map_dig(job->definition, "spec.project")));
    set_variable(source, "ARGOCD_APP_SOURCE_REPO_URL", map_text(source->spec, "repoURL"));
    set_variable(source, "ARGOCD_APP_SOURCE_PATH", map_text(source->spec, "path"));
    set_variable(source, "ARGOCD_APP_SOURCE_TARGET_REVISION",
                 map_text(source->spec, "targetRevision"));
    if (revision.size) {
        set_variable(source, "ARGOCD_APP_REVISION", revision);
        set_variable(source, "ARGOCD_APP_REVISION_SHORT", text_clip(revision, 7));
        set_variable(source, "ARGOCD_APP_REVISION_SHORT_8", text_clip(revision, 8));
    }
    if (job->options->kube_version)
        set_variable(source, "KUBE_VERSION", text_of(job->options->kube_version));
    for (size_t i = 0; i < job->options->api_versions.count; i++)
        buffer_format(&apis, "%s%s", i ? "," : "", job->options->api_versions.items[i]);
    if (apis.size)
        set_variable(source, "KUBE_API_VERSIONS", buffer_text(&apis));
    buffer_free(&apis);
}

/* A chart's repoURL with no scheme is an OCI registry's. */
static bool open_chart(ArgoSource *source, bool *is_left_out) {
    Text url = map_text(source->spec, "repoURL");
    Text name = map_text(source->spec, "chart");
    Text version = argocd_source_revision(source->job, source->spec);
    bool is_digest = text_starts(version, "sha256:");
    ChartAddress address = {
        .url = text_contains(url, "://") ? url.data
                                         : arena_format(source->arena, "oci://%s", url.data).data,
        .name = name.size && !text_starts(url, "oci://") ? name.data : NULL,
        .version = version.size && !is_digest ? version.data : NULL,
        .digest = is_digest ? version.data : NULL,
    };
    Chart chart;
    if (!chart_fetch(source->job, &address, &chart))
        return false;
    source->snapshot = chart.snapshot;
    source->folder = chart.folder;
    *is_left_out = chart.is_left_out;
    return true;
}

static bool open_folder(ArgoSource *source) {
    Text path = map_text(source->spec, "path");
    if (text_starts(path, "/"))
        return fail(source->error, "%s: a source's path cannot be absolute", path.data);
    source->folder = snapshot_join(source->arena, "", path, source->error);
    return source->folder && source_repository(source->job, source->spec, &source->snapshot) &&
           snapshot_find_folder(source->snapshot, &source->folder, source->error);
}

static void mark_upstream(Job *job, size_t first) {
    for (size_t i = first; i < job->documents.count; i++)
        job->documents.items[i].is_upstream = true;
}

static bool render_source(Job *job, Value *spec, const Value *siblings) {
    ArgoSource source = {.job = job,
                         .arena = job->arena,
                         .error = job->error,
                         .workspace = job->run->workspace,
                         .documents = &job->documents,
                         .spec = spec,
                         .siblings = siblings};
    bool is_chart = source_names_chart(spec);
    if (!shape_check_source(spec, job->error))
        return false;
    if (!map_text(spec, "path").size && !map_text(spec, "chart").size)
        return siblings || fail(job->error, "its source has neither a `path` nor a `chart`");
    set_variables(&source, is_chart);
    bool is_left_out = false;
    if (!(is_chart ? open_chart(&source, &is_left_out) : open_folder(&source)))
        return job->error->code == ERROR_LEFT_OUT && leave_value_files(&source);
    if (is_left_out)
        return leave_value_files(&source);
    const char *folder = snapshot_name(source.snapshot, source.folder, job->arena);
    if (!is_chart && *source.folder && job_leaves_source(job, folder))
        return true;
    job_note_folder(job, source.snapshot, source.folder, FOLDER_OWN);
    size_t first = job->documents.count;
    bool ok = source_prepare(&source) && source_render(&source);
    if (is_chart)
        mark_upstream(job, first);
    return ok || job->error->code == ERROR_LEFT_OUT;
}

static bool check_references(const Job *job, const Value *sources) {
    for (size_t i = 0; i < list_count(sources); i++) {
        Text ref = map_text(sources->items[i], "ref");
        for (size_t j = 0; ref.size && j < i; j++)
            if (text_equal(ref, map_text(sources->items[j], "ref")))
                return fail(job->error, "two of its sources have the ref '%s'", ref.data);
    }
    return true;
}

/* The hydrator pushes plain manifests to a branch of its own. They are what the dry source renders
 * to, and that is what people edit. */
static Value *single_source(const Value *spec) {
    Value *dry = map_dig(spec, "sourceHydrator.drySource");
    return value_is_set(dry) ? dry : map_get(spec, "source");
}

/* Of objects that share an identity Argo CD deploys the last, so a source may override another. */
static void drop_repeats(Job *job) {
    Documents *documents = &job->documents;
    Table seen = {0};
    size_t first_kept = documents->count;
    for (size_t i = documents->count; i--;) {
        const Value *object = documents->items[i].object;
        Text name = value_text(map_dig(object, "metadata.name"));
        Text namespace = value_text(map_dig(object, "metadata.namespace"));
        namespace = namespace.size || !job->namespace ? namespace : text_of(job->namespace);
        Text key = arena_format(job->arena, "%s.%.*s/%s/%s", map_text(object, "kind").data,
                                TEXT_ARGS(manifest_group(map_text(object, "apiVersion"))),
                                namespace.data, name.data);
        if (name.size && table_get(&seen, key))
            job_warn(job, "%s %s is rendered more than once, and only the last is deployed",
                     map_text(object, "kind").data, name.data);
        else
            documents->items[--first_kept] = documents->items[i];
        table_put(&seen, key, job);
    }
    documents->count -= first_kept;
    if (first_kept)
        memmove(documents->items, documents->items + first_kept,
                documents->count * sizeof(Document));
    table_free(&seen);
}

/* Argo CD does not say which source an object comes from, so only charts alone are upstream. */
static bool ask_argocd(Job *job, const Value *spec) {
    const Value *sources = map_get(spec, "sources");
    bool is_upstream = list_count(sources) || source_names_chart(single_source(spec));
    for (size_t i = 0; i < list_count(sources); i++)
        is_upstream &=
            source_names_chart(sources->items[i]) || !map_text(sources->items[i], "path").size;
    bool ok = argocd_ask_manifests(job);
    if (is_upstream)
        mark_upstream(job, 0);
    return ok;
}

static bool render(Job *job) {
    const Value *spec = map_get(job->definition, "spec");
    if (job->options->asks_argocd)
        return clusters_set_destination(job, map_get(spec, "destination")) && ask_argocd(job, spec);
    if (job->options->takes_deployed && map_count(spec))
        argocd_take_compared_sources(job);
    const Value *sources = map_get(spec, "sourceHydrator") ? NULL : map_get(spec, "sources");
    bool ok = shape_check_application(job->definition, job->error) &&
              clusters_set_destination(job, map_get(spec, "destination")) &&
              check_references(job, sources);
    for (size_t i = 0; ok && i < list_count(sources); i++)
        ok = render_source(job, sources->items[i], sources);
    if (ok && !list_count(sources))
        ok = value_is_set(single_source(spec)) ? render_source(job, single_source(spec), NULL)
                                               : fail(job->error, "it has no source");
    if (ok)
        drop_repeats(job);
    return ok;
}

const ApplicationKind argocd_application_kind = {"argoproj.io", "Application", render};
