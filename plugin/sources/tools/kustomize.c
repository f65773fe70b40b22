#include "plugin/sources/tools/kustomize.h"

#include "plugin/sources/tools/kustomize_inputs.h"
#include "plugin/sources/tools/kustomize_secrets.h"
#include "plugin/sources/tools/random.h"
#include "plugin/sources/tools/tool_errors.h"
#include "src/base/words.h"

#include <stdlib.h>

#define ORIGIN_ANNOTATION "config.kubernetes.io/origin"

const char *const kustomization_names[] = {"kustomization.yaml", "kustomization.yml",
                                           "Kustomization", NULL};

const char *kustomization_name(Snapshot *snapshot, const char *folder) {
    for (const char *const *name = kustomization_names; *name; name++)
        if (snapshot_has_file(snapshot, folder, *name))
            return *name;
    return NULL;
}

bool kustomization_load(Job *job, Snapshot *snapshot, const char *folder, Value **kustomization) {
    const char *name = kustomization_name(snapshot, folder);
    *kustomization = NULL;
    if (!name)
        return true;
    const char *path = snapshot_join(job->arena, folder, text_of(name), job->error);
    Value *list = NULL;
    if (!snapshot_load(snapshot, path, job->arena, &list, job->error))
        return false;
    for (const char *const *other = kustomization_names; *other; other++)
        if (*other != name && snapshot_has_file(snapshot, folder, *other))
            return fail(job->error, "%s: kustomize refuses a folder that has a %s too",
                        snapshot_name(snapshot, path, job->arena), *other);
    if (!list->count || !value_is(list->items[0], VALUE_MAP))
        return fail(job->error, "%s: is %s, not a kustomization",
                    snapshot_name(snapshot, path, job->arena),
                    list->count ? value_type_name(list->items[0]) : "empty");
    *kustomization = list->items[0];
    return true;
}

/* The caller frees `items`. */
static Words command_for(KustomizeProgram program, const char *const *arguments) {
    static const char *const own[] = {"kustomize", "build", NULL};
    static const char *const kubectl[] = {"kubectl", "kustomize", NULL};
    Words argv = {0};
    words_append(&argv, program == KUSTOMIZE_OF_KUBECTL ? kubectl : child_choose(own, kubectl));
    words_append(&argv, arguments);
    VECTOR_PUSH(argv) = NULL;
    return argv;
}

bool kustomize_in_place(KustomizeProgram program, const char *directory,
                        const char *const *arguments, Buffer *out, Buffer *err, Error *error) {
    Words argv = command_for(program, arguments);
    Child child = {.argv = argv.items, .directory = directory, .out = out, .err = err};
    bool ok = tool_errors_run(&child, error);
    free(argv.items);
    return ok;
}

typedef struct {
    Job *job;
    KustomizeBuild build;
    KustomizeInputs inputs;
    const char *own_file; /* for an object that has lost its origin */
    Words served_apis;    /* beside those of the options */
    bool keeps_origins;   /* the kustomization asks for them itself */
    bool has_secret_file;
} Builder;

static void ask_for_origins(Builder *builder) {
    Arena *arena = builder->job->arena;
    Value *wanted = map_get(builder->build.kustomization, "buildMetadata");
    builder->keeps_origins |= list_has_text(wanted, text_of("originAnnotations"));
    if (!value_is_set(wanted)) {
        wanted = value_new(arena, VALUE_LIST);
        map_put(arena, builder->build.kustomization, text_of("buildMetadata"), wanted);
    }
    if (!builder->keeps_origins && wanted->type == VALUE_LIST)
        list_append(arena, wanted, value_new_string(arena, text_of("originAnnotations")));
}

/* The annotation gives the `path` of a resource, or where a generator is `configuredIn`. */
static const char *file_of(const Builder *builder, const Value *object) {
    Arena *arena = builder->job->arena;
    Error error;
    Text text = annotation_of(object, ORIGIN_ANNOTATION);
    const Value *origin = documents_try(arena, text);
    if (!origin)
        return builder->own_file;
    Text relative = map_text(origin->items[0], "path");
    relative = relative.size ? relative : map_text(origin->items[0], "configuredIn");
    const char *path = snapshot_join(arena, builder->build.folder, relative, &error);
    return path && relative.size ? kustomize_input_name(&builder->inputs, path) : builder->own_file;
}

static void drop_origin(Value *object) {
    Value *annotations = map_dig(object, "metadata.annotations");
    if (value_is(annotations, VALUE_MAP) && map_take(annotations, ORIGIN_ANNOTATION) &&
        !annotations->count)
        map_take(map_get(object, "metadata"), "annotations");
}

