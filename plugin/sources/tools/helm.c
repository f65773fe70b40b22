/* Each value is joined to its flag by `=`, and escaped for the list syntax behind that flag, so
 * that none can become another flag or another file. */
#include "plugin/sources/tools/helm.h"

#include "plugin/sources/tools/chart_package.h"
#include "plugin/sources/tools/chart_schema.h"
#include "plugin/sources/tools/helm_apis.h"
#include "plugin/sources/tools/pins.h"
#include "plugin/sources/tools/random.h"
#include "plugin/sources/tools/tool_errors.h"
#include "src/base/words.h"
#include "src/process/folder.h"
#include "src/process/interrupt.h"
#include "src/read/documents.h"

#include <stdlib.h>
#include <unistd.h>

#define TEMPLATE_HEADING "---\n# Source: "
#define NAME_VARIABLE "KUBECANON_RELEASE"
/* Helm runs the template with the deepest path first. */
#define FIRST_TEMPLATE "chart/templates/0/1/2/3/4/5/6/7/8/9/a/b/c/d/e/f/first.yaml"

void helm_release_free(HelmRelease *release) {
    free(release->api_versions.items);
    free(release->values.items);
    free(release->settings.items);
}

void helm_merge_values(Arena *arena, Value *values, const Value *more) {
    for (size_t i = 0; i < map_count(more); i++) {
        const Member *member = &more->members[i];
        Value *known = map_find(values, member->key);
        if (value_is(known, VALUE_MAP) && member->value->type == VALUE_MAP)
            helm_merge_values(arena, known, member->value);
        else
            map_put(arena, values, member->key, value_copy(arena, member->value));
    }
}

bool helm_parse_values(Job *job, Text text, const char *name, Value **values) {
    Value *list = NULL;
    if (!documents_parse(text, name, job->arena, &list, job->error))
        return false;
    *values = list->count ? list->items[0] : value_new(job->arena, VALUE_MAP);
    return (*values)->type == VALUE_MAP ||
           fail(job->error, "%s: is %s, not a mapping of values", name, value_type_name(*values));
}

typedef struct {
    Words argv;
    ToolFiles files;
    Job *job;                  /* NULL in place */
    const char *values_folder; /* how the arguments reach the root of `files` */
    bool is_secret;
    const char *variables[3]; /* those that are set, then NULL */
} HelmCommand;

static void add_flag(HelmCommand *command, const char *flag, const char *value) {
    if (value && *value)
        VECTOR_PUSH(command->argv) = arena_format(command->files.arena, "%s=%s", flag, value).data;
}

static const char *add_file(HelmCommand *command, Text content) {
    Arena *arena = command->files.arena;
    const char *name = arena_format(arena, "values-%zu.yaml", command->argv.count).data;
    tool_files_put(&command->files, name, content)->is_secret = command->is_secret;
    return arena_format(arena, "%s/%s", command->values_folder, name).data;
}

static bool add_setting(HelmCommand *command, const HelmSetting *setting, Error *error) {
    static const char *const flags[] = {
        [HELM_SET] = "--set", [HELM_SET_STRING] = "--set-string", [HELM_SET_FILE] = "--set-file"};
    Text key = setting->key;
    if (!key.size || text_contains(key, "=") || text_contains(key, ",") || text_ends(key, "\\"))
        return fail(error, "'%.*s' is not the name of one value", TEXT_ARGS(key));
    Text value = setting->type == HELM_SET_FILE ? text_of(add_file(command, setting->value))
                                                : setting->value;
    bool is_list = text_starts(value, "{") && text_ends(value, "}");
    Buffer word = {0};
    buffer_format(&word, "%.*s=", TEXT_ARGS(key));
    for (size_t i = 0; i < value.size; i++) {
        if (value.data[i] == ',' && !is_list && (i == 0 || value.data[i - 1] != '\\'))
            buffer_char(&word, '\\');
        buffer_char(&word, value.data[i]);
    }
    add_flag(command, flags[setting->type], buffer_string(&word));
    buffer_free(&word);
    return true;
}

/* A chart asks for a kind as GROUP/VERSION/KIND. */
static bool check_down_apis(const ToolFiles *files, Strings apis, Error *error) {
    for (size_t i = 0; i < apis.count; i++) {
        const char *prefix = arena_format(files->arena, "%s/", apis.items[i]).data;
        for (size_t j = 0; j < files->list.count; j++)
            if (text_contains(files->list.items[j]->text, prefix))
                return fail(
                    error,
                    "cannot read /apis/%s from the cluster, and the chart asks for a kind of it",
                    apis.items[i]);
    }
    return true;
}

