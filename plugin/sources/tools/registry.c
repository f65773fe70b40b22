#include "plugin/sources/tools/registry.h"

#include "plugin/sources/tools/http.h"
#include "src/scalar/semver.h"

#define ACCEPT                                                                                     \
    "Accept: application/vnd.oci.image.manifest.v1+json, "                                         \
    "application/vnd.docker.distribution.manifest.v2+json\n"

enum { MOST_PAGES = 100 };

typedef struct {
    HttpClient client;
    Remote remote;
    bool is_insecure;
    Arena *arena;
    Error *error;
} Registry;

bool registry_is_local(const char *url) {
    return text_starts(text_of(url), "oci://localhost:") ||
           text_starts(text_of(url), "oci://127.0.0.1:");
}

bool registry_highest_tag(Arena *arena, Text tags, const char *range, const char **tag,
                          Error *error) {
    Text version = semver_highest(arena_replace(arena, tags, '_', '+'), text_of(range));
    *tag = arena_replace(arena, version, '+', '_').data;
    return version.size || fail_as(error, ERROR_NOT_FOUND, "the registry has no tag in that range");
}

static Text parameter_of(Arena *arena, Text challenge, const char *name) {
    Text start = arena_format(arena, "%s=\"", name);
    const char *found = memmem(challenge.data, challenge.size, start.data, start.size);
    Text rest =
        text_from(challenge, found ? (size_t)(found - challenge.data) + start.size : SIZE_MAX);
    return arena_text(arena, text_split(&rest, '"'));
}

/* Most registries hand out a token to anyone, and want it for a public artifact too. */
static bool log_in(Registry *registry, const HttpAnswer *refusal) {
    Arena *arena = registry->arena;
    Text challenge = http_header(refusal, "WWW-Authenticate");
    Text realm = parameter_of(arena, challenge, "realm");
    HttpAnswer answer;
    if (!text_starts(challenge, "Bearer "))
        return false;
    Text url = arena_format(arena, "%s?service=%s&scope=repository:%s:pull", realm.data,
                            parameter_of(arena, challenge, "service").data, registry->remote.path);
    if (!http_get(&registry->client, url.data, &answer, registry->error))
        return false;
    const Value *documents = documents_try(arena, answer.body);
    const Value *grant = documents ? documents->items[0] : NULL;
    Text token = map_text(grant, map_get(grant, "token") ? "token" : "access_token");
    registry->client.headers =
        arena_format(arena, ACCEPT "Authorization: Bearer %s\n", token.data).data;
    return remote_is_word(token, "-._~+/=") || fail(registry->error, "the registry gives no token");
}

static bool get(Registry *registry, const char *what, const char *name, HttpAnswer *answer) {
    const Remote *remote = &registry->remote;
    bool is_docker_hub = strcmp(remote->authority, "docker.io") == 0;
    Text url = arena_format(
        registry->arena, "%s://%s%s/v2/%s/%s%s", registry->is_insecure ? "http" : "https",
        is_docker_hub ? "registry-1." : "", remote->authority, remote->path, what, name);
    if (http_get(&registry->client, url.data, answer, registry->error) ||
        (answer->status == HTTP_UNAUTHORIZED && log_in(registry, answer) &&
         http_get(&registry->client, url.data, answer, registry->error)))
        return true;
    if (answer->status || registry->is_insecure || !registry_is_local(registry->client.permit->url))
        return false;
    registry->is_insecure = true;
    return get(registry, what, name, answer);
}

static const Value *document_of(const Registry *registry, const HttpAnswer *answer) {
    const Value *documents = documents_try(registry->arena, answer->body);
    return documents ? documents->items[0] : NULL;
}

static bool find_tag(Registry *registry, const char *range, const char **tag) {
    Buffer tags = {0};
    const char *query = "";
    bool ok = true;
    for (size_t page = 0; ok && query; page++) {
        HttpAnswer answer;
        ok = get(registry, "tags/list", query, &answer) &&
             (page < MOST_PAGES || fail(registry->error, "the registry has too many tags"));
        const Value *list = map_get(document_of(registry, &answer), "tags");
        for (size_t i = 0; i < list_count(list); i++)
            buffer_format(&tags, "%s\n", value_text(list->items[i]).data);
        Text link = http_header(&answer, "Link");
        query = strchr(arena_text(registry->arena, text_split(&link, '>')).data, '?');
    }
    Text all = arena_take(registry->arena, &tags);
    return ok && registry_highest_tag(registry->arena, all, range, tag, registry->error);
}

static Text digest_of(const Registry *registry, Text bytes) {
    return arena_format(registry->arena, "sha256:%s", sha256(bytes).hex);
}

static bool get_checked(Registry *registry, const char *what, const char *name,
                        HttpAnswer *answer) {
    if (!get(registry, what, name, answer))
        return answer->status == HTTP_NOT_FOUND &&
               fail_as(registry->error, ERROR_NOT_FOUND, "the registry has no %s", name);
    return !strchr(name, ':') || text_is(digest_of(registry, answer->body), name) ||
           fail(registry->error, "what the registry gives does not have the digest %s", name);
}

bool registry_pull(const Permit *permit, const Artifact *artifact, const char *folder,
                   const char *target, Buffer *digest, Error *error) {
    Registry registry = {{permit, folder, ACCEPT},
                         .is_insecure = permit->is_insecure,
                         .arena = permit->job->arena,
                         .error = error};
    const char *reference =
        *artifact->digest ? artifact->digest
                          : arena_replace(registry.arena, text_of(artifact->tag), '+', '_').data;
    HttpAnswer answer;
    if (!remote_parse(&registry.remote, permit->url, registry.arena))
        return fail(error, "it is no oci URL");
    if ((!*artifact->digest && *artifact->range &&
         !find_tag(&registry, artifact->range, &reference)) ||
        !get_checked(&registry, "manifests/", reference, &answer))
        return false;
    buffer_add(digest, digest_of(&registry, answer.body));
    const Value *layers = map_get(document_of(&registry, &answer), "layers");
    for (size_t i = 0; i < list_count(layers); i++)
        if (!*artifact->media_type ||
            text_is(map_text(layers->items[i], "mediaType"), artifact->media_type))
            return get_checked(&registry, "blobs/", map_text(layers->items[i], "digest").data,
                               &answer) &&
                   fetch_untar(answer.body, target, error);
    return fail_as(error, ERROR_NOT_FOUND, "it has no layer %s", artifact->media_type);
}
