/* A kustomize source. */
#include "plugin/sources/tools/kustomize.h"

#include "plugin/sources/argocd/source.h"
#include "src/process/folder.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A build for the plugin. */
typedef struct {
    const ArgoSource *source;
    Words arguments;
    const char *file;   /* the kustomization's path */
    Text kustomization; /* with the overrides */
    const char *mirror;
    Buffer err;
} Build;

/* The flags can run programs and read any file, so only the sidecar's environment gives them. */
static bool add_arguments(Build *build) {
    const ArgoSource *source = build->source;
    const char *version = NULL;
    Words apis = {0};
    VECTOR_PUSH(build->arguments) = ".";
    words_split(&build->arguments, source->arena, source->sidecar->kustomize_options, ' ');
    bool ok = !strstr(source->sidecar->kustomize_options, "--enable-helm") ||
              source_describe_cluster(source, &version, &apis);
    if (version)
        VECTOR_PUSH(build->arguments) =
            arena_format(source->arena, "--helm-kube-version=%s", version).data;
    for (size_t i = 0; i < apis.count; i++)
        VECTOR_PUSH(build->arguments) =
            arena_format(source->arena, "--helm-api-versions=%s", apis.items[i]).data;
    VECTOR_PUSH(build->arguments) = NULL;
    free(apis.items);
    return ok;
}

/* The application's own files are copied, since kustomize refuses a link out of their folder. The
 * rest of the repository is only linked to. */
static WalkStep mirror_entry(void *context, const char *path, EntryType type) {
    const Build *build = context;
    const ArgoSource *source = build->source;
    const char *copy = arena_format(source->arena, "%s/%s", build->mirror, path).data;
    Text text = build->kustomization;
    bool ok = false;
    if (type == ENTRY_FOLDER &&
        (path_within(path, source->folder) || path_within(source->folder, path)))
        return mkdir(copy, 0700) == 0 || fail_errno(source->error, copy, "make the folder")
                   ? WALK_ON
                   : WALK_FAILED;
    if (strcmp(path, build->file) == 0 ||
        (path_within(path, source->folder) &&
         snapshot_read(source->snapshot, path, source->arena, &text, source->error)))
        ok = folder_write_file(copy, text, source->error);
    else
        ok = symlink(arena_format(source->arena, "%s/%s", source->sidecar->root, path).data,
                     copy) == 0 ||
             fail_errno(source->error, copy, "make a link");
    return ok ? WALK_SKIP : WALK_FAILED;
}

static bool build_under(Build *build, const char *root, Buffer *out, Error *error) {
    Text folder = arena_format(build->source->arena, "%s/%s", root, build->source->folder);
    return kustomize_in_place(KUSTOMIZE_INSTALLED, folder.data, build->arguments.items, out,
                              &build->err, error);
}

/* The plugin may be run in a checkout, which must not change. */
static bool build_in_mirror(void *context, const char *folder, Buffer *out, Error *error) {
    Build *build = context;
    const ArgoSource *source = build->source;
    build->mirror = folder;
    if (!snapshot_walk(source->snapshot, "", mirror_entry, build, source->error))
        return fail(error, "%s", source->error->message);
    return build_under(build, folder, out, error);
}

/* `*changed` is NULL if the overrides change nothing. */
static bool load_overridden(const ArgoSource *source, const char *file, Value **changed) {
    Value *documents = NULL;
    *changed = NULL;
    if (!map_count(source->block))
        return true;
    if (!snapshot_load(source->snapshot, file, source->arena, &documents, source->error))
        return false;
    const Value *own =
        list_count(documents) ? documents->items[0] : value_new(source->arena, VALUE_MAP);
    if (own->type != VALUE_MAP)
        return fail(source->error, "%s: is %s, not a kustomization", file, value_type_name(own));
    Value *copy = value_copy(source->arena, own);
    bool ok = kustomization_override(source, copy);
    *changed = value_equal(copy, own) ? NULL : copy;
    return ok;
}

static bool build_for_plugin(const ArgoSource *source, const char *file, const Value *changed) {
    Build build = {.source = source, .file = file};
    Text output = {0};
    bool ok = add_arguments(&build);
    if (ok && changed) {
        build.kustomization = documents_yaml(source->arena, changed);
        ok = workspace_once(source->workspace, build.kustomization, build_in_mirror, &build,
                            &output, source->error);
    } else if (ok) {
        Buffer out = {0};
        ok = build_under(&build, source->sidecar->root, &out, source->error);
        output = arena_take(source->arena, &out);
    }
    ok = ok && documents_add(source->documents, output, "<kustomize build>", source->arena,
                             source->error);
    if (ok)
        source_log(source, buffer_text(&build.err));
    buffer_free(&build.err);
    free(build.arguments.items);
    return ok;
}

bool render_kustomize(ArgoSource *source) {
    const char *name = kustomization_name(source->snapshot, source->folder);
    if (!name)
        return fail(source->error, "%s: the folder has no kustomization file",
                    snapshot_name(source->snapshot, source->folder, source->arena));
    const char *file = snapshot_join(source->arena, source->folder, text_of(name), source->error);
    Value *changed = NULL;
    if (!load_overridden(source, file, &changed))
        return false;
    if (source->sidecar)
        return build_for_plugin(source, file, changed);
    /* argocd-cm may forbid either of these, which makes a build fail but never differ. */
    KustomizeBuild build = {.snapshot = source->snapshot,
                            .folder = source->folder,
                            .kustomization = changed,
                            .loads_any_file = true,
                            .enables_helm = true};
    Words apis = {0};
    bool ok = source_describe_cluster(source, &build.kube_version, &apis);
    build.api_versions = (Strings){apis.items, apis.count};
    ok = ok && kustomize_build(source->job, &build, source->documents);
    free(apis.items);
    return ok;
}