static bool add_object(const Builder *builder, Text yaml, Documents *out) {
    Job *job = builder->job;
    const KustomizeBuild *build = &builder->build;
    size_t first = out->count;
    if (!documents_add(out, yaml, "<kustomize build>", job->arena, job->error))
        return false;
    if (out->count == first)
        return true;
    const char *file = file_of(builder, out->items[first].object);
    Text rewritten = yaml;
    Value *secrets = NULL;
    if (build->rewrite &&
        !build->rewrite(build->context, out->items[first].object, &rewritten, &secrets))
        return fail_within(job->error, "%s", file);
    const Value *written = NULL;
    if (!text_equal(rewritten, yaml)) {
        written = out->items[first].object;
        out->count = first;
        if (!documents_add(out, rewritten,
                           arena_format(job->arena, "<%s after substitution>", file).data,
                           job->arena, job->error))
            return false;
    }
    for (size_t i = first; i < out->count; i++) {
        out->items[i].file = file;
        out->items[i].written = written;
        out->items[i].secrets = secrets;
        if (!builder->keeps_origins)
            drop_origin(out->items[i].object);
    }
    return true;
}

static bool inflates_chart(const Builder *builder) {
    const ToolFiles *files = &builder->inputs.files;
    for (size_t i = 0; builder->build.enables_helm && i < files->list.count; i++)
        if (text_ends(text_of(files->list.items[i]->path), "/Chart.yaml"))
            return true;
    return false;
}

static bool run(void *context, unsigned attempt, Text *yaml, Documents *out) {
    const Builder *builder = context;
    Job *job = builder->job;
    const KustomizeBuild *build = &builder->build;
    const char *version = build->kube_version ? build->kube_version : job->options->kube_version;
    Strings apis = build->api_versions.count ? build->api_versions : job->options->api_versions;
    bool inflates = inflates_chart(builder); /* an older kustomize lacks the flags for charts */
    Words arguments = {0};
    VECTOR_PUSH(arguments) = arena_format(job->arena, "./%s", build->folder).data;
    if (build->loads_any_file || builder->has_secret_file) /* or it would resolve the link */
        VECTOR_PUSH(arguments) = "--load-restrictor=LoadRestrictionsNone";
    if (build->enables_helm)
        VECTOR_PUSH(arguments) = "--enable-helm";
    if (inflates && version)
        VECTOR_PUSH(arguments) = arena_format(job->arena, "--helm-kube-version=%s", version).data;
    for (size_t i = 0; inflates && i < apis.count; i++)
        VECTOR_PUSH(arguments) =
            arena_format(job->arena, "--helm-api-versions=%s", apis.items[i]).data;
    for (size_t i = 0; i < builder->served_apis.count; i++)
        VECTOR_PUSH(arguments) =
            arena_format(job->arena, "--helm-api-versions=%s", builder->served_apis.items[i]).data;
    VECTOR_PUSH(arguments) = NULL;
    Words argv = command_for(KUSTOMIZE_INSTALLED, arguments.items);
    /* The secrets that `rewrite` substitutes come in after the build. */
    ToolRun tool = {&builder->inputs.files, argv.items, attempt,
                    .may_be_kept = build->rewrite || !job_has_secrets(job), .has_charts = inflates};
    bool ok = workspace_run(job->run->workspace, &tool, yaml, job->error);
    if (!ok && strstr(job->error->message, "unknown flag: --helm-"))
        fail_within(job->error, "telling charts about the cluster takes kustomize 5.4");
    for (Text rest = *yaml; ok && rest.size;)
        ok = add_object(builder, documents_next(&rest), out);
    free(argv.items);
    free(arguments.items);
    return ok;
}

static bool can_skip_schema(const Builder *builder) {
    const PatchSurvey *survey = &builder->inputs.survey;
    for (size_t i = 0; i < builder->inputs.files.list.count;
         i++) /* a comment can point into the schema */
        if (text_contains(builder->inputs.files.list.items[i]->text, "{\"$ref\""))
            return false;
    return survey->merges && !survey->needs_schema;
}

