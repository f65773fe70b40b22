/* A Helm source: turns the Application's `helm` block into a release. */
#include "plugin/sources/tools/helm.h"

#include "plugin/sources/argocd/source.h"
#include "plugin/sources/tools/chart_pull.h"
#include "src/match/glob.h"
#include "src/process/folder.h"
#include "src/process/interrupt.h"

#include <stdlib.h>

/* A file or a pattern, in the source's own repository or in one that it refers to. */
typedef struct {
    Text written;
    Snapshot *snapshot;
    const char *path;
    bool is_pattern;
    Text text; /* once it is read */
} FileName;

typedef VECTOR(FileName) FileNames;

static bool resolve_reference(const ArgoSource *source, const Value *other, Text rest,
                              FileName *name) {
    if (map_text(other, "chart").size)
        return fail(source->error, "%s: a source that has a `chart` cannot be a `ref`",
                    name->written.data);
    name->path = snapshot_join(source->arena, "", source_expand(source, rest), source->error);
    return name->path && source_repository(source->job, other, &name->snapshot);
}

/* What cannot be read here never counts as merely missing: the chart would lack its values. */
static bool resolve(const ArgoSource *source, const char *field, Text written, FileName *name) {
    Text rest = written;
    const Value *other =
        source->is_plugin ? NULL : source_by_reference(source->siblings, text_split(&rest, '/'));
    *name = (FileName){.written = written, .snapshot = source->snapshot};
    if (other)
        return resolve_reference(source, other, rest, name);
    Text path = source_expand(source, written);
    if (text_contains(path, "://"))
        return (!source->job || job_may_download(source->job, path.data)) &&
               fail(source->error, "%s: %s: a value file must be in a repository, not at a URL",
                    field, path.data);
    name->path = source_join(source, field, path);
    if (name->path && text_starts(path, "$") && source->is_plugin &&
        !snapshot_has_file(source->snapshot, "", name->path))
        return fail(source->error, "parameter %s: %s: a plugin cannot see another source's files",
                    field, path.data);
    return name->path != NULL;
}

static bool is_among(const FileNames *names, const FileName *name) {
    for (size_t i = 0; i < names->count; i++)
        if (names->items[i].snapshot == name->snapshot &&
            strcmp(names->items[i].path, name->path) == 0)
            return true;
    return false;
}

typedef struct {
    const ArgoSource *source;
    FileNames named, chosen;
    const FileName *pattern;
    Glob glob;
    Words matches;
} ValueFiles;

static WalkStep match_file(void *context, const char *path, EntryType type) {
    ValueFiles *files = context;
    Text start = {files->pattern->path, strcspn(files->pattern->path, "*?[{\\")};
    size_t shared = strlen(path) < start.size ? strlen(path) : start.size;
    if (type == ENTRY_FILE && glob_matches(files->glob, text_of(path)))
        VECTOR_PUSH(files->matches) = arena_text(files->source->arena, text_of(path)).data;
    return strncmp(path, start.data, shared) == 0 ? WALK_ON : WALK_SKIP;
}

/* The order of Go's doublestar: by name, but under `**` a folder's files precede its folders. */
static int compare_matches(const void *a, const void *b, bool files_first) {
    Text left = text_of(*(const char *const *)a);
    Text right = text_of(*(const char *const *)b);
    int order = 0;
    while (!order && left.size && right.size) {
        order = text_compare(text_split(&left, '/'), text_split(&right, '/'));
        if (files_first && !left.size != !right.size)
            return left.size ? 1 : -1;
    }
    return order;
}

static int by_name(const void *a, const void *b) {
    return compare_matches(a, b, false);
}

static int by_files_first(const void *a, const void *b) {
    return compare_matches(a, b, true);
}

/* A file that is also named keeps the place where it is named. */
static bool choose_matches(ValueFiles *files, const FileName *pattern, bool *found) {
    const ArgoSource *source = files->source;
    bool files_first = strstr(pattern->path, "**/") != NULL;
    files->pattern = pattern;
    files->glob = (Glob){0};
    files->matches.count = 0;
    if (!glob_add_as(&files->glob, GLOB_PATHS, text_of(pattern->path), source->arena,
                     source->error) ||
        !snapshot_walk(pattern->snapshot, "", match_file, files, source->error))
        return false;
    *found = files->matches.count > 0;
    if (*found)
        qsort(files->matches.items, files->matches.count, sizeof *files->matches.items,
              files_first ? by_files_first : by_name);
    for (size_t i = 0; i < files->matches.count; i++) {
        FileName match = {pattern->written, pattern->snapshot, .path = files->matches.items[i]};
        if (!is_among(&files->named, &match) && !is_among(&files->chosen, &match))
            VECTOR_PUSH(files->chosen) = match;
    }
    return true;
}

