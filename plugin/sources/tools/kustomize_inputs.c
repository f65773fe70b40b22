/* kustomize reads any path and URL that it is given, so every field that names one is checked here.
 * A file that this misses is not copied, which makes the build fail rather than go wrong.
 *
 * What was checked is written out again, so that kustomize cannot read the YAML in another way. */
#include "plugin/sources/tools/kustomize_inputs.h"

#include "plugin/sources/tools/fetch.h"
#include "plugin/sources/tools/helm.h"
#include "plugin/sources/tools/kustomize_checks.h"
#include "plugin/sources/tools/kustomize_fields.h"
#include "plugin/sources/tools/remote_base.h"
#include "src/read/documents.h"
#include "src/write/yaml.h"

#include <stdlib.h>

enum { MOST_NESTING = 100 };

typedef struct {
    Job *job;
    const KustomizeBuild *build;
    KustomizeInputs *inputs;
    Table seen;
    size_t nesting;
    bool has_placed_error; /* the message names its kustomization */
} Collector;

/* The kustomization that a reference stands in. */
typedef struct {
    Collector *collector;
    const Mount *mount;
    const char *folder; /* in the mount's snapshot */
    const char *user;   /* if it yields plugins, the folder of the kustomization that runs them */
} Referrer;

static bool add_kustomization(const Referrer *from, Value *kustomization);
static bool add_fields(const Referrer *from, Value *document, const ReferenceField *fields);

/* The place among the files of a path in the referrer's snapshot. */
static const char *placed(const Referrer *from, const char *path) {
    return arena_format(from->collector->job->arena, "%s%s", from->mount->prefix, path).data;
}

/* No snapshot has a `.git`, so nothing else is there. */
static const Mount *mount_of(const Collector *collector, Snapshot *snapshot) {
    KustomizeInputs *inputs = collector->inputs;
    Arena *arena = collector->job->arena;
    size_t count = inputs->mounts.count;
    for (size_t i = 0; i < count; i++)
        if (inputs->mounts.items[i]->snapshot == snapshot)
            return inputs->mounts.items[i];
    Mount *mount = ARENA_NEW(arena, Mount);
    *mount = (Mount){snapshot, count ? arena_format(arena, ".git/%zu/", count).data : ""};
    return VECTOR_PUSH(inputs->mounts) = mount;
}

const char *kustomize_input_name(const KustomizeInputs *inputs, const char *path) {
    size_t i = inputs->mounts.count - 1;
    while (!text_starts(text_of(path), inputs->mounts.items[i]->prefix))
        i--;
    const Mount *mount = inputs->mounts.items[i];
    return snapshot_name(mount->snapshot, path + strlen(mount->prefix), inputs->files.arena);
}

static const char *local_path(const Referrer *from, Text reference) {
    Job *job = from->collector->job;
    if (remote_base_is(reference))
        remote_base_fail(job, reference, false);
    else if (text_starts(reference, "/"))
        fail(job->error, "%.*s: leads out of the repository", TEXT_ARGS(reference));
    else
        return snapshot_join(job->arena, from->folder, reference, job->error);
    return NULL;
}

static Text yaml_of(Arena *arena, Value *const *documents, size_t count) {
    Buffer yaml = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_put(&yaml, i ? "---\n" : "");
        yaml_write(&yaml, documents[i]);
    }
    return arena_take(arena, &yaml);
}

static const char *kustomization_path(const Referrer *from) {
    Job *job = from->collector->job;
    const char *name = kustomization_name(from->mount->snapshot, from->folder);
    return snapshot_join(job->arena, from->folder, text_of(name ? name : "kustomization.yaml"),
                         job->error);
}

/* What reports call the kustomization's file. */
static const char *referrer_name(const Referrer *from) {
    return snapshot_name(from->mount->snapshot, kustomization_path(from),
                         from->collector->job->arena);
}

/* Gives the documents if the reference is YAML rather than a path. */
static Value *inline_documents(Arena *arena, Text reference) {
    Value *list = text_contains(reference, ":") ? documents_try(arena, reference) : NULL;
    return list && value_is(list->items[0], VALUE_MAP) ? list : NULL;
}

static bool is_chart_repository(Text url) {
    return text_starts(url, "https://") || text_starts(url, "http://") ||
           text_starts(url, "oci://");
}

