#include "plugin/cluster/api.h"

#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/scalar/duration.h"

#include <ctype.h>
#include <unistd.h>

enum { PAGE_SIZE = 500, MOST_TRIES = 6, LONGEST_WAIT_SECONDS = 3, LONGEST_COMPLAINT = 600 };
enum {
    HTTP_OK = 200,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_INTERNAL_ERROR = 500,
    HTTP_UNAVAILABLE = 503,
};

#define WHOLE_OBJECTS "application/json"
#define ONLY_METADATA                                                                              \
    "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1," WHOLE_OBJECTS

/* kubectl proxy takes --request-timeout, but does not obey it. A bare number is of seconds. */
bool api_connect(Cluster *cluster, Error *error) {
    if (cluster->proxy)
        return true;
    const char *given = cluster_flag(cluster, "--request-timeout", "0");
    const char *unit = given[strspn(given, "0123456789")] ? "" : "s";
    int64_t timeout = 0;
    if (!duration_parse(arena_format(&cluster->arena, "%s%s", given, unit), &timeout))
        return fail(error, "--request-timeout takes a duration such as 30s, not '%s'", given);
    cluster->proxy = proxy_start("kubectl", &cluster->flags, timeout, error);
    return cluster->proxy != NULL;
}

/* The text is nested, because the reader takes a List for its items and drops the rest of it. */
Value *api_parse(Text text, Arena *arena, Error *error) {
    Buffer nested = {0};
    Value *documents = NULL;
    buffer_put(&nested, "{\"answer\":");
    buffer_add(&nested, text);
    buffer_char(&nested, '}');
    bool ok = documents_parse(buffer_text(&nested), KUBECTL_OUTPUT, arena, &documents, error);
    buffer_free(&nested);
    Value *body = ok && documents->count ? map_get(documents->items[0], "answer") : NULL;
    return value_is(body, VALUE_MAP) ? body : NULL;
}

/* The server explains itself in a Status. kubectl gives its own failures as plain text, with 500.
 */
static Answer interpret(const Response *response, Arena *arena, Value **body, Error *error) {
    *body = api_parse(response->body, arena, error);
    if (response->status == HTTP_OK && *body)
        return ANSWER_OK;
    if (response->status == HTTP_OK) {
        fail(error, "the answer is cut short, or is not JSON");
        return ANSWER_REFUSED;
    }
    bool is_status = text_is(map_text(*body, "kind"), "Status");
    Text said = is_status ? map_text(*body, "message") : text_trim(response->body);
    fail(error, "%.*s (HTTP %d)", TEXT_ARGS(text_clip(said, LONGEST_COMPLAINT)), response->status);
    *body = NULL;
    switch (response->status) {
    case HTTP_NOT_FOUND:
        return is_status ? ANSWER_NOT_FOUND : ANSWER_REFUSED;
    case HTTP_INTERNAL_ERROR:
        return is_status ? ANSWER_REFUSED : ANSWER_NONE;
    case HTTP_UNAUTHORIZED:
        return ANSWER_NONE;
    case HTTP_FORBIDDEN:
        return ANSWER_FORBIDDEN;
    case HTTP_UNAVAILABLE:
        return ANSWER_UNAVAILABLE;
    default:
        return ANSWER_REFUSED;
    }
}

/* A busy server says when to ask again. */
static Answer request(const Cluster *cluster, const char *path, const char *accept, Arena *arena,
                      Value **body, Error *error) {
    HttpRequest get = {"GET", path, .accept = accept};
    Response response = {0};
    bool ok = proxy_send(cluster->proxy, &get, &response, error);
    for (int tries = 1; ok && response.retry_after > 0 && tries < MOST_TRIES; tries++) {
        sleep(response.retry_after < LONGEST_WAIT_SECONDS ? (unsigned)response.retry_after
                                                          : LONGEST_WAIT_SECONDS);
        ok = proxy_send(cluster->proxy, &get, &response, error);
    }
    *body = NULL;
    Answer answer = ok ? interpret(&response, arena, body, error) : ANSWER_NONE;
    buffer_free(&response.bytes);
    return answer;
}