/* It comes after the values, which may ask for an API too. */
static void add_served_apis(HelmCommand *command, const HelmRelease *release) {
    Words apis = {0};
    for (size_t i = 0; command->job && i < release->settings.count; i++)
        if (text_contains(release->settings.items[i].value, "{{"))
            command->job->has_unknown_inputs = true; /* what tpl makes of a setting is not traced */
    if (command->job)
        job_note_charts(command->job, &command->files, false,
                        release->api_versions.count ? NULL : &apis);
    for (size_t i = 0; i < apis.count; i++)
        add_flag(command, "--api-versions", apis.items[i]);
    free(apis.items);
}

/* Other users can read a command line, but not an environment. */
static void add_operands(HelmCommand *command, const HelmRelease *release, const char *chart) {
    Arena *arena = command->files.arena;
    if (release->has_secret_name) {
        command->variables[0] = arena_format(arena, NAME_VARIABLE "=%s", release->name).data;
        if (release->namespace && *release->namespace)
            command->variables[1] =
                arena_format(arena, "HELM_NAMESPACE=%s", release->namespace).data;
        words_append(
            &command->argv,
            (const char *[]){"--name-template={{env \"" NAME_VARIABLE "\"}}", "--", chart, NULL});
    } else {
        /* The name is an operand, since --name-template would run it as a template. */
        words_append(&command->argv, (const char *[]){"--", release->name, chart, NULL});
    }
    VECTOR_PUSH(command->argv) = NULL;
}

static bool write_command(HelmCommand *command, const HelmRelease *release,
                          const SourceOptions *options, const char *chart, Error *error) {
    const char *const switches[] = {
        release->skips_crds ? NULL : "--include-crds",
        release->skips_tests ? "--skip-tests" : NULL,
        release->skips_hooks ? "--no-hooks" : NULL,
        release->skips_schema_validation ? "--skip-schema-validation" : NULL,
    };
    Strings apis = release->api_versions.count
                       ? (Strings){release->api_versions.items, release->api_versions.count}
                       : options->api_versions;
    command->is_secret = release->is_secret;
    if (!check_down_apis(&command->files, options->down_apis, error))
        return false;
    words_append(&command->argv, (const char *[]){"helm", "template", NULL});
    add_flag(command, "--namespace", release->has_secret_name ? NULL : release->namespace);
    add_flag(command, "--kube-version",
             release->kube_version && *release->kube_version ? release->kube_version
                                                             : options->kube_version);
    for (size_t i = 0; i < apis.count; i++)
        add_flag(command, "--api-versions", apis.items[i]);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (switches[i])
            VECTOR_PUSH(command->argv) = switches[i];
    for (size_t i = 0; i < release->values.count; i++)
        add_flag(command, "--values", add_file(command, release->values.items[i]));
    for (size_t i = 0; i < release->settings.count; i++)
        if (!add_setting(command, &release->settings.items[i], error))
            return false;
    add_served_apis(command, release);
    add_operands(command, release, chart);
    return true;
}

static void command_free(HelmCommand *command) {
    free(command->argv.items);
    tool_files_free(&command->files);
}

Text helm_next_template(Text *rest, Text *source) {
    static const char next_heading[] = "\n" TEMPLATE_HEADING;
    *source = text_of("");
    if (text_starts(*rest, TEMPLATE_HEADING)) {
        *rest = text_from(*rest, strlen(TEMPLATE_HEADING));
        *source = text_split(rest, '\n');
    }
    if (text_starts(*rest, TEMPLATE_HEADING))
        return text_of("");
    const char *next = memmem(rest->data, rest->size, next_heading, strlen(next_heading));
    Text body = {rest->data, next ? (size_t)(next - rest->data) + 1 : rest->size};
    *rest = text_from(*rest, body.size);
    return body;
}

typedef struct {
    Job *job;
    const Chart *chart;
    const HelmRelease *release;
    HelmCommand command;
    bool varies_build; /* each attempt has a stand-in of its own in the chart's version */
} Templating;

bool helm_is_crd_file(const char *file) {
    Text name = text_of(file ? file : "");
    return text_contains(name, "crds/") && !text_contains(name, "templates/");
}

static bool set_stand_in(Templating *templating, unsigned attempt) {
    Job *job = templating->job;
    Chart chart = *templating->chart;
    if (!templating->varies_build)
        return true;
    if (!chart_set_build(job, &chart, text_of(random_stand_ins[attempt])))
        return false;
    if (chart.metadata)
        tool_files_put(&templating->command.files, "chart/Chart.yaml",
                       documents_yaml(job->arena, chart.metadata));
    return true;
}

