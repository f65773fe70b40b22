#include "plugin/cluster/discovery.h"

#include "normalizers/engine.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"

static Text kind_key(Cluster *cluster, Text api_version, Text kind) {
    return arena_format(&cluster->arena, "%.*s.%.*s", TEXT_ARGS(kind),
                        TEXT_ARGS(manifest_group(api_version)));
}

/* A row is NAME [SHORTNAMES] APIVERSION NAMESPACED KIND. Older kubectls have no other format. */
static void add_row(Cluster *cluster, Text row) {
    enum { FEWEST_COLUMNS = 4, MOST_COLUMNS = 5 };
    Text columns[MOST_COLUMNS];
    size_t count = 0;
    while (count < MOST_COLUMNS && (row = text_trim(row)).size)
        columns[count++] = text_split(&row, ' ');
    if (count < FEWEST_COLUMNS)
        return;
    Resource *resource = ARENA_NEW(&cluster->arena, Resource);
    *resource = (Resource){.api_version = columns[count - 3],
                           .plural = columns[0],
                           .namespaced = text_is(columns[count - 2], "true")};
    table_put(&cluster->kinds, kind_key(cluster, resource->api_version, columns[count - 1]),
              resource);
}

/* The list is silently short, or fails, when an aggregated API is down. So a kind that is in it
 * exists, and one that is not has to be asked about. */
static void list_kinds(Cluster *cluster) {
    static const char *const list[] = {"api-resources", "--no-headers", NULL};
    Buffer out = {0};
    Error ignored;
    cluster_call(cluster, "list the kinds", list, NULL, &out, &ignored);
    for (Text rows = arena_text(&cluster->arena, buffer_text(&out)); rows.size;)
        add_row(cluster, text_split(&rows, '\n'));
    buffer_free(&out);
    cluster->listed = true;
}

/* Gives `member` of the discovery document at `path`. */
static bool read_path(Cluster *cluster, const char *path, const char *member, const Value **list,
                      Error *error) {
    Arena *arena = &cluster->arena;
    const char *get[] = {"get", arena_format(arena, "--raw=%s", path).data, NULL};
    const char *purpose = arena_format(arena, "read %s from the cluster", path).data;
    Buffer out = {0};
    Value *documents = NULL;
    /* Nested, because the reader takes a document whose kind ends in List for one of objects. */
    buffer_put(&out, "{\"answer\":");
    bool ok = cluster_call(cluster, purpose, get, NULL, &out, error);
    buffer_char(&out, '}');
    ok = ok && documents_parse(buffer_text(&out), KUBECTL_OUTPUT, arena, &documents, error);
    buffer_free(&out);
    if (!ok)
        return false;
    *list = map_get(map_get(documents->items[0], "answer"), member);
    return *list || fail(error, "cannot %s: the answer has no \"%s\"", purpose, member);
}

/* Looks for a kind in a version that the server itself has named. */
static bool probe(Cluster *cluster, Text version, Text kind, const Resource **found, Error *error) {
    const Value *resources = table_get(&cluster->versions, version);
    if (!resources) {
        Text path = arena_format(&cluster->arena, "/%s/%.*s",
                                 manifest_group(version).size ? "apis" : "api", TEXT_ARGS(version));
        if (!read_path(cluster, path.data, "resources", &resources, error))
            return false;
        table_put(&cluster->versions, version, (Value *)resources);
    }
    for (size_t i = 0; i < list_count(resources); i++) {
        const Value *entry = resources->items[i];
        Text plural = map_text(entry, "name");
        if (text_equal(map_text(entry, "kind"), kind) && !text_contains(plural, "/")) {
            Resource *resource = ARENA_NEW(&cluster->arena, Resource);
            *resource = (Resource){version, plural, value_is_true(map_get(entry, "namespaced"))};
            *found = resource;
        }
    }
    return true;
}

