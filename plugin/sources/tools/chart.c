/* Puts a chart and its dependencies together, as `helm dependency build` would. That command would
 * bypass the cache, and read a file:// dependency from anywhere. */
#include "plugin/sources/tools/chart_schema.h"
#include "plugin/sources/tools/helm.h"
#include "plugin/sources/tools/helm_ignore.h"
#include "src/scalar/semver.h"
#include "src/write/yaml.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_NESTING = 10 };

/* A chart of the repository, and its place among the files. */
typedef struct {
    Snapshot *snapshot;
    const char *folder, *path;
} Local;

typedef VECTOR(Local) Locals;

typedef struct {
    Job *job;
    const Chart *chart;
    const char *path; /* among the files */
    ToolFiles *files;
    size_t nesting;
    Locals *locals;
} Collector;

static bool collect(const Collector *collector);

/* `*document` is NULL if the chart has no such file. */
static bool load(const Collector *collector, const char *name, Value **document) {
    Job *job = collector->job;
    const Chart *chart = collector->chart;
    Value *list = NULL;
    if (snapshot_has_file(chart->snapshot, chart->folder, name) &&
        !snapshot_load(chart->snapshot,
                       snapshot_join(job->arena, chart->folder, text_of(name), job->error),
                       job->arena, &list, job->error))
        return false;
    *document = list_count(list) ? list->items[0] : NULL;
    return true;
}

bool chart_read_metadata(Job *job, const Chart *chart, Value **metadata) {
    return load(&(Collector){.job = job, .chart = chart}, "Chart.yaml", metadata);
}

bool chart_set_build(Job *job, Chart *chart, Text build) {
    Value *metadata = NULL;
    if (!chart_read_metadata(job, chart, &metadata))
        return false;
    Text rest = map_text(metadata, "version");
    rest = text_from(rest, text_starts(rest, "v"));
    Text version = text_split(&rest, '+');
    if (!version.size)
        return true; /* Helm says what is wrong with such a chart */
    map_put_text(job->arena, metadata, "version",
                 arena_format(job->arena, "%.*s+%.*s", TEXT_ARGS(version), TEXT_ARGS(build)));
    chart->metadata = metadata;
    return true;
}

static bool is_vendored(const Collector *collector, Text name) {
    Text start = arena_format(collector->job->arena, "%s/charts/%s", collector->path, name.data);
    for (size_t i = 0; i < collector->files->list.count; i++) {
        Text path = text_of(collector->files->list.items[i]->path);
        Text rest = text_from(path, start.size);
        Text version = text_from(rest, text_starts(rest, "-v") ? 2 : 1);
        if (text_starts(path, start.data) &&
            (text_is(rest, "/Chart.yaml") || text_is(rest, ".tgz") ||
             (text_starts(rest, "-") && isdigit((unsigned char)version.data[0]))))
            return true;
    }
    return false;
}

static Text version_of(Arena *arena, const Value *dependency) {
    const Value *version = map_get(dependency, "version");
    Buffer number = {0};
    if (value_is_set(version) && version->type != VALUE_STRING)
        yaml_write_inline(&number, version);
    return number.size ? arena_take(arena, &number) : value_text(version);
}

static bool add_dependency(const Collector *collector, const Value *dependency, const Value *locked,
                           size_t index) {
    Job *job = collector->job;
    Text name = map_text(dependency, "name");
    Text url = map_text(dependency, "repository");
    Text range = version_of(job->arena, dependency);
    Text pinned = version_of(job->arena, locked);
    /* A lock that no longer fits must not hide the change of a version. */
    if (text_equal(map_text(locked, "name"), name) && pinned.size &&
        (!range.size || semver_highest(pinned, range).size))
        range = pinned;
    Chart chart = {.snapshot = collector->chart->snapshot,
                   .is_downloaded = collector->chart->is_downloaded};
    if (text_starts(url, "file://")) {
        Text relative = text_from(url, strlen("file://"));
        if (text_starts(relative, "/"))
            return fail(job->error, "%s: leads out of the repository", url.data);
        chart.folder = snapshot_join(job->arena, collector->chart->folder, relative, job->error);
    } else if (!chart_fetch(
                   job, &(ChartAddress){.url = url.data, .name = name.data, .version = range.data},
                   &chart)) {
        return false;
    }
    Text path = arena_format(job->arena, "%s/charts/dependency%zu", collector->path, index);
    return chart.folder && collect(&(Collector){job, &chart, path.data, collector->files,
                                                collector->nesting + 1, collector->locals});
}

static bool add_dependencies(const Collector *collector) {
    Value *metadata = NULL;
    Value *lock = NULL;
    bool is_old = snapshot_has_file(collector->chart->snapshot, collector->chart->folder,
                                    "requirements.yaml");
    if (!load(collector, is_old ? "requirements.yaml" : "Chart.yaml", &metadata) ||
        !load(collector, is_old ? "requirements.lock" : "Chart.lock", &lock))
        return false;
    const Value *dependencies = map_get(metadata, "dependencies");
    const Value *locked = map_get(lock, "dependencies");
    for (size_t i = 0; i < list_count(dependencies); i++) {
        const Value *dependency = dependencies->items[i];
        Text name = map_text(dependency, "name");
        if (map_text(dependency, "repository").size && !is_vendored(collector, name) &&
            !add_dependency(collector, dependency, i < list_count(locked) ? locked->items[i] : NULL,
                            i))
            return collector->nesting
                       ? false
                       : fail_within(collector->job->error, "dependency %s", name.data);
    }
    return true;
}