static const char *chart_home(const Referrer *from, const Value *globals) {
    Text given = map_text(globals, "chartHome");
    return local_path(from, given.size ? given : text_of("charts"));
}

/* Puts the chart where kustomize looks before it would download it. */
static bool add_chart(const Referrer *from, Value *entry, Value *globals) {
    const Collector *collector = from->collector;
    Job *job = collector->job;
    Text name = map_text(entry, "name");
    Text version = map_text(entry, "version");
    Text url = map_text(entry, "repo");
    if (!collector->build->enables_helm)
        return true; /* kustomize refuses it */
    const char *home = chart_home(from, globals);
    if (!home || !kustomize_check_chart(entry, globals, job->error))
        return false;
    Text relative = url.size && version.size
                        ? arena_format(job->arena, "%s-%s/%s", name.data, version.data, name.data)
                        : name;
    const char *path = snapshot_join(job->arena, home, relative, job->error);
    Chart chart = {.snapshot = from->mount->snapshot, .folder = path};
    if (!path)
        return false;
    if (url.size && !snapshot_has_file(chart.snapshot, path, "Chart.yaml")) {
        ChartAddress address = {.url = url.data, .name = name.data, .version = version.data};
        if (!is_chart_repository(url))
            return fail(job->error,
                        "%s has no chart, and its repo is not an http, https or oci URL",
                        snapshot_name(chart.snapshot, path, job->arena));
        if (!chart_fetch(job, &address, &chart))
            return false;
    }
    return chart_collect(job, &chart, placed(from, path), &collector->inputs->files);
}

static bool add_plugin(const Referrer *user, Value *plugin, const char *file) {
    Job *job = user->collector->job;
    Text kind = map_text(plugin, "kind");
    if (kustomize_is_builtin(plugin))
        return add_fields(user, plugin, kustomize_plugin_fields) &&
               (!text_is(kind, HELM_GENERATOR) || add_chart(user, plugin, plugin));
    return job_leaves_source(job, file) ||
           job_leaves_plugin(
               job, arena_format(job->arena, "the plugin %s in %s", kind.data, file).data) ||
           fail(job->error,
                "the plugin %s would run a program, and kubecanon runs none for a repository; "
                "--exclude %s leaves it out",
                kind.data, file);
}

/* Takes those that are left out off the list, and the reference off its own if none stays. */
static bool add_plugins(const Referrer *from, Value *reference, Value *list, const char *file) {
    Referrer user = {from->collector, from->mount, from->user ? from->user : from->folder, NULL};
    Job *job = from->collector->job;
    for (size_t i = 0; i < list->count; i++) {
        size_t left_out = job->notes->left_out.count;
        if (!add_plugin(&user, list->items[i], file))
            return false;
        if (job->notes->left_out.count > left_out) {
            job_note_unrendered(job, file, documents_yaml(job->arena, list->items[i]));
            list->items[i]->marks |= MARK_GONE;
        }
    }
    value_sweep(list);
    reference->marks |= list->count ? 0 : MARK_GONE;
    return true;
}

/* The path from one folder to an entry. It starts with a dot, so it is never taken for a URL. */
static Text relative_path(Arena *arena, const char *folder, const char *path) {
    Text rest = text_of(folder);
    Text target = text_of(path);
    Buffer out = {0};
    for (bool is_shared = true; rest.size;) {
        Text after = target;
        is_shared &= text_equal(text_split(&rest, '/'), text_split(&after, '/'));
        target = is_shared ? after : target;
        buffer_put(&out, is_shared ? "" : "../");
    }
    Text relative =
        arena_format(arena, "%s%.*s", out.size ? buffer_string(&out) : "./", TEXT_ARGS(target));
    buffer_free(&out);
    return relative;
}

static bool add_folder(const Referrer *from) {
    Collector *collector = from->collector;
    Job *job = collector->job;
    Text key = arena_format(job->arena, "%s%c%s", placed(from, from->folder), from->user ? 1 : 0,
                            from->user ? from->user : "");
    Value *kustomization = NULL;
    if (table_get(&collector->seen, key))
        return true; /* kustomize finds a cycle itself */
    table_put(&collector->seen, key, collector);
    if (!kustomization_load(job, from->mount->snapshot, from->folder, &kustomization))
        return false;
    if (!kustomization)
        return fail(job->error, "%s: has no kustomization.yaml",
                    snapshot_name(from->mount->snapshot, from->folder, job->arena));
    return add_kustomization(from, kustomization);
}

