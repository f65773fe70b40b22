/* A Flux Kustomization, as kustomize-controller builds it. */
#include "plugin/sources/flux/flux.h"
#include "plugin/sources/flux/substitute.h"
#include "plugin/sources/tools/decrypt.h"
#include "plugin/sources/tools/kustomize.h"

#include <ctype.h>
#include <strings.h>

#define SUBSTITUTE_KEY "kustomize.toolkit.fluxcd.io/substitute"

typedef struct {
    Text value, stand_in;
    bool is_encrypted;
    size_t gaps; /* how many objects were lacking before it was set; a later one may override it */
} Variable;

typedef struct {
    Job *job;
    Table variables;
    size_t gaps; /* how many ConfigMaps and Secrets are only in the cluster */
    bool is_on, decrypts;
    bool uses_stand_ins;
} PostBuild;

static Text without_newlines(Arena *arena, Text text) {
    Buffer kept = {0};
    while (text.size)
        buffer_add(&kept, text_split(&text, '\n'));
    return arena_take(arena, &kept);
}

static bool is_valid_name(Text name) {
    for (size_t i = 0; i < name.size; i++)
        if (name.data[i] != '_' && !(i ? isalnum : isalpha)((unsigned char)name.data[i]))
            return false;
    return name.size > 0;
}

static void set_variable(PostBuild *post, Text name, Text value) {
    Arena *arena = post->job->arena;
    const Value *stand_in = derived_stand_in(arena, post->job->notes->secrets, name,
                                             value_new_string(arena, value), STAND_IN_SCRAMBLED);
    Variable *variable = ARENA_NEW(arena, Variable);
    *variable =
        (Variable){without_newlines(arena, value), without_newlines(arena, value_text(stand_in)),
                   documents_is_ciphertext(value), post->gaps};
    if (!is_valid_name(name))
        job_note_refusal(post->job, arena_format(arena, "'%.*s' is no valid name for a variable",
                                                 TEXT_ARGS(name)));
    table_put(&post->variables, arena_text(arena, name), variable);
}

static void set_from_object(PostBuild *post, const Value *object) {
    static const char *const keys[] = {"data", "stringData"};
    Buffer value = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Value *data = map_get(object, keys[i]);
        for (size_t j = 0; j < map_count(data); j++, value.size = 0)
            if (documents_data(object, data->members[j].key, &value))
                set_variable(post, data->members[j].key, buffer_text(&value));
    }
    buffer_free(&value);
}

/* --var stands for what the cluster holds, so the Kustomization's own `substitute` wins over it. */
static bool load_variables(PostBuild *post, const Value *settings) {
    Job *job = post->job;
    const Value *references = map_get(settings, "substituteFrom");
    const Value *own = map_get(settings, "substitute");
    for (size_t i = 0; i < list_count(references); i++) {
        const Value *reference = references->items[i];
        Value *object = NULL;
        if (!job_find(job, "", map_text(reference, "kind").data, job->own_namespace,
                      map_text(reference, "name").data, &object))
            return false;
        bool is_optional = value_is_true(map_get(reference, "optional"));
        if (!object && job->options->lookup && !is_optional)
            return fail(job->error,
                        "substituteFrom: neither the repository nor the cluster has the %s %s/%s",
                        map_text(reference, "kind").data, job->own_namespace,
                        map_text(reference, "name").data);
        post->gaps += !object && !job->options->lookup;
        set_from_object(post, object);
    }
    for (size_t i = 0; i < job->options->variables.count; i++) {
        Text value = text_of(job->options->variables.items[i]);
        Text name = text_split(&value, '=');
        set_variable(post, name, value);
    }
    for (size_t i = 0; i < map_count(own); i++) {
        if (own->members[i].value->type != VALUE_STRING)
            return fail(job->error, "postBuild.substitute.%s is %s, not a string; put it in quotes",
                        own->members[i].key.data, value_type_name(own->members[i].value));
        set_variable(post, own->members[i].key, value_text(own->members[i].value));
    }
    post->is_on = post->variables.count || post->gaps ||
                  text_is(map_text(settings, "substituteStrategy"), "Always");
    return true;
}

static bool look_up(void *context, Text name, bool has_default, Text *value) {
    PostBuild *post = context;
    Job *job = post->job;
    Variable *variable = table_get(&post->variables, name);
    if (variable ? variable->is_encrypted || variable->gaps < post->gaps || job->has_unknown_inputs
                 : post->gaps || !has_default)
        job_note_assumed(job, name);
    if (variable ? variable->is_encrypted : post->gaps) {
        job_note_unknown(job, arena_format(job->arena, "${%.*s}", TEXT_ARGS(name)).data);
        return !variable && has_default;
    }
    if (!variable && !has_default)
        job_note_refusal(job,
                         arena_format(job->arena, "${%.*s} is not set anywhere", TEXT_ARGS(name)));
    if (!variable)
        *value = text_of("");
    else
        *value = post->uses_stand_ins ? variable->stand_in : variable->value;
    return true;
}

