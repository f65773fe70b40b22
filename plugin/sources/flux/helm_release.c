/* A HelmRelease, as helm-controller installs it. */
#include "plugin/sources/flux/flux.h"
#include "plugin/sources/tools/kustomize.h"
#include "src/scalar/semver.h"

#include <stdlib.h>

#define HELM_GROUP "helm.toolkit.fluxcd.io"
#define MANAGED_BY "app.kubernetes.io/managed-by"

enum { SHORT_DIGEST = 12 };

static bool load_values(Job *job, Snapshot *snapshot, const char *path, Value **values) {
    Text text;
    return snapshot_read(snapshot, path, job->arena, &text, job->error) &&
           helm_parse_values(job, text, snapshot_name(snapshot, path, job->arena), values);
}

/* They replace the chart's own values.yaml, and are found from the root of its source. */
static bool merge_values_files(Job *job, const Value *spec, Chart *chart) {
    const Value *files = map_get(spec, "valuesFiles");
    Value *merged = NULL;
    if (map_text(spec, "valuesFile").size)
        return fail(job->error, "valuesFile is not supported; list the file in valuesFiles");
    for (size_t i = 0; i < list_count(files); i++) {
        const char *path = snapshot_join(job->arena, "", value_text(files->items[i]), job->error);
        Value *more = NULL;
        if (path && value_is_true(map_get(spec, "ignoreMissingValuesFiles")) &&
            !snapshot_has_file(chart->snapshot, "", path))
            continue;
        if (!path || !load_values(job, chart->snapshot, path, &more))
            return fail_within(job->error, "valuesFiles");
        merged = merged ? merged : value_new(job->arena, VALUE_MAP);
        helm_merge_values(job->arena, merged, more);
    }
    chart->values = merged;
    /* source-controller puts the HelmChart's generation in the chart's version. */
    chart->has_unknown_build |= list_count(files) > 0;
    return true;
}

/* `spec` is that of a HelmChart, or of the template for one. */
static bool open_helm_chart(Job *job, const Value *spec, const char *namespace, Chart *chart) {
    FluxReference reference = flux_reference(map_get(spec, "sourceRef"), namespace);
    Text name = map_text(spec, "chart");
    Text version = map_text(spec, "version");
    Value *source = NULL;
    if (strcmp(reference.kind, "HelmRepository") != 0) {
        chart->folder = snapshot_join(job->arena, "", name, job->error);
        /* source-controller puts the commit that it last fetched in the chart's version. */
        chart->has_unknown_build = text_is(map_text(spec, "reconcileStrategy"), "Revision");
        job->notes->may_run_older_chart = !chart->has_unknown_build;
        return chart->folder && flux_open_source(job, reference, 0, &chart->snapshot) &&
               merge_values_files(job, spec, chart);
    }
    job->notes->chart = arena_text(&job->notes->arena, name).data; /* even if it is left out */
    Text deployed = flux_deployed_version(job);
    if (deployed.size) /* with valuesFiles, source-controller has added a suffix */
        version = list_count(map_get(spec, "valuesFiles"))
                      ? arena_text(job->arena, text_split(&deployed, '+'))
                      : deployed;
    if (!job_may_download(job, arena_format(job->arena, "%s%s%s", name.data,
                                            version.size ? " " : "", version.data)
                                   .data) ||
        !flux_find_source(job, reference, &source))
        return false;
    ChartAddress address = {.url = value_text(map_dig(source, "spec.url")).data,
                            .name = name.data,
                            .version = version.data,
                            .plain_http = value_is_true(map_dig(source, "spec.insecure"))};
    return chart_fetch(job, &address, chart) && merge_values_files(job, spec, chart);
}

/* helm-controller puts the start of the digest in the chart's version, and so in its labels. */
static bool mark_version(Job *job, Chart *chart) {
    Text digest = text_of(chart->digest ? chart->digest : "");
    text_split(&digest, ':');
    return !digest.size || chart_set_build(job, chart, text_clip(digest, SHORT_DIGEST));
}