static bool add_resource(const Referrer *from, Value *reference, const Mount *mount,
                         const char *path, bool is_plugin) {
    Collector *collector = from->collector;
    Job *job = collector->job;
    Snapshot *snapshot = mount->snapshot;
    Entry entry;
    Value *plugins = NULL;
    if (!snapshot_find(snapshot, path, &entry, job->error))
        return false;
    if (entry.type == ENTRY_MISSING) {
        Text text = value_text(reference);
        bool may_be_url = text_contains(text, ".git") || text_contains(text, "?ref=") ||
                          text_contains(text, "//");
        return fail(job->error, "%s: no such file or folder%s", text.data,
                    may_be_url ? ", and a remote base must start with https:// or ssh://" : "");
    }
    path = entry.type == ENTRY_FOLDER ? entry.path : path;
    Referrer inner = {collector, mount, path, is_plugin && !from->user ? from->folder : from->user};
    const char *place = placed(&inner, path);
    *reference =
        *value_new_string(job->arena, relative_path(job->arena, placed(from, from->folder), place));
    if (entry.type == ENTRY_FOLDER)
        return add_folder(&inner);
    if (!inner.user) {
        table_put(&collector->inputs->contents, text_of(place), collector->inputs);
        job->use = USE_MANIFESTS;
        bool ok = tool_files_copy(&collector->inputs->files, snapshot, path, place, job->error);
        job->use = USE_WHOLE;
        return ok;
    }
    if (!snapshot_load(snapshot, path, job->arena, &plugins, job->error) ||
        !add_plugins(from, reference, plugins, snapshot_name(snapshot, path, job->arena)))
        return false;
    tool_files_put(&collector->inputs->files, place,
                   yaml_of(job->arena, plugins->items, plugins->count));
    return true;
}

static Text without_sops_lines(Arena *arena, Text text) {
    Buffer kept = {0};
    for (Text rest = text; rest.size;) {
        Text line = text_split(&rest, '\n');
        if (!text_starts(line, "sops_"))
            buffer_format(&kept, "%.*s\n", TEXT_ARGS(line));
    }
    return arena_take(arena, &kept);
}

/* Notes what an entry of a kustomization said, since it is taken off its list. */
static void leave_entry(const Referrer *from, Value *entry) {
    Job *job = from->collector->job;
    job_note_unrendered(job, referrer_name(from), documents_yaml(job->arena, entry));
    entry->marks |= MARK_GONE;
}

/* Only a base can be done without. */
static bool leave_remote(const Referrer *from, Value *reference, ReferenceType type) {
    leave_entry(from, reference);
    from->collector->inputs->lacks_transformer |= type != REFERENCE_RESOURCE || from->user;
    return true;
}

/* The reference keeps what precedes its URL, which is the key of a generator's file. */
static bool add_fetched(const Referrer *from, Value *reference, Text url, ReferenceType type) {
    Job *job = from->collector->job;
    bool is_base = type == REFERENCE_RESOURCE || type == REFERENCE_COMPONENT;
    Snapshot *snapshot = NULL;
    const char *path = NULL;
    if (!remote_base_fetch(job, url, is_base, &snapshot, &path))
        return job->error->code == ERROR_LEFT_OUT && leave_remote(from, reference, type);
    const Mount *mount = mount_of(from->collector, snapshot);
    if (is_base)
        return add_resource(from, reference, mount, path, false);
    const char *place = arena_format(job->arena, "%s%s", mount->prefix, path).data;
    Text relative = relative_path(job->arena, placed(from, from->folder), place);
    *reference = *value_new_borrowed(job->arena, arena_format(job->arena, "%.*s%s",
                                                              (int)(reference->count - url.size),
                                                              reference->string, relative.data));
    return tool_files_copy(&from->collector->inputs->files, snapshot, path, place, job->error);
}

/* Only a base or a component is looked for in a checkout. A plugin is not fetched either, since its
 * paths would be of another repository. */
