#include "plugin/cluster/live.h"

#include "normalizers/engine.h"
#include "plugin/cluster/discovery.h"
#include "plugin/cluster/fetch.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/stream/stream.h"
#include "src/value/pack.h"

#include <stdlib.h>

Text live_key(Arena *arena, const Value *object) {
    return arena_format(
        arena, "%.*s/%s/%s/%s", TEXT_ARGS(manifest_group(map_text(object, "apiVersion"))),
        map_text(object, "kind").data, manifest_namespace(object).data, manifest_name(object).data);
}

/* What is kept of a manifest. It travels as bytes, followed by its packed name. */
typedef struct {
    const Origin *origin;
    bool is_selected;
    Value *name;
} Manifest;

typedef struct {
    LiveObjects *live;
    VECTOR(Manifest) manifests;
} Reading;

static bool cut_to_name(void *context, Task *task) {
    static const Origin no_origin;
    const Reading *reading = context;
    Manifest manifest = {
        .origin = task->file->origin ? task->file->origin : &no_origin,
        .is_selected =
            selector_matches(reading->live->selector, map_dig(task->object, "metadata.labels")),
    };
    Text api_version = map_text(task->object, "apiVersion");
    if (text_is(manifest_group(api_version), "kustomize.config.k8s.io"))
        return fail_at(task->error, task->location,
                       "this is a kustomization; add --render, or give its directory to -k, "
                       "not -f");
    bool takes_default = !manifest_namespace(task->object).size && manifest.origin->namespace;
    Text namespace =
        takes_default ? text_of(manifest.origin->namespace) : manifest_namespace(task->object);
    buffer_add(task->out, (Text){(const char *)&manifest, sizeof manifest});
    value_pack(task->out, object_reference(task->arena, api_version, map_text(task->object, "kind"),
                                           namespace, manifest_name(task->object)));
    return true;
}

static bool collect_name(void *context, Text bytes, Error *error) {
    (void)error;
    Reading *reading = context;
    Manifest *manifest = &VECTOR_PUSH(reading->manifests);
    memcpy(manifest, bytes.data, sizeof *manifest);
    manifest->name = value_unpack(&reading->live->cluster->arena, bytes.data + sizeof *manifest);
    return true;
}

/* Gives the name the namespace that the object has in the cluster. */
static bool place(LiveObjects *live, Value *name, Error *error) {
    Arena *arena = &live->cluster->arena;
    const Resource *resource = NULL;
    if (!discovery_find(live->cluster, name, &resource, error))
        return live->keeps_going && !live->cluster->failure; /* live_fetch then names it */
    if (!resource || (resource->namespaced && manifest_namespace(name).size))
        return true;
    if (resource->namespaced && !live->namespace &&
        !cluster_namespace(live->cluster, &live->namespace, error))
        return false;
    map_put(arena, map_get(name, "metadata"), text_of("namespace"),
            value_new_string(arena, text_of(resource->namespaced ? live->namespace : "")));
    return true;
}

/* Warnings are left to whoever reads the files next. */
bool live_read_manifests(LiveObjects *live, const FileList *files, size_t jobs, Error *error) {
    Reading reading = {.live = live};
    Stream stream = {
        .jobs = jobs, .transform = cut_to_name, .deliver = collect_name, .context = &reading};
    bool ok = stream_files(&stream, files, error);
    Arena *arena = &live->cluster->arena;
    live->names = value_new(arena, VALUE_LIST);
    for (size_t i = 0; ok && i < reading.manifests.count; i++) {
        const Manifest *manifest = &reading.manifests.items[i];
        ok = place(live, manifest->name, error);
        table_put(&live->origins, live_key(arena, manifest->name), (void *)manifest->origin);
        if (manifest->is_selected)
            list_append(arena, live->names, manifest->name);
    }
    free(reading.manifests.items);
    return ok;
}

bool live_pass_over(LiveObjects *live, const Value *name, Error *error) {
    const Origin *origin = table_get(&live->origins, live_key(&live->cluster->arena, name));
    if (live->keeps_going)
        VECTOR_PUSH(live->unread) =
            (Omission){.kind = OMISSION_FAILED,
                       .cluster = live->cluster_name,
                       .application = origin ? origin->application : NULL,
                       .shown = {live->cluster_name, origin ? origin->shown.application : NULL},
                       .object = name,
                       .detail = arena_text(&live->cluster->arena, text_of(error->message)).data};
    return live->keeps_going;
}

bool live_fetch(LiveObjects *live, Cluster *cluster, const Value *names, Buffer *json,
                Error *error) {
    Refusals refusals = {0};
    bool ok = fetch_objects(cluster, names, json, &refusals, error);
    for (size_t i = 0; ok && i < refusals.count; i++) {
        refusal_fail(&refusals.items[i], error);
        ok = live_pass_over(live, refusals.items[i].name, error);
    }
    free(refusals.items);
    return ok;
}

/* The answer to one live_get. */
typedef struct {
    Text json; /* empty if there is no such object */
    const char *failure;
} Lookup;

static Lookup *look_up(Cluster *cluster, const Value *name) {
    Arena *arena = &cluster->arena;
    Lookup *lookup = ARENA_NEW(arena, Lookup);
    Value *names = value_new(arena, VALUE_LIST);
    Buffer json = {0};
    Refusals refusals = {0};
    Error error;
    list_append(arena, names, value_copy(arena, name));
    if (!fetch_objects(cluster, names, &json, &refusals, &error) ||
        (refusals.count && !refusal_fail(refusals.items, &error)))
        lookup->failure = arena_text(arena, text_of(error.message)).data;
    lookup->json = arena_take(arena, &json);
    free(refusals.items);
    return lookup;
}

bool live_get(Cluster *cluster, const Value *name, Arena *arena, Value **found, Error *error) {
    Text key = live_key(&cluster->arena, name);
    Lookup *lookup = table_get(&cluster->lookups, key);
    if (!lookup)
        table_put(&cluster->lookups, key, lookup = look_up(cluster, name));
    Value *objects = NULL;
    bool ok = lookup->failure
                  ? fail(error, "%s", lookup->failure)
                  : documents_parse(lookup->json, KUBECTL_OUTPUT, arena, &objects, error);
    *found = list_count(objects) ? objects->items[0] : NULL;
    return ok;
}

void live_free(LiveObjects *live) {
    table_free(&live->origins);
    buffer_free(&live->json);
    free(live->unread.items);
}