static void replace(const Collector *collector, const char *name, const Value *document) {
    Arena *arena = collector->job->arena;
    if (document)
        tool_files_put(collector->files, arena_format(arena, "%s/%s", collector->path, name).data,
                       documents_yaml(arena, document));
}

typedef struct {
    const Collector *collector;
    const char *folder;
    const HelmIgnore *ignore;
} Packing;

/* Whether Helm itself has a use for the file at this path in a chart. */
static bool is_for_helm(Text path) {
    static const char *const names[] = {"Chart.yaml",
                                        "Chart.lock",
                                        "values.yaml",
                                        "values.schema.json",
                                        "requirements.yaml",
                                        "requirements.lock",
                                        "templates",
                                        "crds",
                                        NULL};
    Text name = text_split(&path, '/');
    if (!text_is(name, "charts"))
        return text_among(name, names);
    text_split(&path, '/');
    return !path.size || is_for_helm(path);
}

static WalkStep pack_entry(void *context, const char *path, EntryType type) {
    const Packing *packing = context;
    const Collector *collector = packing->collector;
    Job *job = collector->job;
    const char *below = path_within(path, packing->folder);
    if (packing->ignore &&
        helm_ignore_matches(packing->ignore, text_of(below), type == ENTRY_FOLDER))
        return WALK_SKIP;
    const char *to = snapshot_join(job->arena, collector->path, text_of(below), job->error);
    Snapshot *snapshot = collector->chart->snapshot;
    job->use = is_for_helm(text_of(below)) ? USE_WHOLE : USE_BY_TEMPLATES;
    bool ok = type == ENTRY_FOLDER
                  ? job_check_submodule(job, snapshot, path)
                  : tool_files_copy(collector->files, snapshot, path, to, job->error);
    job->use = USE_WHOLE;
    return ok ? WALK_ON : WALK_FAILED;
}

/* The .helmignore is applied here. It is then emptied if Helm would apply it to dependencies. */
static bool pack(const Collector *collector, const char *folder) {
    Job *job = collector->job;
    Snapshot *snapshot = collector->chart->snapshot;
    const char *path = snapshot_join(job->arena, folder, text_of(".helmignore"), job->error);
    Text lines = text_of("");
    if (snapshot_has_file(snapshot, "", path) &&
        !snapshot_read(snapshot, path, job->arena, &lines, job->error))
        return false;
    Packing packing = {collector, folder, helm_ignore_parse(lines, job->arena)};
    if (!packing.ignore && collector->nesting)
        job_warn(job, "%s is not applied, since it has a `!` or a pattern that Helm refuses",
                 snapshot_name(snapshot, path, job->arena));
    size_t left_out = job->notes->left_out.count;
    if (!snapshot_walk(snapshot, folder, pack_entry, &packing, job->error))
        return false;
    size_t own_files = collector->files->list.count;
    if (!add_dependencies(collector))
        return false;
    ToolFile *copy = table_get(&collector->files->by_path,
                               arena_format(job->arena, "%s/.helmignore", collector->path));
    if (copy && packing.ignore && !collector->nesting &&
        (collector->files->list.count > own_files || job->notes->left_out.count > left_out))
        copy->text = text_of("");
    return true;
}

static bool collect(const Collector *collector) {
    Job *job = collector->job;
    const Chart *chart = collector->chart;
    const char *name = snapshot_name(chart->snapshot, chart->folder, job->arena);
    const char *folder = chart->folder;
    if (chart->is_left_out)
        return true;
    if (collector->nesting > MOST_NESTING)
        return fail(job->error, "%s: dependencies nest more than %d deep", name, MOST_NESTING);
    if (!snapshot_find_folder(chart->snapshot, &folder, job->error))
        return false;
    if (!snapshot_has_file(chart->snapshot, folder, "Chart.yaml"))
        return fail(job->error, "%s: has no Chart.yaml", name);
    if (!chart->is_downloaded)
        VECTOR_PUSH(*collector->locals) = (Local){chart->snapshot, folder, collector->path};
    replace(collector, "Chart.yaml", chart->metadata);
    replace(collector, "values.yaml", chart->values);
    return chart->is_downloaded ? tool_files_copy(collector->files, chart->snapshot, folder,
                                                  collector->path, job->error)
                                : pack(collector, folder);
}

/* A dependency follows its chart, so the last that holds a file is its own. */
static void leave_file(Job *job, const Locals *locals, const ToolFile *file) {
    for (size_t i = locals->count; i--;) {
        const Local *local = &locals->items[i];
        const char *below = path_within(file->path, local->path);
        if (!below)
            continue;
        const char *path = snapshot_join(job->arena, local->folder, text_of(below), job->error);
        job_note_unrendered(job, snapshot_name(local->snapshot, path, job->arena), file->text);
        return;
    }
}

bool chart_collect(Job *job, const Chart *chart, const char *path, ToolFiles *files) {
    Locals locals = {0};
    size_t left_out = job->notes->left_out.count;
    bool ok = collect(&(Collector){job, chart, path, files, 0, &locals});
    for (size_t i = 0; ok && job->notes->left_out.count > left_out && i < files->list.count; i++)
        leave_file(job, &locals, files->list.items[i]);
    free(locals.items);
    return ok && chart_confine_schemas(job, chart, path, files);
}