static bool add_remote(const Referrer *from, Value *reference, Text url, ReferenceType type) {
    Job *job = from->collector->job;
    bool may_be_given = (type == REFERENCE_RESOURCE || type == REFERENCE_COMPONENT) && !from->user;
    Snapshot *snapshot = NULL;
    const char *path = NULL;
    Entry entry = {0};
    if ((may_be_given && !remote_base_find(job, url, &snapshot, &path)) ||
        (snapshot && !snapshot_find(snapshot, path, &entry, job->error)))
        return false;
    if (entry.type != ENTRY_MISSING)
        return add_resource(from, reference, mount_of(from->collector, snapshot), path, false);
    if (job_leaves_source(job, arena_text(job->arena, url).data))
        return leave_remote(from, reference, type);
    if (snapshot)
        return fail(job->error,
                    "%s: no such file or folder, where the checkout stands in for a URL",
                    snapshot_name(snapshot, path, job->arena));
    if (fetch_is_wanted(job) && type != REFERENCE_PLUGIN && !from->user)
        return add_fetched(from, reference, url, type);
    return remote_base_fail(job, url, may_be_given);
}

static bool add_path(const Referrer *from, Value *reference, Text text, ReferenceType type) {
    const Collector *collector = from->collector;
    Job *job = collector->job;
    if (remote_base_is(text))
        return add_remote(from, reference, text, type);
    const char *path = local_path(from, text);
    if (!path)
        return false;
    if (type == REFERENCE_RESOURCE || type == REFERENCE_COMPONENT || type == REFERENCE_PLUGIN)
        return add_resource(from, reference, from->mount, path, type == REFERENCE_PLUGIN);
    const char *place = placed(from, path);
    if (table_get(&collector->inputs->files.by_path, text_of(place)))
        return true;
    if (!snapshot_read(from->mount->snapshot, path, job->arena, &text, job->error))
        return false;
    if (type == REFERENCE_ENV_FILE && collector->build->drops_sops_lines &&
        text_contains(text, "sops_mac=ENC["))
        text = without_sops_lines(job->arena, text);
    if (type == REFERENCE_ENV_FILE || type == REFERENCE_KEYED_FILE)
        table_put(&collector->inputs->contents, text_of(place), collector->inputs);
    tool_files_put(&collector->inputs->files, place, text);
    return true;
}

/* What is meant as YAML may hold a Secret's values, so an error does not quote it as a path. */
static bool fail_inline(Job *job, const Value *reference, Text text) {
    Error cause;
    Value *list = NULL;
    bool parses = documents_parse(text, "in it", job->arena, &list, &cause);
    Text where = reference->line
                     ? arena_format(job->arena, " on line %u", (unsigned)reference->line)
                     : text_of("");
    return fail(
        job->error, "the text%s is neither a file of the repository nor %s%s", where.data,
        parses ? "YAML that kustomize takes there" : "valid YAML: ", parses ? "" : cause.message);
}

static bool add_inline_plugins(const Referrer *from, Value *reference, Value *list) {
    Arena *arena = from->collector->job->arena;
    size_t count = list->count;
    if (!add_plugins(from, reference, list, referrer_name(from)))
        return false;
    if (list->count && list->count < count)
        *reference = *value_new_borrowed(arena, yaml_of(arena, list->items, list->count));
    return true;
}

static bool add_reference(const Referrer *from, Value *reference, ReferenceType type) {
    Job *job = from->collector->job;
    Text text = value_text(reference);
    if (reference->type != VALUE_STRING)
        return fail(job->error, "a path is %s, not a string", value_type_name(reference));
    if (type == REFERENCE_KEYED_FILE && text_contains(text, "="))
        text_split(&text, '=');
    if (!text.size)
        return true;
    Value *documents = type == REFERENCE_PLUGIN || type == REFERENCE_PATCH
                           ? inline_documents(job->arena, text)
                           : NULL;
    /* kustomize takes YAML that it has no use for as a path, so that is checked as one too. */
    if (documents && !remote_base_is(text))
        return local_path(from, text)
                   ? type == REFERENCE_PATCH || add_inline_plugins(from, reference, documents)
                   : fail_inline(job, reference, text);
    bool is_inline = text_contains(text, "\n") || text_contains(text, ": ") ||
                     text_contains(text, "\":") || text_starts(text, "{");
    return add_path(from, reference, text, type) ||
           (is_inline && fail_inline(job, reference, text));
}

static bool add_fields(const Referrer *from, Value *document, const ReferenceField *fields) {
    FieldValues found = {0};
    bool ok = true;
    for (; ok && fields->keys; fields++) {
        const JobNotes *notes = from->collector->job->notes;
        size_t left_out = notes->left_out.count;
        found.count = 0;
        kustomize_field_values(document, text_of(fields->keys), &found);
        for (size_t i = 0; ok && i < found.count; i++)
            ok = add_reference(from, found.items[i], fields->type);
        from->collector->inputs->lacks_transformer |=
            notes->left_out.count > left_out && strcmp(fields->keys, "transformers") == 0;
    }
    free(found.items);
    return ok;
}