Answer api_get(const Cluster *cluster, const char *path, Arena *arena, Value **body, Error *error) {
    return request(cluster, path, WHOLE_OBJECTS, arena, body, error);
}

static void add_escaped(Buffer *url, const char *prefix, Text text) {
    buffer_put(url, prefix);
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        bool is_plain = isalnum(byte) || byte == '-' || byte == '.' || byte == '_';
        buffer_format(url, is_plain ? "%c" : "%%%02X", byte);
    }
}

/* No object has such a name, and in a path it would lead somewhere else, however it is escaped. */
static bool is_impossible(Text name) {
    return text_is(name, ".") || text_is(name, "..") || text_contains(name, "/") ||
           text_contains(name, "%");
}

static void add_collection(Buffer *url, const Resource *resource, Text namespace) {
    buffer_format(url, "/%s/%s", manifest_group(resource->api_version).size ? "apis" : "api",
                  resource->api_version.data);
    if (namespace.size)
        add_escaped(url, "/namespaces/", namespace);
    add_escaped(url, "/", resource->plural);
}

bool api_write_path(Buffer *url, const Resource *resource, Text namespace, Text name) {
    add_collection(url, resource, namespace);
    if (name.size)
        add_escaped(url, "/", name);
    return !is_impossible(namespace) && !is_impossible(name);
}

Answer api_get_object(const Cluster *cluster, const Resource *resource, Text namespace, Text name,
                      Arena *arena, Value **object, Error *error) {
    *object = NULL;
    Buffer url = {0};
    Answer answer = api_write_path(&url, resource, namespace, name)
                        ? api_get(cluster, buffer_string(&url), arena, object, error)
                        : ANSWER_NOT_FOUND;
    buffer_free(&url);
    return answer;
}

/* `token` is empty for the first page. */
static Answer get_page(const Cluster *cluster, const Listing *listing, Text token, Arena *arena,
                       Value **page, Error *error) {
    bool is_short = !token.size && listing->first_page;
    Buffer url = {0};
    add_collection(&url, listing->resource, listing->namespace);
    buffer_format(&url, "?limit=%zu", is_short ? listing->first_page : PAGE_SIZE);
    if (listing->selector)
        add_escaped(&url, "&labelSelector=", text_of(listing->selector));
    if (token.size)
        add_escaped(&url, "&continue=", token);
    arena_reset(arena); /* which held the token */
    Answer answer =
        request(cluster, buffer_string(&url),
                listing->wants_only_metadata ? ONLY_METADATA : WHOLE_OBJECTS, arena, page, error);
    buffer_free(&url);
    if (answer != ANSWER_OK || text_ends(map_text(*page, "kind"), "List") ||
        map_get(*page, "items"))
        return answer;
    fail(error, "the answer is no list");
    return ANSWER_REFUSED;
}

/* The server says how many objects are still to come, where it can tell. */
static bool is_too_long(const Listing *listing, size_t seen, const Value *page) {
    const Value *rest = map_dig(page, "metadata.remainingItemCount");
    return listing->most &&
           seen + (value_is(rest, VALUE_INT) ? (size_t)rest->integer : 1) > listing->most;
}

Answer api_list(const Cluster *cluster, const Listing *listing, bool *is_whole, Error *error) {
    Arena arena = {0};
    Answer answer = ANSWER_OK;
    Text token = {"", 0};
    Value *page = NULL;
    *is_whole = is_impossible(listing->namespace);
    for (size_t seen = 0; !*is_whole && !is_too_long(listing, seen, page);) {
        answer = get_page(cluster, listing, token, &arena, &page, error);
        if (answer != ANSWER_OK)
            break;
        const Value *items = map_get(page, "items");
        for (size_t i = 0; i < list_count(items); i++, seen++) {
            if (!value_is(items->items[i], VALUE_MAP))
                continue;
            /* The items of a built-in kind come without these two. */
            map_put_text(&arena, items->items[i], "apiVersion", listing->resource->api_version);
            map_put_text(&arena, items->items[i], "kind", listing->resource->kind);
            listing->visit(listing->context, items->items[i]);
        }
        token = value_text(map_dig(page, "metadata.continue"));
        *is_whole = !token.size;
    }
    arena_free(&arena);
    return answer;
}