static bool build_objects(Builder *builder, const char *path, Documents *out) {
    static const char schema_name[] = ".kubecanon-schema.json";
    Job *job = builder->job;
    size_t first = out->count;
    Text yaml = {0};
    if (inflates_chart(builder))
        return random_render(job, &builder->inputs.files, run, builder, out);
    if (!can_skip_schema(builder))
        return run(builder, 0, &yaml, out);
    Text original = documents_yaml(job->arena, builder->build.kustomization);
    tool_files_put(&builder->inputs.files, path,
                   arena_format(job->arena, "%sopenapi: {path: %s}\n", original.data, schema_name));
    tool_files_put(
        &builder->inputs.files,
        snapshot_join(job->arena, builder->build.folder, text_of(schema_name), job->error),
        text_of("{\"definitions\": {}}"));
    if (run(builder, 0, &yaml, out) &&
        !patch_survey_is_refuted(&builder->inputs.survey, out, first))
        return true;
    out->count = first;
    tool_files_put(&builder->inputs.files, path, original);
    return run(builder, 0, &yaml, out);
}

/* What a kustomization lists is compared as objects. The rest of it may change any object. */
static Text without_lists(Arena *arena, const char *path, Text text) {
    static const char *const lists[] = {"resources", "bases", "configMapGenerator",
                                        "secretGenerator"};
    bool is_kustomization = text_among(path_name(text_of(path)), kustomization_names);
    const Value *list = is_kustomization ? documents_try(arena, text) : NULL;
    if (!list || !value_is(list->items[0], VALUE_MAP))
        return text;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        map_take(list->items[0], lists[i]);
    return documents_yaml(arena, list->items[0]);
}

/* Builds the rest, without a chart or a base. That fails if, say, a patch is for one of its
 * objects, and then no file's effect is known. */
static void build_rest(Builder *builder, Documents *out) {
    Job *job = builder->job;
    size_t first = out->count;
    Text yaml = {0};
    bool is_built =
        !builder->inputs.lacks_transformer &&
        (inflates_chart(builder) ? random_render(job, &builder->inputs.files, run, builder, out)
                                 : run(builder, 0, &yaml, out));
    for (size_t i = 0; i < builder->inputs.files.list.count; i++) {
        const ToolFile *file = builder->inputs.files.list.items[i];
        if (!is_built || !table_get(&builder->inputs.contents, text_of(file->path)))
            job_note_unrendered(job, kustomize_input_name(&builder->inputs, file->path),
                                is_built ? without_lists(job->arena, file->path, file->text)
                                         : file->text);
    }
    if (!is_built) {
        out->count = first;
        job->notes->is_cut_short = true;
        /* `plan` only counts what is left out of an application that no edit reaches. */
        if (!job->options->accounts_for_checkout || job->notes->reads.count)
            job_warn(job, "%s cannot be built without what is left out, so none of it is rendered",
                     builder->own_file);
    }
}

/* A secret can stand in what an application adds to a kustomization, such as a patch. */
static void mark_secret_files(Builder *builder, const char *path) {
    const ToolFiles *files = &builder->inputs.files;
    const KustomizeBuild *build = &builder->build;
    builder->has_secret_file =
        build->is_secret || substituted_are_in(builder->job->notes->secrets, build->kustomization);
    for (size_t i = 0; builder->has_secret_file && i < files->list.count; i++)
        files->list.items[i]->is_secret =
            build->is_secret || strcmp(files->list.items[i]->path, path) == 0;
}

bool kustomize_build(Job *job, const KustomizeBuild *build, Documents *out) {
    Builder builder = {.job = job, .build = *build, .inputs.files.arena = job->arena};
    KustomizeBuild *own = &builder.build;
    job->defers_charts = false; /* a kustomization yields more than its charts */
    if (!snapshot_find_folder(own->snapshot, &own->folder, job->error) ||
        (!own->kustomization &&
         !kustomization_load(job, own->snapshot, own->folder, &own->kustomization)))
        return false;
    const char *name = kustomization_name(own->snapshot, own->folder);
    const char *path = snapshot_join(job->arena, own->folder,
                                     text_of(name ? name : "kustomization.yaml"), job->error);
    builder.own_file = snapshot_name(own->snapshot, name ? path : own->folder, job->arena);
    if (!own->kustomization)
        return fail(job->error, "%s: has no kustomization.yaml", builder.own_file);
    ask_for_origins(&builder);
    size_t left_out = job->notes->left_out.count;
    size_t first = out->count;
    bool ok = kustomize_collect_inputs(job, own, &builder.inputs);
    mark_secret_files(&builder, path);
    if (ok && inflates_chart(&builder))
        job_note_charts(job, &builder.inputs.files, true,
                        own->api_versions.count ? NULL : &builder.served_apis);
    if (ok && job->notes->left_out.count > left_out)
        build_rest(&builder, out);
    else if (ok)
        ok = build_objects(&builder, path, out);
    if (ok)
        kustomize_find_secrets(job, &builder.inputs.files, out, first);
    kustomize_inputs_free(&builder.inputs);
    free(builder.served_apis.items);
    return ok;
}