static const Value *versions_of(const Cluster *cluster, Text group) {
    for (size_t i = 0; i < list_count(cluster->groups); i++)
        if (text_equal(map_text(cluster->groups->items[i], "name"), group))
            return map_get(cluster->groups->items[i], "versions");
    return NULL;
}

static bool discover(Cluster *cluster, Error *error) {
    if (!cluster->groups && !read_path(cluster, "/apis", "groups", &cluster->groups, error))
        return false;
    if (!cluster->listed)
        list_kinds(cluster);
    return true;
}

bool discovery_capabilities(Cluster *cluster, const char **version, Words *api_versions,
                            Error *error) {
    const Value *release = NULL;
    if (!read_path(cluster, "/version", "gitVersion", &release, error) || !discover(cluster, error))
        return false;
    *version = value_text(release).data;
    for (size_t i = 0; i < list_count(cluster->groups); i++) {
        const Value *versions = map_get(cluster->groups->items[i], "versions");
        for (size_t j = 0; j < list_count(versions); j++)
            VECTOR_PUSH(*api_versions) = map_text(versions->items[j], "groupVersion").data;
    }
    for (size_t i = 0; i < cluster->kinds.capacity; i++) {
        const Resource *resource = cluster->kinds.entries[i].value;
        Text key = cluster->kinds.entries[i].key;
        Text kind = resource ? text_split(&key, '.') : key;
        if (resource)
            VECTOR_PUSH(*api_versions) =
                arena_format(&cluster->arena, "%.*s/%.*s", TEXT_ARGS(resource->api_version),
                             TEXT_ARGS(kind))
                    .data;
    }
    return true;
}

bool discovery_find(Cluster *cluster, const Value *object, const Resource **resource,
                    Error *error) {
    Text wanted = map_text(object, "apiVersion");
    Text kind = map_text(object, "kind");
    Text group = manifest_group(wanted);
    if (!discover(cluster, error))
        return false;
    *resource = table_get(&cluster->kinds, kind_key(cluster, wanted, kind));
    if (*resource && text_equal((*resource)->api_version, wanted))
        return true;
    if (!group.size)
        return probe(cluster, text_of("v1"), kind, resource, error);
    const Value *versions = versions_of(cluster, group);
    for (size_t i = 0; i < list_count(versions); i++) {
        Text version = map_text(versions->items[i], "groupVersion");
        if ((!*resource || text_equal(version, wanted)) &&
            !probe(cluster, version, kind, resource, error))
            return false;
    }
    return true;
}

static bool request_crds(Cluster *cluster, const Value *objects, Buffer *requests, Error *error) {
    Table asked = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < list_count(objects); i++) {
        const Value *object = objects->items[i];
        Text api_version = map_text(object, "apiVersion");
        const Resource *resource = NULL;
        if (!engine_is_builtin(object))
            ok = discovery_find(cluster, object, &resource, error);
        if (!resource)
            continue;
        Text name = kind_key(cluster, api_version, resource->plural);
        if (!table_get(&asked, name))
            cluster_write_request(requests, text_of("apiextensions.k8s.io/v1"),
                                  text_of("CustomResourceDefinition"), text_of(""), name);
        table_put(&asked, name, cluster);
    }
    table_free(&asked);
    return ok;
}

bool discovery_fetch_crds(Cluster *cluster, const Value *objects, Arena *arena, Value **crds,
                          Error *warning) {
    Buffer requests = {0};
    Buffer out = {0};
    bool ok = request_crds(cluster, objects, &requests, warning) &&
              cluster_get(cluster, "read the CRDs", buffer_text(&requests), &out, warning) &&
              documents_parse(buffer_text(&out), KUBECTL_OUTPUT, arena, crds, warning);
    buffer_free(&out);
    buffer_free(&requests);
    return ok || fail(warning,
                      "warning: %s; without them or --crds, the defaults of custom resources are "
                      "not known",
                      warning->message);
}