static bool open_oci_chart(Job *job, FluxReference reference, Chart *chart) {
    Value *source = NULL;
    if (!job_find(job, FLUX_SOURCE_GROUP, reference.kind, reference.namespace, reference.name,
                  &source) ||
        (!source &&
         (!job_may_download(job, reference.name) || !flux_find_source(job, reference, &source))))
        return false;
    const Value *pin = map_dig(source, "spec.ref");
    Text range = map_text(pin, "semver");
    Text tag = map_text(pin, "tag").size ? map_text(pin, "tag") : text_of("latest");
    tag = arena_replace(job->arena, tag, '_', '+'); /* a tag cannot hold a version's + */
    ChartAddress address = {.url = value_text(map_dig(source, "spec.url")).data,
                            .version = range.size ? range.data : tag.data,
                            .digest = map_text(pin, "digest").data,
                            .plain_http = value_is_true(map_dig(source, "spec.insecure"))};
    Text deployed = flux_deployed_digest(job, source, 0);
    if (deployed.size)
        address.digest = deployed.data;
    if (range.size && !*address.digest && map_text(pin, "semverFilter").size)
        return job_may_download(job, address.url) &&
               fail(job->error, "%s: Helm cannot apply a semverFilter; pin the chart's version",
                    address.url);
    if (!range.size && !*address.digest && !semver_is_exact(tag))
        return job_may_download(job, address.url) &&
               fail(job->error,
                    "%s: Helm pulls a chart by its version or digest, not by the tag '%s'",
                    address.url, tag.data);
    return chart_fetch(job, &address, chart) && mark_version(job, chart);
}

/* An artifact holds the chart at its root, or in its only folder. */
static WalkStep find_chart_folder(void *context, const char *path, EntryType type) {
    Chart *chart = context;
    if (type == ENTRY_FOLDER && !snapshot_has_file(chart->snapshot, chart->folder, "Chart.yaml") &&
        snapshot_has_file(chart->snapshot, path, "Chart.yaml"))
        chart->folder = snapshot_peek(chart->snapshot, path).path;
    return WALK_SKIP;
}

static bool open_chart(Job *job, const Value *spec, Chart *chart) {
    FluxReference reference = flux_reference(map_get(spec, "chartRef"), job->own_namespace);
    Value *source = NULL;
    if (map_dig(spec, "chart.spec"))
        return open_helm_chart(job, map_dig(spec, "chart.spec"), job->own_namespace, chart);
    if (strcmp(reference.kind, "OCIRepository") == 0)
        return open_oci_chart(job, reference, chart);
    if (strcmp(reference.kind, "HelmChart") == 0)
        return flux_find_source(job, reference, &source) &&
               open_helm_chart(job, map_get(source, "spec"), reference.namespace, chart);
    if (strcmp(reference.kind, "ExternalArtifact") != 0)
        return fail(job->error, "it needs a chart, or a chartRef to an OCIRepository, a HelmChart "
                                "or an ExternalArtifact");
    chart->folder = "";
    chart->has_unknown_build = true; /* the artifact's digest */
    return flux_open_source(job, reference, 0, &chart->snapshot) &&
           snapshot_walk(chart->snapshot, "", find_chart_folder, chart, job->error);
}

/* What is in a chart's `crds` folder is applied apart from the release. */
static bool is_post_rendered(const Document *document, const Value *spec) {
    bool is_hook =
        map_get(map_dig(document->object, "metadata.annotations"), "helm.sh/hook") != NULL;
    if (helm_is_crd_file(document->file))
        return false;
    return !is_hook || !text_is(map_text(spec, "postRenderStrategy"), "nohooks");
}

/* Each object is a file of its own, named by its number, which kustomize hands back as its origin.
 */
static bool post_render(Job *job, const Value *spec, const Value *settings) {
    Documents input = job->documents;
    KustomizeBuild build = {.snapshot = snapshot_in_memory(),
                            .folder = "",
                            .kustomization = value_new(job->arena, VALUE_MAP)};
    Value *resources = map_ensure_list(job->arena, build.kustomization, "resources");
    job->documents = (Documents){0};
    bool ok = true;
    for (size_t i = 0; ok && i < input.count; i++) {
        Text name = arena_format(job->arena, "%zu.yaml", i);
        if (!is_post_rendered(&input.items[i], spec)) {
            VECTOR_PUSH(job->documents) = input.items[i];
            continue;
        }
        build.is_secret |= input.items[i].is_from_secret;
        list_append(job->arena, resources, value_new_string(job->arena, name));
        ok = snapshot_put(build.snapshot, name.data,
                          documents_yaml(job->arena, input.items[i].object), name.data, job->error);
    }
    size_t first = job->documents.count;
    flux_add_patches(job->arena, build.kustomization, settings);
    ok = ok && (kustomize_build(job, &build, &job->documents) ||
                fail_within(job->error, "postRenderers"));
    for (size_t i = first; i < job->documents.count; i++) {
        Document *document = &job->documents.items[i];
        char *end = NULL;
        size_t index = strtoul(document->file, &end, 10);
        bool is_known = end != document->file && index < input.count;
        *document = (Document){.object = document->object,
                               .file = is_known ? input.items[index].file : NULL,
                               .random = is_known ? input.items[index].random : NULL,
                               .secrets = is_known ? input.items[index].secrets : NULL,
                               .is_from_secret = build.is_secret};
    }
    snapshot_free(build.snapshot);
    free(input.items);
    return ok;
}

/* helm-controller's own labels, and then Helm's, win over the chart's and over commonMetadata. The
 * first two only name the HelmRelease, so they are left out. */
