#include "plugin/cluster/discovery.h"

#include "normalizers/engine.h"
#include "plugin/cluster/api.h"
#include "plugin/cluster/fetch.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/stream/parallel.h"

#include <stdlib.h>

/* One discovery document, and the member of it that is wanted. */
typedef struct {
    const Cluster *cluster;
    const char *path, *member;
    Arena arena;
    Answer answer;
    const Value *found;
    const char *failure; /* set if `found` is not */
} Document;

static void read_document(void *context, size_t index) {
    Document *document = (Document *)context + index;
    Value *body = NULL;
    Error error;
    document->answer = api_get(document->cluster, document->path, &document->arena, &body, &error);
    document->found = map_get(body, document->member);
    if (body && !document->found)
        fail(&error, "the answer has no \"%s\"", document->member);
    if (!document->found)
        document->failure = arena_format(&document->arena, "cannot read %s from the cluster: %s",
                                         document->path, error.message)
                                .data;
}

static void read_documents(Cluster *cluster, Document *documents, size_t count) {
    parallel_for(API_PARALLEL_REQUESTS, count, read_document, documents);
    for (size_t i = 0; i < count; i++)
        arena_adopt(&cluster->arena, &documents[i].arena);
}

static Text kind_key(Arena *arena, Text api_version, Text kind) {
    return arena_format(arena, "%.*s.%.*s", TEXT_ARGS(kind),
                        TEXT_ARGS(manifest_group(api_version)));
}

static bool has_verb(const Value *entry, const char *verb) {
    const Value *verbs = map_get(entry, "verbs");
    for (size_t i = 0; i < list_count(verbs); i++)
        if (text_is(value_text(verbs->items[i]), verb))
            return true;
    return false;
}

static void add_resource(Cluster *cluster, Text api_version, const Value *entry) {
    Resource *resource = VECTOR_PUSH(cluster->resources) = ARENA_NEW(&cluster->arena, Resource);
    Text key = kind_key(&cluster->arena, api_version, map_text(entry, "kind"));
    Resource *last = table_get(&cluster->kinds, key);
    *resource = (Resource){
        .api_version = api_version,
        .kind = map_text(entry, "kind"),
        .plural = map_text(entry, "name"),
        .namespaced = value_is_true(map_get(entry, "namespaced")),
        .is_preferred = !last,
        .can_list_and_delete = has_verb(entry, "list") && has_verb(entry, "delete"),
    };
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = resource;
    else
        table_put(&cluster->kinds, key, resource);
}

/* The server names a group's versions in the order of its preference. */
static void add_versions(Cluster *cluster, const Value *groups) {
    VECTOR_PUSH(cluster->versions) = (ApiVersion){.name = text_of("v1")};
    for (size_t i = 0; i < list_count(groups); i++) {
        const Value *versions = map_get(groups->items[i], "versions");
        for (size_t j = 0; j < list_count(versions); j++)
            VECTOR_PUSH(cluster->versions) =
                (ApiVersion){.name = map_text(versions->items[j], "groupVersion")};
    }
}

/* Gives the failure, if the core API does not answer. */
static const char *read_versions(Cluster *cluster) {
    size_t count = cluster->versions.count;
    Document *documents = memory_new(count, sizeof *documents);
    for (size_t i = 0; i < count; i++) {
        Text path = arena_format(&cluster->arena, "/%s/%s", i ? "apis" : "api",
                                 cluster->versions.items[i].name.data);
        documents[i] = (Document){cluster, path.data, .member = "resources"};
    }
    read_documents(cluster, documents, count);
    for (size_t i = 0; i < count; i++) {
        ApiVersion *version = &cluster->versions.items[i];
        const Value *entries = documents[i].found;
        version->failure = documents[i].failure;
        if (documents[i].answer == ANSWER_UNAVAILABLE)
            VECTOR_PUSH(cluster->down_apis) = version->name.data;
        for (size_t j = 0; j < list_count(entries); j++)
            if (!text_contains(map_text(entries->items[j], "name"), "/"))
                add_resource(cluster, version->name, entries->items[j]);
    }
    free(documents);
    return cluster->versions.items[0].failure;
}

/* The first request goes alone, so that a login that fails is tried only once. */
static const char *discover(Cluster *cluster) {
    Error error;
    if (!api_connect(cluster, &error))
        return arena_format(&cluster->arena, "cannot read from the cluster: %s", error.message)
            .data;
    Document groups = {cluster, "/apis", .member = "groups"};
    read_documents(cluster, &groups, 1);
    if (groups.failure)
        return groups.failure;
    add_versions(cluster, groups.found);
    return read_versions(cluster);
}

