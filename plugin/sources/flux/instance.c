/* A FluxInstance yields the source and the Kustomization that sync its cluster. Flux's controllers
 * come from the operator's own distribution, and are not rendered. */
#include "plugin/sources/flux/flux.h"
#include "plugin/sources/tools/kustomize.h"

#define KUSTOMIZE_GROUP "kustomize.toolkit.fluxcd.io"
#define MANAGED_BY "app.kubernetes.io/managed-by"

/* Adds an object to the list, and gives its spec. */
static Value *add_object(Job *job, Value *list, const char *api_version, Text kind, Text name) {
    Arena *arena = job->arena;
    Value *object = value_new(arena, VALUE_MAP);
    map_put_text(arena, object, "apiVersion", text_of(api_version));
    map_put_text(arena, object, "kind", kind);
    Value *metadata = map_ensure(arena, object, "metadata");
    map_put_text(arena, metadata, "name", name);
    map_put_text(arena, metadata, "namespace", text_of(job->own_namespace));
    Value *labels = map_ensure(arena, metadata, "labels");
    map_put_text(arena, labels, MANAGED_BY, text_of("flux-operator"));
    map_put_text(arena, labels, "app.kubernetes.io/instance", text_of(job->own_namespace));
    map_put_text(arena, labels, "app.kubernetes.io/part-of", text_of("flux"));
    Value *annotations = map_ensure(arena, metadata, "annotations");
    map_put_text(arena, annotations, KUSTOMIZE_GROUP "/ssa", text_of("Ignore"));
    map_put_text(arena, annotations, KUSTOMIZE_GROUP "/prune", text_of("Disabled"));
    list_append(arena, list, object);
    return map_ensure(arena, object, "spec");
}

static void add_source(Job *job, Value *list, const Value *sync, Text name) {
    Arena *arena = job->arena;
    Text kind = map_text(sync, "kind");
    Text interval = map_text(sync, "interval");
    Value *spec = add_object(job, list, FLUX_SOURCE_GROUP "/v1", kind, name);
    bool is_bucket = text_is(kind, "Bucket");
    map_put_text(arena, spec, "interval", interval.size ? interval : text_of("1m0s"));
    map_put_text(arena, spec, is_bucket ? "endpoint" : "url", map_text(sync, "url"));
    if (is_bucket)
        map_put_text(arena, spec, "bucketName", map_text(sync, "ref"));
    else
        map_put_text(arena, map_ensure(arena, spec, "ref"),
                     text_is(kind, "GitRepository") ? "name" : "tag", map_text(sync, "ref"));
    if (map_text(sync, "pullSecret").size)
        map_put_text(arena, map_ensure(arena, spec, "secretRef"), "name",
                     map_text(sync, "pullSecret"));
    if (map_text(sync, "provider").size)
        map_put_text(arena, spec, "provider", map_text(sync, "provider"));
}

static void add_kustomization(Job *job, Value *list, const Value *sync, Text name) {
    Arena *arena = job->arena;
    Value *spec = add_object(job, list, KUSTOMIZE_GROUP "/v1", text_of("Kustomization"), name);
    map_put_text(arena, spec, "interval", text_of("10m0s"));
    map_put_text(arena, spec, "path", map_text(sync, "path"));
    map_put(arena, spec, text_of("prune"), value_new_bool(arena, true));
    Value *reference = map_ensure(arena, spec, "sourceRef");
    map_put_text(arena, reference, "kind", map_text(sync, "kind"));
    map_put_text(arena, reference, "name", name);
}

/* A patch with no target names its object itself, and kustomize refuses it if that is not there. */
static bool may_match(Job *job, const Value *patch, Text source_kind) {
    const Value *documents = documents_try(job->arena, map_text(patch, "patch"));
    const Value *target = map_get(patch, "target");
    Text kind = map_text(target || !documents ? target : documents->items[0], "kind");
    return !kind.size || strpbrk(kind.data, "|.*[") || text_equal(kind, source_kind) ||
           text_is(kind, "Kustomization");
}

static bool add_patched(Job *job, const Value *objects, Text source_kind) {
    Arena *arena = job->arena;
    KustomizeBuild build = {.folder = "", .kustomization = value_new(arena, VALUE_MAP)};
    flux_add_patches(arena, build.kustomization, map_dig(job->definition, "spec.kustomize"));
    Value *patches = map_ensure_list(arena, build.kustomization, "patches");
    for (size_t i = 0; i < patches->count; i++)
        patches->items[i]->marks |= may_match(job, patches->items[i], source_kind) ? 0 : MARK_GONE;
    value_sweep(patches);
    Text yaml = arena_format(arena, "%s---\n%s", documents_yaml(arena, objects->items[0]).data,
                             documents_yaml(arena, objects->items[1]).data);
    if (!patches->count)
        return documents_add(&job->documents, yaml, job->file, arena, job->error);
    list_append(arena, map_ensure_list(arena, build.kustomization, "resources"),
                value_new_string(arena, text_of("sync.yaml")));
    build.snapshot = snapshot_in_memory();
    bool ok = snapshot_put(build.snapshot, "sync.yaml", yaml, job->file, job->error) &&
              (kustomize_build(job, &build, &job->documents) ||
               fail_within(job->error, "kustomize.patches"));
    snapshot_free(build.snapshot);
    return ok;
}

/* While a cluster moves from `flux bootstrap` to the operator, git still has the Kustomization. */
static bool is_defined_in_git(Job *job, Text name) {
    const Value *found =
        job_peek(job, KUSTOMIZE_GROUP, "Kustomization", job->own_namespace, name.data);
    return found &&
           !text_is(map_text(map_dig(found, "metadata.labels"), MANAGED_BY), "flux-operator");
}

static bool render(Job *job) {
    static const char *const kinds[] = {"GitRepository", "OCIRepository", "Bucket", NULL};
    const Value *sync = map_dig(job->definition, "spec.sync");
    Text name = map_text(sync, "name").size ? map_text(sync, "name") : text_of(job->own_namespace);
    if (!value_is_set(sync) || is_defined_in_git(job, name))
        return true;
    if (!text_among(map_text(sync, "kind"), kinds))
        return fail(job->error, "sync.kind must be GitRepository, OCIRepository or Bucket");
    Value *objects = value_new(job->arena, VALUE_LIST);
    add_source(job, objects, sync, name);
    add_kustomization(job, objects, sync, name);
    bool ok = add_patched(job, objects, map_text(sync, "kind"));
    for (size_t i = 0; i < job->documents.count; i++) {
        job->documents.items[i].file = NULL;
        flux_set_common_metadata(job, job->documents.items[i].object);
    }
    return ok;
}

const ApplicationKind flux_instance_kind = {FLUX_OPERATOR_GROUP, "FluxInstance", render};