static bool add_objects(const Templating *templating, Text body, Document each, Documents *out) {
    Job *job = templating->job;
    const char *file = each.file;
    const char *name = arena_format(job->arena, "<rendered %s>", file).data;
    bool is_yaml_1_2 = templating->release->is_post_rendered && !helm_is_crd_file(file);
    Value *list = NULL;
    if (!(is_yaml_1_2 ? documents_parse_yaml_1_2 : documents_parse)(body, name, job->arena, &list,
                                                                    job->error))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        each.object = list->items[i];
        VECTOR_PUSH(*out) = each;
    }
    return true;
}

/* Helm starts a template's name with that of the chart, which need not be its folder's. */
static Document document_of(const Templating *templating, Text source) {
    Arena *arena = templating->job->arena;
    const Chart *chart = templating->chart;
    Error error;
    Text rest = source;
    text_split(&rest, '/');
    const char *path =
        chart->is_downloaded ? NULL : snapshot_join(arena, chart->folder, rest, &error);
    Document document = {.template = arena_text(arena, source).data};
    if (path)
        document.file = snapshot_name(chart->snapshot, path, arena);
    else
        document.file = source.size ? document.template : templating->job->file;
    document.is_upstream = !path || !snapshot_has_file(chart->snapshot, "", path);
    return document;
}

static bool run(void *context, unsigned attempt, Text *yaml, Documents *out) {
    Templating *templating = context;
    Job *job = templating->job;
    ToolRun tool = {
        &templating->command.files,
        templating->command.argv.items,
        attempt,
        .may_be_kept = !job_has_secrets(job),
        .has_charts = true,
        .variables = templating->release->has_secret_name ? templating->command.variables : NULL};
    bool ok = set_stand_in(templating, attempt) &&
              workspace_run(job->run->workspace, &tool, yaml, job->error);
    for (Text rest = *yaml; ok && rest.size;) {
        Text source;
        Text body = helm_next_template(&rest, &source);
        ok = add_objects(templating, body, document_of(templating, source), out);
    }
    return ok;
}

/* It leaves no notes. Its settings come last among the flags, so that they win. */
static bool try_pins(void *context, const Value *keys, bool twice, Documents *out) {
    enum { LAST_WORDS = 4 }; /* the `--`, two operands and NULL */
    Templating *templating = context;
    Job *given = templating->job;
    Words argv = templating->command.argv;
    JobNotes notes = {.secrets = given->notes->secrets};
    Error unused;
    Job job = *given;
    job.notes = &notes;
    job.error = &unused;
    Words words = {0};
    for (size_t i = 0; i < argv.count; i++) {
        for (size_t j = 0; i == argv.count - LAST_WORDS && j < keys->count; j++)
            VECTOR_PUSH(words) =
                arena_format(job.arena, "--set-string=%s=" PIN_MARKER, keys->items[j]->string).data;
        VECTOR_PUSH(words) = argv.items[i];
    }
    templating->job = &job;
    templating->command.argv = words;
    bool ok = twice ? random_render(&job, NULL, run, templating, out)
                    : run(templating, 0, &(Text){0}, out);
    templating->job = given;
    templating->command.argv = argv;
    free(words.items);
    job_notes_free(&notes);
    return ok;
}

static bool add_first_template(Job *job, const HelmRelease *release, ToolFiles *files) {
    Workspace *workspace = job->run->workspace;
    Text apis = text_of("");
    if (release->sees_cluster && job->options->has_all_apis &&
        !helm_apis_template(workspace, files, job->options->api_versions, &apis, job->error))
        return false;
    Text first = arena_format(job->arena, "%.*s%s", TEXT_ARGS(release->first_template), apis.data);
    ToolFile *package = table_get(&files->by_path, text_of(PACKAGED_CHART));
    if (first.size && package)
        return package_add(workspace, job->arena, (ToolFile){FIRST_TEMPLATE, .text = first},
                           &package->text, job->error);
    if (first.size)
        tool_files_put(files, FIRST_TEMPLATE, first);
    return true;
}