static void set_metadata(Job *job, Value *object) {
    flux_set_common_metadata(job, object);
    Value *labels = map_dig(object, "metadata.labels");
    if (!map_count(labels))
        return;
    map_take(labels, HELM_GROUP "/name");
    map_take(labels, HELM_GROUP "/namespace");
    if (map_get(labels, MANAGED_BY) && !deployer_of(job->definition)->is_hook(object))
        map_put_text(job->arena, labels, MANAGED_BY, text_of("Helm"));
}

/* helm-controller takes nothing but CRDs from a chart's `crds` folder. */
static void finish_documents(Job *job, const Value *spec) {
    size_t kept = 0;
    for (size_t i = 0; i < job->documents.count; i++) {
        Document document = job->documents.items[i];
        if (is_post_rendered(&document, spec))
            set_metadata(job, document.object);
        if (!helm_is_crd_file(document.file) ||
            text_is(map_text(document.object, "kind"), "CustomResourceDefinition"))
            job->documents.items[kept++] = document;
    }
    job->documents.count = kept;
}

/* An upgrade has a policy of its own. */
static bool skips_crds(const Value *spec) {
    return (text_is(value_text(map_dig(spec, "install.crds")), "Skip") ||
            value_is_true(map_dig(spec, "install.skipCRDs"))) &&
           !text_starts(value_text(map_dig(spec, "upgrade.crds")), "Create");
}

/* Asks for the objects that a left-out release would have read, so that a change to one is noted.
 */
static void leave_references(Job *job, const Value *spec) {
    const Value *references = map_get(spec, "valuesFrom");
    FluxReference source =
        flux_reference(map_dig(spec, "chart.spec.sourceRef"), job->own_namespace);
    job_peek(job, FLUX_SOURCE_GROUP, source.kind, source.namespace, source.name);
    for (size_t i = 0; i < list_count(references); i++)
        job_peek(job, "", map_text(references->items[i], "kind").data, job->own_namespace,
                 map_text(references->items[i], "name").data);
}

/* Notes what decides how Flux takes a change of the chart. The job reads no files but the chart's.
 */
static bool note_chart(Job *job, const Value *spec, const Chart *chart) {
    JobNotes *notes = job->notes;
    const Value *template = map_dig(spec, "chart.spec");
    Value *metadata = NULL;
    if (!chart_read_metadata(job, chart, &metadata))
        return false;
    if (metadata)
        notes->chart = arena_text(&notes->arena, map_text(metadata, "name")).data;
    if (metadata && template && notes->reads.count && notes->reads.items[0].use != USE_FIXED &&
        !text_is(map_text(template, "reconcileStrategy"), "Revision"))
        notes->edited_version = arena_text(&notes->arena, map_text(metadata, "version")).data;
    return true;
}

static bool render(Job *job) {
    const Value *spec = map_get(job->definition, "spec");
    const Value *install = map_get(spec, "install");
    const Value *renderers = map_get(spec, "postRenderers");
    Text target = map_text(spec, "targetNamespace");
    flux_choose_cluster(job);
    job->namespace = target.size ? target.data : job->own_namespace;
    Chart chart = {0};
    HelmRelease release = {
        .name = flux_release_name(job->arena, job->definition).data,
        .namespace = job->namespace,
        .skips_crds = skips_crds(spec),
        .skips_tests = !value_is_true(map_dig(spec, "test.enable")),
        .skips_hooks = value_is_true(map_get(install, "disableHooks")) &&
                       value_is_true(map_dig(spec, "upgrade.disableHooks")),
        .skips_schema_validation = value_is_true(map_get(install, "disableSchemaValidation")),
        .sees_cluster = true,
        .is_post_rendered = true,
    };
    bool ok = open_chart(job, spec, &chart) && (!chart.is_left_out || job_give_up(job)) &&
              flux_take_deployed_version(job, &chart) && flux_compose_values(job, spec, &release) &&
              helm_template(job, &chart, &release, &job->documents) &&
              note_chart(job, spec, &chart) && (!job->notes->left_out.count || job_give_up(job));
    for (size_t i = 0; ok && i < list_count(renderers); i++)
        ok = !map_get(renderers->items[i], "kustomize") ||
             post_render(job, spec, map_get(renderers->items[i], "kustomize"));
    finish_documents(job, spec);
    if (job->notes->deferred || (job->notes->left_out.count && job->is_narrowed))
        leave_references(job, spec);
    if (value_is_true(map_dig(spec, "upgrade.preserveValues")))
        job_warn(job,
                 "upgrade.preserveValues keeps the values of earlier releases, which are not read");
    helm_release_free(&release);
    return ok;
}

const ApplicationKind flux_helm_release_kind = {HELM_GROUP, "HelmRelease", render};