/* A file that is named twice counts where it is first named. */
static bool choose(ValueFiles *files, const FileName *name) {
    const ArgoSource *source = files->source;
    bool found = snapshot_has_file(name->snapshot, "", name->path);
    if (name->is_pattern && !choose_matches(files, name, &found))
        return false;
    if (found && !name->is_pattern && (source->is_plugin || !is_among(&files->chosen, name)))
        VECTOR_PUSH(files->chosen) = *name;
    return found || value_is_true(map_get(source->block, "ignoreMissingValueFiles")) ||
           source_fail_missing(source, "valueFiles", name->written);
}

/* With no snapshot of its own, the source is left out, and only other sources' files are known. */
static bool is_known(const ArgoSource *source, Text written) {
    return source->snapshot || source_by_reference(source->siblings, text_split(&written, '/'));
}

static bool read_file(const ArgoSource *source, FileName name, FileNames *read, Text *text) {
    bool ok = snapshot_read(name.snapshot, name.path, source->arena, &name.text, source->error);
    *text = name.text;
    VECTOR_PUSH(*read) = name;
    return ok;
}

static bool add_value_files(const ArgoSource *source, HelmRelease *release, FileNames *read) {
    const Value *written = map_get(source->block, "valueFiles");
    ValueFiles files = {.source = source};
    bool ok = true;
    for (size_t i = 0; ok && i < list_count(written); i++) {
        if (!is_known(source, value_text(written->items[i])))
            continue;
        FileName *name = &VECTOR_PUSH(files.named);
        ok = resolve(source, "valueFiles", value_text(written->items[i]), name);
        name->is_pattern = ok && name->path && strpbrk(name->path, "*?[") &&
                           !snapshot_has_file(name->snapshot, "", name->path);
    }
    for (size_t i = 0; ok && i < files.named.count; i++)
        ok = choose(&files, &files.named.items[i]);
    for (size_t i = 0; ok && i < files.chosen.count; i++)
        ok = read_file(source, files.chosen.items[i], read, &VECTOR_PUSH(release->values));
    free(files.named.items);
    free(files.chosen.items);
    free(files.matches.items);
    return ok;
}

/* `valuesObject` takes the place of `values`: the two are not merged. */
static void add_inline_values(const ArgoSource *source, HelmRelease *release) {
    const Value *object = map_get(source->block, "valuesObject");
    Text yaml = value_is_set(object) ? documents_yaml(source->arena, object)
                                     : map_text(source->block, "values");
    if (yaml.size)
        VECTOR_PUSH(release->values) = yaml;
}

static bool add_settings(const ArgoSource *source, HelmRelease *release, FileNames *read) {
    const Value *parameters = map_get(source->block, "parameters");
    const Value *files = map_get(source->block, "fileParameters");
    const char *field = source->is_plugin ? "setFile" : "fileParameters";
    for (size_t i = 0; i < list_count(parameters); i++) {
        const Value *entry = parameters->items[i];
        VECTOR_PUSH(release->settings) =
            (HelmSetting){value_is_true(map_get(entry, "forceString")) ? HELM_SET_STRING : HELM_SET,
                          map_text(entry, "name"), source_expand(source, map_text(entry, "value"))};
    }
    for (size_t i = 0; i < list_count(files); i++) {
        if (!is_known(source, map_text(files->items[i], "path")))
            continue;
        FileName name;
        HelmSetting *setting = &VECTOR_PUSH(release->settings);
        *setting = (HelmSetting){.type = HELM_SET_FILE, .key = map_text(files->items[i], "name")};
        if (!resolve(source, field, map_text(files->items[i], "path"), &name))
            return false;
        if (!snapshot_has_file(name.snapshot, "", name.path))
            return source_fail_missing(source, field, name.written);
        if (!read_file(source, name, read, &setting->value))
            return false;
    }
    return true;
}

static bool name_release(const ArgoSource *source, HelmRelease *release) {
    Text name = map_text(source->block, "releaseName");
    Text namespace = map_text(source->block, "namespace");
    /* An Application outside Argo CD's namespace is called NAMESPACE_NAME. */
    const char *application = map_text(source->variables, "ARGOCD_APP_NAME").data;
    application = strchr(application, '_') ? strchr(application, '_') + 1 : application;
    release->name = name.size ? name.data : application;
    namespace = namespace.size ? namespace : map_text(source->variables, "ARGOCD_APP_NAMESPACE");
    release->namespace = namespace.size ? namespace.data : NULL;
    return *release->name || fail(source->error, "the chart needs a release name: set "
                                                 "ARGOCD_APP_NAME or the parameter releaseName");
}