static bool add_charts(const Referrer *from, Value *kustomization) {
    Job *job = from->collector->job;
    FieldValues globals = {0};
    FieldValues charts = {0};
    kustomize_field_values(kustomization, text_of("helmGlobals"), &globals);
    kustomize_field_values(kustomization, text_of("helmCharts"), &charts);
    Value *own = globals.count ? globals.items[0] : NULL;
    bool ok = !from->collector->build->enables_helm ||
              (chart_home(from, own) && kustomize_check_globals(kustomization, job->error) &&
               (globals.count < 2 || fail(job->error, "it has helmGlobals more than once")));
    for (size_t i = 0; ok && i < charts.count; i++) {
        size_t left_out = job->notes->left_out.count;
        ok = add_chart(from, charts.items[i], own);
        if (job->notes->left_out.count > left_out)
            leave_entry(from, charts.items[i]);
    }
    free(globals.items);
    free(charts.items);
    return ok;
}

static void survey_patches(const Referrer *from, Value *kustomization) {
    static const char *const unsurveyed[] = {"patchesStrategicMerge", "transformers", "openapi",
                                             "helmCharts"};
    const Collector *collector = from->collector;
    Arena *arena = collector->job->arena;
    Error error;
    FieldValues patches = {0};
    for (size_t i = 0; i < COUNT_OF(unsurveyed); i++)
        collector->inputs->survey.needs_schema |=
            kustomize_field_has(kustomization, unsurveyed[i], NULL);
    kustomize_field_values(kustomization, text_of("patches"), &patches);
    for (size_t i = 0; i < patches.count; i++) {
        const Value *entry = patches.items[i];
        const char *path = snapshot_join(arena, from->folder, map_text(entry, "path"), &error);
        const ToolFile *file =
            path ? table_get(&collector->inputs->files.by_path, text_of(placed(from, path))) : NULL;
        const Value *target = map_get(entry, "target");
        Text patch = file ? file->text : map_text(entry, "patch");
        patch_survey_add(&collector->inputs->survey, target,
                         map_count(entry) == 1U + (target != NULL) ? documents_try(arena, patch)
                                                                   : NULL);
    }
    free(patches.items);
}

static void drop_left_out(Value *value) {
    for (size_t i = 0; i < map_count(value); i++)
        if (value->members[i].value->type == VALUE_LIST)
            value_sweep(value->members[i].value);
}

static bool add_kustomization(const Referrer *from, Value *kustomization) {
    Collector *collector = from->collector;
    Job *job = collector->job;
    bool ok = (++collector->nesting <= MOST_NESTING ||
               fail(job->error, "kustomizations nest more than %d deep", MOST_NESTING)) &&
              (!from->user || kustomize_check_plugin_folder(kustomization, job->error)) &&
              add_fields(from, kustomization, kustomization_fields) &&
              add_charts(from, kustomization);
    collector->nesting--;
    drop_left_out(kustomization);
    survey_patches(from, kustomization);
    if (ok)
        tool_files_put(&collector->inputs->files, placed(from, kustomization_path(from)),
                       documents_yaml(job->arena, kustomization));
    else if (!collector->has_placed_error &&
             kustomization_name(from->mount->snapshot, from->folder))
        fail_within(job->error, "%s", referrer_name(from));
    collector->has_placed_error = !ok;
    return ok;
}

bool kustomize_collect_inputs(Job *job, const KustomizeBuild *build, KustomizeInputs *inputs) {
    Collector collector = {job, build, .inputs = inputs};
    table_put(&collector.seen, (Text){build->folder, strlen(build->folder) + 1}, &collector);
    bool ok = add_kustomization(
        &(Referrer){&collector, mount_of(&collector, build->snapshot), build->folder, NULL},
        build->kustomization);
    table_free(&collector.seen);
    return ok;
}

void kustomize_inputs_free(KustomizeInputs *inputs) {
    tool_files_free(&inputs->files);
    free(inputs->survey.kinds.items);
    free(inputs->mounts.items);
    table_free(&inputs->contents);
}
