#include "plugin/sources/argocd/source.h"

#include "plugin/sources/argocd/deployed.h"
#include "plugin/sources/argocd/merge.h"
#include "plugin/sources/argocd/shape.h"
#include "plugin/sources/tools/kustomize.h"
#include "src/base/suggest.h"

static bool sets_nothing(const Value *value) {
    for (size_t i = 0; i < map_count(value); i++)
        if (!sets_nothing(value->members[i].value))
            return false;
    return !value_is_set(value) || value->type == VALUE_MAP || value_is_zero(value);
}

void source_drop_empty_blocks(Value *spec) {
    for (const char *const *name = source_type_names; *name; name++)
        if (map_get(spec, *name) && sets_nothing(map_get(spec, *name)) &&
            !map_count(map_get(map_get(spec, *name), "valuesObject")))
            map_take(spec, *name);
}

const Value *source_by_reference(const Value *sources, Text name) {
    for (size_t i = 0; text_starts(name, "$") && name.size > 1 && i < list_count(sources); i++)
        if (text_equal(text_from(name, 1), map_text(sources->items[i], "ref")))
            return sources->items[i];
    return NULL;
}

bool source_is_commit(Text revision) {
    enum { COMMIT_SIZE = 40 };
    return revision.size == COMMIT_SIZE && strspn(revision.data, "0123456789abcdef") == COMMIT_SIZE;
}

bool source_repository(Job *job, const Value *spec, Snapshot **snapshot) {
    Text prefix = map_text(spec, "tagPrefix");
    Text name = argocd_source_revision(job, spec);
    Revision revision = {prefix.size ? REVISION_SEMVER : REVISION_ANY, name.data, prefix.data};
    if (source_is_commit(name))
        revision.type = REVISION_COMMIT;
    Text url = map_text(spec, "repoURL");
    return url.size ? job_repository(job, url.data, revision, snapshot)
                    : fail(job->error, "a source has no repoURL");
}

/* Argo CD reads the patched source into the one that it had, so a null removes nothing. Only
 * valuesObject is read afresh. */
static void drop_nulls(Value *patch) {
    for (size_t i = map_count(patch); i--;) {
        if (!value_is_set(patch->members[i].value))
            map_take(patch, patch->members[i].key.data);
        else if (!text_is(patch->members[i].key, "valuesObject"))
            drop_nulls(patch->members[i].value);
    }
}

/* Where the source lies was settled before the file could be read, so that stays. */
static bool apply_override(ArgoSource *source, Text name, Value *merged) {
    static const char *const settled[] = {"repoURL", "path", "chart", "targetRevision"};
    Value *documents = NULL;
    if (!snapshot_has_file(source->snapshot, source->folder, name.data))
        return true;
    const char *path = snapshot_join(source->arena, source->folder, name, source->error);
    if (!path || !snapshot_load(source->snapshot, path, source->arena, &documents, source->error))
        return false;
    Value *patch = list_count(documents) ? documents->items[0] : NULL;
    if (!shape_check_source(patch, source->error))
        return fail_within(source->error, "%s", path);
    for (size_t i = 0; map_count(patch) && i < COUNT_OF(settled); i++)
        map_take(patch, settled[i]);
    drop_nulls(patch);
    merge_maps(source->arena, source->spec, patch, MERGE_PATCH);
    merge_maps(source->arena, merged, patch, MERGE_PARAMETERS);
    return true;
}

static SourceType detect_type(const ArgoSource *source) {
    if (kustomization_name(source->snapshot, source->folder))
        return SOURCE_KUSTOMIZE;
    return snapshot_has_file(source->snapshot, source->folder, "Chart.yaml") ? SOURCE_HELM
                                                                             : SOURCE_DIRECTORY;
}

static bool find_block(ArgoSource *source) {
    for (SourceType type = 0; source_type_names[type]; type++) {
        const Value *block = map_get(source->spec, source_type_names[type]);
        if (!value_is_set(block))
            continue;
        if (source->block)
            return fail(source->error, "a source cannot have both `%s` and `%s`",
                        source_type_names[source->type], source_type_names[type]);
        source->block = block;
        source->type = type;
    }
    return true;
}