/* Helm's output goes in a template at a time, so that an error names the template. */
static bool template_in_place(const ArgoSource *source, const char *folder,
                              const HelmRelease *release) {
    Buffer out = {0};
    Buffer err = {0};
    bool ok = helm_template_in_place(folder, release, &out, &err, source->error);
    for (Text rest = buffer_text(&out); ok && rest.size;) {
        Text name;
        Text body = helm_next_template(&rest, &name);
        name = arena_format(source->arena, "<rendered %.*s>",
                            TEXT_ARGS(name.size ? name : text_of("helm template")));
        ok = documents_add(source->documents, body, name.data, source->arena, source->error);
    }
    if (ok)
        source_log(source, buffer_text(&err));
    buffer_free(&out);
    buffer_free(&err);
    return ok;
}

/* A repoURL with no scheme is an OCI registry's. */
static ChartAddress source_chart_address(Arena *arena, Text url, Text name, Text version) {
    bool is_digest = text_starts(version, "sha256:");
    return (ChartAddress){
        .url =
            text_contains(url, "://") ? url.data : arena_format(arena, "oci://%s", url.data).data,
        .name = name.size && !text_starts(url, "oci://") ? name.data : NULL,
        .version = version.size && !is_digest ? version.data : NULL,
        .digest = is_digest ? version.data : NULL,
    };
}

/* Returns false unless the plugin's parameters name a chart. */
static bool find_remote_chart(const ArgoSource *source, ChartAddress *address) {
    const Value *const *given = source->parameters.given;
    *address = source_chart_address(source->arena, value_text(given[PARAMETER_CHART_REPO_URL]),
                                    value_text(given[PARAMETER_CHART]),
                                    value_text(given[PARAMETER_CHART_VERSION]));
    return given[PARAMETER_CHART_REPO_URL];
}

static bool template_for_plugin(const ArgoSource *source, const HelmRelease *release) {
    ChartAddress address;
    if (!find_remote_chart(source, &address))
        return template_in_place(
            source,
            arena_format(source->arena, "%s/%s", source->sidecar->root, source->folder).data,
            release);
    interrupt_hold();
    char *folder = folder_make_temporary(source->error);
    bool ok = folder &&
              (chart_download(source->workspace, &address, folder, source->arena, source->error) ||
               fail_within(source->error, "parameter chartRepoURL")) &&
              template_in_place(source, folder, release);
    if (folder)
        folder_remove(folder);
    interrupt_release();
    free(folder);
    return ok;
}

static bool template_for_job(const ArgoSource *source, const HelmRelease *release) {
    ChartAddress address;
    Chart chart = {.snapshot = source->snapshot, .folder = source->folder};
    return (!find_remote_chart(source, &address) || chart_fetch(source->job, &address, &chart)) &&
           helm_template(source->job, &chart, release, source->documents);
}

static void leave_files(const ArgoSource *source, const FileNames *read) {
    for (size_t i = 0; i < read->count; i++) {
        const FileName *file = &read->items[i];
        job_note_unrendered(source->job, snapshot_name(file->snapshot, file->path, source->arena),
                            file->text);
    }
}

bool leave_value_files(ArgoSource *source) {
    HelmRelease release = {0};
    FileNames read = {0};
    source->snapshot = NULL;
    source->block = map_get(source->spec, "helm");
    bool ok = (add_value_files(source, &release, &read) && add_settings(source, &release, &read)) ||
              source->error->code == ERROR_LEFT_OUT;
    leave_files(source, &read);
    free(read.items);
    helm_release_free(&release);
    return ok;
}

bool render_helm(ArgoSource *source) {
    HelmRelease release = {
        .skips_crds = value_is_true(map_get(source->block, "skipCrds")),
        .skips_tests = value_is_true(map_get(source->block, "skipTests")),
        .skips_schema_validation = value_is_true(map_get(source->block, "skipSchemaValidation")),
        .finds_pins = source->job && source->job->is_selected && source->job->options->finds_pins,
    };
    FileNames read = {0};
    size_t left_out = source->job ? source->job->notes->left_out.count : 0;
    bool ok = name_release(source, &release) &&
              source_describe_cluster(source, &release.kube_version, &release.api_versions) &&
              add_value_files(source, &release, &read) && add_settings(source, &release, &read);
    add_inline_values(source, &release);
    ok = ok && (source->job ? template_for_job : template_for_plugin)(source, &release);
    if (source->job && source->job->notes->left_out.count > left_out) {
        leave_files(source, &read);
        if (ok && source->is_plugin) /* which would fail for rendering no objects */
            ok = fail_as(source->error, ERROR_LEFT_OUT, "its chart is left out");
    }
    free(read.items);
    helm_release_free(&release);
    return ok;
}