static bool substitute_in(PostBuild *post, const Value *object, Text *yaml) {
    if (!post->is_on || !text_contains(*yaml, "$") ||
        text_is(map_text(map_dig(object, "metadata.labels"), SUBSTITUTE_KEY), "disabled") ||
        text_is(annotation_of(object, SUBSTITUTE_KEY), "disabled"))
        return true;
    Buffer out = {0};
    bool ok = substitute(*yaml, look_up, post, &out, post->job->error);
    *yaml = arena_take(post->job->arena, &out);
    return ok;
}

/* The stand-in is the object as it was built, with its ciphertext, and with stand-ins substituted.
 * If those make no YAML, it goes without any variable. */
static Value *find_secrets(PostBuild *post, const Value *object, Text built, Text final) {
    Arena *arena = post->job->arena;
    Value *secrets = value_new(arena, VALUE_LIST);
    if (text_contains(built, "${") && substituted_has_unknown(post->job->notes->secrets))
        list_append(arena, secrets, value_new_bool(arena, true));
    post->uses_stand_ins = true;
    bool ok = substitute_in(post, object, &built);
    post->uses_stand_ins = false;
    const Value *values = ok && text_equal(built, final) ? NULL : documents_try(arena, final);
    const Value *stand_ins = ok && values ? documents_try(arena, built) : NULL;
    if (values)
        derived_add(arena, secrets, values->items[0], stand_ins ? stand_ins->items[0] : object,
                    STAND_IN_SCRAMBLED);
    return secrets;
}

static bool rewrite(void *context, const Value *object, Text *yaml, Value **secrets) {
    PostBuild *post = context;
    Job *job = post->job;
    Text built = *yaml;
    Value *plain = NULL;
    if (post->decrypts && !decrypt_rendered(object, job->arena, &plain, job->error))
        return false;
    if (plain)
        *yaml = documents_yaml(job->arena, plain);
    if (!substitute_in(post, plain ? plain : object, yaml))
        return (plain || text_is(map_text(object, "kind"), "Secret")) &&
               fail(job->error, "Flux cannot substitute a ${ in a secret value; write $${ for a "
                                "literal ${");
    if (plain || job->notes->secrets)
        *secrets = find_secrets(post, object, built, *yaml);
    return true;
}

typedef struct {
    Job *job;
    const KustomizeBuild *build;
    Value *resources;
} Scan;

static WalkStep add_resource(void *context, const char *path, EntryType type) {
    Scan *scan = context;
    Arena *arena = scan->job->arena;
    Snapshot *snapshot = scan->build->snapshot;
    if (type == ENTRY_FOLDER && !job_check_submodule(scan->job, snapshot, path))
        return WALK_FAILED;
    if (type == ENTRY_FOLDER ? !kustomization_name(snapshot, path) : !documents_is_yaml_name(path))
        return WALK_ON;
    const char *below = path_within(path, scan->build->folder);
    if (!job_excludes(scan->job, snapshot_name(snapshot, path, arena)))
        list_append(arena, scan->resources,
                    value_new_string(arena, arena_format(arena, "./%s", below)));
    return WALK_SKIP;
}

/* Its author most likely expects its target to be deployed. */
static WalkStep warn_of_link(void *context, const char *path, EntryType type) {
    const Scan *scan = context;
    Job *job = scan->job;
    const char *name = snapshot_name(scan->build->snapshot, path, job->arena);
    Entry target = {.type = type};
    Error unused;
    if (job_excludes(job, name))
        return WALK_ON;
    bool is_found = snapshot_find(snapshot_unfiltered(scan->build->snapshot), path, &target,
                                  documents_is_yaml_name(path) ? job->error : &unused);
    if (is_found && (documents_is_yaml_name(path) || target.type == ENTRY_FOLDER))
        job_warn(job, "%s is a symbolic link, which Flux leaves out", name);
    return is_found || !documents_is_yaml_name(path) ? WALK_ON : WALK_FAILED;
}

/* A folder with no kustomization gets one that lists its YAML files and the kustomizations below.
 */
static bool generate(Job *job, KustomizeBuild *build) {
    build->kustomization = value_new(job->arena, VALUE_MAP);
    Scan scan = {job, build, map_ensure_list(job->arena, build->kustomization, "resources")};
    job_note_folder(job, build->snapshot, build->folder, FOLDER_OWN);
    job_passes_over_hidden(job, build->snapshot, build->folder);
    return job_check_submodule(job, build->snapshot, build->folder) &&
           snapshot_walk_with_links(build->snapshot, build->folder, add_resource, warn_of_link,
                                    &scan, job->error);
}