static bool check_plugin(const ArgoSource *source, const Value *plugin) {
    Text name = map_text(plugin, "name");
    if (source->sidecar)
        return true;
    bool is_foreign = name.size
                          ? !text_is(name, PLUGIN_NAME)
                          : !snapshot_has_file(source->snapshot, source->folder, "." PLUGIN_NAME);
    const char *plugin_name = name.size ? name.data : "that Argo CD picks";
    if (is_foreign &&
        job_leaves_plugin(source->job,
                          arena_format(source->arena, "the plugin %s", plugin_name).data)) {
        job_note_folder(source->job, source->snapshot, source->folder, FOLDER_NOT_RUN);
        return job_give_up(source->job);
    }
    if (is_foreign && name.size)
        return fail(source->error,
                    "the plugin `%s` cannot be run offline; --exclude %s leaves its source out",
                    name.data, snapshot_name(source->snapshot, source->folder, source->arena));
    if (is_foreign)
        return fail(source->error, "its source leaves the choice of a plugin to Argo CD, and no "
                                   "plugin but " PLUGIN_NAME " can be run offline");
    return !source->block || fail(source->error, "a source cannot have both `%s` and `plugin`",
                                  source_type_names[source->type]);
}

static bool choose_type(ArgoSource *source) {
    const Value *wanted = source->parameters.given[PARAMETER_TYPE];
    for (SourceType type = 0; wanted && source_type_names[type]; type++) {
        if (!text_is(value_text(wanted), source_type_names[type]))
            continue;
        if (source->block && type != source->type)
            return fail(source->error, "parameter type is %s, but an .argocd-source file has `%s`",
                        wanted->string, source_type_names[source->type]);
        source->type = type;
        return true;
    }
    return !wanted || fail_unknown(source->error, "source type", wanted->string, source_type_names);
}

static bool prepare_plugin(ArgoSource *source, const Value *plugin, const Value *overrides) {
    Value *block = NULL;
    source->is_plugin = true;
    if (!check_plugin(source, plugin) ||
        !parameters_read(&source->parameters, map_get(plugin, "parameters"), source->error) ||
        !choose_type(source) ||
        !parameters_to_block(&source->parameters, source->type, source->arena, &block,
                             source->error))
        return false;
    const char *name = source_type_names[source->type];
    merge_maps(source->arena, block, map_get(overrides, name), MERGE_PATCH);
    map_put(source->arena, source->spec, text_of(name), block);
    source->block = block;
    return shape_check_source(source->spec, source->error);
}

bool source_prepare(ArgoSource *source) {
    Text name = map_text(source->variables, "ARGOCD_APP_NAME");
    Value *overrides = value_new(source->arena, VALUE_MAP);
    source->type = detect_type(source);
    source_drop_empty_blocks(source->spec);
    if (!apply_override(source, text_of(".argocd-source.yaml"), overrides) ||
        !apply_override(source, arena_format(source->arena, ".argocd-source-%s.yaml", name.data),
                        overrides) ||
        !find_block(source))
        return false;
    const Value *plugin = map_get(source->spec, "plugin");
    return (!value_is_set(plugin) && !source->sidecar) || prepare_plugin(source, plugin, overrides);
}

bool source_render(ArgoSource *source) {
    static bool (*const renderers[])(ArgoSource *) = {[SOURCE_DIRECTORY] = render_directory,
                                                      [SOURCE_HELM] = render_helm,
                                                      [SOURCE_KUSTOMIZE] = render_kustomize};
    size_t before = source->documents->count;
    if (!renderers[source->type](source))
        return false;
    return !source->is_plugin || source->documents->count > before ||
           parameter_is_on(&source->parameters, PARAMETER_ALLOW_EMPTY) ||
           fail(source->error,
                "the %s source renders no objects, which would let a sync prune them all; "
                "if that is meant, set the parameter allowEmpty",
                source_type_names[source->type]);
}

void source_log(const ArgoSource *source, Text lines) {
    while (lines.size)
        source->sidecar->log(arena_text(source->arena, text_split(&lines, '\n')).data);
}

bool source_fail_missing(const ArgoSource *source, const char *field, Text path) {
    return fail(source->error, "%s%s: %.*s: there is no such file inside the repository",
                source->is_plugin ? "parameter " : "", field, TEXT_ARGS(path));
}

const char *source_join(const ArgoSource *source, const char *field, Text path) {
    const char *above = source->sidecar ? source->sidecar->above_root : "";
    Text folder = arena_format(source->arena, "%s%s%s", above, *above && *source->folder ? "/" : "",
                               source->folder);
    const char *joined = snapshot_join(source->arena, folder.data, path, source->error);
    if (joined && path_within(joined, above))
        return path_within(joined, above);
    source_fail_missing(source, field, path);
    if (joined)
        fail(source->error,
             "%s, of which the plugin was sent only %s; add it to the annotation "
             "argocd.argoproj.io/manifest-generate-paths",
             source->error->message, above);
    return NULL;
}