bool discovery_run(Cluster *cluster, Error *error) {
    if (!cluster->failure && !cluster->versions.count)
        cluster->failure = discover(cluster);
    return !cluster->failure || fail(error, "%s", cluster->failure);
}

bool discovery_version(Cluster *cluster, const char **release, Error *error) {
    if (!discovery_run(cluster, error))
        return false;
    Document version = {cluster, "/version", .member = "gitVersion"};
    read_documents(cluster, &version, !cluster->release);
    if (version.found)
        cluster->release = value_text(version.found).data;
    *release = cluster->release;
    return *release || fail(error, "%s", version.failure);
}

bool discovery_capabilities(Cluster *cluster, const char **version, Words *api_versions,
                            Error *error) {
    if (!discovery_version(cluster, version, error))
        return false;
    for (size_t i = 0; i < cluster->versions.count; i++) {
        const ApiVersion *served = &cluster->versions.items[i];
        if (served->failure && !words_contain(&cluster->down_apis, served->name.data))
            return fail(error, "%s", served->failure);
        VECTOR_PUSH(*api_versions) = served->name.data;
    }
    for (size_t i = 0; i < cluster->resources.count; i++) {
        const Resource *resource = cluster->resources.items[i];
        VECTOR_PUSH(*api_versions) =
            arena_format(&cluster->arena, "%s/%s", resource->api_version.data, resource->kind.data)
                .data;
    }
    return true;
}

unsigned discovery_release(Cluster *cluster) {
    const char *version = NULL;
    Error ignored;
    return discovery_version(cluster, &version, &ignored) ? engine_release_of(version) : 0;
}

bool discovery_find(Cluster *cluster, const Value *object, const Resource **resource,
                    Error *error) {
    Text wanted = map_text(object, "apiVersion");
    *resource = NULL;
    if (!discovery_run(cluster, error))
        return false;
    const Resource *preferred =
        table_get(&cluster->kinds, kind_key(&cluster->arena, wanted, map_text(object, "kind")));
    for (*resource = preferred; *resource; *resource = (*resource)->next)
        if (text_equal((*resource)->api_version, wanted))
            return true;
    for (size_t i = 0; i < cluster->versions.count; i++) {
        const ApiVersion *version = &cluster->versions.items[i];
        bool may_have_it = preferred
                               ? text_equal(version->name, wanted)
                               : text_equal(manifest_group(version->name), manifest_group(wanted));
        if (version->failure && may_have_it)
            return fail(error, "%s", version->failure);
    }
    *resource = preferred;
    return true;
}

/* A kind whose API does not answer is reported where its objects are fetched. */
static Value *crd_names(Cluster *cluster, const Value *objects) {
    Arena *arena = &cluster->arena;
    Value *names = value_new(arena, VALUE_LIST);
    Table asked = {0};
    for (size_t i = 0; i < list_count(objects); i++) {
        const Resource *resource = NULL;
        Error unserved;
        if (engine_is_builtin(objects->items[i]) ||
            !discovery_find(cluster, objects->items[i], &resource, &unserved) || !resource)
            continue;
        Text name = kind_key(arena, resource->api_version, resource->plural);
        if (!table_get(&asked, name))
            list_append(arena, names,
                        object_reference(arena, text_of("apiextensions.k8s.io/v1"),
                                         text_of("CustomResourceDefinition"), text_of(""), name));
        table_put(&asked, name, cluster);
    }
    table_free(&asked);
    return names;
}

bool discovery_fetch_crds(Cluster *cluster, const Value *objects, Arena *arena, Value **crds,
                          Error *warning) {
    Buffer json = {0};
    Refusals refusals = {0};
    bool ok = fetch_objects(cluster, crd_names(cluster, objects), &json, &refusals, warning) &&
              (!cluster->failure || fail(warning, "%s", cluster->failure)) &&
              documents_parse(buffer_text(&json), KUBECTL_OUTPUT, arena, crds, warning) &&
              (!refusals.count || fail(warning, "%s", refusals.items[0].reason));
    buffer_free(&json);
    free(refusals.items);
    return ok || fail(warning,
                      "warning: cannot read the CRDs: %s; without them or --crds, the defaults of "
                      "custom resources are not known",
                      warning->message);
}