/* Flux passes over a key that kustomize would refuse. */
static void drop_unknown_keys(Value *kustomization) {
    static const char *const known[] = {"apiVersion",
                                        "bases",
                                        "buildMetadata",
                                        "commonAnnotations",
                                        "commonLabels",
                                        "components",
                                        "configMapGenerator",
                                        "configurations",
                                        "crds",
                                        "generatorOptions",
                                        "generators",
                                        "helmChartInflationGenerator",
                                        "helmCharts",
                                        "helmGlobals",
                                        "imageTags",
                                        "images",
                                        "kind",
                                        "labels",
                                        "metadata",
                                        "namePrefix",
                                        "nameSuffix",
                                        "namespace",
                                        "openapi",
                                        "patches",
                                        "patchesJson6902",
                                        "patchesStrategicMerge",
                                        "replacements",
                                        "replicas",
                                        "resources",
                                        "secretGenerator",
                                        "sortOptions",
                                        "transformers",
                                        "validators",
                                        "vars"};
    for (size_t i = 0; i < kustomization->count; i++) {
        Member *member = &kustomization->members[i];
        bool is_known = false;
        for (size_t j = 0; j < COUNT_OF(known); j++)
            is_known |= strcasecmp(member->key.data, known[j]) == 0;
        member->value->marks |= is_known ? 0 : MARK_GONE;
    }
    value_sweep(kustomization);
}

static bool load(Job *job, KustomizeBuild *build) {
    if (!kustomization_load(job, build->snapshot, build->folder, &build->kustomization))
        return false;
    Value *kustomization = build->kustomization;
    if (!kustomization)
        return generate(job, build);
    drop_unknown_keys(kustomization);
    if (!list_count(
            map_get(kustomization, "resources"))) { /* Flux's way to keep it from being empty */
        map_take(kustomization, "buildMetadata");
        list_append(job->arena, map_ensure_list(job->arena, kustomization, "buildMetadata"),
                    value_new_string(job->arena, text_of("originAnnotations")));
    }
    return true;
}

static bool add_components(Job *job, const Value *spec, const KustomizeBuild *build) {
    const Value *components = map_get(spec, "components");
    for (size_t i = 0; i < list_count(components); i++) {
        const char *path =
            snapshot_join(job->arena, build->folder, value_text(components->items[i]), job->error);
        Entry entry;
        if (!path || !snapshot_find(build->snapshot, path, &entry, job->error))
            return false;
        if (entry.type != ENTRY_MISSING || !value_is_true(map_get(spec, "ignoreMissingComponents")))
            list_append(job->arena, map_ensure_list(job->arena, build->kustomization, "components"),
                        components->items[i]);
    }
    return true;
}

static bool apply_spec(Job *job, const Value *spec, const KustomizeBuild *build) {
    static const char *const keys[][2] = {{"targetNamespace", "namespace"},
                                          {"namePrefix", "namePrefix"},
                                          {"nameSuffix", "nameSuffix"},
                                          {"buildMetadata", "buildMetadata"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Value *value = map_get(spec, keys[i][0]);
        if (value_is_set(value) && !value_is_zero(value))
            map_put(job->arena, build->kustomization, text_of(keys[i][1]), value);
    }
    flux_add_patches(job->arena, build->kustomization, spec);
    return add_components(job, spec, build);
}

/* The checkout stands in for any branch, and for an artifact that is made from a part of it. */
static bool find_folder(Job *job, FluxReference source, KustomizeBuild *build) {
    if (snapshot_find_folder(build->snapshot, &build->folder, job->error))
        return true;
    if (job->error->code != ERROR_NOT_FOUND || strcmp(source.kind, "ExternalArtifact") == 0 ||
        checkouts_has(job->run->checkouts, source.name))
        return false;
    if (snapshot_peek(snapshot_unfiltered(build->snapshot), build->folder).type == ENTRY_FOLDER)
        return fail(job->error,
                    "%s in the %s %s; see what it ignores, its sparseCheckout and its "
                    "recurseSubmodules",
                    job->error->message, source.kind, source.name);
    return fail(job->error,
                "%s; if the %s %s holds another branch or a subfolder, pass --repo %s=DIR",
                job->error->message, source.kind, source.name, source.name);
}

static bool render(Job *job) {
    const Value *spec = map_get(job->definition, "spec");
    const Value *settings = map_get(spec, "postBuild");
    bool has_decryption = map_get(spec, "decryption") != NULL;
    PostBuild post = {.job = job, .decrypts = has_decryption && job->decrypts};
    KustomizeBuild build = {.folder =
                                snapshot_join(job->arena, "", map_text(spec, "path"), job->error),
                            .loads_any_file = true,
                            .drops_sops_lines = has_decryption && !post.decrypts,
                            .context = &post};
    flux_choose_cluster(job);
    FluxReference source = flux_reference(map_get(spec, "sourceRef"), job->own_namespace);
    bool ok = build.folder && flux_open_source(job, source, 0, &build.snapshot) &&
              (!value_is_set(settings) || load_variables(&post, settings)) &&
              find_folder(job, source, &build) && load(job, &build) &&
              apply_spec(job, spec, &build);
    build.rewrite = post.is_on || post.decrypts ? rewrite : NULL;
    ok = ok && kustomize_build(job, &build, &job->documents);
    for (size_t i = 0; i < job->documents.count; i++)
        flux_set_common_metadata(job, job->documents.items[i].object);
    table_free(&post.variables);
    return ok;
}

const ApplicationKind flux_kustomization_kind = {"kustomize.toolkit.fluxcd.io", "Kustomization",
                                                 render};