bool helm_render(Job *job, const Chart *chart, const HelmRelease *release, Documents *out) {
    Templating templating = {
        job, chart, release,
        .command = {.files = {.arena = job->arena}, .job = job, .values_folder = "."}};
    HelmCommand *command = &templating.command;
    bool is_packaged = snapshot_has_file(chart->snapshot, "", chart->folder);
    if (is_packaged && chart->values)
        return fail(job->error, "%s: values files cannot replace those of a packaged chart",
                    chart->folder);
    size_t left_out = job->notes->left_out.count;
    size_t first = out->count;
    bool ok = is_packaged ? tool_files_copy(&command->files, chart->snapshot, chart->folder,
                                            PACKAGED_CHART, job->error) &&
                                chart_confine_schemas(job, chart, PACKAGED_CHART, &command->files)
                          : chart_collect(job, chart, "chart", &command->files);
    templating.varies_build =
        chart->has_unknown_build && job->options->faces_cluster && !is_packaged;
    if (ok && !chart->is_left_out && job->notes->left_out.count == left_out)
        ok = add_first_template(job, release, &command->files) && set_stand_in(&templating, 0) &&
             write_command(command, release, job->options,
                           is_packaged ? "./" PACKAGED_CHART : "./chart", job->error) &&
             random_render(job, &command->files, run, &templating, out);
    if (ok && release->finds_pins && out->count > first)
        pins_find(job, &command->files, try_pins, &templating,
                  (Documents){.items = out->items + first, .count = out->count - first});
    command_free(command);
    return ok;
}

/* The dependencies are built in a Helm home of their own, so that requests share nothing. */
typedef struct {
    const char *folder, *home;
    Arena *arena;
    Error *error;
} InPlace;

static bool run_at_home(const InPlace *place, const char *const *argv) {
    const char *environment[] = {
        arena_format(place->arena, "HELM_CACHE_HOME=%s/cache", place->home).data,
        arena_format(place->arena, "HELM_CONFIG_HOME=%s/config", place->home).data,
        NULL,
    };
    Buffer out = {0};
    Buffer err = {0};
    bool ok = tool_errors_run(&(Child){.argv = argv,
                                       .environment = environment,
                                       .directory = place->folder,
                                       .out = &out,
                                       .err = &err},
                              place->error);
    buffer_free(&out);
    buffer_free(&err);
    return ok;
}

/* Helm builds from a lock file only if it has been told about each repository. */
static bool add_repositories(const InPlace *place) {
    const char *path = arena_format(place->arena, "%s/requirements.yaml", place->folder).data;
    if (access(path, F_OK) != 0)
        path = arena_format(place->arena, "%s/Chart.yaml", place->folder).data;
    Value *documents = NULL;
    bool ok = documents_load(path, place->arena, &documents, place->error);
    const Value *dependencies =
        ok && documents->count ? map_get(documents->items[0], "dependencies") : NULL;
    Table added = {0};
    for (size_t i = 0; ok && i < list_count(dependencies); i++) {
        Text url = map_text(dependencies->items[i], "repository");
        if (table_get(&added, url) ||
            !(text_starts(url, "https://") || text_starts(url, "http://")))
            continue;
        table_put(&added, url, dependencies->items[i]);
        Text name = arena_format(place->arena, "repository-%zu", i);
        ok = run_at_home(place, (const char *[]){"helm", "repo", "add", name.data, url.data, NULL});
    }
    table_free(&added);
    return ok;
}

/* Only Helm can tell whether what is in charts/ will do, so it is asked by trying. A list of
 * repositories that the environment names, with its credentials, stays as it is. */
static bool run_in_place(const InPlace *place, const Child *helm) {
    const char *repositories = getenv("HELM_REPOSITORY_CONFIG");
    if (tool_errors_run(helm, place->error))
        return true;
    if (!text_contains(buffer_text(helm->err), ", but missing in charts"))
        return false;
    helm->out->size = helm->err->size = 0;
    return ((repositories && *repositories) || add_repositories(place)) &&
           run_at_home(place, (const char *[]){"helm", "dependency", "build", NULL}) &&
           tool_errors_run(helm, place->error);
}

bool helm_template_in_place(const char *folder, const HelmRelease *release, Buffer *out,
                            Buffer *err, Error *error) {
    Arena arena = {0};
    interrupt_hold();
    char *home = folder_make_temporary(error);
    HelmCommand command = {.files = {.arena = &arena}, .values_folder = home};
    bool ok =
        home && write_command(&command, release, &(SourceOptions){0}, ".", error) &&
        tool_files_write(&command.files, home, error) &&
        run_in_place(&(InPlace){folder, home, &arena, error}, &(Child){.argv = command.argv.items,
                                                                       .directory = folder,
                                                                       .input = &(Text){"", 0},
                                                                       .out = out,
                                                                       .err = err});
    if (home)
        folder_remove(home);
    interrupt_release();
    free(home);
    command_free(&command);
    arena_free(&arena);
    return ok;
}
